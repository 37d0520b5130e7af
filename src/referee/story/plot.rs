//! This module awards Plot Points, and spends them on narration.

use super::{StoryError, StoryEvent};
use crate::referee::prelude::*;

impl Referee<'_> {
    pub fn award_plot_point(&mut self, who: CharacterId, reason: Option<Phrase>) -> RuleResult {
        can_act::need_alive(self.campaign, who)?;
        let sheet = &mut self.get_mut(who)?.story;
        sheet.plot_points += 1;
        let plot_points = sheet.plot_points;
        self.emit(StoryEvent::Awarded {
            who,
            reason,
            plot_points,
        });
        Ok(())
    }

    /// Spends one Plot Point. Returns the number that are left, and the character's scene.
    pub(super) fn spend_plot_point(&mut self, who: CharacterId) -> RuleResult<(u32, &mut Scene)> {
        let sheet = &mut self.get_mut(who)?.story;
        let left = sheet
            .plot_points
            .checked_sub(1)
            .ok_or(StoryError::NoPlotPoint(who))?;
        sheet.plot_points = left;
        let scene = can_act::scene_of_mut(self.campaign, who)?;
        scene.eventful = true;
        Ok((left, scene))
    }

    pub fn narrate(&mut self, who: CharacterId, text: Prose) -> RuleResult {
        let (plot_points, scene) = self.spend_plot_point(who)?;
        if scene.failed.contains(&who) {
            return Err(StoryError::FailedLast(who).into());
        }
        self.emit(StoryEvent::Narrated {
            who,
            text,
            plot_points,
        });
        Ok(())
    }
}
