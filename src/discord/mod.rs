//! The Discord client: serenity, poise and Discord's limits. It knows no rule of either game.

mod clients;
mod close_codes;
mod deliver;
mod dispatch;
mod interaction;
mod layout;
mod message;
mod monitor;
mod registration;
mod retry;
mod servers;
mod timers;
mod webhook;

use std::{io::Write, sync::Arc, time::Duration};

use anyhow::{Context, anyhow, bail};
pub use close_codes::FatalCloses;
use serenity::all::{ClientBuilder, GatewayError, GatewayIntents, Http};
use tokio_util::task::TaskTracker;

use crate::{
    config::{Config, Token},
    engine::Engine,
    ids::ApplicationId,
    metrics::METRICS,
};

/// Post, embed and attach, in channels and threads, and Manage Webhooks for `/say`.
const PERMISSIONS: u64 = 275_414_830_080;
const GRACE: Duration = Duration::from_secs(8);
const BAD_TOKEN: &str =
    "Discord refused the token. Reset it under Bot at https://discord.com/developers/applications";

struct Bot {
    engine: Arc<Engine>,
    application: ApplicationId,
    /// Over every process.
    shard_count: u32,
    /// For all but the answers to interactions.
    api: Http,
    /// Interactions that are being answered, which a shutdown waits for.
    answering: TaskTracker,
}

pub async fn serve(
    engine: Arc<Engine>,
    token: &Token,
    config: &Config,
    mut closes: FatalCloses,
) -> anyhow::Result<()> {
    let listener = match config.monitor {
        Some(address) => Some(monitor::listen(address).await?),
        None => None,
    };
    let (api, http) = (clients::for_api(token, config), clients::for_interactions(token, config));
    let gateway = api.get_bot_gateway().await.map_err(|error| match retry::status(&error) {
        Some(401) => anyhow!(BAD_TOKEN),
        _ => anyhow!(error).context("cannot ask Discord, or the proxy, for the gateway"),
    })?;
    let (ours, shard_count) = config.shards_to_run(gateway.shards);
    METRICS.shards.set(ours.count().into());
    let limit = &gateway.session_start_limit;
    if limit.remaining < u64::from(ours.count()) {
        bail!(
            "the day's gateway logins are used up, and one more would reset the token. Start again in {} s",
            limit.reset_after / 1000
        );
    }
    let application =
        api.get_current_application_info().await.context("cannot read the bot's application")?.id;
    api.set_application_id(application);
    http.set_application_id(application);
    // Commands belong to the application, so one process registers them for all.
    if ours.first == 0 {
        api.create_global_commands(&registration::commands())
            .await
            .context("cannot register the commands")?;
    }

    let answering = TaskTracker::new();
    let bot = Arc::new(Bot { engine, application: application.get().into(), shard_count, api, answering });
    // Interactions need no intent. This one tells the bot when a server removes it.
    let builder = ClientBuilder::new_with_http(http, GatewayIntents::GUILDS);
    let mut client = builder
        .framework(dispatch::framework(bot.clone()))
        .raw_event_handler(dispatch::Raw(bot.clone()))
        .await?;
    // If its own request for the address fails, serenity falls back to Discord's real gateway.
    *client.ws_url.lock().await = gateway.url;
    let link = format!(
        "https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={PERMISSIONS}"
    );
    // `println!` would panic if the output went to a full disk.
    writeln!(std::io::stdout(), "Invite the bot: {link}").ok();

    let shards = client.shard_manager.clone();
    if let Some(listener) = listener {
        monitor::serve(listener, shards.clone());
    }
    tracing::info!(first = ours.first, last = ours.last, of = shard_count, "starting shards");
    let result = tokio::select! {
        // serenity includes the range's end.
        stopped = client.start_shard_range(ours.first..ours.last, shard_count) => stopped.map_err(|error| match error {
            serenity::Error::Gateway(GatewayError::InvalidAuthentication) => anyhow!(BAD_TOKEN),
            other => anyhow!(other).context("the gateway closed for good"),
        }),
        why = closes.next() => Err(anyhow!("the gateway closed for good: {why}")),
        signal = stop_signal() => signal.context("cannot listen for signals"),
        () = clients::prune_rate_limits(&bot.api) => Ok(()),
        () = timers::ring(&bot) => Ok(()),
        () = servers::sweep(&bot) => Ok(()),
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
