//! These tests play the games through `noir-bot play`. Review changed transcripts with
//! `cargo insta review`, or accept them all with `INSTA_UPDATE=always cargo test`.

/// Declares snapshot tests. Each entry has a name, set-up lines that must not be refused, and the
/// lines whose transcript is compared with the snapshot.
macro_rules! transcripts {
    ($($name:ident: $setup:expr, $lines:expr;)*) => {$(
        #[test]
        fn $name() {
            let transcript = $crate::terminal::Terminal::after($setup).transcript($lines);
            insta::with_settings!({ omit_expression => true, prepend_module_to_snapshot => false }, {
                insta::assert_snapshot!(transcript);
            });
        }
    )*};
}

/// Declares tests that run [`TABLE`] and then pass the entry's lines to [`Terminal::check`].
macro_rules! checks {
    ($($name:ident: $lines:expr;)*) => {$(
        #[test]
        fn $name() {
            $crate::terminal::Terminal::after($crate::terminal::TABLE).check($lines);
        }
    )*};
}

/// This set-up creates a GM, two players and an NPC. The GM is the current user afterwards.
const TABLE: &str = "
    :as gm
    /campaign start
    /npc create name:Lefty
    :as vera
    /character create name:Vera
    :as sam
    /character create name:Sam skills:strike 3, chase 3, charm 3
    :as gm";

mod basics;
pub mod case;
mod detective;
mod driver;
mod edge_cases;
mod manual;
mod opening;
mod roll;
mod round_trip;
pub mod secrets;
mod simulation;
mod storage;
mod story;
mod table;

pub use driver::{Terminal, program};
