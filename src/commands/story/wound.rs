//! Wounds, dying, and the Last Gasp.

use crate::{
    commands::prelude::*,
    rules::story::{ability::Ability, intimacy::Point, wound::Severity},
};

/// No IP moves in a Flashback, so there even the dying test for free.
pub fn pays_for_tests(table: &Table, who: CharacterId) -> Result<bool> {
    Ok(table.get(who)?.story.wounds.known.is_dying() && !table.campaign.scenes.in_flashback(who))
}

/// The dying pay an IP for each test that they start. Returns whether one was paid.
pub fn pay_if_dying(
    table: &mut Table,
    who: CharacterId,
    ability: Ability,
    reply: &mut Reply,
) -> Result<bool> {
    let (sheet, name) = (&table.get(who)?.story, table.name(who));
    if !pays_for_tests(table, who)? {
        return Ok(false);
    } else if ability.is_bodily() {
        refuse!(
            "{name} is dying, and has no strength left for {ability}. Try another ability, or `/last-gasp`."
        );
    }
    let Some(&point) = sheet.intimacy.spendable(true).first() else {
        refuse!(
            "{name} is dying, and each test costs an IP, which they do not have. What is left is `/last-gasp`."
        );
    };
    let whose = if let Point::From(giver) = point {
        format!("an IP from {}", table.name(giver))
    } else {
        "an IP".to_owned()
    };
    let character = table.get_mut(who)?;
    character.story.intimacy.spend(point);
    reply.say(format!(
        "Dying, **{name}** pays {whose} to try.{}",
        views::condition::tally(reply.audience, character, views::sheet::intimacy)
    ));
    Ok(true)
}

pub fn inflict(
    table: &mut Table,
    who: CharacterId,
    severity: Severity,
    hidden: bool,
    reply: &mut Reply,
) -> Result<()> {
    if table.campaign.scenes.in_flashback(who) {
        reply.say(format!("{} was hurt, but that was long ago.", table.name(who)));
        return Ok(());
    }
    table.campaign.stir_scene_of(who);
    let character = table.get_mut(who)?;
    let (wounds, name) = (&mut character.story.wounds, &character.name);
    let result = if hidden { wounds.veil().add(severity) } else { wounds.add(severity) };
    reply.say(match result {
        _ if result != severity => format!(
            "**{name}** is hurt again, and it all comes to a **{result} Wound**: {}",
            views::story::wound_effect(result)
        ),
        _ => format!("**{name}** takes a **{result} Wound**: {}", views::story::wound_effect(result)),
    });
    Ok(())
}

command! {
    /// Give a character a wound
    ///
    /// A GM can wound anyone, and a player their own character. Two of a kind merge into the next.
    Wound("wound", Kind::PLAYER.story()) => wound {
        /// Who is hurt
        target: Name => complete::characters,
        /// How badly
        severity: Severity,
    }
}

fn wound(table: &mut Table, Wound { target, severity }: Wound) -> Result {
    let who = table.own_or_gms_target(&target, "Wounding someone else")?;
    table.need_alive(who)?;
    let mut reply = Reply { tone: Tone::Bad, ..Reply::public() };
    inflict(table, who, severity, false, &mut reply)?;
    Ok(reply)
}

command! {
    /// Dying, give the plot one last twist, and die
    LastGasp("last-gasp", Kind::PLAYER.story()) => last_gasp {
        /// The scrawled address, the name breathed out
        text: Prose,
        r#as: Option<Actor>,
    }
}

fn last_gasp(table: &mut Table, LastGasp { text, r#as }: LastGasp) -> Result {
    let (who, audience) = (table.actor(&r#as)?, table.viewer().audience());
    let character = table.get_mut(who)?;
    if !views::condition::seen_wounds(character, audience).is_dying() {
        refuse!(
            "The Last Gasp is for the dying, and {} is not known to be. `/plot narrate` adds a twist for the living.",
            character.name
        );
    }
    let lost = character.story.intimacy.total();
    character.die();
    let reply = Reply { quote: Some(text.to_string()), tone: Tone::Bad, ..Reply::public() };
    let lost = views::condition::tally(reply.audience, character, |_| format!("{lost} IP leave the game."));
    let reply = reply.line(format!("With that, **{}** is **Dead**.{lost}", character.name));
    table.campaign.stir_scene_of(who);
    Ok(reply)
}
