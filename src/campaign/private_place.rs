//! This module keeps track of what is known only in a private place, which is a channel or thread
//! that is not open to the whole table.
//!
//! A command runs between [`Campaign::enter`] and [`Campaign::leave`]. Entering adds what the place
//! knows to the cases and the characters. Leaving takes it out again, along with whatever the
//! command discovered. As a result no handler, refusal or suggestion can see what another place has
//! found, and none of them needs a check of its own.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};

use serde::{Deserialize, Serialize};

use super::{
    Campaign,
    channels::Listener,
    shared::{Records, Shared},
};
use crate::{
    ids::{CaseId, ChannelId, CharacterId, ClueId, SceneId, UserId},
    limit::{Few, is_default},
    rules::{
        case::{Case, Discovery, Lead, MOST_DISCOVERIES},
        character::{Character, Presence},
        story::intimacy::IntimacyPoint,
    },
};

/// This is what one private place knows and the rest of the table does not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PrivateKnowledge {
    #[serde(skip_serializing_if = "is_default")]
    pub finds: BTreeMap<CaseId, Few<Discovery, MOST_DISCOVERIES>>,
    /// These NPCs have appeared only in this place.
    #[serde(skip_serializing_if = "is_default")]
    met: BTreeSet<CharacterId>,
    /// These changes of intimacy happened in this place. The sheets already include them, because
    /// the rules need the true numbers. They are reversed when a sheet is shown to an outsider.
    #[serde(skip_serializing_if = "is_default")]
    transfers: Few<Transfer, 20_000>,
}

/// This records a change of intimacy between two characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Transfer {
    Gift { from: CharacterId, to: CharacterId },
    TakenBack { by: CharacterId, from: CharacterId },
    Betrayal { by: CharacterId, of: CharacterId },
}

/// This records where the current command was given, and by whom. It is never stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Visit {
    pub channel: ChannelId,
    pub user: Option<UserId>,
    /// The Minor Wounds on these characters' sheets belong to these scenes.
    minor_wounds: BTreeMap<CharacterId, SceneId>,
    /// These are the cases and the characters as the whole table knew them before the command.
    public_state: Shared<(Records<CaseId, Case>, Records<CharacterId, Character>)>,
}

impl Campaign {
    /// Starts a command in a channel, and adds that place's private knowledge to the campaign.
    pub fn enter(&mut self, channel: ChannelId, user: Option<UserId>) {
        self.scenes.here = Some(channel);
        let minor_wounds = self.apply_minor_wounds();
        self.visit = Some(Visit {
            channel,
            user,
            minor_wounds,
            public_state: (self.cases.clone(), self.characters.clone()).into(),
        });
        let Some(PrivateKnowledge { finds, met, .. }) =
            self.private.get(&self.effective_channel(channel)).cloned()
        else {
            return;
        };
        for (case, finds) in finds {
            if let Some(case) = self.cases.get_mut(&case) {
                finds.0.into_iter().for_each(|find| case.progress.add(find));
            }
        }
        for who in met {
            self.characters
                .get_mut(&who)
                .into_iter()
                .for_each(|it| it.presence = Presence::Met);
        }
    }

    /// Ends a command, and moves what only this place knows back out of the cases and the
    /// characters. If the place is open to the whole table, its knowledge stays and is public.
    pub fn leave(&mut self) {
        let Some(channel) = self.visit.as_ref().map(|it| it.channel) else {
            return;
        };
        let place = self.effective_channel(channel);
        let finds = self.finds_here();
        let Some(Visit {
            public_state: table,
            minor_wounds,
            ..
        }) = self.visit.take()
        else {
            return;
        };
        self.store_minor_wounds(&minor_wounds);
        self.scenes.here = None;
        if self.private_place(channel).is_none() {
            if self.private.contains_key(&place) {
                self.private.remove(&place);
            }
            return;
        }
        let (cases, characters) = &*table;
        for (id, finds) in &finds {
            let Some(case) = self.cases.get_mut(id) else {
                continue;
            };
            finds.iter().for_each(|find| case.progress.remove(find));
            // Finding a clue here must not take it away from a detective who was given it
            // privately.
            let given = cases
                .get(id)
                .iter()
                .flat_map(|it| &it.progress.given)
                .map(|(&a, b)| (a, b.clone()))
                .collect::<Vec<_>>();
            case.progress.given.extend(
                given
                    .into_iter()
                    .filter(|(clue, _)| finds.contains(&Discovery::Clue(*clue))),
            );
        }
        let mut met = BTreeMap::new();
        for (who, before, now) in characters.unshared(&self.characters) {
            let was = before.map_or(Presence::Unmet, |it| it.presence);
            if was != Presence::Met
                && now.is_some_and(|it| it.is_npc() && it.presence == Presence::Met)
            {
                match self.is_known_in_a_case(who) {
                    Some(true) => {}
                    Some(false) if before.is_none() => drop(met.insert(who, Presence::Hidden)),
                    _ => drop(met.insert(who, was)),
                }
            }
        }
        for (who, was) in &met {
            self.characters
                .get_mut(who)
                .into_iter()
                .for_each(|it| it.presence = *was);
        }
        let transfers = self
            .private
            .get(&place)
            .map(|it| it.transfers.clone())
            .unwrap_or_default();
        let finds = finds
            .into_iter()
            .map(|(case, finds)| (case, finds.into()))
            .collect();
        self.store_knowledge(
            place,
            PrivateKnowledge {
                finds,
                met: met.into_keys().collect(),
                transfers,
            },
        );
    }

