//! This module runs the bot with many servers, sends it commands, and measures its time, memory and
//! disk use.

use std::{
    fs,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Instant,
};

use crate::standin::{Discord, server};

pub const ROLL: &str = "/roll locate L3 N2";
/// Discord allows at most this many servers on one shard.
const SERVERS_ON_A_SHARD: u64 = 2500;
/// `/proc` counts processor time in hundredths of a second.
const TICK: f64 = 0.01;

pub struct Host {
    pub discord: Discord,
    pub servers: u64,
    /// This counter picks the next server, so that commands are spread evenly and no server's data
    /// is cached more than another's.
    sent: Arc<AtomicU64>,
}

/// This type holds the measurements of a batch of commands. All its times are in seconds.
#[derive(Default)]
pub struct Timings {
    pub delays: Vec<f64>,
    pub processor: f64,
    pub elapsed: f64,
}

impl Timings {
    pub fn add(&mut self, other: Self) {
        self.delays.extend(other.delays);
        self.processor += other.processor;
        self.elapsed += other.elapsed;
    }

    /// Returns a quantile of the delays, in milliseconds. A `share` of 0.5 gives the median.
    pub fn delay(&mut self, share: f64) -> f64 {
        self.delays.sort_by(f64::total_cmp);
        self.delays[((self.delays.len() - 1) as f64 * share) as usize] * 1e3
    }

    pub fn microseconds_each(&self) -> f64 {
        self.processor / self.delays.len() as f64 * 1e6
    }

    pub fn per_second(&self) -> f64 {
        self.delays.len() as f64 / self.elapsed
    }
}

impl Host {
    /// Starts the bot in this many servers, each of which has one player with a character.
    pub fn start(servers: u64) -> Self {
        let mut discord = Discord::without_bot();
        let shards = servers.div_ceil(SERVERS_ON_A_SHARD);
        if let Some(program) = std::env::var_os("NOIR_BENCH_PROGRAM") {
            discord.bot.program = program.into();
        }
        (0..servers).for_each(|number| discord.invite(server(number)));
        discord.advise_shards(shards as u32);
        discord.connect();
        discord.until("every shard", || {
            (discord.shards().len() as u64 == shards).then_some(())
        });
        Self::of(discord, servers)
    }

    /// Gives each server of a running bot one player with a character.
    pub fn of(discord: Discord, servers: u64) -> Self {
        let host = Self {
            discord,
            servers,
            sent: Arc::default(),
        };
        host.run(
            "/character create name:Sam skills:locate 3",
            "Sam",
            servers,
            32,
        );
        host
    }

    /// Sends a command `count` times, with `at_once` in flight at a time. Every reply must contain
    /// `words`.
    pub fn run(&self, line: &str, words: &'static str, count: u64, at_once: u64) -> Timings {
        let order = self.discord.prepare(line);
        let servers = self.servers;
        let sent = self.sent.clone();
        let last = sent.load(Ordering::Relaxed) + count;
        let before = self.cpu_seconds();
        let started = Instant::now();
        let sender = move || {
            let order = order.clone();
            let sent = sent.clone();
            async move {
                let mut delays = Vec::new();
                let next = |number| (number < last).then_some(number + 1);
                while let Ok(number) = sent.fetch_update(Ordering::Relaxed, Ordering::Relaxed, next)
                {
                    let heard = order.send(number % servers).await;
                    assert!(heard.reply.text().contains(words), "{}", heard.reply.text());
                    delays.push(heard.delay.as_secs_f64());
                }
                delays
            }
        };
        let delays = self.discord.block_on(async move {
            (0..at_once)
                .map(|_| sender())
                .collect::<tokio::task::JoinSet<_>>()
                .join_all()
                .await
                .concat()
        });
        Timings {
            delays,
            processor: self.cpu_seconds() - before,
            elapsed: started.elapsed().as_secs_f64(),
        }
    }

    /// Sends one command in the server with this number, and panics if it is refused.
    pub fn send(&self, number: u64, line: &str) {
        let order = self.discord.prepare(line);
        let reply = self
            .discord
            .block_on(async move { order.send(number).await })
            .reply;
        assert!(!reply.is_refusal(), "{line}: {}", reply.text());
    }

    /// Sends rolls, and checks that each was saved: only a saved roll has a number in its reply.
    pub fn roll(&self, count: u64, at_once: u64) -> Timings {
        self.run(ROLL, "Roll #", count, at_once)
    }

    fn proc_file(&self, name: &str) -> String {
        fs::read_to_string(format!("/proc/{}/{name}", self.discord.bot.id())).unwrap()
    }

    /// Returns the user and system time that the bot has used, in seconds.
    pub fn cpu_seconds(&self) -> f64 {
        let stat = self.proc_file("stat");
        let fields = stat.rsplit(')').next().unwrap().split_whitespace();
        fields
            .skip(11)
            .take(2)
            .map(|ticks| ticks.parse::<f64>().unwrap() * TICK)
            .sum()
    }

    /// Returns a memory figure from `/proc`, in MiB. `VmHWM` is the peak so far. `RssAnon` leaves
    /// out the executable's pages, which the kernel loads and drops as it likes.
    pub fn memory(&self, key: &str) -> f64 {
        let status = self.proc_file("status");
        let line = status.lines().find(|line| line.starts_with(key)).unwrap();
        line.split_whitespace()
            .nth(1)
            .unwrap()
            .parse::<f64>()
            .unwrap()
            / 1024.0
    }

    /// Returns how many times the bot has read from a file.
    pub fn file_reads(&self) -> f64 {
        let io = self.proc_file("io");
        io.lines()
            .find_map(|it| it.strip_prefix("syscr: "))
            .unwrap()
            .parse()
            .unwrap()
    }

    pub fn database_bytes(&self) -> f64 {
        let in_use = "SELECT CAST((page_count - freelist_count) * page_size AS TEXT) FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        self.discord.query(in_use)[0].parse().unwrap()
    }
}
