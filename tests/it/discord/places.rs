//! These tests check which campaign a command reaches from a server, a channel, a thread or a DM.

use super::{
    standin::{CHANNEL, Caller, Discord, IRIS, SAM},
    table,
};

/// Creates a character where the caller is. The amount of stress identifies that character later.
fn create_character(discord: &Discord, caller: Caller, stress: u32) {
    discord
        .run(caller, "/character create name:Sam")
        .announces("Sam");
    discord
        .run(caller, &format!("/stress points:{stress}"))
        .announces(&format!("Stress {stress}"));
}

#[test]
fn the_channels_and_threads_of_a_server_share_its_campaign() {
    let discord = table();
    discord
        .run(SAM.in_channel(20), "/stress")
        .announces("Stress 1");
    discord
        .run(SAM.in_thread(21), "/stress")
        .announces("Stress 2");
    discord.run(SAM, "/sheet").shows("Stress 2");
}

#[test]
fn each_server_and_each_dm_has_a_campaign_of_its_own() {
    let discord = Discord::start();
    let places = [SAM, SAM.in_server(70), SAM.in_dm(), IRIS.in_dm()];
    places
        .into_iter()
        .zip(1..)
        .for_each(|(caller, stress)| create_character(&discord, caller, stress));
    for (caller, stress) in places.into_iter().zip(1..) {
        discord
            .run(caller, "/sheet")
            .shows(&format!("Stress {stress}"));
    }
}

#[test]
fn a_thread_plays_its_parents_campaign_but_a_category_is_no_parent() {
    let discord = Discord::start();
    create_character(&discord, SAM.in_channel(20), 1);
    discord.run(SAM.admin(), "/campaign start here:true");
    create_character(&discord, SAM, 5);
    discord.run(SAM.in_thread(21), "/sheet").shows("Stress 5");
    discord
        .run(SAM.under_category(22), "/sheet")
        .shows("Stress 5");
    discord
        .run(SAM.in_channel(20).under_category(CHANNEL), "/sheet")
        .shows("Stress 1");
}

#[test]
fn a_campaign_started_in_a_thread_is_its_parents() {
    let discord = Discord::start();
    create_character(&discord, SAM, 1);
    discord.run(SAM.admin().in_thread(21), "/campaign start here:true");
    create_character(&discord, SAM.in_thread(21), 5);
    discord.run(SAM, "/sheet").shows("Stress 5");
    discord.run(SAM.in_channel(20), "/sheet").shows("Stress 1");
}

#[test]
fn a_fight_belongs_to_the_thread_where_it_starts() {
    let discord = table();
    discord
        .run(SAM.in_thread(21), "/combat start")
        .announces("Sam's turn");
    assert!(!discord.run(SAM, "/combat show").reply().says("Sam's turn"));
    discord
        .run(IRIS.in_thread(21), "/combat show")
        .shows("Sam's turn");
}

#[test]
fn the_bot_answers_in_a_server_that_it_is_not_in() {
    let discord = Discord::start();
    discord
        .run(SAM.in_server(70).user_installed(), "/roll 3d L3 N2 [3 5 1]")
        .announces("Minor Success");
}
