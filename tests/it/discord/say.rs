//! These tests cover `/say`: posting through a webhook, writing in a form, and editing or deleting
//! a post.

use super::{
    standin::{Caller, Discord, Fault, IRIS, Message, Route, SAM},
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
fn without_the_permission_a_post_is_the_same_words_behind_the_name() {
    let discord = with_portrait();
    let reply = discord
        .run(SAM, "/say It was raining")
        .announces("It was raining")
        .reply();
    assert_eq!(reply.markdown(), "**Sam:** It was raining");
    assert!(reply.controls().is_empty());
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
fn a_blank_form_is_refused_and_deletes_no_post() {
    let discord = table();
    let post = say(&discord, SAM, "Evening.");
    for form in [
        discord.run(SAM, "/say"),
        discord.on_message(SAM, "Edit post", &post.payload()),
    ] {
        assert!(
            discord
                .send(&form.fill_form(&[("text", " \n ")]))
                .shows("blank")
                .private()
        );
    }
    discord.wait_for_post(SAM.channel, "Evening");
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
fn a_form_whose_values_cannot_be_read_is_refused_and_keeps_the_post() {
    let discord = table();
    let post = say(&discord, SAM, "It was raining");
    let mut form = discord
        .on_message(SAM, "Edit post", &post.payload())
        .fill_form(&[("text", "It was snowing")]);
    let input = form.payload["data"]["components"][0]["components"][0].take();
    form.payload["data"]["components"] = serde_json::json!([{ "type": 18, "component": input }]);
    assert!(
        discord
            .send(&form)
            .shows("could not read what you typed")
            .private()
    );
    discord.wait_for_post(SAM.channel, "raining");
}

/// Edits a post from the Apps menu, and waits until the bot has finished.
#[track_caller]
fn edit(discord: &Discord, post: &Message, text: &str) {
    let form = discord.on_message(SAM, "Edit post", &post.payload());
    discord
        .send(&form.fill_form(&[("text", text)]))
        .shows("Edited");
}

#[test]
fn a_post_is_sent_as_typed_and_pings_only_its_addressee() {
    let discord = table();
    let words = format!(
        "## The pier\n> *lights a match* ||no|| [here](https://example.org/A_B)\n- @everyone {}",
        SAM.mention()
    );
    let form = discord.run(SAM.with_webhooks(), "/say to:Iris");
    discord.send(&form.fill_form(&[("text", &words)]));
    let post = discord.wait_for_post(SAM.channel, "The pier");
    assert_eq!(
        post.markdown(),
        format!("{words}\n-# To Iris {}", IRIS.mention())
    );
    assert!(
        post.controls().is_empty()
            && post.pings == [IRIS.id]
            && post.body["allowed_mentions"]["parse"] == serde_json::json!([])
    );
}

#[test]
fn only_its_author_edits_a_post_and_an_edit_never_rolls_again_or_hides_the_roll() {
    let discord = table();
    let post = say(&discord, SAM, "I look `around` [[9d100]]");
    let result = post
        .markdown()
        .lines()
        .next()
        .unwrap()
        .split_once("` ")
        .unwrap()
        .1
        .to_owned();
    assert!(result.starts_with("🎲 **9d100: Total "));
    assert!(
        discord
            .on_message(IRIS, "Edit post", &post.payload())
            .shows("Only its author")
            .private()
    );
    assert!(
        discord
            .on_message(IRIS, "Who wrote this", &post.payload())
            .text()
            .contains(&SAM.mention())
    );
    let form = discord.on_message(SAM, "Edit post", &post.payload());
    assert_eq!(
        form.response()["data"]["components"][0]["components"][0]["value"],
        "I look `around` [[9d100]]"
    );
    edit(&discord, &post, "I look again [[9d100]] twice [[9d100]]");
    assert!(
        wait_for_edit(&discord, &post, "I look again")
            .markdown()
            .starts_with(&format!("I look again {result} twice [[9d100]]"))
    );
    discord
        .on_message(SAM, "Delete post", &post.payload())
        .shows("deleted");
    assert!(
        wait_for_edit(&discord, &post, "Total")
            .markdown()
            .starts_with(&result)
    );
}

#[test]
fn a_post_with_no_webhook_can_be_edited_and_deleted_too() {
    let discord = table();
    let post = discord.run(SAM, "/say Never mind").reply();
    discord.until("the message to be saved", || {
        discord.query("SELECT 'saved' FROM post_messages").pop()
    });
    edit(&discord, &post, "Mind");
    assert_eq!(
        wait_for_edit(&discord, &post, "Mind").markdown(),
        "**Sam:** Mind"
    );
    discord.on_message(SAM, "Delete post", &post.payload());
    wait_until_gone(&discord, &post);
}

#[test]
fn a_long_post_splits_between_paragraphs_and_is_one_post_to_edit() {
    let discord = table();
    let paragraph = |word: &str| format!("{word} {}.", "rain ".repeat(250).trim());
    let long = format!(
        "||{}\n\n{}||\n\n{}",
        paragraph("One"),
        paragraph("Two"),
        paragraph("Three")
    );
    let answer = discord.send(
        &discord
            .run(SAM.with_webhooks(), "/say")
            .fill_form(&[("text", &long)]),
    );
    let last = discord.wait_for_post(SAM.channel, "Three");
    discord.until("the deferral to go", || {
        answer.messages().is_empty().then_some(())
    });
    let texts = || Vec::from_iter(discord.posts().iter().map(Message::markdown));
    assert_eq!(
        texts(),
        [
            format!("||{}||", paragraph("One")),
            format!("||{}||", paragraph("Two")),
            paragraph("Three")
        ]
    );
    edit(&discord, &last, "Short");
    assert_eq!(texts(), ["Short"]);
    edit(&discord, &discord.posts()[0], &long);
    assert!(matches!(&discord.posts()[..], [only] if only.says("One") && only.says("Three")));
}

#[test]
fn a_picture_goes_with_its_post_and_another_file_hands_the_words_back() {
    let discord = table();
    let id = discord.upload(b"pixels".to_vec());
    let mut command = discord.command(
        SAM.with_webhooks(),
        &format!("/say Look at this picture:{id}"),
    );
    command.payload["data"]["resolved"]["attachments"][&id]["filename"] = "pier.png".into();
    discord.send(&command);
    assert_eq!(
        discord.wait_for_post(SAM.channel, "Look at this").files[0].bytes,
        b"pixels"
    );
    let refused = discord.run(SAM, &format!("/say And this picture:{id}"));
    let form = discord.press(SAM, &refused.shows("not a picture").button("Mend it"));
    assert_eq!(
        form.response()["data"]["components"][0]["components"][0]["value"],
        "And this"
    );
}
