//! This module works out one request in memory. It produces the replies and the batch that would
//! save the result, and writes nothing itself.

use std::sync::atomic::Ordering;

use super::{
    Answer, Engine, Request,
    commit::Prepared,
    controls::{self, ControlId, OfferRef, PressOptions},
    perform::{self, Call, Performed, unknown_command},
    reader::{self, Loaded},
    request::Task,
    save::{Stamp, Step},
    size_limit,
};
use crate::{
    campaign::{
        Campaign,
        archive::{Archive, Needs},
        history::Markdown,
        invocation::{Offer, Uses},
    },
    card::{Placement, Reply, Tone, refusal::Refusal},
    commands::CATALOG,
    fairness,
    handler::{Command, Effect, Output, StoreAction, paging, prelude::Audience},
    ids::{CampaignId, ChannelId},
    rules::Rules,
    store::{
        self,
        batch::Batch,
        campaigns::{self, Head, StoredCampaign},
        journal,
        offers::{self, PostedOffers},
        records,
    },
    views,
};

/// This records which stored buttons a press has used up.
struct SpentOffers {
    pressed: OfferRef,
    posted: PostedOffers,
    positions: Vec<usize>,
}

/// Makes a campaign with a new dice seed. The campaign is not stored until there is something to
/// keep.
fn new_campaign(rules: Rules) -> StoredCampaign {
    StoredCampaign {
        head: Head {
            seed: fairness::new_seed(),
            ..Head::default()
        },
        ..reader::blank(rules)
    }
}

/// Answers a command that needs no campaign, such as a page of the manual. That is cheap enough to
/// do without a worker. Returns `None` if the command is refused or its buttons have to be stored,
/// and the request must then take the normal path.
pub fn without_campaign(rules: Rules, request: &Request, task: &Task) -> Option<Answer> {
    let Task::Run(command, invocation, press) = task else {
        return None;
    };
    let call = Call {
        command,
        invocation,
        press: *press,
        games: rules,
    };
    let mut replies = perform::command(call, request, &reader::blank(rules), &Archive::default())
        .ok()?
        .output
        .replies;
    paging::keep_part(replies.first_mut()?, invocation);
    let [posted, _] = controls::assign_ids(
        &mut replies,
        CampaignId::default(),
        request.interaction,
        None,
        false,
    );
    posted.offers.is_empty().then(|| Answer {
        replies,
        ..Answer::default()
    })
}

/// Runs a request and prepares its writes. With `may_guess`, a change starts from the cached
/// campaign without asking the database whether that copy is current.
pub async fn request(
    engine: &Engine,
    request: &Request,
    task: &Task,
    may_guess: bool,
) -> store::Result<Prepared> {
    let Request {
        caller,
        interaction,
        ..
    } = request;
    let lookup = reader::lookup(caller, *interaction);
    let kind = if let Task::Run(command, ..) = task {
        Some(command.kind)
    } else {
        None
    };
    let (needs, changes) = kind.map_or((Needs::Nothing, true), |it| {
        (it.needs, it.effect == Effect::Changes)
    });
    let guess = (may_guess && changes && needs == Needs::Nothing)
        .then(|| engine.cache.guess(lookup))
        .flatten();
    let is_guessed = guess.is_some();
    let Loaded {
        stored,
        is_a_replay,
        archive,
    } = match guess {
        None => engine.load(caller, *interaction, needs).await?,
        stored => Loaded {
            stored,
            ..Loaded::default()
        },
    };
    if is_a_replay {
        return Ok(Prepared::default());
    }
    let batch = Batch::expecting(lookup, stored.as_ref().map(|it| &it.head));
    let was_new = stored.is_none();
    let mut draft = Draft {
        engine,
        request,
        stored: stored.unwrap_or_else(|| new_campaign(engine.rules)),
        prepared: Prepared {
            batch,
            is_guessed,
            ..Prepared::default()
        },
    };
    match task {
        Task::Run(command, invocation, press) => {
            draft
                .run(
                    Call {
                        command,
                        invocation,
                        press: *press,
                        games: engine.rules,
                    },
                    &archive,
                    None,
                )
                .await?
        }
        Task::Press(pressed) => draft.press(*pressed).await?,
    }
    if !(draft.prepared.deletes || draft.prepared.answer.erases_caller) {
        draft.store_buttons().await?;
        draft.add_notices(was_new).await?;
        draft.prepared.answer.campaign = draft.stored.head.id;
        draft.prepared.finish(lookup, draft.stored);
    }
    Ok(draft.prepared)
}

