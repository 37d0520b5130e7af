//! This module finds what a campaign holds about one Discord user, in order to show it to them,
//! erase it or anonymise it on import. It has to keep the promises in `docs/reference/privacy.md`.
//!
//! The patterns here name every field on purpose. A new field then fails to compile until someone
//! decides whether it holds personal data.

use std::{
    collections::{BTreeMap, BTreeSet},
    mem::take,
};

use serde::Serialize;

use super::{
    Campaign, MOST_ADDRESSES,
    archive::RevealedSeed,
    called_roll::CalledRoll,
    channel_state::ChannelState,
    channels::Channel,
    gm_state::GmState,
    hidden_roll::HiddenRoll,
    history::MOST_STORIES,
    live_card::LiveCard,
    luck::Luck,
    pending_roll::PendingRoll,
    player_prefs::{PlayerPrefs, PrivateNotes},
    private_place::PrivateKnowledge,
    rights::Rights,
    secrets::{Audience, Secret},
    settings::Settings,
    shared::Shared,
    timers::Timers,
};
use crate::{
    campaign::ruling::Ruling,
    ids::{
        CalledRollId, CampaignId, CardId, CaseId, ChannelId, CharacterId, HiddenRollId,
        PendingRollId, RulingId, UserId,
    },
    limit::{AtMost, Few},
    rules::{
        case::Case,
        character::Character,
        detective::clock::Time,
        mystery::City,
        safety::Limits,
        story::{
            plot::{Closing, Story},
            scene::Scenes,
        },
    },
    text::{Name, Phrase, Prose, joined},
};

/// This is one user's data from every campaign.
#[derive(Clone, Debug, Default, Serialize)]
pub struct PersonalData {
    pub campaigns: Vec<UserRecords>,
    pub history: Vec<JournalStep>,
}

/// This is one user's data from one campaign. It holds nothing that the user may not see.
#[derive(Clone, Debug, Default, Serialize)]
pub struct UserRecords {
    pub id: CampaignId,
    pub home: String,
    pub name: Option<Name>,
    pub steps: u64,
    pub gm: bool,
    #[serde(skip)]
    pub only_gm: bool,
    pub approved: bool,
    pub removed: bool,
    pub characters: Vec<Character>,
    pub seat: Option<PlayerPrefs>,
    pub recent_rolls: Vec<Phrase>,
    pub secret_rolls: Vec<String>,
    pub notes: Vec<Phrase>,
    pub epilogues: Vec<Prose>,
    pub favourite_scene: Option<Phrase>,
    pub earlier_favourites: Vec<Phrase>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waiting_moves: Vec<Ruling>,
    pub closing_words: Vec<Closing>,
    pub private_notes: Vec<Phrase>,
    pub solutions_read: usize,
    pub channels_used: Vec<ChannelId>,
}

/// This is a step that the user took, as the journal records it.
#[derive(Clone, Debug, Serialize)]
pub struct JournalStep {
    pub campaign: CampaignId,
    /// This is a Unix time in seconds.
    pub at: i64,
    pub channel: ChannelId,
    pub command: String,
    pub words: Option<String>,
    pub reply: Option<String>,
}

/// Every record and record key reports the user ids that it holds, so that the store can find a
/// user's campaigns.
pub trait NamesUsers {
    fn users(&self) -> BTreeSet<UserId>;
}

impl<T: NamesUsers> NamesUsers for Shared<T> {
    fn users(&self) -> BTreeSet<UserId> {
        T::users(self)
    }
}

macro_rules! names_users {
    (some { $($record:ty => $users:expr,)* } none { $($plain:ty),* }) => {
        $(impl NamesUsers for $record {
            fn users(&self) -> BTreeSet<UserId> {
                let users: fn(&Self) -> BTreeSet<UserId> = $users;
                users(self)
            }
        })*
        $(impl NamesUsers for $plain {
            fn users(&self) -> BTreeSet<UserId> {
                BTreeSet::new()
            }
        })*
    };
}

