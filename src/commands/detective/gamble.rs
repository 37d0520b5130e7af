//! This module handles `/gamble`, and the buttons with which other players accept or decline a
//! game.

use crate::{
    handler::prelude::*,
    referee::can_act::Expense,
    rules::detective::{chase::Runner, money::Money},
};

const MOST_SEATS: usize = 12;

command! {
    /// Play for money
    ///
    /// Against ordinary people it is a check: a pass wins the stake, and a miss loses it. With a player's character or a Boss at the table, the highest Rating takes the pot.
    ///
    /// Another player's money is staked only when they accept.
    Gamble("gamble", CommandKind::PLAYER.detective()) => gamble {
        /// What each puts in, such as 5 or $2.50
        stake: Money,
        /// Who else plays, with commas between them
        against: Option<Prose> => complete::character_list,
        difficulty: Option<Difficulty>,
        modifier: Option<Modifier>,
        dice: Option<DiceCount>,
        r#as: Option<Actor>,
    }
}

fn gamble(
    ctx: &mut Context,
    Gamble {
        stake,
        against,
        difficulty,
        modifier,
        dice,
        r#as,
    }: Gamble,
) -> Result {
    let me = ctx.settle_free_actor(&r#as)?;
    let names = against
        .map(|list| ctx.viewer().split_names(&list))
        .unwrap_or_default();
    if stake.0 == 0 {
        refuse!(
            "A game needs a stake, such as `stake:5`. For a trick with no money on it, use `/roll gamble`."
        );
    } else if names.len() >= MOST_SEATS {
        refuse!("A table seats {}. Name fewer.", MOST_SEATS);
    }
    ctx.need_money(me, stake, Expense::Stake)?;
    let others = names
        .iter()
        .map(|name| ctx.settle_runner(name))
        .collect::<Result<Vec<Runner>>>()?;
    let mut seats = vec![me];
    for who in others.iter().filter_map(Runner::id) {
        if seats.contains(&who) {
            refuse!(
                "{} can take only one seat, and cannot play against themselves. Name someone else.",
                ctx.name(who)
            );
        }
        ctx.need_free(who)?;
        seats.push(who);
    }
    let opponents: Vec<&Character> = seats
        .iter()
        .skip(1)
        .filter_map(|&who| ctx.get(who).ok())
        .collect();
    let is_rival = |it: &&Character| !it.is_npc() && !ctx.viewer().plays(it);
    if opponents.is_empty() || !opponents.iter().all(is_rival) || modifier.is_some() {
        ctx.need_gm_if_strict(
            "At a strict table, a bet that is not an even game with other players",
        )?;
    }
    if !opponents.iter().any(|it| it.rolls_ratings()) {
        return ctx.play(|referee| {
            referee.gamble(me, stake, difficulty, &RollOptions::new(&modifier, &dice))
        });
    } else if let Some(Runner::Ordinary(name)) = others.iter().find(|it| it.id().is_none()) {
        refuse!(
            "Everyone at this table rolls, and {} has no sheet. Leave them out, or have a GM make them with `/npc create`.",
            name
        );
    }
    deal(
        ctx,
        Deal {
            stake,
            seats: list_by_id(seats),
            agreed: None,
            modifier,
            dice,
        },
    )
}

command! {
    /// Accept a game, which is played once every player has
    Deal("gamble-deal", CommandKind::PLAYER.detective().unlisted()) => deal {
        stake: Money,
        seats: Prose,
        agreed: Option<Prose>,
        modifier: Option<Modifier>,
        dice: Option<DiceCount>,
    }
}

/// Asks the next player who has not yet agreed, or plays the game once everyone has. The first seat
/// belongs to the character who proposed the game.
fn deal(ctx: &mut Context, game: Deal) -> Result {
    let viewer = ctx.viewer();
    let seats = viewer.find_all(&game.seats)?;
    let mut agreed = game
        .agreed
        .as_ref()
        .map(|list| viewer.find_all(list))
        .transpose()?
        .unwrap_or_default();
    for &who in &seats {
        ctx.need_free(who)?;
        ctx.need_money(who, game.stake, Expense::Game)?;
        let character = ctx.get(who)?;
        if seats.first() == Some(&who) || character.is_npc() || viewer.plays(character) {
            agreed.push(who);
        }
    }
    ctx.answer(views::detective::gamble::game(
        &ctx.campaign,
        game.stake,
        &seats,
    ))?;
    let mut undecided = seats
        .iter()
        .filter(|who| !agreed.contains(who))
        .filter_map(|&who| ctx.get(who).ok());
    let Some((waiting, player)) = undecided.find_map(|it| Some((it, it.player?))) else {
        let options = RollOptions::new(&game.modifier, &game.dice);
        return ctx.play(|referee| referee.play_for_pot(&seats, game.stake, options));
    };
    let answers = [
        Button::new(
            "Accept",
            Deal {
                agreed: Some(list_by_id(agreed)),
                ..game
            },
        )
        .primary(),
        Button::new(
            "Decline",
            Decline {
                who: by_id(waiting.id),
            },
        ),
    ];
    let scenes = &ctx.campaign.scenes;
    let during = ValidWhile::Scene(scenes.of(waiting.id).unwrap_or(&scenes.main).id);
    let buttons = answers.map(|button| button.only_for(player).during(during).one_of(0));
    ctx.answer(views::detective::gamble::invitation(&ctx.campaign, waiting).buttons(buttons))
}

command! {
    /// Turn a game down
    Decline("gamble-decline", CommandKind::PLAYER.unlisted()) => decline {
        who: Name,
    }
}

fn decline(ctx: &mut Context, Decline { who }: Decline) -> Result {
    ctx.answer(views::detective::gamble::declined(ctx.viewer().find(&who)?))
}
