//! These tests play the teaching case, an accusation and its ending, the library and the grid.

use super::{Terminal, with_the_file};

const TO_THE_ACCUSATION: &str = "
    /case quickstart
    :dice 1 1 1
    /search bakery
    :dice 1 1 1
    /question Otis
    /evidence receipt against:Otis";

/// This case has a lock, and a proof whose first step takes either of two clues.
const LOCKED: &str = "# The Cellar
- culprit: Hal
- days: 3
## Place: bar
- known: yes
## Place: cellar
- known: yes
- locked: yes
- opened by: key
## Person: Hal
- known: yes
## Clue: key
- at: bar
## Clue: Exhibit A: mud
- at: bar
## Clue: loot
- at: cellar
## Solution
- proved by: The way in: key, Exhibit A: mud
- proved by: loot
";

#[test]
fn the_first_case_is_taught_in_twelve_taps_and_seven_hundred_words() {
    let mut game = Terminal::after("");
    let mut read = game.run("/noir");
    let taps = [
        ("Play a case", "Your goal"),
        ("Search", "question"),
        ("Question Otis", "Confront"),
        ("Confront", "What do you show"),
        ("Show the receipt", "Accuse"),
        ("Accuse someone", "Who did it?"),
        ("Accuse Otis", "Who was there: …"),
        ("Cite the receipt", "Who was there: the receipt"),
        ("Cite the back door", "[Confirm the accusation]"),
        ("Confirm", "2 of 2 proved"),
        ("Hand them in", "[Library] [Generate a case]"),
    ];
    for (tap, shown) in taps {
        let reply = game.run(&format!(":press {tap}"));
        assert!(reply.contains(shown), "{tap}: {reply}");
        read += &reply;
    }
    // A line that stays on a card while the card is edited is read once, and a menu is closed.
    let lines =
        std::collections::BTreeSet::from_iter(read.lines().filter(|it| !it.contains(": [")));
    let words = lines
        .iter()
        .flat_map(|it| it.split_whitespace())
        .filter(|it| it.contains(char::is_alphanumeric))
        .count();
    assert!(taps.len() <= 12 && words <= 700, "{words} words");
    game.check("/case quickstart => Legwork left & no Day-Old Bread · robbery");
}

#[test]
fn a_find_leads_its_card_and_a_missed_roll_is_small_print() {
    let mut game = Terminal::after("/case quickstart\n/time set when:12:30\n:dice 1 1 1");
    let card = game.run("/search bakery");
    assert!(card.starts_with("The receipt\n"), "{card}");
    let small_print = card
        .lines()
        .find(|it| it.contains("Total Failure"))
        .unwrap();
    assert!(
        small_print.contains("plain sight") && small_print.contains("105 min"),
        "{card}"
    );
    assert!(
        !card.contains("Money") && !card.contains("Roll #"),
        "{card}"
    );
    game.check(
        ":dice 6 6 6
        /question Benny => Total Success & hunch: Try Otis Crane
        :dice 6 6 6
        /question Otis => The white thumb & earned by the roll",
    );
}

#[test]
fn an_accusation_is_graded_step_by_step_and_never_names_the_missing_clue() {
    let accuse = |clues: &str, expected: &str| {
        Terminal::after(TO_THE_ACCUSATION).check(&format!(
            "/accuse Otis{clues}\n:press Confirm => {expected}"
        ));
    };
    accuse(
        " clue:back door, pawn ticket",
        "2 of 2 & Who was there: shown by the pawn ticket & airtight & 1 case solved",
    );
    accuse(
        " clue:receipt",
        "1 of 2 & The way in: not shown & no back door & no airtight & $25.00 for the work",
    );
    Terminal::after(TO_THE_ACCUSATION)
        .check("/accuse Otis clue:receipt, back door, pawn ticket => Refused & room for 2 clues");
    Terminal::after(&format!("{TO_THE_ACCUSATION}\n/question Dot")).check(
        "/accuse Otis clue:suitcase, back door
        :press Confirm => 1 of 2 & and no step of the proof: Dot's suitcase",
    );
}

#[test]
fn a_clue_that_only_came_along_when_the_lie_broke_shows_nothing() {
    Terminal::after(&TO_THE_ACCUSATION.replace(
        "/evidence receipt",
        "/question Dot\n/evidence receipt, suitcase",
    ))
    .check("/accuse Otis clue:suitcase, back door\n:press Confirm => 1 of 2 & no airtight");
}

#[test]
fn a_guess_does_not_count_toward_a_career() {
    Terminal::after("/case quickstart").check(
        "/accuse Otis
        :press Confirm with no proof => solved & does not count & no 1 case solved & no Skill points",
    );
}

