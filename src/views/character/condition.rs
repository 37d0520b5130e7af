//! This module describes a character's counters, conditions and wounds, and explains why a
//! character cannot act.

use std::fmt::{self, Display};

use crate::{
    referee::{
        can_act::{Expense, Unable},
        counters::{FighterState, InjuryCount, IpCount, Penalty, StressCount},
    },
    rules::detective::{money::Money, stress::STRESS_PER_PENALTY},
    text::grouped,
    views::prelude::*,
};

/// A track with more boxes than this would wrap, so it is not drawn.
const MOST_BOXES: u32 = 12;

fn boxes(filled: u32, all: u32) -> impl Iterator<Item = char> {
    (0..if all > MOST_BOXES { 0 } else { all }).map(move |at| if at < filled { '■' } else { '□' })
}

impl InjuryCount {
    pub fn track(self) -> String {
        boxes(self.count, self.capacity).collect()
    }
}

impl StressCount {
    /// Draws stress as boxes in groups of three. Each full group is one point of penalty.
    pub fn track(self) -> String {
        let boxes = Vec::from_iter(boxes(
            self.count,
            (self.count / STRESS_PER_PENALTY + 1) * STRESS_PER_PENALTY,
        ));
        joined(
            boxes
                .chunks(STRESS_PER_PENALTY as usize)
                .map(String::from_iter),
            " ",
        )
    }
}

impl Display for InjuryCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Injuries {}/{}", self.count, self.capacity)
    }
}

impl Display for Penalty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Penalty {}", self.0)
    }
}

impl Display for StressCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.penalty {
            Penalty(0) => write!(f, "Stress {}", self.count),
            penalty => write!(f, "Stress {} · {penalty}", self.count),
        }
    }
}

impl Display for IpCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Own IP {} · Held IP {}", self.own, self.held)
    }
}

pub fn money(balance: &Money) -> String {
    format!("Money {balance}")
}

/// Lists the conditions that anyone can see, even without access to the character's sheet.
pub fn of_state(state: &FighterState) -> Vec<String> {
    if state.dead {
        return vec!["Dead".to_owned()];
    }
    let each = [
        (state.unconscious, "Unconscious"),
        (state.subdued, "Subdued"),
        (state.in_cover, "In cover"),
    ];
    let holding = each
        .into_iter()
        .filter(|(holds, _)| *holds)
        .map(|(_, word)| word.to_owned());
    holding
        .chain(grouped(&state.lasting, ToString::to_string))
        .chain(state.conditions.iter().map(ToString::to_string))
        .collect()
}

pub fn conditions(character: &Character) -> Vec<String> {
    of_state(&FighterState::of(character))
}

/// Lists the story-game wounds that the audience may know about, worst first.
pub fn wounds(character: &Character, audience: Audience) -> Vec<String> {
    let seen = audience
        .wounds_of(character)
        .0
        .iter()
        .rev()
        .map(|severity| format!("{severity} Wound"));
    let veil = character
        .story
        .wounds
        .veiled
        .as_ref()
        .map(|_| "only the GM knows how the torture went".to_owned());
    seen.chain(veil).filter(|_| !character.dead).collect()
}

pub fn refusal(out: &EventWriter, error: &Unable) -> Line {
    match error {
        Unable::Dead(who) => {
            let is_own = out.campaign.get(*who).is_ok_and(|it| out.mover.plays(it));
            let instead = if is_own {
                text!("`/character create` makes someone new")
            } else {
                text!("Name someone living")
            };
            text!(
                "{} is dead. {}, or a GM can put a mistake right with `/adjust what:dead set:false`.",
                out.name(who),
                instead
            )
        }
        Unable::Unconscious(who) => text!(
            "{} is unconscious, and can take no part until their injuries heal. Their `/sleep` or a `/doctor` helps.",
            out.name(who)
        ),
        Unable::Subdued(who) => text!(
            "{} is subdued, and cannot get free until the holder moves or uses `/release`. They can still talk.",
            out.name(who)
        ),
        Unable::InSeveralScenes(who) => text!(
            "{} is in several scenes. Do that in the thread of the scene that you mean.",
            out.name(who)
        ),
        Unable::NotInScene(who) => {
            text!(
                "{} is in no scene. `/noir` has a button to ask for a way in.",
                out.name(who)
            )
        }
        Unable::CannotPay {
            who,
            amount,
            balance,
            outlay,
        } => {
            let instead = match outlay {
                Expense::Stake => text!("Stake less."),
                Expense::Game => text!("Try `/gamble` again for less."),
                Expense::Purchase => text!("`/money prices` shows what is cheaper."),
                Expense::Fuel => text!("Buy less with `gallons`."),
                Expense::Spending => text!("Spend less."),
                Expense::Gift => text!("Give less."),
            };
            text!(
                "That takes {}, and {} has {}. {}",
                amount,
                out.name(who),
                balance,
                instead
            )
        }
    }
}
