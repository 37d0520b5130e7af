//! Draws a reply's pictures, off the async threads and outside any transaction.

use tokio::sync::Semaphore;

use crate::{
    text::escape,
    views::{Attachment, Reply},
};

/// One at a time, so that pictures never take every core from the dice.
static EASEL: Semaphore = Semaphore::const_new(1);

pub async fn draw(reply: &mut Reply) {
    for picture in std::mem::take(&mut reply.pictures) {
        let _turn = EASEL.acquire().await;
        let (name, alt_text) = (picture.file_name().to_owned(), picture.alt_text());
        match tokio::task::spawn_blocking(move || picture.png()).await {
            Ok(Ok(bytes)) => reply.files.push(Attachment { name, bytes, alt_text: Some(alt_text) }),
            failed => {
                tracing::error!(error = ?failed.map(|drawn| drawn.err()), "a picture could not be drawn");
                reply.say(format!("I could not draw it, so in words: {}", escape(&alt_text)));
            }
        }
    }
}
