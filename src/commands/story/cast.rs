//! `/story cast` and `/story claim`.

use rand::seq::SliceRandom;

use super::setup::{self, any_of};
use crate::{
    commands::{
        complete::{Suggestion, Typing},
        general::{character, form, making},
        prelude::*,
        rolling::SecretDice,
    },
    rules::{
        character::Detail,
        detective::extras::Threat,
        story::{archetype::Archetype, prompts},
    },
};

/// Beyond the players, and the fewest that are suggested.
const SPARE_PARTS: usize = 3;
const SMALLEST_CAST: usize = 6;

command! {
    /// Add characters for the players to pick from
    ///
    /// Make a few more than there are players. Those who are left when the story begins become NPCs.
    Cast("story cast", Kind::GM.story()) => cast {
        /// Names with archetypes, such as Vera (Femme Fatale), Lenny (Creep)
        names: Option<Prose>,
        /// Have me make up a cast
        suggest: Option<bool>,
    }
}

fn add(
    table: &mut Table,
    name: Name,
    archetype: Option<Archetype>,
    details: Vec<(Detail, String)>,
) -> Result<()> {
    let mut part = making::blank(table, name, None)?;
    making::set_nature(table, &mut part, archetype, &None)?;
    making::describe(&mut part, details);
    table.campaign.story.unclaimed.insert(part.id);
    table.campaign.characters.insert(part.id, part);
    Ok(())
}

fn cast(table: &mut Table, Cast { names, suggest }: Cast) -> Result {
    use crate::commands::arguments::Value;
    for entry in
        names.iter().flat_map(|it| it.as_str().split([',', '\n', ';'])).filter(|it| !it.trim().is_empty())
    {
        let (name, archetype) = entry
            .split_once(['(', ':'])
            .map_or((entry, None), |(name, archetype)| (name, Some(archetype.trim_matches([' ', ')']))));
        add(table, Name::read(name)?, archetype.map(Archetype::read).transpose()?, Vec::new())?;
    }
    if suggest == Some(true) {
        let living = table.campaign.cast().filter(|it| !it.dead);
        let (players, taken): (usize, Vec<_>) = (
            living.clone().filter(|it| !it.is_npc()).count(),
            living.filter_map(|it| it.story.archetype).collect(),
        );
        let wanted = (players + SPARE_PARTS)
            .max(SMALLEST_CAST)
            .saturating_sub(players + table.campaign.story.unclaimed.len())
            .max(1);
        let mut archetypes = Archetype::ALL.to_vec();
        archetypes.shuffle(&mut rand::rng());
        archetypes.sort_by_key(|it| (taken.contains(it), !it.is_staple()));
        for archetype in archetypes.into_iter().take(wanted) {
            let fits = |it: &crate::rules::detective::extras::Stranger| {
                let aged = match archetype {
                    Archetype::Kid | Archetype::Innocent | Archetype::Player => it.age < 28,
                    Archetype::Patron | Archetype::Cornerstone | Archetype::Authority => it.age > 42,
                    _ => true,
                };
                aged && (archetype != Archetype::FemmeFatale || it.gender == "woman")
                    && making::check_name(table, &Name::clipped(&it.name), None).is_ok()
            };
            if let Some(stranger) = (0..500).map(|_| Threat::Bystander.stranger(&mut SecretDice)).find(fits) {
                let details = vec![
                    (Detail::Age, stranger.age.to_string()),
                    (Detail::Gender, stranger.gender.to_owned()),
                    (Detail::Past, any_of(prompts::PASTS).as_str().to_owned()),
                ];
                add(table, Name::clipped(&stranger.name), Some(archetype), details)?;
            }
        }
    }
    let mut reply = setup::show(table, setup::Show {})?;
    if table.campaign.story.act.is_some() {
        offer_claims(table, &mut reply);
    }
    Ok(reply)
}

fn unclaimed(campaign: &crate::campaign::Campaign) -> impl Iterator<Item = &Character> + Clone {
    campaign.cast().filter(|it| it.is_npc() && !it.dead && campaign.story.unclaimed.contains(&it.id))
}

pub fn offer_claims(table: &Table, reply: &mut Reply) {
    let entry = |it: &Character| {
        let button = Button::new(format!("Claim {}", it.name.as_str()), Claim { name: by_id(it.id) });
        Button { hint: it.story.archetype.map(|it| it.to_string()), ..button }
    };
    reply.menu("Players: pick your character", unclaimed(table.campaign).map(entry));
}

fn complete_unclaimed(typing: &Typing) -> Vec<Suggestion> {
    typing.among(unclaimed(typing.viewer.campaign).map(|it| it.name.as_str()))
}

command! {
    /// Pick one of the cast as your character
    Claim("story claim", Kind::PLAYER.story()) => claim {
        /// Which one
        name: Name => complete_unclaimed,
    }
}

fn claim(table: &mut Table, Claim { name }: Claim) -> Result {
    let (viewer, user) = (table.viewer(), table.caller.user);
    let who =
        viewer.find_among(&name, unclaimed(table.campaign)).map_err(|refusal| match viewer.find(&name) {
            Ok(other) => Refusal::new(format!(
                "{} is taken, or is the GM's to play. `/story show` lists who is free.",
                other.name
            )),
            Err(_) => refusal,
        })?;
    let mut character = who.clone();
    making::hand_to_player(table, &mut character, user);
    let own = || character::Edit { r#as: Some(character.id.into()), ..Default::default() };
    let mut reply = Reply::public().line(format!(
        "{} plays **{}**. Now the sheet: any of it can change, the name and gender too.",
        mention(user),
        character.name
    ));
    reply.say(views::sheet::abilities(&character));
    let forms = [
        form::button("Who they are", own(), &["name", "gender", "age", "past", "traits"]),
        form::button("Beliefs and Weakness", own(), &["needs", "wants", "fears", "weakness", "abilities"]),
    ];
    reply.buttons.extend(forms.map(|button| button.only_for(user)));
    table.campaign.story.unclaimed.remove(&character.id);
    table.campaign.make_active(user, character.id);
    table.campaign.characters.insert(character.id, character);
    Ok(reply)
}
