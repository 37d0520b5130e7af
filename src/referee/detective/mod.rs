//! This module applies the rules of the detective game, with one submodule for each topic.

pub mod attack;
pub mod career;
pub mod chase;
pub mod clock;
pub mod combat;
pub mod gamble;
pub mod goods;
pub mod habit;
pub mod harm;
pub mod hostage;
pub mod life;
pub mod opposed;
pub mod turn;
