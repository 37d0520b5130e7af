mod fair;
mod guessing;
mod play;
mod prose;

use super::{reader::exposes, *};
use crate::text::vocabulary::Vocabulary;

fn case(kind: Crime, size: Size, seed: u64) -> Mystery {
    generate(kind, size, false, seed, &[]).unwrap_or_else(|why| panic!("{kind}, {size}, seed {seed}: {why}"))
}

/// Cases of every kind and size, and every premise within the first 30.
fn cases(count: u64) -> impl Iterator<Item = Mystery> {
    (0..count).map(|n| case(Crime::ALL[n as usize % 5], Size::ALL[n as usize / 7 % 3], n))
}

/// A player who uses only the board, and keeps the text that they were shown.
struct Player<'a> {
    mystery: &'a Mystery,
    inquiry: Inquiry,
    text: String,
    minutes: u32,
    moves: u32,
}

impl<'a> Player<'a> {
    fn new(mystery: &'a Mystery) -> Self {
        let mut text = format!("{}\n{}\n", mystery.title.as_str(), mystery.opening.as_str());
        for (_, suspect) in mystery.suspects() {
            text += &card(suspect);
        }
        Self { mystery, inquiry: Inquiry::default(), text, minutes: 0, moves: 0 }
    }

    /// Shows evidence where the initials fit, or else follows the first lead. False when nothing is left to do.
    fn step(&mut self, effort: Effort) -> bool {
        let board = self.inquiry.board(self.mystery);
        let liars = board.people.iter().filter(|(.., standing)| *standing == Standing::Heard);
        let proof = liars.into_iter().find_map(|(who, person, _)| {
            Some((
                board.clues.iter().find(|clue| exposes(clue.text.as_str(), person.name.as_str()))?.id,
                *who,
            ))
        });
        let finding = match (proof, board.leads.first()) {
            (Some((clue, who)), _) => {
                let (answer, finding) = self.inquiry.confront(self.mystery, clue, who).unwrap();
                assert_eq!(answer, Response::Breaks);
                finding
            }
            (None, Some(&Lead::Search(place))) => self.inquiry.search(self.mystery, place, effort).unwrap(),
            (None, Some(&Lead::Question(who))) => {
                self.inquiry.question(self.mystery, who, Approach::Observe, effort).unwrap()
            }
            (None, None) => return false,
        };
        assert!(!finding.clues.is_empty());
        for clue in &finding.clues {
            self.text += &format!("{}\n{}\n", clue.name.as_str(), clue.text.as_str());
        }
        for tip in &finding.tips {
            self.text += &format!("{}\n", tip.as_str());
        }
        self.minutes += finding.time.in_minutes();
        self.moves += 1;
        true
    }

    fn finish(mut self, effort: Effort) -> Self {
        while self.step(effort) {}
        self
    }

    fn suspects_left(&self) -> Vec<&'a str> {
        let names: Vec<&str> = self.mystery.suspects().map(|(_, person)| person.name.as_str()).collect();
        reader::suspects_left(&names, &self.text)
    }
}

fn card(person: &Person) -> String {
    let [name, job, address] = [&person.name, &person.occupation, &person.address].map(|it| it.as_str());
    let file = person.file.as_ref().map_or("", |file| file.as_str());
    format!("{name}, {}, {job}, of {address}. {} {file}\n", person.age, person.look.as_str())
}

fn surname(person: &Person) -> &str {
    person.name.as_str().split(' ').nth(1).unwrap()
}
