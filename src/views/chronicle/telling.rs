//! The journal's steps, in the order that reads best: what went on in a thread is told together.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::prose::inline;
use crate::{
    campaign::{archive::JournalEntry, history::Beat},
    card::brief,
    views::prelude::*,
};

#[derive(Clone, Copy)]
pub enum Passage<'a> {
    Chapter(&'a Markdown),
    Scene(&'a Markdown),
    /// The heading for what went on in another channel.
    Meanwhile,
    Words(&'a JournalEntry),
    Beat(&'a Beat),
}

/// A heading, and what came under it in one channel.
struct Section<'a> {
    heading: Option<Passage<'a>>,
    passages: Vec<Passage<'a>>,
}

pub fn passages<'a>(steps: &[&'a JournalEntry]) -> Vec<Passage<'a>> {
    let mut sections: Vec<Section> = Vec::new();
    // Where each channel's steps go now, and whether that is a side scene, which outlasts a main one.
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
                Beat::NewStory | Beat::Voice(_) | Beat::Narration | Beat::Epilogue | Beat::Note => {
                    continue;
                }
            };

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
    // A scene with no title is only a number, until something is told in it.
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
    /// `id` is for a link to a chapter.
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

/// Words with no speaker, such as a question for the oracle, are followed by what came of them.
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
        @if step.beats.contains(&Beat::Narration) {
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
