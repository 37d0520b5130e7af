//! `/stress` and `/relax`.

use crate::{
    commands::{
        complete::{Suggestion, Typing},
        prelude::*,
    },
    rules::detective::{clock::Span, stress::TIME_TO_RELAX},
    views::condition,
};

fn complete_cause(typing: &Typing) -> Vec<Suggestion> {
    typing.among([
        "a lost fight",
        "a humiliation",
        "an innocent not protected",
        "an escaped criminal",
        "illness",
        "a car crash",
        "trouble with the house",
        "a break-up",
        "a divorce",
    ])
}

command! {
    /// Add stress. Every full 3 are -1 to all rolls
    Stress("stress", Kind::PLAYER.detective()) => stress {
        /// What got to them
        cause: Option<Line> => complete_cause,
        /// How much. 1, unless told
        points: Option<Count<1, 99>>,
        r#as: Option<Actor>,
    }
}

fn stress(table: &mut Table, options: Stress) -> Result {
    let who = table.actor(&options.r#as)?;
    let (character, points) = (table.get_mut(who)?, options.points.map_or(1, Count::get));
    character.detective.stress.add(points);
    let reply = Reply { quote: options.cause.map(|it| it.to_string()), tone: Tone::Mixed, ..Reply::public() };
    let tally = condition::tally(reply.audience, character, condition::stress);
    Ok(reply.line(format!("**{}** feels the strain (+{points}).{tally}", character.name)))
}

/// Stress that the bot sees for itself. It keeps this only for players' characters.
pub fn strike(table: &mut Table, who: CharacterId, cause: &str, reply: &mut Reply) -> Result<()> {
    let character = table.get_mut(who)?;
    if !character.is_npc() && !character.dead {
        character.detective.stress.add(1);
        reply.say(format!("{} is shaken by {cause} (+1). {}", character.name, condition::stress(character)));
    }
    Ok(())
}

fn complete_activity(typing: &Typing) -> Vec<Suggestion> {
    typing.among(["the radio", "television", "a bath", "the pictures", "a bar", "a jog", "a jazz club"])
}

command! {
    /// Unwind: every 2 hours remove 1 stress
    Relax("relax", Kind::PLAYER.detective()) => relax {
        /// How
        activity: Option<Line> => complete_activity,
        /// For how long. 2, unless told
        hours: Option<Span>,
        r#as: Option<Actor>,
    }
}

fn relax(table: &mut Table, options: Relax) -> Result {
    let who = table.awake_actor(&options.r#as)?;
    super::turn::need_peace(table, who)?;
    let length = options.hours.unwrap_or(TIME_TO_RELAX);
    if length > Span::DAY {
        refuse!("Relax for a day at most at a time, such as `hours:4`.");
    }
    let character = table.get_mut(who)?;
    let removed = character.detective.stress.relax(length);
    let reply = Reply { quote: options.activity.map(|it| it.to_string()), ..Reply::public() };
    let tally = condition::tally(reply.audience, character, |it| match removed {
        0 if length < TIME_TO_RELAX => format!("It takes 2 hours to do any good. {}", condition::stress(it)),
        0 => format!("There was nothing to shake off. {}", condition::stress(it)),
        _ => format!("That takes off {removed}. {}", condition::stress(it)),
    });
    Ok(reply.line(format!("**{}** unwinds for {}.{tally}", character.name, views::time::span(length))))
}
