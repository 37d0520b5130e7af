//! This module handles `/give-ip` and `/take-ip`, which move Intimacy Points (IP) between
//! characters.

use crate::handler::prelude::*;

command! {
    /// Give an Intimacy Point to someone in the scene
    ///
    /// You can give one a scene, from your own. They can spend it to Force the Issue, which rolls a failed test again.
    GiveIp("give-ip", CommandKind::PLAYER.story()) => give_ip {
        /// Who receives it
        to: Name => complete::others,
        r#as: Option<Actor>,
        words: Option<Words>,
    }
}

fn give_ip(ctx: &mut Context, GiveIp { to, r#as, words }: GiveIp) -> Result {
    let me = ctx.settle_awake_actor(&r#as)?;
    let to = ctx.settle_target(&to)?;
    ctx.speak(me, &words)?;
    ctx.play(|referee| referee.give_ip(me, to))
}

/// Suggests other characters, with hints that say how many of the actor's IP each holds and when
/// taking them would be a Betrayal.
fn complete_holder(typing: &Typing) -> Vec<Suggestion> {
    let viewer = typing.viewer;
    let campaign = typing.viewer.campaign;
    let actor = typing
        .invocation
        .args
        .get("as")
        .map(|name| Actor(Name::clipped(name)));
    let Ok(Some(me)) = viewer.actor(&actor) else {
        return complete::others(typing);
    };
    let taken = campaign
        .scenes
        .of(me.id)
        .and_then(|scene| scene.takings.get(&me.id));
    let explain = |it: Suggestion| match viewer
        .find(&Name::clipped(&it.value))
        .map(|holder| (holder.id, holder.story.intimacy.held_from(me.id)))
    {
        Ok((holder, 1..)) if taken.is_some_and(|it| it.0 == holder) => {
            it.hint("one more would be a Betrayal")
        }
        Ok((_, 1)) => it.hint("holds 1 of yours"),
        Ok((_, held @ 2..)) => it.hint(format!("holds {held} of yours: taking two is a Betrayal")),
        _ => it,
    };
    complete::others(typing).into_iter().map(explain).collect()
}

command! {
    /// Take back Intimacy Points that you gave
    ///
    /// From one character a scene, with no roll. Taking more than one in a scene betrays them, and makes an Enemy who can never help you again.
    TakeIp("take-ip", CommandKind::PLAYER.story()) => take_ip {
        /// Who holds them
        from: Name => complete_holder,
        /// How many (default: 1). More than one in a scene is a Betrayal
        count: Option<Count<1, 5>>,
        r#as: Option<Actor>,
        words: Option<Words>,
    }
}

fn take_ip(
    ctx: &mut Context,
    TakeIp {
        from,
        count,
        r#as,
        words,
    }: TakeIp,
) -> Result {
    let me = ctx.settle_awake_actor(&r#as)?;
    let from = ctx.settle_target(&from)?;
    ctx.speak(me, &words)?;
    ctx.play(|referee| referee.take_ip(me, from, count.map_or(1, Count::get)))
}
