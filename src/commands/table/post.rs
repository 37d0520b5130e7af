//! This module handles `/say`, which posts in a character's or the narrator's voice, and the
//! buttons that edit and delete such a post.

use super::form;
use crate::{
    campaign::history::Markdown,
    commands::roll,
    handler::{prelude::*, saved_rolls},
    ids::InteractionId,
    parse::value::Upload,
    referee::free_roll::RollOccasion,
    views::table::post::NARRATOR,
};

const MOST_ROLLS: usize = 5;

/// A post must fit in one message, because an edit would change only the last of several. The limit
/// is in UTF-16 code units.
const LONGEST_POST: usize = 4096;

command! {
    /// Speak as your character, with their name and portrait
    ///
    /// A GM speaks `as:narrator`, and does so by default with no character. With no text it opens a form for a long post. A roll in double square brackets is rolled. You can edit or delete the post, which never rolls again.
    Say("say", CommandKind::PLAYER) => say {
        /// What they say or do. [[locate L3 N2]] inside it is rolled
        text: Option<Prose>,
        /// Who speaks, if not your active character. A GM may name anyone, or the narrator
        r#as: Option<Actor> => complete_speaker,
    }
}

/// A post's buttons use this id for the narrator. Real character ids start at 1.
const NARRATOR_ID: CharacterId = CharacterId(0);

impl Say {
    pub fn by_the_narrator(text: Option<Prose>) -> Self {
        Self {
            text,
            r#as: Some(Actor(Name::clipped(NARRATOR))),
        }
    }
}

fn complete_speaker(typing: &Typing) -> Vec<Suggestion> {
    let characters = complete::actors(typing);
    let is_free = typing.viewer.may_gm() && characters.iter().all(|it| it.value != NARRATOR);
    typing
        .among(is_free.then_some(NARRATOR))
        .into_iter()
        .chain(characters)
        .collect()
}

/// Returns the character who speaks, or `None` for the narrator. If a character is called Narrator,
/// that name means the character.
pub fn speaker(ctx: &mut Context, named: &Option<Actor>) -> Result<Option<CharacterId>> {
    let viewer = ctx.viewer();
    let is_narrator =
        |name: &Name| fold(name.as_str()).trim_start_matches("the ") == fold(NARRATOR);
    match named {
        Some(Actor(name))
            if is_narrator(name) && !ctx.campaign.cast().any(|it| is_narrator(&it.name)) =>
        {
            viewer.need_gm("The narrator's voice").map(|()| None)
        }
        None if viewer.is_gm() && viewer.actor(named)?.is_none() => Ok(None),
        _ => ctx.identify(named).map(Some),
    }
}

fn say(ctx: &mut Context, Say { text, r#as }: Say) -> Result {
    let who = speaker(ctx, &r#as)?;
    let r#as = who.map(Actor::from);
    let Some(text) = text else {
        let title = views::table::post::form_title(who.map(|who| ctx.get(who)).transpose()?);
        let say = if who.is_some() {
            Say { text: None, r#as }
        } else {
            Say::by_the_narrator(None)
        };
        return form::show(ctx, &title, say.into(), &["text"], false);
    };
    let inline: Vec<&str> = text
        .as_str()
        .split("[[")
        .skip(1)
        .filter_map(|after| Some(&after[..after.rfind("]]")?]))
        .collect();
    if inline.len() > MOST_ROLLS {
        refuse!(
            "A post holds at most {} rolls. Split it in two.",
            MOST_ROLLS
        );
    }
    let mut lines = Vec::new();
    for line in inline {
        let typed = saved_rolls::parse(ctx.viewer(), line)?;
        let roll = roll::settle_and_plan(
            ctx,
            &typed,
            &r#as,
            &RollOptions::default(),
            RollOccasion::Free,
        )?;
        lines.extend(
            ctx.play_inline(|referee| referee.roll(roll))?
                .card
                .into_stored(),
        );
    }
    let rolls = (!lines.is_empty()).then(|| Upload(joined(lines.iter().map(|it| &it.0), "\n")));
    ctx.answer(post(
        ctx,
        Rewrite {
            post: ctx.env.interaction,
            who: who.unwrap_or(NARRATOR_ID),
            text: Some(text),
            rolls,
        },
    )?)
}

fn post(ctx: &Context, post: Rewrite) -> Result<Reply> {
    let author = ctx.caller.user;
    let rolls = post.rolls.as_ref().map(|rolls| Markdown(rolls.0.clone()));
    let character = (post.who != NARRATOR_ID)
        .then(|| ctx.get(post.who))
        .transpose()?;
    let mut reply =
        views::table::post::show(character, author, post.text.as_ref(), rolls.as_slice());
    if Markdown::of(reply.card.blocks()).units()
        + ctx
            .gm_acted_note()
            .map_or(0, |line| Markdown::of(line).units() + 1)
        > LONGEST_POST
    {
        refuse!(
            "With its rolls and punctuation, that is too long for one message. Split it into two posts."
        );
    } else if post.text.is_some() {
        let delete = Button::new(
            "Delete",
            Rewrite {
                text: None,
                ..post.clone()
            },
        );
        reply.offer_all(
            [form::button("Edit", post, &["text"]), delete].map(|button| button.only_for(author)),
        );
    }
    Ok(reply)
}

command! {
    /// Edit a post, or with no text delete it
    Rewrite("say-again", CommandKind::PLAYER.unlisted()) => rewrite {
        post: InteractionId,
        who: CharacterId,
        /// The new text. Its rolls stay as they fell
        text: Option<Prose>,
        rolls: Option<Upload>,
    }
}

fn rewrite(ctx: &mut Context, options: Rewrite) -> Result {
    ctx.store_action = Some(StoreAction::Reword(
        options.post,
        options.text.as_ref().map(|it| Markdown::of(it).0),
    ));
    if options.text.is_none() && options.rolls.is_none() {
        return ctx.answer(views::table::post::deleted(ctx.audience()));
    }
    ctx.answer(views::table::post::rewritten(post(ctx, options)?))
}
