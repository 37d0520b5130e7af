//! This module assembles the whole map. From the top, it has a heading, the board of cards and
//! lines, a note of anything left out, the key and the legend.

use super::{
    MOST_EDGES, MOST_PEOPLE, Map, arrow,
    board::Board,
    card::PersonCard,
    edge::{Edge, edges},
    legend::Legend,
    routing::Mark,
    tag,
};
use crate::picture::{
    frame,
    frame::{Heading, MARGIN},
    geometry::{Point, at},
    palette::{FADED_INK, SMOKE},
    svg::{Svg, stroke},
    text::{Block, Typesetter},
};

const NARROWEST: f32 = 720.0;
const SPACE: f32 = 44.0;

pub struct Page {
    size: Point,
    heading: Heading,
    cards: Vec<PersonCard>,
    pub edges: Vec<Edge>,
    pub board: Board,
    /// This holds the text of each edge's tag, which is its label or its number in the key.
    tags: Vec<Block>,
    note: (Block, Point),
    /// Each legend is paired with the y coordinate of its top.
    legends: Vec<(Legend, f32)>,
}

impl Page {
    pub fn new(map: &Map) -> Self {
        let setter = &mut Typesetter::default();
        let people = &map.people[..map.people.len().min(MOST_PEOPLE)];
        let mut edges = edges(map);
        let all_strands = edges.len();
        edges.retain(|edge| edge.from.max(edge.to) < people.len());
        edges.truncate(MOST_EDGES);

        let cards: Vec<_> = people
            .iter()
            .map(|person| PersonCard::new(setter, person))
            .collect();
        let shapes: Vec<_> = edges.iter().map(|edge| tag::shapes(setter, edge)).collect();
        let mut board = Board::new(&cards, &edges, &shapes);
        let mut tags = Vec::new();
        let mut keyed = Vec::new();
        for ((edge, route), mut shapes) in edges.iter().zip(&board.routes).zip(shapes) {
            tags.push(match route.mark {
                Mark::Words(shape, _) => shapes.swap_remove(shape),
                _ if shapes.is_empty() => Block::default(),
                _ => {
                    keyed.push(edge);
                    tag::number(setter, keyed.len())
                }
            });
        }

        let bounds = board.bounds();
        // A long key widens the picture to gain columns. Otherwise the picture would be a tall
        // strip.
        let width = (bounds.size().x + 2.0 * MARGIN)
            .max(NARROWEST)
            .max(170.0 * (keyed.len() as f32).sqrt())
            .ceil();
        let room = width - 2.0 * MARGIN;
        let heading = Heading::new(
            setter,
            "Relationship Map",
            &map.title,
            map.is_private.then_some("PRIVATE"),
            width,
        );
        let mut bottom = heading.bottom();
        let mut stack = |height: f32| {
            bottom += if height > 0.0 { SPACE + height } else { 0.0 };
            bottom - height
        };
        board.shift(at((width - bounds.size().x) / 2.0, stack(bounds.size().y)) - bounds.min);
        let note = setter.wrap(
            &note(map, people.len(), all_strands - edges.len()),
            tag::STYLE,
            room,
        );
        let note_centre = at(width / 2.0, stack(note.height()) + note.height() / 2.0);
        let legends = [
            Legend::key(setter, people, &keyed, room),
            Legend::symbols(setter, people, &edges, room),
        ];
        let legends = legends
            .into_iter()
            .filter(|legend| legend.height > 0.0)
            .map(|legend| {
                let top = stack(legend.height + 12.0) + 12.0;
                (legend, top)
            });
        let legends = legends.collect();
        let size = at(width, (bottom + MARGIN).ceil());
        Self {
            size,
            heading,
            cards,
            edges,
            board,
            tags,
            note: (note, note_centre),
            legends,
        }
    }

    pub fn draw(&self) -> Svg {
        let mut svg = frame::background(self.size);
        self.heading.draw(&mut svg);
        let lines = || self.edges.iter().zip(&self.board.routes);
        for (edge, route) in lines() {
            arrow::draw(&mut svg, edge.kind, route.curve, edge.mutual);
        }
        for (index, (card, &area)) in self.cards.iter().zip(&self.board.cards).enumerate() {
            card.draw(&mut svg, area, index);
        }
        for ((edge, route), words) in lines().zip(&self.tags) {
            if let Some(area) = route.mark.area() {
                tag::draw(&mut svg, edge.kind, words, area);
            }
        }
        svg.centred(&self.note.0, self.note.1, SMOKE);
        for (legend, top) in &self.legends {
            svg.line(
                [MARGIN, self.size.x - MARGIN].map(|x| at(x, top - 24.0)),
                &stroke(FADED_INK, 2.0),
            );
            legend.draw(&mut svg, at(MARGIN, *top));
        }
        svg
    }
}

fn note(map: &Map, people_drawn: usize, strands_left_out: usize) -> String {
    match (map.people.len() - people_drawn, strands_left_out) {
        _ if map.people.is_empty() => "Nobody is on the map yet.".to_owned(),
        (0, 0) => String::new(),
        (people, lines) => {
            format!("Left out for want of room: {people} of the people and {lines} of the lines.")
        }
    }
}