#[test]
fn each_fate_has_its_price_is_chosen_once_and_is_remembered_once() {
    for (fate, money, failed, memory, level) in [
        ("Hand them in", 46_500, 0, "lost a friend", -2),
        ("Bury it", 44_000, 1, "kept quiet", 2),
        ("Trade on it", 64_000, 0, "was bought", -2),
    ] {
        let mut game = Terminal::after(&format!(
            "{TO_THE_ACCUSATION}\n/accuse Otis clue:receipt, back door\n:press Confirm"
        ));
        game.run(&format!(":press {fate}"));
        game.check(&format!(
            ":press Bury it => Refused\n/case generate seed:1 => {memory}"
        ));
        let state = game.state();
        let own = &state["characters"]
            .as_object()
            .unwrap()
            .values()
            .find(|it| it["name"] == "Lou Garrity")
            .unwrap()["detective"];
        assert_eq!(
            (
                own["wallet"]["balance"].as_i64(),
                own["career"]["failed"].as_i64().unwrap_or(0)
            ),
            (Some(money), failed)
        );
        let present = state["characters"]
            .as_object()
            .unwrap()
            .values()
            .filter(|it| it["retired"] != true);
        let views = present.filter_map(|it| it["detective"]["views"].as_object()?.values().next());
        assert_eq!(
            Vec::from_iter(views.map(|it| it["points"].as_i64().unwrap())),
            vec![level; if fate == "Hand them in" { 1 } else { 4 }]
        );
        game.check(&format!(
            "/case close result:failed\n/case generate seed:2 => no {memory}"
        ));
    }
}

#[test]
fn a_gm_who_tells_the_solution_offers_the_written_endings() {
    let mut game = with_the_file(
        ":as gm admin\n/campaign start",
        &format!("{LOCKED}\nHal did it.\n### The culprit answers\nZebra.\n### Bury it\nQuagga.\n"),
    );
    game.check(
        "/case import case.md
        :press What players
        :press Next page => Zebra & If they bury it & The way in
        /case start who:Sam
        :as sam
        /search bar
        /accuse Hal clue:key
        :press Confirm => citing key & no Zebra & no 1 of 2
        :as gm
        /case file => 1 of 2 & Hal gives up & Zebra
        /case close result:solved => no Zebra
        :press GM: tell => Zebra & What becomes of Hal?
        :as eve
        /character create name:Eve
        :press Trade => Refused & who worked the case
        :as sam
        :press Bury it => Quagga",
    );
}

#[test]
fn a_locked_place_is_offered_only_once_it_opens_and_the_same_hint_is_free() {
    with_the_file("", LOCKED).check(
        "/case import case.md
        /case start
        /case board => Cellar · locked & no [Search cellar]
        /case hint => Try bar & 30 min
        /question Hal
        /case hint => Try bar & took no time & no 30 min
        /search bar => You can now get to cellar & [Search cellar]
        /case hint => Try cellar & 30 min
        /accuse Hal clue:Exhibit A: mud => The way in: Exhibit A: mud & Step 2: …",
    );
}

#[test]
fn a_mistake_in_a_step_or_an_ending_is_refused_with_its_line() {
    for (wrong, fix) in [
        (
            LOCKED.replace("by: loot", "by: The reason: lot"),
            "Line 20 & loot",
        ),
        (
            LOCKED.replace("by: loot", "by: The reason:"),
            "Line 20 & List the clues",
        ),
        (
            LOCKED.replace("## Solution", "### Bury it\nNo.\n## Solution"),
            "Line 18 & Only a Solution",
        ),
    ] {
        with_the_file("", &wrong).check(&format!("/case import case.md => Refused & {fix}"));
    }
}

#[test]
fn the_library_leaves_out_what_crosses_a_line_and_needs_no_character() {
    Terminal::after("").check(
        "/case library => Ashes on Thursday & Everybody Wins
        /lines line:narcotics
        /lines line:gamblers
        /lines line:arson
        /case library => no Ashes on Thursday & no Everybody Wins & no Tinder & leave out & The Last Car
        /case library case:Ashes => Refused & drugs
        /case library case:Seaview
        /case start
        /search car barn => Lou Garrity & power chart",
    );
}

#[test]
fn players_mark_the_grid_by_typing_or_by_taps() {
    let mut game = Terminal::after("/case generate seed:1 kind:robbery");
    game.check("/case mark => Refused & statements");
    let opening = game.run("/case board");
    let suspect = opening
        .lines()
        .skip_while(|it| *it != "Suspects")
        .nth(1)
        .unwrap()
        .split(',')
        .next()
        .unwrap()
        .to_owned();
    game.run(":press Search");
    let picker = game.run(&format!(
        "/case board\n:press Mark the grid\n:press {suspect}"
    ));
    let hour = picker
        .split("[")
        .find_map(|it| it.strip_suffix(": false] "))
        .unwrap()
        .to_owned();
    game.check(&format!(
        ":press {hour}: false  
        /case mark who:{suspect} hour:{hour} is:doubtful
        /case mark who:{suspect} hour:noon is:true => Refused
        /case mark hour:{hour} => Refused & all three"
    ));
    let board = game.run("/case board");
    let row = board
        .lines()
        .find(|it| it.starts_with(&format!("`{}", suspect.split(' ').nth(1).unwrap())))
        .unwrap();
    assert!(row.contains('?') && !row.contains('✗'), "{board}");
}
