//! This module defines a reply, and the methods that views build one with.

use super::{
    BlockKind, Blocks, Button, Card, Line, Menu, ToLine, Tone,
    content::{Outlet, Row},
    headline, small,
};
use crate::{
    campaign::{
        history::{Beat, Markdown},
        live_card::CardKind,
        post::{Post, PostMessage},
        secrets::Audience,
    },
    ids::{CardId, CharacterId, InteractionId, MessageId, UserId},
    text::{Prose, joined},
};

/// A card, with who may read it, where it goes, and what the campaign remembers of it.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub audience: Audience,
    pub card: Card,
    pub route: Route,
    pub facts: Facts,
}

/// Where a reply goes, and whose attention it calls for.
#[derive(Clone, Debug, Default)]
pub struct Route {
    pub pings: Vec<UserId>,
    /// What is wanted of the users who are pinged. Their phones' notifications show only this.
    pub wanted: Option<Line>,
    /// This is set if the reply is a post, which is shown as plain words under its speaker's name.
    pub post: Option<Box<Posting>>,
    pub placement: Placement,
    /// The reply answers a private picker in public, so the picker is deleted.
    pub ends_a_picker: bool,
    /// The kind of live card that the reply is a step of.
    pub kind: Option<CardKind>,
    /// The live card that the reply is. It replaces the message that showed that card before.
    pub live_card: Option<CardId>,
}

/// What a reply means, so that no code has to work that out from its wording.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// What the reply adds to the story, if it is public.
    pub beats: Vec<Beat>,
    /// The characters whom the reply tells of. If it is public, the table has now met them.
    pub cast: Vec<CharacterId>,
    /// The caller's words, where they have been moved from the card's quote into its rows.
    pub quoted_inline: Option<Line>,
    pub shows_a_roll: bool,
    /// The reply is `/noir` or tells of it, so a new campaign needs no greeting that says the same.
    pub points_to_noir: bool,
    /// The card is about what a roll found, so it does not show the roll's number.
    pub roll_is_small_print: bool,
}

/// This is what a front end needs in order to show a post. The card's rows are its small print.
#[derive(Clone, Debug, Default)]
pub struct Posting {
    pub post: Post,
    pub portrait: Option<String>,
    /// This is the text as it was typed. It is `None` if the author has deleted it.
    pub text: Option<Prose>,
    /// If the post has been shown before, this is its step, and the messages to change.
    pub replaces: Option<(InteractionId, Vec<PostMessage>)>,
    /// If the post is an ordinary message, this is that message, its author and its Unix time.
    pub source: Option<(MessageId, UserId, i64)>,
}

