//! This module handles `/accuse`, the button that confirms an accusation, and the button that lets
//! the culprit go.

use super::{evidence, find};
use crate::{
    campaign::ruling::Request, handler::prelude::*, ids::ClueId, referee::case::CaseError,
};

const MOST_CITED: usize = 16;

command! {
    /// Name the culprit, and the clues that prove it
    ///
    /// I ask you to confirm. In a case that I run there is one try. A proved charge pays a bonus, more if you cite its clues, and sticks even if the culprit gets away from you.
    Accuse("accuse", CommandKind::PLAYER.detective().reads()) => accuse {
        /// Whom
        who: Name => find::complete_suspect,
        /// The clues that prove it, with commas between them
        clue: Option<Phrase> => find::complete_clues,
        r#as: Option<Actor>,
    }
}

/// Looks up the accused and the cited clues, and checks that the accusation can be made. It does
/// not check whether the accusation is right, so a refusal cannot give away the culprit.
fn check_accusation<'a>(
    ctx: &'a Context,
    who: &Name,
    cited: &Option<Phrase>,
) -> Result<(CaseView<'a>, PersonId, Vec<ClueId>)> {
    let (board, who) = find::person(ctx.viewer(), who)?;
    let cited = cited
        .as_ref()
        .map(|list| find::clues(ctx.viewer(), board.case, list))
        .transpose()?
        .unwrap_or_default();
    if ctx.campaign.awaits_a_gm(board.case) {
        return Err(ctx.refusal(CaseError::AwaitsAGm));
    } else if board.case.script.culprit.is_none() {
        return Err(ctx.refusal(CaseError::NoCulprit));
    } else if board.case.arrest.is_some() {
        return Err(ctx.refusal(CaseError::Accused));
    } else if board.case.size().is_some() && board.suspects().all(|it| it.0 != who) {
        refuse!(
            "{} is a witness, with nothing to hide. `/case board` lists the suspects.",
            board.name(Lead::Question(who))
        );
    } else if cited.len() > MOST_CITED {
        refuse!(
            "Cite at most {} clues. Leave out those that prove nothing.",
            MOST_CITED
        );
    }
    Ok((board, who, cited))
}

fn accuse(ctx: &mut Context, Accuse { who, clue, r#as }: Accuse) -> Result {
    check_accusation(ctx, &who, &clue)?;
    let me = ctx.identify(&r#as)?;
    ctx.play(|referee| referee.need_detective(me))?;
    let (board, who, cited) = check_accusation(ctx, &who, &clue)?;
    let who = board.name(Lead::Question(who));
    let r#as = Some(Actor::from(me));
    let names = Vec::from_iter(
        cited
            .iter()
            .filter_map(|&it| board.case.script.clue_name(it)),
    );
    let mut reply = views::case::board::confirm_accusation(
        ctx.audience(),
        &who,
        &names,
        ctx.campaign.bot_runs(board.case),
    );
    let cite = |clue| {
        Button::new(
            "",
            Accuse {
                who: who.clone(),
                clue: Some(clue),
                r#as: r#as.clone(),
            },
        )
    };
    evidence::add_menus(&mut reply, ctx.viewer(), board.case, ("Cite", &cited), cite);
    let charge = Charge {
        case: case_by_id(board.case.id),
        who,
        clue: clue.map(|_| find::clues_by_id(&cited)),
        r#as,
    };
    ctx.answer(reply.button(Button::new("Confirm the accusation", charge).primary()))
}

command! {
    /// Make an accusation that has been confirmed
    Charge("charge", CommandKind::PLAYER.detective().unlisted()) => charge {
        case: Name,
        who: Name,
        clue: Option<Phrase>,
        r#as: Option<Actor>,
    }
}

fn charge(
    ctx: &mut Context,
    Charge {
        case,
        who,
        clue,
        r#as,
    }: Charge,
) -> Result {
    let case = find::need_open(ctx, find::case(ctx.viewer(), &Some(case))?)?.id;
    let Some(me) = find::settle_detective(ctx, case, &r#as)? else {
        return Ok(());
    };
    let (board, person, cited) = check_accusation(ctx, &who, &clue)?;
    let case = board.case.id;
    ctx.play(|referee| referee.attempt(me, case, Request::Accusation(person, cited), None))
}

command! {
    /// Let the culprit go
    StandDown("stand-down", CommandKind::PLAYER.detective().unlisted()) => stand_down {
        culprit: CharacterId,
    }
}

fn stand_down(ctx: &mut Context, StandDown { culprit }: StandDown) -> Result {
    let me = ctx.settle_actor(&None)?;
    ctx.settle_for(culprit)?;
    ctx.play(|referee| referee.stand_down(me, culprit))
}
