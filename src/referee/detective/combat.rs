//! This module starts and ends fights, and keeps track of who is in each and whose turn it is.

use super::turn::{OutOfTurn, TurnPart};
use crate::{
    campaign::channel_state::ChannelState,
    ids::{CombatId, TurnId},
    referee::{counters::FighterState, prelude::*},
    rules::detective::combat::{Combat, Combatant, MOST_COMBATANTS},
};

#[derive(Clone, Debug, PartialEq)]
pub enum FightEvent {
    Begun,
    Initiative(Throw),
    /// These combatants tied on initiative, and rolled again to break the tie.
    RollOff(Vec<Combatant>),
    /// The current fighter has acted, and their turn is not over.
    TurnContinues,
    OutOfTurn(OutOfTurn),
    Moved {
        feet: u32,
        away: bool,
    },
    /// This fighter moved away, so the others are offered a chase.
    RanOff(CharacterId),
    Task {
        who: CharacterId,
        what: Phrase,
    },
    Cover {
        who: CharacterId,
        taken: bool,
    },
    /// The character left cover by moving, or through an attack at close quarters.
    LostCover(CharacterId),
    LetGo {
        holder: CharacterId,
        who: CharacterId,
    },
    Left(Vec<CharacterId>),
    ChaseTakesOver,
    /// The fight is over because its last fighter has left.
    Emptied,
    Ended {
        rounds: u32,
        fighters: Vec<FighterState>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FightError {
    NoFight,
    UnderWay,
    Full,
    InAlready(CharacterId),
    /// The character cannot leave the fight because they are not in it.
    NotIn(CharacterId),
    OutOfTurn(OutOfTurn),
    /// The character is in a fight, so they cannot do something slow such as resting or shopping.
    InAFight(CharacterId),
    CoverUnchanged {
        who: CharacterId,
        taken: bool,
    },
    HoldsNobody(CharacterId),
}

pub fn combat_in(place: &ChannelState) -> RuleResult<&Combat> {
    Ok(place.combat.as_ref().ok_or(FightError::NoFight)?)
}

/// Returns whether the fight looks finished, as a hint for the GM. It assumes that players'
/// characters fight NPCs, or that everyone fights alone if only one kind is present.
pub fn is_decided(campaign: &Campaign, combat: &Combat) -> bool {
    let fighters = combat
        .order
        .iter()
        .filter_map(|it| campaign.get(it.who).ok());
    let (npcs, played): (Vec<&Character>, Vec<&Character>) = fighters.partition(|it| it.is_npc());
    let standing = |side: &[&Character]| side.iter().filter(|it| !it.is_helpless()).count();
    if npcs.is_empty() || played.is_empty() {
        combat.order.len() > 1 && standing(&npcs) + standing(&played) <= 1
    } else {
        standing(&npcs) == 0 || standing(&played) == 0
    }
}

impl Referee<'_> {
    pub fn start_fight(&mut self, fighters: &[CharacterId], options: &RollOptions) -> RuleResult {
        if self.place().combat.is_some() {
            return Err(FightError::UnderWay.into());
        }
        let id: CombatId = self.campaign.new_id();
        self.take_charge(id.0);
        self.place_mut().combat = Some(Combat::new(id));
        self.emit(FightEvent::Begun);
        self.roll_initiative(fighters, options)
    }

    pub fn join_fight(&mut self, newcomers: &[CharacterId], options: &RollOptions) -> RuleResult {
        self.roll_initiative(newcomers, options)
    }

    fn roll_initiative(&mut self, newcomers: &[CharacterId], options: &RollOptions) -> RuleResult {
        if combat_in(self.place())?.order.len() + newcomers.len() > MOST_COMBATANTS {
            return Err(FightError::Full.into());
        }
        let mut combatants = Vec::new();
        let mut throws = Vec::new();
        for &who in newcomers {
            can_act::need_alive(self.campaign, who)?;
            if self.place().is_fighting(who) {
                return Err(FightError::InAlready(who).into());
            }
            let throw = self.unpaid_throw(who, Skill::Observe, options)?;
            self.emit(FightEvent::Initiative(throw.clone()));
            combatants.push(Combatant::new(
                who,
                throw.rating(),
                self.get(who)?.detective.level(Skill::Observe),
            ));
            self.campaign.mark_scene_eventful(who);
            self.campaign.count_luck(&Roll::Rating(throw.clone()));
            throws.push((who, throw));
        }
        self.expire_offers(newcomers);
        self.add_to_order(combatants, newcomers)?;
        // A Detective Die is offered only to those whom it would move up the turn order.
        for (who, throw) in throws {
            let mut better = throw.clone();
            better.spend_detective_die();
            let combat = combat_in(self.place())?;
            if combat.would_move_up(who, better.rating()) {
                let rolled = Rolled::new(Roll::Rating(throw), Consequence::Initiative(combat.id));
                self.resolve(Rolled {
                    was_shown: true,
                    ..rolled
                })?;
            }
        }
        Ok(())
    }

    fn add_to_order(
        &mut self,
        combatants: Vec<Combatant>,
        newcomers: &[CharacterId],
    ) -> RuleResult {
        let channel = self.mover.channel;
        let combat = self
            .campaign
            .channel_state_mut(channel)
            .combat
            .as_mut()
            .ok_or(FightError::NoFight)?;
        combat.join(combatants, self.dice);
        let mut tied = combat.order.clone();
        tied.retain(|it| newcomers.contains(&it.who) && !it.roll_off.is_empty());
        if !tied.is_empty() {
            self.emit(FightEvent::RollOff(tied.0));
        }
        self.change_order(channel, |combat, turn, is_out| {
            combat.assign_turn(turn, is_out)
        });
        Ok(())
    }

    /// Calls `change` with the channel's combat, a new turn id, and a function that says whether a
    /// character is unable to take a turn. Does nothing if the channel has no combat.
    fn change_order(
        &mut self,
        channel: ChannelId,
        change: impl FnOnce(&mut Combat, TurnId, &dyn Fn(CharacterId) -> bool),
    ) {
        let turn = self.campaign.new_id();
        if let Some(mut combat) = self.campaign.channel_state_mut(channel).combat.take() {
            change(&mut combat, turn, &|who| self.campaign.is_out(who));
            self.campaign.channel_state_mut(channel).combat = Some(combat);
        }
    }

    /// Applies a Detective Die that was spent on initiative.
    pub fn improve_initiative(&mut self, pending: &PendingRoll, id: CombatId) -> RuleResult {
        if let [
            throw @ Throw {
                who: Some(who),
                help: Some(_),
                ..
            },
        ] = pending.roll.throws()
            && let Some(combat) = &mut self.campaign.channel_state_mut(pending.channel).combat
            && combat.id == id
        {
            combat.set_initiative(*who, throw.rating(), self.dice);
            self.change_order(pending.channel, |combat, turn, is_out| {
                combat.assign_turn(turn, is_out)
            });
        }
        Ok(())
    }

    /// Withdraws this channel's offers to improve initiative, which last only until someone acts.
    pub(super) fn close_initiative(&mut self) {
        let channel = self.mover.channel;
        self.campaign.pending_rolls.retain(|_, it| {
            it.channel != channel || !matches!(it.consequence, Consequence::Initiative(_))
        });
    }

    fn states(&self, combat: &Combat) -> Vec<FighterState> {
        combat
            .order
            .iter()
            .filter_map(|it| self.get(it.who).ok())
            .map(FighterState::of)
            .collect()
    }

    pub fn leave_fight(&mut self, leavers: &[CharacterId]) -> RuleResult {
        if let Some(&outsider) = leavers.iter().find(|&&who| !self.place().is_fighting(who)) {
            return Err(FightError::NotIn(outsider).into());
        }
        self.emit(FightEvent::Left(leavers.to_vec()));
        self.remove_fighters(self.mover.channel, leavers)
    }

    pub fn leave_every_fight(&mut self, who: CharacterId) -> RuleResult {
        let fights = self
            .campaign
            .places
            .iter()
            .filter(|(_, place)| place.is_fighting(who));
        let channels: Vec<ChannelId> = fights.map(|(channel, _)| *channel).collect();
        channels
            .into_iter()
            .try_for_each(|channel| self.remove_fighters(channel, &[who]))
    }

    /// Takes the runners out of the turn order as a chase begins, which uses the actor's skill for
    /// the turn. Does nothing if no runner is in a fight here.
    pub(super) fn hand_over_to_chase(
        &mut self,
        actor: CharacterId,
        runners: &[CharacterId],
    ) -> RuleResult {
        let leavers: Vec<CharacterId> = runners
            .iter()
            .copied()
            .filter(|&who| self.place().is_fighting(who))
            .collect();
        let Some(&first) = leavers.first() else {
            return Ok(());
        };
        self.spend_turn(actor, Some(first), TurnPart::Skill)?;
        self.emit(FightEvent::ChaseTakesOver);
        self.remove_fighters(self.mover.channel, &leavers)
    }

    fn remove_fighters(&mut self, channel: ChannelId, leavers: &[CharacterId]) -> RuleResult {
        let passes = self
            .campaign
            .channel_state(channel)
            .whose_turn()
            .is_some_and(|who| leavers.contains(&who));
        if passes {
            self.settle(|pending| pending.channel == channel && pending.involves_any(leavers))?;
        }
        leavers
            .iter()
            .try_for_each(|&who| self.clear_fight_state(who))?;
        self.change_order(channel, |combat, turn, is_out| {
            if passes {
                combat.next(turn, |who| is_out(who) || leavers.contains(&who));
            }
            leavers.iter().for_each(|&who| combat.remove(who));
        });
        if self
            .campaign
            .channel_state_mut(channel)
            .combat
            .take_if(|combat| combat.order.is_empty())
            .is_some()
        {
            self.emit(FightEvent::Emptied);
        }
        Ok(())
    }

    /// Clears what a character keeps only during a fight: cover, a run of wrestling losses, a
    /// queued action, and any offer to change an initiative or movement roll.
    pub fn clear_fight_state(&mut self, who: CharacterId) -> RuleResult {
        let stance = &mut self.get_mut(who)?.detective.stance;
        stance.in_cover = false;
        stance.losing_to.clear();
        for prefs in self.campaign.prefs.values_mut() {
            prefs.queued.take_if(|queued| queued.who == who);
        }
        let is_of_fight = |it: &PendingRoll| {
            matches!(
                it.consequence,
                Consequence::Initiative(_) | Consequence::Move { .. }
            )
        };
        self.campaign
            .pending_rolls
            .retain(|_, it| !(is_of_fight(it) && it.involved.contains(&who)));
        Ok(())
    }

    /// Ends the turn of any fighter who is unconscious or dead, in every channel. A fight is left
    /// alone while one of its rolls is waiting.
    pub fn skip_downed_turns(&mut self) {
        let campaign = &*self.campaign;
        let is_stuck = |combat: &Combat| {
            combat.turn.who.is_some_and(|who| campaign.is_out(who))
                && combat
                    .order
                    .iter()
                    .all(|it| campaign.waiting_rolls(it.who).next().is_none())
        };
        let stuck = campaign
            .places
            .iter()
            .filter(|(_, place)| place.combat.as_ref().is_some_and(is_stuck));
        for channel in Vec::from_iter(stuck.map(|(channel, _)| *channel)) {
            self.next_turn(channel);
        }
    }

    fn next_turn(&mut self, channel: ChannelId) {
        self.campaign.pending_rolls.retain(|_, it| {
            it.channel != channel || !matches!(it.consequence, Consequence::Move { .. })
        });
        self.change_order(channel, |combat, turn, is_out| {
            drop(combat.next(turn, is_out))
        });
    }

    fn settle_fight(&mut self) -> RuleResult {
        let fighters: Vec<CharacterId> = combat_in(self.place())?
            .order
            .iter()
            .map(|it| it.who)
            .collect();
        let channel = self.mover.channel;
        self.close_initiative();
        self.settle(|pending| pending.channel == channel && pending.involves_any(&fighters))
    }

    pub fn pass_turn(&mut self) -> RuleResult {
        self.settle_fight()?;
        self.next_turn(self.mover.channel);
        Ok(())
    }

    pub fn end_fight(&mut self) -> RuleResult {
        self.settle_fight()?;
        let combat = self.place_mut().combat.take().unwrap_or_default();
        combat
            .order
            .iter()
            .try_for_each(|it| self.clear_fight_state(it.who))?;
        self.emit(FightEvent::Ended {
            rounds: combat.round,
            fighters: self.states(&combat),
        });
        Ok(())
    }
}
