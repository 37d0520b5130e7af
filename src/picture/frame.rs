//! This module draws what the pictures have in common: a background like a dark wall lit through
//! blinds, a heading, and rubber stamps.

use super::{
    fonts::Font,
    geometry::{Point, Rect, at},
    palette::{BRASS, Colour, NEON, NIGHT, PAPER, lit_wall},
    svg::{Svg, fill, stroke},
    text::{Block, Style, Typesetter, clip},
};

/// Content keeps this many pixels away from the edge of a picture.
pub const MARGIN: f32 = 56.0;
pub const LONGEST_TITLE: usize = 120;

pub fn background(size: Point) -> Svg {
    let mut svg = Svg::new(size);
    let whole = Rect::new(Point::default(), size);
    svg.rect(whole, 0.0, &fill(NIGHT));
    // Nested flat shades soften the edge of each band of light, and cost far less than a blur.
    const SLATS: u8 = 11;
    let pitch = size.y * 0.072;
    for slat in 0..SLATS {
        let depth = f32::from(slat) / f32::from(SLATS);
        let near = at(size.x, pitch * (f32::from(slat) - 1.5));
        let far = at(size.x * (0.06 + 0.2 * depth), near.y * 1.12 + size.y * 0.34);
        for layer in [0.0, 1.0, 2.0] {
            let half = at(0.0, pitch * (0.3 - 0.025 * layer));
            let far = far.towards(near, 0.006 * layer);
            let corners = [
                near - half,
                near + half,
                far + half * 1.15,
                far - half * 1.15,
            ];
            svg.polygon(
                corners,
                &fill(&lit_wall((layer + 1.0) / 3.0 * (0.72 - 0.6 * depth))),
            );
        }
    }
    svg.rect(
        whole.grown(-18.0),
        0.0,
        &format!(r#"{} stroke-opacity="0.55""#, stroke(BRASS, 2.0)),
    );
    svg
}

/// A stamp is a few words in a tilted box.
#[derive(Clone, Debug)]
pub struct RubberStamp(Block);

impl RubberStamp {
    pub fn new(setter: &mut Typesetter, words: &str, size: f32) -> Self {
        Self(setter.line(
            words,
            Style {
                font: Font::TYPEWRITER,
                size,
            },
        ))
    }

    /// Returns the stamp's size, including the extra space that its tilt needs.
    pub fn size(&self) -> Point {
        self.box_size() + at(8.0, self.box_size().x * 0.08 + 4.0)
    }

    fn box_size(&self) -> Point {
        self.0.size() + at(0.8, 0.2) * self.0.font_size
    }

    pub fn draw(&self, svg: &mut Svg, centre: Point, colour: Colour) {
        svg.tilted(-4.0, centre, |svg| {
            svg.rect(
                Rect::around(centre, self.box_size()),
                4.0,
                &stroke(colour, self.0.font_size / 9.0),
            );
            svg.centred(&self.0, centre, colour);
        });
    }
}

/// A heading shows the kind of picture, with the title below it and then a horizontal line.
pub struct Heading {
    kind: Block,
    title: Block,
    stamp: Option<RubberStamp>,
    width: f32,
}

impl Heading {
    /// `width` is the picture's width. A wide picture is shown scaled down, so its heading is
    /// larger.
    pub fn new(
        setter: &mut Typesetter,
        kind: &str,
        title: &str,
        stamp: Option<&str>,
        width: f32,
    ) -> Self {
        let scale = (width / 1200.0).max(0.9);
        let stamp = stamp.map(|words| RubberStamp::new(setter, words, 38.0 * scale));
        let room = width - 2.0 * MARGIN - stamp.as_ref().map_or(0.0, |it| it.size().x + 24.0);
        let sizes = [68.0, 58.0, 50.0, 44.0, 38.0].map(|size| size * scale);
        let title = clip(title, LONGEST_TITLE);
        let one_line = setter.fit(&title, Font::SERIF, &sizes[..4], room, 1);
        let title = if one_line.lines.len() > 1 {
            setter.fit(&title, Font::SERIF, &sizes[2..], room, 2)
        } else {
            one_line
        };
        let kind = setter.line(
            &kind.to_uppercase(),
            Style {
                font: Font::TYPEWRITER,
                size: 26.0 * scale,
            },
        );
        Self {
            kind,
            title,
            stamp,
            width,
        }
    }

    /// Returns the distance from the top of the picture to the line under the heading.
    pub fn bottom(&self) -> f32 {
        let stamp = self.stamp.as_ref().map_or(0.0, |it| it.size().y);
        MARGIN + stamp.max(self.kind.height() + 6.0 + self.title.height()) + 16.0
    }

    pub fn draw(&self, svg: &mut Svg) {
        let right = self.width - MARGIN;
        let bottom = self.bottom();
        svg.text(&self.kind, at(MARGIN, MARGIN), BRASS);
        svg.text(
            &self.title,
            at(MARGIN, MARGIN + self.kind.height() + 6.0),
            PAPER,
        );
        svg.line([at(MARGIN, bottom), at(right, bottom)], &stroke(BRASS, 3.0));
        if let Some(stamp) = &self.stamp {
            stamp.draw(
                svg,
                at(right - stamp.size().x / 2.0, (MARGIN + bottom - 16.0) / 2.0),
                NEON,
            );
        }
    }
}
