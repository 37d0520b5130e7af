//! These tests check the Relationship Map's layout and its description in words.

use super::{
    page::Page,
    routing::Mark,
    samples::{AWKWARD, LABELS, NAMES, person, random, story, tie},
    *,
};
use crate::picture::{
    Picture, alt,
    geometry::Rect,
    raster::inspect::{assert_text_is_apart_and_inside, lines},
};

fn pair(ties: Vec<Tie>) -> Map {
    Map {
        people: vec![person("Vera"), person("Sam")],
        ties,
        ..Map::default()
    }
}

fn written(map: &Map) -> Vec<String> {
    lines(&map.draw())
        .into_iter()
        .map(|(text, _)| text)
        .collect()
}

fn assert_boxes_are_apart(page: &Page) {
    let tags: Vec<_> = page
        .board
        .routes
        .iter()
        .filter_map(|route| route.mark.area())
        .collect();
    let boxes = [page.board.cards.as_slice(), &tags].concat();
    for (index, area) in boxes.iter().enumerate() {
        assert_eq!(
            boxes[..index].iter().find(|other| other.overlaps(*area)),
            None,
            "under {area:?}"
        );
    }
    for tip in page
        .board
        .routes
        .iter()
        .flat_map(|route| [route.curve.start, route.curve.end])
    {
        assert!(
            !tags.iter().any(|tag| tag.grown(arrow::HEAD).contains(tip)),
            "a tag covers an arrowhead"
        );
    }
}

#[test]
fn no_card_or_tag_touches_another_and_no_text_is_clipped() {
    let sizes = [(0, 0), (1, 1), (2, 9), (3, 4), (5, 8), (8, 12)];
    for (seed, (people, ties)) in (0..).zip(sizes) {
        for (names, labels) in [(&NAMES[..], &LABELS[..]), (&AWKWARD, &AWKWARD)] {
            let page = Page::new(&random(seed, people, ties, names, labels));
            assert_boxes_are_apart(&page);
            assert_text_is_apart_and_inside(&page.draw());
        }
    }
}

#[test]
fn a_cast_of_25_keeps_its_boxes_apart() {
    assert_boxes_are_apart(&Page::new(&random(1, 25, 30, &NAMES, &LABELS)));
}

#[test]
fn the_largest_map_keeps_its_boxes_apart() {
    assert_boxes_are_apart(&Page::new(&random(2, MOST_PEOPLE, 300, &NAMES, &LABELS)));
}

#[test]
fn a_name_stays_on_its_card() {
    for name in &AWKWARD[..7] {
        let page = Page::new(&Map {
            people: vec![person(name)],
            ..Map::default()
        });
        let card = page.board.cards[0];
        // The first line is the heading.
        let ink = Rect::enclosing(lines(&page.draw())[1..].iter().map(|&(_, ink)| ink));
        assert!(card.contains(ink.min) && card.contains(ink.max), "{name}");
    }
}

#[test]
fn markup_in_a_name_stays_text() {
    let map = Map {
        title: "<a b=\"&lt;\">".into(),
        people: vec![person("<&\"]]>")],
        ..Map::default()
    };
    assert_eq!(
        written(&map),
        ["RELATIONSHIP MAP", "<a b=\"&lt;\">", "<&\"]]>"]
    );
}

#[test]
fn a_label_with_no_room_on_its_line_is_in_the_key() {
    let labels: Vec<_> = (0..30).map(|index| format!("debt{index}")).collect();
    let written = written(&pair(labels.iter().map(|label| tie(0, 1, label)).collect()));
    let keyed = |label: &&String| {
        written
            .iter()
            .any(|line| line.ends_with(&format!("→ Sam: {label}")))
    };
    let (keyed, on_lines): (Vec<_>, Vec<_>) = labels.iter().partition(keyed);
    assert!(!keyed.is_empty() && !on_lines.is_empty());
    assert!(on_lines.iter().all(|label| written.contains(label)));
}

#[test]
fn a_hub_of_twelve_has_every_label_on_its_line_and_no_line_under_a_card() {
    let ties = (1..13)
        .map(|other| tie(0, other, LABELS[other % LABELS.len()]))
        .collect();
    let Page { board, .. } = Page::new(&Map {
        people: vec![person("Sam"); 13],
        ties,
        ..Map::default()
    });
    assert_eq!(board.routes.len(), 12);
    for route in board.routes {
        assert!(matches!(route.mark, Mark::Words(..)));
        assert!(
            route
                .curve
                .points(5.0)
                .all(|point| !board.cards.iter().any(|card| card.contains(point)))
        );
    }
}

#[test]
fn an_arrow_runs_from_the_first_person_to_the_second() {
    let Page { board, edges, .. } = Page::new(&story());
    for (edge, route) in edges.iter().zip(&board.routes) {
        assert!(
            board.cards[edge.from]
                .grown(6.0)
                .contains(route.curve.start)
        );
        assert!(board.cards[edge.to].grown(6.0).contains(route.curve.end));
    }
}

