//! This module parses contests: the opponent in a roll such as `strike vs Vera`, and the two
//! abilities in a Versus Test.

use super::roll::{self, TypedRoll};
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

/// Returns the text on each side of the last word such as `vs`.
pub fn sides(roll: &str) -> Option<(String, String)> {
    let words: Vec<&str> = roll.split(' ').collect();
    let at = words
        .iter()
        .rposition(|word| VERSUS_WORDS.contains(&word.to_lowercase().as_str()))?;
    Some((words[..at].join(" "), words[at + 1..].join(" ")))
}

/// Splits a line such as `strike -1 vs Vera` into the roll and the opponent's name. Any remark
/// stays with the roll. Returns `None` unless the line is a roll against a character.
pub fn split(line: &str) -> Option<(String, Name)> {
    // A button names a character as `#12`, which is no remark.
    let (before_remark, remark) = Some(roll::line::split_remark(line))
        .filter(|(_, remark)| !remark.starts_with(char::is_numeric))
        .unwrap_or((line, ""));
    let (roll, name) = sides(before_remark)?;
    if roll::parse(line).is_ok_and(|it| it.against.is_some() || it.plain.is_some()) {
        return None;
    }
    Some((
        if remark.is_empty() {
            roll
        } else {
            format!("{roll} #{remark}")
        },
        Name::clipped(&name),
    ))
}

/// This is a roll of one skill against a person, such as `hide -1 vs Crane`.
pub struct Opposed {
    pub typed: TypedRoll,
    pub skill: Skill,
    /// This is the text after `vs`. It has the person's name, and perhaps the skill that they use.
    pub opponent: Name,
}

/// Parses a skill against a person. Returns `None` for any other line.
pub fn opposed(line: &str) -> Option<Opposed> {
    let (roll, opponent) = split(line)?;
    let typed = roll::parse(&roll).ok()?;
    match Subject::find(&typed.words, Rules::Detective) {
        Ok(Subject::Skill(skill)) => Some(Opposed {
            typed,
            skill,
            opponent,
        }),
        _ => None,
    }
}

/// Returns each way to read an opponent as a name and a skill, as in `Crane's locate`, `Crane with
/// locate` or `locate Crane`.
pub fn with_a_skill(opponent: &Name) -> Vec<(Name, Skill)> {
    let words = Vec::from_iter(opponent.as_str().split(' '));
    let read = |name: &[&str], skill: &[&str]| {
        let name = name.join(" ");
        let name = ["'s", "’s", " with"]
            .iter()
            .fold(name.as_str(), |name, end| name.trim_end_matches(end));
        Some((Name::clipped(name), Skill::find(&skill.join(" ")).ok()?))
    };
    (1..words.len())
        .map(|at| words.split_at(at))
        .flat_map(|(first, rest)| [read(first, rest), read(rest, first)])
        .flatten()
        .collect()
}
