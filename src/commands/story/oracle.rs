//! This module handles `/oracle`, `/scene complicate` and `/scene frame`. They supply the answers
//! and ideas that would otherwise come from a GM.

use rand::seq::{IteratorRandom, SliceRandom};

use super::scene;
use crate::{
    commands::{post, table::form},
    handler::prelude::*,
    rules::story::{
        oracle::Odds,
        prompts::{ByAct, PROMPTS, Prompts},
    },
};

command! {
    /// Ask the dice a question of yes or no
    ///
    /// The first die says yes on 4 or more at even odds. The second adds a "but" on 1 or 2, and an "and" on 5 or 6.
    Oracle("oracle", CommandKind::PLAYER) => oracle {
        /// Such as: is the door locked?
        question: Option<Phrase>,
        /// How likely a yes is (default: even)
        odds: Option<Odds>,
    }
}

fn oracle(ctx: &mut Context, Oracle { question, odds }: Oracle) -> Result {
    ctx.answer(Reply::public().quoting(question))?;
    ctx.announce(|referee| referee.ask_oracle(odds.unwrap_or_default()))
}

/// Picks the character that a prompt is about: the named one, or the caller's own unless the caller
/// is a GM, or else a random player's character, preferably in this scene.
fn subject(ctx: &Context, who: &Option<Name>) -> Result<CharacterId> {
    let viewer = ctx.viewer();
    let named = who.as_ref().map(|name| viewer.find(name)).transpose()?;
    let own = viewer
        .own_character(&None)?
        .filter(|it| !it.dead && !viewer.is_gm());
    let campaign = &*ctx.campaign;
    let random = &mut rand::rng();
    let here = campaign
        .players_at(ctx.caller.channel)
        .into_iter()
        .choose(random);
    let any = || {
        here.or(campaign
            .cast()
            .filter(|it| campaign.is_active(it) && !it.dead)
            .map(|it| it.id)
            .choose(random))
    };
    named.or(own).map(|it| it.id).or_else(any).ok_or_else(|| {
        Refusal::new(text!(
            "No player has a character yet. Name someone with `who`, or `/character create` one."
        ))
    })
}

/// Picks the least recently used prompt, fills it in, and returns it with its audience. Among
/// equals it prefers a prompt that uses details of this table's story.
fn pick_prompt(
    ctx: &mut Context,
    who: &Option<Name>,
    kind: fn(&Prompts) -> &ByAct,
) -> Result<(String, Audience)> {
    let who = subject(ctx, who)?;
    let campaign = &*ctx.campaign;
    let slots = views::story::prompt::slots(campaign, campaign.get(who)?);
    let prompts = PROMPTS.without(campaign.limits.avoided()).map(kind);
    let mut fitting = Vec::from_iter(
        prompts
            .iter()
            .flat_map(|it| it.during(campaign.story.act))
            .filter(|it| slots.can_fill(it)),
    );
    fitting.shuffle(&mut rand::rng());
    let is_stock = |prompt: &str| !prompt.replace("{you}", "").contains('{');
    let Some(prompt) = fitting
        .into_iter()
        .min_by_key(|it| (campaign.gm_state.last_used(it), is_stock(it)))
    else {
        refuse!("I have nothing to suggest. Ask the `/oracle` instead.");
    };
    let audience = if campaign.rights.is_open_table() {
        Audience::Everyone
    } else {
        ctx.audience()
    };
    ctx.record(|it| it.use_prompt(prompt));
    Ok((
        views::story::prompt::shorten_names(&ctx.campaign, slots.fill(prompt)),
        audience,
    ))
}

command! {
    /// Suggest how things get worse, from this table's ties and Beliefs
    ///
    /// A GM gets it in private.
    Complicate("scene complicate", CommandKind::GM) => complicate {
        /// For whom (default: your character, or any in the scene)
        who: Option<Name> => complete::characters,
    }
}

fn complicate(ctx: &mut Context, Complicate { who }: Complicate) -> Result {
    let (text, audience) = pick_prompt(ctx, &who, |it| &it.complications)?;
    let tell = form::button(
        "Tell it",
        post::Say {
            text: Some(Prose::clipped(&text)),
            ..post::Say::by_the_narrator()
        },
        &["text"],
    );
    let another = Button::new("Another", Complicate { who }).in_place();
    ctx.answer(
        views::story::prompt::show(audience, "A complication", &text)
            .button(tell.primary())
            .button(another),
    )
}

command! {
    /// Suggest the next scene, from this table's story and its act
    ///
    /// A GM gets it in private.
    Frame("scene frame", CommandKind::GM) => frame {
        /// About whom (default: your character, or any in the scene)
        who: Option<Name> => complete::characters,
    }
}

fn frame(ctx: &mut Context, Frame { who }: Frame) -> Result {
    let (prompt, audience) = pick_prompt(ctx, &who, |it| &it.scenes)?;
    let (title, text) = prompt.split_once(" | ").unwrap_or_default();
    let words = Some(Words(Prose::clipped(text)));
    let play = Button::new(
        "Play it",
        scene::Start {
            title: Some(Phrase::clipped(title)),
            words,
            ..Default::default()
        },
    );
    let another = Button::new("Another", Frame { who }).in_place();
    ctx.answer(
        views::story::prompt::show(audience, title, text)
            .button(play.primary())
            .button(another),
    )
}
