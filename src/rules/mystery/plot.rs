//! This module draws what really happened in a generated case: who is guilty, where each suspect
//! claims to have been, who lies about which hour, and what the twist is.

use super::rng::SeededRng;
use crate::{
    ids::{PersonId, PlaceId},
    rules::case::{
        Size,
        night::{CrimeNight, Hour, SuspectSet},
    },
    text::Name,
};

pub const SCENE: PlaceId = PlaceId(0);
pub const NEWSPAPER: PlaceId = PlaceId(1);
pub const RECORDS: PlaceId = PlaceId(2);
const HOURS: [&str; 6] = ["six", "seven", "eight", "nine", "ten", "eleven"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Twist {
    /// One place's clock is an hour fast.
    Clock,
    /// Two suspects swapped coats, so witnesses confuse them.
    Coats,
    /// What was found at the scene had been stolen from its owner.
    Frame,
    /// One of two traces at the scene was faked.
    Staged,
    /// A witness will say anything for one suspect.
    Bought,
    /// Two suspects will say anything for each other.
    Couple,
}

pub const TWISTS: [Option<Twist>; 7] = [
    None,
    Some(Twist::Clock),
    Some(Twist::Coats),
    Some(Twist::Frame),
    Some(Twist::Staged),
    Some(Twist::Bought),
    Some(Twist::Couple),
];

pub struct Plot {
    pub size: Size,
    pub night: CrimeNight,
    pub culprit: PersonId,
    /// This innocent suspect also lies about the hour of the crime, and has no second story that can
    /// be checked. Only the want of a key or a grievance clears them.
    pub rival: PersonId,

    /// This is the hour of the crime.
    pub hour: Hour,
    /// This lists each liar, including the culprit, with the hour they lie about. It is sorted by
    /// id.
    pub lies: Vec<(PersonId, Hour)>,
    /// This innocent suspect visited the scene before the crime, and lies about the visit.
    pub caller: Option<PersonId>,
    /// A mark is a visible feature with two alternatives, called sides. For each of the case's two
    /// marks, this holds the suspects who have the first side.
    pub marks: [SuspectSet; 2],
    pub twist: Option<Twist>,
    /// The twist involves one or both of these suspects. They are drawn without regard to guilt,
    /// except that the victim of a frame is innocent.
    pub pair: [PersonId; 2],
}

pub fn suspect_count(size: Size) -> usize {
    match size {
        Size::Short => 4,
        Size::Evening => 6,
        Size::Long => 8,
    }
}

/// This draws the candidate plots for one case. Two things that a player could guess from are fixed
/// once, so that rejecting plots cannot bias them: the culprit's position in the list, and how many
/// suspects claim as little company as the culprit at the hour of the crime.
pub struct PlotSource {
    size: Size,
    twist: Option<Twist>,
    culprit: usize,
    loneliest: Option<usize>,
}

impl PlotSource {
    pub fn new(size: Size, twist: Option<Twist>, rng: &mut SeededRng) -> Self {
        Self {
            size,
            twist,
            culprit: rng.below(suspect_count(size)),
            loneliest: None,
        }
    }

    pub fn draw(&mut self, rng: &mut SeededRng) -> Option<Plot> {
        let plot = Plot::draw(self, rng)?;
        let loneliest = plot.as_lonely_as_culprit().min(4);
        (loneliest == *self.loneliest.get_or_insert(loneliest)).then_some(plot)
    }
}

impl Plot {
    /// Draws a random plot, or returns `None` if the twist does not fit the claims that were drawn.
    fn draw(
        &PlotSource {
            size,
            culprit,
            twist,
            ..
        }: &PlotSource,
        rng: &mut SeededRng,
    ) -> Option<Self> {
        let count = suspect_count(size);
        let hours = if size == Size::Short { 3 } else { 4 };
        let culprit = PersonId(culprit as u64);
        let venues = Vec::from_iter((0..count as u64 / 2).map(|at| PlaceId(RECORDS.0 + 1 + at)));
        let mut night = CrimeNight {
            keepers: venues
                .iter()
                .copied()
                .zip((count as u64..).map(PersonId))
                .collect(),
            ..CrimeNight::default()
        };
        night.hours.extend(
            HOURS[rng.below(HOURS.len() - hours + 1)..][..hours]
                .iter()
                .map(|it| Name::clipped(&format!("{it} o'clock"))),
        );
        night.groundwork = [SCENE, NEWSPAPER]
            .into_iter()
            .chain(twist.map(|_| RECORDS))
            .collect();
        for _ in 0..count {
            night.claims.push(
                (0..hours)
                    .map(|_| rng.pick(&venues).copied())
                    .collect::<Option<Vec<_>>>()?
                    .into(),
            );
        }
        let everyone = night.suspects();
        // A frame starts with a theft in the first hour, which everybody tells the truth about.
        let open = Vec::from_iter(
            night
                .all_hours()
                .skip(usize::from(twist == Some(Twist::Frame))),
        );
        let hour = *rng.pick(&open)?;
        let others = Vec::from_iter(open.into_iter().filter(|&it| it != hour));
        let innocents = rng.shuffled((everyone - SuspectSet::one(culprit)).iter());
        let rival = *innocents.first()?;
        let mut lies = vec![(culprit, hour)];
        for (at, &who) in innocents
            .iter()
            .take(if size == Size::Short {
                2
            } else {
                2 + rng.below(2)
            })
            .enumerate()
        {
            let is_at_the_hour = at == 0 || (at == 1 && size != Size::Short && rng.coin());
            lies.push((
                who,
                if is_at_the_hour {
                    hour
                } else {
                    *rng.pick(&others)?
                },
            ));
        }
        let caller = lies
            .iter()
            .find(|it| it.1 < hour)
            .map(|it| it.0)
            .filter(|_| rng.coin());
        lies.sort();
        let marks = [count / 2, count - count / 3].map(|many| {
            rng.shuffled(everyone.iter())
                .into_iter()
                .take(many)
                .collect::<SuspectSet>()
        });
        let [one, other, ..] = rng.shuffled(everyone.iter())[..] else {
            return None;
        };
        let fits = match twist {
            Some(Twist::Clock) => {
                night.fast = night.claim(one, hour);
                others.iter().any(|&later| later > hour)
            }
            Some(Twist::Coats) => marks[0].has(one) != marks[0].has(other),
            Some(Twist::Frame) => {
                // The theft clears whoever was elsewhere, so the last two and half of the rest are there.
                let theft = night.claim(one, Hour(0))?;
                for who in innocents.iter().take(count / 2).chain([&culprit]) {
                    *night.claims.get_mut(who.0 as usize)?.first_mut()? = theft;
                }
                one != culprit && one != rival
            }
            Some(Twist::Couple) => night.claim(one, hour) == night.claim(other, hour),
            _ => true,
        };
        fits.then_some(Self {
            size,
            night,
            culprit,
            rival,
            hour,
            lies,
            caller,
            marks,
            twist,
            pair: [one, other],
        })
    }

    /// Returns how many suspects claim the least company at the hour of the crime, or 0 if the
    /// culprit is not one of them.
    pub fn as_lonely_as_culprit(&self) -> usize {
        let night = &self.night;
        let company = |who| {
            night
                .claim(who, self.hour)
                .map(|place| night.claimants(place, self.hour).count())
        };
        let all = Vec::from_iter(night.suspects().iter().map(company));
        let least = all
            .iter()
            .min()
            .filter(|&&least| least == company(self.culprit));
        all.iter().filter(|&it| Some(it) == least).count()
    }

    /// Returns the two suspects whom no alibi clears.
    pub fn last_two(&self) -> SuspectSet {
        SuspectSet::from_iter([self.culprit, self.rival])
    }

    pub fn liars_at(&self, hour: Hour) -> SuspectSet {
        self.lies
            .iter()
            .filter(|it| it.1 == hour)
            .map(|it| it.0)
            .collect()
    }

    /// Returns the suspects whom a witness would see with that side of a mark, after any coat swap.
    pub fn seen_with(&self, mark: usize, side: usize) -> SuspectSet {
        let mut first = self.marks[mark];
        if mark == 0 && self.twist == Some(Twist::Coats) {
            let swapped = SuspectSet::from_iter(self.pair);
            first = (first - swapped) | (swapped - first);
        }
        if side == 0 {
            first
        } else {
            self.night.suspects() - first
        }
    }

    /// Returns the venue whose keeper has been bought, if the case has that twist.
    pub fn bought_venue(&self) -> Option<PlaceId> {
        self.night
            .claim(self.pair[0], self.hour)
            .filter(|_| self.twist == Some(Twist::Bought))
    }

    /// Returns the two witnesses who keep no venue: a neighbour of the scene, and a passer-by.
    pub fn witnesses(&self) -> [PersonId; 2] {
        [0, 1].map(|at| PersonId((self.night.claims.len() + self.night.keepers.len() + at) as u64))
    }

    /// Returns the place where a liar's second story can be checked. The caller needs none, and
    /// nobody can vouch for the last two.
    pub fn haunt(&self, who: PersonId) -> Option<PlaceId> {
        let at = self
            .lies
            .iter()
            .filter(|it| Some(it.0) != self.caller && !self.last_two().has(it.0))
            .position(|it| it.0 == who)?;
        Some(PlaceId(
            RECORDS.0 + 1 + (self.night.keepers.len() + at) as u64,
        ))
    }
}
