//! These tests check how typed rolls are parsed, which are refused, and the odds of plain dice.

use proptest::prelude::*;

use super::*;
use crate::{
    parse::value::MOST_MODIFIER,
    rules::{
        detective::skill::Skill,
        dice::LoadedDice,
        plain::{DiceExpr, DiceTerm, Goal, Keep, Operator, PlainRoll, Range, Reroll},
        seeded,
        story::ability::Ability,
    },
};

fn read(line: &str) -> (Subject, Option<u32>, Option<u32>) {
    let typed = parse(line).unwrap();
    (
        Subject::find(&typed.words, Rules::Both).unwrap(),
        typed.level,
        typed.number,
    )
}

fn sum(line: &str) -> DiceExpr {
    parse(line).unwrap().plain.unwrap().sum
}

fn rolled(dice: PlainDice, faces: &[u32]) -> PlainRoll {
    let mut loaded = LoadedDice(faces.to_vec());
    let roll = PlainRoll::new(dice, None, &mut loaded);
    assert!(loaded.0.is_empty(), "{faces:?} were not all rolled");
    roll
}

fn total(sum: &DiceExpr, faces: &[u32]) -> i64 {
    rolled(
        PlainDice {
            sum: sum.clone(),
            goal: None,
        },
        faces,
    )
    .thrown
    .total()
}

#[test]
fn a_check_reads_the_same_however_it_is_typed() {
    for line in [
        "locate L3 N2",
        "Locate l3n2",
        "locate 3 2",
        "locate 3/2",
        "locate level 3 number 2",
        "N2 L3 loc",
        "locate, L3 and N2",
        "LOCATE L3-N2",
        "locate n2 3",
        "locate check level: 3, number: 2",
    ] {
        assert_eq!(
            read(line),
            (Subject::Skill(Skill::Locate), Some(3), Some(2)),
            "{line}"
        );
    }
}

#[test]
fn cover_and_shoot_is_one_skill_and_shoot_another() {
    for line in [
        "cover & shoot",
        "cover and shoot",
        "cover-shoot",
        "cover–shoot",
        "cns",
        "c&s",
        "cover",
    ] {
        assert_eq!(read(line).0, Subject::Skill(Skill::CoverAndShoot), "{line}");
    }
    assert_eq!(
        [read("shoot").0, read("sho").0],
        [Subject::Skill(Skill::Shoot); 2]
    );
}

#[test]
fn abilities_go_by_their_other_names_and_by_situations() {
    for (line, ability) in [
        ("guts", Ability::Nerves),
        ("legs -1", Ability::Feet),
        ("search for clues", Ability::Nose),
        ("clues", Ability::Nose),
        ("walk into the lion’s den", Ability::Nerves),
    ] {
        assert_eq!(read(line).0, Subject::Ability(ability), "{line}");
    }
}

#[test]
fn dice_modifiers_faces_and_comments_can_be_added() {
    let typed = parse("locate L3 N2 2d − 1 +3 [3, 5] # the [trunk] #2").unwrap();
    assert_eq!(
        (typed.dice, typed.modifier, typed.entered),
        (Some(2), 2, Some(vec![3, 5]))
    );
    assert_eq!(typed.comment.unwrap().as_str(), "the [trunk] #2");
    assert_eq!(parse("4d6 L3").unwrap(), parse("4 dice level 3").unwrap());
}

#[test]
fn a_signed_count_of_dice_is_more_or_fewer() {
    for (line, more) in [
        ("locate L3 N2 -1d", -1),
        ("locate - 2 dice", -2),
        ("locate +1d6", 1),
        ("4d L3 -1d", -1),
    ] {
        let typed = parse(line).unwrap();
        assert_eq!((typed.more_dice, typed.modifier), (more, 0), "{line}");
    }
}

#[test]
fn some_checks_start_like_plain_dice() {
    for line in [
        "4d6 L3",
        "4d6 3/2",
        "4d 3",
        "4d 6/2",
        "4d6 locate",
        "locate 4d6",
        "cover and shoot 4d6",
        "strike rating 4d6",
        "4d6+1 rating",
        "4d6 check",
        "4d 3n2",
    ] {
        let typed = parse(line).unwrap();
        assert_eq!((typed.dice, typed.plain), (Some(4), None), "{line}");
    }
    assert_eq!(read("w 4"), (Subject::Skill(Skill::Wrestle), Some(4), None));
    assert_eq!(difficulty("3n2").unwrap().to_string(), "L3 N2");
}

