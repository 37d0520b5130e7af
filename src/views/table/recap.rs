//! This module writes a recap of the steps that someone has missed, as a short list in the reply
//! and in full in an attached file.

use super::campaign;
use crate::{
    campaign::{archive::JournalEntry, history::Beat},
    card,
    card::{Block, BlockKind, Span, Style, brief},
    text::clip,
    views,
    views::prelude::*,
};

/// The reply shows as many of the latest steps as fit in this many UTF-16 units. The attached file
/// has the earlier steps too.
const LONGEST_REPLY: usize = 3500;
const LONGEST_FILE: usize = 3_000_000;

pub const LEFT_OUT: &str = "This leaves out places where you have not used me. Ask for a recap there, if you can read them.";

pub fn nothing(audience: Audience) -> Reply {
    Reply::to(audience).line("You have missed nothing here.")
}

/// In the reply, a post and a step's result are each cut to about this many characters.
const LONGEST: usize = 300;

/// Returns one bullet of the recap, or `None` for a step that only passed the turn.
fn line(words: &Option<Markdown>, gist: &Line) -> Option<Line> {
    let words = words
        .as_ref()
        .map(|words| match joined(words.to_line().lines(), " ") {
            words if Markdown::of(&words).units() <= LONGEST => text!("“{}” ", words),
            words => text!("“{}” ", clip(&before_spoilers(&words), LONGEST)),
        });
    let line = Line::from_iter(words.into_iter().chain([brief::cut(gist, LONGEST)]));
    (!line.is_empty()).then(|| text!("• {}", line))
}

/// Returns the plain text up to the first spoiler. Plain text cannot hide a spoiler, so the rest is
/// dropped.
fn before_spoilers(line: &Line) -> String {
    let spans = line.spans().iter().cloned().map(Line::from);
    spans
        .take_while(|it| !it.has_style(Style::Spoiler))
        .collect::<Line>()
        .plain()
}

/// Returns a step's bullet for the story so far, which is written from the step's beats and leaves
/// out dice and counters.
fn story_line(step: &JournalEntry) -> Option<Line> {
    let tell = |beat: &Beat| match beat {
        Beat::Chapter(title) => Some(text!("**{}**", title)),
        Beat::Scene(title) | Beat::SideScene(title) => {
            title.scene_title().map(|_| text!("**{}**", title))
        }
        Beat::Telling(text) | Beat::Clue(_, text, _) if !text.0.is_empty() => Some(
            before_spoilers(&text.to_line())
                .replace('\n', " ")
                .to_line(),
        ),
        Beat::Clue(name, ..) => Some(text!("Found: {}.", name)),
        Beat::Turn(sentence) => Some(sentence.to_line()),
        Beat::Voice(name) if step.beats.iter().all(|it| !matches!(it, Beat::Turn(_))) => {
            Some(text!("({})", name))
        }
        _ => None,
    };
    let is_only_words = step.beats.iter().all(|it| *it == Beat::Note);
    line(
        &step.words,
        &if is_only_words {
            brief::gist(&step.summary.read())
        } else {
            joined(step.beats.iter().filter_map(tell), " ")
        },
    )
}

/// Builds the recap. The steps in `story` are told by their beats alone, and those in `missed`
/// follow with their results.
pub fn show(
    audience: Audience,
    campaign: &Campaign,
    here: ChannelId,
    story: &[&JournalEntry],
    missed: &[&JournalEntry],
) -> Reply {
    let placed = |step: &JournalEntry, line: Option<Line>| {
        line.map(|line| {
            if step.channel == here {
                line
            } else {
                text!("{} · {}", line, card::channel(step.channel))
            }
        })
    };
    let lines = story.iter().map(|it| placed(it, story_line(it))).chain(
        missed
            .iter()
            .map(|it| placed(it, line(&it.words, &brief::gist(&it.summary.read())))),
    );
    let lines = Vec::from_iter(lines.flatten());
    let mut room = LONGEST_REPLY;
    let missed = [story, missed].concat();
    let fits = |line: &&Line| {
        room.checked_sub(Markdown::of(*line).units() + 30)
            .map(|left| room = left)
            .is_some()
    };
    let shown = lines.iter().rev().take_while(fits).count();
    let mut reply = Reply::to(audience).headed(if story.is_empty() {
        "Recap"
    } else {
        "Recap: the story so far"
    });
    if !story.is_empty() {
        views::story::premise(&mut reply, campaign);
    }
    reply.say_all(&lines[lines.len() - shown..]);
    let cut = if shown < lines.len() {
        format!(", the last {shown} of them here")
    } else {
        String::new()
    };
    reply.small(format!(
        "{}{cut}. The file has the dice.",
        counted(missed.len(), "step", "steps")
    ));
    let file = format!(
        "# {}\n\n{}",
        Markdown::of(campaign::title(campaign)).0,
        joined(missed.iter().copied().map(entry), "\n")
    );
    reply.attach("recap.md", clip(&file, LONGEST_FILE));
    reply
}

/// Renders one step for the recap's Markdown file, which is read outside Discord.
fn entry(entry: &JournalEntry) -> String {
    let words = entry.words.iter().map(|words| text!("“{}”", words).into());
    let date = |span: &Span| {
        matches!(span, Span::Time(_)).then(|| Line::from(span.clone()).plain().to_line())
    };
    let unmarked = |Block { kind, line }| match kind {
        BlockKind::Quote => quote(line),
        _ => line.replace(&date).into(),
    };
    let text = Markdown::of(Blocks::from_iter(
        words.chain(entry.summary.read().0.into_iter().map(unmarked)),
    ));
    format!(
        "## {}\n\n{}\n",
        Line::from(Span::Time(entry.at)).plain(),
        text.0.replace('\n', "  \n")
    )
}
