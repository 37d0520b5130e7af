//! This module writes a recap of the steps that someone has missed, as a short list in the reply
//! and in full in an attached file.

use super::campaign;
use crate::{
    campaign::{archive::JournalEntry, history::Beat},
    card::{self, Block, BlockKind, Span, Style, brief},
    ids::{self, Home},
    text::clip,
    views::{self, prelude::*},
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

/// Links to the message that shows a step. Only a post's message is known, so any other link has an
/// id made from the step's time, and Discord opens the channel at the nearest message.
fn link(home: Home, step: &JournalEntry) -> Option<Line> {
    let server = match home {
        Home::Server(server) => server.to_string(),
        Home::Direct(_) => "@me".to_owned(),
        Home::Terminal => return None,
    };
    let message = step
        .message
        .map_or(ids::snowflake(step.at.saturating_mul(1000)), u64::from);
    Some(
        Span::Link(format!(
            "https://discord.com/channels/{server}/{}/{message}",
            step.channel
        ))
        .into(),
    )
}

/// Groups the steps of a story by scene. Scenes in different channels may overlap in time.
fn scenes<'a>(story: &[&'a JournalEntry]) -> Vec<Vec<&'a JournalEntry>> {
    let mut scenes: Vec<Vec<&JournalEntry>> = Vec::new();
    for &step in story {
        let begins = step
            .beats
            .iter()
            .any(|it| matches!(it, Beat::Chapter(_) | Beat::Scene(_) | Beat::SideScene(_)));
        match scenes
            .iter_mut()
            .rfind(|it| it[0].channel == step.channel)
            .filter(|_| !begins)
        {
            Some(scene) => scene.push(step),
            None => scenes.push(vec![step]),
        }
    }
    scenes
}

/// Tells a scene by its opening, its latest turning point and its end. The first line has the link.
fn in_a_few_lines(
    scene: &[&JournalEntry],
    placed: impl Fn(&JournalEntry, Line) -> Line,
) -> Vec<Line> {
    let lines = Vec::from_iter(scene.iter().filter_map(|&it| Some((it, story_line(it)?))));
    let turn = lines.iter().rposition(|(it, _)| {
        it.beats
            .iter()
            .any(|it| matches!(it, Beat::Turn(_) | Beat::Clue(..)))
    });
    let is_kept =
        |at: usize| lines.len() <= 4 || at < 2 || Some(at) == turn || at + 1 == lines.len();
    let kept = lines.iter().enumerate().filter(|it| is_kept(it.0));
    kept.map(|(at, (step, line))| match at {
        0 => placed(step, line.clone()),
        _ => brief::cut(line, LONGEST / 2),
    })
    .collect()
}

/// Builds the recap. The steps in `story` are told by their beats alone, and those in `missed`
/// follow with their results.
pub fn show(
    audience: Audience,
    campaign: &Campaign,
    (home, here): (Home, ChannelId),
    story: &[&JournalEntry],
    missed: &[&JournalEntry],
) -> Reply {
    // A channel from an imported history may be on another server, so it is neither named nor linked.
    let placed = |step: &JournalEntry, line: Line| {
        if !campaign.can_post_in(step.channel) {
            line
        } else {
            let channel =
                (step.channel != here).then(|| text!(" · {}", card::channel(step.channel)));
            let link = link(home, step).map(|it| text!(" {}", it));
            [line].into_iter().chain(channel).chain(link).collect()
        }
    };
    let told = scenes(story)
        .into_iter()
        .flat_map(|scene| in_a_few_lines(&scene, placed));
    let lines = Vec::from_iter(told.chain(missed.iter().filter_map(|it| {
        Some(placed(
            it,
            line(&it.words, &brief::gist(&it.summary.read()))?,
        ))
    })));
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
