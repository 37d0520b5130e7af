//! This module handles the `/session` commands, which start and end a game session.

use crate::handler::prelude::*;

command! {
    /// End the last game session and start the next
    ///
    /// If nothing has happened in this one yet, it only gets its name.
    Start("session start", CommandKind::GM.purpose(Purpose::StartSession)) => start {
        /// What to call it
        title: Option<Phrase>,
    }
}

fn start(ctx: &mut Context, Start { title }: Start) -> Result {
    ctx.play(|referee| referee.start_session(title))
}

command! {
    /// End the game session, and its scenes
    ///
    /// Major Wounds ease to Minor ones, which last through the next scene.
    End("session end", CommandKind::GM.purpose(Purpose::EndSession)) => end {
        /// Story: whose Major Wounds came late, and last through the next session
        extend: Option<Prose> => complete::character_list,
    }
}

fn end(ctx: &mut Context, End { extend }: End) -> Result {
    let extended = extend
        .map(|list| ctx.viewer().find_all(&list))
        .transpose()?
        .unwrap_or_default();
    ctx.play(|referee| referee.end_session(&extended))
}
