//! The parts of making and editing that players' characters and NPCs share.

use crate::{
    campaign::{MOST_CHARACTERS, invocation::Invocation},
    commands::{parse::levels, prelude::*},
    rules::{
        character::Detail,
        detective::{
            car::{Car, MODELS, STARTING_WORTH},
            money::Money,
            training::CannotTrain,
        },
        story::{self, ability::Abilities, archetype::Archetype},
    },
    text::names::fold,
};

const MOST_TRAITS: usize = 20;

pub fn check_name(table: &Table, name: &Name, owner: Option<CharacterId>) -> Result<()> {
    let folded = fold(name.as_str());
    if folded.chars().all(|c| c == ',' || c == ' ') || name.as_str().starts_with('#') {
        refuse!("A name needs a letter in it, and cannot start with `#`. Try one such as `Sam Spade`.");
    }
    if let Some(other) =
        table.campaign.cast().find(|it| Some(it.id) != owner && fold(it.name.as_str()) == folded)
    {
        refuse!("{} is in this campaign already. Pick another name, or add a surname.", other.name);
    }
    Ok(())
}

pub fn rename(table: &Table, character: &mut Character, name: Option<Name>) -> Result<()> {
    if let Some(name) = name {
        check_name(table, &name, Some(character.id))?;
        character.name = name;
    }
    Ok(())
}

/// The options that an edit was given, besides `whose`, the one that picks the character.
pub fn changes(edit: impl Into<Invocation>, whose: &str, example: &str) -> Result<Vec<String>> {
    let given: Vec<String> = edit.into().args.into_keys().filter(|option| option != whose).collect();
    if given.is_empty() {
        refuse!("Say what to change, such as `{example}`.");
    }
    Ok(given)
}

/// A character with every default, not yet in the campaign.
pub fn blank(table: &mut Table, name: Name, player: Option<UserId>) -> Result<Character> {
    check_name(table, &name, None)?;
    if table.campaign.characters.len() >= MOST_CHARACTERS {
        refuse!(
            "A campaign holds at most {MOST_CHARACTERS} characters. A GM can make room with `/npc remove`."
        );
    }
    let mut character = Character {
        id: table.campaign.new_id(),
        name,
        story: story::Sheet::starting(),
        ..Character::default()
    };
    character.story.set_abilities(Archetype::default().abilities(table.campaign.settings.ability_budget));
    character.detective.wallet.balance = Money::STARTING;
    if let Some(player) = player {
        hand_to_player(table, &mut character, player);
    }
    Ok(character)
}

/// Gives a sheet what a player's new character has, and an NPC has not.
pub fn hand_to_player(table: &Table, character: &mut Character, player: UserId) {
    let (settings, sheet) = (&table.campaign.settings, &mut character.detective);
    character.player = Some(player);
    sheet.car = sheet.car.take().or(Some(Car::from(MODELS[0])));
    // Someone who has been played before keeps what they earned.
    if (&sheet.career, sheet.skill_points) == (&Default::default(), Default::default()) {
        sheet.career.rank = settings.starting_rank;
        sheet.skill_points = settings.skill_budget.spend_on(&sheet.skills).unwrap_or_default();
    }
    sheet.sleep.slept = true;
    sheet.views.clear();
}

/// `none` or a lone dash empties a field.
pub fn is_cleared(typed: &str) -> bool {
    ["none", ""].contains(&fold(typed).as_str())
}

pub fn set_details(character: &mut Character, details: impl IntoIterator<Item = (Detail, Option<Prose>)>) {
    for (detail, text) in details {
        match text {
            Some(text) if is_cleared(text.as_str()) => drop(character.details.remove(&detail)),
            Some(text) => drop(character.details.insert(detail, text)),
            None => {}
        }
    }
}

/// For details that the bot made up.
pub fn describe(character: &mut Character, details: Vec<(Detail, String)>) {
    set_details(character, details.into_iter().map(|(detail, text)| (detail, Some(Prose::clipped(&text)))));
}

