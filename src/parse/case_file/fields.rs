//! A case's fields as text. The file and the commands that edit a case both go through here.

use std::collections::BTreeMap;

use crate::{
    budget,
    card::{
        refusal::{Refusal, Result, refuse},
        text,
    },
    ids::{ClueId, PersonId, PlaceId},
    parse::{
        levels,
        value::{Value, is_cleared, whole_number},
    },
    rules::{
        case::{
            AllOf, Clue, Lead, MOST_OF_EACH, MOST_TOGETHER, Needs, Person, Place, Script, Source,
        },
        detective::{
            check::Difficulty,
            clock::Span,
            skill::{Skill, Skills},
        },
    },
    text::{
        Name, Phrase, echo, joined,
        names::{
            Miss, fold, {self},
        },
        web_address,
    },
};

/// The keys of a part's prose, which the file gives under headings.
pub const PROSE: &str = "detail";
pub const SECRET: &str = "secret";
/// In bytes: 80 characters of any script, with room for spaces around them.
const LONGEST_NAME: usize = 400;
const MOST_PROOF_STEPS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    Title,
    Place(PlaceId),
    Person(PersonId),
    Clue(ClueId),
    Solution,
}

impl From<Lead> for Part {
    fn from(lead: Lead) -> Self {
        match lead {
            Lead::Search(place) => Self::Place(place),
            Lead::Question(who) => Self::Person(who),
        }
    }
}

impl Part {
    pub const KINDS: [Self; 5] = [
        Self::Title,
        Self::Place(PlaceId(0)),
        Self::Person(PersonId(0)),
        Self::Clue(ClueId(0)),
        Self::Solution,
    ];

    pub fn kind(self) -> &'static str {
        match self {
            Self::Title => "Title",
            Self::Place(_) => "Place",
            Self::Person(_) => "Person",
            Self::Clue(_) => "Clue",
            Self::Solution => "Solution",
        }
    }

    pub fn keys(self) -> &'static [&'static str] {
        match self {
            Self::Title => &["kind", "days", "legwork", "cold", "culprit"],
            Self::Place(_) => &["known", "address", "check", "picture"],
            Self::Person(_) => &[
                "known",
                "suspect",
                "occupation",
                "age",
                "skills",
                "boss",
                "police",
                "address",
                "difficulty",
                "soft spot",
                "when accused",
                "picture",
                "broken by",
            ],
            Self::Clue(_) => &[
                "at",
                "from",
                "confessed by",
                "asked about",
                "found",
                "only after",
                "leads to",
                "picture",
            ],
            Self::Solution => &["proved by"],
        }
    }

    /// The headings under it.
    pub fn further(self) -> &'static [&'static str] {
        if matches!(self, Self::Person(_)) {
            &["says", "confesses", SECRET]
        } else {
            &[SECRET]
        }
    }

    pub fn name(self, script: &Script) -> Option<&Name> {
        match self {
            Self::Title | Self::Solution => Some(&script.title),
            Self::Place(id) => script.name(Lead::Search(id)),
            Self::Person(id) => script.name(Lead::Question(id)),
            Self::Clue(id) => script.clue_name(id),
        }
    }

    /// Adds one of this kind.
    pub fn add(self, script: &mut Script, name: Name) -> Result<Self> {
        if name.as_str().starts_with('#') {
            refuse!("A name cannot start with `#`. Put a word before it.");
        }
        Ok(match self {
            Self::Place(_) if !script.places.is_full() => Self::Place(script.places.add(Place {
                name,
                ..Place::default()
            })),
            Self::Person(_) if !script.people.is_full() => {
                Self::Person(script.people.add(Person {
                    name,
                    ..Person::default()
                }))
            }
            Self::Clue(_) if !script.clues.is_full() => Self::Clue(script.clues.add(Clue {
                name,
                ..Clue::default()
            })),
            _ => refuse!(
                "A case holds {} places, as many people and as many clues. Remove one first.",
                MOST_OF_EACH
            ),
        })
    }
}

/// Prose says "the" where a name may not, and the other way round.
pub fn bare(name: &str) -> String {
    let name = names::identity(name);
    name.strip_prefix("the ")
        .map_or(name.clone(), str::to_owned)
}

/// The names that a field may use.
#[derive(Default)]
pub struct Index(BTreeMap<String, Vec<Entry>>);

/// Parts are listed under their names without accents, so that a name typed either way is found at once.
struct Entry {
    bare: String,
    name: Name,
    part: Part,
}

impl Index {
    pub fn of(script: &Script, parts: impl IntoIterator<Item = Part>) -> Self {
        let mut index = Self::default();
        parts.into_iter().for_each(|part| index.note(script, part));
        index
    }

