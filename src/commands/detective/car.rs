//! `/car`.

use crate::{
    commands::prelude::*,
    rules::detective::{
        car::{Car, Fuel, Motoring},
        prices::Item,
    },
    views::condition,
};

const MOST_MILES: f64 = 99_999.0;

fn no_car(character: &Character) -> Refusal {
    Refusal::new(format!("{} has no car. `/buy` has five to choose from.", character.name))
}

fn car_of<'a>(table: &'a mut Table, who: CharacterId) -> Result<&'a mut Car> {
    let refusal = no_car(table.get(who)?);
    table.get_mut(who)?.detective.car.as_mut().ok_or(refusal)
}

fn gauge(car: &Car, motoring: Motoring) -> String {
    format!(
        "{:.1} of {} gallons, good for {:.0} miles",
        car.fuel(motoring).gallons(),
        motoring.tank_gallons,
        (car.range_miles(motoring) + 0.001).floor()
    )
}

command! {
    /// Show a character's car and its fuel
    Show("car show", Kind::PLAYER.detective().reads()) => show {
        r#as: Option<Actor>,
    }
}

fn show(table: &mut Table, Show { r#as }: Show) -> Result {
    let character = table.reader(&r#as)?;
    let car = character.detective.car.as_ref().ok_or_else(|| no_car(character))?;
    let radio = if car.radio { "a radio fitted" } else { "no radio" };
    Ok(table.private().line(format!(
        "**{}**'s {} · {} · {radio}",
        character.name,
        car.model,
        gauge(car, table.campaign.settings.motoring)
    )))
}

command! {
    /// Drive somewhere, and burn the fuel
    Trip("car trip", Kind::PLAYER.detective()) => trip {
        /// How many blocks
        blocks: Option<Count<1, 99_999>>,
        /// How many miles, such as 12 or 2.5
        miles: Option<Name>,
        r#as: Option<Actor>,
    }
}

fn trip(table: &mut Table, Trip { blocks, miles, r#as }: Trip) -> Result {
    let (who, motoring) = (table.free_actor(&r#as)?, table.campaign.settings.motoring);
    let read = |typed: &Name| {
        typed
            .as_str()
            .trim_end_matches(|c: char| c.is_alphabetic() || c == ' ')
            .parse()
            .ok()
            .filter(|it| (0.01..=MOST_MILES).contains(it))
    };
    let miles = match miles.as_ref().map(read) {
        Some(None) => refuse!("Type the miles as a number up to {MOST_MILES}, such as `12` or `2.5`."),
        None if blocks.is_none() => refuse!("Say how far, such as `blocks:20` or `miles:3`."),
        miles => miles.flatten().unwrap_or(0.0) + motoring.miles(blocks.map_or(0, Count::get)),
    };
    let car = car_of(table, who)?;
    if !car.drive(miles, motoring) {
        refuse!(
            "That is {miles:.1} miles, and the tank has {}. `/car refuel` first, or go part of the way.",
            gauge(car, motoring)
        );
    }
    let gauge = gauge(car, motoring);
    Ok(table
        .reply_about(who)
        .line(format!("**{}** drives {miles:.1} miles. The tank has {gauge}.", table.name(who))))
}

command! {
    /// Fill the tank
    Refuel("car refuel", Kind::PLAYER.detective()) => refuel {
        /// Only this many gallons
        gallons: Option<Count<1, 999>>,
        r#as: Option<Actor>,
    }
}

pub fn refuel(table: &mut Table, Refuel { gallons, r#as }: Refuel) -> Result {
    let who = table.free_actor(&r#as)?;
    let (motoring, price) =
        (table.campaign.settings.motoring, table.campaign.settings.prices.of(Item::Gasoline));
    let car = car_of(table, who)?;
    let fuel =
        gallons.map_or(car.room(motoring), |gallons| car.room(motoring).min(Fuel::of_gallons(gallons.get())));
    if fuel == Fuel::default() {
        refuse!("The tank is full. `/car trip` burns some.");
    }
    car.fill(fuel, motoring);
    let (gauge, cost) = (gauge(car, motoring), fuel.cost(price));
    table.need_money(who, cost, "Buy less with `gallons`.")?;
    table.book(who, -cost, "gasoline")?;
    let mut reply = table
        .reply_about(who)
        .line(format!("{:.1} gallons for {cost}. The tank has {gauge}.", fuel.gallons()));
    condition::counters(&mut reply, table.get(who)?, condition::money);
    Ok(reply)
}

command! {
    /// Pay a traffic ticket, even if it overdraws
    Ticket("car ticket", Kind::PLAYER.detective()) => ticket {
        r#as: Option<Actor>,
    }
}

fn ticket(table: &mut Table, Ticket { r#as }: Ticket) -> Result {
    let (who, fine) = (table.actor(&r#as)?, table.campaign.settings.prices.of(Item::Ticket));
    table.book(who, -fine, Item::Ticket.name())?;
    let tally = condition::tally(Audience::Everyone, table.get(who)?, condition::money);
    Ok(Reply::public().line(format!("**{}** gets a ticket: {fine}.{tally}", table.name(who))))
}
