//! `/session`.

use super::scene;
use crate::{
    commands::prelude::*,
    rules::story::scene::{Scene, Session},
};

command! {
    /// End the last game session and start the next
    ///
    /// If nothing has happened in this one yet, it only gets its name.
    Start("session start", Kind::GM) => start {
        /// What to call it
        title: Option<Line>,
    }
}

fn start(table: &mut Table, Start { title }: Start) -> Result {
    let scenes = &table.campaign.scenes;
    let mut reply = if scenes.session.eventful || scenes.all().any(|scene| scene.eventful) {
        end(table, End::default())?
    } else {
        Reply::public()
    };
    table.campaign.scenes.session.title = title;
    reply.say(format!("**{}** begins.", views::scene::session(&table.campaign.scenes.session)));
    Ok(reply)
}

command! {
    /// End the game session, and its scenes
    ///
    /// Major Wounds ease to Minor ones, which last through the next scene.
    End("session end", Kind::GM) => end {
        /// Story: whose Major Wounds came late, and last through the next session
        extend: Option<Prose> => complete::character_list,
    }
}

fn end(table: &mut Table, End { extend }: End) -> Result {
    let extended = extend.map(|list| table.viewer().find_all(&list)).transpose()?.unwrap_or_default();
    let mut reply = Reply::public();
    let running: Vec<_> = table.campaign.scenes.all().map(|scene| scene.channel).collect();
    running.into_iter().try_for_each(|channel| scene::close(table, channel, &mut reply))?;
    let mut eased = Vec::new();
    for character in table.campaign.characters.values_mut().filter(|it| !it.dead) {
        let open = table.campaign.settings.rules.plays(Game::Story);
        eased.extend(
            (character.story.wounds.end_session(extended.contains(&character.id)) && open)
                .then(|| character.name.to_string()),
        );
    }
    reply
        .lines
        .extend((!eased.is_empty()).then(|| {
            format!("Down to a **Minor Wound**, through the next scene: {}.", series(eased, "and"))
        }));
    let (id, scenes) = (table.campaign.new_id(), &mut table.campaign.scenes);
    reply.say(format!("**{}** is over.", views::scene::session(&scenes.session)));
    scenes.side.clear();
    scenes.session = Session { earlier: scenes.session.earlier + 1, ..Session::default() };
    scenes.start(Scene { id, ..Scene::default() });
    Ok(reply)
}
