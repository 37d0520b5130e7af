//! This module describes a move that waits for a GM: to the table, and in private to the GM.

use super::{clue_list, file, moves};
use crate::{
    campaign::{
        case::CaseView,
        ruling::{Request, Ruling, Sought},
    },
    card::{self, brief},
    referee::{Referee, case::ruling::RulingEvent},
    rules::case::{ClueOrigin, Inducement, Lead},
    text::Notes,
    views::{self, prelude::*},
};

/// The GM's card shows this much of a secret note. `/case file` has the rest.
const LONGEST_NOTE: usize = 900;
const MOST_CLUES_SHOWN: usize = 8;

/// Says what the detective wants to do, as in `search the office`. It names no clue, because a
/// detective may hold one in private.
pub fn request(campaign: &Campaign, ruling: &Ruling) -> Line {
    let Some(board) = campaign.public_view(ruling.case) else {
        return Line::default();
    };
    let person = |&who| board.name(Lead::Question(who));
    match &ruling.request {
        Request::Legwork(it) => {
            let verb = if matches!(it.ask.lead, Lead::Search(_)) {
                "search"
            } else {
                "question"
            };
            let with = it
                .inducement
                .iter()
                .map(|it| text!(", with {}", inducement(it)));
            text!(
                "{} {}{}",
                verb,
                moves::asked(board, &it.ask),
                joined(with, "")
            )
        }
        Request::Evidence(who, _) => text!("show evidence to **{}**", person(who)),
        Request::Accusation(who, _) => text!("accuse **{}**", person(who)),
        Request::OffScript(Sought::Place, name) => text!("search **{}**", name),
        Request::OffScript(Sought::Person, name) => text!("question **{}**", name),
        Request::OffScript(Sought::Topic(who), topic) => {
            text!("ask **{}** about {}", person(who), topic)
        }
    }
}

pub(super) fn inducement(inducement: &Inducement) -> Line {
    match inducement {
        Inducement::Bribe(amount) => text!("a bribe of {}", amount),
        Inducement::Threat(threat) => text!("a threat (“{}”)", threat),
        Inducement::Favour(favour) => text!("the promise of a favour (“{}”)", favour),
    }
}

pub fn tell(out: &mut EventWriter, event: &RulingEvent) {
    let campaign = out.campaign;
    let wants = |out: &EventWriter, ruling: &Ruling, verb: &str| {
        text!(
            "**{}** {} to {}.",
            out.name(&ruling.who),
            verb,
            request(campaign, ruling)
        )
    };
    match event {
        RulingEvent::Asked(id) | RulingEvent::Reopened(id) => {
            let Some(ruling) = campaign.rulings.get(id) else {
                return;
            };
            out.say(wants(out, ruling, "wants"));
            out.reply.show("The GM has been asked.");
            let gm = campaign
                .gm_of(ruling.who, ruling.channel)
                .filter(|_| matches!(event, RulingEvent::Asked(_)) && !out.mover_is_a_gm());
            out.reply
                .ping(gm, format!("{} needs a ruling.", out.name(&ruling.who)));
        }
        RulingEvent::Withdrawn(ruling) => out.say(wants(out, ruling, "no longer wants")),
        RulingEvent::Allowed(ruling) | RulingEvent::Declined(ruling, _) => {
            let player = campaign.get(ruling.who).ok().and_then(|it| it.player);
            out.reply.ping(
                player.filter(|_| player != out.mover.user),
                "The GM has ruled on your move.",
            );
            let is_off_script = matches!(ruling.request, Request::OffScript(..));
            match event {
                RulingEvent::Declined(_, line) => {
                    out.say(wants(out, ruling, "tries"));
                    let usual = if is_off_script {
                        "There is nothing there."
                    } else {
                        "Not yet. Nothing comes of it for now."
                    };
                    out.say(line.as_ref().map_or(usual.into(), quote));
                    out.reply.small("That took no time.");
                }
                _ if is_off_script => out.say(wants(out, ruling, "wants")),
                _ => {}
            }
        }
    }
}

