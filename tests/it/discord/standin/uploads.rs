//! This module serves the files that users attach to commands, from the stand-in's own address.

use axum::{
    extract::{
        Path, {self},
    },
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use super::{
    Discord, Route,
    state::{Shared, State, snowflake},
};

pub type Upload = Vec<u8>;

impl Discord {
    /// Stores a file, and returns the id to type as the value of an attachment option.
    pub fn upload(&self, bytes: Upload) -> String {
        let id = snowflake().to_string();
        self.shared.lock().uploads.insert(id.clone(), bytes);
        id
    }
}

/// Returns a command's `resolved.attachments`, with every upload whose id appears in the line.
pub fn named_in(state: &State, line: &str) -> Value {
    let attachment = |(id, bytes): (&String, &Upload)| {
        let url = format!("{}/attachments/{id}", state.url("http"));
        (
            id.clone(),
            json!({ "id": id, "filename": "upload.json", "size": bytes.len(), "url": url, "proxy_url": url }),
        )
    };
    Value::Object(
        state
            .uploads
            .iter()
            .filter(|(id, _)| line.contains(*id))
            .map(attachment)
            .collect(),
    )
}

pub async fn download(
    extract::State(shared): extract::State<Shared>,
    Path(id): Path<String>,
) -> Response {
    let mut state = shared.lock();
    let response = match state.faults.entry(Route::Download).or_default().pop_front() {
        Some(fault) => fault.into_response(),
        None => state.uploads[&id].clone().into_response(),
    };
    state
        .served
        .push((Route::Download, response.status().as_u16()));
    response
}
