//! This module holds the fuzz targets for imported files. An input is either the bytes of a file or
//! a recipe, which is a list of edits to one of the sample files.

use std::{collections::BTreeMap, sync::LazyLock};

use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IndexedRandom};
use serde_json::{Value, json};

use super::game::{FuzzGame, GM, SAM};
use crate::exchange::{
    BadFile, CampaignFile, CharacterFile, {self},
};

const CAMPAIGN: &str = include_str!("../../tests/it/formats/campaign-v1.json");
const CHARACTER: &str = include_str!("../../tests/it/formats/character-v1.json");
const SCENES: &str = include_str!("scenes.noir");

/// Fuzzes the file parsers without playing any commands, which is far faster than [`import`].
pub fn file(input: &[u8]) {
    let Ok(text) = exchange::decode(input) else {
        return;
    };
    if let Ok(file) = CharacterFile::parse(&text) {
        CharacterFile::parse(&exchange::decode(&file.write()).unwrap()).unwrap();
    } else if let Ok(file) = CampaignFile::parse(&text) {
        file.dice.inspect(|proof| _ = proof.verify());
        FuzzGame::new(file.campaign, 0).assert_imports_as_exported();
    }
}

/// Returns the name and the command lines of each scene in `scenes.noir`.
fn scenes() -> impl Iterator<Item = (&'static str, std::str::Lines<'static>)> {
    let paragraphs = SCENES.split("\n\n").skip(1).map(str::lines);
    paragraphs.filter_map(|mut lines| Some((lines.next()?, lines)))
}

/// A sample is a valid exported file that recipes edit.
struct FuzzSample {
    name: &'static str,
    file: Value,
    /// These are the JSON pointers to every value in the file. Pointers that differ only in ids and
    /// indexes are grouped, so that a mystery's many clues do not attract most of the edits.
    pointers: Vec<Vec<String>>,
}

impl FuzzSample {
    fn new(name: &'static str, file: Value) -> Self {
        let mut places = BTreeMap::<_, Vec<_>>::new();
        let mut left = vec![(String::new(), &file)];
        while let Some((at, value)) = left.pop() {
            let keyed = value
                .as_object()
                .into_iter()
                .flatten()
                .map(|(key, it)| (format!("{at}/{key}"), it));
            let listed = value.as_array().into_iter().flatten().zip(0..);
            left.extend(keyed.chain(listed.map(|(it, index)| (format!("{at}/{index}"), it))));
            places
                .entry(at.replace(char::is_numeric, ""))
                .or_default()
                .push(at);
        }
        Self {
            name,
            pointers: places.into_values().skip(1).collect(),
            file,
        }
    }

    fn random_pointer(&self, rng: &mut SmallRng) -> &str {
        self.pointers
            .choose(rng)
            .and_then(|alike| alike.choose(rng))
            .unwrap()
    }
}

/// The samples are the two stored files, and the campaign as it is after each scene. The scenes add
/// state that the stored files lack.
static SAMPLES: LazyLock<Vec<FuzzSample>> = LazyLock::new(|| {
    let stored = [("campaign", CAMPAIGN), ("character", CHARACTER)];
    // A culprit who gives up would leave no arrest to edit.
    let start = FuzzGame::new(
        CampaignFile::parse(&CAMPAIGN.replace("gives_up", "fights"))
            .unwrap()
            .campaign,
        0,
    );
    let played = scenes().map(|(name, lines)| {
        let mut game = start.clone();
        lines.for_each(|line| _ = game.play(line));
        // The mystery is most of the file, and would slow every sample.
        if name != "mystery" {
            game.campaign.cases.retain(|it| it.size().is_none());
            game.campaign.characters.retain(|it| it.id.0 <= 5);
        }
        FuzzSample::new(name, game.export())
    });
    let stored =
        stored.map(|(name, text)| FuzzSample::new(name, serde_json::from_str(text).unwrap()));
    stored.into_iter().chain(played).collect()
});

/// Parses a recipe. Its first line has a sample's name and a seed for the dice, and each further
/// line is an edit. Returns `None` if the input is not a recipe.
fn recipe(input: &[u8]) -> Option<(&'static FuzzSample, u64, Vec<&str>)> {
    let mut lines = str::from_utf8(input).ok()?.lines();
    let (name, seed) = lines.next()?.split_once(' ')?;
    Some((
        SAMPLES.iter().find(|it| it.name == name)?,
        seed.parse().ok()?,
        lines.collect(),
    ))
}

/// Applies one edit. `/pointer=json` sets a value, `/pointer=*9` repeats a list's items until it
/// has nine, and `/pointer=` removes a value. Returns `None` if the edit cannot be applied.
fn edit(file: &mut Value, line: &str) -> Option<()> {
    let (pointer, value) = line.split_once('=')?;
    if let Some(length) = value.strip_prefix('*') {
        let list = file.pointer_mut(pointer)?.as_array_mut()?;
        *list = list
            .iter()
            .cycle()
            .take(length.parse::<u8>().ok()?.into())
            .cloned()
            .collect();
        return Some(());
    }
    let (parent, key) = pointer.rsplit_once('/')?;
    match (file.pointer_mut(parent)?, serde_json::from_str(value).ok()) {
        (Value::Object(object), Some(value)) => drop(object.insert(key.to_owned(), value)),
        (Value::Object(object), None) => drop(object.remove(key)),
        (Value::Array(list), value) => {
            let index = key
                .parse::<usize>()
                .ok()
                .filter(|&index| index < list.len())?;
            list.splice(index..=index, value);
        }
        _ => {}
    }
    Some(())
}

