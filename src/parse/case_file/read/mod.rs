//! This module reads a Markdown file into a case's script, or reports all of the file's mistakes
//! together. A line is shown to players only if none of the checks here takes it for a GM's note.

mod mistakes;
mod tables;

use std::collections::BTreeMap;

use self::mistakes::{MOST_LINES_NAMED, MOST_MISTAKES, refusal};
use super::{
    fields::{self, CasePart, PROSE, SECRET},
    index::Index,
    lines::{self, LineKind, Separator, SourceLine},
    outline::{self, BOLD, HeadingMeaning, Outline, READ_ALOUD, Scope},
    preprocess, secrecy, size, wording,
};
use crate::{
    budget,
    card::{
        self,
        refusal::{Result, refuse},
        text,
    },
    parse::value::Value,
    rules::case::{
        MOST_OF_EACH, Script,
        audit::{SecretPassage, SecretSyntax},
    },
    text::{Name, Prose, capitalized, joined, names::fold, quoted},
};

/// Deciding whether a line is a field, prose or a secret costs this many steps of the work budget.
const LINE_STEPS: usize = 1000;
/// These fields say where a clue comes from, and a clue may have only one of them.
const SOURCES: [&str; 3] = ["at", "from", "confessed by"];
/// These keys are read as fields even under a secret heading, where a GM is likely to put them.
const READ_ANYWHERE: [&str; 2] = ["culprit", "broken by"];
/// Notes apps put these keys in front matter for their own use, so they are ignored.
const APP_KEYS: [&str; 8] = [
    "tags",
    "aliases",
    "cssclasses",
    "created",
    "modified",
    "updated",
    "date",
    "publish",
];

#[derive(Debug, Default)]
pub struct ParsedCase {
    pub script: Script,
    /// This lists each passage that was kept as a secret for the GM.
    pub secrets: Vec<SecretPassage>,
    /// These are warnings, such as for a line that looks like a misspelt field or heading.
    pub warnings: Vec<card::Line>,
}

/// This is a `key: value` line. Its value is parsed after the whole file has been read, because it
/// may name a part that comes later.
struct FieldLine {
    part: CasePart,
    key: &'static str,
    line: SourceLine,
    /// The line might not be meant as a field. If its value does not parse, the line is kept as a
    /// secret and is not reported as a mistake.
    is_a_guess: bool,
}

