//! `/doctor`.

use super::rest::Sleep;
use crate::{
    commands::prelude::*,
    rules::detective::{money::Money, prices::Item},
    views::condition,
};

command! {
    /// See a doctor, and pay for the visits that are needed
    ///
    /// A gunshot wound needs surgery and a broken bone a medium-impact visit. After any visit, the next full night's sleep heals everything.
    ///
    /// Name someone unconscious to take them, and pay for them. The bill may overdraw.
    Doctor("doctor", Kind::PLAYER.detective()) => doctor {
        /// The patient. You, unless told
        who: Option<Name> => complete::characters,
        r#as: Option<Actor>,
    }
}

fn doctor(table: &mut Table, Doctor { who, r#as }: Doctor) -> Result {
    let patient = match &who {
        Some(name) => table.target(name)?,
        None => table.actor(&r#as)?,
    };
    table.need_alive(patient)?;
    let (viewer, character) = (table.viewer(), table.get(patient)?);
    let sends_them =
        r#as.is_none() && (viewer.is_gm() || (viewer.may_gm() && viewer.own_character(&None)?.is_none()));
    let own = r#as.is_none() && viewer.plays(character) && !character.is_unconscious();
    let payer = if who.is_none() || sends_them || own { patient } else { table.actor(&r#as)? };
    let (character, name) = (table.get(patient)?, table.name(patient));
    let visits = character.detective.visits_needed();
    if payer != patient && !character.is_unconscious() {
        refuse!("{name} is awake, and goes to the doctor by themselves with `/doctor`.");
    } else if visits.is_empty() && character.detective.injuries.treated {
        refuse!("{name} has been treated already. `/sleep` does the rest.");
    } else if visits.is_empty() {
        refuse!("{name} has no injuries, so there is nothing for a doctor to do.");
    } else if payer != patient {
        table.need_awake(payer)?;
    }
    let prices = &table.campaign.settings.prices;
    let bill: Money = visits.iter().map(|&visit| prices.of(visit)).sum();
    let items = joined(visits.iter().map(|&visit| format!("{} {}", describe(visit), prices.of(visit))), ", ");
    table.get_mut(patient)?.detective.treat();
    table.book(payer, -bill, "doctor")?;
    let mut reply =
        Reply { tone: Tone::Good, ..Reply::public() }.line(format!("**{name}** is patched up: {items}."));
    reply.say(format!(
        "{} pays {bill}.{}",
        table.name(payer),
        condition::tally(reply.audience, table.get(payer)?, condition::money)
    ));
    reply.say("The next sleep of 6 hours or more heals everything.");
    Ok(reply.button(Button::new("Sleep", Sleep { hours: None, r#as: Some(patient.into()) })))
}

fn describe(visit: Item) -> &'static str {
    match visit {
        Item::DoctorHigh => "high-impact surgery",
        Item::DoctorMedium => "a medium-impact visit",
        _ => "a low-impact visit",
    }
}
