//! This module describes what happens while a case is worked, and explains why a move is refused.

use super::{
    add_header, ending, fate, heading, lead, person, prose, show_clue, suspect, time_left, visit,
};
use crate::{
    campaign::{MOST_CASES, case::CaseView, ruling::MOST_RULINGS_EACH},
    referee::case::{CaseError, CaseEvent, Pressure, closing::Solved},
    rules::{
        case::{
            Ask, ClueOrigin, Ending, Inducement, Lead, Script,
            method::{Aim, Move},
        },
        detective::{career::Career, check::Outcome, clock::Span, knack::Knack},
    },
    views::{
        detective::{clock_summary, time},
        prelude::*,
        roll,
    },
};

pub fn tell(out: &mut EventWriter, event: &CaseEvent) {
    let board = |case| out.campaign.public_view(case);
    match *event {
        CaseEvent::Opened(case) if let Some(board) = board(case) => open(out, board),
        CaseEvent::Requested(ref who) => request(out, who),
        CaseEvent::TooLate => out.say("There is no time left for that."),
        CaseEvent::Follows { who, case, ref ask } if let Some(board) = board(case) => {
            let verb = if matches!(ask.lead, Lead::Search(_)) { "searches" } else { "questions" };
            let line = text!("**{}** {} {}", out.name(&who), verb, asked(board, ask));
out.reply.card.footer.push(if matches!(ask.lead, Lead::Search(_)) { format!("{} at {}", out.name(&who), board.name(ask.lead)) } else { line.plain() });
out.reply.journal(text!("{}.", line));
        }
        CaseEvent::HarderShift(shift) => out.reply.card.footer.push(format!("{shift} shift: one Level harder")),
        CaseEvent::ClosedSince => out.say("The case has closed since that was rolled."),
        CaseEvent::Met(case, met) if let Some(board) = board(case) => visit::meet(out.reply, board, met),
CaseEvent::Found(case, ref finding) if let Some(board) = board(case) => {
    let clues = finding.clues.iter().filter_map(|it| board.case.script.clues.get(it));
    clues.for_each(|clue| show_clue(out.reply, board.case, clue));
    visit::opened(out.reply, board, finding);
}
CaseEvent::Visited(ref it) if let Some(board) = board(it.case) => out.reply.lead_with(|reply| visit::show(reply, board, it)),
CaseEvent::Shortcut => out.reply.card.footer.push(format!("{}: the trip takes no time", Knack::CitySleuth)),
CaseEvent::Goodwill(by) => out.reply.card.footer.extend((by != 0).then(|| format!("goodwill {by:+}"))),
CaseEvent::Upkeep(ref lived) => out.reply.say_all(clock_summary::lines(lived.iter().filter(|it| clock_summary::changes_a_roll(it)))),
CaseEvent::HintRepeated => out.reply.small("That told you nothing new, so it took no time."),
CaseEvent::CulpritAnswers(case) if let Some(board) = board(case) => {
// With a GM this comes long after the arrest, so the speaker has to be named.
let Script { culprit, last_words, .. } = &board.case.script;
let speaker = culprit.filter(|_| !board.case.is_open() && last_words.is_some());
out.reply.say_all(speaker.map(|it| text!("{} has the last word.", lead(board, Lead::Question(it)))));
out.reply.say_all(prose(last_words)) }
CaseEvent::ChoiceOffered(case) if let Some(board) = board(case) => fate::offer_choice(out.reply, board),
CaseEvent::Chosen { case, choice, balance } if let Some(board) = board(case) => fate::chosen(out, board, choice, balance),
CaseEvent::Remembered { from, choice, ref people } if let Some(board) = board(from) => fate::remembered(out, board.case.title(), choice, people),
CaseEvent::Confronted { who, ref liar, ref clues, pressure, ref shrug } => {
            out.say(text!("**{}** confronts **{}** with: {}.", out.name(&who), liar, series(clues, "and")));
            confronted(out, liar, pressure, shrug);
        }
        CaseEvent::Overruled { case, liar, refund } if let Some(board) = board(case) => {
            out.tone(Tone::Good);
            out.reply.headline("The GM accepts the evidence");
            out.say(format!("{}'s story falls apart.", board.name(Lead::Question(liar))));
            out.reply.say_all((refund != Span::NONE).then(|| small(format!("The case gets {} back.", time::span(refund)))));
        }
        CaseEvent::Induces { who, ref inducement, balance } => {
            let left = matches!(inducement, Inducement::Bribe(_)).then(|| format!(" {} has {balance} left.", out.name(&who)));
            out.reply.small(text!("With {}: one Level easier.{}", super::ruling::inducement(inducement), left.unwrap_or_default()));
        }
        CaseEvent::Rested { case, now } if let Some(board) = board(case) => {
            out.reply.small(joined([text!("It is {}.", time::brief(now))].into_iter().chain(time_left(board.case, now)), " "));
        }
        CaseEvent::Confessed(case, who) if let Some(board) = board(case) => out.reply.say_all(board.case.script.people.get(&who).and_then(|it| prose(&it.confesses))),
        CaseEvent::HandedOver(case) if let Some(board) = board(case) => out.reply.headline(format!("News in {}", board.case.title())),
        CaseEvent::Shared(case, about) if let Some(board) = board(case) => out.say(lead(board, about)),
        CaseEvent::Exported { case, by } if let Some(board) = board(case) => out.say(text!("{} has exported the campaign. The file holds the solution of **{}**.", mention(by), board.case.title())),
        CaseEvent::LeftToBot(case) if let Some(board) = board(case) => out.say(text!(
            "I run **{}** from here on. I keep its deadline, play the arrest, and tell the solution when it ends.",
            if board.case.draft { "the draft".to_owned() } else { board.case.title().to_string() }
        )),
        CaseEvent::GivenPrivately { to, .. } => {
            out.say(text!("Something has come to **{}** alone.", out.name(&to)));
            out.reply.ping(out.campaign.get(to).ok().and_then(|it| it.player), "The GM has a clue for you.");
        }
        CaseEvent::Hinted(case, ref next) if let Some(board) = board(case) => {
            out.reply.headline("The old sergeant looks over your notes");
            out.say(hint(board, next));
        }
        CaseEvent::SolutionRead { case, by } if let Some(board) = board(case) => out.say(text!("{} has read the solution of **{}**.", mention(by), board.case.title())),
        CaseEvent::WaitsForDay(who) => out.say(text!("**{}** leaves it for the day shift.", out.name(&who))),
        CaseEvent::TimeSpent { case, time, now } if let Some(board) = board(case) => {
            let footer = &mut out.reply.card.footer;
footer.push(format!("{} min, to {}", time.in_minutes(), now.calendar().format("%H:%M")));
footer.extend(board.case.legwork_left().map(|it| format!("legwork left {}:{:02}", it.in_minutes() / 60, it.in_minutes() % 60)));
let left = board.case.deadline().map(|due| due.since(now).unwrap_or_default());
footer.extend(left.filter(|&it| it <= Span::DAY).map(|it| format!("only {} to the deadline", time::span(it)))); }
        CaseEvent::Leads { case, .. } if board(case).is_some_and(|it| !it.case.has_legwork_left()) => out.say("The Captain will pay for no more shoe leather. You can still show evidence, and accuse."),
        CaseEvent::Leads { case, .. } => board(case).and_then(visit::lesson).into_iter().for_each(|it| out.reply.show(it)),
CaseEvent::TimeRanOut(case) if let Some(board) = board(case) => {
            out.tone(Tone::Bad);
            out.say(text!("Time has run out on **{}**. The Captain takes the file off your desk.", board.case.title()));
        }
        CaseEvent::SolutionTold(case) if let Some(board) = board(case) => {
            out.reply.headline(format!("What happened in {}", board.case.title()));
            ending::truth(out.reply, board);
        }
        CaseEvent::Concluded(upshot) => out.reply.say_all(ending::outcome_text(upshot)),
        CaseEvent::Prize(ref line) => out.say(quote(line)),
        CaseEvent::Closed { case, ending, .. } if let Some(board) = board(case) => {
            out.tone(if ending == Ending::Solved { Tone::Good } else { Tone::Bad });
            out.reply.headline(heading(board.case));
        }
        CaseEvent::Rewarded { who, bonus, ref solved } => {
            let pay = (bonus.0 > 0).then(|| format!("{bonus} for the work"));
            let news = dotted(pay.into_iter().chain(solved.iter().flat_map(earned)));
            out.reply.say_all((!news.is_empty()).then(|| text!("**{}** · {}", crate::views::name(out.campaign, who), news)));
        }
        CaseEvent::Unconscious(who) => out.say(text!("{} is out cold. `/sleep` will bring them round, and a `/doctor` makes that quicker.", out.name(&who))),
        _ => {}
    }
}

