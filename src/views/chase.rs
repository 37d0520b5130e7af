//! A chase as a track of wins.

use super::name;
use crate::{
    campaign::Campaign,
    rules::detective::chase::{Pursuit, ROUNDS_TO_WIN, Role, Runner, Side},
};

pub fn runner(campaign: &Campaign, runner: &Runner) -> String {
    match runner {
        Runner::Character(who) => name(campaign, *who),
        Runner::Ordinary(name) => name.to_string(),
    }
}

pub fn track(campaign: &Campaign, pursuit: &Pursuit, one_of_several: bool) -> String {
    let side = |side: &Side| {
        let marks: String =
            (0..ROUNDS_TO_WIN).map(|round| if round < side.wins { '●' } else { '○' }).collect();
        let driving = if side.driving { ", driving" } else { "" };
        format!("{}{driving} {marks} {}/{ROUNDS_TO_WIN}", runner(campaign, &side.runner), side.wins)
    };
    let behind =
        if one_of_several && pursuit.winner() == Some(Role::Quarry) { " · left behind" } else { "" };
    format!("{} → {}{behind}", side(&pursuit.pursuer), side(&pursuit.quarry))
}
