//! This module takes a roll from the dice to its consequences.
//!
//! If a player could still change the roll, with a Detective Die, a knack or Force the Issue, it is
//! stored as a [`PendingRoll`] and they are asked. The consequences are applied when the roll
//! stands, which means that its result is accepted.

use super::{
    Event, choice::SecondChance, counters::IpCount, detective::combat::FightEvent, secret::About,
    story::violence::ViolenceError,
};
use crate::{
    campaign::{history::Markdown, pending_roll::Intent},
    ids::HiddenRollId,
    referee::prelude::*,
    rules::{modifiers::Cause, plain::PlainRoll},
};

#[derive(Clone, Debug, PartialEq)]
pub enum RollEvent {
    /// The roller typed this remark along with the roll.
    Remark(Phrase),
    Shown(Roll),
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
        point: Point,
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
    pub trial: Roll,
    pub stake: Consequence,
    /// These characters did not roll, but the result may affect them.
    pub others: Vec<CharacterId>,
    /// The roll is allowed to earn a Detective Die.
    pub can_earn: bool,
    /// Nobody is offered a chance to change the roll, because its dice do not matter or are hidden.
    pub foregone: bool,
    pub hidden: Option<HiddenRollId>,
    /// The roll has already been shown to the table and counted in the luck statistics.
    pub is_old: bool,
}

impl Rolled {
    pub fn new(trial: Roll, stake: Consequence) -> Self {
        Self {
            trial,
            stake,
            others: Vec::new(),
            can_earn: true,
            foregone: false,
            hidden: None,
            is_old: false,
        }
    }

