//! This module tells a GM what is wrong with a case file. Following its advice must never make a
//! secret public.

use std::collections::BTreeMap;

use super::CaseReader;
use crate::{
    card,
    card::{refusal::Refusal, text},
    parse::case_file::{fields::CasePart, lines::SourceLine, wording},
    text::{
        counted, joined,
        names::{Fit, fit, fold},
        series,
    },
};

/// No more mistakes than this are listed, since so many probably share one cause.
pub const MOST_MISTAKES: usize = 40;
pub const MOST_LINES_NAMED: usize = 5;

impl CaseReader {
    /// Adds a warning if a line that is kept as a secret looks like a misspelt or misplaced field.
    pub(super) fn warn_about_field(&mut self, part: CasePart, line: &SourceLine) {
        let Some(label) = wording::label(line).map(fold) else {
            return;
        };
        let owner = CasePart::KINDS
            .into_iter()
            .find(|it| it.keys().contains(&label.as_str()));
        let is_near = |key: &&&str| {
            label.len() > 3 && matches!(fit(&label, key), Some(Fit::Near | Fit::Start))
        };
        let advice = match (owner, part.keys().iter().find(is_near)) {
            _ if part.keys().contains(&label.as_str()) => {
                text!(
                    "`{}` is read only straight under its {}.",
                    label,
                    part.kind_name()
                )
            }
            (Some(owner), _) => {
                text!(
                    "`{}` is a field of a {}, and not of a {}.",
                    label,
                    owner.kind_name(),
                    part.kind_name()
                )
            }
            (None, Some(key)) => text!("Did you mean `{}:`?", key),
            (None, None) => return,
        };
        self.parsed.warnings.push(text!(
            "Line {} is kept as a secret. {}",
            line.number,
            advice
        ));
    }

    /// Adds a warning if an unknown heading looks like a misspelt `Place`, `Person` or `Clue`. Only
    /// those are suggested, because a new part also starts out hidden from the players.
    pub(super) fn warn_about_heading(&mut self, line: &SourceLine) {
        let Some((label, _)) = wording::split_label(&line.plain) else {
            return;
        };
        let is_near = |kind: &&CasePart| {
            fit(&fold(label), &fold(kind.kind_name())).is_some() && label.len() > 2
        };
        if let Some(kind) = CasePart::KINDS[1..4].iter().find(is_near) {
            let advice = text!("Did you mean `## {}: name`?", kind.kind_name());
            self.parsed.warnings.push(text!(
                "Line {} is kept as a secret. {}",
                line.number,
                advice
            ));
        }
    }
}

/// Lists the mistakes in line order, followed by the first few warnings. A mistake that occurs on
/// many lines is listed once.
pub fn refusal(mistakes: Vec<(usize, card::Line)>, warnings: &[card::Line]) -> Refusal {
    let mut lines_of = BTreeMap::<card::Line, Vec<usize>>::new();
    mistakes
        .into_iter()
        .for_each(|(line, why)| lines_of.entry(why).or_default().push(line));
    lines_of.values_mut().for_each(|lines| lines.sort());
    let mut mistakes = Vec::from_iter(lines_of.into_iter().map(|(why, lines)| (lines, why)));
    mistakes.sort();
    let count = match mistakes.len() {
        count @ ..=MOST_MISTAKES => counted(count, "mistake", "mistakes"),
        _ => "many mistakes".to_owned(),
    };
    let listed = mistakes.iter().take(MOST_MISTAKES).map(|(lines, why)| {
        let more = (lines.len() > MOST_LINES_NAMED).then(|| "more".to_owned());
        let named = series(
            lines
                .iter()
                .take(MOST_LINES_NAMED)
                .map(usize::to_string)
                .chain(more),
            "and",
        );
        text!(
            "**Line{} {}**: {}",
            if lines.len() > 1 { "s" } else { "" },
            named,
            why
        )
    });
    let text = joined(
        listed.chain(warnings.iter().take(MOST_LINES_NAMED).cloned()),
        "\n",
    );
    Refusal::new(text!(
        "That file has {}, so nothing was imported.\n{}",
        count,
        text
    ))
}
