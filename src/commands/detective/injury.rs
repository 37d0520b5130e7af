//! This module handles `/injure`, which records harm that did not come from an `/attack`.

use crate::{
    handler::prelude::*,
    rules::detective::injury::{Damage, Harm},
};

command! {
    /// Record a hit, a fall or other harm
    ///
    /// A GM can injure anyone, and a player their own character. At capacity they are unconscious, and three times that kills.
    Injure("injure", CommandKind::PLAYER.detective()) => injure {
        /// Who is hurt, with commas between several
        target: Phrase => complete::character_list,
        /// How many injuries (default: 1)
        points: Option<Count<1, 999>>,
        /// What did it
        cause: Option<Harm>,
        /// How far they fell: 1 injury for each full 15 feet
        feet: Option<Count<0, 9999>>,
        /// For a Total Success, how many dice it was rolled with
        total_success: Option<Count<1, 100>>,
    }
}

fn injure(
    ctx: &mut Context,
    Injure {
        target,
        points,
        cause,
        feet,
        total_success,
    }: Injure,
) -> Result {
    let mut hurt = Vec::new();
    for who in ctx.viewer().find_all(&target)? {
        hurt.push(ctx.settle_own_target(&by_id(who), "Injuring someone else")?);
        ctx.need_alive(who)?;
    }
    let damage = match (points, feet, total_success, cause) {
        (None, None, None, Some(Harm::Fall)) => {
            refuse!("Say how far they fell, such as `feet:30`.")
        }
        (None, Some(feet), None, None | Some(Harm::Fall)) => Damage::fall(feet.get()),
        (None, Some(_), None, Some(_)) => {
            refuse!("`feet` is for a fall. Leave it out, or use `cause:fall`.")
        }
        (None, None, Some(dice), cause) => {
            Damage::total_success(cause.unwrap_or_default(), dice.get())
        }
        (points, None, None, _) => Damage::of(points.map_or(1, Count::get)),
        _ => refuse!(
            "Give only one of `points`, `feet` and `total-success`: each decides the injuries by itself."
        ),
    };
    ctx.play(|referee| {
        hurt.into_iter()
            .try_for_each(|who| referee.injure(who, damage, feet.map(Count::get)))
    })?;
    if total_success.is_some() && cause.is_none() {
        ctx.answer(views::detective::harm::no_cause())?;
    }
    Ok(())
}
