//! This module draws a case as cards pinned to a corkboard, with the suspects at the top and the
//! other papers below them.

use super::{
    alt,
    fonts::Font,
    frame::{Heading, MARGIN, RubberStamp, background},
    geometry::{Point, Rect, at},
    palette::{BLOOD, CORK, Colour, FADED_INK, INK, MANILA, PAPER, SHADOW, WALNUT},
    svg::{Svg, fill, outlined, stroke, translucent},
    text::{Block, Style, Typesetter, clean, clip},
};

const COLUMNS: usize = 4;
const CARD_WIDTH: f32 = 290.0;
const GAP: f32 = 30.0;
const PADDING: f32 = 16.0;
const TEXT_WIDTH: f32 = CARD_WIDTH - 2.0 * PADDING;
/// A card leaves this much space above its text for the pin.
const PIN_SPACE: f32 = 30.0;
const STRING_LENGTH: f32 = 34.0;
const WIDTH: f32 = 2.0 * MARGIN + GAP + COLUMNS as f32 * (CARD_WIDTH + GAP);
const MOST_SUSPECTS: usize = 12;
const MOST_PAPERS: usize = 28;
const MOST_LINES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Corkboard {
    pub title: String,
    pub stamp: Option<String>,
    pub suspects: Vec<CorkItem>,
    pub papers: Vec<CorkItem>,
}

/// This is the content of one card on the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CorkItem {
    pub title: String,
    pub lines: Vec<String>,
    pub stamp: Option<String>,
    /// This text goes on a slip of paper that hangs below the card on a string.
    pub tied: Option<String>,
}

/// This is a card whose text has been wrapped and measured.
struct CorkCard {
    title: Block,
    lines: Vec<Block>,
    stamp: Option<RubberStamp>,
    slip: Option<Block>,
    colour: Colour,
}

impl CorkCard {
    fn new(setter: &mut Typesetter, pinned: &CorkItem, colour: Colour) -> Self {
        let typed = Style {
            font: Font::TYPEWRITER,
            size: 20.0,
        };
        Self {
            title: setter.fit(
                &clip(&pinned.title, 80),
                Font::SERIF,
                &[30.0, 26.0, 23.0],
                TEXT_WIDTH,
                2,
            ),
            lines: pinned
                .lines
                .iter()
                .take(MOST_LINES)
                .map(|it| setter.wrap(&clip(it, 160), typed, TEXT_WIDTH))
                .collect(),
            stamp: pinned
                .stamp
                .as_ref()
                .map(|it| RubberStamp::new(setter, &clip(it, 16).to_uppercase(), 22.0)),
            slip: pinned
                .tied
                .as_ref()
                .map(|it| setter.wrap(&clip(it, 80), typed, TEXT_WIDTH - 30.0)),
            colour,
        }
    }

    fn paper_height(&self) -> f32 {
        let lines: f32 = self.lines.iter().map(|line| line.height() + 8.0).sum();
        PIN_SPACE
            + self.title.height()
            + 16.0
            + lines
            + self.stamp.as_ref().map_or(0.0, |it| it.size().y)
            + 12.0
    }

    fn height(&self) -> f32 {
        self.paper_height()
            + self
                .slip
                .as_ref()
                .map_or(0.0, |slip| STRING_LENGTH + PIN_SPACE + slip.height() + 12.0)
    }

    fn draw(&self, svg: &mut Svg, corner: Point, index: usize) {
        let paper = Rect::new(corner, at(CARD_WIDTH, self.paper_height()));
        let x = paper.centre().x;
        let tilt = [-1.2, 0.9, -0.5, 1.3, -0.9, 0.6, 1.1][index % 7];
        svg.tilted(tilt, paper.centre(), |svg| {
            sheet(svg, paper, self.colour);
            let mut y = corner.y + PIN_SPACE;
            svg.centred(&self.title, at(x, y + self.title.height() / 2.0), INK);
            y += self.title.height() + 16.0;
            svg.line(
                [
                    at(x - TEXT_WIDTH / 2.0, y - 9.0),
                    at(x + TEXT_WIDTH / 2.0, y - 9.0),
                ],
                &stroke(BLOOD, 1.5),
            );
            for line in &self.lines {
                svg.text(line, at(corner.x + PADDING, y), FADED_INK);
                y += line.height() + 8.0;
            }
            if let Some(stamp) = &self.stamp {
                stamp.draw(svg, at(x, y + stamp.size().y / 2.0), BLOOD);
            }
            pin(svg, at(x, corner.y + 14.0));
        });
        if let Some(words) = &self.slip {
            let slip = Rect::new(
                at(corner.x + 15.0, paper.max.y + STRING_LENGTH),
                at(CARD_WIDTH - 30.0, PIN_SPACE + words.height() + 12.0),
            );
            sheet(svg, slip, MANILA);
            svg.centred(
                words,
                at(x, slip.min.y + PIN_SPACE + words.height() / 2.0),
                INK,
            );
            let ends = [
                at(corner.x + 20.0, paper.max.y - 12.0),
                at(x, slip.min.y + 14.0),
            ];
            svg.line(ends, &stroke(BLOOD, 4.0));
            ends.into_iter().for_each(|end| pin(svg, end));
        }
    }
}

