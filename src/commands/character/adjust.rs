//! This module handles `/adjust`, with which a GM sets any number or condition on a sheet.

use crate::{
    handler::prelude::*,
    parse,
    parse::value::whole_number,
    referee::adjust::{Condition, Counter, MOST_COUNT, SheetField},
    rules::detective::career::Rank,
    text::vocabulary::find_word,
};

fn complete_entry(typing: &Typing) -> Vec<Suggestion> {
    typing.among(SheetField::candidates().map(|(_, entry)| entry.to_string()))
}

command! {
    /// Set any number or condition on a sheet
    ///
    /// `/adjust who:Sam what:stress by:-2`, or `/adjust who:Sam what:broken bone set:false`.
    Adjust("adjust", CommandKind::GM) => adjust {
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

fn read(entry: SheetField, typed: &str) -> Result<i64> {
    match entry {
        SheetField::Counter(Counter::Money) => parse::money::signed(typed).map(|money| money.0),
        SheetField::Counter(Counter::Rank) if typed.contains(char::is_alphabetic) => {
            Rank::read(typed).map(|rank| rank as i64)
        }
        _ if entry.is_condition()
            && let Ok(holds) = bool::read(typed) =>
        {
            Ok(holds.into())
        }
        _ => whole_number(typed, -MOST_COUNT, MOST_COUNT).map(i64::from),
    }
}

fn adjust(ctx: &mut Context, Adjust { who, what, set, by }: Adjust) -> Result {
    let who = ctx.settle_target(&who)?;
    let entry = find_word(what.as_str(), SheetField::candidates()).map_err(|miss| {
        let otherwise = format!(
            "Type a skill, an ability, a condition, or {}.",
            series(Counter::ALL, "or")
        );
        Refusal::miss(what.as_str(), miss, "part of a sheet", &otherwise)
    })?;
    let character = ctx.get(who)?;
    let audience = match entry {
        SheetField::Condition(Condition::Dead) => Audience::Everyone,
        _ if entry.is_wound() && character.story.wounds.veiled.is_some() => ctx.audience(),
        _ => ctx.audience_about(who),
    };
    let before = entry.get(character);
    let (least, most) = entry.bounds(character);
    let value = match (set, by) {
        (Some(set), None) => read(entry, set.as_str())?,
        // Subtracting too much stops at the minimum, and is not refused.
        (None, Some(by)) => before.saturating_add(read(entry, by.as_str())?).max(least),
        (None, None) if entry.is_condition() => before.max(1),
        _ => refuse!("Give either `set` or `by`, such as `set:2` or `by:-1`."),
    };
    if !(least..=most).contains(&value) {
        let heart = matches!(entry, SheetField::Counter(Counter::OwnIp | Counter::HeldIp));
        let why = if heart {
            " Own and held IP together never pass Heart, so raise that first."
        } else {
            ""
        };
        if heart && !audience.may_see(Secret::Sheet(character)) {
            refuse!("{}'s {} can not be that.{}", character.name, entry, why);
        }
        let [least, most] =
            [least, most].map(|bound| views::character::adjust::amount(entry, bound));
        refuse!(
            "{}'s {} can be {} to {}.{}",
            character.name,
            entry,
            least,
            most,
            why
        );
    }
    ctx.play_to(audience, |referee| referee.adjust(who, entry, value))
}
