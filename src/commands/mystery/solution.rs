//! `/case solution`.

use super::known;
use crate::{commands::detective::board, table::prelude::*};

command! {
    /// Read the solution of the generated case, in private
    ///
    /// I ask you to confirm, and tell the table that you have. Then `/case file` lists what has not been found, `/case reveal` hands it over, and `/case clue` rewords it.
    Solution("case solution", Kind::TRUSTED_GM.detective().reads()) => solution {}
}

fn solution(table: &mut Table, _: Solution) -> Result {
    let play = known::open(table)?;
    let reply = match play.truth(known::reader(table.viewer())) {
        Some(truth) => views::case::mystery::solution(table.caller.user, play.case, &truth)
            .button(board::file_button(play.case.id)),
        None => {
            let unseal = Button::new("Show the solution", Unseal { case: case_by_id(play.case.id) });
            views::case::mystery::confirm_solution(table.audience(), play.case).button(unseal)
        }
    };
    table.answer(reply)
}

command! {
    /// Show a solution to a GM who has confirmed that they want it
    Unseal("unseal", Kind::TRUSTED_GM.detective().unlisted()) => unseal {
        case: Name,
    }
}

fn unseal(table: &mut Table, Unseal { case }: Unseal) -> Result {
    let (case, user) = (known::still_open(table.campaign, &case)?.case.id, table.caller.user);
    table.play(|referee| referee.read_solution(case, user))?;
    solution(table, Solution {})
}
