//! A case, and its board.

pub(super) mod arrest;
pub mod corkboard;
pub(super) mod moves;
pub mod mystery;

use super::{Reply, Tone, chase, dotted, name, roll, teller::Teller, time};
use crate::{
    campaign::{
        Campaign, MOST_CASES,
        secrets::{Audience, Secret},
    },
    ids::{CaseId, CharacterId},
    referee::detective::case::{CaseEvent, CaseFoul, Solved},
    rules::detective::{
        career::Career,
        case::{Case, Clue, Ending},
        chase::Runner,
        check::Outcome,
    },
    text::{Line, Name, bracketed, capitalized, counted, series},
};

pub const BETWEEN_CASES: &str = "No case is open, and the detectives are still on duty. They can make contacts, follow up an old case, or ask the Captain for a cold one with `/case request`.";

pub(super) fn tell(out: &mut Teller, event: &CaseEvent) {
    let campaign = out.campaign;
    match event {
        CaseEvent::Opened(case) => {
            campaign.cases.get(case).into_iter().for_each(|it| briefing(out.reply, campaign, it))
        }
        CaseEvent::Requested(who) => request(out, who),
        CaseEvent::ClueShown { case, clue } => out.reply.append(clue_shown(campaign, *case, clue)),
        CaseEvent::Confronted { who, liar, clue, outcome } => {
            let liar = out.name(liar);
            let result = if outcome.passes() {
                format!("{liar}'s story falls apart.")
            } else {
                format!("it proves nothing, and {liar} knows it.")
            };
            confrontation(out, who, &liar, clue, *outcome, &result);
        }
        CaseEvent::Closed { case, ending, .. } => {
            out.tone(if *ending == Ending::Solved { Tone::Good } else { Tone::Bad });
            campaign.cases.get(case).into_iter().for_each(|it| out.reply.headline(heading(it)));
        }
        CaseEvent::Rewarded { who, bonus, solved } => {
            let mut news = solved.as_ref().map(earned).unwrap_or_default();
            if bonus.0 > 0 {
                news.insert(0, format!("{bonus} for the work"));
            }
            if !news.is_empty() {
                out.say(format!("**{}** · {}", out.name(who), dotted(news)));
            }
        }
    }
}

fn confrontation(
    out: &mut Teller,
    who: &CharacterId,
    liar: &str,
    clue: &Name,
    outcome: Outcome,
    result: &str,
) {
    out.tone(if outcome.passes() { Tone::Good } else { Tone::Bad });
    out.say(format!("**{}** confronts **{liar}** with: {clue}.", out.name(who)));
    out.reply.headline(roll::outcome(outcome));
    out.say(capitalized(result));
}

fn request(out: &mut Teller, who: &CharacterId) {
    let Ok(character) = out.campaign.get(*who) else { return };
    let Career { solved, failed, .. } = character.detective.career;
    out.say(format!("**{}** asks the Captain for a cold case.", character.name));
    out.say(format!("That takes good standing, which is for the GM to judge: {solved} solved and {failed} failed at this rank."));
    if !out.mover_is_a_gm() {
        out.reply.ping(
            out.campaign.gm_of(*who, out.mover.channel),
            format!("{} asks for a cold case.", character.name),
        );
    }
}

fn earned(Solved { reward, career, skill_points }: &Solved) -> Vec<String> {
    let mut news = vec![format!("{} solved", counted(career.solved_in_all, "case", "cases"))];
    if reward.skill_point {
        news.push(format!("Skill points {skill_points} (+1)"));
    }
    if reward.noir_point {
        news.push(format!("Noir Points {} (+1)", career.noir_points));
    }
    news.extend(career.next_rank().ok().map(|rank| format!("may try for {rank}")));
    news
}

fn title(campaign: &Campaign, case: CaseId) -> String {
    campaign.cases.get(&case).map(|case| case.title.to_string()).unwrap_or_default()
}

pub fn heading(case: &Case) -> String {
    let state = match case.ending {
        None => "open",
        Some(Ending::Solved) => "solved",
        Some(Ending::Failed) => "failed",
        Some(Ending::Cold) => "shelved",
    };
    let kind = case
        .crime
        .map(|crime| crime.to_string())
        .into_iter()
        .chain(case.cold.then(|| "cold case".to_owned()));
    dotted([case.title.to_string()].into_iter().chain(kind).chain([state.to_owned()]))
}