names_users! {
    some {
        UserId => |user| [*user].into(),
        Rights => |Rights { gms, join: _, approved, removed, stakeholders, running, left_to_bot: _
            }|
            [gms, approved, removed, stakeholders].into_iter().flatten()
                .chain(running.values()).copied().collect(),
        Story => |Story { place: _, time: _, macguffin: _, victim: _, reason: _, unclaimed: _,
            ties: _, act: _, epilogues: _, favourites, closing, fates: _ }|
            favourites.keys().chain(closing.keys()).copied().collect(),
        Few<Story, MOST_STORIES> => |told| told.iter().flat_map(Story::users).collect(),
        Character => |Character { id: _, name: _, player, retired: _, dead: _, presence: _,
            details: _, portrait: _, conditions: _, detective: _, story: _ }|
            player.iter().copied().collect(),
        Case => |Case { id: _, origin: _, draft: _, opened: _, crew: _, script: _, progress: _, choice: _, cited: _,
            notes, read_by, accusation: _, arrest: _, ending: _, told: _ }|
            notes.iter().filter_map(|note| note.by).chain(read_by.iter().copied()).collect(),
        Channel => |Channel { kind: _, shared: _, users, recorded: _, read, imported: _ }| users.iter().chain(read.keys()).copied().collect(),
        HiddenRoll => |HiddenRoll { by, channel: _, secrecy: _, title: _, lines: _, roll: _,
            can_earn: _, veils: _ }|
            by.iter().copied().collect(),
    }
    none {
        PrivateKnowledge, LiveCard, GmState, Limits, PrivateNotes,
        Settings, Timers, Vec<RevealedSeed>, Time, Scenes, AtMost<BTreeMap<Name, Phrase>, MOST_ADDRESSES>, PlayerPrefs, Luck, Vec<Phrase>, ChannelState,
        PendingRoll, CalledRoll, Ruling, RulingId, Vec<super::post::OwedPost>,
        City, CharacterId, ChannelId, PendingRollId, CalledRollId, CaseId, HiddenRollId, CardId
    }
}

impl Campaign {
    /// Returns the user's characters, including retired characters.
    pub fn played_by(&self, user: UserId) -> BTreeSet<CharacterId> {
        self.characters
            .values()
            .filter(|it| it.player == Some(user))
            .map(|it| it.id)
            .collect()
    }

    /// Replaces every user who is not in `here` with a placeholder id, so that an import links
    /// nothing to someone who has not played here. Returns how many placeholders have a character
    /// in the cast.
    pub fn anonymise_all_but(&mut self, here: &BTreeSet<UserId>) -> usize {
        let aside = |user: UserId| {
            if here.contains(&user) {
                user
            } else {
                user.placeholder()
            }
        };
        let named = self.replace_users(aside);
        self.rights.stakeholders.extend(named);
        BTreeSet::from_iter(
            self.cast()
                .filter_map(|it| it.player)
                .filter(|user| user.is_placeholder()),
        )
        .len()
    }

    /// Gives a user whatever an import stored under their placeholder id.
    pub fn claim_imported(&mut self, user: UserId) {
        let stakeholders = &mut self.rights.stakeholders;
        if stakeholders
            .last()
            .is_some_and(|last| last.is_placeholder())
            && stakeholders.remove(&user.placeholder())
        {
            self.replace_placeholder(user);
        }
    }

    fn replace_placeholder(&mut self, user: UserId) {
        let absent = user.placeholder();
        self.replace_users(|other| if other == absent { user } else { other });
    }

