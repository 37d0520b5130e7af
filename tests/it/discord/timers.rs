//! These tests check deadlines that pass while the bot is down, and the posts that announce them.

use super::standin::{Answer, Caller, Discord, Fault, IRIS, Route, SAM};

const THREAD: u64 = 21;

/// Starts a fight between Sam and Iris with a deadline of one day a turn. `place` moves a caller to
/// the server or thread to use.
fn fight(discord: &Discord, place: impl Fn(Caller) -> Caller) -> Answer {
    discord
        .run(place(SAM), "/character create name:Sam")
        .announces("Sam");
    discord
        .run(place(IRIS), "/character create name:Iris")
        .announces("Iris");
    discord
        .run(place(SAM), "/campaign set setting:deadline value:1 day")
        .shows("1 day");
    discord.run(place(SAM), "/combat start Sam, Iris")
}

/// Returns the Unix time of the deadline that a message shows.
fn deadline(text: &str) -> i64 {
    let (_, stamp) = text.split_once("Deadline <t:").unwrap();
    stamp.split_once(":R>").unwrap().0.parse().unwrap()
}

#[test]
fn a_fight_in_a_thread_goes_on_across_a_restart_and_a_missed_deadline() {
    let mut discord = Discord::start();
    let start = fight(&discord, |caller| caller.in_thread(THREAD));
    let mut order = [
        (SAM.in_thread(THREAD), "Sam's turn"),
        (IRIS.in_thread(THREAD), "Iris's turn"),
    ];
    order.sort_by_key(|(_, turn)| !start.reply().says(turn));
    let [(late, late_turn), (next, next_turn)] = order;

    // The outage lasts five deadlines, but only the turn that was open counts as missed.
    discord.stay_down_for_hours(5 * 24);
    let post = discord.wait_for_post(THREAD, "Time is up");
    assert!(post.says(next_turn));
    assert_eq!(post.pings, [next.id]);
    assert!(deadline(&post.text()) >= deadline(&start.text()));

    discord.crash_and_restart();
    discord.run(late, "/combat show").shows(next_turn);
    assert!(
        discord
            .press(late, &start.button("End turn"))
            .shows("That turn is over")
            .private()
    );
    discord
        .press(next, &post.button("End turn"))
        .announces(late_turn)
        .announces("Round 2");
    discord.shut_down();
    assert_eq!(discord.statuses(Route::Post), [200]);
}

#[test]
fn a_channel_that_is_forbidden_or_gone_stops_neither_its_timer_nor_another_campaigns() {
    let mut discord = Discord::start();
    let servers = [70, 80, 90];
    for server in servers {
        fight(&discord, |caller| caller.in_server(server)).announces("Deadline");
    }
    discord.fail(Route::Post, [Fault::NoAccess, Fault::ChannelGone]);
    discord.stay_down_for_hours(25);
    discord.until("three tries", || {
        (discord.statuses(Route::Post).len() == 3).then_some(())
    });

    // The timers pause after a whole round is missed. A round is two turns here, so a pause proves
    // that the timer fired both times.
    discord.stay_down_for_hours(25);
    for server in servers {
        discord.wait_for_post(SAM.in_server(server).channel, "the timers pause");
    }
    discord.shut_down();
    assert_eq!(
        discord.statuses(Route::Post),
        [403, 404, 200, 200, 200, 200]
    );
}

#[test]
fn a_deadline_is_posted_once_even_if_its_receipt_is_lost() {
    let mut discord = Discord::start();
    fight(&discord, |caller| caller);
    discord.fail(Route::Post, [Fault::ReceiptLost]);
    discord.stay_down_for_hours(25);
    discord.until("a second try", || {
        (discord.statuses(Route::Post) == [502, 200]).then_some(())
    });
    assert_eq!(discord.posts().len(), 1);
}

#[test]
fn where_the_bot_cannot_post_it_says_so_and_the_next_reply_has_what_was_missed() {
    let mut discord = Discord::start();
    assert!(
        !fight(&discord, |caller| caller.in_server(70))
            .reply()
            .says("cannot post")
    );
    let here = |caller: Caller| caller.in_private_thread(THREAD);
    fight(&discord, here)
        .announces("I cannot post here")
        .announces("Mention me once");
    discord.stay_down_for_hours(25);
    discord.until("a refused post", || {
        discord.statuses(Route::Post).contains(&403).then_some(())
    });
    discord.shut_down();

    discord.connect();
    let [elsewhere, first, second] =
        [SAM, here(SAM), here(IRIS)].map(|caller| discord.run(caller, "/sheet"));
    first
        .announces("While I could not post here")
        .announces("Time is up");
    discord.shut_down();
    assert_eq!(
        [elsewhere.messages().len(), second.messages().len()],
        [1, 1]
    );
}
