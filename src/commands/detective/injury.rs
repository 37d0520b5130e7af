//! `/injure`.

use super::{combat, stress};
use crate::{
    commands::prelude::*,
    rules::detective::injury::{Damage, FEET_PER_INJURY, Fate, Harm},
};

command! {
    /// Record a hit, a fall or other harm
    ///
    /// A GM can injure anyone, and a player their own character. At capacity they are unconscious, and three times that kills.
    Injure("injure", Kind::PLAYER.detective()) => injure {
        /// Who is hurt
        target: Name => complete::characters,
        /// How many injuries. 1, unless told
        points: Option<Count<1, 999>>,
        /// What did it
        cause: Option<Harm>,
        /// How far they fell: 1 injury for each full 15 feet
        feet: Option<Count<0, 9999>>,
        /// For a Total Success, how many dice it was rolled with
        total_success: Option<Count<1, 100>>,
    }
}

fn injure(table: &mut Table, options: Injure) -> Result {
    let who = table.own_or_gms_target(&options.target, "Injuring someone else")?;
    table.need_alive(who)?;
    let damage = match (options.points, options.feet, options.total_success, options.cause) {
        (None, None, None, Some(Harm::Fall)) => refuse!("Say how far they fell, such as `feet:30`."),
        (None, Some(feet), None, None | Some(Harm::Fall)) => Damage::fall(feet.get()),
        (None, Some(_), None, Some(_)) => refuse!("`feet` is for a fall. Leave it out, or use `cause:fall`."),
        (None, None, Some(dice), cause) => Damage::total_success(cause.unwrap_or_default(), dice.get()),
        (points, None, None, _) => Damage::of(points.map_or(1, Count::get)),
        _ => refuse!(
            "Give only one of `points`, `feet` and `total-success`: each decides the injuries by itself."
        ),
    };
    let mut reply = Reply { tone: Tone::Bad, ..Reply::public() };
    if let Some(feet) = options.feet {
        reply.say(format!("A fall of {}.", counted(feet.get(), "foot", "feet")));
    }
    if damage.points == 0 {
        return Ok(reply.line(format!(
            "**{}** is only shaken: it takes {FEET_PER_INJURY} feet to injure.",
            table.name(who)
        )));
    }
    let in_fight = combat::is_fighting(table, who);
    hurt(table, who, damage, in_fight, &mut reply)?;
    if options.total_success.is_some() && options.cause.is_none() {
        reply.say("With no `cause`, it leaves no lasting wound.");
    }
    Ok(reply)
}

pub fn hurt(
    table: &mut Table,
    who: CharacterId,
    damage: Damage,
    in_fight: bool,
    reply: &mut Reply,
) -> Result<Fate> {
    table.campaign.stir_scene_of(who);
    let character = table.get_mut(who)?;
    let fate = character.injure(damage);
    views::condition::hurt(reply, character, damage, fate);
    if fate == Fate::KnockedOut && in_fight {
        stress::strike(table, who, "being knocked out", reply)?;
    }
    Ok(fate)
}
