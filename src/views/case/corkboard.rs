//! This module chooses what goes on the picture of a case's corkboard. The picture shows only what
//! every player knows.

use super::status;
use crate::{
    campaign::case::CaseView,
    picture::{CorkItem, Corkboard, Picture},
    rules::case::{Case, Lead},
    text::capitalized,
    views::detective::time,
};

pub fn of(board: CaseView) -> Picture {
    let Case {
        script,
        progress,
        ending,
        ..
    } = board.case;
    let clues = board.clues();
    let suspects = board.suspects().map(|(who, person)| CorkItem {
        title: board.name(Lead::Question(who)).as_str().to_owned(),
        lines: person
            .occupation
            .iter()
            .map(|it| it.as_str().to_owned())
            .collect(),
        stamp: status(board.case, who).map(str::to_owned),
        tied: progress
            .broken
            .get(&who)
            .and_then(|by| script.clue_name(*by.first()?))
            .map(|it| it.as_str().to_owned()),
    });
    let open = progress.leads(script);
    let witnesses = board
        .people()
        .filter(|(_, it)| !it.suspect && !it.is_only_a_name());
    let leads = board
        .places()
        .map(|it| Lead::Search(it.0))
        .chain(witnesses.map(|it| Lead::Question(it.0)))
        .map(|lead| CorkItem {
            title: capitalized(board.name(lead).as_str()),
            lines: clues
                .iter()
                .filter(|it| it.1.lead() == Some(lead))
                .map(|it| it.1.name.as_str().to_owned())
                .collect(),
            stamp: (ending.is_none() && open.contains(&lead)).then(|| "open lead".to_owned()),
            tied: None,
        });
    let paper = |title: &str, text: Option<&str>| CorkItem {
        title: capitalized(title),
        lines: text.map(str::to_owned).into_iter().collect(),
        ..CorkItem::default()
    };
    let loose = clues
        .iter()
        .filter(|it| it.1.source.is_none())
        .map(|(_, it)| paper(it.name.as_str(), it.text.as_ref().map(|it| it.as_str())));
    Picture::Corkboard(Corkboard {
        title: script.title.as_str().to_owned(),
        stamp: ending.map(|it| it.to_string()).or(board
            .case
            .deadline()
            .map(|due| format!("due {}", time::brief(due)))),
        suspects: suspects.collect(),
        papers: leads
            .chain(loose)
            .chain(
                board
                    .notes()
                    .map(|(_, note)| paper("Note", Some(note.text.as_str()))),
            )
            .collect(),
    })
}
