//! Commands that both games share.

pub mod adjust;
pub mod call;
pub mod campaign;
pub mod character;
pub mod condition;
pub mod decide;
pub mod extras;
pub mod form;
pub mod help;
pub mod hidden;
pub mod home;
pub mod macros;
pub mod making;
pub mod notes;
pub mod npc;
pub mod odds;
pub mod pick;
pub mod roll;
pub mod roller;
pub mod roster;
pub mod rulebook;
pub mod say;
pub mod settings;
pub mod sheet;
