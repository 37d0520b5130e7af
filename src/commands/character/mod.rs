//! This module handles the commands that create, edit and train a player's character. Its
//! submodules hold the other commands for characters and NPCs.

pub mod adjust;
pub mod condition;
pub mod extras;
pub mod notes;
pub mod npc;
pub mod options;
pub mod roster;
pub mod sheet;

use crate::{
    handler::prelude::*,
    rules::{
        detective::{builds::Build, car::Fuel, clock::Shift},
        story::archetype::Archetype,
    },
};

command! {
    /// Make a character. A name is enough
    ///
    /// `/character create name:Sam skills:locate 3, shoot 2` spends 3 of the 8 skill points. The rest are kept.
    Create("character create", CommandKind::PLAYER.purpose(Purpose::Character)) => create {
        /// Their name
        name: Name,
        /// Detective: levels, such as locate 3, shoot 2. 8 points, and none above 3
        skills: Option<Phrase> => complete::skill_levels,
        /// Story: 1 to 5 each, such as nose 4, fists 2. 3 unless given, and 24 in all
        abilities: Option<Phrase> => complete::ability_scores,
        /// Story: a stock figure, which also suggests abilities
        archetype: Option<Archetype>,
        /// Story: such as Ruthless, Gutsy
        traits: Option<Phrase>,
        /// Detective: when they work (default: day)
        shift: Option<Shift>,
        /// Detective: what they drive
        car: Option<Name> => complete::cars,
    }
}

fn create(ctx: &mut Context, options: Create) -> Result {
    let user = ctx.caller.user;
    let mut character = ctx.play(|referee| referee.new_character(options.name, Some(user)))?;
    options::set_skills(&mut character, &options.skills)?;
    let sheet = &mut character.detective;
    sheet.skill_points = ctx.campaign.settings.skill_budget.spend_on(&sheet.skills)?;
    sheet.shift = options.shift.unwrap_or_default();
    if let Some(car) = &options.car {
        sheet.car = options::car(ctx, car)?;
    }
    options::set_traits(&mut character, &options.traits)?;
    options::set_abilities(ctx, &mut character, options.archetype, &options.abilities)?;
    let remembered = options::take_remembered_dice(
        ctx,
        &mut character,
        options.archetype.is_some() || options.abilities.is_some(),
    );
    let mut reply = with_choices(ctx, &character, views::character::created(&character));
    remembered
        .into_iter()
        .for_each(|line| reply.show_small(line));
    views::character::against_type(&mut reply, &character);
    ctx.record(|it| it.save_as_active(character));
    ctx.answer(reply)
}

/// Adds a summary of the sheet to `news`, with menus for the choices that are still to be made.
fn with_choices(ctx: &Context, character: &Character, news: Reply) -> Reply {
    let settings = &ctx.campaign.settings;
    let sheet = &character.detective;
    let own = |button: Button| {
        button
            .only_for(character.player.unwrap_or(ctx.caller.user))
            .in_place()
    };
    let edit = || Edit {
        r#as: Some(character.id.into()),
        ..Edit::default()
    };
    let mut reply = views::character::progress(news, settings.rules, character);
    if settings.rules.plays(Game::Detective) {
        if sheet.skills.cost() == 0 && sheet.skill_points.total() > 0 {
            let entry = |&build: &Build| {
                let hint = joined(
                    build
                        .levels()
                        .iter()
                        .map(|(skill, level)| format!("{skill} {level}")),
                    ", ",
                );
                own(Button::new(
                    build.name(),
                    Edit {
                        build: Some(build),
                        ..edit()
                    },
                ))
                .hint(hint)
            };
            reply.menu("Pick a ready-made build", Build::ALL.iter().map(entry));
        }
        let can_train = |&&skill: &&Skill| {
            { sheet.skill_points }
                .train(&mut sheet.skills.clone(), skill, settings.skill_budget)
                .is_ok()
        };
        reply.menu(
            "Spend a skill point",
            Skill::ALL
                .iter()
                .filter(can_train)
                .map(|&skill| own(Train::button(character, skill))),
        );
    }
    if settings.rules.plays(Game::Story) && character.story.archetype.is_none() {
        let entry = |&archetype: &Archetype| {
            let button = Button::new(
                archetype.name(),
                Edit {
                    archetype: Some(archetype),
                    ..edit()
                },
            );
            own(button).hint(views::character::sheet::leaning(archetype))
        };
        reply.menu("Pick an archetype", Archetype::ALL.iter().map(entry));
    }
    reply.button(sheet::button(character.id).in_place().primary())
}