/// Who is on it, and what makes it hard.
pub fn briefing(reply: &mut Reply, campaign: &Campaign, case: &Case) {
    reply.headline(heading(case));
    let crew = case
        .crew
        .iter()
        .map(|crew| format!("On the case: {}", series(crew.iter().map(|&who| name(campaign, who)), "and")));
    let now =
        case.is_open().then(|| format!("{} · {}", time::brief(campaign.clock), time::shift(campaign.clock)));
    crew.chain(now).for_each(|line| reply.small(line));
    if case.is_open() && case.cold {
        reply.small("A cold trail: checks are one Level harder, and it can be worked off duty.");
    }
}

pub fn clue(campaign: &Campaign, clue: &Clue, audience: Audience) -> Option<String> {
    let detail = clue.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default();
    let lie = clue.exposes.filter(|_| audience.may_see(Secret::Exposure(clue)));
    let lie = lie
        .map(|who| format!("{} {}'s lie", if clue.proved { "broke" } else { "breaks" }, name(campaign, who)));
    let notes = bracketed(clue.hidden.then(|| "hidden".to_owned()).into_iter().chain(lie), ", ");
    audience.may_see(Secret::Clue(clue)).then(|| format!("**{}**{detail}{notes}", clue.name))
}

/// The suspects, clues and notes, a row each.
pub fn board(campaign: &Campaign, case: &Case, audience: Audience) -> Vec<String> {
    let suspects = series(case.suspects.iter().map(|it| chase::runner(campaign, it)), "and");
    let clues =
        case.clues.iter().filter_map(|it| clue(campaign, it, audience)).map(|it| format!("Clue: {it}"));
    let notes = case.notes.iter().map(|note| format!("Note: {}", note.text));
    (!suspects.is_empty())
        .then(|| format!("Suspects: {suspects}"))
        .into_iter()
        .chain(clues)
        .chain(notes)
        .collect()
}

/// The briefing, and the rows of the board.
pub fn laid_out(campaign: &Campaign, case: &Case, audience: Audience) -> (Reply, Vec<String>) {
    let (mut reply, rows) = (Reply::to(audience), board(campaign, case, audience));
    briefing(&mut reply, campaign, case);
    if rows.is_empty() {
        reply.say("The board is bare. `/case note` pins something to it.");
    }
    (reply, rows)
}

pub fn clue_shown(campaign: &Campaign, case: CaseId, shown: &Clue) -> Reply {
    let shown = clue(campaign, shown, Audience::Everyone).unwrap_or_default();
    Reply::public().headed(format!("A clue in {}", title(campaign, case))).line(shown)
}

pub fn clue_filed(campaign: &Campaign, case: CaseId, filed: &Clue, audience: Audience) -> Reply {
    let filed = clue(campaign, filed, audience).unwrap_or_else(|| "a hidden clue".to_owned());
    Reply::to(audience).line(format!("Filed under {}: {filed}", title(campaign, case)))
}

pub fn suspect(campaign: &Campaign, case: CaseId, suspect: &Runner, is_listed: bool) -> Reply {
    let now = if is_listed { "is a suspect" } else { "is in the clear" };
    Reply::public().line(format!(
        "**{}** {now} in {}.",
        chase::runner(campaign, suspect),
        title(campaign, case)
    ))
}

pub fn pinned(case: &Case, note: &Line) -> Reply {
    Reply { quote: Some(note.to_string()), ..Reply::public() }.line(format!("Pinned to **{}**.", case.title))
}

pub(super) fn foul(out: &Teller, foul: &CaseFoul) -> String {
    match foul {
        CaseFoul::NpcOnCrew(who) => format!(
            "{} is an NPC, and only players' characters work a case. Use `/case suspect` for them.",
            out.name(who)
        ),
        CaseFoul::TooMany => {
            format!("A campaign holds {MOST_CASES} cases. Start another with `/campaign start here:true`.")
        }
        CaseFoul::OpenAlready(title) => format!("{title} is open already. `/case board` shows it."),
        CaseFoul::Closed => {
            "That case is closed. `/case open` starts another, or reopens a shelved one by its title."
                .to_owned()
        }
        CaseFoul::StillOn { who, title } => {
            format!("{} is still on {title}. The Captain wants that closed first.", out.name(who))
        }
        CaseFoul::Oneself(who) => format!("{} cannot confront themselves. Name someone else.", out.name(who)),
    }
}
