//! This module keeps an answer from flooding a channel: a long one comes in parts, or ends in a file.

use super::{Blocks, Card, Outlet, Reply, Row};
use crate::{campaign::history::Markdown, text::joined};

/// The length of one part in UTF-16 units, which is about three of Discord's messages.
const PART: usize = 11_000;
const MOST_REPLIES: usize = 4;

/// Takes the card's rows out, as one or more parts. A long row is split between its lines.
fn take_parts(card: &mut Card) -> Vec<Vec<Row>> {
    let size = |row: &Row| {
        if row.goes_to == Outlet::Journal {
            0
        } else {
            Markdown::of(row.blocks.clone()).units() + 1
        }
    };
    let mut parts = Vec::new();
    let mut part = Vec::new();
    let mut used = 0;
    for row in std::mem::take(&mut card.rows) {
        let lines = || {
            row.blocks
                .lines()
                .map(|line| Row::new(line, row.goes_to))
                .collect()
        };
        for row in if size(&row) > PART / 4 && row.beside.is_none() {
            lines()
        } else {
            vec![row]
        } {
            let size = size(&row);
            if used > 0 && used + size > PART {
                parts.push(std::mem::take(&mut part));
                used = 0;
            }
            used += size;
            part.push(row);
        }
    }
    parts.push(part);
    parts
}

/// Keeps only one part of a card, counted from 1. A number past the end means the last part.
/// Returns the number of the part that was kept, and how many parts there are.
pub fn keep_part(card: &mut Card, part: usize) -> (usize, usize) {
    let mut parts = take_parts(card);
    let count = parts.len();
    let part = part.min(count);
    card.rows = parts.swap_remove(part.saturating_sub(1));
    (part, count)
}

/// Shortens the replies to a saved step, which cannot be asked for again part by part.
/// Surplus replies are merged, and whatever does not fit in one part is attached as a file.
pub fn shorten(replies: &mut Vec<Reply>) {
    for reply in replies.split_off(replies.len().min(MOST_REPLIES)) {
        match replies
            .iter_mut()
            .skip(MOST_REPLIES - 1)
            .find(|it| it.audience == reply.audience)
        {
            Some(last) => last.append(reply),
            None => replies.push(reply),
        }
    }
    for reply in replies {
        let mut parts = take_parts(&mut reply.card).into_iter();
        reply.card.rows = parts.next().unwrap_or_default();
        let rest: Blocks = Card {
            rows: parts.flatten().collect(),
            ..Card::default()
        }
        .blocks();
        if !rest.is_empty() {
            reply.show("The rest is in the file.");
            reply.attach(
                "the-rest.txt",
                joined(rest.0.iter().map(|it| it.line.plain()), "\n"),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_of_replies_becomes_a_few_and_a_file_with_nothing_lost() {
        let mut replies = Vec::from_iter(
            (0..60).map(|turn| Reply::public().line(format!("{turn}. {}", "x".repeat(999)))),
        );
        shorten(&mut replies);
        let shown = Vec::from_iter(replies.iter().map(|it| Markdown::of(it.card.blocks()).0));
        let all = shown.concat() + std::str::from_utf8(&replies[3].card.files[0].bytes).unwrap();
        assert_eq!((replies.len(), all.matches('x').count()), (4, 60 * 999));
        assert!(shown[3].len() < PART + 100);
    }
}
