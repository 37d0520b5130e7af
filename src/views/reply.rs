//! What the bot says, before Discord or the terminal lays it out.

use super::replace_mentions;
use crate::{
    campaign::{
        invocation::{Invocation, Moment, Offer, Uses},
        secrets::Audience,
    },
    ids::UserId,
    text::{escape, joined, units},
};

/// Marks a user's words among lines that are stored, such as a secret roll's.
const SPEECH: char = '💬';

/// A colour at most. The words always say the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Mixed,
    Bad,
    Refusal,
}

#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub audience: Audience,
    pub tone: Tone,
    /// The user's own words, escaped, which come first and are journalled apart.
    pub quote: Option<String>,
    pub rows: Vec<Row>,
    /// Headings, each with its text.
    pub fields: Vec<(String, String)>,
    /// Plain text.
    pub footer: Vec<String>,
    pub portrait: Option<String>,
    pub pings: Vec<UserId>,
    pub buttons: Vec<Button>,
    pub menus: Vec<Menu>,
    pub form: Option<Form>,
    /// Whose name and face to post it under, where that can be done.
    pub speaker: Option<Speaker>,
    pub placement: Placement,
    /// Still to be drawn. The engine does that after the commit, and moves them to `files`.
    pub pictures: Vec<super::picture::Picture>,
    pub files: Vec<Attachment>,
}