#[test]
fn plain_dice_are_read_as_arithmetic() {
    for (line, reading, faces, expected) in [
        ("2d6 + 1 - D4", "2d6+1-1d4", &[3, 4, 2][..], 6),
        ("d%", "1d100", &[77], 77),
        ("2 d6", "2d6", &[3, 4], 7),
        ("2 d 6 + 1", "2d6+1", &[3, 4], 8),
        ("2d 6", "2d6", &[3, 4], 7),
        ("2W6", "2d6", &[3, 4], 7),
        ("1T20+2k6-К4+1n6", "1d20+2d6-1d4+1d6", &[10, 1, 2, 3, 4], 14),
        ("1d6 - -1", "1d6-(-1)", &[3], 4),
        ("2d6-(d4+1)", "2d6-(1d4+1)", &[6, 5, 2], 8),
        ("4d6/2", "4d6/2", &[1, 2, 3, 5], 5),
        ("-d6/2", "-1d6/2", &[3], -2),
        ("d6/-2", "1d6/(-2)", &[3], -2),
        ("1+2d6*10", "1+2d6×10", &[2, 3], 51),
        ("(1+2d6)×10", "(1+2d6)×10", &[2, 3], 60),
        ("100/(d6/1)/2", "100/(1d6/1)/2", &[3], 16),
        ("4d6kh3", "4d6kh3", &[1, 4, 5, 6], 15),
        ("4d6 k3", "4d6kh3", &[4, 1, 1, 6], 11),
        ("2d20kl+1", "2d20kl1+1", &[17, 4], 5),
        ("4d6dl1", "4d6kh3", &[1, 4, 5, 6], 15),
        ("4d6d1", "4d6kh3", &[1, 4, 5, 6], 15),
        ("4d6 d1", "4d6kh3", &[1, 4, 5, 6], 15),
        ("4d6dh2", "4d6kl2", &[1, 4, 5, 6], 5),
        ("1d20 adv", "2d20kh1", &[4, 17], 17),
        ("dis d20+2+d4", "2d20kl1+2+1d4", &[4, 17, 3], 9),
        ("2d6!", "2d6!", &[6, 2, 6, 3], 17),
        ("2d6!>4+1", "2d6!>=5+1", &[5, 2, 3], 11),
        ("3d6e6kh2", "3d6!kh2", &[6, 2, 3, 4], 10),
        ("4d6r1", "4d6ro1", &[1, 3, 4, 5, 1], 13),
        ("2d6rr<3", "2d6rr<=2", &[1, 3, 2, 6], 9),
        ("4dF+1", "4dF+1", &[1, 2, 3, 3], 2),
        ("２ｄ６＋１", "2d6+1", &[3, 4], 8),
        ("2d6 [fire] + d4 [ice]", "2d6+1d4", &[3, 4, 1], 8),
    ] {
        assert_eq!(
            (sum(line).to_string().as_str(), total(&sum(line), faces)),
            (reading, expected),
            "{line}"
        );
    }
}

#[test]
fn a_comparison_counts_several_like_dice_and_judges_any_other_total() {
    for (line, goal) in [
        ("1d20+5 vs 15", Goal::Total(Range::at_least(15))),
        ("1d20+5 adv vs DC 15", Goal::Total(Range::at_least(15))),
        ("2d6 vs 7", Goal::Total(Range::at_least(7))),
        ("2d6+1 > 7", Goal::Total(Range::at_least(8))),
        ("3d6 <= 10", Goal::Total(Range::at_most(10))),
        ("2d6>=7", Goal::Total(Range::at_least(7))),
        ("1d100 <= 45", Goal::Total(Range::at_most(45))),
        ("2d20kh1>=15", Goal::Total(Range::at_least(15))),
        ("3d10>=7", Goal::Each(Range::at_least(7))),
        ("6d10t7", Goal::Each(Range::at_least(7))),
        ("5d6=6", Goal::Each(Range::exactly(6))),
        ("d6+4 vs d6+3", Goal::Beat(sum("d6+3"))),
    ] {
        assert_eq!(
            parse(line).unwrap().plain.unwrap().goal,
            Some(goal),
            "{line}"
        );
    }
}

