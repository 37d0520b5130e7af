//! These tests read case files as real editors save them, and with the mistakes that people make.

use proptest::prelude::*;

use super::{read, write};
use crate::{
    ids::{ClueId, PersonId},
    rules::{
        case::{
            Crime, Script, Size,
            audit::{self, Hole},
        },
        mystery::{CaseOptions, generate},
    },
    text::{Name, Notes, Prose, joined},
};

const PLAIN: &str = "# The Brass Hen

kind: robbery
culprit: Zoë O'Hara

It was on the mantel at noon.

## Place: The Parlor

known: yes
check: inspect L3 N2

The window is shut.

## Person: Zoë O'Hara

known: yes
skills: lie 3, flee 2
broken by: feather, ticket, torn + polish

### Says

Not me.

### Secret

It was.

## Clue: feather

at: The Parlor
picture: https://example.org/a_b.png

## Clue: ticket, torn

from: Zoë O'Hara
found: total success

## Clue: polish

at: parlor
";

fn script(markdown: &str) -> Script {
    read(markdown, None)
        .map_err(|it| it.shown())
        .unwrap()
        .script
}

fn mistakes(markdown: &str) -> String {
    read(markdown, None).unwrap_err().shown()
}

#[test]
fn commas_are_alternatives_and_a_plus_is_together_even_where_a_name_has_a_comma() {
    let script = script(PLAIN);
    assert_eq!(
        *script.people[&PersonId(0)].broken_by,
        [vec![ClueId(0)], vec![ClueId(1), ClueId(2)]]
    );
    assert_eq!(
        script.places.values().next().unwrap().look,
        Some(Prose::clipped("The window is shut."))
    );
}

#[test]
fn what_an_editor_adds_changes_nothing() {
    let is_a_field = |line: &str| line.starts_with(char::is_lowercase);
    let each =
        |change: &dyn Fn(&str) -> String| Vec::from_iter(PLAIN.lines().map(change)).join("\n");
    let fields = |change: &dyn Fn(&str) -> String| {
        each(&|line| {
            if is_a_field(line) {
                change(line)
            } else {
                line.to_owned()
            }
        })
    };
    for saved in [
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', "  \n"),
        PLAIN.replace("\n\n", "\n"),
        format!("---\ntags:\n  - noir\n---\n\n{PLAIN}"),
        format!(
            "---\nkind: robbery\nculprit: \"[[Zoë O'Hara]]\"\n---\n{}",
            PLAIN.replace("kind: robbery\nculprit: Zoë O'Hara", "")
        ),
        PLAIN.replace(
            "kind: robbery\nculprit: ",
            "| Field | Value |\n|--|--|\n| kind | robbery |\n| Killer | ",
        ),
        PLAIN.replace(
            "at: The Parlor",
            "at: [[Places/The Parlor#Hearth|the best room]]",
        ),
        PLAIN
            .replace("### Says", "**Says**")
            .replace("### Secret", "###Secret"),
        PLAIN
            .replace("### Says", "<h3>Says</h3>")
            .replace("### Secret", "Secret\n------"),
        PLAIN.replace("### Says\n\n", "Says: "),
        PLAIN
            .replace("## Place: ", "## 📍 Locations\n### 1. ")
            .replace("## Person: ", "## NPCs\n### ")
            .replace("## Clue: feather", "## Clues\n### feather")
            .replace("## Clue: ", "### "),
        fields(&|line| line.replacen(':', "::", 1)),
        PLAIN.replace("\n## ", "\n---\n## "),
        PLAIN
            .replace("culprit: Zoë O'Hara", "Culprit : ZOE O’HARA")
            .replace("yes", "Yes"),
        PLAIN.replace(" + ", " \\+ ").replace("a_b", "a\\_b"),
        PLAIN.replace(
            "https://example.org/a_b.png",
            "[a feather](https://example.org/a_b.png)",
        ),
        each(&|line| line.replace('#', "\\#")),
        each(&|line| {
            line.split_once("# ")
                .map_or(line.to_owned(), |(marks, rest)| {
                    format!("{marks}# **{rest}**")
                })
        }),
        fields(&|line| format!("* {line}")),
        fields(&|line| format!("• {line}")),
        fields(&|line| format!("\t{line}")),
        fields(&|line| format!("**{}\n", line.replacen(':', ":**", 1))),
        fields(&|line| format!("- __{}", line.replacen(": ", "__:\u{a0}", 1))),
    ] {
        assert_eq!(script(&saved), script(PLAIN), "{saved}");
    }
}

