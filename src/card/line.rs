//! This module defines a line of a card, and the `text!` macro that builds one.

use std::{fmt::Display, ops::AddAssign};

use super::{Die, read};
use crate::{
    campaign::history::Markdown,
    ids::{ChannelId, UserId},
    text::{Joinable, Notes, Prose, joined, tidy},
};

/// A run of text and other spans. The text may hold line breaks.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line(Vec<Span>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Span {
    /// Plain text, whoever wrote it. Every renderer escapes it.
    Words(String),
    Styled(Style, Line),
    /// Something to type. Discord makes the bare name of a command tappable.
    Code(String),
    /// A server's own emoji, as the tag that a user's post held.
    Emoji(String),
    /// A user's name. It pings them only if the reply lists them among its pings.
    User(UserId),
    Channel(ChannelId),
    /// A small arrow that leads to this address, which the bot has built. It is never stored.
    Link(String),
    /// A real time in Unix seconds, which is shown relative to now, as in "in 3 hours".
    Time(i64),
    /// The dice sign, followed by these dice. The list is empty where the faces follow as words.
    Dice(Vec<Die>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    Bold,
    Italic,
    /// Italics that a user typed with underscores, which are written back the same way.
    Underscored,
    Underline,
    Strike,
    Spoiler,
}

/// Builds a [`Line`] from the bot's own wording, in which `**` marks bold and backticks mark code.
///
/// Each `{}` takes the next value. Only the wording is searched for marks, so no value can add one.
macro_rules! text {
    ($wording:literal $(, $value:expr)* $(,)?) => {{
        #[allow(unused_imports)]
        use $crate::card::ToLine as _;
        // The compiler checks here that there are as many values as there are `{}`.
        _ = || _ = format_args!(concat!($wording) $(, stringify!($value))*);
        $crate::card::Wording($wording).fill(vec![$((&$value).to_line()),*])
    }};
}
pub(crate) use text;

