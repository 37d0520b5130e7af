//! This module gives, takes back and spends Intimacy Points (IP). A character starts with points of
//! their own to give away, and spends the points that others gave them to Force the Issue.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::scene::Scene;
use crate::{ids::CharacterId, limit::Few, rules::character::Character};

/// A point is identified by where it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum IntimacyPoint {
    Own,
    From(CharacterId),
    /// A GM put this point on the sheet. It counts as held, but has no giver.
    Granted,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Intimacy {
    pub own: u32,
    /// These are the points received from others, oldest first.
    pub held: Vec<IntimacyPoint>,
    /// These points were spent or lost from this sheet, and have left the game.
    pub gone: Few<IntimacyPoint, 100_000>,
    /// These are the characters whom this character has betrayed.
    pub enemies: BTreeSet<CharacterId>,
    /// This is true once any point has been added to or removed from the sheet in play.
    pub moved: bool,
}

impl Intimacy {
    pub fn starting(heart: u32) -> u32 {
        heart.div_ceil(2)
    }

    pub fn held_count(&self) -> u32 {
        self.held.len() as u32
    }

    pub fn total(&self) -> u32 {
        self.own + self.held_count()
    }

    /// Returns the points that could pay for Force the Issue, without duplicates. Points from an
    /// Enemy are left out, and the character's own count only if `own_too` is set.
    pub fn spendable(&self, own_too: bool) -> Vec<IntimacyPoint> {
        let mut points = self.held.clone();
        points.retain(
            |point| !matches!(point, IntimacyPoint::From(giver) if self.enemies.contains(giver)),
        );
        points.sort();
        points.dedup();
        if own_too && self.own > 0 {
            points.push(IntimacyPoint::Own);
        }
        points
    }

    pub fn held_from(&self, giver: CharacterId) -> u32 {
        self.held
            .iter()
            .filter(|&&point| point == IntimacyPoint::From(giver))
            .count() as u32
    }

    /// Removes the point from the game, if it is on this sheet.
    pub fn spend(&mut self, point: IntimacyPoint) {
        if self.remove(point) {
            self.gone.push(point);
        }
    }

    /// Takes a point off the sheet. Returns whether it was there.
    fn remove(&mut self, point: IntimacyPoint) -> bool {
        match self.held.iter().position(|held| *held == point) {
            Some(at) => drop(self.held.remove(at)),
            None if point == IntimacyPoint::Own && self.own > 0 => self.own -= 1,
            None => return false,
        }
        self.moved = true;
        true
    }

    /// Discards points until at most `heart` are left. The character's own points go first, because
    /// the givers of the others may want them back. After that the newest gift goes first.
    pub fn shrink_to(&mut self, heart: u32) {
        while self.total() > heart {
            self.spend(
                self.held
                    .last()
                    .copied()
                    .filter(|_| self.own == 0)
                    .unwrap_or(IntimacyPoint::Own),
            );
        }
    }