fn sheet(svg: &mut Svg, area: Rect, colour: Colour) {
    svg.rect(area.moved(at(-4.0, 6.0)), 3.0, &translucent(SHADOW, 0.45));
    svg.rect(area, 2.0, &fill(colour));
}

fn pin(svg: &mut Svg, centre: Point) {
    svg.circle(centre + at(-1.5, 2.0), 7.5, &translucent(SHADOW, 0.35));
    svg.circle(centre, 7.0, &fill(BLOOD));
    svg.circle(centre + at(2.0, -2.0), 1.8, &fill(PAPER));
}

impl Corkboard {
    pub(super) fn draw(&self) -> Svg {
        let setter = &mut Typesetter::default();
        let stamp = self.stamp.as_ref().map(|it| it.to_uppercase());
        let heading = Heading::new(setter, "Case board", &self.title, stamp.as_deref(), WIDTH);
        let left_out = self.suspects.len().saturating_sub(MOST_SUSPECTS)
            + self.papers.len().saturating_sub(MOST_PAPERS);
        let rest = (left_out > 0).then(|| CorkItem {
            title: format!("And {left_out} more"),
            ..CorkItem::default()
        });
        let suspects: Vec<&CorkItem> = self.suspects.iter().take(MOST_SUSPECTS).collect();
        let papers: Vec<&CorkItem> = self.papers.iter().take(MOST_PAPERS).chain(&rest).collect();

        let top = heading.bottom() + GAP;
        let mut y = top + GAP + 6.0;
        let mut cards = Vec::new();
        let rows = suspects.chunks(COLUMNS).map(|row| (row, PAPER));
        for (row, colour) in rows.chain(papers.chunks(COLUMNS).map(|row| (row, MANILA))) {
            let row: Vec<CorkCard> = row
                .iter()
                .map(|it| CorkCard::new(setter, it, colour))
                .collect();
            let left = (WIDTH + GAP - row.len() as f32 * (CARD_WIDTH + GAP)) / 2.0;
            let tallest = row.iter().map(CorkCard::height).fold(0.0, f32::max);
            cards.extend(
                row.into_iter()
                    .enumerate()
                    .map(|(n, card)| (card, at(left + n as f32 * (CARD_WIDTH + GAP), y))),
            );
            y += tallest + GAP;
        }
        let cork = Rect::new(
            at(MARGIN, top),
            at(WIDTH - 2.0 * MARGIN, (y + 6.0 - top).max(300.0)),
        );
        let mut svg = background(at(WIDTH, (cork.max.y + MARGIN).ceil()));
        heading.draw(&mut svg);
        svg.rect(cork, 6.0, &outlined(CORK, WALNUT, 12.0));
        // Irrational step sizes scatter the cork's specks evenly, and in the same way every time.
        for n in 0..900_u16 {
            let n = f32::from(n);
            let inner = cork.grown(-12.0);
            let spot = at(
                (n * 0.754_877_7).fract() * inner.size().x,
                (n * n * 0.005_698_4).fract() * inner.size().y,
            );
            svg.circle(inner.min + spot, 1.5 + n % 3.0, &translucent(WALNUT, 0.25));
        }
        for (index, (card, corner)) in cards.iter().enumerate() {
            card.draw(&mut svg, *corner, index);
        }
        svg
    }

    pub(super) fn alt_text(&self) -> String {
        let sentence = |it: &CorkItem, lines: &[String]| {
            let facts: Vec<&str> = lines
                .iter()
                .chain(&it.stamp)
                .chain(&it.tied)
                .map(String::as_str)
                .collect();
            let colon = if facts.is_empty() { "" } else { ": " };
            clean(&format!(
                "{}{colon}{}.",
                it.title,
                facts.join(", ").trim_end_matches('.')
            ))
        };
        let suspects = self.suspects.iter().map(|it| sentence(it, &[]));
        let papers = self.papers.iter().map(|it| sentence(it, &it.lines));
        let opening = format!("The corkboard of {}.", clean(&self.title));
        alt::join_fitting(
            &[opening]
                .into_iter()
                .chain(suspects)
                .chain(papers)
                .collect::<Vec<_>>(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::{super::raster::inspect::assert_text_is_apart_and_inside, *};

    #[test]
    fn a_crowded_board_keeps_its_words_apart_and_says_what_it_left_out() {
        let pinned = CorkItem {
            title: "Bartholomew <Featherstonehaugh> & Sons".to_owned(),
            lines: vec!["a bookkeeper who claims to have been at the fights".to_owned()],
            stamp: Some("not questioned".to_owned()),
            tied: Some("a pawn ticket".to_owned()),
        };
        let board = Corkboard {
            title: "Crowded".to_owned(),
            suspects: vec![pinned; 15],
            ..Corkboard::default()
        };
        let svg = board.draw();
        assert_text_is_apart_and_inside(&svg);
        assert!(svg.document().contains("And 3 more"));
    }
}
