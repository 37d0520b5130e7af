//! This module handles secret rolls: the `View` button shows one in private, and `/reveal` shows
//! one to the table.

use crate::{campaign::hidden_roll::HiddenRoll, handler::prelude::*, ids::HiddenRollId};

fn may_see(viewer: Viewer, roll: &HiddenRoll) -> bool {
    [viewer.audience(), Audience::User(viewer.caller.user)]
        .iter()
        .any(|audience| audience.may_see(Secret::Roll(roll)))
}

command! {
    /// See a secret roll
    View("view-roll", CommandKind::ANYONE.unlisted()) => view {
        roll: HiddenRollId,
    }
}

fn view(ctx: &mut Context, View { roll: id }: View) -> Result {
    let Some(roll) = ctx.campaign.hidden_rolls.get(&id) else {
        refuse!(
            "That roll has been revealed, or is too old to keep. `/recap` has what the table saw."
        )
    };
    if !may_see(ctx.viewer(), roll) {
        refuse!("That roll is for the GM's eyes. They can show it with `/reveal`.");
    }
    let reveal = Button::new(
        "Reveal",
        Reveal {
            roll: Some(Name::clipped(&id.to_string())),
        },
    );
    ctx.answer(views::roll::secret::show(ctx.caller.user, roll).button(reveal))
}

/// Returns the secret rolls that the viewer may see, newest first.
fn visible_rolls(viewer: Viewer<'_>) -> impl Iterator<Item = (&HiddenRollId, &HiddenRoll)> {
    viewer
        .campaign
        .hidden_rolls
        .iter()
        .rev()
        .filter(move |(_, roll)| may_see(viewer, roll))
}

fn complete_roll(typing: &Typing) -> Vec<Suggestion> {
    visible_rolls(typing.viewer)
        .map(|(id, roll)| Suggestion::plain(id.to_string()).hint(views::roll::secret::label(roll)))
        .collect()
}

command! {
    /// Show a secret roll to the table
    ///
    /// You can reveal any that you may see. A blind roll counts from then on.
    Reveal("reveal", CommandKind::ANYONE.anywhere()) => reveal {
        /// Which roll (default: the latest in this channel)
        roll: Option<Name> => complete_roll,
    }
}

fn reveal(ctx: &mut Context, Reveal { roll }: Reveal) -> Result {
    let is_meant = |(id, it): &(&HiddenRollId, &HiddenRoll)| match &roll {
        Some(typed) => typed.as_str() == id.to_string(),
        None => it.channel == ctx.caller.channel,
    };
    let Some((&id, _)) = visible_rolls(ctx.viewer()).find(is_meant) else {
        refuse!(
            "There is no such secret roll that you may see. `/roll` with `secret` makes one, and a blind one is for a GM to reveal."
        );
    };
    ctx.play(|referee| referee.reveal_roll(id))
}
