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

mod action;
mod basics;
mod career;
mod driver;
mod files;
mod life;
mod manual;
mod mystery;
mod opening;
pub mod secrets;
mod simulation;
mod storage;
mod story;
mod table;

pub use driver::{Terminal, program};
