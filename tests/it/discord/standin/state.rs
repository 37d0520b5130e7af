//! This module holds the stand-in's state, which its server and the test share, and lets a test
//! wait for that state to change.

use std::{
    collections::{HashMap, VecDeque},
    net::SocketAddr,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering},
    },
    time::{Duration, Instant},
};

use serde_json::Value;

use super::{
    Caller, Fault, Interaction, Message, Route, body::Body, gateway::Gateway, limits::Breaches,
    load::Listener, uploads::Upload, webhooks::Webhook,
};

/// A wait gives up after this long. Only a failing test should reach the limit.
pub const TIMEOUT: Duration = Duration::from_secs(45);

/// Polls `found` until it returns a value. On a timeout it panics with a message that names `what`.
#[track_caller]
pub fn until<T>(what: &str, mut found: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = found() {
            return found;
        }
        assert!(started.elapsed() < TIMEOUT, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Returns a new id with as many digits as a real one, since the bot puts ids into fields of
/// limited length.
pub fn snowflake() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1_500_000_000_000_000_000);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// An exchange is Discord's record of one interaction and of how the bot responded.
pub struct Exchange {
    pub caller: Caller,
    pub payload: Value,
    /// This is the initial response. Discord accepts only one.
    pub response: Option<Value>,
    /// Once this is set, every attempt to respond fails with this fault.
    pub lasting_fault: Option<Fault>,
    /// This counts the bot's attempts to respond, including those that failed.
    pub tries: usize,
    /// This is the message whose control was pressed, as this interaction redrew it.
    pub redrawn: Option<Message>,
}

impl Exchange {
    pub fn new(interaction: &Interaction) -> Self {
        Self {
            caller: interaction.caller,
            payload: interaction.payload.clone(),
            response: None,
            lasting_fault: None,
            tries: 0,
            redrawn: None,
        }
    }
}

pub struct State {
    /// This holds the start of the current rate-limit window for webhook posts, and the number of
    /// posts in it.
    pub webhook_posts: Option<(std::time::Instant, i32)>,
    address: SocketAddr,
    pub application: Value,
    pub commands: Vec<Value>,
    pub emoji: Vec<Value>,
    /// This records when each route last answered 429.
    pub rate_limited_at: HashMap<Route, Instant>,
    /// The key is the interaction's token.
    pub exchanges: HashMap<String, Exchange>,
    /// Each entry waits for the reply to a bulk command. The key is the interaction's id.
    pub listeners: HashMap<u64, Listener>,
    pub messages: Vec<Message>,
    pub webhooks: Vec<Webhook>,
    /// The key is the attachment's id.
    pub uploads: HashMap<String, Upload>,
    pub gateway: Gateway,
    pub faults: HashMap<Route, VecDeque<Fault>>,
    /// This lists the route and response status of each request, in order.
    pub served: Vec<(Route, u16)>,
    /// Each entry describes a rule of Discord's that the bot broke. Any entry fails the test.
    pub breaches: Vec<String>,
}

impl State {
    pub fn url(&self, scheme: &str) -> String {
        format!("{scheme}://{}", self.address)
    }

    pub fn message(&mut self, id: u64) -> Option<&mut Message> {
        self.messages.iter_mut().find(|message| message.id == id)
    }

    /// Applies an edit and checks the resulting message. If the edit is made through an
    /// interaction, `token` is that interaction's token.
    pub fn edit(&mut self, id: u64, token: &str, body: Body) -> Result<Value, Fault> {
        let redraws = body.json["flags"].is_u64();
        let message = self.message(id).ok_or(Fault::MessageGone)?;
        message.edit(body);
        let message = message.clone();
        let mut breaches = Breaches::default();
        breaches.whole_message(&message.body, &message.files);
        self.breaches.extend(breaches.0);
        if let Some(exchange) = self
            .exchanges
            .get_mut(token)
            .filter(|_| redraws && message.token.as_deref() != Some(token))
        {
            exchange.redrawn = Some(message.clone());
        }
        Ok(message.payload())
    }

    pub fn replies(&mut self, token: &str) -> impl Iterator<Item = &mut Message> {
        self.messages
            .iter_mut()
            .filter(move |message| message.token.as_deref() == Some(token))
    }

    /// Returns the caller of every interaction so far. The stand-in knows of channels and their
    /// permissions only from these callers.
    pub fn callers(&self) -> impl Iterator<Item = Caller> {
        self.exchanges.values().map(|it| it.caller)
    }

    pub fn lacks_access(&self, channel: u64) -> bool {
        self.callers()
            .any(|it| it.channel == channel && !(it.bot_is_present && it.bot_can_post))
    }

    pub fn assert_no_breach(&self) {
        assert!(
            self.breaches.is_empty(),
            "the bot broke Discord's rules: {:#?}",
            self.breaches
        );
    }
}

#[derive(Clone)]
pub struct Shared(Arc<Mutex<State>>);

impl Shared {
    pub fn new(address: SocketAddr) -> Self {
        Self(Arc::new(Mutex::new(State {
            address,
            application: super::application::initial(),
            commands: Vec::new(),
            emoji: Vec::new(),
            rate_limited_at: HashMap::new(),
            exchanges: HashMap::new(),
            listeners: HashMap::new(),
            messages: Vec::new(),
            webhooks: Vec::new(),
            webhook_posts: None,
            uploads: HashMap::new(),
            gateway: Gateway::new(),
            faults: HashMap::new(),
            served: Vec::new(),
            breaches: Vec::new(),
        })))
    }

    /// Locks the state even if the mutex is poisoned, so that a failed test can still print it.
    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[track_caller]
    pub fn until<T>(&self, what: &str, mut found: impl FnMut(&mut State) -> Option<T>) -> T {
        until(what, || {
            let mut state = self.lock();
            state.assert_no_breach();
            found(&mut state)
        })
    }
}
