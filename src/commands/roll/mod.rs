//! This module handles `/roll`. Its submodules hold the other commands about dice.

pub mod call;
pub mod dice_proof;
pub mod macros;
pub mod odds;
pub mod pending;
pub mod picker;
pub mod secret;

use super::story::versus::Versus;
use crate::{
    campaign::hidden_roll::Secrecy,
    handler::{prelude::*, preview, saved_rolls},
    parse::{
        contest::{self, Opposed},
        roll::{self, TypedRoll},
    },
    referee::free_roll::{FreeRoll, RollOccasion, RollPlan},
    rules::{
        story::ability::{Ability, SCORES},
        subject::Subject,
    },
};

command! {
    /// Roll a check, a Rating, a Straight Test or plain dice
    ///
    /// `locate L3 N2` is a check: it needs 2 dice at 3 or more. `locate` alone takes the campaign's difficulty. `nose` is a Straight Test from your sheet, and `nose 4` needs no sheet.
///
/// `hide vs Vera` is a contest with a character. `face 4 vs spine 3` and `chase 3 vs flee 2` need no sheets.
///
/// Add `-1` for a penalty, `2d` to roll fewer dice, `[3 5 1]` for dice rolled on a real table, or `# a remark`.
///
/// Plain dice are `2d6+1`, `1d20+5 vs 15`, `1d20 adv`, `4d6dl1`, `2d6!`, `3d10>=7` or `4dF`. `6x 4d6dl1` and `1d20; 2d6` make several rolls.
    RollDice("roll", CommandKind::ANYONE.anywhere()) => roll {
        /// Such as locate L3 N2, nose -1 or 2d6+1
        check: Phrase => preview::complete,
        r#as: Option<Actor>,
        /// Who sees it: only me, me and the GMs, or (blind) only the GMs
        secret: Option<Secrecy>,
        modifier: Option<Modifier>,
        dice: Option<DiceCount>,
    }
}

command! {
    /// Roll quickly, such as nose 4, face 4 vs spine 3 or 1d20+5 vs 15
    ///
    /// This is `/roll` with one option, and reads all the same rolls.
    Quick("r", CommandKind::ANYONE.anywhere()) => quick {
        /// Such as nose 4, locate L3 N2 or 2d6+1
        check: Phrase => preview::complete,
    }
}

fn quick(ctx: &mut Context, Quick { check }: Quick) -> Result {
    roll(
        ctx,
        RollDice {
            check,
            ..RollDice::default()
        },
    )
}