    /// Replaces the user ids in every record that an export contains. Returns the placeholder ids
    /// that those records hold afterwards.
    fn replace_users(&mut self, with: impl Fn(UserId) -> UserId) -> BTreeSet<UserId> {
        let mut named = BTreeSet::new();
        let Self {
            serial: _,
            settings: _,
            rights: _,
            timers: _,
            revealed_seeds: _,
            recent_rolls: _,
            cards: _,
            gm_state: _,
            channels: _,
            visit: _,
            private: _,
            notebooks: _,
            limits: _,
            luck: _,
            clock: _,
            scenes: _,
            characters,
            prefs: seats,
            places: _,
            pending_rolls: _,
            called_rolls: _,
            owed_posts: _,
            rulings: _,
            cases,
            hidden_rolls,
            story,
            past_stories: told,
            city: _,
            addresses: _,
        } = self;

        let mut put = |user: &mut UserId| {
            *user = with(*user);
            named.extend(Some(*user).filter(|user| user.is_placeholder()));
        };
        characters
            .filter_mut(|it| it.player.is_some())
            .flat_map(|it| &mut it.player)
            .for_each(&mut put);
        let notes = cases
            .filter_mut(|it| !it.notes.is_empty())
            .flat_map(|it| it.notes.iter_mut());
        notes.flat_map(|note| &mut note.by).for_each(&mut put);
        hidden_rolls
            .filter_mut(|_| true)
            .flat_map(|roll| &mut roll.by)
            .for_each(&mut put);
        let mut moved = |mut user: UserId| {
            put(&mut user);
            user
        };
        for case in cases.filter_mut(|it| !it.read_by.is_empty()) {
            case.read_by = case.read_by.iter().copied().map(&mut moved).collect();
        }
        *seats = take(seats)
            .into_iter()
            .map(|(user, seat)| (moved(user), seat))
            .collect();
        for Story {
            favourites,
            closing,
            ..
        } in told.iter_mut().chain([&mut **story])
        {
            *favourites = take(favourites)
                .into_iter()
                .map(|(user, scene)| (moved(user), scene))
                .collect();
            *closing = take(closing)
                .into_iter()
                .map(|(user, words)| (moved(user), words))
                .collect();
        }
        named
    }

    pub fn records_of(&self, user: UserId) -> UserRecords {
        let Self {
            serial: _,
            settings,
            rights,
            timers: _,
            revealed_seeds: _,
            recent_rolls,
            cards: _,
            gm_state: _,
            channels,
            visit: _,
            private: _,
            notebooks,
            limits: _,
            luck: _,
            clock: _,
            scenes: _,
            characters: _,
            prefs: seats,
            places: _,
            pending_rolls: _,
            called_rolls: _,
            owed_posts: _,
            rulings,
            cases,
            hidden_rolls,
            story,
            past_stories: told,
            city: _,
            addresses: _,
        } = self;

        let theirs = self.played_by(user);
        let as_they_see_it = |mut character: Character| {
            character.story.wounds.veiled = None;
            character.detective.views.clear();
            character
        };
        let rolls = hidden_rolls.values().filter(|roll| roll.by == Some(user));
        let notes = cases
            .values()
            .flat_map(|case| &case.notes)
            .filter(|note| note.by == Some(user));
        UserRecords {
            name: settings.name.clone(),
            gm: rights.gms.contains(&user),
            only_gm: rights.gms.iter().eq([&user]),
            approved: rights.approved.contains(&user),
            removed: rights.removed.contains(&user),
            characters: theirs
                .iter()
                .flat_map(|&who| self.get(who))
                .cloned()
                .map(as_they_see_it)
                .collect(),
            seat: seats.get(&user).cloned(),
            recent_rolls: recent_rolls.get(&user).cloned().unwrap_or_default(),
            secret_rolls: rolls
                .map(|it| {
                    let is_seen = Audience::User(user).may_see(Secret::Roll(it));
                    if is_seen {
                        joined(it.lines.iter().map(|it| &it.0), "\n")
                    } else {
                        it.title.0.clone()
                    }
                })
                .collect(),
            notes: notes.map(|note| note.text.clone()).collect(),
            epilogues: self
                .stories()
                .flat_map(|it| theirs.iter().filter_map(|who| it.epilogues.get(who)))
                .cloned()
                .collect(),
            earlier_favourites: told
                .iter()
                .filter_map(|it| it.favourites.get(&user))
                .cloned()
                .collect(),
            waiting_moves: rulings
                .values()
                .filter(|it| theirs.contains(&it.who))
                .cloned()
                .collect(),
            closing_words: self
                .stories()
                .filter_map(|it| it.closing.get(&user))
                .cloned()
                .collect(),
            private_notes: notebooks
                .get(&user)
                .map(|it| it.to_vec())
                .unwrap_or_default(),
            favourite_scene: story.favourites.get(&user).cloned(),
            solutions_read: cases
                .values()
                .filter(|it| it.read_by.contains(&user))
                .count(),
            channels_used: channels
                .iter()
                .filter(|(_, it)| it.users.contains(&user))
                .map(|it| *it.0)
                .collect(),
            ..UserRecords::default()
        }
    }