/// Imports a file or a recipe, and plays every scene on the result. Playing costs far more than
/// parsing, so a recipe holds many edits, and any edit that would get the file refused is skipped.
pub fn import(input: &[u8]) {
    let Some((sample, seed, edits)) = recipe(input) else {
        _ = exchange::decode(input).and_then(|text| import_and_play(&text, 0));
        return;
    };
    let is_accepted = |text: &str| match sample.name {
        "character" => CharacterFile::parse(text).is_ok(),
        _ => CampaignFile::parse(text).is_ok(),
    };
    let file = edits.into_iter().fold(sample.file.clone(), |file, line| {
        let mut edited = file.clone();
        if edit(&mut edited, line).is_some() && is_accepted(&edited.to_string()) {
            edited
        } else {
            file
        }
    });
    import_and_play(&file.to_string(), seed).unwrap();
}

fn import_and_play(text: &str, seed: u64) -> Result<(), BadFile> {
    let game = if let Ok(file) = CharacterFile::parse(text) {
        CharacterFile::parse(&exchange::decode(&file.write()).unwrap()).unwrap();
        let mut game = FuzzGame::new(CampaignFile::parse(CAMPAIGN).unwrap().campaign, seed);
        game.play("/character edit name:Gone as:Sam");
        game.caller.user = SAM;
        game.call("character import", &[("file", text), ("name", "Sam")]);
        game.caller.user = GM;
        game
    } else {
        let file = CampaignFile::parse(text)?;
        file.dice.inspect(|proof| _ = proof.verify());
        let mut game = FuzzGame::new(file.campaign, seed);
        game.assert_imports_as_exported();
        // The real import tidies the campaign too.
        game.campaign.tidy();
        game
    };
    for (_, lines) in scenes() {
        let mut game = game.clone();
        lines.for_each(|line| _ = game.play(line));
    }
    Ok(())
}

/// Mutates a recipe, because changing bytes at random seldom leaves a file that parses. Returns
/// `None` to leave the mutation to the fuzzer.
pub fn mutate_import(input: &[u8], seed: u32) -> Option<Vec<u8>> {
    let rng = &mut SmallRng::seed_from_u64(seed.into());
    let (sample, mut edits) = match (recipe(input), rng.random_range(0..20)) {
        (None, 0) => return Some(SAMPLES[1].file.to_string().into_bytes()),
        (None, ..10) => return None,
        (Some((sample, _, edits)), ..8) => (sample, edits.into_iter().map(str::to_owned).collect()),
        _ => (SAMPLES.choose(rng)?, Vec::new()),
    };
    edits.retain(|_| rng.random());
    for _ in 0..rng.random_range(6..=18) {
        let donor = if rng.random_ratio(1, 5) {
            SAMPLES.choose(rng)?
        } else {
            sample
        };
        let place = donor.random_pointer(rng);
        edits.push(format!(
            "{place}={}",
            odd_value(donor.file.pointer(place)?, rng)
        ));
    }
    Some(
        format!(
            "{} {}\n{}",
            sample.name,
            rng.random::<u8>(),
            edits.join("\n")
        )
        .into_bytes(),
    )
}

