//! Playing each queued action whose turn has come, as the player who queued it.

use super::{detective::combat::Next, run, table::orders::QUEUEABLE};
use crate::{
    campaign::orders::Queued,
    handler::{Calling, Done, prelude::*},
    ids::TurnId,
};

pub fn play_turns(table: &mut Table<impl Calling>, done: &mut Done) {
    while let Some((turn, user, queued)) = take_due(table) {
        let player = table.caller.stand_in(user);
        let news = play_turn(&mut table.lend(&player), turn, queued, done);
        done.replies.push(news);
    }
}

fn take_due(table: &mut Table<impl Calling>) -> Option<(TurnId, UserId, Queued)> {
    let turn = table.place().combat.as_ref()?.turn;
    let who = turn.who?;
    let user = table.get(who).ok()?.player?;
    let is_due = |queued: &mut Queued| {
        queued.who == who && queued.after != Some(turn.id) && !turn.skill_used
    };
    Some((
        turn.id,
        user,
        table
            .campaign
            .seats
            .get_mut(&user)?
            .queued
            .take_if(is_due)?,
    ))
}

fn play_turn(table: &mut Table, turn: TurnId, queued: Queued, done: &mut Done) -> Reply {
    let mut news = views::table::orders::left(table.campaign, &queued);
    let who = queued.who;
    let player = table.caller;
    let action = queued.invocation.map(|mut invocation| {
        invocation
            .args
            .insert("as".to_owned(), by_id(who).as_str().to_owned());
        invocation
    });
    for invocation in action.into_iter().chain([Next {}.into()]) {
        let is_up = Moment::Turn(turn).is_now(table.campaign, player.channel)
            && table.campaign.waiting_rolls(who).next().is_none();
        let is_allowed =
            QUEUEABLE.contains(&invocation.command.as_str()) || invocation == Next {}.into();
        let Some(command) = table
            .circumstances
            .catalog
            .listed(&invocation.command)
            .filter(|_| is_up && is_allowed)
        else {
            break;
        };
        let before = table.campaign.clone();
        let Ok(played) = run::alone(command, &invocation, &mut table.lend(player)) else {
            *table.campaign = before;
            views::table::orders::not_carried_out(&mut news);
            break;
        };
        done.marks.add(played.marks);
        done.elsewhere.extend(played.elsewhere);
        news = played
            .replies
            .into_iter()
            .filter(|reply| !reply.is_private())
            .fold(news, views::table::orders::carried_out);
    }
    news
}
