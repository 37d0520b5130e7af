//! This module shows the chances of a roll, in full for `/odds` and in brief for autocomplete.

use crate::{
    referee::{dice_pool::DicePool, free_roll::RollPlan},
    rules::{
        detective::check::Difficulty,
        odds::{self, Distribution, mean},
        plain::{Goal, PlainDice},
        story::test::Test,
    },
    views::{self, prelude::*},
};

/// A table of chances, by number of dice or by total, has at most this many rows.
const MOST_ROWS: u32 = 8;

fn percent(chance: f64) -> String {
    match chance * 100.0 {
        percent if percent > 0.0 && percent < 0.05 => "under 0.1%".to_owned(),
        percent if percent >= 99.95 && chance < 1.0 => "over 99.9%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}

/// Formats a chance as a whole percentage. An uncertain result is never shown as 0% or 100%.
fn rounded(chance: f64) -> String {
    match chance * 100.0 {
        percent if percent > 0.0 && percent < 0.5 => "under 1%".to_owned(),
        percent if percent >= 99.5 && chance < 1.0 => "over 99%".to_owned(),
        percent => format!("{percent:.0}%"),
    }
}

fn of_passing(DicePool { throw, dice }: &DicePool, difficulty: Difficulty) -> f64 {
    odds::of_passing(*dice, throw.face_needed(difficulty), difficulty.number())
}

/// Returns an autocomplete label such as `Locate L3 N2 · 3 dice · 74%`. Only the first part is
/// returned unless `is_open` says that the reader may see the roller's sheet.
pub fn label(plan: &RollPlan, is_open: bool) -> String {
    let mut parts = match plan {
        RollPlan::Plain(sum, _) => vec![sum.to_string(), "plain dice".to_owned()],
        RollPlan::Contest(sides) => vec![
            joined(sides.iter().map(side), " vs "),
            format!("{} to win", rounded(of_sides(sides)[0])),
        ],
        RollPlan::NoSheet(subject) => {
            vec![
                subject.to_string(),
                "no sheet, so I will ask how good you are".to_owned(),
            ]
        }
        RollPlan::Test(test, _) => {
            let chance = rounded(odds::of_straight_test(test.value()));
            vec![
                format!("{} Test", test.ability),
                format!("{} or under", test.value()),
                chance,
            ]
        }
        RollPlan::Dice(pool @ DicePool { throw, dice }, difficulty, _) => {
            let skill = throw
                .skill
                .map(|skill| format!("{skill} "))
                .unwrap_or_default();
            let what = difficulty.map_or("Rating".to_owned(), |it| it.to_string());
            let mut parts = vec![format!("{skill}{what}"), counted(*dice, "die", "dice")];
            if throw.modifiers.total() != 0 {
                parts.push(format!("{:+}", throw.modifiers.total()));
            }
            parts.extend(difficulty.map(|it| rounded(of_passing(pool, it))));
            parts
        }
    };
    if !is_open {
        parts.truncate(1);
    }
    dotted(parts)
}

/// Shows the chances of a roll. For a player with no sheet, `by_level` holds the same roll planned
/// at each level, starting from 1.
pub fn show(audience: Audience, plan: &RollPlan, by_level: &[RollPlan]) -> Reply {
    let mut reply = Reply::to(audience);
    match plan {
        RollPlan::Dice(pool, Some(difficulty), _) => check(&mut reply, pool, *difficulty),
        RollPlan::Dice(pool, None, _) => rating(&mut reply, pool),
        RollPlan::Plain(dice, _) => plain(&mut reply, dice),
        RollPlan::Contest(sides) => {
            reply.say(text!("**{}**", joined(sides.iter().map(side), " vs ")));
            reply.say(results(of_sides(sides)));
        }
        RollPlan::Test(test, _) => {
            let chance = odds::of_straight_test(test.value());
            reply.small(text!(
                "**{} Test** · {} or under",
                test.ability,
                test.value()
            ));
            reply.headline(format!("{} to pass", percent(chance)));
            reply.say(format!(
                "With Force the Issue to fall back on: {}",
                percent(1.0 - (1.0 - chance).powi(2))
            ));
        }
        RollPlan::NoSheet(subject) => {
            reply.say(text!(
                "**{}** · you have no sheet, so here are the chances at each level:",
                subject
            ));
            reply.say_all(
                (1..)
                    .zip(by_level)
                    .filter_map(|(level, plan)| Some(format!("{level}: {}", in_brief(plan)?))),
            );
        }
    }
    reply
}

fn in_brief(plan: &RollPlan) -> Option<String> {
    Some(match plan {
        RollPlan::Dice(pool, Some(difficulty), _) => percent(of_passing(pool, *difficulty)),
        RollPlan::Dice(pool, None, _) => {
            format!("{:.1} on average", mean(&distribution(pool, false)))
        }
        RollPlan::Test(test, _) => percent(odds::of_straight_test(test.value())),
        _ => return None,
    })
}

fn heading(DicePool { throw, dice }: &DicePool, what: impl std::fmt::Display) -> Line {
    let skill = throw
        .skill
        .map(|skill| format!("{skill} "))
        .unwrap_or_default();
    let modifier = Some(throw.modifiers.total())
        .filter(|&total| total != 0)
        .map(|total| format!("at {total:+}"));
    dotted(
        [
            text!("**{}{}**", skill, what),
            counted(*dice, "die", "dice").to_line(),
        ]
        .into_iter()
        .chain(modifier.map(|it| it.to_line())),
    )
}

fn check(reply: &mut Reply, pool: &DicePool, difficulty: Difficulty) {
    let chances = |dice, helped| {
        odds::of_outcomes(
            dice,
            pool.throw.face_needed(difficulty),
            difficulty.number(),
            helped,
        )
    };
    let [alone, helped] = [false, true].map(|helped| chances(pool.dice, helped));
    reply.small(heading(pool, difficulty));
    reply.headline(format!("{} to pass", percent(odds::passing(&alone))));
    reply.say(format!(
        "or {} with a Detective Die",
        percent(odds::passing(&helped))
    ));
    let outcomes: std::collections::BTreeSet<_> = alone.keys().chain(helped.keys()).collect();
    let row = |outcome: &crate::rules::detective::check::Outcome| {
        let [alone, helped] =
            [&alone, &helped].map(|chances| percent(odds::of_wanted(chances, |it| it == outcome)));
        format!("{}: {alone} ({helped})", views::roll::outcome(*outcome))
    };
    reply.section(
        "Each outcome (with a Detective Die)",
        outcomes.into_iter().rev().map(row),
    );
    let row = |dice| {
        let chances = chances(dice, false);
        let best = crate::rules::detective::check::Outcome::TotalSuccess;
        format!(
            "{}: {} to pass, {} for a Total Success",
            counted(dice, "die", "dice"),
            percent(odds::passing(&chances)),
            percent(odds::of_wanted(&chances, |it| *it == best))
        )
    };
    reply.section(
        "By dice rolled",
        (pool.dice.saturating_sub(MOST_ROWS) + 1..=pool.dice).map(row),
    );
}

fn distribution(pool: &DicePool, with_detective_die: bool) -> Distribution {
    odds::of_rating(pool.dice, pool.throw.shift(), with_detective_die)
}

fn rating(reply: &mut Reply, pool: &DicePool) {
    let [alone, helped] = [false, true].map(|helped| distribution(pool, helped));
    reply.say(text!(
        "{} · **{}** on average, or {} with a Detective Die",
        heading(pool, "Rating"),
        format!("{:.1}", mean(&alone)),
        format!("{:.1}", mean(&helped))
    ));
    at_least(reply, &alone);
}

fn side(plan: &RollPlan) -> String {
    match plan {
        RollPlan::Test(test, _) => format!("{} {}", test.ability, test.value()),
        RollPlan::Dice(pool, ..) => joined(
            pool.throw
                .skill
                .map(|it| it.to_string())
                .into_iter()
                .chain([format!("{}d", pool.dice)]),
            " ",
        ),
        _ => String::new(),
    }
}

fn of_sides(sides: &[RollPlan; 2]) -> [f64; 3] {
    let [mine, theirs] = sides.each_ref().map(|side| match side {
        RollPlan::Test(test, _) => odds::of_versus_total(test.value()),
        RollPlan::Dice(pool, ..) => distribution(pool, false),
        _ => Distribution::new(),
    });
    odds::of_contest(&mine, &theirs)
}

fn plain(reply: &mut Reply, dice: &PlainDice) {
    if dice.may_run_out() {
        return reply.say(text!("**{}** can throw dice again until it reaches the limit on dice, so I have no exact chances for it.", dice));
    }
    let spread = match dice.goal {
        Some(Goal::Each(range)) => dice.successes(range),
        _ => dice.sum.distribution(),
    };
    let is_a_sum = !matches!(dice.goal, Some(Goal::Each(_)));
    let ends = dice
        .sum
        .range()
        .into_iter()
        .filter(|_| is_a_sum)
        .map(|(low, high)| format!("{low} to {high}"));
    let mean = if let Some(Goal::Each(_)) = dice.goal {
        spread.as_ref().map(mean)
    } else {
        dice.sum.mean()
    };
    reply.say(dotted(
        [text!("**{}**", dice)].into_iter().chain(
            ends.chain(mean.map(|it| format!("{it:.1} on average")))
                .map(|it| it.to_line()),
        ),
    ));
    match (&dice.goal, spread) {
        (Some(Goal::Beat(other)), _) if let Some(chances) = dice.against(other) => {
            reply.say(results(chances))
        }
        (Some(Goal::Total(range)), Some(spread)) => reply.headline(format!(
            "{} to succeed",
            percent(odds::of_wanted(&spread, |&it| range.has(it)))
        )),
        (None | Some(Goal::Each(_)), Some(spread)) => at_least(reply, &spread),

        _ => reply.say("These dice can fall too many ways for me to give exact chances."),
    }
}

fn at_least(reply: &mut Reply, spread: &Distribution) {
    for total in spread
        .keys()
        .skip(1)
        .step_by(spread.len().div_ceil(MOST_ROWS as usize).max(1))
    {
        reply.say(format!(
            "{total} or more: {}",
            percent(odds::of_wanted(spread, |it| it >= total))
        ));
    }
}

fn results([win, tie, loss]: [f64; 3]) -> Blocks {
    headline(format!("{} to win", percent(win))).and([format!(
        "{} to tie, {} to lose",
        percent(tie),
        percent(loss)
    )])
}

pub fn versus(audience: Audience, [(me, mine), (them, theirs)]: [(&Name, Test); 2]) -> Reply {
    let chances = if theirs.is_forfeit() {
        [1.0, 0.0, 0.0]
    } else {
        odds::of_contest(
            &odds::of_versus_total(mine.value()),
            &odds::of_versus_total(theirs.value()),
        )
    };
    let [mine, theirs] = [mine, theirs].map(|test| format!("{} at {}", test.ability, test.value()));
    Reply::to(audience)
        .line(text!(
            "**{}**'s {} against **{}**'s {}",
            me,
            mine,
            them,
            theirs
        ))
        .line(results(chances))
}

pub fn contest(audience: Audience, [(me, mine), (them, theirs)]: [(&Name, DicePool); 2]) -> Reply {
    let chances =
        |helped| odds::of_contest(&distribution(&mine, helped), &distribution(&theirs, false));
    Reply::to(audience)
        .line(text!("{}: {}", me, heading(&mine, "Rating")))
        .line(text!("{}: {}", them, heading(&theirs, "Rating")))
        .line(results(chances(false)))
        .line(format!(
            "With a Detective Die: {} to win",
            percent(chances(true)[0])
        ))
}
