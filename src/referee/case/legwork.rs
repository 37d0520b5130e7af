//! This module rolls a detective's searches and questioning, and works out the clues that they find
//! and the time that they take.

use super::{CaseError, CaseEvent};
use crate::{
    campaign::{case::LeadAttempt, ruling::Legwork},
    ids::PlaceId,
    referee::{can_act::Expense, prelude::*},
    rules::{
        case::{
            Approach, ClueOrigin, Effort, Finding, Inducement, Note, RequiredRoll,
            effort::{THREAT_GOODWILL, TRAVEL_TIME},
            method::{self, Move},
        },
        detective::{check::Outcome, clock::Shift, knack::Knacks, point_of_view::DifficultyPart},
        dice::Face,
    },
};

/// The Detective's Sight knack needs this many sixes on a Locate roll.
const SIXES_FOR_SIGHT: usize = 3;

/// This is what came of one search or one question.
#[derive(Clone, Debug, PartialEq)]
pub struct VisitResult {
    pub case: CaseId,
    pub lead: Lead,
    pub is_first: bool,
    pub outcome: Outcome,
    pub finding: Finding,
    /// This knack found these of the clues.
    pub by_knack: Option<(Knack, Vec<ClueId>)>,
    /// The lead still has something that a better roll would find.
    pub has_more: bool,
    /// The bot suggests this move when a Total Success has found nothing useful.
    pub pointer: Option<Move>,
}

fn shifted(difficulty: Difficulty, levels: i32) -> Difficulty {
    Difficulty::nearest(
        difficulty.level().saturating_add_signed(levels),
        difficulty.number(),
    )
}

/// Returns the shift if it makes a move at this lead one Level harder. People are harder to talk to
/// once the day shift ends, and places harder to search in the dark.
fn harder_shift(now: Time, lead: Lead) -> Option<Shift> {
    Some(Shift::at(now)).filter(|&it| {
        it == Shift::Night || (it == Shift::Swing && matches!(lead, Lead::Question(_)))
    })
}

