//! How a generated case ends: the deadline, the truth, and what it does for careers.

use super::{arrest, known, opening::Generate};
use crate::{
    campaign::investigation::Investigation,
    commands::{
        detective::{case, rest},
        prelude::*,
    },
    ids::CaseId,
    rules::{
        detective::{case::Ending, money::Money},
        mystery::Size,
    },
};

/// `proved` is whether the clues found left nobody else.
#[derive(Clone, Copy, PartialEq)]
pub enum Upshot {
    /// The wrong name, or none in time.
    Unsolved,
    Taken {
        proved: bool,
    },
    Gone {
        proved: bool,
    },
    Dead,
}

/// Runs after every change.
pub fn follow_up(table: &mut Table, reply: &mut Reply) -> Result<()> {
    for case in table.campaign.casefiles.keys().copied().collect::<Vec<_>>() {
        let Some(play) = table.campaign.in_play(case) else {
            table.campaign.casefiles.remove(&case);
            continue;
        };
        if !play.case.is_open() {
            let truth = tell_truth(table, case);
            table.later.push(truth);
        } else if let Some(arrest) = play.investigation.arrest.clone() {
            arrest::play(table, case, arrest, reply)?;
        } else if table.campaign.clock >= play.investigation.deadline {
            let line = format!(
                "Time has run out on **{}**. The Captain takes the file off your desk.",
                play.case.title
            );
            table.later.push(Reply { tone: Tone::Bad, ..Reply::public() }.line(line));
            close(table, case, Upshot::Unsolved)?;
        }
    }
    Ok(())
}

pub(super) fn close(table: &mut Table, case: CaseId, upshot: Upshot) -> Result<()> {
    let size = known::investigate(table.campaign, case)?.1.size;
    let (ending, line) = match upshot {
        Upshot::Unsolved => (Ending::Failed, None),
        Upshot::Dead => {
            (Ending::Solved, Some("You had the right one, but the Captain pays no bonus for a funeral."))
        }
        Upshot::Taken { proved: true } => {
            (Ending::Solved, Some("The charge is proved. The District Attorney calls it airtight."))
        }
        Upshot::Taken { proved: false } => (
            Ending::Solved,
            Some(
                "You had the right one, but not the proof. A confession saves the case, and nobody mentions a bonus.",
            ),
        ),
        Upshot::Gone { proved: true } => (
            Ending::Solved,
            Some(
                "Your proof puts a picture in every depot in the state. Somebody else makes the arrest, and gets the bonus.",
            ),
        ),
        Upshot::Gone { proved: false } => (
            Ending::Failed,
            Some("You had the right one, but without the proof no judge will sign a warrant."),
        ),
    };
    let bonus = if upshot == (Upshot::Taken { proved: true }) { bonus(size) } else { Money::default() };
    let truth = tell_truth(table, case);
    let mut reckoning = Reply::public();
    reckoning.lines.extend(line.map(str::to_owned));
    case::wind_up(table, case, ending, bonus, &mut reckoning)?;
    if let Some(hurt) = table.viewer().own_character(&None)?.filter(|it| it.is_unconscious()) {
        reckoning.say(format!("{} is out cold. Sleep will mend it, and a `/doctor` sooner.", hurt.name));
        reckoning.buttons.push(Button::new("Sleep", rest::Sleep::default()).leading());
    }
    reckoning.buttons.push(Button::new("Another case", Generate { size: Some(size), ..Generate::default() }));
    table.later.extend([truth, reckoning]);
    Ok(())
}

fn bonus(size: Size) -> Money {
    Money(match size {
        Size::Short => 10_00,
        Size::Evening => 25_00,
        Size::Long => 50_00,
    })
}

/// Keeps the truth, and drops the rest of the case.
fn tell_truth(table: &mut Table, case: CaseId) -> Reply {
    let mut reply = Reply::public();
    if let Some((_, investigation)) = table.campaign.investigate(case) {
        investigation.inquiry.close();
    }
    let Some(play) = table.campaign.in_play(case) else { return reply };
    let Investigation { seed, size, deadline, arrest, .. } = play.investigation.clone();
    let mut kept =
        Investigation { seed, size, deadline, truth: play.truth(reply.audience), ..Investigation::default() };
    kept.inquiry.close();
    reply.say(format!("What happened in **{}**", play.case.title));
    views::case::mystery::ending(&mut reply, &kept);
    if let Some(arrest) = arrest {
        arrest::disperse(table, &arrest);
    }
    table.campaign.investigations.insert(case, kept);
    table.campaign.casefiles.remove(&case);
    table.is_final = true;
    reply
}
