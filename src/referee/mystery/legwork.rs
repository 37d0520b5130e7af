//! Searching and questioning, and the hours that they take.

use super::{MysteryEvent, MysteryFoul, in_play};
use crate::{
    campaign::{
        decision::{Decision, Stake},
        investigation::Legwork,
    },
    ids::CharacterId,
    referee::{Event, Referee, Ruling, able, decision::Rolled, handful::RollOptions},
    rules::{
        detective::{
            clock::{Shift, Span},
            knack::{Knack, Knacks},
            point_of_view::Lever,
            throw::Throw,
        },
        dice::Face,
        mystery::{Approach, Check, Effort, Finding, Inquiry, Lead, Mystery, PersonId, PlaceId},
        trial::Trial,
    },
    text::vocabulary::Vocabulary,
};

const ACROSS_TOWN: Span = Span::minutes(15);

const SIXES_FOR_SIGHT: usize = 3;

impl Referee<'_> {
    pub fn search(&mut self, who: CharacterId, place: PlaceId, options: &RollOptions) -> Ruling {
        let (play, lead) = (in_play(self.campaign)?, Lead::Search(place));
        let check = play.investigation.inquiry.search_check(play.mystery, place);
        let check = check.map_err(|why| MysteryFoul::Refused(why, play.name(lead)))?;
        self.follow(who, Legwork { case: play.case.id, lead, approach: Approach::default() }, check, options)
    }

    /// With no approach, by their best skill.
    pub fn question(
        &mut self,
        who: CharacterId,
        person: PersonId,
        approach: Option<Approach>,
        options: &RollOptions,
    ) -> Ruling {
        let (play, sheet) = (in_play(self.campaign)?, &self.get(who)?.detective);
        let best = Approach::ALL.iter().rev().copied().max_by_key(|it| sheet.dice(it.skill()));
        let (approach, lead) = (approach.or(best).unwrap_or_default(), Lead::Question(person));
        let (case, has_badge) = (play.case.id, !sheet.private_investigator);
        let check = play.investigation.inquiry.question_check(play.mystery, person, approach);
        let mut check = check.map_err(|why| MysteryFoul::Refused(why, play.name(lead)))?;
        if let Some(npc) = self.sheet_of(case, person) {
            able::need_awake(self.campaign, npc)?;
            let sheet = &mut self.get_mut(npc)?.detective;
            if let Some(feeling) = sheet.police.filter(|_| has_badge) {
                sheet.views.entry(who).or_default().learn_police(feeling);
            }
            if check.skill.is_social() {
                check.difficulty = sheet.view_of(who).sway(check.difficulty, Lever::Level);
            }
        }
        self.follow(who, Legwork { case, lead, approach }, check, options)
    }

    fn follow(&mut self, who: CharacterId, legwork: Legwork, check: Check, options: &RollOptions) -> Ruling {
        self.need_peace(who)?;
        let (lead, shift) = (legwork.lead, Shift::at(self.campaign.clock));
        self.emit(MysteryEvent::Follows { who, lead, name: in_play(self.campaign)?.name(lead) });
        let now = check.during(shift, matches!(lead, Lead::Question(_)));
        if now != check {
            self.emit(MysteryEvent::HarderShift(shift));
        }
        let throw = self.throw(who, now.skill, options)?;
        // On a pass a Detective Die would buy only minutes, which is not worth stopping play for each time.
        let could_help =
            |knack: Knack| knack.skill() == now.skill && matches!(knack, Knack::ColdRead | Knack::Hunch);
        let has_knack = self.get(who)?.detective.knacks.ready().any(could_help);
        let foregone = throw.outcome(now.difficulty).passes() && !has_knack;
        self.resolve(Rolled {
            foregone,
            ..Rolled::new(Trial::Check(throw, now.difficulty), Stake::Legwork(legwork))
        })
    }

    pub(in crate::referee) fn finish_legwork(
        &mut self,
        decision: &Decision,
        who: CharacterId,
        legwork: &Legwork,
    ) -> Ruling {
        let Trial::Check(throw, difficulty) = &decision.trial else { return Ok(()) };
        let Legwork { case, lead, approach } = *legwork;
        let effort = Effort::new(throw.outcome(*difficulty), throw.successes(*difficulty));
        let knacks = self.get(who)?.detective.knacks.clone();
        let is_open = self.campaign.mystery().is_some_and(|it| it.case.id == case);
        let Some((mystery, investigation)) = self.campaign.investigate(case).filter(|_| is_open) else {
            self.emit(MysteryEvent::ClosedSince);
            return Ok(());
        };
        let inquiry = &mut investigation.inquiry;
        let finding = match lead {
            Lead::Search(place) => inquiry.search(mystery, place, effort),
            Lead::Question(person) => inquiry.question(mystery, person, approach, effort),
        };
        let Ok(mut finding) = finding else {
            self.emit(MysteryEvent::Forestalled);
            return Ok(());
        };
        let mut events = Vec::new();
        if effort == Effort::Miss {
            events.push(MysteryEvent::SlowGoing(lead));
        }
        events.push(MysteryEvent::from(&finding));
        if let Lead::Search(place) = lead
            && effort != Effort::Miss
            && let Some((knack, extra)) = look_closer(inquiry, mystery, place, &knacks, throw)
        {
            events.extend([MysteryEvent::TurnsUpMore(knack), MysteryEvent::from(&extra)]);
            finding.more &= inquiry.board(mystery).leads.contains(&lead);
            finding.opened.extend(extra.opened);
        }
        let Finding { more, mut time, goodwill, opened, .. } = finding;
        if more {
            events.push(MysteryEvent::MoreHere);
        }
        let travels = investigation.last.replace(lead) != Some(lead);
        if travels && knacks.has(Knack::CitySleuth) {
            events.push(MysteryEvent::Shortcut);
        } else if travels {
            time = time + ACROSS_TOWN;
        }
        self.events.extend(events.into_iter().map(Event::from));
        if let Lead::Question(person) = lead {
            self.impress(case, person, who, goodwill);
        }
        self.marks.is_final = true;
        self.move_on(case, time, [vec![lead], opened].concat());
        Ok(())
    }
}

/// What an ability adds to a search that passed.
fn look_closer<'a>(
    inquiry: &mut Inquiry,
    mystery: &'a Mystery,
    place: PlaceId,
    knacks: &Knacks,
    throw: &Throw,
) -> Option<(Knack, Finding<'a>)> {
    let uses = |knack: Knack| knacks.has(knack) && throw.skill == Some(knack.skill());
    let sixes = throw.faces.iter().filter(|&&face| face == Face::SIX).count();
    let extra = if uses(Knack::OneDetail) {
        (Knack::OneDetail, inquiry.strip(mystery, place))
    } else if uses(Knack::DetectivesSight) && sixes >= SIXES_FOR_SIGHT {
        (Knack::DetectivesSight, inquiry.glimpse(mystery, place))
    } else {
        return None;
    };
    Some(extra).filter(|(_, found)| !found.clues.is_empty())
}
