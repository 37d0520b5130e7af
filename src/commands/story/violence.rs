//! `/violence`, `/fight`, `/fire` and `/torture`.

use super::{intimacy::pair, scene, versus::test, wound};
use crate::{
    campaign::{
        decision::{Decision, Intent, Stake},
        hidden::Secrecy,
    },
    commands::{
        arguments::Value,
        complete::{Suggestion, Typing},
        deciding::Rolled,
        detective::turn,
        general::hidden,
        prelude::*,
    },
    rules::{
        modifiers::Cause,
        story::{
            ability::Ability,
            test::Test,
            violence::{self, BOTCH_MARGIN, Confession, Deed, Range},
            wound::Severity,
        },
        trial::Trial,
    },
    text::names::fold,
};

fn level_around(table: &Table, who: CharacterId) -> Result<u32> {
    Ok(scene::around(table, who)?.violence)
}

/// Rolls the Nerves Test if one is needed, and then does what was meant.
fn escalate(
    table: &mut Table,
    who: CharacterId,
    level: u32,
    then: Option<Intent>,
    modifier: i32,
    reply: &mut Reply,
) -> Result<()> {
    let step = level.saturating_sub(level_around(table, who)?);
    let tests_nerves = step > 0 && !table.get(who)?.story.is_ruthless();
    let first = then.map(|it| it.deed.abilities().0).or(tests_nerves.then_some(Ability::Nerves));
    // One IP covers both tests.
    let paid =
        first.map(|ability| wound::pay_if_dying(table, who, ability, reply)).transpose()?.unwrap_or(false);
    if !tests_nerves {
        reply.lines.extend((step > 0).then(|| format!("{} does not hesitate.", table.name(who))));
        return proceed(table, who, level, then, paid, reply);
    }
    let nerves = test(table, who, Ability::Nerves, modifier, paid)?;
    let nerves = Test { modifiers: nerves.modifiers.less(Cause::Escalation, step), ..nerves };
    Rolled::new(Trial::Straight(nerves), Stake::Nerves { level, then })
        .touching(then.map(|it| it.target))
        .resolve(table, reply)
}

pub fn steel(
    table: &mut Table,
    decision: &Decision,
    level: u32,
    then: Option<Intent>,
    reply: &mut Reply,
) -> Result<()> {
    let Some(&who) = decision.involved.first() else { return Ok(()) };
    if decision.trial.verdict().passes() {
        let paid = wound::pays_for_tests(table, who)?;
        return proceed(table, who, level, then, paid, reply);
    }
    reply.say(format!(
        "{} cannot go through with it. Violence Level {}",
        table.name(who),
        level_around(table, who).unwrap_or(0)
    ));
    Ok(())
}

fn proceed(
    table: &mut Table,
    who: CharacterId,
    level: u32,
    then: Option<Intent>,
    paid: bool,
    reply: &mut Reply,
) -> Result<()> {
    if let Some(scene) = table.campaign.scenes.of_mut(who).filter(|scene| scene.violence < level) {
        (scene.violence, scene.eventful) = (level, true);
        reply.say(format!(
            "**Violence Level {level}**, for everyone in the scene: {}.",
            views::story::violence(level)
        ));
    }
    let Some(intent) = then else { return Ok(()) };
    let title = format!("what {} got out of {}", table.name(who), table.name(intent.target));
    let secret =
        (intent.deed == Deed::Torture { hidden: true }).then(|| hidden::begin(table, Secrecy::Blind, title));
    let (mine, theirs) = intent.deed.abilities();
    let mut actor = test(table, who, mine, intent.modifier, paid)?;
    if let Deed::Fire(range) = intent.deed {
        actor.modifiers = actor.modifiers.less(Cause::Range, range as u32);
    }
    let slack = if matches!(intent.deed, Deed::Torture { .. }) { BOTCH_MARGIN } else { 0 };
    let trial = match theirs {
        Some(theirs) => {
            Trial::Versus { tests: [actor, test(table, intent.target, theirs, 0, false)?], slack }
        }
        None => Trial::Straight(actor),
    };
    let rolled = Rolled::new(trial, Stake::Violence(intent)).touching([intent.target]);
    let Some((id, mut roll)) = secret else { return rolled.resolve(table, reply) };
    let mut result = Reply::public();
    Rolled { foregone: true, hidden: Some(id), ..rolled }.resolve(table, &mut result)?;
    // Even no wound at all would give the result away.
    table.get_mut(intent.target)?.story.wounds.veil();
    roll.veils = Some(intent.target);
    reply.buttons.push(hidden::keep(table, (id, roll), &result));
    reply.say(format!(
        "The dice are hidden. The GM knows what {}'s word is worth, and how badly they are hurt.",
        table.name(intent.target)
    ));
    Ok(())
}

