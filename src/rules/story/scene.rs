//! Scenes: a main one that is always running, and side scenes in threads.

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

/// What the interrupted scene gets back afterwards.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Flashback {
    pub whose: CharacterId,
    pub violence: u32,
    pub failed: BTreeSet<CharacterId>,
    /// The last id handed out before it began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since: Option<u64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub stances: BTreeMap<CharacterId, Stance>,
    /// The scene, if any, of each who has joined or left it since.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub whereabouts: BTreeMap<CharacterId, Option<SceneId>>,
    /// Its side scene was started for it, and ends with it.
    #[serde(default, skip_serializing_if = "crate::limit::is_default")]
    pub has_own_scene: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Session {
    /// Sessions before this one.
    pub earlier: u32,
    pub title: Option<Phrase>,
    /// The private place where it got its title, if that was not before the whole table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub titled_in: Option<ChannelId>,
    /// Whether a scene in which something happened has ended in it.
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
    /// Scenes before this one.
    pub earlier: u32,
    pub title: Option<Phrase>,
    /// The private place where it got its title, if that was not before the whole table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub titled_in: Option<ChannelId>,
    /// Where a side scene is played.
    pub channel: Option<ChannelId>,
    pub cast: Cast,
    pub violence: u32,
    /// Who has given an IP.
    pub givers: BTreeSet<CharacterId>,
    /// From whom each character has taken IP, and how many.
    pub takings: BTreeMap<CharacterId, (CharacterId, u32)>,
    /// Those whose latest test was a failed one.
    pub failed: BTreeSet<CharacterId>,
    pub flashback: Option<Flashback>,
    /// Those whose players have a torture or a seduction to answer.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub asked: BTreeSet<CharacterId>,
    /// Whether anything has happened yet.
    pub eventful: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scenes {
    pub main: Scene,
    pub side: Few<Scene, 2000>,
    /// The `earlier` of the newest scene.
    pub newest: u32,
    pub session: Session,
}

impl Scenes {
    pub fn all(&self) -> impl Iterator<Item = &Scene> {
        [&self.main].into_iter().chain(&self.side)
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut Scene> {
        [&mut self.main].into_iter().chain(self.side.iter_mut())
    }

    /// A character is in one scene at a time: the one that names them, or else the newest that is open to all.
    pub fn of(&self, who: CharacterId) -> Option<&Scene> {
        let named = self
            .all()
            .find(|scene| matches!(&scene.cast, Cast::Only(cast) if cast.contains(&who)));
        let open = self
            .all()
            .filter(|scene| matches!(&scene.cast, Cast::EveryoneBut(gone) if !gone.contains(&who)));
        named.or_else(|| open.max_by_key(|scene| scene.id))
    }

    pub fn of_mut(&mut self, who: CharacterId) -> Option<&mut Scene> {
        let id = self.of(who)?.id;
        self.all_mut().find(|scene| scene.id == id)
    }

    pub fn in_flashback(&self, who: CharacterId) -> bool {
        self.of(who).is_some_and(|scene| scene.flashback.is_some())
    }

    /// The side scene in that channel, or with no channel the main scene.
    pub fn at(&self, channel: Option<ChannelId>) -> Option<&Scene> {
        self.all().find(|scene| scene.channel == channel)
    }

    pub fn at_mut(&mut self, channel: Option<ChannelId>) -> Option<&mut Scene> {
        self.all_mut().find(|scene| scene.channel == channel)
    }

    /// Someone who enters a scene leaves every other. Someone who leaves a side scene may go back to the main one.
    pub fn set_present(&mut self, channel: Option<ChannelId>, who: CharacterId, present: bool) {
        let target = self.at(channel).map(|scene| scene.id);
        for scene in self.all_mut() {
            let is_target = scene.channel == channel;
            let belongs = match &scene.cast {
                _ if is_target => present,
                Cast::Only(_) if present => false,
                Cast::EveryoneBut(_) if present && Some(scene.id) > target => false,
                _ => continue,
            };
            match (&mut scene.cast, belongs) {
                (Cast::Only(set), true) | (Cast::EveryoneBut(set), false) => set.insert(who),
                (Cast::Only(set), false) | (Cast::EveryoneBut(set), true) => set.remove(&who),
            };
        }
    }

    /// Puts a scene in the place of the one that ran there. If nothing happened in that one, it keeps its number.
    pub fn start(&mut self, mut scene: Scene) -> &Scene {
        scene.earlier = match self.at(scene.channel) {
            Some(last) if !last.eventful => last.earlier,
            _ => self.newest + 1,
        };
        self.newest = self.newest.max(scene.earlier);
        if let Cast::Only(moving) = &scene.cast {
            for other in self.all_mut() {
                if let Cast::Only(cast) = &mut other.cast {
                    cast.retain(|who| !moving.contains(who));
                }
            }
        }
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