/// Shows a GM the move, the player's words, the secret notes and what the case's file would give.
/// `hidden` has the names of hidden things that resemble what a detective asked for off the script.
pub fn for_the_gm(view: CaseView, ruling: &Ruling, hidden: &[Name]) -> Reply {
    let CaseView { campaign, case, .. } = view;
    let (script, progress) = (&case.script, &case.progress);
    let mut reply = Reply::to(view.audience).headed(format!(
        "A ruling for {}",
        views::name(campaign, ruling.who)
    ));
    reply.say(text!("They want to {}.", request(campaign, ruling)));
    reply.say_all(ruling.words.as_ref().map(quote));
    let lead = ruling.request.lead();
    let check = match &ruling.request {
        Request::Legwork(it) => Referee::check_for(campaign, ruling.who, case.id, it).ok(),
        _ => None,
    };
    let check =
        check.map(|(_, skill, difficulty)| text!("The roll would be {} {}", skill, difficulty));
    let place = campaign
        .private_place(ruling.channel)
        .map(|_| text!("only {} will be told", card::channel(ruling.channel)));
    let facts = dotted(
        check
            .into_iter()
            .chain(lead.and_then(|it| file::lock(view, it)))
            .chain(place),
    );
    reply.say_all((!facts.is_empty()).then(|| small(facts)));
    let secret: Option<&Notes> = match lead {
        Some(Lead::Search(place)) => script.places.get(&place).and_then(|it| it.secret.as_ref()),
        Some(Lead::Question(who)) => script.people.get(&who).and_then(|it| it.secret.as_ref()),
        None => None,
    };
    reply.section(
        "Your notes",
        secret.map(|it| quote(brief::cut(&it.to_line(), LONGEST_NOTE))),
    );

    let passage = |text: &Option<Prose>| {
        text.as_ref()
            .map(|it| quote(brief::cut(&it.to_line(), LONGEST_NOTE / 4)))
    };

    let mut gives = Vec::new();
    match ruling.request {
        Request::Legwork(ref legwork) => {
            if let Lead::Question(who) = legwork.ask.lead
                && !progress.visited.contains(&legwork.ask.lead)
            {
                gives.extend(script.people.get(&who).and_then(|it| passage(&it.says)));
            }
            let found = progress
                .findable(script)
                .filter(|(_, it)| legwork.ask.reveals(it));
            gives.extend(found.take(MOST_CLUES_SHOWN).map(|(id, it)| {
                Blocks::from(file::clue_with_notes(view, id, it)).and(passage(&it.text))
            }));
        }
        Request::Evidence(who, ref shown) if progress.breaks(script, who, shown) => {
            gives.push(text!("Showing {} breaks the lie.", clue_list(script, shown)).into());
            let confessed = progress
                .findable(script)
                .filter(|(_, it)| it.source == Some(ClueOrigin::ConfessedBy(who)));
            gives.extend(
                confessed
                    .take(MOST_CLUES_SHOWN)
                    .map(|(_, it)| it.name.to_line().into()),
            );
        }
        Request::Evidence(_, ref shown) => gives.push(
            text!(
                "Showing {} does not break the lie.",
                clue_list(script, shown)
            )
            .into(),
        ),
        Request::Accusation(who, ref cited) => {
            let grade = progress.grade(script, cited);
            gives.push(
                text!(
                    "That is {}.",
                    file::verdict(script, who, progress.proof(script, &grade))
                )
                .into(),
            );
            gives.extend((!cited.is_empty()).then(|| super::accusation::graded(script, &grade)));
        }
        Request::OffScript(..) if hidden.is_empty() => {
            gives.push("Nothing has a name like that.".into())
        }
        Request::OffScript(..) => gives.push(
            text!(
                "They have not heard of {} yet.",
                series(hidden.iter().map(|it| text!("**{}**", it)), "or")
            )
            .into(),
        ),
    }
    if gives.is_empty() {
        gives.push("There is no clue to find now.".into());
    }
    reply.section("In the file", gives);
    reply
}

pub fn done(audience: Audience, ruling: &Ruling, here: ChannelId) -> Reply {
    let there = (ruling.channel != here)
        .then(|| text!(" The result is in {}.", card::channel(ruling.channel)));
    Reply::to(audience).line(text!(
        "Ruled. Nothing else waits for you.{}",
        there.unwrap_or_default()
    ))
}
