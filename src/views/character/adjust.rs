//! What a GM has changed on a sheet.

use super::condition;
use crate::{
    referee::{
        adjust::{Adjusted, Counter, Entry, rank},
        counters::InjuryCount,
    },
    rules::detective::money::Money,
    views::{dotted, event_writer::EventWriter},
};

pub fn amount(entry: Entry, value: i64) -> String {
    match entry {
        Entry::Counter(Counter::Money) => Money(value).to_string(),
        Entry::Counter(Counter::Rank) => rank(value).to_string(),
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
        _ if after.dead && !before.dead => format!("**{name}** dies."),
        Entry::Addiction(substance) if open && *value == 0 => {
            format!("**{name}** is free of {substance}.")
        }
        Entry::Addiction(_) if open => format!("**{name}** is {entry}."),
        _ if entry.is_condition() || !open => format!("**{name}**'s sheet is adjusted."),
        Entry::Counter(Counter::Injuries) => {
            format!("**{name}** · {} (was {was})", InjuryCount::of(after))
        }
        _ => format!(
            "**{name}** · {entry} {} (was {})",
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
    if now == then && !matches!(entry, Entry::Condition(_) | Entry::Lasting(_)) {
        return;
    }
    out.say(match now.as_slice() {
        [] => format!("{name} is on their feet, with no condition."),
        _ => format!("Now: **{}**", dotted(now)),
    });
}
