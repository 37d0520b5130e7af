//! `/versus`.

use super::{intimacy::pair, wound};
use crate::{
    campaign::decision::Stake,
    commands::{
        complete::{Suggestion, Typing},
        deciding::Rolled,
        prelude::*,
        rolling::{self, RollOptions},
    },
    rules::{
        story::{ability::Ability, situation::Versus as Situation, test::Test},
        trial::Trial,
    },
    text::names::fold,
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

fn complete_contest(typing: &Typing) -> Vec<Suggestion> {
    let pairs = Ability::ALL
        .iter()
        .flat_map(|mine| Ability::ALL.iter().map(move |theirs| format!("{mine} vs {theirs}")));
    let explained = |it: Suggestion| match Situation::find(&it.value).map(Situation::abilities) {
        Ok((mine, theirs)) => Suggestion { label: format!("{}: {mine} vs {theirs}", it.label), ..it },
        Err(_) => it,
    };
    typing
        .among(Situation::ALL.iter().map(ToString::to_string).chain(pairs))
        .into_iter()
        .map(explained)
        .collect()
}

/// Rolls one side's die. A test that was paid for in IP counts as Forced.
pub fn test(
    table: &mut Table,
    who: CharacterId,
    ability: Ability,
    modifier: i32,
    paid: bool,
) -> Result<Test> {
    let grip = RollOptions { modifier, ..RollOptions::default() };
    let test = rolling::test_of(table.get(who)?, ability, &grip);
    Ok(Test { forced: paid, ..rolling::roll_test(table, test, &grip) })
}

command! {
    /// Set one ability against someone else's: each adds a die
    ///
    /// The higher total wins and narrates. For blows and torture that leave wounds, use `/fight` and `/torture`.
    Versus("versus", Kind::PLAYER.story().with_opponents()) => versus {
        /// Against whom
        target: Name => complete::characters,
        /// Such as seduction, or face vs spine
        contest: Name => complete_contest,
        modifier: Option<Modifier>,
        /// A penalty or a bonus for the other side
        their_modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn versus(table: &mut Table, options: Versus) -> Result {
    let (mine, theirs) = abilities(options.contest.as_str())?;
    let (me, target) = pair(table, &options.r#as, &options.target)?;
    table.need_awake(target)?;
    let mut reply = Reply::public();
    let paid = wound::pay_if_dying(table, me, mine, &mut reply)?;
    let [modifier, their_modifier] =
        [options.modifier, options.their_modifier].map(|it| Modifier::amount(&it));
    let tests = [test(table, me, mine, modifier, paid)?, test(table, target, theirs, their_modifier, false)?];
    Rolled::new(Trial::Versus { tests, slack: 0 }, Stake::Nothing).resolve(table, &mut reply)?;
    Ok(reply)
}
