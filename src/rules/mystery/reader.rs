//! A player who has only the words. It shares nothing with the generator, so a deduction that the prose leaves
//! unsaid is one that it cannot make.

use std::collections::BTreeMap;

/// Pairs of opposites, as the prose puts them. The first of a pair wins where both would fit.
const OPPOSITES: &[[&[&str]; 2]] = &[
    [&["no key"], &["a key"]],
    [&["dog hates"], &["dog likes", "dog adores"]],
    [&["left handed", "left hand"], &["right handed", "right hand"]],
    [&["tall"], &["short"]],
    [&["knew nothing of the alarm"], &["knew about the alarm"]],
    [&["cannot read shorthand", "not read shorthand"], &["read shorthand", "reads shorthand"]],
    [&["landlubber"], &["knows boats", "knowing boats"]],
    [&["allergic to cats"], &["easy with cats"]],
    [&["hard of hearing"], &["sharp ears"]],
    [&["touch typist"], &["two fingers"]],
    [&["convertible"], &["sedan"]],
    [&["raincoat"], &["overcoat"]],
];

/// Which pair of opposites, and which of the two.
type Quality = (usize, usize);

#[derive(Default)]
struct Notes {
    qualities: Vec<Quality>,
    owns: Option<Quality>,
    /// Whose coat or car they had.
    had: Option<usize>,
    alibi_hour: Option<String>,
    /// Where they claim to have been, and what they say happened there.
    claim: Option<String>,
    mentioned: Option<String>,
}

/// The suspects, given by full name, whom the text does not clear. A suspect's file must follow their name.
pub fn suspects_left<'a>(suspects: &[&'a str], text: &str) -> Vec<&'a str> {
    let surnames: Vec<String> = suspects.iter().map(|name| words(name.split(' ').nth(1).unwrap())).collect();
    let named = |text: &str| {
        let found = surnames.iter().enumerate().filter_map(|(who, name)| Some((text.find(name)?, who)));
        found.collect::<BTreeMap<_, _>>().into_values().collect::<Vec<_>>()
    };
    let mut notes: Vec<Notes> = suspects.iter().map(|_| Notes::default()).collect();
    let (mut culprit, mut hour, mut public, mut reports) = (Vec::new(), None, String::new(), Vec::new());
    let mut last_named = 0;

    for line in text.lines() {
        let in_line = named(&words(line));
        for sentence in line.split(['.', '?', '!']).map(words) {
            let here = named(&sentence);
            last_named = here.last().copied().unwrap_or(last_named);
            let about = if here.is_empty() && in_line.len() == 1 { &in_line } else { &here };
            let after = |cue: &str| sentence.split_once(cue).map(|(_, rest)| format!(" {rest}"));
            let o_clock = sentence.split_once(" o clock ").and_then(|(before, _)| before.rsplit(' ').next());

            if sentence.contains(" whoever ") {
                culprit.extend(quality(&sentence));
                hour = o_clock.map(str::to_owned).or(hour);
            } else if let Some(list) = after(" got out was ") {
                public += &list;
            } else if let Some(claim) = after(" claims to have been ") {
                notes[last_named].claim = Some(claim.replace(" where ", " "));
            } else if sentence.contains(" owns a ") && quality(&sentence).is_some() {
                notes[last_named].owns = quality(&sentence);
            } else if here.is_empty() && sentence.starts_with(" at the ") && in_line.is_empty() {
                reports.push(sentence);
            } else if [" s car ", " s coat ", " own car ", " own coat "]
                .iter()
                .any(|it| sentence.contains(it))
            {
                if let (Some(&holder), Some(&owner)) = (here.first(), here.last()) {
                    notes[holder].had = Some(owner);
                }
            } else {
                for &who in about {
                    let notes = &mut notes[who];
                    notes.qualities.extend(quality(&sentence));
                    notes.alibi_hour = o_clock.map(str::to_owned).or(notes.alibi_hour.take());
                    let detail = after(" mentions the ").or_else(|| after(" mentioned the "));
                    notes.mentioned = detail.or(notes.mentioned.take());
                }
            }
        }
    }

    let cleared = |it: &Notes| {
        let mut qualities = it.qualities.iter().copied().chain(it.had.and_then(|owner| notes[owner].owns));
        qualities.any(|(pair, side)| culprit.contains(&(pair, 1 - side)))
            || (hour.is_some() && it.alibi_hour == hour)
            || it.claim.as_ref().is_some_and(|claim| reports.contains(claim))
            || it.mentioned.as_ref().is_some_and(|detail| public.contains(detail))
    };
    suspects.iter().zip(&notes).filter(|(_, notes)| !cleared(notes)).map(|(name, _)| *name).collect()
}

/// Whether a clue is the proof of this suspect's lie: it bears their initials.
pub fn exposes(clue: &str, suspect: &str) -> bool {
    let initials = suspect.split(' ').take(2).filter_map(|name| name.chars().next()).flat_map(|c| [c, '.']);
    clue.contains(&initials.collect::<String>())
}

fn quality(sentence: &str) -> Option<Quality> {
    let said = |phrases: &&[&str]| phrases.iter().any(|phrase| sentence.contains(&format!(" {phrase} ")));
    OPPOSITES.iter().enumerate().find_map(|(pair, sides)| Some((pair, sides.iter().position(said)?)))
}

/// Lower case, with a space on each side of every word and nothing else between them.
pub fn words(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(" ".to_owned(), |all, word| all + &word.to_lowercase() + " ")
}
