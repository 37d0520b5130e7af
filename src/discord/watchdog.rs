//! This module restarts a shard that has stopped receiving events while serenity still counts it as
//! connected. If restarting does not help, it stops the bot.

use std::{
    collections::BTreeMap,
    sync::Arc,
    time::{Duration, Instant},
};

use serenity::all::{ShardId, ShardManager};

use super::shard_log::{ShardEvent, ShardLog};
use crate::metrics::METRICS;

const LOOK_EVERY: Duration = Duration::from_secs(1);
const LONGEST_RESUME: Duration = Duration::from_secs(15);
/// Discord acknowledges a heartbeat about every 41 seconds, so this much silence means that one was
/// missed.
const LONGEST_SILENCE: Duration = Duration::from_secs(70);
/// The bot stops if the login queue is stuck for this long. One queue logs in every shard, and a
/// handshake that hangs there cannot be cancelled.
const LONGEST_STALL: Duration = Duration::from_secs(75);
/// This limit is for each shard. Discord resets the token after 1,000 logins in a day.
const MOST_LOGINS_AN_HOUR: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
enum ShardState {
    Queued,
    Listening,
    Resuming,
    LoggedOut,
}

struct ShardHealth {
    state: ShardState,
    /// This is when the shard entered its state, or was last heard from.
    since: Instant,
    /// The latency changes with each heartbeat, so a new value shows that the shard is alive.
    latency: Option<Duration>,
    logins: Vec<Instant>,
}

/// This tracks the health of every shard. It does no I/O and is passed the time, so that it can be
/// tested.
struct Watchdog {
    shards: BTreeMap<u32, ShardHealth>,
    /// This is when the login queue last made progress, or was last empty.
    progress: Instant,
}

impl Watchdog {
    /// Updates a shard's state from an event. An error gives the reason why the bot has to stop.
    fn record(&mut self, number: u32, sign: ShardEvent, now: Instant) -> Result<(), &'static str> {
        let new = || ShardHealth {
            state: ShardState::Queued,
            since: now,
            latency: None,
            logins: Vec::new(),
        };
        let shard = self.shards.entry(number).or_insert_with(new);
        if shard.state == ShardState::Queued
            && matches!(sign, ShardEvent::Connected | ShardEvent::Unreachable)
        {
            self.progress = now;
        }
        let state = match sign {
            ShardEvent::Fatal(why) => return Err(why),
            // A runner that has been replaced may still be trying to resume, and is ignored.
            ShardEvent::Resuming if shard.state != ShardState::Listening => return Ok(()),
            ShardEvent::Unreachable => return Ok(()),
            ShardEvent::Resuming => ShardState::Resuming,
            ShardEvent::LoggedOut => ShardState::LoggedOut,
            ShardEvent::Connected => ShardState::Listening,
            ShardEvent::Queued => {
                shard
                    .logins
                    .retain(|at| now - *at < Duration::from_secs(3600));
                shard.logins.push(now);
                if shard.logins.len() > MOST_LOGINS_AN_HOUR {
                    return Err(
                        "a shard keeps losing its session, and more logins would put the token at risk",
                    );
                }
                ShardState::Queued
            }
        };
        shard.state = state;
        shard.since = now;
        Ok(())
    }

    fn record_latency(&mut self, number: u32, latency: Option<Duration>, now: Instant) {
        let listening = self
            .shards
            .get_mut(&number)
            .filter(|it| it.state == ShardState::Listening);
        if let Some(shard) = listening.filter(|it| latency.is_some() && it.latency != latency) {
            shard.latency = latency;
            shard.since = now;
        }
    }

    /// Returns the shards that need a restart, and marks them as queued.
    fn take_unresponsive(&mut self, now: Instant) -> Result<Vec<u32>, &'static str> {
        if self.count(ShardState::Queued) == 0 {
            self.progress = now;
        } else if now - self.progress > LONGEST_STALL {
            return Err("a shard cannot log in, and restarting it has not helped");
        }
        let deaf = self
            .shards
            .iter_mut()
            .filter(|(_, shard)| match shard.state {
                ShardState::Queued => false,
                ShardState::Listening => now - shard.since > LONGEST_SILENCE,
                ShardState::Resuming => now - shard.since > LONGEST_RESUME,
                ShardState::LoggedOut => true,
            });
        let requeue = |(number, shard): (&u32, &mut ShardHealth)| {
            shard.state = ShardState::Queued;
            *number
        };
        Ok(deaf.map(requeue).collect())
    }

    fn count(&self, state: ShardState) -> usize {
        self.shards
            .values()
            .filter(|shard| shard.state == state)
            .count()
    }
}

