//! Making a story, and ending it.

use std::collections::BTreeSet;

use crate::{
    campaign::{Campaign, secrets::Audience},
    ids::{CharacterId, UserId},
    rules::{character::Character, story::plot::Tie},
    text::{Line, Name, joined, series},
    views::{Reply, mention, name, sheet},
};

pub fn claimed(user: UserId, character: &Character) -> Reply {
    let plays = format!(
        "{} plays **{}**. Now the sheet: any of it can change, the name and gender too.",
        mention(user),
        character.name
    );
    Reply::public().line(plays).line(sheet::abilities(character))
}

pub fn left_over(campaign: &Campaign, parts: &BTreeSet<CharacterId>) -> String {
    format!("The GM plays {}.", series(parts.iter().map(|&who| name(campaign, who)), "and"))
}

/// A secret tie is told to `private` alone.
pub fn tie(campaign: &Campaign, tie: &Tie, is_removed: bool, private: Audience) -> Reply {
    let opening = match (is_removed, tie.secret) {
        (true, _) => "No longer: ",
        (false, true) => "On the GM's map only: ",
        (false, false) => "",
    };
    let line =
        format!("{opening}**{}** → **{}**: {}", name(campaign, tie.from), name(campaign, tie.to), tie.how);
    Reply::to(if tie.secret { private } else { Audience::Everyone }).line(line)
}

pub fn new_ties(reply: &mut Reply, campaign: &Campaign, ties: &[Tie]) {
    let each = ties
        .iter()
        .map(|tie| format!("{} {} {}.", name(campaign, tie.from), tie.how, name(campaign, tie.to)));
    reply.section(
        "New ties",
        if ties.is_empty() { "Everyone has one already.".to_owned() } else { joined(each, "\n") },
    );
}

pub fn map_heading(audience: Audience) -> Reply {
    Reply::to(audience).headed("The Relationship Map")
}

pub fn epilogue(campaign: &Campaign, who: CharacterId, favourite: Option<&Line>) -> Reply {
    let epilogues = &campaign.story.epilogues;
    let mut reply = Reply { quote: epilogues.get(&who).map(ToString::to_string), ..Reply::public() };
    reply.say(format!("So ends the story of **{}**.", name(campaign, who)));
    reply.section("Favourite scene", favourite.map(ToString::to_string).unwrap_or_default());
    let owing = campaign.cast().filter(|it| !it.is_npc() && !epilogues.contains_key(&it.id));
    let owing: Vec<&Name> = owing.map(|it| &it.name).collect();
    reply.line(if owing.is_empty() {
        "That is every epilogue. **The End.**".to_owned()
    } else {
        format!("Still to come: {}.", series(owing, "and"))
    })
}
