//! This module shortens what a step said, for a recap or for the history on a fight's card.

use super::{Block, BlockKind, Blocks, Line, Span, Style, ToLine, small};
use crate::text::joined;

impl Block {
    /// Returns the line to put among others. A headline keeps its weight by turning bold.
    pub fn inline(self) -> Line {
        match self.kind {
            BlockKind::Speech => super::text!("💬 {}", self.line),
            kind if kind.is_headline() && !self.line.has_style(Style::Bold) => {
                self.line.styled(Style::Bold)
            }
            _ => self.line,
        }
    }
}

/// Joins blocks into one line: with a space after a sentence, and with a dot after anything else.
fn run_on(blocks: impl Iterator<Item = Block>) -> Line {
    let mut all = Line::default();
    let mut between = "";
    for line in blocks.map(Block::inline).filter(|line| !line.is_empty()) {
        all += between;
        between = if line.plain().ends_with(['.', '”', '!', '?', ':']) {
            " "
        } else {
            " · "
        };
        all.extend([line]);
    }
    all
}

/// Returns all but the small print, as one line.
pub fn gist(blocks: &Blocks) -> Line {
    run_on(blocks.lines().filter(|it| it.kind != BlockKind::SmallPrint))
}

/// Returns the gist, and under it the small print as one line. Either is left out if it is empty.
pub fn two_lines(blocks: &Blocks) -> Blocks {
    let details =
        run_on(blocks.lines().filter(|it| it.kind == BlockKind::SmallPrint)).replace(&|span| {
            match span {
                Span::Dice(dice) => Some(joined(dice.iter().map(|die| die.pips()), " ").to_line()),
                _ => None,
            }
        });
    [gist(blocks).into(), small(details)]
        .into_iter()
        .filter(|it: &Blocks| !it.is_empty())
        .collect()
}

/// Cuts a line to about `most` characters, at a space, and ends it with an ellipsis.
pub fn cut(line: &Line, most: usize) -> Line {
    let mut kept = Line::default();
    let mut room = most;
    for span in line.spans() {
        let text = Line::from(span.clone()).plain();
        let Some((end, _)) = text.char_indices().nth(room) else {
            room -= text.chars().count();
            kept.push(span.clone());
            continue;
        };
        kept.extend([match span {
            Span::Styled(style, inner) => cut(inner, room).styled(*style),
            _ => format!(
                "{}…",
                text[..end].rsplit_once(' ').map_or(&text[..end], |it| it.0)
            )
            .to_line(),
        }]);
        break;
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::history::Markdown;

    fn read(stored: &str) -> Blocks {
        Markdown(stored.to_owned()).read()
    }

    #[test]
    fn sentences_run_on_and_the_rest_is_dotted() {
        let step =
            read("**Sam** swings.\n-# Strike 🎲 6 3\n### 9 vs 4\n-# Block 4\nLefty is hurt.");
        assert_eq!(
            two_lines(&step),
            read("**Sam** swings. **9 vs 4** · Lefty is hurt.\n-# Strike 6 3 · Block 4")
        );
        assert_eq!(two_lines(&read("-# Round 2")), read("-# Round 2"));
    }

    #[test]
    fn a_spoiler_that_is_cut_stays_hidden() {
        assert_eq!(
            cut(&gist(&read("It was ||the old butler||.")), 16),
            gist(&read("It was ||the old…||"))
        );
    }
}
