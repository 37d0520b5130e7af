//! This module holds the detective game's commands, apart from the case commands in
//! `commands/case/`.

pub mod attack;
pub mod car;
pub mod career;
pub mod chase;
pub mod combat;
pub mod dispatch;
pub mod doctor;
pub mod gamble;
pub mod gear;
pub mod gm_combat;
pub mod hostage;
pub mod injury;
pub mod knack;
pub mod meals;
pub mod money;
pub mod point_of_view;
pub mod rest;
pub mod shop;
pub mod stance;
pub mod stress;
pub mod substance;
pub mod target;
pub mod time;
pub mod turn;
