//! A player who has only commands and replies.

use super::{reader, *};

const KINDS: [&str; 5] = ["robbery", "car crash", "arson", "murder", "vice"];
const GUESSES: [&str; 3] = ["first", "last", "most named"];

pub struct Player<'a> {
    game: &'a mut Terminal,
    suspects: Vec<String>,
    /// The opening, and everything found since.
    notes: String,
    /// Each clue, which is a line with its name and then its words.
    clues: Vec<(String, String)>,
    latest: String,
}

impl<'a> Player<'a> {
    pub fn new(game: &'a mut Terminal, opening: String) -> Self {
        let opening = opening + &game.run("/case board");
        let mut player = Self {
            game,
            suspects: suspects(&opening),
            notes: String::new(),
            clues: Vec::new(),
            latest: String::new(),
        };
        player.note(opening);
        player
    }

    fn note(&mut self, reply: String) {
        let lines: Vec<&str> =
            reply.lines().filter(|it| !it.contains('[') && !it.starts_with("Sam ")).collect();
        self.notes += &(lines.join("\n") + "\n");
        self.clues.extend(lines.windows(2).map(|pair| (pair[0].to_owned(), pair[1].to_owned())));
        self.latest = reply;
    }

    /// Shows a clue to whoever's initials it bears, or else follows a lead.
    fn next_move(&self) -> Option<String> {
        let proof = buttons(&self.latest, "Confront ").into_iter().find_map(|who| {
            let (name, _) = self.clues.iter().find(|(_, words)| reader::exposes(words, who))?;
            Some(format!("/evidence clue:{name} against:{who}"))
        });
        let lead = |verb: &str| buttons(&self.latest, verb).first().map(|it| format!(":press {verb}{it}"));
        let waiting = buttons(&self.latest, "Let it stand").first().map(|_| ":press Let it stand".to_owned());
        waiting.or(proof).or_else(|| lead("Search ")).or_else(|| lead("Question "))
    }

    /// Follows every lead, and returns whom the text does not clear.
    pub fn investigate(&mut self) -> Vec<String> {
        while let Some(line) = self.next_move() {
            let reply = self.game.run(&line);
            self.note(reply);
        }
        let names: Vec<&str> = self.suspects.iter().map(String::as_str).collect();
        reader::suspects_left(&names, &self.notes).into_iter().map(str::to_owned).collect()
    }

    fn guesses(&self) -> [String; 3] {
        let named = |it: &&String| self.notes.matches(it.split(' ').nth(1).unwrap()).count();
        [self.suspects.first(), self.suspects.last(), self.suspects.iter().max_by_key(named)]
            .map(|it| it.unwrap().clone())
    }
}

/// Sees an arrest through by its buttons, whatever the dice do.
fn make_arrest(game: &mut Terminal, mut reply: String) -> String {
    while !reply.contains("The truth") {
        let offered = |label: &&str| !buttons(&reply, label).is_empty();
        let label = ["Let it stand", "Next round", "Plead", "Strike"].into_iter().find(offered);
        reply = game.run(&format!(":press {}", label.unwrap_or_else(|| panic!("no way on:\n{reply}"))));
    }
    reply
}

/// Returns how often each guess would have been right, and the mean and variance of that by chance.
fn solve(cases: std::ops::Range<usize>) -> ([f64; 3], f64, f64) {
    let (mut right, mut mean, mut variance) = ([0.0; 3], 0.0, 0.0);
    for n in cases {
        // One die in every skill, and whatever faces come.
        let mut game = Terminal::after(SAM);
        let (kind, size) = (KINDS[n % 5], ["short", "evening", "short", "long"][n % 4]);
        let opening =
            game.run(&format!("/case generate kind:{kind} size:{size} seed:{n} cold:{}", n % 7 == 6));
        let mut player = Player::new(&mut game, opening);
        let left = player.investigate();
        assert_eq!(left.len(), 1, "case {n} leaves {left:?}:\n{}", player.notes);
        let (guesses, chance) = (player.guesses(), 1.0 / player.suspects.len() as f64);
        let accused = accuse(&mut game, &left[0]);
        let ending = make_arrest(&mut game, accused);
        assert_eq!(culprit(ending.split_once("The truth").unwrap().1), left[0], "case {n}");
        assert_has(&ending, &["· solved", "1 case solved", "Shown by"]);
        assert!(!ending.contains("not the proof"), "case {n}:\n{ending}");
        right.iter_mut().zip(guesses).for_each(|(count, guess)| *count += f64::from(guess == left[0]));
        (mean, variance) = (mean + chance, variance + chance * (1.0 - chance));
    }
    (right, mean, variance)
}

#[test]
fn a_player_with_only_the_replies_solves_every_kind_and_size() {
    solve(0..8);
}

#[test]
#[ignore = "200 cases take a minute or two"]
fn a_player_solves_200_cases_of_200_and_guessing_does_no_better_than_chance() {
    let (right, mean, variance) = solve(0..200);
    for (guess, right) in GUESSES.iter().zip(right) {
        println!("{guess}: {right} right, and {mean:.1} by chance");
        assert!(right <= mean + 3.0 * variance.sqrt(), "{guess}");
    }
}
