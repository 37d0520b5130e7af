//! This module makes the start-up requests that come before any shard logs in. It finds the
//! gateway, reads the application's settings and registers the commands.

use std::time::Duration;

use anyhow::{Context, anyhow};
use reqwest::Method;
use serde::Deserialize;
use serde_json::Value;

use super::{
    BAD_TOKEN,
    api::{self, Api},
    registration::{self, CommandIds, Installs},
};
use crate::{ids::ApplicationId, rules::Rules};

/// An application that has either of these flags has been granted the Message Content intent.
const MESSAGE_CONTENT: u64 = 1 << 18 | 1 << 19;
/// These are the pauses between rounds of retries. A host may start the bot before the network is
/// up, or during an outage.
const PAUSES: [Duration; 2] = [Duration::from_secs(2), Duration::from_secs(6)];

#[derive(Deserialize)]
pub struct Gateway {
    pub url: String,
    pub shards: u32,
    pub session_start_limit: LoginLimit,
}

#[derive(Deserialize)]
pub struct LoginLimit {
    pub remaining: u64,
    /// The count of logins resets after this many milliseconds.
    pub reset_after: u64,
}

async fn send_with_retries(
    api: &Api,
    method: Method,
    path: &str,
    body: &Value,
) -> api::Result<Value> {
    let mut pauses = PAUSES.into_iter();
    loop {
        match (
            api.send(method.clone(), path, body, &[]).await,
            pauses.next(),
        ) {
            (Err(error), Some(pause)) if error.is_temporary() => {
                tracing::warn!(%error, path, "Discord is not answering well, so I will try again");
                tokio::time::sleep(pause).await;
            }
            (outcome, _) => return outcome,
        }
    }
}

pub async fn gateway(api: &Api) -> anyhow::Result<Gateway> {
    match send_with_retries(api, Method::GET, "/gateway/bot", &Value::Null).await {
        Err(failure) if failure.status() == Some(401) => Err(anyhow!(BAD_TOKEN)),
        Err(failure) => Err(failure).context("cannot ask Discord, or the proxy, for the gateway"),
        Ok(gateway) => serde_json::from_value(gateway).context("cannot read where the gateway is"),
    }
}

/// Returns the application's id, where it can be installed, and whether it may read messages.
pub async fn identify(api: &Api) -> anyhow::Result<(ApplicationId, Installs, bool)> {
    let application = send_with_retries(api, Method::GET, "/applications/@me", &Value::Null).await;
    let application = application.context("cannot read the bot's application")?;
    let id = application["id"]
        .as_str()
        .and_then(|id| id.parse().ok())
        .context("the bot's application has no id")?;
    if application["interactions_endpoint_url"]
        .as_str()
        .is_some_and(|url| !url.is_empty())
    {
        tracing::warn!(
            "the app has an Interactions Endpoint URL, so Discord sends every command there and none to this bot. \
             Clear it under General Information"
        );
    }
    let config = application["integration_types_config"]
        .as_object()
        .filter(|types| !types.is_empty());
    let [server, user] = ["0", "1"].map(|kind| config.is_none_or(|types| types.contains_key(kind)));
    if !server {
        tracing::warn!(
            "Guild Install is off, so only the commands that need no server are registered. Turn it on under Installation"
        );
    }
    Ok((
        id,
        Installs { server, user },
        application["flags"].as_u64().unwrap_or(0) & MESSAGE_CONTENT != 0,
    ))
}

/// Returns the ids of the bot's commands, after updating them if `registers` is set. Commands
/// belong to the application, so only one process registers them.
pub async fn commands(
    api: &Api,
    id: ApplicationId,
    offered: (Installs, Rules),
    registers: bool,
) -> anyhow::Result<CommandIds> {
    let path = format!("/applications/{id}/commands");
    let known = api
        .get(&path)
        .await
        .inspect_err(|error| tracing::warn!(%error, "cannot list the bot's commands"));
    let known = known.unwrap_or_default();
    let Some(wanted) = registration::overwrite(&known, offered).filter(|_| registers) else {
        return Ok(CommandIds::of(&known));
    };
    match send_with_retries(api, Method::PUT, &path, &wanted).await {
        Ok(registered) => Ok(CommandIds::of(&registered)),
        Err(error) if !CommandIds::of(&known).is_empty() => {
            tracing::error!(%error, "cannot register the commands, so Discord keeps its older list until a restart");
            Ok(CommandIds::of(&known))
        }
        Err(error) => Err(error).context("cannot register the commands"),
    }
}
