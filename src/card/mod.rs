//! A card is what the bot says, as a tree of typed parts with no Markdown in it.
//!
//! The views build cards. Discord, the terminal, the recap and the chronicle each render them, with
//! their own escaping.

mod block;
pub mod brief;
mod content;
mod controls;
mod dice;
pub mod length;
mod line;
pub mod markdown;
mod read;
pub mod refusal;
mod reply;

pub(crate) use self::line::text;
pub use self::{
    block::{Block, BlockKind, Blocks, headline, quote, small},
    content::{Attachment, Card, Outlet, Row},
    controls::{Button, Form, FormField, Menu},
    dice::Die,
    line::{Line, Span, Style, ToLine, Wording, channel, dice, mention},
    reply::{Placement, Posting, Reply},
};
pub use crate::campaign::live_card::Tone;
