//! This module charts how often each face of the d6 came up, compared with what fair dice would
//! give.

use std::ops::RangeInclusive;

use super::{
    alt,
    fonts::Font,
    frame,
    frame::{Heading, LONGEST_TITLE, MARGIN},
    geometry::{Point, Rect, at},
    palette::{BRASS, INK, MANILA, NEON, NIGHT, PAPER, SMOKE},
    svg::{Svg, dashed, fill, outlined, stroke, translucent},
    text::{Style, Typesetter, clip},
};

const WIDTH: f32 = 960.0;
const PLOT_HEIGHT: f32 = 380.0;
const COLUMN: f32 = (WIDTH - 2.0 * MARGIN) / 6.0;
const NOTE: Style = Style {
    font: Font::SANS,
    size: 26.0,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FaceChart {
    pub title: String,
    /// `counts[0]` is the number of ones rolled, and `counts[5]` the number of sixes.
    pub counts: [u64; 6],
}

/// Returns the range that all six counts stay within at least 19 times in 20, if the dice are fair.
fn fair_range(dice: u128) -> RangeInclusive<u128> {
    // The 5% risk is shared among six faces, each of which can be too rare or too common.
    const TAIL: f64 = 0.05 / 12.0;
    const TAIL_DEVIATIONS: f64 = 2.64;
    let n = dice as f64;
    // Many dice need the normal approximation, because `(5/6)^n` soon becomes too small for a
    // float.
    if dice > 3000 {
        let reach = TAIL_DEVIATIONS * (n * 5.0 / 36.0).sqrt();
        return (n / 6.0 - reach).floor() as u128..=(n / 6.0 + reach).ceil() as u128;
    }
    let quantile = |share: f64| {
        let mut exactly = (5.0_f64 / 6.0).powf(n);
        let mut at_most = 0.0;
        let reaches = |&count: &u128| {
            at_most += exactly;
            exactly *= (n - count as f64) / (count as f64 + 1.0) / 5.0;
            at_most >= share
        };
        (0..dice).find(reaches).unwrap_or(dice)
    };
    quantile(TAIL)..=quantile(1.0 - TAIL)
}

impl FaceChart {
    fn dice(&self) -> u128 {
        self.counts.iter().map(|&count| u128::from(count)).sum()
    }

    /// Returns the chart's captions: the expected count, the fair range, and any faces outside it.
    fn notes(&self) -> Vec<String> {
        let dice = self.dice();
        let band = fair_range(self.dice());
        if dice == 0 {
            return vec!["No dice have been rolled yet.".to_owned()];
        }
        let strays = (1..)
            .zip(self.counts)
            .filter(|&(_, count)| !band.contains(&count.into()));
        let strays: Vec<_> = strays
            .map(|(face, _): (u8, _)| format!("{face}s"))
            .collect();
        let noun = if dice == 1 { "die" } else { "dice" };
        let low = band.start();
        let high = band.end();
        vec![
            format!(
                "{dice} {noun} rolled, so {:.1} of each face expected.",
                dice as f64 / 6.0
            ),
            format!("Fair dice keep all six from {low} to {high}, at least 19 times in 20."),
            match strays.as_slice() {
                [] => "Every face is within that band.".to_owned(),
                strays => format!("Outside that band: {}.", strays.join(", ")),
            },
        ]
    }

    pub(super) fn alt_text(&self) -> String {
        let counts: Vec<_> = (1..=6)
            .zip(self.counts)
            .map(|(face, count)| format!("{face}s: {count}"))
            .collect();
        let title = clip(&self.title, LONGEST_TITLE);
        let heading = format!(
            "Bar chart of faces rolled{}{title}.",
            if title.is_empty() { "" } else { ": " }
        );
        alt::join_fitting(&[vec![heading, counts.join(", ") + "."], self.notes()].concat())
    }

    pub(super) fn draw(&self) -> Svg {
        let setter = &mut Typesetter::default();
        let heading = Heading::new(setter, "Faces rolled", &self.title, None, WIDTH);
        let floor = heading.bottom() + 40.0 + PLOT_HEIGHT;
        let room = WIDTH - 2.0 * MARGIN - 64.0;
        let notes: Vec<_> = self
            .notes()
            .iter()
            .map(|note| setter.wrap(note, NOTE, room))
            .collect();
        let mut top = floor + 176.0;
        let bottom = top + notes.iter().map(|note| note.height() + 12.0).sum::<f32>();

        let mut svg = frame::background(at(WIDTH, bottom + MARGIN - 12.0));
        heading.draw(&mut svg);
        self.plot(&mut svg, setter, floor);
        for (row, note) in notes.iter().enumerate() {
            let sample = Rect::new(at(MARGIN, top + 3.0), at(48.0, 24.0));
            match row {
                0 if self.dice() > 0 => expectation(&mut svg, sample, sample.centre().y),
                1 => shade(&mut svg, sample),
                _ => {}
            }
            svg.text(
                note,
                at(MARGIN + 64.0, top),
                if row + 1 == notes.len() { PAPER } else { SMOKE },
            );
            top += note.height() + 12.0;
        }
        svg
    }

    fn plot(&self, svg: &mut Svg, setter: &mut Typesetter, floor: f32) {
        let band = fair_range(self.dice());
        let most = self
            .counts
            .into_iter()
            .map(u128::from)
            .fold(*band.end(), u128::max)
            .max(1);
        let level = |count: f32| floor - PLOT_HEIGHT * count / most as f32;
        let low = level(*band.start() as f32);
        let high = level(*band.end() as f32);
        let allowed = Rect {
            min: at(MARGIN, high),
            max: at(WIDTH - MARGIN, low),
        };
        if self.dice() > 0 {
            shade(svg, allowed);
        }
        for (face, count) in (1..).zip(self.counts) {
            let x = MARGIN + COLUMN * (f32::from(face) - 0.5);
            let colour = if band.contains(&count.into()) {
                MANILA
            } else {
                NEON
            };
            let bar = Rect {
                min: at(x - 38.0, level(count as f32)),
                max: at(x + 38.0, floor),
            };
            if count > 0 {
                svg.rect(bar, 0.0, &outlined(colour, NIGHT, 2.0));
            }
            die(svg, face, at(x, floor + 52.0));
            let number = count.to_string();
            let size = ((COLUMN - 12.0) / (0.63 * number.len() as f32)).min(36.0);
            svg.centred(
                &setter.line(&number, Style { size, ..NOTE }),
                at(x, floor + 120.0),
                colour,
            );
        }
        if self.dice() > 0 {
            expectation(svg, allowed, level(self.dice() as f32 / 6.0));
        }
        svg.line(
            [at(MARGIN, floor), at(WIDTH - MARGIN, floor)],
            &stroke(SMOKE, 3.0),
        );
    }
}

fn shade(svg: &mut Svg, area: Rect) {
    svg.rect(area, 0.0, &translucent(BRASS, 0.22));
    for y in [area.min.y, area.max.y] {
        svg.line([at(area.min.x, y), at(area.max.x, y)], &stroke(BRASS, 1.5));
    }
}

/// Marks the expected count with light dashes on a dark line, which show up on both the background
/// and the bars.
fn expectation(svg: &mut Svg, across: Rect, y: f32) {
    let ends = [at(across.min.x, y), at(across.max.x, y)];
    svg.line(ends, &stroke(NIGHT, 5.0));
    svg.line(ends, &dashed(&stroke(PAPER, 3.0), 11.0, 7.0));
}

fn die(svg: &mut Svg, face: u8, centre: Point) {
    svg.rect(Rect::around(centre, at(68.0, 68.0)), 12.0, &fill(PAPER));
    let pairs = [at(17.0, -17.0), at(17.0, 17.0), at(17.0, 0.0)]
        .into_iter()
        .take(usize::from(face / 2));
    for pip in pairs
        .flat_map(|pip| [centre + pip, centre - pip])
        .chain((face % 2 == 1).then_some(centre))
    {
        svg.circle(pip, 6.5, &fill(INK));
    }
}

#[cfg(test)]
mod tests {
    use super::{super::raster, *};

    #[test]
    fn the_band_holds_the_binomial_quantiles() {
        assert_eq!(
            [0, 1, 6, 60, 600].map(fair_range),
            [0..=0, 0..=1, 0..=4, 3..=18, 77..=125]
        );
    }

    #[test]
    fn the_band_does_not_jump_where_it_becomes_an_estimate() {
        let exact = fair_range(3000);
        let estimate = fair_range(3001);
        assert!(
            exact.start().abs_diff(*estimate.start()) <= 2
                && exact.end().abs_diff(*estimate.end()) <= 2
        );
    }

    #[test]
    fn the_words_name_each_face_outside_the_band() {
        assert_eq!(
            FaceChart {
                title: "Sam".into(),
                counts: [2, 3, 9, 9, 18, 19]
            }
            .alt_text(),
            "Bar chart of faces rolled: Sam. 1s: 2, 2s: 3, 3s: 9, 4s: 9, 5s: 18, 6s: 19. \
             60 dice rolled, so 10.0 of each face expected. \
             Fair dice keep all six from 3 to 18, at least 19 times in 20. Outside that band: 1s, 6s."
        );
    }

    #[test]
    fn any_counts_stay_inside_the_picture() {
        for counts in [
            [0; 6],
            [0, 0, 1, 0, 0, 0],
            [u64::MAX; 6],
            [u64::MAX, 0, 0, 0, 0, 0],
        ] {
            let svg = FaceChart {
                title: "W".repeat(200),
                counts,
            }
            .draw();
            raster::inspect::assert_text_is_apart_and_inside(&svg);
        }
    }
}
