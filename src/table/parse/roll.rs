//! A roll on one line: `locate L3 N2 -1 [3 5 1] # the trunk`.

use std::iter::Peekable;

use super::tokens::{Token, tokens};
use crate::{
    rules::{
        detective::check::{BadDifficulty, Difficulty},
        dice::MOST_DICE,
        plain::Term,
    },
    table::{
        Refusal,
        arguments::MOST_MODIFIER,
        refusal::{Result, refuse},
    },
    text::{Line, is_dash},
};

pub const MOST_SIDES: u32 = 1_000_000;
const MOST_TERMS: usize = 20;

/// A roll as it was typed, before any sheet is looked at.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typed {
    /// What is rolled, if it is named.
    pub words: String,
    pub level: Option<u32>,
    pub number: Option<u32>,
    pub rating: bool,
    pub dice: Option<u32>,
    pub modifier: i32,
    /// For plain dice.
    pub terms: Vec<Term>,
    pub entered: Option<Vec<u32>>,
    pub comment: Option<Line>,
}

pub fn parse(line: &str) -> Result<Typed> {
    let (roll, comment) = line.split_once('#').unwrap_or((line, ""));
    let (roll, entered) = entered_faces(roll)?;
    let mut typed = Typed { entered, comment: Line::new(comment).ok(), ..Typed::default() };
    let tokens = tokens(&roll)?;
    if tokens.is_empty() {
        refuse!("Say what to roll, such as `locate L3 N2`, `nose` or `2d6+1`.");
    }
    match plain_terms(&tokens) {
        Some(terms) => typed.terms = checked_terms(terms)?,
        None => typed.read_parts(tokens)?,
    }
    Ok(typed)
}

/// A difficulty on its own: `L4 N2`, `4/2`, `l4`.
pub fn difficulty(line: &str) -> Result<Difficulty> {
    let typed =
        parse(line).ok().filter(|it| *it == Typed { level: it.level, number: it.number, ..Typed::default() });
    let difficulty = typed.map(|typed| typed.difficulty(Difficulty::default())).transpose()?.flatten();
    difficulty.ok_or_else(|| Refusal::new("A difficulty is a Level and a Number, such as `L4 N2`."))
}

fn entered_faces(roll: &str) -> Result<(String, Option<Vec<u32>>)> {
    let Some((before, rest)) = roll.split_once('[') else { return Ok((roll.to_owned(), None)) };
    let (inside, after) = rest.split_once(']').unwrap_or((rest, ""));
    let face = |token| if let Token::Number(face) = token { Some(face) } else { None };
    match tokens(inside)?.into_iter().map(face).collect::<Option<Vec<u32>>>() {
        Some(faces) if !faces.is_empty() && !inside.contains(is_dash) => {
            Ok((format!("{before} {after}"), Some(faces)))
        }
        _ => refuse!("Between the brackets go the faces that you rolled, such as `[3 5 1]`."),
    }
}

fn plain_terms(tokens: &[Token]) -> Option<Vec<Term>> {
    let (mut terms, mut sign) = (Vec::new(), Some(false));
    for token in tokens {
        let (count, sides) = match *token {
            Token::Plus | Token::Minus => {
                sign = Some(*token == Token::Minus);
                continue;
            }
            Token::Dice { count, sides: Some(sides) } => {
                sign = sign.or(Some(false));
                (count.unwrap_or(1), Some(sides))
            }
            Token::Number(count) => (count, None),
            _ => return None,
        };
        terms.push(Term { subtracted: sign.take()?, count, sides });
    }
    terms.iter().any(|term| term.sides.is_some()).then_some(terms)
}

fn checked_terms(terms: Vec<Term>) -> Result<Vec<Term>> {
    let dice = terms.iter().filter(|term| term.sides.is_some());
    if dice.clone().any(|term| term.count == 0)
        || dice.map(|term| u64::from(term.count)).sum::<u64>() > MOST_DICE.into()
    {
        refuse!("A roll takes 1 to {MOST_DICE} dice, such as `2d6+1`.");
    } else if terms.iter().any(|term| term.sides.is_some_and(|sides| !(2..=MOST_SIDES).contains(&sides))) {
        refuse!("A die has 2 to {MOST_SIDES} sides, such as `d20`.");
    } else if terms.len() > MOST_TERMS || terms.iter().any(|term| term.count > MOST_SIDES) {
        refuse!("A roll adds up at most {MOST_TERMS} parts, of up to {MOST_SIDES} each, such as `2d6+1`.");
    }
    Ok(terms)
}