/// What becomes of the message whose button was pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Placement {
    #[default]
    Keep,
    Replace,
    Remove,
    /// The reply is only journalled, because its words are in the channel already.
    Nowhere,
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

    pub fn refusal(user: UserId, text: impl ToLine) -> Self {
        Self::to(Audience::User(user))
            .toned(Tone::Refusal)
            .line(text)
    }

    pub fn is_private(&self) -> bool {
        self.audience != Audience::Everyone
    }

    /// Adds a row that is both shown and journalled.
    pub fn say(&mut self, blocks: impl Into<Blocks>) {
        self.card
            .rows
            .push(Row::new(blocks, Outlet::ScreenAndJournal));
    }

    pub fn say_all(&mut self, rows: impl IntoIterator<Item = impl Into<Blocks>>) {
        rows.into_iter().for_each(|row| self.say(row));
    }

    pub fn headline(&mut self, line: impl ToLine) {
        self.say(headline(line));
    }

    pub fn small(&mut self, line: impl ToLine) {
        self.say(small(line));
    }

    /// Adds a row that is not journalled, and that a live card drops at its next step.
    pub fn show(&mut self, blocks: impl Into<Blocks>) {
        self.card.rows.push(Row::new(blocks, Outlet::Screen));
    }

    pub fn show_small(&mut self, line: impl ToLine) {
        self.show(small(line));
    }

    /// Adds a row that is not shown now, but goes in the journal and in a live card's history.
    pub fn journal(&mut self, blocks: impl Into<Blocks>) {
        self.card.rows.push(Row::new(blocks, Outlet::Journal));
    }

    /// Adds the lines that [`Card::into_stored`] gave. A user's words among them are not journalled.
    pub fn say_stored(&mut self, lines: &[Markdown]) {
        for block in Markdown(joined(lines.iter().map(|it| &it.0), "\n"))
            .read()
            .0
        {
            if block.kind == BlockKind::Speech {
                self.show(block)
            } else {
                self.say(block)
            }
        }
    }

    /// Puts the earlier steps of a live card above the other rows.
    pub fn show_history(&mut self, earlier: Blocks) {
        if !earlier.is_empty() {
            let divider = self.card.shown().next().map(|_| BlockKind::Divider.of(""));
            self.card
                .rows
                .insert(0, Row::new(earlier.and(divider), Outlet::History));
        }
    }

    /// Adds the rows that `write` makes above all that the card shows so far.
    pub fn lead_with(&mut self, write: impl FnOnce(&mut Self)) {
        let rows = &mut self.card.rows;
        let rest = rows.split_off(
            rows.iter()
                .take_while(|it| it.goes_to == Outlet::Journal)
                .count(),
        );
        write(self);
        self.card.rows.extend(rest);
    }

    pub fn divider(&mut self) {
        self.show(BlockKind::Divider.of(""));
    }

    /// Adds a divider, a small heading and the items, unless there are no items.
    pub fn section(
        &mut self,
        heading: impl ToLine,
        items: impl IntoIterator<Item = impl Into<Blocks>>,
    ) {
        let items = Blocks::from_iter(items);
        if !items.is_empty() {
            self.divider();
            self.show_small(heading);
            self.show(items);
        }
    }

    pub fn offer(&mut self, button: Button) {
        self.card.buttons.push(button);
    }

    pub fn offer_all(&mut self, buttons: impl IntoIterator<Item = Button>) {
        self.card.buttons.extend(buttons);
    }

    /// Adds a menu of as many of the entries as Discord allows, unless there are none.
    pub fn menu(&mut self, prompt: impl Into<String>, entries: impl IntoIterator<Item = Button>) {
        let entries: Vec<Button> = entries.into_iter().take(Menu::MOST_ENTRIES).collect();
        if !entries.is_empty() {
            self.card.menus.push(Menu {
                prompt: prompt.into(),
                entries,
            });
        }
    }

    pub fn ping(&mut self, user: Option<UserId>, wanted: impl ToLine) {
        if let Some(user) =
            user.filter(|user| !user.is_placeholder() && !self.route.pings.contains(user))
        {
            self.route.pings.push(user);
            self.route.wanted.get_or_insert(wanted.to_line());
        }
    }

    pub fn line(mut self, blocks: impl Into<Blocks>) -> Self {
        self.say(blocks);
        self
    }

    pub fn headed(self, line: impl ToLine) -> Self {
        self.line(headline(line))
    }

    pub fn toned(mut self, tone: Tone) -> Self {
        self.card.tone = tone;
        self
    }

    pub fn quoting(mut self, words: Option<impl ToLine>) -> Self {
        self.card.quote = words.map(|it| it.to_line());
        self
    }

    pub fn beats(mut self, beats: impl IntoIterator<Item = Beat>) -> Self {
        self.facts.beats.extend(beats);
        self
    }

    pub fn button(self, button: Button) -> Self {
        self.buttons([button])
    }

    pub fn buttons(mut self, buttons: impl IntoIterator<Item = Button>) -> Self {
        self.offer_all(buttons);
        self
    }

    pub fn attach(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.card.files.push(super::Attachment {
            name: name.into(),
            bytes: bytes.into(),
            alt_text: None,
        });
    }

    /// Makes another reply part of the same message.
    pub fn append(
        &mut self,
        Self {
            card, route, facts, ..
        }: Self,
    ) {
        self.card.append(card);
        if route.placement != Placement::Keep {
            self.route.placement = route.placement;
        }
        self.route.post = self.route.post.take().or(route.post);
        self.route.kind = self.route.kind.or(route.kind);
        self.route.live_card = self.route.live_card.or(route.live_card);
        for user in route.pings {
            self.ping(Some(user), route.wanted.clone().unwrap_or_default());
        }
        self.facts.shows_a_roll |= facts.shows_a_roll;
        self.facts.points_to_noir |= facts.points_to_noir;
        self.facts.roll_is_small_print |= facts.roll_is_small_print;
        self.facts.beats.extend(facts.beats);
        self.facts.cast.extend(facts.cast);
    }
}
