//! `/combat`: who is in the fight, and whose turn it is.

use super::{tracker, turn};
use crate::{
    campaign::decision::{Decision, Stake},
    commands::{
        deciding::{self, Rolled},
        prelude::*,
        rolling::{self, RollOptions},
    },
    ids::{ChannelId, CombatId, TurnId},
    rules::detective::{
        combat::{Combat, Combatant, MOST_COMBATANTS},
        skill::Skill,
    },
    rules::trial::Trial,
};

pub fn current<'a>(table: &'a Table) -> Result<&'a Combat> {
    table
        .place()
        .combat
        .as_ref()
        .ok_or_else(|| Refusal::new("There is no combat in this channel. `/combat start` begins one."))
}

/// Whether they are in this channel's fight.
pub fn is_fighting(table: &Table, who: CharacterId) -> bool {
    table.place().combat.as_ref().is_some_and(|combat| combat.has(who))
}

/// Changes a channel's combat, with a fresh turn id and the knowledge of who is out.
fn with_combat<T: Default>(
    table: &mut Table,
    channel: ChannelId,
    change: impl FnOnce(&mut Combat, TurnId, &dyn Fn(CharacterId) -> bool) -> T,
) -> T {
    let turn = table.campaign.new_id();
    let Some(mut combat) = table.campaign.place_mut(channel).combat.take() else { return T::default() };
    let result = change(&mut combat, turn, &|who| table.campaign.is_out(who));
    table.campaign.place_mut(channel).combat = Some(combat);
    result
}

/// Those named, or else the caller's own character. Moving anyone else is for a GM.
fn movers(table: &mut Table, list: &Option<Prose>) -> Result<Vec<CharacterId>> {
    let viewer = table.viewer();
    let movers = match list {
        Some(list) => viewer.find_all(list)?,
        None => viewer.own_character(&None)?.map(|it| it.id).into_iter().collect(),
    };
    if !movers.iter().all(|&who| table.get(who).is_ok_and(|it| viewer.plays(it))) {
        viewer.need_gm("Moving others in or out of a fight")?;
    }
    movers.iter().try_for_each(|&who| deciding::settle_around(table, who))?;
    Ok(movers)
}

fn enter(table: &mut Table, newcomers: &[CharacterId], grip: &RollOptions, reply: &mut Reply) -> Result<()> {
    if current(table)?.order.len() + newcomers.len() > MOST_COMBATANTS {
        refuse!("A fight holds at most {MOST_COMBATANTS}. Make room with `/combat leave`.");
    }
    let (mut combatants, mut throws) = (Vec::new(), Vec::new());
    for &who in newcomers {
        table.need_alive(who)?;
        if current(table)?.has(who) {
            refuse!("{} is in this fight already. `/combat show` has the order.", table.name(who));
        }
        let throw = rolling::throw(table, who, Skill::Observe, grip)?;
        reply.say(format!("{} · Rating {}", views::roll::throw_line(table.campaign, &throw), throw.rating()));
        combatants.push(Combatant::new(who, throw.rating(), table.get(who)?.detective.level(Skill::Observe)));
        table.campaign.stir_scene_of(who);
        table.campaign.count_luck(&Trial::Rating(throw.clone()));
        throws.push((who, throw));
    }
    deciding::lapse(table, newcomers);
    if let Some(combat) = &mut table.campaign.place_mut(table.caller.channel).combat {
        combat.join(combatants, table.dice);
    }
    let tied =
        current(table)?.order.iter().filter(|it| newcomers.contains(&it.who) && !it.roll_off.is_empty());
    let roll_offs: Vec<String> =
        tied.map(|it| format!("{} {}", table.name(it.who), joined(&it.roll_off, " "))).collect();
    reply
        .lines
        .extend((!roll_offs.is_empty()).then(|| format!("Roll-off for the tie: {}", roll_offs.join(", "))));
    with_combat(table, table.caller.channel, |combat, turn, is_out| combat.open(turn, is_out));
    for (who, throw) in throws {
        let mut better = throw.clone();
        better.spend_detective_die();
        let combat = current(table)?;
        if combat.would_gain(who, better.rating()) {
            Rolled::new(Trial::Rating(throw), Stake::Initiative(combat.id)).put(table, reply)?;
        }
    }
    Ok(())
}