fn set_once(slot: &mut Option<u32>, value: u32, what: &str) -> Result<()> {
    if slot.replace(value).is_some() {
        refuse!("That gives {what} twice. Type it once, as in `locate L3 N2 2d`.");
    }
    Ok(())
}

fn next_number(tokens: &mut Peekable<impl Iterator<Item = Token>>) -> Option<u32> {
    match tokens.next_if(|token| matches!(token, Token::Number(_))) {
        Some(Token::Number(number)) => Some(number),
        _ => None,
    }
}

impl Typed {
    fn read_parts(&mut self, tokens: Vec<Token>) -> Result<()> {
        let (mut words, mut bare) = (Vec::new(), Vec::new());
        let mut tokens = tokens.into_iter().peekable();
        while let Some(token) = tokens.next() {
            match token {
                Token::Word(word) if word == "rating" => self.rating = true,
                Token::Word(word) if ["check", "test"].contains(&word.as_str()) => {}
                Token::Word(word) => match word.as_str() {
                    "l" | "lv" | "lvl" | "level" if let Some(level) = next_number(&mut tokens) => {
                        set_once(&mut self.level, level, "the Level")?
                    }
                    "n" | "num" | "number" if let Some(number) = next_number(&mut tokens) => {
                        set_once(&mut self.number, number, "the Number")?
                    }
                    _ => words.push(word),
                },
                Token::Number(count) => match tokens.next_if(
                    |it| matches!(it, Token::Word(word) if ["d", "die", "dice"].contains(&word.as_str())),
                ) {
                    Some(_) => set_once(&mut self.dice, count, "the dice")?,
                    None => bare.push(count),
                },
                Token::Dice { count, sides: None | Some(6) } => {
                    set_once(&mut self.dice, count.unwrap_or(1), "the dice")?
                }
                Token::Dice { .. } => refuse!(
                    "Checks use six-sided dice. Roll others on their own, such as `d20+1 # a remark`."
                ),
                // With no number after it, a dash only joins words.
                sign @ (Token::Plus | Token::Minus) => {
                    let amount = i32::try_from(next_number(&mut tokens).unwrap_or(0)).unwrap_or(i32::MAX);
                    self.modifier =
                        self.modifier.saturating_add(if sign == Token::Plus { amount } else { -amount });
                }
            }
        }
        for number in bare {
            let slot = if self.level.is_none() { &mut self.level } else { &mut self.number };
            set_once(slot, number, "the Number")?;
        }
        self.words = words.join(" ");
        self.check_bounds()
    }

    fn check_bounds(&self) -> Result<()> {
        if !(-MOST_MODIFIER..=MOST_MODIFIER).contains(&self.modifier) {
            refuse!("A modifier is -{MOST_MODIFIER} to +{MOST_MODIFIER}, such as `-1`.");
        } else if self.dice.is_some_and(|dice| !(1..=MOST_DICE).contains(&dice)) {
            refuse!("A roll takes 1 to {MOST_DICE} dice, such as `3d`.");
        } else if self.rating && self.level.or(self.number).is_some() {
            refuse!(
                "A Rating has no Level or Number. Type `observe rating` for a Rating, or `observe L3 N2` for a check."
            );
        }
        Ok(())
    }

