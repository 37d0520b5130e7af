//! This module describes the story game's moves, such as giving Intimacy Points and spending Plot
//! Points, and explains why a move is refused.

use crate::{
    referee::story::{StoryError, StoryEvent, no_gm::Motive},
    rules::story::intimacy::{CannotGive, CannotTake},
    views::prelude::*,
};

pub fn tell(out: &mut EventWriter, event: &StoryEvent) {
    match event {
        StoryEvent::Gave { from, to, left } => {
            out.tone(Tone::Good);
            out.say(text!(
                "**{}** gives **{}** an Intimacy Point.",
                out.name(from),
                out.name(to)
            ));
            out.counters(from, left[0]);
            out.counters(to, left[1]);
        }
        StoryEvent::Took {
            by,
            from,
            count,
            taken,
            left,
        } => {
            let name = out.name(by);
            let other = out.name(from);
            out.tone(if taken.betrayal {
                Tone::Worst
            } else {
                Tone::Mixed
            });
            if taken.betrayal {
                out.reply
                    .headline(format!("Betrayal: {name} turns on {other}"));
                let player = out
                    .campaign
                    .get(*from)
                    .ok()
                    .and_then(|it| it.player)
                    .filter(|&it| Some(it) != out.mover.user);
                out.reply
                    .ping(player, format!("{name} has betrayed {other}."));
            }
            out.say(text!(
                "**{}** takes {} IP back from **{}**.",
                name,
                count,
                other
            ));
            if taken.betrayal {
                out.say(text!("{} is now {}'s **Enemy**: they can give {} nothing, and what they gave cannot be spent.", other, name, name));
                out.reply.show(format!("Stay in the moment. What does {other} see in {name}'s face, and what do they do?"));
            }
            if !taken.betrayal
                && out
                    .campaign
                    .get(*from)
                    .is_ok_and(|it| it.story.intimacy.held_from(*by) > 0)
            {
                out.reply
                    .show("Taking another in this scene would be a Betrayal.");
            }
            if taken.lost > 0 {
                out.say(format!(
                    "{name}'s Heart has no room for {} of it, which leaves the game.",
                    taken.lost
                ));
            }
            out.counters(by, left[0]);
            out.counters(from, left[1]);
        }
        StoryEvent::Awarded {
            who,
            reason,
            plot_points,
        } => {
            out.tone(Tone::Good);
            out.quote(reason.as_ref());
            plot(out, who, "earns a Plot Point", *plot_points);
        }
        StoryEvent::Narrated {
            who,
            text,
            plot_points,
        } => {
            out.quote(Some(text));
            plot(out, who, "makes it so", *plot_points);
        }
        StoryEvent::FlashbackBegun {
            who,
            text,
            plot_points,
        } => {
            out.quote(Some(text));
            plot(
                out,
                who,
                text!("remembers, in a **Flashback**"),
                *plot_points,
            );
        }
        StoryEvent::OracleAnswered(omen) => super::prompt::oracle_answer(out.reply, *omen),
        StoryEvent::NpcActs { npc, toward, mood } => {
            let npc = out.name(npc);
            let other = out.name(toward);
            out.say(match mood {
                Motive::Grateful => format!("{npc} had not expected kindness, and answers it."),
                Motive::Indebted => format!("{npc} has been thinking about {other}."),
                Motive::WonOver => format!("{other} has got under {npc}'s guard."),
                Motive::Doubting => format!("{npc} has begun to wonder about {other}."),
                Motive::Betraying => format!("{npc} has had to choose, and it is not {other}."),
            });
        }
        StoryEvent::Changed([mine, theirs]) => out.say(format!(
            "It is {mine} against {theirs} instead, on the same dice."
        )),
        StoryEvent::Open { .. } => {}
        StoryEvent::FlashbackEnded => out.say("Back to the present, just where it was left."),
    }
}

fn plot(out: &mut EventWriter, who: &CharacterId, does: impl ToLine, points: u32) {
    out.say(text!(
        "**{}** {}.{}",
        out.name(who),
        does,
        out.suffix(who, format!("Plot Points {points}"))
    ));
}

pub fn refusal(out: &EventWriter, error: &StoryError) -> Line {
    match error {
        StoryError::Oneself(who) => text!(
            "{} cannot do that to themselves. Name someone else in the scene.",
            out.name(who)
        ),
        StoryError::Dead(who) => text!("{} is dead. Name someone living.", out.name(who)),
        StoryError::Elsewhere { who, other } => text!(
            "{} is not in {}'s scene, and both must be present. A GM can bring them in with `/scene join`.",
            out.name(other),
            out.name(who)
        ),
        StoryError::NoIpInFlashback => {
            text!("No IP moves in a Flashback. `/plot return` comes back to the present.")
        }
        StoryError::CannotGive { from, to, why } => {
            cannot_give(&out.name(from), &out.name(to), *why)
        }
        StoryError::CannotTake { by, from, why } => {
            let name = out.name(by);
            let other = out.name(from);
            match why {
                CannotTake::TookFrom(first) => text!(
                    "{} has already taken IP back from {} in this scene, and may take from only one character in each. Wait for the next scene.",
                    name,
                    out.name(first)
                ),
                CannotTake::OnlyHolds(0) => {
                    text!(
                        "{} holds no IP from {}, and only your own unspent gifts can be taken.",
                        other,
                        name
                    )
                }
                CannotTake::OnlyHolds(held) => {
                    text!(
                        "{} holds only {} from {}. Take `count:{}` or fewer.",
                        other,
                        held,
                        name,
                        held
                    )
                }
            }
        }
        StoryError::NoPlotPoint(who) => text!(
            "{} has no Plot Point. The GM awards them for good play, and for pursuing Beliefs.",
            out.name(who)
        ),
        StoryError::FailedLast(who) => text!(
            "Narration cannot be bought after a failed test, and {}'s latest in this scene failed. Pass another test first, or try `/plot flashback`.",
            out.name(who)
        ),
        StoryError::NotBegun => {
            text!("This story has not begun. `/story setup` changes any of it.")
        }
        StoryError::TooManyStories => {
            text!(
                "This campaign holds all the stories that it can. Start another with `/campaign start here:true`."
            )
        }
        StoryError::FlashbackAlready => {
            text!("This is a Flashback already. `/plot return` ends it first.")
        }
        StoryError::AlreadyPlaced { who, present } => text!(
            "{} is {} this scene already. `/scene show` lists who is present.",
            out.name(who),
            if *present { "in" } else { "out of" }
        ),
    }
}

fn cannot_give(name: &str, other: &str, why: CannotGive) -> Line {
    match why {
        CannotGive::AlreadyGave => text!(
            "{} has given an IP in this scene already, and may give only one in each. Wait for the GM's next `/scene start`.",
            name
        ),
        CannotGive::Enemy => text!(
            "{} has been {}'s Enemy since being betrayed, and an Enemy cannot help the betrayer. Give it to someone else.",
            name,
            other
        ),
        CannotGive::NoneOfOwn => {
            text!(
                "{} has no IP of their own left, and held IP cannot be passed on.",
                name
            )
        }
        CannotGive::HeartFull => text!(
            "{}'s Heart is full: nobody has more IP than their Heart. You keep the point, and can give it to someone else.",
            other
        ),
    }
}
