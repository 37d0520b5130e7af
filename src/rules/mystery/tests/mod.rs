//! These tests check that generated cases are fair, solvable and varied. `figures` measures the
//! same things over many more seeds.

mod figures;
mod reader;

use std::collections::BTreeSet;

use super::{CaseOptions, City, generate, rng::SeededRng};
use crate::{
    ids::{CharacterId, ClueId, PersonId},
    rules::{
        case::{
            Accusation, Ask, Case, ClueOrigin, Crime, Effort, Lead, Origin, Progress, Proof,
            Script, Size,
            effort::{RIGHT_EVIDENCE, TRAVEL_TIME},
            method::{self, Move},
            night::{Fact, SuspectSet},
            reasoning,
        },
        detective::check::Outcome,
        safety::{Avoided, SafetyTopic},
    },
    text::vocabulary::Vocabulary,
};

fn order(seed: u32, size: Size) -> CaseOptions {
    CaseOptions {
        kind: Crime::ALL[seed as usize % 5],
        size,
        cold: seed % 7 == 6,
        seed,
        avoided: Avoided::default(),
    }
}

fn cases(seeds: u32) -> impl Iterator<Item = Script> {
    (0..seeds).flat_map(|seed| {
        Size::ALL
            .iter()
            .map(move |&size| generate(order(seed, size), None, &[]).unwrap().script)
    })
}

/// Follows the method with every roll missed, choosing each move from the script that `knows`
/// returns. Returns `None` if the method gets stuck or runs out of time.
fn play(script: &Script, knows: impl Fn(&Script, &Progress) -> Script) -> Option<Progress> {
    let mut progress = Progress::default();
    loop {
        match method::next(&knows(script, &progress), &progress)? {
            Move::Accuse => return Some(progress),
            Move::Follow(_, _) if progress.spent >= script.legwork? => return None,
            Move::Follow(ask, _) => {
                progress.follow(script, &ask, Outcome::TotalFailure);
                progress.spent = progress.spent + Effort::Miss.time(None) + TRAVEL_TIME;
            }
            Move::Confront(who, shown) => {
                progress
                    .breaks(script, who, &shown)
                    .then(|| progress.break_lie(script, who, &shown))?;
                progress.spent = progress.spent + RIGHT_EVIDENCE;
            }
        }
    }
}

fn solved(script: &Script) -> Progress {
    play(script, |script, _| script.clone()).unwrap()
}

fn is_fair(script: &Script) -> bool {
    let all = Progress {
        found: script.clues.keys().copied().collect(),
        ..Progress::default()
    };
    let proves = |clues: &[ClueId]| {
        reasoning::suspects_left(script, &all.facts(script, clues)) == [script.culprit.unwrap()]
    };
    let is_gossip = |it: &ClueId| {
        ["'s key", "'s grievance"]
            .iter()
            .any(|end| script.clues[it].name.as_str().ends_with(end))
    };
    let (gossip, alibis): (Vec<_>, Vec<_>) = all.found.iter().partition(|it| is_gossip(it));
    let left = |clues: &[ClueId]| reasoning::suspects_left(script, &all.facts(script, clues)).len();
    let has_two_routes = alibis.iter().all(|&lost| {
        proves(&Vec::from_iter(
            all.found.iter().copied().filter(|&it| it != lost),
        ))
    });
    let needs_the_culprit = script.steps()[1]
        .clues
        .iter()
        .all(|it| script.clues[it].source == script.culprit.map(ClueOrigin::ConfessedBy));
    has_two_routes
        && needs_the_culprit
        && left(&alibis) == 2
        && left(&gossip) >= 2
        && play(script, |script, _| script.clone())
            .is_some_and(|end| end.is_proved(script) && proves(&end.found))
}

fn is_solved_by_reading(script: &Script) -> bool {
    play(script, reader::as_read).is_some_and(|end| {
        let read = reader::as_read(script, &end);
        reasoning::suspects_left(&read, &end.facts(&read, &end.found)) == [script.culprit.unwrap()]
    })
}

