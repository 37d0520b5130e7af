//! This module handles `/case generate` and `/case quickstart`, which open a generated mystery that
//! the bot runs.

use super::{
    board,
    library::{self, Library},
};
use crate::{
    handler::prelude::*,
    parse::case_file,
    referee::cast,
    rules::{
        case::{Crime, HIGHEST_SEED, Size},
        mystery::CaseOptions,
    },
};

const READY_MADE: [&str; 6] = [
    "Lou Garrity",
    "Nora Flint",
    "Eddie Marsh",
    "Rita Calloway",
    "Gus Tierney",
    "June Sabatini",
];
/// These skills let a ready-made detective search, question people and make an arrest.
const READY_SKILLS: [(Skill, u32); 6] = [
    (Skill::Locate, 3),
    (Skill::Charm, 3),
    (Skill::Inspect, 2),
    (Skill::Chase, 2),
    (Skill::Strike, 2),
    (Skill::Block, 2),
];

command! {
    /// Make up a mystery that I run, with or without a GM
    ///
    /// Nobody sees the solution, not even you. Find the hour of the crime, test the alibis, ask who had a key and a reason, and break that person's lie. There is not time to ask everything.
    Generate("case generate", CommandKind::GM.detective().purpose(Purpose::OpenCase)) => generate {
        /// What kind of crime (default: I pick one)
        kind: Option<Crime>,
        /// Short is about 15 minutes, and long is several evenings (default: short)
        size: Option<Size>,
        /// The same seed, kind and size give the same case
        seed: Option<Count<0, HIGHEST_SEED>>,
        /// A cold case: one Level harder, with twice the days
        cold: Option<bool>,
    }
}

fn generate(
    ctx: &mut Context,
    Generate {
        kind,
        size,
        seed: given,
        cold,
    }: Generate,
) -> Result {
    let avoided = ctx.campaign.limits.avoided();
    let is_avoided = |crime: &Crime| *crime == Crime::Vice && avoided.has(SafetyTopic::Drugs);
    if kind.as_ref().is_some_and(is_avoided) {
        refuse!(
            "My vice cases are all about drugs, which this table's `/lines` keep out. Pick another `kind`."
        );
    }
    let desk = crime_for_rank(ctx)?.filter(|it| !is_avoided(it));
    let kind = kind.or(given.and(desk)).unwrap_or_else(|| {
        ctx.campaign
            .city
            .next_kind(desk, avoided, rand::random::<u16>().into())
    });
    // The seed does not come from the campaign's dice, because players can see and verify those
    // rolls and could then work out the solution.
    let seed = given.map_or_else(
        || rand::random_range(0..HIGHEST_SEED.unsigned_abs()),
        Count::get,
    );
    ctx.play(|referee| {
        referee.generate_case(
            CaseOptions {
                kind,
                size: size.unwrap_or_default(),
                cold: cold == Some(true),
                seed,
                avoided,
            },
            given.is_some(),
        )
    })?;
    if given.is_some() {
        ctx.answer(views::case::board::opened_by_seed(ctx.audience()))?;
    }
    Ok(())
}

/// Returns the kind of crime that the caller's rank investigates. A caller with no character gets
/// the highest rank at the table, or else the starting rank.
fn crime_for_rank(ctx: &Context) -> Result<Option<Crime>> {
    let rank = |it: &Character| it.detective.career.rank;
    let highest = ctx
        .campaign
        .cast()
        .filter(|it| !it.is_npc() && !it.dead)
        .map(rank)
        .max();
    let rank = ctx.viewer().own_character(&None)?.map(rank).or(highest);
    Ok(rank.unwrap_or(ctx.campaign.settings.starting_rank).crime())
}

command! {
    /// Start playing at once, with a ready-made detective and a short case
    ///
    /// The first case teaches the game as you play, and later ones are generated. If you have a character they take the case, and if a case is open your new detective joins it.
    Quickstart("case quickstart", CommandKind::PLAYER.detective().purpose(Purpose::OpenCase)) => quickstart {}
}

fn quickstart(ctx: &mut Context, _: Quickstart) -> Result {
    let is_new = ctx.viewer().own_character(&None)?.is_none_or(|it| it.dead);
    if is_new {
        ready_made(ctx)?;
    }
    let is_joined = |case: &&crate::rules::case::Case| is_new && case.origin != Default::default();
    let joined = ctx.campaign.open_cases().find(is_joined);
    if let Some(reply) = joined
        .map(|case| views::case::board::already_open(case).button(board::button(case.id).primary()))
    {
        return ctx.answer(reply);
    }
    ctx.viewer().need_gm("Opening a case")?;

    if ctx.campaign.cases.values().any(|it| !it.draft) {
        return generate(ctx, Generate::default());
    }
    let mut lesson = case_file::read(library::TEACHING_CASE, None)?.script;
    lesson.teaches = true;
    ctx.play(|referee| {
        let id = referee.draft_case(lesson)?;
        referee.start_case(id, None)
    })
}

pub(super) fn ready_made(ctx: &mut Context) -> Result {
    let user = ctx.caller.user;
    let Some(name) = READY_MADE
        .map(Name::clipped)
        .into_iter()
        .find(|it| cast::is_free(&ctx.campaign, it))
    else {
        refuse!(
            "The ready-made detectives are all taken. Make your own with `/character create name:Sam`."
        )
    };
    let mut character = ctx.play(|referee| referee.new_character(name, Some(user)))?;
    let sheet = &mut character.detective;
    sheet.skills.extend(READY_SKILLS);
    sheet.skill_points = ctx.campaign.settings.skill_budget.spend_on(&sheet.skills)?;
    ctx.answer(views::character::ready_made(&character, user))?;
    ctx.record(|it| it.save_as_active(character));
    Ok(())
}

/// Builds the reply for `/case board` when no case is open. In an empty campaign it offers a first
/// case.
pub fn between_cases(ctx: &Context) -> Reply {
    let campaign = &ctx.campaign;
    let may_open = ctx.viewer().may_gm();
    if may_open && campaign.cases.is_empty() && campaign.characters.is_empty() {
        return views::case::board::no_case_yet()
            .button(Button::new("Take the case", Quickstart {}).primary());
    }
    let mut reply = Reply::public().line(views::case::BETWEEN_CASES);
    // A GM who writes all of their own cases needs no such buttons.
    if may_open
        && (campaign.rights.is_open_table()
            || campaign.cases.values().any(|it| it.size().is_some()))
    {
        reply.offer_all([
            Button::new("Generate a case", Generate::default()),
            Button::new("Library", Library::default()).like_typing(),
        ]);
    }
    reply
}
