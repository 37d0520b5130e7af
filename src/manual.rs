//! These tests check that the manual agrees with the code: its tables, worked examples, commands
//! and links. They also check that every command is run by some test.

use std::{fmt::Write, fs, path::Path};

use crate::{
    commands::{
        CATALOG, {self},
    },
    fairness,
    handler::command_line,
    rules::{
        detective::{career::Rank, clock::Shift, knack::Knack, prices::Item, substance::Substance},
        story::{archetype::Archetype, situation::Versus},
    },
    text::{joined, vocabulary::Vocabulary},
    views,
};

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name))
        .unwrap()
        .replace('\r', "")
}

fn pages() -> Vec<String> {
    let in_folder = |folder: &'static str| {
        let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
        entries
            .map(move |entry| format!("{folder}/{}", entry.unwrap().file_name().to_string_lossy()))
    };
    let docs = ["docs", "docs/reference", "docs/development"]
        .into_iter()
        .flat_map(in_folder);
    docs.filter(|it| it.ends_with(".md"))
        .chain(["README.md".to_owned()])
        .collect()
}

/// Asserts that the page has a table with exactly one row for each value of `T`, in order.
#[track_caller]
fn has_table<T: Vocabulary>(name: &str, row: impl Fn(T) -> Vec<String>) {
    let rows = joined(
        T::ALL
            .iter()
            .map(|&it| format!("| {} |", row(it).join(" | "))),
        "\n",
    );
    assert!(
        (page(name) + "\n").contains(&format!("---|\n{rows}\n\n")),
        "{name} should have:\n{rows}"
    );
}

#[test]
fn the_tables_in_the_manual_match_the_code() {
    let detective = "docs/reference/detective-rules.md";
    let story = "docs/reference/story-rules.md";
    let hour = |hour: u32| format!("{hour:02}:00");
    has_table(detective, |it: Shift| {
        [
            vec![
                it.to_string(),
                format!("{}-{}", hour(it.start_hour()), hour(it.end_hour())),
            ],
            it.meal_hours().map(hour).to_vec(),
        ]
        .concat()
    });
    has_table(detective, |it: Substance| {
        vec![
            it.to_string(),
            views::detective::penalties::timer(it),
            it.health_check().to_string(),
            views::detective::penalties::effect(it, 1),
            views::detective::time::span(it.lasts()),
        ]
    });
    has_table(detective, |it: Rank| {
        let check = it
            .entry_check()
            .map_or("none".to_owned(), |(skill, difficulty)| {
                format!("{skill} {difficulty}")
            });
        let cases = it
            .above()
            .map_or("none".to_owned(), |_| it.cases_needed().to_string());
        vec![
            it.to_string(),
            it.crime().map_or("any".to_owned(), |it| it.to_string()),
            cases,
            check,
            it.weekly_pay().to_string(),
        ]
    });
    has_table(detective, |it: Knack| {
        vec![
            it.skill().to_string(),
            it.to_string(),
            views::detective::knack::text(it).to_owned(),
        ]
    });
    has_table(detective, |it: Item| {
        vec![it.to_string(), it.list_price().to_string()]
    });
    has_table(story, |it: Archetype| {
        vec![it.to_string(), views::character::sheet::leaning(it)]
    });
    has_table(story, |it: Versus| {
        vec![
            it.to_string(),
            it.abilities().0.to_string(),
            it.abilities().1.to_string(),
        ]
    });
}

