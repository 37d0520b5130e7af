//! One piece of work inside the writer's transaction: load, perform, write.

use std::time::Instant;

use super::{
    Answer, Request,
    controls::{self, Control, Position, Tap},
    perform::{self, Call, Performed, fetch, unknown_command},
    privacy, room,
    save::{Books, Stamp, Step},
    timers::{self, Ring},
};
use crate::{
    campaign::{
        Campaign,
        invocation::{Invocation, Offer, Uses},
    },
    commands::CATALOG,
    fairness,
    ids::CampaignId,
    rules::Rules,
    store::{
        self,
        campaigns::{self, Address, Asker, Head, Stored},
        journal,
        offers::{self, Posted},
        records,
    },
    table::{Command, Done, Effect, Refusal, StoreAction},
    views::{self, Reply, Tone},
};

pub enum Work {
    Request(Request, Task),
    Ring(Ring),
}

/// What a request comes to, once its command has been looked up.
pub enum Task {
    Run(&'static Command, Invocation, Tap),
    Press(Position),
    /// A reader has made the replies, from this campaign if there is one, and there is something to store.
    Keep(Option<CampaignId>, Vec<Reply>, bool),
}

/// What a press used up.
struct Spent {
    pressed: Position,
    posted: Posted,
    positions: Vec<usize>,
}

/// A campaign that is not in the database yet has the id 0. It is made only when there is something to keep.
fn fresh(rules: Rules) -> Stored {
    Stored {
        head: Head { seed: fairness::new_seed(), ..Head::default() },
        campaign: Campaign::playing(rules),
        bytes: 0,
    }
}

/// The batch comes with the writes of the work before, and leaves with this one's, so that they cross to
/// SQLite's thread along with whatever is next.
pub async fn transact(mut books: Books<'_>, rules: Rules, work: &Work) -> store::Result<Answer> {
    let (address, interaction) = match work {
        Work::Ring(ring) => (Address::Id(ring.campaign), ring.interaction),
        Work::Request(request, Task::Keep(Some(id), ..)) => (Address::Id(*id), request.interaction),
        Work::Request(Request { caller, interaction, .. }, _) => {
            (Address::Channel(caller.home, caller.table_channel()), *interaction)
        }
    };
    let caller = if let Work::Request(request, _) = work {
        Some((request.caller.user, request.caller.channel))
    } else {
        None
    };
    let (stored, seen) = books
        .cache
        .load_after(std::mem::take(books.batch), books.db, address, Asker { interaction, caller })
        .await?;
    let started = Instant::now();
    let answer = match (work, stored) {
        _ if seen => Answer::default(),
        (Work::Ring(_), None) => Answer::default(),
        (Work::Ring(ring), Some(stored)) => timers::ring(&mut books, ring, stored).await?,
        (Work::Request(request, task), stored) => {
            let (is_new, stored) = (stored.is_none(), stored.unwrap_or_else(|| fresh(rules)));
            Transaction { books, request, stored, is_new, games: rules }.answer(task).await?
        }
    };
    Ok(Answer { took: started.elapsed(), ..answer })
}

struct Transaction<'a> {
    books: Books<'a>,
    request: &'a Request,
    stored: Stored,
    /// The campaign is not in the database yet.
    is_new: bool,
    games: Rules,
}

