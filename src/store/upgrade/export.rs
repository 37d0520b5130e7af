//! The cases in a campaign file of version 1.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::case;
use crate::{
    campaign::MOST_CASES,
    exchange::{BadFile, strictly},
    ids::CaseId,
};

pub fn upgrade_cases(file: &mut Value) -> Result<(), BadFile> {
    let Some(campaign) = file.get_mut("campaign").filter(|it| it.is_object()) else {
        return Ok(());
    };
    let cases: BTreeMap<CaseId, case::Case> = take(campaign, "cases")?;
    let mut mysteries = take(campaign, "casefiles")?;
    let mut investigations = take(campaign, "investigations")?;
    if cases.len() > MOST_CASES {
        return Err(BadFile(format!(
            "it has {} cases, and the limit is {MOST_CASES}",
            cases.len()
        )));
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
    campaign["cases"] = serde_json::to_value(cases).map_err(|error| BadFile(error.to_string()))?;
    Ok(())
}

fn take<T: DeserializeOwned>(
    campaign: &mut Value,
    key: &str,
) -> Result<BTreeMap<CaseId, T>, BadFile> {
    let part = campaign.as_object_mut().and_then(|it| it.remove(key));
    part.map_or(Ok(BTreeMap::new()), strictly)
        .map_err(|BadFile(why)| BadFile(format!("in {key}, {why}")))
}
