//! `/eat` and `/drink`.

use super::{shop, substance};
use crate::{
    commands::{
        complete::{Suggestion, Typing},
        prelude::*,
    },
    rules::detective::{
        Sheet,
        meals::{Need, price_of_portion},
        prices::{DRINKS, Item, MEALS},
    },
    views::condition,
};

fn complete_meal(typing: &Typing) -> Vec<Suggestion> {
    shop::priced(typing, &MEALS)
}

fn complete_drink(typing: &Typing) -> Vec<Suggestion> {
    shop::priced(typing, &DRINKS)
}

/// Pays for one and has it. Returns what it did for the character.
fn have(
    table: &mut Table,
    who: CharacterId,
    item: Item,
    large: bool,
    need: fn(&mut Sheet) -> &mut Need,
) -> Result<String> {
    let (now, price) =
        (table.campaign.clock, price_of_portion(table.campaign.settings.prices.of(item), large));
    table.need_money(who, price, "`/money prices` shows what is cheaper.")?;
    table.book(who, -price, item.name())?;
    let sheet = &mut table.get_mut(who)?.detective;
    let meal_time = sheet.shift.next_meal(now);
    let need = need(sheet);
    let cleared = Some(need.satisfy(now, large))
        .filter(|&cleared| cleared > 0)
        .map(|cleared| format!("clears -{cleared}"));
    let covers = format!(
        "{} {}",
        if need.covers(meal_time) { "covers" } else { "does not cover" },
        meal_time.calendar().format("%H:%M")
    );
    Ok(format!(
        "{}{item}, {price}: {}",
        if large { "large " } else { "" },
        series(cleared.into_iter().chain([covers]), "and")
    ))
}

fn tab(character: &Character) -> String {
    format!("{} · {}", condition::money(character), condition::penalty(character))
}

command! {
    /// Buy and eat a meal, with water
    ///
    /// A meal counts for a meal time in the next five hours. One that clears a penalty counts as well only if it is large.
    Eat("eat", Kind::PLAYER.detective()) => eat {
        /// Which. A meal at home, unless told
        meal: Option<Name> => complete_meal,
        /// Half as large again, at half as much again
        large: Option<bool>,
        /// False to eat without a drink
        drink: Option<bool>,
        r#as: Option<Actor>,
    }
}

pub fn eat(table: &mut Table, options: Eat) -> Result {
    let (who, large) = (table.awake_actor(&options.r#as)?, options.large == Some(true));
    let meal = options.meal.map_or(Ok(Item::MealAtHome), |name| shop::among(&name, &MEALS, "meal"))?;
    let mut reply = Reply::public().line(format!("**{}** eats.", table.name(who)));
    reply.say(have(table, who, meal, large, |sheet| &mut sheet.food)?);
    if options.drink != Some(false) {
        reply.say(have(table, who, Item::Water, large, |sheet| &mut sheet.drink)?);
    }
    finish(table, who, &mut reply)?;
    Ok(reply)
}

fn finish(table: &Table, who: CharacterId, reply: &mut Reply) -> Result<()> {
    if table.get(who)?.is_npc() {
        reply.lines.truncate(1);
    }
    condition::counters(reply, table.get(who)?, tab);
    Ok(())
}

command! {
    /// Buy and have a drink
    ///
    /// Coffee, beer and whiskey also count as a use.
    Drink("drink", Kind::PLAYER.detective()) => drink {
        /// What. Water, unless told
        what: Option<Name> => complete_drink,
        /// Half as large again, at half as much again
        large: Option<bool>,
        r#as: Option<Actor>,
    }
}

fn drink(table: &mut Table, options: Drink) -> Result {
    let who = table.awake_actor(&options.r#as)?;
    let drink = options.what.map_or(Ok(Item::Water), |name| shop::among(&name, &DRINKS, "drink"))?;
    let mut reply = Reply::public().line(format!("**{}** drinks.", table.name(who)));
    reply.say(have(table, who, drink, options.large == Some(true), |sheet| &mut sheet.drink)?);
    if let Some(substance) = drink.substance() {
        substance::take(table, who, substance, 1, &mut reply)?;
    }
    finish(table, who, &mut reply)?;
    Ok(reply)
}
