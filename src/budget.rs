//! This module limits the work of one command. Work is counted in steps instead of time, so the
//! limit is the same on every machine. (These steps are unrelated to the journal's steps.)
//!
//! A loop whose length depends on the input calls [`spend`], and stops early once that returns
//! false. The loop's result is then wrong, but nobody sees it: [`within`] drops it, and the command
//! is refused.

use std::cell::Cell;

/// A step is about the work of comparing two letters, so this limit is about half a second on one
/// core.
pub const STEPS: usize = 200_000_000;

thread_local! {
    /// This counts the steps that this thread's command has left. It is `None` outside a command,
    /// where there is no limit.
    static LEFT: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs the work with a fresh budget. Returns its result, or `None` if it ran out of steps.
pub fn within<T>(work: impl FnOnce() -> T) -> Option<T> {
    let outer = LEFT.replace(Some(STEPS));
    let result = work();
    (LEFT.replace(outer) != Some(0)).then_some(result)
}

/// Counts steps that are about to be taken. Returns whether the budget allows them.
pub fn spend(steps: usize) -> bool {
    LEFT.set(LEFT.get().map(|left| left.saturating_sub(steps)));
    LEFT.get() != Some(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_is_kept_within_the_budget_and_dropped_past_it() {
        assert_eq!(within(|| spend(STEPS - 1)), Some(true));
        assert_eq!(
            within(|| assert!(spend(STEPS - 1) && !spend(1) && !spend(0))),
            None
        );
        assert!(spend(usize::MAX), "nothing is counted outside a command");
    }
}
