//! How far the detectives have got, and the moves that take them further.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Clue, Lead, MOST_OF_EACH, Script, Source, night::Fact, reasoning, script::parts,
    topics::Hearsay,
};
use crate::{
    budget,
    ids::{CharacterId, ClueId, PersonId},
    limit::AtMost,
    rules::detective::{
        check::Outcome,
        clock::{Span, Time},
    },
    text::{Name, names},
};

parts! {
    Progress {
        /// Beyond those known at first.
        known: AtMost<BTreeSet<Lead>, { 2 * MOST_OF_EACH }>,
        visited: AtMost<BTreeSet<Lead>, { 2 * MOST_OF_EACH }>,
        /// By the whole table, in that order.
        found: Vec<ClueId>,
        /// To some detectives alone.
        given: BTreeMap<ClueId, BTreeSet<CharacterId>>,
        /// What broke each lie.
        broken: BTreeMap<PersonId, Vec<ClueId>>,
        /// The clues whose topics a hint has brought up.
        hinted: AtMost<BTreeSet<ClueId>, MOST_OF_EACH>,
        crossed_off: BTreeSet<PersonId>,
        sheets: BTreeMap<PersonId, CharacterId>,
        /// Those whose sheets were in the campaign before the case.
        borrowed: BTreeSet<PersonId>,
        /// A GM has said that its people are not the characters who have their names.
        namesakes: bool,
        spent: Span,
        /// Where each detective is, and until when they are busy.
        on_the_job: BTreeMap<CharacterId, (Lead, Time)>,
        /// The clock as the last move left it, and when the detectives were last all free.
        shift: Option<(Time, Time)>,
    }
}

/// One thing that detectives have learnt, which they could keep to themselves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Discovery {
    /// What a place looks like, or what a person says.
    Visit(Lead),
    /// Whose lie was broken, and by what.
    Confession(PersonId, Vec<ClueId>),
    Clue(ClueId),
    Lead(Lead),
    Topic(ClueId),
}

/// Every kind of discovery, about every part of the largest case.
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

/// One search, or one question.
#[derive(Clone, Debug, PartialEq)]
pub struct Ask {
    pub lead: Lead,
    pub topic: Option<Name>,
}

/// What a move brought to light.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finding {
    pub clues: Vec<ClueId>,
    /// The places and people that were not known before.
    pub opened: Vec<Lead>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Proof {
    Lacking,
    /// What was found proves it, and the accuser did not say how.
    InTheFile,
    Cited,
}

impl From<Lead> for Ask {
    fn from(lead: Lead) -> Self {
        Self { lead, topic: None }
    }
}

impl Ask {
    /// What needs no topic comes out whatever is asked.
    fn gets(&self, clue: &Clue) -> bool {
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

    /// Records a discovery alone, with nothing that would follow from it.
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

    pub fn has(&self, clue: ClueId) -> bool {
        budget::spend(self.found.len() / 4) && self.found.contains(&clue)
    }

    /// Within reach, and not found.
    pub fn is_waiting(&self, script: &Script, id: ClueId, clue: &Clue) -> bool {
        let is_in_reach = clue.after.is_empty()
            || clue
                .after
                .iter()
                .any(|set| set.0.iter().all(|&it| self.has(it)));
        is_in_reach && !self.has(id) && !self.is_taken_back(script, clue)
    }

    pub fn waiting<'a>(&self, script: &'a Script) -> impl Iterator<Item = (ClueId, &'a Clue)> {
        script
            .clues
            .iter()
            .map(|(&id, clue)| (id, clue))
            .filter(move |&(id, clue)| self.is_waiting(script, id, clue))
    }

    /// Nobody goes on with their story of an hour that they have owned up about.
    fn is_taken_back(&self, script: &Script, clue: &Clue) -> bool {
        let (Some(night), Some(Source::From(who))) = (&script.night, clue.source) else {
            return false;
        };
        let is_about_it = |fact: &Fact| matches!(*fact, Fact::Present { hour, .. } if clue.topic == Some(night.name(hour)));
        self.broken.contains_key(&who)
            && script.clues.values().any(|it| {
                it.source == Some(Source::ConfessedBy(who)) && it.facts.iter().any(is_about_it)
            })
    }

