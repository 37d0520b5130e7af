//! Who is being waited for, and when to nudge them or move on. These run on real time.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::ids::{CalledRollId, ChannelId, CharacterId, DecisionId, TurnId};

/// By this many seconds at most, between hosts. A timer that starts further in the future was set by a wrong clock.
pub const CLOCKS_DIFFER: i64 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Owed {
    Decision(DecisionId),
    Roll(CalledRollId),
    Turn(TurnId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wait {
    pub owed: Owed,
    pub channel: ChannelId,
    pub who: Vec<CharacterId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    pub owed: Owed,
    pub channel: ChannelId,
    /// Unix seconds.
    pub since: i64,
    pub nudged: bool,
    /// It is an NPC's turn. A run of those shares one watch.
    #[serde(default, skip_serializing_if = "crate::limit::is_default")]
    pub is_npcs: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timers {
    pub watches: Vec<Watch>,
    /// The turns that deadlines have passed in each channel since a person last acted there.
    pub unattended: BTreeMap<ChannelId, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pause: Option<Pause>,
}

/// Times are Unix seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pause {
    since: i64,
    /// Where and when the table was last told of it.
    told: (ChannelId, i64),
}

impl Timers {
    pub fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    /// Returns whether to tell the table. Nobody answers for a pause, so it must not be a way to flood a channel.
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

    /// Everyone gets back the time that they had left. Returns whether there was a pause.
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
            .decisions
            .iter()
            .filter(|(_, it)| it.holds_up_play())
            .map(|(&id, it)| {
                let who = it
                    .choice(self)
                    .map(|choice| choice.who)
                    .or(it.involved.first().copied());
                Wait {
                    owed: Owed::Decision(id),
                    channel: it.channel,
                    who: who.into_iter().collect(),
                }
            });
        let rolls = self.called_rolls.iter().map(|(&id, it)| Wait {
            owed: Owed::Roll(id),
            channel: it.channel,
            who: it.owed.keys().copied().collect(),
        });
        let turns = self.places.iter().filter_map(|(&channel, place)| {
            let turn = place.combat.as_ref()?.turn;
            Some(Wait {
                owed: Owed::Turn(turn.id),
                channel,
                who: vec![turn.who?],
            })
        });
        decisions.chain(rolls).chain(turns).collect()
    }

    /// A whole round has gone by with no person acting.
    pub fn is_unattended(&self, channel: ChannelId) -> bool {
        let standing = self
            .place(channel)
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
        self.place(channel)
            .whose_turn()
            .is_some_and(|who| self.get(who).is_ok_and(|it| it.is_npc()))
    }

    /// Starts a watch on each new wait, and drops those that are over. Returns the new ones.
    pub fn keep_watch(&mut self, now: i64) -> Vec<Watch> {
        let timed = self.settings.nudge.or(self.settings.deadline).is_some();
        let mut waits = if timed { self.waits() } else { Vec::new() };
        waits.retain(|wait| !self.is_unattended(wait.channel));
        let is_npcs =
            |wait: &Wait| matches!(wait.owed, Owed::Turn(_)) && self.is_an_npcs_turn(wait.channel);
        let watch = |wait: &Wait| {
            let is_npcs = is_npcs(wait);
            let watches = &self.timers.watches;
            let run = watches
                .iter()
                .find(|it| is_npcs && it.is_npcs && it.channel == wait.channel);
            let (since, nudged) = run.map_or((now, false), |it| (it.since, it.nudged));
            Watch {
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
        let new: Vec<Watch> = waits.iter().filter(is_new).map(watch).collect();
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
            .filter(|watch| watch.since > now + CLOCKS_DIFFER)
        {
            watch.since = now;
        }
        timers.watches.extend(&new);
        new
    }

    pub fn rings_at(&self, watch: &Watch, kind: TimerKind) -> Option<i64> {
        let after = if kind == TimerKind::Nudge {
            self.settings.nudge.filter(|_| !watch.nudged)
        } else {
            self.settings.deadline
        };
        let since = self
            .decisions_before(watch)
            .map(|it| it.since)
            .fold(watch.since, i64::max);
        Some(since + i64::from(after.filter(|_| !self.timers.is_paused())?.in_minutes()) * 60)
    }

    /// Those that this deadline would settle. Each was promised a deadline of its own, so they come first.
    fn decisions_before(&self, watch: &Watch) -> impl Iterator<Item = &Watch> {
        let people: Vec<CharacterId> = match watch.owed {
            Owed::Decision(_) => Vec::new(),
            Owed::Roll(id) => self
                .called_rolls
                .get(&id)
                .iter()
                .flat_map(|it| it.owed.keys())
                .copied()
                .collect(),
            Owed::Turn(_) => self
                .place(watch.channel)
                .combat
                .iter()
                .flat_map(|it| &it.order)
                .map(|it| it.who)
                .collect(),
        };
        self.timers.watches.iter().filter(move |it| {
            matches!(it.owed, Owed::Decision(id) if self.decisions.get(&id).is_some_and(|it| it.involves_any(&people)))
        })
    }

    pub fn next_timer(&self) -> Option<(i64, Watch)> {
        let due = self.timers.watches.iter().flat_map(|watch| {
            [TimerKind::Nudge, TimerKind::Deadline]
                .map(|kind| Some((self.rings_at(watch, kind)?, *watch)))
        });
        due.flatten()
            .min_by_key(|(at, watch)| (*at, !matches!(watch.owed, Owed::Decision(_))))
    }
}