/// The bot's own wording with its marks, as [`text!`] takes it, for use in a constant.
#[derive(Clone, Copy)]
pub struct Wording(pub &'static str);

impl Wording {
    pub fn fill(self, values: Vec<Line>) -> Line {
        let mut values = values.into_iter();
        let mut fill = |(at, part): (usize, &str)| {
            let mut filled = Line::default();
            for (hole, words) in part.split("{}").enumerate() {
                filled.extend((hole > 0).then(|| values.next()).flatten());
                filled += words;
            }
            match at % 2 {
                0 => filled,
                // Markdown has no escapes inside code, so a backtick becomes an apostrophe.
                _ => Span::Code(tidy(&filled.plain(), false).replace('`', "'")).into(),
            }
        };
        let parts = self.0.split("**").enumerate().map(|(at, part)| {
            let line: Line = part.split('`').enumerate().map(&mut fill).collect();
            if at % 2 == 0 {
                line
            } else {
                line.styled(Style::Bold)
            }
        });
        parts.collect()
    }
}

/// Something that can go in a line. Whatever has `Display` goes in as plain text.
pub trait ToLine {
    fn to_line(&self) -> Line;
}

impl<T: Display + ?Sized> ToLine for T {
    fn to_line(&self) -> Line {
        Span::Words(self.to_string()).into()
    }
}

macro_rules! to_line {
    ($($type:ty => $convert:expr;)*) => {$(
        to_line!(@one $type, $type, $convert);
        to_line!(@one &$type, $type, $convert);
    )*};
    (@one $self:ty, $type:ty, $convert:expr) => {
        impl ToLine for $self {
            fn to_line(&self) -> Line {
                let convert: fn(&$type) -> Line = $convert;
                convert(self)
            }
        }

        impl Joinable for $self {
            type Joined = Line;

            fn append_to(&self, joined: &mut Line) {
                joined.extend([self.to_line()]);
            }
        }
    };
}

to_line! {
    Line => Line::clone;
    Wording => |wording| wording.fill(Vec::new());
    Prose => |prose| read::typed(prose.as_str());
    Notes => |notes| read::typed(notes.as_str());
    Markdown => |stored| read::stored(&stored.0);
}

pub fn mention(user: UserId) -> Line {
    if user.is_placeholder() {
        text!("a player who has yet to come")
    } else {
        Span::User(user).into()
    }
}

pub fn dice(dice: impl IntoIterator<Item = Die>) -> Line {
    Span::Dice(Vec::from_iter(dice)).into()
}

pub fn channel(channel: ChannelId) -> Line {
    Span::Channel(channel).into()
}

impl Line {
    pub fn spans(&self) -> &[Span] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Neighbouring words are merged, so that lines which read the same are equal.
    pub(super) fn push(&mut self, span: Span) {
        match (self.0.last_mut(), span) {
            (_, Span::Words(words)) if words.is_empty() => {}
            (_, Span::Styled(_, inner)) if inner.is_empty() => {}
            (Some(Span::Words(last)), Span::Words(words)) => *last += &words,
            (_, span) => self.0.push(span),
        }
    }

    pub fn styled(self, style: Style) -> Self {
        Span::Styled(style, self).into()
    }

    pub fn has_style(&self, style: Style) -> bool {
        let has = |span: &Span| matches!(span, Span::Styled(its, inner) if *its == style || inner.has_style(style));
        self.0.iter().any(has)
    }

    /// Returns the line with each span replaced for which `with` gives a replacement.
    pub fn replace(&self, with: &impl Fn(&Span) -> Option<Self>) -> Self {
        let replace = |span: &Span| match span {
            Span::Styled(style, inner) => inner.replace(with).styled(*style),
            _ => with(span).unwrap_or_else(|| span.clone().into()),
        };
        self.0.iter().map(replace).collect()
    }

    /// Splits at each line break. A style that spans a break is applied to both sides.
    pub fn lines(&self) -> Vec<Self> {
        let mut lines = vec![Self::default()];
        for span in &self.0 {
            let pieces = match span {
                Span::Words(words) => words.split('\n').map(str::to_line).collect(),
                Span::Styled(style, inner) => inner
                    .lines()
                    .into_iter()
                    .map(|it| it.styled(*style))
                    .collect(),
                _ => vec![span.clone().into()],
            };
            let mut pieces = pieces.into_iter();
            lines
                .last_mut()
                .into_iter()
                .for_each(|last| last.extend(pieces.next()));
            lines.extend(pieces);
        }
        lines
    }

    /// Returns the bare words, for places that show no styles, such as autocomplete.
    pub fn plain(&self) -> String {
        let plain = |span: &Span| match span {
            Span::Words(words) | Span::Code(words) | Span::Emoji(words) => words.clone(),
            Span::Styled(_, inner) => inner.plain(),
            Span::User(_) => "the GM".to_owned(),
            Span::Channel(_) => "a channel".to_owned(),
            Span::Link(_) => String::new(),
            Span::Time(unix) => chrono::DateTime::from_timestamp(*unix, 0)
                .unwrap_or_default()
                .format("%Y-%m-%d %H:%M UTC")
                .to_string(),
            Span::Dice(dice) => format!("🎲 {}", joined(dice.iter().map(|die| die.pips()), " ")),
        };
        self.0.iter().map(plain).collect()
    }
}

impl From<Span> for Line {
    fn from(span: Span) -> Self {
        let mut line = Self::default();
        line.push(span);
        line
    }
}

impl AddAssign<&str> for Line {
    fn add_assign(&mut self, words: &str) {
        self.push(Span::Words(words.to_owned()));
    }
}

impl Extend<Self> for Line {
    fn extend<I: IntoIterator<Item = Self>>(&mut self, lines: I) {
        lines
            .into_iter()
            .flat_map(|line| line.0)
            .for_each(|span| self.push(span));
    }
}

impl FromIterator<Self> for Line {
    fn from_iter<I: IntoIterator<Item = Self>>(lines: I) -> Self {
        let mut all = Self::default();
        all.extend(lines);
        all
    }
}