#[derive(Default)]
struct CaseReader {
    parsed: ParsedCase,
    index: Index,
    outline: Outline,
    fields: BTreeMap<CasePart, Vec<FieldLine>>,
    /// This holds each part's prose under its key, with the number of the line where it starts.
    texts: BTreeMap<(CasePart, &'static str), (usize, String)>,
    /// This is the part and the key that the previous line was added to, if it was prose.
    previous: Option<(CasePart, &'static str)>,
    /// A line that starts before this offset continues a secret, so it is secret too.
    secret_until: usize,
    /// This is where the list item of the last field ends. Text nested in that item is secret.
    field_until: usize,
    has_solution: bool,
    mistakes: Vec<(usize, card::Line)>,
}

/// Reads a case file. `file_name` supplies the title if the file has none, as is usual in Obsidian.
pub fn read(markdown: &str, file_name: Option<&str>) -> Result<ParsedCase> {
    size::check_file(markdown)?;
    let markdown = markdown.replace("\r\n", "\n").replace('\r', "\n");
    let (front_matter, body) = split_front_matter(&markdown);
    drop(markdown);
    let source = preprocess::run(&body);
    drop(body);
    let mut reader = CaseReader::default();
    let is_a_title = |line: &SourceLine| {
        line.kind == LineKind::Heading(1)
            && outline::group(&line.plain).is_none()
            && outline::section(&line.plain).is_none_or(|(_, name)| name.is_empty())
    };
    let is_a_group = |line: &SourceLine| {
        matches!(line.kind, LineKind::Heading(_)) && outline::group(&line.plain).is_some()
    };
    let title = lines::each(&source)
        .map_while(|line| line.filter(|it| !is_a_group(it)))
        .position(|it| is_a_title(&it));
    front_matter
        .iter()
        .for_each(|line| reader.front_matter(line));
    if title.is_none() && reader.parsed.script.title == Name::default() {
        let stem = file_name.map(|name| name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        reader.parsed.script.title = Name::clipped(&stem.unwrap_or("Untitled").replace('_', " "));
        let advice = text!(
            "It has no title, so I used the file's name. A first line such as `# The Short Till` names the case, and the paragraph under it is the briefing."
        );
        reader.parsed.warnings.push(advice);
        reader.outline.open(BOLD, Scope::Aside);
    }
    for (at, line) in lines::each(&source)
        .enumerate()
        .take_while(|_| budget::spend(LINE_STEPS))
    {
        let Some(line) = line else {
            return size::too_large();
        };
        match title {
            Some(title) if at < title => {
                reader.keep_secret(CasePart::Title, &line, SecretSyntax::AboveTheTitle)
            }
            Some(title) if at == title => reader.set_title(&line.plain, &line),
            _ => reader.line(&line)?,
        }
    }
    drop(source);
    reader.finish()
}

/// Returns the lines of the front matter, and the file with those lines left blank so that line
/// numbers stay the same.
fn split_front_matter(markdown: &str) -> (Vec<SourceLine>, String) {
    let mut rest = markdown.lines();
    let is_opened = rest.next().is_some_and(|first| first.trim_end() == "---");
    let length = rest
        .position(|line| line.trim_end() == "---" || line.starts_with("# "))
        .filter(|_| is_opened);
    let Some(length) = length.filter(|&it| {
        markdown
            .lines()
            .nth(it + 1)
            .is_some_and(|end| end.starts_with('-'))
    }) else {
        return (Vec::new(), markdown.to_owned());
    };
    let read = |(at, text): (usize, &str)| {
        let is_indented = text.starts_with([' ', '-']);
        let plain = text.replace(['"', '[', ']'], "").trim().to_owned();
        SourceLine {
            number: at + 1,
            prose: plain.clone(),
            plain,
            is_indented,
            ..SourceLine::default()
        }
    };
    let front_matter = markdown
        .lines()
        .enumerate()
        .skip(1)
        .take(length)
        .map(read)
        .filter(|line| !line.plain.is_empty());
    (
        front_matter.collect(),
        "\n".repeat(length + 2) + &joined(markdown.lines().skip(length + 2), "\n"),
    )
}

/// Returns the key of the field that a label names, and whether the label is only a synonym for it.
fn key_named(part: CasePart, label: &str) -> Option<(&'static str, bool)> {
    let label = fold(label);
    let meant = match label.as_str() {
        "killer" | "murderer" | "perpetrator" | "villain" | "guilty" | "whodunit" | "whodunnit" => {
            "culprit"
        }
        "found at" | "found in" | "location" | "where" => "at",
        "job" | "profession" => "occupation",
        "deadline" => "days",
        label => label,
    };
    part.keys()
        .iter()
        .find(|key| **key == meant)
        .map(|key| (*key, meant != label))
}

impl CaseReader {
    fn mistake(&mut self, line: &SourceLine, why: card::Line) {
        self.mistakes.push((line.number, why));
    }

    fn set_title(&mut self, title: &str, line: &SourceLine) {
        match Name::read(&self.without_asides(CasePart::Title, title, line)) {
            Ok(title) => self.parsed.script.title = title,
            Err(why) => self.mistake(line, why.text),
        }
    }

    fn front_matter(&mut self, line: &SourceLine) {
        let (label, value) = wording::split_label(&line.plain)
            .filter(|_| !line.is_indented)
            .unwrap_or_default();
        let is_for_the_app = APP_KEYS.contains(&fold(label).as_str())
            || (line.is_indented && self.previous.is_none());
        match key_named(CasePart::Title, label) {
            Some((key, _)) if !value.is_empty() => self.field(CasePart::Title, key, line, true),
            _ if fold(label) == "title" => self.set_title(value, line),
            _ if is_for_the_app => self.previous = None,
            _ => self.keep_secret(CasePart::Title, line, SecretSyntax::Note),
        }
    }

    fn line(&mut self, line: &SourceLine) -> Result {
        let is_nested = line.is_quoted || line.is_listed;
        let goes_on = line.span.start < self.secret_until;
        if let LineKind::Heading(level) = line.kind
            && !line.is_quoted
        {
            return self.heading(line, level);
        }
        let Some((part, key)) = self.outline.position() else {
            return Ok(());
        };
        match &line.kind {
            LineKind::Text | LineKind::Secret(SecretSyntax::Indented)
                if self.try_field(part, key, line) => {}
            LineKind::Text
                if secrecy::is_a_heading(line) && !is_nested && line.bullet.is_none() =>
            {
                // A label under `Read aloud` is for the players, even if nothing follows it.
                if key == READ_ALOUD
                    && line.lead_in.is_none()
                    && secrecy::secret_in(line, key).is_none()
                    && line.plain.ends_with(':')
                {
                    self.add(part, key, line);
                } else {
                    self.heading(line, BOLD)?;
                }
            }
            // Writers often put what the players must not hear below a horizontal rule.
            LineKind::Rule if key != SECRET && self.texts.contains_key(&(part, key)) => {
                self.outline.open(BOLD, Scope::Aside)
            }
            LineKind::Rule => {}
            LineKind::Table(rows) => self.table(part, key, line, rows),
            LineKind::Secret(construct) => {
                self.keep_secret(part, line, *construct);
                if key != SECRET && wording::announces_a_secret(&line.plain) {
                    self.outline.open(BOLD, Scope::Aside);
                }
            }
            _ if self.outline.is_in_an_aside() => {
                self.keep_secret(part, line, SecretSyntax::Heading)
            }
            _ if key == SECRET || goes_on => self.add(part, SECRET, line),
            _ => self.text(part, key, line),
        }
        Ok(())
    }

    fn heading(&mut self, line: &SourceLine, level: usize) -> Result {
        let heading = line.plain.trim_end_matches(':');
        let scope = match self.outline.classify(level, heading) {
            HeadingMeaning::Part(kind, name) => self
                .add_part(kind, name, line)?
                .map_or(Scope::Refused, Scope::Part),
            HeadingMeaning::Scope(scope) => scope,
            HeadingMeaning::MoreSecret => {
                self.add_heading_to_secret(line);
                return Ok(());
            }
        };
        self.outline.open(level, scope);
        self.previous = None;
        match (scope, self.outline.position()) {
            (Scope::Unknown, _) => {
                self.record_secret(line, SecretSyntax::Heading);
                self.add_heading_to_secret(line);
                if self.parsed.warnings.len() < MOST_MISTAKES {
                    self.warn_about_heading(line);
                }
            }
            (Scope::Prose(SECRET), _) => self.record_secret(line, SecretSyntax::Heading),
            (Scope::Prose(key), Some((part, _)))
                if let Some(owner) = CasePart::KINDS
                    .iter()
                    .find(|it| it.subheadings().contains(&key))
                    && !part.subheadings().contains(&key) =>
            {
                self.mistake(
                    line,
                    text!(
                        "Only a {} has `### {}`. Move it under one.",
                        owner.kind_name(),
                        capitalized(key)
                    ),
                )
            }
            _ => {}
        }
        Ok(())
    }

    fn add_heading_to_secret(&mut self, line: &SourceLine) {
        if let Some((part, _)) = self.outline.position() {
            let prose = if matches!(line.kind, LineKind::Heading(_)) {
                format!("**{}**", line.plain)
            } else {
                line.prose.clone()
            };
            self.add(
                part,
                SECRET,
                &SourceLine {
                    prose,
                    ..line.clone()
                },
            );
        }
    }

    /// Adds the part that a heading names. Returns `None` if a mistake was recorded instead.
    fn add_part(
        &mut self,
        kind: CasePart,
        heading: &str,
        line: &SourceLine,
    ) -> Result<Option<CasePart>> {
        let (name, aside) = if line.escapes.is_verbatim {
            (heading.to_owned(), None)
        } else {
            secrecy::split_asides(heading)
        };
        let script = &mut self.parsed.script;
        let counts = [script.places.len(), script.people.len(), script.clues.len()];
        let why = if kind == CasePart::Solution {
            if !std::mem::replace(&mut self.has_solution, true)
                || !self.texts.contains_key(&(kind, PROSE))
            {
                return Ok(Some(kind));
            }
            text!("There is a Solution already. Join the two.")
        } else if counts
            .iter()
            .zip(&CasePart::KINDS[1..])
            .any(|(&count, &it)| it == kind && count >= MOST_OF_EACH)
        {
            refuse!(
                "**Line {}**: A case holds {} places, as many people and as many clues. Split it into two cases.",
                line.number,
                MOST_OF_EACH
            );
        } else if name.is_empty() {
            text!("It needs a name, as in `## {}: name`.", kind.kind_name())
        } else if let Some(rival) = self.index.name_clash(kind, &name) {
            text!(
                "There is a {} called {} already. Rename one of the two.",
                rival.kind_name(),
                quoted(&name)
            )
        } else {
            match Name::read(&name).and_then(|name| kind.add(script, name)) {
                Ok(part) => {
                    self.index.insert(script, part);
                    if let Some(prose) = aside {
                        self.keep_secret(
                            part,
                            &SourceLine {
                                prose,
                                ..line.clone()
                            },
                            SecretSyntax::Note,
                        );
                    }
                    return Ok(Some(part));
                }
                Err(why) => why.text,
            }
        };
        self.mistake(line, why);
        Ok(None)
    }

    /// Returns the public part of a name or a field's value. If the text has an aside such as
    /// `(the killer)`, the whole text is added to the part's secret.
    fn without_asides(&mut self, part: CasePart, text: &str, line: &SourceLine) -> String {
        let (public, aside) = if line.escapes.is_verbatim {
            (text.to_owned(), None)
        } else {
            secrecy::split_asides(text)
        };
        if let Some(prose) = aside {
            self.keep_secret(
                part,
                &SourceLine {
                    prose,
                    separator: Separator::Paragraph,
                    ..line.clone()
                },
                SecretSyntax::Note,
            );
        }
        public
    }

    /// Records the line as a field if it is one, and returns whether it was.
    fn try_field(&mut self, part: CasePart, key: &str, line: &SourceLine) -> bool {
        let label = wording::split_label(&line.plain)
            .filter(|_| !line.is_quoted && !line.escapes.has_escaped_colon);
        let Some((label, _)) = label else {
            return false;
        };
        // Informal notes may name the culprit in the secret section of any part.
        let culprit =
            key_named(CasePart::Title, label).filter(|it| it.0 == "culprit" && key == SECRET);
        let (owner, named) = match key_named(part, label) {
            None => (CasePart::Title, culprit.map(|(field, _)| (field, true))),
            named => (part, named),
        };
        let is_in_a_secret =
            line.span.start < self.secret_until && line.separator == Separator::Paragraph;
        let is_under_its_part =
            key == PROSE || (self.outline.is_in_an_aside() && part != CasePart::Title);
        let is_in_place =
            |field: &str| (is_under_its_part && !is_in_a_secret) || READ_ANYWHERE.contains(&field);
        let Some((field, is_a_synonym)) = named.filter(|(field, _)| is_in_place(field)) else {
            return false;
        };
        self.field(owner, field, line, is_a_synonym || key == SECRET);
        self.previous = None;
        self.field_until = if line.is_listed { line.span.end } else { 0 };
        true
    }

    fn field(&mut self, part: CasePart, key: &'static str, line: &SourceLine, is_a_guess: bool) {
        let clashes = |other: &&FieldLine| {
            key != "proved by"
                && (other.key == key || [other.key, key].iter().all(|it| SOURCES.contains(it)))
        };
        let fields = self.fields.entry(part).or_default();
        match fields
            .iter()
            .find(clashes)
            .map(|other| (other.key, other.is_a_guess))
        {
            Some(_) if is_a_guess => self.keep_secret(part, line, SecretSyntax::Note),
            Some((other, false)) => self.mistake(
                line,
                text!(
                    "This {} has `{}` already. Keep one of the two.",
                    part.kind_name(),
                    other
                ),
            ),
            _ => fields.push(FieldLine {
                part,
                key,
                line: line.clone(),
                is_a_guess,
            }),
        }
    }

    /// Adds a line of text to the part's prose, or to its secret if the line looks like a GM's
    /// note.
    fn text(&mut self, part: CasePart, key: &'static str, line: &SourceLine) {
        let spoken = wording::split_label(&line.plain)
            .filter(|_| !line.escapes.is_verbatim)
            .and_then(|(label, words)| {
                let key = outline::prose_key(label)
                    .filter(|key| *key == READ_ALOUD || part.subheadings().contains(key))?;
                Some((key, words.to_owned())).filter(|_| key != SECRET && !words.is_empty())
            });
        // Players read a clue's whole text once they find it, so the text may start with a label
        // that says where it lay.
        let found = wording::split_label(&line.plain).filter(|(label, words)| {
            matches!(part, CasePart::Clue(_)) && wording::says_where(label) && !words.is_empty()
        });
        if let Some((_, words)) = found
            && secrecy::is_public(&SourceLine {
                plain: words.to_owned(),
                ..SourceLine::default()
            })
            && line.span.start >= self.field_until
        {
            return self.add(part, key, line);
        }
        let is_under_a_field =
            line.span.start < self.field_until && (line.is_indented || line.bullet.is_some());
        let construct = match &spoken {
            _ if is_under_a_field || matches!(line.kind, LineKind::Heading(_)) => {
                Some(SecretSyntax::Note)
            }
            Some((key, words)) => secrecy::secret_in(
                &SourceLine {
                    plain: words.clone(),
                    ..SourceLine::default()
                },
                key,
            ),
            None => secrecy::secret_in(line, key).or(secrecy::is_a_heading(line)
                .then_some(SecretSyntax::Note)
                .filter(|_| key != READ_ALOUD || !line.plain.ends_with(':'))),
        };
        match (construct, spoken) {
            (Some(construct), _) => {
                if self.parsed.warnings.len() < MOST_MISTAKES {
                    self.warn_about_field(part, line);
                }
                self.keep_secret(part, line, construct);
                self.secret_until = line.span.end;
            }
            (None, Some((key, prose))) => self.add(
                part,
                key,
                &SourceLine {
                    prose,
                    bullet: None,
                    ..line.clone()
                },
            ),
            (None, None) => self.add(part, key, line),
        }
    }

    fn record_secret(&mut self, line: &SourceLine, construct: SecretSyntax) {
        self.parsed.secrets.push(SecretPassage {
            line: line.number,
            construct,
        });
    }

    fn keep_secret(&mut self, part: CasePart, line: &SourceLine, construct: SecretSyntax) {
        if let LineKind::Table(rows) = &line.kind {
            self.record_secret(line, construct);
            return self.table(part, SECRET, line, rows);
        }
        let is_new =
            line.separator == Separator::Paragraph || self.previous != Some((part, SECRET));
        if is_new && !line.prose.is_empty() {
            self.record_secret(line, construct);
        }
        self.add(part, SECRET, line);
    }

    fn add(&mut self, part: CasePart, key: &'static str, line: &SourceLine) {
        if line.prose.is_empty() {
            return;
        }
        let key = if key == READ_ALOUD { PROSE } else { key };
        let goes_on = self.previous.replace((part, key)) == Some((part, key));
        let (_, text) = self
            .texts
            .entry((part, key))
            .or_insert((line.number, String::new()));
        let between = match line.separator {
            _ if text.is_empty() => "",
            Separator::Wrap if goes_on => " ",
            Separator::Break if goes_on => "\n",
            _ if goes_on && line.bullet.is_some() => "\n",
            _ => "\n\n",
        };
        text.extend([
            between,
            line.bullet.as_deref().unwrap_or_default(),
            &line.prose,
        ]);
    }

    fn set_field(
        &mut self,
        FieldLine {
            part,
            key,
            line,
            is_a_guess,
        }: FieldLine,
    ) {
        let value = |text: &str| {
            wording::split_label(text)
                .map_or("", |(_, value)| value)
                .to_owned()
        };
        let words = match &line.link {
            Some(link) if key == "picture" => link.clone(),
            _ => self.without_asides(part, &value(&line.plain), &line),
        };
        let script = &mut self.parsed.script;
        let index = &self.index;
        // A link's text may be a nickname, so its target is tried as the name if the text fails.
        let set = fields::set(script, index, part, key, &words).or_else(|why| {
            match value(&line.targets) {
                target if target.is_empty() || target == words => Err(why),
                target => fields::set(script, index, part, key, &target).or(Err(why)),
            }
        });
        match set {
            Ok(()) => {}
            // A picture that is only on the GM's own disk cannot be shown.
            Err(_) if is_a_guess || (key == "picture" && line.plain != line.targets) => self
                .keep_secret(
                    part,
                    &SourceLine {
                        separator: Separator::Paragraph,
                        bullet: None,
                        ..line
                    },
                    SecretSyntax::Note,
                ),
            Err(why) => self.mistake(&line, text!("`{}`: {}", key, why.text)),
        }
    }

    fn finish(mut self) -> Result<ParsedCase> {
        for field in std::mem::take(&mut self.fields).into_values().flatten() {
            if self.mistakes.len() <= MOST_MISTAKES * MOST_LINES_NAMED {
                self.set_field(field);
            }
        }
        let Self {
            parsed: mut reading,
            index,
            texts,
            mut mistakes,
            ..
        } = self;
        for ((part, key), (line, text)) in texts {
            // If a text is too long, the blank lines between its paragraphs are dropped before it
            // is refused.
            let fits = key == SECRET || Prose::new(&text).is_ok();
            let text = if fits {
                text
            } else {
                text.replace("\n\n", "\n")
            };
            if let Err(why) = fields::set(&mut reading.script, &index, part, key, &text) {
                mistakes.push((line, why.text));
            }
        }
        if !mistakes.is_empty() {
            return Err(refusal(mistakes, &reading.warnings));
        } else if fields::parts(&reading.script).next().is_none() {
            refuse!(
                "That file has no place, person or clue, so nothing was imported. Give each one a heading, such as `## Place: the bakery`, or put them under `## Locations`, `## NPCs` and `## Clues` with a `###` for each. `/case library` has a template."
            );
        }
        reading.secrets.sort_by_key(|kept| kept.line);
        Ok(reading)
    }
}
