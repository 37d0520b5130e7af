//! `/story act` and `/story epilogue`.

use super::setup;
use crate::{
    commands::{general::form, prelude::*},
    rules::story::plot::Act,
};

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
    if let Some(victim) = story.victim.filter(|&victim| {
        story.act.is_none() && (story.reason.is_none() || !story.ties.iter().any(|tie| tie.touches(victim)))
    }) {
        refuse!(
            "A victim needs a reason for dying, and a tie to someone. Give {} both, with `/story setup reason` and `/relate`.",
            table.name(victim)
        );
    }
    let left_over = if story.act.is_none() {
        std::mem::take(&mut table.campaign.story.unclaimed)
    } else {
        Default::default()
    };
    table.campaign.story.act = Some(act);
    let mut reply = setup::show(table, setup::Show {})?;
    reply.lines.extend((!left_over.is_empty()).then(|| {
        format!("The GM plays {}.", series(left_over.into_iter().map(|who| table.name(who)), "and"))
    }));
    Ok(reply)
}

pub fn conclusion(table: &Table, reply: &mut Reply) {
    views::story::conclusion(reply, table.campaign);
    reply
        .buttons
        .push(form::button("Write my epilogue", Epilogue::default(), &["text", "favourite"]).leading());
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
    if table.campaign.story.act != Some(Act::Conclusion) {
        refuse!("Epilogues come at the Conclusion. A GM gets there with `/story act act:Conclusion`.");
    }
    let mut reply = Reply { quote: Some(text.to_string()), ..Reply::public() }
        .line(format!("So ends the story of **{}**.", table.name(who)));
    let story = &mut table.campaign.story;
    story.epilogues.insert(who, text);
    if let Some(favourite) = favourite {
        reply.field("Favourite scene", favourite.to_string());
        story.favourites.insert(table.caller.user, favourite);
    }
    let owing: Vec<&Name> = table
        .campaign
        .cast()
        .filter(|it| !it.is_npc() && !table.campaign.story.epilogues.contains_key(&it.id))
        .map(|it| &it.name)
        .collect();
    reply.say(if owing.is_empty() {
        "That is every epilogue. **The End.**".to_owned()
    } else {
        format!("Still to come: {}.", series(owing, "and"))
    });
    Ok(reply.button(Button::new("The whole story", setup::Show {})))
}
