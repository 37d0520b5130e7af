//! A generated case, on Discord.

use super::standin::{Discord, SAM};

#[test]
fn a_newcomer_gets_a_first_case_in_a_server_and_in_a_dm() {
    let discord = Discord::start();
    for caller in [SAM, SAM.in_dm()] {
        let opening = discord.press(caller, &discord.run(caller, "/case board").button("Take the case"));
        opening.shows("one accusation");
        discord.press(caller, &opening.entry("Search the records room")).shows("Intuition L3 N1");
        assert!(discord.run(caller, "/case board picture:true").file(".png").starts_with(b"\x89PNG"));
    }
}

#[test]
fn a_long_case_fits_and_only_what_is_on_its_board_completes() {
    let discord = Discord::start();
    discord.run(SAM, "/character create name:Sam");
    let opening = discord.run(SAM, "/case generate size:long seed:3");
    let case = discord.until("the case is posted", || opening.messages().get(1).cloned());
    assert!(opening.private() && !case.private && case.says("one accusation"));
    let board = discord.run(SAM, "/case board").text().to_lowercase();
    for line in ["/search place:", "/question who:", "/accuse who:", "/dispatch about:the"] {
        let offered = discord.complete(SAM, line);
        assert!(!offered.is_empty(), "{line}");
        assert!(offered.iter().all(|(_, name)| board.contains(&name.to_lowercase())), "{offered:?}");
    }
    assert_eq!(discord.complete(SAM, "/evidence clue:"), []);
    assert_eq!(discord.complete(SAM.admin(), "/case reveal clue:"), []);
}