/// Returns whether following random leads proves the case in time. Each roll has three dice, and
/// every lie is broken at no cost as soon as the clues allow.
fn is_proved_at_random(script: &Script, rng: &mut SeededRng) -> bool {
    let mut progress = Progress::default();
    while Some(progress.spent) < script.legwork {
        let asks = |lead| match lead {
            Lead::Question(who) if !progress.topics(script, who).is_empty() => progress
                .topics(script, who)
                .into_iter()
                .map(|it| Ask {
                    lead,
                    topic: Some(it.clone()),
                })
                .collect(),
            _ => vec![lead.into()],
        };
        let Some(&lead) = rng.pick(&progress.leads(script)) else {
            break;
        };
        let ask = rng.pick(&asks(lead)).unwrap().clone();
        let successes = (0..3).filter(|_| rng.coin()).count() as u32;
        let outcome = Outcome::of(3, successes, 1);
        progress.follow(script, &ask, outcome);
        progress.spent = progress.spent + Effort::new(outcome, successes).time(None) + TRAVEL_TIME;
        for who in script.night.as_ref().unwrap().suspects().iter() {
            if !progress.broken.contains_key(&who) && progress.breaks(script, who, &progress.found)
            {
                progress.break_lie(script, who, &[]);
            }
        }
    }
    progress.is_proved(script)
}

/// Each guesser is a shortcut that a player might use to name the culprit without reasoning.
const GUESSERS: [&str; 8] = [
    "first",
    "last",
    "most named",
    "most lies",
    "no alibi",
    "odd one out",
    "opposite of the matching pair",
    "whoever one clue names",
];

/// Returns the probability that each guesser names the culprit. Ties are broken at random.
fn guesses(script: &Script) -> [f64; 8] {
    let night = script.night.as_ref().unwrap();
    let culprit = script.culprit.unwrap();
    let clues = || {
        script.clues.values().filter(|it| {
            !matches!(
                it.source,
                Some(crate::rules::case::ClueOrigin::ConfessedBy(_))
            )
        })
    };
    let hour = clues()
        .flat_map(|it| &it.facts)
        .find_map(|it| {
            if let Fact::DoneAt(hour) = it {
                Some(*hour)
            } else {
                None
            }
        })
        .unwrap();
    let names = |text: &Option<crate::text::Prose>, who| {
        text.as_ref()
            .unwrap()
            .as_str()
            .contains(script.people[&who].name.as_str().split(' ').nth(1).unwrap())
    };
    let marks = |who| {
        Vec::from_iter(
            script.people[&who]
                .look
                .as_ref()
                .unwrap()
                .as_str()
                .split('.')
                .next()
                .unwrap()
                .split(", "),
        )
    };
    let alike = |who, other| {
        marks(who)
            .iter()
            .zip(marks(other))
            .filter(|(one, other)| **one == *other)
            .count()
    };
    let twins = |who| {
        night
            .suspects()
            .iter()
            .filter(|&other| alike(who, other) == 2)
            .count() as i64
    };
    let contradicts =
        |fact: &Fact, who| matches!(*fact, Fact::Present { among, most: 0, .. } if among.has(who));
    let everyone = night.suspects();
    let scores: [&dyn Fn(PersonId) -> i64; 8] = [
        &|who| -(who.0 as i64),
        &|who| who.0 as i64,
        &|who| clues().filter(|it| names(&it.text, who)).count() as i64,
        &|who| {
            clues()
                .flat_map(|it| &it.facts)
                .filter(|it| contradicts(it, who))
                .count() as i64
        },
        &|who| {
            -i64::from(
                night
                    .claimants(night.claim(who, hour).unwrap(), hour)
                    .count(),
            )
        },
        &|who| -twins(who),
        &|who| {
            everyone
                .iter()
                .filter(|&other| twins(other) > 1 && alike(who, other) == 0)
                .count()
                .min(1) as i64
        },
        &|who| {
            clues()
                .filter(|it| {
                    it.topic.is_none()
                        && everyone
                            .iter()
                            .filter(|&other| names(&it.text, other))
                            .eq([who])
                })
                .count()
                .min(1) as i64
        },
    ];
    scores.map(|score| {
        let best = everyone.iter().map(score).max();
        let tied = SuspectSet::from_iter(everyone.iter().filter(|&who| Some(score(who)) == best));
        f64::from(u8::from(tied.has(culprit))) / f64::from(tied.count())
    })
}

