//! This module stands in for the GM at a table that has none. It answers questions to the oracle,
//! and decides when NPCs give IP or take it back.

use super::StoryEvent;
use crate::{
    referee::prelude::*,
    rules::{
        Game,
        story::{
            oracle::{Odds, OracleRoll},
            plot::Act,
        },
    },
};

/// The reason why an NPC gives IP or takes it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motive {
    /// The NPC gives a point in return for one that they have just received.
    Grateful,
    /// The NPC gives a point as an act or a scene begins, to repay earlier gifts.
    Indebted,
    /// The NPC gives a point after losing a Versus Test to Face or Heart.
    WonOver,
    /// The NPC takes one point back.
    Doubting,
    /// The NPC takes all their points back, which is a Betrayal.
    Betraying,
}

/// The IP that an NPC and a player's character in the same scene have given each other.
#[derive(Clone, Copy)]
struct Bond {
    npc: CharacterId,
    player: CharacterId,
    /// The player's character holds this many of the NPC's points.
    given: u32,
    /// The NPC holds this many points from the player's character.
    received: u32,
}

impl Referee<'_> {
    pub fn ask_oracle(&mut self, odds: Odds) {
        let faces = [self.dice.face(), self.dice.face()];
        self.emit(StoryEvent::OracleAnswered(OracleRoll { odds, faces }));
    }

    /// Returns the current act if the bot plays the NPCs, which it does when a story has begun and
    /// the table has no GM.
    fn gmless_act(&self) -> Option<Act> {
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

    /// Rolls a secret d6 to decide what an NPC does.
    fn secret_d6(&mut self) -> u32 {
        self.dice.set_secret(true);
        let face = self.dice.face();
        self.dice.set_secret(false);
        face.pips()
    }

    /// Makes the NPC give or take IP, and returns whether the rules allowed it.
    fn npc_moves(
        &mut self,
        Bond {
            npc, player, given, ..
        }: Bond,
        mood: Motive,
    ) -> bool {
        self.try_move(|referee| {
            referee.emit(StoryEvent::NpcActs {
                npc,
                toward: player,
                mood,
            });
            match mood {
                Motive::Grateful | Motive::Indebted | Motive::WonOver => {
                    referee.hand_over_ip(npc, player)
                }
                Motive::Doubting => referee.take_ip(npc, player, 1),
                Motive::Betraying => referee.take_ip(npc, player, given),
            }
        })
    }

    /// Makes an NPC whom the bot plays give a point, unless they have betrayed this character or
    /// the story has reached its Conclusion.
    pub(super) fn npc_gives_ip(&mut self, npc: CharacterId, player: CharacterId, mood: Motive) {
        let is_willing = self.gmless_act().is_some_and(|act| act < Act::Conclusion)
            && self
                .get(npc)
                .is_ok_and(|it| !it.story.intimacy.enemies.contains(&player));
        if let Some(bond) = self.bond(npc, player).filter(|_| is_willing) {
            self.npc_moves(bond, mood);
        }
    }

    /// Makes an NPC give a point to a character who has beaten them with Face or Heart.
    pub fn win_over(&mut self, pending: &PendingRoll) {
        if let [actor, other] = pending.roll.tests()
            && matches!(actor.ability, Ability::Face | Ability::Heart)
            && pending.roll.verdict().passes()
            && let Some((player, npc)) = actor.who.zip(other.who)
        {
            self.npc_gives_ip(npc, player, Motive::WonOver);
        }
    }

    /// Lets at most one NPC give or take IP. Call this as an act or a scene begins.
    pub fn play_npcs(&mut self) -> RuleResult {
        let Some(act) = self.gmless_act() else {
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
            let was_betrayed =
                cast().any(|it| it.is_npc() && it.story.intimacy.enemies.contains(&deepest.player));
            if (act == Act::Conclusion && !was_betrayed)
                || (act == Act::Three && self.secret_d6() <= 3)
            {
                self.npc_moves(deepest, Motive::Betraying);
            }
            return Ok(());
        }
        // The strongest bond is skipped, so that it is still there to betray in the last act.
        if let Some(&slightest) = bonds
            .iter()
            .skip(1)
            .rfind(|it| it.given > 0)
            .filter(|_| act >= Act::Two)
            && self.secret_d6() <= 2
        {
            self.npc_moves(slightest, Motive::Doubting);
        } else if let Some(owing) = bonds
            .iter()
            .find(|it| it.received > 0 && it.given <= it.received)
        {
            self.npc_gives_ip(owing.npc, owing.player, Motive::Indebted);
        }
        Ok(())
    }
}
