//! `/violence`, `/fight`, `/fire` and `/torture`.

use crate::{
    campaign::decision::Intent,
    rules::story::violence::{Deed, Range},
    table::{arguments::Value, prelude::*},
    text::names::fold,
};

fn commit(
    table: &mut Table,
    actor: &Option<Actor>,
    target: &Name,
    deed: Deed,
    modifier: &Option<Modifier>,
) -> Result {
    let (me, target) = (table.settle_awake_actor(actor)?, table.settle_target(target)?);
    table.play(|referee| referee.commit(me, Intent { deed, target, modifier: Modifier::amount(modifier) }))
}

command! {
    /// Steel yourself to raise the scene's Violence Level
    ///
    /// It is a Nerves Test at minus the size of the step. `/fight`, `/fire` and `/torture` roll it for you when it is needed.
    Violence("violence", Kind::PLAYER.story()) => raise {
        /// 1 bare hands, 2 a club or a knife, 3 guns or worse
        level: Count<1, 3>,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn raise(table: &mut Table, Violence { level, modifier, r#as }: Violence) -> Result {
    let me = table.settle_awake_actor(&r#as)?;
    table.play(|referee| referee.raise_violence(me, level.get(), Modifier::amount(&modifier)))
}

fn complete_weapon(typing: &Typing) -> Vec<Suggestion> {
    typing.among(["none", "a knife", "a club", "a bottle", "a blackjack"])
}

command! {
    /// Fight someone, Fists against Fists. The loser is wounded
    Fight("fight", Kind::PLAYER.story().with_opponents()) => fight {
        /// Whom
        target: Name => complete::characters,
        /// A club, a knife or the like, which wounds worse
        weapon: Option<Name> => complete_weapon,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn fight(table: &mut Table, Fight { target, weapon, modifier, r#as }: Fight) -> Result {
    let is_bare = |typed: &str| {
        bool::read(typed).is_ok_and(|armed| !armed)
            || ["none", "fists", "hands", "bare hands", "unarmed"].contains(&fold(typed).as_str())
    };
    let armed = weapon.is_some_and(|weapon| !is_bare(weapon.as_str()));
    commit(table, &r#as, &target, Deed::Fight { armed }, &modifier)
}

command! {
    /// Fire a gun, with a Nose Test
    Fire("fire", Kind::PLAYER.story().with_opponents()) => fire {
        /// At whom
        target: Name => complete::characters,
        /// Close, unless told. Medium is -1, and long -2
        range: Option<Range>,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn fire(table: &mut Table, Fire { target, range, modifier, r#as }: Fire) -> Result {
    commit(table, &r#as, &target, Deed::Fire(range.unwrap_or_default()), &modifier)
}

command! {
    /// Beat the truth out of someone, Fists against Spine
    ///
    /// A win gets the truth. A loss gets lies and does real harm, and a loss by more than 2 leaves them dying.
    Torture("torture", Kind::PLAYER.story().with_opponents()) => torture {
        /// Whom
        target: Name => complete::characters,
        /// Hide the dice and the wound, so that only the GM knows if it is the truth
        secret: Option<bool>,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn torture(table: &mut Table, Torture { target, secret, modifier, r#as }: Torture) -> Result {
    commit(table, &r#as, &target, Deed::Torture { hidden: secret == Some(true) }, &modifier)
}
