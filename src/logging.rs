//! Logs, with the token kept out of them.

use std::{
    io::{self, IsTerminal, Write},
    sync::OnceLock,
};

use tracing_subscriber::{
    EnvFilter, Layer, filter::filter_fn, layer::SubscriberExt, util::SubscriberInitExt,
};

use crate::{
    config::{Config, Token},
    discord::FatalCloses,
};

static TOKEN: OnceLock<Token> = OnceLock::new();

pub fn redact(text: &str) -> String {
    TOKEN.get().map_or_else(|| text.to_owned(), |token| text.replace(token.expose(), "[token]"))
}

/// Gets each event in one piece, so the token cannot be split across writes.
struct Redacted;

impl Write for Redacted {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        io::stderr().write_all(redact(&String::from_utf8_lossy(bytes)).as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stderr().flush()
    }
}

pub fn start(config: &Config) -> anyhow::Result<FatalCloses> {
    if let Some(token) = &config.token {
        TOKEN.get_or_init(|| token.clone());
    }
    // The WebSocket library traces frames in hex, where the token would not be recognised.
    let no_frames = filter_fn(|it| {
        *it.level() <= tracing::Level::INFO || !(it.target() == "log" || it.target().contains("tungstenite"))
    });
    let printer =
        tracing_subscriber::fmt::layer().with_writer(|| Redacted).with_ansi(io::stderr().is_terminal());
    let (closes, watcher) = FatalCloses::watch();
    let printer = printer.with_filter(no_frames).with_filter(EnvFilter::try_new(&config.log.0)?);
    tracing_subscriber::registry().with(watcher).with(printer).try_init()?;
    Ok(closes)
}
