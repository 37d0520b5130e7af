//! Exporting and importing characters and campaigns.

use crate::{
    campaign::{Campaign, archive::Needs, secrets::Secret},
    commands::{arguments::Upload, general::making, prelude::*, table::StoreAction},
    exchange::{CampaignFile, CharacterFile},
    fairness::{self, Proof},
    rules::story::intimacy::Point,
    text::names::fold,
    views::Attachment,
};

fn attachment(name: Option<&Name>, otherwise: &str, bytes: Vec<u8>) -> Attachment {
    let folded = fold(name.map_or("", Name::as_str));
    let stem =
        joined(folded.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()), "-");
    Attachment {
        name: format!("{}.json", if stem.is_empty() { otherwise } else { &stem }),
        bytes,
        alt_text: None,
    }
}

command! {
    /// Save the campaign, with its secrets and its dice, as a file
    ExportCampaign("campaign export", Kind::TRUSTED_GM.reads().needing(Needs::Rolls)) => export_campaign {}
}

fn export_campaign(table: &mut Table, _: ExportCampaign) -> Result {
    let (mut campaign, mut reply, dice) = (table.campaign.clone(), table.private(), table.circumstances);
    campaign.hidden_rolls.retain(|_, roll| reply.audience.may_see(Secret::Roll(roll)));
    campaign.drop_orphaned_decisions();
    let proof = Proof {
        sha256: fairness::commitment(dice.seed),
        first_roll: dice.archive.rolls.first().map_or(dice.rolls_made + 1, |first| first.roll.number),
        last_roll: dice.rolls_made,
        revealed_seeds: campaign.revealed_seeds.clone(),
        rolls: dice.archive.rolls.clone(),
    };
    reply.say(format!("**{}**, as a file. It holds spoilers: NPCs' numbers, hidden clues, secret ties and the solution of any mystery.", views::campaign::title(&campaign)));
    reply.files.push(attachment(
        table.campaign.settings.name.as_ref(),
        "campaign",
        CampaignFile::new(campaign, Some(proof)).write(),
    ));
    Ok(reply)
}

command! {
    /// Replace this campaign with one from a file
    ///
    /// Characters keep their players. Who is a GM and who has a seat stay as they are here.
    ImportCampaign("campaign import", Kind::TRUSTED_GM) => import_campaign {
        /// A file made by /campaign export
        file: Upload,
    }
}

fn import_campaign(table: &mut Table, ImportCampaign { file }: ImportCampaign) -> Result {
    let imported = CampaignFile::parse(&file.0)?.campaign;
    if table.campaign.characters.is_empty() && table.campaign.cases.is_empty() {
        return Ok(replace(table, imported));
    }
    let [old, new] =
        [&*table.campaign, &imported].map(|it| counted(it.characters.len(), "character", "characters"));
    let reply = table.private().line(format!(
        "That replaces this campaign and its {old} with the file's {new}, and cannot be undone."
    ));
    let file = Upload(String::from_utf8_lossy(&CampaignFile::new(imported, None).write()).into_owned());
    Ok(reply.button(Button::new("Import over it", ConfirmImport { file })))
}

command! {
    /// Confirm an import over a campaign
    ConfirmImport("campaign-import", Kind::TRUSTED_GM.unlisted()) => confirm_import {
        file: Upload,
    }
}

fn confirm_import(table: &mut Table, ConfirmImport { file }: ConfirmImport) -> Result {
    Ok(replace(table, CampaignFile::parse(&file.0)?.campaign))
}

fn replace(table: &mut Table, imported: Campaign) -> Reply {
    let old = std::mem::take(table.campaign);
    *table.campaign = Campaign {
        serial: old.serial.max(imported.serial),
        rights: old.rights,
        revealed_seeds: old.revealed_seeds,
        ..imported
    };
    (table.store_action, table.is_final) = (Some(StoreAction::Replace), true);
    views::campaign::overview(table.campaign).line("Imported. Buttons posted before this no longer work.")
}

command! {
    /// Save a character as a file
    ExportCharacter("character export", Kind::PLAYER.reads()) => export_character {
        /// Which one, if not your active character
        name: Option<Name> => complete::actors,
        r#as: Option<Actor>,
    }
}

/// Cuts what ties a character to others in one campaign.
fn unmoor(character: &mut Character) {
    (character.id, character.player, character.retired) = (CharacterId(0), None, false);
    character.detective.stance = Default::default();
    character.detective.views.clear();
    let intimacy = &mut character.story.intimacy;
    intimacy.held.fill(Point::Granted);
    intimacy.gone.retain(|point| *point == Point::Own);
    intimacy.enemies.clear();
}

fn export_character(table: &mut Table, ExportCharacter { name, r#as }: ExportCharacter) -> Result {
    let (mut character, mut reply) = (table.reader(&name.map(Actor).or(r#as))?.clone(), table.private());
    if !reply.audience.may_see(Secret::Wounds(&character)) {
        refuse!(
            "Only the GM knows how badly {} is hurt, and the file would tell. Ask them to `/reveal` it first.",
            character.name
        );
    }
    let npc = character.is_npc();
    unmoor(&mut character);
    reply.say(format!(
        "**{}**, as a file. `/character import` brings them into any campaign.",
        character.name
    ));
    reply.files.push(attachment(
        Some(&character.name.clone()),
        "character",
        CharacterFile::new(character, npc).write(),
    ));
    Ok(reply)
}

command! {
    /// Bring a character in from a file
    ImportCharacter("character import", Kind::PLAYER) => import_character {
        /// A file made by /character export
        file: Upload,
        /// Another name, if theirs is taken here
        name: Option<Name>,
    }
}

fn import_character(table: &mut Table, ImportCharacter { file, name }: ImportCharacter) -> Result {
    let (CharacterFile { npc, mut character, .. }, user) =
        (CharacterFile::parse(&file.0)?, table.caller.user);
    if npc || character.detective.boss || table.campaign.settings.strict {
        table.viewer().need_gm("Importing an NPC or a Boss, or anyone at a strict table,")?;
    }
    unmoor(&mut character);
    let blank = making::blank(table, name.unwrap_or(character.name.clone()), None)?;
    let character = Character { id: blank.id, name: blank.name, player: (!npc).then_some(user), ..character };
    let who = character.id;
    table.campaign.characters.insert(who, character);
    if !npc {
        table.campaign.make_active(user, who);
    }
    // The whole table sees what a player has brought.
    let audience = table.reply_about(who).audience;
    Ok(views::sheet::sheet(table.campaign, table.get(who)?, audience).line("Imported."))
}
