//! This module describes the Relationship Map in words.

use super::{
    Map, Person,
    edge::{Edge, EdgeKind, edges},
};
use crate::picture::{
    alt,
    frame::LONGEST_TITLE,
    text::{clean, clip},
};

impl Map {
    /// Returns one line of plain text for each person and then for each arrow, with nothing left
    /// out.
    pub fn facts(&self) -> Vec<String> {
        let names: Vec<_> = self
            .people
            .iter()
            .map(|person| clean(&person.name))
            .collect();
        let people = self
            .people
            .iter()
            .zip(&names)
            .map(|(it, name)| describe(it, name, &clean(&it.caption)));
        people
            .chain(
                edges(self)
                    .iter()
                    .map(|edge| relate(edge, &names, &edge.label)),
            )
            .collect()
    }

    /// Returns all the facts if they fit. Otherwise it drops the captions and shortens long texts,
    /// and then drops facts from the end.
    pub fn alt_text(&self) -> String {
        let title = clip(&self.title, LONGEST_TITLE);
        let heading = format!(
            "Relationship Map{}{}{title}.",
            if self.is_private { " (private)" } else { "" },
            if title.is_empty() { "" } else { ": " }
        );
        if self.people.is_empty() {
            return format!("{heading} Nobody is on it yet.");
        }
        alt::join_all(&[vec![heading.clone()], self.facts()].concat())
            .unwrap_or_else(|| alt::join_fitting(&[vec![heading], self.brief_facts()].concat()))
    }

    /// Returns shortened facts. Arrows come first, because they name most of the people anyway.
    fn brief_facts(&self) -> Vec<String> {
        let names: Vec<_> = self
            .people
            .iter()
            .map(|person| clip(&person.name, 24))
            .collect();
        let edges = edges(self);
        let mut named = vec![false; names.len()];
        for edge in &edges {
            named[edge.from] = true;
            named[edge.to] = true;
        }
        let people = self.people.iter().zip(&names).zip(named);
        let people = people.filter(|&((it, _), named)| it.player || it.dead || !named);
        let arrows = edges
            .iter()
            .map(|edge| relate(edge, &names, &clip(&edge.label, 40)));
        arrows
            .chain(people.map(|((it, name), _)| describe(it, name, "")))
            .collect()
    }
}

fn describe(person: &Person, name: &str, caption: &str) -> String {
    let notes = [
        (caption, !caption.is_empty()),
        ("player character", person.player),
        ("dead", person.dead),
    ];
    format!("{name}{}.", bracketed(notes))
}

fn relate(edge: &Edge, names: &[String], label: &str) -> String {
    let from = &names[edge.from];
    let to = &names[edge.to];
    match edge.kind {
        EdgeKind::Gift => format!("{to} holds {label} from {from}."),
        EdgeKind::Enemy if edge.mutual => {
            format!("{from} and {to} betrayed each other, and are Enemies.")
        }
        EdgeKind::Enemy => format!("{from} is an Enemy of {to}, who betrayed them."),
        EdgeKind::Tie { close, secret } => {
            let link = if edge.mutual { "and" } else { "to" };
            let label = if label.is_empty() { "a tie" } else { label };
            format!(
                "{from} {link} {to}: {label}{}.",
                bracketed([("close", close), ("secret", secret)])
            )
        }
    }
}

fn bracketed<const N: usize>(notes: [(&str, bool); N]) -> String {
    let notes: Vec<_> = notes
        .into_iter()
        .filter_map(|(note, applies)| applies.then_some(note))
        .collect();
    if notes.is_empty() {
        String::new()
    } else {
        format!(" ({})", notes.join("; "))
    }
}