/// Generates `count` short cases in one city. Each is solved by the method and ends in an arrest.
fn campaign(seed: u32, count: u32) -> Vec<(Case, Progress)> {
    let mut city = City::default();
    let mut played = Vec::new();
    let mut names = Vec::<String>::new();
    for at in 0..count {
        let order = CaseOptions {
            avoided: Avoided::default(),
            kind: city.next_kind(Some(Crime::Robbery), Avoided::default(), 0),
            size: Size::Short,
            cold: false,
            seed: seed * 100 + at,
        };
        let mut case = generate(
            order,
            Some(&mut city),
            &Vec::from_iter(names.iter().map(String::as_str)),
        )
        .unwrap();
        for (&who, person) in case.script.people.iter() {
            case.progress
                .sheets
                .entry(who)
                .or_insert(CharacterId(names.len() as u64));
            names.push(person.name.as_str().to_owned());
        }
        case.accusation = Some(Accusation {
            who: case.script.culprit.unwrap(),
            proof: Proof::Cited,
        });
        city.remember(&case, true, false);
        let end = solved(&case.script);
        played.push((case, end));
    }
    played
}

/// Returns the sentences that a player following the method would read, without names, numbers or
/// pronouns.
fn sentences((Case { script, origin, .. }, end): &(Case, Progress)) -> Vec<String> {
    let looks = end.visited.iter().flat_map(|lead| match lead {
        Lead::Search(place) => [&script.places[place].look, &None],
        Lead::Question(who) => [&script.people[who].look, &script.people[who].says],
    });
    let texts = [&script.briefing, &script.solution]
        .into_iter()
        .chain(looks)
        .chain(end.found.iter().map(|it| &script.clues[it].text))
        .flatten()
        .map(|it| it.as_str());
    let prize = if let Origin::Generated { prize, .. } = origin {
        prize
    } else {
        &None
    };
    let lines = [&script.people[&script.culprit.unwrap()].reacts, prize]
        .into_iter()
        .flatten()
        .map(|it| it.as_str());
    let masked = "he him his she her himself herself one two three four six seven eight nine ten eleven none";
    let is_a_name = |word: &str| {
        script
            .people
            .values()
            .any(|it| it.name.as_str().split(' ').any(|name| name == word))
    };
    let mask = |sentence: &str| {
        let words = sentence
            .split(|c: char| !c.is_alphabetic())
            .filter(|it| !it.is_empty())
            .enumerate();
        let kept = words.filter(|&(at, it)| {
            let is_masked = is_a_name(it)
                || (at > 0 && it.starts_with(char::is_uppercase))
                || masked.split(' ').any(|word| word.eq_ignore_ascii_case(it));
            !is_masked
        });
        Vec::from_iter(kept.map(|it| it.1)).join(" ")
    };
    texts
        .chain(lines)
        .flat_map(|text| text.split(['.', '?', '!', '\n']))
        .map(mask)
        .filter(|it| it.contains(' '))
        .collect()
}

/// Returns the share of a tenth case's sentences that also appeared in the nine cases before it.
fn share_read_before(seed: u32) -> f64 {
    let played = Vec::from_iter(campaign(seed, 10).iter().map(sentences));
    let earlier = BTreeSet::from_iter(played[..9].iter().flatten());
    let tenth = &played[9];
    tenth.iter().filter(|it| earlier.contains(it)).count() as f64 / tenth.len() as f64
}

#[test]
fn every_case_is_fair_and_is_solved_from_its_words_alone() {
    for script in cases(20) {
        assert!(
            is_fair(&script) && is_solved_by_reading(&script),
            "{}",
            serde_json::to_string_pretty(&script).unwrap()
        );
    }
}

#[test]
fn a_case_without_its_hour_is_neither_fair_nor_readable() {
    let mut script = cases(1).next().unwrap();
    for clue in script
        .clues
        .values_mut()
        .filter(|it| it.name.as_str() == "the city column")
    {
        clue.facts = Vec::new();
        clue.text = Some(crate::text::Prose::clipped("No news."));
    }
    assert!(!is_fair(&script) && !is_solved_by_reading(&script));
}

