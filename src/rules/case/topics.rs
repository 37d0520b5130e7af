//! Which topics the detectives have heard of. A topic's very name can give a secret away, so no other is offered.

use std::cell::OnceCell;

use super::{Clue, Lead, Progress, Script};
use crate::{
    budget,
    ids::ClueId,
    text::{Name, Prose, names::fold},
};

/// A shorter word, such as `her` or `the`, is no guess at a topic.
const SHORTEST_GUESS: usize = 4;

/// All that the detectives have been told of a case.
pub struct Hearsay<'a> {
    script: &'a Script,
    progress: &'a Progress,
    /// Most cases have no topic that needs this.
    words: OnceCell<String>,
}

/// The words of a text, folded, with a space on either side of each.
fn spaced(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || ".,;:!?()*\"“”/".contains(c));
    let words = words.map(|word| fold(word.trim_end_matches("'s").trim_end_matches("’s")));
    words
        .filter(|word| !word.is_empty() && word != "the")
        .fold(" ".to_owned(), |all, word| all + &word + " ")
}

/// Some scripts put no spaces between their words.
fn has_phrase(text: &str, phrase: &str) -> bool {
    budget::spend(text.len() / 16)
        && text.contains(if phrase.is_ascii() {
            phrase
        } else {
            phrase.trim()
        })
}

/// Whether a detective who typed this has hit on the topic, by its name or by whole words of it.
pub fn is_a_guess_at(typed: &Name, topic: &Name) -> bool {
    let typed = spaced(typed.as_str());
    let topic = spaced(topic.as_str());
    typed == topic
        || (typed.split(' ').any(|word| word.len() >= SHORTEST_GUESS) && has_phrase(&topic, &typed))
}

impl<'a> Hearsay<'a> {
    pub fn of(script: &'a Script, progress: &'a Progress) -> Self {
        Self {
            script,
            progress,
            words: OnceCell::new(),
        }
    }

    /// Whether the topic of a clue that is within reach has come up. An `only after` clue brings it up.
    pub fn has_raised(&self, id: ClueId, clue: &Clue) -> bool {
        let Some(topic) = &clue.topic else {
            return true;
        };
        // A generated case's topics are its hours and its suspects, which its opening tells.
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
