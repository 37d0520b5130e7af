//! This module handles the commands that export and import characters and whole campaigns as files.

use crate::{
    commands::character::{npc, roster, sheet},
    exchange::{CampaignFile, CharacterFile, History},
    fairness::{self, DiceProof},
    handler::prelude::*,
    parse::value::Upload,
    referee::cast,
    rules::story::intimacy::IntimacyPoint,
};

command! {
    /// Save the campaign as a file, with its secrets, its writing and its dice
    ///
    /// If a sealed case is open, I tell the table that the file holds its solution.
    ExportCampaign("campaign export", CommandKind::TRUSTED_GM.needing(Needs::Export)) => export_campaign {}
}

fn export_campaign(ctx: &mut Context, _: ExportCampaign) -> Result {
    let mut campaign = ctx.campaign.clone();
    let audience = ctx.audience();
    let dice = ctx.env;
    campaign.leave();
    campaign
        .hidden_rolls
        .retain(|roll| audience.may_see(Secret::Roll(roll)));
    campaign.drop_orphaned_rolls();
    let proof = DiceProof {
        sha256: fairness::commitment(dice.seed),
        first_roll: dice
            .archive
            .rolls
            .first()
            .map_or(dice.rolls_made + 1, |first| first.roll.number),
        last_roll: dice.rolls_made,
        revealed_seeds: campaign.revealed_seeds.clone(),
        rolls: dice.archive.rolls.clone(),
    };
    let told = ctx
        .campaign
        .retell(&[ctx.campaign.listener(audience)], &dice.archive.journal);
    let history = History::new(&campaign, told.steps);
    let mut file = CampaignFile::new(campaign, Some(proof), history).write();
    file.steps_left_out += usize::from(dice.archive.is_cut_short);
    ctx.answer(views::table::files::campaign_file(
        audience,
        &ctx.campaign,
        file,
    ))?;
    let by = ctx.caller.user;
    ctx.play(|referee| referee.note_export(by))
}

command! {
    /// Replace this campaign with one from a file
    ///
    /// Characters keep their players, from each one's first command here. Who is a GM and who has a seat stay as they are here. If there is no GM, you become the GM.
    ImportCampaign("campaign import", CommandKind::TRUSTED_GM) => import_campaign {
        /// A file made by /campaign export
        file: Upload,
    }
}

fn import_campaign(ctx: &mut Context, ImportCampaign { file }: ImportCampaign) -> Result {
    let imported = CampaignFile::parse(&file.0)?;
    if ctx.campaign.characters.is_empty() && ctx.campaign.cases.is_empty() {
        return replace(ctx, imported);
    }
    let reply =
        views::table::files::confirm_import(ctx.audience(), &ctx.campaign, &imported.campaign);
    let file = Upload(
        serde_json::to_string(&CampaignFile::new(
            imported.campaign,
            None,
            imported.history,
        ))
        .unwrap_or(file.0),
    );
    ctx.answer(reply.button(Button::new("Import over it", ConfirmImport { file }).until_replaced()))
}

command! {
    /// Confirm an import over a campaign
    ConfirmImport("campaign-import", CommandKind::TRUSTED_GM.unlisted()) => confirm_import {
        file: Upload,
    }
}

fn confirm_import(ctx: &mut Context, ConfirmImport { file }: ConfirmImport) -> Result {
    replace(ctx, CampaignFile::parse(&file.0)?)
}

fn replace(
    ctx: &mut Context,
    CampaignFile {
        campaign, history, ..
    }: CampaignFile,
) -> Result {
    let by = ctx.caller.user;
    let absent = ctx.record(|it| it.import_campaign(campaign, history.channel_records(), by));
    ctx.store_action = Some(StoreAction::Replace(history.steps.0));
    ctx.answer(views::table::files::campaign_imported(
        &ctx.campaign,
        absent,
    ))
}

command! {
    /// Save a character as a file
    ExportCharacter("character export", CommandKind::PLAYER.reads()) => export_character {
        /// Which one, if not your active character
        name: Option<Name> => complete::actors,
        r#as: Option<Actor>,
    }
}

/// Clears everything on a sheet that has meaning only in its campaign, such as its id, its player
/// and its references to other characters.
fn detach(character: &mut Character) {
    character.id = CharacterId(0);
    character.player = None;
    character.retired = false;
    character.detective.stance = Default::default();
    character.detective.views.clear();
    character.conditions.clear();
    let intimacy = &mut character.story.intimacy;
    intimacy.held.fill(IntimacyPoint::Granted);
    intimacy.gone.retain(|point| *point == IntimacyPoint::Own);
    intimacy.enemies.clear();
}

fn export_character(ctx: &mut Context, ExportCharacter { name, r#as }: ExportCharacter) -> Result {
    let mut character = ctx.readable_sheet(&name.map(Actor).or(r#as))?.clone();
    let audience = ctx.audience();
    let name = character.name.clone();
    let npc = character.is_npc();
    if !audience.may_see(Secret::Wounds(&character)) {
        refuse!(
            "Only the GM knows how badly {} is hurt, and the file would tell. Ask them to `/reveal` it first.",
            name
        );
    }
    detach(&mut character);
    ctx.answer(views::table::files::character_file(
        audience,
        &name,
        CharacterFile::new(character, npc).write(),
    ))
}

command! {
    /// Bring a character in from a file
    ///
    /// One who has more than a new character here waits for a GM.
    ImportCharacter("character import", CommandKind::PLAYER.purpose(Purpose::Character)) => import_character {
        /// A file made by /character export
        file: Upload,
        /// Another name, if theirs is taken here
        name: Option<Name>,
    }
}

fn import_character(ctx: &mut Context, ImportCharacter { file, name }: ImportCharacter) -> Result {
    let CharacterFile {
        npc, mut character, ..
    } = CharacterFile::parse(&file.0)?;
    let user = ctx.caller.user;
    if npc || character.detective.boss || ctx.campaign.settings.strict {
        ctx.viewer()
            .need_gm("Importing an NPC or a Boss, or anyone at a strict table,")?;
    }
    detach(&mut character);
    let name = name.unwrap_or(character.name.clone());
    let Character { id, name, .. } = ctx.play(|referee| referee.new_character(name, None))?;
    character.id = id;
    character.name = name;
    let excess = cast::beyond_a_new_character(&ctx.campaign, &character);
    if !excess.is_empty() && !ctx.viewer().may_gm() {
        ctx.record(|it| it.save_character(character));
        let buttons = vec![
            Button::new(
                "GM: let them in",
                roster::Assign {
                    name: by_id(id),
                    user,
                },
            )
            .one_of(0),
            Button::new("GM: turn them away", npc::Remove { npc: by_id(id) }).one_of(0),
            sheet::button(id),
        ];
        let waits = views::table::files::character_waits(
            &ctx.campaign,
            ctx.get(id)?,
            ctx.caller.channel,
            &excess,
        );
        return ctx.answer(waits.buttons(buttons));
    }
    character.player = (!npc).then_some(user);
    ctx.record(|it| it.save_as_active(character));
    // A player's imported character is shown to the whole table, but an NPC stays private.
    ctx.answer(views::table::files::character_imported(
        ctx.audience_about(id),
        &ctx.campaign,
        ctx.get(id)?,
    ))
}
