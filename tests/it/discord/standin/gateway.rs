//! The WebSocket: hello, heartbeats, logging in, resuming and events.

use axum::{
    extract::{
        State, WebSocketUpgrade,
        ws::{CloseFrame, Message, WebSocket},
    },
    response::Response,
};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::{APPLICATION, TOKEN, body::text, caller::user, state::Shared};

const DISPATCH: u64 = 0;
const HEARTBEAT: u64 = 1;
const IDENTIFY: u64 = 2;
const RESUME: u64 = 6;
const INVALID_SESSION: u64 = 9;
const HELLO: u64 = 10;
const HEARTBEAT_ACK: u64 = 11;
const AUTHENTICATION_FAILED: u16 = 4004;

pub struct Gateway {
    /// Dropping it cuts the connection, with no close frame.
    pub connection: Option<UnboundedSender<Message>>,
    pub refusal: Option<u16>,
    pub logins_left: u32,
    pub connections: usize,
    pub identifies: usize,
    pub resumes: usize,
    sequence: u64,
    /// The interactions of this session.
    history: Vec<Value>,
}

impl Gateway {
    pub fn new() -> Self {
        Self {
            connection: None,
            refusal: None,
            logins_left: 1000,
            connections: 0,
            identifies: 0,
            resumes: 0,
            sequence: 0,
            history: Vec::new(),
        }
    }

    pub fn dispatch(&mut self, interaction: Value) {
        let event = self.event("INTERACTION_CREATE", interaction);
        self.history.push(event);
    }

    pub fn close(&mut self, code: u16) {
        if let Some(connection) = &self.connection {
            connection.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))).ok();
        }
    }

    fn send(&self, frame: &Value) {
        if let Some(connection) = &self.connection {
            connection.send(Message::text(frame.to_string())).ok();
        }
    }

    fn event(&mut self, name: &str, data: Value) -> Value {
        self.sequence += 1;
        let event = json!({ "op": DISPATCH, "s": self.sequence, "t": name, "d": data });
        self.send(&event);
        event
    }

    fn session(&self) -> String {
        format!("session-{}", self.identifies)
    }

    fn receive(&mut self, frame: &Value, url: &str) {
        let (op, data) = (frame["op"].as_u64(), &frame["d"]);
        let wrong_token = text(&data["token"]).trim_start_matches("Bot ") != TOKEN;
        self.identifies += usize::from(op == Some(IDENTIFY));
        match (op, self.refusal.or(wrong_token.then_some(AUTHENTICATION_FAILED))) {
            (Some(HEARTBEAT), _) => self.send(&json!({ "op": HEARTBEAT_ACK })),
            (Some(IDENTIFY | RESUME), Some(code)) => self.close(code),
            (Some(IDENTIFY), None) => {
                (self.sequence, self.history) = (0, Vec::new());
                let ready = json!({
                    "v": 10,
                    "session_id": self.session(),
                    "resume_gateway_url": url,
                    "user": user(APPLICATION),
                    "application": { "id": APPLICATION.to_string(), "flags": 0 },
                    "guilds": [],
                });
                self.event("READY", ready);
            }
            // An event may come twice, so this replays the whole session, not only what was missed.
            (Some(RESUME), None) if data["session_id"] == self.session() => {
                self.history.iter().for_each(|event| self.send(event));
                self.event("RESUMED", json!({}));
                self.resumes += 1;
            }
            (Some(RESUME), None) => self.send(&json!({ "op": INVALID_SESSION, "d": false })),
            _ => {}
        }
    }
}

pub async fn upgrade(State(shared): State<Shared>, request: WebSocketUpgrade) -> Response {
    shared.lock().gateway.connections += 1;
    request.on_upgrade(|socket| serve(shared, socket))
}

async fn serve(shared: Shared, mut socket: WebSocket) {
    let (connection, mut outbox) = unbounded_channel();
    let url = {
        let mut state = shared.lock();
        state.gateway.connection = Some(connection);
        state.gateway.send(&json!({ "op": HELLO, "d": { "heartbeat_interval": 45_000 } }));
        state.url("ws")
    };
    loop {
        tokio::select! {
            frame = outbox.recv() => {
                let Some(frame) = frame else { return };
                // After a failed write, the read that follows ends the loop.
                socket.send(frame).await.ok();
            }
            frame = socket.recv() => match frame {
                Some(Ok(Message::Text(frame))) => match serde_json::from_str(&frame) {
                    Ok(frame) => shared.lock().gateway.receive(&frame, &url),
                    Err(error) => shared.lock().breaches.push(format!("a gateway frame: {error}")),
                },
                Some(Ok(_)) => {}
                _ => return,
            },
        }
    }
}
