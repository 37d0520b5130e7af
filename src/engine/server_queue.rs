//! This module shares the engine fairly between homes (servers, direct messages and the terminal).
//! A queue runs one request at a time for each home, and the home's other requests wait until that
//! one is done. A flood from one server therefore puts one request ahead of another server's, not
//! thousands.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tokio::{sync::OwnedMutexGuard, time::Instant};

use crate::ids::Home;

/// Work that takes less than this causes no cooldown, because timers are too coarse for such short
/// waits.
const SLOW: Duration = Duration::from_millis(20);

/// A request holds this lock during its turn. The value is the time at which the home's cooldown
/// ends, if it has one.
type HomeLock = tokio::sync::Mutex<Option<Instant>>;

/// This queue lets each home run one request at a time, in order of arrival.
#[derive(Default)]
pub struct FairQueue(Mutex<Queues>);

#[derive(Default)]
struct Queues {
    /// This holds each home's number of requests and its lock. A home with no requests is removed.
    homes: HashMap<Home, (usize, Arc<HomeLock>)>,
    in_all: usize,
}

/// A ticket is a place in one home's queue. Dropping it gives up the place, so a cancelled request
/// blocks nobody.
pub struct Ticket<'a> {
    queue: &'a FairQueue,
    home: Home,
    lock: Arc<HomeLock>,
    /// These are the numbers of requests that were queued when the ticket was taken: first for this
    /// home, then for all homes.
    pub ahead: (usize, usize),
}

impl FairQueue {
    fn queues(&self) -> MutexGuard<'_, Queues> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn join(&self, home: Home) -> Ticket<'_> {
        let Queues { homes, in_all } = &mut *self.queues();
        let (waiting, turnstile) = homes.entry(home).or_default();
        let ahead = (*waiting, *in_all);
        *waiting += 1;
        *in_all += 1;
        Ticket {
            queue: self,
            home,
            lock: turnstile.clone(),
            ahead,
        }
    }

    /// Does the work after the home's earlier requests.
    pub async fn in_turn<T>(&self, home: Home, work: impl Future<Output = T>) -> T {
        self.in_turn_with_cooldown(home, work, |_| Duration::ZERO)
            .await
    }

    /// Does the work after the home's earlier requests. If `took` reports that the work was slow,
    /// the home's next queued request waits for the same time again, so that other homes can catch
    /// up.
    pub async fn in_turn_with_cooldown<T>(
        &self,
        home: Home,
        work: impl Future<Output = T>,
        took: impl FnOnce(&T) -> Duration,
    ) -> T {
        let ticket = self.join(home);
        let mut cooldown = ticket.turn().await;
        if let Some(end) = cooldown.take() {
            tokio::time::sleep_until(end).await;
        }
        let done = work.await;
        *cooldown = Some(took(&done))
            .filter(|took| *took >= SLOW)
            .map(|took| Instant::now() + took);
        done
    }
}

/// The home's next request waits until this guard is dropped.
pub type TurnGuard = OwnedMutexGuard<Option<Instant>>;

impl Ticket<'_> {
    pub async fn turn(&self) -> TurnGuard {
        self.lock.clone().lock_owned().await
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let Queues { homes, in_all } = &mut *self.queue.queues();
        *in_all -= 1;
        if let Some((waiting, _)) = homes.get_mut(&self.home) {
            *waiting -= 1;
            if *waiting == 0 {
                homes.remove(&self.home);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::future::{pending, ready};

    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_flood_waits_behind_itself_and_holds_up_no_other_home() {
        let lane = FairQueue::default();
        let loud = Home::Server(1.into());
        let quiet = Home::Server(2.into());
        let mut flood: Vec<_> = (0..100)
            .map(|_| Box::pin(lane.in_turn(loud, pending::<()>())))
            .collect();
        assert!(
            flood
                .iter_mut()
                .all(|request| request.now_or_never().is_none())
        );
        let mut last = Box::pin(lane.in_turn(loud, ready("last")));
        assert_eq!((&mut last).now_or_never(), None);
        assert_eq!(
            lane.in_turn(quiet, ready("quiet")).now_or_never(),
            Some("quiet")
        );
        drop(flood);
        assert_eq!(last.now_or_never(), Some("last"));
        assert!(lane.queues().homes.is_empty());
    }

    #[tokio::test]
    async fn only_slow_work_causes_a_cooldown() {
        for (took, rests) in [
            (Duration::from_millis(1), false),
            (Duration::from_secs(3600), true),
        ] {
            let lane = FairQueue::default();
            let (finish, finished) = tokio::sync::oneshot::channel();
            let mut first =
                Box::pin(lane.in_turn_with_cooldown(Home::Terminal, finished, |_| took));
            let mut second = Box::pin(lane.in_turn(Home::Terminal, ready(())));
            assert!(
                (&mut first).now_or_never().is_none() && (&mut second).now_or_never().is_none()
            );
            finish.send(()).unwrap();
            first.await.unwrap();
            assert_eq!(second.now_or_never().is_none(), rests);
        }
    }
}
