//! This module builds the buttons that let a whole fight or chase be played without typing.

use crate::{
    campaign::channel_state::ChannelState,
    commands::detective::{
        attack::Attack,
        chase::{Chase, NextRound},
        combat::{End, Join, Next},
        gm_combat::More,
        hostage::Plead,
        stance::{Cover, Release},
        target::PickTarget,
        turn::{Direction, Move, Task},
    },
    handler::prelude::*,
    referee::detective::{
        attack::{AttackEvent, can_fire_blind},
        combat::{FightEvent, is_decided},
    },
    rules::detective::{attack::AttackMeans, chase::Pursuit, combat::Combat},
    text::{capitalized, dotted},
};

pub(super) fn after(place: &ChannelState, event: &FightEvent) -> Option<Button> {
    let (FightEvent::RanOff(who), Some(combat)) = (event, &place.combat) else {
        return None;
    };
    Some(Button::new("Give chase", Chase::after(by_id(*who))).during(ValidWhile::Combat(combat.id)))
}

/// Adds the controls of the fight's tracker: usually a menu of attacks, `End turn` and `More`.
pub fn tracker(campaign: &Campaign, place: &ChannelState, reply: &mut Reply) {
    let Some(combat) = &place.combat else { return };
    let turn = ValidWhile::Turn(combat.turn.id);
    let up = combat.turn.who.and_then(|who| campaign.get(who).ok());
    let is_over = is_decided(campaign, combat) || (up.is_none() && !combat.order.is_empty());
    if is_over {
        reply.offer(
            Button::new("End the fight", End {})
                .during(ValidWhile::Combat(combat.id))
                .primary(),
        );
    }
    if let Some(up) = up {
        let has_skill = !up.is_helpless() && !combat.turn.skill_used;
        if has_skill {
            reply.menu(
                "Attack…",
                attacks(campaign, combat, up)
                    .into_iter()
                    .map(|it| it.during(turn)),
            );
        }
        reply.offer(
            Button {
                primary: !has_skill,
                ..Button::new("End turn", Next {})
            }
            .during(turn),
        );
    } else if combat.order.is_empty() {
        reply.offer(join(combat).primary());
    }
    reply.offer(Button::new("More", More {}));
}

/// Returns the living fighters on the other side, where the sides are NPCs and players' characters.
/// If there is no other side, it returns all the other living fighters. Injured fighters come
/// first, and helpless ones last.
pub fn foes<'a>(campaign: &'a Campaign, combat: &Combat, of: &Character) -> Vec<&'a Character> {
    let others = combat
        .order
        .iter()
        .filter_map(|it| campaign.get(it.who).ok())
        .filter(|it| it.id != of.id && !it.dead);
    let mut foes = Vec::from_iter(others);
    if foes.iter().any(|it| it.is_npc() != of.is_npc()) {
        foes.retain(|it| it.is_npc() != of.is_npc());
    }
    foes.sort_by_key(|it| (it.is_helpless(), it.detective.injuries.count == 0));
    foes
}

/// Returns the three ways to attack, with the fighter's best skill first.
pub fn ways_to_attack(fighter: &Character) -> [AttackMeans; 3] {
    let mut ways = [
        (AttackMeans::Strike, Skill::Strike),
        (AttackMeans::Shoot, Skill::Shoot),
        (AttackMeans::Wrestle, Skill::Wrestle),
    ];
    ways.sort_by_key(|(_, skill)| std::cmp::Reverse(fighter.detective.level(*skill)));
    ways.map(|(means, _)| means)
}

fn attacks(campaign: &Campaign, combat: &Combat, up: &Character) -> Vec<Button> {
    // An NPC gets the default order, because sorting by skill would reveal their best one.
    let ways = if up.is_npc() {
        ways_to_attack(&Character::default())
    } else {
        ways_to_attack(up)
    };
    let ways = ways.map(|means| (means, None));
    let blind = can_fire_blind(up).then_some((AttackMeans::Shoot, Some(true)));
    let foes = foes(campaign, combat, up);
    let mut entries = Vec::new();
    for (means, blind_fire) in blind.into_iter().chain(ways) {
        let verb = if blind_fire.is_some() {
            "Blind Fire at".to_owned()
        } else {
            capitalized(means.name())
        };
        for foe in foes
            .iter()
            .take(Menu::MOST_ENTRIES / 3)
            .filter(|it| means != AttackMeans::Wrestle || !it.is_helpless())
        {
            let attack = Attack {
                blind_fire,
                r#as: Some(up.id.into()),
                ..Attack::on(foe.id, means)
            };
            let hint = Some(dotted(views::character::condition::conditions(foe)))
                .filter(|it| !it.is_empty());
            entries.push(Button {
                hint,
                ..Button::new(format!("{verb} {}", foe.name.as_str()), attack)
            });
        }
    }
    entries
}

