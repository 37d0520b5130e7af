//! This module builds the buttons for whatever the table is waiting for: a decision about a pending
//! roll, a called roll or a turn in a fight.

use super::fight;
use crate::{
    campaign::timers::{Awaited, Wait},
    commands::{
        case::ruling,
        post::Say,
        roll::{
            call::{CallOff, RollOwed},
            pending::{Decide, Resolve},
        },
    },
    handler::prelude::*,
    ids::CalledRollId,
    referee::{choice::SecondChance, timers::WaitEvent},
    rules::story::intimacy::IntimacyPoint,
};

pub(super) fn after(campaign: &Campaign, event: &WaitEvent, reply: &mut Reply) {
    match event {
        WaitEvent::Called { id, .. } | WaitEvent::Reopened(id) => reply.offer_all(called_roll(*id)),
        // A nudge for a turn is posted with the fight's tracker, which has its own buttons.
        WaitEvent::Nudged { wait, .. } if !matches!(wait.owed, Awaited::Turn(_)) => {
            owed(campaign, wait, reply)
        }
        _ => {}
    }
}

pub fn owed(campaign: &Campaign, wait: &Wait, reply: &mut Reply) {
    match wait.owed {
        Awaited::Decision(id) => reply.offer_all(
            SecondChance::open(campaign, id)
                .iter()
                .flat_map(|it| decision(campaign, it)),
        ),
        Awaited::Roll(id) => reply.offer_all(called_roll(id)),
        Awaited::Ruling(id) => reply.offer_all(ruling::buttons(id)),
        Awaited::Post(_) => reply.offer(
            Button::new("Write a post", Say::default())
                .like_typing()
                .primary(),
        ),
        // The buttons are on the request itself, which knows who asked and for what.
        Awaited::Consent(..) => {}
        Awaited::Turn(_) => fight::tracker(campaign, campaign.channel_state(wait.channel), reply),
    }
}

fn called_roll(call: CalledRollId) -> Vec<Button> {
    let buttons = [
        Button::new("Roll", RollOwed { call }).primary().shared(),
        Button::new("Call it off", CallOff { call }),
    ];
    buttons
        .map(|button| button.during(ValidWhile::Call(call)))
        .into()
}

/// Returns a button for each way to resolve a pending roll. It returns none if a later roll has
/// already settled that roll.
pub(super) fn decision(
    campaign: &Campaign,
    &SecondChance {
        id,
        ref choice,
        holds_up_play,
        is_initiative,
    }: &SecondChance,
) -> Vec<Button> {
    if !campaign.pending_rolls.contains_key(&id) {
        return Vec::new();
    }
    let name = |who| {
        campaign
            .get(who)
            .map_or("a lost friend", |it| it.name.as_str())
    };
    // Each roll gets its own `one_of` group, numbered from 100 to stay clear of the fixed groups.
    let question = 100 + (id.0 % 100) as u8;
    let button = |label: String, answer, giver| {
        Button::new(
            label,
            Decide {
                roll: id,
                who: choice.who,
                answer,
                giver,
            },
        )
        .one_of(question)
        .during(ValidWhile::Decision(id))
    };
    let mut buttons = Vec::from_iter(
        choice
            .knack
            .map(|knack| button(format!("Use {knack}"), Resolve::Knack, None).primary()),
    );
    if choice.detective_die {
        let whose = if is_initiative {
            format!(" on initiative ({})", name(choice.who))
        } else {
            String::new()
        };
        buttons.push(
            button(
                format!("Spend Detective Die{whose}"),
                Resolve::DetectiveDie,
                None,
            )
            .primary(),
        );
    }
    for &point in &choice.force {
        let (answer, giver, whose) = match point {
            IntimacyPoint::From(giver) if campaign.point_as_told(choice.who, point) != point => {
                (Resolve::Force, Some(giver), "someone")
            }
            IntimacyPoint::From(giver) => (Resolve::Force, Some(giver), name(giver)),
            IntimacyPoint::Granted => (Resolve::Force, None, "the GM"),
            IntimacyPoint::Own => (Resolve::ForceWithOwn, None, name(choice.who)),
        };
        let whose = if choice.force.len() > 1 {
            format!(" (IP from {whose})")
        } else {
            String::new()
        };
        buttons.push(button(format!("Force the Issue{whose}"), answer, giver).primary());
    }
    if holds_up_play {
        buttons.push(button("Let it stand".to_owned(), Resolve::Stand, None));
    }
    buttons
}
