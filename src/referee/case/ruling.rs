//! This module decides whether a move in a case is made at once or waits for a GM, and carries out
//! the GM's decision.

use super::{CaseError, Confronted, WrongEvidence};
use crate::{
    campaign::{
        ruling::{MOST_RULINGS_EACH, Request, Ruling},
        settings::Rulings,
    },
    ids::RulingId,
    referee::{can_act::Expense, dice_pool::DicePool, prelude::*},
    rules::{case::Inducement, detective::clock::Span},
};

#[derive(Clone, Debug, PartialEq)]
pub enum RulingEvent {
    Asked(RulingId),
    /// Undo has brought this ruling back, so it waits again.
    Reopened(RulingId),
    Withdrawn(Ruling),
    /// The GM has let the move go ahead. The events that follow say what came of it.
    Allowed(Ruling),
    /// The GM has turned the move down, perhaps with a line of their own.
    Declined(Ruling, Option<Prose>),
}

/// This is what a GM decides about a move.
#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    /// The move is made as usual, or at this difficulty.
    Allow(Option<Difficulty>),
    /// The move succeeds with no roll.
    Tell,
    Decline(Option<Prose>),
    /// The detectives learn of these clues and leads.
    Reveal(Vec<ClueId>, Vec<Lead>),
}

impl Referee<'_> {
    /// Makes a move in a case, or stores it for the GM to rule on. A GM's own move never waits.
    pub fn attempt(
        &mut self,
        who: CharacterId,
        case: CaseId,
        request: Request,
        words: Option<Prose>,
    ) -> RuleResult {
        let board = self.active_case(case)?;
        let Case {
            script, progress, ..
        } = board.case;
        let has_gm = self.campaign.gm_runs(board.case);
        let locked = request.lead().filter(|&it| {
            progress.is_locked(script, it) && !matches!(request, Request::Accusation(..))
        });
        let rules_on_all = self.campaign.settings.rulings == Rulings::Gm;
        let is_for_the_gm = locked.is_some()
            || match &request {
                Request::Legwork(it) => {
                    rules_on_all
                        || matches!(
                            it.inducement,
                            Some(Inducement::Threat(_) | Inducement::Favour(_))
                        )
                }
                Request::Evidence(..) => false,
                Request::Accusation(..) => rules_on_all,
                Request::OffScript(..) => true,
            };
        let is_by_a_gm = self
            .mover
            .user
            .is_some_and(|it| self.campaign.rights.gms.contains(&it));
        let waits =
            has_gm && is_for_the_gm && (!is_by_a_gm || matches!(request, Request::OffScript(..)));
        if let Some(lead) = locked.filter(|_| !has_gm) {
            let key = script
                .keys_to(lead)
                .into_iter()
                .flatten()
                .flatten()
                .find_map(|it| script.clues.get(it)?.source);
            return Err(CaseError::Locked {
                name: board.name(lead),
                key,
            }
            .into());
        }
        if let Request::Legwork(legwork) = &request {
            if !board.case.has_legwork_left() {
                return Err(CaseError::NoLegworkLeft.into());
            // A move that waits is never refused as pointless, since that would show what is left.
            } else if !waits && !progress.is_open(script, &legwork.ask) {
                return Err(CaseError::Exhausted(board.name(legwork.ask.lead)).into());
            } else if let Some(Inducement::Bribe(amount)) = legwork.inducement {
                can_act::need_money(self.campaign, who, amount, Expense::Spending)?;
            }
        }
        let ruling = Ruling {
            channel: self.mover.channel,
            case,
            who,
            request,
            words,
        };
        if waits {
            self.ask_the_gm(ruling)
        } else {
            self.carry_out(&ruling, None)
        }
    }

    fn ask_the_gm(&mut self, ruling: Ruling) -> RuleResult {
        let theirs = Vec::from_iter(
            self.campaign
                .rulings
                .values()
                .filter(|it| it.who == ruling.who),
        );
        if theirs
            .iter()
            .any(|it| it.case == ruling.case && it.request == ruling.request)
        {
            return Err(CaseError::AskedAlready.into());
        } else if theirs.len() >= MOST_RULINGS_EACH || self.campaign.rulings.is_full() {
            return Err(CaseError::TooManyRulings.into());
        }
        // A roll with too many dice is refused now, while the player is here to correct it.
        if let Request::Legwork(legwork) = &ruling.request {
            let (_, skill, _) = Self::check_for(self.campaign, ruling.who, ruling.case, legwork)?;
            DicePool::of(
                self.campaign,
                self.get(ruling.who)?,
                skill,
                &RollOptions {
                    fewer: legwork.fewer,
                    ..RollOptions::default()
                },
            )?;
        }
        let id = self.campaign.new_id();
        self.campaign.rulings.insert(id, ruling);
        self.emit(RulingEvent::Asked(id));
        Ok(())
    }

    fn carry_out(
        &mut self,
        &Ruling {
            who,
            case,
            ref request,
            ..
        }: &Ruling,
        difficulty: Option<Difficulty>,
    ) -> RuleResult {
        match *request {
            Request::Legwork(ref legwork) => self.roll_legwork(who, case, legwork, difficulty),
            Request::Evidence(liar, ref shown) => {
                self.confront(who, case, Confronted::Person(liar), shown)
            }
            Request::Accusation(person, ref cited) => self.accuse(who, case, person, cited),
            Request::OffScript(..) => Err(CaseError::RulingOver.into()),
        }
    }

    fn take_ruling(&mut self, id: RulingId) -> RuleResult<Ruling> {
        Ok(self
            .campaign
            .rulings
            .remove(&id)
            .ok_or(CaseError::RulingOver)?)
    }

    pub fn withdraw(&mut self, id: RulingId) -> RuleResult {
        let ruling = self.take_ruling(id)?;
        self.emit(RulingEvent::Withdrawn(ruling));
        Ok(())
    }

    /// Carries out a GM's decision. The mover must be in the channel where the move was made.
    pub fn rule(&mut self, id: RulingId, decision: Decision) -> RuleResult {
        let ruling = self.take_ruling(id)?;
        let Ruling { who, case, .. } = ruling;
        // Only a GM may take a GM's decision back.
        self.marks.reveals = true;
        if matches!(decision, Decision::Allow(_) | Decision::Tell) {
            self.settle_for(who)?;
            self.need_detective(who)?;
        }
        self.emit(match &decision {
            Decision::Decline(line) => RulingEvent::Declined(ruling.clone(), line.clone()),
            _ => RulingEvent::Allowed(ruling.clone()),
        });
        match (decision, &ruling.request) {
            (Decision::Decline(_), _) => Ok(()),
            (Decision::Reveal(clues, leads), _) => self.reveal_findings(case, &clues, &leads),
            (Decision::Tell, Request::Legwork(legwork)) => self.waive_roll(who, case, legwork),
            (Decision::Tell, &Request::Evidence(liar, ref shown)) => self.overrule(WrongEvidence {
                case,
                who,
                liar,
                shown: shown.clone(),
                took: Span::NONE,
            }),
            (Decision::Tell, _) => self.carry_out(&ruling, None),
            (Decision::Allow(difficulty), _) => self.carry_out(&ruling, difficulty),
        }
    }
}
