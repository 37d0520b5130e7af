//! A step in two lines: what happened, and its small print.

use super::markup::{SMALL, without_mark};

fn run_on<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines
        .filter(|line| !line.is_empty())
        .fold(String::new(), |so_far, line| {
            let line = match without_mark(line) {
                text if line.starts_with('#') && !text.contains("**") => format!("**{text}**"),
                text => text.trim_start_matches("> ").to_owned(),
            };
            let ends_sentence = so_far
                .trim_end_matches('*')
                .ends_with(['.', '”', '!', '?', ':']);
            let between = if so_far.is_empty() {
                ""
            } else if ends_sentence {
                " "
            } else {
                " · "
            };
            so_far + between + &line
        })
}

/// It is empty for a step that is all small print.
pub fn gist(markdown: &str) -> String {
    run_on(markdown.lines().filter(|line| !line.starts_with(SMALL)))
}

pub fn two_lines(markdown: &str) -> String {
    let small = run_on(markdown.lines().filter(|line| line.starts_with(SMALL))).replace("🎲 ", "");
    let small = (!small.is_empty()).then(|| format!("{SMALL}{small}"));
    crate::text::joined(
        Some(gist(markdown))
            .filter(|gist| !gist.is_empty())
            .into_iter()
            .chain(small),
        "\n",
    )
}

/// Cuts at a space, and closes any bold that was open there.
pub fn cut(line: &str, most: usize) -> String {
    let Some((end, _)) = line.char_indices().nth(most) else {
        return line.to_owned();
    };
    let kept = line[..end]
        .rsplit_once(' ')
        .map_or(&line[..end], |(kept, _)| kept)
        .trim_end_matches('\\');
    format!(
        "{kept}…{}",
        if kept.matches("**").count() % 2 == 1 {
            "**"
        } else {
            ""
        }
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_run_on_and_the_rest_is_dotted() {
        let step = "**Sam** swings.\n-# Strike 🎲 6 3\n### 9 vs 4\n-# Block 4\nLefty is hurt.";
        assert_eq!(
            two_lines(step),
            "**Sam** swings. **9 vs 4** · Lefty is hurt.\n-# Strike 6 3 · Block 4"
        );
        assert_eq!(two_lines("-# Round 2"), "-# Round 2");
    }
}