#[test]
fn every_slot_is_filled_and_every_clue_name_is_unique() {
    for script in cases(30).chain(campaign(1, 7).into_iter().map(|it| it.0.script)) {
        let json = serde_json::to_string(&script).unwrap();
        assert!(
            !json
                .split('{')
                .skip(1)
                .any(|rest| rest.starts_with(char::is_alphabetic)),
            "{json}"
        );
        assert_eq!(
            BTreeSet::from_iter(script.clues.values().map(|it| &it.name)).len(),
            script.clues.len(),
            "{json}"
        );
        assert_eq!(crate::limit::check(&script), Ok(()));
    }
}

#[test]
fn a_trace_is_named_in_its_own_news_and_no_other() {
    let traces = &super::prose::WORDS
        .without(Avoided::default())
        .unwrap()
        .town
        .traces;
    for trace in traces {
        let key = trace.name.rsplit(' ').next().unwrap();
        let news = traces
            .iter()
            .filter(|it| it.news.split([' ', ',']).any(|word| word == key));
        assert!(news.map(|it| &it.name).eq([&trace.name]), "{}", trace.name);
    }
}

#[test]
fn no_name_rhymes() {
    for person in cases(40).flat_map(|it| it.people.values().cloned().collect::<Vec<_>>()) {
        let (first, last) = person.name.as_str().split_once(' ').unwrap();
        assert!(
            !last.ends_with(&first[first.len().saturating_sub(3)..]),
            "{}",
            person.name
        );
    }
}

#[test]
fn a_campaign_sees_every_kind_of_crime_before_any_comes_twice() {
    assert_eq!(
        BTreeSet::from_iter(campaign(4, 5).iter().map(|it| it.0.script.crime)).len(),
        5
    );
}

#[test]
fn another_night_changes_neither_the_culprit_nor_whether_they_are_the_loneliest() {
    let settled = (0..40).map(|seed| {
        let rng = &mut SeededRng::new(seed);
        let mut nights = super::plot::PlotSource::new(Size::Long, None, rng);
        let plots = Vec::from_iter((0..600).filter_map(|_| nights.draw(rng)));
        let kinds = BTreeSet::from_iter(
            plots
                .iter()
                .map(|it| (it.culprit, it.as_lonely_as_culprit().min(4))),
        );
        assert!(plots.len() > 1 && kinds.len() == 1, "{seed}: {kinds:?}");
        plots[0].as_lonely_as_culprit() > 0
    });
    assert_eq!(BTreeSet::from_iter(settled), BTreeSet::from([false, true]));
}

#[test]
fn the_same_seed_gives_the_same_case() {
    assert!(cases(3).eq(cases(3)));
}

#[test]
fn evidence_breaks_a_statement_exactly_when_no_night_fits_both() {
    let mut rng = SeededRng::new(1);
    for script in cases(12).filter(|it| it.night.as_ref().unwrap().claims.len() == 4) {
        let night = script.night.as_ref().unwrap();
        let all = Progress {
            found: script.clues.keys().copied().collect(),
            ..Progress::default()
        };
        let is_about_claims = |it: &ClueId| {
            script.clues[it].facts.iter().any(|fact| {
                matches!(
                    fact,
                    Fact::Present { .. } | Fact::Vouches { .. } | Fact::Elsewhere { .. }
                )
            })
        };
        for _ in 0..30 {
            let shown = Vec::from_iter(
                rng.shuffled(all.found.iter().copied().filter(is_about_claims))
                    .into_iter()
                    .take(3),
            );
            // `world` has two bits for each suspect: the hour that they lie about, or 3 for no lie.
            let fits = |world: u32, who: PersonId| {
                let lie = |who: PersonId| (world >> (2 * who.0) & 3) as u8;
                let there = |suspects: SuspectSet, hour: super::super::case::night::Hour| {
                    suspects.iter().filter(|&it| lie(it) != hour.0).count() as u8
                };
                let holds = |&(_, fact): &(ClueId, Fact)| match fact {
                    Fact::Present {
                        among,
                        hour,
                        least,
                        most,
                    } => (least..=most).contains(&there(among, hour)),
                    Fact::Vouches { by, who, hour } => there(by, hour) <= there(who, hour),
                    Fact::Elsewhere { who, hour } => there(who, hour) == 0,
                    _ => true,
                };
                lie(who) == 3 && all.facts(&script, &shown).iter().all(holds)
            };
            for who in night.suspects().iter() {
                assert_eq!(
                    all.breaks(&script, who, &shown),
                    !(0..256).any(|world| fits(world, who)),
                    "{shown:?} against {who}"
                );
            }
        }
    }
}

