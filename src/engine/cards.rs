//! This module decides which replies continue a live card that is already posted, and which live
//! cards are finished.
//!
//! It runs after every change, so that no handler has to know whether it was started by a typed
//! command, a button or a timer.

use crate::{
    campaign::{
        Campaign,
        history::Markdown,
        invocation::ValidWhile,
        live_card::{CardKind, LiveCard},
        timers::{Awaited, Wait},
    },
    card::{Blocks, Placement, Reply, Tone, brief, small},
    commands::buttons,
    handler::{Output, StoreAction},
    ids::{CardId, ChannelId},
    views,
};

/// A campaign tracks at most this many live cards. A further card is never closed, but its controls
/// still refuse once they have expired.
const MOST_CARDS: usize = 200;
/// A card's log holds at most this many UTF-16 units. The oldest steps of a long chase are dropped,
/// but `/recap` still has them.
const LONGEST_LOG: usize = 1800;

pub struct CardUpdater<'a> {
    pub before: &'a Campaign,
    pub campaign: &'a mut Campaign,
    pub channel: ChannelId,
    /// This is the condition of the control that was pressed, which identifies the card that the
    /// control is on.
    pub pressed: Option<ValidWhile>,
}

/// Returns whether the reply can be a live card. A private reply, a character's post, a form, or a
/// reply with a file or a picture is always a separate message.
fn can_be_live(reply: &Reply) -> bool {
    let is_words = reply.card.files.is_empty()
        && reply.card.pictures.is_empty()
        && reply.card.handouts.is_empty()
        && reply.card.form.is_none();
    is_words
        && !reply.is_private()
        && reply.route.post.is_none()
        && reply.route.placement == Placement::Keep
}

