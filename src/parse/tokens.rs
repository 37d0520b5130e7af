//! This module splits typed text into words, numbers and marks. Every character except white space
//! belongs to exactly one token, so no input is silently dropped.

use crate::text::{is_dash, names::fold};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// The word is in lower case, with its accents removed.
    Word(String),
    /// A number that is too large becomes `u32::MAX`, which range checks then refuse.
    Number(u32),
    /// A mark is any other character. Every kind of dash becomes a hyphen.
    Mark(char),
}

/// This is a cursor in the text. To look ahead without consuming anything, read from a copy.
#[derive(Clone, Copy, Debug)]
pub struct Tokens<'a>(&'a str);

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || "'’".contains(c)
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let text = self.rest();
        let run = |is: fn(char) -> bool| text.split_at(text.find(|c| !is(c)).unwrap_or(text.len()));
        let (token, rest) = match text.chars().next()? {
            '0'..='9' => {
                let (digits, rest) = run(|c| c.is_ascii_digit());
                (Token::Number(digits.parse().unwrap_or(u32::MAX)), rest)
            }
            c if c.is_alphabetic() => {
                let (letters, rest) = run(is_letter);
                (Token::Word(fold(letters)), rest)
            }
            c => (
                Token::Mark(if is_dash(c) { '-' } else { c }),
                &text[c.len_utf8()..],
            ),
        };
        self.0 = rest;
        Some(token)
    }
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text)
    }

    pub fn rest(&self) -> &'a str {
        self.0.trim_start()
    }

    pub fn is_empty(&self) -> bool {
        self.rest().is_empty()
    }

    /// Returns whether the next token follows the previous one with no space between them.
    pub fn is_attached(&self) -> bool {
        self.0.starts_with(|c: char| !c.is_whitespace())
    }

    /// Runs `read`, and advances the cursor only if it returns `Some`.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    pub fn number(&mut self) -> Option<u32> {
        self.attempt(|it| {
            if let Token::Number(number) = it.next()? {
                Some(number)
            } else {
                None
            }
        })
    }

    pub fn any_word(&mut self) -> Option<String> {
        self.attempt(|it| {
            if let Token::Word(word) = it.next()? {
                Some(word)
            } else {
                None
            }
        })
    }

    pub fn word(&mut self, among: &[&'static str]) -> Option<&'static str> {
        self.attempt(|it| {
            it.any_word()
                .and_then(|word| among.iter().copied().find(|it| *it == word))
        })
    }

    /// Reads these letters from the start of a word, as the `dF` of `4dFkh3`.
    pub fn prefix(&mut self, letters: &str) -> Option<()> {
        let (start, rest) = self.rest().split_at_checked(letters.len())?;
        start.eq_ignore_ascii_case(letters).then(|| self.0 = rest)
    }

    pub fn mark(&mut self, among: &str) -> Option<char> {
        self.attempt(|it| match it.next()? {
            Token::Mark(mark) if among.contains(mark) => Some(mark),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded;

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn no_character_is_dropped(text in "([a-z]|[1-9][a-z ]|[ -&(-/:-@]){0,30}") {
            let written = Tokens::new(&text).map(|token| match token {
                Token::Word(word) => word,
                Token::Number(number) => number.to_string(),
                Token::Mark(mark) => mark.to_string(),
            });
            prop_assert_eq!(written.collect::<String>(), text.replace(' ', ""));
        }
    }
}
