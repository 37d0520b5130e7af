//! What the process counts for its host. `docs/hosting.md` lists the series.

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
    /// 1 from a failure of the database until the next save.
    pub database_failing: Gauge,
    /// When the writer began the work that it has not finished yet.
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

    /// How long the writer has been on its present commit.
    pub fn writer_stall(&self) -> Duration {
        self.writer_busy_since()
            .map_or(Duration::ZERO, |since| since.elapsed())
    }

    /// In OpenMetrics' text format.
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
