//! This module writes the name and text of each generated clue. The observation that matters is
//! always in the text's last line.

use std::collections::BTreeMap;

use super::CaseWriter;
use crate::{
    ids::{ClueId, PersonId, PlaceId},
    rules::{
        case::{
            RequiredRoll,
            night::{Fact, Hour, SuspectSet},
        },
        mystery::{
            plot::Twist,
            prose::HasLines,
            sketch::{ClueKind, Observation},
        },
        slots::Slots,
    },
    text::{Name, Prose, capitalized, joined, series},
};

const COUNTS: [&str; 9] = [
    "none",
    "just one",
    "exactly two",
    "exactly three",
    "exactly four",
    "exactly five",
    "exactly six",
    "exactly seven",
    "exactly eight",
];
const ALIBI_RULES: &str = "Records are true. No suspect lies about more than one hour, and a liar was at none of these places. The culprit had a key, and a grievance that still stood.";

impl CaseWriter<'_> {
    /// Writes every clue. Only the text of `method_clues` is marked as used in the deck, because
    /// players are most likely to read those clues.
    pub(super) fn clues(
        &mut self,
        gists: &BTreeMap<ClueId, ClueKind>,
        method_clues: &[ClueId],
    ) -> Option<()> {
        let (likely, rest): (Vec<_>, Vec<_>) =
            gists.iter().partition(|(id, _)| method_clues.contains(id));
        likely
            .into_iter()
            .try_for_each(|(&id, gist)| self.clue(id, gist))?;
        let deck = self.deck.clone();
        rest.into_iter()
            .try_for_each(|(&id, gist)| self.clue(id, gist))?;
        self.deck = deck;
        Some(())
    }

    fn hour_slots(&self, hour: Hour) -> Slots {
        Slots::default().with("hour", self.plot.night.name(hour).as_str())
    }

    /// Returns a clue name such as `Voss on nine`, for what a person says about an hour.
    fn account_name(&self, who: PersonId, hour: Hour) -> String {
        format!(
            "{} on {}",
            self.surname(who),
            self.plot
                .night
                .name(hour)
                .as_str()
                .split(' ')
                .next()
                .unwrap_or_default()
        )
    }

    fn venue_slots(&mut self, place: PlaceId, hour: Hour) -> Option<Slots> {
        let venue = self.venues.get(&place)?;
        Some(
            self.hour_slots(hour)
                .with("place", &venue.name)
                .with("did", self.rng.pick(&venue.did)?),
        )
    }

    /// Puts an observation into words. `how` is `said` for a keeper, or `noted` for a written
    /// record.
    fn describe(&mut self, how: &str, seen: Observation, slots: Slots) -> Option<String> {
        let (list, slots) = match seen {
            Observation::Count(count) => (
                "count",
                slots.with("count", *COUNTS.get(usize::from(count))?),
            ),
            Observation::Marked {
                mark,
                side,
                is_there,
            } => (
                if is_there { "someone" } else { "nobody" },
                slots.with("mark", self.marks.get(mark)?.sides.get(side)?),
            ),
            Observation::Named { who, is_there } => (
                if is_there { "there" } else { "away" },
                slots.and(&self.slots_for(who)),
            ),
        };
        self.say(&format!("{how}_{list}"), &slots)
    }

    fn clue(&mut self, id: ClueId, gist: &ClueKind) -> Option<()> {
        let plot = self.plot;
        let none = Slots::default();
        let night = &plot.night;
        let [neighbor, passer] = plot.witnesses();
        let (name, text): (String, String) = match *gist {
            ClueKind::Trace(at) => self
                .traces
                .get(at)
                .map(|it| (it.name.clone(), self.slots.fill(&it.seen)))?,
            ClueKind::Statements => ("the statements".to_owned(), self.statements()),
            ClueKind::Means => self
                .marks
                .get(1)
                .map(|it| (it.name.clone(), it.means.clone()))?,
            ClueKind::Planted => (
                format!("{}'s property", self.surname(plot.pair[0])),
                self.say_about(plot.pair[0], "planted", &none)?,
            ),
            ClueKind::Dossier(unlike) => {
                (self.slots.fill("the file on {alias}"), self.dossier(unlike))
            }
            ClueKind::Column => ("the city column".to_owned(), self.column()?),
            ClueKind::Key(who, has_it) | ClueKind::Grievance(who, has_it) => {
                let name = self.surname(who);
                self.script.clues.get_mut(&id)?.topic = Some(Name::clipped(&name));
                if matches!(gist, ClueKind::Key(..)) {
                    (
                        format!("{name}'s key"),
                        self.say_about(who, if has_it { "has_key" } else { "no_key" }, &none)?,
                    )
                } else {
                    let motive = self
                        .slots_for(who)
                        .fill(&self.roles.get(who.0 as usize)?.motive);
                    (
                        format!("{name}'s grievance"),
                        format!(
                            "{motive}\n{}",
                            self.say_about(who, if has_it { "sore" } else { "made_up" }, &none)?
                        ),
                    )
                }
            }
            ClueKind::Twist => self.twist(plot.twist?)?,
            ClueKind::Heard => (
                format!("what {} heard", self.surname(neighbor)),
                self.say("heard", &self.hour_slots(plot.hour))?,
            ),
            ClueKind::Caller(who, hour) => (
                format!("what {} saw", self.surname(neighbor)),
                self.say_about(who, "caller", &self.hour_slots(hour))?,
            ),
            ClueKind::Keeper(place, hour, ref seen) => {
                let mut said = Vec::new();
                for &it in seen {
                    let slots = self.venue_slots(place, hour)?;
                    said.push(self.describe("said", it, slots)?);
                }
                let said = if said.is_empty() {
                    self.say("vague", &self.hour_slots(hour))?
                } else {
                    said.join(" ")
                };
                (
                    self.account_name(*night.keepers.get(&place)?, hour),
                    format!("“{said}”"),
                )
            }
            ClueKind::Record(place, needs, noted) => {
                let record = self.venues.get(&place)?.records
                    [usize::from(needs != RequiredRoll::Nothing)]
                .clone();
                let slots = self
                    .venue_slots(place, noted.map(|it| it.0).unwrap_or_default())?
                    .with("record", &record);
                match noted {
                    Some((_, seen)) => (record, self.describe("noted", seen, slots)?),
                    None => (record, self.say("blank", &slots)?),
                }
            }
            ClueKind::Account { by, who, hour } => {
                let slots = self
                    .venue_slots(night.claim(by, hour)?, hour)?
                    .and(&who.map(|who| self.slots_for(who)).unwrap_or_default());
                (
                    self.account_name(by, hour),
                    format!(
                        "“{}”",
                        self.say(if who.is_some() { "vouches" } else { "alone" }, &slots)?
                    ),
                )
            }
            ClueKind::Sighting(who) => {
                let topic = self.surname(who);
                // An informant can confirm more alibis than an ordinary passer-by.
                let is_watched =
                    self.has_informant && !plot.liars_at(plot.hour).has(who) && self.rng.coin();
                let clue = self.script.clues.get_mut(&id)?;
                if is_watched && clue.facts.is_empty() {
                    clue.facts
                        .push(Fact::exactly(1, SuspectSet::one(who), plot.hour));
                }
                clue.topic = Some(Name::clipped(&topic));
                let place = match clue.facts.first() {
                    Some(Fact::Elsewhere { .. }) => Some(&self.secrets.get(&who)?.haunt),
                    Some(_) => Some(&self.venues.get(&night.claim(who, plot.hour)?)?.name),
                    None => None,
                };
                let slots = self
                    .hour_slots(plot.hour)
                    .with("place", place.cloned().unwrap_or_default());
                (
                    format!("{} on {topic}", self.surname(passer)),
                    format!(
                        "“{}”",
                        self.say_about(
                            who,
                            if place.is_some() {
                                "sighted"
                            } else {
                                "unsighted"
                            },
                            &slots
                        )?
                    ),
                )
            }
            ClueKind::Confession(who, hour) => {
                let mut lines = vec![self.say_about(who, "breaks", &none)?];
                let owned = match self.secrets.get(&who).copied() {
                    Some(secret) => {
                        lines.push(
                            self.slots_for(who)
                                .fill(&format!("What {{he}} has been hiding is {}.", secret.gist)),
                        );
                        let list = if plot.last_two().has(who) {
                            "unseen"
                        } else {
                            "owns_up"
                        };
                        format!(
                            "{} {}",
                            self.slots_for(who).fill(&secret.admits),
                            self.say_about(who, list, &self.hour_slots(hour))?
                        )
                    }
                    None => self.say_about(who, "called", &self.hour_slots(hour))?,
                };
                (
                    format!("{}'s second story", self.surname(who)),
                    format!("{}\n“{owned}”", lines.join(" ")),
                )
            }
            ClueKind::Haunt(who, hour) => {
                let secret = *self.secrets.get(&who)?;

                (
                    secret.clue.clone(),
                    format!(
                        "{}\n{}",
                        self.slots_for(who).fill(&secret.proof),
                        self.say_about(who, "holds", &self.hour_slots(hour))?
                    ),
                )
            }
        };
        let clue = self.script.clues.get_mut(&id)?;
        clue.name = Name::clipped(&name);
        clue.text = Some(Prose::clipped(&text));
        Some(())
    }

    fn statements(&self) -> String {
        let night = &self.plot.night;
        let mut lines = Vec::new();
        for hour in night.all_hours() {
            let claims = self
                .venues
                .iter()
                .map(|(&place, it)| (night.claimants(place, hour), it))
                .filter(|(suspects, _)| !suspects.is_empty());
            let claims = claims.map(|(suspects, it)| {
                format!(
                    "{} at {}",
                    series(suspects.iter().map(|who| self.surname(who)), "and"),
                    it.name
                )
            });
            lines.push(format!(
                "**{}**: {}.",
                capitalized(night.name(hour).as_str()),
                joined(claims, "; ")
            ));
        }
        lines.join("\n") + "\n" + ALIBI_RULES
    }

    /// Lists the mastermind's known traits, and then one habit of each suspect to compare with
    /// them.
    fn dossier(&mut self, unlike: SuspectSet) -> String {
        let traits = Vec::from_iter(
            self.learnt
                .iter()
                .filter_map(|&at| self.words.town.traits.get(at)),
        );
        let learnt = joined(traits.iter().map(|it| self.slots.fill(&it.learnt)), " ");
        let dealt = self.rng.shuffled(traits).into_iter().cycle();
        let habits = self
            .plot
            .night
            .suspects()
            .iter()
            .zip(dealt)
            .map(|(who, it)| {
                self.slots_for(who).fill(if unlike.has(who) {
                    &it.unlike
                } else {
                    &it.like
                })
            });
        format!(
            "{learnt}\nThe squad has been through the suspects' lives.\n{}",
            joined(habits, " ")
        )
    }

    /// Writes one news item for each hour. The real trace's item falls at the hour of the crime.
    fn column(&mut self) -> Option<String> {
        let mut others = 1..;
        let mut items = Vec::new();
        for hour in self.plot.night.all_hours() {
            let trace = *self.traces.get(if hour == self.plot.hour {
                0
            } else {
                others.next()?
            })?;
            let slots = self
                .hour_slots(hour)
                .with("news", self.slots.fill(&trace.news));
            items.push(self.say("news", &slots)?);
        }
        Some(items.join(" "))
    }

    /// Returns the name and the text of the clue that reveals the twist.
    fn twist(&mut self, twist: Twist) -> Option<(String, String)> {
        let plot = self.plot;
        let [one, other] = self.plot.pair;
        let place = plot.night.claim(
            one,
            if twist == Twist::Frame {
                Hour(0)
            } else {
                plot.hour
            },
        )?;
        let slots = self
            .venue_slots(place, Hour(0))?
            .with("other", self.surname(other))
            .with("keeper", self.surname(*plot.night.keepers.get(&place)?));
        let name = match twist {
            Twist::Clock => "the watchmaker's complaint",
            Twist::Coats => "the lost property book",
            Twist::Frame => "the theft report",
            Twist::Staged => "the lab report",
            Twist::Bought => "the bail bond",
            Twist::Couple => "the marriage license",
        };
        Some((
            name.to_owned(),
            self.say_about(
                one,
                &twist.list_name(),
                &slots.with("trace", &self.traces.get(1)?.name),
            )?,
        ))
    }
}
