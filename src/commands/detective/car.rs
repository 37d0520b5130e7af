//! This module handles the `/car` commands, which track trips, fuel and traffic tickets.

use crate::{handler::prelude::*, referee::detective::goods::GoodsError};

const MOST_MILES: f64 = 99_999.0;

command! {
    /// Show a character's car and its fuel
    Show("car show", CommandKind::PLAYER.detective().reads()) => show {
        r#as: Option<Actor>,
    }
}

fn show(ctx: &mut Context, Show { r#as }: Show) -> Result {
    let owner = ctx.readable_sheet(&r#as)?;
    let car = owner
        .detective
        .car
        .as_ref()
        .ok_or_else(|| ctx.refusal(GoodsError::NoCar(owner.id)))?;
    ctx.answer(views::detective::goods::car(
        ctx.audience(),
        owner,
        car,
        ctx.campaign.settings.motoring,
    ))
}

command! {
    /// Drive somewhere, and burn the fuel
    Trip("car trip", CommandKind::PLAYER.detective()) => trip {
        /// How many blocks
        blocks: Option<Count<1, 99_999>>,
        /// How many miles, such as 12 or 2.5
        miles: Option<Name>,
        r#as: Option<Actor>,
    }
}

fn read_miles(typed: &Name) -> Result<f64> {
    match typed
        .as_str()
        .trim_end_matches(|c: char| c.is_alphabetic() || c == ' ')
        .parse()
    {
        Ok(miles) if (0.01..=MOST_MILES).contains(&miles) => Ok(miles),
        _ => refuse!(
            "Type the miles as a number up to {}, such as `12` or `2.5`.",
            MOST_MILES
        ),
    }
}

fn trip(
    ctx: &mut Context,
    Trip {
        blocks,
        miles,
        r#as,
    }: Trip,
) -> Result {
    let who = ctx.settle_free_actor(&r#as)?;
    if blocks.is_none() && miles.is_none() {
        refuse!("Say how far, such as `blocks:20` or `miles:3`.");
    }
    let in_town = ctx
        .campaign
        .settings
        .motoring
        .miles(blocks.map_or(0, Count::get));
    let miles = miles.as_ref().map_or(Ok(0.0), read_miles)? + in_town;
    ctx.play_to(ctx.audience_about(who), |referee| referee.drive(who, miles))
}

command! {
    /// Fill the tank
    Refuel("car refuel", CommandKind::PLAYER.detective()) => refuel {
        /// Only this many gallons
        gallons: Option<Count<1, 999>>,
        r#as: Option<Actor>,
    }
}

fn refuel(ctx: &mut Context, Refuel { gallons, r#as }: Refuel) -> Result {
    let who = ctx.settle_actor(&r#as)?;
    ctx.play_to(ctx.audience_about(who), |referee| {
        referee.refuel(who, gallons.map(Count::get))
    })
}

command! {
    /// Pay a traffic ticket, even if it overdraws
    Ticket("car ticket", CommandKind::PLAYER.detective()) => ticket {
        r#as: Option<Actor>,
    }
}

fn ticket(ctx: &mut Context, Ticket { r#as }: Ticket) -> Result {
    let who = ctx.settle_actor(&r#as)?;
    ctx.play(|referee| referee.pay_ticket(who))
}
