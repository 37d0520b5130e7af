//! This module names the colours that the pictures use. No picture conveys meaning by colour alone.

pub type Colour = &'static str;

pub const NIGHT: Colour = "#101216";
pub const SHADOW: Colour = "#000000";
pub const INK: Colour = "#1b1815";
pub const FADED_INK: Colour = "#4a4238";
pub const PAPER: Colour = "#f4ecd8";
pub const MANILA: Colour = "#d6c7a3";
pub const CORK: Colour = "#7a5632";
pub const WALNUT: Colour = "#3a2615";
pub const ASH: Colour = "#a9a9a6";
pub const SMOKE: Colour = "#bdb7a8";
pub const BRASS: Colour = "#e3b04b";
pub const BLOOD: Colour = "#a81e1e";
pub const NEON: Colour = "#f0554a";
pub const MOONLIGHT: Colour = "#8ec3e6";

/// Returns the background colour under `light`, which runs from 0 (dark) to 1 (fully lit).
pub fn lit_wall(light: f32) -> String {
    let [red, green, blue] = [(16.0, 46.0), (18.0, 38.0), (22.0, 24.0)]
        .map(|(night, lamp)| (night + lamp * light) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
