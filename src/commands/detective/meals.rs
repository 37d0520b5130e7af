//! This module handles `/eat` and `/drink`, which buy and consume a meal or a drink.

use super::shop;
use crate::{
    handler::prelude::*,
    rules::detective::prices::{DRINKS, Item, MEALS},
};

fn complete_meal(typing: &Typing) -> Vec<Suggestion> {
    shop::suggest_items(typing, &MEALS)
}

fn complete_drink(typing: &Typing) -> Vec<Suggestion> {
    shop::suggest_items(typing, &DRINKS)
}

command! {
    /// Buy and eat a meal, with water
    ///
    /// A meal counts for a meal time in the next five hours. One that clears a penalty counts as well only if it is large.
    Eat("eat", CommandKind::PLAYER.detective()) => eat {
        /// Which (default: a meal at home)
        meal: Option<Name> => complete_meal,
        /// Half as large again, at half as much again
        large: Option<bool>,
        /// False to eat without a drink
        drink: Option<bool>,
        r#as: Option<Actor>,
    }
}

fn eat(
    ctx: &mut Context,
    Eat {
        meal,
        large,
        drink,
        r#as,
    }: Eat,
) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    let meal = meal.map_or(Ok(Item::MealAtHome), |name| {
        shop::find_item(&name, &MEALS, "meal")
    })?;
    ctx.play(|referee| referee.eat(who, meal, large == Some(true), drink != Some(false)))
}

command! {
    /// Buy and have a drink
    ///
    /// Coffee, beer and whiskey also count as a use.
    Drink("drink", CommandKind::PLAYER.detective()) => drink {
        /// What (default: water)
        what: Option<Name> => complete_drink,
        /// Half as large again, at half as much again
        large: Option<bool>,
        r#as: Option<Actor>,
    }
}

fn drink(ctx: &mut Context, Drink { what, large, r#as }: Drink) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    let drink = what.map_or(Ok(Item::Water), |name| {
        shop::find_item(&name, &DRINKS, "drink")
    })?;
    ctx.play(|referee| referee.drink(who, drink, large == Some(true)))
}
