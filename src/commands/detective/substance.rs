//! `/use` and `/kick-habit`.

use super::gear;
use crate::{
    campaign::{decision::Stake, secrets::Secret},
    commands::{deciding::Rolled, prelude::*},
    rules::{
        detective::{
            clock::Span,
            habit::{CUPS_A_DAY, Habit, Hold, Quitting},
            prices::DRINKS,
            skill::Skill,
            substance::Substance,
        },
        trial::Trial,
    },
    views::{burdens, condition},
};

command! {
    /// Drink, smoke or take something that you have. It costs nothing here
    ///
    /// As many as your Health remove 1 stress, coffee aside. The first use starts a timer, which ends in a Health check against addiction.
    Use("use", Kind::PLAYER.detective()) => use_it {
        /// What
        substance: Substance,
        /// How many bottles, shots, cups, cigarettes or doses. 1, unless told
        count: Option<Count<1, 60>>,
        r#as: Option<Actor>,
    }
}

fn use_it(table: &mut Table, Use { substance, count, r#as }: Use) -> Result {
    let (who, count) = (table.awake_actor(&r#as)?, count.map_or(1, Count::get));
    let illegal = if substance.is_illegal() { " It is illegal." } else { "" };
    let mut reply =
        Reply::public().line(format!("**{}** has {count} × {substance}.{illegal}", table.name(who)));
    if let Some(item) = DRINKS.iter().find(|item| item.substance() == Some(substance)) {
        gear::take_from(table.get_mut(who)?, &Name::clipped(item.name()), count);
    }
    take(table, who, substance, count, &mut reply)?;
    Ok(reply)
}

pub fn take(
    table: &mut Table,
    who: CharacterId,
    substance: Substance,
    count: u32,
    reply: &mut Reply,
) -> Result<()> {
    let now = table.campaign.clock;
    let character = table.get_mut(who)?;
    let is_first = character.detective.habits.each.is_empty();
    let taken = character.detective.take(substance, count, now);
    if reply.audience.may_see(Secret::Sheet(character)) {
        let sheet = &character.detective;
        reply.lines.extend(
            taken.ended_withdrawal.then(|| "The withdrawal lifts, until noon comes round.".to_owned()),
        );
        // How far the count has come is old news until the checks are rolled.
        let habit = sheet
            .habits
            .each
            .get(&substance)
            .map(|it| if taken.checks > 0 { Habit { hold: Hold::Free, ..*it } } else { *it });
        reply.lines.extend(habit.iter().flat_map(|habit| burdens::habit(substance, habit)));
        reply.lines.extend(
            (taken.relieved > 0)
                .then(|| format!("That takes off {}. {}", taken.relieved, condition::stress(character))),
        );
        if substance == Substance::Caffeine && sheet.sleep.penalty > 0 {
            reply.say(match taken.cups_that_helped {
                0 => format!("Coffee holds off sleep only {CUPS_A_DAY} times a day."),
                _ => format!("Lost sleep does not count for {}.", views::time::span(sheet.habits.alert_left)),
            });
        }
        if is_first && sheet.level(Skill::Health) == 1 {
            reply.say("**Mind:** with Health 1, no check against addiction can pass.");
        }
    }
    taken.checks.checked_sub(1).map_or(Ok(()), |more| check(table, who, substance, more, reply))
}

fn check(
    table: &mut Table,
    who: CharacterId,
    substance: Substance,
    more: u32,
    reply: &mut Reply,
) -> Result<()> {
    let throw = table.campaign.get(who)?.roll_resistance(table.campaign.settings.penalties, table.dice);
    Rolled::new(Trial::Check(throw, substance.health_check()), Stake::Addiction { substance, more })
        .resolve(table, reply)
}

pub fn resist(
    table: &mut Table,
    who: CharacterId,
    substance: Substance,
    passed: bool,
    more: u32,
    reply: &mut Reply,
) -> Result<()> {
    let character = table.get_mut(who)?;
    character.resist(substance, passed);
    if !passed {
        reply.say(format!(
            "{} is **Addicted to {substance}**.{}",
            character.name,
            condition::tally(reply.audience, character, condition::stress)
        ));
        return Ok(());
    }
    reply.say(format!("{} can still take it or leave it.", character.name));
    more.checked_sub(1).map_or(Ok(()), |more| check(table, who, substance, more, reply))
}

command! {
    /// Start quitting: the clock then rolls one Health check a week
    ///
    /// A week with a use has no roll. The passes add up, and need not be in a row.
    KickHabit("kick-habit", Kind::PLAYER.detective()) => kick_habit {
        /// Which habit
        substance: Substance,
        r#as: Option<Actor>,
    }
}

fn kick_habit(table: &mut Table, KickHabit { substance, r#as }: KickHabit) -> Result {
    let who = table.awake_actor(&r#as)?;
    let (name, needed) = (table.name(who), substance.passes_to_quit());
    match table.get_mut(who)?.detective.habits.each.get_mut(&substance).map(|habit| &mut habit.hold) {
        Some(Hold::Addicted { quitting: Some(_), .. }) => refuse!(
            "{name} is quitting {substance} already. The clock rolls each week, and `/sheet` shows how it is going."
        ),
        Some(Hold::Addicted { quitting, .. }) => {
            *quitting = Some(Quitting { passes: 0, week_left: Span::WEEK, used: false })
        }
        _ => refuse!("{name} has no {substance} habit to kick. `/sheet` lists any that they have."),
    }
    let reply = Reply::public().line(format!("**{name}** swears off {substance}."));
    Ok(reply.line(format!(
        "Each week without it brings a Health check at {}, and it takes {}.",
        substance.health_check(),
        counted(needed, "pass", "passes")
    )))
}
