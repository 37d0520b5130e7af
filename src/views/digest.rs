//! What a stretch of time did, in a line for each character.

use super::{condition, dotted, roll};
use crate::{
    campaign::secrets::{Audience, Secret},
    rules::{
        character::Character,
        detective::{
            habit::{Due, Hold},
            substance::Substance,
            upkeep::Doings,
        },
    },
    text::{clip, counted, escape, joined},
};

/// Twenty lines of this length fit one message.
const LONGEST_LINE: usize = 190;
const LONGEST_NAME: usize = 28;
/// With more than this, their dice are left to the journal.
pub const CHECKS_SHOWN: usize = 4;

fn addictions(character: &Character) -> Vec<Substance> {
    character
        .detective
        .habits
        .each
        .iter()
        .filter(|(_, habit)| habit.is_addicted())
        .map(|(substance, _)| *substance)
        .collect()
}

/// None if there is nothing to tell. The gravest news comes first, since a long line loses its end.
pub fn line(before: &Character, after: &Character, doings: &Doings) -> Option<String> {
    let (then, now) = (&before.detective, &after.detective);
    let mut news = Vec::new();
    news.extend(doings.starved.then(|| "Dead of hunger, thirst and lost sleep".to_owned()));
    news.extend((before.is_unconscious() && !after.is_out()).then(|| "comes round".to_owned()));
    if Audience::Everyone.may_see(Secret::Sheet(after)) {
        let (old, new) = (addictions(before), addictions(after));
        let (gained, lost): (Vec<_>, Vec<_>) = (
            new.iter().filter(|it| !old.contains(it)).collect(),
            old.iter().filter(|it| !new.contains(it)).collect(),
        );
        news.extend((!gained.is_empty()).then(|| format!("Addicted to {}", joined(gained, ", "))));
        news.extend((!lost.is_empty()).then(|| format!("kicked {}", joined(lost, ", "))));
        news.extend((now.wallet.balance != then.wallet.balance).then(|| condition::money(after)));
        news.extend((now.stress != then.stress).then(|| format!("Stress {}", now.stress.0)));
        news.extend(
            (now.injuries.count != then.injuries.count || now.capacity() != then.capacity())
                .then(|| condition::injuries(after)),
        );
        news.extend(
            (now.penalties().total() != 0 || then.penalties().total() != 0)
                .then(|| condition::penalty(after)),
        );
        let wants = [
            (now.food.missed > 0, "hungry"),
            (now.drink.missed > 0, "thirsty"),
            (now.sleep.penalty > 0, "short of sleep"),
        ];
        let craving = now
            .habits
            .each
            .values()
            .any(|habit| matches!(habit.hold, Hold::Addicted { withdrawing: true, .. }));
        let wants = joined(
            wants.into_iter().chain([(craving, "in withdrawal")]).filter(|it| it.0).map(|it| it.1),
            ", ",
        );
        news.extend((!wants.is_empty()).then_some(wants));
        let sums = [("pay", doings.pay), ("rent", doings.rent), ("food", doings.food)];
        let sums = joined(
            sums.iter().filter(|(_, sum)| sum.0 != 0).map(|(what, sum)| format!("{what} {sum}")),
            ", ",
        );
        news.extend((!sums.is_empty()).then_some(sums));
        let passed = doings.checks.iter().filter(|check| check.outcome.passes()).count();
        news.extend((!doings.checks.is_empty()).then(|| {
            format!("passed {passed} of {}", counted(doings.checks.len(), "Health check", "Health checks"))
        }));
    }
    let name = format!("**{}**", escape(&clip(after.name.as_str(), LONGEST_NAME)));
    (!news.is_empty()).then(|| clip(&dotted([name].into_iter().chain(news)), LONGEST_LINE))
}

pub fn checks(character: &Character, doings: &Doings) -> Vec<String> {
    let checks = doings.checks.iter().filter(|_| Audience::Everyone.may_see(Secret::Sheet(character)));
    let line = |check: &crate::rules::detective::upkeep::HealthCheck| {
        let what = if check.due == Due::Quitting { "quitting" } else { "resisting" };
        let (substance, faces) = (check.substance, roll::faces(&check.throw));
        format!(
            "{}, {what} {substance} at {}: {faces} · {}",
            character.name,
            substance.health_check(),
            roll::outcome(check.outcome)
        )
    };
    checks.map(line).collect()
}
