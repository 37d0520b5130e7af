//! Reading rolls, lists, times and sums as people type them.

pub mod case_file;
mod check;
pub mod contest;
pub mod date;
pub mod levels;

pub mod money;
pub mod plain;
pub mod roll;
mod subject;
pub mod time;
mod tokens;
pub mod value;
