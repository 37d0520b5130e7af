//! Buttons for a case as it opens, goes on and closes.

use super::leads;
use crate::{
    campaign::Campaign,
    commands::{
        detective::{board, career, case::Open, rest::Sleep},
        mystery::opening::Generate,
    },
    referee::{
        detective::case::CaseEvent,
        mystery::{MysteryEvent, Trail},
    },
    rules::detective::case::{Case, Ending},
    table::prelude::*,
};

pub fn after(campaign: &Campaign, event: &CaseEvent, reply: &mut Reply) {
    match *event {
        CaseEvent::Opened(case) => reply.buttons.push(board::button(case)),
        CaseEvent::Closed { ending: Ending::Solved, had_crew: true, .. } => {
            reply.buttons.push(Button::new("Career", career::Show::default()))
        }
        CaseEvent::Requested(who) => {
            let reopen = |case: &Case| {
                let open = Open {
                    title: case.title.clone(),
                    kind: None,
                    cold: Some(true),
                    who: Some(list_by_id([who])),
                };
                Button::new(format!("Reopen {}", case.title.as_str()), open).one_of(0)
            };
            let shelved = campaign.cases.values().rev().filter(|case| case.ending == Some(Ending::Cold));
            reply.menu("GM: reopen a case", shelved.map(reopen));
        }
        _ => {}
    }
}

pub fn after_move(campaign: &Campaign, event: &MysteryEvent, reply: &mut Reply) {
    match event {
        MysteryEvent::Leads { case, first, trail } if let Some(play) = campaign.in_play(*case) => {
            leads::moves(campaign.clock, play, first.as_deref(), reply);
            if *trail == Trail::Exhausted {
                leads::accusations(play, reply);
            }
            reply.buttons.push(board::button(*case));
        }
        MysteryEvent::OutCold(_) => reply.buttons.push(Button::new("Sleep", Sleep::default()).leading()),
        MysteryEvent::Over(size) => reply
            .buttons
            .push(Button::new("Another case", Generate { size: Some(*size), ..Generate::default() })),
        _ => {}
    }
}