    /// Stores a place's knowledge, or removes the record if it is empty. An unchanged record is
    /// left alone, so that it stays shared.
    fn store_knowledge(&mut self, place: ChannelId, knowledge: PrivateKnowledge) {
        match self.private.get(&place) {
            None if is_default(&knowledge) => {}
            _ if is_default(&knowledge) => drop(self.private.remove(&place)),
            old if old != Some(&knowledge) => self.private.insert(place, knowledge),
            _ => {}
        }
    }

    /// Returns whether the table knows of the person who has this sheet, or `None` if that person
    /// is in no open case.
    fn is_known_in_a_case(&self, sheet: CharacterId) -> Option<bool> {
        let knows = |case: &Case| {
            let (&who, _) = case.progress.sheets.iter().find(|it| *it.1 == sheet)?;
            Some(case.progress.knows(&case.script, Lead::Question(who)))
        };
        self.open_cases().filter_map(knows).max()
    }

    /// Returns, for each case, the discoveries that the current place knows and the whole table
    /// does not.
    pub fn finds_here(&self) -> BTreeMap<CaseId, Vec<Discovery>> {
        let Some(visit) = self
            .visit
            .as_ref()
            .filter(|it| self.private_place(it.channel).is_some())
        else {
            return BTreeMap::new();
        };
        let finds = |(id, before, now): (CaseId, Option<&Case>, Option<&Case>)| {
            let known = BTreeSet::from_iter(before.iter().flat_map(|it| it.progress.discoveries()));
            let finds =
                Vec::from_iter(now?.progress.discoveries().filter(|it| !known.contains(it)));
            (!finds.is_empty()).then_some((id, finds))
        };
        visit
            .public_state
            .0
            .unshared(&self.cases)
            .into_iter()
            .filter_map(finds)
            .collect()
    }

    /// Returns a case's discoveries from the private places that the listener may be told about.
    pub fn finds_for(
        &self,
        listener: Listener,
        case: CaseId,
    ) -> impl Iterator<Item = (ChannelId, &Discovery)> {
        let told = self.private.iter().filter(move |(place, it)| {
            it.finds.contains_key(&case) && self.may_retell(listener, **place)
        });
        told.flat_map(move |(&place, it)| {
            it.finds
                .get(&case)
                .into_iter()
                .flatten()
                .map(move |find| (place, find))
        })
    }

    /// Removes a case's private discoveries that are no longer in its script, and also the clue
    /// `hidden`, which a GM has hidden again.
    pub fn forget_finds(&mut self, case: CaseId, hidden: Option<ClueId>) {
        let Some(script) = self.cases.get(&case).map(|it| &it.script) else {
            return;
        };
        for finds in self
            .private
            .filter_mut(|it| it.finds.contains_key(&case))
            .filter_map(|it| it.finds.get_mut(&case))
        {
            finds.retain(|find| {
                find.is_in(script) && Some(find) != hidden.map(Discovery::Clue).as_ref()
            });
        }
    }