    /// Erases a user's data. The user's characters stay in the story as NPCs. The caller passes
    /// their ids in `theirs`, because this also runs on undo's partial campaigns, which may lack
    /// the characters.
    pub fn erase(&mut self, user: UserId, theirs: &BTreeSet<CharacterId>) {
        self.replace_placeholder(user);
        let Self {
            serial: _,
            settings: _,
            rights,
            timers: _,
            revealed_seeds: _,
            recent_rolls,
            cards,
            gm_state: _,
            channels,
            visit: _,
            private: _,
            notebooks,
            limits: _,
            luck: _,
            clock: _,
            scenes: _,
            characters,
            prefs: seats,
            places: _,
            pending_rolls: _,
            called_rolls: _,
            owed_posts: _,
            rulings,
            cases,
            hidden_rolls,
            story,
            past_stories: told,
            city: _,
            addresses: _,
        } = self;

        // The user stays in `rights.removed`, or a removed user could get back in by erasing their
        // data.
        for list in [
            &mut rights.gms,
            &mut rights.approved,
            &mut rights.stakeholders,
        ] {
            list.remove(&user);
        }
        for case in cases.filter_mut(|it| it.read_by.contains(&user)) {
            case.read_by.remove(&user);
        }
        for id in [user, user.placeholder()] {
            for channel in
                channels.filter_mut(|it| it.users.contains(&id) || it.read.contains_key(&id))
            {
                channel.users.remove(&id);
                channel.read.remove(&id);
            }
        }
        rights.running.retain(|_, gm| *gm != user);
        // Any live card may quote the user, so all are forgotten. The only cost is that their
        // messages keep buttons that have expired.
        cards.retain(|_| false);
        seats.remove(&user);
        recent_rolls.remove(&user);
        notebooks.remove(&user);
        rulings.retain(|_, ruling| !theirs.contains(&ruling.who));
        for story in told.iter_mut().chain([&mut **story]) {
            story.favourites.remove(&user);
            story.closing.remove(&user);
            story.epilogues.retain(|who, _| !theirs.contains(who));
        }
        for case in cases.filter_mut(|case| case.users().contains(&user)) {
            case.notes.retain(|note| note.by != Some(user));
        }
        for character in characters.filter_mut(|it| it.player == Some(user)) {
            character.player = None;
            character.portrait = None;
            character.details.clear();
            character.detective.wallet.ledger.clear();
        }
        // A roll that hides someone's wounds has to stay, for a GM to reveal.
        hidden_rolls.retain(|roll| roll.by != Some(user) || roll.veils.is_some());
        hidden_rolls
            .filter_mut(|roll| roll.by == Some(user))
            .for_each(|roll| roll.by = None);
    }

    /// Drops each pending roll whose hidden roll no longer exists.
    pub fn drop_orphaned_rolls(&mut self) {
        self.pending_rolls.retain(|_, decision| {
            decision
                .hidden
                .is_none_or(|id| self.hidden_rolls.contains_key(&id))
        });
    }
}
