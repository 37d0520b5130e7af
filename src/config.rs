//! This module reads the host's settings from a file and the environment. `config.example.toml`
//! explains each setting.

use std::{
    fmt,
    net::SocketAddr,
    num::NonZeroU16,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail};
use serde::Deserialize;

use crate::{rules::Rules, text::vocabulary::Vocabulary};

/// This is the bot's Discord token. It has no `Display`, and its `Debug` hides the value, so that
/// it cannot be logged by accident.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct BotToken(String);

impl BotToken {
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for BotToken {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let token = text.trim().trim_start_matches("Bot ");
        if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(
                "a token is one word of letters, digits and punctuation; copy it again from Discord",
            );
        }
        Ok(Self(token.to_owned()))
    }
}

impl fmt::Debug for BotToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

/// This is the base URL of an HTTP proxy for Discord's API.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Proxy(pub String);

impl TryFrom<String> for Proxy {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        match url::Url::parse(text.trim()) {
            Ok(url)
                if ["http", "https"].contains(&url.scheme())
                    && url.path() == "/"
                    && url.query().is_none() =>
            {
                Ok(Self(url.into()))
            }
            _ => Err("a proxy is a base URL with no path, such as http://127.0.0.1:3000"),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct LogFilter(pub String);

impl TryFrom<String> for LogFilter {
    type Error = String;
    fn try_from(text: String) -> Result<Self, String> {
        tracing_subscriber::EnvFilter::try_new(&text).map_err(|error| error.to_string())?;
        Ok(Self(text))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum LogFormat {
    #[default]
    Text,
    Json,
}

impl TryFrom<String> for LogFormat {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        match text.trim().to_lowercase().as_str() {
            "text" => Ok(Self::Text),
            "json" => Ok(Self::Json),
            _ => Err("the log's format is text or json"),
        }
    }
}

/// This setting chooses which games' commands are registered, and which games a new campaign plays.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct Games(pub Rules);

impl TryFrom<String> for Games {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let named = Rules::ALL
            .iter()
            .find(|it| it.name().eq_ignore_ascii_case(text.trim()));
        named
            .copied()
            .map(Self)
            .ok_or("the games are both, detective or story")
    }
}

/// This is a range of shard numbers that includes both `first` and `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct ShardRange {
    pub first: u32,
    pub last: u32,
}

impl ShardRange {
    pub fn count(self) -> u32 {
        self.last - self.first + 1
    }
}

impl TryFrom<String> for ShardRange {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let (first, last) = text.split_once('-').unwrap_or((&text, &text));
        match (first.trim().parse::<u16>(), last.trim().parse::<u16>()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Self {
                first: first.into(),
                last: last.into(),
            }),
            _ => Err("shards are the first and the last to run, counted from 0, such as 0-3"),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub token: Option<BotToken>,
    pub database: PathBuf,
    pub games: Games,
    pub read_messages: bool,
    pub api_proxy: Option<Proxy>,
    pub log: LogFilter,
    pub log_format: LogFormat,
    pub monitor: Option<SocketAddr>,
    pub shard_count: Option<NonZeroU16>,
    pub shards: Option<ShardRange>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            token: None,
            database: "noir.db".into(),
            games: Games::default(),
            read_messages: false,
            api_proxy: None,
            log: LogFilter("warn,noir_bot=info".to_owned()),
            log_format: LogFormat::Text,
            monitor: None,
            shard_count: None,
            shards: None,
        }
    }
}

impl Config {
    pub fn load(named: Option<&Path>) -> anyhow::Result<Self> {
        let path = named.unwrap_or(Path::new("config.toml"));
        let mut config = match std::fs::read_to_string(path) {
            Err(error) if named.is_none() && error.kind() == std::io::ErrorKind::NotFound => {
                Self::default()
            }
            read => read
                .map_err(anyhow::Error::from)
                .and_then(|text| Self::parse(&text))
                .with_context(|| path.display().to_string())?,
        };
        config.token = variable("DISCORD_TOKEN", BotToken::try_from)?.or(config.token);
        config.api_proxy = variable("NOIR_API_PROXY", Proxy::try_from)?.or(config.api_proxy);
        config.games = variable("NOIR_GAMES", Games::try_from)?.unwrap_or(config.games);
        let switch = |text: String| {
            text.trim()
                .to_lowercase()
                .parse()
                .or(Err("this is true or false"))
        };
        config.read_messages =
            variable("NOIR_READ_MESSAGES", switch)?.unwrap_or(config.read_messages);
        config.log = variable("NOIR_LOG", LogFilter::try_from)?.unwrap_or(config.log);
        config.log_format =
            variable("NOIR_LOG_FORMAT", LogFormat::try_from)?.unwrap_or(config.log_format);
        let address = |text: String| {
            text.trim()
                .parse()
                .or(Err("an address has a port, such as 127.0.0.1:9100"))
        };
        config.monitor = variable("NOIR_MONITOR", address)?.or(config.monitor);
        let count = |text: String| {
            text.trim()
                .parse()
                .or(Err("the count of shards is a number from 1"))
        };
        config.shard_count = variable("NOIR_SHARD_COUNT", count)?.or(config.shard_count);
        config.shards = variable("NOIR_SHARDS", ShardRange::try_from)?.or(config.shards);
        config.database = std::env::var_os("NOIR_DATABASE")
            .filter(|it| !it.is_empty())
            .map_or(config.database, PathBuf::from);
        config.check_shards()?;
        Ok(config)
    }

