//! This module parses contests: the opponent in a roll such as `strike vs Vera`, and the two
//! abilities in a Versus Test.

use super::{roll, roll::TypedRoll};
use crate::{
    card::{
        refusal::{Refusal, Result},
        text,
    },
    rules::{
        Rules,
        detective::skill::Skill,
        story::{ability::Ability, situation::Versus as Situation},
        subject::Subject,
    },
    text::{Name, joined, names::fold, vocabulary::Vocabulary},
};

const VERSUS_WORDS: [&str; 5] = ["vs", "vs.", "v", "versus", "against"];

/// Returns the actor's ability and the opponent's. The text is a situation such as `seduction`, a
/// pair such as `face vs spine`, or one ability that both sides use.
pub fn abilities(typed: &str) -> Result<(Ability, Ability)> {
    let folded = fold(&typed.replace(['/', ',', '.'], " "));
    let words: Vec<&str> = folded
        .split(' ')
        .filter(|word| !VERSUS_WORDS.contains(word))
        .collect();
    let otherwise = text!(
        "Type two abilities, as in `face vs spine`, or one of: {}.",
        joined(Situation::ALL, ", ")
    );
    match (
        words
            .iter()
            .map(|word| Ability::find(word))
            .collect::<Vec<_>>()
            .as_slice(),
        Situation::find(&folded),
    ) {
        ([Ok(mine), Ok(theirs)], _) => Ok((*mine, *theirs)),
        (_, Ok(situation)) => Ok(situation.abilities()),
        ([Ok(both)], _) => Ok((*both, *both)),
        (_, Err(miss)) => Err(Refusal::miss(typed, miss, "contest", &otherwise)),
    }
}

/// Splits a line such as `strike -1 vs Vera` into the roll and the opponent's name. Any remark
/// stays with the roll. Returns `None` if the line has no word such as `vs`.
pub fn split(line: &str) -> Option<(String, Name)> {
    let (line, remark) = line
        .split_once('#')
        .filter(|(_, remark)| !remark.starts_with(char::is_numeric))
        .unwrap_or((line, ""));
    let words: Vec<&str> = line.split(' ').collect();
    let at = words
        .iter()
        .rposition(|word| VERSUS_WORDS.contains(&word.to_lowercase().as_str()))?;
    let roll = words[..at].join(" ");
    Some((
        if remark.is_empty() {
            roll
        } else {
            format!("{roll} #{remark}")
        },
        Name::clipped(&words[at + 1..].join(" ")),
    ))
}

/// Parses `lie vs Vera` or `observe vs Vera`. Returns `None` for any other line.
pub fn bluff(line: &str) -> Option<(TypedRoll, Skill, Name)> {
    let (roll, opponent) = split(line)?;
    let typed = roll::parse(&roll).ok()?;
    match Subject::find(&typed.words, Rules::Detective) {
        Ok(Subject::Skill(skill @ (Skill::Lie | Skill::Observe))) => Some((typed, skill, opponent)),
        _ => None,
    }
}
