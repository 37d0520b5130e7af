//! Generated mysteries.

mod arrest;
mod legwork;
#[path = "../../../src/rules/mystery/reader.rs"]
mod reader;
mod secrecy;
mod solving;
mod stored;

use super::Terminal;

const SAM: &str = "/character create name:Sam\n/time set when:09:00";

/// A game with Sam on a short case, and the names of its suspects.
fn case(seed: u32) -> (Terminal, Vec<String>) {
    case_after(SAM, seed)
}

fn case_after(setup: &str, seed: u32) -> (Terminal, Vec<String>) {
    let mut game = Terminal::after(setup);
    let opening = game.run(&format!("/case generate seed:{seed}"));
    (game, suspects(&opening))
}

fn suspects(opening: &str) -> Vec<String> {
    let lines: Vec<&str> = opening.lines().collect();
    lines
        .windows(2)
        .filter(|it| it[1].contains(" [Question ") && it[1].starts_with(char::is_numeric))
        .map(|it| it[0].to_owned())
        .collect()
}

/// What follows `start` on each button whose label begins so.
fn buttons<'a>(reply: &'a str, start: &str) -> Vec<&'a str> {
    reply.split('[').skip(1).filter_map(|it| it.split(']').next()?.strip_prefix(start)).collect()
}

fn culprit(truth: &str) -> String {
    truth.split_once("It was ").unwrap().1.split('.').next().unwrap().to_owned()
}

/// Reads the solution, as a GM may.
fn peek(game: &mut Terminal) -> String {
    culprit(&game.run("/case solution\n:press Show the solution"))
}

fn accuse(game: &mut Terminal, who: &str) -> String {
    game.run(&format!("/accuse {who}\n:press Confirm"))
}

#[track_caller]
fn assert_has(reply: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(reply.contains(phrase), "no {phrase:?} in:\n{reply}");
    }
}
