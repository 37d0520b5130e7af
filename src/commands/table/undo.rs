//! `/undo`, and its `Redo` button.

use crate::{
    campaign::{
        archive::{Needs, Step, Way},
        settings::Consent,
    },
    handler::{StoreAction, prelude::*},
    ids::InteractionId,
};

command! {
    /// Take back the last step
    ///
    /// It is the last thing that the table saw, or that you did in private. A GM can go back up to 50 steps. A player can take back their own latest command, if it rolled no dice, revealed nothing, and nothing came after.
    Undo("undo", Kind::PLAYER.needing(Needs::Steps)) => undo {}
}

command! {
    /// Take back a step that may not be the one that you meant
    Confirm("undo-step", Kind::PLAYER.unlisted().needing(Needs::Steps)) => confirm {
        step: InteractionId,
    }
}

command! {
    /// Put back a step that was undone
    Redo("redo-step", Kind::PLAYER.unlisted().needing(Needs::Steps)) => redo {
        step: InteractionId,
    }
}

fn last_step<'a>(table: &Table<'a>) -> Result<&'a Step> {
    let Some(step) = &table.circumstances.archive.to_undo else {
        refuse!(
            "There is no step to undo. It reaches back 50 at most, and never past an import or a mystery's discoveries. `/adjust` can put a sheet right."
        );
    };
    if !step.happening.mine || !step.is_latest {
        table
            .viewer()
            .need_gm("Undoing anything but your own latest command")?;
    } else if step.guarded {
        table
            .viewer()
            .need_gm("Undoing a roll, or something revealed,")?;
    }
    Ok(step)
}

fn onlooker<'a>(
    table: &'a Table,
) -> views::table::undo::Onlooker<'a, impl Fn(&str) -> bool + use<'a>> {
    let catalog = table.circumstances.catalog;
    views::table::undo::Onlooker {
        campaign: table.campaign,
        audience: table.audience(),
        channel: table.caller.channel,
        can_be_typed: move |command: &str| catalog.listed(command).is_some(),
    }
}

fn undo(table: &mut Table, _: Undo) -> Result {
    let step = last_step(table)?;
    let was_seen = step.happening.mine || step.happening.audience == Some(Audience::Everyone);
    if was_seen && step.happening.channel == table.caller.channel && step.lasting_since.is_none() {
        return take_back(table, step);
    }
    let confirm = Button::new(
        "Undo it",
        Confirm {
            step: step.happening.interaction,
        },
    );
    let question = onlooker(table).question(step);
    table.answer(question.button(confirm.leading()))
}

fn confirm(table: &mut Table, Confirm { step }: Confirm) -> Result {
    match last_step(table)? {
        last if last.happening.interaction == step => take_back(table, last),
        _ => refuse!("More has happened since. `/undo` starts from the latest step."),
    }
}

fn take_back(table: &mut Table, step: &Step) -> Result {
    let redo = Button::new(
        "Redo",
        Redo {
            step: step.happening.interaction,
        },
    )
    .only_for(table.caller.user);
    let done = onlooker(table).done(Way::Back, &step.happening);
    table.answer(done.button(redo))?;
    go(table, Way::Back, step)
}

fn redo(table: &mut Table, Redo { step }: Redo) -> Result {
    let step = match &table.circumstances.archive.to_redo {
        Some(next) if next.happening.interaction == step => next,
        Some(_) => refuse!("Another step was undone after that one. Press its `Redo` first."),
        None => refuse!(
            "More has happened since, so that step cannot be put back. Type its command again."
        ),
    };
    if !step.happening.mine || step.guarded {
        table
            .viewer()
            .need_gm("Putting back a roll, or someone else's step,")?;
    }
    let done = onlooker(table).done(Way::Forward, &step.happening);
    table.answer(done)?;
    go(table, Way::Forward, step)
}

fn go(table: &mut Table, way: Way, step: &Step) -> Result {
    let left = std::mem::replace(table.campaign, step.campaign.clone());
    // Someone may be counting on being asked, so only a GM's own command turns that off.
    if left.settings.consent == Consent::Ask && table.campaign.settings.consent != Consent::Ask {
        table.campaign.settings.consent = Consent::Ask;
        table.answer(
            Reply::public()
                .line("Asking first stays on. A GM can turn it off with `/campaign set`."),
        )?;
    }
    table.caller.arrive(table.campaign, false);
    table.store_action = Some(StoreAction::Retrace {
        way,
        step: step.happening.interaction,
        newest: step.newest_then,
    });
    // A spent button stays spent, so whatever is open again gets new ones.
    table.announce(|referee| referee.reopen(&left))
}
