//! This module sends commands in bulk for the benchmarks. The stand-in neither checks nor stores
//! their replies, so its memory does not grow over a million commands.

use std::time::{Duration, Instant};

use axum::{
    Json,
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::json;
use tokio::sync::oneshot;

use super::{
    Caller, Control, Discord, Interaction, Message,
    body::Body,
    servers::server,
    state::{Shared, TIMEOUT, snowflake},
    typing,
};

/// The token of every bulk command starts with this prefix.
const TOKEN_PREFIX: &str = "load-";
/// This number stands for the server's id in a prepared payload. The next two numbers stand for the
/// channel and the user.
const PLACEHOLDER_ID: u64 = 1_111_111_111_111_111_110;
const DEFERRAL: u64 = 5;

/// This is an interaction that is serialised once, and can then be sent many times in any server.
#[derive(Clone)]
pub struct BulkCommand {
    shared: Shared,
    id: String,
    payload: String,
}

pub struct TimedReply {
    pub reply: Message,
    /// This is the time until the real reply arrived. A deferral does not count.
    pub delay: Duration,
}

pub type Listener = oneshot::Sender<Message>;

fn placeholder_user() -> Caller {
    Caller::user(PLACEHOLDER_ID + 2)
        .in_server(PLACEHOLDER_ID)
        .admin()
}

impl Discord {
    pub fn prepare(&self, line: &str) -> BulkCommand {
        self.prepare_from(self.command(placeholder_user(), line))
    }

    /// Prepares a press of a button from the reply to a bulk command.
    pub fn prepare_press(&self, mut button: Control) -> BulkCommand {
        button.message.channel = placeholder_user().channel;
        self.prepare_from(Interaction::press(placeholder_user(), &button))
    }

    /// Prepares an autocomplete request for the last option in the line.
    pub fn prepare_typing(&self, line: &str) -> BulkCommand {
        self.prepare_from(Interaction::autocomplete(
            placeholder_user(),
            typing::unfinished(&self.commands(), line),
        ))
    }

    fn prepare_from(&self, mut command: Interaction) -> BulkCommand {
        command.payload["token"] = format!("{TOKEN_PREFIX}{}", command.id()).into();
        BulkCommand {
            shared: self.shared.clone(),
            id: command.id().to_owned(),
            payload: command.payload.to_string(),
        }
    }

    /// Runs a future on the stand-in's runtime, and waits for its result.
    pub fn block_on<T: Send + 'static>(&self, work: impl Future<Output = T> + Send + 'static) -> T {
        self.runtime.block_on(self.runtime.spawn(work)).unwrap()
    }
}

impl BulkCommand {
    /// Sends the command in the server with this number, from a user who has Manage Server. It is
    /// sent immediately, and the future only waits for the reply.
    pub fn send(&self, number: u64) -> impl Future<Output = TimedReply> + use<> {
        let id = snowflake();
        let server = server(number);
        let (listener, reply) = oneshot::channel();
        let payload = (0..3).fold(
            self.payload.replace(&self.id, &id.to_string()),
            |payload, offset| {
                payload.replace(
                    &(PLACEHOLDER_ID + offset).to_string(),
                    &(server + offset).to_string(),
                )
            },
        );
        let mut state = self.shared.lock();
        state.listeners.insert(id, listener);
        let started = Instant::now();
        state
            .gateway
            .session_of(server)
            .expect("its shard has not logged in")
            .event("INTERACTION_CREATE", payload);
        async move {
            let reply = tokio::time::timeout(10 * TIMEOUT, reply)
                .await
                .expect("no reply came")
                .unwrap();
            TimedReply {
                reply,
                delay: started.elapsed(),
            }
        }
    }
}

/// Answers a request that belongs to a bulk command. For any other request it returns the body as
/// the error.
pub(super) fn serve(shared: &Shared, path: &str, mut body: Body) -> Result<Response, Body> {
    let Some(id) = path
        .split('/')
        .find_map(|part| part.strip_prefix(TOKEN_PREFIX)?.parse().ok())
    else {
        return Err(body);
    };
    let is_callback = path.ends_with("/callback");
    let is_placeholder = body.json["type"] == DEFERRAL || body.json["content"] == "Done.";
    if is_callback {
        body.json = body.json["data"].take();
    }
    let message = Message::new(1, Some(TOKEN_PREFIX), body);
    let response = if is_callback && !message.labels().is_empty() {
        Json(json!({ "resource": { "message": message.payload() } })).into_response()
    } else if is_callback {
        StatusCode::NO_CONTENT.into_response()
    } else {
        Json(message.payload()).into_response()
    };
    if !is_placeholder && let Some(listener) = shared.lock().listeners.remove(&id) {
        listener.send(message).ok();
    }
    Ok(response)
}
