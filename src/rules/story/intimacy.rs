//! Intimacy Points: given, held, spent and lost.

use serde::{Deserialize, Serialize};

use super::scene::Scene;
use crate::{ids::CharacterId, rules::character::Character};

/// Whose point it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Point {
    Own,
    From(CharacterId),
    /// Held, but put on the sheet by a GM.
    Granted,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Intimacy {
    pub own: u32,
    /// Oldest first.
    pub held: Vec<Point>,
    /// Whether a point has ever come or gone.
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

    /// The different points that could pay for Forcing the Issue.
    pub fn spendable(&self, own_too: bool) -> Vec<Point> {
        let mut points = self.held.clone();
        points.sort();
        points.dedup();
        points.extend((own_too && self.own > 0).then_some(Point::Own));
        points
    }

    /// Takes a point off the sheet. Returns whether it was there.
    pub fn remove(&mut self, point: Point) -> bool {
        match self.held.iter().position(|held| *held == point) {
            Some(at) => drop(self.held.remove(at)),
            None if point == Point::Own && self.own > 0 => self.own -= 1,
            None => return false,
        }
        self.moved = true;
        true
    }

    /// Own points go first, since gifts are other people's stake.
    pub fn shrink_to(&mut self, heart: u32) {
        self.held.truncate(heart as usize);
        self.own = self.own.min(heart - self.held_count());
    }

    pub fn lose_all(&mut self) {
        self.shrink_to(0);
        self.moved = true;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CannotGive {
    AlreadyGave,
    NoneOfOwn,
    HeartFull,
}

/// One of the giver's own points, once a scene.
pub fn give(giver: &mut Character, receiver: &mut Character, scene: &mut Scene) -> Result<(), CannotGive> {
    if scene.givers.contains(&giver.id) {
        return Err(CannotGive::AlreadyGave);
    } else if giver.story.intimacy.own == 0 {
        return Err(CannotGive::NoneOfOwn);
    } else if receiver.story.intimacy.total() >= receiver.story.heart() {
        return Err(CannotGive::HeartFull);
    }
    giver.story.intimacy.remove(Point::Own);
    receiver.story.intimacy.held.push(Point::From(giver.id));
    receiver.story.intimacy.moved = true;
    scene.givers.insert(giver.id);
    scene.eventful = true;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::story::Sheet;

    fn character(id: u64) -> Character {
        Character { id: CharacterId(id), story: Sheet::starting(), ..Character::default() }
    }

    #[test]
    fn a_character_starts_with_half_their_heart_rounded_up() {
        assert_eq!([1, 2, 3, 4, 5].map(Intimacy::starting), [1, 1, 2, 2, 3]);
    }

    #[test]
    fn a_gift_is_once_a_scene_and_never_past_the_heart() {
        let (mut sam, mut vera, mut ned) = (character(1), character(2), character(3));
        let mut scene = Scene::default();
        assert_eq!(give(&mut sam, &mut vera, &mut scene), Ok(()));
        assert_eq!(vera.story.intimacy.spendable(false), [Point::From(sam.id)]);
        assert_eq!(give(&mut sam, &mut ned, &mut scene), Err(CannotGive::AlreadyGave));
        assert_eq!(give(&mut ned, &mut vera, &mut scene), Err(CannotGive::HeartFull));
        assert_eq!(give(&mut ned, &mut sam, &mut scene), Ok(()), "a refused gift costs nothing");
    }

    #[test]
    fn a_held_point_cannot_be_passed_on() {
        let (mut sam, mut vera) = (character(1), character(2));
        sam.story.intimacy = Intimacy { held: vec![Point::Granted], ..Intimacy::default() };
        assert_eq!(give(&mut sam, &mut vera, &mut Scene::default()), Err(CannotGive::NoneOfOwn));
    }
}
