//! This module tracks the scenes and who is in each. One main scene is always running, and side
//! scenes may run beside it in threads. A character can be in several scenes at once.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    ids::{ChannelId, CharacterId, SceneId},
    limit::Few,
    rules::detective::stance::Stance,
    text::Phrase,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cast {
    EveryoneBut(BTreeSet<CharacterId>),
    Only(BTreeSet<CharacterId>),
}

/// While a Flashback runs, this holds the state of the interrupted scene, so that the state can be
/// restored afterwards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flashback {
    pub whose: CharacterId,
    pub violence: u32,
    pub failed: BTreeSet<CharacterId>,
    /// This is the last id that the campaign issued before the Flashback. A fight, chase or call
    /// with a higher id began during the Flashback.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since: Option<u64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub stances: BTreeMap<CharacterId, Stance>,
    /// For each character who joined or left during the Flashback, this holds the scene that they
    /// were in before, if any.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub whereabouts: BTreeMap<CharacterId, Option<SceneId>>,
    /// This is true if a side scene was started just for the Flashback, and so ends with it.
    #[serde(default, skip_serializing_if = "crate::limit::is_default")]
    pub has_own_scene: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    /// This is the number of sessions before this session.
    pub earlier: u32,
    pub title: Option<Phrase>,
    /// This is the private channel where the title was set, or `None` if the whole table saw it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub titled_in: Option<ChannelId>,
    /// This is true once an eventful scene has ended during the session.
    pub eventful: bool,
}

