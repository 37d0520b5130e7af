//! This module words the replies for exporting and importing campaigns and characters.

use super::campaign;
use crate::{
    exchange::ExportedFile,
    referee::cast::Excess,
    text::names::fold,
    views::{character::sheet, prelude::*},
};

/// Turns a name into the stem of a file name, such as `sam-spade`. Returns `otherwise` if the name
/// yields no ASCII letters or digits.
pub fn stem(name: Option<&Name>, otherwise: &str) -> String {
    let folded = fold(name.map_or("", Name::as_str));
    let stem = joined(
        folded
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty()),
        "-",
    );
    if stem.is_empty() {
        otherwise.to_owned()
    } else {
        stem
    }
}

pub fn campaign_file(audience: Audience, campaign: &Campaign, file: ExportedFile) -> Reply {
    let mut reply = Reply::to(audience);
    reply.say(text!("**{}**, as a file. It holds spoilers: whispers, private threads, NPCs' numbers, hidden clues, secret ties and the solution of any mystery.", campaign::title(campaign)));
    if file.steps_left_out > 0 {
        reply.say(text!("The story is too long for one file, so its oldest part is left out. Keep `/campaign chronicle secrets:true` too."));
    }
    let ending = if file.is_compressed {
        ".json.gz"
    } else {
        ".json"
    };
    reply.attach(
        stem(campaign.settings.name.as_ref(), "campaign") + ending,
        file.bytes,
    );
    reply
}

pub fn character_file(audience: Audience, name: &Name, bytes: Vec<u8>) -> Reply {
    let mut reply = Reply::to(audience);
    reply.say(text!(
        "**{}**, as a file. `/character import` brings them into any campaign.",
        name
    ));
    reply.attach(stem(Some(name), "character") + ".json", bytes);
    reply
}

pub fn confirm_import(audience: Audience, old: &Campaign, new: &Campaign) -> Reply {
    let [old, new] = [old, new].map(campaign::head_count);
    Reply::to(audience).line(format!("That replaces this campaign and its {old} with the file's {new}, and cannot be undone. I keep the file for an hour."))
}

/// Confirms an import. `absent` counts the file's players who have not yet played here.
pub fn campaign_imported(campaign: &Campaign, absent: usize) -> Reply {
    let mut reply =
        campaign::overview(campaign).line("Imported. Buttons posted before this no longer work.");
    if absent > 0 {
        let players = counted(absent, "player has", "players have");
        reply.say(format!("{players} yet to play here. Any command brings their characters back to them, and until then I ping nobody for those."));
    }
    reply
}

pub fn character_imported(audience: Audience, campaign: &Campaign, character: &Character) -> Reply {
    sheet::sheet(campaign, character, audience).line("Imported.")
}

/// Says that an imported character needs a GM's approval, for having more than a new character may.
pub fn character_waits(
    campaign: &Campaign,
    character: &Character,
    channel: ChannelId,
    excess: &[Excess],
) -> Reply {
    let word = |excess: &Excess| match excess {
        Excess::Skills => "skills",
        Excess::Abilities => "abilities",
        Excess::Career => "career",
        Excess::DetectiveDice => "Detective Dice",
        Excess::Money => "money",
        Excess::Points => "IP or Plot Points",
    };
    let name = &character.name;
    let excess = series(excess.iter().map(word), "and");
    let mut reply = Reply::public().line(text!(
        "**{}** has more than a new character may have here ({}), and so stays an NPC until a GM assigns them.",
        name,
        excess
    ));
    reply.ping(
        campaign.gm_of(character.id, channel),
        format!("{name} waits to be let in."),
    );
    reply
}
