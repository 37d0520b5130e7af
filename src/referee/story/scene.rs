//! Scenes and sessions, and what their ends do.

use super::StoryError;
use crate::{
    campaign::channels::Listener,
    ids::{ChannelId, CharacterId, SceneId},
    referee::{Event, Referee, RuleResult},
    rules::{
        Game,
        story::scene::{Scene, Session},
    },
    text::Phrase,
};

#[derive(Clone, Debug, PartialEq)]
pub enum SceneEvent {
    Set(Scene),
    Faded(Scene),
    /// The GM is asked whether this is their end.
    Dying(CharacterId),
    /// Their Minor Wounds have passed.
    Mended(Vec<CharacterId>),
    /// Their Major Wounds are now Minor.
    Eased(Vec<CharacterId>),
    SessionBegun(Session),
    SessionOver(Session),
}

impl Referee<'_> {
    /// It takes the place of the scene in its channel, and gets its id here.
    pub fn start_scene(&mut self, scene: Scene) -> RuleResult {
        if self
            .campaign
            .scenes
            .at(scene.channel)
            .is_some_and(|last| last.eventful)
        {
            self.close_scene(scene.channel)?;
        }
        self.set_scene(scene);
        Ok(())
    }

    fn set_scene(&mut self, scene: Scene) {
        let id: SceneId = self.campaign.new_id();
        self.take_charge(id.0);
        let titled_in = self
            .campaign
            .private_place(self.mover.channel)
            .filter(|_| scene.title.is_some());
        let scene = self
            .campaign
            .scenes
            .start(Scene {
                id,
                titled_in,
                ..scene
            })
            .clone();
        self.emit(SceneEvent::Set(scene));
    }

    /// A main scene is always running, so the next one begins.
    pub fn end_scene(&mut self, channel: Option<ChannelId>) -> RuleResult {
        self.close_scene(channel)?;
        self.campaign
            .scenes
            .side
            .retain(|scene| scene.channel != channel);
        if channel.is_none() {
            self.set_scene(Scene::default());
        }
        Ok(())
    }

    pub fn set_present(
        &mut self,
        channel: Option<ChannelId>,
        who: CharacterId,
        present: bool,
    ) -> RuleResult {
        if self
            .campaign
            .scenes
            .of(who)
            .is_some_and(|scene| scene.channel == channel)
            == present
        {
            return Err(StoryError::Placed { who, present }.into());
        }
        self.note_whereabouts(channel, who)?;
        self.campaign.scenes.set_present(channel, who, present);
        Ok(())
    }

    /// Does what a scene's end does, to its cast alone.
    fn close_scene(&mut self, channel: Option<ChannelId>) -> RuleResult {
        self.return_to_present(channel)?;
        let Some(scene) = self.campaign.scenes.at_mut(channel) else {
            return Ok(());
        };
        scene.eventful = true;
        let scene = scene.clone();
        self.campaign.scenes.session.eventful = true;
        let cast = self.campaign.cast_of(Some(scene.id));
        self.settle(|decision| decision.involves_any(&cast))?;
        self.lapse(&cast);
        if channel.is_none_or(|it| {
            self.campaign
                .may_retell(Listener::ReadersOf(Some(self.mover.channel)), it)
        }) {
            self.emit(SceneEvent::Faded(scene));
        }
        let mut mended = Vec::new();
        for &who in &cast {
            if !self.campaign.is_fighting(who) {
                self.lower_guard(who)?;
            }
            self.campaign
                .called_rolls
                .values_mut()
                .for_each(|called| _ = called.owed.remove(&who));
            let character = self.get_mut(who)?;
            if character.story.wounds.end_scene() && !character.dead {
                mended.push(who);
            }
        }
        if self.campaign.settings.rules.plays(Game::Story) {
            self.ask_about_the_dying(&cast)?;
            if !mended.is_empty() {
                self.emit(SceneEvent::Mended(mended));
            }
        }
        Ok(())
    }

    fn ask_about_the_dying(&mut self, cast: &[CharacterId]) -> RuleResult {
        let mut unseen = Vec::new();
        for &who in cast {
            let character = self.get(who)?;
            if character.dead || !self.mover.audience.wounds_of(character).is_dying() {
                continue;
            } else if character.story.wounds.known.is_dying() {
                self.emit(SceneEvent::Dying(who));
            } else {
                unseen.push(SceneEvent::Dying(who).into());
            }
        }
        if !unseen.is_empty() {
            self.emit(Event::Aside(unseen));
        }
        Ok(())
    }

    /// One in which nothing has happened yet only gets its name.
    pub fn start_session(&mut self, title: Option<Phrase>) -> RuleResult {
        let scenes = &self.campaign.scenes;
        if scenes.session.eventful || scenes.all().any(|scene| scene.eventful) {
            self.end_session(&[])?;
        }
        self.campaign.scenes.session.titled_in = self
            .campaign
            .private_place(self.mover.channel)
            .filter(|_| title.is_some());
        self.campaign.scenes.session.title = title;
        self.emit(SceneEvent::SessionBegun(
            self.campaign.scenes.session.clone(),
        ));
        Ok(())
    }

    /// The Major Wounds of those in `extended` last through the next session.
    pub fn end_session(&mut self, extended: &[CharacterId]) -> RuleResult {
        let running: Vec<_> = self
            .campaign
            .scenes
            .all()
            .map(|scene| scene.channel)
            .collect();
        running
            .into_iter()
            .try_for_each(|channel| self.close_scene(channel))?;
        let mut eased = Vec::new();
        for character in self
            .campaign
            .characters
            .those_mut(|it| !it.dead && it.story.wounds != Default::default())
        {
            if character
                .story
                .wounds
                .end_session(extended.contains(&character.id))
            {
                eased.push(character.id);
            }
        }
        if !eased.is_empty() && self.campaign.settings.rules.plays(Game::Story) {
            self.emit(SceneEvent::Eased(eased));
        }
        self.emit(SceneEvent::SessionOver(
            self.campaign.scenes.session.clone(),
        ));
        let id = self.campaign.new_id();
        let scenes = &mut self.campaign.scenes;
        scenes.side.clear();
        scenes.session = Session {
            earlier: scenes.session.earlier + 1,
            ..Session::default()
        };
        scenes.start(Scene {
            id,
            ..Scene::default()
        });
        Ok(())
    }
}
