//! This module defines [`Campaign`], which holds all the state of one campaign as plain data.

pub mod archive;
pub mod called_roll;
pub mod case;
pub mod channel_state;
pub mod channels;
pub mod gm_state;
pub mod hidden_roll;
pub mod history;
pub mod invocation;
pub mod live_card;
pub mod luck;
mod minor_wounds;
pub mod pending_roll;
pub mod person;
pub mod player_prefs;
pub mod post;
pub mod private_place;
pub mod rights;
pub mod ruling;
pub mod secrets;
pub mod settings;
pub mod shared;
pub mod timers;

use std::{borrow::Cow, collections::BTreeMap};

use self::{
    called_roll::CalledRoll,
    channel_state::ChannelState,
    hidden_roll::HiddenRoll,
    pending_roll::PendingRoll,
    player_prefs::PlayerPrefs,
    rights::Rights,
    settings::Settings,
    shared::{Records, Shared},
};
use crate::{
    ids::{
        CalledRollId, CardId, CaseId, ChannelId, CharacterId, HiddenRollId, PendingRollId,
        RulingId, UserId,
    },
    limit::{AtMost, Few},
    rules::{
        Rules,
        case::Case,
        character::{Character, Presence},
        detective::{clock::Time, stance::Stance},
        mystery::City,
        safety::Limits,
        story::{
            plot::Story,
            scene::{Scene, Scenes},
        },
    },
    text::{Name, Phrase},
};

/// This limit covers players' characters and NPCs together, including the retired.
pub const MOST_CHARACTERS: usize = 5000;
pub const MOST_CASES: usize = 1500;
pub const MOST_ADDRESSES: usize = 500;
/// When more called rolls than this are open, the oldest is dropped.
pub const MOST_CALLED_ROLLS: usize = 50;

/// This is all the state of one campaign.
///
/// The store saves each field as separate records. The struct is serialised whole only for an
/// export, so `serde(skip)` marks the fields that belong to this table and not to the game.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Campaign {
    /// This is the last id handed out. Undo never lowers it, so an old button cannot refer to
    /// something new.
    pub serial: u64,
    pub settings: Settings,
    #[serde(skip)]
    pub rights: Rights,
    #[serde(skip)]
    pub timers: timers::Timers,
    #[serde(skip)]
    pub revealed_seeds: Vec<archive::RevealedSeed>,
    /// These are each player's latest rolls as they typed them, newest first.
    #[serde(skip)]
    pub recent_rolls: BTreeMap<UserId, Vec<Phrase>>,
    #[serde(skip)]
    pub cards: Records<CardId, live_card::LiveCard>,
    #[serde(skip)]
    pub gm_state: gm_state::GmState,
    #[serde(skip)]
    pub channels: Records<ChannelId, channels::Channel>,
    #[serde(skip)]
    pub visit: Option<private_place::Visit>,
    /// This holds what is known only in each private place.
    #[serde(skip_serializing_if = "Records::is_empty")]
    #[serde(rename = "asides")]
    pub private: Records<ChannelId, private_place::PrivateKnowledge>,
    /// These are each player's private notes.
    #[serde(skip)]
    pub notebooks: Records<UserId, player_prefs::PrivateNotes>,
    #[serde(skip_serializing_if = "crate::limit::is_default")]
    pub limits: Shared<Limits>,
    pub luck: BTreeMap<CharacterId, luck::Luck>,
    pub clock: Time,
    pub scenes: Scenes,
    pub characters: Records<CharacterId, Character>,
    #[serde(rename = "seats")]
    pub prefs: BTreeMap<UserId, PlayerPrefs>,
    pub places: BTreeMap<ChannelId, ChannelState>,
    #[serde(rename = "decisions")]
    pub pending_rolls: BTreeMap<PendingRollId, PendingRoll>,
    #[serde(rename = "summonses")]
    pub called_rolls: AtMost<BTreeMap<CalledRollId, CalledRoll>, MOST_CALLED_ROLLS>,
    #[serde(skip_serializing_if = "crate::limit::is_default")]
    pub rulings: AtMost<BTreeMap<RulingId, ruling::Ruling>, { ruling::MOST_RULINGS }>,
    /// The channels of these posts mean nothing on another server, so an export leaves them out.
    #[serde(skip)]
    pub owed_posts: Vec<post::OwedPost>,
    pub cases: Records<CaseId, Case>,
    pub hidden_rolls: Records<HiddenRollId, HiddenRoll>,
    pub story: Shared<Story>,
    /// These are the finished stories that came before `story`, oldest first.
    #[serde(skip_serializing_if = "crate::limit::is_default")]
    #[serde(rename = "told")]
    pub past_stories: Shared<Few<Story, { history::MOST_STORIES }>>,
    pub city: Shared<City>,
    /// These are the addresses that Dispatch can give out, by the name of the place.
    pub addresses: Shared<AtMost<BTreeMap<Name, Phrase>, MOST_ADDRESSES>>,
}

