//! This module shows dice as the application's own emoji, which are drawn and uploaded once and
//! work in every server.

use std::collections::HashMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use reqwest::Method;
use serde_json::{Value, json};

use super::api::Api;
use crate::{card::Die, ids::ApplicationId, picture, picture::DieStyle, text::joined};

/// This maps each die face to its emoji tag. It holds either every face or none.
#[derive(Default)]
pub struct DiceEmoji(HashMap<Die, String>);

impl DiceEmoji {
    /// Fetches the emoji, and uploads any that are missing if `uploads` is set. Only one of the
    /// bot's processes should upload.
    pub async fn fetch(
        api: &Api,
        application: ApplicationId,
        uploads: bool,
    ) -> anyhow::Result<Self> {
        let path = format!("/applications/{application}/emojis");
        let mut tags = HashMap::new();
        let known = api.get(&path).await?;
        for die in Die::all() {
            let emoji = match known["items"]
                .as_array()
                .into_iter()
                .flatten()
                .find(|it| it["name"] == die.name())
            {
                Some(emoji) => emoji.clone(),
                None if uploads => {
                    api.send(Method::POST, &path, &upload_body(die)?, &[])
                        .await?
                }
                None => Value::Null,
            };
            let id = emoji["id"]
                .as_str()
                .ok_or_else(|| anyhow::anyhow!("{} is missing", die.name()))?;
            tags.insert(die, format!("<:{}:{id}>", die.name()));
        }
        Ok(Self(tags))
    }

    /// Returns the dice as Markdown. Without the emoji, a die that counts is a bold digit and a
    /// miss is struck out.
    pub fn show(&self, dice: &[Die]) -> String {
        let show = |die: &Die| match (self.0.get(die), die) {
            (Some(emoji), _) => emoji.clone(),
            (None, Die::Miss(pips)) => format!("~~{pips}~~"),
            (None, _) => format!("**{}**", die.pips()),
        };
        let sign = if self.0.is_empty() || dice.is_empty() {
            "🎲 "
        } else {
            ""
        };
        sign.to_owned() + &joined(dice.iter().map(show), " ")
    }
}

fn upload_body(die: Die) -> anyhow::Result<Value> {
    let style = match die {
        Die::Hit(_) => DieStyle::Ivory,
        Die::Miss(_) => DieStyle::Dull,
        Die::Detective => DieStyle::Gold,
    };
    let image = BASE64_STANDARD.encode(picture::die(die.pips(), style)?);
    Ok(json!({ "name": die.name(), "image": format!("data:image/png;base64,{image}") }))
}
