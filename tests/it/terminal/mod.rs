//! Play through `noir-bot play`. Review changed transcripts with `cargo insta review`, or accept
//! them all with `INSTA_UPDATE=always cargo test`.

/// Each entry is a test: the set-up, which must not be refused, and then the lines whose replies are kept.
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

/// Each entry is a test: lines for [`Terminal::check`], played at [`TABLE`].
macro_rules! checks {
    ($($name:ident: $lines:expr;)*) => {$(
        #[test]
        fn $name() {
            $crate::terminal::Terminal::after($crate::terminal::TABLE).check($lines);
        }
    )*};
}

/// It ends with the GM speaking.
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
