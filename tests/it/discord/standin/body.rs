//! This module reads a request's body, which is either JSON or a multipart form with `payload_json`
//! and files.

use anyhow::Context;
use axum::{
    body::Bytes,
    extract::{FromRequest, Multipart, Request},
    http::header::CONTENT_TYPE,
};
use serde_json::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Default)]
pub struct Body {
    pub json: Value,
    pub files: Vec<File>,
}

impl Body {
    pub async fn read(request: Request) -> anyhow::Result<Self> {
        let mut body = Self::default();
        if !request
            .headers()
            .get(CONTENT_TYPE)
            .is_some_and(|it| it.as_bytes().starts_with(b"multipart/"))
        {
            let bytes = Bytes::from_request(request, &()).await?;
            if !bytes.is_empty() {
                body.json = serde_json::from_slice(&bytes)?;
            }
            return Ok(body);
        }
        let mut form = Multipart::from_request(request, &()).await?;
        while let Some(part) = form.next_field().await? {
            if part.name() == Some("payload_json") {
                body.json = serde_json::from_slice(&part.bytes().await?)?;
            } else {
                let name = part
                    .file_name()
                    .context("a part is neither payload_json nor a file")?
                    .to_owned();
                let part_name = format!("files[{}]", body.files.len());
                anyhow::ensure!(part.name() == Some(&part_name), "two files have one id");
                body.files.push(File {
                    name,
                    bytes: part.bytes().await?.into(),
                });
            }
        }
        Ok(body)
    }
}

/// Returns the items of a JSON array, or an empty slice for any other value.
pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Returns the contents of a JSON string, or an empty string for any other value.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
