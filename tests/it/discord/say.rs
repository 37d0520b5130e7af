//! These tests cover `/say`: posting through a webhook, writing in a form, and editing or deleting
//! a post.

use super::{
    standin::{Answer, Caller, Discord, Fault, IRIS, Interaction, Message, Route, SAM},
    table,
};

const PORTRAIT: &str = "https://example.com/sam.png";

fn with_portrait() -> Discord {
    let discord = table();
    discord.run(SAM, &format!("/character edit portrait:{PORTRAIT}"));
    discord
}

/// Runs `/say` where the bot may use webhooks. Returns the post once the deferral has been deleted.
#[track_caller]
fn say(discord: &Discord, caller: Caller, text: &str) -> Message {
    let answer = discord.send(&discord.command(caller.with_webhooks(), &format!("/say {text}")));
    let post = discord.wait_for_post(caller.channel, text.split(" [[").next().unwrap());
    discord.until("the deferral to go", || {
        answer.messages().is_empty().then_some(())
    });
    post
}

/// Waits until the post contains these words, and returns the edited post.
#[track_caller]
fn wait_for_edit(discord: &Discord, post: &Message, words: &str) -> Message {
    let found = || {
        discord
            .messages()
            .into_iter()
            .find(|it| it.id == post.id && it.says(words))
    };
    discord.until("the post to change", found)
}

#[track_caller]
fn wait_until_gone(discord: &Discord, post: &Message) {
    discord.until("the post to go", || {
        discord
            .messages()
            .iter()
            .all(|it| it.id != post.id)
            .then_some(())
    });
}

fn dice(post: &Message) -> String {
    post.text()
        .lines()
        .find(|line| line.contains('🎲'))
        .unwrap()
        .to_owned()
}

#[test]
fn one_webhook_carries_every_name_and_portrait_in_a_channel_and_its_threads() {
    let discord = with_portrait();
    let in_thread = say(&discord, SAM.in_thread(21), "It was raining");
    assert_eq!(
        (&in_thread.body["username"], &in_thread.body["avatar_url"]),
        (&"Sam".into(), &PORTRAIT.into())
    );
    let in_channel = say(&discord, IRIS, "It always is");
    assert_eq!(in_channel.body["username"], "Iris");
    assert!(in_channel.body["avatar_url"].is_null());
    assert_eq!(discord.statuses(Route::WebhookCreation), [200]);
}

#[test]
fn without_the_permission_a_post_is_an_ordinary_reply() {
    let discord = with_portrait();
    let reply = discord
        .run(SAM, "/say It was raining")
        .announces("It was raining")
        .reply();
    assert_eq!(reply.thumbnail(), Some(PORTRAIT));
    assert!(discord.statuses(Route::WebhookList).is_empty());
}

#[test]
fn a_post_is_an_ordinary_reply_whichever_webhook_call_fails() {
    let discord = table();
    for (route, fault) in [
        (Route::WebhookList, Fault::NoPermission),
        (Route::WebhookCreation, Fault::NoAccess),
        (Route::WebhookPost, Fault::WebhookGone),
    ] {
        discord.fail(route, [fault]);
        discord
            .run(SAM.with_webhooks(), "/say It was raining")
            .announces("It was raining");
        assert_eq!(discord.statuses(route).len(), 1);
    }
    assert!(discord.posts().is_empty());
}

#[test]
fn a_name_that_no_webhook_may_have_gets_an_ordinary_reply() {
    let discord = Discord::start();
    for name in ["Clyde Barrow", "Miss Discord", "Everyone"] {
        discord
            .run(SAM, &format!("/character create name:{name}"))
            .announces(name);
        discord
            .run(SAM.with_webhooks(), &format!("/say Hands up as:{name}"))
            .announces("Hands up")
            .announces(name);
    }
    assert!(discord.statuses(Route::WebhookPost).is_empty());
}

