//! Minor, Major and Mortal Wounds.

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

/// Never two of a kind, since two merge.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hurts(pub BTreeSet<Severity>);

impl Hurts {
    /// Returns what it came to, after any merging.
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

    /// Only the worst wound counts.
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

    /// A Major Wound becomes a Minor, which does not merge with one that is there.
    fn ease(&mut self) -> bool {
        let eased = self.0.remove(&Severity::Major);
        if eased {
            self.0.insert(Severity::Minor);
        }
        eased
    }
}

/// Any penalty would give a hidden torture's result away, so tests go by what the table knows until it is revealed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wounds {
    pub known: Hurts,
    /// The whole truth, while part of it is hidden.
    pub veiled: Option<Hurts>,
}

impl Wounds {
    pub fn truth(&self) -> &Hurts {
        self.veiled.as_ref().unwrap_or(&self.known)
    }

    pub fn truth_mut(&mut self) -> &mut Hurts {
        self.veiled.as_mut().unwrap_or(&mut self.known)
    }

    pub fn veil(&mut self) -> &mut Hurts {
        self.veiled.get_or_insert_with(|| self.known.clone())
    }

    pub fn unveil(&mut self) {
        if let Some(truth) = self.veiled.take() {
            self.known = truth;
        }
    }

    /// Applies a change in the open. Returns what the table sees of it.
    fn in_the_open<T>(&mut self, change: impl Fn(&mut Hurts) -> T) -> T {
        self.veiled.as_mut().map(&change);
        change(&mut self.known)
    }

    pub fn add(&mut self, severity: Severity) -> Severity {
        self.in_the_open(|hurts| hurts.add(severity))
    }

    /// A doctor sees only what the table knows of. Returns whether there was a Major Wound to treat.
    pub fn treat(&mut self) -> bool {
        self.known.0.contains(&Severity::Major) && self.in_the_open(Hurts::ease)
    }

    /// Returns whether a Minor Wound passed.
    pub fn end_scene(&mut self) -> bool {
        self.in_the_open(Hurts::end_scene)
    }

    /// Returns whether a Major Wound eased to a Minor, which the next scene's end removes.
    pub fn end_session(&mut self, extended: bool) -> bool {
        self.in_the_open(|hurts| hurts.end_session(extended))
    }
}

#[cfg(test)]
mod tests {
    use super::{Severity::*, *};

    #[test]
    fn wounds_merge_in_cascade_and_only_the_worst_counts() {
        let mut hurts = Hurts::default();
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
        let mut hurts = Hurts([Minor, Major].into());
        assert!(!hurts.end_session(true) && hurts.0 == [Major].into());
        assert!(hurts.end_session(false) && hurts.0 == [Minor].into());
        assert!(hurts.end_scene() && hurts.0.is_empty());
    }

    #[test]
    fn a_hidden_wound_merges_unseen_and_counts_once_it_is_revealed() {
        let mut wounds = Wounds::default();
        wounds.veil().add(Major);
        assert_eq!(
            (
                wounds.add(Major),
                wounds.known.is_dying(),
                wounds.truth().is_dying()
            ),
            (Major, false, true)
        );
        wounds.unveil();
        assert!(wounds.known.is_dying());
    }
}