#[derive(Clone, Debug)]
pub struct Row {
    text: String,
    goes_to: Outlet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outlet {
    Both,
    Screen,
    Journal,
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

/// Its text is plain.
#[derive(Clone, Debug)]
pub struct Form {
    pub title: String,
    pub fields: Vec<FormField>,
    /// What is filled in is added to this call.
    pub submit: Button,
}

#[derive(Clone, Debug)]
pub struct FormField {
    pub option: String,
    pub hint: String,
    pub value: Option<String>,
    pub longest: usize,
    pub required: bool,
}

#[derive(Clone, Debug)]
pub struct Button {
    pub offer: Offer,
    /// The likeliest next step.
    pub leading: bool,
    /// Shown under the label in a menu. Plain text.
    pub hint: Option<String>,
    /// The engine fills this in.
    pub id: String,
}

#[derive(Clone, Debug)]
pub struct Menu {
    pub prompt: String,
    pub entries: Vec<Button>,
}

impl Menu {
    pub const MOST_ENTRIES: usize = 25;
}

impl Reply {
    pub fn public() -> Self {
        Self::default()
    }

    pub fn to(audience: Audience) -> Self {
        Self { audience, ..Self::default() }
    }

    pub fn refusal(user: UserId, text: &str) -> Self {
        Self { tone: Tone::Refusal, ..Self::to(Audience::User(user)) }.line(text)
    }

    pub fn form(audience: Audience, form: Form) -> Self {
        let title = format!("**{}**", escape(&form.title));
        Self { form: Some(form), ..Self::to(audience) }.line(title)
    }

    pub fn is_private(&self) -> bool {
        self.audience != Audience::Everyone
    }

    pub fn say(&mut self, line: impl Into<String>) {
        self.rows.push(Row { text: line.into(), goes_to: Outlet::Both });
    }

    pub fn say_all(&mut self, lines: impl IntoIterator<Item = impl Into<String>>) {
        lines.into_iter().for_each(|line| self.say(line));
    }

    /// A line that is not for the journal.
    pub fn show(&mut self, line: impl Into<String>) {
        self.rows.push(Row { text: line.into(), goes_to: Outlet::Screen });
    }

    /// A line that is only for the journal.
    pub fn journal(&mut self, line: impl Into<String>) {
        self.rows.push(Row { text: line.into(), goes_to: Outlet::Journal });
    }

    pub fn line(mut self, line: impl Into<String>) -> Self {
        self.say(line);
        self
    }

    /// An empty one is left out.
    pub fn field(&mut self, heading: impl Into<String>, text: impl Into<String>) {
        let text = text.into();
        if !text.is_empty() {
            self.fields.push((heading.into(), text));
        }
    }

    pub fn button(mut self, button: Button) -> Self {
        self.buttons.push(button);
        self
    }

    /// An empty one is left out, and a long one is cut.
    pub fn menu(&mut self, prompt: impl Into<String>, entries: impl IntoIterator<Item = Button>) {
        let entries: Vec<Button> = entries.into_iter().take(Menu::MOST_ENTRIES).collect();
        if !entries.is_empty() {
            self.menus.push(Menu { prompt: prompt.into(), entries });
        }
    }

    pub fn ping(&mut self, user: Option<UserId>) {
        self.pings.extend(user.filter(|user| !user.is_absent() && !self.pings.contains(user)));
    }

    pub fn controls_mut(&mut self) -> impl Iterator<Item = &mut Button> {
        let entries = self.menus.iter_mut().flat_map(|menu| &mut menu.entries);
        self.buttons.iter_mut().chain(entries).chain(self.form.iter_mut().map(|form| &mut form.submit))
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
        self.rows.extend(more.rows);
        self.fields.extend(more.fields);
        self.footer.extend(more.footer);
        self.buttons.extend(more.buttons);
        self.menus.extend(more.menus);
        self.pictures.extend(more.pictures);
        self.files.extend(more.files);
        more.pings.into_iter().for_each(|user| self.ping(Some(user)));
    }

    /// The quote and the lines, where there are no block quotes.
    pub fn body(&self) -> String {
        self.with_quote(|quote| format!("“{quote}”"))
    }

    /// The quote and the lines. A user's words are set off, so that none can pass for the bot's.
    pub fn markdown(&self) -> String {
        self.with_quote(super::quoted)
    }

    fn with_quote(&self, set_off: fn(&str) -> String) -> String {
        let rows = self.rows.iter().filter(|row| row.goes_to != Outlet::Journal).map(|row| row.text.clone());
        joined(self.quote.as_deref().map(set_off).into_iter().chain(rows), "\n")
    }

    /// The body and the fields.
    pub fn whole_text(&self) -> String {
        let fields = self.fields.iter().map(|(heading, text)| format!("{heading}: {text}"));
        joined(std::iter::once(self.body()).chain(fields), "\n")
    }

    /// Takes the rows and the fields out, as at least one reply of about `most` units each. No line is split.
    pub fn split_off_text(&mut self, most: usize) -> Vec<Self> {
        let (mut parts, mut part, mut used) = (Vec::new(), Self::default(), 0);
        let mut make_room = |part: &mut Self, text: &str| {
            if used > 0 && used + units(text) > most {
                parts.push(std::mem::take(part));
                used = 0;
            }
            used += units(text) + 1;
        };
        for Row { text, goes_to } in std::mem::take(&mut self.rows) {
            for line in text.split('\n') {
                make_room(&mut part, if goes_to == Outlet::Journal { "" } else { line });
                part.rows.push(Row { text: line.to_owned(), goes_to });
            }
        }
        for (heading, text) in std::mem::take(&mut self.fields) {
            for (at, line) in text.split('\n').enumerate() {
                make_room(&mut part, line);
                match part.fields.last_mut() {
                    Some((_, so_far)) if at > 0 => so_far.extend(["\n", line]),
                    _ => part.fields.push((heading.clone(), line.to_owned())),
                }
            }
        }
        parts.push(part);
        parts
    }

    /// Makes the quote a line, to go among another reply's. It stays out of the journal, where it could not be
    /// erased with its author.
    pub fn inline_quote(mut self) -> Self {
        if let Some(quote) = self.quote.take() {
            let text = format!("{SPEECH} “{}”", quote.replace('\n', " "));
            self.rows.insert(0, Row { text, goes_to: Outlet::Screen });
        }
        self
    }

    /// The body, as a secret roll or a post's button keeps it.
    pub fn into_stored(self) -> Vec<String> {
        self.inline_quote().rows.iter().flat_map(|row| row.text.lines()).map(str::to_owned).collect()
    }

    /// Reads back what [`Self::into_stored`] gave.
    pub fn say_stored(&mut self, lines: impl IntoIterator<Item = impl Into<String>>) {
        let row = |text: String| Row {
            goes_to: if text.starts_with(SPEECH) { Outlet::Screen } else { Outlet::Both },
            text,
        };
        self.rows.extend(lines.into_iter().map(Into::into).map(row));
    }

    /// For the journal, which names no Discord user and keeps their words apart.
    pub fn summary(&self) -> String {
        let told = self.rows.iter().filter(|row| row.goes_to != Outlet::Screen).map(|row| &row.text);
        replace_mentions(&joined(told, "\n"), |_| "a player".to_owned())
    }
}

impl Button {
    /// The label is plain text.
    pub fn new(label: impl Into<String>, invocation: impl Into<Invocation>) -> Self {
        let offer = Offer { label: label.into(), invocation: invocation.into(), ..Offer::default() };
        Self { offer, leading: false, hint: None, id: String::new() }
    }

    pub fn leading(self) -> Self {
        Self { leading: true, ..self }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub fn only_for(mut self, user: UserId) -> Self {
        self.offer.only_for = Some(user);
        self
    }

    pub fn during(mut self, moment: Moment) -> Self {
        self.offer.during = Some(moment);
        self
    }

    pub fn one_of(mut self, question: u8) -> Self {
        self.offer.uses = Uses::OneOf(question);
        self
    }

    pub fn until_the_next(mut self) -> Self {
        self.offer.uses = Uses::Newest;
        self
    }

    pub fn shared(mut self) -> Self {
        self.offer.uses = Uses::Shared;
        self
    }
}