command! {
    /// Change a character's name, story, portrait or other details
    ///
    /// Type `none` to empty a field.
    Edit("character edit", CommandKind::PLAYER.purpose(Purpose::Character)) => edit {
        /// A new name
        name: Option<Name>,
        /// A link to a picture
        portrait: Option<Phrase>,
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
        abilities: Option<Phrase> => complete::ability_scores,
        /// Story: such as Ruthless, Gutsy
        traits: Option<Phrase>,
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

fn edit(ctx: &mut Context, options: Edit) -> Result {
    let changed = options::changes(
        options.clone(),
        "as",
        "/character edit past:Ten years in Vice",
    )?;
    let mut character = ctx.settle_editable(&options.r#as)?;
    options::rename(ctx, &mut character, options.name.clone())?;
    options::set_details(&mut character, details(options.clone()));
    options::set_portrait(&mut character, &options.portrait)?;
    let traits = character.story.traits.clone();
    options::set_traits(&mut character, &options.traits)?;
    if (options.abilities.is_some() || character.story.traits != traits)
        && character.story.intimacy.moved
    {
        ctx.viewer()
            .need_gm("Changing abilities or Traits once IP have changed hands")?;
    }
    let reshapes = options.archetype.is_some() || options.abilities.is_some();
    if reshapes {
        options::set_abilities(ctx, &mut character, options.archetype, &options.abilities)?;
    }
    edit_detective(ctx, &mut character, &options)?;
    let mut reply = views::character::edited(&character, changed);
    if reshapes || options.build.is_some() {
        reply = with_choices(ctx, &character, reply);
    } else {
        reply.offer(sheet::button(character.id));
    }
    if reshapes {
        views::character::against_type(&mut reply, &character);
    }
    ctx.record(|it| it.save_character(character));
    ctx.answer(reply)
}

fn details(options: Edit) -> [(Detail, Option<Prose>); 12] {
    [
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
    ]
}

fn edit_detective(ctx: &Context, character: &mut Character, options: &Edit) -> Result {
    let sheet = &mut character.detective;
    let budget = ctx.campaign.settings.skill_budget;
    sheet.shift = options.shift.unwrap_or(sheet.shift);
    sheet.private_investigator = options
        .private_investigator
        .unwrap_or(sheet.private_investigator);
    if let Some(car) = &options.car {
        if sheet
            .car
            .as_ref()
            .is_none_or(|car| car.radio || car.burnt != Fuel::default())
        {
            ctx.viewer()
                .need_gm(text!("Swapping a car that has seen use, with no `/buy`,"))?;
        }
        sheet.car = options::car(ctx, car)?;
    }
    for &(skill, level) in options.build.map_or(&[][..], Build::levels) {
        while sheet.level(skill) < level {
            if sheet
                .skill_points
                .train(&mut sheet.skills, skill, budget)
                .is_err()
            {
                refuse!(
                    "{} does not have the points for that build. Spend what there is with `/character train`.",
                    character.name
                );
            }
        }
    }
    Ok(())
}

command! {
    /// Spend a skill point on one level
    Train("character train", CommandKind::PLAYER.detective().purpose(Purpose::Character)) => train {
        /// Which skill
        skill: Skill,
        r#as: Option<Actor>,
    }
}

impl Train {
    pub fn button(character: &Character, skill: Skill) -> Button {
        let button = Button::new(
            format!("Train {skill}"),
            Self {
                skill,
                r#as: Some(character.id.into()),
            },
        );
        button.hint(format!("to level {}", character.detective.level(skill) + 1))
    }
}

fn train(ctx: &mut Context, Train { skill, r#as }: Train) -> Result {
    let mut character = ctx.settle_editable(&r#as)?;
    ctx.need_alive(character.id)?;
    let sheet = &mut character.detective;
    sheet
        .skill_points
        .train(&mut sheet.skills, skill, ctx.campaign.settings.skill_budget)?;
    let reply = with_choices(
        ctx,
        &character,
        views::character::trained(&character, skill),
    );
    ctx.record(|it| it.save_character(character));
    ctx.answer(reply)
}
