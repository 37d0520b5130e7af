//! Commands that only read, and autocomplete. They never wait for the writer.

use std::collections::BTreeMap;

use super::{
    Answer, Engine, Request,
    controls::{self, Control},
    perform::{fetch, perform},
};
use crate::{
    campaign::{
        archive::{Archive, Needs},
        invocation::Invocation,
    },
    commands::{self, Caller, Command, Effect, Suggestion},
    store::{
        self, Readers,
        campaigns::{self, Address, Stored},
    },
};

async fn load(readers: &Readers, caller: &Caller, needs: Needs) -> store::Result<Option<(Stored, Archive)>> {
    let address = Address::Channel(caller.home, caller.table_channel());
    if needs == Needs::Nothing {
        let stored = campaigns::load(&mut *readers.acquire().await?, address).await?;
        return Ok(stored.map(|stored| (stored, Archive::default())));
    }
    let mut db = store::begin_reading(readers).await?;
    let stored = campaigns::load(&mut db, address).await?;
    // Asking what the bot holds must not make a campaign.
    let is_personal = matches!(needs, Needs::Dossier | Needs::DossierWithHistory);
    let Some(stored) = stored.or_else(|| is_personal.then(|| blank().0)) else { return Ok(None) };
    let archive = fetch(&mut db, needs, &stored, caller).await?;
    Ok(Some((stored, archive)))
}

fn blank() -> (Stored, Archive) {
    (Stored { head: Default::default(), campaign: Default::default() }, Archive::default())
}

/// `None` if it takes the writer after all: to make the campaign, or to store the reply's buttons.
pub async fn answer(
    readers: &Readers,
    command: &Command,
    invocation: &Invocation,
    request: &Request,
) -> store::Result<Option<Answer>> {
    let loaded = match command.kind.effect {
        Effect::None => Some(blank()),
        _ => load(readers, &request.caller, command.kind.needs).await?,
    };
    let Some((stored, archive)) = loaded else { return Ok(None) };
    let work = || perform(command, invocation, request, &stored, &archive);
    // Writing out a long history takes long enough to hold up the gateway.
    let performed =
        if command.kind.needs == Needs::Nothing { work() } else { tokio::task::block_in_place(work) };
    let mut replies = performed
        .map_or_else(|refusal| vec![refusal.reply(request.caller.user)], |performed| performed.done.replies);
    let unstored = controls::assign_ids(&mut replies, request.interaction, &request.caller);
    Ok(unstored.is_none().then_some(Answer { replies, ..Answer::default() }))
}

impl Engine {
    /// What to offer for the option being typed. A failure offers nothing.
    pub async fn complete(&self, caller: &Caller, invocation: &Invocation, option: &str) -> Vec<Suggestion> {
        let Some(command) = commands::listed(&invocation.command) else { return Vec::new() };
        let needs = if command.kind.needs == Needs::Neighbours { Needs::Neighbours } else { Needs::Nothing };
        let loaded = if command.kind.effect == Effect::None {
            Ok(None)
        } else {
            self.reading.in_turn(caller.home, load(&self.readers, caller, needs)).await.unwrap_or(Ok(None))
        };
        match loaded.map(|loaded| loaded.unwrap_or_else(blank)) {
            Ok((stored, archive)) => {
                commands::suggest(command, invocation, option, &stored.campaign, caller, &archive)
            }
            Err(error) => {
                tracing::error!(%error, "the database failed in autocomplete");
                Vec::new()
            }
        }
    }

    /// The labels and ids of the stored buttons that the caller has been shown here, newest first.
    pub async fn recent_buttons(&self, caller: &Caller) -> store::Result<Vec<(String, String)>> {
        let Some((stored, _)) = load(&self.readers, caller, Needs::Nothing).await? else {
            return Ok(Vec::new());
        };
        let mut buttons = Vec::new();
        for (interaction, posted) in
            store::offers::recent(&mut *self.readers.acquire().await?, stored.head.id, caller.channel).await?
        {
            if posted.viewer.is_none_or(|viewer| viewer == caller.user) {
                let offers = posted.offers.into_iter().enumerate();
                buttons.extend(
                    offers.map(|(at, offer)| (offer.label, Control::Stored(interaction, at).to_string())),
                );
            }
        }
        Ok(buttons)
    }

    pub async fn terminal_names(&self) -> store::Result<BTreeMap<u64, String>> {
        store::terminal_names::all(&mut *self.readers.acquire().await?).await
    }
}
