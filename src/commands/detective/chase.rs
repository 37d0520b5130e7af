//! `/chase` and `/flee`.

use super::{combat, runner, stress};
use crate::{
    campaign::decision::{Decision, Stake},
    commands::{
        deciding::{self, Rolled},
        mystery::arrest,
        prelude::*,
        rolling::{Handful, RollOptions},
    },
    ids::{ChannelId, RoundId},
    rules::{
        detective::{
            chase::{Pursuit, ROUNDS_TO_WIN, Role, Runner, Side},
            check::Difficulty,
            knack::Knack,
            skill::Skill,
            throw::Throw,
        },
        trial::{Contest, Trial, Verdict},
    },
    text::vocabulary::vocabulary,
};

const MOST_PURSUITS: usize = 30;

vocabulary! {
    pub enum Vehicle {
        Me = "me",
        Them = "them",
        Both = "both",
        Neither = "neither" | "none" | "on foot",
    }
}

command! {
    /// Run someone down: the first to win three rounds
    ///
    /// Against a player's character or a Boss, each round is Chase against Flee. Against anyone else it is a check, and a total outcome ends it at once.
    ///
    /// With no name it rolls the next round. Others join in by chasing the same quarry.
    Chase("chase", Kind::PLAYER.detective()) => chase {
        /// Who is running. A name with no sheet is an ordinary person
        target: Option<Name> => complete::characters,
        /// Who is driving, and so rolls Drive
        vehicle: Option<Vehicle>,
        difficulty: Option<Difficulty>,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
        /// End the chase by giving up
        give_up: Option<bool>,
        r#as: Option<Actor>,
    }
}

command! {
    /// Run from someone: the first to win three rounds
    ///
    /// With no name it rolls the next round, against every pursuer.
    Flee("flee", Kind::PLAYER.detective()) => flee {
        /// Who is after you, with commas between several. A name with no sheet is an ordinary person
        from: Option<Line> => complete::character_list,
        /// Who is driving, and so rolls Drive
        vehicle: Option<Vehicle>,
        difficulty: Option<Difficulty>,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
        /// End the chase by giving up
        give_up: Option<bool>,
        r#as: Option<Actor>,
    }
}

fn chase(table: &mut Table, options: Chase) -> Result {
    run(table, Role::Pursuer, options.target.clone().into_iter().collect(), options)
}

