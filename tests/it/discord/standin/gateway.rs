//! This module serves Discord's gateway WebSocket. It handles heartbeats, logins and resumes, and
//! sends each event to the right shard.

use std::collections::{BTreeMap, BTreeSet};

use axum::{
    extract::{
        State, WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket},
    },
    response::Response,
};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::{APPLICATION, TOKEN, body::text, caller::user, servers, state::Shared};

const DISPATCH: u64 = 0;
const HEARTBEAT: u64 = 1;
const IDENTIFY: u64 = 2;
const RESUME: u64 = 6;
const INVALID_SESSION: u64 = 9;
const HELLO: u64 = 10;
const HEARTBEAT_ACK: u64 = 11;
const AUTHENTICATION_FAILED: u16 = 4004;
const GUILDS: u64 = 1;

/// Frames sent here go out on the socket. Dropping the last clone cuts the connection without a
/// close frame.
type Connection = UnboundedSender<Message>;

fn send(connection: &Connection, frame: String) {
    connection.send(Message::text(frame)).ok();
}

fn close(connection: &Connection, code: u16) {
    connection
        .send(Message::Close(Some(CloseFrame {
            code,
            reason: "".into(),
        })))
        .ok();
}

#[derive(Default)]
pub struct Session {
    pub connection: Option<Connection>,
    pub shard: u64,
    pub shards: u64,
    /// The bot asked for the GUILDS intent, so it is told when it joins or leaves a server.
    has_guilds_intent: bool,
    name: String,
    sequence: u64,
    /// These interaction frames are sent again when the session resumes.
    history: Vec<String>,
}

impl Session {
    fn serves(&self, server: u64) -> bool {
        (server >> 22) % self.shards == self.shard
    }

    /// Sends an event if the session is connected, and returns the frame either way. `data` must
    /// display as JSON.
    pub fn event(&mut self, name: &str, data: impl std::fmt::Display) -> String {
        self.sequence += 1;
        let frame = format!(
            r#"{{"op":{DISPATCH},"s":{},"t":"{name}","d":{data}}}"#,
            self.sequence
        );
        self.connection
            .iter()
            .for_each(|connection| send(connection, frame.clone()));
        frame
    }
}

#[derive(Default)]
pub struct Gateway {
    /// The key is the shard's number.
    pub sessions: BTreeMap<u64, Session>,
    /// The bot is a member of these servers.
    pub servers: BTreeSet<u64>,
    pub shards_advised: u32,
    /// If this is set, every login and resume is closed with this code.
    pub refusal: Option<u16>,
    pub handshakes_to_hang: usize,
    pub logins_left: u32,
    pub connections: usize,
    pub identifies: usize,
    pub resumes: usize,
}

impl Gateway {
    pub fn new() -> Self {
        Self {
            shards_advised: 1,
            logins_left: 1000,
            ..Self::default()
        }
    }

    /// Returns the session of the shard that serves a server. A DM counts as server 0.
    pub fn session_of(&mut self, server: u64) -> Option<&mut Session> {
        self.sessions
            .values_mut()
            .find(|session| session.serves(server))
    }

    pub fn dispatch(&mut self, interaction: &Value) {
        if let Some(session) = self.session_of(text(&interaction["guild_id"]).parse().unwrap_or(0))
        {
            let frame = session.event("INTERACTION_CREATE", interaction);
            session.history.push(frame);
        }
    }

    pub fn send_server_event(&mut self, server: u64, name: &str, data: &Value) {
        if let Some(session) = self
            .session_of(server)
            .filter(|session| session.has_guilds_intent)
        {
            session.event(name, data);
        }
    }

    pub fn close(&mut self, code: u16) {
        self.sessions
            .values()
            .flat_map(|it| &it.connection)
            .for_each(|connection| close(connection, code));
    }

