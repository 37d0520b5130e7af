//! This module records how far the detectives have got in a case, and applies the moves that take
//! them further.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Clue, ClueOrigin, Lead, MOST_OF_EACH, Script, method::Move, night::Fact, reasoning,
    script::parts, topics::KnownTopics,
};
use crate::{
    budget,
    ids::{CharacterId, ClueId, PersonId},
    limit::AtMost,
    rules::{
        case::night::{Belief, Hour},
        detective::{
            check::Outcome,
            clock::{Span, Time},
        },
    },
    text::{Name, names},
};

parts! {
    Progress {
        /// The detectives have learnt of these leads. Leads known from the start are not listed.
        known: AtMost<BTreeSet<Lead>, { 2 * MOST_OF_EACH }>,
        visited: AtMost<BTreeSet<Lead>, { 2 * MOST_OF_EACH }>,
        /// The whole table has these clues, which are listed in the order they were found.
        found: Vec<ClueId>,
        /// Each of these clues was given in private, and only the listed characters have it.
        given: BTreeMap<ClueId, BTreeSet<CharacterId>>,
        /// This maps each person whose lie was broken to the clues that broke it.
        broken: BTreeMap<PersonId, Vec<ClueId>>,
        /// A hint has mentioned the topics of these clues.
        hinted: AtMost<BTreeSet<ClueId>, MOST_OF_EACH>,
        /// The last hint suggested this move, so the next is free if it suggests the same.
        last_hint: Option<Move>,
        /// The players have marked these claims on the board's grid.
        marks: BTreeMap<PersonId, BTreeMap<Hour, Belief>>,
        /// These suspects have been crossed off on the board.
        crossed_off: BTreeSet<PersonId>,
        /// This maps each person in the script to their character sheet, if they have one.
        sheets: BTreeMap<PersonId, CharacterId>,
        /// These people already had sheets in the campaign before the case began.
        borrowed: BTreeSet<PersonId>,
        /// A GM has said that the case's people are not the existing characters with the same
        /// names.
        namesakes: bool,
        /// All the detectives together have used this much legwork.
        spent: Span,
        /// This holds each detective's latest lead, and the time until which it keeps them busy.
        on_the_job: BTreeMap<CharacterId, (Lead, Time)>,
        /// The first time is the clock after the last move. The second is when the detectives were
        /// last all free.
        shift: Option<(Time, Time)>,
        /// Each of these detectives last rested until this time.
        rested: BTreeMap<CharacterId, Time>,
    }
}

/// A discovery is one item of progress, which detectives in a private place can keep to themselves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Discovery {
    /// The detectives have seen this place or talked to this person.
    Visit(Lead),
    /// This person's lie was broken by these clues.
    Confession(PersonId, Vec<ClueId>),
    Clue(ClueId),
    Lead(Lead),
    /// A hint has mentioned this clue's topic.
    Topic(ClueId),
}

/// The largest case allows this many discoveries: two for each place, three for each person and two
/// for each clue.
pub const MOST_DISCOVERIES: usize = 7 * MOST_OF_EACH;

impl Discovery {
    pub fn is_in(&self, script: &Script) -> bool {
        match self {
            Self::Visit(lead) | Self::Lead(lead) => script.name(*lead).is_some(),
            Self::Confession(who, _) => script.people.contains_key(who),
            Self::Clue(clue) | Self::Topic(clue) => script.clues.contains_key(clue),
        }
    }
}

/// An ask is one search of a place, or one question to a person.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    pub lead: Lead,
    pub topic: Option<Name>,
}

/// A finding lists what one move revealed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finding {
    pub clues: Vec<ClueId>,
    /// These places and people were not known before the move.
    pub opened: Vec<Lead>,
    /// These were known and locked before the move.
    pub unlocked: Vec<Lead>,
}

impl From<Lead> for Ask {
    fn from(lead: Lead) -> Self {
        Self { lead, topic: None }
    }
}

