//! The buttons that let a whole fight be played without typing.

use super::{
    attack::{Attack, can_fire_blind},
    combat::{self, End, Join, Next},
    hostage::Plead,
    stance::{Cover, Release},
    turn::{Direction, Move, Task},
};
use crate::{
    commands::prelude::*,
    rules::detective::{attack::Means, combat::Combat},
    views::Menu,
};

/// The tracker with its buttons. A new turn pings whoever has it.
pub fn show(table: &Table, reply: &mut Reply, whole: bool, ping: bool) {
    let Some(combat) = &table.place().combat else { return };
    views::combat::tracker(reply, table.campaign, combat, whole);
    if let Some(up) = combat.turn.who.and_then(|who| table.get(who).ok()) {
        let whom =
            up.player.or(table.campaign.rights.gms.first().copied().filter(|_| !table.viewer().is_gm()));
        reply.ping(whom.filter(|_| ping));
    }
    moves(table, reply);
    reply.buttons.push(Button::new("Join", Join::default()).during(Moment::Combat(combat.id)).shared());
}

/// What is left to do in this turn.
pub fn moves(table: &Table, reply: &mut Reply) {
    let Some(combat) = &table.place().combat else { return };
    let is_decided = is_decided(table, combat);
    if is_decided {
        reply.say("One side has nobody left standing.");
    }
    if let Some(up) = combat.turn.who.and_then(|who| table.get(who).ok()) {
        let r#as = || Some(Actor::from(up.id));
        let (free, turn) = (!up.is_helpless(), combat.turn);
        let has_skill = free && !turn.skill_used;
        let in_cover = up.detective.stance.in_cover;
        let holds = table.campaign.cast().any(|it| it.detective.stance.held_by == Some(up.id));
        let can_plead = !turn.skill_used
            && !up.is_out()
            && table.place().standoff.as_ref().is_some_and(|it| it.taker() != Some(up.id));
        let step = |direction| Move { direction, r#as: r#as(), ..Move::default() };
        let buttons = [
            (has_skill, Button::new("Attack", PickTarget { r#as: r#as(), page: None }).leading().shared()),
            (can_plead, Button::new("Plead", Plead { r#as: r#as(), ..Plead::default() })),
            (
                free,
                Button::new(
                    if in_cover { "Leave cover" } else { "Take cover" },
                    Cover { taken: Some(!in_cover), r#as: r#as() },
                ),
            ),
            (has_skill, Button::new("Move closer", step(Direction::Toward))),
            (has_skill, Button::new("Move away", step(Direction::Away))),
            (
                free && !turn.task_done,
                Button::new("Draw or reload", Task { what: Line::clipped("draws or reloads"), r#as: r#as() }),
            ),
            (holds, Button::new("Release", Release { r#as: r#as() })),
            (true, Button { leading: !has_skill, ..Button::new("End turn", Next {}) }),
        ];
        reply.buttons.extend(
            buttons
                .into_iter()
                .filter(|(offered, _)| *offered)
                .map(|(_, button)| button.during(Moment::Turn(turn.id))),
        );
    }
    if is_decided || (combat.turn.who.is_none() && !combat.order.is_empty()) {
        reply.buttons.push(Button::new("End the fight", End {}).during(Moment::Combat(combat.id)).leading());
    }
}

/// After an action by whoever has the turn.
pub fn after_action(table: &Table, actor: CharacterId, reply: &mut Reply) {
    if table.place().combat.as_ref().is_some_and(|combat| combat.turn.who == Some(actor)) {
        moves(table, reply);
    }
}

/// Players' characters are taken for one side and NPCs for the other. It is only a hint for the GM.
fn is_decided(table: &Table, combat: &Combat) -> bool {
    let fighters = combat.order.iter().filter_map(|it| table.get(it.who).ok());
    let (npcs, played): (Vec<&Character>, Vec<&Character>) = fighters.partition(|it| it.is_npc());
    let standing = |side: &[&Character]| side.iter().filter(|it| !it.is_helpless()).count();
    if npcs.is_empty() || played.is_empty() {
        combat.order.len() > 1 && standing(&npcs) + standing(&played) <= 1
    } else {
        standing(&npcs) == 0 || standing(&played) == 0
    }
}

command! {
    /// Choose whom to attack, and how
    PickTarget("pick-target", Kind::PLAYER.detective().unlisted()) => pick_target {
        r#as: Option<Actor>,
        page: Option<Page>,
    }
}

fn pick_target(table: &mut Table, PickTarget { r#as, page }: PickTarget) -> Result {
    let me = table.identify(&r#as)?;
    let (combat, attacker) = (combat::current(table)?, table.get(me)?);
    let mut targets: Vec<&Character> = combat
        .order
        .iter()
        .filter_map(|it| table.get(it.who).ok())
        .filter(|it| it.id != me && !it.dead)
        .collect();
    targets.sort_by_key(|it| (it.is_npc() == attacker.is_npc(), it.is_helpless()));
    let page = page.map_or(1, |page| page.0.get() as usize);
    let Some(shown) = targets.chunks(Menu::MOST_ENTRIES).nth(page - 1) else {
        refuse!("There is nobody to attack. `/combat join` brings someone in.")
    };
    let mut reply = table.private().line(format!("Whom does **{}** attack, and how?", attacker.name));
    let during = Moment::Turn(combat.turn.id);
    // Nobody drives from behind cover, so Blind Fire can have the car's row.
    let last = if can_fire_blind(attacker) {
        ("Blind Fire at", Means::Shoot, Some(true))
    } else {
        ("Run down", Means::Car, None)
    };
    for (verb, means, blind_fire) in [
        ("Strike", Means::Strike, None),
        ("Shoot", Means::Shoot, None),
        ("Wrestle", Means::Wrestle, None),
        last,
    ] {
        let entry = |target: &&Character| {
            let invocation = Attack {
                target: by_id(target.id),
                with: Some(means),
                blind_fire,
                r#as: Some(me.into()),
                ..Attack::default()
            };
            let hint = Some(dotted(views::condition::conditions(target))).filter(|it| !it.is_empty());
            Button {
                hint,
                ..Button::new(format!("{verb} {}", target.name.as_str()), invocation).during(during).one_of(0)
            }
        };
        reply.menu(
            format!("{verb}…"),
            shown.iter().filter(|it| means != Means::Wrestle || !it.is_helpless()).map(entry),
        );
    }
    if targets.len() > page * Menu::MOST_ENTRIES {
        reply.buttons.push(
            Button::new("More targets", PickTarget { r#as, page: Some(Page(Count(page as i32 + 1))) })
                .during(during),
        );
    }
    Ok(reply)
}
