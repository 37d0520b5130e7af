//! `/time`.

use crate::{
    campaign::orders::Order,
    commands::{
        complete::{Suggestion, Typing},
        deciding,
        parse::{date, time::LONGEST},
        prelude::*,
    },
    rules::detective::{
        clock::{Span, Time},
        upkeep::{self, Household, Upkeep},
    },
    views::digest,
};

command! {
    /// Show the game's date and time, and what is due next
    Show("time show", Kind::PLAYER.detective().reads()) => show {}
}

fn show(table: &mut Table, _: Show) -> Result {
    let now = table.campaign.clock;
    let mut reply =
        Reply::public().line(format!("**{}**", views::time::full(now))).line(views::time::shift(now));
    reply.lines.extend(table.campaign.mystery().map(|it| views::case::mystery::deadline(now, it)));
    if table.campaign.settings.upkeep == Upkeep::Auto {
        reply.say("Upkeep is auto: characters eat and sleep by themselves.");
    } else if let Some(character) = table.viewer().own_character(&None)? {
        let (sheet, name) = (&character.detective, &character.name);
        let meal = sheet.shift.next_meal(now);
        let owed = [(!sheet.food.covers(meal), "`/eat`"), (!sheet.drink.covers(meal), "`/drink`")];
        let owed = series(owed.iter().filter(|it| it.0).map(|it| it.1), "and");
        let owed = if owed.is_empty() {
            "it is covered".to_owned()
        } else {
            format!("{owed} in the 5 hours before")
        };
        reply.say(format!("{name}'s next meal time is {}: {owed}.", views::time::brief(meal)));
        reply.lines.extend(
            (!sheet.sleep.slept).then(|| format!("{name} has a night to log with `/sleep`, by breakfast.")),
        );
    }
    Ok(reply)
}

fn complete_length(typing: &Typing) -> Vec<Suggestion> {
    let typed = crate::commands::parse::time::span(typing.typed)
        .map(|span| Suggestion { label: views::time::span(span), value: typing.typed.to_owned() });
    typed.map_or_else(
        |_| typing.among(["30 minutes", "1 hour", "4 hours", "1 day", "3 days", "1 week", "1 month"]),
        |it| vec![it],
    )
}

command! {
    /// Move the clock, with meals, sleep, stress, pay, rent and habits seen to
    ///
    /// `by:90m`, `by:2 days`, `to:6pm` or `to:Friday noon`. Up to a year at a time.
    Advance("time advance", Kind::GM.detective()) => advance {
        /// How long, such as 90m, 3h or 2 days
        by: Option<Span> => complete_length,
        /// Until when, such as 18:00, 6pm or Friday noon
        to: Option<Name>,
    }
}

fn advance(table: &mut Table, Advance { by, to }: Advance) -> Result {
    let now = table.campaign.clock;
    let then = match (by, to) {
        (Some(by), None) => now + by,
        (None, Some(to)) => date::when(to.as_str())?.resolve(now, true)?,
        _ => refuse!("Give either `by` or `to`, such as `by:3h` or `to:6pm`."),
    };
    match then.since(now) {
        None | Some(Span::NONE) => refuse!(
            "It is {} already, and this only goes forward. `/time set` puts the clock anywhere.",
            views::time::full(now)
        ),
        Some(span) if span > LONGEST => {
            refuse!("That is more than a year away. Go a year at a time, or jump there with `/time set`.")
        }
        Some(_) => deciding::settle(table, |_| true)?,
    }
    let news = pass_time(table, then);
    let (reached, passed) = (table.campaign.clock, table.campaign.clock.since(now).unwrap_or_default());
    let mut reply = Reply::public().line(format!(
        "**{}** · {} later",
        views::time::full(reached),
        views::time::span(passed)
    ));
    reply.lines.extend(table.campaign.open_cases().next().map(|_| views::time::shift(reached).to_owned()));
    let running = table.campaign.mystery().filter(|it| reached < it.investigation.deadline);
    reply.lines.extend(running.map(|it| views::case::mystery::deadline(reached, it)));
    reply.lines.extend(news);
    reply.lines.extend((reached < then).then(|| "The clock stops at a death.".to_owned()));
    Ok(reply)
}

/// Moves the clock, which a death stops short, and returns the digest.
pub fn pass_time(table: &mut Table, until: Time) -> Vec<String> {
    let before = table.campaign.clone();
    let spends_die = |character: &Character| {
        before.seat_of(character).is_some_and(|seat| seat.detective_dice == Order::Always)
    };
    let settings = &before.settings;
    let household = Household {
        upkeep: settings.upkeep,
        prices: &settings.prices,
        penalties: settings.penalties,
        spends_die: &spends_die,
    };
    let mut cast: Vec<&mut Character> =
        table.campaign.characters.values_mut().filter(|it| !it.retired && !it.dead).collect();
    let passage = upkeep::advance(&mut cast, before.clock, until, &household, table.dice);
    table.campaign.clock = passage.reached;
    let each = || {
        passage
            .doings
            .iter()
            .filter_map(|(&who, doings)| Some((before.get(who).ok()?, table.campaign.get(who).ok()?, doings)))
    };
    let checks: Vec<String> = each().flat_map(|(_, after, doings)| digest::checks(after, doings)).collect();
    let lines: Vec<String> =
        each().filter_map(|(before, after, doings)| digest::line(before, after, doings)).collect();
    let has_room = checks.len() <= digest::CHECKS_SHOWN && lines.len() <= 12;
    checks.into_iter().filter(|_| has_room).chain(lines).collect()
}

command! {
    /// Put the clock at any date and time, with nothing happening in between
    Set("time set", Kind::GM.detective()) => set {
        /// Such as 21:00, or 4 March 1951 9am
        when: Name,
    }
}

fn set(table: &mut Table, Set { when }: Set) -> Result {
    table.campaign.clock = date::when(when.as_str())?.resolve(table.campaign.clock, false)?;
    let now = table.campaign.clock;
    Ok(Reply::public()
        .line(format!("It is **{}**. Nobody ate, slept or was paid on the way.", views::time::full(now)))
        .line(views::time::shift(now)))
}
