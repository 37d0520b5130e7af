//! The moves in a generated case.

use super::{confrontation, mystery, title};
use crate::{
    campaign::investigation::InPlay,
    referee::mystery::{Found, MysteryEvent, MysteryFoul, Trail, closing::Upshot},
    rules::{
        detective::knack::Knack,
        mystery::{Lead, Refused},
    },
    text::{Name, code},
    views::{About, SMALL, Tone, mention, teller::Teller, time},
};

const HOW_IT_GOES: &str = "Each tells one lie, which the right evidence breaks. You get one accusation.";

pub fn tell(out: &mut Teller, event: &MysteryEvent) {
    let campaign = out.campaign;
    match event {
        MysteryEvent::Opened(case) => campaign.in_play(*case).into_iter().for_each(|play| open(out, play)),
        MysteryEvent::TooLate => out.say("There is no time left for that."),
        MysteryEvent::Follows { who, lead: Lead::Search(_), name } => {
            out.say(format!("**{}** searches **{name}**.", out.name(who)))
        }
        MysteryEvent::Follows { who, name, .. } => {
            out.say(format!("**{}** questions **{name}**.", out.name(who)))
        }
        MysteryEvent::HarderShift(shift) => out.reply.small(format!("{shift} shift: one Level harder.")),
        MysteryEvent::ClosedSince => out.say("The case has closed since that was rolled."),
        MysteryEvent::Forestalled => out.say("Somebody else got there first, and there is nothing to add."),
        MysteryEvent::SlowGoing(Lead::Search(_)) => {
            out.say("You look in all the wrong places first, and get there in the end.")
        }
        MysteryEvent::SlowGoing(Lead::Question(_)) => out.say("It is like pulling teeth, but you get one."),
        MysteryEvent::Found(Found { clues, tips }) => {
            out.reply.say_all(clues.iter().map(|(name, text)| mystery::clue(name, text)));
            out.reply.say_all(tips.iter().map(|tip| format!("→ {tip}")));
        }
        MysteryEvent::TurnsUpMore(knack) => out.say(format!("{knack} turns up more.")),
        MysteryEvent::MoreHere => out.say("There is more to be had here, with another try."),
        MysteryEvent::Shortcut => out.say(format!("{}: the trip takes no time.", Knack::CitySleuth)),
        MysteryEvent::Confronted { who, name, clue, outcome, answer } => {
            let answer = answer.as_ref().map_or("the story falls apart.".to_owned(), ToString::to_string);
            confrontation(out, who, &name.to_string(), clue, *outcome, &answer);
        }
        MysteryEvent::HandedOver(case) => out.say(format!("A clue in {}:", title(campaign, *case))),
        MysteryEvent::SolutionRead { case, by } => {
            out.say(format!("{} has read the solution of **{}**.", mention(*by), title(campaign, *case)))
        }
        MysteryEvent::KnocksOff(who) => {
            out.say(format!("**{}** leaves it for the day shift.", out.name(who)))
        }
        MysteryEvent::TimeSpent { time, now, deadline } => {
            let left = mystery::deadline(*now, *deadline);
            out.reply.small(format!("That took {}. It is {}. {left}", time::span(*time), time::brief(*now)));
        }
        MysteryEvent::Leads { trail: Trail::Blocked, .. } => {
            out.say("No lead is open. Somebody's lie still stands, and the right evidence would open more.")
        }
        MysteryEvent::Leads { trail: Trail::Exhausted, .. } => {
            out.say("There is nothing left to find. Read the clues over, and name the one who fits them all.")
        }
        MysteryEvent::Leads { .. } | MysteryEvent::Over(_) => {}
        MysteryEvent::TimeRanOut(case) => {
            out.tone(Tone::Bad);
            out.say(format!(
                "Time has run out on **{}**. The Captain takes the file off your desk.",
                title(campaign, *case)
            ));
        }
        MysteryEvent::TruthTold(case) => {
            out.reply.headline(format!("What happened in {}", title(campaign, *case)));
            campaign.investigations.get(case).into_iter().for_each(|it| mystery::ending(out.reply, it));
        }
        MysteryEvent::Reckoned(upshot) => out.reply.say_all(reckoning(*upshot)),
        MysteryEvent::OutCold(who) => {
            out.say(format!("{} is out cold. Sleep will mend it, and a `/doctor` sooner.", out.name(who)))
        }
    }
}

fn open(out: &mut Teller, play: InPlay) {
    mystery::premise(out.reply, out.campaign, play);
    out.reply.rule();
    for (who, it) in play.mystery.suspects() {
        out.reply
            .show_about(About::Person(who), format!("**{}**\n{SMALL}{}, {}", it.name, it.age, it.occupation));
    }
    out.reply.show_small(HOW_IT_GOES);
}

fn reckoning(upshot: Upshot) -> Option<&'static str> {
    Some(match upshot {
        Upshot::Unsolved => return None,
        Upshot::Dead => "You had the right one, but the Captain pays no bonus for a funeral.",
        Upshot::Taken { proved: true } => "The charge is proved. The District Attorney calls it airtight.",
        Upshot::Taken { proved: false } => {
            "You had the right one, but not the proof. A confession saves the case, and nobody mentions a bonus."
        }
        Upshot::Gone { proved: true } => {
            "Your proof puts a picture in every depot in the state. Somebody else makes the arrest, and gets the bonus."
        }
        Upshot::Gone { proved: false } => {
            "You had the right one, but without the proof no judge will sign a warrant."
        }
    })
}

pub fn foul(out: &Teller, foul: &MysteryFoul) -> String {
    match foul {
        MysteryFoul::NoneOpen => "No generated case is open. `/case generate` makes one, and in a GM's own case you `/roll` instead.".to_owned(),
        MysteryFoul::OneAtATime(title) => format!("{title} is still open, and I run one case at a time. `/accuse` someone, or give it up with `/case close`."),
        MysteryFoul::Unsound => "I could not make that case hold together. Try again, with another seed or none.".to_owned(),
        MysteryFoul::NotADetective(who) => format!("{} is an NPC, and only players' characters work a case. Name one with `as`.", out.name(who)),
        MysteryFoul::InAFight(who) => format!("{} is in a fight. That comes first: `/combat show`.", out.name(who)),
        MysteryFoul::InAChase(who) => format!("{} is in a chase. That comes first: `/chase`.", out.name(who)),
        MysteryFoul::Refused(why, name) => refused(*why, name),
        MysteryFoul::NoMorning => "There is no waiting for the day shift now. `/case board` shows what there is to do.".to_owned(),
        MysteryFoul::ArrestOver => "That arrest is over. `/case list` shows how it ended.".to_owned(),
        MysteryFoul::NotMakingTheArrest => "That is for those who are making the arrest to decide. `/case board` has ways to lend a hand.".to_owned(),
    }
}

fn refused(why: Refused, name: &Name) -> String {
    match why {
        Refused::Closed => "The accusation has been made, and there is only the arrest left. `/case board` shows how it stands.".to_owned(),
        Refused::Unknown => "That is not on the board. `/case board` shows what is.".to_owned(),
        Refused::Exhausted => format!("There is nothing more to get from {name} for now. `/case board` shows the open leads, and `/evidence` breaks a lie."),
        Refused::NotASuspect => format!("{name} is a witness, with nothing to hide. `/case board` lists the suspects."),
        Refused::Unheard => format!("{name} has told you no lie yet. Start with {}.", code(&format!("/question who:{}", name.as_str()))),
        Refused::AlreadyBroken => format!("{name}'s lie is broken already. `/case board` shows whose still stand."),
    }
}
