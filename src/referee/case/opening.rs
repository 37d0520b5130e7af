//! This module drafts, generates and opens cases, and creates NPC sheets for the people in them.

use std::collections::BTreeSet;

use super::{CaseError, CaseEvent};
use crate::{
    campaign::MOST_CASES,
    ids::PersonId,
    referee::{cast, prelude::*},
    rules::{
        case::{Ending, GENERATED_KEPT, Origin, Person, Script},
        character::{Detail, Presence},
        detective::clock::Shift,
        mystery::{self, CaseOptions, City},
    },
    text::{Text, names::identity},
};

impl Referee<'_> {
    /// Replaces a case with an edited copy, and drops whatever refers to parts that it has lost.
    pub fn save_case(&mut self, mut case: Case) {
        let id = case.id;
        case.progress.drop_missing(&case.script);
        case.accusation
            .take_if(|it| !case.script.people.contains_key(&it.who));
        self.campaign.cases.insert(id, case);
        self.campaign.forget_finds(id, None);
    }

    /// Replaces a running case with a corrected copy, and brings its people's sheets up to date.
    pub fn correct_case(&mut self, case: Case) -> RuleResult {
        let id = case.id;
        let before = self.board(id)?.case.clone();
        self.save_case(case);
        for (&who, person) in before.script.people.iter() {
            self.correct_sheet(id, who, person)?;
            let own = before
                .progress
                .sheets
                .get(&who)
                .filter(|_| !before.progress.borrowed.contains(&who));
            // A sheet that the case still uses is not retired.
            own.into_iter().for_each(|&sheet| self.retire_npc(sheet));
        }
        self.create_npcs(id)
    }

    /// Takes a clue that a GM has hidden again away from every private channel that found it.
    pub fn hide_clue(&mut self, case: CaseId, clue: crate::ids::ClueId) {
        self.campaign.forget_finds(case, Some(clue));
    }

    pub fn discard_draft(&mut self, case: CaseId) {
        self.campaign.cases.remove(&case);
    }

    /// Adds a case to the campaign as a draft, and returns its new id.
    fn add_draft(&mut self, case: Case) -> RuleResult<CaseId> {
        if self.campaign.cases.len() >= MOST_CASES {
            return Err(CaseError::TooMany.into());
        }
        let id = self.campaign.new_id();
        if self.campaign.rights.is_open_table() && case.size().is_none() {
            self.campaign.rights.left_to_bot.insert(id);
        }
        self.campaign.cases.insert(
            id,
            Case {
                id,
                draft: true,
                ..case
            },
        );
        Ok(id)
    }

    /// Stores a script as a draft. It replaces any draft with the same title, except one that is
    /// waiting for a new GM.
    pub fn draft_case(&mut self, script: Script) -> RuleResult<CaseId> {
        let title = identity(script.title.as_str());
        let is_replaced = |old: &&Case| {
            old.draft && identity(old.title().as_str()) == title && !self.campaign.awaits_a_gm(old)
        };
        for old in Vec::from_iter(
            self.campaign
                .cases
                .values()
                .filter(is_replaced)
                .map(|it| it.id),
        ) {
            self.campaign.cases.remove(&old);
        }
        self.add_draft(Case {
            script,
            origin: Origin::File,
            ..Case::default()
        })
    }

    /// Opens a new case. If the latest case with this title was shelved as cold, that case is
    /// reopened instead, with no time limits.
    pub fn open_case(&mut self, script: Script, crew: Option<Vec<CharacterId>>) -> RuleResult {
        let title = identity(script.title.as_str());
        let last = self
            .campaign
            .cases
            .values()
            .rfind(|old| !old.draft && identity(old.title().as_str()) == title);
        let Some(shelved) = last
            .filter(|old| old.ending == Some(Ending::Cold))
            .map(|old| old.id)
        else {
            let id = self.add_draft(Case {
                script,
                ..Case::default()
            })?;
            return self.start_case(id, crew);
        };
        self.need_someone_to_run(shelved)?;
        if self.campaign.rights.is_open_table() {
            self.campaign.rights.left_to_bot.insert(shelved);
        }
        let case = self.case_mut(shelved)?;
        case.script.cold = true;
        case.script.days = None;
        case.script.legwork = None;
        if case.told {
            case.origin = Origin::Typed;
        }
        case.ending = None;
        case.accusation = None;
        let id = case.id;
        self.begin_case(id, crew)
    }

    /// Fails if the case's GM has left, and neither another GM nor the bot has taken the case over.
    pub fn need_someone_to_run(&self, id: CaseId) -> RuleResult {
        if self.campaign.awaits_a_gm(self.board(id)?.case) {
            Err(CaseError::AwaitsAGm.into())
        } else {
            Ok(())
        }
    }

    /// Hands a case to the bot to run. The time since the last move does not count against the
    /// deadline, because nobody could play the case in that time.
    pub fn leave_to_bot(&mut self, id: CaseId) -> RuleResult {
        let now = self.campaign.clock;
        self.campaign.rights.left_to_bot.insert(id);
        let case = self.case_mut(id)?;
        let last_move = case
            .progress
            .shift
            .map_or(case.opened, |(left_at, _)| left_at);
        case.opened = case.opened + now.since(last_move).unwrap_or_default();
        // If the GM let play go on past the deadline, the deadline is removed.
        if case.deadline().is_some_and(|deadline| deadline <= now) {
            case.script.days = None;
        }
        // An accusation that the GM never played out is dropped, so that it can be made again.
        case.accusation = None;
        self.marks.blocks_undo = true;
        self.emit(CaseEvent::LeftToBot(id));
        Ok(())
    }

    /// Opens a draft for play. If `crew` is `None`, every player's character works the case.
    pub fn start_case(&mut self, id: CaseId, crew: Option<Vec<CharacterId>>) -> RuleResult {
        self.need_someone_to_run(id)?;
        let title = identity(self.board(id)?.case.title().as_str());
        if let Some(open) = self
            .campaign
            .open_cases()
            .find(|it| identity(it.title().as_str()) == title)
        {
            return Err(CaseError::OpenAlready(open.title().clone()).into());
        }
        self.begin_the_first_day();
        let now = self.campaign.clock;
        let case = self.case_mut(id)?;
        case.draft = false;
        case.opened = now;
        self.marks.reveals = true;
        self.begin_case(id, crew)
    }

    /// Moves the clock on to the day shift if it has never moved. A campaign starts in the night
    /// shift, which would make the first searches harder for no reason.
    fn begin_the_first_day(&mut self) {
        let clock = &mut self.campaign.clock;
        if let Some(morning) = Shift::Day
            .next_start(*clock)
            .filter(|_| *clock == Time::default())
        {
            *clock = morning;
        }
    }

    fn begin_case(&mut self, id: CaseId, crew: Option<Vec<CharacterId>>) -> RuleResult {
        if let Some(&npc) = crew
            .iter()
            .flatten()
            .find(|&&who| self.get(who).is_ok_and(Character::is_npc))
        {
            return Err(CaseError::NpcOnCrew(npc).into());
        }
        self.case_mut(id)?.crew = crew.map(BTreeSet::from_iter);
        for sheet in Vec::from_iter(self.board(id)?.case.progress.sheets.values().copied()) {
            if self.get(sheet).is_ok_and(|it| it.retired && it.is_npc()) {
                self.bring_back(sheet)?;
            }
        }
        self.create_npcs(id)?;
        self.emit(CaseEvent::Opened(id));
        self.remember_choices(id)
    }

    /// Generates a case and opens it. A case from a seed that the user gave neither uses nor
    /// changes the campaign's city, so that the seed gives the same case in any campaign.
    pub fn generate_case(&mut self, order: CaseOptions, is_by_seed: bool) -> RuleResult {
        if let Some(open) = self.campaign.generated_case() {
            return Err(CaseError::OneAtATime(open.title().clone()).into());
        }
        let mut city = City::clone(&self.campaign.city);
        city.regulars
            .retain(|it| self.get(it.sheet).is_ok_and(|it| !it.dead && it.is_npc()));
        let taken = Vec::from_iter(self.campaign.characters.values().map(|it| it.name.as_str()));
        let case = mystery::generate(order, (!is_by_seed).then_some(&mut city), &taken)
            .ok_or(CaseError::NoFairCase)?;
        *self.campaign.city = city;
        let closed = self
            .campaign
            .cases
            .values()
            .rev()
            .filter(|old| old.script.night.is_some() && old.told && !old.is_open());
        for old in Vec::from_iter(closed.skip(GENERATED_KEPT).map(|old| old.id)) {
            self.case_mut(old)?.prune();
        }
        self.begin_the_first_day();
        let id = self.add_draft(Case {
            opened: self.campaign.clock,
            ..case
        })?;
        self.case_mut(id)?.draft = false;
        self.begin_case(id, None)
    }

    pub fn request_cold_case(&mut self, who: CharacterId) -> RuleResult {
        if let Some(case) = self.campaign.case_of(self.get(who)?) {
            return Err(CaseError::StillOn {
                who,
                title: case.title().clone(),
            }
            .into());
        }
        self.emit(CaseEvent::Requested(who));
        Ok(())
    }

    /// Creates NPC sheets for the people in a case whom the table knows. Unless the case is sealed,
    /// the other people get sheets too, as hidden NPCs for the GM.
    pub fn create_npcs(&mut self, id: CaseId) -> RuleResult {
        let board = self.board(id)?;
        let case = board.case;
        let is_sealed = self.campaign.is_sealed(board.case);
        let is_wanted = |(who, person): &(&PersonId, &Person)| {
            let needs_one = case.origin != Origin::Typed || !person.is_only_a_name();
            case.is_open()
                && needs_one
                && !case.progress.sheets.contains_key(who)
                && (!is_sealed || board.knows(Lead::Question(**who)))
        };
        for (who, person) in Vec::from_iter(
            case.script
                .people
                .iter()
                .filter(is_wanted)
                .map(|(&who, it)| (who, it.clone())),
        ) {
            // If the campaign is full, the person gets no sheet but can still be questioned.
            if let Ok(mut npc) =
                self.new_character(cast::free_name(self.campaign, &person.name), None)
            {
                npc.presence = Presence::Hidden;
                copy_details(&mut npc, &Person::default(), &person);
                let sheet = self.campaign.put_character(npc);
                self.case_mut(id)?.progress.sheets.insert(who, sheet);
            }
        }
        let board = self.board(id)?;
        let known = board
            .people()
            .filter(|_| board.case.is_open())
            .filter_map(|(who, _)| Some(board.sheet(who)?.id));
        Vec::from_iter(known)
            .into_iter()
            .for_each(|sheet| self.campaign.introduce(sheet));
        Ok(())
    }

    /// Copies a GM's edits of a person in a case to that person's NPC sheet.
    pub fn correct_sheet(&mut self, id: CaseId, who: PersonId, before: &Person) -> RuleResult {
        let board = self.board(id)?;
        if let Some((sheet, now)) = board
            .sheet(who)
            .filter(|it| it.is_npc())
            .map(|it| it.id)
            .zip(board.case.script.people.get(&who).cloned())
        {
            copy_details(self.get_mut(sheet)?, before, &now);
        }
        Ok(())
    }
}

