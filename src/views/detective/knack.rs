//! This module describes what each knack does. Players know knacks as the detective game's
//! abilities.

use crate::{
    rules::detective::{
        Sheet,
        check::Outcome,
        knack::{AnyKnack, Knack, OwnKnack},
        throw::Throw,
    },
    views::prelude::*,
};

pub fn text(knack: Knack) -> &'static str {
    match knack {
        Knack::AnythingToHand => {
            "Put a nearby object in the way of a Strike. It blocks one a day (house)."
        }
        Knack::EasySmile => "+1 to Charm rolls (house).",
        Knack::Bloodhound => "Start every pursuit with one win (house).",
        Knack::BlindFire => "Shoot from cover with half your dice, and nobody can hit back.",
        Knack::HotWire => "Start a car with no keys.",
        Knack::Slippery => "Pursuers roll one Chase die fewer, and at least one.",
        Knack::AceUpTheSleeve => "Once a day, turn a Gamble die into a 6 (house).",
        Knack::IronJaw => "+2 capacity (house).",
        Knack::FaceInTheCrowd => "Four or more people together are a hiding place.",
        Knack::OneDetail => "One clue on a hand-sized object gives you all that it has.",
        Knack::Reputation => "One more Intimidate die (house).",
        Knack::Hunch => "Once a day, turn an Intuition die into a 6 (house).",
        Knack::PokerFace => "No penalty on the sheet touches your Lie rolls (house).",
        Knack::DetectivesSight => "Three or more 6s on Locate reveal a clue in your line of sight.",
        Knack::CitySleuth => "You always find a shortcut to the next street.",
        Knack::ColdRead => "Reading a person at L3 or less, add 2 to one die.",
        Knack::PressuredSituation => "Shoot with all your dice at a hostage taker.",
        Knack::Haymaker => "A Strike that beats the Block by 6 or more deals 2 (house).",
        Knack::ComeAlongHold => "A Wrestle win by 6 or more counts as two (house).",
    }
}

/// Returns a reminder if the roller has a knack that bears on this roll and that the players must
/// apply themselves.
pub fn reminder(sheet: &Sheet, throw: &Throw, outcome: Option<Outcome>) -> Option<Line> {
    let knack = sheet
        .knacks
        .known
        .iter()
        .copied()
        .find(|knack| Some(knack.skill()) == throw.skill)?;
    let applies = match knack {
        Knack::DetectivesSight => throw.faces.iter().filter(|face| face.pips() == 6).count() >= 3,
        Knack::OneDetail => outcome.is_some_and(Outcome::passes),
        _ => matches!(knack, Knack::CitySleuth | Knack::FaceInTheCrowd),
    };
    applies.then(|| text!("**{}**: {}", knack, text(knack)))
}

pub fn describe(knack: &AnyKnack) -> Line {
    let does = match knack {
        AnyKnack::Game(knack) => text(*knack).to_owned(),
        AnyKnack::Own(OwnKnack {
            skill, text, bonus, ..
        }) => {
            let bonus = (*bonus != 0).then(|| format!("{bonus:+} to {skill} rolls."));
            joined(text.iter().map(ToString::to_string).chain(bonus), " ")
        }
    };
    text!(
        "**{}** (needs {} at {}): {}",
        knack,
        knack.skill(),
        knack.level(),
        does
    )
}

pub fn row(knack: &AnyKnack, own: Option<&Character>) -> Line {
    let is_learnt = own.is_some_and(|it| it.detective.knacks.knows(knack));
    if is_learnt {
        text!("{} **Learnt.**", describe(knack))
    } else {
        describe(knack)
    }
}

pub fn added(knack: &AnyKnack) -> Reply {
    Reply::public().line(text!("A new ability: {}", describe(knack)))
}
