//! This module holds the written cases that come with the bot, and `/case library`.

use super::files::import_draft;
use crate::{handler::prelude::*, parse::case_file};

const TEMPLATE: &str = include_str!("../../../assets/cases/template.md");
pub const TEACHING_CASE: &str = include_str!("../../../assets/cases/the-day-old-bread.md");

/// Declares the library from each case's title, the stem of its file's name, and its blurb.
macro_rules! library {
    ($($case:ident = $title:literal, $stem:literal, $blurb:literal;)*) => {
        vocabulary! {
            pub enum LibraryCase { $($case = $title,)* }
        }

        impl LibraryCase {
            pub fn file(self) -> &'static str {
                match self { $(Self::$case => include_str!(concat!("../../../assets/cases/", $stem, ".md")),)* }
            }

            fn blurb(self) -> &'static str {
                match self { $(Self::$case => $blurb,)* }
            }
        }
    };
}

library! {
    LastCar = "The Last Car to Seaview", "the-last-car-to-seaview",
        "Robbery. A streetcar line's pension money goes into a tunnel, and does not come out.";
    Nightingale = "A Cage for the Nightingale", "a-cage-for-the-nightingale",
        "Murder. A singer is shot in her dressing room, and her voice goes on for another hour.";
    Tinder = "The Saint of Tinder Street", "the-saint-of-tinder-street",
        "Arson. Three tenements burn in a month, and nobody is ever at home.";
}

impl LibraryCase {
    /// Reads one line of the file, because parsing every case would make the list slow.
    fn hard_topics(self) -> &'static str {
        self.file()
            .lines()
            .find_map(|it| it.strip_prefix("- hard topics: "))
            .unwrap_or("nothing hard")
    }
}

command! {
    /// The cases that come with the bot, and a template for your own
    Library("case library", CommandKind::GM.detective()) => library {
        /// Add this one as a draft
        case: Option<LibraryCase>,
    }
}

fn library(ctx: &mut Context, Library { case }: Library) -> Result {
    let is_allowed = |case: &LibraryCase| !ctx.campaign.limits.keep_out(case.hard_topics());
    match case {
        Some(case) if is_allowed(&case) => {
            return import_draft(ctx, case_file::read(case.file(), None)?);
        }
        Some(case) => refuse!(
            "{} touches on {}, which crosses this table's `/lines`. `/case library` lists the cases that do not.",
            case,
            case.hard_topics()
        ),
        None => {}
    }
    let offered = Vec::from_iter(LibraryCase::ALL.iter().copied().filter(is_allowed));
    let mut reply = views::case::file::library(
        ctx.audience(),
        offered
            .iter()
            .map(|it| (it.name(), it.blurb(), it.hard_topics())),
        LibraryCase::ALL.len() - offered.len(),
    );
    reply.menu(
        "Take a case…",
        offered
            .iter()
            .map(|&it| Button::new(it.name(), Library { case: Some(it) }).like_typing()),
    );
    ctx.answer(reply.button(Button::new("Template", Template {})))
}

command! {
    /// A case file to write over
    Template("case-template", CommandKind::PLAYER.detective().reads().unlisted()) => template {}
}

fn template(ctx: &mut Context, _: Template) -> Result {
    ctx.answer(views::case::file::markdown(
        ctx.audience(),
        &Name::clipped("Template"),
        TEMPLATE.to_owned(),
        "with comments, to write over",
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all() -> impl Iterator<Item = &'static str> {
        LibraryCase::ALL
            .iter()
            .map(|it| it.file())
            .chain([TEMPLATE])
    }

    #[test]
    fn the_library_has_no_holes_and_no_doubtful_lines() {
        for file in all() {
            let ParsedCase {
                script,
                warnings: doubts,
                ..
            } = case_file::read(file, None).map_err(|it| it.text).unwrap();
            assert_eq!(
                (crate::rules::case::audit::holes(&script), doubts),
                (vec![], vec![]),
                "{}",
                script.title
            );
        }
    }

    #[test]
    fn each_case_of_the_library_reads_back_as_it_is_written() {
        for script in all().map(|file| case_file::read(file, None).unwrap().script) {
            assert_eq!(
                case_file::read(&case_file::write(&script), None)
                    .unwrap()
                    .script,
                script
            );
        }
    }
}