    pub fn note(&mut self, script: &Script, part: Part) {
        if let Some(name) = part.name(script) {
            let bare = bare(name.as_str());
            self.0.entry(fold(&bare)).or_default().push(Entry {
                bare,
                name: name.clone(),
                part,
            });
        }
    }

    fn like(&self, bare: &str) -> &[Entry] {
        self.0.get(&fold(bare)).map_or(&[], Vec::as_slice)
    }

    /// What a new part of that kind would be confused with. Places and people share their names.
    pub fn rival(&self, kind: Part, name: &str) -> Option<Part> {
        let name = bare(name);
        let is_a_clue = |part| matches!(part, Part::Clue(_));
        self.like(&name)
            .iter()
            .find(|it| it.bare == name && is_a_clue(it.part) == is_a_clue(kind))
            .map(|it| it.part)
    }

    /// The part with this name. Accents may be left out, unless that leaves a choice.
    fn exactly<T>(&self, typed: &str, wanted: impl Fn(Part) -> Option<T>) -> Option<T> {
        let find = |typed: &str| {
            let like = Vec::from_iter(
                self.like(typed)
                    .iter()
                    .filter(|it| wanted(it.part).is_some()),
            );
            wanted(
                like.iter()
                    .find(|it| it.bare == typed || like.len() == 1)?
                    .part,
            )
        };
        if typed.len() > LONGEST_NAME || !budget::spend(3 * names::FOLDING * typed.len()) {
            return None;
        }
        let typed = bare(typed);
        find(&typed).or_else(|| find(typed.strip_suffix('.')?))
    }

    fn one<T>(&self, typed: &str, what: &str, wanted: impl Fn(Part) -> Option<T>) -> Result<T> {
        self.exactly(typed, &wanted).ok_or_else(|| {
            let likely = names::ranked(
                &bare(&crate::text::clip(typed, LONGEST_NAME)),
                self.0
                    .values()
                    .flatten()
                    .filter(|it| wanted(it.part).is_some())
                    .map(|it| (&it.bare, &it.name)),
            );
            let miss = if likely.is_empty() {
                Miss::Unknown
            } else {
                Miss::Near(likely.into_iter().take(3).map(|it| it.1).collect())
            };
            Refusal::miss(
                typed.trim(),
                miss,
                what,
                "Add it to the case, or correct the name.",
            )
        })
    }

    /// Sets with commas between them, and `+` within one. A name may hold either.
    fn sets<T>(
        &self,
        list: &str,
        what: &str,
        wanted: impl Fn(Part) -> Option<T>,
    ) -> Result<Vec<Vec<T>>> {
        let pieces = Vec::from_iter(
            list.split_inclusive([',', '+'])
                .filter(|it| !it.trim().is_empty())
                .take(MOST_OF_EACH * MOST_TOGETHER + 1),
        );
        if pieces.len() > MOST_OF_EACH * MOST_TOGETHER {
            refuse!("That list is too long. Keep it to {}.", MOST_OF_EACH);
        }
        let mut sets = Vec::new();
        let mut set = Vec::new();
        let mut rest = pieces.as_slice();
        while !rest.is_empty() {
            let name = |length: usize| {
                rest[..length]
                    .concat()
                    .trim_end_matches([',', '+'])
                    .to_owned()
            };
            let length = (2..=rest.len().min(4))
                .rev()
                .find(|&it| self.exactly(&name(it), &wanted).is_some())
                .unwrap_or(1);
            set.push(self.one(&name(length), what, &wanted)?);
            if !rest[length - 1].ends_with('+') || length == rest.len() {
                sets.push(std::mem::take(&mut set));
            }
            rest = &rest[length..];
        }
        if sets.len() > MOST_OF_EACH || sets.iter().any(|set| set.len() > MOST_TOGETHER) {
            refuse!(
                "That list is too long. Keep it to {}, with at most {} joined by `+`.",
                MOST_OF_EACH,
                MOST_TOGETHER
            );
        }
        Ok(sets)
    }

    fn person(&self, typed: &str) -> Result<PersonId> {
        self.one(typed, "person", |part| {
            if let Part::Person(id) = part {
                Some(id)
            } else {
                None
            }
        })
    }

    fn place(&self, typed: &str) -> Result<PlaceId> {
        self.one(typed, "place", |part| {
            if let Part::Place(id) = part {
                Some(id)
            } else {
                None
            }
        })
    }

    fn clues(&self, list: &str) -> Result<Vec<Vec<ClueId>>> {
        self.sets(list, "clue", |part| {
            if let Part::Clue(id) = part {
                Some(id)
            } else {
                None
            }
        })
    }

