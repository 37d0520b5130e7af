//! These tests run the real bot against a stand-in for Discord on the loopback interface.

// The tests stop the bot with Unix signals.
#![cfg(unix)]

mod autocomplete;
mod cards;
mod check;
mod commands;
mod connection;
mod controls;
mod crashes;
mod delivery;
mod disk;
mod files;
mod hosting;
mod mystery;
mod places;
mod privacy;
mod recording;
mod removal;
mod safety;
mod say;
mod secrets;
mod simulation;
mod standin;
mod startup;
mod timers;
mod user_install;

use standin::{Discord, IRIS, SAM};

/// Starts a bot where Sam and Iris each have a character of their own name. Sam has Locate 3.
fn table() -> Discord {
    let discord = Discord::start();
    discord
        .run(SAM, "/character create name:Sam skills:locate 3")
        .announces("Sam");
    discord
        .run(IRIS, "/character create name:Iris")
        .announces("Iris");
    discord
}