#[test]
fn the_worked_examples_of_the_dice_are_what_the_bot_rolls() {
    let page = page("docs/reference/provable-dice.md");
    let seed = page
        .split("With the seed `")
        .nth(1)
        .and_then(|rest| rest.split('`').next())
        .unwrap();
    let seed = hex::decode(seed).unwrap();
    let rows: Vec<&str> = page
        .lines()
        .filter(|line| line.starts_with("| `"))
        .collect();
    assert_eq!(rows.len(), 5);
    for row in rows {
        let cells: Vec<&str> = row
            .split('|')
            .map(|cell| cell.trim_matches([' ', '`']))
            .collect();
        let ["", text, sides, bytes, integer, face, ""] = cells[..] else {
            panic!("{row}")
        };
        let drawn = fairness::draw(&seed, text).unwrap();
        assert_eq!(
            [format!("{drawn:08x}"), drawn.to_string()],
            [bytes, integer]
        );
        let parts: Vec<u64> = text.split(':').map(|part| part.parse().unwrap()).collect();
        let sides: u32 = sides.parse().unwrap();
        let rolled = fairness::face(&seed, parts[0], parts[1].into(), parts[2] as u32, sides);
        match face.parse::<u32>() {
            Ok(face) => assert_eq!(rolled, face, "{row}"),
            Err(_) => assert_ne!(rolled, drawn % sides + 1, "{row}"),
        }
    }
}

/// Generates the text of `docs/reference/commands.md`.
fn reference() -> Result<String, std::fmt::Error> {
    let mut text = "# Commands\n\nThis page is made from the command table. `[x]` is optional, and `/help` with a command's name explains its options.\n\n".to_owned();
    writeln!(text, "| Command | Does |\n|---|---|")?;
    for command in CATALOG.all_listed() {
        writeln!(
            text,
            "| `{}` | {} |",
            command.usage(),
            command.description()
        )?;
    }
    writeln!(
        text,
        "\n## Settings\n\nA GM changes these with `/campaign set`, and prices too.\n\n| Setting | Default | What it is |\n|---|---|---|"
    )?;
    for setting in commands::SETTINGS {
        writeln!(
            text,
            "| `{}` | {} | {} |",
            setting.name,
            (setting.show)(&Default::default()),
            setting.help
        )?;
    }
    Ok(text)
}

#[test]
fn the_command_reference_is_made_from_the_table() {
    let reference = reference().unwrap();
    if std::env::var("INSTA_UPDATE").is_ok_and(|it| it == "always") {
        fs::write(
            Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference/commands.md"),
            &reference,
        )
        .unwrap();
    }
    assert!(
        page("docs/reference/commands.md") == reference,
        "run: INSTA_UPDATE=always cargo test"
    );
}

#[test]
fn every_command_and_link_in_the_manual_exists() {
    for name in pages() {
        let text = page(&name);
        for typed in text
            .split("`/")
            .skip(1)
            .filter_map(|rest| rest.split('`').next())
        {
            let is_family = CATALOG
                .all_listed()
                .any(|command| command.family() == typed);
            let is_path = typed
                .split(' ')
                .next()
                .is_some_and(|word| word.contains('/'));
            assert!(
                is_path || is_family || command_line::parse(&CATALOG, typed).is_ok(),
                "{name}: /{typed}"
            );
        }
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|link| !link.starts_with("http"));
        for link in links {
            assert!(
                Path::new(env!("CARGO_MANIFEST_DIR"))
                    .join(&name)
                    .with_file_name(link)
                    .exists(),
                "{name}: {link}"
            );
        }
    }
}

#[test]
fn every_command_is_run_by_a_test() {
    let tests = crate::layers::sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it"));
    let lines = tests
        .iter()
        .flat_map(|(_, text)| text.lines().map(str::trim));
    // A command counts if it starts a line of a script or a string. A mention in the middle of a
    // reply or in a comment does not count.
    let typed: Vec<&str> = lines
        .filter(|line| !line.starts_with("//"))
        .flat_map(|line| line.split(['"']).flat_map(|it| it.split("\\n")))
        .filter_map(|it| it.strip_prefix('/'))
        .collect();
    let is_run = |name: &str| {
        typed
            .iter()
            .filter_map(|it| it.strip_prefix(name))
            .any(|rest| rest.is_empty() || rest.starts_with(' '))
    };
    let untested = Vec::from_iter(
        CATALOG
            .all_listed()
            .map(|it| it.name)
            .filter(|it| !is_run(it)),
    );
    assert!(untested.is_empty(), "no test in tests/it runs {untested:?}");
}
