//! The abilities in a Versus Test.

use crate::{
    rules::story::{ability::Ability, situation::Versus as Situation},
    table::{Refusal, refusal::Result},
    text::{joined, names::fold, vocabulary::Vocabulary},
};

pub const VERSUS_WORDS: [&str; 5] = ["vs", "vs.", "v", "versus", "against"];

/// `seduction`, `face vs spine`, or one ability for both sides.
pub fn abilities(typed: &str) -> Result<(Ability, Ability)> {
    let folded = fold(&typed.replace(['/', ',', '.'], " "));
    let words: Vec<&str> = folded.split(' ').filter(|word| !VERSUS_WORDS.contains(word)).collect();
    let otherwise =
        format!("Type two abilities, as in `face vs spine`, or one of: {}.", joined(Situation::ALL, ", "));
    match (
        words.iter().map(|word| Ability::find(word)).collect::<Vec<_>>().as_slice(),
        Situation::find(&folded),
    ) {
        ([Ok(mine), Ok(theirs)], _) => Ok((*mine, *theirs)),
        (_, Ok(situation)) => Ok(situation.abilities()),
        ([Ok(both)], _) => Ok((*both, *both)),
        (_, Err(miss)) => Err(Refusal::miss(typed, miss, "contest", &otherwise)),
    }
}
