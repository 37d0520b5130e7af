//! Tests of the detective game.

mod career;
mod combat;
mod life;
