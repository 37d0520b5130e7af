//! `/case generate` and `/case quickstart`, and the NPCs that a case brings with it.

use super::{board, known};
use crate::{
    campaign::investigation::{Casefile, Investigation},
    commands::{
        detective::{self, case, time},
        general::making,
        prelude::*,
    },
    ids::CaseId,
    rules::{
        character::Detail,
        detective::{Police, builds::Build, case::Crime, chase::Runner, clock::Shift},
        mystery::{self, Person, PersonId, Size},
    },
    views::case::mystery::{FIRST_CASE, card, deadline},
};

const HIGHEST_SEED: i32 = 999_999_999;
const READY_MADE: [&str; 6] =
    ["Lou Garrity", "Nora Flint", "Eddie Marsh", "Rita Calloway", "Gus Tierney", "June Sabatini"];

command! {
    /// Make up a mystery that I run, with or without a GM
    ///
    /// Nobody sees the solution, not even you. `/search` places and `/question` people, break each suspect's lie with `/evidence`, and `/accuse` one of them before the deadline.
    Generate("case generate", Kind::GM.detective()) => generate {
        /// What kind of crime. It follows your rank, unless told
        kind: Option<Crime>,
        /// Short is about 15 minutes, and long is several evenings. Short, unless told
        size: Option<Size>,
        /// The same seed, kind and size give the same case
        seed: Option<Count<0, HIGHEST_SEED>>,
        /// A cold case: one Level harder, with twice the time
        cold: Option<bool>,
    }
}

fn generate(table: &mut Table, options: Generate) -> Result {
    let mut reply = Reply::public();
    begin(table, &options, &mut reply)?;
    if options.seed.is_none() {
        return Ok(reply);
    }
    // Discord shows a public command's options, and the seed is as good as the solution.
    table.later.push(reply);
    Ok(table.private().line("The case is on the table. Keep the seed to yourself until it closes."))
}

fn begin(table: &mut Table, options: &Generate, reply: &mut Reply) -> Result<()> {
    if let Some(play) = table.campaign.mystery() {
        refuse!(
            "{} is still open, and I run one case at a time. `/accuse` someone, or give it up with `/case close`.",
            play.case.title
        );
    }
    let kind = options.kind.map_or_else(|| desk(table), Ok)?;
    let (size, cold) = (options.size.unwrap_or_default(), options.cold == Some(true));
    let campaign = &*table.campaign;
    let same_kind = |id| campaign.cases.get(id).is_some_and(|case| case.crime == Some(kind));
    let used: Vec<u32> =
        campaign.investigations.iter().filter(|it| same_kind(it.0)).map(|it| it.1.seed).collect();
    // Not the campaign's dice: those are shown, and can be checked afterwards.
    let start = rand::random_range(0..HIGHEST_SEED.unsigned_abs() - 100);
    let seed = options.seed.map_or_else(|| mystery::fresh_seed(kind, start, &used), Count::get);
    let taken: Vec<&str> = campaign.cast().map(|it| it.name.as_str()).collect();
    let mystery = mystery::generate(kind, size, cold, seed.into(), &taken).map_err(|error| {
        tracing::error!(%error, "a case could not be generated");
        Refusal::new("I could not make that case hold together. Try again, with another seed or none.")
    })?;

    let mut case = case::blank(table, mystery.title.clone(), Some(kind), cold, &None)?;
    let mut investigation = Investigation {
        seed,
        size,
        deadline: case.opened + mystery.time_allowed,
        ..Investigation::default()
    };
    for (who, person) in mystery.suspects() {
        let npc = give_sheet(table, person)?;
        investigation.npcs.insert(who, npc);
        case.suspects.push(Runner::Character(npc));
    }
    let id = case.id;
    table.campaign.cases.insert(id, case);
    table.campaign.casefiles.insert(id, Casefile(mystery));
    table.campaign.investigations.insert(id, investigation);
    enlist_witnesses(table, id);

    let play = known::open(table.campaign)?;
    views::case::briefing(reply, table.campaign, play.case);
    reply.say(play.mystery.opening.to_string());
    reply.say(deadline(table.campaign.clock, play));
    reply.field("Suspects", joined(play.mystery.suspects().map(|(_, it)| card(it)), "\n"));
    let witnesses = play.board().people.into_iter().filter(|it| !it.1.is_suspect());
    reply.field("Witnesses", joined(witnesses.map(|it| card(it.1)), "\n"));
    reply.field("How it goes", "`/search` places and `/question` people. Every suspect tells one lie, which the right `/evidence` breaks, and a broken lie opens new leads. When only one of them fits, `/accuse` them: you get one try.");
    board::offer_leads(table, play, &[], usize::MAX, reply);
    Ok(())
}

