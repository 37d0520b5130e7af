//! These tests check that what happens in a channel or thread is retold only to users who have been
//! there.

use crate::{
    terminal,
    terminal::{TABLE, Terminal},
};

/// Starts a game in which Vera has spoken in a private thread that Sam has not used. Vera is still
/// the current user, in that thread.
fn with_a_private_thread() -> Terminal {
    let mut game = Terminal::after(TABLE);
    game.run(":channel table/aside private\n:as vera\n/say I took the Okapi money.");
    game
}

fn chronicle(game: &mut Terminal, options: &str) -> String {
    String::from_utf8(game.saved_by(&format!("/campaign chronicle {options}"))).unwrap()
}

#[test]
fn words_are_retold_to_those_who_were_there_and_to_a_gm() {
    for place in ["table/aside private", "docks", "docks/pier"] {
        let mut game = Terminal::after(TABLE);
        game.check(&format!(
            "/scene start title:The Harbour cast:Sam, Vera
            /say as:Lefty text:Evening.
            :channel {place}
            :as vera
            /say I took the Okapi money.
            :channel table
            /recap since:everything => Okapi
            :as gm
            /recap since:everything => Okapi
            :as sam
            /recap since:everything => no Okapi & no aside & no docks & leaves out
            :as newcomer
            /recap => no Okapi & The Harbour & Evening"
        ));
        game.run(":as gm");
        assert!(!chronicle(&mut game, "").contains("Okapi"), "{place}");
        assert!(
            chronicle(&mut game, "secrets:true").contains("Okapi"),
            "{place}"
        );
        game.check(&format!(":channel {place}\n:as sam\n/sheet\n:channel table\n/recap since:everything => Okapi\n:as gm"));
        assert!(
            chronicle(&mut game, "").contains("Okapi"),
            "every player has now used {place}"
        );
    }
}

#[test]
fn only_a_gm_shares_a_channel_and_its_private_threads_stay_private() {
    Terminal::after(TABLE).check(
        ":channel docks/pier
        :as vera
        /say The Okapi sails at six.
        :channel docks/cabin private
        /say The Quagga sails at seven.
        :channel docks
        /campaign channel => not shared
        /campaign channel shared:true => Refused
        :as gm
        /campaign channel shared:true => shared
        :channel table
        :as sam
        /recap since:everything => Okapi & no Quagga
        :channel docks
        :as gm
        /campaign channel shared:false
        :channel table
        :as sam
        /recap since:everything => no Okapi",
    );
}

#[test]
fn a_clue_found_in_a_private_thread_is_known_there_until_it_is_shared() {
    let mut game = with_a_private_thread();
    std::fs::write(
        game.folder.path().join("baths.md"),
        terminal::case::loose_notes::NOTES,
    )
    .unwrap();
    game.run(
        ":channel table\n:as gm\n/case import baths.md\n/case start\n/time set when:10:00\n:as sam",
    );
    let pictures =
        |game: &mut Terminal| ["/case board picture:true", "/map"].map(|it| game.saved_by(it));
    let before = pictures(&mut game);
    game.check(
        ":channel table/aside private
        :as vera
        /orders detective-dice:never
        /search Halcyon => cold pipes & [Share]
        /give-ip Lefty
        /case note The Okapi did it
        /case board => cold pipes & boiler room & Okapi
        :channel table
        :as sam
        /case board => no pipes & no boiler & no Okapi
        /search boiler room => Refused
        /recap since:everything => no pipes",
    );
    assert!(
        pictures(&mut game) == before,
        "a picture shows what happened in the thread"
    );
    game.check(
        ":channel table/aside private
        :as vera
        :press Share => The table has been told
        :channel table
        :as sam
        /case board => cold pipes & boiler room & no Okapi",
    );
}

#[test]
fn a_gift_and_a_scenes_title_stay_in_their_thread() {
    with_a_private_thread().check(
        "/give-ip Lefty
        /map list:true => Lefty
        :as gm
        /scene start title:The Okapi job cast:Vera, Lefty
        :channel table
        /scene start cast:Sam => no Okapi
        :as sam
        /sheet Vera => no Lefty
        /map list:true => no →
        /scene show => no Okapi
        /noir => no Okapi
        /waiting => no Okapi",
    );
}

#[test]
fn a_roll_that_waited_shows_its_result_where_it_was_rolled() {
    with_a_private_thread().check(
        ":as gm
        /adjust Vera what:detective dice set:1
        :as vera
        :dice 1 1 1 6 6 6
        /attack Lefty with:strike => [Spend
        :channel table
        :dice 3
        /stress => no Lefty & no Strike
        :as sam
        /waiting => no Lefty
        /recap since:everything => no Strike
        :as vera
        :channel table/aside private => Lefty blocks",
    );
}

#[test]
fn what_was_taken_back_leaves_the_chronicle() {
    let mut game = Terminal::after(TABLE);
    game.run("/case open The ledger\n/case note The Okapi did it\n/case clue Quagga hair\n/say as:Lefty text:Tapir.");
    let has = |page: String| ["Okapi", "Quagga", "Tapir"].map(|it| page.contains(it));
    assert_eq!(has(chronicle(&mut game, "")), [true; 3]);
    game.run("/case note number:1 text:none\n/case clue Quagga hair hidden:true");
    assert_eq!(has(chronicle(&mut game, "")), [false, false, true]);
    let other = Terminal::after(TABLE).saved_by("/campaign export");
    std::fs::write(game.folder.path().join("other.json"), other).unwrap();
    game.run("/campaign import other.json\n:press Import");
    assert_eq!(has(chronicle(&mut game, "secrets:true")), [false; 3]);
}
