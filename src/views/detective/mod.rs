//! This module holds the views of the detective game, such as fights, chases and daily life.

pub mod attack;
pub mod career;
pub mod chase;
pub mod clock;
pub mod clock_summary;
pub mod combat;
pub mod dispatch;
pub mod gamble;
pub mod goods;
pub mod habit;
pub mod harm;
pub mod hostage;
pub mod knack;
pub mod life;
pub mod penalties;
pub mod time;
pub mod tracker;