/// The crime that goes with the caller's rank, or with the highest at the table.
fn desk(table: &Table) -> Result<Crime> {
    let rank = |it: &Character| it.detective.career.rank;
    let highest = table.campaign.cast().filter(|it| !it.is_npc() && !it.dead).map(rank).max();
    let rank = table.viewer().own_character(&None)?.map(rank).or(highest);
    let any = || Crime::ALL.get(rand::random_range(0..Crime::ALL.len())).copied().unwrap_or_default();
    Ok(rank.unwrap_or(table.campaign.settings.starting_rank).crime().unwrap_or_else(any))
}

/// It holds only what was drawn before the culprit was.
fn give_sheet(table: &mut Table, person: &Person) -> Result<CharacterId> {
    let (mut npc, numbers) = (making::blank(table, person.name.clone(), None)?, person.numbers());
    let details = [
        (Detail::Occupation, person.occupation.as_str()),
        (Detail::Age, &person.age.to_string()),
        (Detail::Look, person.look.as_str()),
        (Detail::Address, person.address.as_str()),
        (Detail::Tell, numbers.tell.as_str()),
    ];
    npc.details.extend(details.map(|(detail, text)| (detail, Prose::clipped(text))));
    npc.detective.skills = numbers.skills.clone();
    npc.detective.police = Some(if numbers.likes_police { Police::Likes } else { Police::Dislikes });
    let id = npc.id;
    table.campaign.characters.insert(id, npc);
    Ok(id)
}

/// A witness gets a sheet on reaching the board. One whose name has been taken since can still be questioned.
pub(super) fn enlist_witnesses(table: &mut Table, case: CaseId) {
    let Some(play) = table.campaign.in_play(case) else { return };
    let new = play.board().people.into_iter().filter(|it| play.npc(it.0).is_none());
    let new: Vec<(PersonId, Person)> = new.map(|(who, person, _)| (who, person.clone())).collect();
    for (who, person) in new {
        if let (Ok(npc), Some((_, investigation))) =
            (give_sheet(table, &person), table.campaign.investigate(case))
        {
            investigation.npcs.insert(who, npc);
        }
    }
}

command! {
    /// Start playing at once, with a ready-made detective and a short case
    ///
    /// If you have a character they take the case, and if a case is open your new detective joins it.
    Quickstart("case quickstart", Kind::PLAYER.detective()) => quickstart {}
}

fn quickstart(table: &mut Table, _: Quickstart) -> Result {
    let mut reply = Reply::public();
    let is_first = table.campaign.cases.is_empty() && table.campaign.cast().next().is_none();
    let is_new = table.viewer().own_character(&None)?.is_none_or(|it| it.dead);
    if is_first && let Some(morning) = Shift::Day.next_start(table.campaign.clock) {
        time::pass_time(table, morning);
    }
    if is_new {
        ready_made(table, &mut reply)?;
    }
    if let Some(play) = table.campaign.mystery().filter(|_| is_new) {
        reply.say(format!("{} is open already, and can use another pair of eyes.", play.case.title));
        return Ok(reply.button(detective::board::button(play.case.id).leading()));
    }
    table.viewer().need_gm("Opening a case")?;
    begin(table, &Generate::default(), &mut reply)?;
    Ok(reply)
}

fn ready_made(table: &mut Table, reply: &mut Reply) -> Result<()> {
    let user = table.caller.user;
    let name =
        READY_MADE.map(Name::clipped).into_iter().find(|it| making::check_name(table, it, None).is_ok());
    let Some(name) = name else {
        refuse!("The ready-made detectives are all taken. Make your own with `/character create name:Sam`.")
    };
    let mut character = making::blank(table, name, Some(user))?;
    let sheet = &mut character.detective;
    sheet.skills.extend(Build::Gumshoe.levels().iter().copied());
    sheet.skill_points = table.campaign.settings.skill_budget.spend_on(&sheet.skills)?;
    let skills = views::sheet::trained_skills(&character);
    reply.say(format!("**{}** hangs up a wet hat, played by {}. {skills}", character.name, mention(user)));
    table.campaign.make_active(user, character.id);
    table.campaign.characters.insert(character.id, character);
    Ok(())
}

/// The board with no case on it. In an empty campaign it offers a newcomer their first.
pub fn between_cases(table: &Table) -> Reply {
    let (campaign, mut reply) = (&table.campaign, Reply::public());
    let may_open = table.viewer().may_gm();
    if may_open && campaign.cases.is_empty() && campaign.characters.is_empty() {
        reply.say("No case is open, but the telephone is ringing. `/case quickstart` gives you a ready-made detective and a short mystery: about 15 minutes, and no GM needed.");
        return reply.button(Button::new(FIRST_CASE, Quickstart {}).leading());
    }
    // A GM who writes all of their own cases needs no such button.
    let wants_one = may_open && (campaign.rights.is_open_table() || !campaign.investigations.is_empty());
    reply.buttons.extend(wants_one.then(|| Button::new("Generate a case", Generate::default())));
    reply.line(views::case::BETWEEN_CASES)
}
