//! This module is a stand-in for Discord. It listens on the loopback interface, and starts the real
//! bot as its client.
//!
//! ```ignore
//! let discord = Discord::start();
//! let asked = discord.run(SAM, "/roll locate L3 N2");
//! assert!(!discord.press(SAM, &asked.button("3")).private());
//! ```
//!
//! A request that breaks one of Discord's rules is called a breach. Any breach fails the test,
//! whatever the test asserts.

mod answer;
mod application;
mod body;
mod caller;
mod database;
mod faults;
mod gateway;
mod interaction;
mod limits;
#[allow(dead_code, reason = "the gateway benchmark uses it")]
pub mod load;
mod message;
mod process;
mod rest;
mod self_checks;
mod servers;
mod state;
mod typing;
mod uploads;
mod webhooks;
mod writing;

use std::{net::SocketAddr, process::ExitStatus};

use axum::{Router, extract::DefaultBodyLimit, routing::get, serve::ListenerExt};
use serde_json::Value;
use tokio::{net::TcpListener, runtime::Runtime};

use self::state::{Exchange, Shared};

pub use self::{
    answer::Answer,
    caller::{CHANNEL, Caller, IRIS, SAM},
    faults::{Fault, Route},
    interaction::Interaction,
    message::{Control, Message},
    process::Bot,
    servers::server,
};

pub const APPLICATION: u64 = 1950;
pub const TOKEN: &str = "MTk1MA.falcon.made-of-lead";

pub struct Discord {
    pub bot: Bot,
    shared: Shared,
    runtime: Runtime,
}

/// These methods start and stop the stand-in and the bot.
impl Discord {
    /// Starts the stand-in and the bot on a new database, and waits for the bot to log in.
    pub fn start() -> Self {
        let mut discord = Self::without_bot();
        discord.connect();
        discord
    }

    /// Starts only the stand-in, so that a test can set faults or settings before the bot starts.
    pub fn without_bot() -> Self {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build();
        let runtime = runtime.unwrap();
        let listener = runtime
            .block_on(TcpListener::bind(SocketAddr::from(([127, 0, 0, 1], 0))))
            .unwrap();
        let shared = Shared::new(listener.local_addr().unwrap());
        let routes = Router::new()
            .route("/", get(gateway::upgrade))
            .route("/resume", get(gateway::upgrade))
            .route("/attachments/{id}", get(uploads::download))
            .fallback(rest::serve)
            .layer(DefaultBodyLimit::disable())
            .with_state(shared.clone());
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        runtime.spawn(axum::serve(listener, routes).into_future());
        let bot = Bot::new(&shared.lock().url("http"));
        Self {
            bot,
            shared,
            runtime,
        }
    }

    /// Starts the bot on the database that it had before, and waits for it to log in.
    pub fn connect(&mut self) {
        let before = self.identifies();
        self.bot.spawn();
        self.shared.until("the bot to log in", |state| {
            assert_eq!(
                self.bot.exited(),
                None,
                "the bot stopped before it logged in"
            );
            (state.gateway.identifies > before).then_some(())
        });
    }

    /// Starts a bot that is expected to stop by itself, and waits for it to exit.
    pub fn run_to_exit(&mut self) -> ExitStatus {
        self.bot.spawn();
        self.bot.wait()
    }

    pub fn crash_and_restart(&mut self) {
        self.bot.kill();
        self.connect();
    }

    /// Shuts the bot down cleanly, which lets it finish its work. Call this before asserting that
    /// something was never sent.
    pub fn shut_down(&mut self) {
        assert_eq!(self.bot.terminate().code(), Some(0));
    }
}

/// These methods act as a user would.
impl Discord {
    /// Types a command, such as `/injure target:Sam points:2`, and waits for the reply.
    #[track_caller]
    pub fn run(&self, caller: Caller, line: &str) -> Answer {
        self.send(&self.command(caller, line)).wait()
    }

    /// Presses a button or picks a menu entry, and waits for the reply.
    #[track_caller]
    pub fn press(&self, caller: Caller, control: &Control) -> Answer {
        self.send(&Interaction::press(caller, control)).wait()
    }

    /// Returns the names and values that autocomplete suggests for the last option in the line.
    #[track_caller]
    pub fn complete(&self, caller: Caller, line: &str) -> Vec<(String, String)> {
        let data = typing::unfinished(&self.commands(), line);
        self.send(&Interaction::autocomplete(caller, data))
            .choices()
    }