#[test]
fn five_proofs_lead_to_a_reckoning_with_returning_suspects() {
    let played = campaign(2, 7);
    let has_the_file = |(case, _): &(Case, Progress)| {
        case.script
            .clues
            .values()
            .any(|it| it.name.as_str().starts_with("the file on"))
    };
    assert_eq!(
        Vec::from_iter(played.iter().map(has_the_file)),
        [false, false, false, false, false, true, false]
    );
    let earlier = BTreeSet::from_iter(
        played[..5]
            .iter()
            .flat_map(|it| it.0.script.people.values().map(|it| &it.name)),
    );
    assert!(
        played[5]
            .0
            .script
            .people
            .values()
            .any(|it| it.suspect && earlier.contains(&it.name))
    );
    assert!(is_solved_by_reading(&played[5].0.script));
}

#[test]
fn a_suspect_who_comes_back_does_not_keep_a_job_that_the_last_case_gave_them() {
    let played = campaign(2, 12);
    let mut jobs = std::collections::BTreeMap::new();
    let mut returns = 0;
    for person in played
        .iter()
        .flat_map(|it| it.0.script.people.values())
        .filter(|it| it.suspect)
    {
        let job = person.occupation.as_ref().unwrap().as_str();
        if let Some(first) = jobs.insert(&person.name, job) {
            assert!(
                job.ends_with(first)
                    && ["formerly ", "a ", "an "]
                        .iter()
                        .any(|it| job.starts_with(it)),
                "{first}: {job}"
            );
            returns += 1;
        }
    }
    assert!(returns > 2);
}

#[test]
fn a_confession_about_an_hour_removes_that_topic() {
    for script in cases(2) {
        let mut progress = solved(&script);
        let culprit = script.culprit.unwrap();
        progress
            .found
            .retain(|it| script.clues[it].source != Some(ClueOrigin::From(culprit)));
        progress.broken.clear();
        let before = progress.topics(&script, culprit).len();
        progress.break_lie(&script, culprit, &[]);
        assert_eq!(progress.topics(&script, culprit).len(), before - 1);
    }
}

#[test]
fn no_premise_secret_or_twist_comes_twice_running() {
    let parts = |(Case { script, .. }, _): &(Case, Progress)| {
        let is_dealt = |it: &&crate::rules::case::Clue| {
            it.facts.contains(&Fact::Twist)
                || it
                    .facts
                    .iter()
                    .any(|it| matches!(it, Fact::Elsewhere { .. }))
        };
        let clues = script
            .clues
            .values()
            .filter(is_dealt)
            .filter(|it| it.topic.is_none())
            .map(|it| it.name.clone());
        BTreeSet::from_iter(clues.chain(script.places.values().take(1).map(|it| it.name.clone())))
    };
    assert!(
        campaign(3, 35)
            .windows(2)
            .all(|pair| parts(&pair[0]).is_disjoint(&parts(&pair[1])))
    );
}

#[test]
fn a_tenth_case_is_mostly_new() {
    let share = (0..4).map(share_read_before).sum::<f64>() / 4.0;
    assert!(share <= 0.25, "{share}");
}

#[test]
fn no_case_touches_on_what_its_table_avoids() {
    let traits = |avoided| {
        super::prose::WORDS
            .without(avoided)
            .unwrap()
            .town
            .traits
            .len()
    };
    for (seed, avoided) in (0..).zip(Avoided::all_sets()) {
        // A series stores its traits by position, so avoiding a topic must not remove any.
        assert_eq!(traits(avoided), traits(Avoided::default()));
        let mut city = City::default();
        for &kind in Crime::ALL
            .iter()
            .filter(|&&it| it != Crime::Vice || !avoided.has(SafetyTopic::Drugs))
        {
            let order = CaseOptions {
                kind,
                avoided,
                ..order(seed, Size::Evening)
            };
            let script = generate(order, Some(&mut city), &[]).unwrap().script;
            assert!(
                avoided.allows(&serde_json::to_string(&script).unwrap().replace("\\n", " ")),
                "{order:?}"
            );
        }
    }
}