/// This error means that no character has the given id any more.
#[derive(Clone, Copy, Debug)]
pub struct NoSuchCharacter;

impl Campaign {
    /// Returns whether cards should show the story game's numbers and menus. A campaign that plays
    /// both games leaves them out while it has only worked cases.
    pub fn shows_the_story_game(&self) -> bool {
        let has_a_story = || {
            self.story.act.is_some()
                || !self.story.ties.is_empty()
                || self
                    .cast()
                    .any(|it| !it.is_npc() && it.story != crate::rules::story::Sheet::starting())
        };
        match self.settings.rules {
            Rules::Both => self.cases.is_empty() || has_a_story(),
            rules => rules == Rules::Story,
        }
    }

    pub fn with_rules(rules: Rules) -> Self {
        Self {
            settings: Settings {
                rules,
                ..Settings::default()
            },
            ..Self::default()
        }
    }

    pub fn new_id<Id: From<u64>>(&mut self) -> Id {
        self.serial += 1;
        self.serial.into()
    }

    pub fn get(&self, who: CharacterId) -> Result<&Character, NoSuchCharacter> {
        self.characters.get(&who).ok_or(NoSuchCharacter)
    }

    pub fn get_mut(&mut self, who: CharacterId) -> Result<&mut Character, NoSuchCharacter> {
        self.characters.get_mut(&who).ok_or(NoSuchCharacter)
    }

    /// Adds a character, or replaces the one with their id.
    pub fn put_character(&mut self, character: Character) -> CharacterId {
        let id = character.id;
        self.characters.insert(id, character);
        id
    }

    /// Returns every character who is neither retired nor hidden, oldest first.
    pub fn cast(&self) -> impl Iterator<Item = &Character> + Clone {
        self.cast_with_hidden()
            .filter(|character| character.presence != Presence::Hidden)
    }

    /// Returns every character who is not retired. That includes hidden NPCs, so the result must be
    /// shown only to GMs.
    pub fn cast_with_hidden(&self) -> impl Iterator<Item = &Character> + Clone {
        self.characters
            .values()
            .filter(|character| !character.retired)
    }

    pub fn characters_of(&self, user: UserId) -> impl Iterator<Item = &Character> + Clone {
        self.cast()
            .filter(move |character| character.player == Some(user))
    }

    /// Returns the character that the user chose to play. Without a choice it returns their newest
    /// character, preferring a living one.
    pub fn active_character(&self, user: UserId) -> Option<&Character> {
        let chosen = self.prefs.get(&user).and_then(|prefs| prefs.active);
        self.characters_of(user)
            .max_by_key(|character| (Some(character.id) == chosen, !character.dead))
    }

    pub fn is_active(&self, character: &Character) -> bool {
        character
            .player
            .and_then(|user| self.active_character(user))
            .is_some_and(|it| it.id == character.id)
    }

    pub fn make_active(&mut self, user: UserId, who: CharacterId) {
        self.prefs.entry(user).or_default().active = Some(who);
    }

    /// Returns the user to ping for a character: their player, or else the GM who runs the fight,
    /// called roll or scene that they are in.
    pub fn user_to_ping(&self, character: &Character, channel: ChannelId) -> Option<UserId> {
        character
            .player
            .filter(|_| !self.rights.is_player_removed(character))
            .or_else(|| self.gm_of(character.id, channel))
    }

    pub fn gm_of(&self, who: CharacterId, channel: ChannelId) -> Option<UserId> {
        let fight = self
            .channel_state(channel)
            .combat
            .iter()
            .filter(|it| it.has(who))
            .map(|it| it.id.0);
        let calls = self
            .called_rolls
            .iter()
            .filter(|(_, it)| it.channel == channel && it.owed.contains_key(&who));
        let scene = self
            .scenes
            .at(Some(channel))
            .or(self.scenes.of(who))
            .map(|it| it.id.0);
        self.rights
            .in_charge(fight.chain(calls.map(|(id, _)| id.0)).chain(scene))
    }

    /// Returns the characters that a GM means by "everyone": the players' active characters who are
    /// in this channel's scene and able to act.
    pub fn players_at(&self, channel: ChannelId) -> Vec<CharacterId> {
        let mut cast = self.cast_of(self.scenes.played_in(Some(channel)));
        cast.retain(|&who| {
            !self.is_out(who)
                && self
                    .get(who)
                    .is_ok_and(|it| self.is_active(it) && !self.rights.is_player_removed(it))
        });
        cast
    }

