//! This module handles the timers for play by post. A nudge pings the players for whom the game is
//! waiting, and a deadline moves the game on without them.

use crate::{
    campaign::timers::{Awaited, TimerKind, Wait},
    ids::CalledRollId,
    referee::{case::ruling::RulingEvent, prelude::*},
};

#[derive(Clone, Debug, PartialEq)]
pub enum WaitEvent {
    Called {
        id: CalledRollId,
        owed: Vec<(CharacterId, Phrase)>,
        target: Option<CharacterId>,
    },
    /// Undo has brought this called roll back, so it is owed again.
    Reopened(CalledRollId),
    Nudged {
        wait: Wait,
        users: Vec<UserId>,
        deadline: Option<i64>,
    },
    TimeUp(Wait),
    /// Nobody has acted for a whole round, so the timers stop until someone does.
    Paused,
}

/// What the caller still has to do after a timer has fired.
#[derive(Clone, Debug, PartialEq)]
pub enum TimerOutcome {
    Done,
    /// There was nobody to ping who accepts nudges, so nothing is to be posted.
    Silent,
    /// The deadline has passed, and the caller must make these characters' called rolls for them.
    RollFor(CalledRollId, Vec<CharacterId>),
}

impl Referee<'_> {
    /// Starts and stops timers to match who is being waited for. Returns the timers that are new.
    pub fn update_timers(&mut self, now: i64) -> Vec<crate::campaign::timers::WaitTimer> {
        if self
            .mover
            .user
            .is_some_and(|user| self.campaign.rights.admits(user))
        {
            self.campaign.timers.unattended.remove(&self.mover.channel);
        }
        self.campaign.update_timers(now)
    }

    /// Fires the nudge or the deadline that is due in the mover's channel, if there is one. `now`
    /// is real time, not game time.
    pub fn fire_timer(&mut self, now: i64) -> RuleResult<TimerOutcome> {
        // A timer's interaction id is derived from the serial, so each firing must change it.
        self.campaign.serial += 1;
        let due = self
            .campaign
            .next_timer()
            .filter(|(at, timer)| *at <= now && timer.channel == self.mover.channel);
        let Some((_, timer)) = due else {
            return Ok(TimerOutcome::Done);
        };
        let Some(wait) = self
            .campaign
            .waits()
            .into_iter()
            .find(|it| it.owed == timer.owed)
        else {
            return Ok(TimerOutcome::Done);
        };
        let deadline = self.campaign.due_at(&timer, TimerKind::Deadline);
        if deadline.is_none_or(|at| at > now) {
            return Ok(self.nudge(wait, deadline, now));
        }
        self.emit(WaitEvent::TimeUp(wait.clone()));
        match wait.owed {
            Awaited::Ruling(_) | Awaited::Post(_) | Awaited::Consent(..) => {}
            Awaited::Decision(id) => self.let_stand(id)?,
            Awaited::Roll(id) => return Ok(TimerOutcome::RollFor(id, wait.who)),
            Awaited::Turn(_) => {
                loop {
                    *self
                        .campaign
                        .timers
                        .unattended
                        .entry(wait.channel)
                        .or_default() += 1;
                    self.pass_turn()?;
                    if !timer.is_npcs
                        || !self.campaign.is_an_npcs_turn(wait.channel)
                        || self.campaign.is_unattended(wait.channel)
                    {
                        break;
                    }
                }
                if self.campaign.is_unattended(wait.channel) {
                    self.emit(WaitEvent::Paused);
                }
            }
        }
        Ok(TimerOutcome::Done)
    }

    fn nudge(&mut self, wait: Wait, deadline: Option<i64>, now: i64) -> TimerOutcome {
        for watch in self
            .campaign
            .timers
            .watches
            .iter_mut()
            .filter(|it| it.owed == wait.owed)
        {
            watch.nudged = true;
        }
        let campaign = &*self.campaign;
        let mut users = campaign.users_awaited(&wait);
        users.retain(|&user| {
            campaign
                .prefs
                .get(&user)
                .is_none_or(|prefs| !prefs.no_nudges)
                && campaign.away_until(user, now).is_none()
        });
        if users.is_empty() {
            return TimerOutcome::Silent;
        }
        self.emit(WaitEvent::Nudged {
            wait,
            users,
            deadline,
        });
        TimerOutcome::Done
    }

    /// Asks again for the rolls and rulings that an undo has brought back in this channel.
    /// `undone` is the campaign as it was before the undo.
    pub fn reopen(&mut self, undone: &Campaign) {
        let channel = self.mover.channel;
        let is_back = |(id, it): &(&PendingRollId, &PendingRoll)| {
            it.channel == channel && it.hidden.is_none() && !undone.pending_rolls.contains_key(id)
        };
        let decisions: Vec<PendingRollId> = self
            .campaign
            .pending_rolls
            .iter()
            .filter(is_back)
            .map(|it| *it.0)
            .collect();
        for id in decisions {
            self.ask_again(id);
        }
        for (&id, ruling) in self.campaign.rulings.iter() {
            if ruling.channel == channel && !undone.rulings.contains_key(&id) {
                self.events.push(RulingEvent::Reopened(id).into());
            }
        }
        for (&id, called) in self.campaign.called_rolls.iter() {
            if called.channel == channel && !undone.called_rolls.contains_key(&id) {
                self.events.push(WaitEvent::Reopened(id).into());
            }
        }
    }
}