#[test]
fn every_mistake_is_given_at_once_with_its_line_and_its_fix() {
    let wrong = PLAIN
        .replace("robbery", "jaywalking")
        .replace("at: parlor", "at: parlour")
        .replace("## Clue: feather", "## Clu: feather");
    let said = mistakes(&wrong);
    for part in [
        "**Line 3**: `kind`",
        "**Line 19**: `broken by`",
        "Line 29 is kept as a secret. Did you mean `## Clue: name`?",
        "Did you mean The Parlor?",
    ] {
        assert!(said.contains(part), "no {part} in {said}");
    }
    assert!(mistakes(&format!("{PLAIN}\n## Person: the parlor")).contains("already"));
    assert!(mistakes(&format!("{PLAIN}from: Zoe O'Hara")).contains("has `at` already"));
    assert!(mistakes("Just some notes.").contains("no place, person or clue"));
    assert!(
        mistakes(&(0..401).fold("# Big".to_owned(), |file, at| format!(
            "{file}\n## Clue: {at}"
        )))
        .contains("**Line 402**: A case holds 400")
    );
}

#[test]
fn the_same_mistake_on_many_lines_is_reported_once() {
    let file = (0..60).fold("# Big".to_owned(), |file, at| {
        format!("{file}\n## Clue: {at}\nat: nowhere")
    });
    let said = mistakes(&file);
    assert!(
        said.contains("1 mistake,") && said.contains("**Lines 3, 5, 7, 9, 11 and more**"),
        "{said}"
    );
}

#[test]
fn a_misspelt_key_is_a_secret_and_is_pointed_out() {
    let reading = read(&PLAIN.replace("broken by", "brokn by"), None).unwrap();
    assert_eq!(
        reading.warnings,
        [crate::card::text!(
            "Line 19 is kept as a secret. Did you mean `broken by:`?"
        )]
    );
    assert_eq!(reading.script.people[&PersonId(0)].look, None);
}

/// Returns the exported case without the GM's secrets.
fn public_part(mut script: Script) -> String {
    script.secret = None;
    script.solution_secret = None;
    script.places.values_mut().for_each(|it| it.secret = None);
    script.people.values_mut().for_each(|it| it.secret = None);
    script.clues.values_mut().for_each(|it| it.secret = None);
    write(&script)
}

#[test]
fn every_way_of_writing_a_secret_is_kept_for_the_gm_wherever_it_stands() {
    let aloud = PLAIN.replace("The window", "### Read aloud\n\nThe window");
    let places = [
        (PLAIN, "It was on the mantel at noon."),
        (PLAIN, "The window is shut."),
        (PLAIN, "Not me."),
        (PLAIN, "at: parlor"),
        (&aloud, "The window is shut."),
    ];
    for habit in include_str!("secret-habits.txt")
        .split("\n\u{a7}\n")
        .map(str::trim_end)
    {
        let (habit, is_only_a_label) = habit
            .strip_prefix("(label) ")
            .map_or((habit, false), |it| (it, true));
        for &(file, after) in &places[..if is_only_a_label { 4 } else { 5 }] {
            let marked = file.replace(after, &format!("{after}\n\n{habit}"));
            let reading =
                read(&marked, None).unwrap_or_else(|it| panic!("{habit}\n{}", it.shown()));
            assert!(
                !public_part(reading.script.clone()).contains("zebra"),
                "after {after}, this leaks:\n{habit}"
            );
            assert!(
                write(&reading.script).contains("zebra"),
                "after {after}, this is lost:\n{habit}"
            );
            let first = file.lines().position(|line| line == after).unwrap() + 3;
            let lines = first..first + habit.lines().count();
            assert!(
                reading.secrets.iter().any(|it| lines.contains(&it.line)),
                "after {after}, this is not counted:\n{habit}"
            );
            assert_eq!(
                script(&write(&reading.script)).clues,
                reading.script.clues,
                "{habit}"
            );
        }
    }
}

