//! This module handles `/case mark`, with which players mark the grid of a generated case.

use super::{find, legwork};
use crate::{
    handler::prelude::*,
    rules::case::night::{Belief, Fact},
    text::capitalized,
};

command! {
    /// Mark a suspect's claim true, false or doubtful, in a generated case
    Mark("case mark", CommandKind::PLAYER.detective()) => mark {
        /// Whose claim. Leave it out to pick from a menu
        who: Option<Name> => find::complete_suspect,
        /// Which hour, such as nine
        hour: Option<Name>,
        /// What you make of it
        is: Option<Belief>,
    }
}

fn mark(ctx: &mut Context, Mark { who, hour, is }: Mark) -> Result {
    let found = ctx
        .campaign
        .generated_case()
        .filter(|it| it.progress.has_fact(&it.script, Fact::Statements));
    let Some((mut case, night)) = found.and_then(|it| Some((it.clone(), it.script.night.clone()?)))
    else {
        refuse!(
            "The grid appears in a generated case, once you have searched the scene and found the statements. `/case note` pins a note in any case."
        );
    };
    let board = ctx.campaign.case_view(&case, Audience::Everyone);
    let suspects = Vec::from_iter(
        night
            .suspects()
            .iter()
            .map(|it| (board.name(Lead::Question(it)), it)),
    );
    let hours = Vec::from_iter(night.all_hours().map(|it| (night.name(it), it)));
    let suspect = who
        .as_ref()
        .map(|it| find::among(it.as_str(), &suspects, "suspect"))
        .transpose()?;
    let hour = hour
        .map(|it| find::among(legwork::in_words(it.as_str()), &hours, "hour"))
        .transpose()?;
    match (suspect, hour, is) {
        (Some(who), Some(hour), Some(is)) => {
            _ = case.progress.marks.entry(who).or_default().insert(hour, is)
        }
        (_, None, None) => {}
        _ => refuse!(
            "Give all three, as in `/case mark who:Voss hour:nine is:false`, or none to pick from menus."
        ),
    }

    let mut reply = views::case::grid::what_to_mark(
        ctx.audience(),
        ctx.campaign.case_view(&case, Audience::Everyone),
        &night,
    );
    let entry = |label: String, mark| Button::new(label, mark).like_typing().in_place();
    reply.menu(
        "Whose claim…",
        suspects.iter().map(|(name, _)| {
            entry(
                name.as_str().to_owned(),
                Mark {
                    who: Some(name.clone()),
                    ..Mark::default()
                },
            )
        }),
    );
    if let Some((name, _)) = suspects.iter().find(|it| Some(it.1) == suspect) {
        let marks = hours
            .iter()
            .flat_map(|(hour, _)| Belief::ALL.iter().map(move |&is| (hour, is)));
        reply.menu(
            format!("{} at…", name.as_str()),
            marks.map(|(hour, is)| {
                entry(
                    format!("{}: {is}", capitalized(hour.as_str())),
                    Mark {
                        who: Some(name.clone()),
                        hour: Some(hour.clone()),
                        is: Some(is),
                    },
                )
            }),
        );
    }
    ctx.answer(reply)?;
    ctx.record(|it| it.save_case(case));
    Ok(())
}
