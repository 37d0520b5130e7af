//! This module shows a roll of plain dice: its total, its count of successes, or who won.

use std::cmp::Ordering;

use super::{add_caption, add_dice};
use crate::{
    rules::{
        dice::MOST_DICE,
        plain::{DiceExpr, Goal, PlainRoll, Range, RolledDice},
    },
    views::{prelude::*, roll::dice},
};

fn faces(thrown: &DiceExpr<RolledDice>) -> String {
    thrown.format(" ", &|RolledDice {
                             kept,
                             dropped,
                             rerolled,
                             ..
                         },
                         is_factor| {
        let others = [("after rerolling", rerolled), ("dropping", dropped)]
            .into_iter()
            .filter(|it| !it.1.is_empty());
        let others = joined(
            others.map(|(how, faces)| format!(", {how} {}", joined(faces, " "))),
            "",
        );
        let faces = format!("{}{others}", joined(kept, " "));
        let stands_alone = matches!(thrown, DiceExpr::Dice(_));
        let could_mislead =
            !others.is_empty() || (is_factor && kept.len() > 1) || kept.iter().any(|&it| it < 0);
        if !stands_alone && could_mislead {
            format!("({faces})")
        } else {
            faces
        }
    })
}

fn needed(range: Range) -> String {
    match range {
        Range {
            low: i64::MIN,
            high,
        } => format!("{high} or under"),
        Range {
            low,
            high: i64::MAX,
        } => format!("{low} or more"),
        Range { low, .. } => format!("exactly {low}"),
    }
}

pub(super) fn show(
    reply: &mut Reply,
    PlainRoll {
        asked,
        thrown,
        other,
        entered,
    }: &PlainRoll,
    user: Option<UserId>,
) {
    let total = thrown.total();
    let mut notes = vec![joined([thrown].into_iter().chain(other).map(faces), " vs ")];
    let (result, tone) = match (&asked.goal, other) {
        (_, Some(other)) => {
            let (winner, tone) = match total.cmp(&other.total()) {
                Ordering::Greater => ("The first wins", Tone::Good),
                Ordering::Equal => ("A tie", Tone::Mixed),
                Ordering::Less => ("The second wins", Tone::Bad),
            };
            (format!("{total} vs {} · {winner}", other.total()), tone)
        }
        (&Some(Goal::Total(range)), _) => {
            notes.push(format!("needed {}", needed(range)));
            let (result, tone) = if range.has(total) {
                ("Success", Tone::Good)
            } else {
                ("Failure", Tone::Bad)
            };
            (format!("{result} · Total {total}"), tone)
        }
        (&Some(Goal::Each(range)), _) => {
            notes.push(format!("each needed {}", needed(range)));
            (
                counted(
                    thrown
                        .terms()
                        .flat_map(|it| &it.kept)
                        .filter(|&&it| range.has(it))
                        .count(),
                    "success",
                    "successes",
                ),
                Tone::Plain,
            )
        }
        _ => (format!("Total {total}"), Tone::Plain),
    };
    reply.card.tone = tone;
    add_caption(
        reply,
        dotted(user.map(mention).into_iter().chain([asked.to_line()])),
    );
    reply.headline(result);
    add_dice(
        reply,
        text!(
            "{}{}{}",
            dice([]),
            dotted(notes),
            if *entered { " (entered)" } else { "" }
        ),
    );
    if [thrown]
        .into_iter()
        .chain(other)
        .flat_map(DiceExpr::terms)
        .any(|it| it.was_cut_short)
    {
        reply.say(format!(
            "The dice stopped early, because a roll has at most {MOST_DICE}."
        ));
    }
}
