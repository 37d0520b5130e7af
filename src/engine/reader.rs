//! Commands that only read, and autocomplete. They never wait for the writer.

use std::collections::BTreeMap;

use super::{
    Answer, Engine, Request,
    controls::{self, Control, Position},
    perform::{self, Call, fetch},
};
use crate::{
    campaign::{
        Campaign,
        archive::{Archive, Needs},
        invocation::Invocation,
    },
    commands::{self, CATALOG},
    ids::CampaignId,
    rules::Rules,
    store::{
        self,
        campaigns::{Address, Asker, Stored},
    },
    table::{Caller, Effect, Suggestion, paging, viewer::Viewer},
    views::Reply,
};

async fn load(
    Engine { readers, cache, rules, .. }: &Engine,
    caller: &Caller,
    needs: Needs,
) -> store::Result<Option<(Stored, Archive)>> {
    let address = Address::Channel(caller.home, caller.table_channel());
    let asker = Asker { caller: Some((caller.user, caller.channel)), ..Asker::default() };
    if needs == Needs::Nothing {
        let stored = cache.load(&mut *readers.acquire().await?, address, asker).await?;
        return Ok(stored.map(|stored| (stored, Archive::default())));
    }
    let mut db = store::begin_reading(readers).await?;
    let stored = cache.load(&mut db, address, asker).await?;
    // Asking what the bot holds must not make a campaign.
    let is_personal = matches!(needs, Needs::Dossier | Needs::DossierWithHistory);
    let Some(stored) = stored.or_else(|| is_personal.then(|| blank(*rules).0)) else { return Ok(None) };
    let archive = fetch(&mut db, needs, &stored, caller).await?;
    Ok(Some((stored, archive)))
}

fn blank(rules: Rules) -> (Stored, Archive) {
    (Stored { campaign: Campaign::playing(rules), ..Stored::default() }, Archive::default())
}

pub enum Read {
    Answered(Answer),
    /// The writer has to store their buttons, or add what the channel has missed.
    ToKeep(Option<CampaignId>, Vec<Reply>),
    /// The writer has to make it, and run the command there.
    NoCampaign,
}

pub async fn read(engine: &Engine, call: Call<'_>, request: &Request) -> store::Result<Read> {
    let Call { command, invocation, .. } = call;
    let loaded = match command.kind.effect {
        Effect::None => Some(blank(engine.rules)),
        _ => load(engine, &request.caller, command.kind.needs).await?,
    };
    let loaded = loaded.or_else(|| command.kind.makes_no_campaign.then(|| blank(engine.rules)));
    let Some((stored, archive)) = loaded else { return Ok(Read::NoCampaign) };
    let work = || perform::command(call, request, &stored, &archive);
    // Writing out a long history takes long enough to hold up the gateway.
    let performed = if matches!(command.kind.needs, Needs::Nothing | Needs::Inbox) {
        work()
    } else {
        tokio::task::block_in_place(work)
    };
    let user = request.caller.user;
    let is_stored = stored.head.id != CampaignId::default();
    let is_a_new_use =
        is_stored && performed.as_ref().is_ok_and(|it| it.campaign.channels != stored.campaign.channels);
    let is_a_new_use = is_a_new_use && command.kind.notes_its_user();
    let mut replies =
        performed.map_or_else(|refusal| vec![refusal.reply(user)], |performed| performed.done.replies);
    if let Some(first) = replies.first_mut() {
        paging::part(first, invocation);
    }
    let [posted, _] =
        controls::assign_ids(&mut replies, stored.head.id, request.interaction, Some(user), false);
    Ok(if posted.offers.is_empty() && !stored.head.has_undelivered && !is_a_new_use {
        Read::Answered(Answer { replies, ..Answer::default() })
    } else {
        Read::ToKeep(Some(stored.head.id).filter(|id| *id != CampaignId::default()), replies)
    })
}

impl Engine {
    /// What to offer for the option being typed. A failure offers nothing.
    pub async fn complete(&self, caller: &Caller, invocation: &Invocation, option: &str) -> Vec<Suggestion> {
        let Some(command) = CATALOG.listed(&invocation.command) else { return Vec::new() };
        let needs = if command.kind.needs == Needs::Neighbours { Needs::Neighbours } else { Needs::Nothing };
        let loaded = if command.kind.effect == Effect::None {
            Ok(None)
        } else {
            self.reading.in_turn(caller.home, load(self, caller, needs)).await
        };
        match loaded.map(|loaded| loaded.unwrap_or_else(|| blank(self.rules))) {
            Ok((Stored { mut campaign, .. }, archive)) => {
                caller.arrive(&mut campaign, false);
                commands::suggest(
                    command,
                    invocation,
                    option,
                    Viewer { campaign: &campaign, caller },
                    &archive,
                )
            }
            Err(error) => {
                tracing::error!(%error, "the database failed in autocomplete");
                Vec::new()
            }
        }
    }

    /// The labels and ids of the stored buttons that the caller has been shown here, newest first.
    pub async fn recent_buttons(&self, caller: &Caller) -> store::Result<Vec<(String, String)>> {
        let Some((stored, _)) = load(self, caller, Needs::Nothing).await? else {
            return Ok(Vec::new());
        };
        let mut buttons = Vec::new();
        for (shelf, interaction, posted) in
            store::offers::recent(&mut *self.readers.acquire().await?, stored.head.id, caller.channel).await?
        {
            if posted.viewer.is_none_or(|viewer| viewer == caller.user) {
                let offers = posted.offers.into_iter().enumerate();
                buttons.extend(offers.map(|(at, offer)| {
                    (offer.label, Control::Stored(Position { shelf, interaction, at }).to_string())
                }));
            }
        }
        Ok(buttons)
    }

    pub async fn terminal_names(&self) -> store::Result<BTreeMap<u64, String>> {
        store::terminal_names::all(&mut *self.readers.acquire().await?).await
    }
}
