//! One card: what the bot says, before Discord or the terminal lays it out.

use super::{
    dice,
    markup::{HEADLINE, RULE, SMALL, quoted, replace_mentions},
};
use crate::{
    campaign::{
        history::Beat,
        live_card::{CardKind, Tone},
        secrets::Audience,
    },
    ids::{CardId, CharacterId, UserId},
    picture::Picture,
    text::{escape, joined, units},
    views::{Button, Form, Menu, detective::penalties::Cure},
};

/// Marks a user's words among lines that are stored, such as a secret roll's.
const SPEECH: char = '💬';

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub audience: Audience,
    pub tone: Tone,
    /// The user's own words, escaped, which come first and are journalled apart.
    pub quote: Option<String>,
    /// The caller's words, where they have become one of the rows.
    pub quoted_inline: Option<String>,
    /// What it adds to the story, if it is public.
    pub beats: Vec<Beat>,
    /// The characters whom it tells of. An NPC among them has appeared, if it is public.
    pub cast: Vec<CharacterId>,
    pub rows: Vec<Row>,
    /// The last small print. Plain text.
    pub footer: Vec<String>,
    pub portrait: Option<String>,
    /// Links to pictures, which are shown whole.
    pub handouts: Vec<String>,
    pub pings: Vec<UserId>,
    /// What is wanted of those who are pinged, which is all that their phones show.
    pub wanted: Option<String>,
    pub buttons: Vec<Button>,
    pub menus: Vec<Menu>,
    /// On Discord these are behind the `More` button.
    pub more: Vec<Button>,
    pub form: Option<Form>,
    /// Whose name and face to post it under, where that can be done.
    pub speaker: Option<Speaker>,
    pub placement: Placement,
    pub kind: Option<CardKind>,
    pub shows_a_roll: bool,
    /// The remembered card that this is, and whose earlier message it takes the place of.
    pub card: Option<CardId>,
    /// Still to be drawn. The engine does that after the commit, and moves them to `files`.
    pub pictures: Vec<Picture>,
    pub files: Vec<Attachment>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub text: String,
    pub beside: Option<Button>,
    /// So that a button can be put beside it.
    about: Option<Cure>,
    goes_to: Outlet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outlet {
    Both,
    Screen,
    Journal,
    /// From an earlier step on the same card. The terminal has printed it already.
    Card,
}

/// Its name is plain text.
#[derive(Clone, Debug)]
pub struct Speaker {
    pub name: String,
    pub portrait: Option<String>,
}

/// What becomes of the message whose button was pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Placement {
    #[default]
    Keep,
    Replace,
    Remove,
}

#[derive(Clone, Debug)]
pub struct Attachment {
    pub name: String,
    pub bytes: Vec<u8>,
    /// For a picture: what it shows, in plain text.
    pub alt_text: Option<String>,
}

impl Row {
    fn new(text: impl Into<String>, goes_to: Outlet) -> Self {
        Self {
            text: text.into(),
            beside: None,
            about: None,
            goes_to,
        }
    }

    fn is_told(&self) -> bool {
        matches!(self.goes_to, Outlet::Both | Outlet::Journal)
    }

    pub fn is_news(&self) -> bool {
        self.goes_to != Outlet::Card
    }
}

impl Reply {
    pub fn public() -> Self {
        Self::default()
    }

    pub fn to(audience: Audience) -> Self {
        Self {
            audience,
            ..Self::default()
        }
    }

    pub fn refusal(user: UserId, text: &str) -> Self {
        Self {
            tone: Tone::Refusal,
            ..Self::to(Audience::User(user))
        }
        .line(text)
    }

    pub fn form(audience: Audience, form: Form) -> Self {
        let title = escape(&form.title);
        Self {
            form: Some(form),
            ..Self::to(audience)
        }
        .headed(title)
    }

    pub fn is_private(&self) -> bool {
        self.audience != Audience::Everyone
    }

    pub fn is_blank(&self) -> bool {
        self.quote.is_none()
            && self.rows.is_empty()
            && self.buttons.is_empty()
            && self.menus.is_empty()
    }

    pub fn say(&mut self, line: impl Into<String>) {
        self.rows.push(Row::new(line, Outlet::Both));
    }

    pub fn say_all(&mut self, lines: impl IntoIterator<Item = impl Into<String>>) {
        lines.into_iter().for_each(|line| self.say(line));
    }

