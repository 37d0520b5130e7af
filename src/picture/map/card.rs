//! This module draws a person's card on the map. A card grows taller to fit its text.

use std::f32::consts::PI;

use super::{LONGEST_TEXT, Person};
use crate::picture::{
    fonts::Font,
    frame::RubberStamp,
    geometry::{Point, Rect, at},
    palette::{ASH, BLOOD, BRASS, FADED_INK, INK, MANILA, PAPER, SHADOW},
    svg::{Svg, fill, outlined, stroke, translucent},
    text::{Block, Typesetter, clip},
};

pub const WIDTH: f32 = 260.0;
/// This gap between a card's area and its paper leaves room for the tilt and the pin.
const SLACK: f32 = 6.0;
const TEXT_WIDTH: f32 = WIDTH - 2.0 * SLACK - 24.0;
const PIN_SPACE: f32 = 30.0;
const FOOT: f32 = 14.0;
const RULE: f32 = 14.0;

pub struct PersonCard {
    name: Block,
    caption: Block,
    player: bool,
    death: Option<RubberStamp>,
}

impl PersonCard {
    pub fn new(setter: &mut Typesetter, person: &Person) -> Self {
        let name = clip(&person.name, LONGEST_TEXT);
        let caption = clip(&person.caption, LONGEST_TEXT);
        let caption_lines = 1 + caption.chars().count() / 19;
        Self {
            name: setter.fit(&name, Font::SERIF, &[38.0, 33.0, 28.0, 24.0], TEXT_WIDTH, 2),
            caption: setter.fit(
                &caption,
                Font::TYPEWRITER,
                &[22.0, 20.0],
                TEXT_WIDTH,
                caption_lines,
            ),
            player: person.player,
            death: person
                .dead
                .then(|| RubberStamp::new(setter, "† DEAD", 24.0)),
        }
    }

    fn text_height(&self) -> f32 {
        let caption = if self.caption.lines.is_empty() {
            0.0
        } else {
            RULE + self.caption.height()
        };
        self.name.height()
            + caption
            + self
                .death
                .as_ref()
                .map_or(0.0, |stamp| stamp.size().y + 4.0)
    }

    pub fn size(&self) -> Point {
        at(
            WIDTH,
            self.text_height().max(72.0) + PIN_SPACE + FOOT + 2.0 * SLACK,
        )
    }

    /// `index` picks the tilt, so that cards hang as if pinned by hand.
    pub fn draw(&self, svg: &mut Svg, area: Rect, index: usize) {
        let paper = area.grown(-SLACK);
        let tilt =
            [-1.4, 1.0, -0.6, 1.5, -1.0, 0.7, 1.2][index % 7] * (WIDTH / area.size().y).min(1.0);
        svg.tilted(tilt, area.centre(), |svg| {
            svg.rect(paper.moved(at(-5.0, 7.0)), 4.0, &translucent(SHADOW, 0.6));
            let colour = if self.player { PAPER } else { MANILA };
            svg.rect(
                paper,
                3.0,
                &fill(if self.death.is_some() { ASH } else { colour }),
            );
            if self.death.is_some() {
                let ribbon = [at(22.0, 0.0), at(40.0, 0.0), at(0.0, 40.0), at(0.0, 22.0)];
                svg.polygon(ribbon.map(|corner| paper.min + corner), &fill(INK));
            }
            self.write(svg, paper);
            let pin = at(paper.centre().x, paper.min.y + 13.0);
            if self.player {
                star(svg, pin);
            } else {
                svg.circle(pin + at(-1.5, 2.0), 7.0, &translucent(SHADOW, 0.35));
                svg.circle(pin, 6.5, &fill(FADED_INK));
                svg.circle(pin + at(2.0, -2.0), 1.8, &fill(PAPER));
            }
        });
    }

    fn write(&self, svg: &mut Svg, paper: Rect) {
        let x = paper.centre().x;
        let mut y = paper.centre().y + (PIN_SPACE - FOOT - self.text_height()) / 2.0;
        let mut next = |height: f32| {
            y += height;
            at(x, y - height / 2.0)
        };
        svg.centred(&self.name, next(self.name.height()), INK);
        if !self.caption.lines.is_empty() {
            let middle = next(RULE);
            let half = at(TEXT_WIDTH / 2.0, 0.0);
            svg.line([middle - half, middle + half], &stroke(BLOOD, 1.5));
            svg.centred(&self.caption, next(self.caption.height()), FADED_INK);
        }
        if let Some(stamp) = &self.death {
            stamp.draw(svg, next(stamp.size().y + 8.0), INK);
        }
    }
}

/// Draws the star that replaces the pin on a player character's card.
pub fn star(svg: &mut Svg, centre: Point) {
    let corner = |index: u8| {
        let (sin, cos) = (f32::from(index) * PI / 5.0).sin_cos();
        centre + at(sin, -cos) * if index.is_multiple_of(2) { 18.0 } else { 8.0 }
    };
    svg.polygon((0..10).map(corner), &outlined(BRASS, INK, 2.0));
}
