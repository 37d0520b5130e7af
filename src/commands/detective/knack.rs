//! This module handles the `/ability` commands. The code calls these abilities knacks, to tell them
//! apart from the story game's abilities. Characters buy them with Noir Points.

use crate::{
    handler::prelude::*,
    rules::detective::knack::{AnyKnack, Knack, LEVEL_NEEDED, MOST_OWN_KNACKS, OwnKnack},
    text::names::{self, are_same},
};

/// Returns the built-in knacks, followed by the knacks that a GM has added.
fn all(campaign: &Campaign) -> Vec<AnyKnack> {
    let own = campaign
        .settings
        .own_knacks
        .iter()
        .cloned()
        .map(AnyKnack::Own);
    Knack::ALL
        .iter()
        .copied()
        .map(AnyKnack::Game)
        .chain(own)
        .collect()
}

/// Finds a knack by name. A built-in knack can also be found by the name of its skill.
fn find(campaign: &Campaign, typed: &Name) -> Result<AnyKnack> {
    let all = all(campaign);
    let by_name = all.iter().map(|it| (it.name(), it));
    let by_skill = all
        .iter()
        .filter(|it| matches!(it, AnyKnack::Game(_)))
        .map(|it| (it.skill().name(), it));
    let found = names::find(typed.as_str(), by_name.chain(by_skill)).cloned();
    found.map_err(|miss| {
        Refusal::miss(
            typed.as_str(),
            miss,
            "ability",
            text!("`/ability list` shows them."),
        )
    })
}

fn complete_knack(typing: &Typing) -> Vec<Suggestion> {
    typing.among(all(typing.viewer.campaign).iter().map(AnyKnack::name))
}

command! {
    /// List the abilities that Noir Points buy
    List("ability list", CommandKind::PLAYER.detective().reads()) => list {
        page: Option<Page>,
    }
}

fn list(ctx: &mut Context, List { page }: List) -> Result {
    let own = ctx.viewer().own_character(&None)?;
    let rows = all(&ctx.campaign)
        .iter()
        .map(|knack| views::detective::knack::row(knack, own))
        .collect();
    ctx.answer(paging::page(
        (Reply::to(ctx.audience()), rows),
        &page,
        |page| List { page },
    ))
}

command! {
    /// Spend a Noir Point on an ability, between cases
    ///
    /// A GM gives one to a Boss with `as`, at no cost.
    Learn("ability learn", CommandKind::PLAYER.detective()) => learn {
        /// Which
        name: Name => complete_knack,
        r#as: Option<Actor>,
    }
}

fn learn(ctx: &mut Context, Learn { name, r#as }: Learn) -> Result {
    let who = ctx.settle_actor(&r#as)?;
    let knack = find(&ctx.campaign, &name)?;
    ctx.readable_sheet(&Some(who.into()))?;
    ctx.play_to(ctx.audience_about(who), |referee| referee.learn(who, knack))
}

command! {
    /// Tell the table that you use an ability, such as Hot Wire
    ///
    /// Those that touch dice need no command: I apply them, or offer a button.
    Use("ability use", CommandKind::PLAYER.detective()) => use_it {
        /// Which
        name: Name => complete_knack,
        r#as: Option<Actor>,
    }
}

fn use_it(ctx: &mut Context, Use { name, r#as }: Use) -> Result {
    let who = ctx.settle_awake_actor(&r#as)?;
    let knack = find(&ctx.campaign, &name)?;
    ctx.readable_sheet(&Some(who.into()))?;
    ctx.play(|referee| referee.use_knack(who, knack))
}

command! {
    /// Add an ability of your own to the list
    Add("ability add", CommandKind::GM.detective()) => add {
        /// What to call it
        name: Name,
        /// The skill that it needs
        skill: Skill,
        /// What it does
        text: Option<Phrase>,
        /// The level that it needs (default: 5)
        level: Option<Count<1, 30>>,
        /// A bonus that I add to every roll of the skill
        bonus: Option<Count<-3, 3>>,
    }
}

fn add(
    ctx: &mut Context,
    Add {
        name,
        skill,
        text,
        level,
        bonus,
    }: Add,
) -> Result {
    let same = |other: &str| are_same(other, name.as_str());
    let mut own = ctx.campaign.settings.own_knacks.clone();
    own.retain(|it| !same(it.name.as_str()));
    if Knack::ALL.iter().any(|knack| same(knack.name())) || own.is_full() {
        refuse!(
            "That name is one of the game's own, or the list has its {}. Pick another, or name one of yours to replace it.",
            MOST_OWN_KNACKS
        );
    }
    let level = level.map_or(LEVEL_NEEDED, Count::get);
    let bonus = bonus.map_or(0, |it| it.0);
    let knack = OwnKnack {
        name,
        skill,
        level,
        text,
        bonus,
    };
    own.push(knack.clone());
    ctx.record(|it| it.settings().own_knacks = own);
    ctx.answer(views::detective::knack::added(&AnyKnack::Own(knack)))
}
