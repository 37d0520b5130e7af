//! Close codes after which the bot must not reconnect.
//!
//! serenity stops for 4004, 4013 and 4014. After 4010 and 4011 it spins on the closed socket, and
//! after 4012 it reconnects. It tells nobody but its log, so that is where they are read from.

use std::fmt::Debug;

use tokio::sync::mpsc;
use tracing::{Event, Level, Subscriber, field::Field};
use tracing_subscriber::{Layer, filter::filter_fn, layer::Context, registry::LookupSpan};

const FATAL: [(&str, &str); 3] = [
    ("Sent invalid shard data", "Discord refused the shard numbers (4010)"),
    ("Shard has too many guilds", "Discord wants more shards (4011); restart the bot"),
    ("unclean close 4012", "Discord no longer speaks this gateway version (4012); upgrade the bot"),
];

pub struct FatalCloses(mpsc::UnboundedReceiver<&'static str>);

struct Watcher(mpsc::UnboundedSender<&'static str>);

impl FatalCloses {
    pub fn watch<S: Subscriber + for<'a> LookupSpan<'a>>() -> (Self, impl Layer<S>) {
        let (sender, receiver) = mpsc::unbounded_channel();
        let shard_warnings = filter_fn(|it| {
            it.is_event() && *it.level() <= Level::WARN && it.target() == "serenity::gateway::shard"
        });
        (Self(receiver), Watcher(sender).with_filter(shard_warnings.with_max_level_hint(Level::WARN)))
    }

    pub async fn next(&mut self) -> &'static str {
        match self.0.recv().await {
            Some(why) => why,
            None => std::future::pending().await,
        }
    }
}

impl<S: Subscriber> Layer<S> for Watcher {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        event.record(&mut |_: &Field, value: &dyn Debug| {
            let message = format!("{value:?}");
            if let Some((_, why)) = FATAL.iter().find(|(sign, _)| message.contains(sign)) {
                self.0.send(why).ok();
                halt_shard();
            }
        });
    }
}

/// The warning is logged from the shard's own task, which gives no other chance to stop it.
/// The process is about to exit, and must not wait for this thread.
fn halt_shard() -> ! {
    tokio::task::block_in_place(|| {
        loop {
            std::thread::park();
        }
    })
}