#[test]
fn with_no_text_it_opens_a_form_that_posts() {
    let discord = table();
    let form = discord.run(SAM.in_thread(21).with_webhooks(), "/say");
    discord.send(&form.fill_form(&[("text", "It was raining.\n\nShe came in anyway.")]));
    let post = discord.wait_for_post(21, "She came in anyway");
    assert!(post.says("It was raining"));
    assert_eq!(post.body["username"], "Sam");
}

#[test]
fn an_edit_changes_the_words_in_place_and_never_rolls_again() {
    let discord = with_portrait();
    let post = say(&discord, SAM, "I look around [[9d100]]");
    assert!(
        discord
            .press(IRIS, &post.button("Edit"))
            .shows("That button is for")
            .private()
    );
    let form = discord.press(SAM, &post.button("Edit"));
    assert_eq!(
        form.response()["data"]["components"][0]["components"][0]["value"],
        "I look around [[9d100]]"
    );
    let edit = discord.send(&form.fill_form(&[("text", "I look again [[9d100]]")]));
    let edited = wait_for_edit(&discord, &post, "I look again");
    assert_eq!(dice(&edited), dice(&post));
    assert!(edited.says("Edited") && !edited.says("I look around") && edit.messages().is_empty());
    assert!(
        edited.thumbnail().is_none(),
        "the portrait is the avatar already"
    );
}

#[test]
fn an_edit_that_would_outgrow_its_message_is_refused_and_can_be_made_again() {
    let discord = table();
    let post = say(&discord, SAM, "I look around [[40d100]]");
    let text = "rain ".repeat(798) + "stops";
    let edit = discord.send(
        &discord
            .press(SAM, &post.button("Edit"))
            .fill_form(&[("text", &text)]),
    );
    assert!(edit.wait().shows("too long for one message").private());
    discord.send(
        &discord
            .press(SAM, &post.button("Edit"))
            .fill_form(&[("text", "The rain stops")]),
    );
    assert_eq!(
        dice(&wait_for_edit(&discord, &post, "The rain stops")),
        dice(&post)
    );
}

#[test]
fn deleting_removes_a_post_but_leaves_its_dice() {
    let discord = table();
    let replied = discord.run(SAM, "/say Never mind").reply();
    for post in [replied, say(&discord, SAM, "Forget it")] {
        discord.press(SAM, &post.button("Delete"));
        wait_until_gone(&discord, &post);
    }
    let post = say(&discord, SAM, "I look around [[9d100]]");
    discord.press(SAM, &post.button("Delete"));
    let left = wait_for_edit(&discord, &post, "the dice stay");
    assert_eq!(dice(&left), dice(&post));
    assert!(!left.says("I look around") && left.controls().is_empty());
}

#[test]
fn a_slow_press_that_is_not_an_edit_leaves_the_post_alone() {
    let discord = table();
    let post = say(&discord, SAM, "It was raining");
    let presses = discord.with_database_locked(|| {
        [SAM, IRIS]
            .map(|caller| discord.send(&Interaction::press(caller, &post.button("Edit"))))
            .map(Answer::wait_for_attempt)
    });
    assert!(presses[0].shows("too slow").private());
    assert!(presses[1].shows("That button is for").private());
    assert!(discord.message_of(&post.button("Edit")).edits.is_empty());
}

#[test]
fn a_slow_edit_or_deletion_still_changes_the_post() {
    let discord = table();
    let kept = say(&discord, SAM, "It was raining");
    let dropped = say(&discord, SAM, "Forget it");
    let edit = discord
        .press(SAM, &kept.button("Edit"))
        .fill_form(&[("text", "It was snowing")]);
    discord.with_database_locked(|| {
        let answers = [
            discord.send(&edit),
            discord.send(&Interaction::press(SAM, &dropped.button("Delete"))),
        ];
        answers.map(Answer::wait_for_attempt)
    });
    wait_for_edit(&discord, &kept, "It was snowing");
    wait_until_gone(&discord, &dropped);
    assert_eq!(
        discord
            .messages()
            .iter()
            .filter(|it| it.says("It was snowing"))
            .count(),
        1
    );
}

