//! This module decides the result of a roll in either game, and works out whether a Detective Die,
//! a knack or Force the Issue could still change that result.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{
    detective::{
        check::{Difficulty, Outcome},
        knack::Knack,
        skill::Skill,
        throw::{Help, Throw},
    },
    dice::{Dice, Face},
    story::test::Test,
};
use crate::ids::CharacterId;

/// A roll holds dice that have already been rolled. `Straight` and `Versus` belong to the story
/// game, and the rest to the detective game. The actor is the character who started the roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Roll {
    Check(Throw, Difficulty),
    /// A tally is a check whose result is its number of successes, as in a plea to a group of
    /// hostage takers.
    Tally(Throw, Difficulty),
    Rating(Throw),
    /// The actor's Rating comes first.
    Contest(Contest, Vec<Throw>),
    Straight(Test),
    /// The actor's test comes first. If the actor loses by more than `slack`, the consequence is
    /// worse, so it can be worth Forcing the Issue just to lose by less.
    Versus {
        tests: [Test; 2],
        slack: i32,
    },
}

/// This says how the Ratings in a contest are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    /// The actor is compared with each opponent, and a tie stays a tie.
    Even,
    /// The actor must roll higher, so a tie counts as a loss.
    Blow,
    /// The highest Rating of all wins, and several characters may share the win.
    Pot,
    /// One side rolls Lie and the other rolls Observe. The liar wins a tie.
    Bluff,
    /// Two characters each roll a skill, and a tie stays a tie.
    Opposed,
}

/// A verdict is the result of a [`Roll`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Check(Outcome),
    Tally(u32),
    Rating(u32),
    /// There is one result for each opponent. `Greater` means that the actor won.
    Against(Vec<Ordering>),
    /// These characters share the highest Rating.
    Winners(Vec<CharacterId>),
    Test(bool),
}

impl Verdict {
    /// Returns whether the actor succeeded. A lone Rating and a pot always count as passes.
    pub fn passes(&self) -> bool {
        match self {
            Self::Check(outcome) => outcome.passes(),
            Self::Against(results) => results.iter().all(|result| result.is_gt()),
            Self::Tally(successes) => *successes > 0,
            Self::Test(passed) => *passed,
            Self::Rating(_) | Self::Winners(_) => true,
        }
    }
}

