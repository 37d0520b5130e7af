//! What someone has missed.

use super::campaign;
use crate::{
    campaign::{Campaign, archive::JournalEntry, history::Beat, secrets::Audience},
    card::brief,
    ids::ChannelId,
    text::{clip, counted, escape, joined, units},
    views,
    views::{Attachment, Reply, without_mark},
};

/// What is shown in the reply. The file has it all.
const ON_SCREEN: usize = 3500;
const LONGEST_FILE: usize = 3_000_000;

fn text(entry: &JournalEntry) -> String {
    joined(
        entry.words.iter().map(|words| format!("“{words}”")).chain(
            entry
                .summary
                .lines()
                .map(|line| without_mark(line).to_owned()),
        ),
        "\n",
    )
}

pub const LEFT_OUT: &str = "This leaves out places where you have not used me. Ask for a recap there, if you can read them.";

pub fn nothing(audience: Audience) -> Reply {
    Reply::to(audience).line("You have missed nothing here.")
}

/// In characters: of a post, and of what came of a step.
const LONGEST: usize = 300;

/// Nothing, for a step that only passed the turn.
fn line(words: &Option<String>, gist: &str) -> Option<String> {
    // A spoiler that is cut open would show, so long words lose their Markdown.
    let words = words.as_ref().map(|words| match words.replace('\n', " ") {
        words if units(&words) <= LONGEST => format!("“{words}” "),
        words => format!(
            "“{}” ",
            escape(&clip(
                &views::plain(words.split("||").next().unwrap_or_default()),
                LONGEST
            ))
        ),
    });
    let line = words.unwrap_or_default() + &brief::cut(gist, LONGEST);
    (!line.is_empty()).then(|| format!("• {line}"))
}

/// Without its dice and its bookkeeping.
fn told(step: &JournalEntry) -> Option<String> {
    let tell = |beat: &Beat| match beat {
        Beat::Chapter(title) => Some(format!("**{title}**")),
        Beat::Scene(title) | Beat::SideScene(title) => {
            title.contains(": ").then(|| format!("**{title}**"))
        }
        Beat::Telling(text) | Beat::Clue(_, text, _) if !text.is_empty() => {
            Some(escape(&views::plain(text.split("||").next()?)).replace('\n', " "))
        }
        Beat::Clue(name, ..) => Some(format!("Found: {name}.")),
        Beat::Turn(sentence) => Some(sentence.clone()),
        Beat::Voice(name) if step.beats.iter().all(|it| !matches!(it, Beat::Turn(_))) => {
            Some(format!("({name})"))
        }
        _ => None,
    };
    let is_only_words = step.beats.iter().all(|it| *it == Beat::Note);
    line(
        &step.words,
        &if is_only_words {
            brief::gist(&step.summary)
        } else {
            joined(step.beats.iter().filter_map(tell), " ")
        },
    )
}

/// `story` is told in brief, and then what was `missed` step by step.
pub fn show(
    audience: Audience,
    campaign: &Campaign,
    here: ChannelId,
    story: &[&JournalEntry],
    missed: &[&JournalEntry],
) -> Reply {
    let placed = |step: &JournalEntry, line: Option<String>| {
        line.map(|line| {
            if step.channel == here {
                line
            } else {
                format!("{line} · {}", views::channel(step.channel))
            }
        })
    };
    let lines = story.iter().map(|it| placed(it, told(it))).chain(
        missed
            .iter()
            .map(|it| placed(it, line(&it.words, &brief::gist(&it.summary)))),
    );
    let lines = Vec::from_iter(lines.flatten());
    let mut room = ON_SCREEN;
    let missed = [story, missed].concat();
    let fits = |line: &&String| {
        room.checked_sub(units(line) + 30)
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
        campaign::title(campaign),
        joined(missed.iter().copied().map(entry), "\n")
    );
    let bytes = clip(&file, LONGEST_FILE).into_bytes();
    reply.files.push(Attachment {
        name: "recap.md".to_owned(),
        bytes,
        alt_text: None,
    });
    reply
}

fn entry(entry: &JournalEntry) -> String {
    let at = chrono::DateTime::from_timestamp(entry.at, 0)
        .unwrap_or_default()
        .format("%Y-%m-%d %H:%M UTC");
    format!(
        "## {at}\n\n{}\n",
        views::without_timestamps(&text(entry)).replace('\n', "  \n")
    )
}
