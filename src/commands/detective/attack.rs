//! `/attack`.

use std::cmp::Ordering;

use super::{
    combat, hostage, injury, stress, tracker,
    turn::{self, Part},
};
use crate::{
    campaign::decision::{Decision, Stake},
    commands::{
        deciding::{self, Rolled},
        mystery::arrest,
        prelude::*,
        rolling::{Handful, RollOptions},
    },
    rules::{
        detective::{
            attack::{self, Fighter, Form, Means, Plan, Pool},
            check::Difficulty,
            hostage::{Risk, Standoff},
            injury::{Damage, Fate},
            knack::{Knack, WIDE_MARGIN},
            stance,
            throw::Throw,
        },
        trial::{Contest, Trial, Verdict},
    },
};

command! {
    /// Strike, shoot, wrestle or run someone down
    ///
    /// Strike is rolled against Block, and a tie is blocked. Shoot and car are checks, unless someone has cover. Two Wrestle wins in a row subdue.
    ///
    /// I roll the defence and record the injuries. It works outside combat too, and never starts one.
    Attack("attack", Kind::PLAYER.detective().with_opponents()) => attack {
        /// Whom
        target: Name => complete::characters,
        /// How. Strike, unless told
        with: Option<Means>,
        difficulty: Option<Difficulty>,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
        /// Use Blind Fire: half your dice from cover, and you cannot be hit
        blind_fire: Option<bool>,
        r#as: Option<Actor>,
    }
}

