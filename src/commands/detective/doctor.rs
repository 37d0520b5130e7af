//! This module handles `/doctor`, and works out who pays the bill.

use crate::handler::prelude::*;

command! {
    /// See a doctor, and pay for the visits that are needed
    ///
    /// A gunshot wound needs surgery and a broken bone a medium-impact visit. After any visit, the next full night's sleep heals everything.
    ///
    /// Name someone unconscious to take them, and pay for them. The bill may overdraw.
    Doctor("doctor", CommandKind::PLAYER.detective()) => doctor {
        /// The patient (default: you)
        who: Option<Name> => complete::characters,
        r#as: Option<Actor>,
    }
}

fn doctor(ctx: &mut Context, Doctor { who, r#as }: Doctor) -> Result {
    let patient = match &who {
        Some(name) => ctx.settle_target(name)?,
        None => ctx.settle_actor(&r#as)?,
    };
    ctx.need_alive(patient)?;
    let viewer = ctx.viewer();
    let character = ctx.get(patient)?;
    let is_sent = viewer.is_gm() || (viewer.may_gm() && viewer.own_character(&None)?.is_none());
    let walks_in = viewer.plays(character) && !character.is_unconscious();
    let pays_own_bill = who.is_none() || (r#as.is_none() && (is_sent || walks_in));
    let payer = if pays_own_bill {
        patient
    } else {
        ctx.settle_actor(&r#as)?
    };
    ctx.play(|referee| referee.see_doctor(patient, payer))
}
