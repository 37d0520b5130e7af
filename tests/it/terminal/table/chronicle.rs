//! These tests check what the HTML page from `/campaign chronicle` includes, leaves out and
//! escapes.

use crate::terminal::{TABLE, Terminal};

fn page(game: &mut Terminal, options: &str) -> String {
    String::from_utf8(game.saved_by(&format!("/campaign chronicle {options}"))).unwrap()
}

#[track_caller]
fn assert_in_order(page: &str, phrases: &[&str]) {
    phrases.iter().fold(page, |rest, phrase| {
        rest.split_once(phrase)
            .unwrap_or_else(|| panic!("no {phrase} in\n{rest}"))
            .1
    });
}

const STORY: &str = "
    /relate who:Vera to:Lefty how:SECRET secret:true
    /story act
    /scene start title:The pier words:Fog.
    /give-ip Vera as:Sam words:Keep the lighter.
    :channel table/roof
    /scene start title:The roof cast:Vera
    /say as:Vera text:So high.
    :channel table
    /say as:Sam text:UNDONE
    /undo
    /money earn 50 as:Sam
    /say Sirens.
    :channel table/roof
    /say as:Vera text:So far down.
    :channel backstage
    /say REHEARSAL
    :channel table
    /injure Lefty points:30
    /story act act:Conclusion
    /story epilogue The pier burned. worked:The pace
    :as vera
    /notes PRIVATE
    /story epilogue I left. favourite:The roof";

#[test]
fn it_tells_the_story_in_order_and_only_what_the_table_saw() {
    let mut game = Terminal::after(&format!("{TABLE}{STORY}"));
    let open = page(&mut game, "");
    assert_in_order(
        &open,
        &[
            "The cast",
            "Introduction",
            "The pier",
            "Fog.",
            "Keep the lighter.",
            "a little closer",
            "Sirens.",
            "dies.",
            "The roof",
            "So high.",
            "So far down.",
            "Conclusion",
            "The pier burned.",
            "I left.",
            "data:image/png",
            "1 still with Vera",
            "The pace",
        ],
    );
    assert_eq!(open.matches("I left.").count(), 1);
    // Base64 can spell anything, so each picture's data is left out of the search.
    let words: String = open
        .replace("http-equiv", "")
        .split("base64,")
        .enumerate()
        .map(|(index, part)| match part.split_once('"') {
            Some((_, after)) if index > 0 => after,
            _ => part,
        })
        .collect();
    for absent in ["SECRET", "UNDONE", "REHEARSAL", "PRIVATE", "$", "http"] {
        assert!(!words.contains(absent), "{absent}");
    }
    game.check("/campaign chronicle secrets:true => Refused\n:as gm");
    assert!(!page(&mut game, "").contains("SECRET"));
    let whole = page(&mut game, "secrets:true");
    assert!(whole.contains("SECRET") && whole.contains("REHEARSAL") && !whole.contains("PRIVATE"));
}

#[test]
fn a_new_story_keeps_the_last_and_erasure_reaches_it() {
    let mut game = Terminal::after(&format!("{TABLE}{STORY}\n:as gm"));
    game.check(
        "/story new => Making the story
        /story show => no I left
        /story act
        /say Ten years on.
        /give-ip Vera as:Sam => Sam · Own IP 1 & Held IP 1",
    );
    let phrases = [
        "Story 1",
        "Keep the lighter.",
        "I left.",
        "1 still with Vera",
        "Story 2",
        "Ten years on.",
    ];
    assert_in_order(&page(&mut game, ""), &phrases);
    game.run(":as vera");
    let mine = String::from_utf8(game.saved_by("/privacy export")).unwrap();
    assert!(
        ["PRIVATE", "I left.", "The roof"]
            .iter()
            .all(|it| mine.contains(it))
    );
    game.run("/privacy delete\n:press Delete for good\n:as gm");
    assert!(
        String::from_utf8(game.saved_by("/privacy export"))
            .unwrap()
            .contains("The pace")
    );
    assert!(!page(&mut game, "").contains("I left."));
    game.run("/privacy delete\n:press Delete for good");
    let stored = std::fs::read(game.database()).unwrap();
    for words in [
        "PRIVATE",
        "I left.",
        "The pace",
        "The pier burned.",
        "Keep the lighter.",
        "Fog.",
    ] {
        assert!(
            !stored.windows(words.len()).any(|it| it == words.as_bytes()),
            "{words}"
        );
    }
}

#[test]
fn markup_in_every_field_stays_text() {
    let lines = "
        :as gm
        /campaign start name:c§
        /npc create name:n§ notes:§
        /story setup where:§ when:§ macguffin:§ victim:v§ reason:§
        /relate who:v§ to:n§ how:§
        :as vera
        /character create name:p§
        /character edit occupation:§ past:§ needs:§ wants:§ fears:§ weakness:§
        /relate who:p§ to:n§ how:§ secret:true
        :as gm
        /story act
        /session start §
        /scene start title:§ words:§
        /case open § briefing:§
        /case clue name:§ detail:§
        /plot award p§ reason:§
        :as vera
        /say §
        /oracle §
        /roll nose # §
        /give-ip n§ words:§
        /plot flashback §
        /case note §
        :as gm
        /story act act:Conclusion
        /story epilogue § favourite:§ worked:§
        /story epilogue § as:p§";
    let mut game = Terminal::after(&lines.replace('§', r#""><xss a='&lt;'></style>"#));
    for options in ["", "secrets:true"] {
        let page = page(&mut game, options);
        assert!(
            page.matches("&quot;&gt;&lt;xss a='&amp;lt;'&gt;&lt;/style&gt;")
                .count()
                > 40,
            "{page}"
        );
        assert!(!page.contains("<xss") && page.matches("</style>").count() == 1);
    }
}

#[test]
fn a_case_is_a_chapter_with_its_clues_and_not_its_secrets() {
    let mut game = Terminal::after(&format!(
        "{TABLE}\n/case library case:Seaview\n/case start\n:as sam"
    ));
    game.run("/orders detective-dice:never\n/search car barn");
    let open = page(&mut game, "");
    assert_in_order(&open, &["Seaview</h2>", "Signal Hill", "the power chart"]);
    game.run(":as gm");
    assert!(
        !open.contains("gone by Easter")
            && page(&mut game, "secrets:true").contains("gone by Easter")
    );
}
