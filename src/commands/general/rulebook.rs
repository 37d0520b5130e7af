//! `/rules`. Its text is the manual's, so that the two cannot disagree.

use std::sync::LazyLock;

use crate::{
    commands::{
        complete::{Suggestion, Typing},
        prelude::*,
    },
    text::names::{self, Fit, fold},
};

const PAGES: [(&str, &str); 2] = [
    ("Detective", include_str!("../../../docs/detective.md")),
    ("Story", include_str!("../../../docs/story.md")),
];
const OTHERS_OFFERED: usize = 4;

struct Topic {
    game: &'static str,
    heading: &'static str,
    /// The heading and the text, folded.
    key: String,
    words: String,
    lines: Vec<String>,
}

/// Discord has no tables, and keeps line breaks, so a row becomes a line and a paragraph is unwrapped.
fn unwrap(section: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for block in section.split("\n\n").map(str::trim) {
        for (at, line) in block.lines().map(str::trim).filter(|line| !line.starts_with("|-")).enumerate() {
            match (line.strip_prefix('|'), lines.last_mut()) {
                (Some(row), _) => {
                    let row = dotted(row.split('|').map(str::trim).filter(|cell| !cell.is_empty()));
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
        page.split("\n## ").skip(1).filter_map(move |section| Some((game, section.split_once('\n')?)))
    });
    let words =
        |text: &str| format!(" {} ", fold(&text.replace(|c: char| !c.is_alphanumeric() && c != '\'', " ")));
    sections
        .map(|(game, (heading, text))| Topic {
            game,
            heading: heading.trim(),
            key: fold(heading),
            words: words(text),
            lines: unwrap(&text.replace('\r', "")),
        })
        .collect()
});

/// Best first: by heading, then by how much the text speaks of it.
fn search(typed: &str) -> Vec<&'static Topic> {
    let typed = fold(typed);
    if let Some(exact) = TOPICS.iter().find(|topic| topic.key == typed) {
        return vec![exact];
    }
    let stem = format!(
        " {}",
        typed.replace('&', " ").split_whitespace().collect::<Vec<_>>().join(" ").trim_end_matches('s')
    );
    let score = |topic: &Topic| match (names::fit(&typed, &topic.key), topic.words.matches(&stem).count()) {
        (Some(Fit::Start), mentions) => 1000 + mentions,
        (Some(_), 0) => 1,
        (_, mentions) => 2 * mentions * usize::from(stem.len() > 2),
    };
    let mut found: Vec<(usize, &Topic)> =
        TOPICS.iter().map(|topic| (score(topic), topic)).filter(|(score, _)| *score > 0).collect();
    found.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
    found.into_iter().map(|(_, topic)| topic).collect()
}

fn complete_topic(typing: &Typing) -> Vec<Suggestion> {
    search(typing.typed)
        .into_iter()
        .map(|topic| Suggestion {
            label: format!("{}: {}", topic.game, topic.heading),
            value: topic.heading.to_owned(),
        })
        .collect()
}

command! {
    /// Look up a rule of either game
    ///
    /// (house) marks a ruling of ours, where the game is silent or contradicts itself.
    Rules("rules", Kind::MANUAL.anywhere()) => rules {
        /// Such as lifting, betrayal or cold case
        topic: Option<Name> => complete_topic,
    }
}

fn rules(table: &mut Table, Rules { topic }: Rules) -> Result {
    let mut reply = table.private();
    let Some(typed) = topic else {
        for (game, _) in PAGES {
            reply.field(
                format!("{game} game"),
                dotted(TOPICS.iter().filter(|it| it.game == game).map(|it| it.heading)),
            );
        }
        return Ok(reply.line("`/rules` with a topic, or any word in one, explains it."));
    };
    let found = search(typed.as_str());
    let Some((topic, others)) = found.split_first() else {
        refuse!("No rule speaks of “{typed}”. `/rules` on its own lists the topics.")
    };
    reply.say(format!("**{}** · {} game", topic.heading, topic.game));
    reply.lines.extend(topic.lines.iter().cloned());
    reply.buttons.extend(
        others
            .iter()
            .take(OTHERS_OFFERED)
            .map(|it| Button::new(it.heading, Rules { topic: Some(Name::clipped(it.heading)) })),
    );
    Ok(reply)
}
