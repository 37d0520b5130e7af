//! This module writes SVG markup. Text from users enters only through a text block, which is
//! escaped.

use super::{
    geometry::{Point, Rect, at},
    palette::Colour,
    text::{Block, LEADING, TextRun, ems},
};

/// This is the distance from the top of a line to its baseline, in ems.
const ASCENT: f32 = 0.93;

pub struct Svg {
    pub size: Point,
    body: String,
}

impl Svg {
    pub fn new(size: Point) -> Self {
        Self {
            size,
            body: String::new(),
        }
    }

    pub fn document(&self) -> String {
        let Point { x, y } = self.size;
        let body = &self.body;
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{x}" height="{y}">{body}</svg>"#)
    }

    pub fn markup(&mut self, markup: &str) {
        self.body.push_str(markup);
    }

    pub fn rect(&mut self, area: Rect, radius: f32, paint: &str) {
        let Point { x, y } = area.min;
        let Point {
            x: width,
            y: height,
        } = area.size();
        self.markup(&format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#
        ));
    }

    pub fn circle(&mut self, Point { x, y }: Point, radius: f32, paint: &str) {
        self.markup(&format!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#
        ));
    }

    pub fn path(&mut self, data: &str, paint: &str) {
        self.markup(&format!(r#"<path d="{data}" {paint}/>"#));
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, paint: &str) {
        self.path(&path_data(points), paint);
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = Point>, paint: &str) {
        self.path(&(path_data(corners) + "Z"), paint);
    }

    pub fn tilted(&mut self, degrees: f32, Point { x, y }: Point, draw: impl FnOnce(&mut Self)) {
        self.markup(&format!(r#"<g transform="rotate({degrees} {x} {y})">"#));
        draw(self);
        self.markup("</g>");
    }

    /// Draws a block left-aligned, with its top left at `corner`.
    pub fn text(&mut self, block: &Block, corner: Point, colour: Colour) {
        self.lines(block, corner, false, colour);
    }

    pub fn centred(&mut self, block: &Block, centre: Point, colour: Colour) {
        self.lines(block, centre - at(0.0, block.height() / 2.0), true, colour);
    }

    /// Writes each run as its own element, because resvg can lose letters when one element uses
    /// several fonts.
    fn lines(&mut self, block: &Block, top: Point, centred: bool, colour: Colour) {
        let size = block.font_size;
        let (anchor, share) = if centred {
            ("middle", 0.5)
        } else {
            ("start", 0.0)
        };
        for (row, line) in block.lines.iter().enumerate() {
            let y = top.y + size * (ASCENT + LEADING * row as f32);
            let mut left = top.x - size * ems(line) * share;
            for TextRun { font, text, width } in line {
                let x = left + size * width * share;
                let family = font.family();
                let text = escape(text);
                self.markup(&format!(
                    r#"<text x="{x}" y="{y}" font-family="{family}" font-size="{size}" "#
                ));
                self.markup(&format!(
                    r#"text-anchor="{anchor}" fill="{colour}" xml:space="preserve">{text}</text>"#
                ));
                left += size * width;
            }
        }
    }
}

pub fn fill(colour: &str) -> String {
    format!(r#"fill="{colour}""#)
}

pub fn translucent(colour: Colour, opacity: f32) -> String {
    format!(r#"fill="{colour}" fill-opacity="{opacity}""#)
}

pub fn stroke(colour: Colour, width: f32) -> String {
    outlined("none", colour, width)
}

pub fn outlined(inside: Colour, edge: Colour, width: f32) -> String {
    format!(r#"fill="{inside}" stroke="{edge}" stroke-width="{width}" stroke-linejoin="round""#)
}

pub fn dashed(paint: &str, on: f32, off: f32) -> String {
    format!(r#"{paint} stroke-dasharray="{on} {off}""#)
}

fn path_data(points: impl IntoIterator<Item = Point>) -> String {
    points
        .into_iter()
        .fold("M".to_owned(), |data, Point { x, y }| {
            data + &format!("{x:.1} {y:.1} ")
        })
}

/// Escapes text for an element's content. The result is not safe inside an attribute.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
