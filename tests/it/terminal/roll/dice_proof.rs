//! These tests cover the commands that let a table check its dice.

use crate::terminal::Terminal;

#[test]
fn the_hash_that_is_shown_is_that_of_the_seed_revealed_later() {
    let mut game = Terminal::after(":as gm\n/campaign start\n/roll d6");
    let shown = game.run("/fairness show");
    assert!(shown.contains("1 open roll so far"), "{shown}");
    let hash = shown.split('`').nth(1).unwrap();
    assert!(
        game.run("/fairness reveal")
            .contains(&format!("SHA-256 `{hash}`"))
    );
    game.check("/fairness show => From roll 2 on & Rolls 1 to 1: seed");
}
