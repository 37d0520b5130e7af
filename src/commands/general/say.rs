//! `/say`: speaking in character.

use super::{form, roll};
use crate::{
    ids::InteractionId,
    referee::free_roll::RollOccasion,
    table::{StoreAction, arguments::Upload, parse::macros, prelude::*},
    text::units,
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
        let title = views::post::form_title(table.get(who)?);
        return form::show(table, &title, Say { text: None, r#as }.into(), &["text"], false);
    };
    let inline: Vec<&str> =
        text.as_str().split("[[").skip(1).filter_map(|after| Some(&after[..after.rfind("]]")?])).collect();
    if inline.len() > MOST_ROLLS {
        refuse!("A post holds at most {MOST_ROLLS} rolls. Split it in two.");
    }
    let mut lines = Vec::new();
    for line in inline {
        let typed = macros::parse(table.viewer(), line)?;
        let roll = roll::settle_and_plan(table, &typed, &r#as, &RollOptions::default(), RollOccasion::Free)?;
        lines.extend(table.play_inline(|referee| referee.roll(roll))?.into_stored());
    }
    let rolls = (!lines.is_empty()).then(|| Upload(lines.join("\n")));
    table
        .answer(post(table, Rewrite { post: table.circumstances.interaction, who, text: Some(text), rolls })?)
}

fn post(table: &Table, post: Rewrite) -> Result<Reply> {
    let (author, rolls) = (table.caller.user, post.rolls.as_ref().map_or("", |rolls| &rolls.0));
    let mut reply = views::post::show(table.get(post.who)?, author, post.text.as_ref(), rolls);
    if units(&reply.markdown()) + table.stand_in_line().map_or(0, |line| units(&line) + 1) > LONGEST_POST {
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
    if options.text.is_none() && options.rolls.is_none() {
        return table.answer(views::post::deleted(table.audience()));
    }
    table.answer(views::post::rewritten(post(table, options)?))
}
