//! This module keeps the turn order of a fight, and tracks whose turn it is.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::{
    ids::{CharacterId, CombatId, TurnId},
    limit::Few,
    rules::dice::{Dice, Face},
};

pub const MOST_COMBATANTS: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Combatant {
    pub who: CharacterId,
    pub initiative: u32,
    pub observe: u32,
    /// These dice break ties in initiative. Another is added each time that a tie remains.
    pub roll_off: Vec<Face>,
    /// These are the distances in feet that the combatant has moved away: first the total of all
    /// earlier moves, then the latest move. The latest is kept apart because its roll may still
    /// change.
    #[serde(default)]
    pub moved: [i32; 2],
}

impl Combatant {
    pub fn new(who: CharacterId, initiative: u32, observe: u32) -> Self {
        Self {
            who,
            initiative,
            observe,
            roll_off: Vec::new(),
            moved: [0; 2],
        }
    }

    pub fn feet_away(&self) -> i32 {
        self.moved[0].saturating_add(self.moved[1])
    }

    fn precedence(&self, other: &Self) -> Ordering {
        (other.initiative, other.observe, &other.roll_off).cmp(&(
            self.initiative,
            self.observe,
            &self.roll_off,
        ))
    }

    /// Returns whether this combatant needs another roll-off die to break a tie with `other`.
    fn is_tied_with(&self, other: &Self) -> bool {
        self.who != other.who
            && (self.initiative, self.observe) == (other.initiative, other.observe)
            && other.roll_off.starts_with(&self.roll_off)
    }
}

/// In a turn, a character may use one skill and do one task, such as opening a door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub id: TurnId,
    pub who: Option<CharacterId>,
    pub skill_used: bool,
    pub task_done: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Combat {
    pub id: CombatId,
    pub order: Few<Combatant, MOST_COMBATANTS>,
    pub round: u32,
    pub turn: Turn,
    /// This is false until someone acts or passes. Until then, the turn belongs to whoever has the
    /// best initiative so far.
    pub under_way: bool,
}

impl Combat {
    pub fn new(id: CombatId) -> Self {
        Self {
            id,
            round: 1,
            ..Self::default()
        }
    }

    pub fn position(&self, who: CharacterId) -> Option<usize> {
        self.order.iter().position(|combatant| combatant.who == who)
    }

    pub fn has(&self, who: CharacterId) -> bool {
        self.position(who).is_some()
    }

    /// Adds combatants in order of initiative, rolling dice to break ties. The combatants who were
    /// already in the fight keep their relative order.
    pub fn join(&mut self, newcomers: impl IntoIterator<Item = Combatant>, dice: &mut dyn Dice) {
        self.order.extend(newcomers);
        loop {
            let is_tied = |one: &Combatant| self.order.iter().any(|other| one.is_tied_with(other));
            let tied: Vec<bool> = self.order.iter().map(is_tied).collect();
            if !tied.contains(&true) {
                break;
            }
            for (combatant, _) in self.order.iter_mut().zip(tied).filter(|(_, tied)| *tied) {
                combatant.roll_off.push(dice.face());
            }
        }
        self.order.sort_by(Combatant::precedence);
    }

    /// Gives a combatant a new initiative, and moves them to the matching place in the order.
    pub fn set_initiative(&mut self, who: CharacterId, initiative: u32, dice: &mut dyn Dice) {
        if let Some(at) = self.position(who) {
            let observe = self.order.remove(at).observe;
            self.join([Combatant::new(who, initiative, observe)], dice);
        }
    }

    /// Returns whether raising the initiative of `who` to this value would tie with or overtake the
    /// combatant just before them.
    pub fn would_move_up(&self, who: CharacterId, initiative: u32) -> bool {
        let pair = self.order.windows(2).find(|pair| pair[1].who == who);
        pair.is_some_and(|pair| {
            initiative > pair[1].initiative
                && (initiative, pair[1].observe) >= (pair[0].initiative, pair[0].observe)
        })
    }

    pub fn remove(&mut self, who: CharacterId) {
        self.order.retain(|combatant| combatant.who != who);
        if self.turn.who == Some(who) {
            self.turn.who = None;
        }
    }

