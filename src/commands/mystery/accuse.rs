//! `/accuse`, and giving up the arrest.

use super::known;
use crate::{
    referee::mystery::MysteryFoul,
    rules::mystery::{ClueId, Lead, PersonId},
    table::prelude::*,
};

command! {
    /// Name the culprit of a generated case. You get one try
    ///
    /// I ask you to confirm. If your clues leave nobody else the charge is proved: it pays a bonus, and sticks even if the culprit gets away from you.
    Accuse("accuse", Kind::PLAYER.detective().reads()) => accuse {
        /// Whom
        who: Name => known::suspects,
        /// The clue that you rest it on. One that is beside the point spoils the proof
        clue: Option<Name> => known::clues,
        r#as: Option<Actor>,
    }
}

/// Checks the accusation against the board alone.
fn hear(table: &Table, who: &Name, clue: &Option<Name>) -> Result<(PersonId, Option<ClueId>)> {
    let (play, who) = (known::open(table)?, known::person(table, who)?);
    let clue = clue.as_ref().map(|it| known::clue(play, it)).transpose()?;
    match play.investigation.inquiry.may_charge(play.mystery, who, clue) {
        Ok(()) => Ok((who, clue)),
        Err(why) => Err(table.refusal(MysteryFoul::Refused(why, play.name(Lead::Question(who))))),
    }
}

fn accuse(table: &mut Table, Accuse { who, clue, r#as }: Accuse) -> Result {
    known::open(table)?;
    let me = table.identify(&r#as)?;
    table.play(|referee| referee.need_detective(me))?;
    let (play, (who, clue)) = (known::open(table)?, hear(table, &who, &clue)?);
    let (who, clue) = (play.name(Lead::Question(who)), clue.and_then(|clue| play.board().clue_name(clue)));
    let reply = views::case::mystery::confirm_accusation(table.audience(), &who, clue);
    let charge = Charge { case: case_by_id(play.case.id), who, clue: clue.cloned(), r#as: Some(me.into()) };
    table.answer(reply.button(Button::new("Confirm the accusation", charge).leading()))
}

command! {
    /// Make an accusation that has been confirmed
    Charge("charge", Kind::PLAYER.detective().unlisted()) => charge {
        case: Name,
        who: Name,
        clue: Option<Name>,
        r#as: Option<Actor>,
    }
}

fn charge(table: &mut Table, Charge { case, who, clue, r#as }: Charge) -> Result {
    known::still_open(table.campaign, &case)?;
    let Some(me) = known::settle_detective(table, &r#as)? else { return Ok(()) };
    let (person, clue) = hear(table, &who, &clue)?;
    table.play(|referee| referee.accuse(me, person, clue))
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
