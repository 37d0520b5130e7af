//! This module limits how many requests are in progress at once, because each uses memory from its
//! arrival until its reply has been sent.

use tokio::sync::{Semaphore, SemaphorePermit};

use super::server_queue::{FairQueue, Ticket, TurnGuard};
use crate::ids::Home;

const MOST_IN_A_HOME: usize = 2048;
/// With this many requests in progress, only a home that has none is admitted, so that a few
/// flooding servers cannot shut out the rest.
const CROWDED: usize = 3072;
const MOST_IN_ALL: usize = 4096;
/// At most this many file transfers run at once, because each may hold several copies of a 10 MiB
/// file.
const MOST_FILES: usize = 2;

pub struct Admission {
    all: FairQueue,
    with_files: FairQueue,
    files: Semaphore,
}

/// A request counts as in progress until its permit is dropped, so keep the permit until the reply
/// has been sent.
pub struct Permit<'a> {
    _ticket: Ticket<'a>,
    _file: Option<(TurnGuard, Ticket<'a>, Option<SemaphorePermit<'a>>)>,
}

impl Default for Admission {
    fn default() -> Self {
        Self {
            all: FairQueue::default(),
            with_files: FairQueue::default(),
            files: Semaphore::new(MOST_FILES),
        }
    }
}

impl Admission {
    /// Admits a request, or returns `None` if too many are in progress. A request that transfers a
    /// file first waits for its home's earlier transfers and for a free slot.
    pub async fn enter(&self, home: Home, moves_a_file: bool) -> Option<Permit<'_>> {
        let ticket = self.all.join(home);
        let (own, in_all) = ticket.ahead;
        if own >= MOST_IN_A_HOME || in_all >= if own == 0 { MOST_IN_ALL } else { CROWDED } {
            return None;
        }
        let mut file = None;
        if moves_a_file {
            let place = self.with_files.join(home);
            file = Some((place.turn().await, place, self.files.acquire().await.ok()));
        }
        Some(Permit {
            _ticket: ticket,
            _file: file,
        })
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn try_enter(admission: &Admission, server: u64, moves_a_file: bool) -> Option<Permit<'_>> {
        admission
            .enter(Home::Server(server.into()), moves_a_file)
            .now_or_never()
            .flatten()
    }

    #[test]
    fn floods_are_refused_and_leave_room_for_quiet_homes() {
        let admission = Admission::default();
        let flood =
            |server| Vec::from_iter(std::iter::from_fn(|| try_enter(&admission, server, false)));
        let floods = [flood(1), flood(2), flood(3)];
        assert_eq!(floods.each_ref().map(Vec::len), [2048, 1024, 1]);
        let quiet =
            Vec::from_iter((4..9000).map_while(|server| try_enter(&admission, server, false)));
        assert_eq!(quiet.len(), 1023);
        drop((floods, quiet));
        assert_eq!(flood(1).len(), 2048);
    }

    #[test]
    fn a_home_moves_one_file_at_a_time_and_all_homes_two() {
        let admission = Admission::default();
        let passes = [1, 1, 2, 3, 4].map(|server| try_enter(&admission, server, true));
        assert_eq!(
            passes.each_ref().map(Option::is_some),
            [true, false, true, false, false]
        );
        assert!(try_enter(&admission, 1, false).is_some());
    }
}
