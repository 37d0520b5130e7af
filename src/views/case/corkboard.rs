//! What goes on a case's corkboard: only what every player knows.

use super::mystery::standing;
use crate::{
    campaign::{
        Campaign,
        investigation::InPlay,
        secrets::{Audience, Secret},
    },
    rules::{
        detective::{case::Case, chase::Runner},
        mystery::{Lead, Standing},
    },
    text::capitalized,
    views::{
        chase,
        picture::{Corkboard, Picture, Pinned},
        plain, time,
    },
};

pub fn of(campaign: &Campaign, case: &Case) -> Picture {
    let play = campaign.in_play(case.id);
    let mut board = play.map(generated).unwrap_or_default();
    board.title = case.title.as_str().to_owned();
    board.stamp = case.ending.map(|ending| ending.to_string()).or(board.stamp);
    let known = || case.clues.iter().filter(|clue| Audience::Everyone.may_see(Secret::Clue(clue)));
    let has_card = |it: &Runner| {
        play.is_some_and(|play| play.investigation.npcs.values().any(|&npc| it.id() == Some(npc)))
    };
    board.suspects.extend(case.suspects.iter().filter(|it| !has_card(it)).map(|suspect| {
        let proof = known().find(|clue| {
            Audience::Everyone.may_see(Secret::Exposure(clue))
                && clue.exposes.is_some_and(|it| suspect.id() == Some(it))
        });
        Pinned {
            title: plain(&chase::runner(campaign, suspect)),
            stamp: proof.map(|_| "lie broken".to_owned()),
            tied: proof.map(|clue| clue.name.as_str().to_owned()),
            ..Pinned::default()
        }
    }));
    let paper = |title: &str, text: Option<&str>| Pinned {
        title: capitalized(title),
        lines: text.map(str::to_owned).into_iter().collect(),
        ..Pinned::default()
    };
    board.papers.extend(known().map(|it| paper(it.name.as_str(), it.detail.as_ref().map(|it| it.as_str()))));
    board.papers.extend(case.notes.iter().map(|note| paper("Note", Some(note.text.as_str()))));
    Picture::Corkboard(board)
}

fn generated(play: InPlay) -> Corkboard {
    let board = play.board();
    let suspects = board.suspects().map(|(who, person, how)| {
        let proof = board.clues.iter().find(|it| play.investigation.proofs.get(&who) == Some(&it.id));
        let caption = format!("{}, {}", person.age, person.occupation.as_str());
        Pinned {
            title: person.name.as_str().to_owned(),
            lines: [caption]
                .into_iter()
                .chain(person.file.as_ref().map(|it| it.as_str().to_owned()))
                .collect(),
            stamp: Some(standing(play, who, how).to_owned()),
            tied: proof.map(|it| it.name.as_str().to_owned()),
        }
    });
    let witnesses = board.people.iter().filter(|it| it.2 == Standing::Witness).map(|it| Lead::Question(it.0));
    let papers = board.places.iter().map(|it| Lead::Search(it.0)).chain(witnesses).filter_map(|lead| {
        Some(Pinned {
            title: capitalized(board.name(lead)?.as_str()),
            lines: board
                .clues
                .iter()
                .filter(|it| it.from == lead)
                .map(|it| it.name.as_str().to_owned())
                .collect(),
            stamp: board.leads.contains(&lead).then(|| "open lead".to_owned()),
            tied: None,
        })
    });
    Corkboard {
        stamp: Some(format!("due {}", time::brief(play.investigation.deadline))),
        suspects: suspects.collect(),
        papers: papers.collect(),
        ..Corkboard::default()
    }
}
