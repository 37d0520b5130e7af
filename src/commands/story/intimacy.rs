//! `/give-ip` and `/take-ip`.

use super::scene;
use crate::{
    commands::prelude::*,
    rules::story::intimacy::{self, CannotGive, CannotTake},
};

/// The actor, and someone else in their scene.
pub fn pair(table: &mut Table, actor: &Option<Actor>, other: &Name) -> Result<(CharacterId, CharacterId)> {
    let actor = table.awake_actor(actor)?;
    let other = table.target(other)?;
    let name = table.name(other);
    if actor == other {
        refuse!("That takes two, and {name} is the one acting. Name someone else in the scene.");
    } else if table.get(other)?.dead {
        refuse!("{name} is dead. Name someone living.");
    } else if Some(scene::around(table, actor)?.id) != table.campaign.scenes.of(other).map(|it| it.id) {
        refuse!(
            "{name} is not in {}'s scene, and both must be present. A GM can bring them in with `/scene join`.",
            table.name(actor)
        );
    }
    Ok((actor, other))
}

command! {
    /// Give an Intimacy Point to someone in the scene
    ///
    /// You can give one a scene, from your own. They can spend it to Force the Issue, which rolls a failed test again.
    GiveIp("give-ip", Kind::PLAYER.story()) => give_ip {
        /// Who receives it
        to: Name => complete::characters,
        r#as: Option<Actor>,
    }
}

fn give_ip(table: &mut Table, options: GiveIp) -> Result {
    let (from, to) = pair(table, &options.r#as, &options.to)?;
    need_present_day(table, from)?;
    let (mut giver, mut receiver) = (table.get(from)?.clone(), table.get(to)?.clone());
    let scene = scene::around_mut(table, from)?;
    let given = intimacy::give(&mut giver, &mut receiver, scene);
    let (name, other) = (&giver.name, &receiver.name);
    match given {
        Err(CannotGive::AlreadyGave) => refuse!(
            "{name} has given an IP in this scene, and it is one a scene. Wait for the GM's next `/scene start`."
        ),
        Err(CannotGive::Enemy) => refuse!(
            "{name} has been {other}'s Enemy since being betrayed, and an Enemy cannot help the betrayer. Give it to someone else."
        ),
        Err(CannotGive::NoneOfOwn) => {
            refuse!("{name} has no IP of their own left, and held IP cannot be passed on.")
        }
        Err(CannotGive::HeartFull) => refuse!(
            "{other}'s Heart is full: nobody has more IP than their Heart. It cost nothing, so you can give it to someone else."
        ),
        Ok(()) => {}
    }
    let reply = Reply { tone: Tone::Good, ..Reply::public() }
        .line(format!("**{name}** gives **{other}** an Intimacy Point."));
    Ok(save(table, [giver, receiver], reply))
}

fn save(table: &mut Table, both: [Character; 2], mut reply: Reply) -> Reply {
    for character in both {
        views::condition::counters(&mut reply, &character, views::sheet::intimacy);
        table.campaign.characters.insert(character.id, character);
    }
    reply
}

fn need_present_day(table: &Table, who: CharacterId) -> Result<()> {
    if table.campaign.scenes.in_flashback(who) {
        refuse!("No IP moves in a Flashback. `/plot return` comes back to the present.");
    }
    Ok(())
}

command! {
    /// Take back Intimacy Points that you gave
    ///
    /// From one character a scene, with no roll. Taking more than one in a scene betrays them, and makes an Enemy who can never help you again.
    TakeIp("take-ip", Kind::PLAYER.story()) => take_ip {
        /// Who holds them
        from: Name => complete::characters,
        /// How many. 1, unless told
        count: Option<Count<1, 5>>,
        r#as: Option<Actor>,
    }
}

fn take_ip(table: &mut Table, options: TakeIp) -> Result {
    let ((me, from), count) =
        (pair(table, &options.r#as, &options.from)?, options.count.map_or(1, Count::get));
    need_present_day(table, me)?;
    let (mut taker, mut holder) = (table.get(me)?.clone(), table.get(from)?.clone());
    let scene = scene::around_mut(table, me)?;
    let taken = intimacy::take(&mut taker, &mut holder, count, scene);
    let (name, other) = (&taker.name, &holder.name);
    let taken = match taken {
        Err(CannotTake::TookFrom(first)) => refuse!(
            "{name} has taken from {} in this scene, and it is one character a scene. Wait for the next.",
            table.name(first)
        ),
        Err(CannotTake::OnlyHolds(0)) => {
            refuse!("{other} holds no IP from {name}, and only your own unspent gifts can be taken.")
        }
        Err(CannotTake::OnlyHolds(held)) => {
            refuse!("{other} holds only {held} from {name}. Take `count:{held}` or fewer.")
        }
        Ok(taken) => taken,
    };
    let mut reply = Reply { tone: Tone::Mixed, ..Reply::public() }
        .line(format!("**{name}** takes {count} IP back from **{other}**."));
    if taken.betrayal {
        reply.tone = Tone::Bad;
        reply.say(format!("**Betrayal.** {other} is now {name}'s **Enemy**: they can give {name} nothing, and what they gave cannot be spent."));
    }
    reply.lines.extend(
        (taken.lost > 0)
            .then(|| format!("{name}'s Heart has no room for {} of it, which leaves the game.", taken.lost)),
    );
    Ok(save(table, [taker, holder], reply))
}
