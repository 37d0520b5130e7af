//! This module rolls a detective's searches and questioning, and works out the clues that they find
//! and the time that they take.

use super::{CaseError, CaseEvent};
use crate::{
    campaign::case::LeadAttempt,
    ids::PlaceId,
    referee::prelude::*,
    rules::{
        case::{Approach, Ask, ClueOrigin, Effort, effort::TRAVEL_TIME},
        detective::{clock::Shift, knack::Knacks, point_of_view::DifficultyPart},
        dice::Face,
    },
};

/// The Detective's Sight knack needs this many sixes on a Locate roll.
const SIXES_FOR_SIGHT: usize = 3;

fn shifted(difficulty: Difficulty, levels: i32) -> Difficulty {
    Difficulty::nearest(
        difficulty.level().saturating_add_signed(levels),
        difficulty.number(),
    )
}

impl Referee<'_> {
    /// Rolls to search a place or question a person. If `approach` is `None`, the detective
    /// questions with the approach for which they have the most dice.
    pub fn follow_lead(
        &mut self,
        who: CharacterId,
        case: CaseId,
        ask: Ask,
        approach: Option<Approach>,
        options: &RollOptions,
    ) -> RuleResult {
        let board = self.active_case(case)?;
        let sheet = &self.get(who)?.detective;
        let Case {
            script, progress, ..
        } = board.case;
        if !board.case.has_legwork_left() {
            return Err(CaseError::NoLegworkLeft.into());
        } else if !progress.is_open(script, &ask) {
            return Err(CaseError::Exhausted(board.name(ask.lead)).into());
        }
        let best = Approach::ALL
            .iter()
            .rev()
            .copied()
            .max_by_key(|it| sheet.dice(it.skill()));
        let approach = approach.or(best).unwrap_or_default();
        let usual = self.campaign.settings.difficulty;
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
                    npc.map(|it| it.id),
                )
            }
        };
        let mut difficulty = shifted(
            set.unwrap_or(usual),
            i32::from(script.cold) - i32::from(is_soft),
        );
        let is_generated = board.case.size().is_some();
        let has_badge = !sheet.private_investigator;
        if let Some(npc) = npc {
            can_act::need_awake(self.campaign, npc)?;
            let sheet = &mut self.get_mut(npc)?.detective;
            if let Some(feeling) = sheet.police.filter(|_| has_badge) {
                sheet.views.entry(who).or_default().learn_police(feeling);
            }
            if skill.is_social() {
                difficulty = sheet.view_of(who).adjust(difficulty, DifficultyPart::Level);
            }
        }
        self.need_no_fight(who)?;
        self.emit(CaseEvent::Follows {
            who,
            case,
            ask: ask.clone(),
        });
        // People are harder to talk to once the day shift ends, and places harder to search in the
        // dark.
        let shift = Shift::at(self.campaign.clock);
        if shift == Shift::Night || (shift == Shift::Swing && matches!(ask.lead, Lead::Question(_)))
        {
            difficulty = shifted(difficulty, 1);
            self.emit(CaseEvent::HarderShift(shift));
        }
        let throw = self.throw(who, skill, options)?;
        // A pass in a generated case stands at once unless a knack could improve it. A Detective
        // Die would save only minutes, which is not worth stopping play for.
        let could_help = |knack: Knack| {
            knack.skill() == skill && matches!(knack, Knack::ColdRead | Knack::Hunch)
        };
        let has_knack = self.get(who)?.detective.knacks.ready().any(could_help);
        let foregone = is_generated && throw.outcome(difficulty).passes() && !has_knack;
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
        let ask = legwork.ask();
        let outcome = throw.outcome(*difficulty);
        if !self
            .board(id)
            .is_ok_and(|it| it.case.is_open() && it.case.arrest.is_none())
        {
            self.emit(CaseEvent::ClosedSince);
            return Ok(());
        }
        let effort = Effort::new(outcome, throw.successes(*difficulty));
        let knacks = self.get(who)?.detective.knacks.clone();
        let Case {
            script, progress, ..
        } = self.case_mut(id)?;
        let mut events = Vec::from_iter(
            (!progress.visited.contains(&ask.lead)).then_some(CaseEvent::Met(id, ask.lead)),
        );
        let finding = progress.follow(script, &ask, outcome);
        let mut next = finding.opened.clone();
        if finding.clues.is_empty() && (events.is_empty() || matches!(ask.lead, Lead::Search(_))) {
            events.push(CaseEvent::NothingFound);
        }
        events.push(CaseEvent::Found(id, finding));
        let case = self.case_mut(id)?;
        if let Lead::Search(place) = ask.lead
            && outcome.passes()
            && let Some((knack, clues)) = knack_clues(case, place, &knacks, throw)
        {
            let extra = case.progress.learn(&case.script, &clues);
            next.extend(&extra.opened);
            events.extend([CaseEvent::TurnsUpMore(knack), CaseEvent::Found(id, extra)]);
        }
        if case.progress.is_open(&case.script, &ask) {
            events.push(CaseEvent::MoreHere);
        }
        let mut time =
            effort.time(matches!(ask.lead, Lead::Question(_)).then_some(legwork.approach));
        match case.progress.on_the_job.get(&who) {
            Some((last, _)) if *last == ask.lead => {}
            _ if knacks.has(Knack::CitySleuth) => events.push(CaseEvent::Shortcut),
            _ => time = time + TRAVEL_TIME,
        }
        events.into_iter().for_each(|event| self.emit(event));
        if let Lead::Question(person) = ask.lead {
            self.add_goodwill(id, person, who, effort.goodwill(legwork.approach));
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
        |(_, it)| matches!(it.lead(), Some(lead @ Lead::Search(_)) if progress.knows(script, lead)),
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
