//! `/undo`.

use crate::{
    campaign::archive::{Needs, Step},
    commands::{answer, catalog, detective::tracker, general::call, prelude::*, table::StoreAction},
    ids::InteractionId,
};

command! {
    /// Take back the last step
    ///
    /// A GM can go back up to 50 steps. A player can take back their own latest command, if it rolled no dice, revealed nothing, and nothing came after.
    Undo("undo", Kind::PLAYER.needing(Needs::LastStep)) => undo {}
}

command! {
    /// Take back a step that was made in another channel
    Confirm("undo-step", Kind::PLAYER.unlisted().needing(Needs::LastStep)) => confirm {
        step: InteractionId,
    }
}

fn last_step<'a>(table: &Table<'a>) -> Result<&'a Step> {
    let Some(step) = &table.circumstances.archive.last_step else {
        refuse!(
            "There is no step to undo. It reaches back 50 at most, and never past an import or a mystery's discoveries. `/adjust` can put a sheet right."
        );
    };
    if !step.happening.mine || !step.is_latest {
        table.viewer().need_gm("Undoing anything but your own latest command")?;
    } else if step.guarded {
        table.viewer().need_gm("Undoing a roll, or something revealed,")?;
    }
    Ok(step)
}

/// A step that this audience did not see is named only by its command.
fn describe(step: &Step, audience: Audience, here: bool) -> String {
    let it = &step.happening;
    let command = catalog::listed(&it.command)
        .map_or("a button or a deadline".to_owned(), |command| format!("`/{}`", command.name));
    let seen = it.audience.is_some_and(|told| {
        told == audience || (told == Audience::Everyone && (here || audience == Audience::Gms))
    });
    match it.summary.lines().next().filter(|_| seen) {
        Some(summary) => format!("{command} · {summary}"),
        None => command,
    }
}

fn undo(table: &mut Table, _: Undo) -> Result {
    let step = last_step(table)?;
    if step.happening.channel == table.caller.channel {
        return take_back(table, step);
    }
    let reply = table.private();
    let question = format!("The last step was in another channel: {}", describe(step, reply.audience, false));
    Ok(reply
        .line(question)
        .button(Button::new("Undo it", Confirm { step: step.happening.interaction }).leading()))
}

fn confirm(table: &mut Table, Confirm { step }: Confirm) -> Result {
    match last_step(table)? {
        last if last.happening.interaction == step => take_back(table, last),
        _ => refuse!("More has happened since. `/undo` starts from the latest step."),
    }
}

fn take_back(table: &mut Table, step: &Step) -> Result {
    let after = std::mem::replace(table.campaign, step.before.clone());
    table.store_action = Some(StoreAction::Undo(step.happening.interaction));
    let channel = table.caller.channel;
    let mut reply = Reply::public().line(format!(
        "**Undone**: {}",
        describe(step, Audience::Everyone, step.happening.channel == channel)
    ));
    // A spent button stays spent, so whatever is open again gets new ones.
    for (&id, decision) in
        table.campaign.decisions.iter().filter(|(id, it)| {
            it.channel == channel && it.hidden.is_none() && !after.decisions.contains_key(id)
        })
    {
        decision
            .choice(table.campaign)
            .map(|choice| answer::ask(table, id, decision, &choice, &mut reply))
            .transpose()?;
    }
    let reopened = table
        .campaign
        .called_rolls
        .iter()
        .filter(|(id, it)| it.channel == channel && !after.called_rolls.contains_key(id));
    reply.buttons.extend(reopened.flat_map(|(&id, _)| call::buttons(id)));
    if table.place().combat != after.place(channel).combat {
        tracker::show(table, &mut reply, false, false);
    }
    Ok(reply)
}
