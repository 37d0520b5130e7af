//! This module splits a typed line into its rolls and its remark, as in `6x 4d6dl1; d20 # stats`.

use crate::{
    card::refusal::{Result, refuse},
    parse::tokens::Tokens,
};

/// One line may make this many rolls, which is as many as fit on a card.
pub const MOST_ROLLS: usize = 10;

/// Replaces the full-width letters, digits and signs of East Asian keyboards with ASCII.
pub fn narrow(text: &str) -> String {
    let ascii = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        '\u{3000}' => ' ',
        _ => c,
    };
    text.chars().map(ascii).collect()
}

/// Returns each character that is outside square brackets, with its offset.
fn unbracketed(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut is_inside = false;
    text.char_indices().filter(move |&(at, c)| {
        is_inside = (is_inside && c != ']') || (c == '[' && text[at..].contains(']'));
        !is_inside
    })
}

/// Splits off the remark, which follows a `#`, or a `!` with a space before it.
pub fn split_remark(line: &str) -> (&str, &str) {
    let starts_it = |&(at, c): &(usize, char)| {
        // In `4d6 !kh3` the `!` was meant for the dice, so a word with no space before it must be plain.
        let is_a_word = |text: &str| {
            text.split(' ')
                .next()
                .is_some_and(|it| it.len() > 2 && it.chars().all(char::is_alphabetic))
        };
        let after = &line[at + c.len_utf8()..];
        c == '#'
            || (c == '!'
                && line[..at].ends_with(' ')
                && (is_a_word(after) || (after.starts_with(' ') && !after.trim().is_empty())))
    };
    unbracketed(line)
        .find(starts_it)
        .map_or((line, ""), |(at, _)| (&line[..at], &line[at + 1..]))
}

/// Returns the text of each roll in a line. The remark stays with the last.
///
/// A `;` may also be mere punctuation, as in `2d6; for the door`, so it splits the line only if
/// `starts_a_roll` accepts what follows it.
pub fn rolls(line: &str, starts_a_roll: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let line = narrow(line);
    let mut pieces = Vec::new();
    let mut end = line.len();
    for (at, _) in Vec::from_iter(unbracketed(split_remark(&line).0).filter(|it| it.1 == ';'))
        .into_iter()
        .rev()
    {
        let piece = &line[at + 1..end];
        if repeats(piece).is_some() || starts_a_roll(piece.trim()) {
            pieces.push(piece);
            end = at;
        }
    }
    pieces.push(&line[..end]);

    let mut rolls = Vec::new();
    for piece in pieces.into_iter().rev() {
        let (times, roll) = repeats(piece).unwrap_or((1, piece));
        if times == 0 || rolls.len().saturating_add(times) > MOST_ROLLS {
            refuse!(
                "One line makes 1 to {} rolls, as in `6x 4d6dl1`.",
                MOST_ROLLS
            );
        }
        rolls.extend(std::iter::repeat_n(roll.trim().to_owned(), times));
    }
    Ok(rolls)
}

/// Reads a count such as `6x` at the start of a roll, and returns it with the roll.
fn repeats(piece: &str) -> Option<(usize, &str)> {
    let mut tokens = Tokens::new(piece);
    let times = tokens.number()?;
    Some((times as usize, tokens.rest().strip_prefix(['x', 'X'])?))
}
