//! These integration tests drive the real binary from outside. They are built as a single test
//! binary, because each binary is slow to link.

// Clippy allows these in `#[test]` functions, but not in the helpers that the tests call.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod chance;
mod discord;
mod formats;
mod terminal;
