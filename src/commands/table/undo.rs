//! This module handles `/undo`, and the buttons that confirm an undo and redo a step.

use crate::{
    campaign::archive::{UndoDirection, UndoStep},
    handler::prelude::*,
    ids::InteractionId,
};

command! {
    /// Take back the last step
    ///
    /// It is the last thing that the table saw, or that you did in private. A GM can go back up to 50 steps. A player can take back their own latest command, if it rolled no dice, revealed nothing, and nothing came after.
    Undo("undo", CommandKind::PLAYER.needing(Needs::Steps).purpose(Purpose::Undo)) => undo {}
}

command! {
    /// Take back a step that may not be the one that you meant
    Confirm("undo-step", CommandKind::PLAYER.unlisted().needing(Needs::Steps).purpose(Purpose::Undo)) => confirm {
        step: InteractionId,
    }
}

command! {
    /// Put back a step that was undone
    Redo("redo-step", CommandKind::PLAYER.unlisted().needing(Needs::Steps).purpose(Purpose::Undo)) => redo {
        step: InteractionId,
    }
}

/// Returns the step that would be undone, if the caller is allowed to undo it.
fn last_step<'a>(ctx: &Context<'a>) -> Result<&'a UndoStep> {
    let Some(step) = &ctx.env.archive.to_undo else {
        refuse!(
            "There is no step to undo. It reaches back 50 at most, and never past an import or a mystery's discoveries. `/adjust` can put a sheet right."
        );
    };
    if !step.entry.mine || !step.is_latest {
        ctx.viewer()
            .need_gm("Undoing anything but your own latest command")?;
    } else if step.guarded {
        ctx.viewer()
            .need_gm("Undoing a roll, or something revealed,")?;
    }
    Ok(step)
}

fn onlooker<'a>(
    ctx: &'a Context,
) -> views::table::undo::UndoView<'a, impl Fn(&str) -> bool + use<'a>> {
    let catalog = ctx.env.catalog;
    views::table::undo::UndoView {
        campaign: &ctx.campaign,
        audience: ctx.audience(),
        channel: ctx.caller.channel,
        can_be_typed: move |command: &str| catalog.listed(command).is_some(),
    }
}

fn undo(ctx: &mut Context, _: Undo) -> Result {
    let step = last_step(ctx)?;
    let was_seen = step.entry.mine || step.entry.audience == Some(Audience::Everyone);
    if was_seen && step.entry.channel == ctx.caller.channel && step.skipped_entry.is_none() {
        return undo_step(ctx, step);
    }
    let confirm = Button::new(
        "Undo it",
        Confirm {
            step: step.entry.interaction,
        },
    );
    let question = onlooker(ctx).question(step);
    ctx.answer(question.button(confirm.primary()))
}

fn confirm(ctx: &mut Context, Confirm { step }: Confirm) -> Result {
    match last_step(ctx)? {
        last if last.entry.interaction == step => undo_step(ctx, last),
        _ => refuse!("More has happened since. `/undo` starts from the latest step."),
    }
}

fn undo_step(ctx: &mut Context, step: &UndoStep) -> Result {
    let redo = Button::new(
        "Redo",
        Redo {
            step: step.entry.interaction,
        },
    )
    .only_for(ctx.caller.user);
    let output = onlooker(ctx).done(UndoDirection::Back, &step.entry);
    ctx.answer(output.button(redo))?;
    restore(ctx, UndoDirection::Back, step)
}

fn redo(ctx: &mut Context, Redo { step }: Redo) -> Result {
    let step = match &ctx.env.archive.to_redo {
        Some(next) if next.entry.interaction == step => next,
        Some(_) => refuse!("Another step was undone after that one. Press its `Redo` first."),
        None => refuse!(
            "More has happened since, so that step cannot be put back. Type its command again."
        ),
    };
    if !step.entry.mine || step.guarded {
        ctx.viewer()
            .need_gm("Putting back a roll, or someone else's step,")?;
    }
    let output = onlooker(ctx).done(UndoDirection::Forward, &step.entry);
    ctx.answer(output)?;
    restore(ctx, UndoDirection::Forward, step)
}

/// Replaces the campaign with its state after undoing or redoing the step, and asks the store to do
/// the same.
fn restore(ctx: &mut Context, way: UndoDirection, step: &UndoStep) -> Result {
    let left = ctx.swap_campaign(step.campaign.clone());
    // A player may be relying on being asked for consent, so undo and redo never turn that off.
    if left.settings.consent == Consent::Ask && ctx.campaign.settings.consent != Consent::Ask {
        ctx.record(|it| it.settings().consent = Consent::Ask);
        ctx.answer(Reply::public().line(text!(
            "Torture and seduction will go on waiting for consent. A GM can turn it off with `/campaign set`."
        )))?;
    }
    ctx.enter_channel(false);
    ctx.store_action = Some(StoreAction::UndoOrRedo {
        way,
        step: step.entry.interaction,
        newest: step.newest_after,
    });
    // Buttons that were pressed stay used up, so each roll that is waiting again gets new buttons.
    ctx.announce(|referee| referee.reopen(&left))
}
