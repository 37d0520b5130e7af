//! This module draws the bot's pictures. It takes plain data and returns a PNG with its alt text,
//! and it depends on no other part of the bot.

mod alt;
mod corkboard;
mod die;
mod faces;
mod fonts;
mod frame;
mod geometry;
mod map;
mod palette;
mod raster;
mod svg;
mod text;

pub use self::{
    corkboard::{CorkItem, Corkboard},
    die::{DieStyle, die},
    faces::FaceChart,
    map::{Gift, Map, Person, Tie},
    raster::DrawError,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Picture {
    Map(Map),
    Faces(FaceChart),
    Corkboard(Corkboard),
}

impl Picture {
    /// Draws the picture, blocking the thread meanwhile. With the same fonts installed, the same
    /// picture always gives the same bytes.
    pub fn png(&self) -> Result<Vec<u8>, DrawError> {
        raster::png(&match self {
            Self::Map(map) => map.draw(),
            Self::Faces(chart) => chart.draw(),
            Self::Corkboard(board) => board.draw(),
        })
    }

    /// Describes the picture in words, within Discord's limit of 1,024 UTF-16 units.
    pub fn alt_text(&self) -> String {
        match self {
            Self::Map(map) => map.alt_text(),
            Self::Faces(chart) => chart.alt_text(),
            Self::Corkboard(board) => board.alt_text(),
        }
    }

    pub fn file_name(&self) -> &'static str {
        match self {
            Self::Map(_) => "map.png",
            Self::Faces(_) => "faces.png",
            Self::Corkboard(_) => "corkboard.png",
        }
    }
}
