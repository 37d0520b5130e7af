//! These tests cover how the bot starts: reading its settings, registering its commands and
//! reporting problems to the host.

use serde_json::json;

use super::standin::{APPLICATION, Discord, Fault, Route, SAM, TOKEN};

#[test]
fn the_bot_registers_its_commands_and_prints_an_invite_link() {
    let discord = Discord::start();
    let commands = discord.commands();
    for name in [
        "roll",
        "chase",
        "injure",
        "sleep",
        "give-ip",
        "character",
        "help",
    ] {
        assert!(
            commands.iter().any(|command| command["name"] == name),
            "/{name} is missing"
        );
    }
    let log = discord.bot.log();
    let link = log
        .split_whitespace()
        .find(|word| word.contains("/oauth2/authorize"))
        .unwrap();
    let link = url::Url::parse(link).unwrap();
    let part = |name: &str| link.query_pairs().find(|(key, _)| key == name).unwrap().1;
    assert_eq!(part("client_id"), APPLICATION.to_string());
    assert_eq!(part("scope"), "bot applications.commands");
    let posting: u64 = 274_877_959_168;
    assert_eq!(
        part("permissions").parse::<u64>().unwrap() & posting,
        posting
    );
}

#[test]
fn with_no_token_the_bot_says_how_to_get_one_or_play_without() {
    let mut discord = Discord::without_bot();
    discord.bot.variables.remove("DISCORD_TOKEN");
    assert_eq!(discord.run_to_exit().code(), Some(1));
    let log = discord.bot.log();
    assert!(log.contains("noir-bot play") && log.contains("DISCORD_TOKEN"));
    assert!(!discord.bot.database().exists());
}

#[test]
fn a_wrong_config_file_is_named_by_line_and_key() {
    let mut discord = Discord::without_bot();
    discord
        .bot
        .write_config("# Settings\nlog = \"warn\"\ndatabse = \"noir.db\"\n");
    assert_eq!(discord.run_to_exit().code(), Some(1));
    let log = discord.bot.log();
    assert!(log.contains("config.toml") && log.contains("line 3") && log.contains("databse"));
}

#[test]
fn the_token_may_come_from_the_config_file() {
    let mut discord = Discord::without_bot();
    discord.bot.variables.remove("DISCORD_TOKEN");
    discord.bot.write_config(&format!("token = \"{TOKEN}\""));
    discord.connect();
    discord
        .run(SAM, "/roll 3d L3 N2 [3 5 1]")
        .announces("Minor Success");
}

#[test]
fn a_refused_token_is_tried_once_and_not_printed() {
    let mut discord = Discord::without_bot();
    discord
        .bot
        .variables
        .insert("DISCORD_TOKEN", "an.old.secret");
    assert_eq!(discord.run_to_exit().code(), Some(1));
    assert_eq!(discord.statuses(Route::GatewayLookup), [401]);
    let log = discord.bot.log();
    assert!(log.contains("token") && !log.contains("an.old.secret"));
}

#[test]
fn a_failed_step_of_starting_ends_the_bot_before_it_logs_in() {
    for route in [
        Route::GatewayLookup,
        Route::Application,
        Route::Registration,
    ] {
        let mut discord = Discord::without_bot();
        discord.fail(route, [Fault::ServerError; 20]);
        assert_eq!(discord.run_to_exit().code(), Some(1), "{route:?}");
        assert_eq!(discord.statuses(route).first(), Some(&500));
        assert_eq!(discord.identifies(), 0, "{route:?}");
    }
}

#[test]
fn the_bot_does_not_log_in_once_the_days_logins_are_used_up() {
    let mut discord = Discord::without_bot();
    discord.set_logins_left(0);
    assert_eq!(discord.run_to_exit().code(), Some(1));
    assert_eq!(
        (discord.statuses(Route::GatewayLookup), discord.identifies()),
        (vec![200], 0)
    );
}

#[test]
fn the_token_is_not_in_the_most_detailed_log() {
    let mut discord = Discord::without_bot();
    discord.bot.variables.insert("NOIR_LOG", "trace");
    discord.connect();
    discord.fail(Route::Callback, [Fault::ServerError]);
    discord
        .with_gateway_down(|| discord.send(&discord.command(SAM, "/roll d20")))
        .wait();
    discord.shut_down();
    let log = discord.bot.log();
    assert!(log.contains("TRACE"));
    let secret = TOKEN.rsplit('.').next().unwrap();
    let as_numbers = format!("{:?}", secret.as_bytes());
    for form in [
        secret,
        &hex::encode(secret),
        as_numbers.trim_matches(['[', ']']),
    ] {
        assert_eq!(log.lines().find(|line| line.contains(form)), None);
    }
}

#[test]
fn starting_survives_temporary_errors_and_keeps_an_entry_point() {
    let mut discord = Discord::without_bot();
    discord.add_entry_point();
    discord.fail(Route::GatewayLookup, [Fault::ServerError; 4]);
    discord.fail(Route::Application, [Fault::RateLimited]);
    discord.fail(Route::Registration, [Fault::ReceiptLost]);
    discord.connect();
    assert_eq!(discord.statuses(Route::Registration), [502, 200]);
    assert!(
        discord
            .commands()
            .iter()
            .any(|it| it["name"] == "launch" && it["handler"] == 2)
    );
}

#[test]
fn commands_are_registered_only_when_they_change_and_can_be_tapped_either_way() {
    let mut discord = Discord::start();
    discord.crash_and_restart();
    assert_eq!(discord.statuses(Route::Registration), [200]);
    assert!(
        discord
            .run(SAM, "/rules")
            .reply()
            .body
            .to_string()
            .contains("</rules:14")
    );

    discord.set_up_app("integration_types_config", json!({ "0": {} }));
    discord.fail(Route::Registration, [Fault::NoAccess]);
    discord.crash_and_restart();
    discord.run(SAM, "/roll d6").announces("Total");
    discord.crash_and_restart();
    assert_eq!(discord.statuses(Route::Registration), [200, 403, 200]);
    assert!(
        discord
            .commands()
            .iter()
            .all(|it| it["integration_types"] == json!([0]))
    );
}

#[test]
fn an_endpoint_that_would_take_every_command_is_warned_of() {
    let mut discord = Discord::start();
    assert!(!discord.bot.log().contains("Interactions Endpoint URL"));
    discord.set_up_app("interactions_endpoint_url", json!("https://example.org"));
    discord.crash_and_restart();
    assert!(discord.bot.log().contains("Interactions Endpoint URL"));
}
