//! Secret rolls: keeping them, the `View` button, and `/reveal`.

use crate::{
    campaign::{
        decision::Stake,
        hidden::{HiddenRoll, Secrecy},
        secrets::Secret,
    },
    commands::{
        complete::{Suggestion, Typing},
        deciding::Rolled,
        prelude::*,
        viewer::Viewer,
    },
    ids::HiddenRollId,
    rules::trial::Trial,
};

const MOST_KEPT: usize = 100;

/// A secret roll with nothing in it yet. From here on, this command's dice are secret.
pub fn begin(table: &mut Table, secrecy: Secrecy, title: String) -> (HiddenRollId, HiddenRoll) {
    table.dice.conceal(true);
    let roll = HiddenRoll {
        by: Some(table.caller.user),
        channel: table.caller.channel,
        secrecy,
        title,
        lines: Vec::new(),
        trial: None,
        can_earn: false,
        veils: None,
    };
    (table.campaign.new_id(), roll)
}

/// Keeps the result, and returns the button that shows it to those who may see it.
pub fn keep(table: &mut Table, (id, roll): (HiddenRollId, HiddenRoll), result: &Reply) -> Button {
    table.dice.conceal(false);
    table.campaign.hidden_rolls.insert(id, HiddenRoll { lines: result.body_lines(), ..roll });
    if table.campaign.hidden_rolls.len() > MOST_KEPT {
        table.campaign.hidden_rolls.pop_first();
    }
    Button::new("View", View { roll: id }).shared()
}

fn may_see(viewer: Viewer, roll: &HiddenRoll) -> bool {
    [viewer.audience(), Audience::User(viewer.caller.user)]
        .iter()
        .any(|audience| audience.may_see(Secret::Roll(roll)))
}

command! {
    /// See a secret roll
    View("view-roll", Kind::ANYONE.unlisted()) => view {
        roll: HiddenRollId,
    }
}

fn view(table: &mut Table, View { roll: id }: View) -> Result {
    let Some(roll) = table.campaign.hidden_rolls.get(&id) else {
        refuse!("That roll has been revealed, or is too old to keep. `/recap` has what the table saw.")
    };
    if !may_see(table.viewer(), roll) {
        refuse!("That roll is for the GM's eyes. They can show it with `/reveal`.");
    }
    let reply = Reply { lines: roll.lines.clone(), ..Reply::to(Audience::User(table.caller.user)) };
    Ok(reply.button(Button::new("Reveal", Reveal { roll: Some(Name::clipped(&id.to_string())) })))
}

fn complete_roll(typing: &Typing) -> Vec<Suggestion> {
    let seen =
        typing.viewer.campaign.hidden_rolls.iter().rev().filter(|(_, roll)| may_see(typing.viewer, roll));
    seen.map(|(id, roll)| Suggestion {
        label: views::plain(&dotted(roll.lines.iter().take(3))),
        value: id.to_string(),
    })
    .collect()
}

command! {
    /// Show a secret roll to the table
    ///
    /// You can reveal any that you may see. A blind roll counts from then on.
    Reveal("reveal", Kind::ANYONE.anywhere()) => reveal {
        /// Which roll. The latest in this channel, unless told
        roll: Option<Name> => complete_roll,
    }
}

fn reveal(table: &mut Table, Reveal { roll }: Reveal) -> Result {
    let viewer = table.viewer();
    let wanted = |id: &HiddenRollId, it: &HiddenRoll| {
        roll.as_ref().map_or(it.channel == viewer.caller.channel, |typed| typed.as_str() == id.to_string())
    };
    let found = table
        .campaign
        .hidden_rolls
        .iter()
        .rev()
        .find(|(id, it)| wanted(id, it) && may_see(viewer, it))
        .map(|(id, _)| *id);
    let Some((id, roll)) = found.and_then(|id| table.campaign.hidden_rolls.remove_entry(&id)) else {
        refuse!(
            "There is no such secret roll that you may see. `/roll` with `secret` makes one, and a blind one is for a GM to reveal."
        );
    };
    table.reveals = true;
    roll.trial.iter().for_each(|trial| table.campaign.count_luck(trial));
    for decision in table.campaign.decisions.values_mut() {
        decision.hidden.take_if(|hidden| *hidden == id);
    }
    let mut reply = Reply::public().line(format!("Revealed: {}", roll.title));
    reply.lines.extend(roll.lines);
    let is_still_here = |trial: &Trial| trial.rollers().iter().all(|&who| table.get(who).is_ok());
    if let Some(trial) = roll.trial.filter(|trial| roll.secrecy == Secrecy::Blind && is_still_here(trial)) {
        Rolled { can_earn: roll.can_earn, ..Rolled::new(trial, Stake::Nothing) }.put(table, &mut reply)?;
    }
    let still_veiled = table.campaign.hidden_rolls.values().any(|other| other.veils == roll.veils);
    if let Some(character) =
        roll.veils.filter(|_| !still_veiled).and_then(|who| table.campaign.get_mut(who).ok())
    {
        character.story.wounds.unveil();
    }
    Ok(reply)
}
