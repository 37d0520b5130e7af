//! This module provides line editing, history and tab completion for an interactive terminal.

use std::sync::Arc;

use rustyline::{
    CompletionType, Config, Context, Editor, Helper,
    completion::{Completer, Pair},
    highlight::Highlighter,
    hint::Hinter,
    history::DefaultHistory,
    validate::Validator,
};

use super::session::DIRECTIVES;
use crate::{
    commands::CATALOG,
    engine::Engine,
    handler::{Caller, command_line},
    parse::value::ValueKind,
    text::names::fold,
};

pub struct Completion<'a> {
    engine: &'a Arc<Engine>,
    pub caller: Option<Caller>,
    pub buttons: Vec<String>,
}

pub fn new(engine: &Arc<Engine>) -> rustyline::Result<Editor<Completion<'_>, DefaultHistory>> {
    let config = Config::builder()
        .auto_add_history(true)
        .completion_type(CompletionType::List)
        .build();
    let mut editor = Editor::with_config(config)?;
    editor.set_helper(Some(Completion {
        engine,
        caller: None,
        buttons: Vec::new(),
    }));
    Ok(editor)
}

fn starting_with(typed: &str, candidates: impl IntoIterator<Item = String>) -> Vec<Pair> {
    let mut fitting: Vec<String> = candidates
        .into_iter()
        .filter(|it| fold(it).starts_with(&fold(typed)))
        .collect();
    fitting.sort();
    fitting.dedup();
    fitting
        .into_iter()
        .map(|it| Pair {
            display: it.clone(),
            replacement: it,
        })
        .collect()
}

impl Completion<'_> {
    /// Completes an option's name or value. Returns the byte offset at which the replacement
    /// starts, and the candidates.
    fn options(&self, typed: &str, parsed: &command_line::Parsed) -> (usize, Vec<Pair>) {
        let word = typed.rsplit(' ').next().unwrap_or_default();
        let unused = parsed
            .command
            .parameters
            .iter()
            .map(|it| it.name())
            .filter(|name| !typed.contains(&format!("{name}:")));
        let names = (
            typed.len() - word.len(),
            starting_with(word, unused.map(|name| name + ":")),
        );
        let Some(((option, start), caller)) = parsed.last.as_ref().zip(self.caller.as_ref()) else {
            return names;
        };
        let value = typed[*start..].trim_start();
        let is_named = typed[..*start].ends_with(':');
        if !names.1.is_empty()
            && (if is_named {
                value.contains(' ')
            } else {
                !value.is_empty()
            })
        {
            return names;
        }
        let values =
            match parsed
                .command
                .parameters
                .iter()
                .find(|it| it.name() == *option)
                .map(|it| it.kind)
            {
                Some(ValueKind::Choice(choices)) => {
                    starting_with(value, choices().into_iter().map(str::to_owned))
                }
                Some(ValueKind::Flag) => starting_with(value, ["true", "false"].map(str::to_owned)),
                _ => {
                    let suggestions = tokio::runtime::Handle::current()
                        .block_on(self.engine.complete(caller, &parsed.invocation, option));
                    suggestions
                        .into_iter()
                        .map(|it| Pair {
                            display: it.label(),
                            replacement: it.value,
                        })
                        .collect()
                }
            };
        if values.is_empty() {
            names
        } else {
            (typed.len() - value.len(), values)
        }
    }
}

impl Completer for Completion<'_> {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = line.get(..cursor).unwrap_or(line);
        if let Some(label) = typed.strip_prefix(":press ") {
            return Ok((
                typed.len() - label.len(),
                starting_with(label, self.buttons.clone()),
            ));
        }
        Ok(match command_line::parse(&CATALOG, typed) {
            Ok(parsed) if typed.len() > parsed.command.name.len() + 1 => {
                self.options(typed, &parsed)
            }
            _ => {
                let commands = CATALOG.all_listed().map(|it| format!("/{} ", it.name));
                (
                    0,
                    starting_with(typed, commands.chain(DIRECTIVES.map(|it| format!("{it} ")))),
                )
            }
        })
    }
}

impl Hinter for Completion<'_> {
    type Hint = String;
}

impl Highlighter for Completion<'_> {}
impl Validator for Completion<'_> {}
impl Helper for Completion<'_> {}