pub fn land(
    table: &mut Table,
    decision: &Decision,
    Intent { deed, target, .. }: Intent,
    reply: &mut Reply,
) -> Result<()> {
    let (name, trial) = (table.name(target), &decision.trial);
    let wounded = match (deed, trial.tests()) {
        (Deed::Fire(_), _) => trial.verdict().passes().then_some((target, Severity::Major)),
        (Deed::Fight { armed }, _) => trial
            .failed_test()
            .and_then(|loser| loser.who)
            .map(|loser| (loser, if armed { Severity::Major } else { Severity::Minor })),
        (Deed::Torture { .. }, [actor, victim]) => {
            let result =
                violence::torture(actor.total() - victim.total(), table.get(target)?.story.holds_out());
            reply.say(match result.map(|(confession, _)| confession) {
                Some(Confession::Truth) => format!("{name} tells the truth."),
                Some(Confession::Lies) => format!("{name} talks, and it is false information."),
                Some(Confession::Silence) | None => format!("{name} gives up nothing."),
            });
            result.map(|(_, severity)| (target, severity))
        }
        _ => None,
    };
    match wounded {
        None => reply.say("Nobody is wounded."),
        Some((who, severity)) => wound::inflict(table, who, severity, decision.hidden.is_some(), reply)?,
    }
    Ok(())
}

fn commit(
    table: &mut Table,
    actor: &Option<Actor>,
    target: &Name,
    deed: Deed,
    modifier: &Option<Modifier>,
    verb: &str,
) -> Result {
    let (me, target) = pair(table, actor, target)?;
    table.need_free(me)?;
    turn::spend(table, me, Some(target), turn::Part::Skill)?;
    let mut reply =
        Reply::public().line(format!("**{}** means to {verb} **{}**.", table.name(me), table.name(target)));
    let intent = Intent { deed, target, modifier: Modifier::amount(modifier) };
    escalate(table, me, deed.violence_level(), Some(intent), 0, &mut reply)?;
    Ok(reply)
}

command! {
    /// Steel yourself to raise the scene's Violence Level
    ///
    /// It is a Nerves Test at minus the size of the step. `/fight`, `/fire` and `/torture` roll it for you when it is needed.
    Violence("violence", Kind::PLAYER.story()) => raise {
        /// 1 bare hands, 2 a club or a knife, 3 guns or worse
        level: Count<1, 3>,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn raise(table: &mut Table, Violence { level, modifier, r#as }: Violence) -> Result {
    let me = table.awake_actor(&r#as)?;
    let now = level_around(table, me)?;
    if level.get() <= now {
        refuse!(
            "The scene is at Violence Level {now} already, so that takes no test. Go ahead with `/fight` or `/fire`."
        );
    }
    let mut reply = Reply::public();
    escalate(table, me, level.get(), None, Modifier::amount(&modifier), &mut reply)?;
    Ok(reply)
}

fn complete_weapon(typing: &Typing) -> Vec<Suggestion> {
    typing.among(["none", "a knife", "a club", "a bottle", "a blackjack"])
}

command! {
    /// Fight someone, Fists against Fists. The loser is wounded
    Fight("fight", Kind::PLAYER.story().with_opponents()) => fight {
        /// Whom
        target: Name => complete::characters,
        /// A club, a knife or the like, which wounds worse
        weapon: Option<Name> => complete_weapon,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn fight(table: &mut Table, Fight { target, weapon, modifier, r#as }: Fight) -> Result {
    let is_bare = |typed: &str| {
        bool::read(typed).is_ok_and(|armed| !armed)
            || ["none", "fists", "hands", "bare hands", "unarmed"].contains(&fold(typed).as_str())
    };
    let armed = weapon.is_some_and(|weapon| !is_bare(weapon.as_str()));
    commit(
        table,
        &r#as,
        &target,
        Deed::Fight { armed },
        &modifier,
        if armed { "take a weapon to" } else { "fight" },
    )
}

command! {
    /// Fire a gun, with a Nose Test
    Fire("fire", Kind::PLAYER.story().with_opponents()) => fire {
        /// At whom
        target: Name => complete::characters,
        /// Close, unless told. Medium is -1, and long -2
        range: Option<Range>,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn fire(table: &mut Table, Fire { target, range, modifier, r#as }: Fire) -> Result {
    commit(table, &r#as, &target, Deed::Fire(range.unwrap_or_default()), &modifier, "shoot")
}

command! {
    /// Beat the truth out of someone, Fists against Spine
    ///
    /// A win gets the truth. A loss gets lies and does real harm, and a loss by more than 2 leaves them dying.
    Torture("torture", Kind::PLAYER.story().with_opponents()) => torture {
        /// Whom
        target: Name => complete::characters,
        /// Hide the dice and the wound, so that only the GM knows if it is the truth
        secret: Option<bool>,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn torture(table: &mut Table, Torture { target, secret, modifier, r#as }: Torture) -> Result {
    commit(table, &r#as, &target, Deed::Torture { hidden: secret == Some(true) }, &modifier, "torture")
}
