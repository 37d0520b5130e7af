//! This module loads campaigns through the read-only connections, and serves the requests that only
//! need those, such as autocomplete.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Engine,
    controls::{ControlId, OfferRef},
    perform::load_archive,
};
use crate::{
    campaign::{
        Campaign,
        archive::{Archive, Needs},
        invocation::Invocation,
    },
    commands::{
        CATALOG, {self},
    },
    handler::{Caller, Effect, Suggestion, viewer::Viewer},
    ids::InteractionId,
    rules::Rules,
    store::{
        campaigns::{Address, Lookup, StoredCampaign},
        {self},
    },
};

#[derive(Default)]
pub struct Loaded {
    /// This is `None` if the channel has no campaign yet.
    pub stored: Option<StoredCampaign>,
    /// The interaction is already in the journal, so it must not run again.
    pub is_a_replay: bool,
    pub archive: Archive,
}

pub fn lookup(caller: &Caller, interaction: InteractionId) -> Lookup {
    let address = Address::Channel(caller.home, caller.table_channel());
    Lookup {
        address,
        interaction,
        caller: Some((caller.user, caller.channel)),
    }
}

/// Returns an empty campaign. Its id is 0, which marks a campaign that is not in the database.
pub fn blank(rules: Rules) -> StoredCampaign {
    StoredCampaign {
        campaign: Campaign::with_rules(rules),
        ..StoredCampaign::default()
    }
}

impl Engine {
    pub(super) async fn load(
        &self,
        caller: &Caller,
        interaction: InteractionId,
        needs: Needs,
    ) -> store::Result<Loaded> {
        let lookup = lookup(caller, interaction);
        if needs == Needs::Nothing {
            let (stored, is_a_replay) = self
                .cache
                .load(&mut *self.readers.acquire().await?, lookup)
                .await?;
            return Ok(Loaded {
                stored,
                is_a_replay,
                archive: Archive::default(),
            });
        }
        let mut db = store::begin_reading(&self.readers).await?;
        let (stored, is_a_replay) = self.cache.load(&mut db, lookup).await?;
        let archive = load_archive(
            &mut db,
            needs,
            stored.as_ref().unwrap_or(&blank(self.rules)),
            caller,
        )
        .await?;
        Ok(Loaded {
            stored,
            is_a_replay,
            archive,
        })
    }

    /// Returns suggestions for the option that is being typed. After a failure the list is empty.
    pub async fn complete(
        self: &Arc<Self>,
        caller: &Caller,
        invocation: &Invocation,
        option: &str,
    ) -> Vec<Suggestion> {
        let Some(command) = CATALOG.listed(&invocation.command) else {
            return Vec::new();
        };
        let home = caller.home;
        let caller = caller.clone();
        let invocation = invocation.clone();
        let option = option.to_owned();
        let suggest = self.on_a_worker(async move |engine| {
            let needs = if command.kind.needs == Needs::Campaigns {
                Needs::Campaigns
            } else {
                Needs::Nothing
            };
            let Loaded {
                stored, archive, ..
            } = match command.kind.effect {
                Effect::None => Loaded::default(),
                _ => {
                    engine
                        .load(&caller, InteractionId::default(), needs)
                        .await?
                }
            };
            let mut campaign = stored.unwrap_or_else(|| blank(engine.rules)).campaign;
            caller.enter_channel(&mut campaign, false);
            let viewer = Viewer {
                campaign: &campaign,
                caller: &caller,
            };
            Ok(crate::budget::within(|| {
                commands::suggest(command, &invocation, &option, viewer, &archive)
            })
            .unwrap_or_default())
        });
        self.reading
            .in_turn(home, suggest)
            .await
            .unwrap_or_else(|error| {
                tracing::error!(%error, "the database failed in autocomplete");
                Vec::new()
            })
    }

    /// Returns the labels and ids of the stored buttons that the caller has been shown in this
    /// channel, newest first.
    pub async fn recent_buttons(&self, caller: &Caller) -> store::Result<Vec<(String, String)>> {
        let Some(stored) = self
            .load(caller, InteractionId::default(), Needs::Nothing)
            .await?
            .stored
        else {
            return Ok(Vec::new());
        };
        let mut buttons = Vec::new();
        for (location, interaction, posted) in store::offers::recent(
            &mut *self.readers.acquire().await?,
            stored.head.id,
            caller.channel,
        )
        .await?
        {
            if posted.viewer.is_none_or(|viewer| viewer == caller.user) {
                let offers = posted.offers.into_iter().enumerate();
                buttons.extend(offers.map(|(at, offer)| {
                    (
                        offer.label,
                        ControlId::Stored(OfferRef {
                            location,
                            interaction,
                            index: at,
                        })
                        .to_string(),
                    )
                }));
            }
        }
        Ok(buttons)
    }

    pub async fn terminal_names(&self) -> store::Result<BTreeMap<u64, String>> {
        store::terminal_names::all(&mut *self.readers.acquire().await?).await
    }
}
