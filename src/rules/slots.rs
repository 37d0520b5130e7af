//! This module fills in placeholders, such as `{name}`, in templates of prose.

use crate::text::capitalized;

/// Slots hold the value of each placeholder. A value that is added later overrides an earlier
/// value. A capitalised placeholder, such as `{He}`, gets the value of `{he}` with a capital
/// letter.
#[derive(Clone, Default)]
pub struct Slots(Vec<(&'static str, String)>);

impl Slots {
    pub fn with(mut self, slot: &'static str, value: impl Into<String>) -> Self {
        self.0.push((slot, value.into()));
        self
    }

    pub fn and(mut self, others: &Self) -> Self {
        self.0.extend_from_slice(&others.0);
        self
    }

    pub fn can_fill(&self, template: &str) -> bool {
        let mut slots = template
            .split('{')
            .skip(1)
            .filter_map(|after| after.split('}').next());
        slots.all(|slot| {
            self.0
                .iter()
                .any(|(known, _)| known.eq_ignore_ascii_case(slot))
        })
    }

    /// Fills in `template`. An unknown placeholder is left in its braces, so that tests can find
    /// it.
    pub fn fill(&self, template: &str) -> String {
        let mut filled = String::with_capacity(template.len() * 2);
        let mut rest = template;
        while let Some((before, after)) = rest.split_once('{') {
            let Some((slot, after)) = after.split_once('}') else {
                break;
            };
            filled.push_str(before);
            match self
                .0
                .iter()
                .rev()
                .find(|(known, _)| known.eq_ignore_ascii_case(slot))
            {
                Some((_, value)) if slot.starts_with(char::is_uppercase) => {
                    filled.push_str(&capitalized(value))
                }
                Some((_, value)) => filled.push_str(value),
                None => filled.extend(["{", slot, "}"]),
            }
            rest = after;
        }
        filled + rest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_value_fills_a_slot_and_an_unknown_one_shows() {
        let slots = Slots::default().with("he", "he").with("he", "she");
        assert_eq!(slots.fill("{He} said {he} {did} {"), "She said she {did} {");
    }
}
