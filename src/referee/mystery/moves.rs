//! The moves that take no roll, and what every move shares: who may make one, the deadline and the clock.

use super::{MysteryEvent, MysteryFoul, Trail, in_play, investigate};
use crate::{
    campaign::investigation::InPlay,
    ids::{CaseId, CharacterId, UserId},
    referee::{Event, Referee, Ruling, able, detective::clock::ClockEvent},
    rules::{
        detective::{check::Outcome, clock::Span},
        mystery::{ClueId, Finding, Lead, PersonId, Response, Standing},
    },
};

impl Referee<'_> {
    /// Legwork takes a player's character who is free to spend an hour on it.
    pub fn need_detective(&self, who: CharacterId) -> Ruling {
        if self.get(who)?.is_npc() {
            return Err(MysteryFoul::NotADetective(who).into());
        } else if self.place().is_fighting(who) {
            return Err(MysteryFoul::InAFight(who).into());
        } else if self.place().running_pursuits().any(|it| it.role_of(who).is_some()) {
            return Err(MysteryFoul::InAChase(who).into());
        }
        able::need_free(self.campaign, who)
    }

    /// False where a roll that had to stand first used up the time.
    pub fn has_time_for_a_move(&mut self, who: CharacterId) -> Ruling<bool> {
        if self.is_too_late() {
            self.emit(MysteryEvent::TooLate);
            return Ok(false);
        }
        self.need_detective(who).map(|()| true)
    }

    fn is_too_late(&self) -> bool {
        self.campaign.mystery().is_some_and(|it| self.campaign.clock >= it.investigation.deadline)
    }

    /// Nobody, if a GM has removed them.
    pub(super) fn sheet_of(&self, case: CaseId, person: PersonId) -> Option<CharacterId> {
        self.campaign.in_play(case)?.npc(person).filter(|&npc| self.get(npc).is_ok())
    }

    /// Players never see Point of View, so this is no event.
    pub(super) fn impress(&mut self, case: CaseId, person: PersonId, by: CharacterId, goodwill: i32) {
        if let Some(npc) = self.sheet_of(case, person).and_then(|npc| self.get_mut(npc).ok()) {
            npc.detective.views.entry(by).or_default().move_by(goodwill);
        }
    }

    /// Ends a move: the clock moves, and the next leads open.
    pub(super) fn move_on(&mut self, case: CaseId, time: Span, next: Vec<Lead>) {
        self.enlist_witnesses(case);
        let lived = self.pass_time(self.campaign.clock + time);
        let Some(play) = self.campaign.in_play(case) else { return };
        if time > Span::NONE {
            self.emit(MysteryEvent::TimeSpent {
                time,
                now: self.campaign.clock,
                deadline: play.investigation.deadline,
            });
        }
        self.emit(ClockEvent::Lived(lived));
        if !self.is_too_late() {
            self.show_leads(case, Some(next));
        }
    }

    pub(super) fn show_leads(&mut self, case: CaseId, first: Option<Vec<Lead>>) {
        let Some(board) = self.campaign.in_play(case).map(InPlay::board) else { return };
        let trail = if !board.leads.is_empty() {
            Trail::Warm
        } else if board.suspects().any(|it| it.2 == Standing::Heard) {
            Trail::Blocked
        } else {
            Trail::Exhausted
        };
        self.emit(MysteryEvent::Leads { case, first, trail });
    }

    pub fn confront(&mut self, who: CharacterId, person: PersonId, clue: ClueId) -> Ruling {
        let play = in_play(self.campaign)?;
        let (case, name) = (play.case.id, play.name(Lead::Question(person)));
        let shown = play.board().clue_name(clue).cloned().unwrap_or_default();
        if let Some(npc) = self.sheet_of(case, person) {
            able::need_awake(self.campaign, npc)?;
        }
        let (mystery, investigation) = investigate(self.campaign, case)?;
        let (response, finding) = investigation
            .inquiry
            .confront(mystery, clue, person)
            .map_err(|why| MysteryFoul::Refused(why, name.clone()))?;
        let (outcome, answer) = match response {
            Response::Breaks => {
                investigation.proofs.insert(person, clue);
                (Outcome::TotalSuccess, None)
            }
            Response::Rattled(line) => (Outcome::TotalSuccess, Some(line.clone())),
            Response::Shrugs(line) => (Outcome::TotalFailure, Some(line.clone())),
        };
        investigation.last = Some(Lead::Question(person));
        let found = MysteryEvent::from(&finding);
        let Finding { time, goodwill, opened, .. } = finding;
        self.emit(MysteryEvent::Confronted { who, name, clue: shown, outcome, answer });
        self.impress(case, person, who, goodwill);
        self.discover(case, found, time, opened);
        Ok(())
    }

    /// What has been learnt cannot be unlearnt, so undo stops here.
    fn discover(&mut self, case: CaseId, found: MysteryEvent, time: Span, opened: Vec<Lead>) {
        self.emit(found);
        self.marks.is_final = true;
        self.move_on(case, time, opened);
    }

    pub fn wait_for_day_shift(&mut self, who: CharacterId) -> Ruling {
        self.need_detective(who)?;
        let (play, now) = (in_play(self.campaign)?, self.campaign.clock);
        let morning = play.next_morning(now).filter(|_| !play.investigation.inquiry.is_closed());
        let (case, morning) = (play.case.id, morning.ok_or(MysteryFoul::NoMorning)?);
        self.emit(MysteryEvent::KnocksOff(who));
        self.move_on(case, morning.since(now).unwrap_or_default(), Vec::new());
        Ok(())
    }

    pub fn read_solution(&mut self, case: CaseId, by: UserId) -> Ruling {
        if investigate(self.campaign, case)?.1.read_by.insert(by) {
            self.emit(Event::Apart(vec![MysteryEvent::SolutionRead { case, by }.into()]));
        }
        self.marks.is_final = true;
        Ok(())
    }

    pub fn hand_over_clue(&mut self, clue: ClueId) -> Ruling {
        let case = in_play(self.campaign)?.case.id;
        self.emit(MysteryEvent::HandedOver(case));
        let (mystery, investigation) = investigate(self.campaign, case)?;
        let finding = investigation.inquiry.reveal(mystery, clue);
        let (found, opened) = (MysteryEvent::from(&finding), finding.opened);
        self.discover(case, found, Span::NONE, opened);
        Ok(())
    }

    /// A clue of a GM's own has exposed someone. It gets a suspect's confession only once the solution has been read.
    pub(in crate::referee) fn break_lie(&mut self, case: CaseId, npc: CharacterId) {
        if let Some((mystery, investigation)) = self.campaign.investigate(case)
            && let Some((&person, _)) = investigation.npcs.iter().find(|it| *it.1 == npc)
            && !investigation.read_by.is_empty()
            && !investigation.inquiry.is_closed()
        {
            let finding = investigation.inquiry.break_lie(mystery, person);
            let (found, opened) = (MysteryEvent::from(&finding), finding.opened);
            self.discover(case, found, Span::NONE, opened);
        }
    }
}
