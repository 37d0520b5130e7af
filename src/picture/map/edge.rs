//! This module merges a map's ties, gifts and enemies into one validated list of edges, which both
//! the picture and its description use.

use std::collections::HashMap;

use super::Map;
use crate::picture::text::clean;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EdgeKind {
    Tie { close: bool, secret: bool },
    Gift,
    Enemy,
}

/// An edge is one line between two different people who are on the map.
#[derive(Clone, Debug)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub kind: EdgeKind,
    pub label: String,
    /// A mutual edge holds in both directions, and has an arrowhead at each end.
    pub mutual: bool,
}

impl Edge {
    pub fn is_close(&self) -> bool {
        matches!(self.kind, EdgeKind::Tie { close: true, .. })
    }
}

pub fn edges(map: &Map) -> Vec<Edge> {
    let enemies = map
        .enemies
        .iter()
        .map(|&(from, to)| (from, to, EdgeKind::Enemy, "Enemy".to_owned()));
    let ties = map.ties.iter().filter(|tie| map.is_private || !tie.secret);
    let ties = ties.map(|it| {
        (
            it.from,
            it.to,
            EdgeKind::Tie {
                close: it.close,
                secret: it.secret,
            },
            clean(&it.label),
        )
    });
    let mut given = HashMap::new();
    for gift in &map.gifts {
        *given.entry((gift.from, gift.to)).or_insert(0) += u64::from(gift.points);
    }
    let gifts = map.gifts.iter().filter_map(|gift| {
        let points = given
            .remove(&(gift.from, gift.to))
            .filter(|&points| points > 0)?;
        Some((gift.from, gift.to, EdgeKind::Gift, format!("{points} IP")))
    });

    let mut edges: Vec<Edge> = Vec::new();
    let mut seen = HashMap::new();
    for (from, to, kind, label) in ties.chain(enemies).chain(gifts) {
        if from == to || from.max(to) >= map.people.len() {
            continue;
        }
        // Equal gifts in opposite directions are not merged, because "1 IP" on a two-headed arrow
        // would read as one point in total.
        let pair = if kind == EdgeKind::Gift {
            (from, to)
        } else {
            (from.min(to), from.max(to))
        };
        let index = *seen
            .entry((pair, kind, label.to_lowercase()))
            .or_insert(edges.len());
        match edges.get_mut(index) {
            Some(same) => same.mutual |= same.from != from,
            None => edges.push(Edge {
                from,
                to,
                kind,
                label,
                mutual: false,
            }),
        }
    }
    edges
}
