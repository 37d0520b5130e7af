//! This module draws a reply's pictures, away from the async threads and outside any transaction.

use std::time::Instant;

use tokio::sync::Semaphore;

use super::server_queue::Lane;
use crate::{
    card::{Attachment, Reply},
    ids::Home,
};

/// Only one picture is drawn at a time, so that pictures cannot take every core away from commands.
static EASEL: Semaphore = Semaphore::const_new(1);

/// Turns the reply's pictures into attached PNG files. A picture that cannot be drawn is replaced
/// by its alt text.
pub async fn draw(reply: &mut Reply, lane: &Lane, home: Home) {
    for picture in std::mem::take(&mut reply.card.pictures) {
        let name = picture.file_name().to_owned();
        let alt_text = picture.alt_text();
        let drawing = async {
            let _turn = EASEL.acquire().await;
            let started = Instant::now();
            (
                tokio::task::spawn_blocking(move || picture.png()).await,
                started.elapsed(),
            )
        };
        match lane
            .in_turn_with_rest(home, drawing, |(_, took)| *took)
            .await
            .0
        {
            Ok(Ok(bytes)) => reply.card.files.push(Attachment {
                name,
                bytes,
                alt_text: Some(alt_text),
            }),
            failed => {
                tracing::error!(error = ?failed.map(Result::err), "a picture could not be drawn");
                reply.say(format!("I could not draw it, so in words: {}", alt_text));
            }
        }
    }
}