pub fn join(combat: &Combat) -> Button {
    Button::new("Join", Join::default())
        .during(ValidWhile::Combat(combat.id))
        .shared()
}

/// Returns the turn's other moves and `Join`, which are the player's buttons behind `More`.
pub fn more(campaign: &Campaign, place: &ChannelState) -> Vec<Button> {
    other_moves(campaign, place)
        .into_iter()
        .chain(place.combat.as_ref().map(join))
        .collect()
}

/// Returns buttons for what the current fighter can still do this turn, apart from the attacks that
/// the tracker offers.
pub fn other_moves(campaign: &Campaign, place: &ChannelState) -> Vec<Button> {
    let Some(turn) = place.combat.as_ref().map(|combat| combat.turn) else {
        return Vec::new();
    };
    let Some(Ok(up)) = turn.who.map(|who| campaign.get(who)) else {
        return Vec::new();
    };
    let r#as = || Some(Actor::from(up.id));
    let free = !up.is_helpless();
    let in_cover = up.detective.stance.in_cover;
    let has_skill = free && !turn.skill_used;
    let has_standoff = place.standoff.is_some() && place.hostage_taker() != Some(up.id);
    let can_plead = has_standoff && !turn.skill_used && !up.is_out();
    let step = |direction| Move {
        direction,
        r#as: r#as(),
        ..Move::default()
    };
    let cover = if in_cover {
        "Leave cover"
    } else {
        "Take cover"
    };
    let reload = Task {
        what: Phrase::clipped("draws or reloads"),
        r#as: r#as(),
    };
    let buttons = [
        (
            can_plead,
            Button::new(
                "Plead",
                Plead {
                    r#as: r#as(),
                    ..Plead::default()
                },
            ),
        ),
        (
            free,
            Button::new(
                cover,
                Cover {
                    taken: Some(!in_cover),
                    r#as: r#as(),
                },
            ),
        ),
        (
            has_skill,
            Button::new("Move closer", step(Direction::Toward)),
        ),
        (has_skill, Button::new("Move away", step(Direction::Away))),
        (
            free && !turn.task_done,
            Button::new("Draw or reload", reload),
        ),
        (
            !campaign.held_by(up.id).is_empty(),
            Button::new("Release", Release { r#as: r#as() }),
        ),
        (
            has_skill,
            Button::new(
                "Attack anyone",
                PickTarget {
                    r#as: r#as(),
                    page: None,
                },
            )
            .shared()
            .in_place(),
        ),
    ];
    buttons
        .into_iter()
        .filter(|(offered, _)| *offered)
        .map(|(_, button)| button.during(ValidWhile::Turn(turn.id)))
        .collect()
}

pub(super) fn after_attack(event: &AttackEvent) -> Option<Button> {
    let &AttackEvent::CanRepeat {
        by,
        target,
        means,
        difficulty,
    } = event
    else {
        return None;
    };
    Some(Button::new(
        "Attack again",
        Attack {
            difficulty,
            r#as: Some(by.into()),
            ..Attack::on(target, means)
        },
    ))
}

/// Returns the buttons for a chase's next round. They name no actor, so whoever presses one acts as
/// their own character.
pub(super) fn next_round(pursuit: &Pursuit) -> [Button; 3] {
    let round = pursuit.round;
    let buttons = [
        Button::new(
            "Next round",
            NextRound {
                round,
                give_up: false,
            },
        )
        .primary(),
        Button::new(
            "Join the chase",
            Chase::after((&pursuit.quarry.runner).into()),
        )
        .shared(),
        Button::new(
            "Give up",
            NextRound {
                round,
                give_up: true,
            },
        ),
    ];
    buttons.map(|button| button.during(ValidWhile::ChaseRound(round)))
}