#[test]
fn relatives_and_lovers_take_the_nearest_seats() {
    let ties = (1..13)
        .map(|other| Tie {
            close: other % 3 == 0,
            ..tie(0, other, "")
        })
        .collect();
    let seats = seating::seat(
        13,
        &edge::edges(&Map {
            people: vec![person("Sam"); 13],
            ties,
            ..Map::default()
        }),
    );
    let hub = seats[0].unwrap();
    for seat in [3, 6, 9, 12].map(|relative| seats[relative].unwrap()) {
        assert!(seat.row.abs_diff(hub.row) <= 1 && (seat.column - hub.column).abs() <= 1.0);
    }
}

#[test]
fn a_secret_tie_shows_only_on_a_private_map() {
    let open = pair(vec![tie(0, 1, "hired")]);
    let secret = pair(vec![
        tie(0, 1, "hired"),
        Tie {
            secret: true,
            ..tie(1, 0, "framed")
        },
    ]);
    assert_eq!(secret.draw().document(), open.draw().document());
    assert_eq!(
        (secret.facts(), secret.alt_text()),
        (open.facts(), open.alt_text())
    );
    let written = written(&Map {
        is_private: true,
        ..secret
    });
    assert!(
        ["PRIVATE", "framed", "secret tie"]
            .iter()
            .all(|words| written.contains(&words.to_string()))
    );
}

#[test]
fn the_legend_holds_only_what_is_drawn() {
    let mut map = Map {
        enemies: vec![(0, 1)],
        ..pair(vec![])
    };
    map.people[1].dead = true;
    assert_eq!(
        written(&map),
        [
            "RELATIONSHIP MAP",
            "Vera",
            "Sam",
            "† DEAD",
            "Enemy",
            "betrayed by"
        ]
    );
}

#[test]
fn invalid_ties_gifts_and_enemies_are_ignored() {
    let map = Map {
        gifts: vec![
            Gift {
                from: 2,
                to: 0,
                points: 1,
            },
            Gift {
                from: 0,
                to: 1,
                points: 0,
            },
        ],
        enemies: vec![(0, usize::MAX)],
        ..pair(vec![tie(0, 2, "knows"), tie(1, 1, "hates")])
    };
    assert_eq!(map.facts(), ["Vera.", "Sam."]);
    assert_eq!(map.draw().document(), pair(vec![]).draw().document());
}

#[test]
fn the_picture_says_what_it_left_out() {
    let cast = |count| Map {
        people: vec![person("Al"); count],
        ties: vec![tie(0, count - 1, "")],
        ..Map::default()
    };
    let says = |count, words| cast(count).draw().document().contains(words);
    assert!(!says(MOST_PEOPLE, "Left out"));
    assert!(says(MOST_PEOPLE + 1, "1 of the people and 1 of the lines"));
}

#[test]
fn facts_say_each_thing_once() {
    let wed = |from, to, label| Tie {
        close: true,
        ..tie(from, to, label)
    };
    let gift = |from, to, points| Gift { from, to, points };
    let mut map = Map {
        gifts: vec![gift(0, 1, 1), gift(1, 0, 2), gift(0, 1, 1)],
        enemies: vec![(1, 0)],
        is_private: true,
        ..pair(vec![
            wed(0, 1, "married"),
            wed(1, 0, "Married"),
            Tie {
                secret: true,
                ..tie(0, 1, "poisoned")
            },
        ])
    };
    map.people[1] = Person {
        caption: "Patron, 71".into(),
        player: true,
        dead: true,
        ..person("Sam")
    };
    let facts = [
        "Vera.",
        "Sam (Patron, 71; player character; dead).",
        "Vera and Sam: married (close).",
        "Vera to Sam: poisoned (secret).",
        "Sam is an Enemy of Vera, who betrayed them.",
        "Sam holds 2 IP from Vera.",
        "Vera holds 2 IP from Sam.",
    ];
    assert_eq!(map.facts(), facts);
    assert_eq!(
        map.alt_text(),
        format!("Relationship Map (private). {}", facts.join(" "))
    );
}

#[test]
fn alt_text_gives_up_captions_before_it_gives_up_a_tie() {
    let people = vec![
        Person {
            caption: "x".repeat(80),
            ..person("Al")
        };
        20
    ];
    let alt_text = Map {
        people,
        ties: vec![tie(0, 1, "hired")],
        ..Map::default()
    }
    .alt_text();
    assert_eq!(
        alt_text,
        format!("Relationship Map. Al to Al: hired.{}", " Al.".repeat(18))
    );
}

#[test]
fn alt_text_fits_however_large_the_map() {
    for seed in 0..4 {
        let alt_text = random(seed, 60, 300, &AWKWARD, &AWKWARD).alt_text();
        assert!(
            (800..=alt::MOST_UNITS).contains(&crate::text::utf16_len(&alt_text))
                && alt_text.ends_with(" more.")
        );
    }
}

#[test]
fn the_same_map_gives_the_same_png() {
    let picture = Picture::Map(pair(vec![tie(0, 1, "hired")]));
    let png = picture.png().unwrap();
    assert!(png.starts_with(b"\x89PNG") && png == picture.png().unwrap());
    assert!(png != Picture::Map(pair(vec![tie(0, 1, "fired")])).png().unwrap());
}

#[test]
#[ignore = "rewrites assets/map.png"]
fn redraw_the_readme_map() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/map.png");
    std::fs::write(path, Picture::Map(story()).png().unwrap()).unwrap();
}
