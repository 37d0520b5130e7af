//! The threads that run commands: one while commands are quick, and another for each that has to wait.
//!
//! Giving every command to a thread of its own would cost a wake-up and cold caches each time, and a fixed number of
//! threads could all be taken by slow commands.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use tokio::{sync::oneshot, time::timeout};

/// No work waits longer than this for a thread.
const LONGEST_WAIT: Duration = Duration::from_millis(10);

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Box<dyn FnOnce() + Send>>,
    threads: usize,
}

#[derive(Clone, Default)]
pub struct Workers(Arc<Mutex<Queue>>);

impl Workers {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives the result of the work, or nothing if it panicked.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        let (sender, mut result) = oneshot::channel();
        self.queue().jobs.push_back(Box::new(move || drop(sender.send(work()))));
        self.add_thread_if(|queue| queue.threads == 0);
        if let Ok(result) = timeout(LONGEST_WAIT, &mut result).await {
            return result.ok();
        }
        self.add_thread_if(|queue| !queue.jobs.is_empty());
        result.await.ok()
    }

    fn add_thread_if(&self, is_needed: impl FnOnce(&Queue) -> bool) {
        let mut queue = self.queue();
        if is_needed(&queue) {
            queue.threads += 1;
            drop(queue);
            let workers = self.clone();
            tokio::task::spawn_blocking(move || {
                while let Some(job) = workers.next_job() {
                    catch_unwind(AssertUnwindSafe(job)).ok();
                }
            });
        }
    }

    /// A thread that finds no job is counted out under the same lock, so that no job is left without a thread.
    fn next_job(&self) -> Option<Box<dyn FnOnce() + Send>> {
        let mut queue = self.queue();
        let job = queue.jobs.pop_front();
        queue.threads -= usize::from(job.is_none());
        job
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn work_that_blocks_holds_up_no_other() {
        let (workers, all_running) = (Workers::default(), Arc::new(Barrier::new(20)));
        let run = |number| {
            let all_running = all_running.clone();
            workers.run(move || (all_running.wait(), number).1)
        };
        assert_eq!(join_all((0..20).map(run)).await, Vec::from_iter((0..20).map(Some)));
    }

    #[tokio::test]
    async fn a_panic_loses_only_its_own_result() {
        let workers = Workers::default();
        let results = tokio::join!(workers.run(|| -> u8 { panic!("a bug") }), workers.run(|| 7));
        assert_eq!(results, (None, Some(7)));
    }
}
