//! What has to hold of a file before it becomes a game.

use std::collections::BTreeSet;

use super::BadFile;
use crate::{
    campaign::{Campaign, MOST_CHARACTERS},
    rules::{
        character::Character,
        detective::{combat::MOST_COMBATANTS, money::Money, regard::FURTHEST},
        dice::MOST_DICE,
    },
    text::{names::fold, web_address},
};

/// The most that `/adjust` sets, with room to have grown.
const LARGEST_COUNTER: u32 = 1_000_000;

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), BadFile> {
    if holds { Ok(()) } else { Err(BadFile(otherwise())) }
}

pub fn character(character: &Character) -> Result<(), BadFile> {
    let (name, sheet, story) = (character.name.as_str(), &character.detective, &character.story);
    require(!fold(name).is_empty() && !name.starts_with('#'), || {
        "a character has no name, or one that starts with #".to_owned()
    })?;
    require(story.intimacy.total() <= story.heart(), || format!("{name} has more IP than Heart"))?;
    require(character.portrait.as_deref().is_none_or(|link| web_address(link).is_some()), || {
        format!("{name}'s portrait is not a web address")
    })?;
    require(sheet.views.values().all(|view| view.points.abs() <= FURTHEST), || {
        format!("{name} has a Point of View past {FURTHEST}")
    })?;
    require(sheet.wallet.balance.0.unsigned_abs() <= 1000 * Money::MOST.0.unsigned_abs(), || {
        format!("{name} has more money than there is")
    })?;
    require(
        sheet.knacks.own.iter().all(|own| own.bonus.abs() <= 3) && sheet.knacks.own.len() <= 1000,
        || format!("{name} has an ability with a bonus past 3"),
    )?;
    require(sheet.duty_gear.keys().all(|&number| number <= u32::MAX.into()), || {
        format!("{name} has duty gear with an impossible number")
    })?;
    let counters = [
        sheet.injuries.count,
        sheet.sleep.penalty,
        sheet.food.missed,
        sheet.drink.missed,
        sheet.detective_dice,
        story.plot_points,
    ];
    require(counters.iter().all(|&counter| counter <= LARGEST_COUNTER), || {
        format!("{name} has a counter above {LARGEST_COUNTER}")
    })
}

pub fn campaign(campaign: &Campaign) -> Result<(), BadFile> {
    require(campaign.characters.len() <= MOST_CHARACTERS, || {
        format!("it has more than {MOST_CHARACTERS} characters")
    })?;
    let counters = campaign.luck.values().flat_map(|luck| luck.faces).chain([campaign.serial]);
    require(counters.into_iter().all(|counter| counter <= u32::MAX.into()), || {
        "a counter is impossibly high".to_owned()
    })?;
    let mut names = BTreeSet::new();
    for (id, it) in &campaign.characters {
        character(it)?;
        require(*id == it.id && (1..=campaign.serial).contains(&id.0), || {
            format!("the character under {id} has another id, or one past the serial")
        })?;
        require(it.retired || names.insert(fold(it.name.as_str())), || {
            format!("two characters are called {}", it.name.as_str())
        })?;
    }
    for (id, case) in &campaign.cases {
        require(*id == case.id && id.0 <= campaign.serial, || {
            format!("the case under {id} has another id, or one past the serial")
        })?;
    }
    for combat in campaign.places.values().filter_map(|place| place.combat.as_ref()) {
        let fighters: BTreeSet<_> = combat.order.iter().map(|it| it.who).collect();
        require(fighters.len() == combat.order.len() && fighters.len() <= MOST_COMBATANTS, || {
            "a fight lists someone twice, or too many".to_owned()
        })?;
    }
    let throws = campaign.decisions.values().flat_map(|decision| decision.trial.throws());
    require(throws.into_iter().all(|throw| (1..=MOST_DICE).contains(&throw.dice())), || {
        "a waiting roll has no dice, or too many".to_owned()
    })?;
    require(campaign.scenes.all().all(|scene| scene.violence <= 3), || {
        "a Violence Level is above 3".to_owned()
    })?;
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
    require(timers.iter().flatten().all(|span| span.in_minutes() > 0), || {
        "a nudge or a deadline is no time at all".to_owned()
    })?;
    require(
        (1800..=9999).contains(&chrono::Datelike::year(&campaign.clock.calendar()))
            && campaign.clock.day().abs() < 3_000_000,
        || "the clock is outside the years 1800 to 9999".to_owned(),
    )
}
