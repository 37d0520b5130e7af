//! This module holds the upgrades of stored data that SQL migrations alone cannot make.

pub mod case;
pub mod database;
pub mod export;
