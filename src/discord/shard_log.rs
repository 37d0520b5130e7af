//! This module reads serenity's log to learn what serenity reports nowhere else: some gateway close
//! codes, and that a shard is trying to connect.
//!
//! serenity stops by itself for close codes 4004, 4013 and 4014, but mishandles others. After 4003,
//! 4010 and 4011 it spins on the closed socket, after 4007 it resumes an invalid session, and after
//! 4012 it reconnects.

use std::{
    collections::HashMap,
    fmt::Debug,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use tokio::sync::mpsc;
use tracing::{Event, Level, Subscriber, field::Field};
use tracing_subscriber::{Layer, filter::filter_fn, layer::Context, registry::LookupSpan};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShardEvent {
    /// The bot must not reconnect, for the reason given.
    Fatal(&'static str),
    Resuming,
    /// The shard needs a new login, but serenity will not notice that.
    LoggedOut,
    /// The shard is waiting for its turn to log in.
    Queued,
    /// The shard could not connect, and will try again.
    Unreachable,
    /// The shard has logged in or resumed.
    Connected,
}

const LOG_PATTERNS: [(&str, ShardEvent); 10] = [
    (
        "Sent invalid shard data",
        ShardEvent::Fatal("Discord refused the shard numbers (4010)"),
    ),
    (
        "Shard has too many guilds",
        ShardEvent::Fatal("Discord wants more shards (4011); restart the bot"),
    ),
    (
        "unclean close 4012",
        ShardEvent::Fatal("Discord no longer speaks this gateway version (4012); upgrade the bot"),
    ),
    ("Sent no authentication", ShardEvent::LoggedOut),
    ("Sent invalid seq", ShardEvent::LoggedOut),
    ("Attempting to resume", ShardEvent::Resuming),
    ("Telling shard queuer to start shard", ShardEvent::Queued),
    ("Err starting shard", ShardEvent::Unreachable),
    ("Received Ready", ShardEvent::Connected),
    ("] Resumed", ShardEvent::Connected),
];
const SOURCES: [&str; 3] = [
    "serenity::gateway::shard",
    "serenity::gateway::bridge::shard_manager",
    "serenity::gateway::bridge::shard_queuer",
];

/// This receives the events found in serenity's log, each with its shard's number.
pub struct ShardLog(mpsc::UnboundedReceiver<(u32, ShardEvent)>, Arc<Addresses>);

struct Watcher(mpsc::UnboundedSender<(u32, ShardEvent)>, Arc<Addresses>);

/// This chooses the address that a shard connects to. Discord gives each session its own address
/// for resuming, but serenity has one address for everything. A shard logs that it is resuming just
/// before it reads that address, so the address is swapped when that line is logged.
#[derive(Default)]
pub struct Addresses {
    /// This holds the address for a new login, and the shared string that serenity reads.
    login: OnceLock<(String, Arc<tokio::sync::Mutex<String>>)>,
    resume: Mutex<HashMap<u32, String>>,
}

impl Addresses {
    pub fn log_in_at(&self, address: String, serenitys: Arc<tokio::sync::Mutex<String>>) {
        self.login.set((address, serenitys)).ok();
    }

    pub fn resume_at(&self, shard: u32, address: String) {
        self.resume
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(shard, address);
    }

    fn switch_for(&self, shard: u32, sign: ShardEvent) {
        let Some((login, serenitys)) = self.login.get() else {
            return;
        };
        let resume = self.resume.lock().unwrap_or_else(PoisonError::into_inner);
        // A resume address is used only if it has the login address's scheme. Otherwise a local
        // proxy that passes on Discord's own address would be bypassed.
        let is_alike = |address: &&String| address.split(':').next() == login.split(':').next();
        let address = resume
            .get(&shard)
            .filter(|_| sign == ShardEvent::Resuming)
            .filter(is_alike)
            .unwrap_or(login);
        if let Ok(mut serenitys) = serenitys.try_lock() {
            serenitys.clone_from(address);
        }
    }
}

impl ShardLog {
    pub fn watch<S: Subscriber + for<'a> LookupSpan<'a>>() -> (Self, impl Layer<S>) {
        let (sender, receiver) = mpsc::unbounded_channel();
        let of_shards = filter_fn(|it| {
            it.is_event() && *it.level() <= Level::DEBUG && SOURCES.contains(&it.target())
        });
        let addresses = Arc::<Addresses>::default();
        (
            Self(receiver, addresses.clone()),
            Watcher(sender, addresses).with_filter(of_shards.with_max_level_hint(Level::DEBUG)),
        )
    }

    pub fn addresses(&self) -> Arc<Addresses> {
        self.1.clone()
    }

    pub async fn next(&mut self) -> Option<(u32, ShardEvent)> {
        self.0.recv().await
    }
}

/// Recognises a line of serenity's log. In every line of interest, the first number is the shard's.
fn parse_line(line: &str) -> Option<(u32, ShardEvent)> {
    let sign = LOG_PATTERNS
        .into_iter()
        .find(|(words, _)| line.contains(words))?
        .1;
    Some((
        line.split(|c: char| !c.is_ascii_digit())
            .find_map(|number| number.parse().ok())?,
        sign,
    ))
}

impl<S: Subscriber> Layer<S> for Watcher {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        event.record(&mut |_: &Field, value: &dyn Debug| {
            let Some((shard, sign)) = parse_line(&format!("{value:?}")) else {
                return;
            };
            self.1.switch_for(shard, sign);
            self.0.send((shard, sign)).ok();
            if matches!(sign, ShardEvent::Fatal(_)) {
                halt_shard();
            }
        });
    }
}

/// Blocks the calling shard for ever. The fatal warning is logged from the shard's own task, and
/// there is no other chance to stop that task. The process is about to exit, and must not wait for
/// this thread.
fn halt_shard() -> ! {
    tokio::task::block_in_place(|| {
        loop {
            std::thread::park();
        }
    })
}
