//! This module holds the code of the fuzz targets in `fuzz/`, and regression tests for the bugs
//! that they found. `docs/development/fuzzing.md` says how to run them.

#![allow(
    clippy::unwrap_used,
    clippy::panic,
    reason = "a panic is how a target reports"
)]

mod files;
mod game;

use std::sync::LazyLock;

#[cfg(fuzzing)]
pub use self::files::file;
#[cfg(fuzzing)]
pub use self::files::import;
#[cfg(fuzzing)]
pub use self::files::mutate_import;
use self::game::{FuzzGame, GM, SAM};
use crate::{parse, parse::roll::TypedRoll};

/// Fuzzes the roll parser and the commands that roll. The input's first line is the roll, and any
/// further lines are its `modifier` and `dice` options.
pub fn roll(input: &[u8]) {
    let Ok(text) = str::from_utf8(input) else {
        return;
    };
    if let Ok(TypedRoll {
        plain: Some(sum), ..
    }) = parse::roll::parse(text)
    {
        assert_eq!(
            parse::roll::parse(&sum.to_string()).unwrap().plain,
            Some(sum)
        );
    }
    // The commands cost far more than the parser, so only about one input in eight is played.

    if input.iter().fold(0, |sum, byte| byte.wrapping_add(sum)) % 8 == 0 {
        play_roll(text);
    }
}

fn play_roll(text: &str) {
    static GAMES: LazyLock<[FuzzGame; 4]> = LazyLock::new(|| {
        let cast = "/npc create name:Thug skills:block 2, shoot 30
            :as sam
            /character create name:Sam skills:locate 3
            /macro save sweep roll:locate L3 N2
            :as gm
            /adjust Sam what:detective dice set:2
            /adjust Sam what:stress set:4";
        [
            "difficulty value:L3 N2",
            "penalties value:dice",
            "rules value:detective",
            "rules value:story",
        ]
        .map(|setting| FuzzGame::after(&format!("{cast}\n/campaign set {setting}\n:as sam")))
    });
    let options: Vec<_> = ["check", "modifier", "dice"]
        .into_iter()
        .zip(text.splitn(3, '\n'))
        .collect();
    let mut game = GAMES[text.len() % GAMES.len()].clone();
    let check = options[0].1;
    game.complete("roll", "check", check);
    game.call("odds", &options);
    if game.call("roll", &options) {
        game.play(":press");
    }
    game.caller.user = GM;
    game.call(
        "campaign set",
        &[("setting", "difficulty"), ("value", check)],
    );
    if game.call("call", &[("check", check), ("who", "Sam")]) {
        game.caller.user = SAM;
        game.play(":press");
    }
}

/// Tries each of up to three lines as a date, a length of time and a sum of money.
pub fn time(input: &[u8]) {
    static GAME: LazyLock<FuzzGame> =
        LazyLock::new(|| FuzzGame::after("/character create name:Sam"));
    let Ok(text) = str::from_utf8(input) else {
        return;
    };
    let mut game = GAME.clone();
    let mut changed = false;
    for typed in text.splitn(3, '\n') {
        game.complete("time advance", "by", typed);
        for (command, option) in [
            ("time advance", "to"),
            ("time set", "when"),
            ("time advance", "by"),
            ("sleep", "hours"),
            ("relax", "hours"),
            ("money earn", "amount"),
        ] {
            changed |= game.call(command, &[(option, typed)]);
        }
    }
    if changed {
        game.assert_imports_as_exported();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_targets_run() {
        ["locate L3 N2\n-1\n3 5", "strike vs Thug", "2d6+1", "sweep"]
            .iter()
            .for_each(|it| play_roll(it));
        roll(b"L3 N2");
        time(b"2200-12-31\n2 days\n$1,200.50");
    }
}