fn roll(ctx: &mut Context, options: RollDice) -> Result {
    let rolls = saved_rolls::rolls_in(ctx.viewer(), options.check.as_str())?;
    if let [only] = &rolls[..] {
        if let Some(opposed) =
            contest::opposed(only).filter(|_| ctx.campaign.settings.rules.plays(Game::Detective))
        {
            return oppose(ctx, &options, &opposed);
        }
        if let Some((contest, target)) = contest::split(only).filter(|(it, name)| {
            options.secret.is_none()
                && contest::abilities(it).is_ok()
                && (Ability::find(name.as_str()).is_err() || ctx.viewer().find(name).is_ok())
        }) {
            let versus = Versus {
                target,
                contest: Name::clipped(&contest),
                modifier: options.modifier,
                r#as: options.r#as,
                ..Versus::default()
            };
            ctx.viewer().check_access(&Versus::COMMAND)?;
            return (Versus::COMMAND.run)(ctx, &versus.into());
        }
    } else if rolls.iter().any(|it| contest::split(it).is_some()) {
        refuse!("A roll against a character is made by itself. Send it without the other rolls.");
    }
    let user = ctx.caller.user;
    let occasion = options
        .secret
        .map_or(RollOccasion::Free, RollOccasion::Secret);
    let extra = RollOptions::new(&options.modifier, &options.dice);
    let mut who = None;
    let mut is_test = false;
    let mut is_entered = false;
    for typed in rolls
        .iter()
        .map(|it| roll::parse(it))
        .collect::<Result<Vec<_>>>()?
    {
        let roll = settle_and_plan(ctx, &typed, &options.r#as, &extra, occasion)?;
        match roll.plan {
            RollPlan::NoSheet(subject) if rolls.len() == 1 => {
                return ask_for_level(ctx, subject, &options);
            }
            RollPlan::NoSheet(subject) => refuse!(
                "You have no sheet, so say how good you are at {}, as in `nose 4` or `3d locate`.",
                subject
            ),
            _ => {}
        }
        who = who.or(roll.who);
        is_test |= roll.who.is_some() && matches!(roll.plan, RollPlan::Test(..));
        is_entered |= typed.entered.is_some();
        if options.secret.is_some()
            && roll
                .who
                .is_some_and(|who| ctx.get(who).is_ok_and(Character::is_npc))
        {
            ctx.viewer()
                .need_trust("A secret roll shows an NPC's dice to you alone, so it")?;
        }
        ctx.play(|referee| referee.roll(roll))?;
    }
    if is_entered {
        return Ok(());
    }
    ctx.record(|it| it.remember_roll(user, &options.check));
    // `Roll again` is not offered for a test or for a roll that can be Forced, because a second try
    // at either costs an Intimacy Point.
    let choices = ctx
        .campaign
        .pending_rolls
        .values()
        .filter_map(|it| it.choice(&ctx.campaign));
    if is_test
        || choices
            .filter(|it| Some(it.who) == who)
            .any(|it| !it.force.is_empty())
    {
        return Ok(());
    }
    let r#as = who.map(Actor::from);
    let audience = if options.secret.is_some() {
        Audience::User(user)
    } else {
        Audience::Everyone
    };
    ctx.offer(
        audience,
        [Button::new("Roll again", RollDice { r#as, ..options }).only_for(user)],
    )
}

fn oppose(ctx: &mut Context, options: &RollDice, opposed: &Opposed) -> Result {
    let against = Some(ctx.viewer().opponent(opposed)?);
    if options.secret.is_some() {
        refuse!("A roll against someone is made in the open. Leave `secret` out.");
    }
    ctx.identify(&options.r#as)?;
    let extra = RollOptions::new(&options.modifier, &options.dice);
    let roll = settle_and_plan(
        ctx,
        &opposed.typed,
        &options.r#as,
        &extra,
        RollOccasion::Free,
    )?;
    ctx.play(|referee| referee.roll(FreeRoll { against, ..roll }))
}

pub fn settle_and_plan(
    ctx: &mut Context,
    typed: &TypedRoll,
    named: &Option<Actor>,
    extra: &RollOptions,
    occasion: RollOccasion,
) -> Result<FreeRoll> {
    let who = ctx.settle_roller(typed, named)?;
    let plan = ctx
        .viewer()
        .plan(typed, who.map(|who| ctx.get(who)).transpose()?, extra)?;
    let who = if let RollPlan::Test(test, _) = &plan {
        test.who
    } else {
        who
    };
    Ok(FreeRoll {
        who,
        against: None,
        plan,
        remark: typed.comment.clone(),
        occasion,
    })
}

/// Asks a user who has no sheet for their level in a skill or an ability. The button that they
/// press remembers the answer and makes the roll.
fn ask_for_level(ctx: &mut Context, subject: Subject, options: &RollDice) -> Result {
    let most = if subject.game() == Game::Detective {
        6
    } else {
        *SCORES.end() as i32
    };
    let of = Name::clipped(&subject.to_string());
    let then = Invocation::from(options.clone());
    let at = |level: i32| {
        Button::new(
            level.to_string(),
            SetLevel {
                of: of.clone(),
                dice: Count(level),
                then: then.clone(),
            },
        )
    };
    let buttons = (1..=most).map(|level| at(level).one_of(0));
    ctx.answer(
        views::roll::ask_level(ctx.audience(), subject, ctx.viewer().is_admitted())
            .buttons(buttons),
    )
}

command! {
    /// Say how good you are at something, and roll it
    SetLevel("rate", CommandKind::ANYONE.unlisted()) => set_level {
        of: Name,
        dice: Count<1, 6>,
        then: Invocation,
    }
}

fn set_level(ctx: &mut Context, SetLevel { of, dice, mut then }: SetLevel) -> Result {
    if ctx.viewer().is_admitted() {
        let user = ctx.caller.user;
        ctx.record(|it| it.prefs(user).dice.insert(of, dice.get()));
    }
    then.args.insert("dice".to_owned(), dice.get().to_string());
    (RollDice::COMMAND.run)(ctx, &then)
}
