//! A running `noir-bot play` to type into.

use std::{
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, ChildStdout, Command, Stdio},
};

use tempfile::TempDir;

/// The terminal refuses this, which shows that it has finished with the line before.
const MARK: &str = ":over";

pub struct Terminal {
    pub folder: TempDir,
    child: Child,
    output: BufReader<ChildStdout>,
}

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

    pub fn after(setup: &str) -> Self {
        let mut terminal = Self::in_folder(tempfile::tempdir().unwrap());
        terminal.run(setup);
        terminal
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join("noir.db")
    }

    /// Kills the program, and keeps its files.
    pub fn kill(mut self) -> TempDir {
        std::mem::replace(&mut self.folder, tempfile::tempdir().unwrap())
    }

    /// Kills the program, and starts it again on the same files.
    pub fn crash(self) -> Self {
        Self::in_folder(self.kill())
    }

    /// What one line prints.
    pub fn say(&mut self, line: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}\n{MARK}").unwrap();
        let mut printed = (&mut self.output).lines().map(Result::unwrap);
        assert_eq!(
            printed.next().as_deref(),
            Some(format!("> {line}").as_str())
        );
        let reply: String = printed
            .by_ref()
            .take_while(|it| *it != format!("> {MARK}"))
            .map(|it| it + "\n")
            .collect();
        assert!(printed.next().is_some(), "the program stopped at {line}");
        assert!(!reply.contains("went wrong on my side"), "{line} panicked");
        reply
    }

    /// What lines print, none of which may be refused.
    pub fn run(&mut self, lines: &str) -> String {
        let mut printed = String::new();
        for line in lines.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let reply = self.say(line);
            assert!(!reply.starts_with("Refused:"), "{line}\n{reply}");
            printed += &reply;
        }
        printed
    }

    pub fn transcript(&mut self, lines: &str) -> String {
        let lines = lines.lines().map(str::trim).filter(|line| !line.is_empty());
        let text: String = lines
            .map(|line| format!("> {line}\n{}", self.say(line)))
            .collect();
        let hashes = text
            .split(|c: char| !c.is_ascii_hexdigit())
            .filter(|word| word.len() == 64);
        hashes.fold(text.clone(), |text, hash| text.replace(hash, "<hash>"))
    }

    /// The file that a line saves.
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

    /// The whole game, as an export gives it, without what undo leaves alone.
    pub fn state(&mut self) -> serde_json::Value {
        let mut file: serde_json::Value =
            serde_json::from_slice(&self.saved_by("/campaign export")).unwrap();
        file["campaign"]
            .as_object_mut()
            .unwrap()
            .retain(|key, _| !["serial", "luck", "limits"].contains(&key.as_str()));
        file["campaign"].take()
    }

    /// Plays lines, each with any checks after ` => `, and ` & ` between them. A check is a phrase that the reply
    /// holds, or after `no ` one that it lacks. A line with no checks must not be refused.
    #[track_caller]
    pub fn check(&mut self, lines: &str) {
        for line in lines.lines() {
            let Some((line, checks)) = line.trim().split_once(" => ") else {
                self.run(line);
                continue;
            };
            let reply = self.say(line);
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

    /// Fails unless the line's reply holds each of the phrases.
    #[track_caller]
    pub fn expect(&mut self, line: &str, phrases: &[&str]) {
        let reply = self.say(line);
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
