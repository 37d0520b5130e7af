//! This module cleans, measures and wraps text into blocks whose size is known before they are
//! drawn.

use std::collections::HashMap;

use unicode_segmentation::UnicodeSegmentation;

use super::{
    fonts::Font,
    geometry::{Point, at},
    palette::INK,
    raster,
    svg::Svg,
};

/// This is the distance from one baseline to the next, in ems.
pub const LEADING: f32 = 1.18;
/// This box is drawn in place of a character that no font has.
const MISSING: char = '□';
/// A letter keeps at most this many accents, because a taller stack would overlap the line above.
const MOST_MARKS: usize = 2;

/// Reduces text to one line. Removes the characters that XML forbids, and the directional controls
/// that would reverse the words after them.
pub fn clean(text: &str) -> String {
    let is_hidden = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}');
    let words = text.split(|c: char| c.is_whitespace() || c.is_control() || is_hidden(c));
    words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// Cleans text and cuts it to `most` characters, including the ellipsis that marks a cut.
pub fn clip(text: &str, most: usize) -> String {
    let text = clean(text);
    if text.chars().count() <= most {
        return text;
    }
    let mut count = 0;
    let fits = |letter: &&str| {
        count += letter.chars().count();
        count < most
    };
    format!(
        "{}…",
        text.graphemes(true)
            .take_while(fits)
            .collect::<String>()
            .trim_end()
    )
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub font: Font,
    pub size: f32,
}

/// A run is a stretch of text in one font. Its width is in ems.
#[derive(Clone, Debug)]
pub struct TextRun {
    pub font: Font,
    pub text: String,
    pub width: f32,
}

pub fn ems(runs: &[TextRun]) -> f32 {
    runs.iter().map(|run| run.width).sum()
}

/// A block is text that has been broken into lines. Its width and font size are in pixels.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub lines: Vec<Vec<TextRun>>,
    pub font_size: f32,
    pub width: f32,
    /// This is true if a word was too long for a line and had to be split.
    pub splits_a_word: bool,
}

impl Block {
    pub fn height(&self) -> f32 {
        self.lines.len() as f32 * self.font_size * LEADING
    }

    pub fn size(&self) -> Point {
        at(self.width, self.height())
    }
}

impl TextRun {
    /// Measures one grapheme, in the `wanted` font if that has it and otherwise in a fallback.
    fn letter(wanted: Font, grapheme: &str) -> Self {
        let Some(font) = grapheme.chars().next().and_then(|c| wanted.or_fallback(c)) else {
            let width = Font::SANS.advance(MISSING).unwrap_or(1.0);
            return Self {
                font: Font::SANS,
                text: MISSING.into(),
                width,
            };
        };
        let mut letter = Self {
            font,
            text: String::new(),
            width: 0.0,
        };
        let mut marks = 0;
        for (c, width) in grapheme.chars().filter_map(|c| Some((c, font.advance(c)?))) {
            marks += usize::from(width == 0.0 || ('\u{300}'..='\u{36f}').contains(&c));
            if marks <= MOST_MARKS {
                letter.text.push(c);
                letter.width += width;
            }
        }
        letter
    }
}

/// A typesetter lays out text, and caches each letter that it has measured.
#[derive(Default)]
pub struct Typesetter {
    known: HashMap<(Font, String), TextRun>,
}

impl Typesetter {
    pub fn line(&mut self, text: &str, style: Style) -> Block {
        self.wrap(text, style, f32::INFINITY)
    }

    /// Wraps text into a block no wider than `room` pixels, without dropping any of it.
    pub fn wrap(&mut self, text: &str, style: Style, room: f32) -> Block {
        let letters = self.letters(&clean(text), style.font);
        let mut block = Block {
            font_size: style.size,
            ..Block::default()
        };
        let mut rest = letters.as_slice();
        while !rest.is_empty() {
            let fitting = count_fitting(rest, room / style.size);
            let is_break = |&end: &usize| {
                rest.get(end).is_none_or(|it| it.text == " ") || rest[end - 1].text == "-"
            };
            let end = (1..=fitting).rev().find(is_break);
            block.splits_a_word |= end.is_none();
            let (letters, after) = rest.split_at(end.unwrap_or(fitting));
            let line: Vec<_> = letters
                .chunk_by(|a, b| a.font == b.font)
                .map(join)
                .collect();
            block.width = block.width.max(ems(&line) * style.size);
            block.lines.push(line);
            rest = after
                .split_first()
                .filter(|(first, _)| first.text == " ")
                .map_or(after, |(_, after)| after);
        }
        // Letters that join can come out wider than they are apart.
        if block.width > room {
            block.font_size *= room / block.width;
            block.width = room;
        }
        block
    }

