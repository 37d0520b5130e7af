//! Reading rolls, lists, times and sums as people type them.

mod check;
pub mod contest;
pub mod date;
pub mod levels;
pub mod line;
pub mod macros;
pub mod money;
pub mod plain;
pub mod roll;
mod subject;
pub mod time;
mod tokens;
