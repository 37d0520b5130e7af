//! Settings, from a file and the environment. `config.example.toml` explains each one.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow};
use serde::Deserialize;

/// It has no `Display`, and its `Debug` is blank, so that it cannot slip into a log.
#[derive(Clone, Deserialize)]
#[serde(try_from = "String")]
pub struct Token(String);

impl Token {
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Token {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        let token = text.trim().trim_start_matches("Bot ");
        if token.is_empty() || !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err("a token is one word of letters, digits and punctuation; copy it again from Discord");
        }
        Ok(Self(token.to_owned()))
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

/// The base URL of a Discord HTTP proxy.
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

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub token: Option<Token>,
    pub database: PathBuf,
    pub api_proxy: Option<Proxy>,
    pub log: LogFilter,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            token: None,
            database: "noir.db".into(),
            api_proxy: None,
            log: LogFilter("warn,noir_bot=info".to_owned()),
        }
    }
}

impl Config {
    pub fn load(named: Option<&Path>) -> anyhow::Result<Self> {
        let path = named.unwrap_or(Path::new("config.toml"));
        let mut config = match std::fs::read_to_string(path) {
            Err(error) if named.is_none() && error.kind() == std::io::ErrorKind::NotFound => Self::default(),
            read => read
                .map_err(anyhow::Error::from)
                .and_then(|text| Self::parse(&text))
                .with_context(|| path.display().to_string())?,
        };
        config.token = variable("DISCORD_TOKEN")?.or(config.token);
        config.api_proxy = variable("NOIR_API_PROXY")?.or(config.api_proxy);
        config.log = variable("NOIR_LOG")?.unwrap_or(config.log);
        config.database = std::env::var_os("NOIR_DATABASE")
            .filter(|it| !it.is_empty())
            .map_or(config.database, PathBuf::from);
        Ok(config)
    }

    /// The parser's own report quotes the line, which may hold the token, so this one names only the key.
    fn parse(text: &str) -> anyhow::Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        toml::from_str(text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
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
            anyhow!("line {number}{}: {message}", key.map(|key| format!(", key `{key}`")).unwrap_or_default())
        })
    }
}

/// An empty variable counts as not set.
fn variable<T: TryFrom<String, Error: fmt::Display>>(name: &str) -> anyhow::Result<Option<T>> {
    let text =
        std::env::var_os(name).map(|it| it.to_string_lossy().into_owned()).filter(|it| !it.trim().is_empty());
    text.map(T::try_from).transpose().map_err(|error| anyhow!("{name}: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        Config::parse(text).unwrap_err().to_string()
    }

    #[test]
    fn a_mistake_is_named_by_line_and_key() {
        assert!(error("# settings\ndatabse = \"x\"").starts_with("line 2, key `databse`: unknown field"));
        assert!(
            error("log = \"warn\"\r\n\r\ndatabase = 5").starts_with("line 3, key `database`: invalid type")
        );
        assert!(
            error("api_proxy = \"http://localhost/api\"").starts_with("line 1, key `api_proxy`: a proxy is")
        );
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
        let config = Config::parse(&format!(
            "\u{feff}{}",
            example.replace("\n#token", "\ntoken").replace("\n#api", "\napi")
        ))
        .unwrap();
        assert!(config.token.is_some() && config.api_proxy.is_some());
        assert_eq!((config.database, config.log.0), (Config::default().database, Config::default().log.0));
    }
}
