//! Fairness between servers. Each has one request at a time in a lane, and the rest of its own wait outside,
//! so a flood puts one request ahead of a neighbour's, not thousands.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tokio::time::Instant;

use crate::ids::Home;

/// Each takes memory while it waits.
pub const MOST_WAITING: usize = 4096;

/// Below this, a timer is too coarse to be worth setting.
const SLOW: Duration = Duration::from_millis(20);

/// Holds the end of the home's rest, if it has one.
type Turnstile = Arc<tokio::sync::Mutex<Option<Instant>>>;

/// A home is listed only while it has requests, with how many.
#[derive(Default)]
pub struct Lane(Mutex<HashMap<Home, (usize, Turnstile)>>);

/// A place in one home's queue, given up even if the request is dropped.
struct Ticket<'a>(&'a Lane, Home);

impl Lane {
    fn homes(&self) -> MutexGuard<'_, HashMap<Home, (usize, Turnstile)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does the work after the home's earlier requests. `None` if it has too many waiting.
    pub async fn in_turn<T>(&self, home: Home, work: impl Future<Output = T>) -> Option<T> {
        self.in_turn_with_rest(home, work, |_| Duration::ZERO).await
    }

    /// After slow work the home rests for as long as that kept the others out, so that they catch up.
    pub async fn in_turn_with_rest<T>(
        &self,
        home: Home,
        work: impl Future<Output = T>,
        took: impl FnOnce(&T) -> Duration,
    ) -> Option<T> {
        let (_ticket, turnstile) = {
            let mut homes = self.homes();
            let (waiting, turnstile) = homes.entry(home).or_default();
            if *waiting == MOST_WAITING {
                return None;
            }
            *waiting += 1;
            (Ticket(self, home), turnstile.clone())
        };
        let mut rest = turnstile.lock().await;
        if let Some(end) = rest.take() {
            tokio::time::sleep_until(end).await;
        }
        let done = work.await;
        *rest = Some(took(&done)).filter(|took| *took >= SLOW).map(|took| Instant::now() + took);
        Some(done)
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        let mut homes = self.0.homes();
        if let Some((waiting, _)) = homes.get_mut(&self.1) {
            *waiting -= 1;
            if *waiting == 0 {
                homes.remove(&self.1);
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
    fn a_flood_waits_behind_itself_up_to_a_limit_and_holds_up_no_other_home() {
        let (lane, loud, quiet) = (Lane::default(), Home::Server(1.into()), Home::Server(2.into()));
        let mut flood: Vec<_> =
            (1..MOST_WAITING).map(|_| Box::pin(lane.in_turn(loud, pending::<()>()))).collect();
        assert!(flood.iter_mut().all(|request| request.now_or_never().is_none()));
        let mut last = Box::pin(lane.in_turn(loud, ready("last")));
        assert_eq!((&mut last).now_or_never(), None);
        assert_eq!(lane.in_turn(loud, ready("one too many")).now_or_never(), Some(None));
        assert_eq!(lane.in_turn(quiet, ready("quiet")).now_or_never(), Some(Some("quiet")));
        drop(flood);
        assert_eq!(last.now_or_never(), Some(Some("last")));
        assert!(lane.homes().is_empty());
    }

    #[tokio::test]
    async fn a_home_rests_after_slow_work_and_not_after_quick() {
        for (took, rests) in [(Duration::from_millis(1), false), (Duration::from_secs(3600), true)] {
            let (lane, (finish, finished)) = (Lane::default(), tokio::sync::oneshot::channel());
            let mut first = Box::pin(lane.in_turn_with_rest(Home::Terminal, finished, |_| took));
            let mut second = Box::pin(lane.in_turn(Home::Terminal, ready(())));
            assert!((&mut first).now_or_never().is_none() && (&mut second).now_or_never().is_none());
            finish.send(()).unwrap();
            first.await;
            assert_eq!(second.now_or_never().is_none(), rests);
        }
    }
}
