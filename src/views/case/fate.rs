//! This module offers the choice of what becomes of a culprit, and tells what came of it.

use crate::{
    campaign::case::CaseView,
    card::BlockKind,
    rules::{
        case::{Choice, Fate, Lead},
        detective::money::Money,
    },
    text::vocabulary::Vocabulary,
    views::{
        case::{Beat, capitalized},
        prelude::*,
    },
};

/// Says what a fate pays and costs, for the detective who is about to choose.
fn price(fate: Fate) -> String {
    match fate {
        Fate::HandedIn => format!(
            "{} from the Captain, and an enemy in your next case",
            fate.pay()
        ),
        Fate::Buried => {
            "a black mark that counts as a failed case, and goodwill in your next".to_owned()
        }
        Fate::Traded => format!(
            "{} in an envelope, and distrust in your next case",
            fate.pay()
        ),
    }
}

fn culprit(view: CaseView) -> Name {
    view.case
        .script
        .culprit
        .map(|who| view.name(Lead::Question(who)))
        .unwrap_or_default()
}

pub(super) fn offer_choice(reply: &mut Reply, view: CaseView) {
    let culprit = culprit(view);
    let fates = Fate::ALL
        .iter()
        .map(|&it| BlockKind::ListItem.of(text!("**{}**: {}", capitalized(it.name()), price(it))));
    reply.show(Blocks::from(format!("What becomes of {culprit}?")).and(fates));
}

pub(super) fn chosen(
    out: &mut EventWriter,
    view: CaseView,
    Choice { by, fate, .. }: Choice,
    balance: Money,
) {
    let script = &view.case.script;
    let culprit = culprit(view);
    let (deed, usual) = match fate {
        Fate::HandedIn => (
            format!("hands {culprit} in"),
            "The trial takes two days. Somebody in the back row watches you through both.",
        ),
        Fate::Buried => (
            "buries it".to_owned(),
            "The file goes behind the radiator. The Captain asks once, and does not believe you.",
        ),
        Fate::Traded => (
            "trades on it".to_owned(),
            "The envelope comes on Friday, with no name on it. By the weekend the whole precinct knows whose pocket it is in.",
        ),
    };
    let ending = script
        .endings
        .get(&fate)
        .map_or(usual.to_line(), ToLine::to_line);
    let deed = format!("{} {deed}", out.name(&by));
    out.reply.facts.beats.extend([
        Beat::Turn(Markdown::of(format!("{deed}."))),
        Beat::Telling(Markdown::of(&ending)),
    ]);
    out.reply.headline(deed);
    out.say(quote(ending));
    let balance = (fate.pay().0 > 0).then(|| format!(" Money {balance}."));
    out.reply.small(format!(
        "{}.{}",
        capitalized(&price(fate)),
        balance.unwrap_or_default()
    ));
}

pub(super) fn remembered(
    out: &mut EventWriter,
    from: &Name,
    Choice { by, fate, .. }: Choice,
    people: &[CharacterId],
) {
    let detective = out.name(&by);
    out.say(match fate {
        Fate::HandedIn => text!(
            "{} lost a friend when **{}** went to trial, and will be harder for {} to question.",
            out.names(people),
            from,
            detective
        ),
        Fate::Buried => text!(
            "Word is that {} kept quiet about **{}**. These people will be easier to question.",
            detective,
            from
        ),
        Fate::Traded => text!(
            "Word is that {} was bought in **{}**. These people will be harder to question.",
            detective,
            from
        ),
    });
}