/// Returns an awkward replacement for a value, in the form that [`edit`] reads. It usually has the
/// old value's type, since a value of another type is refused at once.
fn odd_value(old: &Value, rng: &mut SmallRng) -> String {
    const EDGES: [i128; 12] = [
        -1,
        31,
        128,
        9999,
        1_000_000,
        100_000_000,
        -100_000_000,
        u32::MAX as i128,
        1 << 32,
        i64::MAX as i128,
        i64::MIN as i128,
        u64::MAX as i128,
    ];
    match (old, rng.random_range(0..10)) {
        (_, 0) if rng.random() => String::new(),
        (Value::Number(_), ..3) => "0".to_owned(),
        (Value::Number(_), 3..5) | (Value::Null, ..5) => rng.random_range(1..24).to_string(),
        (Value::Number(_) | Value::Null, _) => EDGES.choose(rng).unwrap().to_string(),
        (Value::Bool(old), _) => (!old).to_string(),
        (Value::String(old), _) if ["fights", "gives_up"].contains(&old.as_str()) => {
            json!(["fights", "runs", "takes_a_hostage"].choose(rng)).to_string()
        }
        (Value::String(_), ..4) => {
            json!(["", " ", "#", "Sam", "🎲", "a\nb"].choose(rng)).to_string()
        }
        (Value::Array(old), ..5) if old.is_empty() => json!([rng.random_range(0..12)]).to_string(),
        (Value::Array(_), ..8) => format!("*{}", [0, 0, 1, 3, 130].choose(rng).unwrap()),
        (Value::Object(_), 1) => "{}".to_owned(),
        (Value::Object(_), 2) => "null".to_owned(),
        // If the old value came from another sample, this copies it into the edited one.
        _ => old.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_the_scenes_lead_to_imports_as_it_was_exported() {
        let start = FuzzGame::new(CampaignFile::parse(CAMPAIGN).unwrap().campaign, 0);
        for (_, lines) in scenes() {
            let mut game = start.clone();
            lines.for_each(|line| _ = game.play(line));
            game.assert_imports_as_exported();
        }
    }

    fn edited(sample: &str, edits: &str) -> Value {
        let mut file = serde_json::from_str(sample).unwrap();
        edits
            .lines()
            .for_each(|line| edit(&mut file, line.trim()).unwrap());
        file
    }

    #[track_caller]
    fn assert_refused(file: &Value, cause: &str) {
        let BadFile(why) = import_and_play(&file.to_string(), 0).unwrap_err();
        assert!(why.contains(cause), "{why}");
    }

    #[test]
    fn a_queued_turn_keeps_its_options() {
        let game = FuzzGame::after(
            "/npc create name:Thug\n/character create name:Sam\n/orders turn:attack Thug blind-fire:true",
        );
        game.assert_imports_as_exported();
    }

    #[test]
    fn an_arrest_in_the_last_year_that_can_be_typed_imports() {
        let mut game = FuzzGame::new(
            CampaignFile::parse(&CAMPAIGN.replace("gives_up", "fights"))
                .unwrap()
                .campaign,
            0,
        );
        for line in ["/combat end", ":as sam", "/accuse Kuroda", ":press Confirm"] {
            assert!(game.play(line), "{line}");
        }
        let mut file = game.export();
        edit(&mut file, "/campaign/cases/6/arrest/began=132000000").unwrap();
        CampaignFile::parse(&file.to_string()).unwrap();
    }

    #[test]
    fn checks_against_addiction_cannot_fill_the_stack() {
        let uses = r#"/character/detective/skills/health=30
            /character/detective/habits/each/cocaine/hold={"counting":{"uses":100000000}}"#;
        let refusal = CharacterFile::parse(&edited(CHARACTER, uses).to_string())
            .err()
            .unwrap();
        assert!(refusal.0.contains("60 uses"), "{refusal}");
        let owed = r#"/campaign/characters/5/detective/skills/health=30
            /campaign/decisions/22/trial/contest/1/0/faces=[6,6,6]
            /campaign/decisions/22/stake={"addiction":{"substance":"beer","more":100000000}}"#;
        assert_refused(&edited(CAMPAIGN, owed), "checks against addiction");
        import_and_play(
            &edited(CAMPAIGN, &owed.replace("100000000", "60")).to_string(),
            0,
        )
        .unwrap();
    }

    #[test]
    fn numbers_that_would_overflow_are_refused() {
        let test = |who: u64, amount: i32| {
            json!({"who": who, "ability": "fists", "score": 3, "modifiers": vec![("situation", amount); 22],
                "face": 3, "entered": false, "forced": false})
        };
        let versus =
            json!({"versus": {"tests": [test(5, -100_000_000), test(1, 100_000_000)], "slack": 0}});
        let bet = r#"/campaign/decisions/22/trial/contest/0="pot"
            /campaign/decisions/22/stake={"gamble":9223372036854775807}"#;
        for (edits, cause) in [
            (bet, "a bet"),
            (
                &format!("/campaign/decisions/22/trial={versus}"),
                "a modifier past",
            ),
            (
                &format!("/campaign/hidden_rolls/13/trial={versus}"),
                "a modifier past",
            ),
            (
                "/campaign/settings/own_knacks/0/bonus=100000000",
                "a bonus past 3",
            ),
        ] {
            assert_refused(&edited(CAMPAIGN, edits), cause);
        }
    }

    #[test]
    fn lists_that_would_stall_the_writer_are_refused() {
        for (list, item, length, cause) in [
            ("summonses", "16", 51, "summonses has 51"),
            ("places", "2", 10_001, "fights"),
        ] {
            let mut file = edited(CAMPAIGN, "");
            let list = &mut file["campaign"][list];
            *list = (1..=length)
                .map(|id| (id.to_string(), list[item].clone()))
                .collect();
            assert_refused(&file, cause);
        }
        let mut file = edited(CAMPAIGN, "");
        let clues = &mut file["campaign"]["casefiles"]["6"]["clues"];
        *clues = vec![clues[0].clone(); 500].into();
        assert_refused(&file, "and the limit is");
    }

    #[test]
    fn the_longest_mysteries_import() {
        (0..5).for_each(|seed| {
            FuzzGame::after(&format!("/case generate size:long seed:{seed}"))
                .assert_imports_as_exported()
        });
    }

    #[test]
    fn the_targets_run() {
        [CAMPAIGN, CHARACTER]
            .iter()
            .for_each(|sample| file(sample.as_bytes()));
        import_and_play(CHARACTER, 0).unwrap();
        (0..4)
            .filter_map(|seed| mutate_import(b"campaign 0", seed))
            .for_each(|input| import(&input));
    }
}