#[test]
fn dice_that_keep_exploding_stop_at_the_limit_and_say_so() {
    let roll = rolled(
        parse("2d6!").unwrap().plain.unwrap(),
        &[6; MOST_DICE as usize],
    );
    assert_eq!(roll.thrown.total(), 600);
    assert!(roll.thrown.terms().all(|it| it.was_cut_short));
}

#[test]
fn a_line_splits_only_where_a_roll_follows() {
    let rolls =
        |line| line::rolls(line, |it| parse(it).is_ok_and(|it| it.plain.is_some())).unwrap();
    assert_eq!(
        rolls("2x d20; 2d6 [1;2] # a; d4"),
        ["d20", "d20", "2d6 [1;2] # a; d4"]
    );
    assert_eq!(rolls("2d6; for the door"), ["2d6; for the door"]);
    assert_eq!(rolls("３ｘ4d6"), ["4d6"; 3]);
    assert!(
        ["0x d6", "11x d6", "6x d6; 5x d6"]
            .iter()
            .all(|it| line::rolls(it, |_| true).is_err())
    );
}

#[test]
fn words_after_plain_dice_are_a_remark() {
    for (line, remark) in [
        ("2d6+1 damage", "damage"),
        ("2d6+1, for the Door!", "for the Door!"),
        ("2d6+1 (fire) # 2nd try", "(fire) 2nd try"),
        ("2d6+1 door", "door"),
        ("2d6+1 ! seduce 2 guards", "seduce 2 guards"),
        ("2d6+1 [fire]", "fire"),
        ("2d6 [fire] + 1", "2d6 [fire] + 1"),
    ] {
        let typed = parse(line).unwrap();
        assert_eq!(
            (typed.plain.unwrap().sum, typed.comment.unwrap().as_str()),
            (sum("2d6+1"), remark),
            "{line}"
        );
    }
    assert_eq!(
        parse("d20 strike").unwrap().comment.unwrap().as_str(),
        "strike"
    );
}

#[test]
fn unsupported_notation_is_refused_with_a_specific_reason() {
    for (why, lines) in [
        (
            "several rolls",
            &[
                "6 4d6",
                "2d6 2d6",
                "1d6, 1d6",
                "d20+1 and d8",
                "3 1d20",
                "2d6 d8",
            ][..],
        ),
        (
            "`r1` rerolls ones",
            &[
                "3d6!!+1",
                "2d6 exploding",
                "4d6 reroll ones",
                "4d6r",
                "5d10 t8 f1",
                "4d6 drop lowest",
                "2d20 lowest",
                "2d6 !",
                "3d6>=4+1",
                "4d6!dl1",
                "4d6d1e6",
                "4d6dl1r1!",
                "4d6 !kh3",
                "4d6kh3kh2",
                "d20 >",
            ],
        ),
        ("never stop", &["d6!>=1", "d6rr<7", "dF!>=-1"]),
        ("no such face", &["d6!7", "d6r0"]),
        ("for one die", &["2d6 adv"]),
        (
            "`dis` once",
            &["d20 adv dis", "d20, adv", "d20+5 to hit with advantage"],
        ),
        (
            "A target is at most",
            &["d20 >= 9999999999", "d20 vs 1000*1000*2"],
        ),
        (
            "each side one number",
            &[
                "face 4 vs spine",
                "chase L3 vs flee 2",
                "chase 3 2 vs flee 2",
            ],
        ),
        ("three things", &["2d6x10", "2d6 x 10"]),
        ("with signs", &["2d6 plus one", "2d6 half", "2d6 times 2"]),
        (
            "after the dice",
            &[
                "2d6+",
                "2d6 + luck",
                "2d6 damage +3",
                "2d6^2",
                "2d6+1,5",
                "2d6+1.5",
                "2d6)",
                "2d6q",
                "(1d4)d6",
                "d1,000",
            ],
        ),
        ("as dice", &["(2d6", "=2d6"]),
        ("can be 0", &["d6/0", "6/(d6-1)"]),
        ("Keep at least one", &["2d6kh3", "2d6kl0"]),
        (
            "Square brackets",
            &[
                "2d6 [1d4]",
                "locate []",
                "locate [-1]",
                "2d6 [1] [2]",
                "locate [3.5]",
            ],
        ),
        ("six-sided", &["locate d20", "d20 L3", "locate +1d4"]),
        ("twice", &["locate L3 L4", "locate 3 2 1", "locate 2d 3d"]),
        ("whole numbers", &["locate L3.5", "locate -1,5"]),
        (
            "cannot read",
            &[
                "locate -1/2",
                "locate 3d/2",
                "locate --1",
                "locate -(1+1)",
                "locate -",
                "locate *2",
                "nose ²",
            ],
        ),
        ("`2d6+1 # fire damage`", &["fire damage 2d6+1"]),
        ("Say what to roll", &["# why"]),
    ] {
        for line in lines {
            let refusal = parse(line).unwrap_err().shown();
            assert!(refusal.contains(why), "{line}: {refusal}");
        }
    }
}

