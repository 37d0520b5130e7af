//! `/say`: speaking in character.

use super::{
    form, macros,
    roll::{self, Occasion},
};
use crate::{
    commands::{arguments::Upload, prelude::*, table::StoreAction},
    ids::InteractionId,
    views::{Placement, Speaker},
};

const MOST_ROLLS: usize = 5;
/// A post has to be one message, or editing it would reach only its end.
const LONGEST_POST: usize = 4096;

command! {
    /// Speak as your character, with their name and portrait
    ///
    /// With no text it opens a form for a long post. A roll in double square brackets is rolled. You can edit or delete the post, which never rolls again.
    Say("say", Kind::PLAYER) => say {
        /// What they say or do. [[locate L3 N2]] inside it is rolled
        text: Option<Prose>,
        r#as: Option<Actor>,
    }
}

fn say(table: &mut Table, Say { text, r#as }: Say) -> Result {
    let who = table.identify(&r#as)?;
    let r#as = Some(Actor::from(who));
    let Some(text) = text else {
        return form::show(
            table,
            &format!("{} says", table.get(who)?.name.as_str()),
            Say { text: None, r#as }.into(),
            &["text"],
        );
    };
    let inline: Vec<&str> =
        text.as_str().split("[[").skip(1).filter_map(|after| Some(&after[..after.rfind("]]")?])).collect();
    if inline.len() > MOST_ROLLS {
        refuse!("A post holds at most {MOST_ROLLS} rolls. Split it in two.");
    }
    let (mut lines, mut buttons) = (Vec::new(), Vec::new());
    for line in inline {
        let typed = macros::parse(table.viewer(), line)?;
        let roller = roll::roller(table, &typed, &r#as)?;
        let rolled = roll::make(table, roller, &typed, &Default::default(), Occasion::Free)?;
        lines.extend(rolled.body_lines());
        // Only the character's latest roll can still be changed.
        buttons = if roller.is_some() { rolled.buttons } else { buttons };
    }
    let rolls = (!lines.is_empty()).then(|| Upload(lines.join("\n")));
    let mut reply =
        post(table, Rewrite { post: table.circumstances.interaction, who, text: Some(text), rolls })?;
    reply.buttons.splice(..0, buttons);
    Ok(reply)
}

fn post(table: &Table, post: Rewrite) -> Result {
    let (character, author) = (table.get(post.who)?, table.caller.user);
    let speaker = Speaker { name: character.name.as_str().to_owned(), portrait: character.portrait.clone() };
    let mut reply = Reply {
        quote: post.text.as_ref().map(ToString::to_string),
        portrait: speaker.portrait.clone(),
        speaker: Some(speaker),
        ..Reply::public()
    };
    reply.say(format!("**{}**, written by {}", character.name, mention(author)));
    reply.lines.extend(post.rolls.iter().flat_map(|rolls| rolls.0.lines()).map(str::to_owned));
    if crate::text::units(&reply.body()) > LONGEST_POST {
        refuse!("With its rolls and punctuation, that is too long for one message. Split it into two posts.");
    } else if post.text.is_some() {
        let delete = Button::new("Delete", Rewrite { text: None, ..post.clone() });
        reply
            .buttons
            .extend([form::button("Edit", post, &["text"]), delete].map(|button| button.only_for(author)));
    }
    Ok(reply)
}

command! {
    /// Edit a post, or with no text delete it
    Rewrite("say-again", Kind::PLAYER.unlisted()) => rewrite {
        post: InteractionId,
        who: CharacterId,
        /// The new text. Its rolls stay as they fell
        text: Option<Prose>,
        rolls: Option<Upload>,
    }
}

fn rewrite(table: &mut Table, options: Rewrite) -> Result {
    table.store_action =
        Some(StoreAction::Reword(options.post, options.text.as_ref().map(ToString::to_string)));
    let (edited, had_rolls) = (options.text.is_some(), options.rolls.is_some());
    if !edited && !had_rolls {
        return Ok(Reply { placement: Placement::Remove, ..table.private() }.line("The post is deleted."));
    }
    let mut reply = Reply { placement: Placement::Replace, speaker: None, ..post(table, options)? };
    reply.footer.push(if edited { "Edited" } else { "The words were deleted, and the dice stay" }.to_owned());
    Ok(reply)
}
