//! These tests check how the bot handles gateway close codes, resumed sessions and repeated events.

use super::{
    standin::{Discord, Route, SAM},
    table,
};

/// Discord's documentation says not to reconnect after these close codes.
const FATAL: [u16; 6] = [4004, 4010, 4011, 4012, 4013, 4014];

#[test]
fn a_fatal_close_at_login_ends_the_bot_with_no_second_login() {
    for code in FATAL {
        let mut discord = Discord::without_bot();
        discord.refuse_logins(code);
        assert_eq!(discord.run_to_exit().code(), Some(1), "{code}");
        assert_eq!(
            (discord.connections(), discord.identifies()),
            (1, 1),
            "{code}"
        );
    }
}

#[test]
fn a_fatal_close_in_a_session_ends_the_bot_even_with_logging_off() {
    for code in FATAL {
        let mut discord = Discord::without_bot();
        discord.bot.variables.insert("NOIR_LOG", "off");
        discord.connect();
        discord.close_gateway(code);
        assert_eq!(discord.bot.wait().code(), Some(1), "{code}");
        assert_eq!(
            (discord.connections(), discord.identifies()),
            (1, 1),
            "{code}"
        );
    }
}

#[test]
fn any_other_close_is_resumed() {
    let discord = table();
    for (code, times) in [4000, 4008, 1001].into_iter().zip(1..) {
        discord.close_gateway(code);
        discord.until("the bot to resume", || {
            (discord.resumes() == times).then_some(())
        });
        discord
            .run(SAM, "/stress")
            .announces(&format!("Stress {times}"));
    }
    assert_eq!(discord.identifies(), 1);
}

#[test]
fn a_resumed_session_answers_what_it_missed_and_skips_what_it_had() {
    let mut discord = table();
    discord.run(SAM, "/stress");
    let missed = discord.with_gateway_down(|| discord.send(&discord.command(SAM, "/stress")));
    missed.announces("Stress 2");
    discord.run(SAM, "/sheet").shows("Stress 2");
    discord.shut_down();
    assert_eq!((discord.identifies(), discord.resumes()), (1, 1));
    assert_eq!(discord.statuses(Route::Callback), [204; 5]);
}

#[test]
fn a_replayed_interaction_counts_once_even_across_a_crash() {
    let mut discord = table();
    let stress = discord.command(SAM, "/stress");
    discord.send(&stress);
    discord.send(&stress).announces("Stress 1");
    discord.run(SAM, "/stress").announces("Stress 2");

    discord.crash_and_restart();
    discord.send(&stress);
    discord.run(SAM, "/stress").announces("Stress 3");
    discord.shut_down();
    assert!(discord.posts().is_empty());
    assert!(
        !discord.bot.log().contains("ERROR"),
        "a replay is skipped, not left for the database to refuse"
    );
    discord.connect();
    discord.run(SAM, "/sheet").shows("Stress 3");
}

#[test]
fn a_question_replayed_after_a_crash_does_not_revive_its_buttons() {
    let mut discord = Discord::start();
    let roll = discord.command(SAM, "/roll locate L3 N2");
    let three = discord.send(&roll).button("3");
    assert!(!discord.press(SAM, &three).private());

    discord.crash_and_restart();
    discord.send(&roll);
    discord.run(SAM, "/roll d6");
    assert!(discord.press(SAM, &three).private());
    assert!(!discord.bot.log().contains("ERROR"));
}

#[test]
fn an_invalid_session_leads_to_a_new_login() {
    for code in [4003, 4007] {
        let discord = table();
        discord.close_gateway(code);
        discord.until("a new login", || (discord.identifies() == 2).then_some(()));
        discord.run(SAM, "/stress").announces("Stress 1");
    }
}

#[test]
fn a_handshake_that_hangs_fails_health_until_the_shard_is_restarted() {
    let mut discord = Discord::without_bot();
    discord
        .bot
        .variables
        .extend([("NOIR_MONITOR", "127.0.0.1:0"), ("NOIR_LOG", "info")]);
    discord.connect();
    let until_health = |words: &str| {
        discord.until(words, || {
            discord.bot.get("/healthz").contains(words).then_some(())
        })
    };
    until_health("200 OK");
    discord.hang_handshakes(1);
    discord.close_gateway(4000);
    until_health("0 of 1 shards");
    until_health("200 OK");
    assert_eq!((discord.connections(), discord.identifies()), (3, 2));
    discord.run(SAM, "/roll d6").announces("Total");
}