fn attack(table: &mut Table, options: Attack) -> Result {
    let me = table.free_actor(&options.r#as)?;
    let (target, means) = (table.target(&options.target)?, options.with.unwrap_or_default());
    let means = if options.blind_fire == Some(true) { Means::Shoot } else { means };
    let plan = plan(table, me, target, means, &options)?;
    turn::spend(table, me, Some(target), Part::Skill)?;
    let people = table
        .place()
        .standoff
        .as_ref()
        .filter(|_| plan.form == Form::PastHostage)
        .map(Standoff::people)
        .unwrap_or_default();
    people.iter().try_for_each(|&who| deciding::settle_around(table, who))?;
    let mut reply = Reply::public();
    deliver(table, me, target, Attack { with: Some(means), ..options }, plan, people, &mut reply)?;
    Ok(reply)
}

/// A Strike by someone whom the bot plays.
pub fn lash_out(table: &mut Table, me: CharacterId, target: CharacterId, reply: &mut Reply) -> Result<()> {
    let plan = plan(table, me, target, Means::Strike, &Attack::default())?;
    deliver(table, me, target, Attack::default(), plan, Vec::new(), reply)
}

/// `people` are those in a standoff whom it may change.
fn deliver(
    table: &mut Table,
    me: CharacterId,
    target: CharacterId,
    options: Attack,
    plan: Plan,
    people: Vec<CharacterId>,
    reply: &mut Reply,
) -> Result<()> {
    let means = options.with.unwrap_or_default();
    let verb = match means {
        Means::Strike => "swings at",
        Means::Shoot => "fires at",
        Means::Wrestle => "grapples with",
        Means::Car => "drives at",
    };
    let past = if plan.form == Form::PastHostage { ", past the hostage" } else { "" };
    reply.say(format!("**{}** {verb} **{}**{past}.", table.name(me), table.name(target)));
    let halved = [(me, Some(plan.attacker)), (target, plan.defender)]
        .into_iter()
        .filter(|(_, pool)| pool.is_some_and(|pool| pool.halved));
    let why = |who| match plan.form {
        Form::PastHostage => "for the hostage's sake",
        Form::BlindFire if who == me => "firing blind",
        _ => "with no cover",
    };
    reply
        .lines
        .extend(halved.map(|(who, _)| format!("{} rolls half their dice, {}.", table.name(who), why(who))));
    if options.difficulty.is_some() && plan.form != Form::Check {
        reply.say("This is Ratings, so the difficulty plays no part.");
    }

    let throw = roll(table, me, plan.attacker, &RollOptions::new(&options.modifier, &options.dice))?;
    let trial = match (plan.form, plan.defender) {
        (Form::Check, _) => {
            Trial::Check(throw, options.difficulty.unwrap_or(table.campaign.settings.difficulty))
        }
        (_, None) => Trial::Rating(throw),
        (form, Some(defence)) => {
            let contest =
                if matches!(form, Form::Blow | Form::BlindFire) { Contest::Blow } else { Contest::Even };
            Trial::Contest(contest, vec![throw, roll(table, target, defence, &RollOptions::default())?])
        }
    };
    let rolled = Rolled::new(trial, Stake::Attack { means, form: plan.form, target })
        .touching(people)
        .touching([target]);
    Rolled { foregone: plan.form == Form::Unopposed, ..rolled }.resolve(table, reply)
}

fn plan(table: &Table, me: CharacterId, target: CharacterId, means: Means, options: &Attack) -> Result<Plan> {
    let standoff = table.place().standoff.as_ref();
    let fighter = |who| {
        table.get(who).map(|character| Fighter {
            character,
            has_hostage: standoff.is_some_and(|it| it.taker() == Some(who)),
        })
    };
    let (attacker, defender, name) = (fighter(me)?, fighter(target)?, table.name(target));
    let is_hostage = standoff.is_some_and(|it| it.people().contains(&me));
    if me == target {
        refuse!("{name} cannot attack themselves. Name someone else, or record an accident with `/injure`.");
    } else if defender.character.dead {
        refuse!("{name} is dead already. Name someone else.");
    } else if means == Means::Wrestle && defender.character.is_helpless() {
        refuse!(
            "{name} cannot fight back, so there is nothing to wrestle for. `/release` lets go of someone held."
        );
    } else if defender.has_hostage && (means == Means::Car || (means == Means::Wrestle && !is_hostage)) {
        refuse!(
            "{name} is behind a hostage. Use `with:shoot` or `with:strike`, or talk with `/hostage plead`."
        );
    }
    if options.blind_fire != Some(true) {
        return Ok(attack::plan(means, attacker, defender, options.difficulty.is_some()));
    } else if !can_fire_blind(attacker.character) || defender.has_hostage || defender.character.is_helpless()
    {
        refuse!(
            "Blind Fire takes the ability, cover, and a target who is shooting back with no hostage. Leave `blind-fire` out, or `/cover` first."
        );
    }
    Ok(attack::blind_fire(defender))
}

pub fn can_fire_blind(character: &Character) -> bool {
    character.detective.knacks.has(Knack::BlindFire) && character.detective.stance.in_cover
}

fn roll(table: &mut Table, who: CharacterId, pool: Pool, grip: &RollOptions) -> Result<Throw> {
    let character = table.get(who)?;
    Ok(Handful::at_level(
        table.campaign,
        character,
        pool.skill,
        pool.level(character),
        grip,
        table.viewer().audience(),
    )?
    .roll(table, grip))
}

pub fn land(
    table: &mut Table,
    decision: &Decision,
    means: Means,
    form: Form,
    target: CharacterId,
    reply: &mut Reply,
) -> Result<()> {
    let Some((me, throw)) = decision.trial.throws().first().and_then(|throw| Some((throw.who?, throw)))
    else {
        return Ok(());
    };
    let (verdict, name) = (decision.trial.verdict(), table.name(target));
    let result = if let Verdict::Against(results) = &verdict { results.first().copied() } else { None };
    let by_far = |table: &Table, who, knack| {
        decision.trial.margin() >= WIDE_MARGIN
            && table.get(who).is_ok_and(|it| it.detective.knacks.has(knack))
    };
    reply.tone = if verdict.passes() { Tone::Good } else { Tone::Bad };
    match (form, &verdict, result) {
        (_, Verdict::Check(outcome), _) => match means.damage(*outcome, throw.dice()) {
            Some(damage) => hit(table, me, target, means, damage, reply)?,
            None => reply.say(format!("{name} is not hit.")),
        },
        (Form::Bout, _, Some(Ordering::Equal)) => reply.say("A tie: neither gains an inch."),
        (Form::Bout, ..) => {
            let (winner, loser) = if verdict.passes() { (me, target) } else { (target, me) };
            if by_far(table, winner, Knack::ComeAlongHold)
                && table.get_mut(loser)?.detective.stance.losing_to.insert(winner)
            {
                reply.say(format!("{} counts that win twice.", Knack::ComeAlongHold));
            }
            win_round(table, winner, loser, reply)?;
        }
        (Form::Blow, _, Some(Ordering::Greater)) if by_far(table, me, Knack::Haymaker) => {
            reply.say(format!("A {}.", Knack::Haymaker));
            hit(table, me, target, means, Damage::of(2), reply)?;
        }
        (Form::Unopposed, ..) => {
            reply.say(format!("{name} cannot block."));
            hit(table, me, target, means, Damage::HIT, reply)?;
        }
        (_, _, Some(Ordering::Greater)) => hit(table, me, target, means, Damage::HIT, reply)?,
        (Form::Blow, ..) => reply.say(format!("{name} blocks it.")),
        (Form::BlindFire, ..) => reply.say("The shots go wide, and nobody is hit."),
        (_, _, Some(Ordering::Less)) => hit(table, target, me, Means::Shoot, Damage::HIT, reply)?,
        _ => reply.say("A tie: neither of them is hit."),
    }
    if form == Form::PastHostage && !verdict.passes() {
        hostage::endanger(table, decision.channel, me, Risk::MissedAttack, reply)?;
    }
    let had_hostage = table.campaign.place(decision.channel).standoff.is_some();
    table.campaign.tidy();
    if had_hostage && table.campaign.place(decision.channel).standoff.is_none() {
        reply.say("The standoff is over.");
    }
    let is_arrest = arrest::after_attack(table, me, target, reply);
    if combat::is_fighting(table, me) {
        tracker::after_action(table, me, reply);
    } else if !is_arrest && !table.get(me)?.is_helpless() && !table.get(target)?.is_helpless() {
        reply.buttons.push(Button::new(
            "Attack again",
            Attack {
                target: by_id(target),
                with: Some(means),
                difficulty: decision.trial.difficulty(),
                r#as: Some(me.into()),
                ..Attack::default()
            },
        ));
    }
    Ok(())
}

fn hit(
    table: &mut Table,
    by: CharacterId,
    victim: CharacterId,
    means: Means,
    damage: Damage,
    reply: &mut Reply,
) -> Result<()> {
    match injury::hurt(table, victim, damage, true, reply)? {
        Fate::Killed => stress::strike(table, by, "the killing", reply),
        _ if means == Means::Shoot => stress::strike(table, by, "shooting someone", reply),
        _ => Ok(()),
    }
}

fn win_round(table: &mut Table, winner: CharacterId, loser: CharacterId, reply: &mut Reply) -> Result<()> {
    let subdued = table.with_both(winner, loser, stance::win_round)?;
    let (winner, loser) = (table.name(winner), table.name(loser));
    reply.say(if subdued {
        format!("Two in a row: **{loser}** is **Subdued** until {winner} moves.")
    } else {
        format!("**{winner}** has the upper hand. One more win in a row pins {loser}.")
    });
    Ok(())
}
