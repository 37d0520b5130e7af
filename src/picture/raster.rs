//! This module renders an SVG drawing as a PNG with a limited number of pixels.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg,
};

use super::{fonts::Resolver, svg::Svg};

/// A larger drawing is scaled down, which bounds time, memory and the size of the file.
const MOST_PIXELS: f32 = 6e6;
/// A larger picture gets no film grain. Grain compresses badly, and is invisible anyway when a
/// picture is shown scaled down.
const MOST_GRAINY_PIXELS: u32 = 2_800_000;

#[derive(Debug, thiserror::Error)]
pub enum DrawError {
    #[error("the drawing could not be read: {0}")]
    Drawing(#[from] usvg::Error),
    #[error("the drawing has no area")]
    Empty,
    #[error("the PNG could not be written: {0}")]
    Encoding(#[from] png::EncodingError),
}

pub fn parse(svg: &Svg) -> Result<usvg::Tree, DrawError> {
    let resolvers = usvg::Resolvers {
        font: &Resolver,
        ..usvg::Resolvers::default()
    };
    Ok(usvg::Tree::from_str(
        &svg.document(),
        &usvg::Options::default(),
        &resolvers,
    )?)
}

pub fn png(svg: &Svg) -> Result<Vec<u8>, DrawError> {
    let scale = (MOST_PIXELS / (svg.size.x * svg.size.y)).sqrt().min(1.0);
    let size = svg.size * scale;
    let mut pixmap = Pixmap::new(size.x as u32, size.y as u32).ok_or(DrawError::Empty)?;
    resvg::render(
        &parse(svg)?,
        Transform::from_scale(scale, scale),
        &mut pixmap.as_mut(),
    );
    if pixmap.width() * pixmap.height() <= MOST_GRAINY_PIXELS {
        add_grain(&mut pixmap);
    }
    Ok(encode(&pixmap)?)
}

/// Renders a small drawing with a transparent background, and without scaling or grain.
pub fn transparent_png(svg: &Svg) -> Result<Vec<u8>, DrawError> {
    let mut pixmap = Pixmap::new(svg.size.x as u32, svg.size.y as u32).ok_or(DrawError::Empty)?;
    resvg::render(&parse(svg)?, Transform::identity(), &mut pixmap.as_mut());
    pixmap.encode_png().or(Err(DrawError::Empty))
}

/// Encodes a PNG with no alpha channel and light compression. tiny-skia's own encoder takes longer
/// than the drawing does.
fn encode(pixmap: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let mut colours = Vec::with_capacity(pixmap.data().len());
    for pixel in pixmap.data().chunks_exact(4) {
        colours.extend_from_slice(&pixel[..3]);
    }
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&colours)?;
    writer.finish()?;
    Ok(file)
}

/// Adds film grain in specks two pixels square. The picture is opaque, so alpha can be ignored.
fn add_grain(pixmap: &mut Pixmap) {
    const TILE: usize = 128;
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(1947);
    let specks: Vec<i8> = (0..TILE * TILE)
        .map(|_| 3 * chance.random_range(-1..=1))
        .collect();
    let row_bytes = pixmap.width() as usize * 4;
    for (y, row) in pixmap.data_mut().chunks_exact_mut(row_bytes).enumerate() {
        for (x, pixel) in row.chunks_exact_mut(4).enumerate() {
            let speck = specks[y / 2 % TILE * TILE + x / 2 % TILE];
            pixel[0] = pixel[0].saturating_add_signed(speck);
            pixel[1] = pixel[1].saturating_add_signed(speck);
            pixel[2] = pixel[2].saturating_add_signed(speck);
        }
    }
}

/// These helpers inspect text as resvg lays it out, so that tests do not rely on our own measuring.
#[cfg(test)]
pub mod inspect {
    use super::{
        super::geometry::{Rect, at},
        *,
    };

    /// Returns each run of text with the bounding box of its glyphs.
    pub fn lines(svg: &Svg) -> Vec<(String, Rect)> {
        fn gather(group: &usvg::Group, lines: &mut Vec<(String, Rect)>) {
            for node in group.children() {
                match node {
                    usvg::Node::Group(group) => gather(group, lines),
                    usvg::Node::Text(text) => {
                        let ink = text.abs_stroke_bounding_box();
                        let area = Rect::new(at(ink.x(), ink.y()), at(ink.width(), ink.height()));
                        lines.push((
                            text.chunks().iter().map(|chunk| chunk.text()).collect(),
                            area,
                        ));
                    }
                    _ => {}
                }
            }
        }
        let mut lines = Vec::new();
        gather(parse(svg).unwrap().root(), &mut lines);
        lines
    }

    pub fn assert_text_is_apart_and_inside(svg: &Svg) {
        let lines = lines(svg);
        let inside = Rect::new(at(0.0, 0.0), svg.size).grown(-24.0);
        assert!(!lines.is_empty());
        for (index, (text, ink)) in lines.iter().enumerate() {
            assert!(
                inside.contains(ink.min) && inside.contains(ink.max),
                "{text} is clipped"
            );
            // The boxes are shrunk because two tilted lines on one card meet at empty corners.
            let core = ink.grown(-4.0);
            let under = lines[..index]
                .iter()
                .find(|(_, other)| other.grown(-4.0).overlaps(core));
            assert_eq!(under, None, "under {text}");
        }
    }
}
