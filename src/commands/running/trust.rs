//! `/stats` and `/fairness`.

use crate::{
    campaign::{archive::RevealedSeed, luck::Luck},
    commands::{paging, prelude::*, table::StoreAction},
    fairness,
    views::picture::{FaceChart, Picture},
};

command! {
    /// See how the dice have treated someone, against what was to be expected
    Stats("stats", Kind::PLAYER.reads().anywhere()) => stats {
        /// Whose. The whole table's, unless told
        who: Option<Name> => complete::characters,
    }
}

fn stats(table: &mut Table, Stats { who }: Stats) -> Result {
    let character = who.map(|name| table.viewer().find(&name)).transpose()?;
    let mut luck = Luck::default();
    table
        .campaign
        .luck
        .iter()
        .filter(|(who, _)| character.is_none_or(|it| it.id == **who))
        .for_each(|(_, more)| luck.add(more));
    let title = character.map_or(Name::clipped("The whole table"), |it| it.name.clone());
    let dice: u64 = luck.faces.iter().sum();
    let mut reply =
        Reply::public().line(format!("**{title}** · {} rolled in the open", counted(dice, "die", "dice")));
    if dice == 0 {
        return Ok(reply.line("Entered faces, secret rolls and rolls with no sheet are not counted."));
    }
    let pips: f64 = (1..).zip(luck.faces).map(|(face, count)| f64::from(face) * count as f64).sum();
    reply.say(format!("Average face {:.2}, against 3.50 expected.", pips / dice as f64));
    reply.say(dotted((1..).zip(luck.faces).map(|(face, count)| format!("{face}s: {count}"))));
    let expected = luck.expected as f64 / 1000.0;
    reply.lines.extend((luck.tries > 0).then(|| {
        format!(
            "Passed {} of {}, against {expected:.1} expected.",
            luck.passes,
            counted(luck.tries, "roll", "rolls")
        )
    }));
    reply.pictures.push(Picture::Faces(FaceChart { title: title.as_str().to_owned(), counts: luck.faces }));
    Ok(reply)
}

command! {
    /// See the promise that the dice are held to
    ///
    /// Each open roll comes from a secret seed, whose SHA-256 is public. Once a GM reveals the seed, anyone can work every roll out again from `/campaign export`.
    Show("fairness show", Kind::ANYONE.reads()) => show {
        page: Option<Page>,
    }
}

fn first_sealed(table: &Table) -> u64 {
    table.campaign.revealed_seeds.last().map_or(1, |seed| seed.last_roll + 1)
}

fn revealed(it: &RevealedSeed) -> String {
    format!(
        "Rolls {} to {}: seed `{}`, SHA-256 `{}`",
        it.first_roll,
        it.last_roll,
        hex::encode(&it.seed),
        it.sha256
    )
}

fn show(table: &mut Table, Show { page }: Show) -> Result {
    let mut reply = Reply::public().line(format!(
        "**The dice** · {} so far",
        counted(table.circumstances.rolls_made, "open roll", "open rolls")
    ));
    reply.say(format!(
        "From roll {} on, the seed is secret. Its SHA-256 is `{}`",
        first_sealed(table),
        fairness::commitment(table.circumstances.seed)
    ));
    reply
        .say("After a GM's `/fairness reveal`, `noir-bot verify` checks every roll in an export against it.");
    paging::show(
        &mut reply,
        table.campaign.revealed_seeds.iter().rev().map(revealed).collect(),
        &page,
        |page| Show { page },
    );
    Ok(reply)
}

command! {
    /// Reveal the dice seed, so that anyone can check the rolls, and start a new one
    Reveal("fairness reveal", Kind::TRUSTED_GM) => reveal {}
}

fn reveal(table: &mut Table, _: Reveal) -> Result {
    let (seed, first_roll, last_roll) =
        (table.circumstances.seed, first_sealed(table), table.circumstances.rolls_made);
    if first_roll > last_roll {
        refuse!(
            "Nothing has been rolled with this seed, so there is nothing to check yet. Try again after a `/roll`."
        );
    }
    let (old, new) = (
        RevealedSeed { seed: seed.to_vec(), sha256: fairness::commitment(seed), first_roll, last_roll },
        fairness::new_seed(),
    );
    let reply = Reply::public()
        .line(revealed(&old))
        .line(format!("The new seed's SHA-256 is `{}`", fairness::commitment(&new)));
    table.campaign.revealed_seeds.push(old);
    table.store_action = Some(StoreAction::NewSeed(new));
    Ok(reply)
}
