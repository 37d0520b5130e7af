//! This module handles `/odds`, which shows the exact chances of a roll or a contest.

use crate::{
    handler::{prelude::*, preview, saved_rolls, viewer::need_game},
    parse::{
        contest,
        roll::{self, TypedRoll},
    },
    referee::{
        detective::attack::opposed,
        dice_pool::{DicePool, test_of},
        free_roll::RollPlan,
    },
    rules::subject::Subject,
};

command! {
    /// See the exact chances of a roll or a contest
    ///
    /// It takes whatever `/roll` takes, and contests such as `strike vs Vera` or `seduction vs Vera`. Odds against an NPC are for GMs.
    Odds("odds", CommandKind::ANYONE.reads().anywhere()) => show {
        /// Such as locate L3 N2, or strike vs Vera
        check: Phrase => preview::complete,
        r#as: Option<Actor>,
        modifier: Option<Modifier>,
    }
}

fn show(
    ctx: &mut Context,
    Odds {
        check,
        r#as,
        modifier,
    }: Odds,
) -> Result {
    let mut rolls = saved_rolls::rolls_in(ctx.viewer(), check.as_str())?;
    rolls.dedup();
    rolls
        .iter()
        .try_for_each(|it| of_one(ctx, it, &r#as, &modifier))
}

fn of_one(
    ctx: &mut Context,
    check: &str,
    r#as: &Option<Actor>,
    modifier: &Option<Modifier>,
) -> Result {
    let viewer = ctx.viewer();
    let extra = RollOptions::new(modifier, &None);
    let me = viewer.actor(r#as)?;
    let opposed = contest::opposed(check);
    let opponent = opposed.as_ref().map(|it| viewer.opponent(it)).transpose()?;
    // The other side's skill is given only if it was named, since an attack picks its own defence.
    let answer = opponent
        .zip(opposed)
        .filter(|(_, it)| viewer.find(&it.opponent).is_err())
        .map(|(it, _)| it.1);
    let against = match contest::split(check) {
        Some((what, _)) if let Some((them, _)) = opponent => Some((what, ctx.get(them)?)),
        Some((what, name)) => Some((
            what,
            viewer.need_admitted().and_then(|()| viewer.find(&name))?,
        )),
        None => None,
    };
    for character in me.into_iter().chain(against.as_ref().map(|it| it.1)) {
        if !viewer.audience().may_see(Secret::Sheet(character)) {
            refuse!(
                "Those odds would give away what only a GM knows of {}. Ask for your own, such as `/odds strike`.",
                character.name
            );
        }
    }
    let reply = match against {
        Some((what, them)) => of_contest(
            ctx,
            &what,
            me.ok_or_else(|| viewer.no_character())?,
            (them, answer),
            extra.modifier,
        )?,
        None => of_roll(viewer, &roll::parse(check)?, me, &extra)?,
    };
    ctx.answer(reply)
}

fn of_roll(
    viewer: Viewer,
    typed: &TypedRoll,
    me: Option<&Character>,
    extra: &RollOptions,
) -> Result<Reply> {
    if typed.entered.is_some() {
        refuse!("Odds are for dice that are yet to be rolled. Leave out the faces in brackets.");
    }
    let plan = viewer.plan(typed, me, extra)?;
    let at_level = |level| {
        viewer.plan(
            &TypedRoll {
                dice: Some(level),
                ..typed.clone()
            },
            None,
            extra,
        )
    };
    let by_level = match plan {
        RollPlan::NoSheet(_) if typed.more_dice != 0 => {
            refuse!("With no sheet, give the count of dice itself, as in `2d L3 N2`.")
        }
        RollPlan::NoSheet(_) => (1..=6).map(at_level).collect::<Result<_>>()?,
        _ => Vec::new(),
    };
    Ok(views::roll::odds::show(viewer.audience(), &plan, &by_level))
}

fn of_contest(
    ctx: &Context,
    what: &str,
    me: &Character,
    (them, answer): (&Character, Option<Skill>),
    modifier: i32,
) -> Result<Reply> {
    let campaign = &*ctx.campaign;
    let typed = roll::parse(what).unwrap_or_default();
    let for_a_contest = TypedRoll {
        words: typed.words.clone(),
        modifier: typed.modifier,
        dice: typed.dice,
        rating: typed.rating,
        ..TypedRoll::default()
    };
    if typed != for_a_contest {
        refuse!(
            "A contest takes a modifier and a count of dice, and no more. Type one such as `strike -1 2d vs Vera`."
        );
    }
    let mine = RollOptions {
        modifier: modifier + typed.modifier,
        fewer: typed.dice,
        ..RollOptions::default()
    };
    let theirs = RollOptions::default();
    let rules = campaign.settings.rules;
    let (Ok(Subject::Skill(skill)), true) = (
        Subject::find(&typed.words, rules),
        rules.plays(Game::Detective),
    ) else {
        need_game(campaign, Game::Story, "A Versus Test")?;
        let abilities = contest::abilities(if typed.words.is_empty() {
            what
        } else {
            &typed.words
        })?;
        let sides = [
            (&me.name, test_of(campaign, me, abilities.0, &mine)),
            (&them.name, test_of(campaign, them, abilities.1, &theirs)),
        ];
        return Ok(views::roll::odds::versus(ctx.audience(), sides));
    };
    let named = answer.map(|it| {
        [
            (skill, me.detective.dice(skill)),
            (it, them.detective.dice(it)),
        ]
    });
    let Some([my_pool, their_pool]) =
        named.or_else(|| opposed(ctx.channel_state(), skill, me, them))
    else {
        refuse!(
            "{} would not roll against that as things stand. Ask `/odds {}` for the check.",
            them.name,
            skill.name().to_lowercase()
        )
    };
    let pool = |who, (skill, level), options| {
        ctx.or_refuse(DicePool::at_level(campaign, who, skill, level, options))
    };
    let sides = [
        (&me.name, pool(me, my_pool, &mine)?),
        (&them.name, pool(them, their_pool, &theirs)?),
    ];
    Ok(views::roll::odds::contest(ctx.audience(), sides))
}
