//! This module attaches size limits to types, so that commands and imports are held to the same
//! limits.

use std::{
    collections::BTreeMap,
    ops::{Deref, DerefMut},
};

use serde::{Deserialize, Serialize, Serializer, ser::SerializeStruct};
use serde_content::{Data, Number, Value};

/// This limit applies to a list whose type gives no limit. It is low because the work on some lists
/// grows with the square of their length.
const LONGEST_LIST: usize = 200;
/// This limit applies instead to a collection of ids, which may have an entry for each character,
/// user or channel.
const MOST_IDS: usize = 20_000;
/// This default limit on a number is far above any real counter, and low enough that sums cannot
/// overflow.
const LARGEST_COUNT: u32 = 100_000_000;
/// This is the length, in characters, of the longest text once it is escaped.
const LONGEST_TEXT: usize = 8200;

/// [`AtMost`] serialises as a struct with this name, so that [`check`] can recognise it.
const MARK: &str = "AtMost";

/// This wraps a collection of up to `MOST` entries, or a number up to `MOST`.
///
/// Only [`check`] enforces the limit. Deserialising does not, because whatever an earlier release
/// stored must still load.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct AtMost<T, const MOST: usize>(pub T);

pub type Few<T, const MOST: usize> = AtMost<Vec<T>, MOST>;

impl<T, const MOST: usize> Few<T, MOST> {
    pub fn is_full(&self) -> bool {
        self.len() >= MOST
    }
}

impl<K, V, const MOST: usize> AtMost<BTreeMap<K, V>, MOST> {
    pub fn is_full(&self) -> bool {
        self.len() >= MOST
    }
}

impl<T, const MOST: usize> From<T> for AtMost<T, MOST> {
    fn from(value: T) -> Self {
        Self(value)
    }
}

impl<T, const MOST: usize> Deref for AtMost<T, MOST> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T, const MOST: usize> DerefMut for AtMost<T, MOST> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<'a, T, const MOST: usize> IntoIterator for &'a Few<T, MOST> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

/// JSON gets only the inner value. The serialiser in [`check`] also gets the limit.
impl<T: Serialize, const MOST: usize> Serialize for AtMost<T, MOST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return self.0.serialize(serializer);
        }
        let mut marked = serializer.serialize_struct(MARK, 2)?;
        marked.serialize_field("most", &(MOST as u64))?;
        marked.serialize_field("value", &self.0)?;
        marked.end()
    }
}

/// Checks every part of a value against its type's limit, or against a default limit, so that no
/// field goes unchecked. The error names the field, its size and the limit.
pub fn check(whole: &impl Serialize) -> Result<(), String> {
    let value = serde_content::Serializer::new()
        .serialize(whole)
        .map_err(|error| error.to_string())?;
    check_value("it", &value, None)
}

fn check_value(field: &str, value: &Value, limit: Option<usize>) -> Result<(), String> {
    let at_most = |size: usize, most: usize, unit: &str| match limit.unwrap_or(most) {
        most if size > most => Err(format!("{field} has {size}{unit}, and the limit is {most}")),
        _ => Ok(()),
    };
    let entries = |length: usize, first: Option<&Value>| {
        let is_of_ids = matches!(first, Some(Value::Number(Number::U64(_))));
        at_most(
            length,
            if is_of_ids { MOST_IDS } else { LONGEST_LIST },
            " entries",
        )
    };
    let each = |items: &[Value]| {
        items
            .iter()
            .try_for_each(|item| check_value(field, item, None))
    };
    let parts = |data: &Data| match data {
        Data::Unit => Ok(()),
        Data::NewType { value } => check_value(field, value, limit),
        Data::Tuple { values } => each(values),
        Data::Struct { fields } => fields
            .iter()
            .try_for_each(|(name, part)| check_value(name, part, None)),
    };
    match value {
        Value::Number(Number::U32(count)) => at_most(*count as usize, LARGEST_COUNT as usize, ""),
        Value::Number(Number::I32(count)) => {
            at_most(count.unsigned_abs() as usize, LARGEST_COUNT as usize, "")
        }
        Value::String(text) => at_most(text.chars().count(), LONGEST_TEXT, " characters"),
        Value::Seq(items) => entries(items.len(), items.first()).and_then(|()| each(items)),
        Value::Map(pairs) => {
            entries(pairs.len(), pairs.first().map(|(key, _)| key))?;
            pairs
                .iter()
                .flat_map(|(key, item)| [key, item])
                .try_for_each(|part| check_value(field, part, None))
        }
        Value::Tuple(items) => each(items),
        Value::Option(Some(value)) => check_value(field, value, limit),
        Value::Enum(it) => parts(&it.data),
        Value::Struct(it) => match &it.data {
            Data::Struct { fields } if it.name == MARK => match fields.as_slice() {
                [(_, Value::Number(Number::U64(most))), (_, value)] => {
                    check_value(field, value, Some(*most as usize))
                }
                _ => parts(&it.data),
            },
            data => parts(data),
        },
        _ => Ok(()),
    }
}

/// Returns whether a value is its type's default. Records use this in `skip_serializing_if`.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default, Serialize, Deserialize)]
    #[serde(default)]
    struct LimitedFields {
        aliases: Few<String, 2>,
        level: AtMost<u32, 30>,
        forgotten: Option<BTreeMap<u8, Vec<i32>>>,
    }

    fn checked(json: &str) -> Result<(), String> {
        check(&serde_json::from_str::<LimitedFields>(json).unwrap())
    }

    #[test]
    fn at_most_is_checked_and_does_not_appear_in_json() {
        assert_eq!(checked(r#"{"aliases": ["a", "b"], "level": 30}"#), Ok(()));
        assert_eq!(
            checked(r#"{"aliases": ["a", "b", "c"]}"#).unwrap_err(),
            "aliases has 3 entries, and the limit is 2"
        );
        assert_eq!(
            checked(r#"{"level": 31}"#).unwrap_err(),
            "level has 31, and the limit is 30"
        );
        assert_eq!(
            serde_json::to_string(&LimitedFields::default()).unwrap(),
            r#"{"aliases":[],"level":0,"forgotten":null}"#
        );
    }

    #[test]
    fn a_field_without_a_limit_gets_the_default_limit() {
        let with = |list: Vec<i32>| checked(&format!(r#"{{"forgotten": {{"1": {list:?}}}}}"#));
        assert_eq!(with(vec![-100_000_000; 200]), Ok(()));
        assert!(
            with(vec![0; 201])
                .unwrap_err()
                .starts_with("forgotten has 201 entries")
        );
        assert!(with(vec![i32::MIN]).is_err());
        assert!(checked(&format!(r#"{{"aliases": ["{}"]}}"#, "a".repeat(9000))).is_err());
    }
}
