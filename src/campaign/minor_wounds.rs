//! This module keeps a Minor Wound in the scene where it was taken, while several scenes run.
//!
//! Between commands each scene lists its own Minor Wounds. During a command a character's sheet has
//! the wound of the scene that they act in, so the rules need not know about the other scenes.

use std::collections::BTreeMap;

use super::Campaign;
use crate::{
    ids::{CharacterId, SceneId},
    rules::story::wound::Severity,
};

impl Campaign {
    /// Puts on each sheet the Minor Wound of that character's current scene, and returns the scene
    /// that each wound came from.
    pub(super) fn apply_minor_wounds(&mut self) -> BTreeMap<CharacterId, SceneId> {
        let bruised = self
            .scenes
            .all()
            .flat_map(|scene| scene.bruised.iter().map(|&who| (who, scene.id)));
        let applied = BTreeMap::from_iter(
            bruised.filter(|&(who, id)| self.scenes.of(who).is_some_and(|it| it.id == id)),
        );
        for scene in self.scenes.all_mut() {
            scene
                .bruised
                .retain(|who| applied.get(who) != Some(&scene.id));
        }
        for who in applied.keys() {
            if let Some(wounds) = self.characters.get_mut(who).map(|it| &mut it.story.wounds) {
                wounds
                    .veiled
                    .iter_mut()
                    .chain([&mut wounds.known])
                    .for_each(|it| _ = it.0.insert(Severity::Minor));
            }
        }
        applied
    }

    /// Moves each Minor Wound from its sheet to its scene, or the other way if only the main scene is
    /// left. The wounds of a secret torture stay on the sheet, where they are kept hidden.
    pub(super) fn store_minor_wounds(&mut self, applied: &BTreeMap<CharacterId, SceneId>) {
        if self.scenes.side.is_empty() {
            self.apply_minor_wounds();
            return;
        }
        for character in self.characters.filter_mut(|it| {
            it.story.wounds.veiled.is_none() && it.story.wounds.known.0.contains(&Severity::Minor)
        }) {
            let who = character.id;
            let is_running = |id: &SceneId| self.scenes.all().any(|it| it.id == *id);
            let id = applied
                .get(&who)
                .copied()
                .filter(is_running)
                .or(self.scenes.of(who).map(|it| it.id));
            if let Some(scene) = self.scenes.all_mut().find(|it| Some(it.id) == id) {
                scene.bruised.insert(who);
                character.story.wounds.known.0.remove(&Severity::Minor);
            }
        }
    }
}
