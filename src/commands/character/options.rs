//! This module applies the options that the create and edit commands share, for both players'
//! characters and NPCs.

use crate::{
    commands::detective::shop,
    handler::prelude::*,
    parse::levels,
    referee::cast,
    rules::{
        Rules,
        detective::car::{Car, MODELS, STARTING_WORTH},
        story::{MOST_TRAITS, ability::Abilities, archetype::Archetype},
        subject::Subject,
    },
};

pub fn rename(ctx: &mut Context, character: &mut Character, name: Option<Name>) -> Result {
    if let Some(name) = name {
        ctx.play(|referee| referee.rename_hidden_npc(&name))?;
        ctx.or_refuse(cast::check_name(&ctx.campaign, &name, Some(character.id)))?;
        character.name = name;
    }
    Ok(())
}

/// Returns the names of the options that an edit was given, and refuses if there are none. `whose`
/// names the option that selects the character, which does not count.
pub fn changes(edit: impl Into<Invocation>, whose: &str, example: &str) -> Result<Vec<String>> {
    let given: Vec<String> = edit
        .into()
        .args
        .into_keys()
        .filter(|option| option != whose)
        .collect();
    if given.is_empty() {
        refuse!("Say what to change, such as `{}`.", example);
    }
    Ok(given)
}

pub fn set_details(
    character: &mut Character,
    details: impl IntoIterator<Item = (Detail, Option<Prose>)>,
) {
    for (detail, text) in details {
        match text {
            Some(text) if is_cleared(text.as_str()) => drop(character.details.remove(&detail)),
            Some(text) => drop(character.details.insert(detail, text)),
            None => {}
        }
    }
}

/// Sets details that the bot generated, and clips any that are too long.
pub fn describe(character: &mut Character, details: Vec<(Detail, String)>) {
    set_details(
        character,
        details
            .into_iter()
            .map(|(detail, text)| (detail, Some(Prose::clipped(&text)))),
    );
}

pub fn set_skills(character: &mut Character, list: &Option<Phrase>) -> Result<()> {
    let Some(list) = list else { return Ok(()) };
    character.detective.skills.extend(levels::skills(list)?);
    Ok(())
}

pub fn set_traits(character: &mut Character, list: &Option<Phrase>) -> Result<()> {
    let Some(list) = list else { return Ok(()) };
    let traits = list.as_str().split(',').filter(|it| !is_cleared(it));
    *character.story.traits = traits.map(Name::read).collect::<Result<_>>()?;
    if character.story.traits.len() > MOST_TRAITS {
        refuse!(
            "A character has at most {} traits. List fewer.",
            MOST_TRAITS
        );
    }
    Ok(())
}

pub fn set_portrait(character: &mut Character, link: &Option<Phrase>) -> Result<()> {
    let Some(link) = link else { return Ok(()) };
    character.portrait = match crate::text::web_address(link.as_str()) {
        _ if is_cleared(link.as_str()) => None,
        Some(address) => Some(address),
        _ => {
            refuse!(
                "A portrait is a link to a picture, starting with `https://`. Type `none` to remove it."
            )
        }
    };
    Ok(())
}

/// Sets the archetype and the abilities. If no scores are listed, the archetype supplies them,
/// unless the sheet already has custom scores or its Intimacy Points have changed hands.
pub fn set_abilities(
    ctx: &Context,
    character: &mut Character,
    archetype: Option<Archetype>,
    list: &Option<Phrase>,
) -> Result {
    let budget = ctx.campaign.settings.ability_budget;
    let stock = |archetype: Option<Archetype>| archetype.unwrap_or_default().abilities(budget);
    let sheet = &mut character.story;
    let mut abilities = sheet.abilities.clone();
    let is_stock = [stock(sheet.archetype), Abilities::default()].contains(&abilities);
    if list.is_none() && !sheet.intimacy.moved && is_stock {
        abilities = stock(archetype.or(sheet.archetype));
    }
    for (ability, score) in list
        .as_ref()
        .map(levels::abilities)
        .transpose()?
        .unwrap_or_default()
    {
        abilities.set(ability, score);
    }
    let total = abilities.total();
    // A sheet that is already over the budget may stay over it, but its total may not grow.
    let is_over = total > budget.max(sheet.abilities.total().min(total - 1));
    if list.is_some() && is_over && character.player.is_some() && !ctx.viewer().is_gm() {
        refuse!(
            "Those abilities come to {} points, and the budget is {}. Any that you leave out count as they stand, 3 at first, so lower another by {}: `abilities:nose 4, fists 2`.",
            total,
            budget,
            total - budget
        );
    }
    sheet.archetype = archetype.or(sheet.archetype);
    if abilities != sheet.abilities {
        sheet.set_abilities(abilities);
    }
    Ok(())
}

/// Parses a character's first car, which has a price limit. Returns `None` for the word `none`.
pub fn car(ctx: &Context, typed: &Name) -> Result<Option<Car>> {
    if is_cleared(typed.as_str()) {
        return Ok(None);
    }
    let model = shop::find_item(typed, &MODELS, "car")?;
    if ctx.campaign.settings.prices.of(model) > STARTING_WORTH {
        refuse!(
            "A first car is worth {} or less, and the {} costs more here. Pick another, or `/buy` it later.",
            STARTING_WORTH,
            model
        );
    }
    Ok(Some(model.into()))
}

/// Copies to a new character the levels that the player gave for rolls while they had no sheet.
/// Levels typed in this command take priority, and any level that would break a budget is left out.
/// Returns the lines that tell the player what was copied.
pub fn take_remembered_dice(
    ctx: &mut Context,
    character: &mut Character,
    has_abilities: bool,
) -> Vec<Line> {
    let user = ctx.caller.user;
    let remembered = if ctx.campaign.prefs.contains_key(&user) {
        ctx.record(|it| std::mem::take(&mut it.prefs(user).dice))
    } else {
        Default::default()
    };
    let settings = &ctx.campaign.settings;
    let mut taken = Vec::new();
    let mut left_out = Vec::new();
    // Low scores come first, since they make room in the budget for high ones.
    let mut remembered = Vec::from_iter(remembered.iter());
    remembered.sort_by_key(|(_, level)| **level);
    for (name, &level) in remembered {
        let mut changed = character.clone();
        let fits = match Subject::find(name.as_str(), Rules::Both) {
            Ok(Subject::Skill(skill)) if character.detective.level(skill) == 1 => {
                changed.detective.skills.set(skill, level);
                let left = settings.skill_budget.spend_on(&changed.detective.skills);
                left.map(|left| changed.detective.skill_points = left)
                    .is_ok()
            }
            Ok(Subject::Ability(ability)) if !has_abilities => {
                let mut abilities = changed.story.abilities.clone();
                abilities.set(ability, level);
                changed.story.set_abilities(abilities);
                changed.story.abilities.total() <= settings.ability_budget
            }
            _ => continue,
        };
        if fits {
            *character = changed;
        }
        if fits { &mut taken } else { &mut left_out }.push(format!("{name} {level}"));
    }
    views::character::remembered_dice(&taken, &left_out)
}
