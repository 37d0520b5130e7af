//! This module draws a reply's pictures, away from the async threads and outside any transaction.

use std::time::Instant;

use tokio::sync::Semaphore;

use super::server_queue::FairQueue;
use crate::{
    card::{Attachment, Reply},
    ids::Home,
};

/// Only one picture is drawn at a time, so that pictures cannot take every core away from commands.
static DRAWING_SLOT: Semaphore = Semaphore::const_new(1);

/// Turns the reply's pictures into attached PNG files. A picture that cannot be drawn is replaced
/// by its alt text.
pub async fn draw(reply: &mut Reply, queue: &FairQueue, home: Home) {
    for picture in std::mem::take(&mut reply.card.pictures) {
        let name = picture.file_name().to_owned();
        let alt_text = picture.alt_text();
        let drawing = async {
            let _turn = DRAWING_SLOT.acquire().await;
            let started = Instant::now();
            (
                tokio::task::spawn_blocking(move || picture.png()).await,
                started.elapsed(),
            )
        };
        match queue
            .in_turn_with_cooldown(home, drawing, |(_, took)| *took)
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
