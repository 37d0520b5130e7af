//! Upgrades of stored data that SQL alone cannot make.

pub mod case;
pub mod database;
pub mod export;
