//! The menu of what to show a suspect.

use super::known;
use crate::{commands::detective::clue::Evidence, rules::mystery::Lead, table::prelude::*, views::Menu};

command! {
    /// Choose what to show a suspect
    PickEvidence("pick-evidence", Kind::PLAYER.detective().reads().unlisted()) => pick_evidence {
        against: Name,
    }
}

fn pick_evidence(table: &mut Table, PickEvidence { against }: PickEvidence) -> Result {
    let (who, board) = (Lead::Question(known::person(table, &against)?), known::open(table)?.board());
    let statement = board.clues.iter().find(|it| it.from == who);
    let mut reply = views::case::mystery::what_to_show(table.audience(), &against, statement);
    let is_suspects = |from: Lead| board.suspects().any(|it| from == Lead::Question(it.0));
    let clues: Vec<_> = board.clues.iter().rev().filter(|it| !is_suspects(it.from)).collect();
    if clues.is_empty() {
        refuse!("You have nothing to show {against} yet. `/search` turns things up.");
    }
    for (at, clues) in clues.chunks(Menu::MOST_ENTRIES).enumerate() {
        let entries = clues.iter().map(|it| {
            let show = Evidence { clue: it.name.clone(), against: against.clone(), r#as: None };
            Button::new(format!("Show {}", it.name.as_str()), show)
                .hint(it.text.as_str().replace('\n', " "))
                .one_of(0)
        });
        reply.menu(if at == 0 { "Clues" } else { "Older clues" }, entries);
    }
    table.answer(reply)
}
