//! What the players know. It lists, and never concludes.

use serde::{Deserialize, Serialize};

use super::{
    Inquiry,
    case::{Clue, ClueId, Location, Mystery, Person, PersonId, PlaceId, Source},
};
use crate::text::{Name, Prose};

/// Holds nothing hidden, so names, refusals and autocomplete can all be drawn from it.
#[derive(Debug, PartialEq)]
pub struct Board<'a> {
    pub places: Vec<(PlaceId, &'a Location)>,
    pub people: Vec<(PersonId, &'a Person, Standing)>,
    /// In the order found.
    pub clues: Vec<Evidence<'a>>,
    pub leads: Vec<Lead>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Witness,
    /// A suspect who has not been questioned.
    Unheard,
    /// A suspect whose lie still stands.
    Heard,
    Broken,
}

/// Somewhere with more to find, or someone with more to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lead {
    Search(PlaceId),
    Question(PersonId),
}

/// A clue that has been found, a statement or a confession.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evidence<'a> {
    pub id: ClueId,
    pub name: &'a Name,
    /// A few lines.
    pub text: &'a Prose,
    pub from: Lead,
}

impl<'a> Board<'a> {
    pub fn name(&self, lead: Lead) -> Option<&'a Name> {
        match lead {
            Lead::Search(id) => self.places.iter().find(|it| it.0 == id).map(|it| &it.1.name),
            Lead::Question(id) => self.people.iter().find(|it| it.0 == id).map(|it| &it.1.name),
        }
    }

    pub fn clue_name(&self, clue: ClueId) -> Option<&'a Name> {
        self.clues.iter().find(|it| it.id == clue).map(|it| it.name)
    }

    pub fn suspects(&self) -> impl Iterator<Item = (PersonId, &'a Person, Standing)> {
        self.people.iter().copied().filter(|it| it.2 != Standing::Witness)
    }
}

impl Clue {
    pub(super) fn evidence(&self, id: ClueId) -> Evidence<'_> {
        let from = match self.source {
            Source::Search(place) => Lead::Search(place),
            Source::Talk(who) | Source::Tell(who) | Source::Confession(who) => Lead::Question(who),
        };
        Evidence { id, name: &self.name, text: &self.text, from }
    }

    /// Nothing, for what comes only with luck or with evidence.
    pub(super) fn lead(&self) -> Option<Lead> {
        match self.source {
            Source::Search(place) => Some(Lead::Search(place)),
            Source::Talk(who) => Some(Lead::Question(who)),
            Source::Tell(_) | Source::Confession(_) => None,
        }
    }
}

impl Inquiry {
    pub fn board<'a>(&self, mystery: &'a Mystery) -> Board<'a> {
        let places = (0..).map(PlaceId).zip(&mystery.places);
        let people = mystery.all_people().filter(|&(id, _)| self.knows(mystery, Lead::Question(id)));
        Board {
            places: places.filter(|&(id, _)| self.knows(mystery, Lead::Search(id))).collect(),
            people: people.map(|(id, person)| (id, person, self.standing(mystery, id))).collect(),
            clues: self.found().filter_map(|id| Some(mystery.clues.get(id.0)?.evidence(id))).collect(),
            leads: self.leads(mystery),
        }
    }

    pub(super) fn knows(&self, mystery: &Mystery, lead: Lead) -> bool {
        mystery
            .all_clues()
            .any(|(id, clue)| clue.lead() == Some(lead) && (self.reaches(clue) || self.has(id)))
    }

    pub(super) fn leads(&self, mystery: &Mystery) -> Vec<Lead> {
        let waiting = self.waiting(mystery).filter(|_| !self.is_closed());
        let mut leads: Vec<Lead> = waiting.filter_map(|(_, clue)| clue.lead()).collect();
        leads.sort();
        leads.dedup();
        leads
    }

    pub(super) fn standing(&self, mystery: &Mystery, who: PersonId) -> Standing {
        let confessed =
            || mystery.all_clues().any(|(id, it)| it.source == Source::Confession(who) && self.has(id));
        match mystery.lie(who) {
            None => Standing::Witness,
            Some(lie) if !self.has(lie.told) => Standing::Unheard,
            Some(_) if confessed() => Standing::Broken,
            Some(_) => Standing::Heard,
        }
    }
}
