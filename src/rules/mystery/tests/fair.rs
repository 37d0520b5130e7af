use std::time::Instant;

use super::{
    super::{
        case::{Fact, Source},
        solver::{Clues, Solver},
    },
    *,
};

fn read_and_solve(count: u64) {
    for (n, mystery) in cases(count).enumerate() {
        let player = Player::new(&mystery).finish(if n % 2 == 0 { Effort::Miss } else { Effort::Fair });
        let culprit = mystery.people[mystery.solution.culprit.0].name.as_str();
        assert_eq!(player.suspects_left(), [culprit], "{}", player.text);
    }
}

#[test]
fn a_reader_of_the_text_alone_solves_every_case() {
    read_and_solve(21);
}

#[test]
#[ignore = "10,000 cases: run it in release"]
fn a_reader_of_the_text_alone_solves_ten_thousand_cases() {
    read_and_solve(10_000);
}

#[test]
fn each_clue_says_in_words_just_what_the_solver_takes_from_it() {
    for mystery in cases(21) {
        let (solver, opening) = (Solver::new(&mystery), Player::new(&mystery).text);
        let about_culprit =
            |clue: &case::Clue| clue.facts.iter().any(|it| matches!(it, Fact::CulpritLacks(_)));
        // A clue alone clears nobody, so read each with all those of the other sort.
        for (id, clue) in mystery.all_clues().filter(|(_, clue)| !clue.facts.is_empty()) {
            let same_thread = |it: &case::Clue| {
                it.facts.iter().any(|fact| clue.facts.iter().any(|own| own.thread() == fact.thread()))
            };
            let others = mystery
                .all_clues()
                .filter(|(_, it)| about_culprit(it) != about_culprit(clue) && same_thread(it));
            let known: Vec<_> = others.chain([(id, clue)]).collect();
            let text = known.iter().fold(opening.clone(), |text, (_, it)| text + it.text.as_str() + "\n");
            let player = Player { text, ..Player::new(&mystery) };
            let left = solver.left(Clues::of(known.iter().map(|(id, _)| *id)));
            let left: Vec<&str> = left.iter().map(|who| mystery.people[who.0].name.as_str()).collect();
            assert_eq!(player.suspects_left(), left, "{}", player.text);
        }
    }
}

#[test]
fn nobody_is_cleared_until_a_lie_is_broken() {
    for mystery in cases(21) {
        let confessions =
            mystery.all_clues().filter(|(_, clue)| matches!(clue.source, Source::Confession(_)));
        let solver = Solver::new(&mystery);
        let known = solver.findable(Clues::of(confessions.map(|(id, _)| id)));
        assert_eq!(solver.left(known).len(), mystery.suspects().count());
    }
}

#[test]
fn each_way_of_being_unfair_is_noticed() {
    let fair = cases(20).find(|it| it.size == Size::Short && it.given.is_empty()).unwrap();
    let broken = |spoil: &dyn Fn(&mut Mystery)| {
        let mut mystery = fair.clone();
        spoil(&mut mystery);
        fairness(&mystery).unwrap_err()
    };
    let is_key = |clue: &case::Clue| matches!(clue.facts.first(), Some(Fact::CulpritLacks(_)));
    let (last, all_facts) = (fair.clues.len() - 1, solver::facts(&fair));
    let (confession, _) =
        fair.all_clues().find(|(_, it)| matches!(it.source, Source::Confession(_))).unwrap();

    assert_eq!(broken(&|it| it.people[0].lie = None), Unfair::TooFewSuspects);
    assert_eq!(broken(&|it| it.clues.resize(Clues::MOST + 1, fair.clues[0].clone())), Unfair::TooManyClues);
    assert_eq!(broken(&|it| it.clues[last].after = vec![ClueId(last)]), Unfair::OutOfReach);
    assert_eq!(broken(&|it| it.places.clear()), Unfair::OutOfReach);
    assert_eq!(broken(&|it| it.clues[confession.0].after.clear()), Unfair::NoLie);
    assert_eq!(broken(&|it| it.solution.culprit.0 ^= 1), Unfair::Unsolvable);
    assert_eq!(broken(&|it| it.clues[0].facts = all_facts.clone()), Unfair::OneClueIsEnough);
    assert_eq!(broken(&|it| it.clues[last].facts.clear()), Unfair::TooFewRoutes);
    let one_gate = |it: &mut Mystery| {
        it.clues.iter_mut().filter(|clue| is_key(clue)).for_each(|clue| clue.after = vec![confession]);
    };
    assert_eq!(broken(&one_gate), Unfair::Fragile);
}

