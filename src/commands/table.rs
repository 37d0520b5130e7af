//! What a command works on: a copy of the campaign, the caller and the dice.

use super::{
    arguments::Actor,
    deciding,
    refusal::{Refusal, Result, refuse},
    viewer::{Caller, Viewer},
};
use crate::{
    campaign::{Campaign, archive::Archive, place::Place, secrets::Secret},
    ids::{CampaignId, CharacterId, InteractionId},
    rules::{Game, character::Character, detective::money::Money, dice::Dice},
    text::Name,
    views::{self, Reply},
};

/// Something beyond one campaign's records, which the engine does in the same transaction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreAction {
    /// The campaign on the table is a new one, for this channel.
    NewCampaignHere,
    /// This channel plays another of the home's campaigns.
    PlayHere(CampaignId),
    /// The campaign on the table is as it was before that step.
    Undo(InteractionId),
    /// The campaign on the table has come from a file, so no posted button applies.
    Replace,
    Delete,
    /// The caller is taken out of every campaign.
    Erase,
    NewSeed(Vec<u8>),
    /// A post's author has changed or withdrawn its words.
    Reword(InteractionId, Option<String>),
}

#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    pub interaction: InteractionId,
    /// Secret while it is in use.
    pub seed: &'a [u8],
    pub rolls_made: u64,
    pub archive: &'a Archive,
}

/// What a command leaves, besides the changed campaign.
pub struct Done {
    /// The first answers the command, and any others follow.
    pub replies: Vec<Reply>,
    pub store_action: Option<StoreAction>,
    pub rolled: bool,
    pub reveals: bool,
    pub is_final: bool,
}

pub struct Table<'a> {
    pub campaign: &'a mut Campaign,
    pub caller: &'a Caller,
    pub dice: &'a mut dyn Dice,
    pub circumstances: Circumstances<'a>,
    /// A roll was made, even if its faces were entered.
    pub rolled: bool,
    pub store_action: Option<StoreAction>,
    /// What came of earlier rolls that this command let stand.
    pub settled: Reply,
    /// Replies to send after the first.
    pub later: Vec<Reply>,
    /// The command showed something that was hidden, so a player cannot take it back.
    pub reveals: bool,
    /// Not even a GM may undo this step, or any before it.
    pub is_final: bool,
    /// At an open table anyone is a GM, except while playing their own character.
    playing: bool,
}

impl<'a> Table<'a> {
    pub fn new(
        campaign: &'a mut Campaign,
        caller: &'a Caller,
        dice: &'a mut dyn Dice,
        circumstances: Circumstances<'a>,
    ) -> Self {
        Self {
            campaign,
            caller,
            dice,
            circumstances,
            rolled: false,
            store_action: None,
            settled: Reply::public(),
            later: Vec::new(),
            reveals: false,
            is_final: false,
            playing: false,
        }
    }

