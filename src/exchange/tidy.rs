//! A version 1 file as an editor or a converter may have left it, put back as it was written. Later versions are
//! read as they are, so this never grows.

use serde_json::{Map, Value};

use super::BadFile;

/// Objects whose keys are names that people typed, or a command's options, and so are kept as they are.
const NAMED: [&str; 5] = ["belongings", "addresses", "macros", "added", "args"];

/// `DetectiveDice`, `detectiveDice` and `DETECTIVE-DICE` are all `detective_dice`.
fn snake_case(key: &str) -> String {
    let mut snake = String::with_capacity(key.len());
    let mut after_lower = false;
    for c in key.trim().chars() {
        if after_lower && c.is_uppercase() {
            snake.push('_');
        }
        after_lower = c.is_lowercase();
        snake.extend(if c == '-' || c == ' ' { '_' } else { c }.to_lowercase());
    }
    snake
}

fn is_stray(c: char) -> bool {
    c.is_control() && c != '\n'
}

pub fn tidy(value: Value) -> Result<Value, BadFile> {
    within("", value)
}

fn within(parent: &str, value: Value) -> Result<Value, BadFile> {
    Ok(match value {
        Value::Object(object) => {
            let mut tidied = Map::new();
            for (key, value) in object {
                let key = if NAMED.contains(&parent) {
                    key
                } else {
                    snake_case(&key)
                };
                let value = within(if NAMED.contains(&parent) { "" } else { &key }, value)?;
                if tidied.insert(key.clone(), value).is_some() {
                    return Err(BadFile(format!("it has the key {key} twice")));
                }
            }
            Value::Object(tidied)
        }
        Value::Array(items) => items
            .into_iter()
            .map(|item| within(parent, item))
            .collect::<Result<_, _>>()?,
        Value::String(text) if text.contains(is_stray) => text
            .replace("\r\n", "\n")
            .replace(is_stray, " ")
            .trim()
            .into(),
        Value::Number(number) => {
            let size = number.as_f64().unwrap_or(f64::MAX).abs();
            // Some tools write every number with a point.
            match number
                .as_f64()
                .filter(|it| number.is_f64() && it.fract() == 0.0 && size < 1e15)
            {
                Some(whole) => (whole as i64).into(),
                None => number.into(),
            }
        }
        other => other,
    })
}
