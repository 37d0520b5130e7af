//! This module starts and ends fights, and keeps track of who is in each and whose turn it is.

use super::turn::{OutOfTurn, TurnPart};
use crate::{
    campaign::place::ChannelState,
    ids::{CombatId, TurnId},
    referee::{counters::State, prelude::*},
    rules::detective::combat::{Combat, Combatant, MOST_COMBATANTS},
};

#[derive(Clone, Debug, PartialEq)]
pub enum FightEvent {
    Begun,
    Initiative(Throw),
    /// These combatants tied on initiative, and rolled again to break the tie.
    RollOff(Vec<Combatant>),
    /// The current fighter has acted, and their turn is not over.
    GoesOn,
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
        fighters: Vec<State>,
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
    NoPeace(CharacterId),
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
            let throw = self.answering_throw(who, Skill::Observe, options)?;
            self.emit(FightEvent::Initiative(throw.clone()));
            combatants.push(Combatant::new(
                who,
                throw.rating(),
                self.get(who)?.detective.level(Skill::Observe),
            ));
            self.campaign.stir_scene_of(who);
            self.campaign.count_luck(&Roll::Rating(throw.clone()));
            throws.push((who, throw));
        }
        self.lapse(newcomers);
        self.slot_in(combatants, newcomers)?;
        // A Detective Die is offered only to those whom it would move up the turn order.
        for (who, throw) in throws {
            let mut better = throw.clone();
            better.spend_detective_die();
            let combat = combat_in(self.place())?;
            if combat.would_gain(who, better.rating()) {
                let rolled = Rolled::new(Roll::Rating(throw), Consequence::Initiative(combat.id));
                self.resolve(Rolled {
                    is_old: true,
                    ..rolled
                })?;
            }
        }
        Ok(())
    }

    fn slot_in(&mut self, combatants: Vec<Combatant>, newcomers: &[CharacterId]) -> RuleResult {
        let channel = self.mover.channel;
        let combat = self
            .campaign
            .place_mut(channel)
            .combat
            .as_mut()
            .ok_or(FightError::NoFight)?;
        combat.join(combatants, self.dice);
        let mut tied = combat.order.clone();
        tied.retain(|it| newcomers.contains(&it.who) && !it.roll_off.is_empty());
        if !tied.is_empty() {
            self.emit(FightEvent::RollOff(tied.0));
        }
        self.change_order(channel, |combat, turn, is_out| combat.open(turn, is_out));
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
        if let Some(mut combat) = self.campaign.place_mut(channel).combat.take() {
            change(&mut combat, turn, &|who| self.campaign.is_out(who));
            self.campaign.place_mut(channel).combat = Some(combat);
        }
    }

    /// Applies a Detective Die that was spent on initiative.
    pub fn improve_initiative(&mut self, decision: &PendingRoll, id: CombatId) -> RuleResult {
        if let [
            throw @ Throw {
                who: Some(who),
                help: Some(_),
                ..
            },
        ] = decision.trial.throws()
            && let Some(combat) = &mut self.campaign.place_mut(decision.channel).combat
            && combat.id == id
        {
            combat.reslot(*who, throw.rating(), self.dice);
            self.change_order(decision.channel, |combat, turn, is_out| {
                combat.open(turn, is_out)
            });
        }
        Ok(())
    }

    /// Withdraws this channel's offers to improve initiative, which last only until someone acts.
    pub(super) fn close_initiative(&mut self) {
        let channel = self.mover.channel;
        self.campaign.decisions.retain(|_, it| {
            it.channel != channel || !matches!(it.stake, Consequence::Initiative(_))
        });
    }

    fn states(&self, combat: &Combat) -> Vec<State> {
        combat
            .order
            .iter()
            .filter_map(|it| self.get(it.who).ok())
            .map(State::of)
            .collect()
    }

    pub fn leave_fight(&mut self, leavers: &[CharacterId]) -> RuleResult {
        if let Some(&outsider) = leavers.iter().find(|&&who| !self.place().is_fighting(who)) {
            return Err(FightError::NotIn(outsider).into());
        }
        self.emit(FightEvent::Left(leavers.to_vec()));
        self.take_out(self.mover.channel, leavers)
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
            .try_for_each(|channel| self.take_out(channel, &[who]))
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
        self.take_out(self.mover.channel, &leavers)
    }

    fn take_out(&mut self, channel: ChannelId, leavers: &[CharacterId]) -> RuleResult {
        let passes = self
            .campaign
            .place(channel)
            .whose_turn()
            .is_some_and(|who| leavers.contains(&who));
        if passes {
            self.settle(|decision| decision.channel == channel && decision.involves_any(leavers))?;
        }
        leavers.iter().try_for_each(|&who| self.lower_guard(who))?;
        self.change_order(channel, |combat, turn, is_out| {
            if passes {
                combat.next(turn, |who| is_out(who) || leavers.contains(&who));
            }
            leavers.iter().for_each(|&who| combat.remove(who));
        });
        if self
            .campaign
            .place_mut(channel)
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
    pub fn lower_guard(&mut self, who: CharacterId) -> RuleResult {
        let stance = &mut self.get_mut(who)?.detective.stance;
        stance.in_cover = false;
        stance.losing_to.clear();
        for seat in self.campaign.seats.values_mut() {
            seat.queued.take_if(|queued| queued.who == who);
        }
        let is_of_fight = |it: &PendingRoll| {
            matches!(
                it.stake,
                Consequence::Initiative(_) | Consequence::Move { .. }
            )
        };
        self.campaign
            .decisions
            .retain(|_, it| !(is_of_fight(it) && it.involved.contains(&who)));
        Ok(())
    }

    /// Ends the turn of any fighter who is unconscious or dead, in every channel. A fight is left
    /// alone while one of its rolls is waiting.
    pub fn pass_over_the_fallen(&mut self) {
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
        self.campaign
            .decisions
            .retain(|_, it| it.channel != channel || !matches!(it.stake, Consequence::Move { .. }));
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
        self.settle(|decision| decision.channel == channel && decision.involves_any(&fighters))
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
            .try_for_each(|it| self.lower_guard(it.who))?;
        self.emit(FightEvent::Ended {
            rounds: combat.round,
            fighters: self.states(&combat),
        });
        Ok(())
    }
}
