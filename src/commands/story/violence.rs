//! `/violence`, `/fight`, `/fire` and `/torture`.

use crate::{
    campaign::decision::Intent,
    rules::story::violence::Weapon,
    rules::story::violence::{Deed, Range},
    table::{arguments::Value, prelude::*},
};

/// A deed with its options as they were typed.
pub struct Act<'a> {
    pub actor: &'a Option<Actor>,
    pub target: &'a Name,
    pub modifier: &'a Option<Modifier>,
    pub their_modifier: &'a Option<Modifier>,
}

impl<'a> Act<'a> {
    fn new(actor: &'a Option<Actor>, target: &'a Name, modifier: &'a Option<Modifier>) -> Self {
        Self { actor, target, modifier, their_modifier: &None }
    }

    pub fn commit(self, table: &mut Table, deed: Deed) -> Result {
        self.commit_at(table, deed, deed.violence_level())
    }

    fn commit_at(self, table: &mut Table, deed: Deed, level: u32) -> Result {
        let (me, target) = (table.settle_awake_actor(self.actor)?, table.settle_target(self.target)?);
        let [modifier, their_modifier] = [self.modifier, self.their_modifier].map(Modifier::amount);
        table.play(|referee| referee.commit(me, Intent { deed, target, modifier, their_modifier }, level))
    }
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
        target: Name => complete::others,
        /// A club, a knife or the like, which wounds worse. A gun is fired, as by /fire
        weapon: Option<Name> => complete_weapon,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn fight(table: &mut Table, Fight { target, weapon, modifier, r#as }: Fight) -> Result {
    let named = weapon.filter(|it| bool::read(it.as_str()).ok() != Some(false));
    let weapon = named.map_or(Weapon::BareHands, |it| Weapon::named(it.as_str()));
    Act::new(&r#as, &target, &modifier).commit_at(table, weapon.deed(), weapon.violence_level())
}

command! {
    /// Fire a gun, with a Nose Test
    Fire("fire", Kind::PLAYER.story().with_opponents()) => fire {
        /// At whom
        target: Name => complete::others,
        /// Close, unless told. Medium is -1, and long -2
        range: Option<Range>,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn fire(table: &mut Table, Fire { target, range, modifier, r#as }: Fire) -> Result {
    Act::new(&r#as, &target, &modifier).commit(table, Deed::Fire(range.unwrap_or_default()))
}

command! {
    /// Beat the truth out of someone, Fists against Spine
    ///
    /// A win gets the truth. A loss gets lies and does real harm, and a loss by more than 2 leaves them dying.
    Torture("torture", Kind::PLAYER.story().with_opponents()) => torture {
        /// Whom
        target: Name => complete::others,
        /// Hide the dice and the wound, so that only the GM knows if it is the truth
        secret: Option<bool>,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn torture(table: &mut Table, Torture { target, secret, modifier, r#as }: Torture) -> Result {
    Act::new(&r#as, &target, &modifier).commit(table, Deed::Torture { hidden: secret == Some(true) })
}
