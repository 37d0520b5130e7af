//! `/money`.

use crate::{
    commands::{paging, prelude::*},
    rules::detective::money::Money,
    views::condition,
};

command! {
    /// Show a character's money and their latest payments
    Show("money show", Kind::PLAYER.detective().reads()) => show {
        r#as: Option<Actor>,
        page: Option<Page>,
    }
}

fn show(table: &mut Table, Show { r#as, page }: Show) -> Result {
    let character = table.reader(&r#as)?;
    let mut reply = table.private().line(format!("**{}** · {}", character.name, condition::money(character)));
    let row = |it: &crate::rules::detective::money::Payment| {
        format!(
            "{} · {}{} · {}",
            views::time::brief(it.at),
            if it.amount.0 > 0 { "+" } else { "" },
            it.amount,
            it.note
        )
    };
    let rows = character.detective.wallet.ledger.iter().rev().map(row).collect();
    paging::show(&mut reply, rows, &page, |page| Show { r#as: Some(character.id.into()), page });
    Ok(reply)
}

fn record(table: &mut Table, who: CharacterId, amount: Money, note: Option<Name>, verb: &str) -> Result {
    if amount.0 == 0 {
        refuse!("That is no money at all. Type a sum such as `2.50`.");
    }
    table.book(
        who,
        amount,
        note.as_ref().map_or(if amount.0 > 0 { "earned" } else { "spent" }, Name::as_str),
    )?;
    let (character, reply) =
        (table.get(who)?, Reply { quote: note.map(|it| it.to_string()), ..Reply::public() });
    let tally = condition::tally(reply.audience, character, condition::money);
    Ok(reply.line(format!("**{}** {verb} {}.{tally}", character.name, amount.max(-amount))))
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
    let who = table.awake_actor(&r#as)?;
    table.need_money(who, amount, "Spend less.")?;
    record(table, who, -amount, note, "spends")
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
    if table.campaign.settings.strict {
        table.viewer().need_gm("At a strict table, handing out money")?;
    }
    let who = table.actor(&r#as)?;
    record(table, who, amount, note, "earns")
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
    let (from, to) = (table.awake_actor(&r#as)?, table.target(&to)?);
    table.need_alive(to)?;
    if from == to || amount.0 == 0 {
        refuse!("Nothing would change hands. Name someone else, and a sum such as `5`.");
    }
    if table.campaign.settings.strict && table.viewer().plays(table.get(to)?) {
        table.viewer().need_gm("At a strict table, moving money between your own characters")?;
    }
    table.need_money(from, amount, "Give less.")?;
    let mut reply =
        Reply::public().line(format!("**{}** gives **{}** {amount}.", table.name(from), table.name(to)));
    for (who, change, way, other) in [(from, -amount, "to", to), (to, amount, "from", from)] {
        let note = format!("{way} {}", table.get(other)?.name.as_str());
        table.book(who, change, &note)?;
        condition::counters(&mut reply, table.get(who)?, condition::money);
    }
    Ok(reply)
}
