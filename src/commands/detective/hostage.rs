//! This module handles the `/hostage` commands, which start a standoff, plead with the takers and
//! end it.

use crate::{
    handler::prelude::*,
    parse::value::whole_number,
    referee::detective::hostage::standoff_in,
    rules::detective::hostage::{Standoff, USUAL_LEVEL},
};

const MOST_TAKERS: i32 = 50;

command! {
    /// Someone takes a bystander as a shield
    ///
    /// The taker counts as in cover, and is attacked at half dice. A miss hits the hostage on a d6 of 3 or more, and a plea that does not pass on 5 or more.
    Bystander("hostage bystander", CommandKind::GM.detective().with_opponents()) => bystander {
        /// Who takes the hostage
        taker: Name => complete::characters,
        /// Who is taken. A name with no sheet will do
        hostage: Name => complete::characters,
        /// Of a plea, which players cannot lower
        difficulty: Option<Difficulty>,
    }
}

fn bystander(ctx: &mut Context, options: Bystander) -> Result {
    let taker = ctx.settle_target(&options.taker)?;
    ctx.need_free(taker)?;
    let hostage = ctx.settle_runner(&options.hostage)?;
    ctx.play(|referee| {
        referee.take_hostages(Standoff::Shield {
            taker,
            hostage,
            difficulty: options.difficulty,
        })
    })
}

command! {
    /// A gang holds a group of hostages
    ///
    /// A safe end takes two Charm dice at the Level for each taker, added up over as many pleas as it takes.
    Group("hostage group", CommandKind::GM.detective()) => group {
        /// How many takers, or their names with commas between them
        takers: Phrase,
        /// The face that a die needs (default: 4)
        level: Option<Count<2, 6>>,
    }
}

fn group(ctx: &mut Context, Group { takers, level }: Group) -> Result {
    let count = if takers.as_str().contains(char::is_alphabetic) {
        ctx.viewer().split_names(&takers).len().to_string()
    } else {
        takers.as_str().to_owned()
    };
    let takers = whole_number(&count, 1, MOST_TAKERS)?.unsigned_abs();
    let level = level.map_or(USUAL_LEVEL, Count::get);
    ctx.play(|referee| {
        referee.take_hostages(Standoff::Group {
            takers,
            level,
            successes: 0,
        })
    })
}

vocabulary! {
    pub enum Plea {
        Charm = "charm",
        Intimidate = "intimidate",
    }
}

command! {
    /// Try to talk the takers down
    Plead("hostage plead", CommandKind::PLAYER.detective()) => plead {
        /// How (default: Charm)
        with: Option<Plea>,
        difficulty: Option<Difficulty>,
        modifier: Option<Modifier>,
        dice: Option<DiceCount>,
        r#as: Option<Actor>,
    }
}

fn plead(
    ctx: &mut Context,
    Plead {
        with,
        difficulty,
        modifier,
        dice,
        r#as,
    }: Plead,
) -> Result {
    let people = ctx.or_refuse(standoff_in(ctx.channel_state()))?.people();
    let me = ctx.settle_awake_actor(&r#as)?;
    for who in people {
        ctx.settle_for(who)?;
    }
    let skill = if with == Some(Plea::Intimidate) {
        Skill::Intimidate
    } else {
        Skill::Charm
    };
    ctx.play(|referee| referee.plead(me, skill, difficulty, &RollOptions::new(&modifier, &dice)))
}

command! {
    /// End the hostage situation in this channel
    End("hostage end", CommandKind::GM.detective()) => end {}
}

fn end(ctx: &mut Context, _: End) -> Result {
    ctx.play(|referee| referee.end_standoff())
}