    /// The outcome, the name or the title.
    pub fn headline(&mut self, line: impl AsRef<str>) {
        self.say(format!("{HEADLINE}{}", line.as_ref()));
    }

    /// Small print, which a recap leaves out.
    pub fn small(&mut self, line: impl AsRef<str>) {
        self.say(format!("{SMALL}{}", line.as_ref()));
    }

    /// A line that is not for the journal, and goes when its card moves on.
    pub fn show(&mut self, line: impl Into<String>) {
        self.rows.push(Row::new(line, Outlet::Screen));
    }

    pub fn show_small(&mut self, line: impl AsRef<str>) {
        self.show(format!("{SMALL}{}", line.as_ref()));
    }

    /// A line that is only for the journal, and for the card once it has moved on.
    pub fn journal(&mut self, line: impl Into<String>) {
        self.rows.push(Row::new(line, Outlet::Journal));
    }

    /// Puts what earlier steps left on this card before the rest.
    pub fn recall(&mut self, earlier: String) {
        if !earlier.is_empty() {
            let has_news = self.shown().next().is_some();
            self.rows.insert(
                0,
                Row::new(
                    if has_news {
                        format!("{earlier}\n{RULE}")
                    } else {
                        earlier
                    },
                    Outlet::Card,
                ),
            );
        }
    }

    pub fn line(mut self, line: impl Into<String>) -> Self {
        self.say(line);
        self
    }

    /// A line that is a turning point in the story.
    pub fn turn(mut self, line: String) -> Self {
        self.beats.push(Beat::Turn(line.clone()));
        self.line(line)
    }

    pub fn headed(mut self, line: impl AsRef<str>) -> Self {
        self.headline(line);
        self
    }

    pub fn rule(&mut self) {
        self.show(RULE);
    }

    /// An empty one is left out.
    pub fn section(&mut self, heading: impl AsRef<str>, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() {
            self.rule();
            self.show_small(heading);
            self.show(text);
        }
    }

    pub fn show_about(&mut self, about: Cure, line: impl Into<String>) {
        self.rows.push(Row {
            about: Some(about),
            ..Row::new(line, Outlet::Screen)
        });
    }

    /// Gives the button back if no row is about that.
    pub fn put_beside(&mut self, about: Cure, button: Button) -> Option<Button> {
        let Some(row) = self.rows.iter_mut().find(|row| row.about == Some(about)) else {
            return Some(button);
        };
        row.beside.replace(button)
    }

    pub fn button(mut self, button: Button) -> Self {
        self.buttons.push(button);
        self
    }

    /// An empty one is left out, and a long one is cut.
    pub fn menu(&mut self, prompt: impl Into<String>, entries: impl IntoIterator<Item = Button>) {
        let entries: Vec<Button> = entries.into_iter().take(Menu::MOST_ENTRIES).collect();
        if !entries.is_empty() {
            self.menus.push(Menu {
                prompt: prompt.into(),
                entries,
            });
        }
    }

    pub fn ping(&mut self, user: Option<UserId>, wanted: impl Into<String>) {
        if let Some(user) = user.filter(|user| !user.is_absent() && !self.pings.contains(user)) {
            self.pings.push(user);
            self.wanted.get_or_insert(wanted.into());
        }
    }

    pub fn controls(&self) -> impl Iterator<Item = &Button> {
        let entries = self.menus.iter().flat_map(|menu| &menu.entries);
        self.buttons
            .iter()
            .chain(self.rows.iter().flat_map(|row| &row.beside))
            .chain(entries)
    }

    /// With a form's, and those behind `More`.
    pub fn controls_mut(&mut self) -> impl Iterator<Item = &mut Button> {
        let entries = self.menus.iter_mut().flat_map(|menu| &mut menu.entries);
        let beside = self.rows.iter_mut().flat_map(|row| &mut row.beside);
        let submit = self.form.iter_mut().map(|form| &mut form.submit);
        self.buttons
            .iter_mut()
            .chain(beside)
            .chain(entries)
            .chain(&mut self.more)
            .chain(submit)
    }

