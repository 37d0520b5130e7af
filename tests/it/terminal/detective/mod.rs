//! These modules test the detective game.

mod career;
mod combat;
mod life;
