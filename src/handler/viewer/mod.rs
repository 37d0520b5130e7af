//! This module decides what a caller may do and see in a campaign, and which characters they may
//! act as.

mod lookup;

pub use self::lookup::look_up;
use super::{Caller, Command, arguments::Actor, declare::Access};
use crate::{
    campaign::{Campaign, secrets::Audience},
    card::{
        ToLine,
        refusal::{Refusal, Result, refuse},
        text,
    },
    referee::Mover,
    rules::{Game, character::Character},
    views,
};

/// A viewer pairs a caller with a campaign, for permission checks and name lookups.
#[derive(Clone, Copy)]
pub struct Viewer<'a> {
    pub campaign: &'a Campaign,
    pub caller: &'a Caller,
}

impl<'a> Viewer<'a> {
    pub fn is_gm(self) -> bool {
        self.campaign.rights.gms.contains(&self.caller.user)
    }

    /// Returns whether the caller may play at this table.
    pub fn is_admitted(self) -> bool {
        self.campaign.rights.admits(self.caller.user) || self.is_trusted()
    }

    /// Returns whether the caller may use GM commands. At an open table, which has no GM, any
    /// player may.
    pub fn may_gm(self) -> bool {
        self.is_gm() || (self.campaign.rights.is_open_table() && self.is_admitted())
    }

    /// Returns whether the caller may see secrets. At an open table, this needs Manage Server or
    /// the caller's own DMs.
    pub fn is_trusted(self) -> bool {
        self.is_gm() || (self.campaign.rights.is_open_table() && self.caller.owns_home())
    }

    /// Returns the audience for a private reply to the caller.
    pub fn audience(self) -> Audience {
        if self.is_trusted() {
            Audience::Gms
        } else {
            Audience::User(self.caller.user)
        }
    }

    /// Describes the caller for the referee. At an open table any player counts as a GM, except
    /// while `playing` their own character.
    pub fn mover(self, playing: bool) -> Mover {
        Mover {
            channel: self.caller.channel,
            user: Some(self.caller.user),
            audience: self.audience(),
            is_gm: self.is_gm() || (self.may_gm() && !playing),
        }
    }

    pub fn plays(self, character: &Character) -> bool {
        character.player == Some(self.caller.user)
    }

    pub fn check_access(self, command: &Command) -> Result<()> {
        let what = if command.kind.listed {
            text!("`/{}`", command.name)
        } else {
            text!("That button")
        };
        if command.kind.access != Access::Anyone {
            self.need_admitted()?;
        }
        if command.kind.is_for_gms() {
            self.need_gm(&what)?;
        }
        if command.kind.access == Access::TrustedGm {
            self.need_trust(&what)?;
        }
        command
            .kind
            .game
            .map_or(Ok(()), |game| need_game(self.campaign, game, &what))
    }

    pub fn need_admitted(self) -> Result<()> {
        if !self.is_admitted() {
            refuse!(
                "You are not one of this campaign's players. A GM can add you with `/campaign player`. Until then you can roll without a sheet: `/roll 3d L4 N1`."
            );
        }
        Ok(())
    }

    pub fn need_gm(self, what: impl ToLine) -> Result<()> {
        self.need_admitted()?;
        if !self.may_gm() {
            refuse!(
                "{} is for a GM. Ask {}.",
                what,
                views::table::campaign::gms(self.campaign)
            );
        }
        Ok(())
    }

    pub fn need_trust(self, what: impl ToLine) -> Result<()> {
        self.need_gm(what.to_line())?;
        if !self.is_trusted() {
            refuse!(
                "{} needs a GM, or Manage Server while there is none. `/campaign start` makes you the GM.",
                what
            );
        }
        Ok(())
    }

    /// Returns the character named by `as`, or else the caller's active character. Only a caller
    /// who may use GM commands can name someone else's character.
    pub fn own_character(self, named: &Option<Actor>) -> Result<Option<&'a Character>> {
        let Some(Actor(name)) = named else {
            return Ok(self
                .campaign
                .active_character(self.caller.user)
                .filter(|_| self.is_admitted()));
        };
        self.need_admitted()?;
        let character = match (
            self.find(name),
            look_up(name, self.campaign.characters_of(self.caller.user)),
        ) {
            (Err(_), Ok(own)) if !self.may_gm() && !self.means_me(name) => own,
            (found, _) => found.map_err(|refusal| Refusal {
                unknown_name: None,
                ..refusal
            })?,
        };
        if !self.plays(character) && !self.may_gm() {
            refuse!(
                "{} is not your character, and only a GM acts for others. Leave `as` out to act as your own.",
                character.name
            );
        }
        Ok(Some(character))
    }

    /// Works like [`Self::own_character`], except that on an NPC's turn a GM acts as that NPC by
    /// default.
    pub fn actor(self, named: &Option<Actor>) -> Result<Option<&'a Character>> {
        let own = self.own_character(named)?;
        let runs_npcs = named.is_none() && (self.is_gm() || (self.may_gm() && own.is_none()));
        let turn = self
            .campaign
            .channel_state(self.caller.channel)
            .whose_turn();
        let npc = turn
            .and_then(|who| self.campaign.get(who).ok())
            .filter(|it| runs_npcs && it.is_npc());
        Ok(npc.or(own))
    }

    pub fn no_character(self) -> Refusal {
        let gm = if self.may_gm() && self.campaign.cast().next().is_some() {
            text!(", or say who acts with `as`")
        } else {
            text!("")
        };
        Refusal::new(text!(
            "You have no character here yet. Make one with `/character create name:Sam`{}.",
            gm
        ))
    }
}

pub fn need_game(campaign: &Campaign, game: Game, what: impl ToLine) -> Result {
    let rules = campaign.settings.rules;
    if !rules.plays(game) {
        refuse!(
            "{} belongs to the other game: this campaign plays {} only. A GM can switch with `/campaign set setting:rules value:both`.",
            what,
            views::table::campaign::games(rules)
        );
    }
    Ok(())
}
