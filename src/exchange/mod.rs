//! This module imports and exports characters and campaigns as JSON files, and decodes uploaded
//! files into text. `docs/reference/formats-and-limits.md` describes the formats.

mod check;
mod history;
mod json_limits;
mod personal;

use std::io::Read;

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    campaign::Campaign,
    fairness::DiceProof,
    rules::character::Character,
    store::upgrade::export::{parse_strictly, upgrade_cases},
};

pub use self::{history::History, personal::personal_files};

const CAMPAIGN_VERSION: u64 = 3;
const CHARACTER_VERSION: u64 = 1;
/// This is the size in bytes that Discord lets any user upload.
pub const LARGEST_FILE: usize = 10 << 20;
/// An export holds at most this many bytes of JSON before it is compressed.
const LARGEST_EXPORT: usize = 4 * LARGEST_FILE;
/// An import may be this large, because an export may have been unpacked and indented.
const LARGEST_INDENTED: usize = 6 * LARGEST_FILE;
const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];
/// This many bytes hold a character with every text at its longest, even if each letter is written
/// as a JSON escape.
const LARGEST_CHARACTER: usize = 2 << 20;
const CAMPAIGN: &str = "noir-bot campaign";
const CHARACTER: &str = "noir-bot character";

/// This error says why a file was refused. The text is a clause, such as "it is empty".
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadFile(pub String);

#[derive(Serialize, Deserialize)]
pub struct CampaignFile {
    format: String,
    version: u64,
    pub campaign: Campaign,
    #[serde(default)]
    pub dice: Option<DiceProof>,
    #[serde(default)]
    pub history: History,
}

#[derive(Serialize, Deserialize)]
pub struct CharacterFile {
    format: String,
    version: u64,
    #[serde(default)]
    pub npc: bool,
    pub character: Character,
}

pub struct ExportedFile {
    pub bytes: Vec<u8>,
    pub is_compressed: bool,
    pub steps_left_out: usize,
}

/// These fields are read before the rest of a file, to find out what kind of file it is.
#[derive(Default, Deserialize)]
struct FileHeader {
    format: String,
    version: u64,
}

/// Refuses a file that is too large even to be an indented export.
pub fn check_size(bytes: usize) -> Result<(), BadFile> {
    if bytes > LARGEST_INDENTED {
        Err(too_large(bytes))
    } else {
        Ok(())
    }
}

fn too_large(bytes: usize) -> BadFile {
    BadFile(format!(
        "it is at least {} MiB, and the limit is {} MiB",
        bytes.div_ceil(1 << 20),
        LARGEST_INDENTED >> 20
    ))
}

/// Refuses a word processor's document, a PDF or an archive by its extension, and tells the user
/// how to get Markdown out of it.
pub fn check_name(name: &str) -> Result<(), BadFile> {
    let ending = name
        .rsplit_once('.')
        .map(|(_, ending)| ending.to_lowercase())
        .unwrap_or_default();
    let advice = match ending.as_str() {
        "docx" | "doc" | "odt" | "rtf" | "pages" => {
            "Open it in Google Docs, and choose File, Download, Markdown"
        }
        "pdf" => {
            "Open the document that it was made from in Google Docs, and choose File, Download, Markdown"
        }
        "zip" => "Unpack it, and upload the Markdown (.md) file from inside",
        _ => return Ok(()),
    };
    Err(BadFile(format!("it is a .{ending} file. {advice}")))
}

/// Decodes a file as UTF-8, unless a byte-order mark names another encoding. A compressed export is
/// unpacked first. Refuses a file that is empty, binary or too large.
pub fn decode(file: &[u8]) -> Result<String, BadFile> {
    let mut unpacked = Vec::new();
    let mut bytes = file;
    if bytes.starts_with(&GZIP_MARK) {
        let read = GzDecoder::new(bytes)
            .take(LARGEST_INDENTED as u64 + 1)
            .read_to_end(&mut unpacked);
        read.map_err(|_| BadFile("it is compressed, and is damaged or cut short".to_owned()))?;
        bytes = &unpacked;
    }
    check_size(bytes.len())?;
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if text.trim().is_empty() => Err(BadFile("it is empty".to_owned())),
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(BadFile(
            "it is not text in UTF-8, or in UTF-16 with a byte-order mark".to_owned(),
        )),
    }
}

