//! This module rolls the story game's Versus Tests and acts of violence, with the Nerves Test that
//! may come first, and applies wounds and death.

use crate::{
    campaign::{hidden_roll::Secrecy, pending_roll::Intent},
    ids::HiddenRollId,
    referee::{
        counters::IpCount, detective::turn::TurnPart, dice_pool::test_of, pending_roll::NextRoll,
        prelude::*,
    },
    rules::{
        modifiers::Cause,
        story::{
            test::Test,
            violence::{
                BOTCH_MARGIN, Confession, ViolentAct, {self},
            },
            wound::Severity,
        },
        subject::Subject,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum ViolenceEvent {
    Intends {
        who: CharacterId,
        deed: ViolentAct,
        target: CharacterId,
    },
    /// The character is Ruthless, so they raise the Violence Level without a Nerves Test.
    Ruthless(CharacterId),
    /// The character failed the Nerves Test, and the Violence Level stays at `level`.
    NervesFailed {
        who: CharacterId,
        level: u32,
    },
    Raised(u32),
    /// A dying character paid an IP to make a roll.
    Paid {
        who: CharacterId,
        point: IntimacyPoint,
        left: IpCount,
    },
    /// A torture is rolled in secret, so that only a GM sees its dice.
    Hidden {
        id: HiddenRollId,
        victim: CharacterId,
    },
    Confessed {
        victim: CharacterId,
        confession: Confession,
    },
    NobodyWounded,
    /// A wound was given directly, without a test.
    Mishap,
    /// A character took a wound of `severity`. `result` is the severity after merging, since two
    /// wounds of one kind become one of the next.
    Wounded {
        who: CharacterId,
        severity: Severity,
        result: Severity,
    },
    /// The character was hurt in a Flashback, which leaves no wound or injury.
    HurtInFlashback(CharacterId),
    LastGasp {
        who: CharacterId,
        text: Prose,
        lost: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ViolenceError {
    /// A dying character cannot roll this bodily skill or ability.
    NoStrength(CharacterId, Subject),
    NoIpToPay(CharacterId),
    /// A dying character would pay an IP for a roll that cannot succeed.
    Hopeless(CharacterId),
    LevelReached(u32),
    NotDying(CharacterId),
}

/// One side of a Versus Test.
#[derive(Clone, Copy, Debug)]
pub struct Contender {
    pub who: CharacterId,
    pub ability: Ability,
    pub modifier: i32,
}

impl Referee<'_> {
    pub fn versus(&mut self, actor: Contender, other: Contender) -> RuleResult {
        self.need_pair(actor.who, other.who)?;
        can_act::need_awake(self.campaign, other.who)?;
        let paid = self.begin_test(actor.who, actor.ability)?;
        let tests = [
            self.test(actor.who, actor.ability, actor.modifier, paid)?,
            self.test(other.who, other.ability, other.modifier, false)?,
        ];
        let roll = Roll::Versus { tests, slack: 0 };
        self.resolve(Rolled::new(roll.clone(), Consequence::Nothing))?;
        self.leave_open(roll, false);
        Ok(())
    }

    /// Checks that a character can start a test, and charges them an IP if they are dying. Returns
    /// whether they paid.
    pub fn begin_test(&mut self, who: CharacterId, ability: Ability) -> RuleResult<bool> {
        if ability.is_bodily() {
            can_act::need_free(self.campaign, who)?;
        }
        self.pay_if_dying(who, Subject::Ability(ability))
    }

    pub fn raise_violence(&mut self, who: CharacterId, level: u32, modifier: i32) -> RuleResult {
        let now = can_act::scene_of(self.campaign, who)?.violence;
        if level <= now {
            return Err(ViolenceError::LevelReached(now).into());
        }
        let next = self.escalate(who, level, None, modifier)?;
        self.resolve(next)
    }

    /// Attempts an act of violence. `level` is the weapon's Violence Level, which matters only if
    /// it is higher than the deed's own.
    pub fn attempt_deed(&mut self, who: CharacterId, intent: Intent, level: u32) -> RuleResult {
        let Intent { deed, target, .. } = intent;
        self.need_pair(who, target)?;
        can_act::need_free(self.campaign, who)?;
        if deed.abilities().1.is_some() {
            can_act::need_awake(self.campaign, target)?;
        }
        self.spend_turn(who, Some(target), TurnPart::Skill)?;
        self.emit(ViolenceEvent::Intends { who, deed, target });
        let next = self.escalate(who, level.max(deed.violence_level()), Some(intent), 0)?;
        self.resolve(next)
    }

    /// Rolls the Nerves Test for reaching `level`. If no such test is needed, it raises the level
    /// at once and rolls the intended deed, if there is one.
    fn escalate(
        &mut self,
        who: CharacterId,
        level: u32,
        then: Option<Intent>,
        modifier: i32,
    ) -> NextRoll {
        let step = level.saturating_sub(can_act::scene_of(self.campaign, who)?.violence);
        // A character in a combat needs no Nerves Test, except to torture someone.
        let is_in_combat = self.place().is_fighting(who)
            && then.is_some_and(|it| !matches!(it.deed, ViolentAct::Torture { .. }));
        let tests_nerves = step > 0 && !is_in_combat && !self.get(who)?.story.is_ruthless();
        // A dying character pays one IP for the Nerves Test and the deed together.
        let paid = match then
            .map(|it| it.deed.abilities().0)
            .or(tests_nerves.then_some(Ability::Nerves))
        {
            Some(ability) => self.begin_test(who, ability)?,
            None => false,
        };
        // A hopeless shot is refused before the Nerves Test, so that the IP is not wasted.
        if let Some(Intent {
            deed: deed @ ViolentAct::Fire(range),
            modifier,
            ..
        }) = then.filter(|_| paid)
        {
            let options = RollOptions {
                modifier,
                ..RollOptions::default()
            };
            if test_of(self.campaign, self.get(who)?, deed.abilities().0, &options).value()
                <= range as i32
            {
                return Err(ViolenceError::Hopeless(who).into());
            }
        }
        if !tests_nerves {
            if step > 0 && !is_in_combat {
                self.emit(ViolenceEvent::Ruthless(who));
            }
            return self.roll_deed(who, level, then, paid);
        }
        let nerves = self.test(who, Ability::Nerves, modifier, paid)?;
        let nerves = Test {
            modifiers: nerves.modifiers.with_penalty(Cause::Escalation, step),
            ..nerves
        };
        let rolled = Rolled::new(Roll::Straight(nerves), Consequence::Nerves { level, then });
        Ok(Some(rolled.involving(then.map(|it| it.target))))
    }

    /// Applies the result of a Nerves Test. A pass raises the level and goes on to the deed.
    pub fn finish_nerves_test(
        &mut self,
        who: CharacterId,
        passed: bool,
        level: u32,
        then: Option<Intent>,
    ) -> NextRoll {
        if passed {
            return self.roll_deed(who, level, then, self.is_dying(who)?);
        }
        let level = self
            .campaign
            .scenes
            .of(who)
            .map_or(0, |scene| scene.violence);
        self.emit(ViolenceEvent::NervesFailed { who, level });
        Ok(None)
    }

    pub fn raise_level(&mut self, who: CharacterId, level: u32) {
        if let Some(scene) = self
            .campaign
            .scenes
            .of_mut(who)
            .filter(|scene| scene.violence < level)
        {
            scene.violence = level;
            scene.eventful = true;
            self.emit(ViolenceEvent::Raised(level));
        }
    }

    /// Raises the Violence Level, and rolls the intended deed if there is one.
    fn roll_deed(
        &mut self,
        who: CharacterId,
        level: u32,
        then: Option<Intent>,
        paid: bool,
    ) -> NextRoll {
        self.raise_level(who, level);
        let Some(
            intent @ Intent {
                deed,
                target,
                modifier,
                their_modifier,
            },
        ) = then
        else {
            return Ok(None);
        };
        if !matches!(deed, ViolentAct::Fire(_)) {
            self.break_cover(who)?;
        }
        let hidden = if deed == (ViolentAct::Torture { hidden: true }) {
            Some(self.hide_torture(target)?)
        } else {
            None
        };
        let (mine, theirs) = deed.abilities();
        let mut actor = self.test(who, mine, modifier, paid)?;
        if let ViolentAct::Fire(range) = deed {
            actor.modifiers = actor.modifiers.with_penalty(Cause::Range, range as u32);
        }
        let slack = if matches!(deed, ViolentAct::Torture { .. }) {
            BOTCH_MARGIN
        } else {
            0
        };
        let roll = match theirs {
            Some(theirs) => Roll::Versus {
                tests: [actor, self.test(target, theirs, their_modifier, false)?],
                slack,
            },
            None => Roll::Straight(actor),
        };
        let rolled = Rolled::new(roll, Consequence::Violence(intent)).involving([target]);
        Ok(Some(Rolled {
            stands_at_once: hidden.is_some(),
            hidden,
            ..rolled
        }))
    }

    /// Hides the victim's wounds and begins a secret roll for a torture. The wounds are hidden
    /// whatever the result, because even the lack of a new wound would give the result away.
    fn hide_torture(&mut self, victim: CharacterId) -> RuleResult<HiddenRollId> {
        self.get_mut(victim)?.story.wounds.secret_mut();
        let id = self.begin_secret(Secrecy::Blind, Some(victim));
        self.emit(ViolenceEvent::Hidden { id, victim });
        Ok(id)
    }

    pub fn finish_violence(
        &mut self,
        pending: &PendingRoll,
        Intent { deed, target, .. }: Intent,
    ) -> RuleResult {
        let roll = &pending.roll;
        let wounded = match (deed, roll.tests()) {
            (ViolentAct::Fire(_), _) => {
                roll.verdict().passes().then_some((target, Severity::Major))
            }
            (ViolentAct::Fight { armed }, _) => {
                let severity = if armed {
                    Severity::Major
                } else {
                    Severity::Minor
                };
                roll.failed_test()
                    .and_then(|loser| Some((loser.who?, severity)))
            }
            (ViolentAct::Torture { .. }, [actor, victim]) => {
                let result = violence::torture(
                    actor.total() - victim.total(),
                    self.get(target)?.story.stays_silent(),
                );
                let confession = result.map_or(Confession::Silence, |(confession, _)| confession);
                self.emit(ViolenceEvent::Confessed {
                    victim: target,
                    confession,
                });
                result.map(|(_, severity)| (target, severity))
            }
            _ => None,
        };
        match wounded {
            Some((who, severity)) => self.inflict(who, severity, pending.hidden.is_some())?,
            None => self.emit(ViolenceEvent::NobodyWounded),
        }
        Ok(())
    }

    pub fn wound(&mut self, who: CharacterId, severity: Severity) -> RuleResult {
        can_act::need_alive(self.campaign, who)?;
        self.emit(ViolenceEvent::Mishap);
        self.inflict(who, severity, false)
    }

    fn inflict(&mut self, who: CharacterId, severity: Severity, hidden: bool) -> RuleResult {
        if self.campaign.scenes.in_flashback(who) {
            self.emit(ViolenceEvent::HurtInFlashback(who));
            return Ok(());
        }
        self.campaign.mark_scene_eventful(who);
        let wounds = &mut self.get_mut(who)?.story.wounds;
        let result = if hidden {
            wounds.secret_mut().add(severity)
        } else {
            wounds.add(severity)
        };
        self.emit(ViolenceEvent::Wounded {
            who,
            severity,
            result,
        });
        Ok(())
    }

    pub fn last_gasp(&mut self, who: CharacterId, text: Prose) -> RuleResult {
        if !self
            .mover
            .audience
            .wounds_of(&self.campaign.as_played(self.get(who)?))
            .is_dying()
        {
            return Err(ViolenceError::NotDying(who).into());
        }
        let character = self.get_mut(who)?;
        let lost = character.story.intimacy.total();
        character.die();
        self.campaign.mark_scene_eventful(who);
        self.emit(ViolenceEvent::LastGasp { who, text, lost });
        Ok(())
    }
}