/// Copies to an NPC's sheet the details that differ between `before` and `now`. The person's
/// secrets are not copied, and stay in the case.
fn copy_details(npc: &mut Character, before: &Person, now: &Person) {
    fn prose<const MAX: usize>(text: &Option<Text<MAX>>) -> Option<Prose> {
        text.as_ref().map(|it| Prose::clipped(it.as_str()))
    }
    let details = |it: &Person| {
        [
            (Detail::Occupation, prose(&it.occupation)),
            (Detail::Age, prose(&it.age)),
            (Detail::Gender, prose(&it.gender)),
            (Detail::Address, prose(&it.address)),
            (Detail::Look, prose(&it.look)),
        ]
    };
    for ((detail, text), _) in details(now)
        .into_iter()
        .zip(details(before))
        .filter(|(now, before)| now != before)
    {
        npc.details.remove(&detail);
        npc.details.extend(text.map(|text| (detail, text)));
    }
    macro_rules! copy {
        ($($field:ident),*) => {$(
            if before.$field != now.$field {
                npc.detective.$field.clone_from(&now.$field);
            }
        )*};
    }
    copy!(skills, boss, police, difficulty);
    if before.picture != now.picture {
        npc.portrait = now.picture.as_ref().map(|it| it.as_str().to_owned());
    }
}
