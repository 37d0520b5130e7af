//! This module words the safety tools: pausing the table, lines and veils, and asking for a
//! player's consent.

use crate::{
    campaign::history::Beat,
    rules::safety::{Limits, SafetyTopic},
    text::vocabulary::Vocabulary,
    views::{name, prelude::*},
};

pub const PAUSED: Wording = Wording("⏸️ **The table is paused**, and its deadlines stand still.");
pub const CANNOT_POST: Wording = Wording(
    "⚠️ **I cannot post here**, so the table has not been told. What you did is saved. Tell a GM, or try in another channel.",
);

pub fn pause() -> Reply {
    let mut reply = Reply::public().toned(Tone::Mixed);
    reply.headline("The table is paused");
    reply.show("Someone has asked for a break. Nobody needs to say who, or why. You can skip ahead, go back, or just stop for a while.");
    reply.show_small("Deadlines stand still until someone resumes.");
    reply
}

/// Confirms a pause privately to the user who asked for it. `can_post` is false if the bot cannot
/// announce the pause in the channel.
pub fn paused(user: UserId, can_post: bool) -> Reply {
    let mut reply = Reply::to(Audience::User(user));
    reply.show("Paused. I keep no record of who asked.");
    if !can_post {
        reply.show(CANNOT_POST);
    }
    reply
}

pub fn resumed() -> Reply {
    Reply::public().line("The table was paused, and play goes on.")
}

pub fn limits(audience: Audience, limits: &Limits) -> Reply {
    let mut reply = Reply::to(audience).headed("Lines and veils");
    let list = |all: &[Name]| {
        if all.is_empty() {
            "None yet".to_owned()
        } else {
            joined(all, " · ")
        }
    };
    reply.section("Lines: these do not happen", [list(&limits.lines)]);
    reply.section("Veils: these happen off the page", [list(&limits.veils)]);
    reply.show_small(text!(
        "Anyone can add one with `/lines`, and no name is kept."
    ));
    reply
}

/// Confirms a change to the lines and veils privately to the user who made it. `can_post` is false
/// if the bot cannot announce the change in the channel.
pub fn limits_changed(user: UserId, limits: &Limits, can_post: bool) -> Reply {
    let mut reply = Reply::to(Audience::User(user));
    reply.show("Done, with no name attached.");
    let known = series(
        SafetyTopic::ALL
            .iter()
            .filter(|&&it| limits.avoided().has(it)),
        "and",
    );
    reply.show(if known.is_empty() {
        "Keeping to these is up to you. I enforce only torture, drugs, sexual content and harm to children, and leave out library cases that cross a line.".to_owned()
    } else {
        format!("I read the lists as covering {known}, and keep that out of what I make up. Anything else is for the table to keep.")
    });
    if !can_post {
        reply.show(CANNOT_POST);
    }
    reply
}

pub fn limit_removed(what: &Name) -> String {
    format!("Taken off: {what}.")
}

/// Adds a reminder to the reply of a move that is made while the table is paused.
pub fn still_paused(reply: &mut Reply) {
    reply.show_small(text!(
        "The table is paused. `/noir` has the button to resume."
    ));
}

pub fn over_the_line(topic: SafetyTopic) -> Line {
    text!(
        "This table has drawn a line at {}. Take the story another way. `/lines` shows them all.",
        topic
    )
}

pub fn veiled(topic: SafetyTopic) -> Reply {
    let mut reply = Reply::public();
    reply.show_small(format!(
        "This table veils {topic}: say what comes of it, and not how."
    ));
    reply
}

fn verb(topic: SafetyTopic) -> &'static str {
    if topic == SafetyTopic::Torture {
        "torture"
    } else {
        "seduce"
    }
}

/// Returns an empty reply that pings the target's player, unless that player is the mover.
pub fn attempt(
    campaign: &Campaign,
    mover: UserId,
    [by, target]: [CharacterId; 2],
    topic: Option<SafetyTopic>,
) -> Reply {
    let mut reply = Reply::public();
    let verb = topic.map_or("go against", verb);
    let player = campaign
        .get(target)
        .ok()
        .and_then(|it| it.player)
        .filter(|&it| it != mover);
    reply.ping(
        player,
        format!(
            "{} means to {verb} {}.",
            name(campaign, by),
            name(campaign, target)
        ),
    );
    reply
}

pub fn asks(
    campaign: &Campaign,
    mover: UserId,
    people: [CharacterId; 2],
    topic: SafetyTopic,
) -> Reply {
    let mut reply = attempt(campaign, mover, people, Some(topic));
    let [by, target] = people.map(|it| name(campaign, it));
    reply.card.tone = Tone::Mixed;
    reply.say(text!("**{}** means to {} **{}**.", by, verb(topic), target));
    reply.show(format!(
        "That is for {target}'s player to answer. Nothing is rolled until they do."
    ));
    let yielding = if topic == SafetyTopic::Torture {
        format!("{target} tells the truth, unhurt")
    } else {
        format!("{target} gives in")
    };
    reply.show_small(text!("**Resist**: the dice decide. **Yield**: {}, with no roll. **Fade to black**: it is skipped, and you agree on what came of it.", yielding));
    reply
}

pub fn yielded(campaign: &Campaign, people: [CharacterId; 2], topic: SafetyTopic) -> Reply {
    let [by, target] = people.map(|it| name(campaign, it));
    let line = match topic {
        SafetyTopic::Torture => {
            text!(
                "**{}** tells **{}** the truth, before it comes to that.",
                target,
                by
            )
        }
        _ => text!("**{}** gives in to **{}**.", target, by),
    };
    Reply::public()
        .beats([Beat::Turn(Markdown::of(&line))])
        .line(line)
}

pub fn faded() -> Reply {
    Reply::public()
        .beats([Beat::Turn(Markdown::of("Fade to black."))])
        .headed("Fade to black")
        .line("Nothing is rolled, and nobody is hurt. Agree on what came of it, and pick up afterwards.")
}
