//! This module validates an imported character or campaign. It checks the size limits of each type,
//! the ranges of numbers that could overflow in play, and that ids and names are consistent.

use std::collections::BTreeSet;

use serde::Serialize;

use super::BadFile;
use crate::{
    campaign::{Campaign, MOST_CASES, MOST_CHARACTERS, pending_roll::Consequence, ruling::Request},
    limit,
    rules::{
        case::{Inducement, MOST_OF_EACH, effort::LEAST_BRIBE},
        character::Character,
        detective::{habit::HabitStage, knack::OwnKnack, money::Money, point_of_view::MOST_POINTS},
        dice::MOST_DICE,
        roll::Roll,
    },
    text::{names::identity, web_address},
};

/// This is above the largest value that `/adjust` can set, so that a counter may have grown since.
const LARGEST_COUNTER: u32 = 1_000_000;
/// This is the most uses that one `/use` accepts. Each check against addiction that passes calls
/// the next recursively, so a much larger count could overflow the stack.
const MOST_USES: u32 = 60;
/// This is far above any real ability score with its modifiers.
const LARGEST_TEST: u32 = 10_000;
/// This limits the channel states and the pending rolls together.
const MOST_WAITS: usize = 10_000;

/// Checks the length limits of every text and list in `whole`. The error names it as `whose`.
fn check_limits(whose: &str, whole: &impl Serialize) -> Result<(), BadFile> {
    limit::check(whole).map_err(|excess| BadFile(format!("in {whose}, {excess}")))
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), BadFile> {
    if holds {
        Ok(())
    } else {
        Err(BadFile(otherwise()))
    }
}

fn bonuses_are_small(knacks: &[OwnKnack]) -> bool {
    knacks.iter().all(|own| own.bonus.unsigned_abs() <= 3)
}

pub fn character(character: &Character) -> Result<(), BadFile> {
    let name = character.name.as_str();
    let sheet = &character.detective;
    let story = &character.story;
    check_limits(name, character)?;
    require(!identity(name).is_empty() && !name.starts_with('#'), || {
        "a character has no name, or one that starts with #".to_owned()
    })?;
    require(story.intimacy.total() <= story.heart(), || {
        format!("{name} has more IP than Heart")
    })?;
    require(
        character
            .portrait
            .as_deref()
            .is_none_or(|link| web_address(link).is_some()),
        || format!("{name}'s portrait is not a web address"),
    )?;
    require(
        sheet
            .views
            .values()
            .all(|view| (-MOST_POINTS..=MOST_POINTS).contains(&view.points)),
        || format!("{name} has a Point of View past {MOST_POINTS}"),
    )?;
    require(
        sheet.wallet.balance.0.unsigned_abs() <= 1_000_000 * Money::MOST.0.unsigned_abs(),
        || format!("{name} has more money than there is"),
    )?;
    require(bonuses_are_small(&sheet.knacks.own), || {
        format!("{name} has an ability with a bonus past 3")
    })?;
    require(
        sheet
            .habits
            .each
            .values()
            .all(|it| !matches!(it.hold, HabitStage::Counting { uses } if uses > MOST_USES)),
        || format!("{name} has more than {MOST_USES} uses toward a check against addiction"),
    )?;
    require(
        sheet
            .duty_gear
            .keys()
            .all(|&number| number <= u32::MAX.into()),
        || format!("{name} has duty gear with an impossible number"),
    )?;
    let counters = [
        sheet.injuries.count,
        sheet.sleep.penalty,
        sheet.food.missed,
        sheet.drink.missed,
        sheet.detective_dice,
        story.plot_points,
    ];
    require(
        counters.iter().all(|&counter| counter <= LARGEST_COUNTER),
        || format!("{name} has a counter above {LARGEST_COUNTER}"),
    )
}

fn check_roll(roll: &Roll) -> Result<(), BadFile> {
    require(
        roll.throws()
            .iter()
            .all(|throw| (1..=MOST_DICE).contains(&throw.dice())),
        || "a roll has no dice, or too many".to_owned(),
    )?;
    require(
        roll.tests()
            .iter()
            .all(|test| test.value().unsigned_abs() <= LARGEST_TEST),
        || format!("a test has an ability or a modifier past {LARGEST_TEST}"),
    )
}

