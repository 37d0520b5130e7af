//! This module handles `/attack`, in or out of a fight.

use crate::{
    handler::prelude::*, referee::detective::attack::AttackRequest,
    rules::detective::attack::AttackMeans,
};

command! {
    /// Strike, shoot, wrestle or run someone down
    ///
    /// Strike is rolled against Block, and a tie is blocked. Shoot and car are checks, unless someone has cover. Two Wrestle wins in a row subdue.
    ///
    /// I roll the defence and record the injuries. It works outside combat too, and never starts one.
    Attack("attack", CommandKind::PLAYER.detective().with_opponents()) => attack {
        /// Whom
        target: Name => complete::others,
        /// How (default: Strike)
        with: Option<AttackMeans>,
        difficulty: Option<Difficulty>,
        modifier: Option<Modifier>,
        dice: Option<DiceCount>,
        /// Use Blind Fire: half your dice from cover, and you cannot be hit
        blind_fire: Option<bool>,
        r#as: Option<Actor>,
        words: Option<Words>,
    }
}

impl Attack {
    pub fn on(target: CharacterId, means: AttackMeans) -> Self {
        Self {
            target: by_id(target),
            with: Some(means),
            ..Self::default()
        }
    }
}

fn attack(ctx: &mut Context, options: Attack) -> Result {
    let blind_fire = options.blind_fire == Some(true);
    let attempt = AttackRequest {
        by: ctx.settle_free_actor(&options.r#as)?,
        target: ctx.settle_target(&options.target)?,
        means: if blind_fire {
            AttackMeans::Shoot
        } else {
            options.with.unwrap_or_default()
        },
        blind_fire,
        difficulty: options.difficulty,
        options: RollOptions::new(&options.modifier, &options.dice),
    };
    ctx.check_child_safety(attempt.target)?;
    ctx.speak(attempt.by, &options.words)?;
    ctx.play(|referee| referee.attack(&attempt))
}
