//! What happened. An event carries its counters as they were at that moment, and is never stored.

use super::{
    adjust::Adjusted,
    case::{CaseEvent, arrest::ArrestEvent},
    detective::{
        attack::AttackEvent, career::CareerEvent, chase::ChaseEvent, clock::ClockEvent,
        combat::FightEvent, gamble::GambleEvent, goods::GoodsEvent, habit::HabitEvent,
        harm::HarmEvent, hostage::HostageEvent, life::LifeEvent,
    },
    pending_roll::RollEvent,
    secret::Concealed,
    story::{StoryEvent, scene::SceneEvent, violence::ViolenceEvent},
    timers::WaitEvent,
};

macro_rules! events {
    ($($kind:ident($inner:ty),)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub enum Event {
            $($kind($inner),)*
            /// What came of an earlier roll, which had to stand first.
            Stood(Vec<Event>),
            /// A matter of its own, which the move set off.
            Apart(Vec<Event>),
            /// What happened in another channel, and is told there.
            Elsewhere(crate::ids::ChannelId, Vec<Event>),
            /// For the mover's eyes alone.
            Aside(Vec<Event>),
            Concealed(Concealed),
        }

        $(impl From<$inner> for Event {
            fn from(event: $inner) -> Self {
                Self::$kind(event)
            }
        })*
    };
}

events! {
    Roll(RollEvent),
    Wait(WaitEvent),
    Adjust(Adjusted),
    Attack(AttackEvent),
    Harm(HarmEvent),
    Fight(FightEvent),
    Chase(ChaseEvent),
    Hostage(HostageEvent),
    Gamble(GambleEvent),
    Habit(HabitEvent),
    Life(LifeEvent),
    Goods(GoodsEvent),
    Clock(ClockEvent),
    Career(CareerEvent),
    Case(CaseEvent),
    Arrest(ArrestEvent),
    Story(StoryEvent),
    Violence(ViolenceEvent),
    Scene(SceneEvent),
}
