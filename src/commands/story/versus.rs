//! This module handles `/versus`, which sets one character's ability against another's, and the
//! button that disputes which abilities were used.

use super::{
    consent::GuardedAct,
    violence::{self, ActOptions},
};
use crate::{
    handler::prelude::*,
    ids::PendingRollId,
    parse::contest,
    referee::{pending_roll::RollError, story::violence::Contender},
    rules::story::{ability::Ability, situation::Versus as Situation, violence::ViolentAct},
};

fn complete_contest(typing: &Typing) -> Vec<Suggestion> {
    let pairs = Ability::ALL.iter().flat_map(|mine| {
        Ability::ALL
            .iter()
            .map(move |theirs| format!("{mine} vs {theirs}"))
    });
    let explained = |it: Suggestion| match Situation::find(&it.value).map(Situation::abilities) {
        Ok((mine, theirs)) => it.hint(format!("{mine} vs {theirs}")),
        Err(_) => it,
    };
    typing
        .among(Situation::ALL.iter().map(ToString::to_string).chain(pairs))
        .into_iter()
        .map(explained)
        .collect()
}

command! {
    /// Set one ability against someone else's: each adds a die
    ///
    /// The higher total wins and narrates. A `fist fight` and `torture` are played as by `/fight` and `/torture`.
    Versus("versus", CommandKind::PLAYER.story().with_opponents()) => versus {
        /// Against whom
        target: Name => complete::others,
        /// Such as seduction, or face vs spine
        contest: Name => complete_contest,
        modifier: Option<Modifier>,
        /// A penalty or a bonus for the other side
        their_modifier: Option<Modifier>,
        r#as: Option<Actor>,
        words: Option<Words>,
    }
}

fn versus(
    ctx: &mut Context,
    Versus {
        target,
        contest,
        modifier,
        their_modifier,
        r#as,
        words,
    }: Versus,
) -> Result {
    let abilities = contest::abilities(contest.as_str())?;
    let (people, modifiers) = ActOptions {
        actor: &r#as,
        target: &target,
        modifiers: [&modifier, &their_modifier],
        words: &words,
    }
    .begin(ctx)?;
    match Situation::find(contest.as_str())
        .ok()
        .filter(|_| Ability::find(contest.as_str()).is_err())
    {
        Some(Situation::FistFight) => {
            ctx.check_child_safety(people[1])?;
            let deed = ViolentAct::Fight { armed: false };
            violence::carry_out(ctx, people, (deed, deed.violence_level()), modifiers)
        }
        Some(Situation::Torture) => GuardedAct::Torture.attempt(ctx, people, modifiers),
        Some(Situation::Seduction) => GuardedAct::Seduction.attempt(ctx, people, modifiers),
        _ => {
            need_no_bypass(ctx, people[1], abilities)?;
            ctx.answer(views::table::safety::attempt(
                &ctx.campaign,
                ctx.caller.user,
                people,
                None,
            ))?;
            roll_versus(ctx, people, abilities, modifiers)
        }
    }
}

/// Refuses the ability pair of a seduction or a torture against another player's character, if the
/// table has a line there or asks for consent. Otherwise, typing the abilities in place of the
/// contest's name would bypass those checks.
fn need_no_bypass(ctx: &Context, target: CharacterId, abilities: (Ability, Ability)) -> Result {
    let is_anothers = ctx
        .get(target)?
        .player
        .is_some_and(|it| it != ctx.caller.user);
    for (contest, topic) in [
        (Situation::Seduction, SafetyTopic::Sex),
        (Situation::Torture, SafetyTopic::Torture),
    ] {
        let is_guarded =
            ctx.campaign.settings.consent == Consent::Ask || ctx.campaign.limits.is_a_line(topic);
        if is_anothers && is_guarded && abilities == contest.abilities() {
            refuse!(
                "{} against {} is {}, which this table has asked to treat with care. Use `/versus contest:{}` if you mean that, or pick other abilities.",
                abilities.0,
                abilities.1,
                contest,
                contest
            );
        }
    }
    Ok(())
}

pub fn roll_versus(
    ctx: &mut Context,
    people: [CharacterId; 2],
    abilities: (Ability, Ability),
    modifiers: [i32; 2],
) -> Result {
    let [actor, other] = [(0, abilities.0), (1, abilities.1)].map(|(side, ability)| Contender {
        who: people[side],
        ability,
        modifier: modifiers[side],
    });
    ctx.play(|referee| referee.versus(actor, other))
}

command! {
    /// Change the abilities of a Versus Test between players
    Dispute("dispute", CommandKind::PLAYER.story().unlisted()) => dispute {
        roll: PendingRollId,
        gm_only: Option<bool>,
        /// The actor's first, such as brains vs nose
        contest: Option<Name>,
    }
}

fn dispute(
    ctx: &mut Context,
    Dispute {
        roll,
        gm_only,
        contest,
    }: Dispute,
) -> Result {
    let Some(&[_, opponent]) = ctx
        .campaign
        .pending_rolls
        .get(&roll)
        .map(|it| it.involved.as_slice())
    else {
        return Err(ctx.refusal(RollError::Settled));
    };
    let viewer = ctx.viewer();
    let opponent = ctx.get(opponent)?;
    if gm_only == Some(true) && !viewer.is_gm() {
        refuse!("The abilities have been changed once, and now only a GM can. Ask one.");
    } else if !viewer.is_gm() && !viewer.plays(opponent) {
        refuse!(
            "That is for {}'s player, or a GM. Tell them what you would rather roll.",
            opponent.name
        );
    }
    let (mine, theirs) = contest::abilities(contest.unwrap_or_default().as_str())?;
    need_no_bypass(ctx, opponent.id, (mine, theirs))?;
    ctx.play(|referee| referee.change_abilities(roll, [mine, theirs]))
}
