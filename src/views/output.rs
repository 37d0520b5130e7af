//! All that one command says, in the order that it happened, and how that falls into messages.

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

/// Where a part of the stream goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// What came of an earlier roll. It opens a public answer, and gets no buttons.
    Earlier,
    Answer,
    /// What the answer set off. It ends a public answer, and leaves its colour alone.
    Sequel,
    /// A message of its own.
    Apart,
}

struct Part {
    slot: Slot,
    reply: Reply,
    /// Those told in it that have yet to get their buttons.
    events: Vec<Event>,
}

#[derive(Default)]
pub struct ReplyBuilder {
    parts: Vec<Part>,
    /// What is told in other channels than the command's.
    pub elsewhere: Vec<(ChannelId, Reply)>,
}

impl ReplyBuilder {
    pub fn add(&mut self, slot: Slot, reply: Reply) {
        self.parts.push(Part {
            slot,
            reply,
            events: Vec::new(),
        });
    }

    /// Events whose words are told some other way, and whose buttons go on the answer.
    pub fn cue(&mut self, events: Vec<Event>) {
        self.parts.push(Part {
            slot: Slot::Answer,
            reply: Reply::public(),
            events,
        });
    }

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
                Event::Separate(events) => {
                    self.tell(campaign, mover, (Slot::Apart, Audience::Everyone), events)
                }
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
                    self.tell(campaign, mover, (Slot::Apart, mover.audience), events)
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

    /// Whether an earlier roll has had to stand.
    pub fn has_settled(&self) -> bool {
        self.parts.iter().any(|part| part.slot == Slot::Earlier) || !self.elsewhere.is_empty()
    }

    /// The events that have no buttons yet, each with its place in the stream.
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

    /// `at` is from [`Self::take_events`].
    pub fn reply_at(&mut self, at: usize) -> &mut Reply {
        &mut self.parts[at].reply
    }

    /// Takes buttons that have been overtaken off the answer.
    pub fn withdraw(&mut self, is_stale: impl Fn(&Button) -> bool) {
        for part in self
            .parts
            .iter_mut()
            .filter(|part| part.slot != Slot::Apart)
        {
            part.reply.card.buttons.retain(|button| !is_stale(button));
        }
    }

    /// The first answers the command. If that is private, what the table is told follows it.
    pub fn into_replies(mut self) -> Vec<Reply> {
        self.parts.sort_by_key(|part| part.slot != Slot::Earlier);
        let mut answers = self.parts.iter().filter(|part| part.slot == Slot::Answer);
        let audience = answers
            .find(|part| part.reply.is_private())
            .map(|part| part.reply.audience);
        let mut messages = vec![(Slot::Answer, Reply::to(audience.unwrap_or_default()))];
        for Part {
            mut slot,
            mut reply,
            ..
        } in self.parts
        {
            if audience.is_none() && matches!(slot, Slot::Earlier | Slot::Sequel) {
                reply.route.pings.retain(|_| slot == Slot::Sequel);
                slot = Slot::Answer;
                reply.card.tone = Tone::Plain;
            }
            let is_same = |(its, message): &&mut (Slot, Reply)| {
                *its == slot && message.audience == reply.audience
            };
            match messages
                .iter_mut()
                .find(is_same)
                .filter(|_| slot != Slot::Apart)
            {
                Some((_, message)) => message.append(reply),
                None => messages.push((slot, reply)),
            }
        }
        messages.into_iter().map(|(_, reply)| reply).collect()
    }
}
