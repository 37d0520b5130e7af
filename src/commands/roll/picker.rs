//! This module lets a user roll without typing. It builds the menus of skills and abilities, and
//! the card on which a check's Level and Number are picked.

use super::{RollDice, call::CallRoll};
use crate::{commands::table::pick, handler::prelude::*, rules::story::ability::Ability};

const PLAIN_DICE: [&str; 5] = ["d6", "2d6", "3d6", "d20", "d100"];

/// Adds menus that roll, or call for, each skill and ability. Checks use the difficulty `at`, or
/// the campaign's default if that is `None`. Ratings have no difficulty.
pub fn add_menus(
    ctx: &Context,
    who: Option<&Character>,
    RollPicker {
        at,
        call,
        who: called,
        ..
    }: &RollPicker,
    reply: &mut Reply,
) {
    let entry = |label: &str, check: String| match (call, Phrase::clipped(&check)) {
        (Some(true), check) => Button::new(
            label,
            CallRoll {
                check,
                who: called.clone(),
                ..CallRoll::default()
            },
        )
        .like_typing(),
        (_, check) => Button::new(
            label,
            RollDice {
                check,
                r#as: who.map(|it| it.id.into()),
                ..RollDice::default()
            },
        )
        .like_typing(),
    };
    let rules = ctx.campaign.settings.rules;
    if rules.plays(Game::Detective) {
        let mut skills = Skill::ALL.to_vec();
        skills.sort_by_key(|&skill| std::cmp::Reverse(who.map(|it| it.detective.level(skill))));
        let roll = |skill: Skill| {
            let check = at
                .filter(|_| !skill.is_rating())
                .map_or(skill.to_string(), |at| format!("{skill} {at}"));
            Button {
                hint: who.map(|it| counted(it.detective.dice(skill), "die", "dice")),
                ..entry(skill.name(), check)
            }
        };
        reply.menu(
            if *call == Some(true) {
                "Call for a skill…"
            } else {
                "Roll a skill…"
            },
            skills.into_iter().map(roll),
        );
    }
    if ctx.campaign.shows_the_story_game() {
        let test = |&ability: &Ability| Button {
            hint: who.map(|it| format!("at {}", it.story.abilities.score(ability))),
            ..entry(ability.name(), ability.to_string())
        };
        reply.menu("Test an ability…", Ability::ALL.iter().map(test));
    }
}

command! {
    /// Pick a Level and a Number, and then what to roll
    RollPicker("roller", CommandKind::ANYONE.reads().unlisted().with_no_campaign()) => roll_picker {
        at: Option<Difficulty>,
        /// It is a GM's call for a roll
        call: Option<bool>,
        /// Who is called on
        who: Option<Prose>,
        r#as: Option<Actor>,
    }
}

fn roll_picker(ctx: &mut Context, options: RollPicker) -> Result {
    let is_a_call = options.call == Some(true);
    let settings = &ctx.campaign.settings;
    let who = ctx
        .viewer()
        .own_character(&options.r#as)?
        .filter(|_| !is_a_call);
    if who.is_some() {
        ctx.readable_sheet(&options.r#as)?;
    }
    let now = settings
        .rules
        .plays(Game::Detective)
        .then(|| options.at.unwrap_or(settings.difficulty));
    let mut reply =
        views::table::home::roller(ctx.audience(), who, is_a_call, now.map(|it| it.to_string()));
    if is_a_call {
        let (picked, entries) = pick::people(ctx, &options.who, |who| RollPicker {
            who,
            ..options.clone()
        })?;
        reply.say(text!(
            "Who rolls: {}",
            views::table::home::picked(&ctx.campaign, &picked)
        ));
        reply.menu("Add or leave out…", entries);
    }
    // Most rolls take the usual difficulty, so a player sees these two menus only on asking.
    if let Some(now) = now.filter(|_| is_a_call || options.at.is_some()) {
        let set = |label: String, at| {
            Button::new(
                label,
                RollPicker {
                    at: Some(at),
                    ..options.clone()
                },
            )
            .in_place()
        };
        let levels = (1..=6).filter_map(|it| {
            Some(set(
                format!("Level {it}"),
                Difficulty::new(it, now.number()).ok()?,
            ))
        });
        reply.menu(format!("Level {}", now.level()), levels);
        let numbers = (1..=6).filter_map(|it| {
            Some(set(
                format!("Number {it}"),
                Difficulty::new(now.level(), it).ok()?,
            ))
        });
        reply.menu(format!("Number {}", now.number()), numbers);
    }
    let settings_menus = reply.card.menus.len();
    add_menus(
        ctx,
        who,
        &RollPicker {
            at: now,
            ..options.clone()
        },
        &mut reply,
    );
    if !is_a_call && who.is_none() {
        let plain = |dice| {
            Button::new(
                dice,
                RollDice {
                    check: Phrase::clipped(dice),
                    ..RollDice::default()
                },
            )
            .like_typing()
        };
        reply.menu("Plain dice…", PLAIN_DICE.map(plain));
    }
    reply
        .card
        .menus
        .iter_mut()
        .skip(settings_menus)
        .flat_map(|it| &mut it.entries)
        .for_each(|it| it.offer.in_place = true);
    if now.is_some() && !is_a_call && options.at.is_none() {
        reply.offer(Button::new("Level and Number", RollPicker { at: now, ..options }).in_place());
    }
    ctx.answer(reply)
}
