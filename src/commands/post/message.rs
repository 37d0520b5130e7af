//! This module records ordinary messages as posts: one that a user picks with `Add to the story`,
//! and each one that is written in a recorded channel.

use super::Voice;
use crate::{
    campaign::{history::Markdown, post::Post},
    card::{Placement, Posting},
    handler::{declare::AppsMenu, prelude::*},
    ids::MessageId,
    views::Slot,
};

/// A message that starts with one of these is table talk, which a recorded channel does not keep.
const TABLE_TALK: [&str; 2] = ["((", "//"];

/// This is the part of a message that its author does not type. The times are Unix times.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Envelope {
    /// This is `None` for a message from a bot or a webhook.
    pub author: Option<UserId>,
    /// A bot or a webhook, such as another bot's proxy for a character, used this name.
    pub name: Option<Name>,
    pub seconds: i64,
    /// This is the time of the last edit in milliseconds, or 0 if there has been none.
    pub edited: i64,
}

crate::parse::value::json_values!(Envelope);

/// Journals a message as a post, without showing it again.
fn record(ctx: &mut Context, message: MessageId, text: Prose, voice: Voice, envelope: &Envelope) {
    ctx.record(|it| it.note_post(voice.who, &[]));
    let post = Post {
        speaker: voice.name,
        edited: Some(envelope.edited),
        ..Post::default()
    };
    let source = Some((
        message,
        envelope.author.unwrap_or(ctx.caller.user),
        envelope.seconds,
    ));
    let mut reply = views::table::post::show(
        Posting {
            post,
            text: Some(text),
            source,
            ..Posting::default()
        },
        voice.beat,
    );
    reply.route.placement = Placement::Nowhere;
    ctx.replies.add(Slot::Separate, reply);
}

command! {
    /// Record your own message as a post, or as a GM anyone's
    Add("post-add", CommandKind::PLAYER.unlisted().needing(Needs::Post).in_menu(AppsMenu::Message("Add to the story"))) => add {
        message: MessageId,
        text: Option<Prose>,
        envelope: Envelope,
    }
}

fn add(
    ctx: &mut Context,
    Add {
        message,
        text,
        envelope,
    }: Add,
) -> Result {
    let stored = ctx.env.archive.post.as_ref();
    if stored.is_some_and(|it| !it.post.is_ordinary()) {
        refuse!("That is a post already, so it is in the story.");
    } else if envelope.author != Some(ctx.caller.user) && !ctx.viewer().is_gm() {
        refuse!("Only a GM can add someone else's message to the story. Pick one of your own.");
    }
    let Some(text) = text else {
        refuse!("That message has no words. Pick one that has.")
    };
    let character = envelope
        .author
        .and_then(|user| ctx.campaign.active_character(user));
    let voice = envelope
        .name
        .clone()
        .map_or(Voice::of(character), |name| Voice::named(name, None));
    if character.is_none() && !ctx.viewer().may_gm() {
        return Err(ctx.viewer().no_character());
    }
    ctx.answer(
        Reply::to(ctx.audience()).line(text!("It is in the story, as **{}**'s post.", voice.name)),
    )?;
    match stored {
        Some(it) => {
            ctx.store_action = Some(StoreAction::Reword(
                it.entry.interaction,
                Some(Markdown::of(text)),
                Some(envelope.edited),
            ))
        }
        None => record(ctx, message, text, voice, &envelope),
    }
    Ok(())
}

command! {
    /// Keep a message that has been written or edited in a recorded channel
    Written("message-written", CommandKind::PLAYER.unlisted().needing(Needs::Post)) => written {
        message: MessageId,
        text: Option<Prose>,
        envelope: Envelope,
    }
}

/// Nobody sees this command's refusals. They only make sure that nothing is stored.
fn written(
    ctx: &mut Context,
    Written {
        message,
        text,
        envelope,
    }: Written,
) -> Result {
    let places = [ctx.caller.channel, ctx.caller.table_channel()];
    let Some(since) = places
        .iter()
        .find_map(|it| ctx.campaign.channels.get(it)?.recorded)
    else {
        refuse!("This channel is not recorded.");
    };
    let text = text.filter(|it| !TABLE_TALK.iter().any(|mark| it.as_str().starts_with(mark)));
    let character = ctx.campaign.active_character(ctx.caller.user);
    match (&ctx.env.archive.post, text) {
        // Events may come out of order, so an older edit must not replace a newer one, and no edit
        // brings back a post that was deleted.
        (Some(it), text)
            if it.entry.words.is_some()
                && it
                    .post
                    .edited
                    .is_some_and(|known| known < envelope.edited || known == 0) =>
        {
            ctx.store_action = Some(StoreAction::Reword(
                it.entry.interaction,
                text.map(Markdown::of),
                Some(envelope.edited),
            ));
        }
        (None, Some(text))
            if envelope.seconds >= since && (character.is_some() || ctx.viewer().is_gm()) =>
        {
            // `/undo` should take back the last move, and not the talk that has followed it.
            ctx.undo_flags.skips_undo = true;
            let voice = Voice::of(character);
            record(ctx, message, text, voice, &envelope);
        }
        _ => refuse!("That message is not kept."),
    }
    ctx.answer(Reply::to(Audience::Nobody))
}

command! {
    /// Forget a message that has been deleted from a recorded channel. Discord does not say by whom
    Deleted("message-deleted", CommandKind::ANYONE.unlisted().anonymous().needing(Needs::Post)) => deleted {
        message: MessageId,
    }
}

fn deleted(ctx: &mut Context, _: Deleted) -> Result {
    // The bot deletes its own messages when an edit shortens a post, which must not delete the post.
    let Some(it) = ctx
        .env
        .archive
        .post
        .as_ref()
        .filter(|it| it.post.is_ordinary())
    else {
        refuse!("That message was not kept.");
    };
    ctx.store_action = Some(StoreAction::Reword(it.entry.interaction, None, None));
    ctx.answer(Reply::to(Audience::Nobody))
}
