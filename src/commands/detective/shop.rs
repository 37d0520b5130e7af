//! The price list, and `/buy`.

use super::{car, gear, meals};
use crate::{
    commands::{
        arguments::Value,
        complete::{Suggestion, Typing},
        paging,
        prelude::*,
    },
    rules::detective::{
        car::{Car, MODELS},
        money::Money,
        prices::{Item, MEALS, Prices},
    },
    text::{names::fold, vocabulary::find_word},
    views::condition,
};

const MOST_ADDED: usize = 300;

#[derive(Clone, Debug, PartialEq)]
enum Ware {
    Listed(Item),
    Added(Name),
}

impl std::fmt::Display for Ware {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Listed(item) => item.fmt(f),
            Self::Added(name) => name.fmt(f),
        }
    }
}

fn wares(prices: &Prices) -> impl Iterator<Item = (&str, Ware)> {
    let listed = Item::candidates().map(|(name, item)| (name, Ware::Listed(item)));
    listed.chain(prices.added.keys().map(|name| (name.as_str(), Ware::Added(name.clone()))))
}

fn price_list(prices: &Prices) -> impl Iterator<Item = (Name, Money)> {
    Item::ALL.iter().map(|&item| (Name::clipped(item.name()), prices.of(item))).chain(prices.added.clone())
}

pub fn among(typed: &Name, items: &[Item], what: &str) -> Result<Item> {
    find_word(typed.as_str(), Item::candidates().filter(|(_, item)| items.contains(item)))
        .map_err(|miss| Refusal::miss(typed.as_str(), miss, what, &format!("Type {}.", series(items, "or"))))
}

fn with_prices(typing: &Typing, list: Vec<(Name, Money)>) -> Vec<Suggestion> {
    let priced = |it: Suggestion| {
        let price = list
            .iter()
            .find(|(name, _)| name.as_str() == it.value)
            .map(|(_, price)| *price)
            .unwrap_or_default();
        Suggestion { label: format!("{} · {price}", it.label), ..it }
    };
    typing.among(list.iter().map(|(name, _)| name.as_str())).into_iter().map(priced).collect()
}

pub fn priced(typing: &Typing, items: &[Item]) -> Vec<Suggestion> {
    with_prices(
        typing,
        items
            .iter()
            .map(|&item| (Name::clipped(item.name()), typing.viewer.campaign.settings.prices.of(item)))
            .collect(),
    )
}

fn complete_ware(typing: &Typing) -> Vec<Suggestion> {
    with_prices(typing, price_list(&typing.viewer.campaign.settings.prices).collect())
}

fn exactly(prices: &Prices, name: &str) -> Option<Ware> {
    wares(prices).find(|(known, _)| fold(known) == fold(name)).map(|(_, ware)| ware)
}

pub fn is_listed(prices: &Prices, name: &str) -> bool {
    exactly(prices, name).is_some()
}

/// Changes a price, or adds one. `none` puts a listed price back, and removes an added one.
pub fn set_price(prices: &mut Prices, name: &str, amount: &str) -> Result<String> {
    let name = Name::read(name)?;
    let amount = Some(amount)
        .filter(|it| !["none", "default"].contains(&fold(it).as_str()))
        .map(Money::read)
        .transpose()?;
    let ware = exactly(prices, name.as_str()).unwrap_or(Ware::Added(name));
    match (&ware, amount) {
        (Ware::Listed(item), Some(amount)) => drop(prices.changed.insert(*item, amount)),
        (Ware::Listed(item), None) => drop(prices.changed.remove(item)),
        (Ware::Added(name), None) if prices.added.remove(name).is_some() => {
            return Ok(format!("**{name}** is off the price list."));
        }
        (Ware::Added(name), None) => {
            refuse!("{name} is not on the price list. `/money prices` shows what is.")
        }
        (Ware::Added(name), _) if prices.added.len() >= MOST_ADDED && !prices.added.contains_key(name) => {
            refuse!("The list holds {MOST_ADDED} items of your own. Remove one with `value:none`.")
        }
        (Ware::Added(name), Some(amount)) => drop(prices.added.insert(name.clone(), amount)),
    }
    Ok(format!("**{ware}** now costs **{}**.", price(prices, &ware)))
}

