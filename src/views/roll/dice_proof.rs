//! This module shows statistics of the dice, and the seeds and hashes that let players check that
//! the rolls were fair.

use crate::{
    campaign::{archive::RevealedSeed, luck::Luck},
    fairness,
    picture::{FaceChart, Picture},
    views::prelude::*,
};

/// Shows how the dice have fallen for `name`, or for the whole table if `name` is `None`.
pub fn stats(name: Option<&Name>, luck: &Luck) -> Reply {
    let title = name.cloned().unwrap_or(Name::clipped("The whole table"));
    let dice: u64 = luck.faces.iter().sum();
    let mut reply = Reply::public().headed(format!(
        "{title} · {} rolled in the open",
        counted(dice, "die", "dice")
    ));
    if dice == 0 {
        return reply.line("Entered faces, secret rolls and rolls with no sheet are not counted.");
    }
    let pips: f64 = (1..)
        .zip(luck.faces)
        .map(|(face, count)| f64::from(face) * count as f64)
        .sum();
    reply.say(format!(
        "Average face {:.2}, against 3.50 expected.",
        pips / dice as f64
    ));
    reply.say(dotted(
        (1..)
            .zip(luck.faces)
            .map(|(face, count)| format!("{face}s: {count}")),
    ));
    if luck.tries > 0 {
        let tries = counted(luck.tries, "roll", "rolls");
        let expected = luck.expected as f64 / 1000.0;
        reply.say(format!(
            "Passed {} of {tries}, against {expected:.1} expected.",
            luck.passes
        ));
    }
    reply.card.pictures.push(Picture::Faces(FaceChart {
        title: title.as_str().to_owned(),
        counts: luck.faces,
    }));
    reply
}

pub fn revealed(it: &RevealedSeed) -> Line {
    text!(
        "Rolls {} to {}: seed `{}`, SHA-256 `{}`",
        it.first_roll,
        it.last_roll,
        hex::encode(&it.seed),
        it.sha256
    )
}

pub fn commitment(rolls_made: u64, first_sealed: u64, seed: &[u8]) -> Reply {
    let hash = fairness::commitment(seed);
    Reply::public()
        .headed(format!("The dice · {} so far", counted(rolls_made, "open roll", "open rolls")))
        .line(text!("From roll {} on, the seed is secret. Its SHA-256 is `{}`", first_sealed, hash))
        .line(text!("After a GM's `/fairness reveal`, `noir-bot verify` checks every roll in an export against it."))
}

pub fn new_seed(old: &RevealedSeed, new: &[u8]) -> Reply {
    Reply::public().line(revealed(old)).line(text!(
        "The new seed's SHA-256 is `{}`",
        fairness::commitment(new)
    ))
}
