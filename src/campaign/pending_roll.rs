//! A roll that a player could still change, and what hangs on it.

use serde::{Deserialize, Serialize};

use super::{Campaign, orders::Order};
use crate::{
    ids::{ChannelId, CharacterId, CombatId, HiddenRollId, RoundId},
    rules::{
        Game,
        detective::{
            attack::{Form, Means},
            career::Rank,
            chase::Role,
            knack::Knack,
            money::Money,
            substance::Substance,
        },
        roll::Roll,
        story::{intimacy::Point, violence::Deed},
    },
};

/// What follows by rule from a roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consequence {
    Nothing,
    /// One round for each opponent, with the part that the first roller plays in them.
    Chase {
        role: Role,
        rounds: Vec<RoundId>,
    },
    Initiative(CombatId),
    /// A move in combat, of as many feet as the Rating.
    Move {
        away: bool,
    },
    Attack {
        means: Means,
        form: Form,
        target: CharacterId,
    },
    Plea,
    Gamble(Money),
    /// With the checks that further uses have brought.
    Addiction {
        substance: Substance,
        more: u32,
    },
    Promotion(Rank),
    Legwork(super::case::Legwork),
    /// The Nerves Test for a higher Violence Level, and what the character means to do at it.
    Nerves {
        level: u32,
        then: Option<Intent>,
    },
    Violence(Intent),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PendingRoll {
    pub channel: ChannelId,
    pub trial: Roll,
    pub stake: Consequence,
    /// Those who rolled, and those whom the result may change.
    pub involved: Vec<CharacterId>,
    /// Those who have had their chance.
    pub decided: Vec<CharacterId>,
    pub can_earn: bool,
    /// Where a roll made in secret is kept.
    pub hidden: Option<HiddenRollId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    pub deed: Deed,
    pub target: CharacterId,
    pub modifier: i32,
    #[serde(default)]
    pub their_modifier: i32,
}

/// What one character could do about a roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub who: CharacterId,
    pub knack: Option<Knack>,
    pub detective_die: bool,
    /// The points that could Force the Issue.
    pub force: Vec<Point>,
}

impl PendingRoll {
    /// Whether consequences wait for it.
    pub fn holds_up_play(&self) -> bool {
        !matches!(
            self.stake,
            Consequence::Nothing | Consequence::Initiative(_) | Consequence::Move { .. }
        )
    }

    pub fn involves_any(&self, people: &[CharacterId]) -> bool {
        self.involved.iter().any(|who| people.contains(who))
    }

    /// The next character who could change the outcome. It is worked out afresh each time, from the sheets as they are.
    pub fn choice(&self, campaign: &Campaign) -> Option<Choice> {
        let settings = &campaign.settings;
        self.trial
            .deciding_order()
            .into_iter()
            .filter(|who| !self.decided.contains(who))
            .find_map(|who| {
                let character = campaign
                    .get(who)
                    .ok()
                    .filter(|character| !character.is_out())?;
                let seat = campaign.seat_of(character);
                let matters = |knack: &Knack| {
                    self.trial
                        .verdict_after(|trial| trial.use_knack(who, *knack))
                        != self.trial.verdict()
                };
                let knack = character.detective.knacks.ready().find(matters);
                let has_die = character.detective.detective_dice > 0
                    && seat.is_none_or(|seat| seat.detective_dice != Order::Never);
                let detective_die = has_die && self.trial.detective_die_would_matter(who);
                let may_force = settings.rules.plays(Game::Story)
                    && seat.is_none_or(|seat| seat.force != Order::Never);
                let can_force = may_force
                    && !campaign.scenes.in_flashback(who)
                    && self.trial.forcing_could_help(who);
                let force = if can_force {
                    character.story.intimacy.spendable(settings.spend_own_ip)
                } else {
                    Vec::new()
                };
                (knack.is_some() || detective_die || !force.is_empty()).then_some(Choice {
                    who,
                    knack,
                    detective_die,
                    force,
                })
            })
    }
}
