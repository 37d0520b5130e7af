//! This module gives, takes back and spends Intimacy Points (IP).

use super::{StoryError, StoryEvent, no_gm::Motive};
use crate::{
    campaign::private_place::Transfer,
    referee::{counters::IpCount, prelude::*},
    rules::story::intimacy::{self},
};

impl Referee<'_> {
    pub fn give_ip(&mut self, from: CharacterId, to: CharacterId) -> RuleResult {
        self.hand_over_ip(from, to)?;
        self.npc_gives_ip(to, from, Motive::Grateful);
        Ok(())
    }

    /// Gives a point, without letting an NPC give one in return as `give_ip` does.
    pub(super) fn hand_over_ip(&mut self, from: CharacterId, to: CharacterId) -> RuleResult {
        self.move_ip(from, to, intimacy::give)?
            .map_err(|why| StoryError::CannotGive { from, to, why })?;
        self.campaign
            .record_transfer(self.mover.channel, Transfer::Gift { from, to });
        let left = [self.ip_count(from)?, self.ip_count(to)?];
        self.emit(StoryEvent::Gave { from, to, left });
        Ok(())
    }

    pub fn take_ip(&mut self, by: CharacterId, from: CharacterId, count: u32) -> RuleResult {
        let taken = self.move_ip(by, from, |taker, holder, scene| {
            intimacy::take(taker, holder, count, scene)
        })?;
        let taken = taken.map_err(|why| StoryError::CannotTake { by, from, why })?;
        let betrayal = taken
            .betrayal
            .then_some(Transfer::Betrayal { by, of: from });
        for transfer in (0..count)
            .map(|_| Transfer::TakenBack { by, from })
            .chain(betrayal)
        {
            self.campaign.record_transfer(self.mover.channel, transfer);
        }
        let left = [self.ip_count(by)?, self.ip_count(from)?];
        self.emit(StoryEvent::Took {
            by,
            from,
            count,
            taken,
            left,
        });
        Ok(())
    }

    /// Spends a point. Returns the point and the remaining IP as this channel may see them, which
    /// leaves out gifts that were made in a private place.
    pub fn spend_ip(
        &mut self,
        who: CharacterId,
        point: IntimacyPoint,
    ) -> RuleResult<(IntimacyPoint, IpCount)> {
        let told = self.campaign.point_as_told(who, point);
        self.get_mut(who)?.story.intimacy.spend(point);
        self.campaign.tidy_transfers();
        Ok((told, self.ip_count(who)?))
    }

    /// Checks that IP may pass between two characters, then applies `rule` to them and their scene.
    fn move_ip<T>(
        &mut self,
        who: CharacterId,
        other: CharacterId,
        rule: impl FnOnce(&mut Character, &mut Character, &mut Scene) -> T,
    ) -> RuleResult<T> {
        self.need_pair(who, other)?;
        if self.campaign.scenes.in_flashback(who) {
            return Err(StoryError::NoIpInFlashback.into());
        }
        let mut one = self.get(who)?.clone();
        let mut two = self.get(other)?.clone();
        let result = rule(
            &mut one,
            &mut two,
            can_act::scene_of_mut(self.campaign, who)?,
        );

        self.campaign.put_character(one);
        self.campaign.put_character(two);
        Ok(result)
    }
}
