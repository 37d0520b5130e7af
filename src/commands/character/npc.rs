//! This module handles the `/npc` commands that create, edit, list, remove and bring back the
//! characters whom the GM plays.

use super::{options, sheet};
use crate::{
    handler::prelude::*,
    rules::{character::Presence, detective::PoliceAttitude, story::archetype::Archetype},
};

command! {
    /// Make an NPC, with no budget
    Create("npc create", CommandKind::GM) => create {
        /// Their name
        name: Name,
        /// Detective: levels, such as shoot 4, block 2
        skills: Option<Phrase> => complete::skill_levels,
        /// Story: 1 to 5 each, such as fists 5, brains 2
        abilities: Option<Phrase> => complete::ability_scores,
        /// Story: such as Ruthless, Stubborn
        traits: Option<Phrase>,
        /// Detective: a Boss is harder to knock out, and is rolled against
        boss: Option<bool>,
        /// Detective: what they think of the police
        police: Option<PoliceAttitude>,
        /// Where they can be found
        address: Option<Prose>,
        /// Story: a stock figure
        archetype: Option<Archetype>,
        /// What they do for a living. Players can see this
        occupation: Option<Prose>,
        /// Their gender. Players can see this
        gender: Option<Prose>,
        /// Their age. Players can see this
        age: Option<Prose>,
        /// What people see. Players can see this
        look: Option<Prose>,
        /// A link to a picture. Players can see this
        portrait: Option<Phrase>,
        /// What gives them away when they lie
        tell: Option<Prose>,
        /// Their past
        past: Option<Prose>,
        /// Anything else
        notes: Option<Prose>,
        /// Keep them from the players altogether, until you use or reveal them
        hidden: Option<bool>,
        /// Detective: of checks against them, which players cannot lower
        difficulty: Option<Difficulty>,
    }
}

fn create(ctx: &mut Context, options: Create) -> Result {
    let mut npc = ctx.play(|referee| referee.new_character(options.name.clone(), None))?;
    let Create {
        name: _,
        skills,
        abilities,
        traits,
        boss,
        police,
        address,
        archetype,
        occupation,
        gender,
        age,
        look,
        portrait,
        tell,
        past,
        notes,
        hidden,
        difficulty,
    } = options;
    let edit = Edit {
        skills,
        abilities,
        traits,
        boss,
        police,
        address,
        archetype,
        occupation,
        gender,
        age,
        look,
        portrait,
        tell,
        past,
        notes,
        hidden,
        difficulty,
        ..Edit::default()
    };
    apply(ctx, &mut npc, edit)?;
    let reply = views::character::npc::created(ctx.audience(), ctx.campaign.settings.rules, &npc);
    let who = ctx.record(|it| it.save_character(npc));
    ctx.answer(reply.button(sheet::button(who)))
}

command! {
    /// Change an NPC
    ///
    /// Skills and abilities that are not listed stay as they are. Type `none` to empty a field.
    Edit("npc edit", CommandKind::GM) => edit {
        /// Which NPC
        npc: Name => complete::npcs,
        /// A new name
        name: Option<Name>,
        /// Detective: levels, such as shoot 4, block 2
        skills: Option<Phrase> => complete::skill_levels,
        /// Story: 1 to 5 each, such as fists 5, brains 2
        abilities: Option<Phrase> => complete::ability_scores,
        /// Story: such as Ruthless, Stubborn
        traits: Option<Phrase>,
        /// Detective: whether they are a Boss
        boss: Option<bool>,
        /// Detective: what they think of the police
        police: Option<PoliceAttitude>,
        /// Where they can be found
        address: Option<Prose>,
        /// Story: a stock figure
        archetype: Option<Archetype>,
        /// What they do for a living. Players can see this
        occupation: Option<Prose>,
        /// Their gender. Players can see this
        gender: Option<Prose>,
        /// Their age. Players can see this
        age: Option<Prose>,
        /// What people see. Players can see this
        look: Option<Prose>,
        /// A link to a picture. Players can see this
        portrait: Option<Phrase>,
        /// What gives them away when they lie
        tell: Option<Prose>,
        /// Their past
        past: Option<Prose>,
        /// Anything else
        notes: Option<Prose>,
        /// Keep them from the players altogether, until you use or reveal them
        hidden: Option<bool>,
        /// Detective: of checks against them, which players cannot lower
        difficulty: Option<Difficulty>,
    }
}

