//! `/scene`.

use crate::{
    commands::{deciding, general::adjust::Adjust, prelude::*},
    ids::{ChannelId, SceneId},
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
    }
}

fn start(table: &mut Table, options: Start) -> Result {
    let channel = options
        .here
        .unwrap_or(side_channel(table).is_some() || table.caller.parent.is_some())
        .then_some(table.caller.channel);
    let cast = options.cast.map(|list| table.viewer().find_all(&list)).transpose()?;
    let mut reply = Reply::public();
    if table.campaign.scenes.at(channel).is_some_and(|scene| scene.eventful) {
        close(table, channel, &mut reply)?;
    }
    let scene = Scene {
        id: table.campaign.new_id(),
        title: options.title,
        channel,
        cast: cast.map_or_else(Cast::default, |cast| Cast::Only(cast.into_iter().collect())),
        violence: options.violence.map_or(0, Count::get),
        ..Scene::default()
    };
    open(table, scene, &mut reply);
    Ok(reply)
}

pub fn open(table: &mut Table, scene: Scene, reply: &mut Reply) {
    let scene = table.campaign.scenes.start(scene).clone();
    views::scene::show(reply, table.campaign, &scene);
}

/// This channel, if a side scene is running in it.
fn side_channel(table: &Table) -> Option<ChannelId> {
    table.campaign.scenes.at(Some(table.caller.channel))?.channel
}

/// With no scene, those who are in none.
pub fn cast_of(table: &Table, scene: Option<SceneId>) -> Vec<CharacterId> {
    let is_in = |who: &CharacterId| table.campaign.scenes.of(*who).map(|it| it.id) == scene;
    table.campaign.cast().map(|it| it.id).filter(is_in).collect()
}

pub fn around<'a>(table: &'a Table, who: CharacterId) -> Result<&'a Scene> {
    table.campaign.scenes.of(who).ok_or_else(|| offstage(&table.name(who)))
}

pub fn around_mut<'a>(table: &'a mut Table, who: CharacterId) -> Result<&'a mut Scene> {
    let name = table.name(who);
    table.campaign.scenes.of_mut(who).ok_or_else(|| offstage(&name))
}

fn offstage(name: &str) -> Refusal {
    Refusal::new(format!("{name} is in no scene. A GM can bring them in with `/scene join`."))
}

/// Does what a scene's end does, to its cast alone.
pub fn close(table: &mut Table, channel: Option<ChannelId>, reply: &mut Reply) -> Result<()> {
    let Some(scene) = table.campaign.scenes.at_mut(channel) else { return Ok(()) };
    scene.eventful = true;
    let scene = scene.clone();
    table.campaign.scenes.session.eventful = true;
    let cast = cast_of(table, Some(scene.id));
    deciding::settle(table, |decision| decision.involved.iter().any(|who| cast.contains(who)))?;
    deciding::lapse(table, &cast);
    for &who in &cast {
        let fighting =
            table.campaign.places.values().any(|place| place.combat.as_ref().is_some_and(|it| it.has(who)));
        let stance = &mut table.get_mut(who)?.detective.stance;
        stance.in_cover &= fighting;
        stance.losing_to.retain(|_| fighting);
    }
    reply.say(format!("{} fades out.", views::scene::title(&scene)));
    let tells_wounds = table.campaign.settings.rules.plays(Game::Story);
    let (mut mended, mut unseen) = (Vec::new(), table.private());
    for &who in &cast {
        let character = table.get_mut(who)?;
        let open = character.story.wounds.known.is_dying();
        mended.extend(
            (character.story.wounds.end_scene() && !character.dead && tells_wounds)
                .then(|| character.name.to_string()),
        );
        if tells_wounds
            && !character.dead
            && views::condition::seen_wounds(character, unseen.audience).is_dying()
        {
            let asked = if open { &mut *reply } else { &mut unseen };
            asked.say(format!(
                "GM: {} is dying. Is this the end, or is there a `/last-gasp` to come?",
                character.name
            ));
            let invocation = Adjust { who: by_id(who), what: Name::clipped("dead"), ..Adjust::default() };
            asked.buttons.push(Button::new(format!("Let {} die", character.name.as_str()), invocation));
        }
    }
    reply.lines.extend(
        (!mended.is_empty()).then(|| format!("Scrapes and bruises pass for {}.", series(mended, "and"))),
    );
    table.later.extend((!unseen.lines.is_empty()).then_some(unseen));
    Ok(())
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
        let is_here = table.campaign.scenes.of(who).is_some_and(|scene| scene.channel == channel);
        if is_here == present {
            refuse!(
                "{} is {} this scene already. `/scene show` lists who is present.",
                table.name(who),
                if present { "in" } else { "out of" }
            );
        }
        table.campaign.scenes.set_present(channel, who, present);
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
    views::scene::show(&mut reply, table.campaign, scenes.at(side_channel(table)).unwrap_or(&scenes.main));
    Ok(reply)
}

command! {
    /// End the scene
    ///
    /// A main scene is always running, so the next one begins. The cast of a side scene go back to the main one.
    End("scene end", Kind::GM) => end {}
}

fn end(table: &mut Table, _: End) -> Result {
    let (channel, mut reply) = (side_channel(table), Reply::public());
    close(table, channel, &mut reply)?;
    table.campaign.scenes.side.retain(|scene| scene.channel != channel);
    if channel.is_none() {
        let id = table.campaign.new_id();
        open(table, Scene { id, ..Scene::default() }, &mut reply);
    }
    Ok(reply)
}
