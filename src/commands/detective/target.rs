//! This module handles the `Attack anyone` button, which shows one menu of targets for each way to
//! attack.

use super::{attack::Attack, combat};
use crate::{
    handler::prelude::*, referee::detective::attack::can_fire_blind,
    rules::detective::attack::AttackMeans, text::dotted,
};

command! {
    /// Choose whom to attack, and how
    PickTarget("pick-target", CommandKind::PLAYER.detective().unlisted()) => pick_target {
        r#as: Option<Actor>,
        page: Option<Page>,
    }
}

fn pick_target(ctx: &mut Context, PickTarget { r#as, page }: PickTarget) -> Result {
    let me = ctx.identify(&r#as)?;
    let combat = combat::current(ctx)?;
    let attacker = ctx.get(me)?;
    let page = Page::number(&page);
    let fighters = combat.order.iter().filter_map(|it| ctx.get(it.who).ok());
    let mut targets: Vec<&Character> = fighters.filter(|it| it.id != me && !it.dead).collect();
    targets.sort_by_key(|it| (it.is_npc() == attacker.is_npc(), it.is_helpless()));
    let Some(shown) = targets.chunks(Menu::MOST_ENTRIES).nth(page - 1) else {
        refuse!("There is nobody to attack. `/combat join` brings someone in.")
    };
    let mut reply = views::detective::combat::whom_to_attack(ctx.audience(), attacker);
    let during = ValidWhile::Turn(combat.turn.id);
    let ways = [
        ("Strike", AttackMeans::Strike, None),
        ("Shoot", AttackMeans::Shoot, None),
        ("Wrestle", AttackMeans::Wrestle, None),
        // Blind Fire needs cover, and nobody drives from cover, so it replaces the car's menu.
        if can_fire_blind(attacker) {
            ("Blind Fire at", AttackMeans::Shoot, Some(true))
        } else {
            ("Run down", AttackMeans::Car, None)
        },
    ];
    for (verb, means, blind_fire) in ways {
        let entry = |target: &&Character| {
            let attack = Attack {
                blind_fire,
                r#as: Some(me.into()),
                ..Attack::on(target.id, means)
            };
            let button = Button::new(format!("{verb} {}", target.name.as_str()), attack)
                .during(during)
                .one_of(0);
            let conditions = views::character::condition::conditions(target);
            if conditions.is_empty() {
                button
            } else {
                button.hint(dotted(conditions))
            }
        };
        reply.menu(
            format!("{verb}…"),
            shown
                .iter()
                .filter(|it| means != AttackMeans::Wrestle || !it.is_helpless())
                .map(entry),
        );
    }
    if targets.len() > page * Menu::MOST_ENTRIES {
        reply.offer(
            Button::new(
                "More targets",
                PickTarget {
                    r#as,
                    page: Page::at(page + 1),
                },
            )
            .during(during),
        );
    }
    ctx.answer(reply)
}