#[test]
fn a_post_keeps_its_emphasis_and_cannot_pass_for_a_roll() {
    let discord = table();
    let words = "*lights a match* ||no|| https://example.org/A_B_C <:gun:123>\n**Total Success** [here](https://example.org)";
    let post = discord
        .send(&discord.run(SAM, "/say").fill_form(&[("text", words)]))
        .reply();
    let quoted = words
        .replace('\n', "\n> ")
        .replace('[', "\\[")
        .replace(']', "\\]");
    assert!(
        post.markdown()
            .starts_with(&format!("> {quoted}\n-# **Sam**"))
    );
}

#[test]
fn a_blank_form_is_refused_and_deletes_no_post() {
    let discord = table();
    let post = discord.run(SAM, "/say Evening.");
    for form in [
        discord.run(SAM, "/say"),
        discord.press(SAM, &post.button("Edit")),
    ] {
        assert!(
            discord
                .send(&form.fill_form(&[("text", " \n ")]))
                .shows("blank")
                .private()
        );
    }
    post.announces("Evening");
}

#[test]
fn quick_posts_keep_their_order_and_the_rate_limit_and_look_for_the_webhook_once() {
    let discord = table();
    let lines = Vec::from_iter((0..12).map(|number| format!("Line {number:02}")));
    for line in &lines {
        discord
            .send(&discord.command(SAM.with_webhooks(), &format!("/say {line}")))
            .response();
    }
    discord.wait_for_post(SAM.channel, "Line 11");
    let posts = discord.posts();
    assert!(posts.len() == 12 && posts.iter().zip(&lines).all(|(post, line)| post.says(line)));
    assert_eq!(discord.statuses(Route::WebhookList), [200]);

    discord.fail(Route::WebhookPost, [Fault::WebhookGone]);
    say(&discord, SAM, "Someone deleted the webhook");
    assert_eq!(discord.statuses(Route::WebhookList), [200; 2]);
}

#[test]
fn a_post_that_may_have_arrived_is_handed_back_and_not_sent_again() {
    let discord = table();
    discord.fail(Route::WebhookPost, [Fault::ReceiptLost]);
    let answer = discord.run(SAM.with_webhooks(), "/say Only once");
    assert!(answer.private() && answer.file(".txt") == b"Only once");
    assert_eq!(
        (discord.posts().len(), discord.statuses(Route::WebhookPost)),
        (1, vec![502])
    );
}

#[test]
fn an_edit_leaves_one_post_however_long_it_was_or_becomes() {
    let short = "雨".repeat(10);
    let long = "雨".repeat(3900);
    for (before, after) in [(&long, &long), (&short, &long), (&long, &short)] {
        let discord = table();
        let edit = discord
            .run(SAM, &format!("/say old {before}"))
            .button("Edit");
        discord.send(
            &discord
                .press(SAM, &edit)
                .fill_form(&[("text", &format!("new {after}"))]),
        );
        let posts = || {
            Vec::from_iter(
                discord
                    .messages()
                    .into_iter()
                    .filter(|it| it.markdown().contains("雨")),
            )
        };
        discord.until("the edit", || {
            matches!(&posts()[..], [post] if post.markdown().contains("new 雨")).then_some(())
        });
    }
}

#[test]
fn a_form_whose_values_cannot_be_read_is_refused_and_keeps_the_post() {
    let discord = table();
    let edit = discord.run(SAM, "/say It was raining").button("Edit");
    let mut form = discord
        .press(SAM, &edit)
        .fill_form(&[("text", "It was snowing")]);
    let input = form.payload["data"]["components"][0]["components"][0].take();
    form.payload["data"]["components"] = serde_json::json!([{ "type": 18, "component": input }]);
    assert!(
        discord
            .send(&form)
            .shows("could not read what you typed")
            .private()
    );
    assert!(discord.message_of(&edit).says("raining"));
}
