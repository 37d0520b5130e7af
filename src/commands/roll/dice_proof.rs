//! This module handles `/stats`, which compares rolls with their expected results, and `/fairness`,
//! which lets players verify that the bot did not choose the dice.

use crate::{
    campaign::{archive::RevealedSeed, luck::Luck},
    fairness,
    handler::prelude::*,
};

command! {
    /// See how the dice have treated someone, against what was to be expected
    Stats("stats", CommandKind::PLAYER.reads().anywhere()) => stats {
        /// Whose (default: the whole table's)
        who: Option<Name> => complete::characters,
    }
}

fn stats(ctx: &mut Context, Stats { who }: Stats) -> Result {
    let character = who.map(|name| ctx.viewer().find(&name)).transpose()?;
    let mut luck = Luck::default();
    for (_, more) in ctx
        .campaign
        .luck
        .iter()
        .filter(|(who, _)| character.is_none_or(|it| it.id == **who))
    {
        luck.add(more);
    }
    ctx.answer(views::roll::dice_proof::stats(
        character.map(|it| &it.name),
        &luck,
    ))
}

command! {
    /// See the promise that the dice are held to
    ///
    /// Each open roll comes from a secret seed, whose SHA-256 is public. Once a GM reveals the seed, anyone can work every roll out again from `/campaign export`.
    Show("fairness show", CommandKind::ANYONE.reads()) => show {
        page: Option<Page>,
    }
}

/// Returns the number of the first roll that uses the current, unrevealed seed.
fn first_roll_of_seed(ctx: &Context) -> u64 {
    ctx.campaign
        .revealed_seeds
        .last()
        .map_or(1, |seed| seed.last_roll + 1)
}

fn show(ctx: &mut Context, Show { page }: Show) -> Result {
    let promise = views::roll::dice_proof::commitment(
        ctx.env.rolls_made,
        first_roll_of_seed(ctx),
        ctx.env.seed,
    );
    let rows = ctx
        .campaign
        .revealed_seeds
        .iter()
        .rev()
        .map(views::roll::dice_proof::revealed)
        .collect();
    ctx.answer(paging::page((promise, rows), &page, |page| Show { page }))
}

command! {
    /// Reveal the dice seed, so that anyone can check the rolls, and start a new one
    Reveal("fairness reveal", CommandKind::TRUSTED_GM) => reveal {}
}

fn reveal(ctx: &mut Context, _: Reveal) -> Result {
    let seed = ctx.env.seed;
    let first_roll = first_roll_of_seed(ctx);
    let last_roll = ctx.env.rolls_made;
    if first_roll > last_roll {
        refuse!(
            "Nothing has been rolled with this seed, so there is nothing to check yet. Try again after a `/roll`."
        );
    }
    let old = RevealedSeed {
        seed: seed.to_vec(),
        sha256: fairness::commitment(seed),
        first_roll,
        last_roll,
    };
    let new = fairness::new_seed();
    let reply = views::roll::dice_proof::new_seed(&old, &new);
    ctx.record(|it| it.reveal_seed(old));
    ctx.store_action = Some(StoreAction::NewSeed(new));
    ctx.answer(reply)
}