fn edit(ctx: &mut Context, options: Edit) -> Result {
    options::changes(options.clone(), "npc", "/npc edit npc:Thug skills:shoot 3")?;
    let who = ctx.settle_npc(&options.npc)?;
    let mut npc = ctx.get(who)?.clone();
    apply(ctx, &mut npc, options)?;
    let reply = views::character::npc::changed(ctx.audience(), ctx.campaign.settings.rules, &npc);
    ctx.record(|it| it.save_character(npc));
    ctx.answer(reply.button(sheet::button(who)))
}

fn apply(ctx: &mut Context, npc: &mut Character, options: Edit) -> Result<()> {
    options::rename(ctx, npc, options.name)?;
    options::set_skills(npc, &options.skills)?;
    let sheet = &mut npc.detective;
    sheet.boss = options.boss.unwrap_or(sheet.boss);
    sheet.police = options.police.or(sheet.police);
    sheet.difficulty = options.difficulty.or(sheet.difficulty);
    match options.hidden {
        Some(true) => {
            ctx.viewer().need_trust("Hiding an NPC")?;
            npc.presence = Presence::Hidden;
        }
        Some(false) if npc.presence == Presence::Hidden => npc.presence = Presence::Unmet,
        _ => {}
    }
    if options.archetype.is_some() || options.abilities.is_some() {
        options::set_abilities(ctx, npc, options.archetype, &options.abilities)?;
    }
    let details = [
        (Detail::Address, options.address),
        (Detail::Occupation, options.occupation),
        (Detail::Gender, options.gender),
        (Detail::Age, options.age),
        (Detail::Look, options.look),
        (Detail::Tell, options.tell),
        (Detail::Past, options.past),
        (Detail::Notes, options.notes),
    ];
    options::set_details(npc, details);
    options::set_portrait(npc, &options.portrait)?;
    options::set_traits(npc, &options.traits)
}

command! {
    /// List the NPCs
    List("npc list", CommandKind::GM.reads()) => list {
        page: Option<Page>,
    }
}

fn list(ctx: &mut Context, List { page }: List) -> Result {
    let audience = ctx.audience();
    let npcs = ctx.viewer().visible_characters().filter(|it| it.is_npc());
    let rows = npcs
        .map(|npc| views::character::npc::row(audience, ctx.campaign.settings.rules, npc))
        .collect();
    ctx.answer(paging::page(
        paging::list(audience, rows, views::character::npc::NOBODY),
        &page,
        |page| List { page },
    ))
}

command! {
    /// Remove an NPC from the campaign
    Remove("npc remove", CommandKind::GM) => remove {
        /// Which NPC
        npc: Name => complete::npcs,
    }
}

fn remove(ctx: &mut Context, Remove { npc }: Remove) -> Result {
    let who = ctx.settle_npc(&npc)?;
    ctx.answer(views::character::npc::removed(
        ctx.audience(),
        ctx.get(who)?,
    ))?;
    ctx.play(|referee| referee.remove_character(who))
}

/// Returns the retired NPCs that the viewer may know of, newest first.
fn retired_npcs<'a>(viewer: Viewer<'a>) -> impl Iterator<Item = &'a Character> + Clone {
    let is_seen = move |it: &&Character| it.presence != Presence::Hidden || viewer.is_trusted();
    viewer
        .campaign
        .characters
        .values()
        .rev()
        .filter(|it| it.retired && it.is_npc())
        .filter(is_seen)
}

fn complete_retired(typing: &Typing) -> Vec<Suggestion> {
    typing.among(
        retired_npcs(typing.viewer)
            .filter(|_| typing.viewer.may_gm())
            .map(|it| it.name.as_str()),
    )
}

command! {
    /// Bring back an NPC who was put away when their case closed
    Return("npc return", CommandKind::GM) => bring_back {
        /// Which NPC
        npc: Name => complete_retired,
    }
}

fn bring_back(ctx: &mut Context, Return { npc }: Return) -> Result {
    let mut names = std::collections::BTreeSet::new();
    let newest = Vec::from_iter(retired_npcs(ctx.viewer()).filter(|it| names.insert(&it.name)));
    let who = ctx.viewer().find_among(&npc, newest.into_iter())?.id;
    ctx.play(|referee| referee.bring_back(who))?;
    let reply =
        views::character::npc::created(ctx.audience(), ctx.campaign.settings.rules, ctx.get(who)?);
    ctx.answer(reply.button(sheet::button(who)))
}
