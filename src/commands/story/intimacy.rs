//! `/give-ip`.

use crate::{
    commands::prelude::*,
    rules::story::intimacy::{self, CannotGive},
};

/// The actor, and someone else in their scene.
pub fn pair(table: &mut Table, actor: &Option<Actor>, other: &Name) -> Result<(CharacterId, CharacterId)> {
    let actor = table.awake_actor(actor)?;
    let other = table.target(other)?;
    let name = table.name(other);
    let scene = |who| table.campaign.scenes.of(who).map(|scene| scene.id);
    if actor == other {
        refuse!("That takes two, and {name} is the one acting. Name someone else in the scene.");
    } else if table.get(other)?.dead {
        refuse!("{name} is dead. Name someone living.");
    } else if scene(actor).is_none() {
        refuse!("{} is in no scene. A GM can bring them in with `/scene join`.", table.name(actor));
    } else if scene(actor) != scene(other) {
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
    let (mut giver, mut receiver) = (table.get(from)?.clone(), table.get(to)?.clone());
    let scene = table.campaign.scenes.of_mut(from).ok_or(crate::campaign::Gone)?;
    let given = intimacy::give(&mut giver, &mut receiver, scene);
    let (name, other) = (&giver.name, &receiver.name);
    match given {
        Err(CannotGive::AlreadyGave) => refuse!(
            "{name} has given an IP in this scene, and it is one a scene. Wait for the GM's next `/scene start`."
        ),
        Err(CannotGive::NoneOfOwn) => {
            refuse!("{name} has no IP of their own left, and held IP cannot be passed on.")
        }
        Err(CannotGive::HeartFull) => refuse!(
            "{other}'s Heart is full: nobody has more IP than their Heart. It cost nothing, so you can give it to someone else."
        ),
        Ok(()) => {}
    }
    let mut reply = Reply { tone: Tone::Good, ..Reply::public() }
        .line(format!("**{name}** gives **{other}** an Intimacy Point."));
    for character in [giver, receiver] {
        views::condition::counters(&mut reply, &character, views::sheet::intimacy);
        table.campaign.characters.insert(character.id, character);
    }
    Ok(reply)
}
