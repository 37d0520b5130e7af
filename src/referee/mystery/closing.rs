//! How a generated case ends: the deadline, the truth, and what it does for careers.

use super::{MysteryEvent, investigate};
use crate::{
    campaign::{investigation::Investigation, secrets::Audience},
    ids::CaseId,
    referee::{Event, Referee, Ruling},
    rules::{
        detective::{case::Ending, money::Money},
        mystery::Size,
    },
};

/// `proved` is whether the clues found left nobody else.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Upshot {
    /// The wrong name, or none in time.
    Unsolved,
    Taken {
        proved: bool,
    },
    Gone {
        proved: bool,
    },
    Dead,
}

impl Upshot {
    fn ending(self) -> Ending {
        if matches!(self, Self::Unsolved | Self::Gone { proved: false }) {
            Ending::Failed
        } else {
            Ending::Solved
        }
    }

    fn bonus(self, size: Size) -> Money {
        Money::dollars(match size {
            _ if self != (Self::Taken { proved: true }) => 0,
            Size::Short => 10,
            Size::Evening => 25,
            Size::Long => 50,
        })
    }
}

impl Referee<'_> {
    /// The case's own move, after anyone else's.
    pub fn follow_up(&mut self) -> Ruling {
        for case in self.campaign.casefiles.keys().copied().collect::<Vec<_>>() {
            let Some(play) = self.campaign.in_play(case) else {
                self.campaign.casefiles.remove(&case);
                continue;
            };
            if !play.case.is_open() {
                self.tell_truth(case);
            } else if let Some(arrest) = play.investigation.arrest.clone() {
                self.play_culprit(case, arrest)?;
            } else if self.campaign.clock >= play.investigation.deadline {
                self.emit(Event::Apart(vec![MysteryEvent::TimeRanOut(case).into()]));
                self.close_mystery(case, Upshot::Unsolved)?;
            }
        }
        Ok(())
    }

    pub(super) fn close_mystery(&mut self, case: CaseId, upshot: Upshot) -> Ruling {
        let size = investigate(self.campaign, case)?.1.size;
        self.tell_truth(case);
        self.grouped(Event::Apart, |referee| {
            referee.emit(MysteryEvent::Reckoned(upshot));
            referee.close_case(case, upshot.ending(), upshot.bonus(size))?;
            let own = referee.mover.user.and_then(|user| referee.campaign.active_character(user));
            if let Some(hurt) = own.filter(|it| it.is_unconscious()) {
                referee.emit(MysteryEvent::OutCold(hurt.id));
            }
            referee.emit(MysteryEvent::Over(size));
            Ok(())
        })
    }

    /// Keeps the truth, and drops the rest of the case.
    fn tell_truth(&mut self, case: CaseId) {
        if let Some((_, investigation)) = self.campaign.investigate(case) {
            investigation.inquiry.close();
        }
        let Some(play) = self.campaign.in_play(case) else { return };
        let Investigation { seed, size, deadline, arrest, .. } = play.investigation.clone();
        let truth = play.truth(Audience::Everyone);
        let mut kept = Investigation { seed, size, deadline, truth, ..Investigation::default() };
        kept.inquiry.close();
        if let Some(arrest) = arrest {
            self.disperse(&arrest);
        }
        self.campaign.investigations.insert(case, kept);
        self.campaign.casefiles.remove(&case);
        self.marks.is_final = true;
        self.emit(Event::Apart(vec![MysteryEvent::TruthTold(case).into()]));
    }
}
