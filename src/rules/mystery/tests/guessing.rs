//! Ways of naming the culprit without deducing anything.

use std::collections::{BTreeMap, BTreeSet};

use super::{super::reader::words, *};

/// What a guesser can see of one suspect.
struct Seen {
    guilty: bool,
    /// Every line that names them.
    own_text: String,
    measures: [(&'static str, usize); 7],
}

fn look(player: &Player) -> Vec<Seen> {
    let seen = player.mystery.suspects().map(|(who, person)| {
        let (text, name) = (&player.text, surname(person));
        let own_text: String = text.lines().filter(|line| line.contains(name)).collect();
        let measures = [
            ("place in the list", who.0),
            ("times named", text.matches(name).count()),
            ("last mention", text.rfind(name).unwrap()),
            ("length of text", own_text.len()),
            ("length of name", person.name.as_str().len()),
            ("place in the alphabet", name.as_bytes()[0].into()),
            ("age", person.age.into()),
        ];
        Seen { guilty: who == player.mystery.solution.culprit, own_text, measures }
    });
    seen.collect()
}

/// The guesses that are more than four standard deviations from chance.
fn telling_guesses(cases: &[Vec<Seen>]) -> Vec<String> {
    let chance = 1.0 / cases[0].len() as f64;
    let mut telling = Vec::new();
    let mut judge = |guess: String, cases: &[Vec<Seen>], score: &dyn Fn(&Seen) -> f64| {
        let right = |case: &&Vec<Seen>| {
            let scored = case.iter().map(|seen| (score(seen), seen.guilty));
            scored.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
        };
        let (count, rate) =
            (cases.len() as f64, cases.iter().filter(right).count() as f64 / cases.len() as f64);
        println!("  {guess}: {:.1}%", rate * 100.0);
        if (rate - chance).abs() > 4.0 * (chance * (1.0 - chance) / count).sqrt() {
            telling.push(guess);
        }
    };
    for (index, (measure, _)) in cases[0][0].measures.iter().enumerate() {
        judge(format!("greatest {measure}"), cases, &|seen| seen.measures[index].1 as f64);
        judge(format!("least {measure}"), cases, &|seen| -(seen.measures[index].1 as f64));
    }

    // Learn from half of the cases which words go with guilt, and try that on the rest.
    let vocabulary =
        |seen: &Seen| words(&seen.own_text).split(' ').map(str::to_owned).collect::<BTreeSet<_>>();
    let (learning, trying) = cases.split_at(cases.len() / 2);
    let mut counts: BTreeMap<String, (f64, f64)> = BTreeMap::new();
    for seen in learning.iter().flatten() {
        for word in vocabulary(seen) {
            let (guilty, all) = counts.entry(word).or_default();
            *guilty += f64::from(u8::from(seen.guilty));
            *all += 1.0;
        }
    }
    let weight = |(guilty, all): &(f64, f64)| ((guilty + 20.0 * chance) / (all + 20.0) / chance).ln();
    judge("wording".into(), trying, &|seen| {
        vocabulary(seen).iter().filter_map(|it| counts.get(it)).map(weight).sum()
    });
    telling
}

fn check(size: Size, count: u64) {
    let (mut opening, mut ending) = (Vec::new(), Vec::new());
    for seed in 0..count {
        let mystery = case(Crime::ALL[seed as usize % 5], size, seed);
        let player = Player::new(&mystery);
        opening.push(look(&player));
        ending.push(look(&player.finish(Effort::Fair)));
    }
    for (stage, cases) in [("in the opening", opening), ("with everything found", ending)] {
        println!("{size}, {stage}");
        assert_eq!(telling_guesses(&cases), [""; 0], "{size}, {stage}");
    }
}

#[test]
fn no_guess_from_order_wording_length_or_mentions_beats_chance() {
    for (size, count) in [(Size::Short, 80), (Size::Evening, 30)] {
        check(size, count);
    }
}

#[test]
#[ignore = "30,000 cases: run it in release"]
fn no_guess_beats_chance_in_ten_thousand_cases() {
    Size::ALL.iter().for_each(|&size| check(size, 10_000));
}

#[test]
fn a_planted_giveaway_would_be_noticed() {
    let leaky = (0..80).map(|seed| {
        let mystery = case(Crime::Arson, Size::Short, seed);
        let mut player = Player::new(&mystery);
        player.text += &format!("{} sweats.\n", surname(&mystery.people[mystery.solution.culprit.0]));
        look(&player)
    });
    let telling = telling_guesses(&leaky.collect::<Vec<_>>());
    assert!(
        ["greatest times named", "wording"].iter().all(|guess| telling.iter().any(|it| it == guess)),
        "{telling:?}"
    );
}
