//! This module finds the characters that a command changes, and settles their waiting rolls first.
//! The consequences of those rolls must be applied before the command acts on the characters.

use super::{Context, arguments::Actor, runner};
use crate::{
    card::refusal::{Result, refuse},
    ids::CharacterId,
    parse::roll::TypedRoll,
    rules::{character::Character, detective::chase::Runner},
    text::Name,
};

impl Context<'_> {
    /// Settles the waiting rolls that involve `who`, and returns `who`.
    pub fn settle_for(&mut self, who: CharacterId) -> Result<CharacterId> {
        self.involved.push(who);
        self.play(|referee| referee.settle_for(who)).map(|()| who)
    }

    /// Returns the character who acts. Refuses if that character is dead.
    pub fn settle_actor(&mut self, named: &Option<Actor>) -> Result<CharacterId> {
        let who = self.identify(named)?;
        self.settle_for(who)?;
        self.need_alive(who).map(|()| who)
    }

    pub fn settle_awake_actor(&mut self, named: &Option<Actor>) -> Result<CharacterId> {
        let who = self.settle_actor(named)?;
        self.need_awake(who).map(|()| who)
    }

    /// Returns the character who acts. Refuses unless that character is free to move and act.
    pub fn settle_free_actor(&mut self, named: &Option<Actor>) -> Result<CharacterId> {
        let who = self.settle_actor(named)?;
        self.need_free(who).map(|()| who)
    }

    pub fn settle_target(&mut self, name: &Name) -> Result<CharacterId> {
        self.settle_for(self.viewer().find(name)?.id)
    }

    /// Returns a target. A GM may name anyone, but a player may name only their own character.
    /// `what` names the action in the refusal.
    pub fn settle_own_target(&mut self, name: &Name, what: &str) -> Result<CharacterId> {
        let viewer = self.viewer();
        if !viewer.plays(viewer.find(name)?) {
            viewer.need_gm(what)?;
        }
        self.settle_target(name)
    }

    pub fn settle_npc(&mut self, name: &Name) -> Result<CharacterId> {
        let viewer = self.viewer();
        let npc = viewer.find_among(name, viewer.nameable(name).filter(|it| it.is_npc()));
        if let (Err(_), Ok(other)) = (&npc, viewer.find(name)) {
            refuse!(
                "{} is a player's character. Use `/character edit` or `/character retire`.",
                other.name
            );
        }
        self.settle_for(npc?.id)
    }

    /// Returns a copy of a player's character that the caller may edit. NPCs are refused, because
    /// they have their own commands.
    pub fn settle_editable(&mut self, named: &Option<Actor>) -> Result<Character> {
        let viewer = self.viewer();
        let character = viewer
            .own_character(named)?
            .ok_or_else(|| viewer.no_character())?;
        if character.is_npc() {
            refuse!(
                "{} is an NPC. Use `/npc edit`, `/npc remove` or `/adjust`.",
                character.name
            );
        }
        let who = self.settle_for(character.id)?;
        self.act_for(who);
        self.get(who).cloned()
    }

    /// Returns the named person, who need not have a sheet.
    pub fn settle_runner(&mut self, name: &Name) -> Result<Runner> {
        let runner = runner::find(self.viewer(), name)?;
        if let Some(who) = runner.id() {
            self.settle_for(who)?;
        }
        Ok(runner)
    }

    /// Returns the character whose sheet a roll uses, or `None` if it uses no sheet. The roll does
    /// not depend on earlier results, so rolls that wait for another player are left waiting.
    pub fn settle_roller(
        &mut self,
        typed: &TypedRoll,
        named: &Option<Actor>,
    ) -> Result<Option<CharacterId>> {
        if self.viewer().actor(named)?.is_none()
            || typed.words.is_empty()
            || typed.against.is_some()
        {
            return Ok(None);
        }
        let who = self.identify(named)?;
        self.play(|referee| referee.settle_if_allowed(who))?;
        self.need_awake(who).map(|()| Some(who))
    }
}
