//! Tests of rolls.

mod edge_cases;
mod parsing;
