//! This module builds the buttons that move the story on after a roll or an oracle's answer:
//! narrating, adding a complication and disputing a Versus Test.

use crate::{
    campaign::channel_state::ChannelState,
    commands::{
        post::Say,
        story::{oracle::Complicate, versus::Dispute},
        table::form,
    },
    handler::prelude::*,
    ids::PendingRollId,
    rules::{
        roll::Roll,
        story::oracle::{OracleRoll, Qualifier},
    },
};

fn complicate(who: Option<CharacterId>) -> Button {
    Button::new(
        "Complicate it",
        Complicate {
            who: who.map(by_id),
        },
    )
    .like_typing()
}

/// Returns the story buttons for a roll. A player who wins a test gets to narrate, and a failure or
/// a tie offers a complication.
pub(super) fn after_roll(campaign: &Campaign, place: &ChannelState, roll: &Roll) -> Vec<Button> {
    let player = |who: Option<CharacterId>| campaign.get(who?).ok().filter(|it| !it.is_npc());
    if let Roll::Check(throw, _) = roll {
        // In a case, a fight or a chase, the rules say what a failure costs.
        let is_free = campaign.rights.is_open_table()
            && place == ChannelState::EMPTY
            && campaign.open_cases().next().is_none();
        let has_a_story = campaign.scenes.main.title.is_some() || campaign.story.act.is_some();
        let failed =
            player(throw.who).filter(|_| is_free && has_a_story && !roll.verdict().passes());
        return Vec::from_iter(failed.map(|it| complicate(Some(it.id))));
    }
    let tests = roll.tests();
    let loser = roll.failed_test();
    let is_a_tie = loser.is_none() && tests.len() == 2;
    let winner = tests
        .iter()
        .find(|it| Some(*it) != loser)
        .filter(|_| !is_a_tie);
    match player(winner.and_then(|it| it.who)) {
        Some(it) => vec![
            Button::new(
                "Narrate",
                Say {
                    text: None,
                    r#as: Some(it.id.into()),
                    ..Say::default()
                },
            )
            .like_typing(),
        ],
        None => {
            let unlucky = tests
                .iter()
                .filter(|it| Some(*it) != winner)
                .find_map(|it| player(it.who));
            let narrate = Button::new("GM: narrate", Say::by_the_narrator()).like_typing();
            let narrate = unlucky
                .filter(|_| !campaign.rights.is_open_table())
                .map(|_| narrate);
            unlucky
                .map(|it| complicate(Some(it.id)))
                .into_iter()
                .chain(narrate)
                .collect()
        }
    }
}

/// Returns whether `after_roll` could have made this button. When a command makes several rolls,
/// only the last roll keeps such buttons.
pub(super) fn is_roll_follow_up(button: &Button) -> bool {
    [Say::COMMAND, Complicate::COMMAND]
        .iter()
        .any(|it| it.is_called_by(&button.offer.invocation))
}

/// Offers a complication when the oracle answers "yes, but" or "no, and".
pub(super) fn after_oracle(omen: OracleRoll) -> Option<Button> {
    matches!(
        (omen.is_yes(), omen.qualifier()),
        (true, Some(Qualifier::But)) | (false, Some(Qualifier::And))
    )
    .then(|| complicate(None))
}

/// Returns the button that changes the abilities of a Versus Test. After one change only a GM may
/// change them again, so a table with no GM then gets no button.
pub(super) fn dispute(
    campaign: &Campaign,
    roll: PendingRollId,
    is_changed: bool,
) -> Option<Button> {
    let label = if is_changed {
        "GM: change the abilities"
    } else {
        "Change the abilities"
    };
    let dispute = Dispute {
        roll,
        gm_only: Some(is_changed),
        contest: None,
    };
    let button = form::button(label, dispute, &["contest"]).during(ValidWhile::Decision(roll));
    (!is_changed || !campaign.rights.is_open_table()).then_some(button)
}
