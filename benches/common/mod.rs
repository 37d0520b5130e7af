//! This module runs the release binary as `noir-bot play`, and times its replies.

use std::{
    error::Error,
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Play {
    child: Child,
    output: BufReader<ChildStdout>,
    _folder: tempfile::TempDir,
}

impl Play {
    pub fn start() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let mut command = Command::new(env!("CARGO_BIN_EXE_noir-bot"));
        let mut child = command
            .arg("play")
            .current_dir(&folder)
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let output = BufReader::new(child.stdout.take().ok_or("no output")?);
        Ok(Self {
            child,
            output,
            _folder: folder,
        })
    }

    /// Types a line, and returns the reply and the time taken to save and print it. A refusal is an
    /// error.
    pub fn time(&mut self, line: &str) -> Result<(String, Duration)> {
        let started = Instant::now();
        // `:dice` prints only its own echo, which marks the end of the previous reply.
        writeln!(
            self.child.stdin.as_mut().ok_or("no input")?,
            "{line}\n:dice"
        )?;
        let printed = (&mut self.output)
            .lines()
            .map_while(std::result::Result::ok)
            .skip(1);
        let reply = printed
            .take_while(|line| line != "> :dice")
            .collect::<Vec<_>>()
            .join("\n");
        if reply.starts_with("Refused:") {
            return Err(format!("{line}: {reply}").into());
        }
        Ok((reply, started.elapsed()))
    }
}

impl Drop for Play {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
