//! This module begins and ends Flashbacks. It saves the state of the interrupted scene, and
//! restores that state when play returns to the present.

use std::collections::BTreeMap;

use super::{StoryError, StoryEvent};
use crate::{
    campaign::channels::ChannelKind,
    referee::prelude::*,
    rules::story::scene::{Cast, Flashback},
};

impl Referee<'_> {
    /// Settles or drops the pending rolls of a scene's cast, so that no roll carries over between
    /// the present and the past. Returns the cast.
    fn settle_scene(&mut self, channel: Option<ChannelId>) -> RuleResult<Vec<CharacterId>> {
        let cast = self
            .campaign
            .cast_of(self.campaign.scenes.played_in(channel));
        self.settle_for_all(&cast)?;
        self.expire_offers(&cast);
        Ok(cast)
    }

    pub fn begin_flashback(&mut self, who: CharacterId, text: Prose) -> RuleResult {
        let left = can_act::scene_of(self.campaign, who)?.clone();
        let here = self.mover.channel;
        // A Flashback in a thread must not interrupt play outside the thread, so it is played in
        // that thread's own scene.
        let is_in_a_thread = self
            .campaign
            .channels
            .get(&here)
            .is_some_and(|it| it.kind != ChannelKind::Channel);
        let channel = if is_in_a_thread && left.flashback.is_none() {
            Some(here)
        } else {
            left.channel
        };
        let has_own_scene = self.campaign.scenes.at(channel).is_none();
        if has_own_scene {
            self.start_scene(Scene {
                channel,
                cast: Cast::Only([who].into()),
                ..Scene::default()
            })?;
        } else if channel != left.channel {
            self.campaign.scenes.set_present(channel, who, true);
        }
        let cast = self.settle_scene(channel)?;
        let since = Some(self.campaign.serial);
        let (plot_points, scene) = self.spend_plot_point(who)?;
        let interrupted = Flashback {
            whose: who,
            violence: std::mem::take(&mut scene.violence),
            failed: std::mem::take(&mut scene.failed),
            since,
            stances: BTreeMap::new(),
            whereabouts: BTreeMap::from_iter(
                (channel != left.channel).then_some((who, Some(left.id))),
            ),
            has_own_scene,
        };
        if scene.flashback.replace(interrupted).is_some() {
            return Err(StoryError::FlashbackAlready.into());
        }
        for who in cast {
            self.save_stance(channel, who)?;
        }
        self.emit(StoryEvent::FlashbackBegun {
            who,
            text,
            plot_points,
        });
        Ok(())
    }

    fn flashback_at(&mut self, channel: Option<ChannelId>) -> Option<&mut Flashback> {
        self.campaign.scenes.at_mut(channel)?.flashback.as_mut()
    }

    /// Clears a character's cover and holds, and saves them until the Flashback ends.
    fn save_stance(&mut self, channel: Option<ChannelId>, who: CharacterId) -> RuleResult {
        let stance = std::mem::take(&mut self.get_mut(who)?.detective.stance);
        if let Some(flashback) = self
            .flashback_at(channel)
            .filter(|_| stance != Default::default())
        {
            flashback.stances.entry(who).or_insert(stance);
        }
        Ok(())
    }

    /// If the scene is in a Flashback, saves a character's scene and stance so that they can be
    /// restored afterwards. Call this before the character enters or leaves the scene.
    pub(super) fn note_whereabouts(
        &mut self,
        channel: Option<ChannelId>,
        who: CharacterId,
    ) -> RuleResult {
        let scene = self.campaign.scenes.of(who).map(|scene| scene.id);
        let Some(flashback) = self.flashback_at(channel) else {
            return Ok(());
        };
        flashback.whereabouts.entry(who).or_insert(scene);
        self.save_stance(channel, who)
    }

    /// Ends the Flashback in a channel's side scene, or in the main scene if `channel` is `None`.
    pub fn end_flashback(&mut self, channel: Option<ChannelId>) -> RuleResult {
        self.return_to_present(channel)?;
        self.emit(StoryEvent::FlashbackEnded);
        Ok(())
    }

    pub(super) fn return_to_present(&mut self, channel: Option<ChannelId>) -> RuleResult {
        if self.flashback_at(channel).is_none() {
            return Ok(());
        }
        let cast = self.settle_scene(channel)?;
        let Some(scene) = self.campaign.scenes.at_mut(channel) else {
            return Ok(());
        };
        let Some(present) = scene.flashback.take() else {
            return Ok(());
        };
        scene.violence = present.violence;
        scene.failed = present.failed;
        if let Some(since) = present.since {
            self.end_started_since(since, &cast)?;
        }
        for (who, stance) in present.stances {
            if let Ok(character) = self.get_mut(who) {
                character.detective.stance = stance;
            }
        }
        for (who, scene) in present.whereabouts {
            let scenes = &mut self.campaign.scenes;
            let was_at = scenes
                .all()
                .find(|it| Some(it.id) == scene)
                .map(|it| it.channel);
            if was_at != Some(channel) && (channel.is_some() || was_at.is_none()) {
                scenes.set_present(channel, who, false);
            }
            if let Some(was_at) = was_at {
                scenes.set_present(was_at, who, true);
            }
        }
        if present.has_own_scene {
            self.campaign
                .scenes
                .side
                .retain(|scene| scene.channel != channel);
        }
        Ok(())
    }

    /// Ends the cast's fights, chases, called rolls and holds that began in a Flashback. Ids only
    /// increase, so any id above `since` was handed out during the Flashback.
    fn end_started_since(&mut self, since: u64, cast: &[CharacterId]) -> RuleResult {
        let mut fighters = Vec::new();
        for place in self.campaign.places.values_mut() {
            let over = place
                .combat
                .take_if(|it| it.id.0 > since && cast.iter().any(|&who| it.has(who)));
            fighters.extend(
                over.into_iter()
                    .flat_map(|combat| combat.order.0)
                    .map(|it| it.who),
            );
            place
                .pursuits
                .retain(|it| it.round.0 <= since || !it.people().any(|who| cast.contains(&who)));
        }
        for (_, called) in self
            .campaign
            .called_rolls
            .iter_mut()
            .filter(|(id, _)| id.0 > since)
        {
            called.owed.retain(|who, _| !cast.contains(who));
        }
        fighters
            .into_iter()
            .try_for_each(|who| self.clear_fight_state(who))?;
        cast.iter().try_for_each(|&who| {
            self.get_mut(who)
                .map(|it| it.detective.stance = Default::default())
        })
    }
}
