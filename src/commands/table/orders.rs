//! This module handles `/orders`, with which a player makes decisions in advance and queues an
//! action for their next turn. `commands/queue.rs` plays the queued action.

use std::collections::BTreeSet;

use crate::{
    campaign::player_prefs::{QueuedAction, StandingOrder},
    commands::{
        detective::{attack, chase, hostage, stance, turn},
        roll::{Quick, RollDice},
    },
    handler::{Command, command_line, prelude::*},
    rules::detective::clock::Span,
};

pub const QUEUEABLE: [Command; 10] = [
    attack::Attack::COMMAND,
    stance::Cover::COMMAND,
    stance::Release::COMMAND,
    turn::Move::COMMAND,
    turn::Task::COMMAND,
    hostage::Plead::COMMAND,
    chase::Chase::COMMAND,
    chase::Flee::COMMAND,
    RollDice::COMMAND,
    Quick::COMMAND,
];

/// An absence is announced in at most this many of the channels that wait for the player.
const MOST_TOLD: usize = 10;

fn complete_turn(typing: &Typing) -> Vec<Suggestion> {
    let foes = typing
        .viewer
        .visible_characters()
        .filter(|it| it.is_npc() && !it.is_out())
        .map(|it| it.name.as_str());
    let attacks = foes.flat_map(|name| {
        [
            format!("attack {name}"),
            format!("attack {name} with:shoot"),
        ]
    });
    typing.among(
        ["pass", "cover", "combat move away", "none"]
            .map(str::to_owned)
            .into_iter()
            .chain(attacks),
    )
}

command! {
    /// Say in advance what you would choose, so that nobody waits for you
    ///
    /// `always` spends a Detective Die whenever it turns a miss or a loss. A queued action is played when your turn comes, and then ends the turn.
    Orders("orders", CommandKind::PLAYER) => orders {
        /// Detective: whether to spend a Detective Die when it would help
        detective_dice: Option<StandingOrder>,
        /// Story: whether to Force the Issue after a failed test
        force: Option<StandingOrder>,
        /// Whether nudges ping you: on or off
        nudges: Option<Name> => |typing| typing.among(["on", "off"]),
        /// Detective: your next turn, such as attack Thug with:shoot. Or pass, or none
        turn: Option<Phrase> => complete_turn,
        /// How long you will be away, such as 5 days. It ends when you next act, or with none
        away: Option<Name> => |typing| typing.among(["1 day", "3 days", "1 week", "2 weeks", "none"]),
    }
}

/// Parses and checks the action that a player wants to queue. `None` clears the queued action.
fn queue(ctx: &Context, typed: &str) -> Result<Option<QueuedAction>> {
    if is_cleared(typed) {
        return Ok(None);
    }
    let viewer = ctx.viewer();
    let who = viewer
        .own_character(&None)?
        .ok_or_else(|| viewer.no_character())?
        .id;
    let turn = ctx
        .channel_state()
        .combat
        .as_ref()
        .map(|combat| combat.turn);
    let after = turn
        .filter(|turn| turn.who == Some(who))
        .map(|turn| turn.id);
    if ["pass", "skip", "wait", "end turn"].contains(&fold(typed).as_str()) {
        return Ok(Some(QueuedAction {
            who,
            invocation: None,
            after,
        }));
    }
    let (first, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    let is_attack = ["strike", "shoot", "wrestle"].contains(&fold(first).as_str());
    let typed = if is_attack {
        &format!("attack {rest} with:{first}")
    } else {
        typed
    };
    let parsed = command_line::parse(ctx.env.catalog, typed)
        .ok()
        .filter(|it| {
            QUEUEABLE
                .iter()
                .any(|command| command.is_called_by(&it.invocation))
        });
    let Some(command_line::Parsed {
        command,
        mut invocation,
        ..
    }) = parsed
    else {
        refuse!(
            "Queue a command as you would type it, such as `attack Thug with:shoot`, or `pass`. It can be {}.",
            series(QUEUEABLE.map(|it| it.name), "or")
        );
    };
    viewer.check_access(command)?;
    (command.check)(&invocation)?;
    if let Some(target) = invocation
        .args
        .get("target")
        .filter(|_| attack::Attack::COMMAND.is_called_by(&invocation))
    {
        viewer.find(&Name::read(target)?)?;
    }
    invocation.args.remove("as");
    Ok(Some(QueuedAction {
        who,
        invocation: Some(invocation),
        after,
    }))
}

fn orders(ctx: &mut Context, options: Orders) -> Result {
    let queued = options
        .turn
        .map(|typed| queue(ctx, typed.as_str()))
        .transpose()?;
    let nudges = options
        .nudges
        .map(|typed| match StandingOrder::find(typed.as_str()) {
            Ok(order) if typed.as_str().len() > 2 => Ok(order != StandingOrder::Never),
            _ => bool::read(typed.as_str()),
        });
    let audience = ctx.audience();
    let nudges = nudges.transpose()?;
    let user = ctx.caller.user;
    let now = ctx.caller.now;
    let away = options
        .away
        .as_ref()
        .map(|typed| {
            (!is_cleared(typed.as_str()))
                .then(|| Span::read(typed.as_str()))
                .transpose()
        })
        .transpose()?;
    let reply = ctx.record(|it| {
        let prefs = it.prefs(user);
        prefs.detective_dice = options.detective_dice.unwrap_or(prefs.detective_dice);
        prefs.force = options.force.unwrap_or(prefs.force);
        prefs.no_nudges = nudges.map_or(prefs.no_nudges, |on| !on);
        prefs.away_until = away.map_or(prefs.away_until.filter(|&it| it > now), |it| {
            it.map(|span| now + i64::from(span.in_minutes()) * 60)
        });
        prefs.queued = queued.unwrap_or(prefs.queued.take());
        views::table::orders::show(audience, prefs)
    });
    if let Some(line) =
        views::table::waiting::away(&ctx.campaign, user, now).filter(|_| away.is_some())
    {
        let waits = ctx
            .campaign
            .waits()
            .into_iter()
            .filter(|it| ctx.campaign.users_awaited(it).contains(&user));
        for channel in BTreeSet::from_iter(waits.map(|it| it.channel))
            .into_iter()
            .filter(|&it| ctx.campaign.can_post_in(it))
            .take(MOST_TOLD)
            .collect::<Vec<_>>()
        {
            ctx.replies
                .elsewhere
                .push((channel, Reply::public().line(&line)));
        }
    }
    ctx.answer(reply)
}
