//! This module sets up logging, and keeps the Discord token out of the log.

use std::{
    io::{
        IsTerminal, Write, {self},
    },
    sync::OnceLock,
};

use tracing_subscriber::{
    EnvFilter, Layer, filter::filter_fn, layer::SubscriberExt, util::SubscriberInitExt,
};

use crate::{
    config::{BotToken, Config, LogFormat},
    discord::ShardLog,
    metrics::METRICS,
};

static TOKEN: OnceLock<BotToken> = OnceLock::new();
static FORMAT: OnceLock<LogFormat> = OnceLock::new();

fn redact(text: &str) -> String {
    TOKEN.get().map_or_else(
        || text.to_owned(),
        |token| text.replace(token.expose(), "[token]"),
    )
}

/// This writes to standard error with the token removed. It receives each event in one piece, so
/// the token cannot be split across writes.
struct Redacted;

impl Write for Redacted {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A failed write is ignored. The log may be on a full disk, and tracing would panic while
        // reporting the failure.
        io::stderr()
            .write_all(redact(&String::from_utf8_lossy(bytes)).as_bytes())
            .ok();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}

/// Writes the error that is ending the program, whatever the log's level.
pub fn fatal_error(error: &str) {
    let line = match FORMAT.get() {
        Some(LogFormat::Json) => {
            serde_json::json!({ "level": "ERROR", "message": error }).to_string()
        }
        _ => format!("noir-bot: {error}"),
    };
    Redacted.write_all((line + "\n").as_bytes()).ok();
}

pub fn start(config: &Config) -> anyhow::Result<ShardLog> {
    FORMAT.get_or_init(|| config.log_format);
    if let Some(token) = &config.token {
        TOKEN.get_or_init(|| token.clone());
    }
    // The WebSocket library traces frames in hex, where the token could not be found and removed.
    let no_frames = filter_fn(|it| {
        *it.level() <= tracing::Level::INFO
            || !(it.target() == "log" || it.target().contains("tungstenite"))
    });
    let printer = tracing_subscriber::fmt::layer().with_writer(|| Redacted);
    let printer = match config.log_format {
        LogFormat::Text => printer.with_ansi(io::stderr().is_terminal()).boxed(),
        LogFormat::Json => printer
            .json()
            .flatten_event(true)
            .with_span_list(false)
            .with_current_span(false)
            .boxed(),
    };
    let (shard_log, watcher) = ShardLog::watch();
    let printer = printer
        .with_filter(no_frames)
        .with_filter(EnvFilter::try_new(&config.log.0)?);
    tracing_subscriber::registry()
        .with(watcher)
        .with(printer)
        .try_init()?;
    // A panic's message may quote what a user typed, so it is logged only at debug level.
    std::panic::set_hook(Box::new(|panic| {
        METRICS.panics.inc();
        tracing::error!(
            at = panic.location().map(ToString::to_string),
            "the bot panicked"
        );
        tracing::debug!(why = panic.payload_as_str());
    }));
    Ok(shard_log)
}
