//! This module tracks a character's Minor, Major and Mortal Wounds, with their penalties and how
//! they heal.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::ability::Ability;
use crate::text::vocabulary::vocabulary;

vocabulary! {
    pub enum Severity {
        Minor = "Minor" | "minor wound",
        Major = "Major" | "major wound",
        Mortal = "Mortal" | "mortal wound",
    }
}

/// A character has at most one wound of each severity, because two of a kind merge into one of the
/// next severity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WoundSet(pub BTreeSet<Severity>);

impl WoundSet {
    /// Adds a wound, and returns its severity after any merging.
    pub fn add(&mut self, severity: Severity) -> Severity {
        let worse = match severity {
            Severity::Minor => Severity::Major,
            Severity::Major | Severity::Mortal => Severity::Mortal,
        };
        if self.0.insert(severity) || severity == Severity::Mortal {
            return severity;
        }
        self.0.remove(&severity);
        self.add(worse)
    }

    pub fn is_dying(&self) -> bool {
        self.0.contains(&Severity::Mortal)
    }

    /// Returns the worst wound and its penalty to `ability`. Lesser wounds add no penalty.
    pub fn penalty(&self, ability: Ability) -> Option<(Severity, u32)> {
        self.penalty_on(ability.is_bodily())
    }

    pub fn penalty_on(&self, fists_or_feet: bool) -> Option<(Severity, u32)> {
        let worst = *self.0.last()?;
        let heavy = worst == Severity::Mortal || (worst == Severity::Major && fists_or_feet);
        Some((worst, 1 + u32::from(heavy)))
    }

    fn end_scene(&mut self) -> bool {
        self.0.remove(&Severity::Minor)
    }

    fn end_session(&mut self, extended: bool) -> bool {
        self.end_scene();
        !extended && self.ease()
    }

    /// Turns a Major Wound into a Minor Wound, and returns whether there was a Major Wound. If the
    /// character already has a Minor Wound, the two do not merge back into a Major.
    fn ease(&mut self) -> bool {
        let eased = self.0.remove(&Severity::Major);
        if eased {
            self.0.insert(Severity::Minor);
        }
        eased
    }
}

/// This keeps the wounds that the table knows about apart from the actual wounds. A penalty would
/// give away the result of a secret torture, so tests use the known wounds until it is revealed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wounds {
    pub known: WoundSet,
    /// While any wound is secret, this holds all the wounds, both known and secret.
    pub veiled: Option<WoundSet>,
}

impl Wounds {
    pub fn actual(&self) -> &WoundSet {
        self.veiled.as_ref().unwrap_or(&self.known)
    }

    pub fn actual_mut(&mut self) -> &mut WoundSet {
        self.veiled.as_mut().unwrap_or(&mut self.known)
    }

    /// Returns the set that a secret wound is added to, which starts as a copy of the known wounds.
    pub fn secret_mut(&mut self) -> &mut WoundSet {
        self.veiled.get_or_insert_with(|| self.known.clone())
    }

    pub fn reveal(&mut self) {
        if let Some(truth) = self.veiled.take() {
            self.known = truth;
        }
    }

    /// Applies a public change to both sets of wounds, and returns its result for the known set.
    fn apply_to_both<T>(&mut self, change: impl Fn(&mut WoundSet) -> T) -> T {
        self.veiled.as_mut().map(&change);
        change(&mut self.known)
    }

    pub fn add(&mut self, severity: Severity) -> Severity {
        self.apply_to_both(|hurts| hurts.add(severity))
    }

    /// Turns a Major Wound into a Minor Wound, and returns whether there was such a wound to treat.
    /// A doctor treats only a wound that the table knows about.
    pub fn treat(&mut self) -> bool {
        self.known.0.contains(&Severity::Major) && self.apply_to_both(WoundSet::ease)
    }

    /// Heals any Minor Wound, and returns whether the table knew of such a wound.
    pub fn end_scene(&mut self) -> bool {
        self.apply_to_both(WoundSet::end_scene)
    }

    /// Heals any Minor Wound and, unless `extended` is set, turns a Major Wound into a Minor that
    /// lasts through the next scene. Returns whether a known Major Wound changed.
    pub fn end_session(&mut self, extended: bool) -> bool {
        self.apply_to_both(|hurts| hurts.end_session(extended))
    }
}

#[cfg(test)]
mod tests {
    use super::{Severity::*, *};

    #[test]
    fn wounds_merge_in_cascade_and_only_the_worst_counts() {
        let mut hurts = WoundSet::default();
        let steps = [(); 4].map(|()| {
            (
                hurts.add(Minor),
                [Ability::Feet, Ability::Nose].map(|it| hurts.penalty(it).unwrap().1),
            )
        });
        assert_eq!(
            steps,
            [
                (Minor, [1, 1]),
                (Major, [2, 1]),
                (Minor, [2, 1]),
                (Mortal, [2, 2])
            ]
        );
        assert_eq!(hurts.0, [Mortal].into());
    }

    #[test]
    fn a_major_eases_at_the_sessions_end_unless_it_is_extended() {
        let mut hurts = WoundSet([Minor, Major].into());
        assert!(!hurts.end_session(true) && hurts.0 == [Major].into());
        assert!(hurts.end_session(false) && hurts.0 == [Minor].into());
        assert!(hurts.end_scene() && hurts.0.is_empty());
    }

    #[test]
    fn a_hidden_wound_merges_unseen_and_counts_once_it_is_revealed() {
        let mut wounds = Wounds::default();
        wounds.secret_mut().add(Major);
        assert_eq!(
            (
                wounds.add(Major),
                wounds.known.is_dying(),
                wounds.actual().is_dying()
            ),
            (Major, false, true)
        );
        wounds.reveal();
        assert!(wounds.known.is_dying());
    }
}
