//! This module handles `/use` and `/kick-habit`, for taking an addictive substance and for quitting
//! it.

use crate::{handler::prelude::*, rules::detective::substance::Substance};

command! {
    /// Drink, smoke or take something that you have. It costs nothing here
    ///
    /// As many as your Health remove 1 stress, coffee aside. The first use starts a timer, which ends in a Health check against addiction.
    Use("use", CommandKind::PLAYER.detective()) => use_it {
        /// What
        substance: Substance,
        /// How many bottles, shots, cups, cigarettes or doses (default: 1)
        count: Option<Count<1, 60>>,
        r#as: Option<Actor>,
    }
}

fn use_it(
    ctx: &mut Context,
    Use {
        substance,
        count,
        r#as,
    }: Use,
) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    if substance.is_illegal() {
        ctx.check_safety(SafetyTopic::Drugs)?;
    }
    ctx.play(|referee| referee.use_substance(who, substance, count.map_or(1, Count::get)))
}

command! {
    /// Start quitting: the clock then rolls one Health check a week
    ///
    /// A week with a use has no roll. The passes add up, and need not be in a row.
    KickHabit("kick-habit", CommandKind::PLAYER.detective()) => kick_habit {
        /// Which habit
        substance: Substance,
        r#as: Option<Actor>,
    }
}

fn kick_habit(ctx: &mut Context, KickHabit { substance, r#as }: KickHabit) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    ctx.play(|referee| referee.start_quitting(who, substance))
}
