//! This module implements `noir-bot play`, which reads commands from standard input and prints the
//! replies as text. It knows no rule of either game.

mod editor;
mod print;
mod session;

use std::{
    io::{
        BufRead, IsTerminal, Write, {self},
    },
    sync::Arc,
};

use rustyline::error::ReadlineError;

use self::session::{Flow, TerminalSession};
use crate::{
    card::{Wording, text},
    engine::Engine,
};

const WELCOME: Wording = Wording(
    "**noir-bot** · the same commands as on Discord, saved as you go. Try:

  `/roll locate L3 N2`           a check: 2 dice at 3 or more
  `/character create name:Sam`   a sheet of your own
  `/chase target:a pickpocket`   first to three rounds
  `/help`                        everything else

`:press Label` presses a button, `:as vera` changes who you are, and `:help` lists the rest.
Tab completes. Ctrl-D leaves.
",
);

pub async fn play(engine: &Arc<Engine>) -> anyhow::Result<()> {
    let interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
    let colour = interactive && std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
    let mut session = TerminalSession::new(engine, colour).await?;
    let result = if interactive {
        run_interactive(engine, &mut session).await
    } else {
        run_piped(&mut session).await
    };
    match result {
        // A closed pipe, as with `| head`, is a normal way to stop.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) =>
        {
            Ok(())
        }
        result => result,
    }
}

async fn run_piped(session: &mut TerminalSession<'_>) -> anyhow::Result<()> {
    let mut out = io::stdout();
    for line in io::stdin().lock().split(b'\n') {
        let line = String::from_utf8_lossy(&line?)
            .trim_start_matches('\u{feff}')
            .trim()
            .to_owned();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        writeln!(out, "> {line}")?;
        match session.run(&line).await? {
            Flow::Print(text) => write!(out, "{text}")?,
            Flow::Quit => break,
        }
    }
    Ok(())
}

async fn run_interactive(
    engine: &Arc<Engine>,
    session: &mut TerminalSession<'_>,
) -> anyhow::Result<()> {
    let mut editor = editor::new(engine)?;
    let mut out = io::stdout();
    writeln!(out, "{}", session.printer.line(WELCOME))?;
    // The board is printed only if it offers a first case, which it does in an empty campaign.
    if let Flow::Print(offer) = session.run("/case board").await?
        && let Some(label) = session.label_of("case quickstart")
    {
        writeln!(
            out,
            "{offer}{}\n",
            session
                .printer
                .line(text!("Type `:press {}` to begin.", label))
        )?;
    }
    loop {
        if let Some(helper) = editor.helper_mut() {
            helper.caller = Some(session.caller());
            helper.buttons = session.labels();
        }
        let line = match tokio::task::block_in_place(|| editor.readline(&session.prompt())) {
            Ok(line) if line.trim().is_empty() || line.trim().starts_with('#') => continue,
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(error.into()),
        };
        match session.run(line.trim()).await? {
            Flow::Print(text) => writeln!(out, "{text}")?,
            Flow::Quit => return Ok(()),
        }
    }
}
