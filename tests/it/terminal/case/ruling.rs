//! These tests run a written case as its GM: rulings, going off the script, overruling the file
//! and correcting it.

use super::with_the_file;
use crate::terminal::Terminal;

const FERRY: &str = include_str!("../../cases/the-night-ferry.md");

/// Starts the case, with the GM as the current user.
fn ferry(rulings: &str) -> Terminal {
    let others = ["vera", "max"].map(|it| {
        format!(
            ":as {it}\n/character create name:{}\n/orders detective-dice:never",
            it.to_uppercase()
        )
    });
    let setup = format!(
        "{}\n:as gm admin\n/campaign start rules:detective\n/campaign set rulings value:{rulings}",
        others.join("\n")
    );
    let mut game = with_the_file(&setup, FERRY);
    game.run("/case import case.md\n/case start");
    game
}

#[test]
fn three_detectives_ignore_the_script_and_the_gm_runs_the_evening_by_taps() {
    ferry("gm").check(
        ":as sam
        /search landing words:I kneel by the cleats. => The GM has been asked & @gm & no serge
        :as vera
        /search the morgue => Refused & [Ask the GM]
        :press Ask the GM => wants to search the morgue
        :as max
        /question Harker threat:I know his parole officer => The GM has been asked
        :as gm
        /noir => a ruling: Sam wants to search the landing & [Rule]
        :press Rule => I kneel by the cleats & the torn cuff (helps to break & takes every die & Locate L4 N1
        :press Change difficulty
        :dice 6 2 1
        :press L2 N2 => A ruling for VERA & Locate L2 N2 & Blue serge & no harbour pass & @sam
        :press Add it
        :fill detail:Cold drawers. => A ruling for MAX & parole officer & New on the board: the morgue
        :press Just tell them => Nothing else waits & below with the engine & no 🎲
        :as vera
        /question Harker topic:laundry => Refused
        :press Ask the GM
        :as gm
        :press Rule => not heard of the laundry
        :press Reveal it => a different coat
        :as max
        /search wheelhouse
        :as gm
        :press Rule => sleeps through & locked until they have the harbour pass
        :press Answer in my words
        :fill line:A deckhand bars the ladder. => bars the ladder & took no time & no untended
        /noir
        :press Call a roll => Who rolls: Sam, VERA and MAX
        :press Leave out Sam
        :press Leave out MAX => Who rolls: VERA
        :press Observe => @vera & no @sam
        :press Call it off
        /noir
        :press Add a place
        :fill name:the chandlery detail:Rope. => Do the players know of it?
        :press They know of it => New on the board: the chandlery
        /noir
        :press Point of View
        :press Dell Harker => MAX
        :as sam
        /evidence second coat against:Harker => Total Failure & no counting
        :press Overrule => Refused
        :as gm
        :press Overrule => caught me counting & 1 hour back
        :as sam
        /accuse Harker
        :press Confirm => The GM has been asked
        :as gm
        :press Rule => the right one, without the proof & no [Just tell them]
        :press Allow => Sam accuses Dell Harker & no @gm
        /noir => [Start a chase] & [Start a standoff]
        :press Start a fight => Sam, VERA and MAX
        :press Leave out VERA
        :press Add Dell Harker => Sam, MAX and Dell Harker
        :press Roll initiative => Round 1 & Dell Harker & no VERA",
    );
}

#[test]
fn asking_for_something_hidden_reads_like_asking_for_something_that_does_not_exist() {
    let mut game = ferry("gm");
    let mut ask = |line: &str, name: &str| {
        game.transcript(&format!(
            ":as sam\n{line}{name}\n:press Ask the GM\n/waiting\n:press Withdraw"
        ))
        .replace(name, "it")
    };
    assert_eq!(ask("/search ", "boathouse"), ask("/search ", "icehouse"));
    assert_eq!(
        ask("/question Harker topic:", "laundry"),
        ask("/question Harker topic:", "weather")
    );
    game.check("/search boathuse => Refused\n:press Ask the GM\n:as gm\n:press Rule => not heard of the boathouse\n:press Nothing there => nothing there\n/case board => no boathouse");
}

#[test]
fn only_a_gm_rules_and_only_once_and_only_on_an_open_case() {
    ferry("bot").check(
        "/campaign gm user:kim
        :as sam
        /search wheelhouse => The GM has been asked
        /search wheelhouse => Refused & asked that already
        :press Rule => Refused & no sleeps
        :as vera
        :press Withdraw => Refused
        :as kim
        :press Rule
        :as gm
        :press Rule
        :press Not yet => Not yet
        :as kim
        :press Allow => Refused & move no longer waits
        :as sam
        /search wheelhouse
        :as gm
        :press Rule
        /case close result:cold
        :press Allow => Refused & move no longer waits
        /waiting => no ruling",
    );
}

#[test]
fn a_ruling_survives_a_restart_and_is_nudged_and_can_be_undone() {
    let mut game = ferry("bot");
    game.run("/campaign set nudge value:12h\n/campaign set deadline value:1d\n:as sam\n/search wheelhouse");
    game.crash().check(
        ":as gm
        :wait 13h => A nudge & @gm & no @sam
        :wait 3d => no Time is up
        /waiting => wheelhouse
        :press Rule
        :press Just tell them => untended & log.png
        :as sam
        /undo => Refused
        :as gm
        /undo => The GM has been asked & [Rule]
        /case board => no untended",
    );
}

#[test]
fn a_move_made_in_a_private_thread_is_answered_there_and_stays_there() {
    ferry("gm").check(
        ":as sam
        :channel table/aside private
        /search landing
        :as gm
        :channel table
        /waiting
        :press Rule => only #table/aside
        :press Just tell them => The result is in #table/aside & no serge
        :as vera
        /case board => no cuff
        :as sam
        :channel table/aside private => Blue serge & [Share]
        :press Share
        :as vera
        :channel table
        /case board => cuff",
    );
}

#[test]
fn a_clue_opens_a_lock_and_with_no_gm_nothing_else_does() {
    let mut alone = with_the_file(":as sam admin", FERRY);
    alone.check(
        "/case import case.md
        /case start
        /question Oake => Refused & something that a search would turn up & no cuff
        /search morgue => Refused & no Ask the GM
        :dice 1 1 2
        /search landing
        /evidence cuff against:Harker => Refused & told you nothing
        /question Oake => sell the coffee",
    );
}

#[test]
fn half_of_a_pair_is_no_failure_and_a_bribe_costs_money() {
    ferry("bot").check(
        "/adjust who:Sam what:money set:30
        :as sam
        :dice 1 1 2
        /search landing
        /evidence cuff against:Harker => Not enough & no Total Failure & no told you nothing
        /question Harker bribe:2 => Refused & $5
        /question Harker bribe:500 => Refused
        /question Harker bribe:5 favour:a job => Refused & one thing
        /question Harker with:charm bribe:20 => Charm L3 N1 & $10",
    );
}

#[test]
fn rest_runs_down_a_deadline() {
    ferry("bot").check(":as sam\n/sleep hours:8 => 17:00\n/time show => 17:00");
}

#[test]
fn any_skill_is_rolled_against_a_person() {
    ferry("bot").check(
        ":as sam
        :dice 6 5 4 1
        /roll charm vs Harker => 15 vs 1 & Observe
        :dice 2 3
        /roll hide vs Harker's inspect => 2 vs 3 & Inspect
        /roll hide L4 N1 vs Harker => Refused
        :as gm
        /call check:hide vs Harker who:Sam => on Dell Harker
        :as sam
        :dice 5 2
        :press Roll => 5 vs 2",
    );
}

#[test]
fn the_same_file_again_corrects_the_running_case() {
    let mut game = ferry("bot");
    game.run(":as sam\n:dice 1 1 2\n/search landing\n:as gm");
    let mut import = |markdown: String, checks: &str| {
        std::fs::write(game.folder.path().join("case.md"), markdown).unwrap();
        game.check(&format!("/case import case.md => {checks}"));
    };
    import(
        FERRY.replace("- at: the landing", "- at: nowhere"),
        "Refused\n/case board => cuff",
    );
    import(
        FERRY.replace("Blue serge", "Grey serge").replace(
            "## Place: the landing",
            "## Place: the quay\n\n## Place: the landing",
        ),
        "1 added, 1 changed\n/case list => no draft\n/case file about:cuff => Grey serge\n/case board => cuff & no quay",
    );
    import(
        FERRY.replace("the torn cuff", "the button"),
        "does not have them: the torn cuff & Nothing has changed
        /case board => cuff
        :press Keep them => Removed: the quay
        /case board => cuff
        /case import case.md
        :press Remove them => Removed: the torn cuff
        /case board => no cuff",
    );
}

#[test]
fn the_report_and_the_file_show_a_gm_the_way_through() {
    let mut game = with_the_file(":as gm admin\n/campaign start", FERRY);
    game.check(
        "/case import case.md => 2 moves & 1. search the landing & 2. search the wheelhouse
        /case start
        /case file => breaks on the torn cuff + the log & Next, they could search the landing & locked until they have the harbour pass",
    );
}
