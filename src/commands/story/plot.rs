//! `/plot`: Plot Points, narration and Flashbacks.

use super::scene;
use crate::{
    commands::{deciding, prelude::*},
    rules::story::scene::{Flashback as Interrupted, Scene},
    views::condition,
};

fn points(character: &Character) -> String {
    format!("Plot Points {}", character.story.plot_points)
}

command! {
    /// Award a Plot Point, for good play or for pursuing a Belief
    Award("plot award", Kind::GM.story()) => award {
        /// To whom
        who: Name => complete::characters,
        /// What for
        reason: Option<Line>,
    }
}

fn award(table: &mut Table, Award { who, reason }: Award) -> Result {
    let who = table.viewer().find(&who)?.id;
    table.need_alive(who)?;
    let character = table.get_mut(who)?;
    character.story.plot_points += 1;
    let reply = Reply { quote: reason.map(|it| it.to_string()), tone: Tone::Good, ..Reply::public() };
    Ok(reply.line(format!(
        "**{}** earns a Plot Point.{}",
        character.name,
        condition::tally(Audience::Everyone, character, points)
    )))
}

/// Takes the point, and returns the character's scene.
fn pay<'a>(
    table: &'a mut Table,
    who: CharacterId,
    text: &Prose,
    what: &str,
) -> Result<(&'a mut Scene, Reply)> {
    let character = table.get_mut(who)?;
    let Some(left) = character.story.plot_points.checked_sub(1) else {
        refuse!(
            "{} has no Plot Point. The GM awards them for good play, and for pursuing Beliefs.",
            character.name
        );
    };
    character.story.plot_points = left;
    let (name, tally) = (character.name.clone(), condition::tally(Audience::Everyone, character, points));
    let reply =
        Reply { quote: Some(text.to_string()), ..Reply::public() }.line(format!("**{name}** {what}.{tally}"));
    let scene = scene::around_mut(table, who)?;
    scene.eventful = true;
    Ok((scene, reply))
}

command! {
    /// Spend a Plot Point to say what is so in your scene
    Narrate("plot narrate", Kind::PLAYER.story()) => narrate {
        /// What is so
        text: Prose,
        r#as: Option<Actor>,
    }
}

fn narrate(table: &mut Table, Narrate { text, r#as }: Narrate) -> Result {
    let who = table.actor(&r#as)?;
    let (scene, reply) = pay(table, who, &text, "makes it so")?;
    if scene.failed.contains(&who) {
        refuse!(
            "Narration cannot be bought after a failed test, and {}'s latest in this scene failed. Pass another first, or try `/plot flashback`.",
            table.name(who)
        );
    }
    Ok(reply)
}

command! {
    /// Spend a Plot Point on a scene from a year or more ago
    ///
    /// No IP moves in a Flashback, and nobody carries a wound out of it.
    Flashback("plot flashback", Kind::PLAYER.story()) => flashback {
        /// Where and when, and what it shows
        text: Prose,
        r#as: Option<Actor>,
    }
}

/// Rolls do not carry over between the present and the past.
fn cut(table: &mut Table, who: CharacterId) -> Result<()> {
    let cast = scene::cast_of(table, table.campaign.scenes.of(who).map(|scene| scene.id));
    cast.iter().try_for_each(|&it| deciding::settle_around(table, it))?;
    deciding::lapse(table, &cast);
    Ok(())
}

fn flashback(table: &mut Table, Flashback { text, r#as }: Flashback) -> Result {
    let who = table.actor(&r#as)?;
    cut(table, who)?;
    let (scene, reply) = pay(table, who, &text, "remembers, in a **Flashback**")?;
    let interrupted = Interrupted {
        whose: who,
        violence: std::mem::take(&mut scene.violence),
        failed: std::mem::take(&mut scene.failed),
    };
    if scene.flashback.replace(interrupted).is_some() {
        refuse!("This is a Flashback already. `/plot return` ends it first.");
    }
    Ok(reply.button(Button::new("Return to the present", Return::default())))
}

command! {
    /// End the Flashback
    Return("plot return", Kind::PLAYER.story()) => come_back {
        r#as: Option<Actor>,
    }
}

fn come_back(table: &mut Table, Return { r#as }: Return) -> Result {
    let (viewer, scenes) = (table.viewer(), &table.campaign.scenes);
    let here = scenes.at(Some(table.caller.channel)).unwrap_or(&scenes.main);
    let own = viewer.own_character(&r#as)?.and_then(|it| scenes.of(it.id));
    let Some((channel, whose)) = own
        .into_iter()
        .chain([here])
        .find_map(|scene| Some((scene.channel, scene.flashback.as_ref()?.whose)))
    else {
        refuse!("There is no Flashback to return from. `/plot flashback` starts one.");
    };
    if table.get(whose).is_ok_and(|it| !viewer.plays(it)) {
        viewer.need_gm("Ending someone else's Flashback")?;
    }
    cut(table, whose)?;
    if let Some(scene) = table.campaign.scenes.at_mut(channel)
        && let Some(interrupted) = scene.flashback.take()
    {
        (scene.violence, scene.failed) = (interrupted.violence, interrupted.failed);
    }
    Ok(Reply::public().line("Back to the present, just where it was left."))
}
