//! Running a table: taking things back, catching up, not waiting, trust, and files.

pub mod campaigns;
pub mod chronicle;
pub mod files;
pub mod orders;
pub mod privacy;
pub mod recap;
pub mod safety;
pub mod trust;
pub mod undo;
pub mod waiting;
