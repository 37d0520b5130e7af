//! This module counts the objects, keys and list items of a JSON file without storing any of them.
//! A file of many tiny values takes a hundred times its size in memory once it is parsed, so such a
//! file must be refused before parsing.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::BadFile;

/// The largest possible campaign has about two thirds of this many objects.
const MOST_OBJECTS: usize = 300_000;
/// This limit applies to each object. The other two apply to the whole file.
const MOST_KEYS: usize = 20_000;
const MOST_ITEMS: usize = 1_500_000;

#[derive(Default)]
struct PartCounter {
    objects: usize,
    items: usize,
    /// This tells a file that passed a limit from broken JSON, since both end in a serde error.
    is_over: bool,
}

/// Refuses text that is not JSON, or that has too many objects, keys or list items.
pub fn check(text: &str) -> Result<(), BadFile> {
    let mut count = PartCounter::default();
    match count.deserialize(&mut serde_json::Deserializer::from_str(text)) {
        Ok(()) => Ok(()),
        Err(_) if count.is_over => Err(BadFile(
            "it has far more parts than any game does".to_owned(),
        )),
        Err(error) => Err(broken_json(error)),
    }
}

pub fn broken_json(error: serde_json::Error) -> BadFile {
    BadFile(format!("it is broken JSON, or nested too deeply: {error}"))
}

impl PartCounter {
    fn check_limits<E: Error>(&mut self, keys: usize) -> Result<(), E> {
        self.is_over = self.objects > MOST_OBJECTS || self.items > MOST_ITEMS || keys > MOST_KEYS;
        if self.is_over {
            Err(E::custom("too many parts"))
        } else {
            Ok(())
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut PartCounter {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

/// Defines visitor methods that accept a scalar value and ignore it.
macro_rules! pass_over {
    ($($visit:ident($($value:ty)?)),*) => {$(
        fn $visit<E>(self $(, _: $value)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for &mut PartCounter {
    type Value = ();

    pass_over!(
        visit_unit(),
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_f64(f64),
        visit_str(&str)
    );

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {
            self.items += 1;
            self.check_limits(0)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let mut keys = 0;
        self.objects += 1;
        while entries
            .next_entry_seed(std::marker::PhantomData::<IgnoredAny>, &mut *self)?
            .is_some()
        {
            keys += 1;
            self.check_limits(keys)?;
        }
        Ok(())
    }
}
