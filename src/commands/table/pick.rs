//! This module lets a user run any command without typing. It asks for one option at a time, with a
//! menu of what autocomplete would suggest, or with a form if there are no suggestions.

use super::{form, home::Noir};
use crate::{
    handler::{Command, Parameter, prelude::*},
    parse::value::ValueKind,
    rules::character::Presence,
};

/// The menu for an integer option offers at most this many values.
const MOST_NUMBERS: usize = 6;

/// Returns a button that asks for these options and then runs the command.
pub fn button(label: &str, command: &Command, options: &[&str]) -> Button {
    if options.is_empty() {
        return Button::new(
            label,
            Invocation {
                command: command.name.to_owned(),
                ..Invocation::default()
            },
        )
        .like_typing();
    }
    let pick = Pick {
        of: Name::clipped(command.name),
        asks: Name::clipped(&options.join(",")),
        given: None,
    };
    Button::new(label, pick).in_place()
}

command! {
    /// Ask for a command's next option
    Pick("pick", CommandKind::ANYONE.reads().unlisted()) => pick {
        of: Name,
        asks: Name,
        given: Option<Invocation>,
    }
}

fn choices(ctx: &Context, call: &Invocation, option: &Parameter) -> Vec<Suggestion> {
    let archive = ctx.env.archive;
    let catalog = ctx.env.catalog;
    match (option.kind, option.complete) {
        (_, Some(complete)) => complete(&Typing {
            viewer: ctx.viewer(),
            invocation: call,
            typed: "",
            archive,
            catalog,
        }),
        (ValueKind::Choice(choices), _) => choices().into_iter().map(Suggestion::plain).collect(),
        (ValueKind::Integer { least, most }, _) => (least.max(1)..=most)
            .take(MOST_NUMBERS)
            .map(|it| Suggestion::plain(it.to_string()))
            .collect(),
        _ => Vec::new(),
    }
}

fn pick(ctx: &mut Context, Pick { of, asks, given }: Pick) -> Result {
    let names: Vec<&str> = asks.as_str().split(',').collect();
    let command = ctx.env.catalog.listed(of.as_str());
    let next = command.and_then(|it| {
        it.parameters
            .iter()
            .find(|option| names.first() == Some(&option.name().as_str()))
    });
    let (Some(command), Some(option)) = (command, next) else {
        refuse!("That command is gone. See `/help`.")
    };
    ctx.viewer().check_access(command)?;
    let call = Invocation {
        command: command.name.to_owned(),
        args: given.unwrap_or_default().args,
    };
    let title = command.doc.first().map_or("", |line| line.trim());
    let choices = choices(ctx, &call, option);
    if choices.is_empty() {
        return form::show(ctx, title, call, &names, false);
    }
    let entry = |Suggestion { value, hint }: Suggestion| {
        let mut call = call.clone();
        call.args.insert(option.name(), value.clone());
        let button = match &names[1..] {
            [] => Button::new(value, call).like_typing(),
            rest => {
                let asks = Name::clipped(&rest.join(","));
                let given = Some(Invocation {
                    command: String::new(),
                    ..call
                });
                Button::new(
                    value,
                    Pick {
                        of: of.clone(),
                        asks,
                        given,
                    },
                )
                .in_place()
            }
        };
        Button { hint, ..button }
    };
    let mut reply = views::table::home::question(ctx.audience(), title, option.description());
    reply.menu(
        "Pick…",
        choices.into_iter().take(Menu::MOST_ENTRIES).map(entry),
    );
    if !matches!(option.kind, ValueKind::Choice(_)) {
        reply.offer(form::button("Type it", call, &names));
    }
    ctx.answer(reply.button(Button::new("Back", Noir {}).in_place()))
}

/// Returns the characters that a card has picked so far, and menu entries that put one more in
/// or take one out. `again` builds the command that shows the same card with another list.
pub fn people<T: Into<Invocation>>(
    ctx: &Context,
    list: &Option<Prose>,
    again: impl Fn(Option<Prose>) -> T,
) -> Result<(Vec<CharacterId>, Vec<Button>)> {
    let picked = list
        .as_ref()
        .map_or(Ok(ctx.campaign.players_at(ctx.caller.channel)), |it| {
            ctx.viewer().find_all(it)
        })?;
    let mut all = Vec::from_iter(
        ctx.viewer()
            .visible_characters()
            .filter(|it| !it.dead && picked != [it.id]),
    );
    all.sort_by_key(|it| {
        (
            !picked.contains(&it.id),
            it.is_npc(),
            it.presence != Presence::Met,
            std::cmp::Reverse(it.id),
        )
    });
    let toggle = |it: &&Character| {
        let is_picked = picked.contains(&it.id);
        let list = picked
            .iter()
            .copied()
            .filter(|&who| who != it.id)
            .chain((!is_picked).then_some(it.id));
        Button::new(
            format!(
                "{} {}",
                if is_picked { "Leave out" } else { "Add" },
                it.name.as_str()
            ),
            again(Some(list_by_id(list))),
        )
        .in_place()
    };
    let entries = all.iter().map(toggle).collect();
    Ok((picked, entries))
}