fn flee(
    table: &mut Table,
    Flee { from, vehicle, difficulty, modifier, dice, give_up, r#as }: Flee,
) -> Result {
    let others = from.map(|list| table.viewer().split_names(&list)).unwrap_or_default();
    run(
        table,
        Role::Quarry,
        others,
        Chase { target: None, vehicle, difficulty, modifier, dice, give_up, r#as },
    )
}

fn run(table: &mut Table, wished: Role, others: Vec<Name>, mut options: Chase) -> Result {
    if others.is_empty()
        && options.r#as.is_none()
        && table.viewer().actor(&None)?.is_none()
        && table.viewer().may_gm()
    {
        options.r#as = gms_runner(table).map(Actor::from);
    }
    let me = table.actor(&options.r#as)?;
    let mut reply = Reply::public();
    let (role, rounds) = if others.is_empty() {
        let mine = |role| table.place().running_pursuits().filter(move |it| it.role_of(me) == Some(role));
        let role = if mine(wished).next().is_some() { wished } else { wished.other() };
        (role, mine(role).map(|pursuit| pursuit.round).collect())
    } else {
        (
            wished,
            others
                .iter()
                .map(|other| begin(table, me, wished, other, &mut reply))
                .collect::<Result<Vec<_>>>()?,
        )
    };
    if rounds.is_empty() && !table.settled.lines.is_empty() {
        return Ok(reply);
    } else if rounds.is_empty() {
        refuse!(
            "{} is in no chase here. Start one with `/chase target:the pickpocket` or `/flee from:the cops`.",
            table.name(me)
        );
    }
    table.need_free(me)?;
    let channel = table.caller.channel;
    for pursuit in table.place_mut().pursuits.iter_mut().filter(|it| rounds.contains(&it.round)) {
        pursuit.difficulty = options.difficulty.unwrap_or(pursuit.difficulty);
        if let Some(vehicle) = options.vehicle {
            pursuit.side_mut(role).driving = matches!(vehicle, Vehicle::Me | Vehicle::Both);
            pursuit.side_mut(role.other()).driving = matches!(vehicle, Vehicle::Them | Vehicle::Both);
        }
        if options.give_up == Some(true) {
            pursuit.side_mut(role.other()).wins = ROUNDS_TO_WIN;
        }
    }
    if options.give_up == Some(true) {
        reply.say(format!("**{}** gives up.", table.name(me)));
        report(table, channel, &rounds, &mut reply)?;
    } else {
        roll_round(
            table,
            me,
            role,
            &rounds,
            &RollOptions::new(&options.modifier, &options.dice),
            &mut reply,
        )?;
    }
    Ok(reply)
}

/// Whom a GM with no character rolls for: an NPC in the chase, or else anyone in it.
fn gms_runner(table: &Table) -> Option<CharacterId> {
    let runners = table.place().running_pursuits().flat_map(Pursuit::people);
    runners.min_by_key(|&who| table.get(who).is_ok_and(|it| !it.is_npc()))
}

/// Starts a chase, and leaves its first round to the pursuer.
pub fn set_off(
    table: &mut Table,
    pursuer: CharacterId,
    quarry: CharacterId,
    reply: &mut Reply,
) -> Result<()> {
    let round = begin(table, pursuer, Role::Pursuer, &by_id(quarry), reply)?;
    report(table, table.caller.channel, &[round], reply)
}

/// The pursuit between the two, started if it is not running.
fn begin(table: &mut Table, me: CharacterId, role: Role, other: &Name, reply: &mut Reply) -> Result<RoundId> {
    let (mine, theirs) = (Runner::Character(me), runner::anyone(table, other)?);
    [Some(me), theirs.id()].into_iter().flatten().try_for_each(|who| table.need_free(who))?;
    if mine == theirs {
        refuse!("{} cannot run from themselves. Name someone else.", table.name(me));
    }
    let (pursuer, quarry) = if role == Role::Pursuer { (mine, theirs) } else { (theirs, mine) };
    let same = |it: &&Pursuit| it.pursuer.runner == pursuer && it.quarry.runner == quarry;
    match table.place().pursuits.iter().find(same) {
        Some(pursuit) if pursuit.winner().is_none() => return Ok(pursuit.round),
        Some(_) => refuse!(
            "{} has been left behind in this chase. Wait for it to end.",
            views::chase::runner(table.campaign, &pursuer)
        ),
        None if table.place().pursuits.len() >= MOST_PURSUITS => {
            refuse!("{MOST_PURSUITS} are running here already. End a chase with `give-up:true`.")
        }
        None => {}
    }
    if let Some(busy) = table.place().running_pursuits().find(|it| {
        it.pursuer.runner == pursuer || (it.pursuer.runner == quarry && it.quarry.runner == pursuer)
    }) {
        let [one, other] =
            [&busy.pursuer, &busy.quarry].map(|side| views::chase::runner(table.campaign, &side.runner));
        refuse!(
            "{one} is chasing {other} already. `/chase` rolls the next round, and `/chase give-up:true` ends it."
        );
    }
    let joined = table.place().running_pursuits().find(|it| it.quarry.runner == quarry);
    let (driving, difficulty) =
        joined.map_or((false, table.campaign.settings.difficulty), |it| (it.quarry.driving, it.difficulty));
    let [one, other] = [&pursuer, &quarry].map(|it| views::chase::runner(table.campaign, it));
    reply.say(format!("The chase is on: **{one}** after **{other}**."));
    combat::hand_over_to_chase(table, me, [pursuer.id(), quarry.id()], reply)?;
    for who in [pursuer.id(), quarry.id()].into_iter().flatten() {
        super::stance::move_off(table, who, reply)?;
    }
    let round = table.campaign.new_id();
    let head_start = has_knack(table, &pursuer, Knack::Bloodhound);
    reply.lines.extend(head_start.then(|| format!("{}: {one} starts with one win.", Knack::Bloodhound)));
    let pursuer = Side { runner: pursuer, driving: false, wins: head_start.into() };
    table.place_mut().pursuits.push(Pursuit {
        round,
        pursuer,
        quarry: Side { runner: quarry, driving, wins: 0 },
        difficulty,
    });
    Ok(round)
}

fn has_knack(table: &Table, runner: &Runner, knack: Knack) -> bool {
    runner.id().and_then(|who| table.get(who).ok()).is_some_and(|it| it.detective.knacks.has(knack))
}

/// The dice of whoever plays that part.
fn throw(
    table: &mut Table,
    pursuit: &Pursuit,
    role: Role,
    grip: &RollOptions,
    reply: &mut Reply,
) -> Result<Throw> {
    let (skill, character) =
        (pursuit.skill(role), table.get(pursuit.side(role).runner.id().unwrap_or_default())?);
    let slowed = skill == Skill::Chase && has_knack(table, &pursuit.quarry.runner, Knack::Slippery);
    reply
        .lines
        .extend(slowed.then(|| {
            format!("{}: {} rolls a die fewer, and at least one.", Knack::Slippery, character.name)
        }));
    let level = (character.detective.dice(skill) - u32::from(slowed)).max(1);
    Ok(Handful::at_level(table.campaign, character, skill, level, grip, table.viewer().audience())?
        .roll(table, grip))
}

fn roll_round(
    table: &mut Table,
    me: CharacterId,
    role: Role,
    rounds: &[RoundId],
    grip: &RollOptions,
    reply: &mut Reply,
) -> Result<()> {
    let pursuits: Vec<Pursuit> =
        table.place().pursuits.iter().filter(|it| rounds.contains(&it.round)).cloned().collect();
    let opponent = |pursuit: &Pursuit| pursuit.side(role.other()).runner.id();
    for who in pursuits.iter().filter_map(opponent) {
        deciding::settle_around(table, who)?;
    }
    let is_rated =
        |who: Option<CharacterId>| who.and_then(|who| table.get(who).ok()).is_some_and(Character::is_rated);
    let (rated, ordinary): (Vec<&Pursuit>, Vec<&Pursuit>) =
        pursuits.iter().partition(|it| is_rated(opponent(it)));
    let i_am_rated = is_rated(Some(me));
    let stake = |role, pursuits: &[&Pursuit]| Stake::Chase {
        role,
        rounds: pursuits.iter().map(|it| it.round).collect(),
    };
    let rolled = match (rated.first(), ordinary.first()) {
        (Some(first), _) if i_am_rated => {
            let mut throws = vec![throw(table, first, role, grip, reply)?];
            for pursuit in &rated {
                throws.push(throw(table, pursuit, role.other(), &RollOptions::default(), reply)?);
            }
            Rolled::new(Trial::Contest(Contest::Even, throws), stake(role, &rated))
        }
        // An ordinary NPC does not roll against a player's character or a Boss.
        (Some(first), _) => {
            let throw = throw(table, first, role.other(), grip, reply)?;
            Rolled::new(Trial::Check(throw, first.difficulty), stake(role.other(), &[first])).touching([me])
        }
        (None, Some(first)) => {
            let throw = throw(table, first, role, grip, reply)?;
            Rolled::new(Trial::Check(throw, first.difficulty), stake(role, &ordinary))
                .touching(ordinary.iter().filter_map(|it| opponent(it)))
        }
        (None, None) => return Ok(()),
    };
    rolled.resolve(table, reply)
}

pub fn score(
    table: &mut Table,
    decision: &Decision,
    role: Role,
    rounds: &[RoundId],
    reply: &mut Reply,
) -> Result<()> {
    let verdict = decision.trial.verdict();
    let mut scored = Vec::new();
    for (at, round) in rounds.iter().enumerate() {
        let next = table.campaign.new_id();
        let Some(pursuit) =
            table.campaign.place_mut(decision.channel).pursuits.iter_mut().find(|it| it.round == *round)
        else {
            continue;
        };
        match &verdict {
            Verdict::Check(outcome) => pursuit.score_check(role, *outcome),
            Verdict::Against(results) if let Some(&result) = results.get(at) => {
                reply.lines.extend(result.is_eq().then(|| "A tie scores for nobody.".to_owned()));
                pursuit.score_ratings(role, result);
            }
            _ => {}
        }
        pursuit.round = next;
        scored.push(next);
    }
    report(table, decision.channel, &scored, reply)
}

/// Shows the chase that these rounds belong to, and ends it if it is won.
fn report(table: &mut Table, channel: ChannelId, rounds: &[RoundId], reply: &mut Reply) -> Result<()> {
    let place = table.campaign.place(channel);
    let Some(latest) = place.pursuits.iter().find(|it| rounds.contains(&it.round)).cloned() else {
        return Ok(());
    };
    let chase: Vec<Pursuit> =
        place.pursuits.iter().filter(|it| it.quarry.runner == latest.quarry.runner).cloned().collect();
    let name = |side: &Side| views::chase::runner(table.campaign, &side.runner);
    reply
        .lines
        .extend(chase.iter().map(|pursuit| views::chase::track(table.campaign, pursuit, chase.len() > 1)));
    let catchers: Vec<String> =
        chase.iter().filter(|it| it.winner() == Some(Role::Pursuer)).map(|it| name(&it.pursuer)).collect();
    let running = [&latest].into_iter().chain(&chase).find(|it| it.winner().is_none());
    let caught = !catchers.is_empty();
    if caught {
        reply.say(format!(
            "**Caught**: {} is run down by {}.",
            name(&latest.quarry),
            series(catchers, "and")
        ));
    } else if let Some(pursuit) = running {
        offer_next_round(pursuit, reply);
        return Ok(());
    } else {
        reply.say(format!("**Escaped**: {} gets clean away.", name(&latest.quarry)));
        for pursuer in chase.iter().filter_map(|it| it.pursuer.runner.id()) {
            stress::strike(table, pursuer, "losing the quarry", reply)?;
        }
    }
    arrest::after_chase(table, &latest.quarry.runner, caught);
    table.campaign.place_mut(channel).pursuits.retain(|it| it.quarry.runner != latest.quarry.runner);
    Ok(())
}

/// The buttons name nobody, so that whoever presses one acts as their own character.
fn offer_next_round(pursuit: &Pursuit, reply: &mut Reply) {
    let quarry = match &pursuit.quarry.runner {
        Runner::Character(who) => by_id(*who),
        Runner::Ordinary(name) => Name::clipped(&format!("\"{}\"", name.as_str())),
    };
    let during = |button: Button| button.during(Moment::ChaseRound(pursuit.round));
    reply.buttons.extend([
        during(Button::new("Next round", NextRound { round: pursuit.round, give_up: false })).leading(),
        during(Button::new("Join the chase", Chase { target: Some(quarry), ..Chase::default() })).shared(),
        during(Button::new("Give up", NextRound { round: pursuit.round, give_up: true })),
    ]);
}

command! {
    /// Roll the next round of one pursuit
    NextRound("chase-round", Kind::PLAYER.detective().unlisted()) => next_round {
        round: RoundId,
        give_up: bool,
    }
}

fn next_round(table: &mut Table, NextRound { round, give_up }: NextRound) -> Result {
    let viewer = table.viewer();
    let quarry = table.place().pursuits.iter().find(|it| it.round == round).map(|it| &it.quarry.runner);
    let mut chase: Vec<&Pursuit> =
        table.place().running_pursuits().filter(|it| Some(&it.quarry.runner) == quarry).collect();
    chase.sort_by_key(|it| it.round != round);
    let runners = chase.iter().flat_map(|it| it.people()).filter_map(|who| table.get(who).ok());
    let mine = runners
        .filter(|it| viewer.plays(it) || viewer.may_gm())
        .min_by_key(|it| (!viewer.plays(it), !it.is_npc()));
    let Some(runner) = mine else {
        refuse!("You are not in that chase. Press `Join the chase` to go after the quarry too.")
    };
    run(
        table,
        Role::Pursuer,
        Vec::new(),
        Chase { give_up: Some(give_up), r#as: Some(runner.id.into()), ..Chase::default() },
    )
}
