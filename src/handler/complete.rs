//! This module suggests values for an option while a user types it. Suggestions are not validation:
//! a user may still submit anything.

use super::{Catalog, viewer::Viewer};
use crate::{
    campaign::{archive::Archive, invocation::Invocation, secrets::Secret},
    rules::{character::Character, detective::skill::Skill, story::ability::Ability},
    text::{clip, names, utf16_len, vocabulary::Vocabulary},
};

pub type Completer = fn(&Typing) -> Vec<Suggestion>;

/// This is what a [`Completer`] knows about the command that is being typed.
pub struct Typing<'a> {
    pub viewer: Viewer<'a>,
    /// This holds the other options, as far as they have been filled in.
    pub invocation: &'a Invocation,
    pub typed: &'a str,
    pub archive: &'a Archive,
    pub catalog: &'a Catalog,
}

/// Discord limits a suggestion's label and its value to this length.
pub const LONGEST_ENTRY: usize = 100;
const BEFORE_HINT: &str = " · ";

/// A suggestion is shown as its value followed by its hint. Discord sometimes submits that label
/// instead of the value, so the label always starts with the value.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub value: String,
    pub hint: Option<String>,
}

impl Suggestion {
    pub fn plain(value: impl Into<String>) -> Self {
        Self {
            value: value.into(),
            hint: None,
        }
    }

    /// Adds a hint, unless the hint only repeats the value.
    pub fn hint(self, hint: impl ToString) -> Self {
        Self {
            hint: Some(hint.to_string()).filter(|hint| !hint.eq_ignore_ascii_case(&self.value)),
            ..self
        }
    }

    pub fn label(&self) -> String {
        let has_room = utf16_len(&self.value) + utf16_len(BEFORE_HINT) + 2 <= LONGEST_ENTRY;
        let Some(hint) = self.hint.as_ref().filter(|_| has_room) else {
            return self.value.clone();
        };
        // A hint may start with the value, which is then shown once. For example, `locate` with the
        // hint `Locate L3 N2 · 74%` becomes `Locate · L3 N2 · 74%`.
        let (value, hint) = match hint.split_at_checked(self.value.len()) {
            Some((same, rest))
                if same.eq_ignore_ascii_case(&self.value) && rest.starts_with(' ') =>
            {
                (same, rest.trim_start_matches([' ', '·']))
            }
            _ => (self.value.as_str(), hint.as_str()),
        };
        clip(&format!("{value}{BEFORE_HINT}{hint}"), LONGEST_ENTRY)
    }
}

/// Recovers a suggestion's value when Discord has submitted its label. The hint need not match,
/// since it may be out of date. Returns `None` if the text is not a label.
pub fn value_of_label(complete: Completer, typing: &Typing) -> Option<String> {
    let typed = typing.typed;
    typed
        .match_indices(BEFORE_HINT)
        .filter(|_| utf16_len(typed) <= LONGEST_ENTRY)
        .find_map(|(at, _)| {
            let start = &typed[..at];
            // After a `#`, the player may have typed the dot, so the whole label must match.
            let is_meant = |it: &Suggestion| {
                it.hint.is_some()
                    && it.value.eq_ignore_ascii_case(start)
                    && (!start.contains('#') || it.label() == typed)
            };
            complete(&Typing {
                typed: start,
                ..*typing
            })
            .into_iter()
            .find(is_meant)
            .map(|it| it.value)
        })
}

impl Typing<'_> {
    /// Returns the candidates that match what has been typed, best first.
    pub fn among<S: AsRef<str>>(&self, candidates: impl IntoIterator<Item = S>) -> Vec<Suggestion> {
        matching(self.typed, candidates)
            .into_iter()
            .map(Suggestion::plain)
            .collect()
    }

    /// Completes the last item of a comma-separated list.
    pub fn in_list<S: AsRef<str>>(
        &self,
        candidates: impl IntoIterator<Item = S>,
    ) -> Vec<Suggestion> {
        let Some((before, last)) = self.typed.rsplit_once(',') else {
            return self.among(candidates);
        };
        let listed: Vec<String> = before.split(',').map(names::fold).collect();
        let unlisted = candidates
            .into_iter()
            .filter(|it| !listed.contains(&names::fold(it.as_ref())));
        matching(last, unlisted)
            .into_iter()
            .map(|it| Suggestion::plain(format!("{before}, {it}")))
            .collect()
    }

    /// Returns the character who will act, going by what the `as` option holds so far.
    pub fn actor(&self) -> Option<&Character> {
        super::arguments::read(self.invocation, "as")
            .and_then(|named| self.viewer.actor(&named))
            .ok()?
    }

    /// Returns the character who will act, if the user may see that character's sheet.
    pub fn visible_actor(&self) -> Option<&Character> {
        self.actor()
            .filter(|it| self.viewer.audience().may_see(Secret::Sheet(it)))
    }

    /// Returns the names of the characters that pass `keep`. The living come first, and among them
    /// those in this channel's fight.
    fn names(&self, keep: impl Fn(&Character) -> bool) -> Vec<&str> {
        let mut cast: Vec<&Character> = self
            .viewer
            .visible_characters()
            .filter(|it| keep(it))
            .collect();
        let combat = self
            .viewer
            .campaign
            .channel_state(self.viewer.caller.channel)
            .combat
            .as_ref();
        cast.sort_by_key(|it| (it.dead, !combat.is_some_and(|combat| combat.has(it.id))));
        cast.into_iter().map(|it| it.name.as_str()).collect()
    }
}

fn matching<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Vec<String> {
    let named = candidates
        .into_iter()
        .map(|it| (it.as_ref().to_owned(), it.as_ref().to_owned()));
    names::ranked(typed, named)
        .into_iter()
        .map(|(_, name)| name)
        .collect()
}

pub fn characters(typing: &Typing) -> Vec<Suggestion> {
    typing.among(typing.names(|_| true))
}

/// Suggests the living characters other than the one who acts.
pub fn others(typing: &Typing) -> Vec<Suggestion> {
    let campaign = typing.viewer.campaign;
    let actor = typing.actor().map(|it| it.id);
    typing.among(typing.names(|it| Some(it.id) != actor && !campaign.as_played(it).dead))
}

pub fn character_list(typing: &Typing) -> Vec<Suggestion> {
    typing.in_list(typing.names(|it| !it.dead))
}

pub fn npcs(typing: &Typing) -> Vec<Suggestion> {
    typing.among(typing.names(Character::is_npc))
}

pub fn actors(typing: &Typing) -> Vec<Suggestion> {
    let viewer = typing.viewer;
    typing.among(typing.names(|it| viewer.is_admitted() && (viewer.may_gm() || viewer.plays(it))))
}

pub fn cars(typing: &Typing) -> Vec<Suggestion> {
    typing.among(crate::rules::detective::car::MODELS.map(Vocabulary::name))
}

fn levels<T: Vocabulary>(typing: &Typing, levels: &[u32]) -> Vec<Suggestion> {
    typing.in_list(levels.iter().flat_map(|level| {
        T::ALL
            .iter()
            .map(move |word| format!("{} {level}", word.name()))
    }))
}

pub fn skill_levels(typing: &Typing) -> Vec<Suggestion> {
    levels::<Skill>(typing, &[3, 2, 4, 5, 6])
}

pub fn ability_scores(typing: &Typing) -> Vec<Suggestion> {
    levels::<Ability>(typing, &[4, 2, 5, 1, 3])
}
