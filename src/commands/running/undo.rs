//! `/undo`.

use crate::{
    campaign::archive::{Needs, Step},
    ids::InteractionId,
    table::{StoreAction, prelude::*},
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

fn was_typed(table: &Table, step: &Step) -> bool {
    table.circumstances.catalog.listed(&step.happening.command).is_some()
}

fn undo(table: &mut Table, _: Undo) -> Result {
    let step = last_step(table)?;
    if step.happening.channel == table.caller.channel {
        return take_back(table, step);
    }
    let question = views::undo::elsewhere(table.audience(), &step.happening, was_typed(table, step));
    table.answer(
        question.button(Button::new("Undo it", Confirm { step: step.happening.interaction }).leading()),
    )
}

fn confirm(table: &mut Table, Confirm { step }: Confirm) -> Result {
    match last_step(table)? {
        last if last.happening.interaction == step => take_back(table, last),
        _ => refuse!("More has happened since. `/undo` starts from the latest step."),
    }
}

fn take_back(table: &mut Table, step: &Step) -> Result {
    let undone = std::mem::replace(table.campaign, step.before.clone());
    table.store_action = Some(StoreAction::Undo(step.happening.interaction));
    let here = step.happening.channel == table.caller.channel;
    table.answer(views::undo::undone(&step.happening, was_typed(table, step), here))?;
    // A spent button stays spent, so whatever is open again gets new ones.
    table.announce(|referee| referee.reopen(&undone))
}
