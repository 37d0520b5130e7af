//! These tests check the stand-in itself, to prove that it does reject what Discord would reject.
//! Serenity's HTTP client takes the bot's place.

use serde_json::{Value, json};
use serenity::all::{ActionRowComponent, CreateAttachment, Http, HttpBuilder};

use super::{Discord, Interaction, SAM, TOKEN, limits::Breaches};

fn respond(
    discord: &Discord,
    interaction: &Interaction,
    data: Value,
    files: Vec<CreateAttachment>,
) -> bool {
    let proxy = discord.shared.lock().url("http");
    // With its rate limiter on, serenity would ignore the proxy.
    let http: Http = HttpBuilder::new(TOKEN)
        .proxy(proxy)
        .ratelimiter_disabled(true)
        .build();
    let id = interaction.id().parse().unwrap();
    let token = interaction.token();
    let response = json!({ "type": 4, "data": data });
    discord
        .runtime
        .block_on(http.create_interaction_response(id, &token, &response, files))
        .is_ok()
}

#[test]
#[should_panic(expected = "may not arrive within the 3 seconds")]
fn a_file_in_a_first_response_is_a_breach() {
    let discord = Discord::without_bot();
    let interaction = Interaction::stale_command(SAM, "map", None);
    discord.send(&interaction);
    let message = json!({ "content": "The map", "allowed_mentions": {} });
    assert!(!respond(
        &discord,
        &interaction,
        message,
        vec![CreateAttachment::bytes("PNG", "map.png")]
    ));
}

#[test]
#[should_panic(expected = "allowed_mentions is missing")]
fn a_breach_fails_a_test_that_does_not_check_for_it() {
    let discord = Discord::without_bot();
    let interaction = Interaction::stale_command(SAM, "map", None);
    discord.send(&interaction);
    assert!(!respond(
        &discord,
        &interaction,
        json!({ "content": "@everyone" }),
        Vec::new()
    ));
}

#[test]
fn serenity_reads_a_submitted_form() {
    let form = Interaction::form(SAM.in_dm(), "say", &[("text", "It was raining.")]);
    let read: serenity::all::Interaction = serde_json::from_value(form.payload).unwrap();
    let data = read.modal_submit().unwrap().data;
    let ActionRowComponent::InputText(input) = &data.components[0].components[0] else {
        panic!("{data:?}")
    };
    assert_eq!(
        (data.custom_id.as_str(), input.value.as_deref()),
        ("say", Some("It was raining."))
    );
}

fn breaches(mut message: Value) -> Vec<String> {
    if message["allowed_mentions"].is_null() {
        message["allowed_mentions"] = json!({ "parse": [] });
    }
    let mut breaches = Breaches::default();
    breaches.new_message(&message, &[]);
    breaches.0
}

/// Returns text that is `length` UTF-16 units long but has fewer characters, to test how length is
/// counted.
fn text_of_length(length: usize) -> String {
    "🎲".repeat(length / 2) + &"a".repeat(length % 2)
}

fn row(ids: impl IntoIterator<Item = usize>) -> Value {
    let button = |id: usize| json!({ "type": 2, "label": "Go", "custom_id": id.to_string() });
    json!({ "type": 1, "components": Value::from_iter(ids.into_iter().map(button)) })
}

#[test]
fn a_message_passes_at_each_limit_and_fails_one_past_it() {
    let holds_at = |limit: usize, message: &dyn Fn(usize) -> Value| {
        assert_eq!(breaches(message(limit)), [""; 0]);
        assert_eq!(breaches(message(limit + 1)).len(), 1, "{limit}");
    };
    let embed = |embed: Value| json!({ "embeds": [embed] });
    let control =
        |control: Value| json!({ "components": [{ "type": 1, "components": [control] }] });
    holds_at(2000, &|n| json!({ "content": text_of_length(n) }));
    holds_at(4096, &|n| {
        embed(json!({ "description": text_of_length(n) }))
    });
    holds_at(1024, &|n| {
        embed(json!({ "fields": [{ "name": "a", "value": text_of_length(n) }] }))
    });
    holds_at(25, &|n| {
        embed(json!({ "fields": vec![json!({ "name": "a", "value": "b" }); n] }))
    });
    holds_at(
        6000,
        &|n| json!({ "embeds": [{ "description": text_of_length(4000) }, { "description": text_of_length(n - 4000) }] }),
    );
    holds_at(5, &|n| json!({ "components": [row(0..n)] }));
    holds_at(
        5,
        &|n| json!({ "components": Value::from_iter((0..n).map(|id| row([id]))) }),
    );
    holds_at(80, &|n| {
        control(json!({ "type": 2, "label": text_of_length(n), "custom_id": "a" }))
    });
    holds_at(100, &|n| {
        control(json!({ "type": 2, "label": "a", "custom_id": text_of_length(n) }))
    });
    let card = |parts: Vec<Value>| json!({ "flags": 1 << 15, "components": parts });
    let text = |content: String| json!({ "type": 10, "content": content });
    holds_at(40, &|n| card(vec![text(text_of_length(1)); n]));
    holds_at(4000, &|n| {
        card(vec![
            text(text_of_length(2000)),
            text(text_of_length(n - 2000)),
        ])
    });
    holds_at(10_000, &|n| {
        card(vec![text("雨".repeat(3333) + &"a".repeat(n - 9999))])
    });
    holds_at(25, &|n| {
        let entries =
            Value::from_iter((0..n).map(|at| json!({ "label": "a", "value": at.to_string() })));
        control(json!({ "type": 3, "custom_id": "a", "options": entries }))
    });
}

#[test]
fn a_repeated_id_an_empty_message_and_parsed_mentions_are_breaches() {
    assert_eq!(
        breaches(json!({ "components": [row([1]), row([1])] })),
        ["custom_id: `1` is repeated"]
    );
    assert_eq!(
        breaches(json!({ "content": " " })),
        ["the message is empty"]
    );
    assert_eq!(
        breaches(json!({ "content": "a", "allowed_mentions": { "parse": ["users"] } })).len(),
        1
    );
}
