//! These tests cover what a host configures and monitors: shards, logs, metrics and the health
//! endpoint.

use serde_json::Value;

use super::standin::{Discord, Route, SAM, TOKEN, server};

#[test]
fn the_bot_runs_as_many_shards_as_discord_advises_and_is_healthy_once_all_are_connected() {
    let mut discord = Discord::without_bot();
    discord.bot.variables.insert("NOIR_MONITOR", "127.0.0.1:0");
    discord.advise_shards(2);
    discord.connect();
    // Shards log in five seconds apart, so the second is unlikely to be connected yet.
    let early = discord.bot.get("/healthz");
    assert!(
        early.starts_with("HTTP/1.0 503") && early.contains("of 2 shards")
            || discord.shards().len() == 2
    );
    discord.until("health", || {
        discord
            .bot
            .get("/healthz")
            .starts_with("HTTP/1.0 200")
            .then_some(())
    });
    assert_eq!(discord.shards(), [(0, 2), (1, 2)]);
    for number in 0..2 {
        discord
            .run(SAM.in_server(server(number)), "/roll d6")
            .announces("Roll #1");
    }
}

#[test]
fn processes_with_a_range_of_shards_each_share_one_database() {
    let mut discord = Discord::without_bot();
    let mut second = discord.bot.second_process();
    discord
        .bot
        .variables
        .extend([("NOIR_SHARD_COUNT", "3"), ("NOIR_SHARDS", "0")]);
    second
        .variables
        .extend([("NOIR_SHARD_COUNT", "3"), ("NOIR_SHARDS", "1-2")]);
    (0..3).for_each(|number| discord.invite(server(number)));
    second.spawn();
    discord.connect();
    discord.until("three shards", || {
        (discord.shards().len() == 3).then_some(())
    });
    for number in 0..3 {
        discord
            .run(SAM.in_server(server(number)), "/character create name:Sam")
            .announces("Sam");
    }
    discord
        .run(SAM.in_dm(), "/privacy show")
        .shows("3 characters");
    assert_eq!(
        (discord.shards(), discord.identifies()),
        (vec![(0, 3), (1, 3), (2, 3)], 3)
    );
    assert_eq!(discord.statuses(Route::Registration), [200]);
    assert_eq!(
        discord.query("SELECT format('%d of %d', count(removed), count(*)) FROM servers"),
        ["0 of 3"]
    );
}

#[test]
fn a_wrong_hosting_setting_is_named_before_any_login() {
    for (name, value, advice) in [
        ("NOIR_SHARDS", "0-1", "shard_count"),
        ("NOIR_SHARDS", "one", "such as 0-3"),
        ("NOIR_SHARD_COUNT", "0", "from 1"),
        ("NOIR_MONITOR", "9100", "127.0.0.1:9100"),
        ("NOIR_LOG_FORMAT", "xml", "text or json"),
    ] {
        let mut discord = Discord::without_bot();
        discord.bot.variables.insert(name, value);
        assert_eq!(
            (discord.run_to_exit().code(), discord.connections()),
            (Some(1), 0)
        );
        assert!(discord.bot.log().contains(advice), "{name}={value}");
    }
}

#[test]
fn metrics_count_what_happens_and_are_off_unless_asked_for() {
    let mut discord = Discord::start();
    assert!(!discord.bot.log().contains("/metrics"));
    discord.bot.write_config("monitor = '127.0.0.1:0'");
    discord.crash_and_restart();
    for line in ["/roll d6", "/roll d8", "/roll locate L7", "/help"] {
        discord.run(SAM, line);
    }
    let metrics = discord.bot.get("/metrics");
    for series in [
        r#"noir_interactions_total{outcome="saved"} 2"#,
        r#"noir_interactions_total{outcome="refused"} 1"#,
        r#"noir_interactions_total{outcome="shown"} 1"#,
        "noir_answer_seconds_count 4",
        "noir_shards_connected 1",
    ] {
        assert!(
            metrics.lines().any(|line| line == series),
            "{series} is not in:\n{metrics}"
        );
    }
    for series in metrics
        .lines()
        .filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next())
    {
        assert!(
            include_str!("../../../docs/hosting.md").contains(series),
            "the manual lacks {series}"
        );
    }
}

#[test]
fn a_json_log_is_an_object_a_line_with_no_token_user_or_typed_text() {
    let mut discord = Discord::without_bot();
    discord.bot.variables.extend([
        ("NOIR_LOG_FORMAT", "json"),
        ("NOIR_LOG", "warn,noir_bot=debug"),
    ]);
    discord.connect();
    discord.run(SAM, "/roll d6 # my diary");
    discord.close_gateway(4004);
    discord.bot.wait();
    let log = discord.bot.log();
    // The invite link is printed to standard output as plain text, and is not a log event.
    let lines = log.lines().filter(|line| !line.starts_with("Invite"));
    let events: Vec<Value> = lines
        .map(|line| serde_json::from_str(line).expect(line))
        .collect();
    assert!(
        events
            .iter()
            .any(|it| it["command"] == "roll" && it["outcome"] == "saved" && it["micros"].is_u64())
    );
    assert!(events.iter().any(|it| {
        it["message"]
            .as_str()
            .unwrap()
            .contains("refused the token")
    }));
    assert!(
        [TOKEN, "diary", &SAM.id.to_string()]
            .iter()
            .all(|private| !log.contains(private))
    );
}
