//! The one path that every command and button takes: find the campaign, skip a replay, run the
//! command, save in one transaction, and only then reply.

mod controls;
mod dice;
mod perform;
mod pictures;
mod reader;
mod timers;
mod transact;
mod writer;

use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    path::Path,
    sync::Mutex,
};

use tokio::sync::{mpsc, oneshot};

use self::{controls::Control, writer::Job};
use crate::{
    campaign::call::Call,
    commands::Caller,
    ids::{CampaignId, InteractionId},
    store,
    views::Reply,
};

/// Refusals and reads leave no trace in the database, so their ids are remembered here for a while.
const IDS_REMEMBERED: usize = 8192;

#[derive(Clone, Debug)]
pub struct Request {
    pub interaction: InteractionId,
    pub caller: Caller,
    pub input: Input,
    /// What was filled in, if the press is a form's.
    pub filled: BTreeMap<String, String>,
    /// The next faces, as set at the terminal.
    pub set_faces: Vec<u32>,
}

impl Request {
    pub fn new(interaction: InteractionId, caller: Caller, input: Input) -> Self {
        Self { interaction, caller, input, filled: BTreeMap::new(), set_faces: Vec::new() }
    }
}

pub fn unix_time() -> i64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs().cast_signed())
}

#[derive(Clone, Debug)]
pub enum Input {
    Command(Call),
    /// The id of a button or a menu entry.
    Press(String),
    /// A nudge or a deadline.
    Timer(CampaignId),
}

#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// None at all, for an interaction that was seen before.
    pub replies: Vec<Reply>,
    /// Whether the game changed, so that the table should hear of it even if the reply is lost.
    pub saved: bool,
    /// The ids of the buttons that this press used up.
    pub spent: Vec<String>,
    pub set_faces_used: usize,
}

impl Answer {
    fn not_saved(user: crate::ids::UserId, error: &dyn std::fmt::Display) -> Self {
        tracing::error!(%error, "the database failed");
        let text = "I could not use my database, so nothing was changed. Try again, and tell whoever hosts the bot if it goes on.";
        Self { replies: vec![Reply::refusal(user, text)], ..Self::default() }
    }
}

pub struct Engine {
    jobs: mpsc::Sender<Job>,
    readers: store::Readers,
    seen: Mutex<(HashSet<InteractionId>, VecDeque<InteractionId>)>,
}

impl Engine {
    pub async fn open(database: &Path) -> store::Result<Self> {
        let (connection, readers) = store::open(database).await?;
        Ok(Self { jobs: writer::spawn(connection), readers, seen: Mutex::default() })
    }

    pub async fn handle(&self, request: Request) -> Answer {
        let mut answer = self.answer(request).await;
        for reply in &mut answer.replies {
            pictures::draw(reply).await;
        }
        answer
    }

    async fn answer(&self, mut request: Request) -> Answer {
        if !self.is_new(request.interaction) {
            return Answer::default();
        }
        if let Input::Press(id) = &request.input
            && let Some(Control::Reading(call)) = Control::parse(id)
        {
            request.input = Input::Command(call);
        }
        match reader::answer(&self.readers, &request).await {
            Ok(Some(answer)) => answer,
            Ok(None) => self.write(request).await,
            Err(error) => Answer::not_saved(request.caller.user, &error),
        }
    }

    async fn write(&self, request: Request) -> Answer {
        let user = request.caller.user;
        let answer = self.ask(|reply| Job::Request(request, reply)).await;
        answer.unwrap_or_else(|| Answer::not_saved(user, &"the writer has stopped"))
    }

    /// The number that stands for a user or a channel named at the terminal.
    pub async fn terminal_number(&self, name: &str) -> anyhow::Result<u64> {
        let number = self.ask(|reply| Job::TerminalName(name.to_owned(), reply)).await;
        Ok(number.ok_or_else(|| anyhow::anyhow!("the writer has stopped"))??)
    }

    /// Finishes the commands that are waiting, and closes the database.
    pub async fn close(&self) {
        self.readers.close().await;
        self.ask(Job::Close).await;
    }

    async fn ask<T>(&self, job: impl FnOnce(oneshot::Sender<T>) -> Job) -> Option<T> {
        let (reply, answer) = oneshot::channel();
        self.jobs.send(job(reply)).await.ok()?;
        answer.await.ok()
    }

    fn is_new(&self, interaction: InteractionId) -> bool {
        let mut seen = self.seen.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let (ids, order) = &mut *seen;
        if !ids.insert(interaction) {
            return false;
        }
        if order.len() == IDS_REMEMBERED {
            order.pop_front().map(|oldest| ids.remove(&oldest));
        }
        order.push_back(interaction);
        true
    }
}
