//! This module lets the abilities of a Versus Test between two players be changed after the roll,
//! until the test stands.

use super::StoryEvent;
use crate::{
    referee::{dice_pool::test_of, pending_roll::RollError, prelude::*},
    rules::{modifiers::Cause, story::test::Test},
};

impl Referee<'_> {
    /// Keeps a Versus Test between two players pending, so that its abilities can be changed. A
    /// test that could be Forced is pending already, and is not stored twice.
    pub(super) fn leave_open(&mut self, roll: Roll, is_changed: bool) {
        let involved = roll.rollers();
        let players = Vec::from_iter(
            involved
                .iter()
                .filter_map(|&who| self.get(who).ok()?.player),
        );
        let kept = self
            .campaign
            .pending_rolls
            .iter()
            .find(|(_, it)| it.roll == roll)
            .map(|it| *it.0);
        if !matches!(players[..], [one, other] if one != other) || self.was_forced_by_orders() {
            return;
        }
        let id = kept.unwrap_or_else(|| {
            let id = self.campaign.new_id();
            let channel = self.mover.channel;
            let decided = involved.clone();
            let stake = Consequence::Nothing;
            let decision = PendingRoll {
                channel,
                roll,
                consequence: stake,
                involved,
                decided,
                can_earn: false,
                hidden: None,
            };
            self.campaign.pending_rolls.insert(id, decision);
            id
        });
        self.emit(StoryEvent::Open { id, is_changed });
    }

    fn was_forced_by_orders(&self) -> bool {
        use crate::referee::{Event, pending_roll::RollEvent};
        self.events
            .iter()
            .any(|it| matches!(it, Event::Roll(RollEvent::Forced { .. })))
    }

    /// Scores a pending Versus Test again with different abilities and the same dice.
    pub fn change_abilities(&mut self, id: PendingRollId, abilities: [Ability; 2]) -> RuleResult {
        let mut decision = self
            .campaign
            .pending_rolls
            .remove(&id)
            .ok_or(RollError::Settled)?;
        let Roll::Versus { tests, .. } = &mut decision.roll else {
            return Err(RollError::Settled.into());
        };
        for (test, ability) in tests.iter_mut().zip(abilities) {
            let typed = test
                .modifiers
                .parts()
                .iter()
                .filter(|it| it.0 == Cause::Situation);
            let options = RollOptions {
                modifier: typed.map(|it| it.1).sum(),
                ..RollOptions::default()
            };
            let changed = test_of(
                self.campaign,
                self.get(test.who.unwrap_or_default())?,
                ability,
                &options,
            );
            *test = Test {
                face: test.face,
                forced: test.forced,
                ..changed
            };
        }
        decision.decided.clear();
        self.emit(StoryEvent::Changed(abilities));
        let roll = decision.roll.clone();
        self.advance_roll(decision, true)?;
        self.leave_open(roll, true);
        Ok(())
    }
}
