//! A move that the rules do not allow.

use super::{
    can_act::Unable,
    case::CaseFoul,
    cast::CastFoul,
    detective::{
        attack::AttackFoul, career::CareerFoul, chase::ChaseFoul, combat::FightFoul,
        goods::GoodsFoul, habit::HabitFoul, hostage::HostageFoul, life::LifeFoul,
    },
    pending_roll::RollFoul,
    story::{StoryFoul, violence::ViolenceFoul},
};
use crate::campaign::Gone;

pub type Ruling<T = ()> = Result<T, Foul>;

macro_rules! fouls {
    ($($kind:ident($inner:ty),)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Foul {
            /// An id that names nobody any more.
            Gone,
            $($kind($inner),)*
        }

        $(impl From<$inner> for Foul {
            fn from(foul: $inner) -> Self {
                Self::$kind(foul)
            }
        })*
    };
}

fouls! {
    Unable(Unable),
    Roll(RollFoul),
    Cast(CastFoul),
    Attack(AttackFoul),
    Fight(FightFoul),
    Chase(ChaseFoul),
    Hostage(HostageFoul),
    Habit(HabitFoul),
    Life(LifeFoul),
    Goods(GoodsFoul),
    Career(CareerFoul),
    Case(CaseFoul),
    Story(StoryFoul),
    Violence(ViolenceFoul),
}

impl From<Gone> for Foul {
    fn from(_: Gone) -> Self {
        Self::Gone
    }
}
