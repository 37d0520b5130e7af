//! Commands that only read, and autocomplete. They never wait for the writer.

use std::collections::BTreeMap;

use super::{
    Answer, Engine, Input, Request,
    controls::{self, Control},
    perform::{perform, unknown_command},
};
use crate::{
    campaign::{Campaign, call::Call},
    commands::{self, Caller, Effect, Suggestion},
    store::{self, Readers, campaigns::Head},
};

async fn load(readers: &Readers, caller: &Caller) -> store::Result<Option<(Head, Campaign)>> {
    let mut db = store::begin_reading(readers).await?;
    let Some(head) = store::campaigns::find(&mut db, caller.home, caller.table_channel()).await? else {
        return Ok(None);
    };
    let campaign = store::campaigns::load(&mut db, &head).await?;
    Ok(Some((head, campaign)))
}

/// `None` if it takes the writer after all: to make the campaign, or to store the reply's buttons.
pub async fn answer(readers: &Readers, request: &Request, effect: Effect) -> store::Result<Option<Answer>> {
    let Input::Command(call) = &request.input else { return Ok(None) };
    let loaded = if effect == Effect::None {
        Some(Default::default())
    } else {
        load(readers, &request.caller).await?
    };
    let Some((head, campaign)) = loaded else { return Ok(None) };
    let command = commands::listed(&call.command).ok_or_else(unknown_command);
    let mut replies = match command.and_then(|command| perform(command, call, request, &head, campaign)) {
        Ok(performed) => performed.replies,
        Err(refusal) => vec![refusal.reply(request.caller.user)],
    };
    let unstored = controls::assign_ids(&mut replies, request.interaction, &request.caller);
    Ok(unstored.is_none().then_some(Answer { replies, ..Answer::default() }))
}

impl Engine {
    /// What to offer for the option being typed. A failure offers nothing.
    pub async fn complete(&self, caller: &Caller, call: &Call, option: &str) -> Vec<Suggestion> {
        let Some(command) = commands::listed(&call.command) else { return Vec::new() };
        let loaded =
            if command.kind.effect == Effect::None { Ok(None) } else { load(&self.readers, caller).await };
        match loaded {
            Ok(loaded) => commands::suggest(command, call, option, &loaded.unwrap_or_default().1, caller),
            Err(error) => {
                tracing::error!(%error, "the database failed in autocomplete");
                Vec::new()
            }
        }
    }

    /// The labels and ids of the stored buttons that the caller has been shown here, newest first.
    pub async fn recent_buttons(&self, caller: &Caller) -> store::Result<Vec<(String, String)>> {
        let mut db = store::begin_reading(&self.readers).await?;
        let mut buttons = Vec::new();
        if let Some(head) = store::campaigns::find(&mut db, caller.home, caller.table_channel()).await? {
            for (interaction, posted) in store::offers::recent(&mut db, head.id, caller.channel).await? {
                if posted.viewer.is_none_or(|viewer| viewer == caller.user) {
                    let offers = posted.offers.into_iter().enumerate();
                    buttons.extend(
                        offers.map(|(at, offer)| (offer.label, Control::Stored(interaction, at).to_string())),
                    );
                }
            }
        }
        Ok(buttons)
    }

    pub async fn terminal_names(&self) -> store::Result<BTreeMap<u64, String>> {
        store::terminal_names::all(&mut *store::begin_reading(&self.readers).await?).await
    }
}
