//! This module provides what a command's handler works with. A handler gets a [`Context`], through
//! which it reads a copy of the campaign, asks the referee to change it, and builds its replies.

pub mod arguments;
mod caller;
mod catalog;
pub mod command_line;
pub mod complete;
pub mod declare;
pub mod paging;
mod play;
pub mod prelude;
pub mod preview;
pub mod random;
mod refusals;
pub mod roll_plan;
pub mod runner;
pub mod saved_rolls;
mod settle;
pub mod viewer;

use self::{arguments::Actor, viewer::Viewer};
use crate::{
    campaign::{
        Campaign,
        archive::{Archive, UndoDirection},
        channel_state::ChannelState,
        history::{Beat, HistoryStep, Markdown},
        secrets::{Audience, Secret},
    },
    card::{
        Button, Reply,
        refusal::{Refusal, Result},
    },
    ids::{CampaignId, ChannelId, CharacterId, InteractionId},
    parse::value::Words,
    referee::{Mover, UndoFlags},
    rules::{Rules, character::Character, dice::Dice, safety::SafetyTopic},
    views::{self, ReplyBuilder, Slot},
};

pub use self::{
    caller::{AnyCaller, Caller, Timer},
    catalog::Catalog,
    complete::Suggestion,
    declare::{Command, Effect, Parameter},
};

/// A command asks for one of these when it needs more than a change to one campaign's records. The
/// engine carries it out in the same transaction.
#[derive(Clone, Debug, PartialEq)]
pub enum StoreAction {
    /// The context's campaign is a new one, which this channel will play.
    NewCampaignHere,
    /// This channel switches to another of the home's campaigns.
    PlayHere(CampaignId),
    /// The context's campaign has had `step` undone or redone. `newest` is the number of the newest
    /// step afterwards.
    UndoOrRedo {
        way: UndoDirection,
        step: InteractionId,
        newest: u64,
    },
    /// The context's campaign was imported from a file, so the buttons already posted stop working.
    /// The file's history replaces the journal's.
    Replace(Vec<HistoryStep>),
    Delete,
    /// The caller's data is removed from every campaign.
    Erase,
    NewSeed(Vec<u8>),
    /// The fight's tracker is posted again in full, and nothing else changes.
    Redraw,
    /// A post has new words, or none if it was deleted. For an ordinary message that was edited, the
    /// last field is the time of the edit.
    Reword(InteractionId, Option<Markdown>, Option<i64>),
    /// Ordinary messages in this channel now count as posts, or no longer do.
    Record(ChannelId, bool),
}

/// The engine supplies these inputs to a command, besides the campaign and the caller.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub interaction: InteractionId,
    /// This is the seed of the campaign's dice. It must stay secret for as long as it is in use.
    pub seed: &'a [u8],
    pub rolls_made: u64,
    pub archive: &'a Archive,
    pub catalog: &'a Catalog,
    /// These are the games whose commands the host has registered.
    pub games: Rules,
    /// This is the name of the file that was uploaded with the command, if there is one.
    pub file_name: Option<&'a str>,
}

/// This is what a command produces, besides the changed campaign.
pub struct Output {
    /// The first reply answers the command, and any others are sent after it.
    pub replies: Vec<Reply>,
    /// These are the final contents of cards that have ended, such as a finished fight's tracker.
    pub closed: Vec<(ChannelId, Reply)>,
    /// These replies go to other channels, such as the one where a roll had been waiting.
    pub elsewhere: Vec<(ChannelId, Reply)>,
    pub store_action: Option<StoreAction>,
    pub undo_flags: UndoFlags,
}

/// This wrapper lets a command read the campaign but not change it. Changes go through the referee.
pub struct ReadOnly<'a>(&'a mut Campaign);

impl std::ops::Deref for ReadOnly<'_> {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        self.0
    }
}