    pub fn record_transfer(&mut self, channel: ChannelId, transfer: Transfer) {
        // Taking back a gift that the table never saw cancels that gift, and leaves nothing to
        // hide.
        let gift = if let Transfer::TakenBack { by, from } = transfer {
            Some(Transfer::Gift { from: by, to: from })
        } else {
            None
        };
        let undone = self.private.iter().find_map(|(&place, it)| {
            Some((place, it.transfers.iter().position(|it| Some(*it) == gift)?))
        });
        let Some(place) = undone.map(|it| it.0).or(self.private_place(channel)) else {
            return;
        };
        let mut knowledge = self.private.get(&place).cloned().unwrap_or_default();
        match undone {
            Some((_, at)) => drop(knowledge.transfers.remove(at)),
            None => knowledge.transfers.push(transfer),
        }
        self.store_knowledge(place, knowledge);
    }

    /// Drops each transfer that has left no trace on the sheets, such as a gift that has been
    /// spent.
    pub fn tidy_transfers(&mut self) {
        let mut counted = BTreeMap::<(CharacterId, CharacterId), u32>::new();
        let stored = self
            .private
            .iter()
            .filter(|(_, it)| !it.transfers.is_empty());
        for (place, mut knowledge) in Vec::from_iter(stored.map(|(&place, it)| (place, it.clone())))
        {
            let intimacy = |who| self.get(who).ok().map(|it| &it.story.intimacy);
            knowledge.transfers.retain(|transfer| match *transfer {
                Transfer::Gift { from, to } => {
                    let count = counted.entry((from, to)).or_default();
                    *count += 1;
                    intimacy(to).is_some_and(|it| it.held_from(from) >= *count)
                }
                Transfer::TakenBack { by, .. } => {
                    intimacy(by).is_some_and(|it| it.moved && it.own > 0)
                }
                Transfer::Betrayal { by, of } => {
                    intimacy(by).is_some_and(|it| it.enemies.contains(&of))
                }
            });
            self.store_knowledge(place, knowledge);
        }
    }

    /// Returns the campaign without the changes of intimacy and the ties that the listener has not
    /// heard of. The result is for display only, and must not be saved.
    pub fn as_known_to(&self, listener: Listener) -> Cow<'_, Self> {
        let mut known = Cow::Borrowed(self);
        let unheard = self
            .private
            .iter()
            .filter(|(place, it)| !it.transfers.is_empty() && !self.may_retell(listener, **place));
        for transfer in unheard.flat_map(|(_, it)| it.transfers.iter().rev()) {
            known.to_mut().reverse_transfer(*transfer);
        }
        let is_heard =
            |made_in: Option<ChannelId>| made_in.is_none_or(|it| self.may_retell(listener, it));
        if !self
            .stories()
            .flat_map(|it| &it.ties)
            .all(|tie| is_heard(tie.made_in))
        {
            known
                .to_mut()
                .stories_mut()
                .for_each(|story| story.ties.retain(|tie| is_heard(tie.made_in)));
        }
        known
    }

    /// Returns a held point as a public reply may describe it. A point that was given in private is
    /// described as granted by the GM.
    pub fn point_as_told(&self, holder: CharacterId, point: IntimacyPoint) -> IntimacyPoint {
        let known = self.as_known_to(self.listener(super::secrets::Audience::Everyone));
        let is_known = known
            .get(holder)
            .is_ok_and(|it| it.story.intimacy.held.contains(&point));
        if is_known || point == IntimacyPoint::Own {
            point
        } else {
            IntimacyPoint::Granted
        }
    }

    fn reverse_transfer(&mut self, transfer: Transfer) {
        let (giver, holder, is_a_gift) = match transfer {
            Transfer::Gift { from, to } => (from, to, true),
            Transfer::TakenBack { by, from } => (by, from, false),
            Transfer::Betrayal { by, of } => {
                self.characters
                    .get_mut(&by)
                    .map(|it| it.story.intimacy.enemies.remove(&of));
                return;
            }
        };
        if let Some(intimacy) = self
            .characters
            .get_mut(&holder)
            .map(|it| &mut it.story.intimacy)
        {
            match intimacy
                .held
                .iter()
                .rposition(|it| *it == IntimacyPoint::From(giver))
            {
                Some(at) if is_a_gift => drop(intimacy.held.remove(at)),
                _ if is_a_gift => return,
                _ => intimacy.held.push(IntimacyPoint::From(giver)),
            }
            intimacy.moved = !intimacy.held.is_empty() || !intimacy.gone.is_empty();
        }
        if let Some(giver) = self.characters.get_mut(&giver).filter(|it| !it.dead) {
            let intimacy = &mut giver.story.intimacy;
            intimacy.own = intimacy
                .own
                .saturating_add_signed(if is_a_gift { 1 } else { -1 });
            intimacy.moved &= !is_a_gift;
        }
    }
}
