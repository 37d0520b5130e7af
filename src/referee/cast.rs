//! This module creates characters, and keeps their names valid and unique.

use crate::{
    budget,
    campaign::{MOST_CHARACTERS, secrets::Audience},
    referee::prelude::*,
    rules::{
        character::Presence,
        detective::{
            car::{Car, MODELS},
            career::Career,
        },
        story::{Sheet, archetype::Archetype, intimacy::Intimacy},
    },
    text::{
        clip,
        names::{are_same, identity},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CastError {
    NoName,
    NameTaken(CharacterId),
    Full,
}

/// Fails if a name is blank, starts with `#`, or belongs to a character other than `owner`.
pub fn check_name(campaign: &Campaign, name: &Name, owner: Option<CharacterId>) -> RuleResult {
    let folded = identity(name.as_str());
    if folded
        .chars()
        .all(|c| c == ',' || c == ' ' || crate::text::is_zero_width(c))
        || name.as_str().starts_with('#')
    {
        return Err(CastError::NoName.into());
    }
    let other = campaign
        .cast_with_hidden()
        .find(|it| Some(it.id) != owner && are_same(it.name.as_str(), name.as_str()));
    other.map_or(Ok(()), |other| Err(CastError::NameTaken(other.id).into()))
}

pub fn is_free(campaign: &Campaign, name: &Name) -> bool {
    check_name(campaign, name, None).is_ok()
}

/// Returns the name if it is free, or else the first free one of `Name 2`, `Name 3` and so on.
pub fn free_name(campaign: &Campaign, name: &Name) -> Name {
    let numbered =
        (2..=9999).map(|number| Name::clipped(&format!("{} {number}", clip(name.as_str(), 74))));
    [name.clone()]
        .into_iter()
        .chain(numbered)
        .take_while(|_| budget::spend(10 * campaign.characters.len()))
        .find(|it| is_free(campaign, it))
        .unwrap_or_default()
}

/// Makes a character a player's, and gives them the starting car, rank and skill points that an NPC
/// lacks.
pub fn hand_to_player(campaign: &Campaign, character: &mut Character, player: UserId) {
    let settings = &campaign.settings;
    let sheet = &mut character.detective;
    character.player = Some(player);
    character.presence = Presence::Met;
    sheet.car = sheet.car.take().or(Some(Car::from(MODELS[0])));
    // A character who has been played before keeps the rank and points that they earned.
    if (&sheet.career, sheet.skill_points) == (&Default::default(), Default::default()) {
        sheet.career.rank = settings.starting_rank;
        sheet.skill_points = settings
            .skill_budget
            .spend_on(&sheet.skills)
            .unwrap_or_default();
    }
    sheet.sleep.slept = true;
    sheet.views.clear();
}

/// A part of a sheet that exceeds what a new character is allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excess {
    Skills,
    Abilities,
    Career,
    DetectiveDice,
    Money,
    /// The character has too many Intimacy Points or Plot Points.
    Points,
}

pub fn beyond_a_new_character(campaign: &Campaign, character: &Character) -> Vec<Excess> {
    let settings = &campaign.settings;
    let sheet = &character.detective;
    let story = &character.story;
    let points_left = settings
        .skill_budget
        .spend_on(&sheet.skills)
        .map(|left| left.total());
    let recruit = Career {
        rank: sheet.career.rank.min(settings.starting_rank),
        ..Career::default()
    };
    let parts = [
        (
            Excess::Skills,
            !points_left.is_ok_and(|left| {
                sheet.skill_points.free == 0 && sheet.skill_points.total() <= left
            }),
        ),
        (
            Excess::Abilities,
            story.abilities.total() > settings.ability_budget,
        ),
        (
            Excess::Career,
            sheet.career != recruit || sheet.knacks != Default::default(),
        ),
        (Excess::DetectiveDice, sheet.detective_dice > 0),
        (Excess::Money, sheet.wallet.balance > Money::STARTING),
        (
            Excess::Points,
            story.plot_points > 1
                || story.intimacy.held_count() > 0
                || story.intimacy.own > Intimacy::starting(story.heart()),
        ),
    ];
    parts
        .into_iter()
        .filter(|(_, is_beyond)| *is_beyond)
        .map(|(excess, _)| excess)
        .collect()
}

impl Referee<'_> {
    /// Adds a character to the campaign, or replaces the one with the same id.
    pub fn save_character(&mut self, character: Character) -> CharacterId {
        self.campaign.put_character(character)
    }

    /// Saves a character, and makes them the one that their player plays, if they have a player.
    pub fn save_as_active(&mut self, character: Character) {
        self.campaign.story.unclaimed.remove(&character.id);
        if let Some(user) = character.player {
            self.campaign.make_active(user, character.id);
        }
        self.campaign.put_character(character);
    }

    pub fn remove_character(&mut self, who: CharacterId) -> RuleResult {
        self.leave_every_fight(who)?;
        self.campaign.characters.remove(&who);
        Ok(())
    }

    /// Records that the table has met a character.
    pub fn introduce(&mut self, who: CharacterId) {
        self.campaign.introduce(who);
    }

    /// Renames a hidden NPC whose name a player happens to choose, because refusing the name would
    /// reveal that the NPC exists.
    pub fn rename_hidden_npc(&mut self, name: &Name) -> RuleResult {
        let is_in_the_way = |it: &&Character| {
            it.presence == Presence::Hidden && are_same(it.name.as_str(), name.as_str())
        };
        let hidden = self
            .campaign
            .cast_with_hidden()
            .find(is_in_the_way)
            .filter(|_| self.mover.audience != Audience::Gms);
        if let Some((who, other)) = hidden.map(|it| (it.id, free_name(self.campaign, &it.name))) {
            self.get_mut(who)?.name = other;
        }
        Ok(())
    }

    /// Brings back a retired NPC. If their name has been taken meanwhile, a number is added to it.
    pub fn bring_back(&mut self, who: CharacterId) -> RuleResult {
        let name = free_name(self.campaign, &self.get(who)?.name);
        let npc = self.get_mut(who)?;
        npc.name = name;
        npc.retired = false;
        Ok(())
    }

    /// Returns a character with starting values. The caller must add them to the campaign.
    pub fn new_character(&mut self, name: Name, player: Option<UserId>) -> RuleResult<Character> {
        self.rename_hidden_npc(&name)?;
        check_name(self.campaign, &name, None)?;
        if self.campaign.characters.len() >= MOST_CHARACTERS {
            return Err(CastError::Full.into());
        }
        let id = self.campaign.new_id();
        let mut character = Character {
            id,
            name,
            presence: Presence::Unmet,
            story: Sheet::starting(),
            ..Character::default()
        };
        character
            .story
            .set_abilities(Archetype::default().abilities(self.campaign.settings.ability_budget));
        character.detective.wallet.balance = Money::STARTING;
        if let Some(player) = player {
            hand_to_player(self.campaign, &mut character, player);
        }
        Ok(character)
    }
}