impl Referee<'_> {
    /// Returns the check that a search or a question calls for, with the approach that it uses.
    pub fn check_for(
        campaign: &Campaign,
        who: CharacterId,
        case: CaseId,
        legwork: &Legwork,
    ) -> RuleResult<(Approach, Skill, Difficulty)> {
        let board = campaign.public_view(case).ok_or(CaseError::Closed)?;
        let sheet = &campaign.get(who)?.detective;
        let script = &board.case.script;
        let Legwork {
            ask,
            approach,
            inducement,
            ..
        } = legwork;
        let approach = approach
            .or(matches!(inducement, Some(Inducement::Threat(_))).then_some(Approach::Intimidate));
        let best = Approach::ALL
            .iter()
            .rev()
            .copied()
            .max_by_key(|it| sheet.dice(it.skill()));
        let approach = approach.or(best).unwrap_or_default();
        let usual = campaign.settings.difficulty;
        let (skill, set, is_soft, npc) = match ask.lead {
            Lead::Search(place) => {
                let place = script.places.get(&place).ok_or(CaseError::Closed)?;
                (
                    place.skill.unwrap_or(Skill::Locate),
                    place.difficulty,
                    false,
                    None,
                )
            }
            Lead::Question(id) => {
                let person = script.people.get(&id).ok_or(CaseError::Closed)?;
                let npc = board.sheet(id);
                let set = npc
                    .and_then(|it| it.detective.difficulty)
                    .or(person.difficulty);
                (
                    approach.skill(),
                    set,
                    person.soft_spot == Some(approach),
                    npc,
                )
            }
        };
        let mut difficulty = shifted(
            set.unwrap_or(usual),
            i32::from(script.cold) - i32::from(is_soft) - i32::from(inducement.is_some()),
        );
        if let Some(npc) = npc.filter(|_| skill.is_social()) {
            let mut view = npc.detective.view_of(who);
            if let Some(feeling) = npc.detective.police.filter(|_| !sheet.private_investigator) {
                view.learn_police(feeling);
            }
            difficulty = view.adjust(difficulty, DifficultyPart::Level);
        }
        Ok((
            approach,
            skill,
            shifted(
                difficulty,
                i32::from(harder_shift(campaign.clock, ask.lead).is_some()),
            ),
        ))
    }

    /// Starts a search or a question. It checks that the move can be made, and pays for any inducement.
    fn begin_legwork(
        &mut self,
        who: CharacterId,
        case: CaseId,
        Legwork {
            ask, inducement, ..
        }: &Legwork,
    ) -> RuleResult {
        let board = self.active_case(case)?;
        let npc = if let Lead::Question(person) = ask.lead {
            board.sheet(person).map(|it| it.id)
        } else {
            None
        };
        let name = board.name(ask.lead);
        let detective = self.get(who)?.clone();
        if let Some(npc) = npc {
            can_act::need_awake(self.campaign, npc)?;
            let sheet = &mut self.get_mut(npc)?.detective;
            if let Some(feeling) = sheet
                .police
                .filter(|_| !detective.detective.private_investigator)
            {
                sheet.views.entry(who).or_default().learn_police(feeling);
            }
        }
        self.need_no_fight(who)?;
        self.emit(CaseEvent::Follows {
            who,
            case,
            ask: ask.clone(),
        });
        let (Some(inducement), Lead::Question(person)) = (inducement, ask.lead) else {
            return Ok(());
        };
        match *inducement {
            Inducement::Bribe(amount) => {
                can_act::need_money(self.campaign, who, amount, Expense::Spending)?;
                self.add_money(who, -amount, "a bribe")?;
                npc.map(|npc| self.add_money(npc, amount, "a bribe"))
                    .transpose()?;
            }
            Inducement::Threat(_) => self.add_goodwill(case, person, who, THREAT_GOODWILL),
            Inducement::Favour(ref favour) => {
                let text = Phrase::clipped(&format!(
                    "{} owes {}: {}",
                    detective.name.as_str(),
                    name.as_str(),
                    favour.as_str()
                ));
                let note = Note {
                    by: detective.player,
                    text,
                    made_in: self.campaign.private_place(self.mover.channel),
                };
                let notes = &mut self.case_mut(case)?.notes;
                if !notes.is_full() {
                    notes.push(note);
                }
            }
        }
        let balance = self.get(who)?.detective.wallet.balance;
        self.emit(CaseEvent::Induces {
            who,
            inducement: inducement.clone(),
            balance,
        });
        Ok(())
    }

    /// Gives a detective all that a search or a question could find, with no roll.
    pub(super) fn waive_roll(
        &mut self,
        who: CharacterId,
        case: CaseId,
        legwork: &Legwork,
    ) -> RuleResult {
        let (approach, ..) = Self::check_for(self.campaign, who, case, legwork)?;
        self.begin_legwork(who, case, legwork)?;
        let attempt = LeadAttempt {
            case,
            lead: legwork.ask.lead,
            approach,
            topic: legwork.ask.topic.clone(),
        };
        self.visit(who, &attempt, (Outcome::TotalSuccess, Effort::Good), None)
    }

    /// Rolls to search a place or question a person. A difficulty that a GM has `set` replaces the
    /// usual one, with all its adjustments.
    pub(super) fn roll_legwork(
        &mut self,
        who: CharacterId,
        case: CaseId,
        legwork: &Legwork,
        set: Option<Difficulty>,
    ) -> RuleResult {
        let (approach, skill, usual) = Self::check_for(self.campaign, who, case, legwork)?;
        let difficulty = set.unwrap_or(usual);
        let rewards_every_die = self
            .board(case)?
            .case
            .script
            .clues
            .values()
            .any(|it| it.needs == RequiredRoll::TotalSuccess);
        let ask = legwork.ask.clone();
        self.begin_legwork(who, case, legwork)?;
        if let Some(shift) = harder_shift(self.campaign.clock, ask.lead).filter(|_| set.is_none()) {
            self.emit(CaseEvent::HarderShift(shift));
        }
        let options = &RollOptions {
            modifier: legwork.modifier,
            fewer: legwork.fewer,
            ..RollOptions::default()
        };
        let throw = self.throw(who, skill, options)?;
        // A pass stands at once unless a knack could improve it, or the case has a clue that needs a
        // Total Success. A Detective Die would save only minutes, which is not worth stopping play for.
        let could_help = |knack: Knack| {
            knack.skill() == skill && matches!(knack, Knack::ColdRead | Knack::Hunch)
        };
        let has_knack = self.get(who)?.detective.knacks.ready().any(could_help);
        let foregone = !rewards_every_die && throw.outcome(difficulty).passes() && !has_knack;
        let legwork = LeadAttempt {
            case,
            lead: ask.lead,
            approach,
            topic: ask.topic,
        };
        self.resolve(Rolled {
            stands_at_once: foregone,
            ..Rolled::new(
                Roll::Check(throw, difficulty),
                Consequence::Legwork(legwork),
            )
        })
    }

    /// Applies the consequences of a search or a questioning whose roll stands.
    pub fn finish_legwork(
        &mut self,
        pending: &PendingRoll,
        who: CharacterId,
        legwork: &LeadAttempt,
    ) -> RuleResult {
        let Roll::Check(throw, difficulty) = &pending.roll else {
            return Ok(());
        };
        let id = legwork.case;
        let outcome = throw.outcome(*difficulty);
        if !self
            .board(id)
            .is_ok_and(|it| it.case.is_open() && it.case.arrest.is_none())
        {
            self.emit(CaseEvent::ClosedSince);
            return Ok(());
        }
        let effort = Effort::new(outcome, throw.successes(*difficulty));
        self.visit(who, legwork, (outcome, effort), Some(throw))
    }

    /// Finds what a visit to a lead earns, and spends the time that it takes.
    fn visit(
        &mut self,
        who: CharacterId,
        legwork: &LeadAttempt,
        (outcome, effort): (Outcome, Effort),
        throw: Option<&Throw>,
    ) -> RuleResult {
        let id = legwork.case;
        let ask = legwork.ask();
        let knacks = self.get(who)?.detective.knacks.clone();
        let Case {
            script, progress, ..
        } = self.case_mut(id)?;
        let is_first = !progress.visited.contains(&ask.lead);
        let mut finding = progress.follow(script, &ask, outcome);
        let is_sealed = self.campaign.is_sealed(self.board(id)?.case);
        let case = self.case_mut(id)?;
        let by_knack = match (ask.lead, throw) {
            (Lead::Search(place), Some(throw)) if outcome.passes() => {
                knack_clues(case, place, &knacks, throw)
            }
            _ => None,
        };
        let Case {
            script, progress, ..
        } = case;
        let extra = progress.learn(script, by_knack.as_ref().map_or(&[], |it| &it.1));
        finding.clues.extend(extra.clues);
        finding.opened.extend(extra.opened);
        finding.unlocked.extend(extra.unlocked);

        let tells_something = |id: &ClueId| {
            script.night.is_none()
                || script
                    .clues
                    .get(id)
                    .is_some_and(|it| !it.facts.is_empty() || !it.leads_to.is_empty())
                || script
                    .night
                    .iter()
                    .any(|it| it.gossip.values().any(|it| it == id))
        };
        let is_owed_more = is_sealed
            && outcome == Outcome::TotalSuccess
            && !finding.clues.iter().any(tells_something);
        let pointer = is_owed_more
            .then(|| method::next(script, progress))
            .flatten()
            .filter(|it| it.lead().is_some());
        let next = pointer
            .iter()
            .filter_map(Move::lead)
            .chain(finding.unlocked.iter().chain(&finding.opened).copied())
            .collect();
        let has_more = progress.is_open(script, &ask);
        let has_moved = progress
            .on_the_job
            .get(&who)
            .is_none_or(|(last, _)| *last != ask.lead);
        self.raise_topic(id, &pointer)?;
        self.emit(CaseEvent::Visited(VisitResult {
            case: id,
            lead: ask.lead,
            is_first,
            outcome,
            finding,
            by_knack,
            has_more,
            pointer,
        }));

        let mut time =
            effort.time(matches!(ask.lead, Lead::Question(_)).then_some(legwork.approach));
        if has_moved && knacks.has(Knack::CitySleuth) {
            self.emit(CaseEvent::Shortcut);
        } else if has_moved {
            time = time + TRAVEL_TIME;
        }
        if let Lead::Question(person) = ask.lead {
            let goodwill = effort.goodwill(legwork.approach);
            self.add_goodwill(id, person, who, goodwill);
            self.emit(CaseEvent::Goodwill(goodwill));
        }
        self.note_discovery(id)?;
        self.spend_time(id, who, ask.lead, time, next)
    }
}

