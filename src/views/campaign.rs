//! A campaign at a glance.

use super::{Reply, dotted, mention};
use crate::{
    campaign::{Campaign, rights::Rights, secrets::Audience},
    fairness,
    ids::UserId,
    rules::Rules,
    text::{Name, counted, series},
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

/// For a campaign's first reply.
pub fn welcome(reply: &mut Reply, seed: &[u8]) {
    reply.say("New here? `/help` starts from what you want to do.");
    promise(reply, seed);
}

pub fn promise(reply: &mut Reply, seed: &[u8]) {
    let promise = seed_promise(seed);
    if !reply.footer.contains(&promise) {
        reply.footer.push(promise);
    }
}

fn seed_promise(seed: &[u8]) -> String {
    format!("Dice seed SHA-256 {}", fairness::commitment(seed))
}

/// `settings` are names with their values.
pub fn show<'a>(
    campaign: &Campaign,
    settings: impl Iterator<Item = (&'a str, String)>,
    seed: &[u8],
) -> Reply {
    let mut reply = overview(campaign);
    reply.field("Settings", dotted(settings.map(|(name, value)| format!("{name} **{value}**"))));
    reply.footer.push(seed_promise(seed));
    reply
}

pub fn set(name: &str, value: &str, help: &str) -> Reply {
    Reply::public().line(format!("**{name}** is now **{value}**.")).line(format!("{help}."))
}

pub fn asks_for_the_chair(user: UserId) -> Reply {
    Reply::public().line(format!(
        "{} is asking for the GM's chair. It takes the consent of another player with a character here.",
        mention(user)
    ))
}

pub fn started(campaign: &Campaign, gm: UserId) -> Reply {
    let plays = format!(
        "**{}** plays {}, with {} as GM.",
        title(campaign),
        games(campaign.settings.rules),
        mention(gm)
    );
    Reply::public()
        .line(plays)
        .line("Players join with `/character create`. The GM adds people with `/npc create`.")
}

pub fn gm_changed(rights: &Rights, user: UserId) -> Reply {
    let now = if rights.gms.contains(&user) {
        "is now a GM, and can see the campaign's secrets."
    } else if rights.is_open_table() {
        "is no longer a GM. The table is open, so anyone may run it."
    } else {
        "is no longer a GM."
    };
    Reply::public().line(format!("{} {now}", mention(user)))
}

pub fn seat_changed(rights: &Rights, user: UserId) -> Reply {
    let now = if rights.admits(user) {
        "has a seat at the table."
    } else {
        "has left the table. Their characters are kept."
    };
    Reply::public().line(format!("{} {now}", mention(user)))
}

pub fn rebound(title: &Name) -> Reply {
    Reply::public().line(format!(
        "This channel and its threads now play **{title}**. The campaign that was here is kept."
    ))
}

pub(super) fn head_count(campaign: &Campaign) -> String {
    counted(campaign.characters.len(), "character", "characters")
}

pub fn confirm_deletion(audience: Audience, campaign: &Campaign) -> Reply {
    let (title, characters) = (title(campaign), head_count(campaign));
    Reply::to(audience).line(format!("**{title}** goes for good, with its {characters} and its history. Not even `/undo` brings it back, so `/campaign export` first if in doubt."))
}

pub fn deleted(campaign: &Campaign, by: UserId) -> Reply {
    Reply::public().line(format!("**{}** has been deleted by {}.", title(campaign), mention(by)))
}