impl Ask {
    /// Returns whether this search or question can reveal `clue`. A clue with no topic comes out
    /// whatever is asked.
    pub fn reveals(&self, clue: &Clue) -> bool {
        let is_asked = |topic: &Name| {
            self.topic
                .as_ref()
                .is_some_and(|it| names::are_same(it.as_str(), topic.as_str()))
        };
        clue.lead() == Some(self.lead) && clue.topic.as_ref().is_none_or(is_asked)
    }
}

impl Progress {
    pub fn knows(&self, script: &Script, lead: Lead) -> bool {
        script.is_known_at_first(lead) || self.known.contains(&lead)
    }

    /// Returns whether a lead has a lock that no clue on the board has opened.
    pub fn is_locked(&self, script: &Script, lead: Lead) -> bool {
        script
            .keys_to(lead)
            .is_some_and(|keys| !keys.iter().any(|set| set.iter().all(|&it| self.has(it))))
    }

    pub fn discoveries(&self) -> impl Iterator<Item = Discovery> {
        let visits = self.visited.iter().copied().map(Discovery::Visit);
        visits
            .chain(
                self.broken
                    .iter()
                    .map(|(&who, by)| Discovery::Confession(who, by.clone())),
            )
            .chain(self.found.iter().copied().map(Discovery::Clue))
            .chain(self.known.iter().copied().map(Discovery::Lead))
            .chain(self.hinted.iter().copied().map(Discovery::Topic))
    }

    /// Records only this discovery. For example, adding a clue does not add the leads that it
    /// opens.
    pub fn add(&mut self, discovery: Discovery) {
        match discovery {
            Discovery::Visit(lead) => _ = self.visited.insert(lead),
            Discovery::Confession(who, by) => _ = self.broken.entry(who).or_insert(by),
            Discovery::Clue(clue) => self.found.extend(Some(clue).filter(|&it| !self.has(it))),
            Discovery::Lead(lead) => _ = self.known.insert(lead),
            Discovery::Topic(clue) => _ = self.hinted.insert(clue),
        }
    }

    pub fn remove(&mut self, discovery: &Discovery) {
        match discovery {
            Discovery::Visit(lead) => _ = self.visited.remove(lead),
            Discovery::Confession(who, _) => _ = self.broken.remove(who),
            Discovery::Clue(clue) => self.found.retain(|it| it != clue),
            Discovery::Lead(lead) => _ = self.known.remove(lead),
            Discovery::Topic(clue) => _ = self.hinted.remove(clue),
        }
    }

    /// Returns whether the table has found `clue`. The answer is false once the work budget is
    /// spent.
    pub fn has(&self, clue: ClueId) -> bool {
        budget::spend(self.found.len() / 4) && self.found.contains(&clue)
    }

    /// Returns whether a clue is still to be found, and the clues that must precede it have been.
    pub fn is_findable(&self, script: &Script, id: ClueId, clue: &Clue) -> bool {
        let is_in_reach = clue.after.is_empty()
            || clue
                .after
                .iter()
                .any(|set| set.0.iter().all(|&it| self.has(it)));
        is_in_reach && !self.has(id) && !self.is_retracted(script, clue)
    }

