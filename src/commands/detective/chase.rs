//! This module handles `/chase` and `/flee`, and the buttons that roll a chase's next round.

use crate::{
    handler::prelude::*,
    ids::RoundId,
    referee::detective::chase::Leg,
    rules::detective::chase::{Pursuit, Role, Vehicle},
};

command! {
    /// Run someone down: the first to win three rounds
    ///
    /// Against a player's character or a Boss, each round is Chase against Flee. Against anyone else it is a check, and a total outcome ends it at once.
    ///
    /// With no name it rolls the next round. Others join in by chasing the same quarry.
    Chase("chase", CommandKind::PLAYER.detective()) => chase {
        /// Who is running. A name with no sheet is an ordinary person
        target: Option<Name> => complete::others,
        /// Who is driving, and so rolls Drive
        vehicle: Option<Vehicle>,
        difficulty: Option<Difficulty>,
        modifier: Option<Modifier>,
        dice: Option<DiceCount>,
        /// End the chase by giving up
        give_up: Option<bool>,
        r#as: Option<Actor>,
    }
}

impl Chase {
    pub fn after(quarry: Name) -> Self {
        Self {
            target: Some(quarry),
            ..Self::default()
        }
    }
}

command! {
    /// Run from someone: the first to win three rounds
    ///
    /// With no name it rolls the next round, against every pursuer.
    Flee("flee", CommandKind::PLAYER.detective()) => flee {
        /// Who is after you, with commas between several. A name with no sheet is an ordinary person
        from: Option<Phrase> => complete::character_list,
        /// Who is driving, and so rolls Drive
        vehicle: Option<Vehicle>,
        difficulty: Option<Difficulty>,
        modifier: Option<Modifier>,
        dice: Option<DiceCount>,
        /// End the chase by giving up
        give_up: Option<bool>,
        r#as: Option<Actor>,
    }
}

fn chase(ctx: &mut Context, options: Chase) -> Result {
    run(
        ctx,
        Role::Pursuer,
        options.target.clone().into_iter().collect(),
        options,
    )
}

fn flee(
    ctx: &mut Context,
    Flee {
        from,
        vehicle,
        difficulty,
        modifier,
        dice,
        give_up,
        r#as,
    }: Flee,
) -> Result {
    let others = from
        .map(|list| ctx.viewer().split_names(&list))
        .unwrap_or_default();
    run(
        ctx,
        Role::Quarry,
        others,
        Chase {
            target: None,
            vehicle,
            difficulty,
            modifier,
            dice,
            give_up,
            r#as,
        },
    )
}

/// Starts a chase against each of `others` and rolls its first round. If `others` is empty, it
/// continues the chase that the actor is already in.
fn run(ctx: &mut Context, role: Role, others: Vec<Name>, mut options: Chase) -> Result {
    let viewer = ctx.viewer();
    if others.is_empty()
        && options.r#as.is_none()
        && viewer.actor(&None)?.is_none()
        && viewer.may_gm()
    {
        options.r#as = gms_runner(ctx).map(Actor::from);
    }
    let who = ctx.settle_actor(&options.r#as)?;
    let mut rounds = Vec::new();
    for name in &others {
        let other = ctx.settle_runner(name)?;
        rounds.push(ctx.play(|referee| referee.begin_chase(who, role, other))?);
    }
    let leg = if others.is_empty() {
        Leg::next(ctx.channel_state(), who, role)
    } else {
        Some(Leg { who, role, rounds })
    };
    let leg = match leg {
        Some(leg) => leg,
        // Settling the actor's waiting roll has ended the chase.
        None if ctx.replies.has_settled() => return Ok(()),
        None => refuse!(
            "{} is in no chase here. Start one with `/chase target:the pickpocket` or `/flee from:the cops`.",
            ctx.name(who)
        ),
    };
    ctx.need_free(who)?;
    ctx.play(|referee| {
        referee.set_chase_terms(&leg, options.difficulty, options.vehicle)?;
        match options.give_up {
            Some(true) => referee.give_up(&leg),
            _ => referee.run_leg(&leg, &RollOptions::new(&options.modifier, &options.dice)),
        }
    })
}

/// Picks the runner for a GM who has no character: an NPC in the chase, or else anyone in it.
fn gms_runner(ctx: &Context) -> Option<CharacterId> {
    let runners = ctx
        .channel_state()
        .running_pursuits()
        .flat_map(Pursuit::people);
    runners.min_by_key(|&who| ctx.get(who).is_ok_and(|it| !it.is_npc()))
}

command! {
    /// Roll the next round of one pursuit
    NextRound("chase-round", CommandKind::PLAYER.detective().unlisted()) => next_round {
        round: RoundId,
        give_up: bool,
    }
}

fn next_round(ctx: &mut Context, NextRound { round, give_up }: NextRound) -> Result {
    let viewer = ctx.viewer();
    let quarry = ctx
        .channel_state()
        .pursuits
        .iter()
        .find(|it| it.round == round)
        .map(|it| &it.quarry.runner);
    let mut chase: Vec<&Pursuit> = ctx
        .channel_state()
        .running_pursuits()
        .filter(|it| Some(&it.quarry.runner) == quarry)
        .collect();
    chase.sort_by_key(|it| it.round != round);
    let runners = chase
        .iter()
        .flat_map(|it| it.people())
        .filter_map(|who| ctx.get(who).ok());
    let mine = runners
        .filter(|it| viewer.plays(it) || viewer.may_gm())
        .min_by_key(|it| (!viewer.plays(it), !it.is_npc()));
    let Some(runner) = mine else {
        refuse!("You are not in that chase. Press `Join the chase` to go after the quarry too.")
    };
    run(
        ctx,
        Role::Pursuer,
        Vec::new(),
        Chase {
            give_up: Some(give_up),
            r#as: Some(runner.id.into()),
            ..Chase::default()
        },
    )
}