    pub fn viewer(&self) -> Viewer<'_> {
        Viewer { campaign: self.campaign, caller: self.caller }
    }

    pub fn acts_as_gm(&self) -> bool {
        self.caller.is_nobody() || self.viewer().is_gm() || (self.viewer().may_gm() && !self.playing)
    }

    pub fn private(&self) -> Reply {
        Reply::to(self.viewer().audience())
    }

    pub fn get(&self, who: CharacterId) -> Result<&Character> {
        Ok(self.campaign.get(who)?)
    }

    pub fn get_mut(&mut self, who: CharacterId) -> Result<&mut Character> {
        Ok(self.campaign.get_mut(who)?)
    }

    pub fn name(&self, who: CharacterId) -> String {
        views::name(self.campaign, who)
    }

    pub fn place(&self) -> &Place {
        self.campaign.place(self.caller.channel)
    }

    pub fn place_mut(&mut self) -> &mut Place {
        self.campaign.place_mut(self.caller.channel)
    }

    /// Who acts, before anything is settled or checked.
    pub fn identify(&mut self, named: &Option<Actor>) -> Result<CharacterId> {
        let viewer = self.viewer();
        let character = viewer.actor(named)?.ok_or_else(|| viewer.no_character())?;
        let who = character.id;
        self.playing = viewer.plays(character);
        Ok(who)
    }

    /// Whose sheet is read. An NPC's is a secret.
    pub fn reader(&self, named: &Option<Actor>) -> Result<&Character> {
        let viewer = self.viewer();
        let character = viewer.actor(named)?.ok_or_else(|| viewer.no_character())?;
        if !viewer.audience().may_see(Secret::Sheet(character)) {
            viewer.need_trust("Reading an NPC's sheet")?;
        }
        Ok(character)
    }

    /// Public for a player's character, and private for an NPC.
    pub fn reply_about(&self, who: CharacterId) -> Reply {
        if self.get(who).is_ok_and(Character::is_npc) { self.private() } else { Reply::public() }
    }

    /// Who acts. They are alive, and no roll of theirs is left waiting.
    pub fn actor(&mut self, named: &Option<Actor>) -> Result<CharacterId> {
        let who = self.identify(named)?;
        deciding::settle_around(self, who)?;
        self.need_alive(who)?;
        Ok(who)
    }

    pub fn awake_actor(&mut self, named: &Option<Actor>) -> Result<CharacterId> {
        let who = self.actor(named)?;
        self.need_awake(who)?;
        Ok(who)
    }

    /// An actor who can use their hands and feet.
    pub fn free_actor(&mut self, named: &Option<Actor>) -> Result<CharacterId> {
        let who = self.actor(named)?;
        self.need_free(who)?;
        Ok(who)
    }

    pub fn need_free(&self, who: CharacterId) -> Result<()> {
        self.need_awake(who)?;
        if self.get(who)?.is_helpless() {
            refuse!(
                "{} is subdued, and cannot get free until the holder moves or uses `/release`. They can still talk.",
                self.name(who)
            );
        }
        Ok(())
    }

    /// Changes two characters together.
    pub fn with_both<T>(
        &mut self,
        one: CharacterId,
        other: CharacterId,
        change: impl FnOnce(&mut Character, &mut Character) -> T,
    ) -> Result<T> {
        let mut first = self.get(one)?.clone();
        let result = change(&mut first, self.get_mut(other)?);
        self.campaign.characters.insert(one, first);
        Ok(result)
    }

    /// Books money in or out at the game's time.
    pub fn book(&mut self, who: CharacterId, amount: Money, note: &str) -> Result<()> {
        let now = self.campaign.clock;
        self.get_mut(who)?.detective.wallet.book(now, amount, note);
        Ok(())
    }

    /// An NPC can always pay.
    pub fn need_money(&self, who: CharacterId, amount: Money, instead: &str) -> Result<()> {
        let character = self.get(who)?;
        let wallet = &character.detective.wallet;
        if !character.is_npc() && !wallet.can_pay(amount) {
            refuse!("That takes {amount}, and {} has {}. {instead}", character.name, wallet.balance);
        }
        Ok(())
    }

    /// Someone about to be changed. No roll of theirs is left waiting.
    pub fn target(&mut self, name: &Name) -> Result<CharacterId> {
        let who = self.viewer().find(name)?.id;
        deciding::settle_around(self, who)?;
        Ok(who)
    }

    /// A target that a GM may name, and a player only if it is their own character.
    pub fn own_or_gms_target(&mut self, name: &Name, what: &str) -> Result<CharacterId> {
        let viewer = self.viewer();
        if !viewer.plays(viewer.find(name)?) {
            viewer.need_gm(what)?;
        }
        self.target(name)
    }

    pub fn need_alive(&self, who: CharacterId) -> Result<()> {
        let character = self.get(who)?;
        if character.dead {
            let instead = if self.viewer().plays(character) {
                "`/character create` makes someone new"
            } else {
                "Name someone living"
            };
            refuse!(
                "{} is dead. {instead}, or a GM can put a mistake right with `/adjust what:dead set:false`.",
                character.name
            );
        }
        Ok(())
    }

    pub fn need_awake(&self, who: CharacterId) -> Result<()> {
        self.need_alive(who)?;
        if self.get(who)?.is_unconscious() && self.campaign.settings.rules.plays(Game::Detective) {
            refuse!(
                "{} is unconscious, and can take no part until their injuries heal. Their `/sleep` or a `/doctor` helps.",
                self.name(who)
            );
        }
        Ok(())
    }

    /// Sends the caller a private word after the reply.
    pub fn aside(&mut self, line: impl Into<String>) {
        self.later.push(self.private().line(line));
    }

    pub(super) fn finish(mut self, mut reply: Reply) -> Done {
        self.campaign.tidy();
        if !reply.is_private() {
            reply.lines.splice(..0, self.settled.lines);
        } else if !self.settled.lines.is_empty() {
            self.later.insert(0, Reply { buttons: Vec::new(), menus: Vec::new(), ..self.settled });
        }
        Done {
            replies: [reply].into_iter().chain(self.later).collect(),
            store_action: self.store_action,
            rolled: self.rolled,
            reveals: self.reveals,
            is_final: self.is_final,
        }
    }

    /// A refusal that rests on a roll which has not stood yet would make no sense without this.
    pub(super) fn explain(&self, mut refusal: Refusal) -> Refusal {
        if !self.settled.lines.is_empty() {
            refusal.text +=
                " (That counts the last roll, which is still waiting: press `Let it stand` to settle it.)";
        }
        refusal
    }
}
