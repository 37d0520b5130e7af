//! This module holds every command: its options, who may use it, and its handler. It also has the
//! entry points that the engine calls to run a command, fire a timer and suggest option values.

pub mod buttons;
mod case;
mod catalog;
pub mod character;
mod detective;
pub mod post;
mod queue;
pub mod roll;
mod run;
mod story;
mod table;
mod timer;

use std::borrow::Cow;

use crate::{
    campaign::{archive::Archive, invocation::Invocation},
    card::refusal::Result,
    handler::{
        AnyCaller, Command, Context, Effect, Output, Suggestion, Timer,
        complete::{Typing, value_of_label},
        viewer::Viewer,
    },
};

pub use catalog::CATALOG;

#[cfg(test)]
pub use self::table::settings::SETTINGS;

/// Runs a command. If the command changes the campaign, this also runs what the change triggers,
/// such as other players' queued turns.
pub fn run(command: &Command, invocation: &Invocation, mut ctx: Context) -> Result<Output> {
    let invocation = without_labels(command, invocation, ctx.viewer(), ctx.env.archive);
    let known = ctx.campaign.finds_here();
    if command.kind.effect == Effect::Changes
        && command.kind.records_user()
        && !table::orders::Orders::COMMAND.is_called_by(&invocation)
    {
        let user = ctx.caller.user;
        ctx.record(|it| it.note_return(user));
    }
    let mut output = run::single(command, &invocation, &mut ctx)?;
    if command.kind.effect == Effect::Changes {
        case::reveal::offer_to_share(&ctx.campaign, &known, &mut output);
        after_change(&mut ctx, &mut output);
    }
    Ok(output)
}

/// Replaces each autocomplete label among the arguments with the value that it stands for. Discord
/// sometimes submits a suggestion's label, with its hint, in place of the value.
fn without_labels<'a>(
    command: &Command,
    invocation: &'a Invocation,
    viewer: Viewer,
    archive: &Archive,
) -> Cow<'a, Invocation> {
    let mut resolved = Cow::Borrowed(invocation);
    for (name, complete) in command
        .parameters
        .iter()
        .filter_map(|it| Some((it.name(), it.complete?)))
    {
        let typed = invocation.args.get(&name).map_or("", |typed| typed.trim());
        if let Some(value) = value_of_label(
            complete,
            &Typing {
                viewer,
                invocation: &resolved,
                typed,
                archive,
                catalog: &CATALOG,
            },
        ) {
            resolved.to_mut().args.insert(name, value);
        }
    }
    resolved
}

/// Fires the nudge or the deadline that is due, and runs whatever that triggers.
pub fn fire_timer(mut ctx: Context<Timer>) -> Result<Output> {
    ctx.enter();
    timer::fire(&mut ctx)?;
    let mut output = run::finish(&mut ctx, Effect::Changes)?;
    after_change(&mut ctx, &mut output);
    Ok(output)
}

/// Does the work that follows every change: it plays queued turns, updates the timers, and marks
/// the characters in public replies as known to the table.
fn after_change(ctx: &mut Context<impl AnyCaller>, output: &mut Output) {
    if output.store_action.is_none() {
        queue::play_turns(ctx, output);
    }
    timer::update(ctx, output);
    // A store action such as an undo must leave the campaign as it restored it.
    if output.store_action.is_none() {
        let told = output
            .replies
            .iter()
            .filter(|reply| !reply.is_private())
            .flat_map(|reply| &reply.facts.cast);
        told.for_each(|&who| ctx.record(|it| it.introduce(who)));
    }
}

/// Returns the autocomplete suggestions for one option. A user who is not allowed to run the
/// command gets none.
pub fn suggest(
    command: &Command,
    invocation: &Invocation,
    option: &str,
    viewer: Viewer,
    archive: &Archive,
) -> Vec<Suggestion> {
    let complete = command
        .parameters
        .iter()
        .find(|it| it.name() == option)
        .and_then(|it| it.complete);
    let invocation = &without_labels(command, invocation, viewer, archive);
    let typed = invocation.args.get(option).map_or("", |typed| typed.trim());
    match complete {
        Some(complete) if typed.len() <= 400 && viewer.check_access(command).is_ok() => {
            complete(&Typing {
                viewer,
                invocation,
                typed,
                archive,
                catalog: &CATALOG,
            })
        }
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        exchange::CampaignFile,
        handler::Caller,
        ids::{ChannelId, Home, UserId},
        text::utf16_len,
    };

    #[test]
    fn every_label_of_every_completer_reads_as_its_value() {
        let mut campaign =
            CampaignFile::parse(include_str!("../../tests/it/formats/campaign-v2.json"))
                .unwrap()
                .campaign;
        let user = campaign
            .cast()
            .find_map(|it| it.player)
            .unwrap_or(UserId(1));
        campaign.rights.gms.insert(user);
        let secret = serde_json::json!({ "by": user, "channel": 1, "secrecy": "me", "title": "", "can_earn": false, "lines": ["d6", "Total 4"] });
        campaign
            .hidden_rolls
            .insert(99.into(), serde_json::from_value(secret).unwrap());
        campaign.recent_rolls.insert(
            user,
            vec![crate::text::Phrase::clipped("2d6 # left · right")],
        );
        let caller = Caller::new(user, Home::Terminal, ChannelId(1), 0);
        let archive = Archive::default();
        let viewer = Viewer {
            campaign: &campaign,
            caller: &caller,
        };
        let mut hinted = std::collections::BTreeSet::new();
        for (command, option) in CATALOG
            .all_listed()
            .flat_map(|it| it.parameters.iter().map(move |option| (it, option.name())))
        {
            let call = |typed: &str| Invocation {
                command: command.name.to_owned(),
                args: [(option.clone(), typed.to_owned())].into(),
            };
            for typed in [
                "",
                "loc",
                "loc 3/2",
                "90m",
                "lie vs sam",
                "search",
                "what?",
                "d6 # a · b",
            ] {
                for entry in suggest(command, &call(typed), &option, viewer, &archive)
                    .into_iter()
                    .take(25)
                {
                    let label = entry.label();
                    let sent = call(&entry.label());
                    let read = &without_labels(command, &sent, viewer, &archive).args[&option];
                    assert!(
                        read.eq_ignore_ascii_case(&entry.value) || entry.value.is_empty(),
                        "/{} read `{label}` as `{read}`",
                        command.name
                    );
                    assert!(utf16_len(&label) <= 100 || label == entry.value);
                    assert_eq!(
                        *without_labels(command, &call(&entry.value), viewer, &archive),
                        call(&entry.value)
                    );
                    hinted.extend(entry.hint.map(|_| command.name));
                }
            }
        }
        assert!(
            [
                "roll", "call", "odds", "rules", "reveal", "buy", "eat", "drink"
            ]
            .iter()
            .all(|it| hinted.contains(it)),
            "{hinted:?}"
        );
    }
}
