//! This module sends HTTP requests to Discord, with timeouts, retries and rate limiting.
//!
//! serenity's own client is not used for this. It hides `Retry-After` unless its rate limiter is
//! on, the rate limiter ignores a proxy, and the client cannot send two files at once.

use std::{
    sync::{Mutex, PoisonError},
    time::Duration,
};

use reqwest::{
    Client, Method, RequestBuilder, Response,
    header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, RETRY_AFTER},
    multipart::{Form, Part},
};
use serde_json::Value;
use serenity::all::{CreateAllowedMentions, Http, HttpBuilder};
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::bytes::Bytes;

use super::{
    layout::{EPHEMERAL, has_flag},
    queues::KeyedQueues,
};
use crate::{
    config::{BotToken, Config},
    text::clip,
};

pub const NO_ACCESS: u64 = 50001;
pub const NO_PERMISSION: u64 = 50013;
pub const BLOCKED_BY_AUTOMOD: u64 = 200_000;

const TIMEOUT: Duration = Duration::from_secs(8);
/// A file transfer gets extra time, on the assumption that it runs at this speed.
const BYTES_A_SECOND: usize = 200_000;
/// These are the pauses before each retry after a temporary failure.
const PAUSES: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(1)];
const MOST_RATE_LIMITS: usize = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(120);
/// Discord allows 50 requests a second, not counting those that answer an interaction.
const BETWEEN_REQUESTS: Duration = Duration::from_micros(20_400);

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{status} {message} ({code})")]
    Refused {
        status: u16,
        code: u64,
        /// This is Discord's own message, followed by the invalid fields if Discord names any.
        message: String,
        retry_after: Option<Duration>,
        /// This is set if an earlier attempt at the same request failed, but may have been carried
        /// out.
        may_be_repeat: bool,
    },
    #[error("{0:?}")]
    Network(reqwest::Error),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl From<reqwest::Error> for Failure {
    fn from(error: reqwest::Error) -> Self {
        // The URL is removed because it may contain an interaction's token.
        Self::Network(error.without_url())
    }
}

impl Failure {
    pub fn status(&self) -> Option<u16> {
        if let Self::Refused { status, .. } = self {
            Some(*status)
        } else {
            None
        }
    }

    /// Returns Discord's own error code, which is more specific than the HTTP status.
    pub fn code(&self) -> Option<u64> {
        if let Self::Refused { code, .. } = self {
            Some(*code)
        } else {
            None
        }
    }

    /// Returns whether Discord may have carried out the request despite the failure.
    pub fn may_have_succeeded(&self) -> bool {
        match self {
            Self::Refused { status, .. } => *status >= 500,
            Self::Network(error) => !error.is_connect(),
        }
    }

    /// Returns whether a retry could succeed. Other failures must not be retried, because Discord
    /// bans a host that sends too many invalid requests.
    pub fn is_temporary(&self) -> bool {
        self.status()
            .is_none_or(|status| status == 429 || status >= 500)
    }
}

#[derive(Clone)]
pub struct File {
    pub name: String,
    pub bytes: Bytes,
}

pub struct Api {
    client: Client,
    token: BotToken,
    proxy: Option<String>,
    /// This is the earliest time for the next request that counts against the bot's global limit.
    next: Mutex<Instant>,
    /// Each rate limit has a queue, whose value is the time when an exhausted limit resets.
    buckets: KeyedQueues<String, Option<Instant>>,
}

impl Api {
    pub fn new(token: &BotToken, config: &Config) -> reqwest::Result<Self> {
        let client = Client::builder()
            .timeout(TIMEOUT)
            .user_agent(serenity::constants::USER_AGENT)
            .build()?;
        let proxy = config.api_proxy.as_ref().map(|proxy| proxy.0.clone());
        Ok(Self {
            client,
            token: token.clone(),
            proxy,
            next: Mutex::new(Instant::now()),
            buckets: KeyedQueues::default(),
        })
    }

    /// Builds the client that serenity uses for the gateway and for poise's autocomplete. Its rate
    /// limiter is off, because the limiter would bypass the proxy and send the token to Discord.
    pub fn for_serenity(&self) -> Http {
        let mut builder = HttpBuilder::new(self.token.expose()).client(self.client.clone());
        if let Some(proxy) = &self.proxy {
            builder = builder.proxy(proxy);
        }
        builder
            .default_allowed_mentions(CreateAllowedMentions::new())
            .ratelimiter_disabled(true)
            .build()
    }

    pub async fn get(&self, path: &str) -> Result<Value> {
        self.send(Method::GET, path, &Value::Null, &[]).await
    }

