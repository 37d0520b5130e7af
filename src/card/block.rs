//! This module defines the blocks of a card. Each block starts on a line of its own.

use super::{Line, ToLine};

#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub kind: BlockKind,
    pub line: Line,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BlockKind {
    /// The outcome, the name or the title that a card leads with.
    Headline,
    /// A larger headline, for the best and the worst outcome of a check.
    LargeHeadline,
    Text,
    ListItem,
    /// Prose that a user or a case wrote, set off so that it cannot pass for the bot's.
    Quote,
    /// The caller's own words among the bot's lines. The journal keeps these apart, to erase them.
    Speech,
    /// Bookkeeping, which a recap leaves out.
    SmallPrint,
    /// A dividing line, which has no text.
    Divider,
}

impl BlockKind {
    pub fn of(self, line: impl ToLine) -> Blocks {
        Blocks(vec![Block {
            kind: self,
            line: line.to_line(),
        }])
    }

    pub fn is_headline(self) -> bool {
        matches!(self, Self::Headline | Self::LargeHeadline)
    }
}

/// Blocks that belong together, such as a clue's name and its text. A line converts to one `Text`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blocks(pub Vec<Block>);

pub fn headline(line: impl ToLine) -> Blocks {
    BlockKind::Headline.of(line)
}

pub fn quote(line: impl ToLine) -> Blocks {
    BlockKind::Quote.of(line)
}

pub fn small(line: impl ToLine) -> Blocks {
    BlockKind::SmallPrint.of(line)
}

impl Blocks {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|block| block.line.is_empty())
    }

    pub fn and(self, more: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        [self]
            .into_iter()
            .chain(more.into_iter().map(Into::into))
            .collect()
    }

    /// Returns one block for each line, so that none holds a line break.
    pub fn lines(&self) -> impl Iterator<Item = Block> {
        self.0.iter().flat_map(|&Block { kind, ref line }| {
            line.lines()
                .into_iter()
                .map(move |line| Block { kind, line })
        })
    }
}

impl<T: ToLine> From<T> for Blocks {
    fn from(line: T) -> Self {
        BlockKind::Text.of(line)
    }
}

impl From<Block> for Blocks {
    fn from(block: Block) -> Self {
        Self(vec![block])
    }
}

impl<T: Into<Self>> FromIterator<T> for Blocks {
    fn from_iter<I: IntoIterator<Item = T>>(all: I) -> Self {
        Self(all.into_iter().flat_map(|it| it.into().0).collect())
    }
}
