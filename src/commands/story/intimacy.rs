//! `/give-ip` and `/take-ip`.

use crate::table::prelude::*;

command! {
    /// Give an Intimacy Point to someone in the scene
    ///
    /// You can give one a scene, from your own. They can spend it to Force the Issue, which rolls a failed test again.
    GiveIp("give-ip", Kind::PLAYER.story()) => give_ip {
        /// Who receives it
        to: Name => complete::others,
        r#as: Option<Actor>,
    }
}

fn give_ip(table: &mut Table, GiveIp { to, r#as }: GiveIp) -> Result {
    let (me, to) = (table.settle_awake_actor(&r#as)?, table.settle_target(&to)?);
    table.play(|referee| referee.give_ip(me, to))
}

command! {
    /// Take back Intimacy Points that you gave
    ///
    /// From one character a scene, with no roll. Taking more than one in a scene betrays them, and makes an Enemy who can never help you again.
    TakeIp("take-ip", Kind::PLAYER.story()) => take_ip {
        /// Who holds them
        from: Name => complete::others,
        /// How many. 1, unless told
        count: Option<Count<1, 5>>,
        r#as: Option<Actor>,
    }
}

fn take_ip(table: &mut Table, TakeIp { from, count, r#as }: TakeIp) -> Result {
    let (me, from) = (table.settle_awake_actor(&r#as)?, table.settle_target(&from)?);
    table.play(|referee| referee.take_ip(me, from, count.map_or(1, Count::get)))
}
