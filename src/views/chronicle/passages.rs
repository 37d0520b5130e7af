//! This module arranges the journal's steps into the passages of the chronicle. Steps are grouped
//! by channel, so that scenes played at the same time are not interleaved.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::prose::inline;
use crate::{
    campaign::{archive::JournalEntry, history::Beat},
    card::brief,
    views::prelude::*,
};

/// A passage is one heading or piece of text in the chronicle.
#[derive(Clone, Copy)]
pub enum Passage<'a> {
    Chapter(&'a Markdown),
    Scene(&'a Markdown),
    /// This heading introduces steps from a channel that has no section open.
    Meanwhile,
    /// This passage is the text that a user wrote in the step.
    Words(&'a JournalEntry),
    Beat(&'a Beat),
}

/// A section holds a heading and the passages that followed it in one channel.
struct Section<'a> {
    heading: Option<Passage<'a>>,
    passages: Vec<Passage<'a>>,
}

pub fn passages<'a>(steps: &[&'a JournalEntry]) -> Vec<Passage<'a>> {
    let mut sections: Vec<Section> = Vec::new();
    // This maps each channel to the index of its open section, and to whether that section is a
    // side scene.
    let mut open = BTreeMap::<ChannelId, (usize, bool)>::new();
    for &step in steps {
        let mut passages = Vec::from_iter(
            (step.words.is_some() && !step.beats.contains(&Beat::Epilogue))
                .then_some(Passage::Words(step)),
        );
        for beat in &step.beats {
            let (heading, is_side) = match beat {
                Beat::Chapter(title) => (Passage::Chapter(title), false),
                Beat::Scene(title) => (Passage::Scene(title), false),
                Beat::SideScene(title) => (Passage::Scene(title), true),
                Beat::Telling(_) | Beat::Clue(..) | Beat::Turn(_) => {
                    passages.push(Passage::Beat(beat));
                    continue;
                }
                Beat::NewStory
                | Beat::Voice(_)
                | Beat::Narration
                | Beat::Epilogue
                | Beat::Note
                | Beat::Whisper(_) => {
                    continue;
                }
            };

            // A new side scene closes no other channel's section. A new main scene closes all but
            // the side scenes, and a new chapter closes them all.
            open.retain(|_, &mut (_, lasts)| {
                is_side || (lasts && matches!(heading, Passage::Scene(_)))
            });
            open.insert(step.channel, (sections.len(), is_side));
            sections.push(Section {
                heading: Some(heading),
                passages: Vec::new(),
            });
        }
        add(&mut sections, &mut open, step.channel, passages);
    }
    // A scene with neither a title nor any passages is dropped, since it would show only a number.
    sections.retain(|it| {
        !it.passages.is_empty()
            || !matches!(it.heading, Some(Passage::Scene(title)) if title.scene_title().is_none())
    });
    sections
        .into_iter()
        .flat_map(|it| it.heading.into_iter().chain(it.passages))
        .collect()
}

fn add<'a>(
    sections: &mut Vec<Section<'a>>,
    open: &mut BTreeMap<ChannelId, (usize, bool)>,
    channel: ChannelId,
    passages: Vec<Passage<'a>>,
) {
    if passages.is_empty() {
        return;
    }
    let &mut (at, _) = open.entry(channel).or_insert_with(|| {
        let heading = (!sections.is_empty()).then_some(Passage::Meanwhile);
        sections.push(Section {
            heading,
            passages: Vec::new(),
        });
        (sections.len() - 1, false)
    });
    sections
        .get_mut(at)
        .into_iter()
        .for_each(|it| it.passages.extend(&passages));
}

impl Passage<'_> {
    /// Renders the passage. `id` is the anchor for links from the contents, and only a chapter uses
    /// it.
    pub fn markup(self, id: &str) -> Markup {
        match self {
            Self::Chapter(title) => html! { h2 id=(id) dir="auto" { (inline(title)) } },
            Self::Scene(title) => {
                html! { h3 dir="auto" { (inline(title.scene_title().unwrap_or(title.clone()))) } }
            }
            Self::Meanwhile => html! { h3 dir="auto" { "Meanwhile" } },
            Self::Words(step) => words(step),
            Self::Beat(Beat::Telling(text)) => {
                html! { @for line in text.to_line().lines() { p.narration dir="auto" { (inline(line)) } } }
            }
            Self::Beat(Beat::Turn(text)) => html! { p.turn dir="auto" { (inline(text)) } },
            Self::Beat(Beat::Clue(name, text, _)) => html! {
                div.clue { span.label { (inline(name)) } @if !text.0.is_empty() { p dir="auto" { (inline(text)) } } }
            },
            Self::Beat(_) => html! {},
        }
    }
}

/// Renders the text that a user wrote. Text with no speaker, such as a question for the oracle, is
/// followed by the step's result.
fn words(step: &JournalEntry) -> Markup {
    let text = inline(joined(&step.words, ""));
    let voice = step.beats.iter().find_map(|it| {
        if let Beat::Voice(name) = it {
            Some(name)
        } else {
            None
        }
    });
    html! {
        @if step.whispered_to().is_some() {
            blockquote { cite dir="auto" { (inline(&step.summary)) } p dir="auto" { (text) } }
        } @else if step.beats.contains(&Beat::Narration) {
            p.narration dir="auto" { (text) }
        } @else if let Some(name) = voice {
            blockquote { cite dir="auto" { (inline(name)) } p dir="auto" { (text) } }
        } @else if step.beats.contains(&Beat::Note) {
            div.clue { span.label { "A note on the board" } p dir="auto" { (text) } }
        } @else {
            p.soft dir="auto" { "“" (text) "” " (inline(brief::gist(&step.summary.read().lines().take(1).collect()))) }
        }
    }
}
