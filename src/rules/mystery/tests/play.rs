use super::{super::case::Source, *};
use crate::rules::detective::{check::Outcome, clock::Span};

const EFFORTS: [Effort; 5] = [Effort::Miss, Effort::Fair, Effort::Good, Effort::Fine, Effort::Best];

/// Everything that a roll gives, with more being better.
fn gains(effort: Effort) -> Vec<f64> {
    let minutes = |span: Span| -f64::from(span.in_minutes());
    let talking =
        Approach::ALL.iter().flat_map(|&it| [minutes(effort.questioning(it)), effort.goodwill(it).into()]);
    [minutes(effort.searching()), effort.clues() as f64].into_iter().chain(talking).collect()
}

#[test]
fn a_better_roll_gives_more_and_costs_less() {
    for pair in EFFORTS.windows(2) {
        let (worse, better) = (gains(pair[0]), gains(pair[1]));
        assert!(worse.iter().zip(&better).all(|(worse, better)| worse <= better));
        assert!(worse[0] < better[0] && worse[1] < better[1]);
    }
}

#[test]
fn every_added_die_is_better_on_average() {
    for face in 2..=6 {
        let hit = f64::from(7 - face) / 6.0;
        let expected = |dice: u32| {
            let mut sums = vec![0.0; gains(Effort::Miss).len()];
            for roll in 0..1_u32 << dice {
                let hits = roll.count_ones();
                let chance = hit.powi(hits as i32) * (1.0 - hit).powi((dice - hits) as i32);
                let gains = gains(Effort::new(Outcome::of(dice, hits, 1), hits));
                sums.iter_mut().zip(gains).for_each(|(sum, gain)| *sum += chance * gain);
            }
            sums
        };
        for dice in 1..10 {
            let (fewer, more) = (expected(dice), expected(dice + 1));
            assert!(fewer.iter().zip(&more).all(|(fewer, more)| fewer <= more), "{dice} dice at L{face}");
            assert!(fewer[0] < more[0] && fewer[1] < more[1], "{dice} dice at L{face}");
        }
    }
}

#[test]
fn missing_every_roll_finds_all_but_the_tells_in_twelve_hours_a_day() {
    for mystery in cases(21) {
        let player = Player::new(&mystery).finish(Effort::Miss);
        for (id, clue) in mystery.all_clues() {
            assert_eq!(player.inquiry.has(id), !matches!(clue.source, Source::Tell(_)));
        }
        assert!(24 * player.minutes <= 12 * mystery.time_allowed.in_minutes());
    }
}

#[test]
fn one_die_that_misses_one_roll_in_three_finishes_in_eight_hour_shifts() {
    for mystery in cases(21) {
        let mut player = Player::new(&mystery);
        let mut rolls = [Effort::Miss, Effort::Fair, Effort::Fair].into_iter().cycle();
        while player.step(rolls.next().unwrap()) {}
        assert!(3 * player.minutes <= mystery.time_allowed.in_minutes());
    }
}

#[test]
fn checks_are_n1_with_a_soft_spot_easier_and_a_cold_case_harder() {
    for (size, cold, level) in [(Size::Short, false, 3), (Size::Short, true, 4), (Size::Long, true, 5)] {
        let mystery = generate(Crime::CarCrash, size, cold, 3, &[]).unwrap();
        let inquiry = Inquiry::default();
        assert_eq!(
            inquiry.search_check(&mystery, PlaceId(0)).unwrap().difficulty.to_string(),
            format!("L{level} N1")
        );
        for &approach in Approach::ALL {
            let check = inquiry.question_check(&mystery, PersonId(0), approach).unwrap();
            let soft = approach == mystery.people[0].numbers().soft_spot;
            assert_eq!(
                (check.skill.name(), check.difficulty.level()),
                (approach.name(), level - u32::from(soft))
            );
        }
    }
}

#[test]
fn what_is_hidden_is_refused_like_what_does_not_exist() {
    let mystery = case(Crime::Robbery, Size::Evening, 5);
    let mut inquiry = Inquiry::default();
    let (place, witness) = (PlaceId(mystery.places.len() - 1), PersonId(mystery.people.len() - 1));
    for place in [place, PlaceId(999)] {
        assert_eq!(inquiry.search_check(&mystery, place), Err(Refused::Unknown));
        assert_eq!(inquiry.search(&mystery, place, Effort::Best), Err(Refused::Unknown));
    }
    for who in [witness, PersonId(999)] {
        assert_eq!(inquiry.question(&mystery, who, Approach::Lie, Effort::Best), Err(Refused::Unknown));
        assert_eq!(inquiry.accuse(&mystery, who, None), Err(Refused::Unknown));
    }
    for clue in [ClueId(0), ClueId(999)] {
        assert_eq!(inquiry.confront(&mystery, clue, PersonId(0)), Err(Refused::Unknown));
        assert_eq!(inquiry.accuse(&mystery, PersonId(0), Some(clue)), Err(Refused::Unknown));
    }
    assert_eq!(inquiry, Inquiry::default());
}