    pub fn lose_all(&mut self) {
        self.shrink_to(0);
        self.moved = true;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CannotGive {
    AlreadyGave,
    Enemy,
    NoneOfOwn,
    HeartFull,
}

/// Gives `receiver` one of the giver's own points. A character may give once in each scene.
pub fn give(
    giver: &mut Character,
    receiver: &mut Character,
    scene: &mut Scene,
) -> Result<(), CannotGive> {
    if receiver.story.intimacy.enemies.contains(&giver.id) {
        return Err(CannotGive::Enemy);
    } else if scene.givers.contains(&giver.id) {
        return Err(CannotGive::AlreadyGave);
    } else if giver.story.intimacy.own == 0 {
        return Err(CannotGive::NoneOfOwn);
    } else if receiver.story.intimacy.total() >= receiver.story.heart() {
        return Err(CannotGive::HeartFull);
    }
    giver.story.intimacy.remove(IntimacyPoint::Own);
    receiver
        .story
        .intimacy
        .held
        .push(IntimacyPoint::From(giver.id));
    receiver.story.intimacy.moved = true;
    scene.givers.insert(giver.id);
    scene.eventful = true;
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CannotTake {
    /// The taker already took from this other character, and may take from only one in a scene.
    TookFrom(CharacterId),
    /// The holder has only this many of the taker's points.
    OnlyHolds(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Taken {
    pub betrayal: bool,
    /// This many points left the game because the taker's Heart had no room for them.
    pub lost: u32,
}

/// Takes back the taker's own unspent gifts. More than one in a scene is a Betrayal.
pub fn take(
    taker: &mut Character,
    holder: &mut Character,
    count: u32,
    scene: &mut Scene,
) -> Result<Taken, CannotTake> {
    let (from, before) = scene
        .takings
        .get(&taker.id)
        .copied()
        .unwrap_or((holder.id, 0));
    let held = holder.story.intimacy.held_from(taker.id);
    if from != holder.id {
        return Err(CannotTake::TookFrom(from));
    } else if count > held {
        return Err(CannotTake::OnlyHolds(held));
    }
    for _ in 0..count {
        holder.story.intimacy.remove(IntimacyPoint::From(taker.id));
    }
    let heart = taker.story.heart();
    let intimacy = &mut taker.story.intimacy;
    intimacy.own += count;
    let taken = Taken {
        betrayal: before + count > 1,
        lost: intimacy.total().saturating_sub(heart),
    };
    intimacy.shrink_to(heart);
    if taken.betrayal {
        intimacy.enemies.insert(holder.id);
    }
    scene.takings.insert(taker.id, (holder.id, before + count));
    scene.eventful = true;
    Ok(taken)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::story::Sheet;

    fn character(id: u64) -> Character {
        Character {
            id: CharacterId(id),
            story: Sheet::starting(),
            ..Character::default()
        }
    }

    #[test]
    fn a_character_starts_with_half_their_heart_rounded_up() {
        assert_eq!([1, 2, 3, 4, 5].map(Intimacy::starting), [1, 1, 2, 2, 3]);
    }

    #[test]
    fn a_gift_is_once_a_scene_and_never_past_the_heart() {
        let mut sam = character(1);
        let mut vera = character(2);
        let mut ned = character(3);
        let mut scene = Scene::default();
        assert_eq!(give(&mut sam, &mut vera, &mut scene), Ok(()));
        assert_eq!(
            vera.story.intimacy.spendable(false),
            [IntimacyPoint::From(sam.id)]
        );
        assert_eq!(
            give(&mut sam, &mut ned, &mut scene),
            Err(CannotGive::AlreadyGave)
        );
        assert_eq!(
            give(&mut ned, &mut vera, &mut scene),
            Err(CannotGive::HeartFull)
        );
        assert_eq!(
            give(&mut ned, &mut sam, &mut scene),
            Ok(()),
            "a refused gift costs nothing"
        );
    }

    #[test]
    fn a_second_point_taken_in_a_scene_is_a_betrayal_and_what_passes_the_heart_is_lost() {
        let mut sam = character(1);
        let mut vera = character(2);
        let mut ned = character(3);
        vera.story.intimacy.held = vec![IntimacyPoint::From(sam.id); 2];
        sam.story.intimacy = Intimacy {
            own: 1,
            held: vec![IntimacyPoint::From(vera.id)],
            ..Intimacy::default()
        };
        let mut scene = Scene::default();
        assert_eq!(
            take(&mut sam, &mut vera, 3, &mut scene),
            Err(CannotTake::OnlyHolds(2))
        );
        assert_eq!(
            take(&mut sam, &mut vera, 1, &mut scene),
            Ok(Taken {
                betrayal: false,
                lost: 0
            })
        );
        assert_eq!(
            take(&mut sam, &mut ned, 1, &mut scene),
            Err(CannotTake::TookFrom(vera.id))
        );
        assert_eq!(
            take(&mut sam, &mut vera, 1, &mut scene),
            Ok(Taken {
                betrayal: true,
                lost: 1
            })
        );
        assert_eq!(
            sam.story.intimacy.spendable(false),
            [],
            "an Enemy's point cannot be spent"
        );
        assert_eq!(
            give(&mut vera, &mut sam, &mut scene),
            Err(CannotGive::Enemy)
        );
    }

    #[test]
    fn a_held_point_cannot_be_passed_on() {
        let mut sam = character(1);
        let mut vera = character(2);
        sam.story.intimacy = Intimacy {
            held: vec![IntimacyPoint::Granted],
            ..Intimacy::default()
        };
        assert_eq!(
            give(&mut sam, &mut vera, &mut Scene::default()),
            Err(CannotGive::NoneOfOwn)
        );
    }
}
