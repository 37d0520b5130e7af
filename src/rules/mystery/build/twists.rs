//! The threads that take a second step: a doubtful hour, a false alibi, a slip of the tongue, a borrowed coat.

use super::thread::{Item, Loom, Remark, Thread, sided};
use crate::{
    rules::mystery::{
        PersonId,
        case::{Fact, Trait},
        prose::{Hour, Paper, Slip, Story, Swap},
        slots::Slots,
    },
    text::{joined, series},
};

impl Loom<'_> {
    /// Each secret is an alibi for one of two hours. The culprit's is for the wrong one.
    pub fn hour(&mut self, hour: &Hour) -> Option<Thread> {
        let (hours, slots) = self.hours(hour)?;
        let puzzle = self.chance.pick(&hour.puzzles)?;
        let mut thread = self.two_sided(&puzzle.keys, &puzzle.truth, |line| slots.fill(line));
        thread.opening = Some(slots.fill(&puzzle.opening));
        let mut sightings = Vec::new();
        for ((who, suspect), line) in self.suspects().zip(self.chance.deck(&hour.remarks)) {
            let slots = suspect.slots.clone().with("hour", sided(&hours, !self.side_of(who)));
            thread.admissions.push(Remark { who, text: slots.fill(line), fact: self.has_side(who) });
            if self.clears(who) {
                thread.whereabouts.push((who, format!("at {}", suspect.secret.haunt)));
            }
            sightings.push((slots, hour.seen.as_slice(), self.has_side(who)));
        }
        for (mut paper, named) in self.papers(&hour.papers, &sightings)? {
            paper.breaks = named;
            thread.papers.push(paper);
        }
        Some(thread)
    }

    /// Everyone claims an outing. Those who have its details right are cleared.
    pub fn story(&mut self, story: &Story, hour: &Hour) -> Option<Thread> {
        let (_, slots) = self.hours(hour)?;
        let mut thread = self.concluding(String::new());
        thread.opening = Some(slots.fill(&story.opening));
        let mut reports = Vec::new();
        let lines = self.chance.deck(&story.venues).zip(self.chance.deck(&story.rattled));
        for ((who, suspect), (venue, rattled)) in self.suspects().zip(lines) {
            let claimed = self.chance.coin();
            let at =
                |side| Slots::default().with("venue", &venue.name).with("event", sided(&venue.events, side));
            let real = at(claimed == self.clears(who));
            thread.files.push((who, at(claimed).fill(&story.claim)));
            thread.given.push(Fact::Has(who, self.own_trait(who)));
            reports.push(real.fill(&story.report));
            if self.clears(who) {
                thread.whereabouts.push((who, format!("at {}", venue.name)));
            } else {
                thread.whereabouts.push((who, format!("at {}", suspect.secret.haunt)));
                thread.rattled.push((who, suspect.slots.fill(rattled)));
            }
            if who == self.culprit {
                thread.conclusion = real.fill(&story.truth);
            }
        }
        let count = self.cast.suspects.len() / 2 + 2;
        for (paper, named) in self.chance.shuffled(&story.papers).into_iter().zip(self.spread(count, 3)) {
            let lines = named.iter().filter_map(|who| reports.get(who.0));
            let text = joined([&paper.frame].into_iter().chain(lines), " ");
            let (cleared, rattles): (Vec<_>, Vec<_>) = named.iter().partition(|&&who| self.clears(who));
            let facts = cleared.into_iter().map(|who| Fact::CulpritLacks(self.own_trait(who))).collect();
            thread.keys.push(Item { rattles, ..Item::new(&paper.name, paper.at, text, facts) });
        }
        Some(thread)
    }

    /// Everyone mentions a detail of the scene. Those whose detail was public are cleared.
    pub fn slip(&mut self, slip: &Slip) -> Option<Thread> {
        let mut thread = self.concluding(String::new());
        let mut details = self.chance.deck(&slip.details);
        // One more that nobody mentions, so that the lists cannot be matched by counting.
        let spare = details.next()?;
        let (mut all, mut public, mut mentions) = (vec![spare], vec![spare], Vec::new());
        for (((who, suspect), detail), line) in
            self.suspects().zip(details).zip(self.chance.deck(&slip.remarks))
        {
            let slots = suspect.slots.clone().with("detail", detail);
            let fact = Fact::Has(who, self.own_trait(who));
            thread.remarks.push(Remark { who, text: slots.fill(line), fact });
            all.push(detail);
            if self.clears(who) {
                public.push(detail);
            } else if who == self.culprit {
                thread.conclusion = slots.fill(&slip.truth);
            } else {
                thread.whereabouts.push((who, slots.fill(&slip.peeked)));
            }
            mentions.push((slots, slip.seen.as_slice(), fact));
        }
        thread.papers = self.papers(&slip.papers, &mentions)?.into_iter().map(|(paper, _)| paper).collect();
        let facts: Vec<Fact> =
            thread.cleared.iter().map(|&who| Fact::CulpritLacks(self.own_trait(who))).collect();
        let mut listing = |details: &[&String], line: &str| {
            Slots::default().with("details", series(self.chance.shuffled(details), "and")).fill(line)
        };
        thread.opening = Some(slip.opening.clone());
        thread.look = Some(listing(&all, &slip.look));
        let leak =
            |leak: &Paper| Item::new(&leak.name, leak.at, listing(&public, &leak.frame), facts.clone());
        thread.keys = slip.leaks.iter().map(leak).collect();
        Some(thread)
    }

    /// The keys describe a coat or a car, which most likely was not with its owner.
    pub fn swap(&mut self, swaps: &[Swap]) -> Option<Thread> {
        let swap = self.chance.pick(swaps)?;
        let mut thread = self.two_sided(&swap.keys, &swap.truth, |line| self.cast.slots.fill(line));
        thread.look = Some(swap.look.clone());

        // Taking the two sides in turn puts nearly everyone in the opposite of what they own.
        let order = self.chance.shuffled(self.suspects().map(|(who, _)| who));
        let (cleared, others): (Vec<_>, Vec<_>) = order.iter().partition(|&&who| self.clears(who));
        let pairs = cleared.into_iter().zip(others);
        let flip = self.chance.coin();
        let mut ring: Vec<PersonId> = pairs.flat_map(|(a, b)| if flip { [a, b] } else { [b, a] }).collect();
        ring.pop();

        let mut holdings = Vec::new();
        let lines = self.chance.deck(&swap.colors).zip(self.chance.deck(&swap.remarks));
        for ((who, suspect), (color, remark)) in self.suspects().zip(lines) {
            let next = ring.iter().position(|&it| it == who).and_then(|at| ring.iter().cycle().nth(at + 1));
            let (owner, had) = next.map_or((who, &swap.kept), |&owner| (owner, &swap.borrowed));
            let thing =
                Slots::default().with("color", color).with("sort", sided(&swap.sorts, self.side_of(who)));
            thread.files.push((owner, thing.fill(&swap.owns)));
            let slots = suspect.slots.clone().with("other", self.cast.suspects.get(owner.0)?.surname);
            let text = format!("{remark} {}", slots.one_of(had, self.chance)?);
            thread.admissions.push(Remark { who, text, fact: self.has_side(who) });
            holdings.push((slots, had.as_slice(), self.has_side(who)));
        }
        thread.papers = self.papers(&swap.papers, &holdings)?.into_iter().map(|(paper, _)| paper).collect();
        Some(thread)
    }

    /// The early hour and the late one, and slots for both.
    fn hours(&mut self, hour: &Hour) -> Option<([String; 2], Slots)> {
        let [early, late] = self.chance.pick(&hour.pairs)?;
        let slots = self.cast.slots.clone().with("early", early).with("late", late);
        Some(([early.clone(), late.clone()], slots))
    }

    /// For threads in which no two suspects have the same answer.
    fn own_trait(&self, who: PersonId) -> Trait {
        Trait(self.id, who.0)
    }

    /// Papers with a sentence for each suspect in them, and who those are. `about` has an entry for each suspect.
    fn papers(
        &mut self,
        papers: &[Paper],
        about: &[(Slots, &[String], Fact)],
    ) -> Option<Vec<(Item, Vec<PersonId>)>> {
        let mut items = Vec::new();
        for (paper, named) in papers.iter().zip(self.spread(papers.len(), 2)) {
            let (mut text, mut facts) = (self.cast.slots.fill(&paper.frame), Vec::new());
            for who in &named {
                let (slots, lines, fact) = about.get(who.0)?;
                text = format!("{text} {}", slots.one_of(lines, self.chance)?);
                facts.push(*fact);
            }
            items.push((Item::new(&paper.name, paper.at, text, facts), named));
        }
        Some(items)
    }
}
