//! What a GM would do, at a table that has none: the oracle, and NPCs who give and take intimacy.

use super::StoryEvent;
use crate::{
    campaign::pending_roll::PendingRoll,
    ids::CharacterId,
    referee::{Referee, RuleResult},
    rules::{
        Game,
        story::{
            ability::Ability,
            oracle::{Odds, Omen},
            plot::Act,
        },
    },
};

/// Why an NPC gives or takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Touched,
    Dwelling,
    WonOver,
    Doubting,
    Turning,
}

/// An NPC, and a player's character in their scene.
#[derive(Clone, Copy)]
struct Bond {
    npc: CharacterId,
    player: CharacterId,
    /// The NPC's points that the player holds, and the other way round.
    given: u32,
    received: u32,
}

impl Referee<'_> {
    pub fn ask_oracle(&mut self, odds: Odds) {
        let faces = [self.dice.face(), self.dice.face()];
        self.emit(StoryEvent::Foretold(Omen { odds, faces }));
    }

    /// Nothing, unless the bot plays the NPCs: in a story that has begun, with no GM.
    fn act_without_a_gm(&self) -> Option<Act> {
        let campaign = &self.campaign;
        campaign.story.act.filter(|_| {
            campaign.rights.is_open_table() && campaign.settings.rules.plays(Game::Story)
        })
    }

    fn bond(&self, npc: CharacterId, player: CharacterId) -> Option<Bond> {
        let one = self.get(npc).ok()?;
        let other = self.get(player).ok()?;
        let is_a_pair = one.is_npc() && !other.is_npc() && !one.is_out() && !other.is_out();
        (is_a_pair && self.need_pair(npc, player).is_ok()).then(|| Bond {
            npc,
            player,
            given: other.story.intimacy.held_from(npc),
            received: one.story.intimacy.held_from(player),
        })
    }

    /// A die behind the screen, as a GM would roll it.
    fn whim(&mut self) -> u32 {
        self.dice.conceal(true);
        let face = self.dice.face();
        self.dice.conceal(false);
        face.pips()
    }

    /// Returns whether the rules allowed it.
    fn npc_moves(
        &mut self,
        Bond {
            npc, player, given, ..
        }: Bond,
        mood: Mood,
    ) -> bool {
        self.attempt(|referee| {
            referee.emit(StoryEvent::Moved {
                npc,
                toward: player,
                mood,
            });
            match mood {
                Mood::Touched | Mood::Dwelling | Mood::WonOver => referee.hand_over_ip(npc, player),
                Mood::Doubting => referee.take_ip(npc, player, 1),
                Mood::Turning => referee.take_ip(npc, player, given),
            }
        })
    }

    /// Nobody gives to someone whom they have betrayed, or once it is all over.
    pub(super) fn warm_to(&mut self, npc: CharacterId, player: CharacterId, mood: Mood) {
        let is_willing = self
            .act_without_a_gm()
            .is_some_and(|act| act < Act::Conclusion)
            && self
                .get(npc)
                .is_ok_and(|it| !it.story.intimacy.enemies.contains(&player));
        if let Some(bond) = self.bond(npc, player).filter(|_| is_willing) {
            self.npc_moves(bond, mood);
        }
    }

    /// A Versus Test that is won by Face or Heart earns a point.
    pub fn win_over(&mut self, decision: &PendingRoll) {
        if let [actor, other] = decision.trial.tests()
            && matches!(actor.ability, Ability::Face | Ability::Heart)
            && decision.trial.verdict().passes()
            && let Some((player, npc)) = actor.who.zip(other.who)
        {
            self.warm_to(npc, player, Mood::WonOver);
        }
    }

    /// As an act or a scene begins, at most one NPC makes a move.
    pub fn stir_the_cast(&mut self) -> RuleResult {
        let Some(act) = self.act_without_a_gm() else {
            return Ok(());
        };
        let cast = || self.campaign.cast();
        let mut bonds: Vec<Bond> = cast()
            .filter(|it| !it.is_npc())
            .flat_map(|player| cast().filter_map(|npc| self.bond(npc.id, player.id)))
            .filter(|bond| bond.given + bond.received > 0)
            .collect();
        bonds.sort_by_key(|bond| std::cmp::Reverse(bond.given));
        if act >= Act::Three
            && let Some(&deepest) = bonds.first().filter(|it| it.given > 1)
        {
            let has_come =
                cast().any(|it| it.is_npc() && it.story.intimacy.enemies.contains(&deepest.player));
            if (act == Act::Conclusion && !has_come) || (act == Act::Three && self.whim() <= 3) {
                self.npc_moves(deepest, Mood::Turning);
            }
            return Ok(());
        }
        // The deepest bond is left whole, for the last act to break.
        if let Some(&slightest) = bonds
            .iter()
            .skip(1)
            .rfind(|it| it.given > 0)
            .filter(|_| act >= Act::Two)
            && self.whim() <= 2
        {
            self.npc_moves(slightest, Mood::Doubting);
        } else if let Some(owing) = bonds
            .iter()
            .find(|it| it.received > 0 && it.given <= it.received)
        {
            self.warm_to(owing.npc, owing.player, Mood::Dwelling);
        }
        Ok(())
    }
}
