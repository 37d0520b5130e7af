//! This module parses what people type: rolls, lists, dates, lengths of time, sums of money and
//! case files. Input that cannot be read gives a refusal that says what to type instead.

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
