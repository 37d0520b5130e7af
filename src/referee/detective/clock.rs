//! This module moves the game clock, and applies the passing time to every active character.

use crate::{
    campaign::player_prefs::StandingOrder,
    referee::{both_games, prelude::*},
    rules::detective::upkeep::{
        UpkeepReport, UpkeepRules, {self},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum ClockEvent {
    Advanced {
        from: Time,
        reached: Time,
    },
    TimePassed(Vec<TimePassed>),
    StoppedAtDeath,
    /// The clock was set to this time, with no effect on any character.
    Jumped(Time),
}

/// What happened to one character while time passed.
#[derive(Clone, Debug, PartialEq)]
pub struct TimePassed {
    pub before: Character,
    pub after: Character,
    pub doings: UpkeepReport,
}

impl Referee<'_> {
    pub fn advance_clock(&mut self, until: Time) -> RuleResult {
        let from = self.campaign.clock;
        self.settle(|_| true)?;
        let lived = self.pass_time(until);
        let reached = self.campaign.clock;
        self.emit(ClockEvent::Advanced { from, reached });
        self.emit(ClockEvent::TimePassed(lived));
        if reached < until {
            self.emit(ClockEvent::StoppedAtDeath);
        }
        Ok(())
    }

    pub fn set_clock(&mut self, to: Time) {
        self.campaign.clock = to;
        self.emit(ClockEvent::Jumped(to));
    }

    /// Moves the clock to `until`, and returns what happened to each character. The clock stops
    /// early if a character dies of deprivation.
    pub fn pass_time(&mut self, until: Time) -> Vec<TimePassed> {
        let feels_wounds = both_games::plays_both(self.campaign);
        let Campaign {
            settings,
            prefs: seats,
            characters,
            clock,
            rights,
            ..
        } = &mut *self.campaign;
        let spends_die = |character: &Character| {
            character
                .player
                .and_then(|user| seats.get(&user))
                .is_some_and(|prefs| prefs.detective_dice == StandingOrder::Always)
        };
        let household = UpkeepRules {
            upkeep: settings.upkeep,
            prices: &settings.prices,
            penalties: settings.penalties,
            spends_die: &spends_die,
            wounds_apply: feels_wounds,
        };

        let mut cast: Vec<&mut Character> = characters
            .filter_mut(|it| !it.retired && !it.dead && !rights.is_player_removed(it))
            .collect();
        let before: Vec<Character> = cast.iter().map(|it| Character::clone(it)).collect();
        let mut passage = upkeep::advance(&mut cast, *clock, until, &household, self.dice);
        *clock = passage.reached;
        let lived = before
            .into_iter()
            .zip(cast)
            .map(|(before, after)| TimePassed {
                doings: passage.reports.remove(&before.id).unwrap_or_default(),
                before,
                after: after.clone(),
            });
        lived.collect()
    }
}