    /// Checks that a range of shards comes with an explicit count, and fits within it. Discord's
    /// recommended count changes as the bot grows, so processes that each relied on it could
    /// disagree.
    fn check_shards(&self) -> anyhow::Result<()> {
        match (self.shards, self.shard_count) {
            (Some(_), None) => {
                bail!("`shards` needs `shard_count` (NOIR_SHARD_COUNT), the same in every process")
            }
            (Some(ours), Some(count)) if ours.last >= count.get().into() => {
                bail!(
                    "with a `shard_count` of {count}, `shards` go from 0 to {}",
                    count.get() - 1
                )
            }
            _ => Ok(()),
        }
    }

    /// Returns this process's shards, and the total number of shards. `advised` is the number that
    /// Discord recommends.
    pub fn shards_to_run(&self, advised: u32) -> (ShardRange, u32) {
        let count = self
            .shard_count
            .map_or(advised.max(1), |count| count.get().into());
        (
            self.shards.unwrap_or(ShardRange {
                first: 0,
                last: count - 1,
            }),
            count,
        )
    }

    /// Parses the settings file. The TOML parser's own error quotes the line, which may hold the
    /// token, so the error from here gives only the line's number and key.
    fn parse(text: &str) -> anyhow::Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        toml::from_str(text).map_err(|error| {
            let before = error
                .span()
                .and_then(|span| text.get(..span.start))
                .unwrap_or_default();
            let number = before.matches('\n').count() + 1;
            let line = text.lines().nth(number - 1).unwrap_or_default().trim();
            let key = line
                .split(['=', ' ', ':'])
                .next()
                .filter(|key| !key.is_empty() && !key.contains('.') && key.len() <= 24);
            let message = if key == Some("token") {
                "the token must be one word in double quotes"
            } else {
                error.message()
            };
            anyhow!(
                "line {number}{}: {message}",
                key.map(|key| format!(", key `{key}`")).unwrap_or_default()
            )
        })
    }
}

/// Reads and parses an environment variable. An empty variable counts as not set.
fn variable<T, E: fmt::Display>(
    name: &str,
    read: fn(String) -> Result<T, E>,
) -> anyhow::Result<Option<T>> {
    let text = std::env::var_os(name)
        .map(|it| it.to_string_lossy().into_owned())
        .filter(|it| !it.trim().is_empty());
    text.map(read)
        .transpose()
        .map_err(|error| anyhow!("{name}: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        Config::parse(text).unwrap_err().to_string()
    }

    #[test]
    fn a_mistake_is_named_by_line_and_key() {
        assert!(
            error("# settings\ndatabse = \"x\"")
                .starts_with("line 2, key `databse`: unknown field")
        );
        assert!(
            error("log = \"warn\"\r\n\r\ndatabase = 5")
                .starts_with("line 3, key `database`: invalid type")
        );
        assert!(
            error("api_proxy = \"http://localhost/api\"")
                .starts_with("line 1, key `api_proxy`: a proxy is")
        );
    }

    #[test]
    fn a_process_runs_every_advised_shard_unless_it_is_given_a_range() {
        let run = |text: &str, advised| {
            let config = Config::parse(text)?;
            config.check_shards()?;
            let (ours, count) = config.shards_to_run(advised);
            anyhow::Ok((ours.first, ours.last, count))
        };
        assert_eq!(run("", 0).unwrap(), (0, 0, 1));
        assert_eq!(run("", 3).unwrap(), (0, 2, 3));
        assert_eq!(run("shard_count = 8", 3).unwrap(), (0, 7, 8));
        assert_eq!(
            run("shard_count = 8\nshards = '4 - 7'", 3).unwrap(),
            (4, 7, 8)
        );
        assert_eq!(run("shard_count = 8\nshards = '5'", 3).unwrap(), (5, 5, 8));
        for wrong in [
            "shards = '0-1'",
            "shard_count = 0",
            "shard_count = 8\nshards = '4-8'",
            "shard_count = 8\nshards = '3-2'",
        ] {
            assert!(run(wrong, 3).is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_mistake_never_quotes_the_token() {
        for text in [
            "token = abc.SECRET.def",
            "token = \"abc.SECRET.def",
            "abc.SECRET.def",
            "tokn = \"abc.SECRET.def\"",
        ] {
            assert!(!error(text).contains("SECRET"), "{}", error(text));
        }
    }

    #[test]
    fn every_setting_in_the_example_is_valid() {
        let example = include_str!("../config.example.toml");
        let all = example.replace("\n# ", "\n## ").replace("\n#", "\n");
        let config = Config::parse(&format!("\u{feff}{all}")).unwrap();
        assert!(config.token.is_some() && config.api_proxy.is_some() && config.monitor.is_some());
        assert!(config.shards.is_some() && config.check_shards().is_ok());
        assert_eq!(
            (config.database, config.log.0),
            (Config::default().database, Config::default().log.0)
        );
    }
}
