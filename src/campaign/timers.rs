//! This module tracks whom play is waiting for, and when to nudge them or move on without them. The
//! timers run on real time, not game time.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::{
    campaign::post::OwedPost,
    ids::{CalledRollId, ChannelId, CharacterId, PendingRollId, RulingId, SceneId, TurnId, UserId},
};

/// The clocks of two hosts may differ by this many seconds. A timer that starts further in the
/// future than that was set by a wrong clock.
pub const MOST_CLOCK_SKEW: i64 = 300;

/// This is what play is waiting for: a choice about a pending roll, a called roll, a turn, a
/// ruling, a post, or the answer to a request for consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Awaited {
    Decision(PendingRollId),
    Roll(CalledRollId),
    Turn(TurnId),
    Ruling(RulingId),
    Post(OwedPost),
    Consent(SceneId, CharacterId),
}

/// This says what play is waiting for, where, and from whom. It is derived from the campaign, and
/// never stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Wait {
    pub owed: Awaited,
    pub channel: ChannelId,
    /// These characters have to act. For a ruling, this is the detective who waits for the GM.
    pub who: Vec<CharacterId>,
}

impl Wait {
    /// Returns whether the characters in `who` have to act. For a ruling, the GM has to.
    pub fn is_for_a_character(&self) -> bool {
        !matches!(self.owed, Awaited::Ruling(_))
    }
}

/// This is the stored timer for one [`Wait`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaitTimer {
    pub owed: Awaited,
    pub channel: ChannelId,
    /// The wait began at this time, in Unix seconds.
    pub since: i64,
    pub nudged: bool,
    /// This is set for an NPC's turn. Consecutive NPC turns share one start time and one nudge.
    #[serde(default, skip_serializing_if = "crate::limit::is_default")]
    pub is_npcs: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timers {
    pub watches: Vec<WaitTimer>,
    /// For each channel, this counts the turns that deadlines have skipped since a person last
    /// acted there.
    pub unattended: BTreeMap<ChannelId, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pause: Option<Pause>,
}

/// This records that the timers are paused. Its times are in Unix seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pause {
    since: i64,
    /// This is where and when the pause was last announced.
    told: (ChannelId, i64),
}

impl Timers {
    pub fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    /// Pauses the timers, and returns whether to announce that. A pause is anonymous, so repeats in
    /// one channel are announced only once a minute, to prevent flooding.
    pub fn pause(&mut self, channel: ChannelId, now: i64) -> bool {
        let is_news = self
            .pause
            .is_none_or(|Pause { told, .. }| told.0 != channel || now >= told.1 + 60);
        if is_news {
            self.pause = Some(Pause {
                since: self.pause.map_or(now, |it| it.since),
                told: (channel, now),
            });
        }
        is_news
    }

