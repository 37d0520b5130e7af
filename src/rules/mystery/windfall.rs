//! Clues that come out of their turn: by an ability, or from a GM who has read the solution.

use super::{
    Evidence, Finding, Inquiry, Lead,
    case::{Clue, ClueId, Mystery, PersonId, PlaceId, Source},
};
use crate::text::{Name, Prose};

impl Inquiry {
    /// All that is left at a place, whether or not anything has pointed to it yet.
    pub fn strip<'a>(&mut self, mystery: &'a Mystery, place: PlaceId) -> Finding<'a> {
        let left: Vec<_> =
            self.missing(mystery).filter(|(_, it)| it.source == Source::Search(place)).collect();
        self.learn(mystery, &left)
    }

    /// One more clue: from this place if it has any left, or else from one that is waiting to be searched.
    pub fn glimpse<'a>(&mut self, mystery: &'a Mystery, place: PlaceId) -> Finding<'a> {
        let here = self.missing(mystery).find(|(_, it)| it.source == Source::Search(place));
        let clue =
            here.or_else(|| self.waiting(mystery).find(|(_, it)| matches!(it.source, Source::Search(_))));
        self.learn(mystery, clue.as_slice())
    }

    /// A spoiler, so ask `Secret::Solution` first.
    pub fn unfound<'a>(&self, mystery: &'a Mystery) -> Vec<Evidence<'a>> {
        self.missing(mystery).map(|(id, clue)| clue.evidence(id)).collect()
    }

    pub fn reveal<'a>(&mut self, mystery: &'a Mystery, clue: ClueId) -> Finding<'a> {
        let clue = self.missing(mystery).find(|&(id, _)| id == clue);
        self.learn(mystery, clue.as_slice())
    }

    /// Their confession, after their statement if they have not made it.
    pub fn break_lie<'a>(&mut self, mystery: &'a Mystery, who: PersonId) -> Finding<'a> {
        let told = mystery.lie(who).map(|lie| lie.told);
        let theirs = |&(id, it): &(ClueId, &Clue)| Some(id) == told || it.source == Source::Confession(who);
        let clues: Vec<_> = self.missing(mystery).filter(theirs).collect();
        self.learn(mystery, &clues)
    }

    fn missing<'a>(&self, mystery: &'a Mystery) -> impl Iterator<Item = (ClueId, &'a Clue)> {
        mystery.all_clues().filter(|&(id, _)| !self.has(id))
    }
}

impl Mystery {
    /// Known or not, so this is a spoiler too.
    pub fn name(&self, lead: Lead) -> Option<&Name> {
        match lead {
            Lead::Search(place) => self.places.get(place.0).map(|it| &it.name),
            Lead::Question(who) => self.people.get(who.0).map(|it| &it.name),
        }
    }

    /// What the clue proves stays as it was.
    pub fn reword(&mut self, clue: ClueId, text: Prose) {
        if let Some(clue) = self.clues.get_mut(clue.0) {
            clue.text = text;
        }
    }
}
