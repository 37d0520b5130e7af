//! `/gear`: belongings, and what the department lends.

use crate::{
    commands::{
        complete::{Suggestion, Typing},
        paging,
        prelude::*,
    },
    rules::detective::{
        career::{Rank, SUITS_EXPECTED},
        prices::Item,
    },
    text::names::{self, fold},
};

const MOST_KINDS: usize = 200;

/// The spelling that the character has it under, since the price list and a player may differ in case.
fn as_held(character: &Character, item: &Name) -> Name {
    let mut held = character.detective.belongings.keys();
    held.find(|it| fold(it.as_str()) == fold(item.as_str())).unwrap_or(item).clone()
}

pub fn give_to(character: &mut Character, item: &Name, count: u32) -> Result<()> {
    let name = as_held(character, item);
    let belongings = &mut character.detective.belongings;
    let held = belongings.entry(name).or_default();
    *held = held.saturating_add(count);
    if belongings.len() > MOST_KINDS {
        refuse!("{} has {MOST_KINDS} kinds of thing already. Make room with `/gear drop`.", character.name);
    }
    Ok(())
}

pub fn take_from(character: &mut Character, item: &Name, count: u32) {
    let name = as_held(character, item);
    let belongings = &mut character.detective.belongings;
    belongings.entry(name).and_modify(|held| *held = held.saturating_sub(count));
    belongings.retain(|_, held| *held > 0);
}

/// What the rank is expected to wear.
pub fn dress(character: &Character) -> Option<String> {
    let sheet = &character.detective;
    let suits =
        sheet.belongings.get(&as_held(character, &Name::clipped(Item::Suit.name()))).copied().unwrap_or(0);
    match sheet.career.rank {
        _ if character.is_npc() || sheet.private_investigator => None,
        Rank::Patrol => Some("Patrol wears the department's uniform.".to_owned()),
        rank => (suits < SUITS_EXPECTED).then(|| {
            format!(
                "{rank} is expected to own {SUITS_EXPECTED} suits, and {} has {suits}: `/buy item:suit`.",
                character.name
            )
        }),
    }
}

command! {
    /// Show a character's belongings and duty gear
    Show("gear show", Kind::PLAYER.detective().reads()) => show {
        r#as: Option<Actor>,
        page: Option<Page>,
    }
}

fn show(table: &mut Table, Show { r#as, page }: Show) -> Result {
    let character = table.reader(&r#as)?;
    let sheet = &character.detective;
    let mut reply = table.private().line(format!("**{}**'s things", character.name));
    reply.lines.extend(dress(character));
    let home = (!character.is_npc()).then(|| "A one-bedroom apartment".to_owned());
    let duty = sheet
        .duty_gear
        .iter()
        .map(|(number, item)| format!("{item} · duty gear, registered as No. {number}"));
    let own = sheet.belongings.iter().map(|(item, count)| format!("{count} × {item}"));
    let rows = home
        .into_iter()
        .chain(sheet.car.iter().map(|car| car.model.to_string()))
        .chain(duty)
        .chain(own)
        .collect();
    paging::show(&mut reply, rows, &page, |page| Show { r#as: Some(character.id.into()), page });
    Ok(reply)
}

fn complete_armory(typing: &Typing) -> Vec<Suggestion> {
    typing.among([
        "revolver",
        "shotgun",
        "handcuffs",
        "nightstick",
        "flashlight",
        "camera",
        "fingerprint kit",
    ])
}

command! {
    /// Check out a weapon, handcuffs or other duty gear
    CheckOut("gear check-out", Kind::PLAYER.detective()) => check_out {
        /// What
        item: Name => complete_armory,
        r#as: Option<Actor>,
    }
}

fn check_out(table: &mut Table, CheckOut { item, r#as }: CheckOut) -> Result {
    let who = table.awake_actor(&r#as)?;
    let registered = table.campaign.characters.values().flat_map(|it| it.detective.duty_gear.keys());
    let number = registered.max().map_or(101, |last| last + 1);
    let character = table.get_mut(who)?;
    if character.detective.private_investigator {
        refuse!(
            "A private investigator has no police resources. `/buy` or `/gear add` gets {} their own.",
            character.name
        );
    } else if character.detective.duty_gear.len() >= MOST_KINDS {
        refuse!("The armory wants some of it back first: `/gear return`.");
    }
    let line = format!("**{}** checks out: {item}. It is registered as No. {number}.", character.name);
    character.detective.duty_gear.insert(number, item);
    Ok(Reply::public().line(line))
}

fn complete_held(typing: &Typing, of: fn(&Character) -> Vec<&Name>) -> Vec<Suggestion> {
    typing.among(typing.open_actor().map(of).unwrap_or_default().into_iter().map(Name::as_str))
}

fn duty_gear(character: &Character) -> Vec<&Name> {
    character.detective.duty_gear.values().collect()
}

fn belongings(character: &Character) -> Vec<&Name> {
    character.detective.belongings.keys().collect()
}

fn find<T: Copy>(typed: &Name, among: &[(&Name, T)]) -> Result<T> {
    names::pick(typed.as_str(), among, |item| item.as_str())
        .map_err(|miss| Refusal::miss(typed.as_str(), miss, "such gear", "`/gear show` lists what there is."))
}

command! {
    /// Hand duty gear back
    Return("gear return", Kind::PLAYER.detective()) => give_back {
        /// What
        item: Name => |typing| complete_held(typing, duty_gear),
        r#as: Option<Actor>,
    }
}

fn give_back(table: &mut Table, Return { item, r#as }: Return) -> Result {
    let who = table.reader(&r#as)?.id;
    let character = table.get_mut(who)?;
    let gear = &mut character.detective.duty_gear;
    let numbered: Vec<_> = gear.iter().map(|(&number, item)| (item, number)).collect();
    let number = find(&item, &numbered)?;
    let item = gear.remove(&number).unwrap_or(item);
    Ok(Reply::public().line(format!("**{}** returns No. {number}: {item}.", character.name)))
}

command! {
    /// Add something found or given to a character's belongings
    Add("gear add", Kind::PLAYER.detective()) => add {
        /// What
        item: Name,
        /// How many. 1, unless told
        count: Option<Count<1, 999>>,
        r#as: Option<Actor>,
    }
}

fn add(table: &mut Table, Add { item, count, r#as }: Add) -> Result {
    if table.campaign.settings.strict {
        table.viewer().need_gm("At a strict table, handing out gear")?;
    }
    let (who, count) = (table.actor(&r#as)?, count.map_or(1, Count::get));
    give_to(table.get_mut(who)?, &item, count)?;
    Ok(table.reply_about(who).line(format!("**{}** gets {count} × {item}.", table.name(who))))
}

command! {
    /// Lose, use up or give away a belonging
    Discard("gear drop", Kind::PLAYER.detective()) => discard {
        /// What
        item: Name => |typing| complete_held(typing, belongings),
        /// How many. 1, unless told
        count: Option<Count<1, 999>>,
        r#as: Option<Actor>,
    }
}

fn discard(table: &mut Table, Discard { item, count, r#as }: Discard) -> Result {
    let who = table.reader(&r#as)?.id;
    let character = table.get_mut(who)?;
    let held: Vec<_> = character.detective.belongings.keys().map(|item| (item, item)).collect();
    let item = find(&item, &held)?.clone();
    take_from(character, &item, count.map_or(1, Count::get));
    let left = character.detective.belongings.get(&item).copied().unwrap_or(0);
    Ok(table.reply_about(who).line(format!("**{}** has {left} × {item} left.", table.name(who))))
}
