//! This module serves Discord's HTTP API. It checks each request against Discord's rules, applies
//! any fault that the test has queued, and otherwise carries the request out.

use axum::{
    Json,
    extract::{
        Request, {self},
    },
    http::{StatusCode, header::AUTHORIZATION},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use super::{
    APPLICATION, Fault, Message, Route, TOKEN, application,
    body::{Body, list, text},
    faults::RATE_LIMIT,
    interaction::{AUTOCOMPLETE, COMMAND, COMPONENT, FORM},
    limits::Breaches,
    load, servers,
    state::{Shared, State, snowflake},
    webhooks,
};

/// This constant and the next five are Discord's types of interaction response.
const MESSAGE: u64 = 4;
const DEFERRAL: u64 = 5;
const SILENT_DEFERRAL: u64 = 6;
const UPDATE: u64 = 7;
const CHOICES: u64 = 8;
const MODAL: u64 = 9;
/// Discord allows this many follow-ups to an interaction in a server that the bot is not in.
const USER_INSTALL_FOLLOW_UPS: usize = 5;

/// An API request gives a JSON body or a fault. `Null` is sent as 204 No Content.
pub type Outcome = Result<Value, Fault>;

/// This is a request whose method and path matched a known route.
struct Call<'a> {
    route: Route,
    /// Depending on the route, this is an interaction's token, the id of a server, channel or
    /// webhook, or empty.
    owner: &'a str,
    /// Depending on the route, this is a message's id, `@original`, an interaction's id, a
    /// webhook's token, or empty.
    item: &'a str,
    thread: Option<u64>,
    /// The bot asked for the new message to be returned, with `with_response=true`.
    wants_receipt: bool,
}

fn recognise<'a>(method: &str, path: &'a str, query: &str) -> Option<Call<'a>> {
    let ours = |id: &str| id == APPLICATION.to_string();
    let path: Vec<&str> = path.strip_prefix("/api/v10/")?.split('/').collect();
    let (route, owner, item) = match (method, path.as_slice()) {
        ("GET", ["gateway"] | ["gateway", "bot"]) => (Route::GatewayLookup, "", ""),
        ("GET", ["oauth2", "applications", "@me"] | ["applications", "@me"]) => {
            (Route::Application, "", "")
        }
        ("GET", ["guilds", server]) => (Route::ServerLookup, *server, ""),
        ("GET", ["applications", id, "commands"]) if ours(id) => (Route::CommandList, "", ""),
        ("PUT", ["applications", id, "commands"]) if ours(id) => (Route::Registration, "", ""),
        ("POST", ["interactions", id, token, "callback"]) => (Route::Callback, *token, *id),
        ("POST", ["webhooks", id, token]) if ours(id) => (Route::FollowUp, *token, ""),
        ("PATCH", ["webhooks", id, token, "messages", item]) if ours(id) => {
            (Route::ReplyEdit, *token, *item)
        }
        ("POST", ["channels", channel, "messages"]) => (Route::Post, *channel, ""),
        ("PATCH", ["channels", channel, "messages", item]) => (Route::MessageEdit, *channel, *item),
        ("DELETE", ["webhooks", id, token, "messages", item]) if ours(id) => {
            (Route::ReplyDeletion, *token, *item)
        }
        ("GET", ["webhooks", id, token, "messages", item]) if ours(id) => {
            (Route::ReplyLookup, *token, *item)
        }
        ("DELETE", ["channels", channel, "messages", item]) => {
            (Route::MessageDeletion, *channel, *item)
        }
        ("GET", ["applications", id, "emojis"]) if ours(id) => (Route::EmojiList, "", ""),
        ("POST", ["applications", id, "emojis"]) if ours(id) => (Route::EmojiUpload, "", ""),
        ("GET", ["channels", channel, "webhooks"]) => (Route::WebhookList, *channel, ""),
        ("POST", ["channels", channel, "webhooks"]) => (Route::WebhookCreation, *channel, ""),
        ("POST", ["webhooks", id, token]) => (Route::WebhookPost, *id, *token),
        ("PATCH", ["webhooks", id, _, "messages", item]) => (Route::WebhookEdit, *id, *item),
        ("DELETE", ["webhooks", id, _, "messages", item]) => (Route::WebhookDeletion, *id, *item),
        ("GET", ["channels", channel]) => (Route::ChannelLookup, *channel, ""),
        _ => return None,
    };
    let thread = query
        .split('&')
        .find_map(|pair| pair.strip_prefix("thread_id=")?.parse().ok());
    Some(Call {
        route,
        owner,
        item,
        thread,
        wants_receipt: query.contains("with_response=true"),
    })
}