    /// Wraps text in the first of `sizes` that needs at most `lines` lines and splits no word. If
    /// no size does, the last is used.
    pub fn fit(&mut self, text: &str, font: Font, sizes: &[f32], room: f32, lines: usize) -> Block {
        let mut block = Block::default();
        for &size in sizes {
            block = self.wrap(text, Style { font, size }, room);
            if block.lines.len() <= lines && !block.splits_a_word {
                break;
            }
        }
        block
    }

    fn letters(&mut self, text: &str, font: Font) -> Vec<TextRun> {
        let font = font.best_for(text);
        let mut letters: Vec<TextRun> = Vec::new();
        for grapheme in text.graphemes(true) {
            // A space takes the font of the letter before it, so that right-to-left words stay in
            // one run and keep their order.
            let font = letters
                .last()
                .filter(|_| grapheme == " ")
                .map_or(font, |last| last.font);
            let known = self.known.entry((font, grapheme.to_owned()));
            letters.push(
                known
                    .or_insert_with(|| TextRun::letter(font, grapheme))
                    .clone(),
            );
        }
        letters
    }
}

/// Counts the letters that fit in `room` ems. The count is at least 1, so that wrapping always
/// ends.
fn count_fitting(letters: &[TextRun], mut room: f32) -> usize {
    let fits = |letter: &&TextRun| {
        room -= letter.width;
        room >= 0.0
    };
    letters.iter().take_while(fits).count().max(1)
}

/// Joins letters into one run. `letters` must not be empty, and must all have the same font.
fn join(letters: &[TextRun]) -> TextRun {
    let text = letters.iter().map(|letter| letter.text.as_str()).collect();
    let run = TextRun {
        font: letters[0].font,
        text,
        width: ems(letters),
    };
    // In the Unicode blocks from Hebrew to Balinese, a letter's shape can depend on its neighbours,
    // so the run has to be shaped to find its width.
    let is_shaped = run
        .text
        .chars()
        .any(|c| ('\u{590}'..'\u{1d00}').contains(&c));
    TextRun {
        width: is_shaped
            .then(|| shaped_width(&run))
            .flatten()
            .unwrap_or(run.width),
        ..run
    }
}

fn shaped_width(run: &TextRun) -> Option<f32> {
    let block = Block {
        lines: vec![vec![run.clone()]],
        font_size: 100.0,
        ..Block::default()
    };
    let mut svg = Svg::new(at(1.0, 1.0));
    svg.text(&block, Point::default(), INK);
    Some(
        raster::parse(&svg)
            .ok()?
            .root()
            .children()
            .first()?
            .bounding_box()?
            .width()
            / block.font_size,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    const STYLE: Style = Style {
        font: Font::SERIF,
        size: 20.0,
    };

    fn lines(text: &str, room: f32) -> Vec<String> {
        let block = Typesetter::default().wrap(text, STYLE, room);
        block
            .lines
            .into_iter()
            .map(|line| line.into_iter().map(|run| run.text).collect())
            .collect()
    }

    #[test]
    fn lines_break_at_spaces_and_hyphens_before_they_split_a_word() {
        assert_eq!(
            lines(" Anne-Marie \n de Vries", 100.0),
            ["Anne-", "Marie de", "Vries"]
        );
        assert_eq!(lines("WWWWWW", 85.0), ["WWWW", "WW"]);
    }

    #[test]
    fn a_character_that_no_font_has_shows_as_a_box() {
        assert_eq!(lines("a\u{10fffd}b", 100.0), ["a□b"]);
    }

    #[test]
    fn a_name_changes_font_whole_when_its_own_lacks_a_letter() {
        let block = Typesetter::default().line(
            "Nguyễn",
            Style {
                font: Font::TYPEWRITER,
                ..STYLE
            },
        );
        assert_eq!(
            block.lines[0]
                .iter()
                .map(|run| run.font)
                .collect::<Vec<_>>(),
            [Font::SANS]
        );
    }

    #[test]
    fn a_letter_keeps_two_accents_at_most() {
        assert_eq!(
            lines(&format!("e{}", "\u{301}".repeat(40)), 100.0),
            ["e\u{301}\u{301}"]
        );
    }

    #[test]
    fn clipping_keeps_a_letter_with_its_accent() {
        assert_eq!(clip("Rene\u{301}e", 6), "Rene\u{301}e");
        assert_eq!(clip("Rene\u{301}e", 5), "Ren…");
    }

    #[test]
    fn a_measured_width_is_the_width_that_resvg_draws() {
        for text in [
            "Vera Lang",
            "Zoë Ångström-Nguyễn",
            "Дмитрий",
            "<&\"'>",
            "李小龍 Lee 😀",
            "ليلى حسن",
        ] {
            let block = Typesetter::default().line(text, STYLE);
            let drawn = block.lines[0]
                .iter()
                .map(|run| shaped_width(run).unwrap() * STYLE.size)
                .sum::<f32>();
            // Kerning makes the drawn text slightly narrower than the measured text.
            assert!(
                (0.94..1.005).contains(&(drawn / block.width)),
                "{text}: {drawn} for {}",
                block.width
            );
        }
    }
}
