//! This module decides which buttons follow each of the referee's events.

pub mod arrest;
mod case;
pub mod fight;
pub mod leads;
mod story;
pub mod waiting;

use super::{
    character::adjust::Adjust,
    detective::{point_of_view, rest::Sleep},
    roll::secret::View,
    story::plot::Return,
};
use crate::{
    campaign::live_card::CardKind,
    commands::case::{board, ruling},
    handler::{AnyCaller, prelude::*},
    referee::{
        Event,
        case::{CaseEvent, ruling::RulingEvent},
        detective::{chase::ChaseEvent, hostage::HostageEvent, life::LifeEvent},
        pending_roll::RollEvent,
        story::{StoryEvent, scene::SceneEvent, violence::ViolenceEvent},
    },
};

/// Adds buttons to the replies for the events since the last call. The buttons depend on the
/// campaign's current state, which may have changed since the event.
pub fn add_for_events(ctx: &mut Context<impl AnyCaller>) {
    let campaign = &*ctx.campaign;
    let place = ctx.campaign.channel_state(ctx.caller.channel());
    let is_shared = campaign.private_place(ctx.caller.channel()).is_none();
    for (at, event) in ctx.replies.take_events() {
        if let Event::Arrest(event) = &event {
            ctx.replies
                .remove_buttons(|button| arrest::makes_stale(event, button));
        }
        if matches!(event, Event::Roll(RollEvent::Shown(_))) {
            ctx.replies.remove_buttons(story::is_roll_follow_up);
        }
        let reply = ctx.replies.reply_at(at);
        match event {
            Event::Roll(RollEvent::Asks(chance)) => {
                reply.offer_all(waiting::decision(campaign, &chance));
                reply
                    .card
                    .buttons
                    .retain(|it| !(chance.holds_up_play && story::is_roll_follow_up(it)));
                reply.card.buttons.sort_by_key(story::is_roll_follow_up);
            }
            Event::Roll(RollEvent::Shown(roll)) => {
                reply.offer_all(story::after_roll(campaign, place, &roll))
            }
            Event::Story(StoryEvent::OracleAnswered(omen)) => {
                reply.offer_all(story::after_oracle(omen))
            }
            Event::Story(StoryEvent::Open { id, is_changed }) => {
                reply.offer_all(story::dispute(campaign, id, is_changed))
            }
            Event::Wait(event) => waiting::after(campaign, &event, reply),
            Event::Attack(event) => reply.offer_all(fight::after_attack(&event)),
            Event::Fight(event) => reply.offer_all(fight::after(place, &event)),
            Event::Chase(ChaseEvent::GoesOn(pursuit)) => {
                reply.offer_all(fight::next_round(&pursuit))
            }
            Event::Hostage(HostageEvent::Continues(standoff)) => {
                reply.offer_all(arrest::pleas(&standoff))
            }
            Event::Arrest(event) => reply.offer_all(arrest::after(&event)),
            Event::Case(event) => {
                // A card with any other button, such as `Overrule` or `Share`, has to keep its controls.
                if let CaseEvent::Leads { case, .. } | CaseEvent::Opened(case) = event
                    && reply.card.buttons.is_empty()
                    && is_shared
                {
                    reply.route.kind = reply.route.kind.or(Some(CardKind::NextMoves(case)));
                }
                case::after(campaign, &event, reply)
            }
            Event::Ruling(RulingEvent::Asked(id) | RulingEvent::Reopened(id)) => {
                reply.offer_all(ruling::buttons(id))
            }
            Event::Ruling(RulingEvent::Declined(it, _)) => reply.offer(board::button(it.case)),
            event => reply.offer_all(button_for(campaign, &event)),
        }
    }
}

/// Returns the button for an event that has at most one.
fn button_for(campaign: &Campaign, event: &Event) -> Option<Button> {
    Some(match *event {
        Event::Roll(RollEvent::InSecret { id, .. })
        | Event::Violence(ViolenceEvent::Hidden { id, .. }) => {
            Button::new("View", View { roll: id }).shared()
        }
        Event::Roll(RollEvent::Impression { by, on }) => {
            let label = format!("GM: how {} takes it", campaign.get(on).ok()?.name.as_str());
            Button::new(label, point_of_view::View::of(on, by, None)).shared()
        }
        Event::Life(LifeEvent::Treated {
            patient,
            heals: true,
            ..
        }) => Button::new(
            "Sleep",
            Sleep {
                hours: None,
                r#as: Some(patient.into()),
            },
        ),
        Event::Story(StoryEvent::FlashbackBegun { .. }) => {
            Button::new("Return to the present", Return::default())
        }
        Event::Scene(SceneEvent::Dying(who)) => {
            let kill = Adjust {
                who: by_id(who),
                what: Name::clipped("dead"),
                ..Adjust::default()
            };
            Button::new(
                format!("Let {} die", campaign.get(who).ok()?.name.as_str()),
                kill,
            )
        }
        _ => return None,
    })
}
