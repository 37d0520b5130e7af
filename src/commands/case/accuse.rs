//! `/accuse`, and giving up the arrest.

use super::{evidence, find};
use crate::{
    campaign::case::Sight,
    handler::prelude::*,
    ids::{ClueId, PersonId},
    referee::case::CaseFoul,
    rules::case::Lead,
};

const MOST_CITED: usize = 16;

command! {
    /// Name the culprit, and the clues that prove it
    ///
    /// I ask you to confirm. In a case that I run there is one try. A proved charge pays a bonus, more if you cite its clues, and sticks even if the culprit gets away from you.
    Accuse("accuse", Kind::PLAYER.detective().reads()) => accuse {
        /// Whom
        who: Name => find::complete_suspect,
        /// The clues that prove it, with commas between them
        clue: Option<Line> => find::complete_clues,
        r#as: Option<Actor>,
    }
}

/// Checks the accusation against the board alone.
fn hear<'a>(
    table: &'a Table,
    who: &Name,
    cited: &Option<Line>,
) -> Result<(Sight<'a>, PersonId, Vec<ClueId>)> {
    let (board, who) = find::person(table.viewer(), who)?;
    let cited = cited
        .as_ref()
        .map(|list| find::clues(table.viewer(), board.case, list))
        .transpose()?
        .unwrap_or_default();
    if table.campaign.awaits_a_gm(board.case) {
        return Err(table.refusal(CaseFoul::AwaitsAGm));
    } else if board.case.script.culprit.is_none() {
        return Err(table.refusal(CaseFoul::NoCulprit));
    } else if board.case.arrest.is_some() {
        return Err(table.refusal(CaseFoul::Accused));
    } else if board.case.size().is_some() && board.suspects().all(|it| it.0 != who) {
        refuse!(
            "{} is a witness, with nothing to hide. `/case board` lists the suspects.",
            board.name(Lead::Question(who))
        );
    } else if cited.len() > MOST_CITED {
        refuse!("Cite at most {MOST_CITED} clues. Leave out those that prove nothing.");
    }
    Ok((board, who, cited))
}

fn accuse(table: &mut Table, Accuse { who, clue, r#as }: Accuse) -> Result {
    hear(table, &who, &clue)?;
    let me = table.identify(&r#as)?;
    table.play(|referee| referee.need_detective(me))?;
    let (board, who, cited) = hear(table, &who, &clue)?;
    let who = board.name(Lead::Question(who));
    let r#as = Some(Actor::from(me));
    let names = Vec::from_iter(
        cited
            .iter()
            .filter_map(|&it| board.case.script.clue_name(it)),
    );
    let mut reply = views::case::board::confirm_accusation(
        table.audience(),
        &who,
        &names,
        table.campaign.bot_runs(board.case),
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
    evidence::add_menus(
        &mut reply,
        table.viewer(),
        board.case,
        ("Cite", &cited),
        cite,
    );
    let charge = Charge {
        case: case_by_id(board.case.id),
        who,
        clue: clue.map(|_| find::clues_by_id(&cited)),
        r#as,
    };
    table.answer(reply.button(Button::new("Confirm the accusation", charge).leading()))
}

command! {
    /// Make an accusation that has been confirmed
    Charge("charge", Kind::PLAYER.detective().unlisted()) => charge {
        case: Name,
        who: Name,
        clue: Option<Line>,
        r#as: Option<Actor>,
    }
}

fn charge(
    table: &mut Table,
    Charge {
        case,
        who,
        clue,
        r#as,
    }: Charge,
) -> Result {
    let case = find::need_open(table, find::case(table.viewer(), &Some(case))?)?.id;
    let Some(me) = find::settle_detective(table, case, &r#as)? else {
        return Ok(());
    };
    let (board, person, cited) = hear(table, &who, &clue)?;
    let case = board.case.id;
    table.play(|referee| referee.accuse(me, case, person, &cited))
}

command! {
    /// Let the culprit go
    StandDown("stand-down", Kind::PLAYER.detective().unlisted()) => stand_down {
        culprit: CharacterId,
    }
}

fn stand_down(table: &mut Table, StandDown { culprit }: StandDown) -> Result {
    let me = table.settle_actor(&None)?;
    table.settle_around(culprit)?;
    table.play(|referee| referee.stand_down(me, culprit))
}