pub fn read_file(path: &std::path::Path) -> Result<String, BadFile> {
    check_name(&path.to_string_lossy())?;
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| {
        file.take(LARGEST_INDENTED as u64 + 1)
            .read_to_end(&mut bytes)
    });
    read.map_err(|error| BadFile(error.to_string()))?;
    decode(&bytes)
}

fn parse<T: DeserializeOwned>(text: &str, format: &str) -> Result<T, BadFile> {
    let known = if format == CAMPAIGN {
        CAMPAIGN_VERSION
    } else {
        CHARACTER_VERSION
    };
    json_limits::check(text)?;
    let label: FileHeader = match serde_json::from_str(text) {
        Err(error) if !error.is_data() => return Err(json_limits::broken_json(error)),
        label => label.unwrap_or_default(),
    };
    match (label.format.to_lowercase(), label.version) {
        (other, _) if other != format && [CAMPAIGN, CHARACTER].contains(&other.as_str()) => {
            Err(BadFile(format!("it is a {other}, not a {format}")))
        }
        (same, newer) if same == format && newer > known => Err(BadFile(format!(
            "it is version {newer}, from a newer noir-bot, and this one reads up to version {known}"
        ))),
        (same, 1..) if same == format => match label.version {
            // A JSON tree takes many times the size of the file, so one is built only for a file
            // that needs upgrading.
            1 => serde_json::from_str(text)
                .map_err(|error| error.to_string())
                .and_then(upgrade_cases)
                .and_then(parse_strictly),
            _ => parse_strictly(&mut serde_json::Deserializer::from_str(text)),
        }
        .map_err(BadFile),
        _ => Err(BadFile(format!(
            "it does not say that it is a {format}, with a version"
        ))),
    }
}

impl CampaignFile {
    pub fn new(campaign: Campaign, dice: Option<DiceProof>, history: History) -> Self {
        Self {
            format: CAMPAIGN.to_owned(),
            version: CAMPAIGN_VERSION,
            campaign,
            dice,
            history,
        }
    }

    pub fn parse(text: &str) -> Result<Self, BadFile> {
        let file: Self = parse(text, CAMPAIGN)?;
        check::campaign(&file.campaign)?;
        Ok(file)
    }

    /// Returns the file as JSON, which is indented if it is small and compressed if it is too large to
    /// upload. If it is still too large, the oldest rolls and then the oldest steps are left out.
    pub fn write(mut self) -> ExportedFile {
        let all_steps = self.history.steps.len();
        loop {
            let json = serde_json::to_vec(&self).unwrap_or_default();
            let is_within_limits = json.len() <= LARGEST_EXPORT
                && self.history.steps.len() <= history::MOST_STEPS
                && str::from_utf8(&json).is_ok_and(|it| json_limits::check(it).is_ok());
            let is_compressed = json.len() > LARGEST_FILE;
            let bytes = match json.len() {
                length if length <= LARGEST_FILE / 8 => {
                    serde_json::to_vec_pretty(&self).unwrap_or_default()
                }
                _ if is_compressed && is_within_limits => gzip(&json).unwrap_or(json),
                _ => json,
            };
            let steps = &mut self.history.steps;
            let fits = is_within_limits && bytes.len() <= LARGEST_FILE;
            match self.dice.as_mut().filter(|dice| !dice.rolls.is_empty()) {
                Some(dice) if !fits => {
                    dice.first_roll += dice
                        .rolls
                        .drain(..dice.rolls.len().div_ceil(2).max(1000).min(dice.rolls.len()))
                        .count() as u64
                }
                None if !fits && !steps.is_empty() => {
                    let oldest = steps.len().div_ceil(8);
                    steps.drain(..oldest);
                }
                _ => {
                    return ExportedFile {
                        bytes,
                        is_compressed,
                        steps_left_out: all_steps - steps.len(),
                    };
                }
            }
        }
    }
}

fn gzip(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    std::io::Write::write_all(&mut encoder, bytes)?;
    encoder.finish()
}

impl CharacterFile {
    pub fn new(character: Character, npc: bool) -> Self {
        Self {
            format: CHARACTER.to_owned(),
            version: CHARACTER_VERSION,
            npc,
            character,
        }
    }

    pub fn parse(text: &str) -> Result<Self, BadFile> {
        // The size is checked first, because a parsed file takes many times its size in memory.
        if text.len() > LARGEST_CHARACTER {
            return Err(BadFile("it is far larger than any character's".to_owned()));
        }
        let file: Self = parse(text, CHARACTER)?;
        check::character(&file.character)?;
        Ok(file)
    }

    pub fn write(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).unwrap_or_default()
    }
}
