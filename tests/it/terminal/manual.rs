//! These tests run the manual's examples exactly as they are written.

use std::{fs, path::Path};

use super::{Terminal, driver::program};

/// Returns the contents of each fenced code block on a page that is marked with this language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page))
        .unwrap()
        .replace('\r', "");
    let fenced = text.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .map(str::to_owned)
        .collect()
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

#[test]
fn each_pages_transcript_is_what_the_bot_says() {
    let mut checked = 0;
    for page in pages() {
        let mut game = Terminal::after("");
        let mut reply = String::new();
        for line in blocks(&page, "console").concat().lines() {
            match line.strip_prefix("> ") {
                Some(typed) => reply = game.run(typed),
                None => assert!(
                    reply.contains(line),
                    "{page} has {line:?}, and the bot said:\n{reply}"
                ),
            }
            checked += 1;
        }
    }
    assert!(checked > 50);
}

#[cfg(unix)]
#[test]
fn a_backup_is_made_and_restored_as_the_manual_says() {
    let blocks = blocks("docs/hosting.md", "sh");
    let run = |folder: &Path, starts: &str| {
        let script = blocks
            .iter()
            .find(|block| block.starts_with(starts))
            .unwrap();
        let path = format!(
            "{}:/usr/bin:/bin",
            Path::new(program(folder).get_program())
                .parent()
                .unwrap()
                .display()
        );
        let mut shell = std::process::Command::new("/bin/sh");
        assert!(
            shell
                .args(["-ec", script])
                .env_clear()
                .env("PATH", path)
                .current_dir(folder)
                .status()
                .unwrap()
                .success()
        );
    };
    let mut game = Terminal::after("/character create Sam\n/stress points:2");
    run(game.folder.path(), "noir-bot backup");
    game.run("/stress");
    let folder = game.kill();
    run(folder.path(), "rm ");
    Terminal::in_folder(folder).expect("/sheet", &["Stress 2"]);
}
