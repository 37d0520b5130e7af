//! This module describes an attack and its result, and explains why an attack is refused.

use crate::{
    referee::detective::attack::{AttackError, AttackEvent},
    rules::detective::{
        attack::{AttackKind, AttackMeans, AttackPlan},
        knack::Knack,
    },
    views::prelude::*,
};

pub fn tell(out: &mut EventWriter, event: &AttackEvent) {
    match event {
        AttackEvent::Begun {
            by,
            target,
            means,
            plan,
            named_difficulty,
        } => {
            begin(out, by, target, *means, plan);
            if *named_difficulty && plan.form != AttackKind::Check {
                out.reply
                    .small("This is Ratings, so the difficulty plays no part.");
            }
        }
        AttackEvent::Missed(target) => out.say(format!("{} is not hit.", out.name(target))),
        AttackEvent::Blocked(target) => out.say(format!("{} blocks it.", out.name(target))),
        AttackEvent::Unopposed(target) => out.say(format!("{} cannot block.", out.name(target))),
        AttackEvent::Haymaker => out.say(format!("A {}.", Knack::Haymaker)),
        AttackEvent::BlindFireMissed => out.say("The shots go wide, and nobody is hit."),
        AttackEvent::TiedGunfight => out.say("A tie: neither of them is hit."),
        AttackEvent::TiedBout => out.say("A tie: neither gains an inch."),
        AttackEvent::CountsTwice => {
            out.say(format!("{} counts that win twice.", Knack::ComeAlongHold))
        }
        AttackEvent::Bout {
            winner,
            loser,
            subdued,
        } => {
            let winner = out.name(winner);
            let loser = out.name(loser);
            out.say(if *subdued {
                text!(
                    "Two in a row: **{}** is **Subdued** until {} moves.",
                    loser,
                    winner
                )
            } else {
                text!(
                    "**{}** has the upper hand. One more win in a row pins {}.",
                    winner,
                    loser
                )
            });
        }
        AttackEvent::CanRepeat { .. } => {}
    }
}

fn begin(
    out: &mut EventWriter,
    by: &CharacterId,
    target: &CharacterId,
    means: AttackMeans,
    plan: &AttackPlan,
) {
    let verb = match means {
        AttackMeans::Strike => "swings at",
        AttackMeans::Shoot => "fires at",
        AttackMeans::Wrestle => "grapples with",
        AttackMeans::Car => "drives at",
    };
    let past = if plan.form == AttackKind::PastHostage {
        ", past the hostage"
    } else {
        ""
    };
    out.say(text!(
        "**{}** {} **{}**{}.",
        out.name(by),
        verb,
        out.name(target),
        past
    ));
    for (who, pool) in [(by, Some(plan.attacker)), (target, plan.defender)] {
        let why = match plan.form {
            AttackKind::PastHostage => "for the hostage's sake",
            AttackKind::BlindFire if who == by => "firing blind",
            _ => "with no cover",
        };
        if pool.is_some_and(|pool| pool.halved) {
            out.reply
                .small(format!("{} rolls half their dice, {why}.", out.name(who)));
        }
    }
}

pub fn refusal(out: &EventWriter, error: &AttackError) -> Line {
    match error {
        AttackError::Oneself(who) => text!(
            "{} cannot attack themselves. Name someone else, or record an accident with `/injure`.",
            out.name(who)
        ),
        AttackError::DeadAlready(who) => {
            text!("{} is dead already. Name someone else.", out.name(who))
        }
        AttackError::NothingToWrestle(who) => text!(
            "{} cannot fight back, so there is nothing to wrestle for. `/release` lets go of someone held.",
            out.name(who)
        ),
        AttackError::BehindHostage(who) => text!(
            "{} is behind a hostage. Use `with:shoot` or `with:strike`, or talk with `/hostage plead`.",
            out.name(who)
        ),
        AttackError::CannotFireBlind => text!(
            "Blind Fire takes the ability, cover, and a target who is shooting back with no hostage. Leave `blind-fire` out, or `/cover` first."
        ),
    }
}
