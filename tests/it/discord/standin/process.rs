//! The bot's process, in a folder of its own and with none of the test's environment.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    path::PathBuf,
    process::{Child, Command, ExitStatus, Stdio},
};

use tempfile::TempDir;

use super::{TOKEN, state::until};

pub struct Bot {
    /// The proxy and the database are not among these, so that no test can reach the real Discord.
    pub variables: BTreeMap<&'static str, &'static str>,
    proxy: String,
    folder: TempDir,
    child: Option<Child>,
}

impl Bot {
    pub(super) fn new(proxy: &str) -> Self {
        let variables = BTreeMap::from([("DISCORD_TOKEN", TOKEN)]);
        Self { variables, proxy: proxy.to_owned(), folder: TempDir::new().unwrap(), child: None }
    }

    pub fn write_config(&self, text: &str) {
        fs::write(self.folder.path().join("config.toml"), text).unwrap();
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("campaigns.db")
    }

    /// Both output streams, over every run.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.path().join("log")).unwrap_or_default()).into_owned()
    }

    pub(super) fn spawn(&mut self) {
        assert!(self.child.is_none() || self.exited().is_some(), "the bot is running already");
        let log = File::options().create(true).append(true).open(self.folder.path().join("log")).unwrap();
        let child = Command::new(env!("CARGO_BIN_EXE_noir-bot"))
            .current_dir(&self.folder)
            .env_clear()
            .envs(&self.variables)
            .env("NOIR_API_PROXY", &self.proxy)
            .env("NOIR_DATABASE", self.database())
            .stdin(Stdio::null())
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn();
        self.child = Some(child.unwrap());
    }

    pub fn exited(&mut self) -> Option<ExitStatus> {
        self.child.as_mut()?.try_wait().unwrap()
    }

    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        until("the bot to exit", || self.exited())
    }

    /// SIGKILL.
    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }

    /// SIGTERM, which the standard library cannot send.
    #[track_caller]
    pub fn terminate(&mut self) -> ExitStatus {
        assert_eq!(self.exited(), None, "the bot has stopped already");
        let signal = format!("kill -TERM {}", self.child.as_ref().unwrap().id());
        assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
        self.wait()
    }
}
