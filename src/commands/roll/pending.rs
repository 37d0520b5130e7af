//! This module handles the buttons under a pending roll, with which its player changes the result
//! or lets it stand.

use crate::{
    handler::prelude::*,
    ids::PendingRollId,
    referee::{choice::Pick, pending_roll::RollError},
    rules::story::intimacy::IntimacyPoint,
};

vocabulary! {
    pub enum Resolve {
        Stand = "stand",
        Knack = "ability",
        DetectiveDie = "detective die",
        Force = "force",
        ForceWithOwn = "own ip",
    }
}

command! {
    /// Answer a decision
    Decide("decide", CommandKind::PLAYER.unlisted()) => decide {
        roll: PendingRollId,
        who: CharacterId,
        answer: Resolve,
        giver: Option<CharacterId>,
    }
}

fn decide(
    ctx: &mut Context,
    Decide {
        roll,
        who,
        answer,
        giver,
    }: Decide,
) -> Result {
    if !ctx.campaign.pending_rolls.contains_key(&roll) {
        return Err(ctx.refusal(RollError::Settled));
    }
    let viewer = ctx.viewer();
    let decider = ctx.get(who)?;
    // At a table with no GM, anyone may decide for an NPC or let a roll stand. Nobody there may
    // spend another player's dice or points.
    let stands_in =
        viewer.is_gm() || (viewer.may_gm() && (decider.is_npc() || answer == Resolve::Stand));
    if !viewer.plays(decider) && !stands_in {
        refuse!(
            "That is for {} to decide. Wait for {}.",
            decider.name,
            views::player_of(decider)
        );
    }
    let pick = match answer {
        Resolve::Stand => Pick::Stand,
        Resolve::Knack => Pick::Knack,
        Resolve::DetectiveDie => Pick::DetectiveDie,
        Resolve::Force => Pick::Force(giver.map_or(IntimacyPoint::Granted, IntimacyPoint::From)),
        Resolve::ForceWithOwn => Pick::Force(IntimacyPoint::Own),
    };
    ctx.act_for(who);
    ctx.play(|referee| referee.decide(roll, who, pick))
}