    /// Adds characters who did not roll, but whom the result may affect.
    pub fn touching(mut self, others: impl IntoIterator<Item = CharacterId>) -> Self {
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
            next = match (rolled.hidden, &rolled.stake) {
                (Some(id), &Consequence::Violence(Intent { target: victim, .. })) => {
                    let by = rolled.trial.rollers().first().copied().unwrap_or_default();
                    self.in_secret(id, About::Torture { by, victim }, |referee| {
                        referee.put(rolled)
                    })?
                }
                _ => self.put(rolled)?,
            };
        }
        Ok(())
    }

    fn put(&mut self, rolled: Rolled) -> NextRoll {
        let Rolled {
            trial,
            stake,
            others,
            can_earn,
            foregone,
            hidden,
            is_old,
        } = rolled;
        // A dying character must not pay an IP for a roll that cannot succeed. Legwork is exempt,
        // because it can find clues even when it fails.
        if let Some(who) = trial
            .paid_for_in_vain()
            .filter(|_| !is_old && !matches!(stake, Consequence::Legwork(_)))
        {
            return Err(ViolenceError::Hopeless(who).into());
        }
        if hidden.is_none() && !is_old {
            self.campaign.count_luck(&trial);
        }
        self.marks.rolled = true;
        let rollers = trial.rollers();
        self.lapse_own(&rollers);
        let decided = if foregone {
            rollers.clone()
        } else {
            Vec::new()
        };
        let involved = [rollers, others].concat();
        for &who in &involved {
            self.campaign.stir_scene_of(who);
        }
        let channel = self.mover.channel;
        self.advance(
            PendingRoll {
                channel,
                trial,
                stake,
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
    fn lapse_own(&mut self, rollers: &[CharacterId]) {
        let has_lapsed = |decision: &PendingRoll| match decision.choice(self.campaign) {
            Some(choice) => rollers.contains(&choice.who),
            None => decision.involves_any(rollers),
        };
        let open = self
            .campaign
            .decisions
            .iter()
            .filter(|(_, it)| !it.holds_up_play() && it.involves_any(rollers));
        for id in Vec::from_iter(open.filter(|(_, it)| has_lapsed(it)).map(|(&id, _)| id)) {
            self.campaign.decisions.remove(&id);
        }
    }

    /// Drops every pending roll that involves one of these characters and does not hold up play,
    /// for example when their scene ends.
    pub(super) fn lapse(&mut self, rollers: &[CharacterId]) {
        self.campaign
            .decisions
            .retain(|_, it| it.holds_up_play() || !it.involves_any(rollers));
    }

    /// Applies standing orders, then asks the next player who could change the roll, or applies its
    /// consequences if there is no such player. The roll is shown if the caller asks for that, or
    /// if a standing order was applied.
    pub(super) fn advance(&mut self, mut decision: PendingRoll, mut is_news: bool) -> NextRoll {
        while self.follow_orders(&mut decision)? {
            is_news = true;
        }
        if is_news {
            self.emit(RollEvent::Shown(decision.trial.clone()));
            if let (&Consequence::Move { away }, [throw]) =
                (&decision.stake, decision.trial.throws())
            {
                let feet = throw.rating();
                if let Some([_, last]) = self.moved(decision.channel, throw.who) {
                    *last = feet.cast_signed() * if away { 1 } else { -1 };
                }
                self.emit(FightEvent::Moved { feet, away });
            }
        }
        if decision.hidden.is_none() {
            self.note_failures(&decision.trial);
        }
        let Some(choice) = decision.choice(self.campaign) else {
            return self.conclude(&decision);
        };
        let id = self.campaign.new_id();
        self.emit(RollEvent::Asks(SecondChance::new(id, &decision, choice)));
        self.campaign.decisions.insert(id, decision);
        Ok(None)
    }

    /// Records whether each roller's latest test in their scene failed, because a character cannot
    /// spend a Plot Point on narration after a failed test.
    fn note_failures(&mut self, trial: &Roll) {
        let failed = trial.failed_test().and_then(|test| test.who);
        for who in trial.tests().iter().filter_map(|test| test.who) {
            match self.campaign.scenes.of_mut(who) {
                Some(scene) if failed == Some(who) => scene.failed.insert(who),
                Some(scene) => scene.failed.remove(&who),
                None => continue,
            };
        }
    }

    /// Applies the consequences of a roll that stands.
    fn conclude(&mut self, decision: &PendingRoll) -> NextRoll {
        self.earn_detective_die(decision)?;
        let Some(&actor) = decision.involved.first() else {
            return Ok(None);
        };
        let passes = decision.trial.verdict().passes();
        match decision.stake {
            Consequence::Nothing => self.win_over(decision),
            Consequence::Move { .. } => {}
            Consequence::Initiative(combat) => self.improve_initiative(decision, combat)?,
            Consequence::Chase { role, ref rounds } => self.score_chase(decision, role, rounds)?,
            Consequence::Attack {
                means,
                form,
                target,
            } => self.land_attack(decision, means, form, target)?,
            Consequence::Plea => self.hear_plea(decision, actor)?,
            Consequence::Gamble(stake) => self.pay_out(decision, stake)?,
            Consequence::Promotion(rank) => self.hear_board(actor, rank, passes)?,
            Consequence::Legwork(ref legwork) => self.finish_legwork(decision, actor, legwork)?,
            Consequence::Violence(intent) => self.land_violence(decision, intent)?,
            Consequence::Addiction { substance, more } => {
                return self.resist(actor, substance, passes, more);
            }
            Consequence::Nerves { level, then } => return self.steel(actor, passes, level, then),
        }
        Ok(None)
    }

    fn earn_detective_die(&mut self, decision: &PendingRoll) -> RuleResult {
        if let Roll::Check(throw, difficulty) | Roll::Tally(throw, difficulty) = &decision.trial
            && let Some(who) = throw.who
            && decision.can_earn
            && throw.earns_detective_die(*difficulty)
            && !self.is_own_bonus(decision, throw)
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
    fn is_own_bonus(&self, decision: &PendingRoll, throw: &Throw) -> bool {
        let has_bonus = throw
            .modifiers
            .parts()
            .iter()
            .any(|&(cause, amount)| cause == Cause::Situation && amount > 0);
        self.campaign.settings.strict && decision.stake != Consequence::Nothing && has_bonus
    }

    /// Lets one waiting roll stand as it is, and applies its consequences.
    pub(super) fn let_stand(&mut self, id: DecisionId) -> RuleResult {
        let Some(decision) = self.campaign.decisions.remove(&id) else {
            return Ok(());
        };
        if let Some(&actor) = decision.involved.first() {
            self.emit(RollEvent::Stands(actor));
        }
        let next = self.conclude(&decision)?;
        self.resolve(next)?;
        self.campaign.tidy();
        Ok(())
    }

    /// Settles every waiting roll for which `picks` returns true, including any that result from
    /// settling the others. Each roll's consequences are posted in the channel where it was made.
    pub(super) fn settle(&mut self, picks: impl Fn(&PendingRoll) -> bool) -> RuleResult {
        while let Some((&id, &PendingRoll { channel, .. })) = self
            .campaign
            .decisions
            .iter()
            .find(|(_, it)| it.holds_up_play() && picks(it))
        {
            self.in_channel(channel, |referee| {
                referee.grouped(Event::Stood, |referee| referee.let_stand(id))
            })?;
        }
        Ok(())
    }

    /// Settles the waiting rolls that involve `who`, which must be done before a move changes that
    /// character. Fails if another player has yet to decide on one, unless the mover is a GM.
    pub fn settle_around(&mut self, who: CharacterId) -> RuleResult {
        if let Some(decider) = self.awaited(who) {
            return Err(RollError::Waiting { who, decider }.into());
        }
        self.settle(|decision| decision.involved.contains(&who))
    }

    pub(super) fn settle_around_all(&mut self, people: &[CharacterId]) -> RuleResult {
        people.iter().try_for_each(|&who| self.settle_around(who))
    }

    /// Settles the waiting rolls that involve `who` if the mover may settle them all, and otherwise
    /// leaves them waiting. This suits a move that does not depend on their results.
    pub fn settle_own(&mut self, who: CharacterId) -> RuleResult {
        if self.awaited(who).is_some() {
            Ok(())
        } else {
            self.settle_around(who)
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
