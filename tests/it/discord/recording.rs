//! These tests cover ordinary messages that count as posts.

use serde_json::{Value, json};

use super::standin::{Caller, Discord, IRIS, SAM};

const GM: Caller = Caller::user(77);

fn recorded() -> Discord {
    let discord = Discord::reading_messages();
    discord.run(GM.admin(), "/campaign start");
    discord.run(SAM, "/character create name:Sam");
    discord
        .run(GM, "/campaign channel record:true")
        .announces("Ordinary messages count");
    discord
}

/// Sends one more message and waits for it, and then returns the words that were kept before it.
fn kept(discord: &Discord) -> Vec<String> {
    let last = SAM.writes("last");
    discord.message_event("MESSAGE_CREATE", &last);
    let is_saved = format!(
        "SELECT words FROM journal WHERE interaction = {}",
        last["id"].as_str().unwrap()
    );
    discord.until("the last message", || discord.query(&is_saved).pop());
    discord.query("SELECT words FROM journal WHERE words != 'last' ORDER BY id")
}

fn edited(message: &Value, text: &str, second: u32) -> Value {
    let mut message = message.clone();
    message["content"] = text.into();
    message["edited_timestamp"] = format!("2126-01-01T00:00:{second:02}Z").into();
    message
}

#[test]
fn only_the_players_messages_in_a_recorded_channel_and_its_threads_are_kept() {
    let mut discord = recorded();
    discord.crash_and_restart();
    discord.message_event("THREAD_CREATE", &json!({ "id": "21", "type": 11, "name": "pier", "parent_id": SAM.channel.to_string(), "guild_id": SAM.writes("")["guild_id"] }));
    discord.run(SAM.in_thread(21), "/rules");
    for message in [
        SAM.writes("kept"),
        SAM.in_thread(21).writes("in a thread"),
        SAM.writes("((brb"),
        SAM.in_channel(22).writes("elsewhere"),
        IRIS.writes("a bystander"),
    ] {
        discord.message_event("MESSAGE_CREATE", &message);
    }
    let mut words = kept(&discord);
    words.sort();
    assert_eq!(words, ["in a thread", "kept"]);
    assert!(
        !discord.bot.files_contain("bystander")
            && !discord.bot.files_contain(IRIS.id.to_string())
            && discord.posts().is_empty()
    );
}

#[test]
fn repeated_and_out_of_order_events_record_a_message_once_and_as_it_ended() {
    let discord = recorded();
    let [twice, late, gone, stale] = ["twice", "late", "gone", "stale"].map(|it| SAM.writes(it));
    for (name, message) in [
        ("MESSAGE_CREATE", twice.clone()),
        ("MESSAGE_CREATE", twice),
        ("MESSAGE_UPDATE", edited(&late, "late, edited", 1)),
        ("MESSAGE_CREATE", late),
        ("MESSAGE_DELETE", gone.clone()),
        ("MESSAGE_CREATE", gone),
        ("MESSAGE_CREATE", stale.clone()),
        ("MESSAGE_UPDATE", edited(&stale, "newer", 9)),
        ("MESSAGE_UPDATE", edited(&stale, "older", 2)),
    ] {
        discord.message_event(name, &message);
        kept(&discord);
    }
    assert_eq!(kept(&discord), ["twice", "late, edited", "newer"]);
}

#[test]
fn without_the_intent_the_bot_says_so_and_runs_without_it() {
    let mut discord = Discord::without_bot();
    discord.bot.variables.insert("NOIR_READ_MESSAGES", "true");
    discord.connect();
    assert!(discord.bot.log().contains("lacks Message Content Intent"));
    discord.run(GM.admin(), "/campaign start");
    assert!(
        discord
            .run(GM, "/campaign channel record:true")
            .shows("cannot read messages")
            .private()
    );
}

#[test]
fn a_gm_adds_another_bots_post_under_its_name() {
    let discord = recorded();
    let mut proxied = SAM.writes("I never said that.");
    proxied["author"] = json!({ "id": "5", "username": "Lola", "bot": true });
    assert!(
        discord
            .on_message(SAM, "Add to the story", &proxied)
            .shows("Only a GM")
            .private()
    );
    discord
        .on_message(GM, "Add to the story", &proxied)
        .shows("as Lola's post");
    discord
        .on_message(GM, "Add to the story", &proxied)
        .shows("as Lola's post");
    assert_eq!(kept(&discord), ["I never said that."]);
}
