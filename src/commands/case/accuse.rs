//! This module handles `/accuse`, and the buttons that lead up to an accusation and follow it.

use super::{evidence, find};
use crate::{
    campaign::ruling::Request, commands::buttons::leads, handler::prelude::*, ids::ClueId,
    referee::case::CaseError, rules::case::Fate,
};

command! {
    /// Name the culprit, and the clues that prove it
    ///
    /// You pick one clue for each step of the proof, and then confirm. In a case that I run there is one try. A proved charge pays a bonus, and a guess does not count toward your career.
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
    } else if cited.len() > board.case.script.most_cited() {
        refuse!(
            "The proof has room for {}. Cite only those that prove a step, or leave `clue` out and pick them one by one.",
            counted(board.case.script.most_cited(), "clue", "clues")
        );
    }
    Ok((board, who, cited))
}

fn accuse(ctx: &mut Context, Accuse { who, clue, r#as }: Accuse) -> Result {
    let case = check_accusation(ctx, &who, &clue)?.0.case.id;
    let me = if find::needs_a_detective(ctx, case, &r#as)? {
        None
    } else {
        Some(ctx.identify(&r#as)?)
    };
    me.map(|me| ctx.play(|referee| referee.need_detective(me)))
        .transpose()?;
    let (board, who, cited) = check_accusation(ctx, &who, &clue)?;
    let who = board.name(Lead::Question(who));
    let r#as = me.map(Actor::from);
    let script = &board.case.script;
    let mut reply = views::case::accusation::draft(
        ctx.audience(),
        script,
        &who,
        &cited,
        ctx.campaign.bot_runs(board.case),
    );
    let cite = |clue| {
        Button::new(
            "Start over",
            Accuse {
                who: who.clone(),
                clue,
                r#as: r#as.clone(),
            },
        )
        .in_place()
    };
    if cited.len() < script.most_cited() {
        let prompt = format!(
            "{}: pick",
            views::case::accusation::step_name(script, cited.len())
        );
        evidence::add_menus(
            &mut reply,
            ctx.viewer(),
            board.case,
            (&prompt, "Cite", &cited),
            |it| cite(Some(it)),
        );
    }
    let again = (!cited.is_empty()).then(|| cite(None));
    let is_complete = cited.len() >= script.steps().len().max(1);
    let charge = Charge {
        case: case_by_id(board.case.id),
        who,
        clue: clue.map(|_| find::clues_by_id(&cited)),
        r#as,
    };
    ctx.answer(
        reply
            .button(Button {
                primary: is_complete,
                ..Button::new(
                    if cited.is_empty() {
                        "Confirm with no proof"
                    } else {
                        "Confirm the accusation"
                    },
                    charge,
                )
                .in_place()
            })
            .buttons(again),
    )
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
    if board.case.id != case {
        return Err(ctx.refusal(CaseError::Closed));
    }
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

command! {
    /// Choose whom to accuse or to confront
    PickPerson("pick-person", CommandKind::PLAYER.detective().reads().unlisted()) => pick_person {
        case: Name,
        to_accuse: bool,
    }
}

fn pick_person(ctx: &mut Context, PickPerson { case, to_accuse }: PickPerson) -> Result {
    let board = ctx.campaign.case_view(
        find::need_open(ctx, find::case(ctx.viewer(), &Some(case))?)?,
        Audience::Everyone,
    );
    let (question, people) = if to_accuse {
        ("Who did it?", leads::accusations(board))
    } else {
        ("Whom do you confront?", leads::confrontations(board))
    };
    let mut reply = Reply::to(ctx.audience()).headed(question);
    reply.menu("Pick someone…", people.into_iter().map(Button::in_place));
    ctx.answer(reply)
}

command! {
    /// Decide what becomes of the culprit
    Choose("choose-fate", CommandKind::PLAYER.detective().unlisted()) => choose {
        case: Name,
        fate: Fate,
    }
}

fn choose(ctx: &mut Context, Choose { case, fate }: Choose) -> Result {
    let case = find::case(ctx.viewer(), &Some(case))?.id;
    let me = ctx.settle_actor(&None)?;
    ctx.play(|referee| referee.choose_fate(me, case, fate))
}
