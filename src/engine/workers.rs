//! This module manages the threads that run commands. It uses as few as can keep up, and adds more
//! whenever all of them are stuck.
//!
//! A thread for every command would cost a wake-up and memory each time, while a fixed number of
//! threads could all be taken by slow commands.

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::available_parallelism,
    time::Duration,
};

use tokio::sync::oneshot;

const WATCH_EVERY: Duration = Duration::from_millis(10);

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Box<dyn FnOnce() + Send>>,
    threads: usize,
    /// This is set while a task is checking that the waiting jobs get a thread.
    is_watched: bool,
    /// This is set if any thread has come for a job since the last check.
    has_progressed: bool,
}

#[derive(Clone)]
pub struct Workers {
    queue: Arc<Mutex<Queue>>,
    cores: usize,
}

impl Workers {
    pub fn new() -> Self {
        Self {
            queue: Arc::default(),
            cores: available_parallelism().map_or(1, usize::from),
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs the work on a worker thread. Returns `None` if the work panicked.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, result) = oneshot::channel();
        self.add_job(Box::new(move || drop(sender.send(work()))));
        result.await.ok()
    }

    fn add_job(&self, job: Box<dyn FnOnce() + Send>) {
        let mut queue = self.queue();
        queue.jobs.push_back(job);
        if queue.threads == 0 {
            self.add_threads(queue, 1);
        } else if !std::mem::replace(&mut queue.is_watched, true) {
            tokio::spawn(self.clone().watch());
        }
    }

    /// Adds threads while jobs are waiting. It goes up to one thread per core, and doubles the
    /// number whenever no thread has taken a job since the last check.
    async fn watch(self) {
        loop {
            tokio::time::sleep(WATCH_EVERY).await;
            let mut queue = self.queue();
            if queue.jobs.is_empty() {
                queue.is_watched = false;
                return;
            }
            let has_moved = std::mem::take(&mut queue.has_progressed);
            let wanted = if has_moved {
                self.cores.saturating_sub(queue.threads)
            } else {
                queue.threads
            };
            let count = wanted.min(queue.jobs.len());
            self.add_threads(queue, count);
        }
    }

    fn add_threads(&self, mut queue: MutexGuard<'_, Queue>, count: usize) {
        queue.threads += count;
        drop(queue);
        for workers in std::iter::repeat_n(self.clone(), count) {
            tokio::task::spawn_blocking(move || {
                while let Some(job) = workers.next_job() {
                    catch_unwind(AssertUnwindSafe(job)).ok();
                }
            });
        }
    }

    /// Takes the next job. A thread that gets `None` exits, and is subtracted from the count under
    /// the same lock, so that a new job is never left without a thread.
    fn next_job(&self) -> Option<Box<dyn FnOnce() + Send>> {
        let mut queue = self.queue();
        let job = queue.jobs.pop_front();
        queue.threads -= usize::from(job.is_none());
        queue.has_progressed = true;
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
        let workers = Workers::new();
        let all_running = Arc::new(Barrier::new(20));
        let run = |number| {
            let all_running = all_running.clone();
            workers.run(move || (all_running.wait(), number).1)
        };
        assert_eq!(
            join_all((0..20).map(run)).await,
            Vec::from_iter((0..20).map(Some))
        );
    }

    #[tokio::test]
    async fn a_panic_loses_only_its_own_result() {
        let workers = Workers::new();
        let results = tokio::join!(workers.run(|| -> u8 { panic!("a bug") }), workers.run(|| 7));
        assert_eq!(results, (None, Some(7)));
    }
}