#[test]
fn a_place_or_witness_comes_onto_the_board_only_when_the_text_names_it() {
    for mystery in cases(21) {
        let mut player = Player::new(&mystery);
        let first = player.inquiry.board(&mystery);
        while player.step(Effort::Fair) {
            let board = player.inquiry.board(&mystery);
            let places = board.places.iter().filter(|it| !first.places.contains(it)).map(|(_, it)| &it.name);
            let people = board.people.iter().filter(|it| first.people.iter().all(|old| old.0 != it.0));
            for name in places.chain(people.map(|(_, it, _)| &it.name)) {
                assert!(
                    player.text.to_lowercase().contains(&name.as_str().to_lowercase()),
                    "{name}\n{}",
                    player.text
                );
            }
        }
    }
}

#[test]
fn wrong_evidence_costs_an_hour_and_goodwill() {
    let mystery = case(Crime::Murder, Size::Short, 0);
    let (mut inquiry, who) = (Inquiry::default(), PersonId(0));
    let look = inquiry.search(&mystery, PlaceId(0), Effort::Fair).unwrap().clues[0].id;
    assert_eq!(inquiry.search(&mystery, PlaceId(0), Effort::Fair), Err(Refused::Exhausted));
    assert_eq!(inquiry.confront(&mystery, look, who), Err(Refused::Unheard));
    inquiry.question(&mystery, who, Approach::Charm, Effort::Miss).unwrap();
    let (answer, finding) = inquiry.confront(&mystery, look, who).unwrap();
    assert!(matches!(answer, Response::Shrugs(_)));
    assert_eq!(finding, Finding { time: Span::hours(1), goodwill: -1, ..Finding::default() });

    let mut done = Player::new(&mystery).finish(Effort::Fair).inquiry;
    assert_eq!(done.confront(&mystery, look, who), Err(Refused::AlreadyBroken));
    assert_eq!(done.confront(&mystery, look, PersonId(4)), Err(Refused::NotASuspect));
}

#[test]
fn a_report_that_sinks_an_alibi_is_not_the_wrong_evidence() {
    let mystery = cases(40).find(|it| !it.given.is_empty()).unwrap();
    let mut inquiry = Player::new(&mystery).finish(Effort::Fair).inquiry;
    let culprit = mystery.solution.culprit;
    let claim = mystery.people[culprit.0].file.as_ref().unwrap().as_str();
    let venue = claim.trim_start_matches("Claims to have been at ").split(',').next().unwrap();
    let report =
        inquiry.board(&mystery).clues.into_iter().find(|it| it.text.as_str().contains(venue)).unwrap();
    let (answer, finding) = inquiry.confront(&mystery, report.id, culprit).unwrap();
    assert!(matches!(answer, Response::Rattled(_)) && finding.goodwill == 0);
}

#[test]
fn one_accusation_closes_the_case_and_tells_the_truth() {
    let mystery = case(Crime::Vice, Size::Evening, 2);
    let culprit = mystery.solution.culprit;
    let done = Player::new(&mystery).finish(Effort::Fair).inquiry;
    let proved = |mut inquiry: Inquiry, clue| match inquiry.accuse(&mystery, culprit, clue).unwrap() {
        Guilt::Guilty { proved, .. } => proved,
        Guilt::Innocent => panic!("the culprit is innocent"),
    };
    let key = ClueId(mystery.clues.len() - 1);
    assert_eq!(
        [None, Some(key), Some(ClueId(0))].map(|clue| proved(done.clone(), clue)),
        [true, true, false]
    );
    assert!(!proved(Inquiry::default(), None));

    let mut wrong = Inquiry::default();
    assert_eq!(wrong.accuse(&mystery, PersonId(culprit.0 ^ 1), None), Ok(Guilt::Innocent));
    assert_eq!(wrong.accuse(&mystery, culprit, None), Err(Refused::Closed));
    assert_eq!(wrong.search(&mystery, PlaceId(0), Effort::Fair), Err(Refused::Closed));
    assert_eq!(wrong.board(&mystery).leads, []);
    let truth = wrong.spoil(&mystery);
    assert_eq!((truth.culprit, truth.chain.len(), truth.innocents.len()), (culprit, 3, 5));
    assert!(truth.chain.iter().all(|link| link.found.is_empty() && link.missed.len() >= 3));
    assert!(done.spoil(&mystery).chain.iter().all(|link| link.missed.is_empty()));
}
