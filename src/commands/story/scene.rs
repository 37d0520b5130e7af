//! This module handles the `/scene` commands that start, show and end a scene, and change who is in
//! it.

use super::oracle::Frame;
use crate::{
    campaign::history::Beat,
    handler::prelude::*,
    ids::ChannelId,
    rules::story::scene::{Cast, Scene},
};

command! {
    /// End the last scene and start the next
    ///
    /// In a thread it starts a side scene, which runs beside the main one.
    Start("scene start", CommandKind::GM.purpose(Purpose::StartScene)) => start {
        /// What to call it
        title: Option<Phrase>,
        /// Who is present, with commas between them (default: everyone)
        cast: Option<Prose> => complete::character_list,
        /// Story: the Violence Level that it opens at
        violence: Option<Count<0, 3>>,
        /// Run it as a side scene in this channel. The default in a thread
        here: Option<bool>,
        /// How it opens, in the narrator's voice
        words: Option<Words>,
    }
}

fn start(
    ctx: &mut Context,
    Start {
        title,
        cast,
        violence,
        here,
        words,
    }: Start,
) -> Result {
    let is_side_scene =
        here.unwrap_or(side_channel(ctx).is_some() || ctx.caller.parent().is_some());
    let cast = cast.map(|list| ctx.viewer().find_all(&list)).transpose()?;
    let scene = Scene {
        title,
        channel: is_side_scene.then_some(ctx.caller.channel),
        cast: cast.map_or_else(Cast::default, |cast| Cast::Only(cast.into_iter().collect())),
        violence: violence.map_or(0, Count::get),
        eventful: words.is_some(),
        ..Scene::default()
    };
    if let Some(Words(words)) = &words {
        ctx.answer(views::table::post::spoken(Beat::Narration, words))?;
    }
    ctx.play(|referee| referee.start_scene(scene))?;
    let_npcs_act(ctx)
}

/// Returns the caller's channel if a side scene is running in it. `None` means the main scene.
fn side_channel(ctx: &Context) -> Option<ChannelId> {
    ctx.campaign.scenes.at(Some(ctx.caller.channel))?.channel
}

command! {
    /// Bring someone into the scene
    Join("scene join", CommandKind::GM) => join {
        /// Who, with commas between them
        who: Prose => complete::character_list,
    }
}

fn join(ctx: &mut Context, Join { who }: Join) -> Result {
    set_presence(ctx, &who, true)
}

command! {
    /// Take someone out of the scene
    Leave("scene leave", CommandKind::GM) => leave {
        /// Who, with commas between them
        who: Prose => complete::character_list,
    }
}

fn leave(ctx: &mut Context, Leave { who }: Leave) -> Result {
    set_presence(ctx, &who, false)
}

fn set_presence(ctx: &mut Context, list: &Prose, present: bool) -> Result {
    let channel = side_channel(ctx);
    for who in ctx.viewer().find_all(list)? {
        ctx.play(|referee| referee.set_present(channel, who, present))?;
    }
    show(ctx, Show {})
}

command! {
    /// Show the scene and who is in it
    Show("scene show", CommandKind::PLAYER.reads()) => show {}
}

fn show(ctx: &mut Context, _: Show) -> Result {
    let scenes = &ctx.campaign.scenes;
    let mut reply = Reply::public();
    views::story::scene::show(
        &mut reply,
        &ctx.campaign,
        scenes.at(side_channel(ctx)).unwrap_or(&scenes.main),
    );
    ctx.answer(reply)
}

command! {
    /// End the scene
    ///
    /// A main scene is always running, so the next one begins. The cast of a side scene go back to the main one.
    End("scene end", CommandKind::GM.purpose(Purpose::EndScene)) => end {}
}

fn end(ctx: &mut Context, _: End) -> Result {
    let channel = side_channel(ctx);
    ctx.play(|referee| referee.end_scene(channel))?;
    let frame = Button::new("Frame a scene", Frame::default()).like_typing();
    ctx.offer(Audience::Everyone, [frame])?;
    let_npcs_act(ctx)
}

/// Lets the NPCs act on their own, and posts anything that they do as a separate message.
pub fn let_npcs_act(ctx: &mut Context) -> Result {
    let news = ctx.play_inline(|referee| referee.play_npcs())?;
    if !news.card.is_blank() {
        ctx.replies.add(views::Slot::Separate, news);
    }
    Ok(())
}
