//! The words and numbers in a roll.

use crate::{
    table::refusal::{Result, refuse},
    text::{echo, is_dash, names::fold},
};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Word(String),
    Number(u32),
    /// `3d`, `2d6`, `d20`.
    Dice {
        count: Option<u32>,
        sides: Option<u32>,
    },
    Plus,
    Minus,
}

pub fn tokens(typed: &str) -> Result<Vec<Token>> {
    let chars: Vec<char> = typed.replace("d%", "d100").replace("D%", "d100").to_lowercase().chars().collect();
    let run = |from: usize, is: fn(char) -> bool| from + chars[from..].iter().take_while(|&&c| is(c)).count();
    let is_digit = |c: char| c.is_ascii_digit();
    let is_letter = |c: char| c.is_alphabetic() || "'’".contains(c);
    // A number too big to hold is as wrong as the biggest that fits.
    let number = |from: usize, to: usize| {
        (from < to).then(|| String::from_iter(&chars[from..to]).parse().unwrap_or(u32::MAX))
    };
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(&c) = chars.get(at) {
        let digits = run(at, is_digit);
        let letters = run(digits, is_letter);
        let sides = run(letters, is_digit);
        if chars[digits..letters] == ['d'] && (digits > at || sides > letters) {
            tokens.push(Token::Dice { count: number(at, digits), sides: number(letters, sides) });
            at = sides;
        } else if digits > at {
            if chars.get(digits) == Some(&'.') && chars.get(digits + 1).is_some_and(char::is_ascii_digit) {
                refuse!("A roll takes whole numbers only, such as `locate L3 N2`.");
            }
            tokens.extend(number(at, digits).map(Token::Number));
            at = digits;
        } else if letters > at {
            let word = fold(&String::from_iter(&chars[at..letters]));
            if word != "and" && !word.is_empty() {
                tokens.push(Token::Word(word));
            }
            at = letters;
        } else {
            match c {
                '+' => tokens.push(Token::Plus),
                c if is_dash(c) => tokens.push(Token::Minus),
                c if c.is_whitespace() || ",;/&:=.·()".contains(c) => {}
                c => refuse!(
                    "I cannot read {} in a roll. Type one such as `locate L3 N2`, and put any remark after a `#`.",
                    echo(&c.to_string())
                ),
            }
            at += 1;
        }
    }
    Ok(tokens)
}