fn price(prices: &Prices, ware: &Ware) -> Money {
    match ware {
        Ware::Listed(item) => prices.of(*item),
        Ware::Added(name) => prices.added.get(name).copied().unwrap_or_default(),
    }
}

command! {
    /// Show the price list
    ///
    /// A GM changes or adds a price with `/campaign set setting:price beer value:0.30`.
    List("money prices", Kind::PLAYER.detective().reads()) => list {
        page: Option<Page>,
    }
}

fn list(table: &mut Table, List { page }: List) -> Result {
    let mut reply = table.private();
    let rows = price_list(&table.campaign.settings.prices)
        .map(|(name, price)| format!("{name} · {price}"))
        .collect();
    paging::show(&mut reply, rows, &page, |page| List { page });
    Ok(reply)
}

command! {
    /// Buy something from the price list
    Buy("buy", Kind::PLAYER.detective()) => buy {
        /// What
        item: Name => complete_ware,
        /// How many. 1, unless told
        count: Option<Count<1, 999>>,
        r#as: Option<Actor>,
    }
}

fn buy(table: &mut Table, Buy { item, count, r#as }: Buy) -> Result {
    let (who, prices) = (table.awake_actor(&r#as)?, &table.campaign.settings.prices);
    let otherwise = "`/money prices` has the list, and `/money spend` pays for anything else.";
    let singular = || find_word(item.as_str().trim_end_matches('s'), wares(prices));
    let ware = find_word(item.as_str(), wares(prices)).or_else(|miss| singular().map_err(|_| miss));
    let ware = ware.map_err(|miss| Refusal::miss(item.as_str(), miss, "item", otherwise))?;
    let (many, each) = (count.map_or(1, Count::get), price(prices, &ware));
    let (cost, label) = (Money(each.0 * i64::from(many)), Name::clipped(&views::plain(&ware.to_string())));
    let character = table.get_mut(who)?;
    match ware {
        Ware::Listed(Item::Gasoline) => {
            return car::refuel(table, car::Refuel { gallons: Some(Count(many as i32)), r#as });
        }
        Ware::Listed(Item::DoctorLow | Item::DoctorMedium | Item::DoctorHigh) => {
            refuse!("`/doctor` gives the visits that are needed, and charges for them.")
        }
        Ware::Listed(Item::Rent | Item::Ticket) => {
            refuse!("The clock takes the rent as each month ends, and `/car ticket` pays a ticket.")
        }
        Ware::Listed(item) if MEALS.contains(&item) && many == 1 => {
            return meals::eat(table, meals::Eat { meal: Some(label), r#as, ..Default::default() });
        }
        Ware::Listed(item) if many > 1 && (item == Item::CarRadio || MODELS.contains(&item)) => {
            refuse!("One is all that anyone can use. Leave `count` out.")
        }
        Ware::Listed(Item::CarRadio) => match &mut character.detective.car {
            Some(Car { radio: radio @ false, .. }) => *radio = true,
            _ => refuse!(
                "That takes a car with no radio in it. `/car show` shows what {} has.",
                character.name
            ),
        },
        Ware::Listed(item) if MODELS.contains(&item) => character.detective.car = Some(item.into()),
        Ware::Listed(item) if MEALS.contains(&item) || matches!(item, Item::Cinema | Item::Hotel) => {}
        _ => gear::give_to(character, &label, many)?,
    }
    table.need_money(who, cost, "`/money prices` shows what is cheaper.")?;
    table.book(who, -cost, label.as_str())?;
    let tally = condition::tally(Audience::Everyone, table.get(who)?, condition::money);
    Ok(Reply::public().line(format!("**{}** buys {many} × {ware} for {cost}.{tally}", table.name(who))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_list_takes_a_new_price_but_no_new_item() {
        let mut prices = Prices::default();
        for number in 0..MOST_ADDED {
            set_price(&mut prices, &format!("thing {number}"), "1").unwrap();
        }
        assert_eq!(set_price(&mut prices, "thing 7", "2").unwrap(), "**thing 7** now costs **$2.00**.");
        assert!(set_price(&mut prices, "one more", "2").is_err());
    }
}
