//! This module describes a character's money, belongings and car, and shows the price list.

use super::{career, time};
use crate::{
    referee::detective::goods::{GoodsError, GoodsEvent},
    rules::detective::{
        car::{Car, CarSettings},
        gear::MOST_KINDS,
        money::Payment,
        prices::{PricedItem, Prices},
    },
    views::{character::condition::money, prelude::*},
};

pub fn tell(out: &mut EventWriter, event: &GoodsEvent) {
    let motoring = out.campaign.settings.motoring;
    match event {
        GoodsEvent::Recorded {
            who,
            amount,
            note,
            balance,
        } => {
            let (verb, sum) = if amount.0 > 0 {
                ("earns", *amount)
            } else {
                ("spends", -*amount)
            };
            out.quote(note.as_ref());
            out.say(text!(
                "**{}** {} {}.{}",
                out.name(who),
                verb,
                sum,
                out.suffix(who, money(balance))
            ));
        }
        GoodsEvent::Gave {
            from,
            to,
            amount,
            balances,
        } => {
            out.say(text!(
                "**{}** gives **{}** {}.",
                out.name(from),
                out.name(to),
                amount
            ));
            out.counters(from, money(&balances[0]));
            out.counters(to, money(&balances[1]));
        }
        GoodsEvent::Bought {
            who,
            ware,
            count,
            cost,
            balance,
        } => {
            out.say(text!(
                "**{}** buys {} × {} for {}.{}",
                out.name(who),
                count,
                ware,
                cost,
                out.suffix(who, money(balance))
            ));
        }
        GoodsEvent::Got { who, item, count } => {
            out.say(text!("**{}** gets {} × {}.", out.name(who), count, item))
        }
        GoodsEvent::Dropped { who, item, left } => {
            out.say(text!("**{}** has {} × {} left.", out.name(who), left, item))
        }
        GoodsEvent::CheckedOut { who, item, number } => out.say(text!(
            "**{}** checks out: {}. It is registered as No. {}.",
            out.name(who),
            item,
            number
        )),
        GoodsEvent::Returned { who, item, number } => out.say(text!(
            "**{}** returns No. {}: {}.",
            out.name(who),
            number,
            item
        )),
        GoodsEvent::Drove { who, miles, car } => out.say(text!(
            "**{}** drives {} miles. The tank has {}.",
            out.name(who),
            format!("{miles:.1}"),
            gauge(car, motoring)
        )),
        GoodsEvent::Refuelled {
            who,
            fuel,
            cost,
            car,
            balance,
        } => {
            out.say(format!(
                "{:.1} gallons for {cost}. The tank has {}.",
                fuel.gallons(),
                gauge(car, motoring)
            ));
            out.counters(who, money(balance));
        }
        GoodsEvent::Ticketed { who, fine, balance } => out.say(text!(
            "**{}** gets a ticket: {}.{}",
            out.name(who),
            fine,
            out.suffix(who, money(balance))
        )),
    }
}

fn gauge(car: &Car, motoring: CarSettings) -> String {
    format!(
        "{:.1} of {} gallons, good for {:.0} miles",
        car.fuel(motoring).gallons(),
        motoring.tank_gallons,
        (car.range_miles(motoring) + 0.001).floor()
    )
}

pub fn car(audience: Audience, owner: &Character, car: &Car, motoring: CarSettings) -> Reply {
    let radio = if car.radio {
        "a radio fitted"
    } else {
        "no radio"
    };
    Reply::to(audience).line(text!(
        "**{}**'s {} · {} · {}",
        owner.name,
        car.model,
        gauge(car, motoring),
        radio
    ))
}

/// Returns a heading and a row for each payment, newest first.
pub fn ledger(audience: Audience, character: &Character) -> (Reply, Vec<String>) {
    let wallet = &character.detective.wallet;
    let row = |it: &Payment| {
        let sign = if it.amount.0 > 0 { "+" } else { "" };
        format!("{} · {sign}{} · {}", time::brief(it.at), it.amount, it.note)
    };
    let heading =
        Reply::to(audience).headed(format!("{} · {}", character.name, money(&wallet.balance)));
    (heading, wallet.ledger.iter().rev().map(row).collect())
}

/// Returns a heading and a row for each thing that the character has.
pub fn belongings(audience: Audience, character: &Character) -> (Reply, Vec<String>) {
    let sheet = &character.detective;
    let mut heading = Reply::to(audience).headed(format!("{}'s things", character.name));
    heading.say_all(career::dress_code(character));
    let mut rows = Vec::new();
    if !character.is_npc() {
        rows.push("A one-bedroom apartment".to_owned());
    }
    rows.extend(sheet.car.iter().map(|car| car.model.to_string()));
    rows.extend(
        sheet
            .duty_gear
            .iter()
            .map(|(number, item)| format!("{item} · duty gear, registered as No. {number}")),
    );
    rows.extend(
        sheet
            .belongings
            .iter()
            .map(|(item, count)| format!("{count} × {item}")),
    );
    (heading, rows)
}

pub fn price_list(prices: &Prices) -> Vec<String> {
    prices
        .list()
        .map(|(name, price)| format!("{name} · {price}"))
        .collect()
}

pub fn new_price(prices: &Prices, ware: &PricedItem) -> Reply {
    Reply::public().line(match ware {
        PricedItem::Added(name) if !prices.added.contains_key(name) => {
            text!("**{}** is off the price list.", name)
        }
        _ => text!("**{}** now costs **{}**.", ware, prices.of_ware(ware)),
    })
}

pub fn refusal(out: &EventWriter, error: &GoodsError) -> Line {
    match error {
        GoodsError::ZeroAmount => text!("That is no money at all. Type a sum such as `2.50`."),
        GoodsError::TooManyKinds(who) => {
            text!(
                "{} has {} kinds of thing already. Make room with `/gear drop`.",
                out.name(who),
                MOST_KINDS
            )
        }
        GoodsError::NoPoliceResources(who) => text!(
            "A private investigator has no police resources. `/buy` or `/gear add` gets {} their own.",
            out.name(who)
        ),
        GoodsError::TooMuchGear => {
            text!("The armory will lend no more until you give something back with `/gear return`.")
        }
        GoodsError::NoCar(who) => text!(
            "{} has no car. `/buy` has five to choose from.",
            out.name(who)
        ),
        GoodsError::ShortOfFuel { miles, car } => text!(
            "That is {} miles, and the tank has {}. `/car refuel` first, or go part of the way.",
            format!("{miles:.1}"),
            gauge(car, out.campaign.settings.motoring)
        ),
        GoodsError::TankFull => text!("The tank is full. `/car trip` burns some."),
        GoodsError::DoctorNotForSale => {
            text!("`/doctor` gives the visits that are needed, and charges for them.")
        }
        GoodsError::BillNotForSale => {
            text!("The clock takes the rent as each month ends, and `/car ticket` pays a ticket.")
        }
        GoodsError::OnlyOne => text!("A character can own only one of those. Leave `count` out."),
        GoodsError::NoRoomForRadio(who) => {
            text!(
                "That takes a car with no radio in it. `/car show` shows what {} has.",
                out.name(who)
            )
        }
    }
}