/// Applies a Detective Die that was spent on initiative.
pub fn improve_initiative(
    table: &mut Table,
    decision: &Decision,
    id: CombatId,
    reply: &mut Reply,
) -> Result<()> {
    let combat = table.campaign.place_mut(decision.channel).combat.as_mut().filter(|combat| combat.id == id);
    let helped = decision
        .trial
        .throws()
        .first()
        .filter(|throw| throw.help.is_some())
        .and_then(|throw| Some((throw.who?, throw.rating())));
    if let Some((combat, (who, initiative))) = combat.zip(helped) {
        let turn = combat.turn.id;
        combat.reslot(who, initiative, table.dice);
        with_combat(table, decision.channel, |combat, turn, is_out| combat.open(turn, is_out));
        tracker::show(table, reply, false, current(table)?.turn.id != turn);
    }
    Ok(())
}

/// Initiative can be improved only until someone acts.
pub fn close_initiative(table: &mut Table) {
    let channel = table.caller.channel;
    table
        .campaign
        .decisions
        .retain(|_, it| it.channel != channel || !matches!(it.stake, Stake::Initiative(_)));
}

command! {
    /// Roll initiative and keep turns in this channel
    ///
    /// Everyone rolls an Observe Rating. Those not named can press Join. Naming others is for a GM.
    Start("combat start", Kind::PLAYER.detective().with_opponents()) => start {
        /// Who is in it, with commas between them. You, unless told
        who: Option<Prose> => complete::character_list,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
    }
}

fn start(table: &mut Table, options: Start) -> Result {
    if table.place().combat.is_some() {
        refuse!(
            "There is a fight in this channel already. `/combat join` adds to it, and a GM's `/combat end` stops it."
        );
    }
    let fighters = movers(table, &options.who)?;
    table.place_mut().combat = Some(Combat::new(table.campaign.new_id()));
    let mut reply = Reply::public();
    enter(table, &fighters, &RollOptions::new(&options.modifier, &options.dice), &mut reply)?;
    tracker::show(table, &mut reply, false, true);
    Ok(reply)
}

command! {
    /// Roll initiative and join the fight
    Join("combat join", Kind::PLAYER.detective().with_opponents()) => join {
        /// Who joins, with commas between them. You, unless told
        who: Option<Prose> => complete::character_list,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
    }
}

fn join(table: &mut Table, options: Join) -> Result {
    let turn = current(table)?.turn.id;
    let newcomers = movers(table, &options.who)?;
    if newcomers.is_empty() {
        return ask_who_joins(table);
    }
    let mut reply = Reply::public();
    enter(table, &newcomers, &RollOptions::new(&options.modifier, &options.dice), &mut reply)?;
    tracker::show(table, &mut reply, false, current(table)?.turn.id != turn);
    Ok(reply)
}

fn ask_who_joins(table: &Table) -> Result {
    let combat = current(table)?;
    let outside =
        table.campaign.cast().filter(|it| !it.dead && !combat.has(it.id) && table.viewer().may_gm());
    let entry = |it: &Character| {
        let invocation = Join { who: Some(list_by_id([it.id])), ..Join::default() };
        Button::new(format!("Add {}", it.name.as_str()), invocation).during(Moment::Combat(combat.id))
    };
    let mut reply =
        table.private().line("**Who joins the fight?** `/combat join` takes several names at once.");
    reply.menu("Add to the fight", outside.map(entry));
    if reply.menus.is_empty() { Err(table.viewer().no_character()) } else { Ok(reply) }
}

command! {
    /// Leave the fight
    Leave("combat leave", Kind::PLAYER.detective()) => leave {
        /// Who leaves, with commas between them. You, unless told
        who: Option<Prose> => complete::character_list,
    }
}

fn leave(table: &mut Table, options: Leave) -> Result {
    current(table)?;
    let leavers = movers(table, &options.who)?;
    if leavers.is_empty() {
        refuse!("Say who leaves, such as `/combat leave who:Thug`.");
    } else if let Some(&outsider) = leavers.iter().find(|&&who| current(table).is_ok_and(|it| !it.has(who))) {
        refuse!("{} is not in this fight. `/combat show` lists who is.", table.name(outsider));
    }
    let mut reply = Reply::public().line(format!(
        "Out of the fight: **{}**.",
        series(leavers.iter().map(|&who| table.name(who)), "and")
    ));
    take_out(table, table.caller.channel, &leavers, &mut reply)?;
    Ok(reply)
}