fn confronted(out: &mut EventWriter, liar: &Name, pressure: Pressure, shrug: &Option<Phrase>) {
    let (tone, headline, result) = match pressure {
        Pressure::Broken => (
            Tone::Good,
            roll::outcome(Outcome::TotalSuccess).to_line(),
            format!("{liar}'s story falls apart.").into(),
        ),
        Pressure::Shaken => (
            Tone::Mixed,
            text!("Not enough"),
            format!("That shakes {liar}, but it is not enough. Show it with something more.")
                .into(),
        ),
        Pressure::Unmoved => (
            Tone::Bad,
            roll::outcome(Outcome::TotalFailure).to_line(),
            shrug.as_ref().map_or_else(
                || format!("It proves nothing, and {liar} knows it.").into(),
                quote,
            ),
        ),
    };
    out.tone(tone);
    out.reply.headline(headline);
    out.say(result);
}

pub(super) fn asked(board: CaseView, ask: &Ask) -> Line {
    let topic = ask
        .topic
        .as_ref()
        .map(|topic| format!(" about {topic}"))
        .unwrap_or_default();
    text!("**{}**{}", board.name(ask.lead), topic)
}

fn open(out: &mut EventWriter, board: CaseView) {
    add_header(out.reply, out.campaign, board.case);
    out.reply.say_all(prose(&board.case.script.briefing));
    let others = board
        .people()
        .filter(|(_, it)| !it.suspect)
        .map(|(who, _)| person(board, who));
    out.reply.section(
        "Suspects",
        board.suspects().map(|(who, _)| suspect(board, who)),
    );
    out.reply.section("Also in it", others);
    visit::lesson(board)
        .into_iter()
        .for_each(|it| out.reply.show(it));
}

