//! Forms: some of a command's options, filled in as boxes.

use crate::{
    campaign::invocation::Invocation,
    commands::{ValueKind, catalog, prelude::*},
    views::{Form, FormField},
};

/// A button that opens a form for these options of the call. Any value that the call has already is filled in.
pub fn button(label: &str, invocation: impl Into<Invocation>, fields: &[&str]) -> Button {
    Button::new(
        label,
        Open {
            title: Name::clipped(label),
            then: invocation.into(),
            fields: Line::clipped(&fields.join(",")),
        },
    )
    .shared()
}

command! {
    /// Open a form
    Open("form", Kind::ANYONE.unlisted()) => open {
        title: Name,
        then: Invocation,
        fields: Line,
    }
}

fn open(table: &mut Table, Open { title, then, fields }: Open) -> Result {
    show(table, title.as_str(), then, &fields.as_str().split(',').collect::<Vec<_>>())
}

pub fn show(table: &Table, title: &str, invocation: Invocation, fields: &[&str]) -> Result {
    let command = catalog::offered(&invocation.command)
        .ok_or_else(|| Refusal::new("That form is gone. See `/help`."))?;
    table.viewer().check_access(command)?;
    let field = |name: &&str| {
        let parameter = command.parameters.iter().find(|it| it.name() == *name)?;
        let longest = if let ValueKind::Text { longest } = parameter.kind { longest } else { 100 };
        let (hint, value) = (parameter.description().to_owned(), invocation.args.get(*name).cloned());
        Some(FormField {
            option: parameter.name(),
            hint,
            longest,
            value,
            required: parameter.required || fields.len() == 1,
        })
    };
    let form = Form {
        title: title.to_owned(),
        fields: fields.iter().filter_map(field).collect(),
        submit: Button::new("Submit", invocation.clone()),
    };
    Ok(Reply { form: Some(form), ..table.private() }.line(format!("**{}**", crate::text::escape(title))))
}
