//! `/npc`: the people whom the GM plays.

use super::{making, sheet};
use crate::{
    campaign::secrets::Secret,
    commands::{detective::combat, paging, prelude::*},
    rules::{character::Detail, detective::Police, story::archetype::Archetype},
};

command! {
    /// Make an NPC, with no budget
    Create("npc create", Kind::GM) => create {
        /// Their name
        name: Name,
        /// Detective: levels, such as shoot 4, block 2
        skills: Option<Line> => complete::skill_levels,
        /// Story: 1 to 5 each, such as fists 5, brains 2
        abilities: Option<Line> => complete::ability_scores,
        /// Story: such as Ruthless, Stubborn
        traits: Option<Line>,
        /// Detective: a Boss is harder to knock out, and is rolled against
        boss: Option<bool>,
        /// Detective: what they think of the police
        police: Option<Police>,
        /// Where they can be found
        address: Option<Prose>,
        /// Story: a stock figure
        archetype: Option<Archetype>,
    }
}

fn create(table: &mut Table, options: Create) -> Result {
    let mut npc = making::blank(table, options.name.clone(), None)?;
    let Create { skills, abilities, traits, boss, police, address, archetype, .. } = options;
    apply(
        table,
        &mut npc,
        Edit { skills, abilities, traits, boss, police, address, archetype, ..Edit::default() },
    )?;
    let reply = summary(table, &npc, "joins the cast");
    table.campaign.characters.insert(npc.id, npc);
    Ok(reply)
}

command! {
    /// Change an NPC
    ///
    /// Skills and abilities that are not listed stay as they are. Type `none` to empty a field.
    Edit("npc edit", Kind::GM) => edit {
        /// Which NPC
        npc: Name => complete::npcs,
        /// A new name
        name: Option<Name>,
        /// Detective: levels, such as shoot 4, block 2
        skills: Option<Line> => complete::skill_levels,
        /// Story: 1 to 5 each, such as fists 5, brains 2
        abilities: Option<Line> => complete::ability_scores,
        /// Story: such as Ruthless, Stubborn
        traits: Option<Line>,
        /// Detective: whether they are a Boss
        boss: Option<bool>,
        /// Detective: what they think of the police
        police: Option<Police>,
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
        portrait: Option<Line>,
        /// What gives them away when they lie
        tell: Option<Prose>,
        /// Their past
        past: Option<Prose>,
        /// Anything else
        notes: Option<Prose>,
    }
}

fn edit(table: &mut Table, options: Edit) -> Result {
    making::changes(options.clone(), "npc", "/npc edit npc:Thug skills:shoot 3")?;
    let who = find(table, &options.npc)?;
    let mut npc = table.get(who)?.clone();
    apply(table, &mut npc, options)?;
    let reply = summary(table, &npc, "is changed");
    table.campaign.characters.insert(who, npc);
    Ok(reply)
}

fn apply(table: &Table, npc: &mut Character, options: Edit) -> Result<()> {
    making::rename(table, npc, options.name)?;
    making::set_skills(npc, &options.skills)?;
    let sheet = &mut npc.detective;
    sheet.boss = options.boss.unwrap_or(sheet.boss);
    sheet.police = options.police.or(sheet.police);
    if options.archetype.is_some() || options.abilities.is_some() {
        making::set_nature(table, npc, options.archetype, &options.abilities)?;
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
    making::set_details(npc, details);
    making::set_portrait(npc, &options.portrait)?;
    making::set_traits(npc, &options.traits)
}

/// Private, because Discord shows a public command's options.
pub fn summary(table: &Table, npc: &Character, what: &str) -> Reply {
    let mut reply = table.private().line(format!("**{}** {what}.", npc.name));
    if reply.audience.may_see(Secret::Sheet(npc)) {
        let rules = table.campaign.settings.rules;
        reply.lines.extend(rules.plays(Game::Detective).then(|| dotted(numbers(npc))));
        reply.lines.extend(rules.plays(Game::Story).then(|| views::sheet::abilities(npc)));
    }
    reply.button(sheet::button(npc.id))
}

pub fn numbers(npc: &Character) -> Vec<String> {
    let boss = npc.detective.boss.then(|| "Boss".to_owned());
    let skills = Some(views::sheet::trained_skills(npc)).filter(|it| !it.is_empty());
    boss.into_iter().chain([views::condition::injuries(npc)]).chain(skills).collect()
}

pub fn find(table: &mut Table, name: &Name) -> Result<CharacterId> {
    let viewer = table.viewer();
    let npc = viewer.find_among(name, table.campaign.cast().filter(|it| it.is_npc())).map_err(|refusal| {
        match viewer.find(name) {
            Ok(other) => Refusal::new(format!(
                "{} is a player's character. Use `/character edit` or `/character retire`.",
                other.name
            )),
            Err(_) => refusal,
        }
    })?;
    table.target(&by_id(npc.id))
}

command! {
    /// List the NPCs
    List("npc list", Kind::GM.reads()) => list {
        page: Option<Page>,
    }
}

fn list(table: &mut Table, options: List) -> Result {
    let mut reply = table.private();
    let row = |npc: &Character| {
        let open = reply.audience.may_see(Secret::Sheet(npc))
            && table.campaign.settings.rules.plays(Game::Detective);
        let numbers = numbers(npc).into_iter().filter(|_| open);
        dotted(
            [format!("**{}**", npc.name)]
                .into_iter()
                .chain(views::condition::conditions(npc))
                .chain(views::condition::wounds(npc, reply.audience))
                .chain(numbers),
        )
    };
    let rows: Vec<String> = table.campaign.cast().filter(|it| it.is_npc()).map(row).collect();
    if rows.is_empty() {
        reply.say("There are no NPCs yet. `/npc create name:Thug` makes one.");
    }
    paging::show(&mut reply, rows, &options.page, |page| List { page });
    Ok(reply)
}

command! {
    /// Remove an NPC from the campaign
    Remove("npc remove", Kind::GM) => remove {
        /// Which NPC
        npc: Name => complete::npcs,
    }
}

fn remove(table: &mut Table, Remove { npc }: Remove) -> Result {
    let who = find(table, &npc)?;
    let reply = table.private().line(format!("**{}** is gone from the campaign.", table.name(who)));
    let mut trackers = Reply::public();
    combat::leave_every_fight(table, who, &mut trackers)?;
    table.later.extend(Some(trackers).filter(|it| !it.lines.is_empty()));
    table.campaign.characters.remove(&who);
    Ok(reply)
}
