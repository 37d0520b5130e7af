//! These tests check who may use a button or a menu, and how many times.

use super::{
    standin::{Discord, IRIS, Interaction, SAM},
    table,
};

#[test]
fn a_roll_with_no_character_asks_how_many_dice_and_takes_one_answer() {
    let discord = Discord::start();
    let question = discord.run(SAM, "/roll locate L3 N2");
    let [three, six] = ["3", "6"].map(|label| question.button(label));
    discord.press(SAM, &three).announces("Locate");
    assert!(discord.press(SAM, &six).private());
}

#[test]
fn a_button_works_after_a_crash_and_stays_used_after_another() {
    let mut discord = table();
    let end_turn = discord.run(SAM, "/combat start").button("End turn");
    discord.crash_and_restart();
    discord.press(SAM, &end_turn).announces("Sam's turn");
    discord.crash_and_restart();
    assert!(discord.press(SAM, &end_turn).private());
}

#[test]
fn ten_presses_at_once_act_once() {
    let discord = Discord::start();
    let three = discord.run(SAM, "/roll locate L3 N2").button("3");
    let presses: Vec<_> = (0..10)
        .map(|_| discord.send(&Interaction::press(SAM, &three)))
        .collect();
    assert_eq!(presses.iter().filter(|answer| !answer.private()).count(), 1);
}

#[test]
fn the_wrong_user_is_refused_and_spends_nothing() {
    let discord = table();
    let end_turn = discord.run(SAM, "/combat start").button("End turn");
    discord.run(SAM.admin(), "/campaign start");
    assert!(discord.press(IRIS, &end_turn).private());
    discord.press(SAM, &end_turn).announces("Sam's turn");
}

#[test]
fn a_menu_entry_acts_once_and_only_for_its_owner() {
    let discord = Discord::start();
    let train = discord
        .run(SAM, "/character create name:Sam")
        .entry("Train Locate");
    assert!(discord.press(IRIS, &train).private());
    discord.press(SAM, &train).shows("Locate 2");
    assert!(discord.press(SAM, &train).private());
    discord.run(SAM, "/sheet").shows("Locate 2");
}

#[test]
fn a_button_that_only_reads_works_again_and_again() {
    let discord = Discord::start();
    let sheet = discord
        .run(SAM, "/character create name:Sam")
        .button("Sheet");
    discord.press(SAM, &sheet).shows("Stress 0");
    discord.run(SAM, "/stress");
    discord.press(SAM, &sheet).shows("Stress 1");
}

#[test]
fn a_button_that_the_bot_does_not_know_is_refused_in_private() {
    let discord = Discord::start();
    let mut button = discord
        .run(SAM, "/character create name:Sam")
        .button("Sheet");
    button.custom_id = "from-an-older-release".to_owned();
    assert!(discord.press(SAM, &button).private());
}

#[test]
fn a_pick_updates_its_message_so_that_it_can_be_picked_again() {
    let discord = Discord::start();
    let entry = discord
        .run(SAM, "/character create name:Sam")
        .entry("Train Locate");
    let answer = discord.press(SAM, &entry);
    answer.shows("Locate 2");
    assert_eq!(
        (
            answer.response()["type"].as_u64(),
            discord.message_of(&entry).edits.len()
        ),
        (Some(7), 1)
    );
}
