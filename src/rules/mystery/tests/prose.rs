use std::collections::BTreeSet;

use serde_json::Value;

use super::{
    super::{prose::WORDS, reader::words},
    *,
};
use crate::text::names;

fn texts(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Object(fields) => fields.values().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn prose_is_filled_in_short_and_free_of_markdown_and_reserved_words() {
    let reserved = [
        "success",
        "failure",
        "caught",
        "escaped",
        "dead",
        "unconscious",
        "betrayal",
        "subdued",
        "inconclusive",
    ];
    for mystery in cases(90) {
        let stored = serde_json::to_value(&mystery).unwrap();
        // What has no space is a stored name, such as a skill's.
        for text in texts(&stored).into_iter().filter(|text| text.contains(' ')) {
            assert_eq!(crate::text::escape(text), text);
            assert!(!text.contains(['{', '}', '…', '"']) && !text.contains(".."), "{text}");
            assert_eq!(text.matches('“').count(), text.matches('”').count(), "{text}");
            assert!(text.len() <= 750 && text.lines().count() <= 7, "{text}");
            let words = words(text);
            assert!(reserved.iter().all(|word| !words.contains(&format!(" {word} "))), "{text}");
            assert!(
                [" a a", " a e", " a i", " a o", " the the "].iter().all(|it| !text.contains(it)),
                "{text}"
            );
        }
    }
}

#[test]
fn every_name_in_a_case_finds_just_one_thing() {
    for mystery in cases(42) {
        let places: Vec<&str> = mystery.places.iter().map(|it| it.name.as_str()).collect();
        let clues: Vec<&str> = mystery.clues.iter().map(|it| it.name.as_str()).collect();
        for all in [places, clues] {
            assert_eq!(
                all.iter().map(|name| names::fold(name)).collect::<BTreeSet<_>>().len(),
                all.len(),
                "{all:?}"
            );
            assert!(all.iter().all(|name| name.len() <= 25), "{all:?}");
        }
        for (who, person) in mystery.all_people() {
            let everyone = mystery.all_people().map(|(who, it)| (it.name.as_str(), who));
            assert_eq!(names::find(person.name.as_str(), everyone), Ok(who));
        }
    }
}

#[test]
fn no_name_is_also_a_word_of_the_prose() {
    let surnames = &WORDS.as_ref().unwrap().cast.surnames;
    for mystery in cases(42) {
        let mut text = Player::new(&mystery).finish(Effort::Fair).text;
        for surname in surnames {
            text = text.replace(surname, "");
        }
        let text = words(&text);
        let stray = surnames.iter().find(|surname| text.contains(&words(surname)));
        assert_eq!(stray, None);
    }
}

#[test]
fn ten_cases_in_a_row_differ_in_premise_cast_secrets_and_deduction() {
    for &kind in Crime::ALL {
        let ten: Vec<Mystery> = (100..110).map(|seed| case(kind, Size::Short, seed)).collect();
        let distinct =
            |of: &dyn Fn(&Mystery) -> Vec<String>| ten.iter().flat_map(of).collect::<BTreeSet<_>>().len();
        let keys = |it: &Mystery| {
            let mut keys: Vec<_> =
                Inquiry::default().spoil(it).chain.into_iter().flat_map(|link| link.missed).collect();
            keys.sort();
            vec![format!("{keys:?}")]
        };
        assert_eq!(distinct(&|it| vec![it.places[0].name.to_string()]), 6);
        assert!(distinct(&keys) >= 8);
        let haunts =
            |it: &Mystery| it.places.iter().skip(3).take(4).map(|place| place.name.to_string()).collect();
        assert!(distinct(&haunts) >= 15);
    }
}