fn take_out(table: &mut Table, channel: ChannelId, leavers: &[CharacterId], reply: &mut Reply) -> Result<()> {
    let had_turn = |combat: &Combat| combat.turn.who.is_some_and(|who| leavers.contains(&who));
    let passes = table.campaign.place(channel).combat.as_ref().is_some_and(had_turn);
    if passes {
        deciding::settle(table, |decision| {
            decision.channel == channel && decision.involved.iter().any(|who| leavers.contains(who))
        })?;
    }
    for &who in leavers {
        table.get_mut(who)?.detective.stance.in_cover = false;
    }
    let is_empty = with_combat(table, channel, |combat, turn, is_out| {
        if passes {
            combat.next(turn, |who| is_out(who) || leavers.contains(&who));
        }
        leavers.iter().for_each(|&who| combat.remove(who));
        combat.order.is_empty()
    });
    if is_empty {
        table.campaign.place_mut(channel).combat = None;
        reply.say("Nobody is left in it, so the fight is over.");
    } else if channel == table.caller.channel {
        tracker::show(table, reply, false, passes);
    }
    Ok(())
}

pub fn leave_every_fight(table: &mut Table, who: CharacterId, reply: &mut Reply) -> Result<()> {
    let fights =
        table.campaign.places.iter().filter(|(_, place)| place.combat.as_ref().is_some_and(|it| it.has(who)));
    let channels: Vec<ChannelId> = fights.map(|(channel, _)| *channel).collect();
    channels.into_iter().try_for_each(|channel| take_out(table, channel, &[who], reply))
}

/// When one runs and another runs after them, both leave the turn order.
pub fn hand_over_to_chase(
    table: &mut Table,
    actor: CharacterId,
    runners: [Option<CharacterId>; 2],
    reply: &mut Reply,
) -> Result<()> {
    let Some(combat) = &table.place().combat else { return Ok(()) };
    let leavers: Vec<CharacterId> = runners.into_iter().flatten().filter(|&who| combat.has(who)).collect();
    if leavers.is_empty() {
        return Ok(());
    }
    turn::spend(table, actor, leavers.first().copied(), turn::Part::Skill)?;
    reply.say("The chase takes over from the fight.");
    let mut rest = Reply::public();
    take_out(table, table.caller.channel, &leavers, &mut rest)?;
    table.later.push(rest);
    Ok(())
}

command! {
    /// End this turn, and pass to the next
    Next("combat next", Kind::PLAYER.detective()) => next {}
}

fn next(table: &mut Table, _: Next) -> Result {
    let up = current(table)?.turn.who.map(|who| table.get(who)).transpose()?;
    if let Some(up) = up.filter(|up| !table.viewer().plays(up) && !table.viewer().may_gm() && !up.is_out()) {
        refuse!("{} has the turn, and only they or a GM can end it. `/combat show` has the order.", up.name);
    }
    let mut reply = Reply::public();
    pass_turn(table, &mut reply)?;
    Ok(reply)
}

fn settle_fight(table: &mut Table) -> Result<()> {
    let (channel, combat) = (table.caller.channel, current(table)?.clone());
    close_initiative(table);
    deciding::settle(table, |decision| {
        decision.channel == channel && decision.involved.iter().any(|&who| combat.has(who))
    })
}

pub fn pass_turn(table: &mut Table, reply: &mut Reply) -> Result<()> {
    settle_fight(table)?;
    with_combat(table, table.caller.channel, |combat, turn, is_out| combat.next(turn, is_out));
    tracker::show(table, reply, false, true);
    Ok(())
}

command! {
    /// Show the turn order
    Show("combat show", Kind::PLAYER.detective().reads()) => show {}
}

fn show(table: &mut Table, _: Show) -> Result {
    current(table)?;
    let mut reply = Reply::public();
    tracker::show(table, &mut reply, true, false);
    Ok(reply)
}

command! {
    /// End the fight
    End("combat end", Kind::GM.detective()) => end {}
}

fn end(table: &mut Table, _: End) -> Result {
    settle_fight(table)?;
    let combat = table.place_mut().combat.take().unwrap_or_default();
    for combatant in &combat.order {
        table.get_mut(combatant.who)?.detective.stance.in_cover = false;
    }
    let mut reply = Reply::public()
        .line(format!("**The fight is over**, after {}.", counted(combat.round, "round", "rounds")));
    for character in combat.order.iter().filter_map(|it| table.get(it.who).ok()) {
        let injuries = (!character.is_npc() && character.detective.injuries.count > 0)
            .then(|| views::condition::injuries(character));
        let state: Vec<String> =
            injuries.into_iter().chain(views::condition::conditions(character)).collect();
        reply.lines.extend((!state.is_empty()).then(|| format!("{} · {}", character.name, dotted(state))));
    }
    Ok(reply)
}