    /// Restarts the timers with the time that each had left. Returns whether they were paused.
    pub fn resume(&mut self, now: i64) -> bool {
        let Some(Pause { since, .. }) = self.pause.take() else {
            return false;
        };
        self.watches
            .iter_mut()
            .for_each(|watch| watch.since += (now - since.max(watch.since)).max(0));
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimerKind {
    Nudge,
    Deadline,
}

impl Campaign {
    pub fn waits(&self) -> Vec<Wait> {
        let decisions = self
            .pending_rolls
            .iter()
            .filter(|(_, it)| it.holds_up_play())
            .map(|(&id, it)| {
                let who = it
                    .choice(self)
                    .map(|choice| choice.who)
                    .or(it.involved.first().copied());
                Wait {
                    owed: Awaited::Decision(id),
                    channel: it.channel,
                    who: who.into_iter().collect(),
                }
            });
        let rolls = self.called_rolls.iter().map(|(&id, it)| Wait {
            owed: Awaited::Roll(id),
            channel: it.channel,
            who: it.owed.keys().copied().collect(),
        });
        let turns = self.places.iter().filter_map(|(&channel, place)| {
            let turn = place.combat.as_ref()?.turn;
            Some(Wait {
                owed: Awaited::Turn(turn.id),
                channel,
                who: vec![turn.who?],
            })
        });
        let rulings = self.rulings.iter().map(|(&id, it)| Wait {
            owed: Awaited::Ruling(id),
            channel: it.channel,
            who: vec![it.who],
        });
        let posts = self.owed_posts.iter().map(|&it| Wait {
            owed: Awaited::Post(it),
            channel: it.channel,
            who: vec![it.who],
        });
        let consents = self.scenes.all().flat_map(|scene| {
            let channel = scene
                .asked_in
                .or(scene.channel)
                .or_else(|| self.shared_channels().next());
            scene.asked.iter().filter_map(move |&who| {
                Some(Wait {
                    owed: Awaited::Consent(scene.id, who),
                    channel: channel?,
                    who: vec![who],
                })
            })
        });
        decisions
            .chain(rolls)
            .chain(turns)
            .chain(rulings)
            .chain(consents)
            .chain(posts)
            .collect()
    }

    /// Returns the users who have to act before a wait is over.
    pub fn users_awaited(&self, wait: &Wait) -> Vec<UserId> {
        let user = |&who: &CharacterId| {
            if wait.is_for_a_character() {
                self.user_to_ping(self.get(who).ok()?, wait.channel)
            } else {
                self.gm_of(who, wait.channel)
            }
        };
        wait.who.iter().filter_map(user).collect()
    }

    /// Returns the Unix time until which a user has said that they are away, if that is after `now`.
    pub fn away_until(&self, user: UserId, now: i64) -> Option<i64> {
        self.prefs
            .get(&user)?
            .away_until
            .filter(|&until| until > now)
    }

    /// Returns whether a whole round of combat has passed with no person acting.
    pub fn is_unattended(&self, channel: ChannelId) -> bool {
        let standing = self
            .channel_state(channel)
            .combat
            .iter()
            .flat_map(|combat| &combat.order)
            .filter(|it| !self.is_out(it.who))
            .count();
        self.timers
            .unattended
            .get(&channel)
            .is_some_and(|&turns| turns >= standing.max(1))
    }

    pub fn is_an_npcs_turn(&self, channel: ChannelId) -> bool {
        self.channel_state(channel)
            .whose_turn()
            .is_some_and(|who| self.get(who).is_ok_and(|it| it.is_npc()))
    }

    /// Starts a timer for each new wait, and drops the timers of waits that are over. Returns the
    /// new timers.
    pub fn update_timers(&mut self, now: i64) -> Vec<WaitTimer> {
        let timed = self.settings.nudge.or(self.settings.deadline).is_some();
        let mut waits = if timed { self.waits() } else { Vec::new() };
        waits.retain(|wait| !self.is_unattended(wait.channel));
        let is_npcs = |wait: &Wait| {
            matches!(wait.owed, Awaited::Turn(_)) && self.is_an_npcs_turn(wait.channel)
        };
        let watch = |wait: &Wait| {
            let is_npcs = is_npcs(wait);
            let watches = &self.timers.watches;
            let run = watches
                .iter()
                .find(|it| is_npcs && it.is_npcs && it.channel == wait.channel);
            let (since, nudged) = run.map_or((now, false), |it| (it.since, it.nudged));
            WaitTimer {
                owed: wait.owed,
                channel: wait.channel,
                since,
                nudged,
                is_npcs,
            }
        };
        let is_new = |wait: &&Wait| {
            self.timers
                .watches
                .iter()
                .all(|watch| watch.owed != wait.owed)
        };
        let new: Vec<WaitTimer> = waits.iter().filter(is_new).map(watch).collect();
        let timers = &mut self.timers;
        timers
            .unattended
            .retain(|channel, _| self.places.contains_key(channel));
        timers
            .watches
            .retain(|watch| waits.iter().any(|wait| wait.owed == watch.owed));
        for watch in timers
            .watches
            .iter_mut()
            .filter(|watch| watch.since > now + MOST_CLOCK_SKEW)
        {
            watch.since = now;
        }
        timers.watches.extend(&new);
        new
    }

    /// Returns when a nudge or a deadline is due, in Unix seconds. Returns `None` if it is turned
    /// off, the timers are paused, or the nudge has been sent.
    pub fn due_at(&self, watch: &WaitTimer, kind: TimerKind) -> Option<i64> {
        let after = if kind == TimerKind::Nudge {
            self.settings.nudge.filter(|_| !watch.nudged)
        } else {
            // The bot cannot rule, write or consent for anyone, so those waits have no deadline.
            self.settings.deadline.filter(|_| {
                matches!(
                    watch.owed,
                    Awaited::Decision(_) | Awaited::Roll(_) | Awaited::Turn(_)
                )
            })
        };
        let since = self
            .earlier_roll_timers(watch)
            .map(|it| it.since)
            .fold(watch.since, i64::max);
        Some(since + i64::from(after.filter(|_| !self.timers.is_paused())?.in_minutes()) * 60)
    }

    /// Returns the timers of the pending rolls that this timer's deadline would settle. Each of
    /// those rolls was promised its own full deadline, so this timer must not fire before theirs.
    fn earlier_roll_timers(&self, watch: &WaitTimer) -> impl Iterator<Item = &WaitTimer> {
        let people: Vec<CharacterId> = match watch.owed {
            Awaited::Decision(_) | Awaited::Ruling(_) | Awaited::Post(_) | Awaited::Consent(..) => {
                Vec::new()
            }
            Awaited::Roll(id) => self
                .called_rolls
                .get(&id)
                .iter()
                .flat_map(|it| it.owed.keys())
                .copied()
                .collect(),
            Awaited::Turn(_) => self
                .channel_state(watch.channel)
                .combat
                .iter()
                .flat_map(|it| &it.order)
                .map(|it| it.who)
                .collect(),
        };
        self.timers
            .watches
            .iter()
            .filter(move |it| matches!(it.owed, Awaited::Decision(id) if self.pending_rolls.get(&id).is_some_and(|it| it.involves_any(&people))))
    }

    pub fn next_timer(&self) -> Option<(i64, WaitTimer)> {
        let due = self.timers.watches.iter().flat_map(|watch| {
            [TimerKind::Nudge, TimerKind::Deadline]
                .map(|kind| Some((self.due_at(watch, kind)?, *watch)))
        });
        due.flatten()
            .min_by_key(|(at, watch)| (*at, !matches!(watch.owed, Awaited::Decision(_))))
    }
}
