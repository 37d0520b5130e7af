//! `/adjust`: a GM's pencil and eraser.

mod entry;

use self::entry::{Condition, Counter, Entry};
use crate::{
    campaign::secrets::Secret,
    commands::{
        complete::{Suggestion, Typing},
        prelude::*,
    },
    text::vocabulary::find_word,
};

fn complete_entry(typing: &Typing) -> Vec<Suggestion> {
    typing.among(Entry::candidates().map(|(_, entry)| entry.to_string()))
}

command! {
    /// Set any number or condition on a sheet
    ///
    /// `/adjust who:Sam what:stress by:-2`, or `/adjust who:Sam what:broken bone set:false`.
    Adjust("adjust", Kind::GM) => adjust {
        /// Whose sheet
        who: Name => complete::characters,
        /// The sheet's own word for it, such as stress, detective dice or locate
        what: Name => complete_entry,
        /// The new number, or true or false for a condition
        set: Option<Name>,
        /// How much to add, or with a minus to take off
        by: Option<Name>,
    }
}

fn adjust(table: &mut Table, options: Adjust) -> Result {
    let who = table.target(&options.who)?;
    let typed = options.what.as_str();
    let entry = find_word(typed, Entry::candidates()).map_err(|miss| {
        let otherwise = format!("Type a skill, an ability, a condition, or {}.", series(Counter::ALL, "or"));
        Refusal::miss(typed, miss, "part of a sheet", &otherwise)
    })?;
    let is_wound = matches!(
        entry,
        Entry::Condition(Condition::MinorWound | Condition::MajorWound | Condition::MortalWound)
    );
    let mut reply = match entry {
        Entry::Condition(Condition::Dead) => Reply::public(),
        _ if is_wound && table.get(who)?.story.wounds.veiled.is_some() => table.private(),
        _ => table.reply_about(who),
    };
    let now = table.campaign.clock;
    let character = table.get_mut(who)?;
    let open = reply.audience.may_see(Secret::Sheet(character));
    let (before, (least, most)) = (entry.get(character), entry.bounds(character));
    let value = match (&options.set, &options.by) {
        (Some(set), None) => entry.read(set.as_str())?,
        // Taking off more than there is means all of it.
        (None, Some(by)) => before.saturating_add(entry.read(by.as_str())?).max(least),
        (None, None) if entry.is_condition() => before.max(1),
        _ => refuse!("Give either `set` or `by`, such as `set:2` or `by:-1`."),
    };
    if !(least..=most).contains(&value) {
        let heart = matches!(entry, Entry::Counter(Counter::OwnIp | Counter::HeldIp));
        let why = if heart { " Own and held IP together never pass Heart, so raise that first." } else { "" };
        let range = if open || !heart {
            format!("be {} to {}", entry.amount(least), entry.amount(most))
        } else {
            "not be that".to_owned()
        };
        refuse!("{}'s {entry} can {range}.{why}", character.name);
    }
    let all_conditions = |it: &Character, audience| {
        [views::condition::conditions(it), views::condition::wounds(it, audience)].concat()
    };
    let conditions = all_conditions(character, reply.audience);
    entry.set(character, value, now);
    let name = &character.name;
    match entry {
        Entry::Addiction(substance) if open && value == 0 => {
            reply.say(format!("**{name}** is free of {substance}."))
        }
        Entry::Addiction(_) if open => reply.say(format!("**{name}** is {entry}.")),
        _ if entry.is_condition() || !open => reply.say(format!("**{name}**'s sheet is adjusted.")),
        Entry::Counter(Counter::Injuries) => {
            reply.say(format!("**{name}** · {} (was {before})", views::condition::injuries(character)))
        }
        _ => {
            reply.say(format!("**{name}** · {entry} {} (was {})", entry.amount(value), entry.amount(before)))
        }
    }
    match all_conditions(character, reply.audience) {
        now if now == conditions && (!entry.is_condition() || matches!(entry, Entry::Addiction(_))) => {}
        now if now.is_empty() => reply.say(format!("{name} is on their feet, with no condition.")),
        now => reply.say(format!("Now: **{}**", dotted(now))),
    }
    Ok(reply)
}
