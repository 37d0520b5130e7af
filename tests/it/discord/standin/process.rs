//! This module runs the bot as a child process, in a temporary folder and with none of the test's
//! environment variables.

use std::{
    collections::BTreeMap,
    fs::{
        File, {self},
    },
    io::{Read, Write},
    net::TcpStream,
    path::PathBuf,
    process::{Child, Command, ExitStatus, Stdio},
};

use tempfile::TempDir;

use super::{TOKEN, state::until};

pub struct Bot {
    /// These environment variables are passed to the bot. The proxy and the database are set
    /// separately and override them, so that no test can reach the real Discord.
    pub variables: BTreeMap<&'static str, &'static str>,
    /// These shell commands, such as `ulimit`, run in the process before the bot starts.
    pub prelude: String,
    pub arguments: Vec<String>,
    pub program: PathBuf,
    pub database: PathBuf,
    proxy: String,
    folder: TempDir,
    child: Option<Child>,
}

impl Bot {
    pub(super) fn new(proxy: &str) -> Self {
        let variables = BTreeMap::from([("DISCORD_TOKEN", TOKEN)]);
        let folder = TempDir::new().unwrap();
        let program = env!("CARGO_BIN_EXE_noir-bot").into();
        let proxy = proxy.to_owned();
        let database = folder.path().join("campaigns.db");
        Self {
            variables,
            prelude: String::new(),
            arguments: Vec::new(),
            program,
            proxy,
            database,
            folder,
            child: None,
        }
    }

    /// Returns a second bot, not yet started, that uses the same stand-in and the same database.
    pub fn second_process(&self) -> Self {
        let mut twin = Self::new(&self.proxy);
        twin.database = self.database();
        twin
    }

    pub fn id(&self) -> u32 {
        self.child.as_ref().expect("the bot is not running").id()
    }

    pub fn write_config(&self, text: &str) {
        fs::write(self.folder.path().join("config.toml"), text).unwrap();
    }

    pub fn database(&self) -> PathBuf {
        self.database.clone()
    }

    /// Returns everything written to standard output and standard error, over all runs.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.path().join("log")).unwrap_or_default())
            .into_owned()
    }

    /// Returns whether the database or its write-ahead log contains these bytes anywhere, free
    /// pages included.
    pub fn files_contain(&self, bytes: impl AsRef<[u8]>) -> bool {
        let files = ["db", "db-wal"]
            .map(|it| fs::read(self.database.with_extension(it)).unwrap_or_default());
        files.iter().any(|file| {
            file.windows(bytes.as_ref().len())
                .any(|window| window == bytes.as_ref())
        })
    }

    /// Requests a path from the monitoring address that the bot last logged. Returns the whole HTTP
    /// response, including the status line.
    pub fn get(&self, path: &str) -> String {
        let log = self.log();
        let port = log
            .rsplit("address=127.0.0.1:")
            .next()
            .unwrap()
            .lines()
            .next()
            .unwrap();
        let mut stream = TcpStream::connect(("127.0.0.1", port.parse().unwrap())).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    pub fn spawn(&mut self) {
        assert!(
            self.child.is_none() || self.exited().is_some(),
            "the bot is running already"
        );
        let log = File::options()
            .create(true)
            .append(true)
            .open(self.folder.path().join("log"))
            .unwrap();
        let child = Command::new("/bin/sh")
            .args(["-c", &format!("{}\nexec \"$0\" \"$@\"", self.prelude)])
            .arg(&self.program)
            .args(&self.arguments)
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

    /// Stops the bot at once with SIGKILL, if it is running.
    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            child.kill().unwrap();
            child.wait().unwrap();
        }
    }

    /// Sends SIGTERM and waits for the bot to exit. It uses the shell, because the standard library
    /// cannot send that signal.
    #[track_caller]
    pub fn terminate(&mut self) -> ExitStatus {
        assert_eq!(self.exited(), None, "the bot has stopped already");
        let signal = format!("kill -TERM {}", self.id());
        assert!(
            Command::new("sh")
                .args(["-c", &signal])
                .status()
                .unwrap()
                .success()
        );
        self.wait()
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.kill();
    }
}
