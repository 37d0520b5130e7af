//! `/gamble`.

use super::{
    runner,
    turn::{self, Part},
};
use crate::{
    campaign::decision::{Decision, Stake},
    commands::{
        deciding::Rolled,
        prelude::*,
        rolling::{self, RollOptions},
    },
    rules::{
        detective::{chase::Runner, check::Difficulty, gamble::settle_pot, money::Money, skill::Skill},
        trial::{Contest, Trial, Verdict},
    },
};

const MOST_SEATS: usize = 12;

command! {
    /// Play for money
    ///
    /// Against ordinary people it is a check: a pass wins the stake, and a miss loses it. With a player's character or a Boss at the table, the highest Rating takes the pot.
    ///
    /// Another player's money is staked only when they accept.
    Gamble("gamble", Kind::PLAYER.detective()) => gamble {
        /// What each puts in, such as 5 or $2.50
        stake: Money,
        /// Who else plays, with commas between them
        against: Option<Prose> => complete::character_list,
        difficulty: Option<Difficulty>,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
        r#as: Option<Actor>,
    }
}

fn gamble(table: &mut Table, options: Gamble) -> Result {
    let me = table.free_actor(&options.r#as)?;
    let names = options.against.as_ref().map(|list| table.viewer().split_names(list)).unwrap_or_default();
    if options.stake.0 == 0 {
        refuse!(
            "A game needs a stake, such as `stake:5`. For a trick with no money on it, use `/roll gamble`."
        );
    } else if names.len() >= MOST_SEATS {
        refuse!("A table seats {MOST_SEATS}. Name fewer.");
    }
    table.need_money(me, options.stake, "Stake less.")?;
    let others = names.iter().map(|name| runner::anyone(table, name)).collect::<Result<Vec<Runner>>>()?;
    let mut seats = vec![me];
    for who in others.iter().filter_map(Runner::id) {
        if seats.contains(&who) {
            refuse!(
                "{} can take only one seat, and cannot play against themselves. Name someone else.",
                table.name(who)
            );
        }
        table.need_free(who)?;
        seats.push(who);
    }
    let is_rival =
        |who: &CharacterId| table.get(*who).is_ok_and(|it| !it.is_npc() && !table.viewer().plays(it));
    if table.campaign.settings.strict
        && (seats.len() == 1 || !seats.iter().skip(1).all(is_rival) || options.modifier.is_some())
    {
        table.viewer().need_gm("At a strict table, a bet that is not an even game with other players")?;
    }
    if !seats.iter().skip(1).any(|&who| table.get(who).is_ok_and(Character::is_rated)) {
        turn::spend(table, me, None, Part::Skill)?;
        let throw =
            rolling::throw(table, me, Skill::Gamble, &RollOptions::new(&options.modifier, &options.dice))?;
        let mut reply = Reply::public().line(format!("**{}** puts down {}.", table.name(me), options.stake));
        let trial = Trial::Check(throw, options.difficulty.unwrap_or(table.campaign.settings.difficulty));
        Rolled::new(trial, Stake::Gamble(options.stake)).resolve(table, &mut reply)?;
        return Ok(reply);
    } else if let Some(Runner::Ordinary(name)) = others.iter().find(|it| it.id().is_none()) {
        refuse!(
            "Everyone at this table rolls, and {name} has no sheet. Leave them out, or have a GM make them with `/npc create`."
        );
    }
    let game = Deal {
        stake: options.stake,
        seats: list_by_id(seats),
        agreed: None,
        modifier: options.modifier,
        dice: options.dice,
    };
    deal(table, game)
}

command! {
    /// Accept a game, which is played once every player has
    Deal("gamble-deal", Kind::PLAYER.detective().unlisted()) => deal {
        stake: Money,
        seats: Prose,
        agreed: Option<Prose>,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
    }
}

fn deal(table: &mut Table, game: Deal) -> Result {
    let viewer = table.viewer();
    let seats = viewer.find_all(&game.seats)?;
    let mut agreed = game.agreed.as_ref().map(|list| viewer.find_all(list)).transpose()?.unwrap_or_default();
    let is_in = |who: &CharacterId| {
        seats.first() == Some(who) || table.get(*who).is_ok_and(|it| it.is_npc() || viewer.plays(it))
    };
    agreed.extend(seats.iter().filter(|who| is_in(who)));
    for &who in &seats {
        table.need_free(who)?;
        table.need_money(who, game.stake, "Try `/gamble` again for less.")?;
    }
    let names = series(seats.iter().map(|&who| table.name(who)), "and");
    let mut reply = Reply::public().line(format!("A game for **{}** each: {names}.", game.stake));
    if let Some((waiting, player)) = seats
        .iter()
        .filter(|who| !agreed.contains(who))
        .find_map(|&who| Some((who, table.get(who).ok()?.player?)))
    {
        reply.say(format!("Is **{}** in?", table.name(waiting)));
        reply.ping(Some(player));
        let answers = [
            Button::new("Accept", Deal { agreed: Some(list_by_id(agreed)), ..game }).leading(),
            Button::new("Decline", Decline { who: by_id(waiting) }),
        ];
        let scene = table.campaign.scenes.of(waiting).unwrap_or(&table.campaign.scenes.main).id;
        reply
            .buttons
            .extend(answers.map(|button| button.only_for(player).during(Moment::Scene(scene)).one_of(0)));
        return Ok(reply);
    }
    let mut throws = Vec::new();
    for (at, &who) in seats.iter().enumerate() {
        table.target(&by_id(who))?;
        table.need_money(who, game.stake, "Try `/gamble` again for less.")?;
        let grip =
            if at == 0 { RollOptions::new(&game.modifier, &game.dice) } else { RollOptions::default() };
        throws.push(rolling::throw(table, who, Skill::Gamble, &grip)?);
    }
    Rolled::new(Trial::Contest(Contest::Pot, throws), Stake::Gamble(game.stake))
        .resolve(table, &mut reply)?;
    Ok(reply)
}

command! {
    /// Turn a game down
    Decline("gamble-decline", Kind::PLAYER.unlisted()) => decline {
        who: Name,
    }
}

fn decline(table: &mut Table, Decline { who }: Decline) -> Result {
    Ok(Reply::public()
        .line(format!("**{}** sits this one out, so there is no game.", table.viewer().find(&who)?.name)))
}

pub fn pay_out(table: &mut Table, decision: &Decision, stake: Money, reply: &mut Reply) -> Result<()> {
    let players = decision.trial.rollers();
    let gains = match decision.trial.verdict() {
        Verdict::Winners(winners) => {
            reply.lines.extend((winners.len() > 1).then(|| "A tie splits the pot.".to_owned()));
            settle_pot(stake, &players, &winners)
        }
        verdict => players.iter().map(|&who| (who, if verdict.passes() { stake } else { -stake })).collect(),
    };
    for (who, gain) in gains {
        table.book(who, gain, "gambling")?;
        let character = table.get(who)?;
        let result = match gain.0 {
            0 => "breaks even".to_owned(),
            1.. => format!("wins {gain}"),
            _ => format!("loses {}", -gain),
        };
        reply.say(format!(
            "**{}** {result}.{}",
            character.name,
            views::condition::tally(reply.audience, character, views::condition::money)
        ));
    }
    Ok(())
}
