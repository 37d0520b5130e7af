//! This module records what a table decides for itself, as against what the rules decide: its
//! settings, its GMs, its safety tools, and what each player keeps.

use crate::{
    campaign::{
        archive::RevealedSeed,
        channels::Channel,
        person::NamesUsers,
        player_prefs::{PlayerPrefs, PrivateNotes, QueuedAction},
        post::{MOST_OWED_POSTS, OwedPost},
        rights::Rights,
        settings::Settings,
        timers::Timers,
    },
    ids::{InteractionId, TurnId},
    referee::prelude::*,
    rules::{safety::Limits, story::plot::Story},
    text::names::{are_same, fold},
};

const MOST_RECENT_ROLLS: usize = 5;
/// Every command loads all of a campaign's recent rolls, so they are kept for only so many users.
const MOST_REMEMBERED: usize = 200;

impl Referee<'_> {
    /// Sets who may join. Whoever has a character already keeps their seat.
    pub fn set_join(&mut self, join: crate::campaign::rights::Join) {
        let players: Vec<UserId> = self.campaign.cast().filter_map(|it| it.player).collect();
        self.campaign.rights.join = join;
        self.campaign.rights.approved.extend(players);
    }

    // No rule constrains these records, so a command that has checked its caller's rights edits them.
    pub fn settings(&mut self) -> &mut Settings {
        &mut self.campaign.settings
    }

    pub fn rights(&mut self) -> &mut Rights {
        &mut self.campaign.rights
    }

    pub fn limits(&mut self) -> &mut Limits {
        &mut self.campaign.limits
    }

    pub fn story(&mut self) -> &mut Story {
        &mut self.campaign.story
    }

    pub fn prefs(&mut self, user: UserId) -> &mut PlayerPrefs {
        self.campaign.prefs.entry(user).or_default()
    }

    /// Opens all that has happened in a channel to the whole table, or closes it again. Undo skips this.
    pub fn share_channel(&mut self, channel: ChannelId, is_shared: bool) {
        self.campaign
            .channels
            .get_mut(&channel)
            .into_iter()
            .for_each(|it| it.shared = is_shared);
        self.marks.skips_undo = true;
    }

    /// Keeps a channel's ordinary messages as posts from a Unix time on, or with `None` stops that.
    pub fn record_channel(&mut self, channel: ChannelId, since: Option<i64>) {
        self.campaign
            .channels
            .get_mut(&channel)
            .into_iter()
            .for_each(|it| it.recorded = since);
    }

    /// Records how far a user has had a recap of a channel.
    pub fn mark_recapped(&mut self, user: UserId, channel: ChannelId, up_to: InteractionId) {
        self.campaign
            .channels
            .get_mut(&channel)
            .into_iter()
            .for_each(|it| _ = it.read.insert(user, up_to));
    }

    /// Records a post in the mover's channel. It settles what its speaker owed there, and makes each
    /// addressee owe a post. A GM's post with no speaker answers for the NPCs.
    pub fn note_post(&mut self, speaker: Option<CharacterId>, addressees: &[CharacterId]) {
        let channel = self.mover.channel;
        let Campaign {
            owed_posts,
            characters,
            scenes,
            ..
        } = &mut *self.campaign;
        let answers_for = |who| {
            speaker.map_or(characters.get(&who).is_some_and(|it| it.is_npc()), |it| {
                it == who
            })
        };
        owed_posts.retain(|it| it.channel != channel || !answers_for(it.who));
        for owed in addressees.iter().map(|&who| OwedPost { who, channel }) {
            if !owed_posts.contains(&owed) {
                owed_posts.push(owed);
            }
        }
        owed_posts.drain(..owed_posts.len().saturating_sub(MOST_OWED_POSTS));
        let played = scenes.played_in(Some(channel)).channel;
        scenes
            .at_mut(played)
            .into_iter()
            .for_each(|it| it.eventful = true);
    }

    /// Ends a user's time away, because they have acted.
    pub fn note_return(&mut self, user: UserId) {
        self.campaign
            .prefs
            .get_mut(&user)
            .into_iter()
            .for_each(|it| it.away_until = None);
    }

    /// Returns `false` if the table was paused already.
    pub fn pause(&mut self, now: i64) -> bool {
        self.campaign.timers.pause(self.mover.channel, now)
    }

    /// Returns `false` if the table was not paused.
    pub fn resume(&mut self, now: i64) -> bool {
        self.campaign.timers.resume(now)
    }

    /// Takes every step up to this one out of the GM's inbox.
    pub fn mark_read(&mut self, up_to: InteractionId) {
        self.campaign.gm_state.read_up_to = up_to.max(self.campaign.gm_state.read_up_to);
    }

    pub fn reveal_seed(&mut self, seed: RevealedSeed) {
        self.campaign.revealed_seeds.push(seed);
    }

    /// Records an address for Dispatch, or forgets one. Returns `false` if there is no room for it.
    pub fn set_address(&mut self, place: Name, address: Option<Phrase>) -> bool {
        let addresses = &mut self.campaign.addresses;
        addresses.retain(|known, _| !are_same(known.as_str(), place.as_str()));
        let has_room = address.is_none() || !addresses.is_full();
        addresses.extend(address.filter(|_| has_room).map(|address| (place, address)));
        has_room
    }

    pub fn set_notes(&mut self, user: UserId, notes: PrivateNotes) {
        if notes.is_empty() {
            self.campaign.notebooks.remove(&user);
        } else {
            self.campaign.notebooks.insert(user, notes);
        }
    }

    /// Keeps a roll, without its remark, for autocomplete to offer again.
    pub fn remember_roll(&mut self, user: UserId, line: &Phrase) {
        let all = &mut self.campaign.recent_rolls;
        let line = Phrase::clipped(line.as_str().split('#').next().unwrap_or_default());
        if all.len() < MOST_REMEMBERED || all.contains_key(&user) {
            let recent = all.entry(user).or_default();
            recent.retain(|old| fold(old.as_str()) != fold(line.as_str()));
            recent.insert(0, line);
            recent.truncate(MOST_RECENT_ROLLS);
        }
    }

    /// Removes and returns the action that the player whose turn it is has queued for this turn.
    pub fn take_queued_action(&mut self) -> Option<(TurnId, UserId, QueuedAction)> {
        let turn = self.place().combat.as_ref()?.turn;
        let who = turn.who?;
        let user = self.get(who).ok()?.player?;
        let is_due = |queued: &mut QueuedAction| {
            queued.who == who && queued.after != Some(turn.id) && !turn.skill_used
        };
        Some((
            turn.id,
            user,
            self.campaign.prefs.get_mut(&user)?.queued.take_if(is_due)?,
        ))
    }

    /// Replaces the game with one from a file, and keeps what belongs to this server's table.
    /// Returns how many of the file's players have yet to use the bot here.
    pub fn import_campaign(
        &mut self,
        imported: Campaign,
        channels: Vec<(ChannelId, Channel)>,
        by: UserId,
    ) -> usize {
        let mut old = std::mem::take(self.campaign);
        // What this server knows of a channel is newer than what the file says of it.
        old.channels.retain(|it| !it.imported);
        for (id, channel) in channels {
            if !old.channels.contains_key(&id) {
                old.channels.insert(id, channel);
            }
        }
        *self.campaign = Campaign {
            serial: old.serial.max(imported.serial),
            rights: old.rights,
            revealed_seeds: old.revealed_seeds,
            timers: Timers {
                pause: old.timers.pause,
                ..Timers::default()
            },
            gm_state: old.gm_state,
            channels: old.channels,
            notebooks: old.notebooks,
            limits: Limits::clone(&old.limits)
                .merged(Limits::clone(&imported.limits))
                .into(),
            ..imported
        };
        // Without a GM, nobody would hold the secrets of the imported cases.
        if self.campaign.rights.is_open_table() {
            self.campaign.rights.add_gm(by);
        }
        let mut here = self.campaign.rights.users();
        here.insert(by);
        let absent = self.campaign.anonymise_all_but(&here);
        self.marks.blocks_undo = true;
        self.campaign.enter(self.mover.channel, Some(by));
        absent
    }
}
