//! `/story act` and `/story epilogue`.

use std::collections::BTreeSet;

use super::setup;
use crate::{rules::story::plot::Act, table::prelude::*};

command! {
    /// Move the story on to its next act
    NextAct("story act", Kind::GM.story()) => act {
        /// Which. The next, unless told
        act: Option<Act>,
    }
}

fn act(table: &mut Table, NextAct { act }: NextAct) -> Result {
    let story = &table.campaign.story;
    let Some(act) = act.or(story.next_act()).filter(|&act| Some(act) != story.act) else {
        refuse!(
            "The story is there already. `/story show` has what comes next, and `/story epilogue` ends it."
        );
    };
    let begins = story.act.is_none();
    if let Some(victim) = story.victim.filter(|_| begins)
        && (story.reason.is_none() || !story.ties.iter().any(|tie| tie.touches(victim)))
    {
        refuse!(
            "A victim needs a reason for dying, and a tie to someone. Give {} both, with `/story setup reason` and `/relate`.",
            table.name(victim)
        );
    }
    let story = &mut table.campaign.story;
    let left_over = if begins { std::mem::take(&mut story.unclaimed) } else { BTreeSet::new() };
    story.act = Some(act);
    let mut reply = setup::overview(table.campaign);
    if !left_over.is_empty() {
        reply.say(views::story::making::left_over(table.campaign, &left_over));
    }
    table.answer(reply)
}

command! {
    /// At the Conclusion, tell what became of your character
    Epilogue("story epilogue", Kind::PLAYER.story()) => epilogue {
        /// What became of them
        text: Prose,
        /// Your favourite scene, and what worked
        favourite: Option<Line>,
        r#as: Option<Actor>,
    }
}

fn epilogue(table: &mut Table, Epilogue { text, favourite, r#as }: Epilogue) -> Result {
    // The dead get an epilogue too.
    let who = table.identify(&r#as)?;
    let story = &mut table.campaign.story;
    if story.act != Some(Act::Conclusion) {
        refuse!("Epilogues come at the Conclusion. A GM gets there with `/story act act:Conclusion`.");
    }
    story.epilogues.insert(who, text);
    story.favourites.extend(favourite.clone().map(|scene| (table.caller.user, scene)));
    let reply = views::story::making::epilogue(table.campaign, who, favourite.as_ref());
    table.answer(reply.button(Button::new("The whole story", setup::Show {})))
}