    fn leads(&self, list: &str) -> Result<Vec<Lead>> {
        let lead = |part| match part {
            Part::Place(id) => Some(Lead::Search(id)),
            Part::Person(id) => Some(Lead::Question(id)),
            _ => None,
        };
        Ok(self.sets(list, "place or person", lead)?.concat())
    }
}

fn flag(typed: &str) -> Result<bool> {
    bool::read(typed.trim_end_matches('.'))
        .or_else(|_| refuse!("{} is neither `yes` nor `no`.", echo(typed)))
}

fn picture(typed: &str) -> Result<Phrase> {
    let address = web_address(typed)
        .ok_or_else(|| Refusal::new(text!("A picture is a link that starts with `https://`.")))?;
    Phrase::read(&address)
}

/// `locate L3 N1`, or either half of it.
fn check(typed: &str) -> Result<(Option<Skill>, Option<Difficulty>)> {
    let words = Vec::from_iter(typed.split_whitespace());
    let is_of_the_difficulty = |word: &&str| {
        word.contains(char::is_numeric) || ["l", "level"].contains(&fold(word).as_str())
    };
    let (skill, difficulty) = words.split_at(
        words
            .iter()
            .position(is_of_the_difficulty)
            .unwrap_or(words.len()),
    );
    let [skill, difficulty] =
        [skill, difficulty].map(|words| Some(words.join(" ")).filter(|it| !it.is_empty()));
    Ok((
        skill.as_deref().map(Skill::read).transpose()?,
        difficulty.as_deref().map(Difficulty::read).transpose()?,
    ))
}

fn skills(typed: &str) -> Result<Skills> {
    let mut skills = Skills::default();
    skills.extend(levels::skills(&Phrase::read(typed)?)?);
    Ok(skills)
}

fn count(typed: &str, unit: &str, most: i32) -> Result<u32> {
    whole_number(
        typed.trim_end_matches('s').trim_end_matches(unit).trim(),
        1,
        most,
    )
    .map(i32::unsigned_abs)
}

/// `none` empties a field.
pub fn set(script: &mut Script, index: &Index, part: Part, key: &str, typed: &str) -> Result {
    let given = Some(typed).filter(|it| !it.is_empty() && !is_cleared(it));
    macro_rules! read {
        () => {
            given.map(Value::read).transpose()?
        };
        ($with:expr) => {
            given.map($with).transpose()?
        };
    }
    match part {
        Part::Title => match key {
            "kind" => script.crime = read!(),
            "days" => script.days = read!(|it| count(it, "day", 366)).map(Span::days),
            "legwork" => script.legwork = read!(|it| count(it, "hour", 999)).map(Span::hours),
            "cold" => script.cold = read!(flag) == Some(true),
            "culprit" => script.culprit = read!(|it| index.person(it)),
            SECRET => script.secret = read!(),
            _ => script.briefing = read!(),
        },
        Part::Solution => match key {
            "proved by" if script.proved_by.len() >= MOST_PROOF_STEPS => {
                refuse!("A proof has at most {} steps.", MOST_PROOF_STEPS)
            }
            "proved by" => script
                .proved_by
                .extend(read!(|it| index.clues(it)).map(|sets| sets.concat())),
            SECRET => script.solution_secret = read!(),
            _ => script.solution = read!(),
        },
        Part::Place(id) => {
            let place = script.places.entry(id).or_default();
            match key {
                "known" => place.known = read!(flag) == Some(true),
                "address" => place.address = read!(),
                "check" => (place.skill, place.difficulty) = read!(check).unwrap_or_default(),
                "picture" => place.picture = read!(picture),
                SECRET => place.secret = read!(),
                _ => place.look = read!(),
            }
        }
        Part::Person(id) => {
            let person = script.people.entry(id).or_default();
            match key {
                "known" => person.known = read!(flag) == Some(true),
                "suspect" => person.suspect = read!(flag) == Some(true),
                "occupation" => person.occupation = read!(),
                "age" => person.age = read!(),
                "skills" => person.skills = read!(skills).unwrap_or_default(),
                "boss" => person.boss = read!(flag) == Some(true),
                "police" => person.police = read!(),
                "address" => person.address = read!(),
                "difficulty" => person.difficulty = read!(),
                "soft spot" => person.soft_spot = read!(),
                "when accused" => (person.when_accused, person.reacts) = (read!(), None),
                "picture" => person.picture = read!(picture),
                "broken by" => *person.broken_by = read!(|it| index.clues(it)).unwrap_or_default(),
                "says" => person.says = read!(),
                "confesses" => person.confesses = read!(),
                SECRET => person.secret = read!(),
                _ => person.look = read!(),
            }
        }
        Part::Clue(id) => {
            let clue = script.clues.entry(id).or_default();
            match key {
                "at" => clue.source = read!(|it| index.place(it)).map(Source::At),
                "from" => clue.source = read!(|it| index.person(it)).map(Source::From),
                "confessed by" => {
                    clue.source = read!(|it| index.person(it)).map(Source::ConfessedBy)
                }
                "asked about" => clue.topic = read!(),
                "found" => clue.needs = read!(Needs::read).unwrap_or_default(),
                "only after" => {
                    *clue.after = read!(|it| index.clues(it))
                        .into_iter()
                        .flatten()
                        .map(AllOf)
                        .collect()
                }
                "leads to" => *clue.leads_to = read!(|it| index.leads(it)).unwrap_or_default(),
                "picture" => clue.picture = read!(picture),
                SECRET => clue.secret = read!(),
                _ => clue.text = read!(),
            }
        }
    }
    Ok(())
}

