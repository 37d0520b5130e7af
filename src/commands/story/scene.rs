//! `/scene`.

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
    Start("scene start", Kind::GM) => start {
        /// What to call it
        title: Option<Line>,
        /// Who is present, with commas between them. Everyone, unless told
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
    table: &mut Table,
    Start {
        title,
        cast,
        violence,
        here,
        words,
    }: Start,
) -> Result {
    let is_side_scene =
        here.unwrap_or(side_channel(table).is_some() || table.caller.parent().is_some());
    let cast = cast
        .map(|list| table.viewer().find_all(&list))
        .transpose()?;
    let scene = Scene {
        title,
        channel: is_side_scene.then_some(table.caller.channel),
        cast: cast.map_or_else(Cast::default, |cast| Cast::Only(cast.into_iter().collect())),
        violence: violence.map_or(0, Count::get),
        eventful: words.is_some(),
        ..Scene::default()
    };
    if let Some(Words(words)) = &words {
        table.answer(views::table::post::spoken(Beat::Narration, words))?;
    }
    table.play(|referee| referee.start_scene(scene))?;
    stir_the_cast(table)
}

/// This channel, if a side scene is running in it.
fn side_channel(table: &Table) -> Option<ChannelId> {
    table
        .campaign
        .scenes
        .at(Some(table.caller.channel))?
        .channel
}

command! {
    /// Bring someone into the scene
    Join("scene join", Kind::GM) => join {
        /// Who, with commas between them
        who: Prose => complete::character_list,
    }
}

fn join(table: &mut Table, Join { who }: Join) -> Result {
    recast(table, &who, true)
}

command! {
    /// Take someone out of the scene
    Leave("scene leave", Kind::GM) => leave {
        /// Who, with commas between them
        who: Prose => complete::character_list,
    }
}

fn leave(table: &mut Table, Leave { who }: Leave) -> Result {
    recast(table, &who, false)
}

fn recast(table: &mut Table, list: &Prose, present: bool) -> Result {
    let channel = side_channel(table);
    for who in table.viewer().find_all(list)? {
        table.play(|referee| referee.set_present(channel, who, present))?;
    }
    show(table, Show {})
}

command! {
    /// Show the scene and who is in it
    Show("scene show", Kind::PLAYER.reads()) => show {}
}

fn show(table: &mut Table, _: Show) -> Result {
    let scenes = &table.campaign.scenes;
    let mut reply = Reply::public();
    views::story::scene::show(
        &mut reply,
        table.campaign,
        scenes.at(side_channel(table)).unwrap_or(&scenes.main),
    );
    table.answer(reply)
}

command! {
    /// End the scene
    ///
    /// A main scene is always running, so the next one begins. The cast of a side scene go back to the main one.
    End("scene end", Kind::GM) => end {}
}

fn end(table: &mut Table, _: End) -> Result {
    let channel = side_channel(table);
    table.play(|referee| referee.end_scene(channel))?;
    let frame = Button::new("Frame a scene", Frame::default()).like_typing();
    table.offer(Audience::Everyone, [frame])?;
    stir_the_cast(table)
}

/// What an NPC does of their own accord is a message of its own.
pub fn stir_the_cast(table: &mut Table) -> Result {
    let news = table.play_inline(|referee| referee.stir_the_cast())?;
    if !news.is_blank() {
        table.stream.add(views::Slot::Apart, news);
    }
    Ok(())
}
