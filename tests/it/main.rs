//! The real binary, driven from outside. One test binary, because each one is slow to link.

// Outside `#[test]` functions clippy does not know that these are tests.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod chance;
mod discord;
mod formats;
mod terminal;
