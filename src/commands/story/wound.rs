//! This module handles `/wound`, which wounds a character directly, and `/last-gasp`, a dying
//! character's final words.

use crate::{handler::prelude::*, rules::story::wound::Severity};

command! {
    /// Give a character a wound
    ///
    /// A GM can wound anyone, and a player their own character. Two of a kind merge into the next.
    Wound("wound", CommandKind::PLAYER.story()) => wound {
        /// Who is hurt
        target: Name => complete::characters,
        /// How badly
        severity: Severity,
    }
}

fn wound(ctx: &mut Context, Wound { target, severity }: Wound) -> Result {
    let who = ctx.settle_own_target(&target, "Wounding someone else")?;
    ctx.play(|referee| referee.wound(who, severity))
}

command! {
    /// Dying, give the plot one last twist, and die
    LastGasp("last-gasp", CommandKind::PLAYER.story()) => last_gasp {
        /// The scrawled address, the name breathed out
        text: Prose,
        r#as: Option<Actor>,
    }
}

fn last_gasp(ctx: &mut Context, LastGasp { text, r#as }: LastGasp) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    ctx.play(|referee| referee.last_gasp(who, text))
}