#[test]
fn a_secret_in_a_name_a_field_or_above_the_title_is_kept_for_the_gm() {
    for marked in [
        PLAIN.replace("# The Brass Hen", "# The Brass Hen %% zebra %%"),
        PLAIN.replace("# The Brass Hen", "The zebra did it.\n\n# The Brass Hen"),
        PLAIN.replace("# The Brass Hen", "---\ntwist: zebra\n---\n# The Brass Hen"),
        PLAIN.replace(
            "Person: Zoë O'Hara",
            "Person: Zoë O'Hara (the killer zebra)",
        ),
        PLAIN.replace("Clue: polish", "Clue: polish <!-- zebra -->"),
        PLAIN.replace("skills:", "occupation: maid - secretly a zebra\nskills:"),
        PLAIN.replace("skills:", "address: 1 Elm ~~zebra~~\nskills:"),
        PLAIN.replace("### Says", "### Says (GM only)\n\nzebra\n\n### Says"),
        PLAIN.replace("at: parlor", "- at: parlor\n  - zebra"),
        PLAIN.replace("culprit: Zoë O'Hara", "killer: the zebra, for money"),
        format!("{PLAIN}\n## GM only\n\n### Person: zebra\n\nknown: yes"),
        format!("{PLAIN}\n%%\n## Place: zebra\n\nknown: yes\n%%"),
    ] {
        let script = script(&marked);
        assert!(
            write(&script).contains("zebra") && !public_part(script).contains("zebra"),
            "{marked}"
        );
    }
}

#[test]
fn plain_prose_reaches_the_players_as_it_reads() {
    for (written, read) in [
        ("Seven o'clock: he left.", "Seven o'clock: he left."),
        ("**11:40 pm**: a shot.", "**11:40 pm**: a shot."),
        ("Monday 3 March: rain.", "Monday 3 March: rain."),
        (
            "The note reads: come at nine.",
            "The note reads: come at nine.",
        ),
        (
            "In her bag, for Sunday: a ticket.",
            "In her bag, for Sunday: a ticket.",
        ),
        (
            "Hidden under the mat is a key.",
            "Hidden under the mat is a key.",
        ),
        ("Note\\: back in five.", "Note: back in five."),
        ("### Read aloud\nNat: good evening.", "Nat: good evening."),
        ("> From: Nat", "From: Nat"),
        ("One\nline.\n\nTwo  \nlines.", "One line.\n\nTwo\nlines."),
        ("- a hat\n- a coat", "• a hat\n• a coat"),
        (
            "[[the zebra|A neighbour]] and [[Nat#Zebra]] saw [it](zebra.md).",
            "A neighbour and Nat saw it.",
        ),
        ("![A map](zebra.png) ![[zebra.png]]", "A map"),
        (
            "See [the map](https://example.org/a_b).",
            "See the map https://example.org/a_b.",
        ),
        (
            "| Time | Who |\n|---|---|\n| 9 | Nat |",
            "**Time** · **Who**\n9 · Nat",
        ),
        ("Warm \\- and wet\\!", "Warm - and wet!"),
    ] {
        let place = script(&PLAIN.replace("The window is shut.", written))
            .places
            .values()
            .next()
            .cloned()
            .unwrap();
        assert_eq!(
            place.look.as_ref().map(Prose::as_str),
            Some(read),
            "{written}"
        );
    }
}