    /// Sends a request, retrying after a temporary failure and waiting as long as a rate limit
    /// asks. Requests that share a rate limit go one at a time, in the order in which they were
    /// made.
    pub async fn send(
        &self,
        method: Method,
        path: &str,
        body: &Value,
        files: &[File],
    ) -> Result<Value> {
        let is_a_callback = path.starts_with("/interactions/");
        // Callbacks and webhooks have their own token in the path, and do not use the bot's.
        let uses_bot_token = !(is_a_callback || path.starts_with("/webhooks/"));
        // A webhook's post has no nonce, so a retry could show the table the same message twice.
        let is_private = has_flag(body, EPHEMERAL);
        let may_repeat = method != Method::POST || !path.starts_with("/webhooks/") || is_private;
        let mut bucket = if is_a_callback {
            None
        } else {
            Some(self.buckets.wait(bucket(&method, path)).await)
        };
        let mut pauses = PAUSES.into_iter();
        let mut rate_limits = 0..MOST_RATE_LIMITS;
        let mut was_in_doubt = false;
        loop {
            if let Some(refilled) = bucket.as_mut().and_then(|it| it.take()) {
                sleep_until(refilled).await;
            }
            let mut request = self.request(method.clone(), path, body, files);
            if uses_bot_token {
                sleep_until(self.reserve_slot()).await;
                request = request.header(AUTHORIZATION, format!("Bot {}", self.token.expose()));
            }
            let outcome = async {
                let response = request.send().await?;
                bucket
                    .iter_mut()
                    .for_each(|it| **it = limit_resets_at(response.headers()));
                self.outcome(response, was_in_doubt).await
            };
            let failure = match outcome.await {
                Err(failure)
                    if failure.is_temporary() && (may_repeat || !failure.may_have_succeeded()) =>
                {
                    failure
                }
                settled => return settled,
            };
            was_in_doubt |= failure.may_have_succeeded();
            let pause = match failure {
                Failure::Refused {
                    retry_after: Some(wait),
                    ..
                } => rate_limits.next().map(|_| wait),
                _ => pauses.next(),
            };
            sleep(
                pause
                    .filter(|pause| *pause <= LONGEST_WAIT)
                    .ok_or(failure)?,
            )
            .await;
        }
    }

    fn request(&self, method: Method, path: &str, body: &Value, files: &[File]) -> RequestBuilder {
        let base = self
            .proxy
            .as_deref()
            .unwrap_or("https://discord.com")
            .trim_end_matches('/');
        let request = self.client.request(method, format!("{base}/api/v10{path}"));
        if body.is_null() {
            return request;
        } else if files.is_empty() {
            return request
                .header(CONTENT_TYPE, "application/json")
                .body(body.to_string());
        }
        let mut form = Form::new().text("payload_json", body.to_string());
        for (id, File { name, bytes }) in files.iter().cloned().enumerate() {
            let length = bytes.len() as u64;
            form = form.part(
                format!("files[{id}]"),
                Part::stream_with_length(bytes, length).file_name(name),
            );
        }
        request
            .multipart(form)
            .timeout(timeout_for(files.iter().map(|file| file.bytes.len()).sum()))
    }

    /// Reserves a time at which a request may be sent under the global limit. Requests through a
    /// proxy are not spaced out, because the proxy enforces the limit for every process behind it.
    fn reserve_slot(&self) -> Instant {
        let mut next = self.next.lock().unwrap_or_else(PoisonError::into_inner);
        let turn = Instant::now().max(*next);
        *next = if self.proxy.is_some() {
            turn
        } else {
            turn + BETWEEN_REQUESTS
        };
        turn
    }

    async fn outcome(&self, response: Response, may_be_repeat: bool) -> Result<Value> {
        let status = response.status();
        let header = response.headers().get(RETRY_AFTER).cloned();
        let body: Value = serde_json::from_slice(&response.bytes().await?).unwrap_or_default();
        if status.is_success() {
            return Ok(body);
        }
        let seconds = body["retry_after"]
            .as_f64()
            .or_else(|| header?.to_str().ok()?.parse().ok());
        let retry_after = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        if let Some(wait) = retry_after.filter(|_| body["global"] == true) {
            let mut next = self.next.lock().unwrap_or_else(PoisonError::into_inner);
            *next = (*next).max(Instant::now() + wait.min(LONGEST_WAIT));
        }
        let mut message = body["message"].as_str().unwrap_or_default().to_owned();
        if body["errors"].is_object() {
            message += &format!(" {}", clip(&body["errors"].to_string(), 2000));
        }
        let code = body["code"].as_u64().unwrap_or(0);
        Err(Failure::Refused {
            status: status.as_u16(),
            code,
            message,
            retry_after,
            may_be_repeat,
        })
    }

    /// Downloads a file that a user attached. `size` is in bytes, and only sets the timeout.
    pub async fn download(&self, url: &str, size: usize) -> reqwest::Result<Bytes> {
        self.client
            .get(url)
            .timeout(timeout_for(size))
            .send()
            .await?
            .error_for_status()?
            .bytes()
            .await
    }
}

/// Returns the key of a request's rate limit. Discord limits each kind of request for each channel
/// or webhook, so the message's id is left out.
fn bucket(method: &Method, path: &str) -> String {
    let route = path.split('?').next().unwrap_or(path);
    format!(
        "{method} {}",
        route
            .split_once("/messages/")
            .map_or(route, |(owner, _)| owner)
    )
}

/// Returns when the rate limit resets, if this response says that it is used up.
fn limit_resets_at(headers: &HeaderMap) -> Option<Instant> {
    let number = |name: &str| headers.get(name)?.to_str().ok()?.parse::<f64>().ok();
    let wait = Duration::try_from_secs_f64(number("x-ratelimit-reset-after")?).ok()?;
    (number("x-ratelimit-remaining")? < 1.0).then(|| Instant::now() + wait.min(LONGEST_WAIT))
}

fn timeout_for(bytes: usize) -> Duration {
    TIMEOUT + Duration::from_secs((bytes / BYTES_A_SECOND) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_proxy_at_most_fifty_requests_go_in_a_second() {
        let token = serde_json::from_str(r#""a.b.c""#).unwrap();
        let api = Api {
            client: Client::new(),
            token,
            proxy: None,
            next: Mutex::new(Instant::now()),
            buckets: KeyedQueues::default(),
        };
        let turns = Vec::from_iter((0..200).map(|_| api.reserve_slot()));
        assert!(
            turns
                .windows(51)
                .all(|turns| turns[50] - turns[0] > Duration::from_secs(1))
        );
    }
}
