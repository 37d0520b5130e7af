//! This module acts as a player who sees only a case's text. It parses every fact from the wording
//! of a clue, so the tests fail if the text leaves out something that the solution needs.

use crate::{
    ids::{PersonId, PlaceId},
    rules::case::{
        Clue, ClueOrigin, Progress, Script,
        night::{CrimeNight, Fact, Hour, SuspectSet},
    },
};

const COUNTS: [&str; 9] = [
    "none", "one", "two", "three", "four", "five", "six", "seven", "eight",
];

fn words(text: &str) -> String {
    format!(
        " {} ",
        Vec::from_iter(
            text.split(|c: char| !c.is_alphanumeric())
                .filter(|it| !it.is_empty())
        )
        .join(" ")
        .to_lowercase()
    )
}

fn text(clue: &Clue) -> &str {
    clue.text.as_ref().unwrap().as_str()
}

struct TextReader<'a> {
    script: &'a Script,
    found: Vec<&'a Clue>,
    night: CrimeNight,
}

/// Returns a copy of the script with no culprit or proof, in which the night and the facts have
/// been rebuilt from the text of the clues found so far.
pub fn as_read(script: &Script, progress: &Progress) -> Script {
    let mut reader = TextReader {
        script,
        found: progress.found.iter().map(|it| &script.clues[it]).collect(),
        night: CrimeNight::default(),
    };
    reader.read_the_night(progress);
    let mut read = Script {
        culprit: None,
        proved_by: Vec::new(),
        night: Some(reader.night.clone()),
        ..script.clone()
    };
    read.people.values_mut().for_each(|it| it.broken_by.clear());
    for (&id, clue) in read.clues.iter_mut() {
        clue.facts = if progress.has(id) {
            reader.facts(clue)
        } else {
            Vec::new()
        };
        clue.twisted = false;
    }
    read
}