#[test]
fn a_note_with_no_title_takes_its_files_name_and_has_no_briefing() {
    let script = read(
        "The zebra did it.\n\n# Places\n\n## The bar",
        Some("Cold_Oven.md"),
    )
    .unwrap()
    .script;
    assert_eq!(
        (script.title.as_str(), script.briefing, script.places.len()),
        ("Cold Oven", None, 1)
    );
}

#[test]
fn notes_of_any_length_are_kept_whole() {
    let notes = "He did it. ".repeat(5000);
    let script = script(&format!("{PLAIN}\n## What really happened\n\n{notes}"));
    assert!(script.secret.unwrap().as_str().ends_with(notes.trim()));
}

#[test]
fn holes_are_found() {
    assert_eq!(
        audit::holes(&script(PLAIN)),
        [Hole::FewRoutesTo(PersonId(0), 2)]
    );
    let holes = audit::holes(&script(&PLAIN.replace("known: yes\ncheck", "check")));
    assert!(
        matches!(
            holes[..],
            [
                Hole::Unreached(_),
                Hole::Unfindable(ClueId(0)),
                Hole::Unfindable(ClueId(2)),
                Hole::Unbreakable(_)
            ]
        ),
        "{holes:?}"
    );
    assert!(
        audit::holes(&script(&PLAIN.replace("feather, ticket", "ticket")))
            .contains(&Hole::NeedsARoll)
    );
}

#[test]
fn a_generated_case_is_a_file_that_can_be_solved() {
    for (seed, size) in (0..12).zip([Size::Short, Size::Evening, Size::Long].into_iter().cycle()) {
        let made = generate(
            CaseOptions {
                kind: Crime::Murder,
                size,
                cold: false,
                seed,
                avoided: Default::default(),
            },
            None,
            &[],
        )
        .unwrap()
        .script;
        let file = write(&made);
        let written = script(&file);
        assert_eq!(
            (write(&written), written.clues.len()),
            (file, made.clues.len())
        );
        let holes = audit::holes(&written);
        let is_needed = |clue: &ClueId| {
            written
                .proved_by
                .iter()
                .flat_map(|it| &it.clues)
                .any(|it| it == clue)
        };
        assert!(
            !holes
                .iter()
                .any(|it| matches!(it, Hole::Unfindable(clue) if is_needed(clue))
                    || *it == Hole::NeedsARoll),
            "{holes:?}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_words_read_back_as_they_were_written(words in "(at: |# |> |- |1\\. |<!--|-->|<b>|&amp;|```|---|%%|GM|Secret|\n|\n\n|[a-c]{1,3}|[ *_`\\[\\]()#\\\\:+,!<>|~=]){1,8}") {
        let mut made = script(PLAIN);
        let clue = made.clues.get_mut(&ClueId(2)).unwrap();
        prop_assume!(!crate::parse::value::is_cleared(words.trim()));
        let words = joined(Prose::clipped(&words).as_str().split("\n\n").map(str::trim).filter(|it| !it.is_empty()), "\n\n");
        clue.secret = Notes::new(&words).ok();
clue.text = Prose::new(&words).ok();
clue.topic = Name::new(&words).ok();
        prop_assert_eq!(script(&write(&made)), made);
    }
}

#[test]
fn a_clue_may_open_with_where_it_lay_and_a_place_may_not() {
    let line = "Inside the piano stool: forty dollars.";
    let script = script(&format!(
        "# T\n\n## Place: Bar\n\n{line}\n\n## Clue: slip\n\n{line}\n\nUnder the lid: GM note, Nat."
    ));
    assert_eq!(script.clues[&ClueId(0)].text, Some(Prose::clipped(line)));
    assert_eq!(script.places.values().next().unwrap().look, None);
}
