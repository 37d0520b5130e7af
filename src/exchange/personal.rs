//! This module exports everything that the bot stores about one user, as JSON files that each fit
//! in an upload. The files are for reading, and cannot be imported.

use serde::Serialize;

use super::LARGEST_FILE;
use crate::{campaign::person::PersonalData, ids::UserId};

/// Writes each entry as one line of JSON, so that a long list can be split between any two entries.
/// Each line is paired with `list`, which is 0 for campaigns and 1 for history.
fn lines<T: Serialize>(list: usize, entries: &[T]) -> impl Iterator<Item = (usize, String)> {
    entries
        .iter()
        .map(move |entry| (list, serde_json::to_string(entry).unwrap_or_default()))
}

fn split(user: UserId, data: &PersonalData, max_bytes: usize) -> Vec<Vec<u8>> {
    let file = |lists: [Vec<String>; 2]| {
        let [campaigns, history] = lists.map(|list| list.join(",\n"));
        let head = format!(r#""format": "noir-bot personal data", "version": 1, "user": "{user}""#);
        format!("{{{head},\n\"campaigns\": [\n{campaigns}\n],\n\"history\": [\n{history}\n]}}\n")
            .into_bytes()
    };
    let mut files = Vec::new();
    let mut lists = <[Vec<String>; 2]>::default();
    let mut used = 0;
    for (list, line) in lines(0, &data.campaigns).chain(lines(1, &data.history)) {
        if used > 0 && used + line.len() > max_bytes {
            files.push(file(std::mem::take(&mut lists)));
            used = 0;
        }
        used += line.len() + 2;
        lists[list].push(line);
    }
    files.push(file(lists));
    files
}

/// Returns the contents of each file. There is always at least one file.
pub fn personal_files(user: UserId, data: &PersonalData) -> Vec<Vec<u8>> {
    split(user, data, LARGEST_FILE - 1024)
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;
    use crate::campaign::person::{JournalStep, UserRecords};

    #[test]
    fn a_long_history_is_split_into_whole_files_and_loses_nothing() {
        let step = |at| JournalStep {
            campaign: 1.into(),
            at,
            channel: 2.into(),
            command: "say".to_owned(),
            words: Some("It was \"raining\".\n".repeat(5)),
            reply: None,
        };
        let data = PersonalData {
            campaigns: vec![UserRecords::default()],
            history: (0..100).map(step).collect(),
        };
        let files = split(UserId(7), &data, 2000);
        assert!(files.len() > 5 && files.iter().all(|file| file.len() < 2000 + 1024));
        let files: Vec<Value> = files
            .iter()
            .map(|file| serde_json::from_slice(file).unwrap())
            .collect();
        let all = |list: &str| {
            files
                .iter()
                .flat_map(|file| file[list].as_array().unwrap())
                .collect::<Vec<_>>()
        };
        assert_eq!(all("campaigns").len(), 1);
        assert!(
            all("history")
                .iter()
                .map(|step| step["at"].as_i64().unwrap())
                .eq(0..100)
        );
    }
}
