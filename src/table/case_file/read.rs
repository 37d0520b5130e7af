//! From Markdown to a case, or to all of its mistakes.

use super::{
    fields::{self, Index, PROSE, Part, SECRET},
    lines::{self, Kind, Line},
};
use crate::{
    rules::case::{MOST_OF_EACH, Script},
    table::{
        arguments::Value,
        refusal::{Refusal, Result, refuse},
    },
    text::{
        Name, capitalized, counted, echo, joined,
        names::{Fit, fit, fold},
        series,
    },
};

const LARGEST: usize = 2 << 20;
const MOST_LINES: usize = 30_000;
/// Past that, the likeliest cause is one mistake.
const MOST_MISTAKES: usize = 40;
const SOURCES: [&str; 3] = ["at", "from", "confessed by"];

struct Field {
    part: Part,
    key: &'static str,
    value: String,
    line: usize,
}

#[derive(Default)]
struct Reader {
    script: Script,
    fields: Vec<Field>,
    /// The section, unless its heading was a mistake, and whose prose is being read.
    at: Option<(Part, &'static str)>,
    /// Where that section's fields start.
    first: usize,
    was_prose: bool,
    mistakes: Vec<(usize, String)>,
    doubts: Vec<String>,
}

/// The case, with any lines that were read as prose and look like fields.
pub fn read(markdown: &str) -> Result<(Script, Vec<String>)> {
    if markdown.len() > LARGEST || markdown.lines().count() > MOST_LINES {
        refuse!("A case file has at most 2 MiB and {MOST_LINES} lines. Split it into two cases.");
    }
    let lines = lines::of(&markdown.replace("\r\n", "\n").replace('\r', "\n"));
    let Some(title) = lines.iter().position(|line| line.kind == Kind::Heading(1)) else {
        refuse!(
            "That file has no title. Start the case with a line such as `# The Short Till`, and save it as Markdown. `/case library` has a template."
        )
    };
    let (mut reader, mut index) = (Reader::default(), Index::of(&Script::default(), []));
    reader.script.title = Name::read(&lines[title].plain).unwrap_or_else(|why| {
        reader.mistakes.push((lines[title].number, why.text));
        Name::default()
    });
    reader.at = Some((Part::Title, PROSE));
    for line in &lines[title + 1..] {
        match line.kind {
            Kind::Heading(level) => reader.heading(line, level, &mut index)?,
            _ => reader.text(line),
        }
    }
    let Reader { mut script, fields, mut mistakes, doubts, .. } = reader;
    for Field { part, key, value, line } in fields {
        if let Err(why) = fields::set(&mut script, &index, part, key, &value) {
            mistakes.push((line, if key == PROSE { why.text } else { format!("`{key}`: {}", why.text) }));
        }
        if mistakes.len() > MOST_MISTAKES {
            break;
        }
    }
    if mistakes.is_empty() { Ok((script, doubts)) } else { Err(refusal(mistakes)) }
}

fn refusal(mut mistakes: Vec<(usize, String)>) -> Refusal {
    mistakes.sort();
    let count = if mistakes.len() > MOST_MISTAKES {
        "many mistakes".to_owned()
    } else {
        counted(mistakes.len(), "mistake", "mistakes")
    };
    let listed = mistakes.iter().take(MOST_MISTAKES).map(|(line, why)| format!("**Line {line}**: {why}"));
    Refusal::new(format!("That file has {count}, so nothing was imported.\n{}", joined(listed, "\n")))
}

fn section(heading: &str) -> Option<(Part, &str)> {
    let (word, name) = heading.split_once([':', '：']).unwrap_or((heading, ""));
    Part::KINDS[1..].iter().find(|kind| fold(kind.kind()) == fold(word)).map(|&kind| (kind, name.trim()))
}

pub(super) fn is_a_section(heading: &str) -> bool {
    heading.lines().next().is_some_and(|line| section(&line.replace('*', "")).is_some())
}

impl Reader {
    fn mistake(&mut self, line: &Line, why: String) {
        self.mistakes.push((line.number, why));
    }

