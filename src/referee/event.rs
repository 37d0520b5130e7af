//! This module defines the events by which the referee reports what a move did.
//!
//! An event carries a copy of any numbers that it shows, because the same move may change them
//! again before the event is put into words. Events are never stored.

use super::{
    adjust::Adjusted,
    case::{CaseEvent, arrest::ArrestEvent, ruling::RulingEvent},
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
            /// These events are the consequences of an earlier roll that this move had to settle.
            Settled(Vec<Event>),
            /// The move caused these events, but they are shown apart from its main reply.
            Separate(Vec<Event>),
            /// These events happened in another channel, and are posted there.
            Elsewhere(crate::ids::ChannelId, Vec<Event>),
            /// Only the mover is shown these events.
            Private(Vec<Event>),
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
    Ruling(RulingEvent),
    Story(StoryEvent),
    Violence(ViolenceEvent),
    Scene(SceneEvent),
}
