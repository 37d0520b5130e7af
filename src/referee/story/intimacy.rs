//! Giving and taking Intimacy Points.

use super::{StoryEvent, StoryFoul, company::Mood};
use crate::{
    ids::CharacterId,
    referee::{Referee, Ruling, able, counters::IpCount},
    rules::{
        character::Character,
        story::{intimacy, scene::Scene},
    },
};

impl Referee<'_> {
    pub fn give_ip(&mut self, from: CharacterId, to: CharacterId) -> Ruling {
        self.hand_over_ip(from, to)?;
        self.warm_to(to, from, Mood::Touched);
        Ok(())
    }

    pub(super) fn hand_over_ip(&mut self, from: CharacterId, to: CharacterId) -> Ruling {
        let (given, left) = self.move_ip(from, to, intimacy::give)?;
        given.map_err(|why| StoryFoul::CannotGive { from, to, why })?;
        self.emit(StoryEvent::Gave { from, to, left });
        Ok(())
    }

    pub fn take_ip(&mut self, by: CharacterId, from: CharacterId, count: u32) -> Ruling {
        let (taken, left) =
            self.move_ip(by, from, |taker, holder, scene| intimacy::take(taker, holder, count, scene))?;
        let taken = taken.map_err(|why| StoryFoul::CannotTake { by, from, why })?;
        self.emit(StoryEvent::Took { by, from, count, taken, left });
        Ok(())
    }

    fn move_ip<T>(
        &mut self,
        who: CharacterId,
        other: CharacterId,
        rule: impl FnOnce(&mut Character, &mut Character, &mut Scene) -> T,
    ) -> Ruling<(T, [IpCount; 2])> {
        self.need_pair(who, other)?;
        if self.campaign.scenes.in_flashback(who) {
            return Err(StoryFoul::NoIpInFlashback.into());
        }
        let (mut one, mut two) = (self.get(who)?.clone(), self.get(other)?.clone());
        let result = rule(&mut one, &mut two, able::scene_of_mut(self.campaign, who)?);
        let left = [IpCount::of(&one), IpCount::of(&two)];
        self.campaign.keep(one);
        self.campaign.keep(two);
        Ok((result, left))
    }
}
