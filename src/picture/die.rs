//! This module draws a single die face, for use as a Discord emoji.

use super::{
    geometry::{Rect, at},
    palette::{ASH, BRASS, FADED_INK, INK, PAPER},
    raster,
    raster::DrawError,
    svg::{Svg, fill},
};

const SIDE: f32 = 96.0;
const PITCH: f32 = 22.0;

#[derive(Clone, Copy)]
pub enum DieStyle {
    Ivory,
    Dull,
    Gold,
}

pub fn die(pips: u32, finish: DieStyle) -> Result<Vec<u8>, DrawError> {
    let (body, spots) = match finish {
        DieStyle::Ivory => (PAPER, INK),
        DieStyle::Dull => (FADED_INK, ASH),
        DieStyle::Gold => (BRASS, INK),
    };
    let mut svg = Svg::new(at(SIDE, SIDE));
    let centre = at(SIDE, SIDE) * 0.5;
    svg.rect(
        Rect {
            min: at(4.0, 4.0),
            max: at(SIDE - 4.0, SIDE - 4.0),
        },
        18.0,
        &fill(body),
    );
    // Pips come in pairs on opposite sides of the centre, and an odd face adds one in the middle.
    let pairs = [at(PITCH, -PITCH), at(PITCH, PITCH), at(PITCH, 0.0)]
        .into_iter()
        .take(pips as usize / 2);
    for spot in pairs
        .flat_map(|offset| [centre + offset, centre - offset])
        .chain((pips % 2 == 1).then_some(centre))
    {
        svg.circle(spot, 9.5, &fill(spots));
    }
    raster::transparent_png(&svg)
}
