//! The mysteries that the bot runs.

use crate::{
    campaign::{decision::Decision, investigation::Legwork},
    commands::{Command, prelude::*},
};

pub static COMMANDS: &[Command] = &[];

pub fn conclude(_: &mut Table, _: &Decision, _: &Legwork, _: &mut Reply) -> Result<()> {
    Ok(())
}

/// Runs after every change.
pub fn follow_up(_: &mut Table, _: &mut Reply) -> Result<()> {
    Ok(())
}
