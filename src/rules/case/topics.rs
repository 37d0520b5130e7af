//! This module decides which topics the detectives have heard of. Only those topics are offered to
//! players, because even a topic's name can give a secret away.

use std::cell::OnceCell;

use super::{Clue, Lead, Progress, Script};
use crate::{
    budget,
    ids::ClueId,
    text::{Name, Prose, names::fold},
};

/// A partial guess at a topic needs a word of this many bytes, so that `her` matches nothing.
const SHORTEST_GUESS: usize = 4;

/// This looks for topics in all the text that the detectives have been shown.
pub struct KnownTopics<'a> {
    script: &'a Script,
    progress: &'a Progress,
    /// The text is gathered on first use, because most cases have no topic that needs it.
    words: OnceCell<String>,
}

/// Returns the words of `text` in folded form, without `the`, and with a space on either side of
/// each. A substring search of the result then matches only whole words.
fn spaced(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || ".,;:!?()*\"“”/".contains(c));
    let words = words.map(|word| fold(word.trim_end_matches("'s").trim_end_matches("’s")));
    words
        .filter(|word| !word.is_empty() && word != "the")
        .fold(" ".to_owned(), |all, word| all + &word + " ")
}

/// Searches one result of [`spaced`] for another. A phrase that is not ASCII may match inside a
/// word, because some languages put no spaces between words.
fn has_phrase(text: &str, phrase: &str) -> bool {
    budget::spend(text.len() / 16)
        && text.contains(if phrase.is_ascii() {
            phrase
        } else {
            phrase.trim()
        })
}

/// Returns whether `typed` is the topic's name, or some whole words from that name.
pub fn is_a_guess_at(typed: &Name, topic: &Name) -> bool {
    let typed = spaced(typed.as_str());
    let topic = spaced(topic.as_str());
    typed == topic
        || (typed.split(' ').any(|word| word.len() >= SHORTEST_GUESS) && has_phrase(&topic, &typed))
}

impl<'a> KnownTopics<'a> {
    pub fn of(script: &'a Script, progress: &'a Progress) -> Self {
        Self {
            script,
            progress,
            words: OnceCell::new(),
        }
    }

    /// Returns whether the topic of a findable clue has come up. If the clue has an `only after`
    /// condition, meeting that condition counts as bringing the topic up.
    pub fn has_raised(&self, id: ClueId, clue: &Clue) -> bool {
        let Some(topic) = &clue.topic else {
            return true;
        };
        // A generated case's topics are its hours and its suspects, which are no secret.
        self.script.night.is_some()
            || !clue.after.is_empty()
            || self.progress.hinted.contains(&id)
            || has_phrase(
                self.words.get_or_init(|| self.all_words()),
                &spaced(topic.as_str()),
            )
    }

    fn all_words(&self) -> String {
        let Self {
            script, progress, ..
        } = self;
        let mut names = vec![&script.title];
        let mut texts: Vec<&Option<Prose>> = vec![&script.briefing];
        names.extend(
            script
                .leads()
                .filter(|&it| progress.knows(script, it))
                .filter_map(|it| script.name(it)),
        );
        for lead in progress.visited.iter() {
            match lead {
                Lead::Search(place) => texts.extend(script.places.get(place).map(|it| &it.look)),
                Lead::Question(who) => texts.extend(
                    script
                        .people
                        .get(who)
                        .into_iter()
                        .flat_map(|it| [&it.look, &it.says]),
                ),
            }
        }
        texts.extend(
            progress
                .broken
                .keys()
                .filter_map(|who| script.people.get(who))
                .map(|it| &it.confesses),
        );
        for clue in progress.found.iter().filter_map(|id| script.clues.get(id)) {
            names.extend([&clue.name].into_iter().chain(&clue.topic));
            texts.push(&clue.text);
        }
        let texts = texts.into_iter().flatten().map(Prose::as_str);
        names
            .into_iter()
            .map(Name::as_str)
            .chain(texts)
            .map(spaced)
            .collect()
    }
}
