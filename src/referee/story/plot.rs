//! Plot Points, narration and Flashbacks.

use super::{StoryEvent, StoryFoul};
use crate::{
    ids::{ChannelId, CharacterId},
    referee::{Referee, Ruling, able},
    rules::story::scene::{Flashback, Scene},
    text::{Line, Prose},
};

impl Referee<'_> {
    pub fn award_plot_point(&mut self, who: CharacterId, reason: Option<Line>) -> Ruling {
        able::need_alive(self.campaign, who)?;
        let sheet = &mut self.get_mut(who)?.story;
        sheet.plot_points += 1;
        let plot_points = sheet.plot_points;
        self.emit(StoryEvent::Awarded { who, reason, plot_points });
        Ok(())
    }

    /// Returns the points that are left, and the character's scene.
    fn spend_plot_point(&mut self, who: CharacterId) -> Ruling<(u32, &mut Scene)> {
        let sheet = &mut self.get_mut(who)?.story;
        let left = sheet.plot_points.checked_sub(1).ok_or(StoryFoul::NoPlotPoint(who))?;
        sheet.plot_points = left;
        let scene = able::scene_of_mut(self.campaign, who)?;
        scene.eventful = true;
        Ok((left, scene))
    }

    pub fn narrate(&mut self, who: CharacterId, text: Prose) -> Ruling {
        let (plot_points, scene) = self.spend_plot_point(who)?;
        if scene.failed.contains(&who) {
            return Err(StoryFoul::FailedLast(who).into());
        }
        self.emit(StoryEvent::Narrated { who, text, plot_points });
        Ok(())
    }

    /// Rolls do not carry over between the present and the past.
    fn settle_scene_of(&mut self, who: CharacterId) -> Ruling {
        let cast = self.campaign.cast_of(self.campaign.scenes.of(who).map(|scene| scene.id));
        self.settle_around_all(&cast)?;
        self.lapse(&cast);
        Ok(())
    }

    pub fn begin_flashback(&mut self, who: CharacterId, text: Prose) -> Ruling {
        self.settle_scene_of(who)?;
        let (plot_points, scene) = self.spend_plot_point(who)?;
        let interrupted = Flashback {
            whose: who,
            violence: std::mem::take(&mut scene.violence),
            failed: std::mem::take(&mut scene.failed),
        };
        if scene.flashback.replace(interrupted).is_some() {
            return Err(StoryFoul::FlashbackAlready.into());
        }
        self.emit(StoryEvent::Remembered { who, text, plot_points });
        Ok(())
    }

    /// In the side scene of that channel, or with none in the main scene.
    pub fn end_flashback(&mut self, channel: Option<ChannelId>, whose: CharacterId) -> Ruling {
        self.settle_scene_of(whose)?;
        if let Some(scene) = self.campaign.scenes.at_mut(channel)
            && let Some(interrupted) = scene.flashback.take()
        {
            (scene.violence, scene.failed) = (interrupted.violence, interrupted.failed);
        }
        self.emit(StoryEvent::Returned);
        Ok(())
    }
}
