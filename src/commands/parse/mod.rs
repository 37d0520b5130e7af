//! Reading rolls, lists, times and sums as people type them.

pub mod date;
pub mod levels;
pub mod line;
pub mod money;
pub mod roll;
pub mod subject;
pub mod time;
mod tokens;