/// Watches the shards, and returns only to give the reason why the bot has to stop.
pub async fn watch(
    manager: Arc<ShardManager>,
    mut log: ShardLog,
) -> Result<std::convert::Infallible, &'static str> {
    let mut watch = Watchdog {
        shards: BTreeMap::new(),
        progress: Instant::now(),
    };
    loop {
        if let Ok(sign) = tokio::time::timeout(LOOK_EVERY, log.next()).await {
            let (shard, sign) = sign.ok_or("the log is gone")?;
            watch.record(shard, sign, Instant::now())?;
        }
        let runners = manager.runners.lock().await;
        runners
            .iter()
            .for_each(|(id, runner)| watch.record_latency(id.0, runner.latency, Instant::now()));
        for shard in watch.take_unresponsive(Instant::now())? {
            tracing::warn!(shard, "a shard has gone deaf, so I am restarting it");
            // Setting the activity makes the runner send something, and a runner whose socket is
            // closed ends when a send fails. If it were only told to shut down, it would spin for
            // ever.
            if let Some(runner) = runners.get(&ShardId(shard)) {
                runner.runner_tx.set_activity(None);
            }
            let manager = manager.clone();
            tokio::spawn(async move { manager.restart(ShardId(shard)).await });
        }
        METRICS
            .shards_connected
            .set(watch.count(ShardState::Listening) as i64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns a watchdog with two shards that logged in at second 0, and a function that turns
    /// seconds into instants.
    fn listening() -> (Watchdog, impl Fn(u64) -> Instant) {
        let start = Instant::now();
        let mut watch = Watchdog {
            shards: BTreeMap::new(),
            progress: start,
        };
        [0, 1]
            .into_iter()
            .for_each(|shard| watch.record(shard, ShardEvent::Connected, start).unwrap());
        (watch, move |seconds| start + Duration::from_secs(seconds))
    }

    #[test]
    fn a_shard_with_no_heartbeat_is_restarted_once_and_a_stalled_login_ends_the_bot() {
        let (mut watch, at) = listening();
        watch.record_latency(1, Some(Duration::from_millis(30)), at(41));
        assert_eq!(watch.take_unresponsive(at(70)), Ok(vec![]));
        assert_eq!(watch.take_unresponsive(at(71)), Ok(vec![0]));
        assert_eq!(
            (
                watch.take_unresponsive(at(100)),
                watch.count(ShardState::Listening)
            ),
            (Ok(vec![]), 1)
        );
        assert!(watch.take_unresponsive(at(147)).is_err());
    }

    #[test]
    fn an_outage_that_refuses_connections_is_waited_out() {
        let (mut watch, at) = listening();
        [0, 1]
            .into_iter()
            .for_each(|shard| watch.record(shard, ShardEvent::Queued, at(0)).unwrap());
        for second in (5..9000).step_by(5) {
            watch
                .record(0, ShardEvent::Unreachable, at(second))
                .unwrap();
            assert_eq!(watch.take_unresponsive(at(second)), Ok(vec![]));
        }
    }

    #[test]
    fn resuming_over_and_over_does_not_put_off_a_restart() {
        let (mut watch, at) = listening();
        (0..16).for_each(|second| watch.record(1, ShardEvent::Resuming, at(second)).unwrap());
        assert_eq!(watch.take_unresponsive(at(16)), Ok(vec![1]));
    }

    #[test]
    fn logins_are_counted_by_the_hour() {
        for (apart, lasts) in [(125, true), (100, false)] {
            let (mut watch, at) = listening();
            assert_eq!(
                (0..100).all(|login| watch
                    .record(0, ShardEvent::Queued, at(login * apart))
                    .is_ok()),
                lasts
            );
        }
    }
}
