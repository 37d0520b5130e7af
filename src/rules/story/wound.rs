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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wounds {
    /// Never two of a kind, since two merge.
    pub held: BTreeSet<Severity>,
    /// After a hidden torture, only a GM knows how bad they are.
    pub veiled: bool,
}

impl Wounds {
    /// Returns what it came to, after any merging.
    pub fn add(&mut self, severity: Severity) -> Severity {
        let worse = match severity {
            Severity::Minor => Severity::Major,
            Severity::Major | Severity::Mortal => Severity::Mortal,
        };
        if self.held.insert(severity) || severity == Severity::Mortal {
            return severity;
        }
        self.held.remove(&severity);
        self.add(worse)
    }

    pub fn is_dying(&self) -> bool {
        self.held.contains(&Severity::Mortal)
    }

    /// Only the worst wound counts.
    pub fn penalty(&self, ability: Ability) -> Option<(Severity, u32)> {
        let worst = *self.held.last()?;
        let heavy = worst == Severity::Mortal || (worst == Severity::Major && ability.is_bodily());
        Some((worst, 1 + u32::from(heavy)))
    }

    /// Returns whether a Minor Wound passed.
    pub fn end_scene(&mut self) -> bool {
        self.held.remove(&Severity::Minor)
    }

    /// Returns whether a Major Wound eased to a Minor, which the next scene's end removes.
    pub fn end_session(&mut self, extended: bool) -> bool {
        self.end_scene();
        !extended && self.held.remove(&Severity::Major) && self.held.insert(Severity::Minor)
    }
}

#[cfg(test)]
mod tests {
    use super::{Severity::*, *};

    #[test]
    fn wounds_merge_in_cascade_and_only_the_worst_counts() {
        let mut wounds = Wounds::default();
        let steps = [(); 4].map(|()| {
            (wounds.add(Minor), [Ability::Feet, Ability::Nose].map(|it| wounds.penalty(it).unwrap().1))
        });
        assert_eq!(steps, [(Minor, [1, 1]), (Major, [2, 1]), (Minor, [2, 1]), (Mortal, [2, 2])]);
        assert_eq!(wounds.held, [Mortal].into());
    }

    #[test]
    fn a_major_eases_at_the_sessions_end_unless_it_is_extended() {
        let mut wounds = Wounds { held: [Minor, Major].into(), veiled: false };
        assert!(!wounds.end_session(true) && wounds.held == [Major].into());
        assert!(wounds.end_session(false) && wounds.held == [Minor].into());
        assert!(wounds.end_scene() && wounds.held.is_empty());
    }
}