#[test]
fn limits_hold_at_the_edge_and_refuse_one_past_it() {
    let parts = |count| "d6".to_owned() + &"+1".repeat(count);
    let brackets = |depth| format!("{}d6{}", "(".repeat(depth), ")".repeat(depth));
    for (edge, past) in [
        ("100d6", "101d6"),
        ("50d6+50d6kh1", "50d6+51d6kh1"),
        ("d1000000", "d1000001"),
        ("d1000000*1000000", "d1000000*1000000+1"),
        ("d2", "d1"),
        ("1d", "0d"),
        ("nose -99", "nose -100"),
        (&parts(19), &parts(20)),
        (&brackets(20), &brackets(21)),
    ] {
        assert!(
            parse(edge).is_ok() && parse(past).is_err(),
            "{edge}, {past}"
        );
    }
}

#[test]
fn the_longest_run_of_signs_reads_back() {
    let deepest = sum(&format!("d6/{}2", "-".repeat(20)));
    assert_eq!(sum(&deepest.to_string()), deepest);
    assert!(parse(&"(-1+".repeat(250)).is_err());
}

#[test]
fn odds_too_many_to_count_are_not_guessed() {
    assert_eq!(sum("100d1000000*2").mean(), Some(100_000_100.0));
    assert_eq!(
        [sum("100d1000000/2").mean(), sum("100d1000kh50").mean()],
        [None; 2]
    );
    assert!(sum("100d6").distribution().is_some() && sum("20d20kh3").distribution().is_some());
}

#[test]
fn the_odds_of_a_reroll_are_those_of_every_way_that_the_dice_can_fall() {
    let reroll = Some(Reroll {
        on: Range::at_most(1),
        is_once: true,
    });
    for keep in [None, Some(Keep::Highest(1)), Some(Keep::Lowest(1))] {
        let sum = DiceExpr::Dice(DiceTerm {
            count: 2,
            sides: 3,
            reroll,
            keep,
            ..DiceTerm::default()
        });
        let mut counted = crate::rules::odds::Distribution::new();
        for way in 0..81 {
            let mut faces = LoadedDice(Vec::from([1, 3, 9, 27].map(|place| way / place % 3 + 1)));
            let roll = PlainRoll::new(
                PlainDice {
                    sum: sum.clone(),
                    goal: None,
                },
                None,
                &mut faces,
            );
            *counted.entry(roll.thrown.total()).or_default() += 1.0 / 81.0;
        }
        let spread = sum.distribution().unwrap();
        assert!(
            counted
                .iter()
                .all(|(total, chance)| (spread[total] - chance).abs() < 1e-9),
            "{sum}"
        );
    }
    assert_eq!(self::sum("2d6!").distribution(), None);
}

