//! What a handler works with: a copy of the campaign, the caller, the referee, and the stream of output.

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
mod refusals;
pub mod roll_plan;
mod runner;
pub mod saved_rolls;
pub mod secret_dice;
mod settle;
pub mod viewer;

use self::{arguments::Actor, viewer::Viewer};
pub use self::{
    caller::{Caller, Calling, Timer},
    catalog::Catalog,
    complete::Suggestion,
    declare::{Command, Effect, Parameter},
};
use crate::{
    campaign::{
        Campaign,
        archive::{Archive, Way},
        channel_state::ChannelState,
        history::{Beat, Markdown},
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
    views::{
        ReplyBuilder, Slot, {self},
    },
};

/// Something beyond one campaign's records, which the engine does in the same transaction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StoreAction {
    /// The campaign on the table is a new one, for this channel.
    NewCampaignHere,
    /// This channel plays another of the home's campaigns.
    PlayHere(CampaignId),
    /// The campaign on the table is as it was before that step, or after it. `newest` numbers the newest step now.
    Retrace {
        way: Way,
        step: InteractionId,
        newest: u64,
    },
    /// The campaign on the table has come from a file, so no posted button applies.
    Replace,
    Delete,
    /// The caller is taken out of every campaign.
    Erase,
    NewSeed(Vec<u8>),
    /// Only the tracker is posted again, in full.
    Redraw,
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
    pub catalog: &'a Catalog,
    /// Those whose commands the host has registered.
    pub games: Rules,
    /// The name of the file that came with the command.
    pub file_name: Option<&'a str>,
}

/// What a command leaves, besides the changed campaign.
pub struct Output {
    /// The first answers the command, and any others follow.
    pub replies: Vec<Reply>,
    /// What each card that is now over is to show.
    pub closed: Vec<(ChannelId, Reply)>,
    /// What has to be told in other channels, such as the result of a roll that waited there.
    pub elsewhere: Vec<(ChannelId, Reply)>,
    pub store_action: Option<StoreAction>,
    pub marks: UndoFlags,
}

/// The campaign as a command sees it. Only the referee is handed the campaign itself, to change it.
pub struct ReadOnly<'a>(&'a mut Campaign);

impl std::ops::Deref for ReadOnly<'_> {
    type Target = Campaign;

    fn deref(&self) -> &Campaign {
        self.0
    }
}

pub struct Context<'a, C = Caller> {
    pub campaign: ReadOnly<'a>,
    pub caller: &'a C,
    pub circumstances: Circumstances<'a>,
    pub replies: ReplyBuilder,
    pub store_action: Option<StoreAction>,
    pub marks: UndoFlags,
    /// Only the referee rolls them.
    dice: &'a mut dyn Dice,
    /// The caller is acting as their own character.
    playing: bool,
    /// Another player's character, for whom the caller acts as a GM.
    stands_in_for: Option<CharacterId>,
    /// Those whom the command acts as or acts on. They appear with its answer, if that is public.
    involved: Vec<CharacterId>,
}

impl<'a, C: Calling> Context<'a, C> {
    pub fn new(
        campaign: &'a mut Campaign,
        caller: &'a C,
        dice: &'a mut dyn Dice,
        circumstances: Circumstances<'a>,
    ) -> Self {
        let (replies, marks) = Default::default();
        Self {
            campaign: ReadOnly(campaign),
            caller,
            circumstances,
            replies,
            store_action: None,
            marks,
            dice,
            playing: false,
            stands_in_for: None,
            involved: Vec::new(),
        }
    }

    /// The same campaign and dice, for a command of someone else's.
    pub fn lend<'b>(&'b mut self, caller: &'b Caller) -> Context<'b> {
        Context::new(self.campaign.0, caller, self.dice, self.circumstances)
    }

    pub fn mover(&self) -> Mover {
        self.caller.mover(&self.campaign, self.playing)
    }

    /// Of a private reply.
    pub fn audience(&self) -> Audience {
        self.mover().audience
    }

    /// Everyone for a player's character, and private for an NPC.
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

    pub fn place(&self) -> &ChannelState {
        self.campaign.channel_state(self.caller.channel())
    }

    /// Adds to the answer. It cannot fail, and gives a `Result` so that it can end a handler.
    pub fn answer(&mut self, reply: Reply) -> Result {
        self.replies.add(Slot::Answer, reply);
        Ok(())
    }

    /// Adds buttons to the answer, after those that its events bring.
    pub fn offer(
        &mut self,
        audience: Audience,
        buttons: impl IntoIterator<Item = Button>,
    ) -> Result {
        self.answer(Reply::to(audience).buttons(buttons))
    }

    /// Nobody is to be taken for having done what a GM did.
    pub fn stand_in_line(&self) -> Option<String> {
        self.stands_in_for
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
        if let Some(line) = self.stand_in_line() {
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
            marks: self.marks,
        }
    }
}

impl Context<'_, Timer> {
    /// Brings in what is known only in the timer's channel.
    pub fn enter(&mut self) {
        self.campaign.0.enter(self.caller.channel, None);
    }
}

impl Context<'_> {
    /// Notes that the caller has used this channel, and brings in what is known only here.
    pub fn arrive(&mut self, is_unsigned: bool) {
        self.caller.arrive(self.campaign.0, is_unsigned);
    }

    pub fn viewer(&self) -> Viewer<'_> {
        Viewer {
            campaign: &self.campaign,
            caller: self.caller,
        }
    }

    /// Who acts, before anything is settled or checked.
    pub fn identify(&mut self, named: &Option<Actor>) -> Result<CharacterId> {
        let viewer = self.viewer();
        let character = viewer.actor(named)?.ok_or_else(|| viewer.no_character())?;
        let who = character.id;
        self.playing = viewer.plays(character);
        self.involved.push(who);
        self.act_for(who);
        Ok(who)
    }

    /// Notes whose move this is, in case it is another player's.
    pub fn act_for(&mut self, who: CharacterId) {
        if self
            .get(who)
            .is_ok_and(|it| !it.is_npc() && !self.viewer().plays(it))
        {
            self.stands_in_for = Some(who);
        }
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

    /// Opens the answer with what a character says as they act.
    pub fn speak(&mut self, who: CharacterId, words: &Option<Words>) -> Result {
        words.as_ref().map_or(Ok(()), |Words(words)| {
            self.answer(views::table::post::spoken(
                Beat::Voice(Markdown::of(self.name(who))),
                words,
            ))
        })
    }

    /// A line refuses the command, and a veil adds a reminder.
    pub fn need_within_limits(&mut self, topic: SafetyTopic) -> Result {
        if self.campaign.limits.is_a_line(topic) {
            return Err(Refusal::new(views::table::safety::over_the_line(topic)));
        }
        if self.campaign.limits.is_a_veil(topic) {
            self.replies
                .add(Slot::Sequel, views::table::safety::veiled(topic));
        }
        Ok(())
    }

    pub fn need_no_child(&mut self, target: CharacterId) -> Result {
        if self.get(target)?.may_be_a_child() {
            self.need_within_limits(SafetyTopic::Children)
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