    /// Goes on with more of the same message.
    pub fn append(&mut self, more: Self) {
        if more.tone != Tone::Plain {
            self.tone = more.tone;
        }
        if more.placement != Placement::Keep {
            self.placement = more.placement;
        }
        self.quote = self.quote.take().or(more.quote);
        self.portrait = self.portrait.take().or(more.portrait);
        self.form = self.form.take().or(more.form);
        self.speaker = self.speaker.take().or(more.speaker);
        self.kind = self.kind.or(more.kind);
        self.shows_a_roll |= more.shows_a_roll;
        self.card = self.card.or(more.card);
        self.rows.extend(more.rows);
        self.beats.extend(more.beats);
        self.cast.extend(more.cast);
        self.handouts.extend(more.handouts);
        self.footer.extend(more.footer);
        self.buttons.extend(more.buttons);
        self.menus.extend(more.menus);
        self.more.extend(more.more);
        self.pictures.extend(more.pictures);
        self.files.extend(more.files);
        more.pings
            .into_iter()
            .for_each(|user| self.ping(Some(user), more.wanted.clone().unwrap_or_default()));
    }

    pub fn shown(&self) -> impl Iterator<Item = &Row> {
        self.rows
            .iter()
            .filter(|row| row.goes_to != Outlet::Journal)
    }

    pub fn footer_line(&self) -> Option<String> {
        (!self.footer.is_empty()).then(|| format!("{SMALL}{}", escape(&self.footer.join(" · "))))
    }

    /// All its words. A user's are set off, so that none can pass for the bot's.
    pub fn markdown(&self) -> String {
        let rows = self.shown().map(|row| row.text.clone());
        joined(
            self.quote
                .as_deref()
                .map(quoted)
                .into_iter()
                .chain(rows)
                .chain(self.footer_line()),
            "\n",
        )
    }

    /// Takes the rows out, as at least one part of about `most` units each. No line is split.
    pub fn split_off_rows(&mut self, most: usize) -> Vec<Vec<Row>> {
        let mut parts = Vec::new();
        let mut part = Vec::new();
        let mut used = 0;
        for row in std::mem::take(&mut self.rows) {
            let lines = || {
                row.text
                    .split('\n')
                    .map(|line| Row::new(line, row.goes_to))
                    .collect()
            };
            for row in if row.text.len() > most / 4 && row.beside.is_none() {
                lines()
            } else {
                vec![row]
            } {
                let size = if row.goes_to == Outlet::Journal {
                    0
                } else {
                    units(&row.text) + 1
                };
                if used > 0 && used + size > most {
                    parts.push(std::mem::take(&mut part));
                    used = 0;
                }
                used += size;
                part.push(row);
            }
        }
        parts.push(part);
        parts
    }

    /// Makes the quote a line, to go among another reply's. It stays out of the journal, where it could not be
    /// erased with its author.
    pub fn inline_quote(mut self) -> Self {
        if let Some(line) = self.speech() {
            self.rows.insert(0, Row::new(line, Outlet::Screen));
        }
        Self {
            quote: None,
            ..self
        }
    }

    fn speech(&self) -> Option<String> {
        Some(format!(
            "{SPEECH} “{}”",
            self.quote.as_ref()?.replace('\n', " ")
        ))
    }

    /// Its lines, as a secret roll or a post's button keeps them.
    pub fn into_stored(self) -> Vec<String> {
        self.inline_quote()
            .shown()
            .flat_map(|row| row.text.lines())
            .map(str::to_owned)
            .collect()
    }

    /// Reads back what [`Self::into_stored`] gave.
    pub fn say_stored(&mut self, lines: impl IntoIterator<Item = impl Into<String>>) {
        let row = |text: String| {
            let goes_to = if text.starts_with(SPEECH) {
                Outlet::Screen
            } else {
                Outlet::Both
            };
            Row::new(text, goes_to)
        };
        self.rows.extend(lines.into_iter().map(Into::into).map(row));
    }

    /// For the journal, which names no Discord user and keeps their words apart.
    pub fn summary(&self) -> String {
        let told = self
            .rows
            .iter()
            .filter(|row| row.is_told())
            .map(|row| dice::as_digits(&row.text));
        replace_mentions(&joined(told, "\n"), |_| "a player".to_owned())
    }

    /// What this step leaves on a card that goes on.
    pub fn log_entry(&self) -> String {
        let kept = self
            .rows
            .iter()
            .filter(|row| row.is_told() || (row.is_news() && row.text.starts_with(SPEECH)));
        let kept = kept.map(|row| dice::as_digits(&row.text));
        joined(
            self.speech()
                .into_iter()
                .chain(kept)
                .chain(self.footer_line()),
            "\n",
        )
    }
}
