//! These tests check that the imports between top-level modules follow the layers in
//! `docs/development/architecture.md`.

use std::{collections::BTreeSet, fs, path::Path};

/// A module may use the modules in later rows, but none in an earlier row or in its own row.
const LAYERS: &[&[&str]] = &[
    &["discord", "terminal"],
    &["engine"],
    &["commands"],
    &["handler"],
    &["views", "parse"],
    &["card"],
    &["exchange"],
    &["store", "referee", "fairness", "picture"],
    &["campaign"],
    &["rules"],
    &["text"],
    &["budget", "ids", "limit"],
];

/// Each of these libraries may be used only by the layers listed with it.
const LIBRARIES: &[(&str, &[&str])] = &[
    ("sqlx", &["store"]),
    ("serenity", &["discord"]),
    ("poise", &["discord"]),
];

/// These layers play the game on a campaign in memory, so they must not reach the database.
const WITHOUT_STORE: &[&str] = &["commands", "handler", "views", "parse", "card"];

/// Returns the path and the text of each Rust file under a folder. If `path` is not a folder, it
/// reads the `.rs` file of that name.
pub fn sources(path: &Path) -> Vec<(String, String)> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) => {
            let file = path.with_extension("rs");
            Vec::from_iter(
                fs::read_to_string(&file)
                    .ok()
                    .map(|text| (file.display().to_string(), text)),
            )
        }
    }
}

/// Returns the top-level modules that a file names: `a` for `crate::a`, and both `a` and `c` for
/// `crate::{a::b, c}`.
fn modules_used(source: &str) -> BTreeSet<&str> {
    let mut used = BTreeSet::new();
    for path in source.split("crate::").skip(1) {
        let mut starts = vec![0];
        let mut depth = 0;
        for (at, c) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => starts.push(at + 1),
                _ => {}
            }
        }
        let first_word = |at: usize| {
            path[at..]
                .trim_start()
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
        };
        used.extend(
            starts
                .into_iter()
                .filter_map(first_word)
                .filter(|word| !word.is_empty()),
        );
    }
    used
}

#[test]
fn the_modules_in_a_file_are_found() {
    let source = "use crate::{\n a::{b, c},\n d,\n};\nfn f() { crate::e::g(h, i) }";
    assert_eq!(modules_used(source), ["a", "d", "e"].into());
}

#[test]
fn no_layer_uses_one_above_it() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (depth, layer) in LAYERS
        .iter()
        .enumerate()
        .flat_map(|(depth, row)| row.iter().map(move |&it| (depth, it)))
    {
        let mut banned = LAYERS[..=depth].concat();
        banned.retain(|&other| other != layer);
        banned.extend(WITHOUT_STORE.contains(&layer).then_some("store"));
        let files = sources(&src.join(layer));
        assert!(!files.is_empty(), "there is no {layer}");
        for (file, text) in files {
            let used = modules_used(&text);
            assert_eq!(banned.iter().find(|it| used.contains(*it)), None, "{file}");
            for (library, _) in LIBRARIES
                .iter()
                .filter(|(_, allowed)| !allowed.contains(&layer))
            {
                assert!(
                    !text.contains(&format!("{library}::")),
                    "{file} uses {library}"
                );
            }
        }
    }
}

#[test]
fn every_folder_is_a_layer() {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src"))
        .unwrap()
        .map(Result::unwrap);
    for folder in entries
        .filter(|entry| entry.path().is_dir())
        .map(|entry| entry.file_name())
    {
        assert!(
            folder == "fuzzing" || LAYERS.concat().iter().any(|layer| folder == *layer),
            "{folder:?}"
        );
    }
}
