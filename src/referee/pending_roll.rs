//! This module takes a roll from the dice to its consequences.
//!
//! If a player could still change the roll, with a Detective Die, a knack or Force the Issue, it is
//! stored as a [`PendingRoll`] and they are asked. The consequences are applied when the roll
//! stands, which means that its result is accepted.

use super::{
    Event, choice::SecondChance, counters::IpCount, detective::combat::FightEvent,
    secret::SecretKind, story::violence::ViolenceError,
};
use crate::{
    campaign::{history::Markdown, pending_roll::Intent},
    ids::HiddenRollId,
    referee::prelude::*,
    rules::{detective::check::Outcome, modifiers::Cause, plain::PlainRoll},
};

#[derive(Clone, Debug, PartialEq)]
pub enum RollEvent {
    /// The roller typed this remark along with the roll.
    Remark(Phrase),
    Shown(Roll),
    /// This is the roll of a search or a question, which is small print beside what it finds.
    ShownBriefly(Throw, Difficulty),
    /// The check that was just shown passed at a cost, which no rule sets. This is the sum of its dice.
    AtACost(u32),
    Plain(PlainRoll),
    Asks(SecondChance),
    /// This character's waiting roll stands because play has moved on.
    Stands(CharacterId),
    /// This character chose not to change the roll.
    LetStand(CharacterId),
    UsedKnack {
        who: CharacterId,
        knack: Knack,
    },
    SpentDie {
        who: CharacterId,
        left: u32,
    },
    EarnedDie {
        who: CharacterId,
        now: u32,
    },
    Forced {
        who: CharacterId,
        /// The point names its giver, unless it was given in a private place that this channel has
        /// not been told about.
        point: IntimacyPoint,
        left: IpCount,
    },
    /// The GM may change how the NPC `on` sees the character `by`.
    Impression {
        by: CharacterId,
        on: CharacterId,
    },
    /// A secret roll was made. The table is told who rolled, but not the result.
    InSecret {
        id: HiddenRollId,
        who: Option<CharacterId>,
    },
    Revealed {
        title: Markdown,
        lines: Vec<Markdown>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum RollError {
    TooManyDice {
        who: CharacterId,
        skill: Skill,
        most: u32,
        dice: u32,
    },
    NoSheet,
    /// A player named an easier difficulty than this one, which is the one that applies.
    TooEasy(Difficulty),
    /// `who` is in a roll that only `decider` or a GM can let stand.
    Waiting {
        who: CharacterId,
        decider: CharacterId,
    },
    /// The roll has already been settled or revealed.
    Settled,
    CannotSpend(CharacterId),
    /// The character does not owe the called roll that they tried to make.
    NotOwed,
}

/// A roll whose dice have been thrown, ready to be passed to `Referee::resolve`.
pub struct Rolled {
    pub roll: Roll,
    pub consequence: Consequence,
    /// These characters did not roll, but the result may affect them.
    pub others: Vec<CharacterId>,
    /// The roll is allowed to earn a Detective Die.
    pub can_earn: bool,
    /// Nobody is offered a chance to change the roll, because its dice do not matter or are hidden.
    pub stands_at_once: bool,
    pub hidden: Option<HiddenRollId>,
    /// The roll has already been shown to the table and counted in the luck statistics.
    pub was_shown: bool,
}

impl Rolled {
    pub fn new(roll: Roll, consequence: Consequence) -> Self {
        Self {
            roll,
            consequence,
            others: Vec::new(),
            can_earn: true,
            stands_at_once: false,
            hidden: None,
            was_shown: false,
        }
    }

    /// Adds characters who did not roll, but whom the result may affect.
    pub fn involving(mut self, others: impl IntoIterator<Item = CharacterId>) -> Self {
        self.others.extend(others);
        self
    }
}

/// The result of applying a consequence: `Some` holds a further roll that the consequence needs.
pub(super) type NextRoll = RuleResult<Option<Rolled>>;

impl Referee<'_> {
    /// Resolves a roll and any rolls that follow from it, until one has to wait for a player or
    /// none is left.
    pub(super) fn resolve(&mut self, first: impl Into<Option<Rolled>>) -> RuleResult {
        let mut next = first.into();
        while let Some(rolled) = next {
            next = match (rolled.hidden, &rolled.consequence) {
                (Some(id), &Consequence::Violence(Intent { target: victim, .. })) => {
                    let by = rolled.roll.rollers().first().copied().unwrap_or_default();
                    self.in_secret(id, SecretKind::Torture { by, victim }, |referee| {
                        referee.begin_roll(rolled)
                    })?
                }
                _ => self.begin_roll(rolled)?,
            };
        }
        Ok(())
    }

    fn begin_roll(&mut self, rolled: Rolled) -> NextRoll {
        let Rolled {
            roll,
            consequence,
            others,
            can_earn,
            stands_at_once: foregone,
            hidden,
            was_shown: is_old,
        } = rolled;
        // A dying character must not pay an IP for a roll that cannot succeed. Legwork is exempt,
        // because it can find clues even when it fails.
        if let Some(who) = roll
            .who_wasted_ip()
            .filter(|_| !is_old && !matches!(consequence, Consequence::Legwork(_)))
        {
            return Err(ViolenceError::Hopeless(who).into());
        }
        if hidden.is_none() && !is_old {
            self.campaign.count_luck(&roll);
        }
        self.marks.rolled = true;
        let rollers = roll.rollers();
        self.expire_replaced(&rollers);
        let decided = if foregone {
            rollers.clone()
        } else {
            Vec::new()
        };
        let involved = [rollers, others].concat();
        for &who in &involved {
            self.campaign.mark_scene_eventful(who);
        }
        let channel = self.mover.channel;
        self.advance_roll(
            PendingRoll {
                channel,
                roll,
                consequence,
                involved,
                decided,
                can_earn,
                hidden,
            },
            !is_old,
        )
    }

    /// Drops the optional pending rolls that a new roll by `rollers` replaces. A roll that does not
    /// hold up play keeps its button until the character who could change it rolls again.
    fn expire_replaced(&mut self, rollers: &[CharacterId]) {
        let has_lapsed = |pending: &PendingRoll| match pending.choice(self.campaign) {
            Some(choice) => rollers.contains(&choice.who),
            None => pending.involves_any(rollers),
        };
        let open = self
            .campaign
            .pending_rolls
            .iter()
            .filter(|(_, it)| !it.holds_up_play() && it.involves_any(rollers));
        for id in Vec::from_iter(open.filter(|(_, it)| has_lapsed(it)).map(|(&id, _)| id)) {
            self.campaign.pending_rolls.remove(&id);
        }
    }

    /// Drops every pending roll that involves one of these characters and does not hold up play,
    /// for example when their scene ends.
    pub(super) fn expire_offers(&mut self, rollers: &[CharacterId]) {
        self.campaign
            .pending_rolls
            .retain(|_, it| it.holds_up_play() || !it.involves_any(rollers));
    }

    /// Applies standing orders, then asks the next player who could change the roll, or applies its
    /// consequences if there is no such player. The roll is shown if the caller asks for that, or
    /// if a standing order was applied.
    pub(super) fn advance_roll(
        &mut self,
        mut pending: PendingRoll,
        mut must_show: bool,
    ) -> NextRoll {
        while self.follow_orders(&mut pending)? {
            must_show = true;
        }
        if must_show {
            self.emit(match (&pending.consequence, pending.roll.clone()) {
                (Consequence::Legwork(_), Roll::Check(throw, difficulty)) => {
                    RollEvent::ShownBriefly(throw, difficulty)
                }
                (_, roll) => RollEvent::Shown(roll),
            });
            // Chases and legwork are left out, because their rules already charge stress or time.
            if let Roll::Check(throw, difficulty) = &pending.roll
                && throw.outcome(*difficulty) == Outcome::SuccessAtACost
                && !matches!(
                    pending.consequence,
                    Consequence::Chase { .. } | Consequence::Legwork(_)
                )
            {
                self.emit(RollEvent::AtACost(throw.rating()));
            }
            if let (&Consequence::Move { away }, [throw]) =
                (&pending.consequence, pending.roll.throws())
            {
                let feet = throw.rating();
                if let Some([_, last]) = self.feet_moved(pending.channel, throw.who) {
                    *last = feet.cast_signed() * if away { 1 } else { -1 };
                }
                self.emit(FightEvent::Moved { feet, away });
            }
        }
        if pending.hidden.is_none() {
            self.note_failures(&pending.roll);
        }
        let Some(choice) = pending.choice(self.campaign) else {
            return self.conclude(&pending);
        };
        let id = self.campaign.new_id();
        self.emit(RollEvent::Asks(SecondChance::new(id, &pending, choice)));
        self.campaign.pending_rolls.insert(id, pending);
        Ok(None)
    }

    /// Records whether each roller's latest test in their scene failed, because a character cannot
    /// spend a Plot Point on narration after a failed test.
    fn note_failures(&mut self, roll: &Roll) {
        let failed = roll.failed_test().and_then(|test| test.who);
        for who in roll.tests().iter().filter_map(|test| test.who) {
            match self.campaign.scenes.of_mut(who) {
                Some(scene) if failed == Some(who) => scene.failed.insert(who),
                Some(scene) => scene.failed.remove(&who),
                None => continue,
            };
        }
    }

    /// Applies the consequences of a roll that stands.
    fn conclude(&mut self, pending: &PendingRoll) -> NextRoll {
        self.earn_detective_die(pending)?;
        let Some(&actor) = pending.involved.first() else {
            return Ok(None);
        };
        let passes = pending.roll.verdict().passes();
        match pending.consequence {
            Consequence::Nothing => self.win_over(pending),
            Consequence::Move { .. } => {}
            Consequence::Initiative(combat) => self.improve_initiative(pending, combat)?,
            Consequence::Chase { role, ref rounds } => self.score_chase(pending, role, rounds)?,
            Consequence::Attack {
                means,
                form,
                target,
            } => self.finish_attack(pending, means, form, target)?,
            Consequence::Plea => self.finish_plea(pending, actor)?,
            Consequence::Gamble(stake) => self.pay_out(pending, stake)?,
            Consequence::Promotion(rank) => self.finish_promotion(actor, rank, passes)?,
            Consequence::Legwork(ref legwork) => self.finish_legwork(pending, actor, legwork)?,
            Consequence::Violence(intent) => self.finish_violence(pending, intent)?,
            Consequence::Addiction { substance, more } => {
                return self.finish_health_check(actor, substance, passes, more);
            }
            Consequence::Nerves { level, then } => {
                return self.finish_nerves_test(actor, passes, level, then);
            }
        }
        Ok(None)
    }

    fn earn_detective_die(&mut self, pending: &PendingRoll) -> RuleResult {
        if let Roll::Check(throw, difficulty) | Roll::Tally(throw, difficulty) = &pending.roll
            && let Some(who) = throw.who
            && pending.can_earn
            && throw.earns_detective_die(*difficulty)
            && !self.is_own_bonus(pending, throw)
            && !self.get(who)?.is_npc()
        {
            let dice = &mut self.get_mut(who)?.detective.detective_dice;
            *dice += 1;
            let now = *dice;
            self.emit(RollEvent::EarnedDie { who, now });
        }
        Ok(())
    }

    /// Returns whether a bonus that the roller chose stops the roll from earning a Detective Die.
    /// This applies only under the `strict` setting, where only a GM's bonus may help to earn one.
    fn is_own_bonus(&self, pending: &PendingRoll, throw: &Throw) -> bool {
        let has_bonus = throw
            .modifiers
            .parts()
            .iter()
            .any(|&(cause, amount)| cause == Cause::Situation && amount > 0);
        self.campaign.settings.strict && pending.consequence != Consequence::Nothing && has_bonus
    }

    /// Lets one waiting roll stand as it is, and applies its consequences.
    pub(super) fn let_stand(&mut self, id: PendingRollId) -> RuleResult {
        let Some(pending) = self.campaign.pending_rolls.remove(&id) else {
            return Ok(());
        };
        if let Some(&actor) = pending.involved.first() {
            self.emit(RollEvent::Stands(actor));
        }
        let next = self.conclude(&pending)?;
        self.resolve(next)?;
        self.campaign.tidy();
        Ok(())
    }

    /// Settles every waiting roll for which `picks` returns true, including any that result from
    /// settling the others. Each roll's consequences are posted in the channel where it was made.
    pub(super) fn settle(&mut self, picks: impl Fn(&PendingRoll) -> bool) -> RuleResult {
        while let Some((&id, &PendingRoll { channel, .. })) = self
            .campaign
            .pending_rolls
            .iter()
            .find(|(_, it)| it.holds_up_play() && picks(it))
        {
            self.in_channel(channel, |referee| {
                referee.grouped(Event::Settled, |referee| referee.let_stand(id))
            })?;
        }
        Ok(())
    }

    /// Settles the waiting rolls that involve `who`, which must be done before a move changes that
    /// character. Fails if another player has yet to decide on one, unless the mover is a GM.
    pub fn settle_for(&mut self, who: CharacterId) -> RuleResult {
        if let Some(decider) = self.awaited(who) {
            return Err(RollError::Waiting { who, decider }.into());
        }
        self.settle(|pending| pending.involved.contains(&who))
    }

    pub(super) fn settle_for_all(&mut self, people: &[CharacterId]) -> RuleResult {
        people.iter().try_for_each(|&who| self.settle_for(who))
    }

    /// Settles the waiting rolls that involve `who` if the mover may settle them all, and otherwise
    /// leaves them waiting. This suits a move that does not depend on their results.
    pub fn settle_if_allowed(&mut self, who: CharacterId) -> RuleResult {
        if self.awaited(who).is_some() {
            Ok(())
        } else {
            self.settle_for(who)
        }
    }

    /// Returns another player's character who has yet to decide on a roll that involves `who`.
    /// Returns `None` for a GM, who never has to wait.
    fn awaited(&self, who: CharacterId) -> Option<CharacterId> {
        let deciders = self
            .campaign
            .waiting_rolls(who)
            .filter_map(|it| it.choice(self.campaign));
        let mut deciders = deciders.filter_map(|choice| self.get(choice.who).ok());
        Some(
            deciders
                .find(|decider| !self.mover.is_gm && !self.mover.plays(decider))?
                .id,
        )
    }
}
