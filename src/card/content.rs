//! This module defines what a reply says: its rows, its pictures and its controls.

use super::{BlockKind, Blocks, Button, Form, Line, Menu, Span, ToLine, Tone, quote, small, text};
use crate::{
    campaign::history::Markdown, picture::Picture, rules::detective::penalty::Cure, text::joined,
};

#[derive(Clone, Debug, Default)]
pub struct Card {
    pub tone: Tone,
    /// The caller's own words. They come first, and the journal keeps them apart, to erase them.
    pub quote: Option<Line>,
    pub rows: Vec<Row>,
    /// The items of the last line of small print, such as a roll's number.
    pub footer: Vec<String>,
    /// A link to a small picture that goes beside the text.
    pub portrait: Option<String>,
    /// Links to pictures that are shown at full size.
    pub handouts: Vec<String>,
    /// Pictures that are still to be drawn. After the commit the engine draws them into `files`.
    pub pictures: Vec<Picture>,
    pub files: Vec<Attachment>,
    pub buttons: Vec<Button>,
    pub menus: Vec<Menu>,
    /// Buttons that only the terminal lists. On Discord they are behind the `More` button.
    pub more: Vec<Button>,
    pub form: Option<Form>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub blocks: Blocks,
    pub beside: Option<Button>,
    /// What would lift the penalty that this row of a sheet tells of. A handler adds its button.
    pub cure: Option<Cure>,
    pub goes_to: Outlet,
}

/// Where a row is used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlet {
    ScreenAndJournal,
    Screen,
    Journal,
    /// The row repeats earlier steps on a live card. The terminal has printed those already.
    History,
}

#[derive(Clone, Debug)]
pub struct Attachment {
    pub name: String,
    pub bytes: Vec<u8>,
    /// What a picture shows, for someone who cannot see it. Other files have none.
    pub alt_text: Option<String>,
}

impl Row {
    pub fn new(blocks: impl Into<Blocks>, goes_to: Outlet) -> Self {
        Self {
            blocks: blocks.into(),
            beside: None,
            cure: None,
            goes_to,
        }
    }
}

impl Card {
    pub fn is_blank(&self) -> bool {
        self.quote.is_none()
            && self.rows.is_empty()
            && self.buttons.is_empty()
            && self.menus.is_empty()
    }

    /// Returns the buttons and the menu entries that a reader sees.
    pub fn controls(&self) -> impl Iterator<Item = &Button> {
        let entries = self.menus.iter().flat_map(|menu| &menu.entries);
        self.buttons
            .iter()
            .chain(self.rows.iter().flat_map(|row| &row.beside))
            .chain(entries)
    }

    /// Returns every control, including a form's `Submit` and the buttons behind `More`.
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

    pub(super) fn append(&mut self, more: Self) {
        if more.tone != Tone::Plain {
            self.tone = more.tone;
        }
        self.quote = self.quote.take().or(more.quote);
        self.portrait = self.portrait.take().or(more.portrait);
        self.form = self.form.take().or(more.form);
        self.rows.extend(more.rows);
        self.handouts.extend(more.handouts);
        self.footer.extend(more.footer);
        self.buttons.extend(more.buttons);
        self.menus.extend(more.menus);
        self.more.extend(more.more);
        self.pictures.extend(more.pictures);
        self.files.extend(more.files);
    }

    pub fn shown(&self) -> impl Iterator<Item = &Row> {
        self.rows
            .iter()
            .filter(|row| row.goes_to != Outlet::Journal)
    }

    pub fn footer_line(&self) -> Option<Blocks> {
        (!self.footer.is_empty()).then(|| small(self.footer.join(" · ")))
    }

    /// Returns all the text that is shown, from the quote to the footer.
    pub fn blocks(&self) -> Blocks {
        let rows = self.shown().map(|row| row.blocks.clone());
        self.quote
            .iter()
            .map(quote)
            .chain(rows)
            .chain(self.footer_line())
            .collect()
    }

    /// Returns the rows and the footer as the small print of a post.
    pub fn small_print(&self) -> Blocks {
        let rows = self
            .shown()
            .flat_map(|row| row.blocks.lines())
            .map(|it| small(it.line));
        rows.chain(self.footer_line()).collect()
    }

    fn speech(&self) -> Option<Blocks> {
        let words = joined(self.quote.as_ref()?.lines(), " ");
        Some(BlockKind::Speech.of(text!("“{}”", words)))
    }

    /// Turns the quote into the first row, so that the rows can go among another card's.
    pub fn inline_quote(&mut self) {
        self.rows
            .splice(..0, self.speech().map(|it| Row::new(it, Outlet::Screen)));
        self.quote = None;
    }

    /// Returns the lines to store for a secret roll.
    pub fn into_stored(mut self) -> Vec<Markdown> {
        self.inline_quote();
        self.shown()
            .flat_map(|row| row.blocks.lines())
            .map(Markdown::of)
            .collect()
    }

    /// Returns the rows for the journal, with `with_speech` also the caller's words among them.
    fn told(&self, with_speech: bool) -> Blocks {
        let is_told = |row: &&Row| match row.goes_to {
            Outlet::ScreenAndJournal | Outlet::Journal => true,
            Outlet::Screen => {
                with_speech && row.blocks.0.iter().any(|it| it.kind == BlockKind::Speech)
            }
            Outlet::History => false,
        };
        let mut told: Blocks = self
            .rows
            .iter()
            .filter(is_told)
            .map(|row| row.blocks.clone())
            .collect();
        for block in &mut told.0 {
            block.line = block.line.replace(&|span| match span {
                Span::Dice(dice) => Some(text!(
                    "{}{}",
                    super::dice([]),
                    joined(dice.iter().map(|die| die.pips()), " ")
                )),
                Span::User(_) if !with_speech => Some("a player".to_line()),
                _ => None,
            });
        }
        told
    }

    /// Returns the text of a journal entry, which holds no user's id and none of their own words.
    pub fn summary(&self) -> Markdown {
        Markdown::of(self.told(false))
    }

    /// Returns what this step adds to the history of a live card.
    pub fn log_entry(&self) -> Markdown {
        Markdown::of(
            Blocks::from_iter(self.speech())
                .and([self.told(true)])
                .and(self.footer_line()),
        )
    }
}
