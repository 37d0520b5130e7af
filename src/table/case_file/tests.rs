//! A case file as people really save one, and as they get it wrong.

use proptest::prelude::*;

use super::{read, write};
use crate::{
    ids::{ClueId, PersonId},
    rules::{
        case::{
            Crime, Script, Size,
            audit::{self, Hole},
        },
        mystery::{Order, generate},
    },
    text::{Name, Prose},
};

const PLAIN: &str = "# The Brass Hen

kind: robbery
culprit: Zoë O'Hara

It was on the mantel at noon.

## Place: The Parlor

known: yes
check: inspect L3 N2

Note: the window is shut.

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
    read(markdown).map_err(|it| it.text).unwrap().0
}

fn mistakes(markdown: &str) -> String {
    read(markdown).unwrap_err().text
}

#[test]
fn commas_are_alternatives_and_a_plus_is_together_even_where_a_name_has_a_comma() {
    let script = script(PLAIN);
    assert_eq!(script.people[&PersonId(0)].broken_by, [vec![ClueId(0)], vec![ClueId(1), ClueId(2)]]);
    assert_eq!(
        script.places.values().next().unwrap().look,
        Some(Prose::clipped("Note: the window is shut."))
    );
}

#[test]
fn what_an_editor_adds_changes_nothing() {
    let is_a_field = |line: &str| line.starts_with(char::is_lowercase);
    let each = |change: &dyn Fn(&str) -> String| Vec::from_iter(PLAIN.lines().map(change)).join("\n");
    let fields = |change: &dyn Fn(&str) -> String| {
        each(&|line| if is_a_field(line) { change(line) } else { line.to_owned() })
    };
    for saved in [
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.replace('\n', "  \n"),
        PLAIN.replace("\n\n", "\n"),
        format!("---\ntags: noir\n---\nMy notes\n\n{PLAIN}<!-- the end\nof it -->"),
        PLAIN.replace("\n## ", "\n---\n## "),
        PLAIN.replace("culprit: Zoë O'Hara", "Culprit : ZOE O’HARA").replace("yes", "Yes"),
        PLAIN.replace(" + ", " \\+ ").replace("a_b", "a\\_b"),
        PLAIN.replace("https://example.org/a_b.png", "[a feather](https://example.org/a_b.png)"),
        each(&|line| line.replace('#', "\\#")),
        each(&|line| {
            line.split_once("# ").map_or(line.to_owned(), |(marks, rest)| format!("{marks}# **{rest}**"))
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
        .replace("### Secret", "### Secrets")
        .replace("## Clue: feather", "## Clu: feather");
    let said = mistakes(&wrong);
    for part in [
        "**Line 3**: `kind`",
        "**Line 19**: `broken by`",
        "**Line 25**",
        "Use `### Secret`",
        "**Line 29**",
        "Use `## Clue: name`",
        "Did you mean The Parlor?",
    ] {
        assert!(said.contains(part), "no {part} in {said}");
    }
    assert!(mistakes(&format!("{PLAIN}\n## Person: the parlor")).contains("already"));
    assert!(mistakes(&format!("{PLAIN}from: Zoe O'Hara")).contains("has `at` already"));
    assert!(mistakes("Just some notes.").contains("no title"));
    assert!(
        mistakes(&(0..401).fold("# Big".to_owned(), |file, at| format!("{file}\n## Clue: {at}")))
            .contains("**Line 402**: A case holds 400")
    );
}

#[test]
fn a_misspelt_key_is_prose_and_is_pointed_out() {
    assert_eq!(
        read(&PLAIN.replace("broken by", "brokn by")).unwrap().1,
        ["Line 19 is prose, which players will read. Did you mean `broken by:`?"]
    );
}

#[test]
fn holes_are_found() {
    assert_eq!(audit::holes(&script(PLAIN)), [Hole::FewRoutesTo(PersonId(0), 2)]);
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
    assert!(audit::holes(&script(&PLAIN.replace("feather, ticket", "ticket"))).contains(&Hole::HangsOnARoll));
}

#[test]
fn a_generated_case_is_a_file_that_can_be_solved() {
    for (seed, size) in (0..12).zip([Size::Short, Size::Evening, Size::Long].into_iter().cycle()) {
        let made = generate(
            Order { kind: Crime::Murder, size, cold: false, seed, avoided: Default::default() },
            None,
            &[],
        )
        .unwrap()
        .script;
        let file = write(&made);
        let written = script(&file);
        assert_eq!((write(&written), written.clues.len()), (file, made.clues.len()));
        let holes = audit::holes(&written);
        let is_needed = |clue: &ClueId| written.proved_by.iter().flatten().any(|it| it == clue);
        assert!(
            !holes.iter().any(
                |it| matches!(it, Hole::Unfindable(clue) if is_needed(clue)) || *it == Hole::HangsOnARoll
            ),
            "{holes:?}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_words_read_back_as_they_were_written(words in "(at: |# |> |- |1\\. |<!--|-->|<b>|&amp;|```|---|[a-c]{1,3}|[ *_`\\[\\]()#\\\\:+,!<>|~=]){1,8}") {
        let mut made = script(PLAIN);
        let clue = made.clues.get_mut(&ClueId(2)).unwrap();
        prop_assume!(!crate::table::arguments::is_cleared(words.trim()));
        (clue.text, clue.topic) = (Prose::new(&words).ok(), Name::new(&words).ok());
        prop_assert_eq!(script(&write(&made)), made);
    }
}
