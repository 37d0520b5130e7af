//! This module collects everything that one command says, in order, and groups it into messages.

use super::roll::secret;
use crate::{
    campaign::hidden_roll::Secrecy,
    card::Button,
    referee::{
        Event, Mover,
        secret::{Concealed, SecretKind},
    },
    views::prelude::*,
};

/// A slot says where a part of a command's output goes among the messages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// The part reports the result of an earlier roll. It goes at the start of a public answer, and
    /// gets no buttons.
    Earlier,
    Answer,
    /// The part reports something that the answer triggered. It is appended to a public answer, and
    /// does not change that answer's colour.
    FollowUp,
    /// The part is sent as a separate message.
    Separate,
}

struct ReplyPart {
    slot: Slot,
    reply: Reply,
    /// These are the events described in `reply` that have not yet been given their buttons.
    events: Vec<Event>,
}

/// A reply builder gathers the parts of a command's output until they are merged into messages.
#[derive(Default)]
pub struct ReplyBuilder {
    parts: Vec<ReplyPart>,
    /// These replies are to be posted in channels other than the command's own.
    pub elsewhere: Vec<(ChannelId, Reply)>,
}

impl ReplyBuilder {
    pub fn add(&mut self, slot: Slot, reply: Reply) {
        self.parts.push(ReplyPart {
            slot,
            reply,
            events: Vec::new(),
        });
    }

    /// Queues events so that their buttons go on the answer, without describing the events. The
    /// caller has described them already.
    pub fn queue_buttons(&mut self, events: Vec<Event>) {
        self.parts.push(ReplyPart {
            slot: Slot::Answer,
            reply: Reply::public(),
            events,
        });
    }

    /// Describes the events to `audience` in `slot`. An event that wraps others, such as
    /// `Event::Private`, can send its contents to another slot, audience or channel.
    pub fn tell(
        &mut self,
        campaign: &Campaign,
        mover: Mover,
        (slot, audience): (Slot, Audience),
        events: Vec<Event>,
    ) {
        let own = mover.user.map_or(Audience::Nobody, Audience::User);
        let mut open = None;
        for event in events {
            match event {
                Event::Settled(events) => {
                    self.tell(campaign, mover, (Slot::Earlier, Audience::Everyone), events)
                }
                Event::Separate(events) => self.tell(
                    campaign,
                    mover,
                    (Slot::Separate, Audience::Everyone),
                    events,
                ),
                Event::Elsewhere(channel, events) => {
                    let mut there = Self::default();
                    there.tell(
                        campaign,
                        Mover { channel, ..mover },
                        (Slot::Answer, Audience::Everyone),
                        events,
                    );
                    self.elsewhere.append(&mut there.elsewhere);
                    let told = there
                        .into_replies()
                        .into_iter()
                        .filter(|it| !it.is_private() && !it.card.is_blank());
                    self.elsewhere.extend(told.map(|reply| (channel, reply)));
                }
                Event::Private(events) => {
                    self.tell(campaign, mover, (Slot::Separate, mover.audience), events)
                }
                Event::Concealed(Concealed { about, events, .. }) => match about {
                    SecretKind::Torture { .. } => {}
                    SecretKind::Roll {
                        secrecy: Secrecy::Blind,
                        ..
                    } => self.add(slot, secret::rolled_blind(own)),
                    SecretKind::Roll { .. } | SecretKind::Decision => {
                        self.tell(campaign, mover, (slot, own), events)
                    }
                },
                event => {
                    let at = *open.get_or_insert_with(|| {
                        self.add(slot, Reply::to(audience));
                        self.parts.len() - 1
                    });
                    let part = &mut self.parts[at];
                    EventWriter::new(campaign, mover, &mut part.reply).tell(&event);
                    part.events.push(event);
                }
            }
        }
    }

    /// Returns whether the command settled an earlier roll. Any reply for another channel counts as
    /// a sign that it did.
    pub fn has_settled(&self) -> bool {
        self.parts.iter().any(|part| part.slot == Slot::Earlier) || !self.elsewhere.is_empty()
    }

    /// Removes and returns the events that have no buttons yet, each with the index of its part.
    pub fn take_events(&mut self) -> Vec<(usize, Event)> {
        let parts = self
            .parts
            .iter_mut()
            .enumerate()
            .filter(|(_, part)| part.slot != Slot::Earlier);
        parts
            .flat_map(|(at, part)| part.events.drain(..).map(move |event| (at, event)))
            .collect()
    }

    /// Returns the reply of the part at an index that [`Self::take_events`] gave.
    pub fn reply_at(&mut self, at: usize) -> &mut Reply {
        &mut self.parts[at].reply
    }

    /// Removes the buttons that later events have made stale. Separate messages keep their buttons.
    pub fn remove_buttons(&mut self, is_stale: impl Fn(&Button) -> bool) {
        for part in self
            .parts
            .iter_mut()
            .filter(|part| part.slot != Slot::Separate)
        {
            part.reply.card.buttons.retain(|button| !is_stale(button));
        }
    }

    /// Merges the parts into messages. The first message answers the command. If that answer is
    /// private, anything public follows in later messages.
    pub fn into_replies(mut self) -> Vec<Reply> {
        self.parts.sort_by_key(|part| part.slot != Slot::Earlier);
        let mut answers = self.parts.iter().filter(|part| part.slot == Slot::Answer);
        let audience = answers
            .find(|part| part.reply.is_private())
            .map(|part| part.reply.audience);
        // A post is only its words, so nothing else joins its message.
        let is_a_post = self
            .parts
            .iter()
            .any(|part| part.reply.route.post.is_some());
        let mut messages = vec![(Slot::Answer, Reply::to(audience.unwrap_or_default()))];
        for ReplyPart {
            mut slot,
            mut reply,
            ..
        } in self.parts
        {
            if audience.is_none() && !is_a_post && matches!(slot, Slot::Earlier | Slot::FollowUp) {
                reply.route.pings.retain(|_| slot == Slot::FollowUp);
                slot = Slot::Answer;
                reply.card.tone = Tone::Plain;
            }
            let is_same = |(its, message): &&mut (Slot, Reply)| {
                *its == slot && message.audience == reply.audience
            };
            match messages
                .iter_mut()
                .find(is_same)
                .filter(|_| slot != Slot::Separate)
            {
                Some((_, message)) => message.append(reply),
                None => messages.push((slot, reply)),
            }
        }
        messages.into_iter().map(|(_, reply)| reply).collect()
    }
}
