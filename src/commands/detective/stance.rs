//! `/cover`, `/release` and `/lift`.

use super::{
    tracker,
    turn::{self, Part},
};
use crate::commands::{deciding, prelude::*};

command! {
    /// Take cover, or leave it
    ///
    /// With either side in cover, shooting is Cover & Shoot against half of Shoot, and the loser is hit. In combat it is free, on your own turn.
    Cover("cover", Kind::PLAYER.detective()) => cover {
        /// False to leave cover
        taken: Option<bool>,
        r#as: Option<Actor>,
    }
}

fn cover(table: &mut Table, Cover { taken, r#as }: Cover) -> Result {
    let (who, taken) = (table.free_actor(&r#as)?, taken.unwrap_or(true));
    let name = table.name(who);
    match (std::mem::replace(&mut table.get_mut(who)?.detective.stance.in_cover, taken), taken) {
        (true, true) => refuse!("{name} is in cover already. `/cover taken:false` leaves it."),
        (false, false) => refuse!("{name} is not in cover. `/cover` takes it."),
        _ => turn::spend(table, who, None, Part::Free)?,
    }
    table.campaign.stir_scene_of(who);
    let mut reply =
        Reply::public().line(format!("**{name}** {}.", if taken { "takes cover" } else { "breaks cover" }));
    tracker::after_action(table, who, &mut reply);
    Ok(reply)
}

command! {
    /// Move off, and so let go of someone you have subdued
    Release("release", Kind::PLAYER.detective()) => release {
        r#as: Option<Actor>,
    }
}

fn release(table: &mut Table, Release { r#as }: Release) -> Result {
    let who = table.free_actor(&r#as)?;
    let mut reply = Reply::public();
    if !let_go(table, who, &mut reply)? {
        refuse!(
            "{} is holding nobody. Two wins in a row with `/attack with:wrestle` subdue someone.",
            table.name(who)
        );
    }
    turn::spend(table, who, None, Part::Free)?;
    tracker::after_action(table, who, &mut reply);
    Ok(reply)
}

/// Returns whether anyone was being held.
fn let_go(table: &mut Table, holder: CharacterId, reply: &mut Reply) -> Result<bool> {
    let held: Vec<CharacterId> = table
        .campaign
        .cast()
        .filter(|it| it.detective.stance.held_by == Some(holder))
        .map(|it| it.id)
        .collect();
    for &who in &held {
        deciding::settle_around(table, who)?;
        table.get_mut(who)?.detective.stance.release();
        let holder = table.name(holder);
        reply.say(format!("**{holder}** lets go of **{}**. In a minute they may wrestle again, and {holder} starts with one win.", table.name(who)));
    }
    Ok(!held.is_empty())
}

/// Whoever moves leaves their cover, and anyone they hold, behind.
pub fn move_off(table: &mut Table, who: CharacterId, reply: &mut Reply) -> Result<()> {
    if std::mem::take(&mut table.get_mut(who)?.detective.stance.in_cover) {
        reply.say(format!("{} breaks cover.", table.name(who)));
    }
    let_go(table, who, reply).map(drop)
}

command! {
    /// See how much a character can lift or push
    Lift("lift", Kind::PLAYER.detective().reads()) => lift {
        /// The weight to try
        pounds: Option<Count<1, 99_999>>,
        r#as: Option<Actor>,
    }
}

fn lift(table: &mut Table, Lift { pounds, r#as }: Lift) -> Result {
    let character = table.reader(&r#as)?;
    let reply = table.reply_about(character.id);
    let most = character.detective.lift_pounds();
    let verdict = pounds.map(|pounds| {
        format!("{} lb {}", pounds.get(), if pounds.get() <= most { "moves" } else { "will not budge" })
    });
    Ok(reply.line(dotted(
        [format!("**{}**", character.name), format!("Lift {most} lb")].into_iter().chain(verdict),
    )))
}
