//! `/accuse`.

use super::{
    arrest,
    closing::{self, Upshot},
    known, moves,
};
use crate::{
    campaign::investigation::InPlay,
    commands::{detective::case, prelude::*},
    rules::mystery::{ClueId, Guilt, Lead, PersonId},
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
fn hear(
    table: &Table,
    play: InPlay,
    who: &Name,
    clue: &Option<Name>,
) -> Result<(PersonId, Name, Option<ClueId>)> {
    let who = known::person(table.campaign, play, who)?;
    let (name, clue) =
        (known::name(play, Lead::Question(who)), clue.as_ref().map(|it| known::clue(play, it)).transpose()?);
    play.investigation
        .inquiry
        .may_charge(play.mystery, who, clue)
        .map_err(|why| known::refusal(why, &name))?;
    Ok((who, name, clue))
}

fn accuse(table: &mut Table, Accuse { who, clue, r#as }: Accuse) -> Result {
    known::open(table.campaign)?;
    let me = table.identify(&r#as)?;
    known::need_detective(table, me)?;
    let play = known::open(table.campaign)?;
    let (_, who, clue) = hear(table, play, &who, &clue)?;
    let clue = clue.and_then(|clue| play.board().clue_name(clue)).cloned();
    let grounds = clue.as_ref().map(|clue| format!(", on the strength of {clue}")).unwrap_or_default();
    let line = format!(
        "Accuse **{who}**{grounds}? There is one accusation for the whole table. Right or wrong it ends the case, and it cannot be undone."
    );
    let charge =
        Charge { case: case::reference(play.case.id).unwrap_or_default(), who, clue, r#as: Some(me.into()) };
    Ok(table.private().line(line).button(Button::new("Confirm the accusation", charge).leading()))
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

fn charge(table: &mut Table, options: Charge) -> Result {
    known::still_open(table.campaign, &options.case)?;
    moves::step(table, &options.r#as, |table, me| {
        let play = known::open(table.campaign)?;
        let (case, (who, name, clue)) = (play.case.id, hear(table, play, &options.who, &options.clue)?);
        let mut reply = Reply::public().line(format!("**{}** accuses **{name}**.", table.name(me)));
        let npc =
            moves::sheet_of(table, case, who).filter(|&npc| table.get(npc).is_ok_and(|it| !it.is_helpless()));
        let (mystery, investigation) = known::investigate(table.campaign, case)?;
        let verdict =
            investigation.inquiry.accuse(mystery, who, clue).map_err(|why| known::refusal(why, &name))?;
        table.is_final = true;
        match (verdict, npc) {
            (Guilt::Innocent, _) => {
                reply.tone = Tone::Bad;
                reply.say(format!(
                    "{name} is out by supper, with a lawyer and a grievance. You had the wrong one."
                ));
                closing::close(table, case, Upshot::Unsolved)?;
            }
            (Guilt::Guilty { proved, .. }, None) => {
                reply.say(format!("You have the right one, and {name} is in no state to argue."));
                closing::close(table, case, Upshot::Taken { proved })?;
            }
            (Guilt::Guilty { reaction, line, proved }, Some(culprit)) => {
                reply.say(line.to_string());
                arrest::begin(table, case, me, culprit, reaction, proved, &mut reply)?;
            }
        }
        Ok(reply)
    })
}