    /// Builds a command without sending it. Panics unless the line matches a command that the bot
    /// registered.
    #[track_caller]
    pub fn command(&self, caller: Caller, line: &str) -> Interaction {
        let mut data = typing::submitted(&self.commands(), line);
        data["resolved"]["attachments"] = uploads::named_in(&self.shared.lock(), line);
        Interaction::command(caller, data)
    }

    /// Sends an interaction without waiting. Sending the same one again simulates Discord repeating
    /// it.
    pub fn send(&self, interaction: &Interaction) -> Answer {
        let mut state = self.shared.lock();
        state
            .exchanges
            .entry(interaction.token())
            .or_insert_with(|| Exchange::new(interaction));
        state.gateway.dispatch(&interaction.payload);
        Answer::new(self.shared.clone(), interaction.token())
    }
}

/// These methods make Discord fail.
impl Discord {
    /// Makes the next requests on this route fail with these faults, one for each request.
    pub fn fail(&self, route: Route, faults: impl IntoIterator<Item = Fault>) {
        self.shared
            .lock()
            .faults
            .entry(route)
            .or_default()
            .extend(faults);
    }

    /// Makes the gateway close every later login with this code.
    pub fn refuse_logins(&self, code: u16) {
        self.shared.lock().gateway.refusal = Some(code);
    }

    /// Makes the next `count` gateway connections hang before the WebSocket upgrade.
    pub fn hang_handshakes(&self, count: usize) {
        self.shared.lock().gateway.handshakes_to_hang = count;
    }

    pub fn set_logins_left(&self, remaining: u32) {
        self.shared.lock().gateway.logins_left = remaining;
    }

    pub fn close_gateway(&self, code: u16) {
        self.shared.lock().gateway.close(code);
    }

    /// Runs `meanwhile` while no event reaches the bot, then cuts the connection and waits for the
    /// bot to resume. Only shard 0 is affected.
    pub fn with_gateway_down<T>(&self, meanwhile: impl FnOnce() -> T) -> T {
        let before = self.resumes();
        let connection = self
            .shared
            .lock()
            .gateway
            .session_of(0)
            .and_then(|it| it.connection.take());
        let result = meanwhile();
        drop(connection);
        self.until("the bot to resume", || {
            (self.resumes() > before).then_some(())
        });
        result
    }
}

/// These methods report what the bot has sent.
impl Discord {
    pub fn commands(&self) -> Vec<Value> {
        self.shared.lock().commands.clone()
    }

    /// Returns the messages that the bot posted to a channel, leaving out replies to interactions.
    pub fn posts(&self) -> Vec<Message> {
        self.shared
            .lock()
            .messages
            .iter()
            .filter(|it| it.token.is_none())
            .cloned()
            .collect()
    }

    /// Waits for a post in this channel that contains these words.
    #[track_caller]
    pub fn wait_for_post(&self, channel: u64, words: &str) -> Message {
        let found = || {
            self.posts()
                .into_iter()
                .find(|it| it.channel == channel && it.says(words))
        };
        self.until(&format!("a post that says `{words}`"), found)
    }

    /// Returns every message that has not been deleted.
    pub fn messages(&self) -> Vec<Message> {
        self.shared.lock().messages.clone()
    }

    /// Returns the message that holds this control, with every edit so far.
    pub fn message_of(&self, control: &Control) -> Message {
        self.shared
            .lock()
            .message(control.message.id)
            .unwrap()
            .clone()
    }

    /// Returns the HTTP status of each response on this route, in order.
    pub fn statuses(&self, route: Route) -> Vec<u16> {
        let state = self.shared.lock();
        state
            .served
            .iter()
            .filter(|(served, _)| *served == route)
            .map(|(_, status)| *status)
            .collect()
    }

    pub fn connections(&self) -> usize {
        self.shared.lock().gateway.connections
    }

    pub fn identifies(&self) -> usize {
        self.shared.lock().gateway.identifies
    }

    pub fn resumes(&self) -> usize {
        self.shared.lock().gateway.resumes
    }

    /// Polls `found` until it returns a value. Panics on a breach or a timeout.
    #[track_caller]
    pub fn until<T>(&self, what: &str, mut found: impl FnMut() -> Option<T>) -> T {
        state::until(what, || {
            self.shared.lock().assert_no_breach();
            found()
        })
    }
}

impl Drop for Discord {
    fn drop(&mut self) {
        self.bot.kill();
        let state = self.shared.lock();
        if std::thread::panicking() {
            eprintln!("--- the bot's log\n{}--- its messages", self.bot.log());
            state
                .messages
                .iter()
                .for_each(|message| eprintln!("{}", message.body));
        } else {
            state.assert_no_breach();
        }
    }
}