impl CardUpdater<'_> {
    /// Attaches the replies to live cards, adds the combat tracker, and lists the finished cards in
    /// `output.closed`.
    pub fn update(mut self, output: &mut Output) {
        use StoreAction::{Delete, Erase, NewCampaignHere, PlayHere, Redraw, Replace};
        if matches!(
            output.store_action,
            Some(NewCampaignHere | PlayHere(_) | Delete | Erase)
        ) {
            return;
        }
        let replies = &mut output.replies;
        let is_pending_roll = matches!(self.pressed, Some(ValidWhile::Decision(_)));
        if let Some(first) = replies
            .first_mut()
            .filter(|first| first.is_private() && is_pending_roll)
        {
            first.route.placement = Placement::Replace;
        }
        let [was, now] =
            [self.before, self.campaign].map(|it| it.channel_state(self.channel).combat.as_ref());
        let is_new_turn = was.map(|it| it.turn.id) != now.map(|it| it.turn.id);
        let mut is_in_fight = was != now
            || replies
                .iter()
                .any(|it| it.route.kind == Some(CardKind::Fight));
        if let Some(reply) = replies
            .iter_mut()
            .find(|reply| can_be_live(reply) && !reply.card.is_blank())
        {
            self.continue_card(reply, is_in_fight && !is_new_turn);
            is_in_fight |= reply.route.kind == Some(CardKind::Fight);
        }
        replies.retain(|reply| {
            !reply.card.is_blank() || reply.is_private() || !is_in_fight || !can_be_live(reply)
        });
        let tracker =
            (is_in_fight && now.is_some()).then(|| self.pick_tracker_reply(replies, is_new_turn));
        for (at, reply) in replies
            .iter_mut()
            .enumerate()
            .filter(|(_, reply)| can_be_live(reply))
        {
            let entry = reply.card.log_entry();
            if Some(at) == tracker {
                self.add_tracker(reply, is_new_turn, output.store_action == Some(Redraw));
            }
            self.remember(reply, entry, Some(at) == tracker);
        }
        for (id, card) in self
            .before
            .cards
            .iter()
            .filter(|(id, _)| replies.iter().all(|it| it.route.live_card != Some(**id)))
        {
            let is_replaced = card.channel == self.channel
                && match card.kind {
                    Some(CardKind::Fight) => tracker.is_some(),
                    Some(CardKind::NextMoves(_)) => {
                        replies.iter().any(|it| it.route.kind == card.kind)
                    }
                    _ => false,
                };
            if is_replaced
                || matches!(output.store_action, Some(Replace(_)))
                || card.is_over(self.campaign)
            {
                self.campaign.cards.remove(id);
                let mut ending = Reply::public().toned(card.tone);
                ending.route.live_card = Some(*id);
                ending.route.kind = card.kind;
                output
                    .closed
                    .push((card.channel, ending.line(card.ending.read())));
            }
        }
    }

    fn cards_here(&self) -> impl Iterator<Item = (&CardId, &LiveCard)> {
        self.before
            .cards
            .iter()
            .filter(|(_, card)| card.channel == self.channel)
    }

    fn tracker(&self) -> Option<(&CardId, &LiveCard)> {
        self.cards_here()
            .find(|(_, card)| card.kind == Some(CardKind::Fight))
    }

    /// Makes the reply the next step of the card that it belongs on, if there is one.
    fn continue_card(&self, reply: &mut Reply, is_of_this_turn: bool) {
        // Answering a called roll, ruling on a move or betting in a scene gets a new message, and
        // leaves the pressed card as it is.
        let pressed = self.pressed.filter(|moment| {
            !matches!(
                moment,
                ValidWhile::Call(_) | ValidWhile::Ruling(_) | ValidWhile::Scene(_)
            )
        });
        let pressed = self
            .cards_here()
            .filter(|(_, card)| pressed.is_some_and(|it| card.moments.contains(&it)));
        // A timer's nudge has the same buttons as the card that it is about, so several cards may
        // match. A fight or chase card is preferred, and then the longest card.
        let pressed = pressed.max_by_key(|(_, card)| (card.kind.is_some(), card.ending.0.len()));
        let is_same_chase = |(_, card): &(&CardId, &LiveCard)| {
            let shares_a_round = reply
                .card
                .controls()
                .flat_map(|it| it.offer.during)
                .any(|it| card.moments.contains(&it));
            card.kind == Some(CardKind::Chase) && (shares_a_round || card.is_over(self.campaign))
        };
        let found = match reply.route.kind {
            Some(CardKind::Chase) => pressed
                .filter(|(_, it)| it.kind != Some(CardKind::Fight))
                .or(self.cards_here().find(is_same_chase)),
            _ => pressed.or(self.tracker().filter(|_| is_of_this_turn)),
        };
        if let Some((id, card)) = found {
            reply.route.live_card = Some(*id);
            reply.route.kind = reply.route.kind.or(card.kind);
        }
    }

    /// Returns the index of the reply that will show the combat tracker, and adds an empty reply if
    /// none is suitable.
    fn pick_tracker_reply(&self, replies: &mut Vec<Reply>, is_new_turn: bool) -> usize {
        let is_free =
            |reply: &Reply| can_be_live(reply) && reply.route.kind != Some(CardKind::Chase);
        let host = if is_new_turn {
            replies
                .iter()
                .rposition(can_be_live)
                .filter(|&at| is_free(&replies[at]) && replies[at].route.live_card.is_none())
        } else {
            replies.iter().position(is_free)
        };
        host.unwrap_or_else(|| {
            let mut reply = Reply::public();
            reply.route.live_card = self.tracker().filter(|_| !is_new_turn).map(|it| *it.0);
            replies.push(reply);
            replies.len() - 1
        })
    }

    fn add_tracker(&self, reply: &mut Reply, is_new_turn: bool, in_full: bool) {
        let campaign = &*self.campaign;
        let state = self.campaign.channel_state(self.channel);
        let Some(combat) = &state.combat else { return };
        let mut news = std::mem::take(reply);
        if !is_new_turn {
            news.facts.quoted_inline = news.card.quote.clone();
            news.card.inline_quote();
        }
        news.show_history(self.brief_history(&news));
        let tracker = views::detective::tracker::show(campaign, combat, news.audience, in_full);
        *reply = views::detective::tracker::with_news(news, tracker, is_new_turn);
        // The tracker replaces the card's buttons, so the buttons of any roll that is still pending
        // have to be added again.
        for &moment in self
            .previous_card(reply)
            .iter()
            .flat_map(|card| &card.moments)
        {
            if let ValidWhile::Decision(id) = moment
                && reply
                    .card
                    .controls()
                    .all(|it| it.offer.during != Some(moment))
            {
                buttons::waiting::owed(
                    campaign,
                    &Wait {
                        owed: Awaited::Decision(id),
                        channel: self.channel,
                        who: Vec::new(),
                    },
                    reply,
                );
            }
        }
        buttons::fight::tracker(campaign, state, reply);
        reply.card.more = buttons::fight::more(campaign, state);
        if let Some(Ok(up)) = combat
            .turn
            .who
            .filter(|_| is_new_turn)
            .map(|who| campaign.get(who))
        {
            reply.journal(small(views::detective::tracker::title(campaign, combat)));
            reply.ping(
                campaign.user_to_ping(up, self.channel),
                format!("{} is up.", up.name),
            );
        }
    }

    fn previous_card(&self, reply: &Reply) -> Option<&LiveCard> {
        self.before.cards.get(&reply.route.live_card?)
    }

    /// Returns the log of the card that the reply continues. If the reply rolls again, the last
    /// entry loses its outdated outcome and keeps its dice.
    fn log_before(&self, reply: &Reply) -> Vec<Markdown> {
        let mut log = self
            .previous_card(reply)
            .map(|card| card.log.clone())
            .unwrap_or_default();
        let is_rolled_again =
            matches!(self.pressed, Some(ValidWhile::Decision(_))) && reply.facts.shows_a_roll;
        if let Some(last) = log.last_mut().filter(|_| is_rolled_again) {
            *last = Markdown::of(Blocks::from_iter(
                last.read().lines().filter(|it| !it.kind.is_headline()),
            ));
        }
        log
    }

    fn brief_history(&self, reply: &Reply) -> Blocks {
        in_brief(&self.log_before(reply))
    }

    /// Saves the reply as a live card, with `entry` added to its log. If the reply has no control
    /// that can expire, the card is forgotten instead.
    fn remember(&mut self, reply: &mut Reply, entry: Markdown, is_tracker: bool) {
        if !is_tracker {
            reply.show_history(self.brief_history(reply));
        }
        let combat = self
            .campaign
            .channel_state(self.channel)
            .combat
            .as_ref()
            .filter(|_| is_tracker);
        let mut moments = Vec::from_iter(combat.map(|it| ValidWhile::Turn(it.turn.id)));
        for moment in reply.card.controls().flat_map(|it| it.offer.during) {
            if !moments.contains(&moment) {
                moments.push(moment);
            }
        }
        // A finished card keeps only its words, so one with a portrait is left as it is.
        let kind = reply.route.kind.filter(|it| match it {
            CardKind::NextMoves(_) => moments.is_empty() && reply.card.portrait.is_none(),
            kind => *kind == CardKind::Chase,
        });
        let has_next_moves = matches!(kind, Some(CardKind::NextMoves(_)));
        if (moments.is_empty() && !has_next_moves)
            || (reply.route.live_card.is_none() && self.campaign.cards.len() >= MOST_CARDS)
        {
            reply
                .route
                .live_card
                .map(|id| self.campaign.cards.remove(&id));
            return;
        }
        let mut log = self.log_before(reply);
        log.extend(Some(entry).filter(|entry| !entry.0.is_empty()));
        while log.len() > 1 && log.iter().map(Markdown::units).sum::<usize>() > LONGEST_LOG {
            log.remove(0);
        }
        let ending = match combat {
            Some(combat) if log.is_empty() => {
                views::detective::tracker::passed(self.campaign, combat)
            }
            Some(_) => in_brief(&log),
            None => reply.card.blocks(),
        };
        let old_tone = self
            .previous_card(reply)
            .map_or(Tone::Plain, |card| card.tone);
        let card = LiveCard {
            channel: self.channel,
            kind: if is_tracker {
                Some(CardKind::Fight)
            } else {
                kind
            },
            tone: match reply.card.tone {
                Tone::Mixed if is_tracker => old_tone,
                tone => tone,
            },
            moments,
            log,
            ending: Markdown::of(ending),
        };
        self.campaign.cards.insert(
            *reply
                .route
                .live_card
                .get_or_insert(CardId(rand::random::<u64>() >> 1)),
            card,
        );
    }
}

fn in_brief(log: &[Markdown]) -> Blocks {
    log.iter()
        .map(|entry| brief::two_lines(&entry.read()))
        .collect()
}