fn check_consequence(consequence: &Consequence) -> Result<(), BadFile> {
    match *consequence {
        Consequence::Gamble(bet) => require((Money(0)..=Money::MOST).contains(&bet), || {
            "a bet is negative or too high".to_owned()
        }),
        Consequence::Nerves {
            then: Some(intent), ..
        } => {
            let largest = intent
                .modifier
                .unsigned_abs()
                .max(intent.their_modifier.unsigned_abs());
            require(i64::from(largest) <= i64::from(LARGEST_TEST), || {
                format!("a deed has a modifier past {LARGEST_TEST}")
            })
        }
        Consequence::Addiction { more, .. } => require(more <= MOST_USES, || {
            format!("more than {MOST_USES} checks against addiction are owed")
        }),
        _ => Ok(()),
    }
}

pub fn campaign(campaign: &Campaign) -> Result<(), BadFile> {
    for (length, most, what) in [
        (campaign.characters.len(), MOST_CHARACTERS, "characters"),
        (campaign.cases.len(), MOST_CASES, "cases"),
        (
            campaign.places.len() + campaign.pending_rolls.len(),
            MOST_WAITS,
            "fights and waiting rolls",
        ),
    ] {
        require(length <= most, || {
            format!("it has {length} {what}, and the limit is {most}")
        })?;
    }
    // Characters and cases are checked one by one, so that a refusal can say which.
    check_limits(
        "the campaign",
        &Campaign {
            characters: Default::default(),
            cases: Default::default(),
            ..campaign.clone()
        },
    )?;
    let counters = campaign
        .luck
        .values()
        .flat_map(|luck| luck.faces)
        .chain([campaign.serial]);
    require(
        counters
            .into_iter()
            .all(|counter| counter <= u32::MAX.into()),
        || "a counter is impossibly high".to_owned(),
    )?;
    let mut names = BTreeSet::new();
    for (id, it) in campaign.characters.iter() {
        character(it)?;
        require(
            *id == it.id && (1..=campaign.serial).contains(&id.0),
            || format!("the character under {id} has another id, or one past the serial"),
        )?;
        require(
            it.retired || names.insert(identity(it.name.as_str())),
            || format!("two characters are called {}", it.name.as_str()),
        )?;
    }
    for (id, case) in campaign.cases.iter() {
        check_limits(case.title().as_str(), case)?;
        require(*id == case.id && id.0 <= campaign.serial, || {
            format!("the case under {id} has another id, or one past the serial")
        })?;
    }
    for combat in campaign
        .places
        .values()
        .filter_map(|place| place.combat.as_ref())
    {
        let fighters: BTreeSet<_> = combat.order.iter().map(|it| it.who).collect();
        require(fighters.len() == combat.order.len(), || {
            "a fight lists someone twice".to_owned()
        })?;
    }
    for (id, ruling) in campaign.rulings.iter() {
        let is_sound = match &ruling.request {
            Request::Legwork(it) => {
                it.modifier.unsigned_abs() <= LARGEST_TEST
                    && it.fewer.is_none_or(|it| (1..=MOST_DICE).contains(&it))
                    && !matches!(it.inducement, Some(Inducement::Bribe(it)) if !(LEAST_BRIBE..=Money::MOST).contains(&it))
            }
            Request::Evidence(_, clues) | Request::Accusation(_, clues) => {
                clues.len() <= MOST_OF_EACH
            }
            Request::OffScript(..) => true,
        };
        require(is_sound && id.0 <= campaign.serial, || {
            "a move that waits for the GM is impossible".to_owned()
        })?;
    }
    for pending in campaign.pending_rolls.values() {
        check_roll(&pending.roll)?;
        check_consequence(&pending.consequence)?;
    }
    campaign
        .hidden_rolls
        .values()
        .filter_map(|roll| roll.roll.as_ref())
        .try_for_each(check_roll)?;
    require(bonuses_are_small(&campaign.settings.own_knacks), || {
        "an added ability has a bonus past 3".to_owned()
    })?;
    require(
        campaign.scenes.all().all(|scene| scene.violence <= 3),
        || "a Violence Level is above 3".to_owned(),
    )?;
    let prices = &campaign.settings.prices;
    require(
        prices
            .changed
            .values()
            .chain(prices.added.values())
            .all(|price| (Money(0)..=Money::MOST).contains(price)),
        || "a price is negative or too high".to_owned(),
    )?;
    let timers = [campaign.settings.nudge, campaign.settings.deadline];
    require(
        timers.iter().flatten().all(|span| span.in_minutes() > 0),
        || "a nudge or a deadline is no time at all".to_owned(),
    )?;
    require(
        (1800..=9999).contains(&chrono::Datelike::year(&campaign.clock.calendar()))
            && campaign.clock.day().unsigned_abs() < 3_000_000,
        || "the clock is outside the years 1800 to 9999".to_owned(),
    )
}
