//! Fairness between servers. Each has one request at a time in a lane, and the rest of its own wait outside,
//! so a flood puts one request ahead of a neighbour's, not thousands.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tokio::sync::Mutex as Turnstile;

use crate::ids::Home;

/// Each takes memory while it waits.
pub const MOST_WAITING: usize = 4096;

/// A home is listed only while it has requests, with how many.
#[derive(Default)]
pub struct Lane(Mutex<HashMap<Home, (usize, Arc<Turnstile<()>>)>>);

/// A place in one home's queue, given up even if the request is dropped.
struct Ticket<'a>(&'a Lane, Home);

impl Lane {
    fn homes(&self) -> MutexGuard<'_, HashMap<Home, (usize, Arc<Turnstile<()>>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Does the work after the home's earlier requests. `None` if it has too many waiting.
    pub async fn in_turn<T>(&self, home: Home, work: impl Future<Output = T>) -> Option<T> {
        let (_ticket, turnstile) = {
            let mut homes = self.homes();
            let (waiting, turnstile) = homes.entry(home).or_default();
            if *waiting == MOST_WAITING {
                return None;
            }
            *waiting += 1;
            (Ticket(self, home), turnstile.clone())
        };
        let _turn = turnstile.lock().await;
        Some(work.await)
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
}
