//! This module keeps what one campaign's generated cases share: which text has been used, which
//! people may return, and the mastermind behind the current series of cases.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    prose::{Sex, WORDS},
    rng::SeededRng,
};
use crate::{
    ids::CharacterId,
    limit::Few,
    rules::{
        case::{Case, Crime},
        safety::Avoided,
    },
    text::{Name, Phrase, vocabulary::Vocabulary},
};

const MOST_REGULARS: usize = 8;
/// A series has this many cases before the reckoning, in which the mastermind is the culprit.
pub const SERIES_LENGTH: usize = 5;

/// The deck keeps text from repeating. For each list of text, it records the positions of the
/// entries that have been used, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Deck(BTreeMap<Name, Vec<u8>>);

/// This records how an earlier case ended for a regular. `Wronged` means wrongly accused.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Past {
    Cleared,
    Wronged,
    Escaped,
}

/// A regular is a suspect from an earlier case who may return in a later one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regular {
    pub sheet: CharacterId,
    pub(super) name: Name,
    pub(super) sex: Sex,
    pub(super) age: Option<Name>,
    pub(super) occupation: Option<Phrase>,
    pub(super) past: Past,
    /// This is the title of the case that the regular was last in.
    pub(super) from: Name,
}

/// A series is several cases in a row with one mastermind behind them, who is known by an alias.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct CaseSeries {
    pub alias: Name,
    /// Each case in turn can reveal one of these traits, given as positions in `town.toml`'s list.
    pub traits: Few<u8, SERIES_LENGTH>,
    /// This records whether each case so far was proved.
    pub proved: Few<bool, SERIES_LENGTH>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct City {
    pub(super) deck: Deck,
    pub regulars: Few<Regular, MOST_REGULARS>,
    pub(super) run: Option<CaseSeries>,
}

impl Deck {
    pub fn draw<'a, T>(
        &mut self,
        list: &str,
        items: &'a [T],
        rng: &mut SeededRng,
    ) -> Option<&'a T> {
        items.get(self.draw_where(list, items, |_| true, rng)?)
    }

    /// Returns the position of an unused entry that fits. If there is none, the entry comes from
    /// the least recently used third of those that fit.
    pub fn draw_where<T>(
        &mut self,
        list: &str,
        items: &[T],
        fits: impl Fn(&T) -> bool,
        rng: &mut SeededRng,
    ) -> Option<usize> {
        let dealt = self.0.entry(Name::clipped(list)).or_default();
        let can_be = |at: &u8| items.get(usize::from(*at)).is_some_and(&fits);
        let mut choice =
            Vec::from_iter((0..=u8::MAX).filter(|at| can_be(at) && !dealt.contains(at)));
        if choice.is_empty() {
            choice.extend(dealt.iter().copied().filter(can_be));
            choice.truncate(choice.len().div_ceil(3));
        }
        let at = *rng.pick(&choice)?;
        dealt.retain(|&other| other != at);
        dealt.push(at);
        Some(at.into())
    }
}

impl CaseSeries {
    pub fn is_at_the_reckoning(&self) -> bool {
        self.proved.is_full()
    }

    /// Returns the traits that were revealed by proving a case.
    pub fn learnt(&self) -> impl Iterator<Item = usize> {
        self.traits
            .iter()
            .zip(&self.proved)
            .filter(|(_, is_proved)| **is_proved)
            .map(|(&it, _)| it.into())
    }
}

impl City {
    pub(super) fn is_new(&self) -> bool {
        self.deck.0.is_empty()
    }

    /// Returns how many learnt traits the next case uses, which is zero unless it is the reckoning.
    pub(super) fn traits_to_tell(&self) -> usize {
        self.run
            .iter()
            .filter(|run| run.is_at_the_reckoning())
            .flat_map(CaseSeries::learnt)
            .count()
    }

    /// Picks the next crime by `chance`, from among those with the most unplayed premises. `desk`,
    /// the crime for the detectives' rank, has an extra share while it has any.
    pub fn next_kind(&self, desk: Option<Crime>, avoided: Avoided, chance: usize) -> Crime {
        let fresh = |kind: Crime| {
            let all = WORDS.without(avoided)?.premises.get(&kind)?.premises.len();
            (all > 0).then(|| {
                all.saturating_sub(
                    self.deck
                        .0
                        .get(&Name::clipped(kind.name()))
                        .map_or(0, Vec::len),
                )
            })
        };
        let most = Crime::ALL.iter().map(|&it| fresh(it)).max().flatten();
        let kinds = Vec::from_iter(
            Crime::ALL
                .iter()
                .copied()
                .filter(|&it| fresh(it) == most)
                .chain(desk.filter(|&it| fresh(it) > Some(0))),
        );
        kinds
            .get(chance % kinds.len().max(1))
            .copied()
            .unwrap_or_default()
    }

    /// Records how a generated case ended, advances the series, and keeps some suspects as
    /// regulars.
    pub fn remember(&mut self, case: &Case, is_proved: bool, is_at_large: bool) {
        match &mut self.run {
            Some(run) if !run.is_at_the_reckoning() => run.proved.push(is_proved),
            _ => self.run = None,
        }
        let script = &case.script;
        let progress = &case.progress;
        let wronged = case
            .accusation
            .map(|it| it.who)
            .filter(|&who| Some(who) != script.culprit);
        let innocents = script.people.iter().filter(|&(&who, it)| {
            it.suspect && Some(who) != script.culprit && Some(who) != wronged
        });
        let cleared = innocents
            .map(|it| *it.0)
            .min_by_key(|who| !progress.broken.contains_key(who));
        for (who, past) in [
            (cleared, Past::Cleared),
            (wronged, Past::Wronged),
            (script.culprit.filter(|_| is_at_large), Past::Escaped),
        ] {
            let Some((person, &sheet)) =
                who.and_then(|who| script.people.get(&who).zip(progress.sheets.get(&who)))
            else {
                continue;
            };
            let sex = if person
                .gender
                .as_ref()
                .is_some_and(|it| it.as_str() == Sex::Man.word())
            {
                Sex::Man
            } else {
                Sex::Woman
            };
            self.regulars.retain(|it| it.sheet != sheet);
            if self.regulars.is_full() {
                self.regulars.remove(0);
            }
            self.regulars.push(Regular {
                sheet,
                name: person.name.clone(),
                age: person.age.clone(),
                occupation: person.occupation.clone(),
                sex,
                past,
                from: script.title.clone(),
            });
        }
    }
}
