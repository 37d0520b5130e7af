//! This module rolls Lie against Observe, and lets the GM change an NPC's Point of View after a
//! social roll.

use crate::{
    referee::{pending_roll::RollEvent, prelude::*, story::StoryError},
    rules::roll::Contest,
};

pub struct Bluff {
    pub by: CharacterId,
    pub target: CharacterId,
    /// The skill is Lie or Observe, and the target rolls the other of the two.
    pub skill: Skill,
    pub options: RollOptions,
    pub remark: Option<Phrase>,
}

impl Referee<'_> {
    pub fn bluff(
        &mut self,
        Bluff {
            by,
            target,
            skill,
            options,
            remark,
        }: Bluff,
    ) -> RuleResult {
        if by == target {
            return Err(StoryError::Oneself(by).into());
        }
        can_act::need_awake(self.campaign, target)?;
        if let Some(remark) = remark {
            self.emit(RollEvent::Remark(remark));
        }
        let answer = if skill == Skill::Lie {
            Skill::Observe
        } else {
            Skill::Lie
        };
        let throws = vec![
            self.throw(by, skill, &options)?,
            self.unpaid_throw(target, answer, &RollOptions::default())?,
        ];
        self.resolve(Rolled::new(
            Roll::Contest(Contest::Bluff, throws),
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
