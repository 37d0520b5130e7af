//! These modules test how rolls and other input are read, and edge cases of the rules.

mod dice_proof;
mod parsing;
mod quick;
