//! This module handles what a fighter does in one turn: using a skill, doing a task, moving, taking
//! cover and releasing a hold.

use super::{
    combat,
    combat::{FightError, FightEvent},
};
use crate::referee::{Event, prelude::*};

/// The part of a turn that an action uses up. A turn allows one skill and one task.
#[derive(Clone, Copy, PartialEq)]
pub enum TurnPart {
    Skill,
    Task,
    /// The action uses up nothing, but is allowed only on the character's own turn.
    Free,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OutOfTurn {
    NotInFight(CharacterId),
    NotUp {
        who: CharacterId,
        up: Option<CharacterId>,
    },
    SkillUsed(CharacterId),
    TaskDone(CharacterId),
}

impl Referee<'_> {
    /// Uses up part of the actor's turn, if they or their target are in a fight in this channel. A
    /// player who acts out of turn gets an error, while a GM gets only a private warning.
    pub fn spend_turn(
        &mut self,
        who: CharacterId,
        target: Option<CharacterId>,
        part: TurnPart,
    ) -> RuleResult {
        let Some(combat) = &mut self.place_mut().combat else {
            return Ok(());
        };
        let wrong = if !combat.has(who) {
            if !target.is_some_and(|target| combat.has(target)) {
                return Ok(());
            }
            OutOfTurn::NotInFight(who)
        } else if combat.turn.who != Some(who) {
            OutOfTurn::NotUp {
                who,
                up: combat.turn.who,
            }
        } else if part == TurnPart::Skill && std::mem::replace(&mut combat.turn.skill_used, true) {
            OutOfTurn::SkillUsed(who)
        } else if part == TurnPart::Task && std::mem::replace(&mut combat.turn.task_done, true) {
            OutOfTurn::TaskDone(who)
        } else {
            combat.under_way = true;
            let id = combat.id;
            if self.get(who)?.is_npc() {
                self.take_charge(id.0);
            }
            self.close_initiative();
            return Ok(());
        };
        if !self.mover.is_gm {
            return Err(FightError::OutOfTurn(wrong).into());
        }
        self.emit(Event::Private(vec![FightEvent::OutOfTurn(wrong).into()]));
        Ok(())
    }

    /// Works like `spend_turn`, but fails if the character is not in a fight in this channel.
    fn spend_own_turn(&mut self, who: CharacterId, part: TurnPart) -> RuleResult {
        if !combat::combat_in(self.place())?.has(who) {
            return Err(FightError::OutOfTurn(OutOfTurn::NotInFight(who)).into());
        }
        self.spend_turn(who, None, part)
    }

    pub(super) fn after_action(&mut self, actor: CharacterId) {
        if self.place().whose_turn() == Some(actor) && !self.campaign.is_out(actor) {
            self.emit(FightEvent::TurnContinues);
        }
    }

    /// Returns the feet that `who` has moved in this fight, as `[earlier moves, latest move]`.
    /// Moving away is positive, and moving closer is negative.
    pub fn feet_moved(
        &mut self,
        channel: ChannelId,
        who: Option<CharacterId>,
    ) -> Option<&mut [i32; 2]> {
        let combat = self.campaign.places.get_mut(&channel)?.combat.as_mut()?;
        combat
            .order
            .iter_mut()
            .find(|it| Some(it.who) == who)
            .map(|it| &mut it.moved)
    }

    /// Fails if the character is in a fight, unless they are unable to take turns in it or the
    /// mover is a GM.
    pub fn need_no_fight(&self, who: CharacterId) -> RuleResult {
        if self.campaign.is_fighting(who) && !self.campaign.is_out(who) && !self.mover.is_gm {
            return Err(FightError::InAFight(who).into());
        }
        Ok(())
    }

    /// Moves a fighter by their Flee Rating in feet if `away`, or else closer by their Chase
    /// Rating.
    pub fn move_in_fight(
        &mut self,
        who: CharacterId,
        away: bool,
        options: &RollOptions,
    ) -> RuleResult {
        self.spend_own_turn(who, TurnPart::Skill)?;
        if let Some([earlier, last]) = self.feet_moved(self.mover.channel, Some(who)) {
            *earlier = earlier.saturating_add(std::mem::take(last));
        }
        let throw = self.throw(who, if away { Skill::Flee } else { Skill::Chase }, options)?;
        self.resolve(Rolled::new(Roll::Rating(throw), Consequence::Move { away }))?;
        self.leave_position(who)?;
        self.after_action(who);
        if away {
            self.emit(FightEvent::RanOff(who));
        }
        Ok(())
    }

    pub fn do_task(&mut self, who: CharacterId, what: Phrase) -> RuleResult {
        self.spend_own_turn(who, TurnPart::Task)?;
        self.emit(FightEvent::Task { who, what });
        self.after_action(who);
        Ok(())
    }

    pub fn take_cover(&mut self, who: CharacterId, taken: bool) -> RuleResult {
        if std::mem::replace(&mut self.get_mut(who)?.detective.stance.in_cover, taken) == taken {
            return Err(FightError::CoverUnchanged { who, taken }.into());
        }
        self.spend_turn(who, None, TurnPart::Free)?;
        self.campaign.mark_scene_eventful(who);
        self.emit(FightEvent::Cover { who, taken });
        self.after_action(who);
        Ok(())
    }

    pub fn release(&mut self, holder: CharacterId) -> RuleResult {
        if self.campaign.held_by(holder).is_empty() {
            return Err(FightError::HoldsNobody(holder).into());
        }
        self.let_go(holder)?;
        self.spend_turn(holder, None, TurnPart::Free)?;
        self.after_action(holder);
        Ok(())
    }

    fn let_go(&mut self, holder: CharacterId) -> RuleResult {
        for who in self.campaign.held_by(holder) {
            self.settle_for(who)?;
            self.get_mut(who)?.detective.stance.release();
            self.emit(FightEvent::LetGo { holder, who });
        }
        Ok(())
    }

    /// Makes a character who moves leave their cover and release anyone whom they hold.
    pub(super) fn leave_position(&mut self, who: CharacterId) -> RuleResult {
        self.break_cover(who)?;
        self.let_go(who)
    }

    pub fn break_cover(&mut self, who: CharacterId) -> RuleResult {
        if std::mem::take(&mut self.get_mut(who)?.detective.stance.in_cover) {
            self.emit(FightEvent::LostCover(who));
        }
        Ok(())
    }
}
