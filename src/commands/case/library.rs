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
        "Robbery. A pension fund goes into a tunnel on a streetcar, and does not come out.";
    MilkRun = "The Milk Run", "the-milk-run",
        "Car crash. Somebody moved the lanterns, and a hated judge followed them off a hill.";
    Nightingale = "A Cage for the Nightingale", "a-cage-for-the-nightingale",
        "Murder. Half the city heard her sign off, and five minutes later she was found dead.";
    Burglar = "The Burglar Who Paid", "the-burglar-who-paid",
        "Robbery. A burglar opens a pawnshop safe, leaves the emeralds, and pays for the rest.";
    Tinder = "The Saint of Tinder Street", "the-saint-of-tinder-street",
        "Arson. Three tenements burn with nobody home, and then a fourth.";
    EverybodyWins = "Everybody Wins", "everybody-wins",
        "Vice. Half the ward plays a prophet's number, and it comes up.";
    Ashes = "Ashes on Thursday", "ashes-on-thursday",
        "Vice. The narcotics squad has had its best year, and morphine has never been cheaper.";
    LastCouple = "Last Couple Standing", "last-couple-standing",
        "Cold murder. Wreckers find bones in a pier ballroom, sixteen years after the last dance.";
}

impl LibraryCase {
    /// Returns the kind of crime, with which the blurb starts, and the hard topics.
    fn touches(self) -> String {
        format!(
            "{}, {}",
            self.blurb()
                .split('.')
                .next()
                .unwrap_or_default()
                .to_lowercase(),
            self.hard_topics()
        )
    }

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
    let is_allowed = |case: &LibraryCase| !ctx.campaign.limits.keep_out(&case.touches());
    match case {
        Some(case) if is_allowed(&case) => {
            let mut parsed = case_file::read(case.file(), None)?;
            // The count of secrets is for an author, and only puzzles someone who has come to play.
            parsed
                .secrets
                .retain(|_| !ctx.campaign.rights.is_open_table());
            return import_draft(ctx, parsed);
        }
        Some(case) => refuse!(
            "{} touches on {}, which crosses this table's `/lines`. `/case library` lists the cases that do not.",
            case,
            case.touches()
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
    use std::collections::BTreeSet;

    use super::*;
    use crate::rules::{
        case::{
            Crime, Progress, Proof, Script, audit,
            effort::{Effort, TRAVEL_TIME},
            method::{self, Move},
            shortest,
        },
        detective::{check::Outcome, clock::Span},
    };

    fn library() -> impl Iterator<Item = Script> {
        LibraryCase::ALL
            .iter()
            .map(|it| case_file::read(it.file(), None).unwrap().script)
    }

    #[test]
    fn each_file_reads_without_a_warning_and_reads_back_as_it_is_written() {
        for file in LibraryCase::ALL
            .iter()
            .map(|it| it.file())
            .chain([TEMPLATE, TEACHING_CASE])
        {
            let parsed = case_file::read(file, None).map_err(|it| it.text).unwrap();
            assert_eq!(parsed.warnings, [], "{}", parsed.script.title);
            assert_eq!(
                case_file::read(&case_file::write(&parsed.script), None)
                    .unwrap()
                    .script,
                parsed.script
            );
            assert!(
                file == TEACHING_CASE || audit::holes(&parsed.script).is_empty(),
                "{}",
                parsed.script.title
            );
        }
    }

    #[test]
    fn the_library_has_every_kind_of_crime_and_a_cold_case() {
        assert_eq!(
            BTreeSet::from_iter(library().flat_map(|it| it.crime)).len(),
            Crime::ALL.len()
        );
        assert!(library().any(|it| it.cold));
    }

    #[test]
    fn each_case_takes_eight_moves_and_has_a_lock_and_its_endings() {
        for (script, case) in library().zip(LibraryCase::ALL) {
            let way = shortest::to_the_proof(&script).unwrap();
            assert!(way.is_certain && way.moves.len() >= 8, "{case}: {way:?}");
            assert!(
                script.places.values().any(|it| it.locked) && script.last_words.is_some(),
                "{case}"
            );
            assert_eq!(
                (
                    script.title.as_str(),
                    script.endings.len(),
                    script.steps().len()
                ),
                (case.name(), 3, 4)
            );
            assert_eq!(script.hard_topics.unwrap().as_str(), case.hard_topics());
        }
    }

    #[test]
    fn following_the_hints_proves_each_case_in_time_though_every_roll_fails() {
        for script in library() {
            let mut progress = Progress::default();
            let mut spent = Span::NONE;
            loop {
                match method::next(&script, &progress)
                    .unwrap_or_else(|| panic!("{} is stuck", script.title))
                {
                    Move::Follow(ask, _) => {
                        drop(progress.follow(&script, &ask, Outcome::TotalFailure))
                    }
                    Move::Confront(who, shown) => drop(progress.break_lie(&script, who, &shown)),
                    Move::Accuse => break,
                }
                spent = spent + Effort::Miss.time(None) + TRAVEL_TIME;
            }
            let mut cited = Vec::new();
            for step in script.steps() {
                cited.extend(
                    step.clues
                        .iter()
                        .copied()
                        .find(|it| progress.has(*it) && !cited.contains(it)),
                );
            }
            assert_eq!(
                progress.proof(&script, &progress.grade(&script, &cited)),
                Proof::Cited,
                "{}",
                script.title
            );
            assert!(Some(spent) < script.days, "{}", script.title);
        }
    }
}
