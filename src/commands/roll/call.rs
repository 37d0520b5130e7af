//! This module handles `/call`, with which a GM asks players for a roll, and the buttons that make
//! or withdraw that roll.

use crate::{
    handler::{AnyCaller, prelude::*, preview, roll_plan},
    ids::CalledRollId,
    parse::{roll, roll::TypedRoll},
    referee::{
        called_roll::CallFactors,
        free_roll::{FreeRoll, RollPlan},
    },
    rules::detective::point_of_view::DifficultyPart,
};

command! {
    /// Ask for a roll, with one button for the players to press
    ///
    /// With a `target`, their Point of View moves a Charm, Intimidate or Lie check, and players see only the final difficulty. On a cold case a check is one step harder.
    CallRoll("call", CommandKind::GM) => call_roll {
        /// The roll, such as charm L3 N1 or nose -1
        check: Phrase => preview::complete,
        /// Who rolls, with commas between them. Every player in the scene, unless told
        who: Option<Prose> => complete::character_list,
        /// Detective: the NPC that it is aimed at
        target: Option<Name> => complete::npcs,
        /// Detective: what Point of View moves. The Level, unless told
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
        RollPlan::Test(test, _) => test.ability.to_string(),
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
    let typed = roll::parse(check.as_str())?;
    if typed.entered.is_some() || typed.dice.is_some() || typed.more_dice != 0 {
        refuse!(
            "The dice are the player's to pick and roll. Call for just the check, such as `locate L3 N2`."
        );
    }
    let target = target.map(|name| viewer.find(&name)).transpose()?;

    let called = match who {
        Some(list) => viewer.find_all(&list)?,
        None => ctx.campaign.players_at(ctx.caller.channel),
    };
    let bearing = CallFactors {
        target,
        lever: shift.unwrap_or_default(),
        cold,
    };
    let mut owed = Vec::new();
    for who in called {
        ctx.need_awake(who)?;
        owed.push((who, final_roll(ctx, ctx.get(who)?, &typed, bearing)?));
    }
    if owed.is_empty() {
        refuse!(
            "No player has a character in this scene who could roll. Name someone with `who`, or wait for a `/character create`."
        );
    }
    let target = target.map(|it| it.id);
    ctx.announce(|referee| referee.call_for(owed, target, typed.comment))?;
    if target.is_some() {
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
    let typed = roll::parse(line.as_str())?;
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
