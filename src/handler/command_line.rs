//! This module parses a command that is written on one line, in the form that Discord prints:
//! `/injure target:Sam Spade points:2`.

use crate::{
    campaign::invocation::Invocation,
    card::{
        Line,
        refusal::{Refusal, Result, refuse},
        text,
    },
    handler::{Catalog, Command},
    text::{names, quoted, series},
};

pub struct Parsed {
    pub command: &'static Command,
    pub invocation: Invocation,
    /// This is the name of the line's last option, and the byte offset at which its value starts.
    pub last: Option<(String, usize)>,
}

/// Splits the text into its first word and the rest.
fn split_first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

pub fn parse(catalog: &Catalog, line: &str) -> Result<Parsed> {
    let (first, rest) = split_first_word(line.strip_prefix('/').unwrap_or(line));
    let (second, after_second) = split_first_word(rest);
    let first = first.to_lowercase();
    let (command, rest) = match (
        catalog.listed(&first),
        catalog.listed(&format!("{first} {}", second.to_lowercase())),
    ) {
        (Some(command), _) => (command, rest),
        (_, Some(command)) => (command, after_second),
        _ => return Err(unknown(catalog, &first)),
    };
    options(
        command,
        &command
            .parameters
            .iter()
            .map(|it| it.name())
            .collect::<Vec<_>>(),
        line,
        rest,
    )
}

/// Reads `rest`, which must be the end of `line`, as values for the options in `names`. Any text
/// before the first `name:` is the value of the first option.
pub fn options(
    command: &'static Command,
    names: &[String],
    line: &str,
    rest: &str,
) -> Result<Parsed> {
    let mut invocation = Invocation {
        command: command.name.to_owned(),
        ..Invocation::default()
    };
    let mut option = names
        .first()
        .map(|name| (name.clone(), line.len() - rest.len()));
    let mut at = line.len() - rest.len();
    let mut end_option = |option: &Option<(String, usize)>, end: usize| match option {
        Some((name, start)) if !line[*start..end].trim().is_empty() => match invocation
            .args
            .insert(name.clone(), line[*start..end].trim().to_owned())
        {
            Some(_) => refuse!("`{}` is given twice. It goes `{}`.", name, command.usage()),
            None => Ok(()),
        },
        None if !rest.trim().is_empty() => {
            refuse!("`/{}` takes no options. Type it on its own.", command.name)
        }
        _ => Ok(()),
    };
    for word in rest.split_inclusive(char::is_whitespace) {
        let named = word
            .split_once(':')
            .filter(|(name, _)| names.iter().any(|it| it.eq_ignore_ascii_case(name)));
        if let Some((name, _)) = named {
            end_option(&option, at)?;
            option = Some((name.to_lowercase(), at + name.len() + 1));
        }
        at += word.len();
    }
    end_option(&option, line.len())?;
    Ok(Parsed {
        command,
        invocation,
        last: option,
    })
}

fn unknown(catalog: &Catalog, word: &str) -> Refusal {
    let family: Vec<Line> = catalog
        .all_listed()
        .filter(|it| it.family() == word)
        .map(|it| text!("`/{}`", it.name))
        .collect();
    let near = names::ranked(
        word,
        catalog.all_listed().map(|it| (it.family(), it.family())),
    );
    Refusal::new(match near.first() {
        _ if !family.is_empty() => text!("Type {}.", series(family, "or")),
        Some((_, near)) if !word.is_empty() => {
            text!(
                "There is no command {}. Did you mean `/{}`?",
                quoted(word),
                near
            )
        }
        _ => text!(
            "There is no command {}. `/help` shows what there is.",
            quoted(word)
        ),
    })
}