impl Default for Cast {
    fn default() -> Self {
        Self::EveryoneBut(BTreeSet::new())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub id: SceneId,
    /// This is the number of scenes before this scene.
    pub earlier: u32,
    pub title: Option<Phrase>,
    /// This is the private channel where the title was set, or `None` if the whole table saw it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub titled_in: Option<ChannelId>,
    /// This is the thread of a side scene, or `None` for the main scene.
    pub channel: Option<ChannelId>,
    pub cast: Cast,
    pub violence: u32,
    /// These characters have given an Intimacy Point in this scene.
    pub givers: BTreeSet<CharacterId>,
    /// This maps each character who took back Intimacy Points to whom they took from, and how many.
    pub takings: BTreeMap<CharacterId, (CharacterId, u32)>,
    /// These characters failed their latest test in this scene.
    pub failed: BTreeSet<CharacterId>,
    pub flashback: Option<Flashback>,
    /// These characters are the target of a torture or a seduction, and their players have been
    /// asked for consent but have not answered.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub asked: BTreeSet<CharacterId>,
    /// The latest request for consent was made in this channel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub asked_in: Option<ChannelId>,
    /// These characters have a Minor Wound in this scene. The set is used only while several scenes
    /// run, and otherwise the wound is on the character's sheet.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub bruised: BTreeSet<CharacterId>,
    /// This is true once anything has happened in the scene.
    pub eventful: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scenes {
    pub main: Scene,
    pub side: Few<Scene, 2000>,
    /// This is the highest [`Scene::earlier`] so far, from which the next scene is numbered.
    pub newest: u32,
    pub session: Session,
    /// The current command was given in this channel, which decides between a character's scenes.
    #[serde(skip)]
    pub here: Option<ChannelId>,
}

impl Cast {
    pub fn has(&self, who: CharacterId) -> bool {
        match self {
            Self::EveryoneBut(gone) => !gone.contains(&who),
            Self::Only(cast) => cast.contains(&who),
        }
    }
}

impl Scenes {
    pub fn all(&self) -> impl Iterator<Item = &Scene> {
        [&self.main].into_iter().chain(&self.side)
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Scene> {
        [&mut self.main].into_iter().chain(self.side.iter_mut())
    }

    /// Returns whether a character is in a scene. A main scene with no named cast holds only those
    /// who are in no side scene.
    pub fn is_in(&self, scene: &Scene, who: CharacterId) -> bool {
        let takes_the_rest = scene.channel.is_none() && matches!(scene.cast, Cast::EveryoneBut(_));
        scene.cast.has(who) && !(takes_the_rest && self.side.iter().any(|it| it.cast.has(who)))
    }

    /// Returns the scene that is played in a channel: its side scene, or else the main scene.
    pub fn played_in(&self, channel: Option<ChannelId>) -> &Scene {
        self.at(channel).unwrap_or(&self.main)
    }

    /// Returns the scene in which a character acts in the current command. That is this channel's
    /// scene if they are in it, and otherwise their newest scene, preferring one that names them.
    pub fn of(&self, who: CharacterId) -> Option<&Scene> {
        let is_in = |scene: &&Scene| self.is_in(scene, who);
        Some(self.played_in(self.here)).filter(is_in).or_else(|| {
            self.all()
                .filter(is_in)
                .max_by_key(|it| (matches!(it.cast, Cast::Only(_)), it.id))
        })
    }

    pub fn of_mut(&mut self, who: CharacterId) -> Option<&mut Scene> {
        let id = self.of(who)?.id;
        self.all_mut().find(|scene| scene.id == id)
    }

    pub fn in_flashback(&self, who: CharacterId) -> bool {
        self.of(who).is_some_and(|scene| scene.flashback.is_some())
    }

    /// Returns the side scene in `channel`, or the main scene if `channel` is `None`.
    pub fn at(&self, channel: Option<ChannelId>) -> Option<&Scene> {
        self.all().find(|scene| scene.channel == channel)
    }

    pub fn at_mut(&mut self, channel: Option<ChannelId>) -> Option<&mut Scene> {
        self.all_mut().find(|scene| scene.channel == channel)
    }

    /// Adds a character to the scene in `channel`, or removes them. To enter a main scene that has no
    /// named cast, they have to leave their side scenes.
    pub fn set_present(&mut self, channel: Option<ChannelId>, who: CharacterId, present: bool) {
        let leaves_the_rest =
            present && channel.is_none() && matches!(self.main.cast, Cast::EveryoneBut(_));
        for scene in self
            .all_mut()
            .filter(|it| it.channel == channel || leaves_the_rest)
        {
            match (&mut scene.cast, present && scene.channel == channel) {
                (Cast::Only(set), true) | (Cast::EveryoneBut(set), false) => set.insert(who),
                (Cast::Only(set), false) | (Cast::EveryoneBut(set), true) => set.remove(&who),
            };
        }
    }

    /// Starts a scene, replacing any that was running in its channel. If nothing happened in the
    /// replaced scene, the new scene takes over its number.
    pub fn start(&mut self, mut scene: Scene) -> &Scene {
        scene.earlier = match self.at(scene.channel) {
            Some(last) if !last.eventful => last.earlier,
            // A main scene that nobody has played gives its number to the side scene that is played first.
            None if !self.main.eventful
                && self.main.title.is_none()
                && self.main.earlier == self.newest =>
            {
                self.main.earlier += 1;
                self.newest
            }
            _ => self.newest + 1,
        };
        self.newest = self.newest.max(scene.earlier).max(self.main.earlier);
        if scene.channel.is_none() {
            self.main = scene;
            return &self.main;
        }
        self.side.retain(|side| side.channel != scene.channel);
        if self.side.is_full() {
            self.side.remove(0);
        }
        self.side.push(scene);
        self.side.last().unwrap_or(&self.main)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_is_in_one_scene_at_a_time() {
        let sam = CharacterId(1);
        let vera = CharacterId(2);
        let mut scenes = Scenes::default();
        let thread = |id, cast| Scene {
            id: SceneId(id),
            channel: Some(ChannelId(id)),
            cast,
            ..Scene::default()
        };
        scenes.start(thread(1, Cast::Only([sam].into())));
        scenes.start(thread(2, Cast::Only([sam].into())));
        scenes.start(Scene {
            id: SceneId(3),
            ..Scene::default()
        });
        assert_eq!(
            [sam, vera].map(|who| scenes.of(who).unwrap().id),
            [SceneId(2), SceneId(3)]
        );
    }

    #[test]
    fn starting_a_scene_in_which_nothing_happened_only_names_it() {
        let mut scenes = Scenes::default();
        assert_eq!(scenes.start(Scene::default()).earlier, 0);
        scenes.main.eventful = true;
        assert_eq!(scenes.start(Scene::default()).earlier, 1);
    }
}