pub async fn serve(extract::State(shared): extract::State<Shared>, request: Request) -> Response {
    let response = answer(shared, request).await;
    // `Fault::Hang` uses this status to mean that no response must ever be sent.
    if response.status() == StatusCode::GATEWAY_TIMEOUT {
        std::future::pending::<()>().await;
    }
    response
}

async fn answer(shared: Shared, request: Request) -> Response {
    let method = request.method().clone();
    let path = request.uri().path().to_owned();
    let query = request.uri().query().unwrap_or_default().to_owned();
    let signed = request
        .headers()
        .get(AUTHORIZATION)
        .is_some_and(|it| *it == format!("Bot {TOKEN}"));
    let body = match Body::read(request)
        .await
        .map(|body| load::serve(&shared, &path, body))
    {
        Ok(Ok(response)) => return response,
        Ok(Err(body)) => Ok(body),
        Err(error) => Err(error),
    };
    let mut state = shared.lock();
    let Some(call) = recognise(method.as_str(), &path, &query) else {
        state
            .breaches
            .push(format!("{method} {path}: the stand-in has no such route"));
        return StatusCode::NOT_FOUND.into_response();
    };
    let body = match body {
        Ok(body) => body,
        Err(error) => {
            // A killed bot may leave a request half sent, so only invalid JSON counts as a breach.
            let not_json = error.is::<serde_json::Error>();
            state
                .breaches
                .extend(not_json.then(|| format!("{method} {path}: {error}")));
            return Fault::Malformed.into_response();
        }
    };
    let breaches = breaches(&state, &call, &body);
    let outcome = if !breaches.is_empty() {
        state.breaches.extend(
            breaches
                .iter()
                .map(|breach| format!("{method} {path}: {breach}")),
        );
        Err(Fault::Malformed)
    } else if signed || call.route.has_token_in_path() {
        with_faults(&mut state, &call, body)
    } else {
        Err(Fault::BadToken)
    };
    let limit = (call.route == Route::WebhookPost).then(|| webhooks::count_post(&mut state));
    let mut response = match outcome {
        Ok(Value::Null) => StatusCode::NO_CONTENT.into_response(),
        outcome => outcome.map(Json).into_response(),
    };
    response.headers_mut().extend(limit.unwrap_or_default());
    state.served.push((call.route, response.status().as_u16()));
    response
}

fn breaches(state: &State, call: &Call, Body { json, files }: &Body) -> Vec<String> {
    let mut breaches = Breaches::default();
    let is_limited = state
        .rate_limited_at
        .get(&call.route)
        .is_some_and(|since| since.elapsed() < RATE_LIMIT);
    breaches.require(!is_limited, "it did not wait out a rate limit");
    breaches.require(
        call.route != Route::Callback || files.is_empty(),
        "a file may not arrive within the 3 seconds",
    );
    match call.route {
        Route::GatewayLookup
        | Route::Application
        | Route::CommandList
        | Route::ServerLookup
        | Route::ChannelLookup
        | Route::WebhookDeletion
        | Route::ReplyDeletion
        | Route::ReplyLookup
        | Route::MessageDeletion
        | Route::EmojiList
        | Route::WebhookList
        | Route::Download => {}
        Route::EmojiUpload => breaches.emoji(json),
        Route::WebhookCreation => breaches.webhook_name(&json["name"]),
        Route::WebhookPost => {
            breaches.webhook_name(&json["username"]);
            breaches.new_message(json, files);
        }
        Route::Registration => breaches.commands(json),
        Route::FollowUp | Route::Post => breaches.new_message(json, files),
        Route::ReplyEdit | Route::MessageEdit | Route::WebhookEdit => breaches.edit(json, files),
        Route::Callback => {
            let asked = state
                .exchanges
                .get(call.owner)
                .and_then(|it| it.payload["type"].as_u64());
            match (asked, json["type"].as_u64()) {
                (Some(COMMAND | COMPONENT | FORM), Some(MESSAGE)) => {
                    breaches.new_message(&json["data"], files)
                }
                (Some(COMMAND | COMPONENT | FORM), Some(DEFERRAL)) => {}
                (Some(COMPONENT | FORM), Some(SILENT_DEFERRAL)) => {}
                (Some(COMPONENT | FORM), Some(UPDATE)) => breaches.edit(&json["data"], files),
                (Some(COMMAND | COMPONENT), Some(MODAL)) => breaches.modal(&json["data"]),
                (Some(AUTOCOMPLETE), Some(CHOICES)) => breaches.choices(&json["data"]["choices"]),
                (asked, given) => breaches
                    .0
                    .push(format!("response {given:?} to interaction {asked:?}")),
            }
        }
    }
    breaches.0
}

