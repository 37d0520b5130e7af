//! This module defines the error for a move that the rules do not allow.

use super::{
    can_act::Unable,
    case::CaseError,
    cast::CastError,
    detective::{
        attack::AttackError, career::CareerError, chase::ChaseError, combat::FightError,
        goods::GoodsError, habit::HabitError, hostage::HostageError, life::LifeError,
    },
    pending_roll::RollError,
    story::{StoryError, violence::ViolenceError},
};
use crate::campaign::NoSuchCharacter;

pub type RuleResult<T = ()> = Result<T, RuleError>;

macro_rules! rule_errors {
    ($($kind:ident($inner:ty),)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum RuleError {
            /// The move refers to a character who is not in the campaign.
            Gone,
            $($kind($inner),)*
        }

        $(impl From<$inner> for RuleError {
            fn from(error: $inner) -> Self {
                Self::$kind(error)
            }
        })*
    };
}

rule_errors! {
    Unable(Unable),
    Roll(RollError),
    Cast(CastError),
    Attack(AttackError),
    Fight(FightError),
    Chase(ChaseError),
    Hostage(HostageError),
    Habit(HabitError),
    Life(LifeError),
    Goods(GoodsError),
    Career(CareerError),
    Case(CaseError),
    Story(StoryError),
    Violence(ViolenceError),
}

impl From<NoSuchCharacter> for RuleError {
    fn from(_: NoSuchCharacter) -> Self {
        Self::Gone
    }
}
