//! This module handles the `More` button of a fight's tracker, which shows the turn's other moves
//! and the GM's tools. One of those tools plays the NPCs' turns automatically.

use super::{
    combat,
    combat::{End, Join, Leave},
    injury::Injure,
};
use crate::{
    commands::{
        buttons::fight,
        character::{condition::Condition, extras::Generate},
        table::pick,
    },
    handler::prelude::*,
    referee::detective::{attack::AttackRequest, combat::is_decided},
    rules::detective::attack::AttackMeans,
};

command! {
    /// The rest of what can be done in a fight
    More("fight-more", CommandKind::PLAYER.detective().reads().unlisted()) => more {}
}

fn more(ctx: &mut Context, _: More) -> Result {
    let viewer = ctx.viewer();
    let combat = combat::current(ctx)?;
    let campaign = &*ctx.campaign;
    let up = combat.turn.who.map(|who| ctx.get(who)).transpose()?;
    let own = viewer.own_character(&None)?;
    let during = ValidWhile::Combat(combat.id);
    let mut reply = if viewer.is_gm() {
        views::detective::tracker::show(campaign, combat, viewer.audience(), true)
    } else {
        Reply::to(viewer.audience()).headed(views::detective::tracker::title(campaign, combat))
    };
    if viewer.may_gm() && up.is_some_and(Character::is_npc) && !is_decided(campaign, combat) {
        reply.offer(
            Button::new("Play the NPCs", PlayNpcs {})
                .during(ValidWhile::Turn(combat.turn.id))
                .primary(),
        );
    }
    if up.is_some_and(|up| viewer.plays(up) || viewer.may_gm()) {
        reply.offer_all(fight::other_moves(campaign, ctx.channel_state()));
    }
    match own.map(|own| combat.has(own.id)) {
        Some(true) => reply.offer(Button::new("Leave the fight", Leave::default()).during(during)),
        None if viewer.may_gm() => {}
        _ => reply.offer(fight::join(combat)),
    }
    if viewer.may_gm() {
        let outside = Vec::from_iter(
            viewer
                .visible_characters()
                .filter(|it| !(it.dead || combat.has(it.id))),
        )
        .into_iter()
        .rev();
        let add =
            |it: &Character| Join::button(format!("Add {}", it.name.as_str()), combat, [it.id]);
        reply.menu(
            "Add to the fight…",
            outside.take(Menu::MOST_ENTRIES).map(add),
        );
        let tools = [
            pick::button("New opponents", &Generate::COMMAND, &["threat", "count"]),
            pick::button(
                "Injure one or several",
                &Injure::COMMAND,
                &["target", "points"],
            ),
            pick::button("Put on a condition", &Condition::COMMAND, &["who", "what"]),
            pick::button("Take out of the fight", &Leave::COMMAND, &["who"]),
            Button::new("End the fight", End {}).during(during),
        ];
        reply.menu("GM's tools…", tools);
    }
    ctx.answer(reply)
}

command! {
    /// Have each NPC attack and end their turn, until a player is up or has something to decide
    PlayNpcs("npc-turns", CommandKind::GM.detective().unlisted()) => play_npcs {}
}

fn play_npcs(ctx: &mut Context, _: PlayNpcs) -> Result {
    // The loop stops after one round, in case no player's character is left to take a turn.
    for played in 0..combat::current(ctx)?.order.len() {
        let combat = combat::current(ctx)?;
        let campaign = &*ctx.campaign;
        let up = combat.turn.who.and_then(|who| campaign.get(who).ok());
        let Some(npc) = up.filter(|up| up.is_npc() && !is_decided(campaign, combat)) else {
            break;
        };
        let mut foes = fight::foes(campaign, combat, npc);
        foes.retain(|it| !it.is_helpless());
        // Successive NPCs pick different targets, so that they do not all attack one character.
        let foe = foes
            .get(played % foes.len().max(1))
            .filter(|_| !npc.is_helpless() && !combat.turn.skill_used);
        let by = npc.id;
        if let Some(foe) = foe {
            let is_shielded = ctx.channel_state().hostage_taker() == Some(foe.id);
            let means = fight::ways_to_attack(npc)
                .into_iter()
                .find(|&it| !is_shielded || it != AttackMeans::Wrestle);
            let attempt = AttackRequest {
                by,
                target: foe.id,
                means: means.unwrap_or_default(),
                ..AttackRequest::default()
            };
            ctx.settle_for(attempt.target)?;
            ctx.play(|referee| referee.attack(&attempt))?;
        }
        if ctx.campaign.waiting_rolls(by).next().is_some() {
            break;
        }
        ctx.play(|referee| referee.pass_turn())?;
    }
    Ok(())
}