fn any_sum() -> impl Strategy<Value = DiceExpr> {
    let pool = (1..=3u32, 2..=4u32, 0..3u32, 0..3u32).prop_map(|(count, sides, how, kept)| {
        let is_fate = sides == 3 && kept == 0;
        let kept = kept % count + 1;
        let keep = [None, Some(Keep::Highest(kept)), Some(Keep::Lowest(kept))][how as usize];
        DiceExpr::Dice(DiceTerm {
            count,
            sides,
            is_fate,
            keep,
            ..DiceTerm::default()
        })
    });
    let operator = prop::sample::select(
        &[
            Operator::Plus,
            Operator::Minus,
            Operator::Times,
            Operator::Divide,
        ][..],
    );
    let sums = prop_oneof![pool, (0..9u32).prop_map(DiceExpr::Number)].prop_recursive(4, 8, 2, move |inner| {
        prop_oneof![
            1 => inner.clone().prop_map(|sum| DiceExpr::Negative(sum.into())),
            3 => (inner.clone(), operator.clone(), inner).prop_map(|(left, operator, right)| left.combine(operator, right)),
        ]
    });
    sums.prop_filter("it can be rolled", |sum| {
        sum.terms().next().is_some() && sum.range().is_ok()
    })
}

const PIECES: &str = "([1-5]|[dlnwkr +*/(),;.!<>=-]|d6|2d6|kh| vs |locate|rating|ouch){1,8}";

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_odds_are_those_of_every_way_that_the_dice_can_fall(sum in any_sum()) {
        let sides: Vec<u32> = sum.terms().flat_map(|pool| vec![pool.sides; pool.count as usize]).collect();
        let Some(ways) = sides.iter().try_fold(1, |ways, sides| Some(ways * sides).filter(|&it| it <= 600)) else { return Ok(()) };
        let mut counted = crate::rules::odds::Distribution::new();
        for mut way in 0..ways {
            let faces: Vec<u32> = sides.iter().map(|sides| (way % sides + 1, way /= sides).0).collect();
            *counted.entry(total(&sum, &faces)).or_default() += 1.0 / f64::from(ways);
        }
        let spread = sum.distribution().unwrap();
        prop_assert!(spread.keys().eq(counted.keys()));
        prop_assert!(spread.values().zip(counted.values()).all(|(a, b)| (a - b).abs() < 1e-9));
        prop_assert!((sum.mean().unwrap() - crate::rules::odds::mean(&counted)).abs() < 1e-6);
        prop_assert_eq!(sum.range().ok(), counted.keys().next().copied().zip(counted.keys().last().copied()));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_reading_parses_back_to_the_same_roll(sum in any_sum()) {
        prop_assert_eq!(parse(&sum.to_string()).unwrap().plain.unwrap().sum, sum);
    }

    #[test]
    fn no_digit_is_ignored(line in PIECES) {
        let Ok(typed) = parse(&line) else { return Ok(()) };
        for (at, digit) in line.char_indices().filter(|(_, c)| c.is_ascii_digit()) {
            let changed = format!("{}{}{}", &line[..at], char::from(digit as u8 + 1), &line[at + 1..]);
            prop_assert_ne!(parse(&changed).ok(), Some(typed.clone()), "{} and {}", &line, changed);
        }
    }

    #[test]
    fn every_sign_of_plain_dice_is_in_the_reading(line in PIECES) {
        let Ok(TypedRoll { plain: Some(sum), comment, .. }) = parse(&line) else { return Ok(()) };
        let read = format!("{sum}{}", comment.as_ref().map_or("", Phrase::as_str)).replace('×', "*");
        for sign in ['-', '*', '/'] {
            prop_assert_eq!(read.matches(sign).count(), line.matches(sign).count(), "{} as {}", &line, &read);
        }
    }

    #[test]
    fn whatever_is_accepted_is_within_bounds(line in "([ldn0-9 +*/#\\[\\]–.İ🎲]|9999999999|locate|rating){0,12}") {
        if let Ok(typed) = parse(&line) {
            prop_assert!(typed.dice.unwrap_or(1) <= MOST_DICE && typed.modifier.abs() <= MOST_MODIFIER);
            prop_assert!(typed.plain.iter().map(PlainDice::count).sum::<u32>() <= MOST_DICE);
        }
    }
}
