//! This module holds the counters and gauges that a host can monitor. `docs/hosting.md` lists them.

use std::{
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use prometheus_client::{
    encoding::text::encode,
    metrics::{counter::Counter, family::Family, gauge::Gauge, histogram::Histogram},
    registry::Registry,
};

pub struct Metrics {
    interactions: Family<[(&'static str, &'static str); 1], Counter>,
    seconds: Histogram,
    pub deferrals: Counter,
    pub lost_replies: Counter,
    pub panics: Counter,
    pub shards: Gauge,
    pub shards_connected: Gauge,
    /// This is 1 from a database failure until the next successful save, and otherwise 0.
    pub database_failing: Gauge,
    /// This is when the database writer began its current work, or `None` if it is idle.
    writer_busy_since: Mutex<Option<Instant>>,
}

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    interactions: Family::default(),
    seconds: Histogram::new([0.001, 0.005, 0.025, 0.1, 0.5, 1.0, 2.0, 3.0, 10.0]),
    deferrals: Counter::default(),
    lost_replies: Counter::default(),
    panics: Counter::default(),
    shards: Gauge::default(),
    shards_connected: Gauge::default(),
    database_failing: Gauge::default(),
    writer_busy_since: Mutex::default(),
});

impl Metrics {
    pub fn count(&self, outcome: &'static str, took: Duration) {
        self.interactions
            .get_or_create(&[("outcome", outcome)])
            .inc();
        self.seconds.observe(took.as_secs_f64());
    }

    fn writer_busy_since(&self) -> MutexGuard<'_, Option<Instant>> {
        self.writer_busy_since
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    pub fn note_writer_busy(&self) {
        *self.writer_busy_since() = Some(Instant::now());
    }

    pub fn note_writer_idle(&self) {
        *self.writer_busy_since() = None;
    }

    /// Returns how long the writer has spent on its current commit, or zero if it is idle.
    pub fn writer_stall(&self) -> Duration {
        self.writer_busy_since()
            .map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// Returns every metric in the OpenMetrics text format.
    pub fn report(&self) -> Result<String, std::fmt::Error> {
        let mut all = Registry::with_prefix("noir");
        all.register(
            "interactions",
            "Commands, presses and forms",
            self.interactions.clone(),
        );
        all.register(
            "answer_seconds",
            "The time until a reply was ready to send",
            self.seconds.clone(),
        );
        all.register(
            "deferrals",
            "Replies that took over two seconds",
            self.deferrals.clone(),
        );
        all.register(
            "lost_replies",
            "Replies that Discord did not take",
            self.lost_replies.clone(),
        );
        all.register("panics", "Bugs that were caught", self.panics.clone());
        all.register(
            "shards",
            "Shards that this process runs",
            self.shards.clone(),
        );
        all.register(
            "shards_connected",
            "Those that are connected",
            self.shards_connected.clone(),
        );
        all.register(
            "database_failing",
            "1 from a failure until the next save",
            self.database_failing.clone(),
        );
        let mut text = String::new();
        encode(&mut text, &all)?;
        Ok(text)
    }
}