    /// The waiting clues that detectives could think to ask for: those with no topic, or one that they have heard of.
    pub fn askable<'a>(&'a self, script: &'a Script) -> impl Iterator<Item = (ClueId, &'a Clue)> {
        let hearsay = Hearsay::of(script, self);
        self.waiting(script)
            .filter(move |&(id, clue)| hearsay.has_raised(id, clue))
    }

    /// What someone can still be asked about, as far as the detectives have heard of it.
    pub fn topics<'a>(&'a self, script: &'a Script, who: PersonId) -> Vec<&'a Name> {
        let mut topics: Vec<&Name> = Vec::new();
        let theirs = self
            .askable(script)
            .filter(|(_, clue)| clue.source == Some(Source::From(who)));
        for topic in theirs.filter_map(|(_, clue)| clue.topic.as_ref()) {
            if !topics.contains(&topic) {
                topics.push(topic);
            }
        }
        topics
    }

    /// Whether the move could bring anything.
    pub fn is_open(&self, script: &Script, ask: &Ask) -> bool {
        let is_new = !self.visited.contains(&ask.lead) && ask.topic.is_none();
        self.knows(script, ask.lead)
            && (is_new || self.waiting(script).any(|(_, clue)| ask.gets(clue)))
    }

    /// The places and people that have more to give.
    pub fn leads(&self, script: &Script) -> Vec<Lead> {
        let waiting = BTreeSet::from_iter(self.askable(script).filter_map(|(_, clue)| clue.lead()));
        let is_open = |lead: &Lead| !self.visited.contains(lead) || waiting.contains(lead);
        script
            .leads()
            .filter(|&lead| self.knows(script, lead))
            .filter(is_open)
            .collect()
    }

    pub fn follow(&mut self, script: &Script, ask: &Ask, outcome: Outcome) -> Finding {
        self.visited.insert(ask.lead);
        let found = script.clues.iter().filter(|&(&id, clue)| {
            ask.gets(clue) && clue.needs.is_met_by(outcome) && self.is_waiting(script, id, clue)
        });
        self.learn(script, &Vec::from_iter(found.map(|(&id, _)| id)))
    }

    pub fn learn(&mut self, script: &Script, clues: &[ClueId]) -> Finding {
        let mut finding = Finding::default();
        for (&id, clue) in clues.iter().filter_map(|id| script.clues.get_key_value(id)) {
            if !self.has(id) {
                self.found.push(id);
                self.given.remove(&id);
                finding.clues.push(id);
                finding.opened.extend(
                    clue.leads_to
                        .iter()
                        .filter(|&&lead| self.meet(script, lead)),
                );
            }
        }
        finding
    }

    /// Returns whether it is news.
    pub fn meet(&mut self, script: &Script, lead: Lead) -> bool {
        !script.is_known_at_first(lead) && self.known.insert(lead)
    }

    /// In a generated case, any clues that cannot be true along with the statement.
    pub fn breaks(&self, script: &Script, who: PersonId, shown: &[ClueId]) -> bool {
        let is_shown = |set: &Vec<ClueId>| {
            budget::spend(set.len() * shown.len() / 4 + 1)
                && !set.is_empty()
                && set.iter().all(|it| shown.contains(it))
        };
        let listed = script.people.get(&who).map_or(&[][..], |it| &it.broken_by);
        let is_listed = listed
            .iter()
            .any(|set| is_shown(set) && self.can_read(script, set));
        is_listed
            || script.night.is_some() && reasoning::refutes(script, &self.facts(script, shown), who)
    }

    /// Whether one more of the clues that have been found would do it, and needs these.
    pub fn nearly_breaks(&self, script: &Script, who: PersonId, shown: &[ClueId]) -> bool {
        self.found.iter().any(|&more| {
            self.breaks(script, who, &[shown, &[more]].concat())
                && !self.breaks(script, who, &[more])
        })
    }

    pub fn break_lie(&mut self, script: &Script, who: PersonId, shown: &[ClueId]) -> Finding {
        self.broken.insert(who, shown.to_vec());
        let owned_up = self
            .waiting(script)
            .filter(|(_, clue)| clue.source == Some(Source::ConfessedBy(who)));
        self.learn(script, &Vec::from_iter(owned_up.map(|(id, _)| id)))
    }

    pub fn proof(&self, script: &Script, cited: &[ClueId]) -> Proof {
        let proves = |clues: &[ClueId]| match script
            .culprit
            .and_then(|who| Some((who, script.people.get(&who)?)))
        {
            None => false,
            Some((who, _)) if script.night.is_some() => {
                reasoning::suspects_left(script, &self.facts(script, clues)) == [who]
            }
            Some((who, culprit))
                if script.proved_by.is_empty() && !culprit.broken_by.is_empty() =>
            {
                self.breaks(script, who, clues)
            }
            Some(_) => {
                let clues = BTreeSet::from_iter(clues);
                let is_shown = |clue| budget::spend(10) && clues.contains(clue);
                script
                    .proved_by
                    .iter()
                    .all(|routes| routes.iter().any(is_shown))
            }
        };
        if !cited.is_empty() && proves(cited) {
            Proof::Cited
        } else if proves(&self.found) {
            Proof::InTheFile
        } else {
            Proof::Lacking
        }
    }

    /// Books a detective's move, and returns the time on the clock after it. Detectives who split up work side by side.
    pub fn book(&mut self, who: CharacterId, lead: Lead, now: Time, takes: Span) -> Time {
        let set_out = self
            .shift
            .filter(|(left_at, _)| *left_at == now)
            .map_or(now, |(_, set_out)| set_out);
        let free = self
            .on_the_job
            .get(&who)
            .map_or(set_out, |(_, until)| set_out.max(*until))
            .min(now);
        let done = free + takes;
        self.on_the_job.insert(who, (lead, done));
        self.spent = self.spent + takes;
        self.shift = Some((now.max(done), set_out));
        now.max(done)
    }

    /// Drops what is about parts that the script no longer has.
    pub fn tidy(&mut self, script: &Script) {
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
        self.borrowed.retain(is_a_person);
    }
}