/// Returns the knack that finds extra clues in a successful search, and those clues.
fn knack_clues(
    Case {
        script, progress, ..
    }: &Case,
    place: PlaceId,
    knacks: &Knacks,
    throw: &Throw,
) -> Option<(Knack, Vec<ClueId>)> {
    let uses = |knack: Knack| knacks.has(knack) && throw.skill == Some(knack.skill());
    let sixes = throw
        .faces
        .iter()
        .filter(|&&face| face == Face::SIX)
        .count();
    let here = script
        .clues
        .iter()
        .filter(|(id, it)| !progress.has(**id) && it.source == Some(ClueOrigin::At(place)))
        .map(|(&id, _)| id);
    let elsewhere = progress.findable(script).filter(
        |(_, it)| matches!(it.lead(), Some(lead @ Lead::Search(_)) if progress.knows(script, lead) && !progress.is_locked(script, lead)),
    );
    let (knack, clues) = if uses(Knack::OneDetail) {
        (Knack::OneDetail, Vec::from_iter(here))
    } else if uses(Knack::DetectivesSight) && sixes >= SIXES_FOR_SIGHT {
        (
            Knack::DetectivesSight,
            here.chain(elsewhere.map(|(id, _)| id)).take(1).collect(),
        )
    } else {
        return None;
    };
    (!clues.is_empty()).then_some((knack, clues))
}
