//! `/orders`: standing orders, and an action queued for one's turn.

use crate::{
    campaign::{
        invocation::Invocation,
        orders::{Order, Queued},
    },
    commands::{
        self, Caller, Done,
        arguments::Value,
        catalog,
        complete::{Suggestion, Typing},
        detective::combat::Next,
        general::making::is_cleared,
        line,
        prelude::*,
    },
    text::names::fold,
};

const QUEUEABLE: [&str; 9] =
    ["attack", "cover", "release", "combat move", "combat task", "hostage plead", "chase", "flee", "roll"];

fn complete_turn(typing: &Typing) -> Vec<Suggestion> {
    let foes =
        typing.viewer.campaign.cast().filter(|it| it.is_npc() && !it.is_out()).map(|it| it.name.as_str());
    let attacks = foes.flat_map(|name| [format!("attack {name}"), format!("attack {name} with:shoot")]);
    typing.among(["pass", "cover", "combat move away", "none"].map(str::to_owned).into_iter().chain(attacks))
}

command! {
    /// Say in advance what you would choose, so that nobody waits for you
    ///
    /// `always` spends a Detective Die whenever it turns a miss or a loss. A queued action is played when your turn comes, and then ends the turn.
    Orders("orders", Kind::PLAYER) => orders {
        /// Detective: whether to spend a Detective Die when it would help
        detective_dice: Option<Order>,
        /// Story: whether to Force the Issue after a failed test
        force: Option<Order>,
        /// Whether nudges ping you: on or off
        nudges: Option<Name> => |typing| typing.among(["on", "off"]),
        /// Detective: your next turn, such as attack Thug with:shoot. Or pass, or none
        turn: Option<Line> => complete_turn,
    }
}

fn queue(table: &Table, typed: &str) -> Result<Option<Queued>> {
    if is_cleared(typed) {
        return Ok(None);
    }
    let viewer = table.viewer();
    let who = viewer.own_character(&None)?.ok_or_else(|| viewer.no_character())?.id;
    let after = table
        .place()
        .combat
        .as_ref()
        .filter(|combat| combat.turn.who == Some(who))
        .map(|combat| combat.turn.id);
    if ["pass", "skip", "wait", "end turn"].contains(&fold(typed).as_str()) {
        return Ok(Some(Queued { who, invocation: None, after }));
    }
    let (first, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    let spelt_out = ["strike", "shoot", "wrestle"]
        .contains(&fold(first).as_str())
        .then(|| format!("attack {rest} with:{first}"));
    let parsed = line::parse(spelt_out.as_deref().unwrap_or(typed))
        .ok()
        .filter(|it| QUEUEABLE.contains(&it.command.name));
    let Some(line::Parsed { command, mut invocation, .. }) = parsed else {
        refuse!(
            "Queue a command as you would type it, such as `attack Thug with:shoot`, or `pass`. It can be {}.",
            series(QUEUEABLE, "or")
        );
    };
    viewer.check_access(command)?;
    (command.check)(&invocation)?;
    invocation
        .args
        .get("target")
        .filter(|_| command.name == "attack")
        .map(|name| viewer.find(&Name::read(name)?))
        .transpose()?;
    invocation.args.remove("as");
    Ok(Some(Queued { who, invocation: Some(invocation), after }))
}

fn orders(table: &mut Table, options: Orders) -> Result {
    let queued = options.turn.map(|typed| queue(table, typed.as_str())).transpose()?;
    let nudges = options.nudges.map(|typed| match Order::find(typed.as_str()) {
        Ok(order) if typed.as_str().len() > 2 => Ok(order != Order::Never),
        _ => bool::read(typed.as_str()),
    });
    let mut reply = table.private();
    let seat = table.campaign.seats.entry(table.caller.user).or_default();
    seat.detective_dice = options.detective_dice.unwrap_or(seat.detective_dice);
    seat.force = options.force.unwrap_or(seat.force);
    seat.no_nudges = nudges.transpose()?.map_or(seat.no_nudges, |on| !on);
    seat.queued = queued.unwrap_or(seat.queued.take());
    reply.say(format!(
        "**Your orders** · Detective Dice: {} · Force the Issue: {} · nudges: {}",
        seat.detective_dice,
        seat.force,
        if seat.no_nudges { "off" } else { "on" }
    ));
    let written = |invocation: &Invocation| {
        code(&format!(
            "/{} {}",
            invocation.command,
            joined(invocation.args.iter().map(|(name, value)| format!("{name}:{value}")), " ")
        ))
    };
    reply.lines.extend(seat.queued.as_ref().map(|queued| {
        format!("On your next turn: {}", queued.invocation.as_ref().map_or("pass".to_owned(), written))
    }));
    Ok(reply)
}

/// Plays each queued action whose turn has come, as the player who queued it.
pub fn play_queued_turns(table: Table, done: &mut Done) {
    let Table { campaign, caller, dice, circumstances, .. } = table;
    while let Some(turn) = campaign.place(caller.channel).combat.as_ref().map(|combat| combat.turn) {
        let Some((who, user)) = turn.who.and_then(|who| Some((who, campaign.get(who).ok()?.player?))) else {
            return;
        };
        let is_due =
            |queued: &mut Queued| queued.who == who && queued.after != Some(turn.id) && !turn.skill_used;
        let Some(queued) = campaign.seats.get_mut(&user).and_then(|seat| seat.queued.take_if(is_due)) else {
            return;
        };
        let player = Caller { user, manages_server: false, manages_channels: false, ..caller.clone() };
        let name = views::name(campaign, who);
        // The tracker that has just called them is out of date.
        if let Some(called) = done.replies.iter_mut().rfind(|reply| !reply.is_private()) {
            called.pings.retain(|pinged| *pinged != user);
            called.buttons.retain(|button| button.offer.during != Some(Moment::Turn(turn.id)));
        }
        let mut news = Reply::public().line(format!(
            "**{name}** left orders{}.",
            if queued.invocation.is_none() { " to pass" } else { "" }
        ));
        let action = queued.invocation.map(|mut invocation| {
            invocation.args.insert("as".to_owned(), by_id(who).as_str().to_owned());
            invocation
        });
        for invocation in action.into_iter().chain([Next {}.into()]) {
            let still_up = campaign
                .place(caller.channel)
                .combat
                .as_ref()
                .is_some_and(|combat| combat.turn.id == turn.id);
            let waits =
                campaign.decisions.values().any(|it| it.holds_up_play() && it.involved.contains(&who));
            let Some(command) = catalog::listed(&invocation.command).filter(|it| {
                still_up && !waits && (QUEUEABLE.contains(&it.name) || invocation == Next {}.into())
            }) else {
                break;
            };
            let before = campaign.clone();
            let Ok(played) =
                commands::run_alone(command, &invocation, Table::new(campaign, &player, dice, circumstances))
            else {
                *campaign = before;
                news.say("They cannot be carried out as things stand, so the turn is still theirs: `/combat show`.");
                news.ping(Some(user));
                break;
            };
            (done.rolled, done.reveals, done.is_final) = (
                done.rolled || played.rolled,
                done.reveals || played.reveals,
                done.is_final || played.is_final,
            );
            for reply in played.replies.into_iter().filter(|reply| !reply.is_private()) {
                news = Reply { lines: [news.lines, reply.body_lines()].concat(), quote: None, ..reply };
            }
        }
        done.replies.push(news);
    }
}
