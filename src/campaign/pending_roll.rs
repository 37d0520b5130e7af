//! This module describes a roll that a player could still change, and the consequence that waits
//! for it.

use serde::{Deserialize, Serialize};

use super::{Campaign, player_prefs::StandingOrder};
use crate::{
    ids::{ChannelId, CharacterId, CombatId, HiddenRollId, RoundId},
    rules::{
        Game,
        detective::{
            attack::{AttackKind, AttackMeans},
            career::Rank,
            chase::Role,
            knack::Knack,
            money::Money,
            substance::Substance,
        },
        roll::Roll,
        story::{intimacy::IntimacyPoint, violence::ViolentAct},
    },
};

/// This says what the rules do with a roll's result once the roll is settled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Consequence {
    Nothing,
    /// The roll decides one chase round against each opponent. `role` is the first roller's part in
    /// those rounds.
    Chase {
        role: Role,
        rounds: Vec<RoundId>,
    },
    Initiative(CombatId),
    /// The character moves in combat by as many feet as the roll's Rating.
    Move {
        away: bool,
    },
    Attack {
        means: AttackMeans,
        form: AttackKind,
        target: CharacterId,
    },
    Plea,
    Gamble(Money),
    /// The roll is a Health check against addiction. `more` counts the checks that are still due
    /// after this one.
    Addiction {
        substance: Substance,
        more: u32,
    },
    Promotion(Rank),
    Legwork(super::case::LeadAttempt),
    /// The roll is the Nerves Test for a higher Violence Level. `then` is what the character means
    /// to do at that level.
    Nerves {
        level: u32,
        then: Option<Intent>,
    },
    Violence(Intent),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PendingRoll {
    pub channel: ChannelId,
    #[serde(rename = "trial")]
    pub roll: Roll,
    #[serde(rename = "stake")]
    pub consequence: Consequence,
    /// This lists the characters who rolled, and those whom the result may affect.
    pub involved: Vec<CharacterId>,
    /// These characters have already had their chance to change the roll.
    pub decided: Vec<CharacterId>,
    /// This says whether the roll may earn a Detective Die.
    pub can_earn: bool,
    /// If the roll was made in secret, this is the id of its hidden roll.
    pub hidden: Option<HiddenRollId>,
}

/// This is an act of violence that a character means to commit in the story game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    pub deed: ViolentAct,
    pub target: CharacterId,
    pub modifier: i32,
    #[serde(default)]
    pub their_modifier: i32,
}

/// This lists the ways in which one character could change a roll.
#[derive(Clone, Debug, PartialEq)]
pub struct RollChoice {
    pub who: CharacterId,
    pub knack: Option<Knack>,
    pub detective_die: bool,
    /// These are the Intimacy Points that the character could spend to Force the Issue.
    pub force: Vec<IntimacyPoint>,
}

impl PendingRoll {
    /// Returns whether play has to wait for this roll to be settled.
    pub fn holds_up_play(&self) -> bool {
        !matches!(
            self.consequence,
            Consequence::Nothing | Consequence::Initiative(_) | Consequence::Move { .. }
        )
    }

    pub fn involves_any(&self, people: &[CharacterId]) -> bool {
        self.involved.iter().any(|who| people.contains(who))
    }

    /// Returns the options of the next character who could change the outcome. They are worked out
    /// from the current sheets on every call, and never stored.
    pub fn choice(&self, campaign: &Campaign) -> Option<RollChoice> {
        let settings = &campaign.settings;
        self.roll
            .deciding_order()
            .into_iter()
            .filter(|who| !self.decided.contains(who))
            .find_map(|who| {
                let character = campaign
                    .get(who)
                    .ok()
                    .filter(|character| !character.is_out())?;
                let prefs = campaign.prefs_of(character);
                let matters = |knack: &Knack| {
                    self.roll.verdict_after(|roll| roll.use_knack(who, *knack))
                        != self.roll.verdict()
                };
                let knack = character.detective.knacks.ready().find(matters);
                let has_die = character.detective.detective_dice > 0
                    && prefs.is_none_or(|prefs| prefs.detective_dice != StandingOrder::Never);
                let detective_die = has_die && self.roll.detective_die_would_matter(who);
                let may_force = settings.rules.plays(Game::Story)
                    && prefs.is_none_or(|prefs| prefs.force != StandingOrder::Never);
                let can_force = may_force
                    && !campaign.scenes.in_flashback(who)
                    && self.roll.forcing_could_help(who);
                let force = if can_force {
                    character.story.intimacy.spendable(settings.spend_own_ip)
                } else {
                    Vec::new()
                };
                (knack.is_some() || detective_die || !force.is_empty()).then_some(RollChoice {
                    who,
                    knack,
                    detective_die,
                    force,
                })
            })
    }
}
