//! This module checks that a character is able to act: that they are alive, awake, free to move, in
//! a scene, or able to pay.

use crate::{
    referee::prelude::*,
    rules::{Game, story::scene::Cast},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unable {
    Dead(CharacterId),
    Unconscious(CharacterId),
    Subdued(CharacterId),
    /// The character is not in any scene.
    NotInScene(CharacterId),
    /// The character is in several scenes, and none of them is played in this channel.
    InSeveralScenes(CharacterId),
    CannotPay {
        who: CharacterId,
        amount: Money,
        balance: Money,
        outlay: Expense,
    },
}

/// What a character needs money for. The refusal's advice depends on this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expense {
    Stake,
    /// The money is the stake of a game that other players have been invited to join.
    Game,
    Purchase,
    Fuel,
    Spending,
    Gift,
}

pub fn need_alive(campaign: &Campaign, who: CharacterId) -> RuleResult {
    if campaign.as_played(campaign.get(who)?).dead {
        Err(Unable::Dead(who).into())
    } else {
        Ok(())
    }
}

pub fn need_awake(campaign: &Campaign, who: CharacterId) -> RuleResult {
    need_alive(campaign, who)?;
    if campaign.as_played(campaign.get(who)?).is_unconscious()
        && campaign.settings.rules.plays(Game::Detective)
    {
        return Err(Unable::Unconscious(who).into());
    }
    Ok(())
}

/// Fails if the character is dead, unconscious or subdued.
pub fn need_free(campaign: &Campaign, who: CharacterId) -> RuleResult {
    need_awake(campaign, who)?;
    if campaign.as_played(campaign.get(who)?).is_helpless() {
        Err(Unable::Subdued(who).into())
    } else {
        Ok(())
    }
}

/// Fails if a player's character cannot afford `amount`. An NPC can always pay.
pub fn need_money(
    campaign: &Campaign,
    who: CharacterId,
    amount: Money,
    outlay: Expense,
) -> RuleResult {
    let character = campaign.get(who)?;
    let wallet = &character.detective.wallet;
    if !character.is_npc() && !wallet.can_pay(amount) {
        return Err(Unable::CannotPay {
            who,
            amount,
            balance: wallet.balance,
            outlay,
        }
        .into());
    }
    Ok(())
}

pub fn scene_of(campaign: &Campaign, who: CharacterId) -> RuleResult<&Scene> {
    let scenes = &campaign.scenes;
    let scene = scenes.of(who).ok_or(Unable::NotInScene(who))?;
    let is_named_in = |it: &&Scene| matches!(it.cast, Cast::Only(_)) && it.cast.has(who);
    if scene.id != scenes.played_in(scenes.here).id && scenes.all().filter(is_named_in).count() > 1
    {
        return Err(Unable::InSeveralScenes(who).into());
    }
    Ok(scene)
}

pub(super) fn scene_of_mut(campaign: &mut Campaign, who: CharacterId) -> RuleResult<&mut Scene> {
    scene_of(campaign, who)?;
    Ok(campaign.scenes.of_mut(who).ok_or(Unable::NotInScene(who))?)
}