fn hint(board: CaseView, next: &Option<Move>) -> Line {
    let script = &board.case.script;
    let hour = |hour| {
        script
            .night
            .as_ref()
            .map(|night| night.name(hour))
            .unwrap_or_default()
    };
    match next {
        Some(next @ Move::Follow(_, aim)) => {
            let why = match *aim {
                Aim::Groundwork => "You have not turned over every stone.".to_owned(),
                Aim::Alibi(at) => format!(
                    "It all hangs on {}. Whose story for that hour has nobody backed up?",
                    hour(at)
                ),
                Aim::OtherLie(at) => format!(
                    "Catch one of them lying about {}, and the rest of that story is gospel.",
                    hour(at)
                ),
                Aim::Gossip => {
                    "Alibis will take you no further. Who had a key, and who still had a reason?"
                        .to_owned()
                }
                Aim::SecondStory => {
                    "A second story is only a story, until you check it.".to_owned()
                }
            };
            text!("“{} {}”", why, advice(board, next))
        }
        Some(next) => text!("“{}”", advice(board, next)),
        None => text!("“Nothing out there is a sure thing any more. Read what you have.”"),
    }
}

pub(super) fn advice(board: CaseView, next: &Move) -> Line {
    let script = &board.case.script;
    match next {
        Move::Follow(ask, _) => text!("Try {}.", asked(board, ask)),
        Move::Confront(who, clues) => {
            let clues = super::clue_list(script, clues);
            text!(
                "Put this to {}, and watch: {}.",
                lead(board, Lead::Question(*who)),
                clues
            )
        }
        Move::Accuse => text!("You have enough to accuse someone, and prove it."),
    }
}

fn request(out: &mut EventWriter, who: &CharacterId) {
    let Ok(character) = out.campaign.get(*who) else {
        return;
    };
    let Career { solved, failed, .. } = character.detective.career;
    out.say(text!(
        "**{}** asks the Captain for a cold case.",
        character.name
    ));
    out.say(format!("That takes good standing, which is for the GM to judge: {solved} solved and {failed} failed at this rank."));
    if !out.mover_is_a_gm() {
        out.reply.ping(
            out.campaign.gm_of(*who, out.mover.channel),
            format!("{} asks for a cold case.", character.name),
        );
    }
}

fn earned(
    Solved {
        reward,
        career,
        skill_points,
    }: &Solved,
) -> Vec<String> {
    let mut news = vec![format!(
        "{} solved",
        counted(career.solved_in_all, "case", "cases")
    )];
    if reward.skill_point {
        news.push(format!("Skill points {skill_points} (+1)"));
    }
    if reward.noir_point {
        news.push(format!("Noir Points {} (+1)", career.noir_points));
    }
    news.extend(
        career
            .next_rank()
            .ok()
            .map(|rank| format!("may try for {rank}")),
    );
    news
}

