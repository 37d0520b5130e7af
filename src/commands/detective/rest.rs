//! `/sleep` and `/nap`.

use crate::{
    campaign::secrets::Secret,
    commands::prelude::*,
    rules::detective::{
        clock::Span,
        sleep::{self, Night},
    },
    views::condition,
};

command! {
    /// Log a night's sleep, which heals injuries
    ///
    /// Six hours heal half of Health, rounded up. Seven also remove up to six penalties for lost sleep. Each full 2 hours short of six is -1 to all rolls.
    Sleep("sleep", Kind::PLAYER.detective()) => sleep {
        /// How long. 8, unless told
        hours: Option<Span>,
        r#as: Option<Actor>,
    }
}

fn sleep(table: &mut Table, options: Sleep) -> Result {
    let who = table.actor(&options.r#as)?;
    super::turn::need_peace(table, who)?;
    let length = options.hours.unwrap_or(sleep::USUAL);
    if length > Span::DAY {
        refuse!("A night is 0 to 24 hours, such as `hours:8`. Log several nights one at a time.");
    }
    let (now, strict) = (table.campaign.clock, table.campaign.settings.strict);
    let character = table.get_mut(who)?;
    if strict && character.detective.sleep.logged.is_some_and(|last| last.day() == now.day()) {
        refuse!(
            "This table is strict, and {} has slept today. Take a `/nap`, or wait for the GM to move the clock.",
            character.name
        );
    }
    (character.detective.sleep.logged, character.detective.sleep.slept) = (Some(now), true);
    let night = character.detective.sleep_for(length);
    let mut reply =
        Reply::public().line(format!("**{}** sleeps for {}.", character.name, views::time::span(length)));
    if reply.audience.may_see(Secret::Sheet(character)) {
        reply.lines.extend(morning(character, night));
    }
    if character.detective.is_starved() {
        character.die();
        reply.say(format!("Hunger, thirst and lost sleep are too much. {} is **Dead**.", character.name));
    } else if night.woke {
        reply.say(format!("{} comes round.", character.name));
    } else if character.is_unconscious() {
        reply.say(format!("{} is still **Unconscious**.", character.name));
    }
    Ok(reply)
}

fn morning(character: &Character, night: Night) -> Vec<String> {
    let sheet = &character.detective;
    let (injuries, penalty) = (condition::injuries(character), condition::penalty(character));
    let healing = match night.healed {
        0 if sheet.injuries.count == 0 => None,
        0 if night.full => Some(format!("Nothing heals until a doctor treats the lasting wound. {injuries}")),
        0 => Some(format!("It takes 6 hours to heal anything. {injuries}")),
        healed => Some(format!("That heals {healed}. {injuries}")),
    };
    let rest = match (night.penalties_added, night.penalties_removed) {
        (0, 0) if sheet.sleep.penalty > 0 => {
            Some(format!("It takes 7 hours to make up for lost sleep. {penalty}"))
        }
        (0, 0) => None,
        (0, removed) => Some(format!("That makes up for {removed} of the lost sleep. {penalty}")),
        (added, _) => Some(format!("Too short a night: -{added} to all rolls. {penalty}")),
    };
    let coffee = (sheet.sleep.penalty > 0 && sheet.habits.alert_left > Span::NONE)
        .then(|| "Coffee holds that off for now.".to_owned());
    healing.into_iter().chain(rest).chain(coffee).collect()
}

command! {
    /// Nap for 2 hours, which removes one penalty for lost sleep
    Nap("nap", Kind::PLAYER.detective()) => nap {
        r#as: Option<Actor>,
    }
}

fn nap(table: &mut Table, options: Nap) -> Result {
    let who = table.actor(&options.r#as)?;
    super::turn::need_peace(table, who)?;
    let character = table.get_mut(who)?;
    let what = if character.detective.nap() {
        "That makes up for 1 of the lost sleep."
    } else {
        "There was no lost sleep to make up."
    };
    let tally =
        condition::tally(Audience::Everyone, character, |it| format!("{what} {}", condition::penalty(it)));
    Ok(Reply::public().line(format!("**{}** naps for 2 hours.{tally}", character.name)))
}
