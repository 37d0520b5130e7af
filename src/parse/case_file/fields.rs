//! This module converts the fields of a case to and from text. Both the case file and the commands
//! that edit a case use it.

use super::index::Index;
use crate::{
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
            AllOf, Clue, ClueOrigin, Fate, Lead, MOST_OF_EACH, Person, Place, ProofStep,
            RequiredRoll, Script,
        },
        detective::{
            check::Difficulty,
            clock::Span,
            skill::{Skill, Skills},
        },
    },
    text::{
        Name, Phrase, Prose, joined,
        names::{self, fold},
        quoted, web_address,
    },
};

/// This key and [`SECRET`] name a part's public prose and its GM's notes. A file gives those as
/// paragraphs, and not as `key: value` lines.
pub const PROSE: &str = "detail";
pub const SECRET: &str = "secret";
const MOST_PROOF_STEPS: usize = 50;

/// This identifies one section of a case. Where only the kind of part matters, the id is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CasePart {
    Title,
    Place(PlaceId),
    Person(PersonId),
    Clue(ClueId),
    Solution,
}

impl From<Lead> for CasePart {
    fn from(lead: Lead) -> Self {
        match lead {
            Lead::Search(place) => Self::Place(place),
            Lead::Question(who) => Self::Person(who),
        }
    }
}

impl CasePart {
    /// This lists one part of each kind, with dummy ids.
    pub const KINDS: [Self; 5] = [
        Self::Title,
        Self::Place(PlaceId(0)),
        Self::Person(PersonId(0)),
        Self::Clue(ClueId(0)),
        Self::Solution,
    ];

