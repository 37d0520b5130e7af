//! This module is the Discord front end. It connects through serenity and poise, and keeps to
//! Discord's limits. It knows no rule of either game.

mod api;
mod application;
mod cards;
mod check;
mod controls;
mod deliver;
mod dispatch;
mod emoji;
mod interaction;
mod layout;
mod message;
mod monitor;
mod posts;
mod queues;
mod recording;
mod registration;
mod repair;
mod responder;
mod servers;
mod shard_log;
mod timers;
mod watchdog;
mod webhook;

use std::{io::Write, sync::Arc, time::Duration};

use anyhow::{Context, anyhow, bail};
use serenity::all::{ClientBuilder, GatewayError, GatewayIntents};
use tokio_util::task::TaskTracker;

use self::{api::Api, emoji::DiceEmoji, layout::Layout};
use crate::{
    config::{BotToken, Config},
    engine::{Admission, Engine},
    ids::ApplicationId,
    metrics::METRICS,
};

pub use self::{check::check, shard_log::ShardLog};

/// The invite link asks for permission to post, embed and attach in channels and threads, and for
/// Manage Webhooks, which `/say` uses.
const PERMISSIONS: u64 = 275_414_830_080;
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(8);
const BAD_TOKEN: &str =
    "Discord refused the token. Reset it under Bot at https://discord.com/developers/applications";

struct Bot {
    engine: Arc<Engine>,
    application: ApplicationId,
    /// This is the total number of shards across all processes.
    shard_count: u32,
    api: Api,
    layout: Layout,
    edits: cards::EditLimiter,
    user_install_tokens: cards::UserInstallTokens,
    webhooks: webhook::Webhooks,
    /// This is `None` unless the bot reads ordinary messages.
    recording: Option<recording::Recording>,
    gateway: Arc<shard_log::Addresses>,
    admission: Admission,
    /// This tracks the interactions that are being answered, so that a shutdown can wait for them.
    answering: TaskTracker,
}

/// Connects to Discord, and runs the bot until a signal stops it or the gateway closes for good.
pub async fn serve(
    engine: Arc<Engine>,
    token: &BotToken,
    config: &Config,
    log: ShardLog,
) -> anyhow::Result<()> {
    if let Some(address) = config.monitor {
        monitor::serve(address).await?;
    }
    let api = Api::new(token, config).context("cannot make an HTTP client")?;
    let gateway = application::gateway(&api).await?;
    let (ours, shard_count) = config.shards_to_run(gateway.shards);
    METRICS.shards.set(ours.count().into());
    let limit = &gateway.session_start_limit;
    if limit.remaining < u64::from(ours.count()) {
        bail!(
            "the day's gateway logins are used up, and one more would reset the token. Start again in {} s",
            limit.reset_after / 1000
        );
    }
    let (application, installs, may_read) = application::identify(&api).await?;
    if config.read_messages && !may_read {
        tracing::warn!(
            "`read_messages` is on, but the app lacks Message Content Intent, so I run without reading messages. Turn it on under Bot"
        );
    }
    let recording = if config.read_messages && may_read {
        Some(recording::Recording::new(engine.recorded_channels().await?))
    } else {
        None
    };
    // Interactions need no intent. The GUILDS intent tells the bot when a server removes it.
    let mut intents = GatewayIntents::GUILDS;
    intents.set(
        GatewayIntents::GUILD_MESSAGES | GatewayIntents::MESSAGE_CONTENT,
        recording.is_some(),
    );
    let commands = application::commands(
        &api,
        application,
        (installs, config.games.0),
        ours.first == 0,
    )
    .await?;
    let dice = DiceEmoji::fetch(&api, application, ours.first == 0).await.unwrap_or_else(|error| {
        tracing::warn!(%error, "cannot get the dice emoji, so dice are digits until the next start");
        DiceEmoji::default()
    });

    let http = api.for_serenity();
    let (edits, admission, answering) = Default::default();
    let bot = Arc::new(Bot {
        engine,
        application,
        shard_count,
        api,
        layout: Layout { commands, dice },
        edits,
        user_install_tokens: Default::default(),
        webhooks: Default::default(),
        recording,
        gateway: log.addresses(),
        admission,
        answering,
    });
    let builder = ClientBuilder::new_with_http(http, intents);
    let mut client = builder
        .framework(dispatch::framework(bot.clone()))
        .raw_event_handler(dispatch::RawEvents(bot.clone()))
        .await?;
    // The address is set here because serenity falls back to Discord's real gateway if its own
    // request for the address fails.
    client.ws_url.lock().await.clone_from(&gateway.url);
    bot.gateway.log_in_at(gateway.url, client.ws_url.clone());
    let link = format!(
        "https://discord.com/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={PERMISSIONS}"
    );
    // `println!` would panic if the output went to a full disk.
    writeln!(std::io::stdout(), "Invite the bot: {link}").ok();

    let shards = client.shard_manager.clone();
    tracing::info!(
        first = ours.first,
        last = ours.last,
        of = shard_count,
        "starting shards"
    );
    let result = tokio::select! {
        // serenity treats the end of this range as inclusive.
        stopped = client.start_shard_range(ours.first..ours.last, shard_count) => stopped.map_err(|error| match error {
            serenity::Error::Gateway(GatewayError::InvalidAuthentication) => anyhow!(BAD_TOKEN),
            other => anyhow!(other).context("the gateway closed for good"),
        }),
        Err(why) = watchdog::watch(shards.clone(), log) => Err(anyhow!("the gateway closed for good: {why}")),
        signal = stop_signal() => signal.context("cannot listen for signals"),
        () = cards::save_messages(&bot) => Ok(()),
        () = timers::fire_due(&bot) => Ok(()),
        () = servers::sweep(&bot) => Ok(()),
    };
    tracing::info!("stopping");
    bot.answering.close();
    if result.is_ok() {
        let finish = async { tokio::join!(shards.shutdown_all(), bot.answering.wait()) };
        if tokio::time::timeout(SHUTDOWN_TIMEOUT, finish)
            .await
            .is_err()
        {
            tracing::warn!("some replies were not sent in time; what they changed is saved");
        }
    }
    result
}

async fn stop_signal() -> std::io::Result<()> {
    #[cfg(unix)]
    {
        let mut terminate =
            tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
        tokio::select! {
            _ = terminate.recv() => Ok(()),
            interrupted = tokio::signal::ctrl_c() => interrupted,
        }
    }
    #[cfg(not(unix))]
    tokio::signal::ctrl_c().await
}
