//! This module builds sample maps for the tests, including the one that the README shows.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{Gift, Map, Person, Tie};

pub const NAMES: [&str; 6] = [
    "Vera Lang",
    "Sam",
    "Eddie Marsh",
    "Lt. Frank Doyle",
    "Mrs. Okafor",
    "Dot Kowalski",
];
pub const LABELS: [&str; 7] = [
    "sister",
    "owes money to",
    "loves",
    "works for",
    "is blackmailing",
    "saw at the docks that night",
    "fears",
];
pub const AWKWARD: [&str; 9] = [
    "Zoë Ångström-Nguyễn",
    "<b>&amp; \"Q\" ]]> </text>",
    "李小龍 Lee 😀🕵️‍♀️",
    "ليلى حسن",
    "María de los Ángeles Fernández de Córdoba y Montemayor, Condesa de Peñaranda III",
    "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
    "a\0b\n\u{ffff}\u{202e}c\u{301}\u{301}\u{301}\u{301}\u{301}",
    "\u{200b}",
    "",
];

pub fn person(name: &str) -> Person {
    Person {
        name: name.into(),
        ..Person::default()
    }
}

pub fn tie(from: usize, to: usize, label: &str) -> Tie {
    Tie {
        from,
        to,
        label: label.into(),
        ..Tie::default()
    }
}

/// Builds a random map. Some ties are invalid on purpose: an index is one past the end, or both
/// ends are the same person.
pub fn random(seed: u64, people: usize, ties: usize, names: &[&str], labels: &[&str]) -> Map {
    let chance = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut map = Map {
        title: (*names.choose(chance).unwrap()).into(),
        is_private: true,
        ..Map::default()
    };
    for _ in 0..people {
        let caption = (*["Femme Fatale, 29", "Kid", "", labels[0]]
            .choose(chance)
            .unwrap())
        .into();
        let player = chance.random_bool(0.3);
        let dead = chance.random_bool(0.15);
        map.people.push(Person {
            caption,
            player,
            dead,
            ..person(names.choose(chance).unwrap())
        });
    }
    for index in 0..ties {
        let [from, to, other] =
            [people, people + 1, people].map(|end| chance.random_range(..end.max(1)));
        let close = chance.random_bool(0.2);
        let secret = chance.random_bool(0.15);
        map.ties.push(Tie {
            close,
            secret,
            ..tie(from, to, labels.choose(chance).unwrap())
        });
        match index % 10 {
            0 | 5 => map.gifts.push(Gift {
                from,
                to,
                points: chance.random_range(1..=3),
            }),
            7 => map.gifts.push(Gift {
                from,
                to: other,
                points: 1,
            }),
            3 => map.enemies.push((to, from)),
            _ => {}
        }
    }
    map
}

pub fn story() -> Map {
    let cast = [
        ("Vivian Thorne", "Femme Fatale, 29", true, false),
        ("Jack Mulvey", "Outsider, 38", true, false),
        ("Augustus Thorne", "Patron, 71", false, true),
        ("Lily Thorne", "Innocent, 22", true, false),
        ("Nicky Salerno", "Player, 27", true, false),
        ("Captain Rourke", "Authority, 54", false, false),
        ("Mama Odette", "Cornerstone, 66", false, false),
    ];
    let cast = cast.map(|(name, caption, player, dead)| Person {
        caption: caption.into(),
        player,
        dead,
        ..person(name)
    });
    let [vivian, jack, augustus, lily, nicky, rourke, odette] = [0, 1, 2, 3, 4, 5, 6];
    let close = |from, to, label| Tie {
        close: true,
        ..tie(from, to, label)
    };
    Map {
        title: "The Last Ferry from Pier Nine".into(),
        people: cast.into(),
        ties: vec![
            close(vivian, augustus, "widow"),
            close(lily, augustus, "daughter"),
            close(lily, nicky, "engaged"),
            close(nicky, lily, "engaged"),
            tie(vivian, jack, "hired"),
            tie(rourke, vivian, "suspects"),
            tie(nicky, rourke, "owes money to"),
            tie(rourke, jack, "wants him gone"),
            tie(jack, odette, "rents a room from"),
            Tie {
                secret: true,
                ..tie(odette, vivian, "saw her on the pier")
            },
        ],
        gifts: vec![
            Gift {
                from: jack,
                to: vivian,
                points: 2,
            },
            Gift {
                from: lily,
                to: nicky,
                points: 1,
            },
        ],
        enemies: vec![(nicky, vivian)],
        is_private: true,
    }
}
