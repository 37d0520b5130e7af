//! This module passes each event, and each rule error, to the view that puts it into words.

use std::{cell::RefCell, fmt::Display};

use super::{
    case::{arrest, moves},
    character::{self, adjust, condition},
    detective::{attack, career, chase, clock, combat, gamble, goods, habit, harm, hostage, life},
    roll::pending,
    story::{self, scene, violence},
    table::waiting,
};
use crate::{
    referee::{Event, Mover, RuleError, pending_roll::RollEvent},
    rules::detective::chase::Runner,
    views::prelude::*,
};

/// An event writer adds the descriptions of events to one reply. Each view's `tell` function
/// receives it as `out`.
pub struct EventWriter<'a> {
    pub campaign: &'a Campaign,
    pub mover: Mover,
    pub reply: &'a mut Reply,
    /// These are the characters named while describing the current event. They are then added to
    /// the reply's `facts.cast`.
    named: RefCell<Vec<CharacterId>>,
}

impl<'a> EventWriter<'a> {
    pub fn new(campaign: &'a Campaign, mover: Mover, reply: &'a mut Reply) -> Self {
        Self {
            campaign,
            mover,
            reply,
            named: RefCell::default(),
        }
    }

    pub fn tell(&mut self, event: &Event) {
        let beats = super::chronicle::beats::of(self, event);
        self.reply.facts.beats.extend(beats);
        match event {
            Event::Roll(event) => pending::tell(self, event),
            Event::Wait(event) => waiting::tell(self, event),
            Event::Adjust(event) => adjust::tell(self, event),
            Event::Attack(event) => attack::tell(self, event),
            Event::Harm(event) => harm::tell(self, event),
            Event::Fight(event) => combat::tell(self, event),
            Event::Chase(event) => chase::tell(self, event),
            Event::Hostage(event) => hostage::tell(self, event),
            Event::Gamble(event) => gamble::tell(self, event),
            Event::Habit(event) => habit::tell(self, event),
            Event::Life(event) => life::tell(self, event),
            Event::Goods(event) => goods::tell(self, event),
            Event::Clock(event) => clock::tell(self, event),
            Event::Career(event) => career::tell(self, event),
            Event::Case(event) => moves::tell(self, event),
            Event::Arrest(event) => arrest::tell(self, event),
            Event::Ruling(event) => super::case::ruling::tell(self, event),
            Event::Story(event) => story::moves::tell(self, event),
            Event::Violence(event) => violence::tell(self, event),
            Event::Scene(event) => scene::tell(self, event),
            // `ReplyBuilder` unwraps these events and decides which message their contents go in.
            Event::Settled(_)
            | Event::Separate(_)
            | Event::Elsewhere(..)
            | Event::Private(_)
            | Event::Concealed(_) => {}
        }
        if let Event::Roll(RollEvent::Shown(roll)) = event {
            self.reply.facts.cast.extend(roll.rollers());
        }
        self.reply.facts.cast.append(self.named.get_mut());
    }

    pub fn say(&mut self, line: impl Into<Blocks>) {
        self.reply.say(line);
    }

    pub fn tone(&mut self, tone: Tone) {
        self.reply.card.tone = tone;
    }

    pub fn quote(&mut self, words: Option<impl ToLine>) {
        self.reply.card.quote = words.map(|it| it.to_line());
    }

    /// Returns a character's name, and records that the reply mentions the character.
    pub fn name(&self, who: &CharacterId) -> String {
        self.named.borrow_mut().push(*who);
        super::name(self.campaign, *who)
    }

    /// Returns the names as a list, such as `Sam, Vera and Lefty`.
    pub fn names<'b>(&self, people: impl IntoIterator<Item = &'b CharacterId>) -> String {
        series(people.into_iter().map(|who| self.name(who)), "and")
    }

    pub fn runner(&self, runner: &Runner) -> String {
        self.named.borrow_mut().extend(runner.id());
        chase::runner(self.campaign, runner)
    }

    pub fn sees_sheet(&self, who: &CharacterId) -> bool {
        self.campaign
            .get(*who)
            .is_ok_and(|it| self.reply.audience.may_see(Secret::Sheet(it)))
    }

    /// Returns the counter with a leading space, to follow a sentence. Returns an empty string if
    /// the audience may not see the character's sheet.
    pub fn suffix(&self, who: &CharacterId, counter: impl Display) -> String {
        if self.sees_sheet(who) {
            format!(" {counter}")
        } else {
            String::new()
        }
    }

    /// Adds a line with a character's counters, if the audience may see the character's sheet.
    pub fn counters(&mut self, who: &CharacterId, counters: impl Display) {
        if self.sees_sheet(who) {
            self.reply.small(format!("{} · {counters}", self.name(who)));
        }
    }

    /// Pings a character's player about what another player has done to the character. Nobody is
    /// pinged for a move by a GM, by the bot or by that same player.
    pub fn ping_player(&mut self, who: &CharacterId, what: &str) {
        let player = self
            .campaign
            .get(*who)
            .ok()
            .and_then(|it| it.player)
            .filter(|_| self.mover.user.is_some() && !self.mover_is_a_gm());
        self.reply.ping(
            player.filter(|_| player != self.mover.user),
            format!("{} {what}.", self.name(who)),
        );
    }

    pub fn mover_is_a_gm(&self) -> bool {
        self.mover
            .user
            .is_some_and(|user| self.campaign.rights.gms.contains(&user))
    }
}

/// Describes the events in one public reply.
pub fn describe_events(campaign: &Campaign, mover: Mover, events: &[Event]) -> Reply {
    let mut reply = Reply::public();
    let mut writer = EventWriter::new(campaign, mover, &mut reply);
    events.iter().for_each(|event| writer.tell(event));
    reply
}

/// Explains why a move was refused and, where possible, what to type instead.
pub fn refusal(campaign: &Campaign, mover: Mover, error: &RuleError) -> Line {
    let mut reply = Reply::to(mover.audience);
    let out = &EventWriter::new(campaign, mover, &mut reply);
    match error {
        RuleError::Gone => character::GONE.to_line(),
        RuleError::Unable(error) => condition::refusal(out, error),
        RuleError::Roll(error) => pending::refusal(out, error),
        RuleError::Cast(error) => character::refusal(out, error),
        RuleError::Attack(error) => attack::refusal(out, error),
        RuleError::Fight(error) => combat::refusal(out, error),
        RuleError::Chase(error) => chase::refusal(out, error),
        RuleError::Hostage(error) => hostage::refusal(out, error),
        RuleError::Habit(error) => habit::refusal(out, error),
        RuleError::Life(error) => life::refusal(out, error),
        RuleError::Goods(error) => goods::refusal(out, error),
        RuleError::Career(error) => career::refusal(out, error),
        RuleError::Case(error) => moves::refusal(out, error),
        RuleError::Story(error) => story::moves::refusal(out, error),
        RuleError::Violence(error) => violence::refusal(out, error),
    }
}
