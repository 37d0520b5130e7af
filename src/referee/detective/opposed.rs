//! This module rolls one character's skill against another's, and lets the GM change an NPC's Point
//! of View after a social roll.

use crate::{
    referee::{pending_roll::RollEvent, prelude::*, story::StoryError},
    rules::roll::Contest,
};

impl Referee<'_> {
    /// Compares a Rating by `by` with a Rating by `target`, each in their own skill.
    pub fn oppose(
        &mut self,
        (by, skill): (CharacterId, Skill),
        (target, answer): (CharacterId, Skill),
        options: &RollOptions,
    ) -> RuleResult {
        if by == target {
            return Err(StoryError::Oneself(by).into());
        }
        if skill.is_physical() {
            can_act::need_free(self.campaign, by)?;
        }
        can_act::need_awake(self.campaign, target)?;
        let contest = match (skill, answer) {
            (Skill::Lie, Skill::Observe) | (Skill::Observe, Skill::Lie) => Contest::Bluff,
            _ => Contest::Opposed,
        };
        let throws = vec![
            self.throw(by, skill, options)?,
            self.unpaid_throw(target, answer, &RollOptions::default())?,
        ];
        self.resolve(Rolled::new(
            Roll::Contest(contest, throws),
            Consequence::Nothing,
        ))?;
        self.make_impression(by, skill, target);
        self.make_impression(target, answer, by);
        Ok(())
    }

    /// Offers the GM a change to an NPC's Point of View, if a player's character has used Charm,
    /// Intimidate or Lie on that NPC.
    pub fn make_impression(&mut self, by: CharacterId, skill: Skill, on: CharacterId) {
        let is_npc = |who| self.get(who).is_ok_and(|it| it.is_npc());
        if skill.is_social() && is_npc(on) && !is_npc(by) {
            self.emit(RollEvent::Impression { by, on });
        }
    }
}