/// A context holds the state of one command while it runs. `C` is a [`Caller`] or a [`Timer`].
pub struct Context<'a, C = Caller> {
    pub campaign: ReadOnly<'a>,
    pub caller: &'a C,
    pub env: Environment<'a>,
    pub replies: ReplyBuilder,
    pub store_action: Option<StoreAction>,
    pub undo_flags: UndoFlags,
    /// The dice are private so that only the referee can roll them.
    dice: &'a mut dyn Dice,
    /// This is true if the caller is acting as their own character.
    playing: bool,
    /// This is set if the caller, as a GM, is acting for another player's character.
    acts_for: Option<CharacterId>,
    /// These are the characters that the command acts as or acts on. If its answer is public, they
    /// count as having appeared in play.
    involved: Vec<CharacterId>,
}

impl<'a, C: AnyCaller> Context<'a, C> {
    pub fn new(
        campaign: &'a mut Campaign,
        caller: &'a C,
        dice: &'a mut dyn Dice,
        env: Environment<'a>,
    ) -> Self {
        let (replies, marks) = Default::default();
        Self {
            campaign: ReadOnly(campaign),
            caller,
            env,
            replies,
            store_action: None,
            undo_flags: marks,
            dice,
            playing: false,
            acts_for: None,
            involved: Vec::new(),
        }
    }

    /// Returns a context with the same campaign and dice, for running another caller's command.
    pub fn for_caller<'b>(&'b mut self, caller: &'b Caller) -> Context<'b> {
        Context::new(self.campaign.0, caller, self.dice, self.env)
    }

    pub fn mover(&self) -> Mover {
        self.caller.mover(&self.campaign, self.playing)
    }

    /// Returns the audience for a private reply to the caller.
    pub fn audience(&self) -> Audience {
        self.mover().audience
    }

    /// Returns the audience for a reply about a character. The reply is public for a player's
    /// character, and private for an NPC.
    pub fn audience_about(&self, who: CharacterId) -> Audience {
        if self.get(who).is_ok_and(Character::is_npc) {
            self.audience()
        } else {
            Audience::Everyone
        }
    }

    pub fn get(&self, who: CharacterId) -> Result<&Character> {
        Ok(self.campaign.get(who)?)
    }

    pub fn name(&self, who: CharacterId) -> String {
        views::name(&self.campaign, who)
    }

    pub fn channel_state(&self) -> &ChannelState {
        self.campaign.channel_state(self.caller.channel())
    }

    /// Adds to the command's answer. This cannot fail, and returns a `Result` only so that it can
    /// be a handler's last expression.
    pub fn answer(&mut self, reply: Reply) -> Result {
        self.replies.add(Slot::Answer, reply);
        Ok(())
    }

    /// Adds buttons to the answer, after any buttons that come from the referee's events.
    pub fn offer(
        &mut self,
        audience: Audience,
        buttons: impl IntoIterator<Item = Button>,
    ) -> Result {
        self.answer(Reply::to(audience).buttons(buttons))
    }

    /// Returns a note that a GM acted for another player's character, so that nobody thinks the
    /// player did it.
    pub fn gm_acted_note(&self) -> Option<String> {
        self.acts_for
            .map(|who| views::table::post::by_the_gm(&self.name(who)))
    }

    pub fn finish(&mut self) -> Output {
        let elsewhere = std::mem::take(&mut self.replies.elsewhere);
        let mut replies = std::mem::take(&mut self.replies).into_replies();
        replies
            .iter_mut()
            .take(1)
            .for_each(|answer| answer.facts.cast.append(&mut self.involved));
        // Discord needs an answer, even when all that happened is told in another channel.
        if let (Some((channel, _)), [only]) = (elsewhere.first(), &mut replies[..])
            && only.card.is_blank()
            && only.card.form.is_none()
        {
            *only = views::table::waiting::told_elsewhere(self.audience(), *channel);
        }
        if let Some(line) = self.gm_acted_note() {
            let public = replies.iter().position(|reply| !reply.is_private());
            let told = replies
                .iter_mut()
                .enumerate()
                .filter(|(at, it)| (*at == 0 || Some(*at) == public) && it.card.form.is_none());
            for (_, reply) in told {
                reply.show_small(&line);
                reply.journal(&line);
            }
        }
        Output {
            replies,
            closed: Vec::new(),
            elsewhere,
            store_action: self.store_action.take(),
            undo_flags: self.undo_flags,
        }
    }
}

