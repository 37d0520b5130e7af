//! `/orders`: standing orders, and an action queued for one's turn.

use crate::{
    campaign::orders::{Order, Queued},
    handler::{command_line, prelude::*},
    parse::value::Value,
    text::names::fold,
};

pub const QUEUEABLE: [&str; 9] = [
    "attack",
    "cover",
    "release",
    "combat move",
    "combat task",
    "hostage plead",
    "chase",
    "flee",
    "roll",
];

fn complete_turn(typing: &Typing) -> Vec<Suggestion> {
    let foes = typing
        .viewer
        .offered()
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
    Orders("orders", Kind::PLAYER) => orders {
        /// Detective: whether to spend a Detective Die when it would help
        detective_dice: Option<Order>,
        /// Story: whether to Force the Issue after a failed test
        force: Option<Order>,
        /// Whether nudges ping you: on or off
        nudges: Option<Name> => |typing| typing.among(["on", "off"]),
        /// Detective: your next turn, such as attack Thug with:shoot. Or pass, or none
        turn: Option<Phrase> => complete_turn,
    }
}

fn queue(ctx: &Context, typed: &str) -> Result<Option<Queued>> {
    if is_cleared(typed) {
        return Ok(None);
    }
    let viewer = ctx.viewer();
    let who = viewer
        .own_character(&None)?
        .ok_or_else(|| viewer.no_character())?
        .id;
    let turn = ctx.place().combat.as_ref().map(|combat| combat.turn);
    let after = turn
        .filter(|turn| turn.who == Some(who))
        .map(|turn| turn.id);
    if ["pass", "skip", "wait", "end turn"].contains(&fold(typed).as_str()) {
        return Ok(Some(Queued {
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
    let parsed = command_line::parse(ctx.circumstances.catalog, typed)
        .ok()
        .filter(|it| QUEUEABLE.contains(&it.command.name));
    let Some(command_line::Parsed {
        command,
        mut invocation,
        ..
    }) = parsed
    else {
        refuse!(
            "Queue a command as you would type it, such as `attack Thug with:shoot`, or `pass`. It can be {}.",
            series(QUEUEABLE, "or")
        );
    };
    viewer.check_access(command)?;
    (command.check)(&invocation)?;
    if let Some(target) = invocation
        .args
        .get("target")
        .filter(|_| command.name == "attack")
    {
        viewer.find(&Name::read(target)?)?;
    }
    invocation.args.remove("as");
    Ok(Some(Queued {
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
        .map(|typed| match Order::find(typed.as_str()) {
            Ok(order) if typed.as_str().len() > 2 => Ok(order != Order::Never),
            _ => bool::read(typed.as_str()),
        });
    let audience = ctx.audience();
    let seat = ctx.campaign.seats.entry(ctx.caller.user).or_default();
    seat.detective_dice = options.detective_dice.unwrap_or(seat.detective_dice);
    seat.force = options.force.unwrap_or(seat.force);
    seat.no_nudges = nudges.transpose()?.map_or(seat.no_nudges, |on| !on);
    seat.queued = queued.unwrap_or(seat.queued.take());
    let reply = views::table::orders::show(audience, seat);
    ctx.answer(reply)
}
