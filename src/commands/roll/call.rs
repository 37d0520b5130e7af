//! This module handles `/call`, with which a GM asks players for a roll, and the buttons that make
//! or withdraw that roll.

use crate::{
    handler::{AnyCaller, prelude::*, preview, roll_plan},
    ids::CalledRollId,
    parse::{
        contest::{self, Opposed},
        roll::{self, TypedRoll},
    },
    referee::{
        called_roll::CallFactors,
        free_roll::{FreeRoll, RollOccasion, RollPlan},
    },
    rules::detective::point_of_view::DifficultyPart,
};

command! {
    /// Ask for a roll, with one button for the players to press
    ///
    /// With a `target`, their Point of View moves a Charm, Intimidate or Lie check, and players see only the final difficulty. On a cold case a check is one step harder.
    CallRoll("call", CommandKind::GM) => call_roll {
        /// The roll, such as charm L3 N1, hide vs Crane or nose -1
        check: Phrase => preview::complete,
        /// Who rolls, with commas between them (default: every player in the scene)
        who: Option<Prose> => complete::character_list,
        /// Detective: the NPC that it is aimed at
        target: Option<Name> => complete::npcs,
        /// Detective: what Point of View moves (default: the Level)
        shift: Option<DifficultyPart>,
        /// Detective: false if this roll has nothing to do with the cold case
        cold: Option<bool>,
    }
}

/// Returns the text of the roll that this character must make, such as `charm L4 N1`. Point of View
/// and any cold case are already applied to its difficulty.
fn final_roll(
    ctx: &Context,
    character: &Character,
    typed: &TypedRoll,
    factors: CallFactors,
) -> Result<Phrase> {
    let roll = match ctx
        .viewer()
        .plan(typed, Some(character), &RollOptions::default())?
    {
        RollPlan::Dice(pool, difficulty, _) if let Some(skill) = pool.throw.skill => {
            match difficulty {
                Some(named) => format!(
                    "{skill} {}",
                    factors.apply(&ctx.campaign, character, skill, named)
                ),
                None => format!("{skill} rating"),
            }
        }
        RollPlan::Test(test, _) if test.who.is_some() => test.ability.to_string(),
        _ => refuse!("Call for a skill or an ability, such as `locate L3 N2` or `nose`."),
    };
    Ok(Phrase::clipped(&if typed.modifier == 0 {
        roll
    } else {
        format!("{roll} {:+}", typed.modifier)
    }))
}

fn call_roll(
    ctx: &mut Context,
    CallRoll {
        check,
        who,
        target,
        shift,
        cold,
    }: CallRoll,
) -> Result {
    let viewer = ctx.viewer();
    let opposed = contest::opposed(check.as_str());
    let against = opposed.as_ref().map(|it| viewer.opponent(it)).transpose()?;
    let typed = opposed
        .as_ref()
        .map_or_else(|| roll::parse(check.as_str()), |it| Ok(it.typed.clone()))?;
    if typed.entered.is_some() || typed.dice.is_some() || typed.more_dice != 0 {
        refuse!(
            "The dice are the player's to pick and roll. Call for just the check, such as `locate L3 N2`."
        );
    }
    let target = target.map(|name| viewer.find(&name)).transpose()?;

    let has_secret_difficulty = target.is_some();
    let target = against.map(|(who, _)| ctx.get(who)).transpose()?.or(target);
    let called = match who {
        Some(list) => viewer.find_all(&list)?,
        None => ctx.campaign.players_at(ctx.caller.channel),
    };
    let factors = CallFactors {
        target,
        lever: shift.unwrap_or_default(),
        cold,
    };
    let mut owed = Vec::new();
    for who in called
        .into_iter()
        .filter(|&who| against.is_none_or(|it| it.0 != who))
    {
        ctx.need_awake(who)?;
        owed.push((
            who,
            match opposed.as_ref().zip(against) {
                Some((Opposed { skill, .. }, (_, answer))) if typed.modifier == 0 => {
                    Phrase::clipped(&format!("{skill} vs {answer}"))
                }
                Some((Opposed { skill, .. }, (_, answer))) => {
                    Phrase::clipped(&format!("{skill} {:+} vs {answer}", typed.modifier))
                }
                None => final_roll(ctx, ctx.get(who)?, &typed, factors)?,
            },
        ));
    }
    if owed.is_empty() {
        refuse!(
            "No player has a character in this scene who could roll. Name someone with `who`, or wait for a `/character create`."
        );
    }
    let target = target.map(|it| it.id);
    ctx.announce(|referee| referee.call_for(owed, target, typed.comment))?;
    if has_secret_difficulty {
        ctx.answer(views::table::waiting::called_in_private(ctx.audience()))?;
    }
    Ok(())
}

command! {
    /// Make a roll that was called for
    RollOwed("call-roll", CommandKind::PLAYER.unlisted()) => answer {
        call: CalledRollId,
    }
}

fn answer(ctx: &mut Context, RollOwed { call }: RollOwed) -> Result {
    let (viewer, Some(called)) = (ctx.viewer(), ctx.campaign.called_rolls.get(&call)) else {
        refuse!(
            "That call is over: everyone has rolled, or it was called off. `/roll` rolls anything."
        )
    };
    let owing = called.owed.keys().filter_map(|&who| ctx.get(who).ok());
    let mine = owing
        .clone()
        .filter(|it| viewer.plays(it) || viewer.is_gm() || (viewer.may_gm() && it.is_npc()));
    let Some(who) = mine
        .min_by_key(|it| (!viewer.plays(it), !it.is_npc()))
        .map(|it| it.id)
    else {
        refuse!(
            "That roll is still owed by {}, and by nobody that you play. `/roll` rolls anything.",
            series(owing.map(|it| &it.name), "and")
        );
    };
    ctx.act_for(who);
    let roll = settle_and_plan(ctx, call, who)?;
    ctx.play(|referee| referee.roll(roll))
}

pub fn settle_and_plan(
    ctx: &mut Context<impl AnyCaller>,
    call: CalledRollId,
    who: CharacterId,
) -> Result<FreeRoll> {
    let (line, occasion) = ctx.play(|referee| referee.settle_for_called_roll(call, who))?;
    // A call against someone is stored as two skills, such as `Hide vs Observe`, and a target.
    let (typed, against) = match (contest::opposed(line.as_str()), occasion) {
        (
            Some(it),
            RollOccasion::Called {
                target: Some(target),
            },
        ) => (it.typed, Some((target, Skill::read(it.opponent.as_str())?))),
        _ => (roll::parse(line.as_str())?, None),
    };
    let plan = roll_plan::read(
        &ctx.campaign,
        ctx.mover(),
        &typed,
        Some(ctx.get(who)?),
        &RollOptions::default(),
    )?;
    Ok(FreeRoll {
        who: Some(who),
        plan,
        against,
        remark: None,
        occasion,
    })
}

command! {
    /// Withdraw a call for a roll
    CallOff("call-off", CommandKind::GM.unlisted()) => call_off {
        call: CalledRollId,
    }
}

fn call_off(ctx: &mut Context, CallOff { call }: CallOff) -> Result {
    if !ctx.record(|it| it.call_off(call)) {
        refuse!("That call is over already. `/call` makes another.");
    }
    ctx.answer(views::table::waiting::called_off())
}
