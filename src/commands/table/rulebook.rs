//! This module handles `/rules`, which looks up a topic in the rules of either game.

use crate::{
    handler::prelude::*,
    views::table::rulebook::{Topic, search},
};

const OTHERS_OFFERED: usize = 4;

fn complete_topic(typing: &Typing) -> Vec<Suggestion> {
    search(typing.typed)
        .into_iter()
        .map(|topic| Suggestion::plain(topic.heading).hint(format!("{} game", topic.game)))
        .collect()
}

command! {
    /// Look up a rule of either game
    ///
    /// (house) marks a ruling of ours, where the game is silent or contradicts itself.
    Rules("rules", CommandKind::STATELESS.anywhere()) => rules {
        /// Such as lifting, betrayal or cold case
        topic: Option<Name> => complete_topic,
    }
}

fn rules(ctx: &mut Context, Rules { topic }: Rules) -> Result {
    let Some(typed) = topic else {
        return ctx.answer(views::table::rulebook::contents(ctx.audience()));
    };
    let found = search(typed.as_str());
    let Some((topic, others)) = found.split_first() else {
        refuse!(
            "No rule speaks of “{}”. `/rules` on its own lists the topics.",
            typed
        )
    };
    let see_also = |it: &&Topic| {
        Button::new(
            it.heading,
            Rules {
                topic: Some(Name::clipped(it.heading)),
            },
        )
        .in_place()
    };
    let buttons = others.iter().take(OTHERS_OFFERED).map(see_also);
    ctx.answer(views::table::rulebook::show(ctx.audience(), topic).buttons(buttons))
}
