//! `/call`: a GM asks for a roll.

use std::collections::BTreeMap;

use super::{
    preview,
    roll::{self as rolling, Occasion},
    roll_plan::{self, RollPlan},
};
use crate::{
    campaign::called_roll::CalledRoll,
    commands::{
        parse::roll::{self, Typed},
        prelude::*,
        rolling::RollOptions,
    },
    ids::CalledRollId,
    rules::detective::point_of_view::Lever,
};

const MOST_OPEN: usize = 50;

command! {
    /// Ask for a roll, with one button for the players to press
    ///
    /// With a `target`, their Point of View moves a Charm, Intimidate or Lie check, and players see only the final difficulty. On a cold case a check is one step harder.
    Ask("call", Kind::GM) => ask {
        /// The roll, such as charm L3 N1 or nose -1
        check: Line => preview::complete,
        /// Who rolls, with commas between them. Every player, unless told
        who: Option<Prose> => complete::character_list,
        /// Detective: the NPC that it is aimed at
        target: Option<Name> => complete::npcs,
        /// Detective: what Point of View moves. The Level, unless told
        shift: Option<Lever>,
        /// Detective: false if this roll has nothing to do with the cold case
        cold: Option<bool>,
    }
}

/// The line that this character will roll, and how to announce it.
fn final_roll(
    table: &Table,
    character: &Character,
    typed: &Typed,
    options: &Ask,
    target: Option<&Character>,
) -> Result<(Line, String)> {
    let modifier =
        Some(typed.modifier).filter(|&it| it != 0).map(|it| format!(" {it:+}")).unwrap_or_default();
    let what = match roll_plan::read(table.viewer(), typed, Some(character), &RollOptions::default())? {
        RollPlan::Dice(handful, Some(mut difficulty), _) if let Some(skill) = handful.throw.skill => {
            if options.cold.unwrap_or(table.campaign.case_of(character).is_some_and(|case| case.cold)) {
                difficulty = difficulty.cold();
            }
            if let Some(target) = target.filter(|_| skill.is_social()) {
                difficulty = target
                    .detective
                    .view_of(character.id)
                    .sway(difficulty, options.shift.unwrap_or_default());
            }
            format!("{skill} {difficulty}{modifier}")
        }
        RollPlan::Dice(handful, None, _) if let Some(skill) = handful.throw.skill => {
            format!("{skill} rating{modifier}")
        }
        RollPlan::Test(test, _) => format!("{}{modifier}", test.ability),
        _ => refuse!("Call for a skill or an ability, such as `locate L3 N2` or `nose`."),
    };
    Ok((Line::clipped(&what), what))
}

fn ask(table: &mut Table, options: Ask) -> Result {
    let (viewer, typed) = (table.viewer(), roll::parse(options.check.as_str())?);
    if typed.entered.is_some() || typed.dice.is_some() {
        refuse!(
            "The dice are the player's to pick and roll. Call for just the check, such as `locate L3 N2`."
        );
    }
    let target = options.target.as_ref().map(|name| viewer.find(name)).transpose()?;
    let is_active = |it: &&Character| table.campaign.is_active(it);
    let called = match &options.who {
        Some(list) => viewer.find_all(list)?,
        None => table.campaign.cast().filter(is_active).filter(|it| !it.is_out()).map(|it| it.id).collect(),
    };
    let (mut owed, mut groups) = (BTreeMap::new(), BTreeMap::<String, Vec<String>>::new());
    let mut reply = Reply { quote: typed.comment.as_ref().map(ToString::to_string), ..Reply::public() };
    for who in called {
        table.need_awake(who)?;
        let (line, what) = final_roll(table, table.get(who)?, &typed, &options, target)?;
        owed.insert(who, line);
        groups.entry(what).or_default().push(table.name(who));
        reply.ping(table.get(who)?.player.filter(|&player| player != table.caller.user));
    }
    if owed.is_empty() {
        refuse!(
            "No player has a character who could roll. Name someone with `who`, or wait for a `/character create`."
        );
    }
    let on = target.map(|it| format!(", on {}", it.name)).unwrap_or_default();
    reply.lines.extend(
        groups.into_iter().map(|(what, names)| format!("{}: roll **{what}**{on}.", series(names, "and"))),
    );
    let called = CalledRoll { channel: table.caller.channel, owed, target: target.map(|it| it.id) };
    let (id, is_aimed) = (table.campaign.new_id(), called.target.is_some());
    table.campaign.called_rolls.insert(id, called);
    if table.campaign.called_rolls.len() > MOST_OPEN {
        table.campaign.called_rolls.pop_first();
    }
    reply.buttons.extend(buttons(id));
    if !is_aimed {
        return Ok(reply);
    }
    // Discord shows a public command's options, and the difficulty as typed would give the Point of View away.
    table.later.push(reply);
    Ok(table.private().line("Called. The table sees only the final difficulty."))
}

pub fn buttons(call: CalledRollId) -> [Button; 2] {
    [Button::new("Roll", RollOwed { call }).leading().shared(), Button::new("Call it off", CallOff { call })]
}

command! {
    /// Make a roll that was called for
    RollOwed("call-roll", Kind::PLAYER.unlisted()) => answer {
        call: CalledRollId,
    }
}

fn answer(table: &mut Table, RollOwed { call }: RollOwed) -> Result {
    let (viewer, called) = (table.viewer(), table.campaign.called_rolls.get(&call));
    let Some(called) = called else {
        refuse!("That call is over: everyone has rolled, or it was called off. `/roll` rolls anything.")
    };
    let owing = called.owed.keys().filter_map(|&who| table.get(who).ok());
    let mine =
        owing.clone().filter(|it| viewer.plays(it) || viewer.is_gm() || (viewer.may_gm() && it.is_npc()));
    let Some(who) = mine.min_by_key(|it| (!viewer.plays(it), !it.is_npc())).map(|it| it.id) else {
        refuse!(
            "That roll is still owed by {}, and by nobody that you play. `/roll` rolls anything.",
            series(owing.map(|it| &it.name), "and")
        );
    };
    roll_owed(table, call, who)
}

pub fn roll_owed(table: &mut Table, call: CalledRollId, who: CharacterId) -> Result {
    let called = table.campaign.called_rolls.get_mut(&call);
    let Some((check, target)) = called.and_then(|it| Some((it.owed.remove(&who)?, it.target))) else {
        refuse!("That roll is not owed.")
    };
    crate::commands::deciding::settle_own(table, who)?;
    table.need_awake(who)?;
    rolling::make(
        table,
        Some(who),
        &roll::parse(check.as_str())?,
        &RollOptions::default(),
        Occasion::Called { reads_person: target.is_some() },
    )
}

command! {
    /// Withdraw a call for a roll
    CallOff("call-off", Kind::GM.unlisted()) => call_off {
        call: CalledRollId,
    }
}

fn call_off(table: &mut Table, CallOff { call }: CallOff) -> Result {
    if table.campaign.called_rolls.remove(&call).is_none() {
        refuse!("That call is over already. `/call` makes another.");
    }
    Ok(Reply::public().line("Never mind that roll."))
}
