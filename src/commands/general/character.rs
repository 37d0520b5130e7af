//! Making, editing and training a player's character.

use super::{making, sheet};
use crate::{
    commands::{
        complete::{Suggestion, Typing},
        deciding,
        prelude::*,
    },
    rules::{
        character::Detail,
        detective::{builds::Build, clock::Shift, skill::Skill},
        story::archetype::Archetype,
    },
};

command! {
    /// Make a character. A name is enough
    ///
    /// `/character create name:Sam skills:locate 3, shoot 2` spends 3 of the 8 skill points. The rest are kept.
    Create("character create", Kind::PLAYER) => create {
        /// Their name
        name: Name,
        /// Detective: levels, such as locate 3, shoot 2. 8 points, and none above 3
        skills: Option<Line> => complete::skill_levels,
        /// Story: 1 to 5 each, such as nose 4, fists 2. 3 unless given, and 24 in all
        abilities: Option<Line> => complete::ability_scores,
        /// Story: a stock figure, which also suggests abilities
        archetype: Option<Archetype>,
        /// Story: such as Ruthless, Gutsy
        traits: Option<Line>,
        /// Detective: when they work. Day, unless told
        shift: Option<Shift>,
        /// Detective: what they drive
        car: Option<Name> => complete::cars,
    }
}

fn create(table: &mut Table, options: Create) -> Result {
    let user = table.caller.user;
    let mut character = making::blank(table, options.name, Some(user))?;
    making::set_skills(&mut character, &options.skills)?;
    let sheet = &mut character.detective;
    sheet.skill_points = table.campaign.settings.skill_budget.spend_on(&sheet.skills)?;
    sheet.shift = options.shift.unwrap_or_default();
    if let Some(car) = &options.car {
        sheet.car = making::car(table, car)?;
    }
    making::set_traits(&mut character, &options.traits)?;
    let note = making::set_nature(table, &mut character, options.archetype, &options.abilities)?;
    let mut reply = Reply::public().line(format!(
        "**{}** steps out of the rain, played by {}.",
        character.name,
        mention(user)
    ));
    progress(table, &character, &mut reply);
    reply.lines.extend(note);
    table.campaign.make_active(user, character.id);
    table.campaign.characters.insert(character.id, character);
    Ok(reply)
}