pub fn refusal(out: &EventWriter, error: &CaseError) -> Line {
    match error {
        CaseError::NpcOnCrew(who) => text!(
            "{} is an NPC, and only players' characters work a case. Use `/case suspect` for them.",
            out.name(who)
        ),
        CaseError::TooMany => text!(
            "A campaign holds {} cases. Start another with `/campaign start here:true`.",
            MOST_CASES
        ),
        CaseError::OpenAlready(title) => {
            text!("{} is open already. `/case board` shows it.", title)
        }
        CaseError::OneAtATime(title) => text!(
            "{} is still open, and I make one case at a time. `/accuse` someone, or give it up with `/case close`.",
            title
        ),
        CaseError::NoFairCase => {
            text!("I could not make that case hold together. Try again, with another seed or none.")
        }
        CaseError::Closed => text!(
            "That case is closed. `/case open` starts another, or reopens a shelved one by its title."
        ),
        CaseError::AwaitsAGm => super::AWAITS_A_GM.to_line(),
        CaseError::NothingToShare => text!("The table has that already. `/case board` shows it."),
        CaseError::NowhereToShare => text!(
            "No channel is open to the whole table, so there is nowhere to tell it. A GM can open one with `/campaign channel shared:true`."
        ),
        CaseError::StillOn { who, title } => text!(
            "{} is still on {}. The Captain wants that closed first.",
            out.name(who),
            title
        ),
        CaseError::Oneself(who) => text!(
            "{} cannot confront themselves. Name someone else.",
            out.name(who)
        ),
        CaseError::NotADetective(who) => text!(
            "{} is an NPC, and only players' characters work a case. Name one with `as`.",
            out.name(who)
        ),
        CaseError::InAFight(who) => text!(
            "{} is in a fight. That comes first: `/combat show`.",
            out.name(who)
        ),
        CaseError::InAChase(who) => text!(
            "{} is in a chase. That comes first: `/chase`.",
            out.name(who)
        ),
        CaseError::Accused => text!(
            "The accusation has been made, and there is only the arrest left. `/case board` shows how it stands."
        ),
        CaseError::NoLegworkLeft => {
            text!("This case's legwork is used up. You can still show `/evidence`, and `/accuse`.")
        }
        CaseError::Exhausted(name) => text!(
            "There is nothing more to get from {} for now. `/case board` shows the open leads, and `/evidence` breaks a lie.",
            name
        ),
        CaseError::NotQuestioned(name) => text!(
            "{} has told you nothing yet. Start with `/question who:{}`.",
            name,
            name
        ),
        CaseError::AlreadyBroken(name) => text!(
            "{}'s lie is broken already. `/case board` shows whose still stand.",
            name
        ),
        CaseError::Locked { name, key } => {
            let needed = match key {
                Some(ClueOrigin::At(_)) => "something that a search would turn up",
                Some(ClueOrigin::From(_)) => "something that someone could give you",
                Some(ClueOrigin::ConfessedBy(_)) => "something that a liar is keeping back",
                None => "a GM's word",
            };
            text!(
                "You cannot get to {} yet. It takes {}. `/case board` shows the other leads.",
                name,
                needed
            )
        }
        CaseError::AskedAlready => {
            text!("The GM has been asked that already. `/waiting` lists what is open.")
        }
        CaseError::TooManyRulings => text!(
            "A detective may have {} moves waiting for the GM. Withdraw one from `/waiting`, or wait for an answer.",
            MOST_RULINGS_EACH
        ),
        CaseError::RulingOver => text!(
            "That move no longer waits: it has been ruled on or withdrawn, or its case has closed. `/waiting` lists what is open."
        ),
        CaseError::NoCulprit => text!(
            "This case names no culprit, so tell the GM whom you arrest. `/case close` ends it."
        ),
        CaseError::NoMorning => text!(
            "It is the day shift already, or the deadline comes before the next one. `/case board` shows what there is to do."
        ),
        CaseError::ArrestOver => text!("That arrest is over. `/case list` shows how it ended."),
        CaseError::NoChoice => {
            text!(
                "That choice is made once, by a detective who worked the case. `/case list` shows how it ended."
            )
        }
        CaseError::NotMakingTheArrest => text!(
            "That is for those who are making the arrest to decide. `/case board` has ways to lend a hand."
        ),
    }
}