impl TextReader<'_> {
    fn suspects(&self) -> impl Iterator<Item = PersonId> {
        self.script
            .people
            .iter()
            .filter(|(_, it)| it.suspect)
            .map(|(&who, _)| who)
    }

    fn named(&self, text: &str) -> SuspectSet {
        let surname = |who| {
            words(
                self.script.people[&who]
                    .name
                    .as_str()
                    .split(' ')
                    .nth(1)
                    .unwrap(),
            )
        };
        self.suspects()
            .filter(|&who| words(text).contains(&surname(who)))
            .collect()
    }

    fn place_in(&self, text: &str) -> Option<PlaceId> {
        self.script
            .places
            .iter()
            .find(|(_, it)| words(text).contains(&words(it.name.as_str())))
            .map(|(&id, _)| id)
    }

    fn hour_in(&self, text: &str) -> Option<Hour> {
        self.night
            .all_hours()
            .find(|&it| words(text).contains(&words(self.night.name(it).as_str())))
    }

    /// Returns the text of a clue found in the records room that contains any of `cues`.
    fn paper(&self, cues: &[&str]) -> Option<&str> {
        let papers = self.found.iter().filter(|it| {
            it.lead()
                .and_then(|at| self.script.name(at))
                .is_some_and(|it| it.as_str() == "the records room")
        });
        papers
            .map(|it| text(it))
            .find(|text| cues.iter().any(|cue| text.contains(cue)))
    }

    fn read_the_night(&mut self, progress: &Progress) {
        let desks = ["the newspaper office", "the records room"]
            .iter()
            .filter_map(|name| self.place_in(name));
        let scene = self
            .script
            .places
            .iter()
            .filter(|(_, it)| it.known)
            .map(|(&id, _)| id);
        self.night.groundwork = scene
            .chain(desks)
            .filter(|&it| progress.knows(self.script, crate::rules::case::Lead::Search(it)))
            .collect();
        let Some(statements) = self
            .found
            .iter()
            .find(|it| it.name.as_str() == "the statements")
        else {
            return;
        };
        let mut claims = vec![Vec::new(); self.suspects().count()];
        for (hour, list) in text(statements)
            .lines()
            .filter_map(|it| it.strip_prefix("**")?.split_once("**: "))
        {
            self.night
                .hours
                .push(crate::text::Name::clipped(&hour.to_lowercase()));
            for claim in list.split("; ") {
                self.named(claim)
                    .iter()
                    .for_each(|who| claims[who.0 as usize].push(self.place_in(claim).unwrap()));
            }
        }
        self.night.claims.extend(claims.into_iter().map(Into::into));
        let works = self.script.people.iter().filter(|(_, it)| !it.suspect);
        self.night.keepers = works
            .filter_map(|(&who, it)| Some((self.place_in(it.occupation.as_ref()?.as_str())?, who)))
            .collect();
        for (&id, clue) in self.script.clues.iter() {
            let is_by_a_suspect = matches!(clue.source, Some(ClueOrigin::From(by)) if self.script.people[&by].suspect);
            let about = clue
                .topic
                .iter()
                .flat_map(|it| self.named(it.as_str()).iter())
                .filter(|_| is_by_a_suspect);
            self.night
                .gossip
                .extend(Vec::from_iter(about.map(|who| (who, id))));
        }
        self.night.fast = self
            .paper(&["an hour fast"])
            .and_then(|it| self.place_in(it));
    }

    /// Returns the suspects whose description has the mark that `sentence` mentions. With
    /// `as_seen`, two suspects who are known to have swapped coats change places.
    fn marked(&self, sentence: &str, as_seen: bool) -> Option<SuspectSet> {
        let marks = |who| {
            let first = self.script.people[&who]
                .look
                .as_ref()
                .unwrap()
                .as_str()
                .split('.')
                .next()
                .unwrap();
            Vec::from_iter(
                first
                    .split(", ")
                    .map(|mark| words(mark.split(' ').max_by_key(|word| word.len()).unwrap())),
            )
        };
        let mark = self
            .suspects()
            .flat_map(marks)
            .find(|mark| words(sentence).contains(mark))?;
        let owners =
            SuspectSet::from_iter(self.suspects().filter(|&who| marks(who).contains(&mark)));
        let swapped = self
            .paper(&["coats"])
            .filter(|_| as_seen && mark.contains("coat"))
            .map(|it| self.named(it))
            .unwrap_or_default();
        Some((owners - swapped) | (swapped - owners))
    }

    fn facts(&self, clue: &Clue) -> Vec<Fact> {
        let all = self.night.suspects();
        let last = text(clue).lines().next_back().unwrap();
        let (place, speaker) = match clue.source.unwrap() {
            ClueOrigin::At(place) => (Some(place), None),
            ClueOrigin::From(who) => (
                self.night
                    .keepers
                    .iter()
                    .find(|it| *it.1 == who)
                    .map(|it| *it.0),
                Some(who),
            ),
            ClueOrigin::ConfessedBy(who) => {
                return vec![Fact::exactly(
                    0,
                    SuspectSet::one(who),
                    self.hour_in(last).unwrap(),
                )];
            }
        };
        let named = self.named(text(clue));
        let hour = self.hour_in(last);
        if let Some(venue) = place.filter(|it| self.night.keepers.contains_key(it)) {
            let is_bought = speaker.is_some()
                && self.paper(&[" owes "]).is_some_and(|it| {
                    self.place_in(it) == Some(venue) && !(self.named(it) & named).is_empty()
                });
            return last
                .split_inclusive(". ")
                .filter(|_| !is_bought)
                .filter_map(|sentence| self.observation(venue, sentence))
                .collect();
        }
        let fact = match (
            place.map(|it| self.script.places[&it].name.as_str()),
            speaker,
        ) {
            (_, Some(by)) if all.has(by) && hour.is_none() => {
                is_negative(last).then(|| Fact::RulesOut(self.named(clue.name.as_str())))
            }
            (_, Some(by)) if all.has(by) => {
                let are_a_couple = self
                    .paper(&["married"])
                    .is_some_and(|it| self.named(it) == named | SuspectSet::one(by));
                (!named.is_empty() && !are_a_couple).then(|| Fact::Vouches {
                    by: SuspectSet::one(by),
                    who: named,
                    hour: hour.unwrap(),
                })
            }
            (Some("the newspaper office"), _) => self.hour_of_the_crime(last).map(Fact::DoneAt),
            (Some("the records room"), _) if last.contains("stolen") => Some(Fact::RulesOut(
                all - (self
                    .night
                    .claimants(self.place_in(last).unwrap(), hour.unwrap())
                    - named),
            )),

            _ if clue.name.as_str().starts_with("the file on") => Some(Fact::RulesOut(self.named(
                &String::from_iter(last.split_inclusive(". ").filter(|it| is_negative(it))),
            ))),
            _ if place == self.night.groundwork.first().copied() && named.is_empty() => {
                self.marked(last, false).map(|it| Fact::RulesOut(all - it))
            }
            (Some(_), _)
                if !self.night.groundwork.contains(&place.unwrap()) && !is_negative(last) =>
            {
                let initials = |who| {
                    String::from_iter(
                        self.script.people[&who]
                            .name
                            .as_str()
                            .split(' ')
                            .take(2)
                            .flat_map(|it| [it.chars().next().unwrap(), '.']),
                    )
                };
                Some(Fact::Elsewhere {
                    who: self
                        .suspects()
                        .filter(|&who| last.contains(&initials(who)))
                        .collect(),
                    hour: hour.unwrap(),
                })
            }
            _ => None,
        };
        Vec::from_iter(fact)
    }

    fn hour_of_the_crime(&self, column: &str) -> Option<Hour> {
        let faked = self.paper(&["faked"]).unwrap_or_default();
        let at_the_scene = self
            .found
            .iter()
            .filter(|it| it.source == self.night.groundwork.first().map(|&it| ClueOrigin::At(it)));
        let keys = Vec::from_iter(
            at_the_scene
                .filter(|it| !it.leads_to.is_empty() && !faked.contains(it.name.as_str()))
                .map(|it| words(it.name.as_str().rsplit(' ').next().unwrap())),
        );
        let items = Vec::from_iter(
            column
                .split_inclusive(". ")
                .filter(|item| keys.iter().any(|key| words(item).contains(key))),
        );
        if let [only] = items[..] {
            self.hour_in(only)
        } else {
            None
        }
    }

    fn observation(&self, venue: PlaceId, sentence: &str) -> Option<Fact> {
        let spoken = self.hour_in(sentence)?;
        let hour = self
            .night
            .all_hours()
            .find(|&it| self.night.shown_hour(venue, it) == Some(spoken))?;
        let claimants = self.night.claimants(venue, hour);
        let named = self.named(sentence);
        let plain = words(sentence);
        if !named.is_empty() {
            return Some(Fact::exactly((!is_negative(sentence)).into(), named, hour));
        } else if let Some(count) = COUNTS
            .iter()
            .position(|it| plain.contains(&format!(" {it} of ")))
            && !plain.contains(" somebody ")
        {
            return Some(Fact::exactly(count as u8, claimants, hour));
        }
        let (is_there, mark) = plain
            .split_once(" somebody ")
            .map(|it| (true, it.1))
            .or(plain.split_once(" nobody ").map(|it| (false, it.1)))?;
        let among = claimants & self.marked(mark, true)?;
        Some(Fact::Present {
            among,
            hour,
            least: is_there.into(),
            most: if is_there { among.count() } else { 0 },
        })
    }
}

fn is_negative(sentence: &str) -> bool {
    [" not ", " never "]
        .iter()
        .any(|it| words(sentence).contains(it))
}
