//! This module handles the `/money` commands that show, spend, earn and give money. `/money prices`
//! is in `shop.rs`.

use crate::{handler::prelude::*, rules::detective::money::Money};

command! {
    /// Show a character's money and their latest payments
    Show("money show", CommandKind::PLAYER.detective().reads()) => show {
        r#as: Option<Actor>,
        page: Option<Page>,
    }
}

fn show(ctx: &mut Context, Show { r#as, page }: Show) -> Result {
    let character = ctx.readable_sheet(&r#as)?;
    let ledger = views::detective::goods::ledger(ctx.audience(), character);
    ctx.answer(paging::page(ledger, &page, |page| Show {
        r#as: Some(character.id.into()),
        page,
    }))
}

command! {
    /// Spend money on something that is not on the price list
    Spend("money spend", CommandKind::PLAYER.detective()) => spend {
        /// How much, such as 2.50
        amount: Money,
        /// On what
        note: Option<Name>,
        r#as: Option<Actor>,
    }
}

fn spend(ctx: &mut Context, Spend { amount, note, r#as }: Spend) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    ctx.play(|referee| referee.record_money(who, -amount, note))
}

command! {
    /// Record a fee, a reward or other money coming in
    Earn("money earn", CommandKind::PLAYER.detective()) => earn {
        /// How much, such as 25
        amount: Money,
        /// For what
        note: Option<Name>,
        r#as: Option<Actor>,
    }
}

fn earn(ctx: &mut Context, Earn { amount, note, r#as }: Earn) -> Result {
    ctx.need_gm_if_strict("At a strict table, handing out money")?;
    let who = ctx.settle_actor(&r#as)?;
    ctx.play(|referee| referee.record_money(who, amount, note))
}

command! {
    /// Give money to another character
    Give("money give", CommandKind::PLAYER.detective()) => give {
        /// To whom
        to: Name => complete::characters,
        /// How much, such as 5
        amount: Money,
        r#as: Option<Actor>,
    }
}

fn give(ctx: &mut Context, Give { to, amount, r#as }: Give) -> Result {
    let from = ctx.settle_awake_actor(&r#as)?;
    let to = ctx.settle_target(&to)?;
    ctx.need_alive(to)?;
    if from == to || amount.0 == 0 {
        refuse!("Nothing would change hands. Name someone else, and a sum such as `5`.");
    } else if ctx.viewer().plays(ctx.get(to)?) {
        ctx.need_gm_if_strict("At a strict table, moving money between your own characters")?;
    }
    ctx.play(|referee| referee.give_money(from, to, amount))
}
