//! Reading Discord's errors, and trying again after those that may pass.

use std::time::Duration;

use serenity::http::HttpError;

const RETRY_AFTER: [Duration; 2] = [Duration::from_millis(250), Duration::from_millis(1000)];

pub fn status(error: &serenity::Error) -> Option<u16> {
    match error {
        serenity::Error::Http(error) => error.status_code().map(|status| status.as_u16()),
        _ => None,
    }
}

pub fn code(error: &serenity::Error) -> Option<isize> {
    match error {
        serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => Some(response.error.code),
        _ => None,
    }
}

/// Tries again after a fault that may pass. A refusal is final: too many of those get the host banned.
pub async fn patiently<T, F: Future<Output = serenity::Result<T>>>(
    send: impl Fn() -> F,
) -> serenity::Result<()> {
    let mut pauses = RETRY_AFTER.into_iter();
    loop {
        let Err(error) = send().await else { return Ok(()) };
        let may_pass = matches!(error, serenity::Error::Http(_))
            && status(&error).is_none_or(|status| status == 429 || status >= 500);
        match pauses.next() {
            Some(pause) if may_pass => tokio::time::sleep(pause).await,
            _ => return Err(error),
        }
    }
}