    fn heading(&mut self, line: &Line, level: usize, index: &mut Index) -> Result {
        let word = fold(line.plain.trim_end_matches(':'));
        self.was_prose = false;
        if let Some(&further) = ["says", "confesses", SECRET].iter().find(|it| **it == word) {
            match &mut self.at {
                Some((part, prose)) if part.further().contains(&further) => *prose = further,
                Some(_) => self.mistake(
                    line,
                    format!("Only a Person has `### {}`. Move it under one.", capitalized(further)),
                ),
                None => {}
            }
            return Ok(());
        }
        let Some((kind, name)) = section(&line.plain) else {
            // As prose, a misspelt Secret would be read out to the players.
            let known = if level >= 3 {
                &["### Secret", "### Says", "### Confesses"][..]
            } else {
                &["## Place: name", "## Person: name", "## Clue: name", "## Solution"]
            };
            let first = word.split([' ', ':']).next().unwrap_or_default();
            let is_near = |it: &&&str| {
                fit(first, &fold(it.trim_start_matches('#').split(':').next().unwrap_or_default())).is_some()
                    || word.contains(&fold(it.trim_start_matches('#')))
            };
            let likely = known.iter().find(is_near).map_or(known, std::slice::from_ref);
            self.mistake(
                line,
                format!(
                    "{} is no heading that I know. Use {}, or bold type.",
                    echo(&line.plain),
                    series(likely.iter().map(|it| format!("`{it}`")), "or")
                ),
            );
            self.at.take_if(|_| level < 3);
            return Ok(());
        };
        (self.at, self.first) = (None, self.fields.len());
        if kind == Part::Solution {
            if self.fields.iter().any(|it| it.part == Part::Solution) {
                self.mistake(line, "There is a Solution already. Join the two.".to_owned());
            }
            self.at = Some((kind, PROSE));
        } else if [self.script.places.len(), self.script.people.len(), self.script.clues.len()]
            .iter()
            .zip(&Part::KINDS[1..])
            .any(|(&count, &it)| it == kind && count >= MOST_OF_EACH)
        {
            refuse!(
                "**Line {}**: A case holds {MOST_OF_EACH} places, as many people and as many clues. Split it into two cases.",
                line.number
            );
        } else if name.is_empty() {
            self.mistake(line, format!("It needs a name, as in `## {}: name`.", kind.kind()));
        } else if let Some(rival) = index.rival(kind, name) {
            self.mistake(
                line,
                format!("There is a {} called {} already. Rename one of the two.", rival.kind(), echo(name)),
            );
        } else {
            match Name::read(name).and_then(|name| kind.add(&mut self.script, name)) {
                Ok(part) => {
                    index.note(&self.script, part);
                    self.at = Some((part, PROSE));
                }
                Err(why) => self.mistake(line, why.text),
            }
        }
        Ok(())
    }

    fn text(&mut self, line: &Line) {
        let Some((part, prose)) = self.at else { return };
        let split = line.plain.split_once([':', '：']).filter(|_| line.kind == Kind::Text);
        let (word, value) = split.map_or((String::new(), ""), |(word, value)| {
            (fold(word.trim_start_matches(['•', '◦', '▪', '–'])), value.trim())
        });
        let has_prose = self.fields[self.first..].iter().any(|it| !part.keys().contains(&it.key));
        let home = Part::KINDS.into_iter().find(|it| it.keys().contains(&word.as_str()));
        match (part.keys().iter().find(|key| **key == word), home) {
            // Among prose, a field that comes late is still one. Read out, it could give the case away.
            (Some(key), _) if prose == PROSE || ["broken by", "culprit"].contains(key) => {
                return self.field(line, part, key, value);
            }
            (None, Some(home)) if !has_prose && prose == PROSE => {
                let place =
                    if home == Part::Title { "the title".to_owned() } else { format!("a {}", home.kind()) };
                return self.mistake(line, format!("`{word}` belongs under {place}. Move it there, or start the line with `>` if it is prose."));
            }
            _ => {}
        }
        let is_a_slip =
            |key: &&&str| word.len() > 3 && matches!(fit(&word, key), Some(Fit::Near | Fit::Start));
        if let Some(key) = part
            .keys()
            .iter()
            .chain(part.further())
            .filter(|_| prose == PROSE)
            .find(|key| is_a_slip(key) || **key == word)
        {
            let meant = if part.keys().contains(key) {
                format!("{key}:")
            } else {
                format!("### {}", capitalized(key))
            };
            self.doubts.push(format!(
                "Line {} is prose, which players will read. Did you mean `{meant}`?",
                line.number
            ));
        }
        let between = if line.runs_on && self.was_prose { ' ' } else { '\n' };
        match self.fields[self.first..].iter_mut().find(|it| it.key == prose) {
            Some(field) => field.value.extend([between].into_iter().chain(line.prose.chars())),
            None => {
                self.fields.push(Field { part, key: prose, value: line.prose.clone(), line: line.number })
            }
        }
        self.was_prose = true;
    }

    fn field(&mut self, line: &Line, part: Part, key: &'static str, value: &str) {
        let clashes = |it: &&Field| {
            key != "proved by" && (it.key == key || [it.key, key].iter().all(|key| SOURCES.contains(key)))
        };
        if let Some(Field { key: other, line: earlier, .. }) = self.fields[self.first..].iter().find(clashes)
        {
            return self.mistake(line, format!("Line {earlier} has `{other}` already. Keep one of the two, or start this line with `>` if it is prose."));
        }
        let value = line.link.as_deref().filter(|_| key == "picture").unwrap_or(value).to_owned();
        self.fields.push(Field { part, key, value, line: line.number });
        self.was_prose = false;
    }
}
