//! This module handles the `/plot` commands, which award Plot Points and spend them on narration
//! and Flashbacks.

use crate::{handler::prelude::*, rules::story::scene::Scene};

command! {
    /// Award a Plot Point, for good play or for pursuing a Belief
    Award("plot award", CommandKind::GM.story()) => award {
        /// To whom
        who: Name => complete::characters,
        /// What for
        reason: Option<Phrase>,
    }
}

fn award(ctx: &mut Context, Award { who, reason }: Award) -> Result {
    let who = ctx.viewer().find(&who)?.id;
    ctx.play(|referee| referee.award_plot_point(who, reason))
}

command! {
    /// Spend a Plot Point to say what is so in your scene
    Narrate("plot narrate", CommandKind::PLAYER.story()) => narrate {
        /// What is so
        text: Prose,
        r#as: Option<Actor>,
    }
}

fn narrate(ctx: &mut Context, Narrate { text, r#as }: Narrate) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    ctx.play(|referee| referee.narrate(who, text))
}

command! {
    /// Spend a Plot Point on a scene from a year or more ago
    ///
    /// No IP moves in a Flashback, and nobody carries a wound out of it.
    Flashback("plot flashback", CommandKind::PLAYER.story()) => flashback {
        /// Where and when, and what it shows
        text: Prose,
        r#as: Option<Actor>,
    }
}

fn flashback(ctx: &mut Context, Flashback { text, r#as }: Flashback) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    ctx.play(|referee| referee.begin_flashback(who, text))
}

command! {
    /// End the Flashback
    Return("plot return", CommandKind::PLAYER.story()) => come_back {
        r#as: Option<Actor>,
    }
}

fn come_back(ctx: &mut Context, Return { r#as }: Return) -> Result {
    let viewer = ctx.viewer();
    let scenes = &ctx.campaign.scenes;
    let here = scenes.at(Some(ctx.caller.channel)).unwrap_or(&scenes.main);
    let own = viewer.own_character(&r#as)?.and_then(|it| scenes.of(it.id));
    let flashback = |scene: &Scene| Some((scene.channel, scene.flashback.as_ref()?.whose));
    let Some((channel, whose)) = own.and_then(flashback).or(flashback(here)) else {
        refuse!("There is no Flashback to return from. `/plot flashback` starts one.");
    };
    if ctx.get(whose).is_ok_and(|it| !viewer.plays(it)) {
        viewer.need_gm("Ending someone else's Flashback")?;
    }
    ctx.play(|referee| referee.end_flashback(channel))
}