fn with_faults(state: &mut State, call: &Call, body: Body) -> Outcome {
    if let Some(exchange) = state
        .exchanges
        .get_mut(call.owner)
        .filter(|_| call.route == Route::Callback)
    {
        exchange.tries += 1;
        if let Some(fault) = exchange.lasting_fault {
            return Err(fault);
        }
    }
    match state.faults.entry(call.route).or_default().pop_front() {
        None => carry_out(state, call, body),
        Some(Fault::ReceiptLost) => carry_out(state, call, body).and(Err(Fault::ReceiptLost)),
        Some(fault) => {
            if fault == Fault::RateLimited {
                state
                    .rate_limited_at
                    .insert(call.route, std::time::Instant::now());
            }
            if let (Fault::TooLate | Fault::AlreadyAnswered, Some(exchange)) =
                (fault, state.exchanges.get_mut(call.owner))
            {
                exchange.lasting_fault = Some(fault);
            }
            Err(fault)
        }
    }
}

fn carry_out(state: &mut State, call: &Call, body: Body) -> Outcome {
    match call.route {
        Route::GatewayLookup => {
            let remaining = state.gateway.logins_left;
            let limit = json!({ "total": 1000, "remaining": remaining, "reset_after": 3_600_000, "max_concurrency": 1 });
            Ok(
                json!({ "url": state.url("ws"), "shards": state.gateway.shards_advised, "session_start_limit": limit }),
            )
        }
        Route::Application => Ok(state.application.clone()),
        Route::ServerLookup => servers::look_up(state, call.owner),
        Route::CommandList => application::registered(state),
        Route::Registration => application::register(state, list(&body.json)),
        Route::Callback => respond(state, call, body),
        Route::FollowUp => follow_up(state, call.owner, body),
        Route::Post => post(state, call.owner.parse().or(Err(Fault::ChannelGone))?, body),
        Route::MessageEdit | Route::MessageDeletion
            if call.owner.parse().is_ok_and(|it| state.lacks_access(it)) =>
        {
            Err(Fault::NoAccess)
        }
        Route::ReplyEdit | Route::MessageEdit => {
            let &mut Message { id, webhook, .. } =
                target_message(state, call).ok_or(Fault::MessageGone)?;
            if call.route == Route::MessageEdit && webhook.is_some() {
                return Err(Fault::NotTheAuthor);
            }
            state.edit(id, call.owner, body)
        }
        Route::ReplyLookup => Ok(target_message(state, call)
            .ok_or(Fault::MessageGone)?
            .payload()),
        Route::ReplyDeletion | Route::MessageDeletion => {
            let id = target_message(state, call).ok_or(Fault::MessageGone)?.id;
            state.messages.retain(|message| message.id != id);
            Ok(Value::Null)
        }
        Route::EmojiList => Ok(json!({ "items": state.emoji })),
        Route::EmojiUpload => {
            let emoji = json!({ "id": snowflake().to_string(), "name": body.json["name"] });
            state.emoji.push(emoji.clone());
            Ok(emoji)
        }
        Route::WebhookList => webhooks::list(state, call.owner),
        Route::WebhookCreation => webhooks::create(state, call.owner),
        Route::WebhookPost => webhooks::post(state, (call.owner, call.item), call.thread, body),
        Route::WebhookEdit | Route::WebhookDeletion => {
            let message = call.item.parse().ok().and_then(|id| state.message(id));
            let id = message
                .filter(|it| it.webhook == call.owner.parse().ok())
                .ok_or(Fault::MessageGone)?
                .id;
            if call.route == Route::WebhookEdit {
                return state.edit(id, call.owner, body);
            }
            state.messages.retain(|message| message.id != id);
            Ok(Value::Null)
        }
        Route::ChannelLookup => Ok(json!({ "id": call.owner, "type": 0 })),
        Route::Download => panic!("files are not served by the API"),
    }
}

