//! `/versus`.

use super::violence::Act;
use crate::{
    referee::story::violence::Contender,
    rules::story::violence::Deed,
    rules::story::{ability::Ability, situation::Versus as Situation},
    table::{parse::contest, prelude::*},
};

fn complete_contest(typing: &Typing) -> Vec<Suggestion> {
    let pairs = Ability::ALL
        .iter()
        .flat_map(|mine| Ability::ALL.iter().map(move |theirs| format!("{mine} vs {theirs}")));
    let explained = |it: Suggestion| match Situation::find(&it.value).map(Situation::abilities) {
        Ok((mine, theirs)) => it.hint(format!("{mine} vs {theirs}")),
        Err(_) => it,
    };
    typing
        .among(Situation::ALL.iter().map(ToString::to_string).chain(pairs))
        .into_iter()
        .map(explained)
        .collect()
}

command! {
    /// Set one ability against someone else's: each adds a die
    ///
    /// The higher total wins and narrates. A `fist fight` and `torture` are played as by `/fight` and `/torture`.
    Versus("versus", Kind::PLAYER.story().with_opponents()) => versus {
        /// Against whom
        target: Name => complete::others,
        /// Such as seduction, or face vs spine
        contest: Name => complete_contest,
        modifier: Option<Modifier>,
        /// A penalty or a bonus for the other side
        their_modifier: Option<Modifier>,
        r#as: Option<Actor>,
    }
}

fn versus(table: &mut Table, options: Versus) -> Result {
    let (mine, theirs) = contest::abilities(options.contest.as_str())?;
    let Versus { r#as: actor, target, modifier, their_modifier, .. } = &options;
    let act = Act { actor, target, modifier, their_modifier };
    match Situation::find(options.contest.as_str())
        .ok()
        .filter(|_| Ability::find(options.contest.as_str()).is_err())
    {
        Some(Situation::FistFight) => return act.commit(table, Deed::Fight { armed: false }),
        Some(Situation::Torture) => return act.commit(table, Deed::Torture { hidden: false }),
        _ => {}
    }
    let (me, them) = (table.settle_awake_actor(&options.r#as)?, table.settle_target(&options.target)?);
    let actor = Contender { who: me, ability: mine, modifier: Modifier::amount(&options.modifier) };
    let other = Contender { who: them, ability: theirs, modifier: Modifier::amount(&options.their_modifier) };
    table.play(|referee| referee.versus(actor, other))
}