    /// Handles a frame from the bot. Returns whether the connection belongs to a session as a
    /// result.
    fn receive(&mut self, frame: &Value, from: &Connection, url: &str) -> bool {
        let op = frame["op"].as_u64();
        let data = &frame["d"];
        let wrong_token = text(&data["token"]).trim_start_matches("Bot ") != TOKEN;
        self.identifies += usize::from(op == Some(IDENTIFY));
        match (
            op,
            self.refusal
                .or(wrong_token.then_some(AUTHENTICATION_FAILED)),
        ) {
            (Some(HEARTBEAT), _) => send(from, json!({ "op": HEARTBEAT_ACK }).to_string()),
            (Some(IDENTIFY | RESUME), Some(code)) => close(from, code),
            (Some(IDENTIFY), None) => {
                self.identify(data, from, url);
                return true;
            }
            (Some(RESUME), None) if self.resume(data, from) => return true,
            (Some(RESUME), None) => send(
                from,
                json!({ "op": INVALID_SESSION, "d": false }).to_string(),
            ),
            _ => {}
        }
        false
    }

    fn identify(&mut self, data: &Value, from: &Connection, url: &str) {
        let mut session = Session {
            connection: Some(from.clone()),
            shard: data["shard"][0].as_u64().unwrap_or(0),
            shards: data["shard"][1].as_u64().unwrap_or(1),
            has_guilds_intent: data["intents"]
                .as_u64()
                .is_some_and(|intents| intents & GUILDS != 0),
            name: format!("session-{}", self.identifies),
            ..Session::default()
        };
        let server_ids: Vec<u64> = self
            .servers
            .iter()
            .copied()
            .filter(|&server| session.serves(server))
            .collect();
        let ready = json!({
            "v": 10,
            "session_id": session.name,
            "resume_gateway_url": format!("{url}/resume"),
            "shard": [session.shard, session.shards],
            "user": user(APPLICATION),
            "application": { "id": APPLICATION.to_string(), "flags": 0 },
            "guilds": server_ids.iter().copied().map(servers::unavailable).collect::<Value>(),
        });
        session.event("READY", ready);
        self.sessions.insert(session.shard, session);
        server_ids
            .into_iter()
            .for_each(|it| self.send_server_event(it, "GUILD_CREATE", &servers::server_object(it)));
    }

    /// Resumes a session, or returns false if it is unknown. Discord may send an event twice, so
    /// this replays all the session's interactions and not only those that were missed.
    fn resume(&mut self, data: &Value, from: &Connection) -> bool {
        let Some(session) = self
            .sessions
            .values_mut()
            .find(|it| data["session_id"] == it.name)
        else {
            return false;
        };
        session.connection = Some(from.clone());
        session
            .history
            .iter()
            .for_each(|frame| send(from, frame.clone()));
        session.event("RESUMED", "{}");
        self.resumes += 1;
        true
    }
}

pub async fn upgrade(
    State(shared): State<Shared>,
    uri: axum::http::Uri,
    request: WebSocketUpgrade,
) -> Response {
    let hangs = {
        let gateway = &mut shared.lock().gateway;
        gateway.connections += 1;
        gateway
            .handshakes_to_hang
            .checked_sub(1)
            .map(|left| gateway.handshakes_to_hang = left)
            .is_some()
    };
    if hangs {
        std::future::pending::<()>().await;
    }
    request.on_upgrade(move |socket| serve(shared, socket, uri.path() == "/resume"))
}

async fn serve(shared: Shared, mut socket: WebSocket, is_for_resuming: bool) {
    let (connection, mut outbox) = unbounded_channel();
    send(
        &connection,
        json!({ "op": HELLO, "d": { "heartbeat_interval": 45_000 } }).to_string(),
    );
    let url = shared.lock().url("ws");
    // After login only the session keeps the sender alive, so a test can cut the connection by
    // dropping it.
    let weak = connection.downgrade();
    let mut until_login = Some(connection);
    loop {
        tokio::select! {
            frame = outbox.recv() => {
                let Some(frame) = frame else { return };
                // A failed write is ignored, because the next read fails too and ends the loop.
                socket.send(frame).await.ok();
            }
            frame = socket.recv() => match (frame, weak.upgrade()) {
                (Some(Ok(Message::Text(frame))), Some(from)) => match serde_json::from_str::<Value>(&frame) {
                    Ok(frame) => {
                        if frame["op"] == RESUME && !is_for_resuming {
                            shared.lock().breaches.push("a resume at the address for logging in".to_owned());
                        }
                        let taken_over = shared.lock().gateway.receive(&frame, &from, &url);
                        until_login.take_if(|_| taken_over);
                    }
                    Err(error) => shared.lock().breaches.push(format!("a gateway frame: {error}")),
                },
                (Some(Ok(_)), _) => {}
                _ => return,
            },
        }
    }
}
