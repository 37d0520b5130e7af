//! Money, prices, belongings and cars.

use super::{career, time};
use crate::{
    campaign::secrets::Audience,
    referee::detective::goods::{GoodsError, GoodsEvent},
    rules::{
        character::Character,
        detective::{
            car::{Car, Motoring},
            gear::MOST_KINDS,
            money::Payment,
            prices::{Prices, Ware},
        },
    },
    views::{Reply, character::condition::money, event_writer::EventWriter},
};

pub fn tell(out: &mut EventWriter, event: &GoodsEvent) {
    let motoring = out.campaign.settings.motoring;
    match event {
        GoodsEvent::Booked {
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
            out.say(format!(
                "**{}** {verb} {sum}.{}",
                out.name(who),
                out.tally(who, money(balance))
            ));
        }
        GoodsEvent::Gave {
            from,
            to,
            amount,
            balances,
        } => {
            out.say(format!(
                "**{}** gives **{}** {amount}.",
                out.name(from),
                out.name(to)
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
            out.say(format!(
                "**{}** buys {count} × {ware} for {cost}.{}",
                out.name(who),
                out.tally(who, money(balance))
            ));
        }
        GoodsEvent::Got { who, item, count } => {
            out.say(format!("**{}** gets {count} × {item}.", out.name(who)))
        }
        GoodsEvent::Dropped { who, item, left } => {
            out.say(format!("**{}** has {left} × {item} left.", out.name(who)))
        }
        GoodsEvent::CheckedOut { who, item, number } => out.say(format!(
            "**{}** checks out: {item}. It is registered as No. {number}.",
            out.name(who)
        )),
        GoodsEvent::Returned { who, item, number } => out.say(format!(
            "**{}** returns No. {number}: {item}.",
            out.name(who)
        )),
        GoodsEvent::Drove { who, miles, car } => out.say(format!(
            "**{}** drives {miles:.1} miles. The tank has {}.",
            out.name(who),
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
        GoodsEvent::Ticketed { who, fine, balance } => out.say(format!(
            "**{}** gets a ticket: {fine}.{}",
            out.name(who),
            out.tally(who, money(balance))
        )),
    }
}

fn gauge(car: &Car, motoring: Motoring) -> String {
    format!(
        "{:.1} of {} gallons, good for {:.0} miles",
        car.fuel(motoring).gallons(),
        motoring.tank_gallons,
        (car.range_miles(motoring) + 0.001).floor()
    )
}

pub fn car(audience: Audience, owner: &Character, car: &Car, motoring: Motoring) -> Reply {
    let radio = if car.radio {
        "a radio fitted"
    } else {
        "no radio"
    };
    Reply::to(audience).line(format!(
        "**{}**'s {} · {} · {radio}",
        owner.name,
        car.model,
        gauge(car, motoring)
    ))
}

/// A heading, and the payments, newest first.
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

/// A heading, and a row for each thing.
pub fn belongings(audience: Audience, character: &Character) -> (Reply, Vec<String>) {
    let sheet = &character.detective;
    let mut heading = Reply::to(audience).headed(format!("{}'s things", character.name));
    heading.say_all(career::dress(character));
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

pub fn new_price(prices: &Prices, ware: &Ware) -> Reply {
    Reply::public().line(match ware {
        Ware::Added(name) if !prices.added.contains_key(name) => {
            format!("**{name}** is off the price list.")
        }
        _ => format!("**{ware}** now costs **{}**.", prices.of_ware(ware)),
    })
}

pub fn refusal(out: &EventWriter, error: &GoodsError) -> String {
    match error {
        GoodsError::NoSum => "That is no money at all. Type a sum such as `2.50`.".to_owned(),
        GoodsError::TooManyKinds(who) => {
            format!(
                "{} has {MOST_KINDS} kinds of thing already. Make room with `/gear drop`.",
                out.name(who)
            )
        }
        GoodsError::NoPoliceResources(who) => format!(
            "A private investigator has no police resources. `/buy` or `/gear add` gets {} their own.",
            out.name(who)
        ),
        GoodsError::ArmoryEmpty => {
            "The armory wants some of it back first: `/gear return`.".to_owned()
        }
        GoodsError::NoCar(who) => format!(
            "{} has no car. `/buy` has five to choose from.",
            out.name(who)
        ),
        GoodsError::ShortOfFuel { miles, car } => format!(
            "That is {miles:.1} miles, and the tank has {}. `/car refuel` first, or go part of the way.",
            gauge(car, out.campaign.settings.motoring)
        ),
        GoodsError::TankFull => "The tank is full. `/car trip` burns some.".to_owned(),
        GoodsError::DoctorNotForSale => {
            "`/doctor` gives the visits that are needed, and charges for them.".to_owned()
        }
        GoodsError::BillNotForSale => {
            "The clock takes the rent as each month ends, and `/car ticket` pays a ticket."
                .to_owned()
        }
        GoodsError::OnlyOne => "One is all that anyone can use. Leave `count` out.".to_owned(),
        GoodsError::NoRoomForRadio(who) => {
            format!(
                "That takes a car with no radio in it. `/car show` shows what {} has.",
                out.name(who)
            )
        }
    }
}
