//! This module summarises what the passing of time did to the characters, in one line for each.

use std::fmt::Display;

use crate::{
    card::brief,
    referee::{
        counters::{InjuryCount, Penalty},
        detective::clock::TimePassed,
    },
    rules::detective::{
        habit::{DueCheck, Habit},
        upkeep::{HealthCheck, UpkeepReport},
    },
    text::clip,
    views::{character::condition, prelude::*, roll},
};

/// Twenty lines of this length fit one message.
const LONGEST_LINE: usize = 190;
const LONGEST_NAME: usize = 28;
/// The dice of Health checks are shown only if there are at most `CHECKS_SHOWN` checks and at most
/// `LINES_BESIDE_CHECKS` other lines.
const CHECKS_SHOWN: usize = 4;
const LINES_BESIDE_CHECKS: usize = 12;

/// Returns whether the time did anything to a character beyond routine meals, pay and rent.
pub fn changes_a_roll(
    TimePassed {
        before,
        after,
        doings,
    }: &TimePassed,
) -> bool {
    let state = |it: &Character| (Penalty::of(it), InjuryCount::of(it), it.is_out());
    state(before) != state(after) || !doings.checks.is_empty()
}

pub fn lines<'a>(lived: impl Iterator<Item = &'a TimePassed> + Clone) -> Vec<Line> {
    let lines: Vec<Line> = lived.clone().filter_map(line).collect();
    let open = lived.filter(|it| is_sheet_public(&it.after));
    let checks: Vec<Line> = open
        .flat_map(|it| it.doings.checks.iter().map(|roll| check(&it.after, roll)))
        .collect();
    let has_room = checks.len() <= CHECKS_SHOWN && lines.len() <= LINES_BESIDE_CHECKS;
    if has_room {
        [checks, lines].concat()
    } else {
        lines
    }
}

fn is_sheet_public(character: &Character) -> bool {
    Audience::Everyone.may_see(Secret::Sheet(character))
}

/// Returns one character's line, or `None` if there is nothing to report. The most serious news
/// comes first, because a long line is cut short.
fn line(
    TimePassed {
        before,
        after,
        doings,
    }: &TimePassed,
) -> Option<Line> {
    let mut news: Vec<Line> = Vec::new();
    if doings.starved {
        news.push(text!("Dead of hunger, thirst and lost sleep"));
    }
    if before.is_unconscious() && !after.is_out() {
        news.push(text!("comes round"));
    } else if after.is_unconscious() {
        let is_untreated = is_sheet_public(after) && !after.detective.injuries.lasting.is_empty();
        news.push(if is_untreated {
            text!("still Unconscious, and will not heal without a `/doctor`")
        } else {
            text!("still Unconscious")
        });
    }
    if is_sheet_public(after) {
        news.extend(addictions_beyond(after, before).map(|gained| text!("Addicted to {}", gained)));
        news.extend(addictions_beyond(before, after).map(|lost| text!("kicked {}", lost)));
        let figures = counters(before, after)
            .into_iter()
            .chain(unmet_needs(after))
            .chain(upkeep_totals(doings));
        news.extend(figures.map(|it| it.to_line()));
    }
    let name = clip(after.name.as_str(), LONGEST_NAME);
    (!news.is_empty()).then(|| brief::cut(&text!("**{}** · {}", name, dotted(news)), LONGEST_LINE))
}

fn listed(items: impl Iterator<Item = impl Display>) -> Option<String> {
    Some(joined(items, ", ")).filter(|list| !list.is_empty())
}

/// Lists the addictions that `one` has and `other` does not.
fn addictions_beyond(one: &Character, other: &Character) -> Option<String> {
    let has = |character: &Character, substance| {
        character
            .detective
            .habits
            .each
            .get(substance)
            .is_some_and(Habit::is_addicted)
    };
    listed(
        one.detective
            .habits
            .each
            .keys()
            .filter(|&substance| has(one, substance) && !has(other, substance)),
    )
}

fn counters(before: &Character, after: &Character) -> Vec<String> {
    let then = &before.detective;
    let now = &after.detective;
    let mut changed = Vec::new();
    if now.wallet.balance != then.wallet.balance {
        changed.push(condition::money(&now.wallet.balance));
    }
    if now.stress != then.stress {
        changed.push(format!("Stress {}", now.stress.0));
    }
    if InjuryCount::of(after) != InjuryCount::of(before) {
        changed.push(InjuryCount::of(after).to_string());
    }
    if [before, after].map(Penalty::of) != [Penalty(0); 2] {
        changed.push(Penalty::of(after).to_string());
    }
    changed
}

fn unmet_needs(character: &Character) -> Option<String> {
    let sheet = &character.detective;
    let wants = [
        (sheet.food.missed > 0, "hungry"),
        (sheet.drink.missed > 0, "thirsty"),
        (sheet.sleep.penalty > 0, "short of sleep"),
        (
            sheet
                .habits
                .each
                .values()
                .any(|habit| habit.withdrawal() > 0),
            "in withdrawal",
        ),
    ];
    listed(
        wants
            .into_iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, want)| want),
    )
}

fn upkeep_totals(doings: &UpkeepReport) -> Vec<String> {
    let sums = [
        ("pay", doings.pay),
        ("rent", doings.rent),
        ("food", doings.food),
    ];
    let sums = sums
        .iter()
        .filter(|(_, sum)| sum.0 != 0)
        .map(|(what, sum)| format!("{what} {sum}"));
    let mut accounts = Vec::from_iter(listed(sums));
    if !doings.checks.is_empty() {
        let passed = doings
            .checks
            .iter()
            .filter(|check| check.outcome.passes())
            .count();
        accounts.push(format!(
            "passed {passed} of {}",
            counted(doings.checks.len(), "Health check", "Health checks")
        ));
    }
    accounts
}

fn check(
    character: &Character,
    HealthCheck {
        substance,
        due,
        throw,
        outcome,
    }: &HealthCheck,
) -> Line {
    let what = if *due == DueCheck::Quitting {
        "quitting"
    } else {
        "resisting"
    };
    let difficulty = substance.health_check();
    let faces = roll::faces(throw, throw.face_needed(difficulty));
    let outcome = roll::outcome(*outcome);
    text!(
        "{}, {} {} at {}: {} · {}",
        character.name,
        what,
        substance,
        difficulty,
        faces,
        outcome
    )
}