    pub fn kind_name(self) -> &'static str {
        match self {
            Self::Title => "Title",
            Self::Place(_) => "Place",
            Self::Person(_) => "Person",
            Self::Clue(_) => "Clue",
            Self::Solution => "Solution",
        }
    }

    /// Returns the keys of the fields that a case file lists under this part's heading, in order.
    pub fn keys(self) -> Vec<&'static str> {
        fn of<T>(fields: &[Field<T>]) -> Vec<&'static str> {
            fields.iter().map(|it| it.key).collect()
        }
        let mut keys = match self {
            Self::Title => of(TITLE),
            Self::Place(_) => of(PLACE),
            Self::Person(_) => of(PERSON),
            Self::Clue(_) => of(CLUE),
            Self::Solution => of(SOLUTION),
        };
        keys.retain(|key| *key != PROSE && !self.subheadings().contains(key));
        keys
    }

    /// Returns the keys of the subheadings that this part may have.
    pub fn subheadings(self) -> &'static [&'static str] {
        match self {
            Self::Person(_) => &["says", "confesses", SECRET],
            Self::Solution => &[
                "the culprit answers",
                "hand them in",
                "bury it",
                "trade on it",
                SECRET,
            ],
            _ => &[SECRET],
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

    /// Adds a new place, person or clue of the same kind as `self`, and returns it.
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

/// Normalises a name for comparison. A leading "the" is dropped, since writers often add or omit
/// it.
pub fn normalised(name: &str) -> String {
    let name = names::identity(name);
    name.strip_prefix("the ")
        .map_or(name.clone(), str::to_owned)
}

/// Returns every place, person and clue.
pub fn parts(script: &Script) -> impl Iterator<Item = CasePart> {
    script
        .leads()
        .map(CasePart::from)
        .chain(script.clues.keys().map(|&it| CasePart::Clue(it)))
}

fn flag(typed: &str) -> Result<bool> {
    bool::read(typed.trim_end_matches('.'))
        .or_else(|_| refuse!("{} is neither `yes` nor `no`.", quoted(typed)))
}

fn picture(typed: &str) -> Result<Phrase> {
    let address = web_address(typed)
        .ok_or_else(|| Refusal::new(text!("A picture is a link that starts with `https://`.")))?;
    Phrase::read(&address)
}

/// Parses a check such as `locate L3 N1`. Either the skill or the difficulty may be left out.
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

/// This describes one field of a part: its key in a case file, and how it is shown and set as text.
struct Field<T> {
    key: &'static str,
    get: fn(&T, &Script) -> Option<String>,
    /// The text is `None` where the field is to be emptied.
    set: fn(&mut T, Option<&str>, &Index) -> Result,
}

/// Defines a field from its key and the struct field that holds it.
macro_rules! field {
    // The field holds an optional value, which is parsed like a command option of that type.
    ($key:expr, $field:ident) => {
        field!($key, $field, Value::read)
    };
    ($key:expr, $field:ident, flag) => {
        field!(
            $key,
            |it, _| it.$field.then(|| "yes".to_owned()),
            |it, typed, _| it.$field = read(typed, flag)? == Some(true)
        )
    };
    // The field holds sets of clues, any one of which is enough.
    ($key:expr, $field:ident, sets) => {
        field!(
            $key,
            |it, script| Some(joined(
                it.$field.iter().map(|set| clues(script, set, " + ")),
                ", "
            )),
            |it, typed, index| *it.$field = read(typed, |it| index.clues(it))?.unwrap_or_default()
        )
    };
    ($key:expr, $field:ident, $read:expr) => {
        field!($key, |it, _| text(&it.$field), |it, typed, _| it.$field =
            read(typed, $read)?)
    };
    // The field has its own getter and setter.
    ($key:expr, $get:expr, |$it:ident, $typed:ident, $index:pat_param| $set:expr) => {
        Field {
            key: $key,
            get: $get,
            set: |$it, $typed, $index| {
                $set;
                Ok(())
            },
        }
    };
}

/// Defines one of the three fields that say where a clue comes from.
macro_rules! source {
    ($key:expr, $source:ident, $part:ident, $find:ident) => {
        field!(
            $key,
            |it, script| if let ClueOrigin::$source(id) = it.source? {
                name(script, CasePart::$part(id))
            } else {
                None
            },
            |it, typed, index| it.source =
                read(typed, |it| index.$find(it))?.map(ClueOrigin::$source)
        )
    };
}

const TITLE: &[Field<Script>] = &[
    field!("kind", crime),
    field!(
        "days",
        |it, _| Some(it.days?.div_ceil(Span::DAY).to_string()),
        |it, typed, _| it.days = read(typed, |it| count(it, "day", 366))?.map(Span::days)
    ),
    field!(
        "legwork",
        |it, _| Some(format!("{} hours", it.legwork?.div_ceil(Span::HOUR))),
        |it, typed, _| it.legwork = read(typed, |it| count(it, "hour", 999))?.map(Span::hours)
    ),
    field!("cold", cold, flag),
    field!("hard topics", hard_topics),
    field!(
        "culprit",
        |it, _| name(it, CasePart::Person(it.culprit?)),
        |it, typed, index| it.culprit = read(typed, |it| index.person(it))?
    ),
    field!(PROSE, briefing),
    field!(SECRET, secret),
];

const PLACE: &[Field<Place>] = &[
    field!("known", known, flag),
    field!("locked", locked, flag),
    field!("opened by", opened_by, sets),
    field!("address", address),
    field!(
        "check",
        |it, _| Some(joined(
            text(&it.skill).into_iter().chain(text(&it.difficulty)),
            " "
        )),
        |it, typed, _| (it.skill, it.difficulty) = read(typed, check)?.unwrap_or_default()
    ),
    field!("picture", picture, picture),
    field!(PROSE, look),
    field!(SECRET, secret),
];

const PERSON: &[Field<Person>] = &[
    field!("known", known, flag),
    field!("locked", locked, flag),
    field!("opened by", opened_by, sets),
    field!("suspect", suspect, flag),
    field!("occupation", occupation),
    field!("age", age),
    field!(
        "skills",
        |it, _| Some(joined(
            it.skills
                .trained()
                .iter()
                .map(|(skill, level)| format!("{skill} {level}")),
            ", "
        )),
        |it, typed, _| it.skills = read(typed, skills)?.unwrap_or_default()
    ),
    field!("boss", boss, flag),
    field!("police", police),
    field!("address", address),
    field!("difficulty", difficulty),
    field!("soft spot", soft_spot),
    field!(
        "when accused",
        |it, _| text(&it.when_accused),
        |it, typed, _| (it.when_accused, it.reacts) = (read(typed, Value::read)?, None)
    ),
    field!("picture", picture, picture),
    field!("broken by", broken_by, sets),
    field!(PROSE, look),
    field!("says", says),
    field!("confesses", confesses),
    field!(SECRET, secret),
];

const CLUE: &[Field<Clue>] = &[
    source!("at", At, Place, place),
    source!("from", From, Person, person),
    source!("confessed by", ConfessedBy, Person, person),
    field!("asked about", topic),
    field!(
        "found",
        |it, _| (it.needs != RequiredRoll::Nothing).then(|| it.needs.write()),
        |it, typed, _| it.needs = read(typed, Value::read)?.unwrap_or_default()
    ),
    field!(
        "only after",
        |it, script| Some(joined(
            it.after.iter().map(|set| clues(script, &set.0, " + ")),
            ", "
        )),
        |it, typed, index| *it.after = read(typed, |it| index.clues(it))?
            .into_iter()
            .flatten()
            .map(AllOf)
            .collect()
    ),
    field!(
        "leads to",
        |it, script| Some(joined(
            it.leads_to.iter().filter_map(|&it| name(script, it.into())),
            ", "
        )),
        |it, typed, index| *it.leads_to = read(typed, |it| index.leads(it))?.unwrap_or_default()
    ),
    field!("picture", picture, picture),
    field!(PROSE, text),
    field!(SECRET, secret),
];

/// Defines the field that holds the ending for one fate.
macro_rules! ending {
    ($key:expr, $fate:ident) => {
        field!(
            $key,
            |it, _| it.endings.get(&Fate::$fate).map(Value::write),
            |it, typed, _| match read(typed, Prose::read)? {
                Some(text) => drop(it.endings.insert(Fate::$fate, text)),
                None => drop(it.endings.remove(&Fate::$fate)),
            }
        )
    };
}

const SOLUTION: &[Field<Script>] = &[
    // Each line of this field adds one step to the proof.
    field!(
        "proved by",
        |it, _| Some(joined(
            it.proved_by.iter().map(|step| write_step(it, step)),
            "\n"
        )),
        |it, typed, index| {
            if it.proved_by.len() >= MOST_PROOF_STEPS {
                refuse!("A proof has at most {} steps.", MOST_PROOF_STEPS);
            }
            it.proved_by.extend(read(typed, |it| read_step(it, index))?)
        }
    ),
    field!(PROSE, solution),
    field!("the culprit answers", last_words),
    ending!("hand them in", HandedIn),
    ending!("bury it", Buried),
    ending!("trade on it", Traded),
    field!(SECRET, solution_secret),
];

/// Parses a step such as `The hour: the stub, the chart`. A clue's own name may have a colon, so
/// the whole text is tried as a list of clues first.
fn read_step(typed: &str, index: &Index) -> Result<ProofStep> {
    let (name, sets) = match (index.clues(typed), typed.split_once(':')) {
        (Err(_), Some((name, ""))) => refuse!(
            "List the clues that show it, as in `{}: the ticket stub`.",
            name
        ),
        (Err(_), Some((name, list))) => (Some(Name::read(name)?), index.clues(list.trim())?),
        (whole, _) => (None, whole?),
    };
    Ok(ProofStep {
        name,
        clues: sets.concat(),
    })
}

fn write_step(script: &Script, step: &ProofStep) -> String {
    joined(
        text(&step.name)
            .into_iter()
            .chain([clues(script, &step.clues, ", ")]),
        ": ",
    )
}

fn read<T>(typed: Option<&str>, with: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
    typed.map(with).transpose()
}

fn text(value: &Option<impl Value>) -> Option<String> {
    value.as_ref().map(Value::write)
}

fn name(script: &Script, part: CasePart) -> Option<String> {
    part.name(script).map(Value::write)
}

fn clues(script: &Script, clues: &[ClueId], between: &str) -> String {
    joined(script.clue_names(clues), between)
}

/// Returns the field with this key. Any other key means the part's prose.
fn find<'a, T>(fields: &'a [Field<T>], key: &str) -> Option<&'a Field<T>> {
    [key, PROSE]
        .iter()
        .find_map(|&key| fields.iter().find(|it| it.key == key))
}

