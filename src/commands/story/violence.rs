//! This module handles the story game's violent acts: `/violence`, `/fight`, `/fire` and
//! `/torture`.

use super::consent::GuardedAct;
use crate::{
    campaign::pending_roll::Intent,
    handler::prelude::*,
    rules::story::violence::{Range, ViolentAct, Weapon},
};

/// These are the options that every command aimed at another character has, as they were typed.
pub struct ActOptions<'a> {
    pub actor: &'a Option<Actor>,
    pub target: &'a Name,
    pub modifiers: [&'a Option<Modifier>; 2],
    pub words: &'a Option<Words>,
}

impl<'a> ActOptions<'a> {
    fn new(
        actor: &'a Option<Actor>,
        target: &'a Name,
        modifier: &'a Option<Modifier>,
        words: &'a Option<Words>,
    ) -> Self {
        Self {
            actor,
            target,
            modifiers: [modifier, &None],
            words,
        }
    }

    /// Settles both characters' waiting rolls and posts the actor's words. Returns the two
    /// characters and their modifiers, with the actor first in each pair.
    pub fn begin(self, ctx: &mut Context) -> Result<([CharacterId; 2], [i32; 2])> {
        let people = [
            ctx.settle_awake_actor(self.actor)?,
            ctx.settle_target(self.target)?,
        ];
        ctx.speak(people[0], self.words)?;
        Ok((people, self.modifiers.map(Modifier::amount)))
    }
}

/// Attempts a violent act. `level` is the Violence Level that the scene must reach for the act.
pub fn carry_out(
    ctx: &mut Context,
    [by, target]: [CharacterId; 2],
    (deed, level): (ViolentAct, u32),
    [modifier, their_modifier]: [i32; 2],
) -> Result {
    ctx.play(|referee| {
        referee.attempt_deed(
            by,
            Intent {
                deed,
                target,
                modifier,
                their_modifier,
            },
            level,
        )
    })
}

command! {
    /// Steel yourself to raise the scene's Violence Level
    ///
    /// It is a Nerves Test at minus the size of the step. `/fight`, `/fire` and `/torture` roll it for you when it is needed.
    Violence("violence", CommandKind::PLAYER.story()) => raise {
        /// 1 bare hands, 2 a club or a knife, 3 guns or worse
        level: Count<1, 3>,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn raise(
    ctx: &mut Context,
    Violence {
        level,
        modifier,
        r#as,
    }: Violence,
) -> Result {
    let me = ctx.settle_awake_actor(&r#as)?;
    ctx.play(|referee| referee.raise_violence(me, level.get(), Modifier::amount(&modifier)))
}

fn complete_weapon(typing: &Typing) -> Vec<Suggestion> {
    typing.among(["none", "a knife", "a club", "a bottle", "a blackjack"])
}

command! {
    /// Fight someone, Fists against Fists. The loser is wounded
    Fight("fight", CommandKind::PLAYER.story().with_opponents()) => fight {
        /// Whom
        target: Name => complete::others,
        /// A club, a knife or the like, which wounds worse. A gun is fired, as by /fire
        weapon: Option<Name> => complete_weapon,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
        words: Option<Words>,
    }
}

fn fight(
    ctx: &mut Context,
    Fight {
        target,
        weapon,
        modifier,
        r#as,
        words,
    }: Fight,
) -> Result {
    let named = weapon.filter(|it| bool::read(it.as_str()).ok() != Some(false));
    let weapon = named.map_or(Weapon::BareHands, |it| Weapon::named(it.as_str()));
    let (people, modifiers) = ActOptions::new(&r#as, &target, &modifier, &words).begin(ctx)?;
    ctx.check_child_safety(people[1])?;
    carry_out(
        ctx,
        people,
        (weapon.act(), weapon.violence_level()),
        modifiers,
    )
}

command! {
    /// Fire a gun, with a Nose Test
    Fire("fire", CommandKind::PLAYER.story().with_opponents()) => fire {
        /// At whom
        target: Name => complete::others,
        /// How far away (default: close). Medium is -1, and long is -2
        range: Option<Range>,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
        words: Option<Words>,
    }
}

fn fire(
    ctx: &mut Context,
    Fire {
        target,
        range,
        modifier,
        r#as,
        words,
    }: Fire,
) -> Result {
    let (people, modifiers) = ActOptions::new(&r#as, &target, &modifier, &words).begin(ctx)?;
    ctx.check_child_safety(people[1])?;
    let deed = ViolentAct::Fire(range.unwrap_or_default());
    carry_out(ctx, people, (deed, deed.violence_level()), modifiers)
}

command! {
    /// Beat the truth out of someone, Fists against Spine
    ///
    /// A win gets the truth. A loss gets lies and does real harm, and a loss by more than 2 leaves them dying.
    Torture("torture", CommandKind { topic: Some(SafetyTopic::Torture), ..CommandKind::PLAYER.story().with_opponents() }) => torture {
        /// Whom
        target: Name => complete::others,
        /// Hide the dice and the wound, so that only the GM knows if it is the truth
        secret: Option<bool>,
        modifier: Option<Modifier>,
        r#as: Option<Actor>,
        words: Option<Words>,
    }
}

fn torture(
    ctx: &mut Context,
    Torture {
        target,
        secret,
        modifier,
        r#as,
        words,
    }: Torture,
) -> Result {
    let (people, modifiers) = ActOptions::new(&r#as, &target, &modifier, &words).begin(ctx)?;
    if secret == Some(true) {
        GuardedAct::SecretTorture
    } else {
        GuardedAct::Torture
    }
    .attempt(ctx, people, modifiers)
}
