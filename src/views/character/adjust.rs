//! This module describes a change that a GM has made to a character's sheet.

use super::condition;
use crate::{
    referee::{
        adjust::{Adjusted, Counter, SheetField, rank},
        counters::InjuryCount,
    },
    rules::detective::money::Money,
    views::prelude::*,
};

pub fn amount(entry: SheetField, value: i64) -> String {
    match entry {
        SheetField::Counter(Counter::Money) => Money(value).to_string(),
        SheetField::Counter(Counter::Rank) => rank(value).to_string(),
        _ => value.to_string(),
    }
}

pub fn tell(
    out: &mut EventWriter,
    Adjusted {
        entry,
        before,
        after,
        value,
    }: &Adjusted,
) {
    let name = &after.name;
    let open = out.sees_sheet(&after.id);
    let was = entry.get(before);
    out.say(match *entry {
        _ if after.dead && !before.dead => text!("**{}** dies.", name),
        SheetField::Addiction(substance) if open && *value == 0 => {
            text!("**{}** is free of {}.", name, substance)
        }
        SheetField::Addiction(_) if open => text!("**{}** is {}.", name, entry),
        _ if entry.is_condition() || !open => text!("**{}**'s sheet is adjusted.", name),
        SheetField::Counter(Counter::Injuries) => {
            text!("**{}** · {} (was {})", name, InjuryCount::of(after), was)
        }
        _ => text!(
            "**{}** · {} {} (was {})",
            name,
            entry,
            amount(*entry, *value),
            amount(*entry, was)
        ),
    });
    let [then, now] = [before, after].map(|it| {
        [
            condition::conditions(it),
            condition::wounds(it, out.reply.audience),
        ]
        .concat()
    });
    if now == then && !matches!(entry, SheetField::Condition(_) | SheetField::Lasting(_)) {
        return;
    }
    out.say(match now.as_slice() {
        [] => text!("{} is on their feet, with no condition.", name),
        _ => text!("Now: **{}**", dotted(now)),
    });
}