#[test]
fn a_seed_gives_the_same_case_and_it_survives_storage() {
    for (mystery, again) in cases(21).zip(cases(21)) {
        assert_eq!(mystery, again);
        let stored = serde_json::to_string(&mystery).unwrap();
        assert_eq!(serde_json::from_str::<Mystery>(&stored).unwrap(), mystery);
        assert!(stored.len() < 32_000, "{} bytes", stored.len());
    }
}

#[test]
fn names_in_use_are_avoided_and_change_nothing_else() {
    let first = case(Crime::Murder, Size::Long, 7);
    let taken: Vec<&str> = first.people.iter().map(|person| person.name.as_str()).collect();
    let second = generate(Crime::Murder, Size::Long, false, 7, &taken).unwrap();
    for person in &second.people {
        assert!(
            person
                .name
                .as_str()
                .split(' ')
                .all(|word| taken.iter().all(|name| !name.split(' ').any(|it| it == word)))
        );
    }
    let plot = |it: &Mystery| {
        (it.solution.culprit, it.clues.iter().map(|clue| clue.facts.clone()).collect::<Vec<_>>())
    };
    assert_eq!(plot(&first), plot(&second));
}

#[test]
fn there_are_names_even_when_every_name_is_taken() {
    let casting = &super::super::prose::WORDS.as_ref().unwrap().cast;
    let firsts = casting.men.iter().chain(&casting.women);
    let all: Vec<String> =
        firsts.flat_map(|first| casting.surnames.iter().map(move |last| format!("{first} {last}"))).collect();
    let taken: Vec<&str> = all.iter().map(String::as_str).collect();
    let mystery = generate(Crime::Vice, Size::Long, false, u64::MAX, &taken).unwrap();
    assert!(mystery.people.iter().all(|person| !taken.contains(&person.name.as_str())));
}

#[test]
#[ignore = "150,000 cases: run it in release"]
fn ten_thousand_seeds_of_every_kind_are_fair() {
    const SEEDS: u32 = 10_000;
    for &size in Size::ALL {
        for &kind in Crime::ALL {
            let started = Instant::now();
            // `generate` refuses a case that `fairness` does not pass.
            let fair =
                (0..SEEDS).filter(|&seed| generate(kind, size, false, seed.into(), &[]).is_ok()).count();
            println!("{size} {kind}: {fair} of {SEEDS} fair, {:.0?} each", started.elapsed() / SEEDS);
            assert_eq!(fair, SEEDS as usize);
        }
        let sample: Vec<Mystery> =
            (0..500).map(|seed| case(Crime::ALL[seed as usize % 5], size, seed)).collect();
        let stored: Vec<String> = sample.iter().map(|it| serde_json::to_string(it).unwrap()).collect();
        let started = Instant::now();
        assert!(stored.iter().all(|it| serde_json::from_str::<Mystery>(it).is_ok()));
        let parsing = started.elapsed() / 500;
        let mean = |of: &dyn Fn(&Mystery) -> u32| sample.iter().map(of).sum::<u32>() / 500;
        println!(
            "{size}: {} bytes, parsed in {parsing:.0?}; {} moves to find everything; {} hours allowed",
            stored.iter().map(String::len).sum::<usize>() / 500,
            mean(&|it| Player::new(it).finish(Effort::Fair).moves),
            mean(&|it| it.time_allowed.in_minutes() / 60),
        );
    }
}