impl Context<'_, Timer> {
    /// Adds to the campaign what is known only in the timer's channel.
    pub fn enter(&mut self) {
        self.campaign.0.enter(self.caller.channel, None);
    }
}

impl Context<'_> {
    /// Records that the caller has used this channel, and adds to the campaign what is known only
    /// here.
    pub fn enter_channel(&mut self, is_anonymous: bool) {
        self.caller.enter_channel(self.campaign.0, is_anonymous);
    }

    /// Runs `run` as if the caller had given the command in another channel, with what is known
    /// there instead of what is known here. The inner context has replies of its own.
    pub fn in_channel<T>(&mut self, channel: ChannelId, run: impl FnOnce(&mut Context) -> T) -> T {
        let channel_kind = self
            .campaign
            .channels
            .get(&channel)
            .map(|it| it.kind)
            .unwrap_or_default();
        let caller = Caller {
            channel,
            channel_kind,
            ..self.caller.clone()
        };
        self.campaign.0.leave();
        self.campaign.0.enter(channel, Some(caller.user));
        let result = run(&mut self.for_caller(&caller));
        self.campaign.0.leave();
        self.campaign
            .0
            .enter(self.caller.channel, Some(caller.user));
        result
    }

    pub fn viewer(&self) -> Viewer<'_> {
        Viewer {
            campaign: &self.campaign,
            caller: self.caller,
        }
    }

    /// Finds and records the character who acts. This does not settle their waiting rolls, or check
    /// that they are able to act.
    pub fn identify(&mut self, named: &Option<Actor>) -> Result<CharacterId> {
        let viewer = self.viewer();
        let character = viewer.actor(named)?.ok_or_else(|| viewer.no_character())?;
        let who = character.id;
        self.playing = viewer.plays(character);
        self.involved.push(who);
        self.act_for(who);
        Ok(who)
    }

    /// Records that the caller is acting for `who`, if that is another player's character.
    pub fn act_for(&mut self, who: CharacterId) {
        if self
            .get(who)
            .is_ok_and(|it| !it.is_npc() && !self.viewer().plays(it))
        {
            self.acts_for = Some(who);
        }
    }

    /// Returns the character whose sheet the command reads. An NPC's sheet is refused unless the
    /// caller may see secrets.
    pub fn readable_sheet(&self, named: &Option<Actor>) -> Result<&Character> {
        let viewer = self.viewer();
        let character = viewer.actor(named)?.ok_or_else(|| viewer.no_character())?;
        if !viewer.audience().may_see(Secret::Sheet(character)) {
            viewer.need_trust("Reading an NPC's sheet")?;
        }
        Ok(character)
    }

    /// Opens the answer with what a character says as they act.
    pub fn speak(&mut self, who: CharacterId, words: &Option<Words>) -> Result {
        words.as_ref().map_or(Ok(()), |Words(words)| {
            self.record(|it| it.note_post(Some(who), &[]));
            self.answer(views::table::post::spoken(
                Beat::Voice(Markdown::of(self.name(who))),
                words,
            ))
        })
    }

    /// Applies the table's safety limits. The command is refused if the topic is a line, and gets a
    /// reminder if the topic is a veil.
    pub fn check_safety(&mut self, topic: SafetyTopic) -> Result {
        if self.campaign.limits.is_a_line(topic) {
            return Err(Refusal::new(views::table::safety::over_the_line(topic)));
        }
        if self.campaign.limits.is_a_veil(topic) {
            self.replies
                .add(Slot::FollowUp, views::table::safety::veiled(topic));
        }
        Ok(())
    }

    /// Applies the table's safety limit on harm to children, if the target may be a child.
    pub fn check_child_safety(&mut self, target: CharacterId) -> Result {
        if self.get(target)?.may_be_a_child() {
            self.check_safety(SafetyTopic::Children)
        } else {
            Ok(())
        }
    }

    pub fn need_gm_if_strict(&self, what: &str) -> Result {
        if self.campaign.settings.strict {
            self.viewer().need_gm(what)
        } else {
            Ok(())
        }
    }
}
