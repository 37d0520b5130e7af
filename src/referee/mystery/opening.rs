//! A new generated case, and the NPCs that it brings with it.

use super::{MysteryEvent, MysteryFoul};
use crate::{
    campaign::investigation::{Casefile, Investigation},
    ids::{CaseId, CharacterId},
    referee::{Referee, Ruling},
    rules::{
        character::Detail,
        detective::{
            Police,
            case::{Case, Crime},
            chase::Runner,
        },
        mystery::{self, Person, PersonId, Size},
    },
    text::Prose,
};

impl Referee<'_> {
    pub fn open_mystery(&mut self, kind: Crime, size: Size, cold: bool, seed: u32) -> Ruling {
        let taken: Vec<&str> = self.campaign.cast().map(|it| it.name.as_str()).collect();
        let mystery = mystery::generate(kind, size, cold, seed.into(), &taken).map_err(|error| {
            tracing::error!(%error, "a case could not be generated");
            MysteryFoul::Unsound
        })?;
        let mut case =
            self.new_case(Case { title: mystery.title.clone(), crime: Some(kind), cold, ..Case::default() })?;
        let (id, deadline) = (case.id, case.opened + mystery.time_allowed);
        let mut investigation =
            Investigation { seed: seed.into(), size, deadline, ..Investigation::default() };
        for (who, person) in mystery.suspects() {
            let npc = self.give_sheet(person)?;
            investigation.npcs.insert(who, npc);
            case.suspects.push(Runner::Character(npc));
        }
        self.campaign.cases.insert(id, case);
        self.campaign.casefiles.insert(id, Casefile(mystery));
        self.campaign.investigations.insert(id, investigation);
        self.enlist_witnesses(id);
        self.emit(MysteryEvent::Opened(id));
        self.show_leads(id, None);
        Ok(())
    }

    /// It holds only what was drawn before the culprit was.
    fn give_sheet(&mut self, person: &Person) -> Ruling<CharacterId> {
        let (mut npc, numbers) = (self.new_character(person.name.clone(), None)?, person.numbers());
        let details = [
            (Detail::Occupation, person.occupation.as_str()),
            (Detail::Age, &person.age.to_string()),
            (Detail::Look, person.look.as_str()),
            (Detail::Address, person.address.as_str()),
            (Detail::Tell, numbers.tell.as_str()),
        ];
        npc.details.extend(details.map(|(detail, text)| (detail, Prose::clipped(text))));
        npc.detective.skills = numbers.skills.clone();
        npc.detective.police = Some(if numbers.likes_police { Police::Likes } else { Police::Dislikes });
        Ok(self.campaign.keep(npc))
    }

    /// A witness gets a sheet on reaching the board. One whose name has been taken since can still be questioned.
    pub(super) fn enlist_witnesses(&mut self, case: CaseId) {
        let Some(play) = self.campaign.in_play(case) else { return };
        let new = play.board().people.into_iter().filter(|it| play.npc(it.0).is_none());
        let new: Vec<(PersonId, Person)> = new.map(|(who, person, _)| (who, person.clone())).collect();
        for (who, person) in new {
            if let Ok(npc) = self.give_sheet(&person)
                && let Some((_, investigation)) = self.campaign.investigate(case)
            {
                investigation.npcs.insert(who, npc);
            }
        }
    }
}