    /// None if neither a Level nor a Number was typed. A Level alone has N1.
    pub fn difficulty(&self, default: Difficulty) -> Result<Option<Difficulty>> {
        if self.level.or(self.number).is_none() {
            return Ok(None);
        }
        let (level, number) = (self.level.unwrap_or(default.level()), self.number.unwrap_or(1));
        let nearest = Difficulty::nearest(level, number);
        match Difficulty::new(level, number) {
            Ok(difficulty) => Ok(Some(difficulty)),
            Err(BadDifficulty::Level) => refuse!(
                "The Level is the face that a die needs, so it is 2 to 6. The nearest is `{nearest}`."
            ),
            Err(BadDifficulty::Number) => refuse!(
                "The Number is how many dice must reach the Level, from 1 to {MOST_DICE}. Try `L{level} N2`."
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::{Rules, detective::skill::Skill, seeded, story::ability::Ability, subject::Subject};

    fn read(line: &str) -> (Subject, Option<u32>, Option<u32>) {
        let typed = parse(line).unwrap();
        (Subject::find(&typed.words, Rules::Both).unwrap(), typed.level, typed.number)
    }

    #[test]
    fn a_check_reads_the_same_however_it_is_typed() {
        for line in [
            "locate L3 N2",
            "Locate l3n2",
            "locate 3 2",
            "locate 3/2",
            "locate level 3 number 2",
            "N2 L3 loc",
            "locate, L3 and N2",
            "LOCATE L3-N2",
            "locate n2 3",
            "locate check level: 3, number: 2",
        ] {
            assert_eq!(read(line), (Subject::Skill(Skill::Locate), Some(3), Some(2)), "{line}");
        }
    }

    #[test]
    fn cover_and_shoot_is_one_skill_and_shoot_another() {
        for line in ["cover & shoot", "cover and shoot", "cover-shoot", "cover–shoot", "cns", "c&s", "cover"]
        {
            assert_eq!(read(line).0, Subject::Skill(Skill::CoverAndShoot), "{line}");
        }
        assert_eq!([read("shoot").0, read("sho").0], [Subject::Skill(Skill::Shoot); 2]);
    }

    #[test]
    fn abilities_go_by_their_other_names_and_by_situations() {
        for (line, ability) in [
            ("guts", Ability::Nerves),
            ("legs -1", Ability::Feet),
            ("search for clues", Ability::Nose),
            ("clues", Ability::Nose),
            ("walk into the lion’s den", Ability::Nerves),
        ] {
            assert_eq!(read(line).0, Subject::Ability(ability), "{line}");
        }
    }

    #[test]
    fn dice_modifiers_faces_and_comments_can_be_added() {
        let typed = parse("locate L3 N2 2d − 1 +3 [3, 5] # the [trunk] #2").unwrap();
        assert_eq!((typed.dice, typed.modifier, typed.entered), (Some(2), 2, Some(vec![3, 5])));
        assert_eq!(typed.comment.unwrap().as_str(), "the [trunk] #2");
        assert_eq!(parse("4d6 L3").unwrap(), parse("4 dice level 3").unwrap());
    }

    #[test]
    fn plain_dice_are_terms() {
        let term = |subtracted, count, sides| Term { subtracted, count, sides };
        assert_eq!(
            parse("2d6 + 1 - D4").unwrap().terms,
            [term(false, 2, Some(6)), term(false, 1, None), term(true, 1, Some(4))]
        );
        assert_eq!(parse("d%").unwrap().terms, [term(false, 1, Some(100))]);
    }

    #[test]
    fn limits_hold_at_the_edge_and_refuse_one_past_it() {
        for (edge, past) in [
            ("100d6", "101d6"),
            ("d1000000", "d1000001"),
            ("d2", "d1"),
            ("1d", "0d"),
            ("nose -99", "nose -100"),
        ] {
            assert!(parse(edge).is_ok() && parse(past).is_err(), "{edge}, {past}");
        }
        for bad in
            ["locate L3 L4", "locate 3 2 1", "locate L3.5", "locate []", "locate [-1]", "locate d20", "# why"]
        {
            assert!(parse(bad).is_err(), "{bad}");
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn whatever_is_accepted_is_within_bounds(line in "([ldn0-9 +/#\\[\\]–.İ🎲]|9999999999|locate|rating){0,12}") {
            if let Ok(typed) = parse(&line) {
                prop_assert!(typed.dice.unwrap_or(1) <= MOST_DICE && typed.modifier.abs() <= MOST_MODIFIER);
                prop_assert!(typed.terms.iter().all(|term| term.count <= term.sides.map_or(MOST_SIDES, |_| MOST_DICE)));
            }
        }
    }
}