fn respond(state: &mut State, call: &Call, Body { json, files }: Body) -> Outcome {
    let exchange = state
        .exchanges
        .get_mut(call.owner)
        .filter(|it| it.payload["id"] == call.item);
    let exchange = exchange.ok_or(Fault::TooLate)?;
    if exchange.response.is_some() {
        return Err(Fault::AlreadyAnswered);
    }
    let channel = exchange.caller.channel;
    let source = source_of(&exchange.payload);
    let kind = json["type"].as_u64();
    let data = Body {
        json: json["data"].clone(),
        files,
    };
    let mut receipt = Value::Null;
    match kind {
        Some(MESSAGE | DEFERRAL) => {
            let message = Message::new(channel, Some(call.owner), data);
            let message = store_message(
                state,
                Message {
                    deferred: kind == Some(DEFERRAL),
                    ..message
                },
            );
            if call.wants_receipt {
                receipt = json!({ "resource": { "type": kind, "message": message } });
            }
        }
        Some(UPDATE) => drop(state.edit(source.ok_or(Fault::MessageGone)?, call.owner, data)?),
        _ => {}
    }
    state
        .exchanges
        .entry(call.owner.to_owned())
        .and_modify(|it| it.response = Some(json));
    Ok(receipt)
}

/// Returns the id of the message whose control was pressed.
fn source_of(interaction: &Value) -> Option<u64> {
    text(&interaction["message"]["id"]).parse().ok()
}

fn follow_up(state: &mut State, token: &str, body: Body) -> Outcome {
    let caller = state
        .exchanges
        .get(token)
        .filter(|it| it.response.is_some())
        .ok_or(Fault::WebhookGone)?
        .caller;
    // A follow-up replaces an empty deferral, and is private if the deferral was.
    let deferral = state
        .replies(token)
        .find(|message| message.is_thinking())
        .map(|it| it.id);
    if let Some(deferral) = deferral {
        return state.edit(deferral, token, body);
    }
    if !caller.bot_is_present && state.replies(token).count() > USER_INSTALL_FOLLOW_UPS {
        state
            .breaches
            .push("too many follow-ups in a server that the bot is not in".to_owned());
        return Err(Fault::Malformed);
    }
    Ok(store_message(
        state,
        Message::new(caller.channel, Some(token), body),
    ))
}

fn post(state: &mut State, channel: u64, body: Body) -> Outcome {
    if state.lacks_access(channel) {
        return Err(Fault::NoAccess);
    }
    let nonce =
        Some(&body.json["nonce"]).filter(|it| !it.is_null() && body.json["enforce_nonce"] == true);
    match state
        .messages
        .iter()
        .find(|message| Some(&message.body["nonce"]) == nonce)
    {
        Some(earlier) => Ok(earlier.payload()),
        None => Ok(store_message(state, Message::new(channel, None, body))),
    }
}

/// Stores a new message, and returns it as Discord's message object.
pub fn store_message(state: &mut State, message: Message) -> Value {
    let payload = message.payload();
    state.messages.push(message);
    payload
}

/// Finds the message that a request wants to read, edit or delete.
fn target_message<'a>(state: &'a mut State, call: &Call) -> Option<&'a mut Message> {
    if !call.route.has_token_in_path() {
        let message = state.message(call.item.parse().ok()?);
        return message.filter(|it| it.channel.to_string() == call.owner && !it.private);
    }
    let exchange = state.exchanges.get(call.owner)?;
    let id = match (call.item, exchange.response.as_ref()?["type"].as_u64()) {
        ("@original", Some(SILENT_DEFERRAL | UPDATE)) => source_of(&exchange.payload)?,
        ("@original", _) => state.replies(call.owner).next()?.id,
        (id, _) => id.parse().ok()?,
    };
    state.message(id)
}