impl Transaction<'_> {
    async fn answer(mut self, task: &Task) -> store::Result<Answer> {
        let was_new = self.is_new;
        let mut answer = match task {
            Task::Run(command, invocation, tap) => {
                self.run(Call { command, invocation, tap: *tap, games: self.games }, None).await?
            }
            Task::Press(pressed) => match self.redeem(*pressed).await? {
                Ok((command, Offer { invocation, in_place, during, .. }, spent)) => {
                    self.run(
                        Call {
                            command,
                            invocation: &invocation,
                            tap: Tap { in_place, during, campaign: None },
                            games: self.games,
                        },
                        spent,
                    )
                    .await?
                }
                Err(refusal) => self.refuse(refusal),
            },
            Task::Keep(_, replies, _) => Answer { replies: replies.clone(), ..Answer::default() },
        };
        if !answer.saved {
            let Stamp { interaction, at, channel, user, .. } = self.stamp();
            let [posted, _] =
                controls::assign_ids(&mut answer.replies, self.stored.head.id, interaction, user, false);
            if !posted.offers.is_empty() {
                self.create().await?;
                self.books.batch.post_offers(self.stored.head.id, interaction, at, channel, &posted)?;
                self.books.batch.members(self.stored.head.id, user)?;
            }
        }
        let is_a_use = match task {
            Task::Run(command, ..) => command.kind.notes_its_user() && command.kind.effect == Effect::Reads,
            Task::Keep(.., is_a_use) => *is_a_use,
            Task::Press(_) => false,
        };
        if is_a_use && !self.is_new && answer.replies.iter().all(|it| it.tone != Tone::Refusal) {
            self.note_use()?;
        }
        answer.campaign = self.stored.head.id;
        let is_greeted = |first: &&mut Reply| {
            was_new
                && !self.is_new
                && !answer.is_unsigned
                && first.tone != Tone::Refusal
                && first.form.is_none()
        };
        answer.replies.first_mut().filter(is_greeted).into_iter().for_each(views::campaign::welcome);
        // The first reply may have been private, or a refusal.
        if !(self.is_new || self.stored.head.is_promised || answer.is_unsigned)
            && views::campaign::promise(&mut answer.replies, &self.stored.head.seed)
        {
            self.books.batch.promised(self.stored.head.id);
        }
        // Nothing can follow a form.
        if self.stored.head.has_undelivered && answer.replies.iter().all(|reply| reply.form.is_none()) {
            let caller = &self.request.caller;
            let missed =
                journal::take_undelivered(self.books.db, self.stored.head.id, caller.channel).await?;
            answer
                .replies
                .extend((!missed.is_empty()).then(|| views::waiting::undelivered(&missed, caller.gag)));
        }
        Ok(answer)
    }

    /// A command that only reads takes no step, but it shows that its user can read the channel.
    fn note_use(&mut self) -> store::Result<()> {
        let (caller, mut campaign) = (&self.request.caller, self.stored.campaign.clone());
        campaign.note_use(caller.channel, caller.channel_kind, Some(caller.user));
        let changes = records::changes(&self.stored.campaign, &campaign)?;
        self.books.batch.records(&self.stored.head, &changes)?;
        self.books.batch.members(self.stored.head.id, changes.into_iter().flat_map(|it| it.newcomers))
    }

    fn stamp(&self) -> Stamp {
        let Request { interaction, caller, .. } = self.request;
        Stamp { interaction: *interaction, at: caller.now, channel: caller.channel, user: Some(caller.user) }
    }

    fn refuse(&self, refusal: Refusal) -> Answer {
        Answer { replies: vec![refusal.reply(self.request.caller.user)], ..Answer::default() }
    }

    async fn redeem(
        &mut self,
        pressed: Position,
    ) -> store::Result<Result<(&'static Command, Offer, Option<Spent>), Refusal>> {
        let (caller, Stored { head, campaign, .. }) = (&self.request.caller, &self.stored);
        let mut posted =
            offers::find(self.books.db, head.id, pressed.shelf, pressed.interaction, caller.now).await?;
        let redeemed = controls::redeem(posted.as_mut(), pressed.at, campaign, caller);
        Ok(redeemed.and_then(|(mut offer, positions)| {
            offer.invocation.args.extend(self.request.filled.clone());
            let command = CATALOG.offered(&offer.invocation.command).ok_or_else(unknown_command)?;
            let spent =
                posted.filter(|_| !positions.is_empty()).map(|posted| Spent { pressed, posted, positions });
            Ok((command, offer, spent))
        }))
    }

    async fn run(&mut self, call: Call<'_>, spent: Option<Spent>) -> store::Result<Answer> {
        let (command, caller) = (call.command, &self.request.caller);
        let archive = fetch(self.books.db, command.kind.needs, &self.stored, caller).await?;
        let performed = match perform::command(call, self.request, &self.stored, &archive) {
            Ok(performed) => performed,
            Err(refusal) => return Ok(self.refuse(refusal)),
        };
        match performed.done.store_action {
            Some(StoreAction::Erase) => privacy::erase(self.books.db, caller.user).await?,
            Some(StoreAction::Delete) => campaigns::delete(self.books.db, self.stored.head.id).await?,
            _ => return self.keep(command, performed, spent).await,
        }
        Ok(Answer { replies: performed.done.replies, saved: true, deleted: true, ..Answer::default() })
    }

    async fn keep(
        &mut self,
        command: &Command,
        performed: Performed,
        spent: Option<Spent>,
    ) -> store::Result<Answer> {
        let (caller, mut answer) = (&self.request.caller, Answer::default());
        let is_another = performed.done.store_action == Some(StoreAction::NewCampaignHere);
        let before = if is_another { &Stored::default() } else { &self.stored };
        answer.is_unsigned = command.kind.is_unsigned;
        let stamp = Stamp { user: Some(caller.user).filter(|_| !answer.is_unsigned), ..self.stamp() };
        let mut step = Step::new(before, stamp, command.name, performed)?;
        let Done { replies, store_action, .. } = &mut step.performed.done;
        if !matches!(store_action, Some(StoreAction::Retrace { .. }))
            && let Err(refusal) =
                room::check(before.bytes, step.bytes, replies.iter_mut().find(|it| it.speaker.is_none()))
        {
            return Ok(self.refuse(refusal));
        }
        if let Some(Spent { pressed, posted, positions }) = spent {
            self.books.batch.update_offers(
                self.stored.head.id,
                pressed.shelf,
                pressed.interaction,
                &posted,
            )?;
            answer.is_last_word = posted.offers.iter().all(|it| matches!(it.uses, Uses::OneOf(_)))
                && posted.unspent().next().is_none();
            answer.spent = positions
                .into_iter()
                .map(|at| Control::Stored(Position { at, ..pressed }).to_string())
                .collect();
        }
        let here = Some(caller.table_channel());
        if is_another {
            (self.stored, self.is_new) = (fresh(self.games), false);
            self.stored.head.id =
                campaigns::create(self.books.db, caller.home, here, &self.stored.head.seed).await?;
        }
        self.create().await?;
        if let Some(StoreAction::PlayHere(other)) = step.performed.done.store_action {
            campaigns::bind(self.books.db, caller.home, here, other).await?;
        }
        answer.saved =
            command.kind.effect == Effect::Changes && step.save(&mut self.books, &mut self.stored).await?;
        (answer.replies, answer.set_faces_used) =
            (step.performed.done.replies, step.performed.set_faces_used);
        answer.closed = step.performed.done.closed;
        answer.elsewhere = step.performed.done.elsewhere;
        Ok(answer)
    }

    /// Puts the home's campaign in the database, if it is not there yet.
    async fn create(&mut self) -> store::Result<()> {
        if std::mem::take(&mut self.is_new) {
            self.stored.head.id =
                campaigns::create(self.books.db, self.request.caller.home, None, &self.stored.head.seed)
                    .await?;
            // The host's choice of game is where the campaign begins, and no step.
            self.books.batch.records(
                &self.stored.head,
                &records::changes(&Campaign::default(), &self.stored.campaign)?,
            )?;
        }
        Ok(())
    }
}