/// The sheet so far, with menus for what is left to choose.
fn progress(table: &Table, character: &Character, reply: &mut Reply) {
    let (settings, sheet) = (&table.campaign.settings, &character.detective);
    let r#as = Some(Actor::from(character.id));
    let own = |button: Button| button.only_for(character.player.unwrap_or(table.caller.user));
    if settings.rules.plays(Game::Detective) {
        let trained = Some(views::sheet::trained_skills(character)).filter(|it| !it.is_empty());
        reply.say(dotted([
            trained.unwrap_or("Every skill is at 1".to_owned()),
            format!("Skill points {}", sheet.skill_points.total()),
        ]));
        if sheet.skills.cost() == 0 && sheet.skill_points.total() > 0 {
            let entry = |&build: &Build| {
                let hint =
                    joined(build.levels().iter().map(|(skill, level)| format!("{skill} {level}")), ", ");
                own(Button::new(
                    build.name(),
                    Edit { r#as: r#as.clone(), build: Some(build), ..Edit::default() },
                ))
                .hint(hint)
                .one_of(0)
            };
            reply.menu("Pick a ready-made build", Build::ALL.iter().map(entry));
        }
        let trainable = |&skill: &Skill| {
            let level =
                { sheet.skill_points }.train(&mut sheet.skills.clone(), skill, settings.skill_budget).ok()?;
            Some(
                own(Button::new(format!("Train {skill}"), Train { skill, r#as: r#as.clone() }))
                    .hint(format!("to level {level}")),
            )
        };
        reply.menu("Spend a skill point", Skill::ALL.iter().filter_map(trainable));
    }
    if settings.rules.plays(Game::Story) {
        reply.say(dotted(
            character
                .story
                .archetype
                .map(|it| it.to_string())
                .into_iter()
                .chain([views::sheet::abilities(character)]),
        ));
        let entry = |&archetype: &Archetype| {
            let invocation = Edit { r#as: r#as.clone(), archetype: Some(archetype), ..Edit::default() };
            own(Button::new(archetype.name(), invocation)).hint(views::sheet::leaning(archetype)).one_of(1)
        };
        reply.menu(
            "Pick an archetype",
            Archetype::ALL.iter().filter(|_| character.story.archetype.is_none()).map(entry),
        );
    }
    reply.buttons.push(sheet::button(character.id));
}

/// A player's character that the caller may change. NPCs have commands of their own.
pub fn editable(table: &mut Table, named: &Option<Actor>) -> Result<Character> {
    let viewer = table.viewer();
    let character = viewer.own_character(named)?.ok_or_else(|| viewer.no_character())?;
    if character.is_npc() {
        refuse!("{} is an NPC. Use `/npc edit`, `/npc remove` or `/adjust`.", character.name);
    }
    let who = character.id;
    deciding::settle_around(table, who)?;
    table.get(who).cloned()
}

command! {
    /// Change a character's name, story, portrait or other details
    ///
    /// Type `none` to empty a field.
    Edit("character edit", Kind::PLAYER) => edit {
        /// A new name
        name: Option<Name>,
        /// A link to a picture
        portrait: Option<Line>,
        /// What they do for a living
        occupation: Option<Prose>,
        /// Their gender
        gender: Option<Prose>,
        /// Their age
        age: Option<Prose>,
        /// What people see
        look: Option<Prose>,
        /// Where they live
        address: Option<Prose>,
        /// Their past
        past: Option<Prose>,
        /// Anything else
        notes: Option<Prose>,
        /// Detective: why they do this work
        reason: Option<Prose>,
        /// Detective: a ready-made way to spend a new character's skill points
        build: Option<Build>,
        /// Detective: when they work
        shift: Option<Shift>,
        /// Detective: what they drive
        car: Option<Name> => complete::cars,
        /// Detective: whether they work for themselves
        private_investigator: Option<bool>,
        /// Story: a stock figure
        archetype: Option<Archetype>,
        /// Story: such as nose 4, fists 2
        abilities: Option<Line> => complete::ability_scores,
        /// Story: such as Ruthless, Gutsy
        traits: Option<Line>,
        /// Story: the Belief about what they need
        needs: Option<Prose>,
        /// Story: the Belief about what they want
        wants: Option<Prose>,
        /// Story: the Belief about what they fear
        fears: Option<Prose>,
        /// Story: such as Obsessed or Pursued
        weakness: Option<Prose> => complete_weakness,
        r#as: Option<Actor>,
    }
}

fn complete_weakness(typing: &Typing) -> Vec<Suggestion> {
    typing.among([
        "Powerless",
        "Uncertain",
        "Obsessed",
        "Isolated",
        "Betrayed",
        "Alienated",
        "Vulnerable",
        "Pursued",
        "Paranoid",
    ])
}

fn edit(table: &mut Table, options: Edit) -> Result {
    let changed = making::changes(options.clone(), "as", "/character edit past:Ten years in Vice")?;
    let mut character = editable(table, &options.r#as)?;
    making::rename(table, &mut character, options.name)?;
    let details = [
        (Detail::Occupation, options.occupation),
        (Detail::Gender, options.gender),
        (Detail::Age, options.age),
        (Detail::Look, options.look),
        (Detail::Address, options.address),
        (Detail::Past, options.past),
        (Detail::Notes, options.notes),
        (Detail::Reason, options.reason),
        (Detail::Needs, options.needs),
        (Detail::Wants, options.wants),
        (Detail::Fears, options.fears),
        (Detail::Weakness, options.weakness),
    ];
    making::set_details(&mut character, details);
    making::set_portrait(&mut character, &options.portrait)?;
    making::set_traits(&mut character, &options.traits)?;
    if options.abilities.is_some() && character.story.intimacy.moved {
        table.viewer().need_gm("Changing abilities once IP have changed hands")?;
    }
    let reshapes = options.archetype.is_some() || options.abilities.is_some();
    let note = if reshapes {
        making::set_nature(table, &mut character, options.archetype, &options.abilities)?
    } else {
        None
    };
    let sheet = &mut character.detective;
    if options.car.is_some()
        && sheet.car.as_ref().is_none_or(|car| car.radio || car.burnt != Default::default())
    {
        table.viewer().need_gm("Swapping a car that has seen use, with no `/buy`,")?;
    }
    sheet.shift = options.shift.unwrap_or(sheet.shift);
    sheet.private_investigator = options.private_investigator.unwrap_or(sheet.private_investigator);
    if let Some(car) = &options.car {
        sheet.car = making::car(table, car)?;
    }
    for &(skill, level) in options.build.map_or(&[][..], Build::levels) {
        while sheet.level(skill) < level {
            if sheet
                .skill_points
                .train(&mut sheet.skills, skill, table.campaign.settings.skill_budget)
                .is_err()
            {
                refuse!(
                    "{} does not have the points for that build. Spend what there is with `/character train`.",
                    character.name
                );
            }
        }
    }
    let mut reply =
        Reply::public().line(format!("**{}**: {} saved.", character.name, series(changed, "and")));
    if reshapes || options.build.is_some() {
        progress(table, &character, &mut reply);
    } else {
        reply.buttons.push(sheet::button(character.id));
    }
    reply.lines.extend(note);
    table.campaign.characters.insert(character.id, character);
    Ok(reply)
}

command! {
    /// Spend a skill point on one level
    Train("character train", Kind::PLAYER.detective()) => train {
        /// Which skill
        skill: Skill,
        r#as: Option<Actor>,
    }
}

fn train(table: &mut Table, Train { skill, r#as }: Train) -> Result {
    let mut character = editable(table, &r#as)?;
    table.need_alive(character.id)?;
    let sheet = &mut character.detective;
    let level = sheet.skill_points.train(&mut sheet.skills, skill, table.campaign.settings.skill_budget)?;
    let mut reply = Reply::public().line(format!("**{}** trains to **{skill} {level}**.", character.name));
    progress(table, &character, &mut reply);
    table.campaign.characters.insert(character.id, character);
    Ok(reply)
}