/// Nothing, for a field at its default.
pub fn get(script: &Script, part: Part, key: &str) -> Option<String> {
    fn text(value: &Option<impl Value>) -> Option<String> {
        value.as_ref().map(Value::write)
    }
    let yes = |is_so: bool| is_so.then(|| "yes".to_owned());
    let name = |part: Part| part.name(script).map(Value::write);
    let clues = |clues: &[ClueId], between| {
        joined(clues.iter().filter_map(|&it| name(Part::Clue(it))), between)
    };
    let found = match part {
        Part::Title => match key {
            "kind" => text(&script.crime),
            "days" => script.days.map(|it| it.takes(Span::DAY).to_string()),
            "legwork" => script
                .legwork
                .map(|it| format!("{} hours", it.takes(Span::HOUR))),
            "cold" => yes(script.cold),
            "culprit" => name(Part::Person(script.culprit?)),
            SECRET => text(&script.secret),
            _ => text(&script.briefing),
        },
        Part::Solution => match key {
            "proved by" => Some(joined(
                script.proved_by.iter().map(|routes| clues(routes, ", ")),
                "\n",
            )),
            SECRET => text(&script.solution_secret),
            _ => text(&script.solution),
        },
        Part::Place(id) => {
            let place = script.places.get(&id)?;
            match key {
                "known" => yes(place.known),
                "address" => text(&place.address),
                "check" => Some(joined(
                    text(&place.skill)
                        .into_iter()
                        .chain(text(&place.difficulty)),
                    " ",
                )),
                "picture" => text(&place.picture),
                SECRET => text(&place.secret),
                _ => text(&place.look),
            }
        }
        Part::Person(id) => {
            let person = script.people.get(&id)?;
            match key {
                "known" => yes(person.known),
                "suspect" => yes(person.suspect),
                "occupation" => text(&person.occupation),
                "age" => text(&person.age),
                "skills" => Some(joined(
                    person
                        .skills
                        .trained()
                        .iter()
                        .map(|(skill, level)| format!("{skill} {level}")),
                    ", ",
                )),
                "boss" => yes(person.boss),
                "police" => text(&person.police),
                "address" => text(&person.address),
                "difficulty" => text(&person.difficulty),
                "soft spot" => text(&person.soft_spot),
                "when accused" => text(&person.when_accused),
                "picture" => text(&person.picture),
                "broken by" => Some(joined(
                    person.broken_by.iter().map(|set| clues(set, " + ")),
                    ", ",
                )),
                "says" => text(&person.says),
                "confesses" => text(&person.confesses),
                SECRET => text(&person.secret),
                _ => text(&person.look),
            }
        }
        Part::Clue(id) => {
            let clue = script.clues.get(&id)?;
            match (key, clue.source) {
                ("at", Some(Source::At(place))) => name(Part::Place(place)),
                ("from", Some(Source::From(who)))
                | ("confessed by", Some(Source::ConfessedBy(who))) => name(Part::Person(who)),
                ("at" | "from" | "confessed by", _) => None,
                ("asked about", _) => text(&clue.topic),
                ("found", _) => text(&Some(clue.needs).filter(|it| *it != Needs::Nothing)),
                ("only after", _) => Some(joined(
                    clue.after.iter().map(|set| clues(&set.0, " + ")),
                    ", ",
                )),
                ("leads to", _) => Some(joined(
                    clue.leads_to.iter().filter_map(|&it| name(it.into())),
                    ", ",
                )),
                ("picture", _) => text(&clue.picture),
                (SECRET, _) => text(&clue.secret),
                _ => text(&clue.text),
            }
        }
    };
    found.filter(|it| !it.is_empty())
}

/// Every place, person and clue.
pub fn parts(script: &Script) -> impl Iterator<Item = Part> {
    script
        .leads()
        .map(Part::from)
        .chain(script.clues.keys().map(|&it| Part::Clue(it)))
}
