//! This module parses the program's arguments, and starts the bot or the subcommand that they ask
//! for.

use std::{path::PathBuf, process::ExitCode, sync::Arc};

use anyhow::Context;
use clap::{Parser, Subcommand};

use crate::{
    config::Config,
    discord,
    engine::Engine,
    exchange::{self, CampaignFile},
    logging, terminal,
    text::counted,
};

/// A Discord bot that keeps the books for two noir tabletop games.
///
/// With no command it connects to Discord, using the token in DISCORD_TOKEN.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The settings file [default: config.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(subcommand)]
    task: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Play at this terminal, with no token and no network
    Play,
    /// Post, edit and delete one of each kind of message in a channel, and say what does not work
    Check { channel_id: std::num::NonZeroU64 },
    /// Copy the database to a new file, even while the bot runs
    Backup { file: PathBuf },
    /// Check the dice in a file made by /campaign export
    Verify { file: PathBuf },
}

fn verify(file: &std::path::Path) -> anyhow::Result<()> {
    let proof = CampaignFile::parse(&exchange::read_file(file)?)?
        .dice
        .context("it has no dice in it")?;
    let verified = proof.verify()?;
    if proof.first_roll > 1 {
        println!(
            "Not in the file, and not checked: rolls 1 to {}.",
            proof.first_roll - 1
        );
    }
    println!(
        "Proven: {}. No roll is missing.",
        counted(verified.proven, "roll", "rolls")
    );
    if verified.sealed > 0 {
        println!(
            "These cannot be checked until a GM uses /fairness reveal: {}.",
            verified.sealed
        );
    }
    if verified.set_at_terminal > 0 {
        println!(
            "With faces set by :dice, so not proven: {}.",
            verified.set_at_terminal
        );
    }
    for seed in &proof.revealed_seeds {
        println!(
            "Compare with the SHA-256 that was posted before roll {}: {}",
            seed.first_roll, seed.sha256
        );
    }
    Ok(())
}

const NO_TOKEN: &str = "there is no Discord token.

To try the bot without Discord, run:  noir-bot play   (or: cargo run -- play)

To get a token:
  1. Open https://discord.com/developers/applications and choose New Application.
  2. Under Bot, choose Reset Token, and copy it.
  3. Run again with DISCORD_TOKEN set to it, or put it in config.toml.";

/// Runs the program with the process's arguments and environment.
pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            logging::fatal_error(&format!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    let config = Config::load(arguments.config.as_deref())?;
    let shard_log = logging::start(&config)?;
    let token = match arguments.task {
        None => Some(config.token.clone().context(NO_TOKEN)?),
        Some(CliCommand::Play) => None,
        Some(CliCommand::Check { channel_id }) => {
            let token = config.token.clone().context(NO_TOKEN)?;
            return tokio::runtime::Runtime::new()?.block_on(discord::check(
                &token,
                &config,
                channel_id.get().into(),
            ));
        }
        Some(CliCommand::Backup { file }) => {
            let copied = tokio::runtime::Runtime::new()?
                .block_on(crate::store::back_up(&config.database, &file));
            return copied.with_context(|| {
                format!(
                    "cannot copy {} to {}",
                    config.database.display(),
                    file.display()
                )
            });
        }
        Some(CliCommand::Verify { file }) => {
            return verify(&file).with_context(|| file.display().to_string());
        }
    };
    let runtime = tokio::runtime::Runtime::new()?;
    let result = runtime.block_on(async {
        let opened = Engine::open(&config.database, config.games.0).await;
        let engine =
            Arc::new(opened.with_context(|| {
                format!("cannot open the database {}", config.database.display())
            })?);
        let result = match token {
            Some(token) => discord::serve(engine.clone(), &token, &config, shard_log).await,
            None => terminal::play(&engine).await,
        };
        engine.close().await;
        result
    });
    // The database is already closed. A shard that was halted after a fatal close code never ends,
    // so the runtime must not wait for its tasks.
    runtime.shutdown_background();
    result
}
