//! This module archives a finished story, so that the table can make the next one.

use super::StoryError;
use crate::{
    referee::prelude::*,
    rules::story::plot::{FinalState, Story},
};

impl Referee<'_> {
    /// Archives the story. With `same_cast`, the living characters carry on with their starting IP
    /// and no Enemies or wounds. All other characters are retired.
    pub fn archive_story(&mut self, same_cast: bool) -> RuleResult {
        if self.campaign.story.act.is_none() {
            return Err(StoryError::NotBegun.into());
        } else if self.campaign.past_stories.is_full() {
            return Err(StoryError::TooManyStories.into());
        }
        let event_count = self.events.len();
        self.end_session(&[])?;
        self.events.truncate(event_count);
        let mut story: Story = std::mem::take(&mut *self.campaign.story);
        for who in Vec::from_iter(self.campaign.cast().map(|it| it.id)) {
            let character = self.get_mut(who)?;
            story.fates.insert(
                who,
                FinalState {
                    dead: character.dead,
                    intimacy: character.story.intimacy.clone(),
                },
            );
            if !same_cast || character.dead {
                character.retired = true;
                continue;
            }
            let sheet = &mut character.story;
            (sheet.intimacy, sheet.wounds) = Default::default();
            sheet.plot_points = sheet.plot_points.max(1);
            sheet.set_abilities(sheet.abilities.clone());
        }
        let plays_on = |who| self.get(who).is_ok_and(|it| !it.retired);
        let ties = Vec::from_iter(
            story
                .ties
                .iter()
                .filter(|it| plays_on(it.from) && plays_on(it.to))
                .cloned(),
        );
        self.campaign.story.ties = ties.into();
        self.campaign.past_stories.push(story);
        Ok(())
    }
}