pub fn set_skills(character: &mut Character, list: &Option<Line>) -> Result<()> {
    let Some(list) = list else { return Ok(()) };
    character.detective.skills.extend(levels::skills(list)?);
    Ok(())
}

pub fn set_traits(character: &mut Character, list: &Option<Line>) -> Result<()> {
    let Some(list) = list else { return Ok(()) };
    let traits = list.as_str().split(',').filter(|it| !is_cleared(it));
    character.story.traits = traits.map(crate::commands::arguments::Value::read).collect::<Result<_>>()?;
    if character.story.traits.len() > MOST_TRAITS {
        refuse!("A character has at most {MOST_TRAITS} traits. List fewer.");
    }
    Ok(())
}

pub fn set_portrait(character: &mut Character, link: &Option<Line>) -> Result<()> {
    let Some(link) = link else { return Ok(()) };
    character.portrait = match crate::text::web_address(link.as_str()) {
        _ if is_cleared(link.as_str()) => None,
        Some(address) => Some(address),
        _ => {
            refuse!("A portrait is a link to a picture, starting with `https://`. Type `none` to remove it.")
        }
    };
    Ok(())
}

/// An archetype sets the abilities of a sheet that has none of its own, and any that are listed go on top.
/// Returns a note if the result goes against type.
pub fn set_nature(
    table: &Table,
    character: &mut Character,
    archetype: Option<Archetype>,
    list: &Option<Line>,
) -> Result<Option<String>> {
    let budget = table.campaign.settings.ability_budget;
    let stock = |archetype: Option<Archetype>| archetype.unwrap_or_default().abilities(budget);
    let sheet = &mut character.story;
    let mut abilities: Abilities = sheet.abilities.clone();
    if list.is_none()
        && !sheet.intimacy.moved
        && [stock(sheet.archetype), Abilities::default()].contains(&abilities)
    {
        abilities = stock(archetype.or(sheet.archetype));
    }
    for (ability, score) in list.as_ref().map(levels::abilities).transpose()?.unwrap_or_default() {
        abilities.set(ability, score);
    }
    let total = abilities.total();
    if list.is_some()
        && total > budget.max(sheet.abilities.total().min(total - 1))
        && character.player.is_some()
        && !table.viewer().is_gm()
    {
        refuse!(
            "Those abilities come to {total} points, and the budget is {budget}. Any that you leave out count as they stand, 3 at first, so lower another by {}: `abilities:nose 4, fists 2`.",
            total - budget
        );
    }
    sheet.archetype = archetype.or(sheet.archetype);
    if abilities != sheet.abilities {
        sheet.set_abilities(abilities);
    }
    let against = sheet
        .archetype
        .filter(|_| list.is_some() || archetype.is_some())
        .map(|it| (it, it.against_type(&sheet.abilities)));
    Ok(against.filter(|(_, against)| !against.is_empty()).map(|(it, against)| {
        format!("Against type for the {it}: {}. That is allowed.", series(against, "and"))
    }))
}

pub fn car(table: &Table, typed: &Name) -> Result<Option<Car>> {
    if is_cleared(typed.as_str()) {
        return Ok(None);
    }
    let model = crate::commands::detective::shop::among(typed, &MODELS, "car")?;
    if table.campaign.settings.prices.of(model) > STARTING_WORTH {
        refuse!(
            "A first car is worth {STARTING_WORTH} or less, and the {model} costs more here. Pick another, or `/buy` it later."
        );
    }
    Ok(Some(model.into()))
}

impl From<CannotTrain> for Refusal {
    fn from(why: CannotTrain) -> Self {
        Self::new(match why {
            CannotTrain::OverCap { skill, cap } => {
                format!(
                    "{skill} cannot go above {cap} with a new character's points. Put them in another skill, or keep them until a case is solved."
                )
            }
            CannotTrain::TooDear { cost: 1, points: 0 } => {
                "There are no skill points left. Solving cases earns more.".to_owned()
            }
            CannotTrain::TooDear { cost, points } => format!(
                "Those skills cost {cost} points, and there are {points}. Every skill starts at 1 and each level costs a point, so take off {}.",
                cost - points
            ),
        })
    }
}
