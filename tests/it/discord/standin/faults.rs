//! This module names the HTTP routes that the stand-in serves, and the failures that a test can
//! inject into them.

use axum::{
    Json,
    response::{IntoResponse, Response},
};
use serde_json::json;

pub const RATE_LIMIT: std::time::Duration = std::time::Duration::from_millis(1300);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Route {
    /// This route covers both `GET /gateway` and `GET /gateway/bot`.
    GatewayLookup,
    Application,
    CommandList,
    Registration,
    ServerLookup,
    ChannelLookup,
    /// The bot sends its initial response to an interaction.
    Callback,
    FollowUp,
    /// The bot edits a message through an interaction's token.
    ReplyEdit,
    Post,
    /// The bot edits a message through its channel.
    MessageEdit,
    /// The bot deletes a message through an interaction's token.
    ReplyDeletion,
    /// The bot reads a message through an interaction's token.
    ReplyLookup,
    MessageDeletion,
    EmojiList,
    EmojiUpload,
    WebhookList,
    WebhookCreation,
    WebhookPost,
    /// The bot edits a message that a channel's webhook posted.
    WebhookEdit,
    /// The bot deletes a message that a channel's webhook posted.
    WebhookDeletion,
    /// The bot fetches a file that a user attached.
    Download,
}

impl Route {
    /// Returns whether a token in the path authorises the request, so that the bot's own token is
    /// not needed.
    pub(super) fn has_token_in_path(self) -> bool {
        matches!(
            self,
            Self::Callback
                | Self::FollowUp
                | Self::ReplyEdit
                | Self::ReplyDeletion
                | Self::ReplyLookup
                | Self::WebhookPost
                | Self::WebhookEdit
                | Self::WebhookDeletion
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The limit lasts longer than any fixed delay between the bot's retries. Retrying before it
    /// ends is a breach.
    RateLimited,
    /// The stand-in never responds.
    Hang,
    TooLarge,
    AutoMod,
    EntryPointDropped,
    ServerError,
    /// The request is carried out, but the bot gets an error response.
    ReceiptLost,
    /// The interaction has expired. Every later attempt to respond to it fails in the same way.
    TooLate,
    /// The interaction already has a response. Every later attempt to respond to it fails in the
    /// same way.
    AlreadyAnswered,
    BadToken,
    Malformed,
    NoAccess,
    NoPermission,
    /// The bot tried to edit a webhook's message as if it were its own.
    NotTheAuthor,
    ThreadArchived,
    ServerGone,
    ChannelGone,
    MessageGone,
    WebhookGone,
}

impl Fault {
    fn status_and_code(self) -> (u16, u32) {
        match self {
            Self::RateLimited => (429, 0),
            Self::Hang => (504, 0),
            Self::TooLarge => (413, 40005),
            Self::AutoMod => (400, 200_000),
            Self::EntryPointDropped => (400, 50240),
            Self::ServerError => (500, 0),
            Self::ReceiptLost => (502, 0),
            Self::TooLate => (404, 10062),
            Self::AlreadyAnswered => (400, 40060),
            Self::BadToken => (401, 0),
            Self::Malformed => (400, 50035),
            Self::NoAccess => (403, 50001),
            Self::NoPermission => (403, 50013),
            Self::NotTheAuthor => (403, 50005),
            Self::ThreadArchived => (400, 50083),
            Self::ServerGone => (404, 10004),
            Self::ChannelGone => (404, 10003),
            Self::MessageGone => (404, 10008),
            Self::WebhookGone => (404, 10015),
        }
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        let (status, code) = self.status_and_code();
        let status = axum::http::StatusCode::from_u16(status).unwrap();
        if self == Self::RateLimited {
            let body = json!({ "message": "RateLimited", "retry_after": RATE_LIMIT.as_secs_f64(), "global": false });
            return (status, [("retry-after", "2")], Json(body)).into_response();
        }
        let errors = (self == Self::Malformed)
            .then(|| json!({ "content": { "_errors": [{ "code": "BASE_TYPE_MAX_LENGTH" }] } }));
        (
            status,
            Json(json!({ "message": format!("{self:?}"), "code": code, "errors": errors })),
        )
            .into_response()
    }
}
