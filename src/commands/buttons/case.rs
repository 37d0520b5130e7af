//! This module adds the buttons that follow case events, from a case's opening to its close.

use super::leads;
use crate::{
    commands::{
        case::{
            accuse::Choose,
            board,
            case_list::Open,
            find,
            generate::Generate,
            gm_file::Tell,
            library::Library,
            reveal::{ReadOwn, Share},
            ruling::Overrule,
        },
        detective::{career, rest::Sleep},
    },
    handler::prelude::*,
    referee::case::CaseEvent,
    rules::case::{Ending, Fate},
    text::capitalized,
};

pub fn after(campaign: &Campaign, event: &CaseEvent, reply: &mut Reply) {
    match *event {
        CaseEvent::Opened(case) if let Some(view) = campaign.public_view(case) => {
            leads::first_step(view, reply);
            reply.offer(board::button(case));
        }
        CaseEvent::Leads {
            case,
            who,
            ref first,
        } if let Some(view) = campaign.public_view(case) => {
            leads::moves(
                view,
                who.and_then(|who| campaign.get(who).ok()),
                first,
                reply,
            );
            reply.offer(board::button(case));
        }
        CaseEvent::GivenPrivately {
            case,
            to,
            ref clues,
        } if let Ok(Character {
            player: Some(user), ..
        }) = campaign.get(to) =>
        {
            let share = Share {
                case: case_by_id(case),
                clues: find::clues_by_id(clues),
            };
            reply.offer_all([
                Button::new(
                    "Read it",
                    ReadOwn {
                        case: case_by_id(case),
                    },
                )
                .primary(),
                Button::new("Share", share).only_for(*user),
            ]);
        }
        CaseEvent::Closed {
            case,
            ending,
            had_crew,
        } => {
            reply.offer_all(
                (ending == Ending::Solved && had_crew)
                    .then(|| Button::new("Career", career::Show::default())),
            );
            let is_untold = campaign
                .cases
                .get(&case)
                .is_some_and(|it| !it.told && it.script.solution.is_some());
            reply.offer_all(is_untold.then(|| {
                Button::new(
                    "GM: tell the solution",
                    Tell {
                        case: case_by_id(case),
                    },
                )
            }));
        }
        CaseEvent::MayOverrule(ref evidence) => reply.offer(Button::new(
            "Overrule (GM)",
            Overrule {
                evidence: evidence.clone(),
            },
        )),
        CaseEvent::Requested(who) => {
            let reopen = |case: &Case| {
                let open = Open {
                    title: case.title().clone(),
                    cold: Some(true),
                    who: Some(list_by_id([who])),
                    ..Open::default()
                };
                Button::new(format!("Reopen {}", case.title().as_str()), open).one_of(0)
            };
            let shelved = campaign
                .cases
                .values()
                .rev()
                .filter(|case| case.ending == Some(Ending::Cold));
            reply.menu("GM: reopen a case", shelved.map(reopen));
        }
        CaseEvent::Unconscious(_) => reply.offer(Button::new("Sleep", Sleep::default()).primary()),
        CaseEvent::ChoiceOffered(case) => {
            let choose = |&fate: &Fate| {
                Button::new(
                    capitalized(fate.name()),
                    Choose {
                        case: case_by_id(case),
                        fate,
                    },
                )
                .one_of(0)
            };
            reply.card.buttons.splice(..0, Fate::ALL.iter().map(choose));
        }
        CaseEvent::Over(case) => {
            let size = campaign.cases.get(&case).and_then(Case::size);
            let mut offers = [
                Button::new("Library", Library::default()).like_typing(),
                Button::new(
                    if size.is_some() {
                        "Another case"
                    } else {
                        "Generate a case"
                    },
                    Generate {
                        size,
                        ..Generate::default()
                    },
                ),
            ];
            offers[usize::from(size.is_some())].primary = true;
            reply.offer_all(offers);
        }
        _ => {}
    }
}