    /// Gives the turn to the first combatant who can act, if the fight is not under way or nobody
    /// has the turn.
    pub fn assign_turn(&mut self, id: TurnId, is_out: impl Fn(CharacterId) -> bool) {
        let first = self
            .order
            .iter()
            .map(|combatant| combatant.who)
            .find(|&who| !is_out(who));
        if (!self.under_way || self.turn.who.is_none()) && first != self.turn.who {
            self.turn = Turn {
                id,
                who: first,
                ..Turn::default()
            };
        }
    }

    /// Passes the turn to the next combatant who can act, and returns the combatants who were
    /// skipped.
    pub fn next(&mut self, id: TurnId, is_out: impl Fn(CharacterId) -> bool) -> Vec<CharacterId> {
        let from = self
            .turn
            .who
            .and_then(|who| self.position(who))
            .map_or(0, |at| at + 1);
        let coming = self
            .order
            .iter()
            .map(|combatant| combatant.who)
            .cycle()
            .skip(from)
            .take(self.order.len());
        let skipped: Vec<CharacterId> = coming.clone().take_while(|&who| is_out(who)).collect();
        let who = coming.clone().nth(skipped.len());
        if who.is_some() && from + skipped.len() >= self.order.len() {
            self.round += 1;
        }
        self.turn = Turn {
            id,
            who,
            ..Turn::default()
        };
        self.under_way = true;
        skipped
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::{dice::LoadedDice, seeded};

    fn combat(rolls: &[(u32, u32)], roll_off: &[u32]) -> Combat {
        let mut combat = Combat::new(CombatId(1));
        let combatants = (1..)
            .zip(rolls)
            .map(|(id, &(rating, observe))| Combatant::new(CharacterId(id), rating, observe));
        combat.join(combatants, &mut LoadedDice(roll_off.to_vec()));
        combat.assign_turn(TurnId(1), |_| false);
        combat
    }

    fn order(combat: &Combat) -> Vec<u64> {
        combat
            .order
            .iter()
            .map(|combatant| combatant.who.0)
            .collect()
    }

    #[test]
    fn ties_go_to_the_higher_observe_then_to_a_roll_off() {
        assert_eq!(order(&combat(&[(5, 1), (5, 2), (9, 1)], &[])), [3, 2, 1]);
        assert_eq!(order(&combat(&[(5, 1), (5, 1)], &[3, 3, 2, 6])), [2, 1]);
    }

    #[test]
    fn a_latecomer_slots_in_without_moving_the_others_or_the_turn() {
        let mut fight = combat(&[(5, 1), (5, 1)], &[2, 6]);
        fight.next(TurnId(2), |_| false);
        fight.join(
            [Combatant::new(CharacterId(3), 5, 1)],
            &mut LoadedDice(vec![4]),
        );
        fight.assign_turn(TurnId(3), |_| false);
        assert_eq!(
            (order(&fight), fight.turn.who),
            (vec![2, 3, 1], Some(CharacterId(1)))
        );
    }

    #[test]
    fn those_who_are_out_are_skipped() {
        let mut fight = combat(&[(9, 1), (8, 1), (7, 1)], &[]);
        assert_eq!(
            fight.next(TurnId(2), |who| who.0 != 1),
            [CharacterId(2), CharacterId(3)]
        );
        assert_eq!((fight.turn.who, fight.round), (Some(CharacterId(1)), 2));
        fight.next(TurnId(3), |_| true);
        assert_eq!((fight.turn.who, fight.round), (None, 2));
    }

    proptest! {
        #![proptest_config(seeded(128))]

        #[test]
        fn a_round_gives_everyone_one_turn_from_highest_to_lowest(
            rolls in prop::collection::vec((0..5_u32, 1..3_u32), 1..12), roll_off in prop::collection::vec(1..=6_u32, 200),
        ) {
            let mut fight = combat(&rolls, &roll_off);
            let mut turns = Vec::new();
            while fight.round == 1 {
                turns.push(fight.turn.who.unwrap().0 as usize - 1);
                fight.next(TurnId(0), |_| false);
            }
            prop_assert!(turns.is_sorted_by(|&one, &other| rolls[one] >= rolls[other]));
            turns.sort_unstable();
            prop_assert_eq!(turns, (0..rolls.len()).collect::<Vec<_>>());
        }
    }
}