/// A draft holds one request's answer and batch while they are being built.
struct Draft<'a> {
    engine: &'a Engine,
    request: &'a Request,
    /// This is the campaign as the batch so far would leave it.
    stored: StoredCampaign,
    prepared: Prepared,
}

impl Draft<'_> {
    fn is_in_the_database(&self) -> bool {
        self.stored.head.id != CampaignId::default()
    }

    fn stamp(&self) -> Stamp {
        let Request {
            interaction,
            caller,
            ..
        } = self.request;
        Stamp {
            interaction: *interaction,
            at: caller.now,
            channel: caller.channel,
            user: Some(caller.user),
        }
    }

    fn refuse(&mut self, refusal: Refusal) -> store::Result<()> {
        self.prepared.answer = Answer {
            replies: vec![refusal.reply(self.request.caller.user)],
            ..Answer::default()
        };
        Ok(())
    }

    async fn press(&mut self, pressed: OfferRef) -> store::Result<()> {
        let Request {
            caller,
            interaction,
            filled,
            ..
        } = self.request;
        let engine = self.engine;
        let mut db = engine.readers.acquire().await?;
        let mut posted = offers::find(
            &mut db,
            self.stored.head.id,
            pressed.location,
            pressed.interaction,
            caller.now,
        )
        .await?;
        drop(db);
        let (
            Offer {
                mut invocation,
                in_place,
                during,
                ..
            },
            positions,
        ) = match controls::redeem(
            posted.as_mut(),
            pressed.index,
            &self.stored.campaign,
            caller,
        ) {
            Ok(redeemed) => redeemed,
            Err(refusal) => return self.refuse(refusal),
        };
        let Some(command) = CATALOG.find(&invocation.command) else {
            return self.refuse(unknown_command());
        };
        invocation.args.extend(filled.clone());
        let archive = match command.kind.needs {
            Needs::Nothing => Archive::default(),
            needs => engine.load(caller, *interaction, needs).await?.archive,
        };
        let spent = posted
            .filter(|_| !positions.is_empty())
            .map(|posted| SpentOffers {
                pressed,
                posted,
                positions,
            });
        let press = PressOptions {
            in_place,
            during,
            campaign: None,
        };
        self.run(
            Call {
                command,
                invocation: &invocation,
                press,
                games: engine.rules,
            },
            &archive,
            spent,
        )
        .await
    }

    async fn run(
        &mut self,
        call: Call<'_>,
        archive: &Archive,
        spent: Option<SpentOffers>,
    ) -> store::Result<()> {
        let with_post;
        let message = call
            .invocation
            .args
            .get("message")
            .and_then(|it| it.parse().ok());
        let archive = match message.filter(|_| call.command.kind.needs == Needs::Post) {
            Some(message) => {
                let mut db = self.engine.readers.acquire().await?;
                let post = store::posts::find(
                    &mut db,
                    self.stored.head.id,
                    message,
                    self.request.caller.user,
                )
                .await?;
                with_post = Archive {
                    post,
                    ..Archive::default()
                };
                &with_post
            }
            None => archive,
        };
        let performed = match perform::command(call, self.request, &self.stored, archive) {
            Ok(performed) => performed,
            Err(refusal) => return self.refuse(refusal),
        };
        match performed.output.store_action {
            Some(StoreAction::Erase) => self.prepared.answer.erases_caller = true,
            Some(StoreAction::Delete) => {
                self.prepared.batch.delete(self.stored.head.id);
                self.prepared.deletes = true;
            }
            _ if call.command.kind.effect == Effect::Changes => {
                return self.save_step(call.command, performed, spent).await;
            }
            _ => return self.show(call, performed, spent).await,
        }
        self.prepared.answer.replies = performed.output.replies;
        self.prepared.answer.saved = true;
        Ok(())
    }

    /// Finishes a command that only reads. Such a command takes no step, but the campaign may still
    /// record that the user can read this channel.
    async fn show(
        &mut self,
        call: Call<'_>,
        mut performed: Performed,
        spent: Option<SpentOffers>,
    ) -> store::Result<()> {
        let kind = call.command.kind;
        // A user who asks what data the bot holds about them must not cause a campaign to be
        // created.
        if !kind.makes_no_campaign
            && !matches!(kind.needs, Needs::PersonalData | Needs::PersonalHistory)
        {
            self.create_if_new().await?;
        }
        self.spend(spent)?;
        if kind.records_user() && self.is_in_the_database() {
            let noted = Campaign {
                channels: performed.campaign.channels,
                ..self.stored.campaign.clone()
            };
            let changes = records::changes(&self.stored.campaign, &noted)?;
            self.stored.campaign = noted;
            self.stored.bytes = size_limit::size_after(self.stored.bytes, &changes);
            self.prepared
                .batch
                .save_records(&self.stored.head, &changes)?;
            self.prepared.batch.add_members(
                self.stored.head.id,
                changes.into_iter().flat_map(|it| it.new_users),
            )?;
        }
        if let Some(first) = performed.output.replies.first_mut() {
            paging::keep_part(first, call.invocation);
        }
        self.prepared.answer.replies = performed.output.replies;
        Ok(())
    }

    /// Finishes a command that changes the campaign: checks the size limit, and adds the step to
    /// the batch.
    async fn save_step(
        &mut self,
        command: &Command,
        performed: Performed,
        spent: Option<SpentOffers>,
    ) -> store::Result<()> {
        let caller = &self.request.caller;
        let is_unsigned = command.kind.is_anonymous;
        let is_another = performed.output.store_action == Some(StoreAction::NewCampaignHere);
        let before = if is_another {
            &StoredCampaign::default()
        } else {
            &self.stored
        };
        let stamp = Stamp {
            user: Some(caller.user).filter(|_| !is_unsigned),
            ..self.stamp()
        };
        let mut step = Step::new(before, stamp, command.name, performed)?;
        let Output {
            replies,
            store_action,
            ..
        } = &mut step.performed.output;
        if !matches!(store_action, Some(StoreAction::UndoOrRedo { .. }))
            && let Err(refusal) = size_limit::check(
                before.bytes,
                step.bytes,
                replies.iter_mut().find(|it| it.route.post.is_none()),
            )
        {
            return self.refuse(refusal);
        }
        for card in replies
            .iter()
            .filter_map(|it| it.route.live_card)
            .filter(|it| !before.campaign.cards.contains_key(it))
        {
            self.engine.note_new_card(card);
        }
        self.spend(spent)?;
        let here = Some(caller.table_channel());
        if is_another {
            self.stored = new_campaign(self.engine.rules);
            self.create(here).await?;
        }
        self.create_if_new().await?;
        if let Some(StoreAction::PlayHere(other)) = step.performed.output.store_action {
            self.prepared.batch.bind_channel(other, caller.home, here);
        }
        let saved = step.save(&mut self.prepared, &mut self.stored)?;
        let Performed {
            output:
                Output {
                    mut replies,
                    closed,
                    elsewhere,
                    store_action,
                    ..
                },
            set_faces_used,
            ..
        } = step.performed;
        replies.retain(|it| {
            it.route.placement != Placement::Nowhere && it.audience != Audience::Nobody
        });
        let recording = if let Some(StoreAction::Record(channel, is_on)) = store_action {
            Some((channel, is_on))
        } else {
            None
        };
        let so_far = std::mem::take(&mut self.prepared.answer);
        self.prepared.answer = Answer {
            replies,
            closed,
            elsewhere,
            recording,
            saved,
            is_anonymous: is_unsigned,
            set_faces_used,
            ..so_far
        };
        Ok(())
    }

    fn spend(&mut self, spent: Option<SpentOffers>) -> store::Result<()> {
        let Some(SpentOffers {
            pressed,
            posted,
            positions,
        }) = spent
        else {
            return Ok(());
        };
        let Prepared { batch, answer, .. } = &mut self.prepared;
        answer.answers_question = posted
            .offers
            .iter()
            .all(|it| matches!(it.uses, Uses::OneOf(_)))
            && posted.unspent().next().is_none();
        answer.spent = positions
            .into_iter()
            .map(|at| {
                ControlId::Stored(OfferRef {
                    index: at,
                    ..pressed
                })
                .to_string()
            })
            .collect();
        batch.update_offers(
            self.stored.head.id,
            pressed.location,
            pressed.interaction,
            &posted,
        )
    }

    /// Gives ids to the buttons of an answer that took no step, and stores those that need it.
    async fn store_buttons(&mut self) -> store::Result<()> {
        if self.prepared.answer.saved {
            return Ok(());
        }
        let Stamp {
            interaction,
            at,
            channel,
            user,
        } = self.stamp();
        let replies = &mut self.prepared.answer.replies;
        let [posted, _] =
            controls::assign_ids(replies, self.stored.head.id, interaction, user, false);
        if !posted.offers.is_empty() {
            self.create_if_new().await?;
            self.prepared.batch.post_offers(
                self.stored.head.id,
                interaction,
                at,
                channel,
                &posted,
            )?;
            self.prepared.batch.add_members(self.stored.head.id, user)?;
        }
        Ok(())
    }

    /// Adds any notices that the table has not seen yet: the greeting for a new campaign, the hash
    /// of the dice seed, and steps whose replies were never delivered.
    async fn add_notices(&mut self, was_new: bool) -> store::Result<()> {
        if !self.is_in_the_database() {
            return Ok(());
        }
        let Prepared { batch, answer, .. } = &mut self.prepared;
        let head = &mut self.stored.head;
        if !answer.is_anonymous && batch.has_writes() {
            let is_greeted = |first: &&mut Reply| {
                was_new
                    && !first.facts.points_to_noir
                    && first.card.tone != Tone::Refusal
                    && first.card.form.is_none()
                    && first.route.post.is_none()
            };
            answer
                .replies
                .first_mut()
                .filter(is_greeted)
                .into_iter()
                .for_each(views::table::campaign::welcome);
            // The hash needs a public reply. The campaign's first reply may have been private or a
            // refusal, so each later answer tries again.
            head.is_hash_shown = head.is_hash_shown
                || views::table::campaign::add_seed_hash(&mut answer.replies, &head.seed);
        }
        // Discord allows no message after a form, so the notice waits for a later answer.
        if head.has_undelivered && answer.replies.iter().all(|reply| reply.card.form.is_none()) {
            let caller = &self.request.caller;
            let missed = journal::undelivered(
                &mut *self.engine.readers.acquire().await?,
                head.id,
                caller.channel,
            )
            .await?;
            let (steps, summaries): (Vec<_>, Vec<_>) = missed.into_iter().unzip();
            let summaries = Vec::from_iter(summaries.into_iter().flatten().map(Markdown));
            batch.mark_undelivered(&steps, false)?;
            answer.replies.extend(
                (!summaries.is_empty())
                    .then(|| views::table::waiting::undelivered(&summaries, caller.cannot_post)),
            );
        }
        Ok(())
    }

    async fn create_if_new(&mut self) -> store::Result<()> {
        if self.is_in_the_database() {
            return Ok(());
        }
        self.create(None).await?;
        // The games that the host chose are part of the initial state, so they are saved outside
        // any step and cannot be undone.
        let changes = records::changes(&Campaign::default(), &self.stored.campaign)?;
        self.prepared
            .batch
            .save_records(&self.stored.head, &changes)
    }

    /// Gives the campaign an id and adds its creation to the batch. The writer cannot choose the
    /// id, because the replies' buttons already have to contain it.
    async fn create(&mut self, channel: Option<ChannelId>) -> store::Result<()> {
        let Engine {
            readers,
            last_campaign,
            ..
        } = self.engine;
        last_campaign.fetch_max(
            campaigns::last_id(&mut *readers.acquire().await?).await?,
            Ordering::Relaxed,
        );
        self.stored.head.id = CampaignId(last_campaign.fetch_add(1, Ordering::Relaxed) + 1);
        self.prepared
            .batch
            .create(&self.stored.head, self.request.caller.home, channel);
        Ok(())
    }
}
