//! This module handles the `/career` commands, which show and change a detective's rank.

use crate::{commands::character::Train, handler::prelude::*};

command! {
    /// Show a character's rank, and what the next step takes
    Show("career show", CommandKind::PLAYER.detective().reads()) => show {
        r#as: Option<Actor>,
    }
}

fn show(ctx: &mut Context, Show { r#as }: Show) -> Result {
    let character = ctx.readable_sheet(&r#as)?;
    let sheet = &character.detective;
    let mut reply = views::detective::career::show(ctx.audience(), character);
    if sheet.career.next_rank().is_ok() {
        let promote = Promote {
            r#as: Some(character.id.into()),
            ..Promote::default()
        };
        reply.offer(Button::new("Try for promotion", promote).primary());
    }
    if sheet.skill_points.total() > 0 {
        reply.menu(
            "Spend a skill point",
            Skill::ALL
                .iter()
                .map(|&skill| Train::button(character, skill)),
        );
    }
    ctx.answer(reply)
}

command! {
    /// Try for the next rank
    ///
    /// It takes 2 solved cases at Patrol and 4 at each rank after, then a check. After a miss, each further solved case brings another try.
    Promote("career promote", CommandKind::PLAYER.detective()) => promote {
        /// GM: promote without the check
        waive: Option<bool>,
        modifier: Option<Modifier>,
        dice: Option<DiceCount>,
        r#as: Option<Actor>,
    }
}

fn promote(
    ctx: &mut Context,
    Promote {
        waive,
        modifier,
        dice,
        r#as,
    }: Promote,
) -> Result {
    let waived = waive == Some(true);
    if waived || (ctx.campaign.settings.strict && modifier.is_some()) {
        ctx.viewer().need_gm("Waiving or easing the check")?;
    }
    let who = ctx.settle_awake_actor(&r#as)?;
    ctx.play(|referee| referee.try_for_promotion(who, waived, &RollOptions::new(&modifier, &dice)))
}

command! {
    /// Demote someone who has failed 4 cases at their rank
    Demote("career demote", CommandKind::GM.detective()) => demote {
        /// Whom
        who: Name => complete::characters,
    }
}

fn demote(ctx: &mut Context, Demote { who }: Demote) -> Result {
    let who = ctx.settle_target(&who)?;
    ctx.play(|referee| referee.demote(who))
}
