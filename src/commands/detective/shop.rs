//! This module handles `/buy` and `/money prices`, and looks up and changes items on the price
//! list.

use crate::{
    handler::prelude::*,
    rules::detective::{
        money::Money,
        prices::{Item, MOST_ADDED, PricedItem, Prices},
    },
    text::vocabulary::find_word,
};

pub fn find_item(typed: &Name, items: &[Item], what: &str) -> Result<Item> {
    find_word(
        typed.as_str(),
        Item::candidates().filter(|(_, item)| items.contains(item)),
    )
    .map_err(|miss| {
        Refusal::miss(
            typed.as_str(),
            miss,
            what,
            format!("Type {}.", series(items, "or")),
        )
    })
}

fn with_prices(typing: &Typing, list: Vec<(Name, Money)>) -> Vec<Suggestion> {
    let priced = |it: Suggestion| {
        let price = list
            .iter()
            .find(|(name, _)| name.as_str() == it.value)
            .map(|(_, price)| *price)
            .unwrap_or_default();
        it.hint(price)
    };
    typing
        .among(list.iter().map(|(name, _)| name.as_str()))
        .into_iter()
        .map(priced)
        .collect()
}

pub fn suggest_items(typing: &Typing, items: &[Item]) -> Vec<Suggestion> {
    with_prices(
        typing,
        items
            .iter()
            .map(|&item| {
                (
                    Name::clipped(item.name()),
                    typing.viewer.campaign.settings.prices.of(item),
                )
            })
            .collect(),
    )
}

fn complete_item(typing: &Typing) -> Vec<Suggestion> {
    with_prices(
        typing,
        typing.viewer.campaign.settings.prices.list().collect(),
    )
}

/// Finds the item with this full name. Unlike `/buy`, it does not accept part of a name.
pub fn find_exact(prices: &Prices, name: &str) -> Option<PricedItem> {
    prices
        .wares()
        .find(|(known, _)| fold(known) == fold(name))
        .map(|(_, ware)| ware)
}

/// Changes a price, or adds an item. An `amount` of `none` restores a built-in item's default
/// price, and removes an added item.
pub fn set_price(prices: &mut Prices, name: &str, amount: &str) -> Result<Reply> {
    let name = Name::read(name)?;
    let amount = Some(amount).filter(|it| !["none", "default"].contains(&fold(it).as_str()));
    let amount = amount.map(Money::read).transpose()?;
    let ware = find_exact(prices, name.as_str()).unwrap_or(PricedItem::Added(name));
    match (&ware, amount) {
        (PricedItem::Listed(item), Some(amount)) => _ = prices.changed.insert(*item, amount),
        (PricedItem::Listed(item), None) => _ = prices.changed.remove(item),
        (PricedItem::Added(name), None) if prices.added.remove(name).is_some() => {}
        (PricedItem::Added(name), None) => {
            refuse!(
                "{} is not on the price list. `/money prices` shows what is.",
                name
            )
        }
        (PricedItem::Added(name), _)
            if prices.added.is_full() && !prices.added.contains_key(name) =>
        {
            refuse!(
                "The list holds {} items of your own. Remove one with `value:none`.",
                MOST_ADDED
            )
        }
        (PricedItem::Added(name), Some(amount)) => _ = prices.added.insert(name.clone(), amount),
    }
    Ok(views::detective::goods::new_price(prices, &ware))
}

command! {
    /// Show the price list
    ///
    /// A GM changes or adds a price with `/campaign set setting:price beer value:0.30`.
    List("money prices", CommandKind::PLAYER.detective().reads()) => list {
        page: Option<Page>,
    }
}

fn list(ctx: &mut Context, List { page }: List) -> Result {
    let rows = views::detective::goods::price_list(&ctx.campaign.settings.prices);
    ctx.answer(paging::page(
        (Reply::to(ctx.audience()), rows),
        &page,
        |page| List { page },
    ))
}

command! {
    /// Buy something from the price list
    Buy("buy", CommandKind::PLAYER.detective()) => buy {
        /// What
        item: Name => complete_item,
        /// How many (default: 1)
        count: Option<Count<1, 999>>,
        r#as: Option<Actor>,
    }
}

fn buy(ctx: &mut Context, Buy { item, count, r#as }: Buy) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    let prices = &ctx.campaign.settings.prices;
    let otherwise =
        text!("`/money prices` has the list, and `/money spend` pays for anything else.");
    let singular = || find_word(item.as_str().trim_end_matches('s'), prices.wares());
    let ware =
        find_word(item.as_str(), prices.wares()).or_else(|miss| singular().map_err(|_| miss));
    let ware = ware.map_err(|miss| Refusal::miss(item.as_str(), miss, "item", otherwise))?;
    // Buying fuel reports what is in the tank, which for an NPC is part of a secret sheet.
    let audience = if ware == PricedItem::Listed(Item::Gasoline) {
        ctx.audience_about(who)
    } else {
        Audience::Everyone
    };
    ctx.play_to(audience, |referee| {
        referee.buy(who, ware, count.map_or(1, Count::get))
    })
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
        assert_eq!(
            set_price(&mut prices, "thing 7", "2")
                .map(|it| it.card.summary().0)
                .unwrap(),
            "**thing 7** now costs **$2.00**."
        );
        assert!(set_price(&mut prices, "one more", "2").is_err());
    }
}
