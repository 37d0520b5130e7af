//! `/money`.

use crate::{handler::prelude::*, rules::detective::money::Money};

command! {
    /// Show a character's money and their latest payments
    Show("money show", Kind::PLAYER.detective().reads()) => show {
        r#as: Option<Actor>,
        page: Option<Page>,
    }
}

fn show(table: &mut Table, Show { r#as, page }: Show) -> Result {
    let character = table.reader(&r#as)?;
    let ledger = views::detective::goods::ledger(table.audience(), character);
    table.answer(paging::page(ledger, &page, |page| Show {
        r#as: Some(character.id.into()),
        page,
    }))
}

command! {
    /// Spend money on something that is not on the price list
    Spend("money spend", Kind::PLAYER.detective()) => spend {
        /// How much, such as 2.50
        amount: Money,
        /// On what
        note: Option<Name>,
        r#as: Option<Actor>,
    }
}

fn spend(table: &mut Table, Spend { amount, note, r#as }: Spend) -> Result {
    let who = table.settle_awake_actor(&r#as)?;
    table.play(|referee| referee.record_money(who, -amount, note))
}

command! {
    /// Record a fee, a reward or other money coming in
    Earn("money earn", Kind::PLAYER.detective()) => earn {
        /// How much, such as 25
        amount: Money,
        /// For what
        note: Option<Name>,
        r#as: Option<Actor>,
    }
}

fn earn(table: &mut Table, Earn { amount, note, r#as }: Earn) -> Result {
    table.need_gm_if_strict("At a strict table, handing out money")?;
    let who = table.settle_actor(&r#as)?;
    table.play(|referee| referee.record_money(who, amount, note))
}

command! {
    /// Give money to another character
    Give("money give", Kind::PLAYER.detective()) => give {
        /// To whom
        to: Name => complete::characters,
        /// How much, such as 5
        amount: Money,
        r#as: Option<Actor>,
    }
}

fn give(table: &mut Table, Give { to, amount, r#as }: Give) -> Result {
    let from = table.settle_awake_actor(&r#as)?;
    let to = table.settle_target(&to)?;
    table.need_alive(to)?;
    if from == to || amount.0 == 0 {
        refuse!("Nothing would change hands. Name someone else, and a sum such as `5`.");
    } else if table.viewer().plays(table.get(to)?) {
        table.need_gm_if_strict("At a strict table, moving money between your own characters")?;
    }
    table.play(|referee| referee.give_money(from, to, amount))
}
