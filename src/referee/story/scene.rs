//! This module starts and ends scenes and sessions, and heals the wounds that end with them. Where
//! a function takes an optional channel, `None` means the main scene and `Some` means the side
//! scene in that channel.

use super::StoryError;
use crate::{
    campaign::channels::Listener,
    ids::SceneId,
    referee::{Event, prelude::*},
    rules::{Game, story::scene::Session},
};

#[derive(Clone, Debug, PartialEq)]
pub enum SceneEvent {
    Begun(Scene),
    Ended(Scene),
    /// This character is dying as the scene ends, so the GM is asked whether they die.
    Dying(CharacterId),
    /// These characters' Minor Wounds have healed.
    Mended(Vec<CharacterId>),
    /// These characters' Major Wounds have become Minor Wounds.
    Eased(Vec<CharacterId>),
    SessionBegun(Session),
    SessionOver(Session),
}

impl Referee<'_> {
    /// Records whether a character's player still has to answer a torture or a seduction.
    pub fn await_consent(&mut self, who: CharacterId, is_asked: bool) {
        if let Some(scene) = self.campaign.scenes.of_mut(who) {
            if is_asked {
                scene.asked.insert(who);
                scene.asked_in = Some(self.mover.channel);
            } else {
                scene.asked.remove(&who);
            }
        }
    }

    /// Records that a prompt has been suggested, so that others come before it next time.
    pub fn use_prompt(&mut self, prompt: &str) {
        self.campaign.gm_state.record_prompt(prompt);
    }

    /// Starts a scene in place of the one in its channel, and gives it a new id. The old scene is
    /// formally ended only if something happened in it.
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
        self.emit(SceneEvent::Begun(scene));
    }

    /// Ends a scene. Ending the main scene starts another, because one must always be running.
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
        let scenes = &self.campaign.scenes;
        if scenes.is_in(scenes.played_in(channel), who) == present {
            return Err(StoryError::AlreadyPlaced { who, present }.into());
        }
        self.note_whereabouts(channel, who)?;
        self.campaign.scenes.set_present(channel, who, present);
        Ok(())
    }

    /// Applies the end of a scene to its cast: it settles their rolls, cancels their called rolls
    /// and heals their Minor Wounds. The caller removes or replaces the scene itself.
    fn close_scene(&mut self, channel: Option<ChannelId>) -> RuleResult {
        if self
            .campaign
            .scenes
            .at(channel)
            .is_some_and(|it| it.flashback.is_some())
        {
            self.end_flashback(channel)?;
        }
        let Some(scene) = self.campaign.scenes.at_mut(channel) else {
            return Ok(());
        };
        scene.eventful = true;
        let scene = scene.clone();
        self.campaign.scenes.session.eventful = true;
        let cast = self.campaign.cast_of(&scene);
        // Whatever the cast owe in the thread of another scene belongs to that scene.
        let others = Vec::from_iter(
            self.campaign
                .scenes
                .side
                .iter()
                .filter_map(|it| it.channel)
                .filter(|&it| Some(it) != channel),
        );
        self.settle(|pending| pending.involves_any(&cast) && !others.contains(&pending.channel))?;
        let leaving = Vec::from_iter(
            cast.iter()
                .copied()
                .filter(|&who| self.campaign.waiting_rolls(who).next().is_none()),
        );
        self.expire_offers(&leaving);
        self.campaign
            .owed_posts
            .retain(|it| !cast.contains(&it.who) || others.contains(&it.channel));
        if channel.is_none_or(|it| {
            self.campaign
                .may_retell(Listener::ReadersOf(Some(self.mover.channel)), it)
        }) {
            self.emit(SceneEvent::Ended(scene));
        }
        let mut mended = Vec::new();
        for &who in &cast {
            if !self.campaign.is_fighting(who) {
                self.clear_fight_state(who)?;
            }
            self.campaign
                .called_rolls
                .values_mut()
                .filter(|it| !others.contains(&it.channel))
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
            self.emit(Event::Private(unseen));
        }
        Ok(())
    }

    /// Ends the current session and starts the next. If nothing has happened in the current
    /// session, it only gets the new title.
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

    /// Ends the session and all its scenes, and begins the next. Major Wounds become Minor, except
    /// on the characters in `extended`, who keep them through the next session.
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
            .filter_mut(|it| !it.dead && it.story.wounds != Default::default())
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
