//! This module builds forms, in which a user fills in some of a command's options as text boxes.

use crate::{
    card::{Form, FormField},
    handler::prelude::*,
    parse::value::ValueKind,
};

/// Returns a button that opens a form for the options named in `fields`. Any value that the
/// invocation already has is filled in.
pub fn button(label: &str, invocation: impl Into<Invocation>, fields: &[&str]) -> Button {
    Button::new(label, opening(label, invocation.into(), fields)).shared()
}

/// Works like [`button`], but the reply to the form replaces the card that the button is on.
pub fn button_in_place(label: &str, invocation: impl Into<Invocation>, fields: &[&str]) -> Button {
    Button::new(
        label,
        Open {
            in_place: Some(true),
            ..opening(label, invocation.into(), fields)
        },
    )
    .shared()
}

fn opening(label: &str, then: Invocation, fields: &[&str]) -> Open {
    Open {
        title: Name::clipped(label),
        then,
        fields: Phrase::clipped(&fields.join(",")),
        in_place: None,
    }
}

command! {
    /// Open a form
    Open("form", CommandKind::ANYONE.unlisted()) => open {
        title: Name,
        then: Invocation,
        fields: Phrase,
        in_place: Option<bool>,
    }
}

fn open(
    ctx: &mut Context,
    Open {
        title,
        then,
        fields,
        in_place,
    }: Open,
) -> Result {
    show(
        ctx,
        title.as_str(),
        then,
        &fields.as_str().split(',').collect::<Vec<_>>(),
        in_place == Some(true),
    )
}

pub fn show(
    ctx: &mut Context,
    title: &str,
    invocation: Invocation,
    fields: &[&str],
    in_place: bool,
) -> Result {
    let Some(command) = ctx.env.catalog.find(&invocation.command) else {
        refuse!("That form is gone. See `/help`.")
    };
    ctx.viewer().check_access(command)?;
    let field = |name: &&str| {
        let parameter = command.parameters.iter().find(|it| it.name() == *name)?;
        Some(FormField {
            option: parameter.name(),
            hint: parameter.description().to_owned(),
            longest: if let ValueKind::Text { longest } = parameter.kind {
                longest
            } else {
                100
            },
            value: invocation.args.get(*name).cloned(),
            required: parameter.required || fields.len() == 1,
        })
    };
    let fields = fields.iter().filter_map(field).collect();
    let mut submit = Button::new("Submit", invocation);
    // A stored offer records its user, so the form of an anonymous command must not be stored.
    submit.offer.in_place = in_place;
    submit.is_as_typed = command.kind.is_anonymous;
    let mut reply = Reply::to(ctx.audience()).headed(title);
    reply.card.form = Some(Form {
        title: title.to_owned(),
        fields,
        submit,
    });
    ctx.answer(reply)
}
