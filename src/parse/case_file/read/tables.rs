//! This module reads the Markdown tables in a case file, as fields, prose or secrets.

use super::{CaseReader, key_named};
use crate::{
    parse::case_file::{
        fields::{CasePart, PROSE, SECRET},
        lines::{Separator, SourceLine},
        secrecy, wording,
    },
    rules::case::audit::SecretSyntax,
    text::{joined, names::fold},
};

impl CaseReader {
    /// Reads a table. A table of two columns may hold fields. Any other table becomes a line of
    /// text for each row, since a phone has no room for columns.
    pub(super) fn table(
        &mut self,
        part: CasePart,
        key: &'static str,
        line: &SourceLine,
        rows: &[Vec<SourceLine>],
    ) {
        let as_a_line = |row: &[SourceLine], at: usize| {
            let text = |words: fn(&SourceLine) -> &String| {
                joined(row.iter().map(words), ": ").replacen("::", ":", 1)
            };
            let link = row.iter().find_map(|cell| cell.link.clone());
            let [plain, targets] = [text(|cell| &cell.plain), text(|cell| &cell.targets)];
            SourceLine {
                number: line.number + at,
                prose: plain.clone(),
                plain,
                targets,
                link,
                separator: Separator::Break,
                ..SourceLine::default()
            }
        };
        let field_in = |row: &Vec<SourceLine>| match row.as_slice() {
            [label, _] if key == PROSE => key_named(part, label.plain.trim_end_matches(':')),
            _ => None,
        };
        let Some((header, body)) = rows.split_first() else {
            return;
        };
        if rows.iter().any(|row| field_in(row).is_some()) {
            for (at, row) in rows.iter().enumerate() {
                match field_in(row) {
                    Some((field, _)) => self.field(part, field, &as_a_line(row, at + 1), true),
                    None if at > 0 => {
                        self.keep_secret(part, &as_a_line(row, at + 1), SecretSyntax::Table)
                    }
                    None if ["field", "key", "property", ""]
                        .contains(&fold(&row[0].plain).as_str()) => {}
                    None => self.keep_secret(part, &as_a_line(row, 0), SecretSyntax::Table),
                }
            }
            return;
        }
        let mut labels = header
            .iter()
            .chain(body.iter().filter_map(|row| row.first()));
        let is_secret = key == SECRET
            || line.span.start < self.secret_until
            || labels.any(|cell| {
                wording::speaks_of_secrets(&cell.plain)
                    || secrecy::is_revealing_key(&fold(&cell.plain))
            })
            || rows.iter().flatten().any(|cell| {
                secrecy::secret_in(cell, key).is_some() || wording::announces_a_secret(&cell.plain)
            });
        if is_secret && key != SECRET {
            self.record_secret(line, SecretSyntax::Table);
        }
        for (at, row) in rows.iter().enumerate() {
            let cells = row.iter().filter(|cell| !cell.plain.is_empty());
            let prose = if at == 0 {
                joined(cells.map(|cell| format!("**{}**", cell.plain)), " · ")
            } else {
                joined(cells.map(|cell| &cell.prose), " · ")
            };
            let joint = if at == 0 {
                Separator::Paragraph
            } else {
                Separator::Break
            };
            self.add(
                part,
                if is_secret { SECRET } else { key },
                &SourceLine {
                    number: line.number,
                    prose,
                    separator: joint,
                    ..SourceLine::default()
                },
            );
        }
    }
}
