//! This module searches and shows the rules for `/rules`. The text is compiled in from the manual,
//! so that the two cannot disagree.

use std::sync::LazyLock;

use crate::{
    text::names::{
        Fit, fold, {self},
    },
    views::prelude::*,
};

const PAGES: [(&str, &str); 2] = [
    (
        "Detective",
        include_str!("../../../docs/reference/detective-rules.md"),
    ),
    (
        "Story",
        include_str!("../../../docs/reference/story-rules.md"),
    ),
];

/// A topic is one `##` section of the manual.
pub struct Topic {
    pub game: &'static str,
    pub heading: &'static str,
    /// `key` is the heading and `words` is the text, both normalised with `fold` for searching.
    key: String,
    words: String,
    blocks: Blocks,
}

/// Turns each table row into a line and joins each paragraph's lines, because Discord cannot show
/// tables and keeps every line break.
fn reflow(section: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for block in section.split("\n\n").map(str::trim) {
        for (at, line) in block
            .lines()
            .map(str::trim)
            .filter(|line| !line.starts_with("|-"))
            .enumerate()
        {
            match (line.strip_prefix('|'), lines.last_mut()) {
                (Some(row), _) => {
                    let row = dotted(
                        row.split('|')
                            .map(str::trim)
                            .filter(|cell| !cell.is_empty()),
                    );
                    lines.push(if at == 0 { format!("**{row}**") } else { row });
                }
                (None, Some(last)) if at > 0 && !line.starts_with("- ") => last.extend([" ", line]),
                (None, _) => lines.push(line.to_owned()),
            }
        }
    }
    lines
}

static TOPICS: LazyLock<Vec<Topic>> = LazyLock::new(|| {
    let sections = PAGES.iter().flat_map(|&(game, page)| {
        page.split("\n## ")
            .skip(1)
            .filter_map(move |section| Some((game, section.split_once('\n')?)))
    });
    let words = |text: &str| {
        format!(
            " {} ",
            fold(&text.replace(|c: char| !c.is_alphanumeric() && c != '\'', " "))
        )
    };
    sections
        .map(|(game, (heading, text))| Topic {
            game,
            heading: heading.trim(),
            key: fold(heading),
            words: words(text),
            blocks: Markdown(reflow(&text.replace('\r', "")).join("\n")).read(),
        })
        .collect()
});

/// Returns the matching topics, best first. An exact match of a heading is returned alone.
/// Otherwise headings that start with the text come first, and then the topics that mention it
/// most.
pub fn search(typed: &str) -> Vec<&'static Topic> {
    let typed = fold(typed);
    if let Some(exact) = TOPICS.iter().find(|topic| topic.key == typed) {
        return vec![exact];
    }
    let stem = format!(
        " {}",
        typed
            .replace('&', " ")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .trim_end_matches('s')
    );
    let score = |topic: &Topic| match (
        names::fit(&typed, &topic.key),
        topic.words.matches(&stem).count(),
    ) {
        (Some(Fit::Start), mentions) => 1000 + mentions,
        (Some(_), 0) => 1,
        (_, mentions) => 2 * mentions * usize::from(stem.len() > 2),
    };
    let mut found: Vec<(usize, &Topic)> = TOPICS
        .iter()
        .map(|topic| (score(topic), topic))
        .filter(|(score, _)| *score > 0)
        .collect();
    found.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    found.into_iter().map(|(_, topic)| topic).collect()
}

pub fn contents(audience: Audience) -> Reply {
    let mut reply = Reply::to(audience).line(text!(
        "`/rules` with a topic, or any word in one, explains it."
    ));
    for (game, _) in PAGES {
        reply.section(
            format!("{game} game"),
            [dotted(
                TOPICS
                    .iter()
                    .filter(|it| it.game == game)
                    .map(|it| it.heading),
            )],
        );
    }
    reply
}

pub fn show(audience: Audience, topic: &Topic) -> Reply {
    let mut reply = Reply::to(audience).headed(topic.heading);
    reply.small(format!("{} game", topic.game));
    reply.say(topic.blocks.clone());
    reply
}
