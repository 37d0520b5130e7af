//! The buttons that let a whole fight or chase be played without typing.

use crate::{
    campaign::{Campaign, place::Place},
    commands::detective::{
        attack::Attack,
        chase::{Chase, NextRound},
        combat::{End, Join, Next},
        hostage::Plead,
        stance::{Cover, Release},
        target::PickTarget,
        turn::{Direction, Move, Task},
    },
    referee::detective::{
        attack::AttackEvent,
        fight::{FightEvent, is_decided},
    },
    rules::detective::{chase::Pursuit, combat::Turn},
    table::prelude::*,
};

pub(super) fn after(campaign: &Campaign, place: &Place, event: &FightEvent) -> Vec<Button> {
    let Some(during) = place.combat.as_ref().map(|combat| Moment::Combat(combat.id)) else {
        return Vec::new();
    };
    match event {
        FightEvent::Order(_) => {
            let join = Button::new("Join", Join::default()).during(during).shared();
            [turn(campaign, place), vec![join]].concat()
        }
        FightEvent::TurnGoesOn { .. } => turn(campaign, place),
        FightEvent::RanOff(who) => vec![Button::new("Give chase", Chase::after(by_id(*who))).during(during)],
        _ => Vec::new(),
    }
}

/// What is left to do in this turn.
pub(super) fn turn(campaign: &Campaign, place: &Place) -> Vec<Button> {
    let Some(combat) = &place.combat else { return Vec::new() };
    let up = combat.turn.who.and_then(|who| campaign.get(who).ok());
    let moves = up.into_iter().flat_map(|up| moves(campaign, place, up, combat.turn));
    let mut buttons: Vec<Button> = moves.map(|button| button.during(Moment::Turn(combat.turn.id))).collect();
    if is_decided(campaign, combat) || (combat.turn.who.is_none() && !combat.order.is_empty()) {
        buttons.push(Button::new("End the fight", End {}).during(Moment::Combat(combat.id)).leading());
    }
    buttons
}

fn moves(campaign: &Campaign, place: &Place, up: &Character, turn: Turn) -> impl Iterator<Item = Button> {
    let r#as = || Some(Actor::from(up.id));
    let (free, in_cover) = (!up.is_helpless(), up.detective.stance.in_cover);
    let has_skill = free && !turn.skill_used;
    let has_standoff = place.standoff.is_some() && place.hostage_taker() != Some(up.id);
    let can_plead = has_standoff && !turn.skill_used && !up.is_out();
    let step = |direction| Move { direction, r#as: r#as(), ..Move::default() };
    let cover = if in_cover { "Leave cover" } else { "Take cover" };
    let reload = Task { what: Line::clipped("draws or reloads"), r#as: r#as() };
    let buttons = [
        (has_skill, Button::new("Attack", PickTarget { r#as: r#as(), page: None }).leading().shared()),
        (can_plead, Button::new("Plead", Plead { r#as: r#as(), ..Plead::default() })),
        (free, Button::new(cover, Cover { taken: Some(!in_cover), r#as: r#as() })),
        (has_skill, Button::new("Move closer", step(Direction::Toward))),
        (has_skill, Button::new("Move away", step(Direction::Away))),
        (free && !turn.task_done, Button::new("Draw or reload", reload)),
        (!campaign.held_by(up.id).is_empty(), Button::new("Release", Release { r#as: r#as() })),
        (true, Button { leading: !has_skill, ..Button::new("End turn", Next {}) }),
    ];
    buttons.into_iter().filter(|(offered, _)| *offered).map(|(_, button)| button)
}

pub(super) fn after_attack(event: &AttackEvent) -> Option<Button> {
    let &AttackEvent::CanRepeat { by, target, means, difficulty } = event else { return None };
    Some(Button::new(
        "Attack again",
        Attack { difficulty, r#as: Some(by.into()), ..Attack::on(target, means) },
    ))
}

/// They name nobody, so that whoever presses one acts as their own character.
pub(super) fn next_round(pursuit: &Pursuit) -> [Button; 3] {
    let round = pursuit.round;
    let buttons = [
        Button::new("Next round", NextRound { round, give_up: false }).leading(),
        Button::new("Join the chase", Chase::after((&pursuit.quarry.runner).into())).shared(),
        Button::new("Give up", NextRound { round, give_up: true }),
    ];
    buttons.map(|button| button.during(Moment::ChaseRound(round)))
}
