//! This module draws the map's arrows. Each kind differs in shape as well as in colour.

use super::edge::EdgeKind;
use crate::picture::{
    geometry::{Curve, Point},
    palette::{BRASS, Colour, MOONLIGHT, NEON, NIGHT, PAPER, SMOKE},
    svg::{Svg, dashed, fill, stroke},
};

/// An arrowhead is this many pixels long.
pub const HEAD: f32 = 22.0;

pub fn colour(kind: EdgeKind) -> Colour {
    match kind {
        EdgeKind::Tie { secret: true, .. } => MOONLIGHT,
        EdgeKind::Tie { close: true, .. } => PAPER,
        EdgeKind::Tie { .. } => SMOKE,
        EdgeKind::Gift => BRASS,
        EdgeKind::Enemy => NEON,
    }
}

pub fn draw(svg: &mut Svg, kind: EdgeKind, curve: Curve, mutual: bool) {
    let colour = colour(kind);
    // The shaft stops inside the arrowhead, because it would otherwise blunt the tip.
    let inset = (0.7 * HEAD / curve.length()).min(0.45);
    let shaft = curve.part(if mutual { inset } else { 0.0 }, 1.0 - inset);
    let Curve {
        start,
        control: pull,
        end,
    } = shaft;
    let data = format!(
        "M{} {}Q{} {} {} {}",
        start.x, start.y, pull.x, pull.y, end.x, end.y
    );
    match kind {
        EdgeKind::Tie { close, secret } => {
            let paint = stroke(colour, if close { 9.0 } else { 3.5 });
            svg.path(
                &data,
                &if secret {
                    dashed(&paint, 14.0, 9.0)
                } else {
                    paint
                },
            );
            if close {
                svg.path(&data, &stroke(NIGHT, 3.0));
            }
        }
        EdgeKind::Gift => {
            svg.path(
                &data,
                &format!(
                    r#"{} stroke-linecap="round""#,
                    dashed(&stroke(colour, 7.0), 0.1, 11.0)
                ),
            );
        }
        EdgeKind::Enemy => svg.line(zigzag(shaft), &stroke(colour, 3.5)),
    }
    head(svg, curve, colour);
    if mutual {
        head(svg, curve.reversed(), colour);
    }
}

fn zigzag(curve: Curve) -> impl Iterator<Item = Point> {
    let steps = (curve.length() / 9.0).max(2.0) as u32;
    (0..=steps).map(move |step| {
        let t = step as f32 / steps as f32;
        let swing = if step == 0 || step == steps {
            0.0
        } else {
            (step % 2) as f32 * 10.0 - 5.0
        };
        curve.point(t) + curve.direction(t).perpendicular() * swing
    })
}

fn head(svg: &mut Svg, curve: Curve, colour: Colour) {
    let back = curve.direction(1.0 - (HEAD / 2.0 / curve.length()).min(1.0)) * -HEAD;
    let tip = curve.end;
    let wing = back.perpendicular() * 0.46;
    svg.polygon(
        [tip, tip + back + wing, tip + back * 0.8, tip + back - wing],
        &fill(colour),
    );
}