    pub fn findable<'a>(&self, script: &'a Script) -> impl Iterator<Item = (ClueId, &'a Clue)> {
        script
            .clues
            .iter()
            .map(|(&id, clue)| (id, clue))
            .filter(move |&(id, clue)| self.is_findable(script, id, clue))
    }

    /// Returns whether `clue` is a suspect's account of an hour that they have since confessed to
    /// lying about. Such a clue can never be found.
    fn is_retracted(&self, script: &Script, clue: &Clue) -> bool {
        let (Some(night), Some(ClueOrigin::From(who))) = (&script.night, clue.source) else {
            return false;
        };
        let is_about_it = |fact: &Fact| matches!(*fact, Fact::Present { hour, .. } if clue.topic == Some(night.name(hour)));
        self.broken.contains_key(&who)
            && script.clues.values().any(|it| {
                it.source == Some(ClueOrigin::ConfessedBy(who)) && it.facts.iter().any(is_about_it)
            })
    }

    /// Returns the findable clues that have no topic, or a topic that the detectives have heard of.
    pub fn askable<'a>(&'a self, script: &'a Script) -> impl Iterator<Item = (ClueId, &'a Clue)> {
        let hearsay = KnownTopics::of(script, self);
        self.findable(script)
            .filter(move |&(id, clue)| hearsay.has_raised(id, clue))
    }

    /// Returns the topics that `who` can still be asked about, among those the detectives have
    /// heard of.
    pub fn topics<'a>(&'a self, script: &'a Script, who: PersonId) -> Vec<&'a Name> {
        let mut topics: Vec<&Name> = Vec::new();
        let theirs = self
            .askable(script)
            .filter(|(_, clue)| clue.source == Some(ClueOrigin::From(who)));
        for topic in theirs.filter_map(|(_, clue)| clue.topic.as_ref()) {
            if !topics.contains(&topic) {
                topics.push(topic);
            }
        }
        topics
    }

    /// Returns whether the lead is known, and the move is a first visit or could reveal a clue.
    pub fn is_open(&self, script: &Script, ask: &Ask) -> bool {
        let is_new = !self.visited.contains(&ask.lead) && ask.topic.is_none();
        self.knows(script, ask.lead)
            && (is_new || self.findable(script).any(|(_, clue)| ask.reveals(clue)))
    }

    /// Returns the known leads that have not been visited, or that still have a clue to ask for.
    pub fn leads(&self, script: &Script) -> Vec<Lead> {
        let waiting = BTreeSet::from_iter(self.askable(script).filter_map(|(_, clue)| clue.lead()));
        let is_open = |lead: &Lead| !self.visited.contains(lead) || waiting.contains(lead);
        script
            .leads()
            .filter(|&lead| self.knows(script, lead))
            .filter(is_open)
            .collect()
    }

    /// Visits a lead, and finds the clues there that a roll with this outcome earns.
    pub fn follow(&mut self, script: &Script, ask: &Ask, outcome: Outcome) -> Finding {
        self.visited.insert(ask.lead);
        let found = script.clues.iter().filter(|&(&id, clue)| {
            ask.reveals(clue) && clue.needs.is_met_by(outcome) && self.is_findable(script, id, clue)
        });
        self.learn(script, &Vec::from_iter(found.map(|(&id, _)| id)))
    }

    /// Gives clues to the whole table, along with the leads that they open.
    pub fn learn(&mut self, script: &Script, clues: &[ClueId]) -> Finding {
        let mut finding = Finding::default();
        finding.unlocked.extend(
            script
                .leads()
                .filter(|&it| self.knows(script, it) && self.is_locked(script, it)),
        );
        for (&id, clue) in clues.iter().filter_map(|id| script.clues.get_key_value(id)) {
            if !self.has(id) {
                self.found.push(id);
                self.given.remove(&id);
                finding.clues.push(id);
                finding.opened.extend(
                    clue.leads_to
                        .iter()
                        .filter(|&&lead| self.add_lead(script, lead)),
                );
            }
        }
        finding.unlocked.retain(|&it| !self.is_locked(script, it));
        finding
    }

    /// Makes a lead known, and returns whether it was unknown before.
    pub fn add_lead(&mut self, script: &Script, lead: Lead) -> bool {
        !script.is_known_at_first(lead) && self.known.insert(lead)
    }

    /// Returns whether the clues in `shown` break the lie of `who`. The script lists the sets that
    /// do. In a generated case, so do any clues that contradict the person's statement.
    pub fn breaks(&self, script: &Script, who: PersonId, shown: &[ClueId]) -> bool {
        let is_shown = |set: &Vec<ClueId>| {
            budget::spend(set.len() * shown.len() / 4 + 1)
                && !set.is_empty()
                && set.iter().all(|it| shown.contains(it))
        };
        let listed = script.people.get(&who).map_or(&[][..], |it| &it.broken_by);
        let is_listed = listed
            .iter()
            .any(|set| is_shown(set) && self.can_interpret(script, set));
        is_listed
            || script.night.is_some() && reasoning::refutes(script, &self.facts(script, shown), who)
    }

    /// Returns whether `shown` has part of a set of clues that would break the lie. A generated
    /// case lists few sets, so there a found clue has to complete it.
    pub fn nearly_breaks(&self, script: &Script, who: PersonId, shown: &[ClueId]) -> bool {
        if script.night.is_none() {
            let sets = script.people.get(&who).map_or(&[][..], |it| &it.broken_by);
            return sets.iter().flatten().any(|it| shown.contains(it));
        }
        self.found.iter().any(|&more| {
            self.breaks(script, who, &[shown, &[more]].concat())
                && !self.breaks(script, who, &[more])
        })
    }

    /// Records a broken lie, and reveals the confession's clues. The caller checks `breaks` first.
    pub fn break_lie(&mut self, script: &Script, who: PersonId, shown: &[ClueId]) -> Finding {
        self.broken.insert(who, shown.to_vec());
        let owned_up = self
            .findable(script)
            .filter(|(_, clue)| clue.source == Some(ClueOrigin::ConfessedBy(who)));
        self.learn(script, &Vec::from_iter(owned_up.map(|(id, _)| id)))
    }

    /// Schedules a detective's move, and returns the time on the clock after it. Detectives work in
    /// parallel, so a move starts when its detective was last free, which may be before `now`.
    pub fn schedule(&mut self, who: CharacterId, lead: Lead, now: Time, takes: Span) -> Time {
        let done = self.occupy(who, now, takes);
        self.on_the_job.insert(who, (lead, done));
        self.spent = self.spent + takes;
        now.max(done)
    }

    /// Schedules a detective's rest like a move, except that it uses up no legwork.
    pub fn schedule_rest(&mut self, who: CharacterId, now: Time, takes: Span) -> Time {
        let done = self.occupy(who, now, takes);
        self.rested.insert(who, done);
        now.max(done)
    }

    /// Returns when a detective finishes something that they start as soon as they are free.
    fn occupy(&mut self, who: CharacterId, now: Time, takes: Span) -> Time {
        let set_out = self
            .shift
            .filter(|(left_at, _)| *left_at == now)
            .map_or(now, |(_, set_out)| set_out);
        let busy = self
            .on_the_job
            .get(&who)
            .map(|(_, until)| until)
            .into_iter()
            .chain(self.rested.get(&who));
        let done = busy.copied().fold(set_out, Time::max).min(now) + takes;
        self.shift = Some((now.max(done), set_out));
        done
    }

    /// Drops references to places, people and clues that have been removed from the script.
    pub fn drop_missing(&mut self, script: &Script) {
        let is_there = |lead: &Lead| script.name(*lead).is_some();
        let is_a_person = |who: &PersonId| script.people.contains_key(who);
        self.known.retain(is_there);
        self.visited.retain(is_there);
        for clues in self.broken.values_mut().chain([&mut self.found]) {
            clues.retain(|it| script.clues.contains_key(it));
        }
        self.hinted.retain(|it| script.clues.contains_key(it));
        self.given.retain(|it, _| script.clues.contains_key(it));
        self.broken.retain(|who, _| is_a_person(who));
        self.sheets.retain(|who, _| is_a_person(who));
        self.crossed_off.retain(is_a_person);
        self.marks.retain(|who, _| is_a_person(who));
        self.borrowed.retain(is_a_person);
    }
}
