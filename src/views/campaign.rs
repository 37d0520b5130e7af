//! A campaign at a glance.

use super::{Reply, mention};
use crate::{
    campaign::Campaign,
    rules::Rules,
    text::{counted, series},
};

pub fn title(campaign: &Campaign) -> String {
    campaign.settings.name.as_ref().map_or_else(|| "This campaign".to_owned(), ToString::to_string)
}

pub fn games(rules: Rules) -> &'static str {
    match rules {
        Rules::Both => "both games",
        Rules::Detective => "the detective game",
        Rules::Story => "the story game",
    }
}

pub fn gms(campaign: &Campaign) -> String {
    series(campaign.rights.gms.iter().copied().map(mention), "and")
}

pub fn overview(campaign: &Campaign) -> Reply {
    let mut reply =
        Reply::public().line(format!("**{}** plays {}.", title(campaign), games(campaign.settings.rules)));
    if campaign.rights.is_open_table() {
        reply.say("An open table: there is no GM, so anyone may run it. `/campaign start` takes the chair.");
    } else {
        reply.say(format!("GM: {}", gms(campaign)));
    }
    let npcs = campaign.cast().filter(|it| it.is_npc()).count();
    let played = campaign.cast().count() - npcs;
    reply.line(format!(
        "{} and {}.",
        counted(played, "player's character", "players' characters"),
        counted(npcs, "NPC", "NPCs")
    ))
}