/// Sets a field from what was typed. The word `none` empties it.
pub fn set(script: &mut Script, index: &Index, part: CasePart, key: &str, typed: &str) -> Result {
    let typed = Some(typed).filter(|it| !it.is_empty() && !is_cleared(it));
    match part {
        CasePart::Title => find(TITLE, key).map(|it| (it.set)(script, typed, index)),
        CasePart::Place(id) => {
            find(PLACE, key).map(|it| (it.set)(script.places.entry(id).or_default(), typed, index))
        }
        CasePart::Person(id) => {
            find(PERSON, key).map(|it| (it.set)(script.people.entry(id).or_default(), typed, index))
        }
        CasePart::Clue(id) => {
            find(CLUE, key).map(|it| (it.set)(script.clues.entry(id).or_default(), typed, index))
        }
        CasePart::Solution => find(SOLUTION, key).map(|it| (it.set)(script, typed, index)),
    }
    .unwrap_or(Ok(()))
}

/// Returns a field as text, or `None` if it has its default value.
pub fn get(script: &Script, part: CasePart, key: &str) -> Option<String> {
    match part {
        CasePart::Title => (find(TITLE, key)?.get)(script, script),
        CasePart::Place(id) => (find(PLACE, key)?.get)(script.places.get(&id)?, script),
        CasePart::Person(id) => (find(PERSON, key)?.get)(script.people.get(&id)?, script),
        CasePart::Clue(id) => (find(CLUE, key)?.get)(script.clues.get(&id)?, script),
        CasePart::Solution => (find(SOLUTION, key)?.get)(script, script),
    }
    .filter(|it| !it.is_empty())
}
