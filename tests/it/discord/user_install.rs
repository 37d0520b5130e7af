//! These tests use the app as installed on a user's own account, in a server that the bot is not
//! in.

use serde_json::json;

use super::standin::{Discord, IRIS, Route, SAM};

#[test]
fn rolls_and_odds_are_registered_for_everywhere_and_fights_are_not() {
    let commands = Discord::start().commands();
    let reach = |name: &str| {
        let command = commands.iter().find(|it| it["name"] == name).unwrap();
        json!([command["integration_types"], command["contexts"]])
    };
    for name in ["roll", "odds"] {
        assert_eq!(reach(name), json!([[0, 1], [0, 1, 2]]));
    }
    assert_eq!(reach("combat"), json!([[0], [0, 1]]));
}

#[test]
fn with_a_user_install_a_player_uses_the_character_from_their_dm() {
    let mut discord = Discord::start();
    discord
        .run(SAM, "/character create name:Miles")
        .announces("Miles");
    discord
        .run(SAM.in_dm(), "/character create name:Spade skills:locate 3")
        .announces("Spade");
    let [sam, iris] = [SAM, IRIS].map(|caller| caller.in_server(70).user_installed());
    // The chance that at least 2 of 3 dice show 3 or more is 20 in 27.
    discord.run(sam, "/odds locate L3 N2").shows("74.1%");
    let again = discord
        .run(sam, "/roll locate L3 N2")
        .announces("Spade")
        .button("Roll again");
    assert!(discord.press(iris, &again).private());
    discord
        .press(sam, &again)
        .announces("Spade")
        .announces("Locate");
    discord.shut_down();
    assert!(
        discord.statuses(Route::MessageEdit).is_empty(),
        "refused requests count against the host"
    );
}

#[test]
fn with_a_user_install_a_form_works_and_a_card_is_closed_through_its_own_token() {
    let mut discord = Discord::start();
    let sam = SAM.in_server(70).user_installed();
    discord.run(SAM.in_dm(), "/character create name:Spade skills:locate 3");
    discord.run(SAM.in_dm(), "/adjust who:Spade what:detective dice set:3");
    let spend = discord
        .run(sam, "/roll locate L3 N2 [6 1 1]")
        .button("Spend");
    discord.run(sam, "/roll locate L3 N2 [6 6 6]");
    discord.until("the first card to close", || {
        discord.message_of(&spend).labels().is_empty().then_some(())
    });

    discord
        .send(
            &discord
                .run(sam, "/say")
                .fill_form(&[("text", "It was snowing")]),
        )
        .announces("snowing");
    discord.shut_down();
    assert!(discord.statuses(Route::MessageEdit).is_empty());
}
