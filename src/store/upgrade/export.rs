//! This module converts the cases in a version 1 campaign export to the current format.

use std::collections::BTreeMap;

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::case;
use crate::{campaign::MOST_CASES, ids::CaseId};

/// Merges each case with its entries under `casefiles` and `investigations`, which version 1 stored
/// separately. An error is a clause to show to the user.
pub fn upgrade_cases(mut file: Value) -> Result<Value, String> {
    let Some(campaign) = file.get_mut("campaign").filter(|it| it.is_object()) else {
        return Ok(file);
    };
    let cases: BTreeMap<CaseId, case::Case> = take(campaign, "cases")?;
    let mut mysteries = take(campaign, "casefiles")?;
    let mut investigations = take(campaign, "investigations")?;
    if cases.len() > MOST_CASES {
        return Err(format!(
            "it has {} cases, and the limit is {MOST_CASES}",
            cases.len()
        ));
    }
    let name_of = |who: crate::ids::CharacterId| {
        serde_json::from_value(campaign["characters"][who.to_string()]["name"].clone()).ok()
    };
    let upgraded = |(id, case)| {
        (
            id,
            case::upgrade(
                case,
                mysteries.remove(&id),
                investigations.remove(&id),
                name_of,
            ),
        )
    };
    let cases = BTreeMap::from_iter(cases.into_iter().map(upgraded));
    campaign["cases"] = serde_json::to_value(cases).map_err(|error| error.to_string())?;
    Ok(file)
}

fn take<T: DeserializeOwned>(
    campaign: &mut Value,
    key: &str,
) -> Result<BTreeMap<CaseId, T>, String> {
    let part = campaign.as_object_mut().and_then(|it| it.remove(key));
    part.map_or(Ok(BTreeMap::new()), parse_strictly)
        .map_err(|why| format!("in {key}, {why}"))
}

/// Deserialises a file, and fails with the path of any value that is wrong or any key that is
/// unknown.
pub fn parse_strictly<'de, T: Deserialize<'de>>(
    json: impl serde::Deserializer<'de>,
) -> Result<T, String> {
    let mut unknown = None;
    let mut note = |path: serde_ignored::Path| unknown = Some(path.to_string());
    let file = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(json, &mut note));
    let file = file.map_err(|error| format!("at {}: {}", error.path(), error.inner()))?;
    unknown.map_or(Ok(file), |key| {
        Err(format!("it has a key that I do not know: {key}"))
    })
}