    /// Returns the character as the rules should treat them. In a Flashback they are alive and
    /// unhurt.
    pub fn as_played<'a>(&self, character: &'a Character) -> Cow<'a, Character> {
        let mut played = Cow::Borrowed(character);
        if self.scenes.in_flashback(character.id) {
            let past = played.to_mut();
            (past.dead, past.story.wounds, past.detective.injuries) = Default::default();
        }
        played
    }

    /// Returns the preferences of the character's player, if they have set any.
    pub fn prefs_of(&self, character: &Character) -> Option<&PlayerPrefs> {
        self.prefs.get(&character.player?)
    }

    pub fn is_out(&self, who: CharacterId) -> bool {
        self.get(who)
            .map_or(true, |character| self.as_played(character).is_out())
    }

    pub fn is_fighting(&self, who: CharacterId) -> bool {
        self.places.values().any(|place| place.is_fighting(who))
    }

    pub fn channel_state(&self, channel: ChannelId) -> &ChannelState {
        self.places.get(&channel).unwrap_or(ChannelState::EMPTY)
    }

    pub fn channel_state_mut(&mut self, channel: ChannelId) -> &mut ChannelState {
        self.places.entry(channel).or_default()
    }

    /// Returns the pending rolls that involve a character and whose consequences have not been
    /// applied yet.
    pub fn waiting_rolls(&self, who: CharacterId) -> impl Iterator<Item = &PendingRoll> {
        self.pending_rolls
            .values()
            .filter(move |it| it.holds_up_play() && it.involved.contains(&who))
    }

    /// Returns the characters whom `holder` has subdued.
    pub fn held_by(&self, holder: CharacterId) -> Vec<CharacterId> {
        self.cast()
            .filter(|it| it.detective.stance.held_by == Some(holder))
            .map(|it| it.id)
            .collect()
    }

    /// Returns the characters in a scene.
    pub fn cast_of(&self, scene: &Scene) -> Vec<CharacterId> {
        self.cast()
            .map(|it| it.id)
            .filter(|&who| self.scenes.is_in(scene, who))
            .collect()
    }

    /// Records that something has happened in a character's scene.
    pub fn mark_scene_eventful(&mut self, who: CharacterId) {
        if let Some(scene) = self.scenes.of_mut(who) {
            scene.eventful = true;
        }
    }

    /// Removes any state that depended on a character who has left or can no longer act. This runs
    /// after every change, so that individual commands do not have to clean up.
    pub fn tidy(&mut self) {
        let is_able = |who: &CharacterId| self.get(*who).is_ok_and(|it| !it.is_helpless());
        let tidied = |character: &Character| {
            let out = character.is_out();
            let mut stance = character.detective.stance.clone();
            stance
                .held_by
                .take_if(|holder| character.dead || (*holder != Stance::BONDS && !is_able(holder)));
            stance.losing_to.retain(|winner| !out && is_able(winner));
            stance.in_cover &= !out;
            (stance != character.detective.stance).then_some((character.id, stance))
        };
        let in_a_stance = self
            .characters
            .values()
            .filter(|it| it.detective.stance != Stance::default());
        for (who, stance) in Vec::from_iter(in_a_stance.filter_map(tidied)) {
            if let Ok(character) = self.get_mut(who) {
                character.detective.stance = stance;
            }
        }
        self.tidy_transfers();
        self.tidy_rulings();
        let characters = &self.characters;
        self.rights
            .stakeholders
            .extend(characters.values().filter_map(|character| character.player));
        let present = |who: CharacterId| {
            characters
                .get(&who)
                .is_some_and(|character| !character.retired)
        };
        self.owed_posts.retain(|it| {
            present(it.who)
                && characters
                    .get(&it.who)
                    .is_some_and(|it| !self.rights.is_player_removed(it))
        });
        self.places
            .values_mut()
            .for_each(|place| place.tidy(characters));
        self.places.retain(|_, place| place != ChannelState::EMPTY);
        self.pending_rolls
            .retain(|_, decision| decision.involved.iter().all(|&who| present(who)));
        self.called_rolls.retain(|_, called| {
            let can_roll = |it: &Character| {
                !it.retired
                    && (!it.dead
                        || self
                            .scenes
                            .all()
                            .any(|scene| scene.flashback.is_some() && scene.cast.has(it.id)))
            };
            called
                .owed
                .retain(|who, _| characters.get(who).is_some_and(can_roll));
            !called.owed.is_empty()
        });
        if self
            .story
            .people()
            .any(|who| !characters.contains_key(&who))
        {
            self.story
                .retain_people(|who| characters.contains_key(&who));
        }
        for (user, prefs) in &mut self.prefs {
            let is_theirs = |it: &Character| it.player == Some(*user) && !it.retired && !it.dead;
            prefs.queued.take_if(|it| {
                self.rights.removed.contains(user)
                    || !characters.get(&it.who).is_some_and(is_theirs)
            });
        }
        self.prefs
            .retain(|_, prefs| *prefs != PlayerPrefs::default());
    }
}
