//! This module runs `noir-bot play` as a child process, so that a test can type lines and check the
//! replies.

use std::{
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
};

use tempfile::TempDir;

/// This unknown directive is sent after every line. Its echo marks the end of that line's reply.
const END_MARKER: &str = ":over";

pub struct Terminal {
    pub folder: TempDir,
    child: Child,
    output: BufReader<ChildStdout>,
}

/// Returns a command that runs the bot in this folder, with a clean environment and a proxy setting
/// that keeps it away from the real Discord.
pub fn program(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_noir-bot"));
    command
        .current_dir(folder)
        .env_clear()
        .env("NOIR_API_PROXY", "http://127.0.0.1:1");
    command
}

impl Terminal {
    pub fn in_folder(folder: TempDir) -> Self {
        let mut child = program(folder.path())
            .arg("play")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        Self {
            folder,
            child,
            output,
        }
    }

    /// Starts the program on a new database, and runs the set-up lines.
    pub fn after(setup: &str) -> Self {
        let mut terminal = Self::in_folder(tempfile::tempdir().unwrap());
        terminal.run(setup);
        terminal
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("noir.db")
    }

    /// Kills the program, and returns the folder with its files.
    pub fn kill(mut self) -> TempDir {
        std::mem::replace(&mut self.folder, tempfile::tempdir().unwrap())
    }

    /// Kills the program, and starts it again on the same files.
    pub fn crash(self) -> Self {
        Self::in_folder(self.kill())
    }

    /// Types one line and returns the reply, which may be a refusal.
    pub fn send(&mut self, line: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}\n{END_MARKER}").unwrap();
        let mut printed = (&mut self.output).lines().map(Result::unwrap);
        assert_eq!(
            printed.next().as_deref(),
            Some(format!("> {line}").as_str())
        );
        let reply: String = printed
            .by_ref()
            .take_while(|it| *it != format!("> {END_MARKER}"))
            .map(|it| it + "\n")
            .collect();
        assert!(printed.next().is_some(), "the program stopped at {line}");
        assert!(!reply.contains("went wrong on my side"), "{line} panicked");
        reply
    }

    /// Types each line and returns all the replies. Panics if any line is refused.
    pub fn run(&mut self, lines: &str) -> String {
        let mut printed = String::new();
        for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let reply = self.send(line);
            assert!(!reply.starts_with("Refused:"), "{line}\n{reply}");
            printed += &reply;
        }
        printed
    }

    /// Types each line and returns the lines with their replies. Hashes are masked, because they
    /// differ from run to run.
    pub fn transcript(&mut self, lines: &str) -> String {
        let lines = lines.lines().map(str::trim).filter(|line| !line.is_empty());
        let text: String = lines
            .map(|line| format!("> {line}\n{}", self.send(line)))
            .collect();
        let hashes = text
            .split(|c: char| !c.is_ascii_hexdigit())
            .filter(|word| word.len() == 64);
        hashes.fold(text.clone(), |text, hash| text.replace(hash, "<hash>"))
    }

    /// Runs a line that saves a file, then deletes the file and returns its contents.
    pub fn saved_by(&mut self, line: &str) -> Vec<u8> {
        let reply = self.run(line);
        let path = self.folder.path().join(
            reply
                .lines()
                .find_map(|line| line.strip_prefix("Saved as "))
                .unwrap(),
        );
        let bytes = std::fs::read(&path).unwrap();
        std::fs::remove_file(path).unwrap();
        bytes
    }

    /// Returns the exported campaign, without the parts that undo does not restore.
    pub fn state(&mut self) -> serde_json::Value {
        let mut file: serde_json::Value =
            serde_json::from_slice(&self.saved_by("/campaign export")).unwrap();
        file["campaign"]
            .as_object_mut()
            .unwrap()
            .retain(|key, _| !["serial", "luck", "limits"].contains(&key.as_str()));
        file["campaign"].take()
    }

    /// Types each line and checks its reply, as in `/sheet => Stress 1 & no Wound`.
    ///
    /// The checks follow ` => ` and are separated by ` & `. Each is a phrase that the reply must
    /// contain or, after `no `, must not contain. A line must be refused if its checks start with
    /// `Refused`, and must be accepted otherwise.
    #[track_caller]
    pub fn check(&mut self, lines: &str) {
        for line in lines.lines() {
            let Some((line, checks)) = line.trim().split_once(" => ") else {
                self.run(line);
                continue;
            };
            let reply = self.send(line);
            assert_eq!(
                reply.starts_with("Refused"),
                checks.starts_with("Refused"),
                "{line}\n{reply}"
            );
            for check in checks.split(" & ") {
                let holds = check
                    .strip_prefix("no ")
                    .map_or(reply.contains(check), |phrase| !reply.contains(phrase));
                assert!(holds, "{line} fails {check:?}:\n{reply}");
            }
        }
    }

    /// Panics unless the line's reply contains each of the phrases.
    #[track_caller]
    pub fn expect(&mut self, line: &str, phrases: &[&str]) {
        let reply = self.send(line);
        for phrase in phrases {
            assert!(reply.contains(phrase), "{line} lacks {phrase:?}:\n{reply}");
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
