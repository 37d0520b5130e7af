//! This module lists and creates a channel's webhooks, and posts through them. A thread uses the
//! webhooks of its parent channel.

use std::time::{Duration, Instant};

use axum::http::HeaderMap;
use serde_json::{Value, json};

use super::{
    APPLICATION, Fault, Message,
    body::Body,
    rest::{Outcome, store_message},
    state::{State, snowflake},
};

pub struct Webhook {
    id: u64,
    channel: u64,
}

impl Webhook {
    fn token(&self) -> String {
        format!("hook-{}", self.id)
    }

    fn payload(&self) -> Value {
        json!({
            "id": self.id.to_string(),
            "type": 1,
            "channel_id": self.channel.to_string(),
            "application_id": APPLICATION.to_string(),
            "token": self.token(),
        })
    }
}

/// Parses a channel's id, and fails unless the bot has Manage Webhooks there.
fn managed_channel(state: &State, channel: &str) -> Result<u64, Fault> {
    let channel = channel.parse().or(Err(Fault::ChannelGone))?;
    let allowed = state
        .callers()
        .any(|it| it.bot_has_webhooks && it.thread_parent().unwrap_or(it.channel) == channel);
    if allowed {
        Ok(channel)
    } else {
        Err(Fault::NoPermission)
    }
}

/// Lists a channel's webhooks. The list always includes another application's webhook, which has no
/// token.
pub fn list(state: &State, channel: &str) -> Outcome {
    let channel = managed_channel(state, channel)?;
    let foreign =
        json!({ "id": "7", "type": 1, "channel_id": channel.to_string(), "application_id": "8" });
    let ours = state
        .webhooks
        .iter()
        .filter(|it| it.channel == channel)
        .map(Webhook::payload);
    Ok([foreign].into_iter().chain(ours).collect())
}

pub fn create(state: &mut State, channel: &str) -> Outcome {
    let webhook = Webhook {
        id: snowflake(),
        channel: managed_channel(state, channel)?,
    };
    let payload = webhook.payload();
    state.webhooks.push(webhook);
    Ok(payload)
}

pub fn post(
    state: &mut State,
    (id, token): (&str, &str),
    thread: Option<u64>,
    body: Body,
) -> Outcome {
    let webhook = state
        .webhooks
        .iter()
        .find(|it| it.id.to_string() == id && it.token() == token);
    let &Webhook { id, channel } = webhook.ok_or(Fault::WebhookGone)?;
    let is_ours = |thread| {
        state
            .callers()
            .any(|it| it.channel == thread && it.thread_parent() == Some(channel))
    };
    if !thread.is_none_or(is_ours) {
        return Err(Fault::ChannelGone);
    }
    Ok(store_message(
        state,
        Message {
            webhook: Some(id),
            ..Message::new(thread.unwrap_or(channel), None, body)
        },
    ))
}

/// Counts a post against the limit of five in each window, and records a breach beyond that.
/// Returns the rate-limit headers for the response.
pub fn count_post(state: &mut State) -> HeaderMap {
    const WINDOW: Duration = Duration::from_millis(300);
    let (start, count) = match state.webhook_posts {
        Some((start, count)) if start.elapsed() < WINDOW => (start, count + 1),
        _ => (Instant::now(), 1),
    };
    state.webhook_posts = Some((start, count));
    state
        .breaches
        .extend((count > 5).then(|| "a webhook's rate limit was ignored".to_owned()));
    let left = WINDOW.saturating_sub(start.elapsed()).as_secs_f64();
    let headers = [
        ("x-ratelimit-remaining", (5 - count).to_string()),
        ("x-ratelimit-reset-after", left.to_string()),
    ];
    headers
        .into_iter()
        .map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()))
        .collect()
}
