//! The Discord client: serenity, poise and Discord's limits. It knows no rule of either game.

mod bells;
mod close_codes;
mod deliver;
mod dispatch;
mod interaction;
mod layout;
mod registration;
mod webhook;

use std::{sync::Arc, time::Duration};

use anyhow::{Context, anyhow, bail};
pub use close_codes::FatalCloses;
use serenity::all::{ClientBuilder, CreateAllowedMentions, GatewayError, GatewayIntents, Http, HttpBuilder};
use tokio_util::task::TaskTracker;

use crate::{
    config::{Config, Token},
    engine::Engine,
};

/// Post, embed and attach, in channels and threads, and Manage Webhooks for `/say`.
const PERMISSIONS: u64 = 275_414_830_080;
const GRACE: Duration = Duration::from_secs(8);
const PRUNE_EVERY: Duration = Duration::from_secs(10);
const BAD_TOKEN: &str =
    "Discord refused the token. Reset it under Bot at https://discord.com/developers/applications";

struct Bot {
    engine: Arc<Engine>,
    /// Interactions that are being answered, which a shutdown waits for.
    answering: TaskTracker,
}

fn http(token: &Token, config: &Config) -> Http {
    let builder = HttpBuilder::new(token.expose()).default_allowed_mentions(CreateAllowedMentions::new());
    match &config.api_proxy {
        // With its rate limiter on, serenity ignores the proxy and sends the token to Discord.
        Some(proxy) => builder.proxy(&proxy.0).ratelimiter_disabled(true).build(),
        None => builder.build(),
    }
}

pub async fn serve(
    engine: Arc<Engine>,
    token: &Token,
    config: &Config,
    mut closes: FatalCloses,
) -> anyhow::Result<()> {
    let http = http(token, config);
    let gateway = http.get_bot_gateway().await.map_err(|error| match deliver::status(&error) {
        Some(401) => anyhow!(BAD_TOKEN),
        _ => anyhow!(error).context("cannot ask Discord, or the proxy, for the gateway"),
    })?;
    let limit = &gateway.session_start_limit;
    if limit.remaining < u64::from(gateway.shards) {
        bail!(
            "the day's gateway logins are used up, and one more would reset the token. Start again in {} s",
            limit.reset_after / 1000
        );
    }
    let application =
        http.get_current_application_info().await.context("cannot read the bot's application")?.id;
    http.set_application_id(application);
    http.create_global_commands(&registration::commands()).await.context("cannot register the commands")?;

    let bot = Arc::new(Bot { engine, answering: TaskTracker::new() });
    let builder = ClientBuilder::new_with_http(http, GatewayIntents::empty());
    let mut client =
        builder.framework(dispatch::framework(bot.clone())).raw_event_handler(dispatch::Unparsed).await?;
    // If its own request for the address fails, serenity falls back to Discord's real gateway.
    *client.ws_url.lock().await = gateway.url;
    println!(
        "Invite the bot: https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={PERMISSIONS}"
    );

    let (shards, http) = (client.shard_manager.clone(), client.http.clone());
    let result = tokio::select! {
        stopped = client.start_shards(gateway.shards.max(1)) => stopped.map_err(|error| match error {
            serenity::Error::Gateway(GatewayError::InvalidAuthentication) => anyhow!(BAD_TOKEN),
            other => anyhow!(other).context("the gateway closed for good"),
        }),
        why = closes.next() => Err(anyhow!("the gateway closed for good: {why}")),
        signal = stop_signal() => signal.context("cannot listen for signals"),
        () = prune_rate_limits(&http) => Ok(()),
        () = bells::ring(&bot, &http) => Ok(()),
    };
    tracing::info!("stopping");
    bot.answering.close();
    if result.is_ok() {
        let finish = async { tokio::join!(shards.shutdown_all(), bot.answering.wait()) };
        if tokio::time::timeout(GRACE, finish).await.is_err() {
            tracing::warn!("some replies were not sent in time; what they changed is saved");
        }
    }
    result
}

async fn stop_signal() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
        tokio::select! {
            _ = terminate.recv() => Ok(()),
            interrupted = tokio::signal::ctrl_c() => interrupted,
        }
    }
    #[cfg(not(unix))]
    tokio::signal::ctrl_c().await
}

/// serenity keeps a bucket for every interaction for ever. This never returns.
async fn prune_rate_limits(http: &Http) {
    loop {
        tokio::time::sleep(PRUNE_EVERY).await;
        prune(http).await;
    }
}

async fn prune(http: &Http) {
    let Some(limiter) = &http.ratelimiter else { return };
    let now = std::time::SystemTime::now();
    let routes = limiter.routes();
    let mut routes = routes.write().await;
    routes.retain(|_, bucket| {
        Arc::strong_count(bucket) > 1
            || bucket.try_lock().is_ok_and(|it| it.reset().is_some_and(|at| at > now))
    });
    routes.shrink_to_fit();
}

#[cfg(test)]
mod tests {
    use serenity::{all::InteractionId, http::Route};

    use super::*;

    #[tokio::test]
    async fn idle_rate_limit_buckets_are_dropped_and_those_in_use_are_kept() {
        let http = http(&Token::try_from("never-sent".to_owned()).unwrap(), &Config::default());
        let routes = http.ratelimiter.as_ref().unwrap().routes();
        let bucket = |id| {
            Route::InteractionResponse { interaction_id: InteractionId::new(id), token: "t" }
                .ratelimiting_bucket()
        };
        routes.write().await.extend((1..=100).map(|id| (bucket(id), Arc::default())));
        let _in_use = routes.read().await[&bucket(7)].clone();
        prune(&http).await;
        assert_eq!(routes.read().await.keys().collect::<Vec<_>>(), [&bucket(7)]);
    }
}
