//! This module shows the screens of `/noir`, which tell a person what they can do at the moment.

use super::{campaign::title, waiting};
use crate::{
    campaign::timers::Wait,
    referee::counters::{InjuryCount, StressCount},
    rules::Game,
    views::{
        character::{condition, sheet},
        detective::time,
        prelude::*,
        story::scene,
    },
};

const MOST_WAITS: usize = 6;

pub fn newcomer(audience: Audience) -> Reply {
    Reply::to(audience)
        .headed("Come in out of the rain")
        .line("You tell the story, and I keep the books.")
}

pub fn player(
    audience: Audience,
    campaign: &Campaign,
    own: &Character,
    here: ChannelId,
    owed: Option<&Wait>,
) -> Reply {
    let mut reply = Reply::to(audience).headed(own.name.to_string());
    reply.small(where_we_are(campaign, audience, here));
    let mut state = condition::conditions(own);
    if campaign.settings.rules.plays(Game::Detective) {
        state.extend([
            InjuryCount::of(own).to_string(),
            StressCount::of(own).to_string(),
        ]);
    }
    if campaign.shows_the_story_game() {
        state.extend(
            condition::wounds(own, audience)
                .into_iter()
                .chain([sheet::intimacy(own)]),
        );
    }
    reply.say(dotted(state));
    reply.say_all(owed.map(|wait| text!("**The table waits for {}.**", waiting::what(wait))));
    reply
}

pub fn gm(audience: Audience, campaign: &Campaign, here: ChannelId, waits: &[Line]) -> Reply {
    let mut reply = Reply::to(audience).headed(title(campaign));
    reply.small(where_we_are(campaign, audience, here));
    reply.say_all(waits.iter().take(MOST_WAITS));
    match waits.len() {
        0 => reply.say(waiting::NOBODY),
        1..=MOST_WAITS => {}
        _ => reply.small(text!("`/waiting` has the rest.")),
    }
    reply
}

fn where_we_are(campaign: &Campaign, audience: Audience, here: ChannelId) -> String {
    let scene = scene::title(
        campaign,
        audience,
        campaign
            .scenes
            .at(Some(here))
            .unwrap_or(&campaign.scenes.main),
    );
    let clock = campaign
        .settings
        .rules
        .plays(Game::Detective)
        .then(|| time::brief(campaign.clock));
    let case = campaign
        .open_cases()
        .next()
        .map(|case| case.title().to_string());
    dotted(
        [scene]
            .into_iter()
            .chain(campaign.story.act.map(|act| act.to_string()))
            .chain(clock)
            .chain(case),
    )
}

/// Asks for the value of one of a command's options. The caller adds the menu of choices.
pub fn question(audience: Audience, command: &str, option: &str) -> Reply {
    Reply::to(audience)
        .line(text!("**{}**", command))
        .line(option)
}

/// Returns the heading of the screen where a roll is made, or called for, with buttons.
pub fn roller(
    audience: Audience,
    who: Option<&Character>,
    is_a_call: bool,
    difficulty: Option<String>,
) -> Reply {
    let what = match who {
        _ if is_a_call => "Call for a roll".to_owned(),
        Some(character) => format!("{} rolls", character.name),
        None => "Roll".to_owned(),
    };
    let mut reply =
        Reply::to(audience).headed(dotted([what].into_iter().chain(difficulty.clone())));
    if difficulty.is_some() {
        reply.small(
            "The Level is the face that a die needs. The Number is how many dice must show it.",
        );
    }
    reply
}

pub fn picked(campaign: &Campaign, people: &[CharacterId]) -> String {
    match people {
        [] => "Nobody yet.".to_owned(),
        _ => series(
            people.iter().map(|&who| crate::views::name(campaign, who)),
            "and",
        ),
    }
}
