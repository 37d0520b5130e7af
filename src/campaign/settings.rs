//! This module holds the settings that a GM can change for a campaign.

use serde::{Deserialize, Serialize};

use crate::{
    limit::Few,
    rules::{
        Rules,
        detective::{
            car::CarSettings,
            career::Rank,
            check::Difficulty,
            clock::Span,
            knack::{MOST_OWN_KNACKS, OwnKnack},
            prices::Prices,
            throw::PenaltyMode,
            training::SkillBudget,
            upkeep::Upkeep,
        },
        story::ability,
    },
    text::{Name, vocabulary::vocabulary},
};

vocabulary! {
    /// This says whether a torture or a seduction waits for the consent of its target's player.
    pub enum Consent {
        Off = "off" | "no" | "false",
        Ask = "ask" | "on" | "yes" | "true",
    }
}

vocabulary! {
    /// This says who answers a search, a question or an accusation in a case that a GM runs.
    pub enum Rulings {
        Bot = "bot" | "off",
        Gm = "gm" | "on",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: Option<Name>,
    pub rules: Rules,
    pub penalties: PenaltyMode,
    pub difficulty: Difficulty,
    pub spend_own_ip: bool,
    /// Strict mode is for public servers. It refuses what relies on trust, such as entered faces.
    pub strict: bool,
    #[serde(skip_serializing_if = "crate::limit::is_default")]
    pub consent: Consent,
    #[serde(skip_serializing_if = "crate::limit::is_default")]
    pub rulings: Rulings,
    /// `nudge` and `deadline` are measured in real time, not game time. `None` turns them off.
    pub nudge: Option<Span>,
    pub deadline: Option<Span>,
    pub skill_budget: SkillBudget,
    pub ability_budget: u32,
    pub prices: Prices,
    pub upkeep: Upkeep,
    pub starting_rank: Rank,
    pub motoring: CarSettings,
    pub own_knacks: Few<OwnKnack, MOST_OWN_KNACKS>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: None,
            rules: Rules::default(),
            penalties: PenaltyMode::default(),
            difficulty: Difficulty::default(),
            spend_own_ip: false,
            strict: false,
            consent: Consent::Off,
            rulings: Rulings::Bot,
            nudge: None,
            deadline: None,
            skill_budget: SkillBudget::default(),
            ability_budget: ability::BUDGET,
            prices: Prices::default(),
            upkeep: Upkeep::default(),
            starting_rank: Rank::default(),
            motoring: CarSettings::default(),
            own_knacks: Few::default(),
        }
    }
}