impl Roll {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Check(throw, difficulty) => Verdict::Check(throw.outcome(*difficulty)),
            Self::Tally(throw, difficulty) => Verdict::Tally(throw.successes(*difficulty)),
            Self::Rating(throw) => Verdict::Rating(throw.rating()),
            Self::Contest(Contest::Pot, throws) => {
                let best = throws.iter().map(Throw::rating).max();
                Verdict::Winners(
                    throws
                        .iter()
                        .filter(|t| Some(t.rating()) == best)
                        .filter_map(|t| t.who)
                        .collect(),
                )
            }
            Self::Contest(Contest::Blow, throws)
                if throws
                    .iter()
                    .any(|throw| throw.knack == Some(Knack::AnythingToHand)) =>
            {
                Verdict::Against(vec![Ordering::Less])
            }
            Self::Contest(contest, throws) => {
                let Some((actor, others)) = throws.split_first() else {
                    return Verdict::Against(Vec::new());
                };
                let tie = match contest {
                    Contest::Bluff if actor.skill == Some(Skill::Lie) => Ordering::Greater,
                    Contest::Bluff | Contest::Blow => Ordering::Less,
                    Contest::Even | Contest::Pot | Contest::Opposed => Ordering::Equal,
                };
                let strength = |throw: &Throw| (throw.rating(), !throw.is_forfeit());
                Verdict::Against(
                    others
                        .iter()
                        .map(|other| strength(actor).cmp(&strength(other)).then(tie))
                        .collect(),
                )
            }
            Self::Straight(test) => Verdict::Test(test.succeeds()),
            Self::Versus {
                tests: [_, other], ..
            } if other.is_forfeit() => Verdict::Against(vec![Ordering::Greater]),
            Self::Versus {
                tests: [actor, other],
                ..
            } => Verdict::Against(vec![actor.total().cmp(&other.total())]),
        }
    }

    pub fn tests(&self) -> &[Test] {
        match self {
            Self::Straight(test) => std::slice::from_ref(test),
            Self::Versus { tests, .. } => tests,
            _ => &[],
        }
    }

    /// Returns the story-game test that failed or lost, if any. Nobody fails in a tie.
    pub fn failed_test(&self) -> Option<&Test> {
        match self.verdict() {
            Verdict::Test(false) => self.tests().first(),
            Verdict::Against(results) if results == [Ordering::Less] => self.tests().first(),
            Verdict::Against(results) if results == [Ordering::Greater] => self.tests().last(),
            _ => None,
        }
    }

    pub fn throws(&self) -> &[Throw] {
        match self {
            Self::Check(throw, _) | Self::Tally(throw, _) | Self::Rating(throw) => {
                std::slice::from_ref(throw)
            }
            Self::Contest(_, throws) => throws,
            Self::Straight(_) | Self::Versus { .. } => &[],
        }
    }

    fn throw_of(&mut self, who: CharacterId) -> Option<&mut Throw> {
        let throws = match self {
            Self::Check(throw, _) | Self::Tally(throw, _) | Self::Rating(throw) => {
                std::slice::from_mut(throw)
            }
            Self::Contest(_, throws) => throws,
            Self::Straight(_) | Self::Versus { .. } => &mut [],
        };
        throws.iter_mut().find(|throw| throw.who == Some(who))
    }

    /// Returns every character who rolled, with the actor first.
    pub fn rollers(&self) -> Vec<CharacterId> {
        self.tests()
            .iter()
            .map(|test| test.who)
            .chain(self.throws().iter().map(|throw| throw.who))
            .flatten()
            .collect()
    }

    /// Returns the order in which the characters may choose to change the roll. In a contest the
    /// lowest Rating chooses first. In a tie, or any other kind of roll, the actor does.
    pub fn deciding_order(&self) -> Vec<CharacterId> {
        let Self::Contest(_, throws) = self else {
            return self.rollers();
        };
        let mut throws: Vec<&Throw> = throws.iter().collect();
        throws.sort_by_key(|throw| throw.rating());
        throws.into_iter().filter_map(|throw| throw.who).collect()
    }

    pub fn spend_detective_die(&mut self, who: CharacterId) {
        if let Some(throw) = self.throw_of(who) {
            throw.spend_detective_die();
        }
    }

    pub fn detective_die_would_matter(&self, who: CharacterId) -> bool {
        self.verdict_after(|roll| roll.spend_detective_die(who)) != self.verdict()
    }

    /// Returns the verdict that the roll would have after `change`, without changing the roll.
    pub fn verdict_after(&self, change: impl FnOnce(&mut Self)) -> Verdict {
        let mut changed = self.clone();
        change(&mut changed);
        changed.verdict()
    }

    pub fn difficulty(&self) -> Option<Difficulty> {
        if let Self::Check(_, difficulty) | Self::Tally(_, difficulty) = self {
            Some(*difficulty)
        } else {
            None
        }
    }

    pub fn use_knack(&mut self, who: CharacterId, knack: Knack) {
        let difficulty = self.difficulty();
        if let Some(throw) = self.throw_of(who) {
            throw.use_knack(knack, difficulty);
        }
    }

    /// Returns the difference between two Ratings, or 0 unless there are exactly two throws.
    pub fn margin(&self) -> u32 {
        if let [one, other] = self.throws() {
            one.rating().abs_diff(other.rating())
        } else {
            0
        }
    }

    /// Returns whether this is a check or a Straight Test that fails however the dice fall.
    pub fn is_hopeless(&self) -> bool {
        match self {
            Self::Check(throw, difficulty) => !Throw {
                faces: vec![Face::SIX; throw.faces.len()],
                ..throw.clone()
            }
            .outcome(*difficulty)
            .passes(),
            Self::Straight(test) => test.value() < 1,
            _ => false,
        }
    }

    /// Returns the actor if they paid an Intimacy Point for a roll that cannot succeed.
    pub fn who_wasted_ip(&self) -> Option<CharacterId> {
        let is_paid = self.tests().iter().any(|it| it.forced)
            || self.throws().iter().any(|it| it.help == Some(Help::Forced));
        self.rollers()
            .first()
            .copied()
            .filter(|_| is_paid && self.is_hopeless())
    }

    /// Returns whether `who` failed, has had no help on this roll yet, and could get a better
    /// result by Forcing the Issue.
    pub fn forcing_could_help(&self, who: CharacterId) -> bool {
        match self {
            Self::Check(throw, difficulty) | Self::Tally(throw, difficulty) => {
                let best = Throw {
                    faces: vec![Face::SIX; throw.faces.len()],
                    ..throw.clone()
                };
                let now = throw.outcome(*difficulty);
                throw.who == Some(who)
                    && throw.help.is_none()
                    && !now.passes()
                    && best.outcome(*difficulty) != now
            }
            Self::Straight(test) => {
                test.who == Some(who) && !test.forced && !test.succeeds() && test.value() > 0
            }
            Self::Versus {
                tests: [actor, other],
                slack,
            } => {
                let Some(loser) = self
                    .failed_test()
                    .filter(|loser| loser.who == Some(who) && !loser.is_forfeit())
                else {
                    return false;
                };
                let behind = (actor.total() - other.total()).abs();
                let best = 6 - loser.face.pips().cast_signed();
                let softens = loser.who == actor.who && behind > *slack && behind - best <= *slack;
                !actor.forced && !other.forced && (behind <= best || softens)
            }
            Self::Rating(_) | Self::Contest(..) => false,
        }
    }

    /// Rolls the dice of `who` again, for Force the Issue.
    pub fn force(&mut self, who: CharacterId, dice: &mut dyn Dice) {
        if let Self::Straight(test) = self {
            test.force(dice);
        } else if let Self::Versus { tests, .. } = self {
            tests
                .iter_mut()
                .filter(|test| test.who == Some(who))
                .for_each(|test| test.force(dice));
        } else if let Some(throw) = self.throw_of(who) {
            throw.force(dice);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::dice::{LoadedDice, faces};

    const SAM: CharacterId = CharacterId(1);
    const VERA: CharacterId = CharacterId(2);

    fn throw(who: CharacterId, pips: &[u32]) -> Throw {
        Throw {
            who: Some(who),
            faces: faces(pips),
            ..Throw::default()
        }
    }

    fn check(pips: &[u32], level: u32, number: u32) -> Roll {
        Roll::Check(throw(SAM, pips), Difficulty::new(level, number).unwrap())
    }

    #[test]
    fn a_detective_die_matters_only_if_the_outcome_would_change() {
        assert!(check(&[5, 2, 1], 4, 2).detective_die_would_matter(SAM));
        assert!(!check(&[5, 2, 1], 4, 3).detective_die_would_matter(SAM));
        assert!(!check(&[5, 4, 4], 4, 1).detective_die_would_matter(SAM));
    }

    #[test]
    fn a_defender_who_tied_a_blow_has_nothing_to_gain() {
        let tied = |contest| Roll::Contest(contest, vec![throw(SAM, &[3]), throw(VERA, &[3])]);
        assert!(tied(Contest::Blow).detective_die_would_matter(SAM));
        assert!(!tied(Contest::Blow).detective_die_would_matter(VERA));
        assert!(tied(Contest::Even).detective_die_would_matter(VERA));
    }

    #[test]
    fn the_loser_decides_first() {
        let contest = Roll::Contest(Contest::Even, vec![throw(SAM, &[4]), throw(VERA, &[3])]);
        assert_eq!(contest.deciding_order(), [VERA, SAM]);
    }

    #[test]
    fn a_roll_takes_a_force_or_a_detective_die_but_never_both() {
        let mut forced = check(&[1, 1, 1], 4, 2);
        assert!(forced.forcing_could_help(SAM));
        forced.force(SAM, &mut LoadedDice(vec![5, 1, 1]));
        assert!(!forced.forcing_could_help(SAM) && !forced.detective_die_would_matter(SAM));

        let mut spent = check(&[1, 1, 1], 4, 2);
        spent.spend_detective_die(SAM);
        assert!(!spent.forcing_could_help(SAM) && !spent.detective_die_would_matter(SAM));
    }
}
