//! Dice on the table: the faces, what was needed, the penalties and the outcome.

use super::{Reply, Tone, dotted, name};
use crate::{
    campaign::{
        Campaign,
        archive::Roll,
        secrets::{Audience, Secret},
    },
    ids::CharacterId,
    rules::{
        detective::{
            check::{Difficulty, Outcome},
            skill::Skill,
            throw::{Help, Penalties, Throw},
        },
        modifiers::{Cause, Modifiers},
        plain::{PlainRoll, Sum, Thrown},
        story::test::Test,
        subject::Subject,
        trial::{Contest, Trial},
    },
    text::{bracketed, counted, joined},
};

pub fn outcome(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::TotalFailure => "Total Failure",
        Outcome::MinorFailure => "Minor Failure",
        Outcome::SuccessAtACost => "Minor Failure, a success at a cost",
        Outcome::MinorSuccess => "Minor Success",
        Outcome::TotalSuccess => "Total Success",
    }
}

pub fn cause(cause: Cause) -> String {
    match cause {
        Cause::Situation => "the situation",
        Cause::Stress => "stress",
        Cause::LostSleep => "lost sleep",
        Cause::Hunger => "hunger",
        Cause::Thirst => "thirst",
        Cause::Knack => "an ability",
        Cause::Range => "the range",
        Cause::Escalation => "the step up in violence",
        Cause::Wound(severity) => return format!("a {severity} Wound"),
        Cause::Dose(substance) => return substance.to_string(),
        Cause::Withdrawal(substance) => return format!("{substance} withdrawal"),
    }
    .to_owned()
}

pub fn show(reply: &mut Reply, campaign: &Campaign, trial: &Trial) {
    let view = View { campaign, audience: reply.audience };
    match trial {
        Trial::Check(throw, difficulty) | Trial::Tally(throw, difficulty) => {
            view.check(reply, throw, *difficulty)
        }
        Trial::Rating(throw) => {
            reply.say(view.throw(throw));
            reply.say(format!("**Rating {}**", throw.rating()));
        }
        Trial::Contest(contest, throws) => {
            view.contest(reply, *contest, throws);
            if *contest == Contest::Bluff {
                let actor_lies = throws.first().is_some_and(|throw| throw.skill == Some(Skill::Lie));
                let passes = trial.verdict().passes();
                reply.tone = if passes { Tone::Good } else { Tone::Bad };
                reply.say(if passes == actor_lies {
                    "**The story holds**: nothing gives a lie away."
                } else {
                    "**Seen through**: if it is a lie, it shows."
                });
            }
        }
        Trial::Straight(test) => view.straight(reply, test),
        Trial::Versus { tests, .. } => view.versus(reply, trial, tests),
    }
    for skill in trial.throws().iter().filter(|throw| throw.is_forfeit()).filter_map(|throw| throw.skill) {
        reply.say(format!("The dying lose any contest of {skill}."));
    }
    for throw in trial.throws().iter().filter(|throw| view.sees_sheet(throw.who)) {
        let roller = throw.who.and_then(|who| campaign.get(who).ok());
        let outcome = trial.difficulty().map(|difficulty| throw.outcome(difficulty));
        reply.say_all(roller.and_then(|roller| super::knack::reminder(&roller.detective, throw, outcome)));
    }
}

pub fn faces(throw: &Throw) -> String {
    let help = throw.help.map(|help| match help {
        Help::DetectiveDie(was) => format!("a Detective Die turned a {was} into a 6"),
        Help::Forced => "Forced".to_owned(),
    });
    let notes = bracketed(
        [throw.entered.then(|| "entered".to_owned()), throw.knack.map(|it| format!("with {it}")), help]
            .into_iter()
            .flatten(),
        "; ",
    );
    format!("🎲 {}{notes}", joined(&throw.faces, " "))
}

/// One line: who rolled what.
pub fn throw_line(campaign: &Campaign, throw: &Throw) -> String {
    View { campaign, audience: Audience::Everyone }.throw(throw)
}

/// What an outcome means for the few skills whose rules say.
fn aftermath(skill: Skill, outcome: Outcome) -> Option<String> {
    Some(match (skill, outcome) {
        (Skill::Hide, _) => {
            outcome.to_find().map_or("A seeker needs no roll to find them.".to_owned(), |it| {
                format!("A seeker needs {it} to find them.")
            })
        }
        (Skill::Lie, _) if outcome < Outcome::MinorSuccess => {
            "The listener may not look at them the same way again.".to_owned()
        }
        (Skill::Shoot, Outcome::MinorSuccess) => "It grazes.".to_owned(),
        (Skill::Shoot, Outcome::TotalSuccess) => "It can take a leg, the gun hand or the head.".to_owned(),
        _ => return None,
    })
}

struct View<'a> {
    campaign: &'a Campaign,
    audience: Audience,
}

impl View<'_> {
    fn roller(&self, who: Option<CharacterId>) -> Option<String> {
        who.map(|who| format!("**{}**", name(self.campaign, who)))
    }

    fn sees_sheet(&self, who: Option<CharacterId>) -> bool {
        who.and_then(|who| self.campaign.get(who).ok())
            .is_none_or(|it| self.audience.may_see(Secret::Sheet(it)))
    }

    fn test_modifiers(&self, test: &Test) -> Option<String> {
        self.modifiers(test.who, &test.modifiers, Penalties::Faces)
    }

    fn versus(&self, reply: &mut Reply, trial: &Trial, tests: &[Test; 2]) {
        for test in tests {
            let score = if self.sees_sheet(test.who) {
                format!("{} {}", test.ability, test.score)
            } else {
                test.ability.to_string()
            };
            let die = format!("🎲 {}{}", test.face, if test.forced { " (Forced)" } else { "" });
            reply.say(dotted(
                [self.roller(test.who), Some(score), Some(die), self.test_modifiers(test)]
                    .into_iter()
                    .flatten(),
            ));
        }
        let totals = format!("**{} vs {}**", tests[0].total(), tests[1].total());
        let Some(loser) = trial.failed_test() else {
            reply.tone = Tone::Mixed;
            return reply
                .say(format!("{totals} · **Inconclusive**: the GM narrates, and may bring in a twist."));
        };
        let (won, winner) =
            if loser.who == tests[0].who { (false, tests[1].who) } else { (true, tests[0].who) };
        reply.tone = if won { Tone::Good } else { Tone::Bad };
        if loser.is_forfeit() {
            reply.say(format!("The dying lose any contest of {}.", loser.ability));
        }
        let (result, name) = (
            if won { "Success" } else { "Failure" },
            winner.map(|who| name(self.campaign, who)).unwrap_or_default(),
        );
        reply.say(format!("{totals} · **{result}**: {name} wins, and {} narrates.", self.narrator(winner)));
    }

    /// Why an NPC rolls badly is on its sheet, so the table sees only how much.
    fn modifiers(
        &self,
        who: Option<CharacterId>,
        modifiers: &Modifiers,
        penalties: Penalties,
    ) -> Option<String> {
        let total = modifiers.total();
        let word = if total > 0 { "Bonus +" } else { "Penalty " };
        let unit = if penalties == Penalties::Dice { " to the dice" } else { "" };
        let causes = match modifiers.parts() {
            [] => return None,
            _ if !self.sees_sheet(who) => String::new(),
            [(only, _)] => format!(" from {}", cause(*only)),
            parts => format!(
                " ({})",
                joined(parts.iter().map(|(why, amount)| format!("{amount:+} from {}", cause(*why))), ", ")
            ),
        };
        Some(format!("{word}{total}{unit}{causes}"))
    }

    fn throw(&self, throw: &Throw) -> String {
        let skill = throw.skill.map(|skill| skill.to_string());
        let modifiers = self.modifiers(throw.who, &throw.modifiers, throw.penalties);
        dotted([self.roller(throw.who), skill, Some(faces(throw)), modifiers].into_iter().flatten())
    }

    fn check(&self, reply: &mut Reply, throw: &Throw, difficulty: Difficulty) {
        let what = throw
            .skill
            .map_or_else(|| format!("Check {difficulty}"), |skill| format!("{skill} {difficulty}"));
        reply.say(dotted(self.roller(throw.who).into_iter().chain([what])));
        let (face, number) = (throw.face_needed(difficulty), difficulty.number());
        let face = if face == 6 { "6".to_owned() } else { format!("{face}+") };
        reply.say(format!(
            "{} · needed {number} at {face}, got {}",
            faces(throw),
            throw.successes(difficulty)
        ));
        reply.say_all(self.modifiers(throw.who, &throw.modifiers, throw.penalties));
        let result = throw.outcome(difficulty);
        let (meaning, tone) = match result {
            Outcome::TotalFailure => (": it goes badly wrong.", Tone::Bad),
            Outcome::MinorFailure => (": it does not pass.", Tone::Bad),
            Outcome::SuccessAtACost => (": it passes, with a price to pay.", Tone::Mixed),
            Outcome::MinorSuccess => (": it does the job.", Tone::Good),
            Outcome::TotalSuccess => (": it could not go better.", Tone::Good),
        };
        reply.tone = tone;
        if throw.dice() < number {
            let dice = counted(throw.dice(), "die", "dice");
            reply.say(format!("**{}**: with {dice} it could not pass N{number}.", outcome(result)));
        } else {
            reply.say(format!("**{}**{meaning}", outcome(result)));
        }
        reply.say_all(throw.skill.and_then(|skill| aftermath(skill, result)));
    }

    fn contest(&self, reply: &mut Reply, contest: Contest, throws: &[Throw]) {
        reply.say_all(throws.iter().map(|throw| self.throw(throw)));
        match throws {
            [actor, others @ ..] if others.len() > 1 && contest != Contest::Pot => {
                reply.say(dotted(others.iter().map(|other| {
                    let who = other.who.map(|who| name(self.campaign, who)).unwrap_or_default();
                    format!("**{} vs {}** ({who})", actor.rating(), other.rating())
                })));
            }
            _ => reply.say(format!("**{}**", joined(throws.iter().map(Throw::rating), " vs "))),
        }
    }

    fn straight(&self, reply: &mut Reply, test: &Test) {
        reply.say(dotted(self.roller(test.who).into_iter().chain([format!("{} Test", test.ability)])));
        let how = [(test.entered, " (entered)"), (test.forced, " (Forced)")];
        let how = how.iter().find(|(holds, _)| *holds).map_or("", |(_, how)| how);
        let needed = match test.value() {
            _ if !self.sees_sheet(test.who) => String::new(),
            value @ ..=0 => format!(" · at {value} it could not succeed"),
            value => format!(" · needed {value} or under"),
        };
        reply.say(format!("🎲 {}{how}{needed}", test.face));
        reply.say_all(self.test_modifiers(test));
        if test.succeeds() {
            reply.tone = Tone::Good;
            reply.say(format!("**Success**: {} narrates.", self.narrator(test.who)));
        } else {
            reply.tone = Tone::Bad;
            reply.say("**Failure**: the GM narrates, and complicates things.");
        }
    }

    fn narrator(&self, who: Option<CharacterId>) -> String {
        match who.and_then(|who| self.campaign.get(who).ok()) {
            Some(character) if character.is_npc() => "the GM".to_owned(),
            Some(character) => format!("{}'s player", character.name),
            None => "the player".to_owned(),
        }
    }
}

pub(super) fn plain(reply: &mut Reply, PlainRoll { sum, thrown, entered }: &PlainRoll) {
    let faces = thrown.written(" ", &|Thrown { kept, dropped }, is_factor| {
        let without =
            if dropped.is_empty() { String::new() } else { format!(", dropping {}", joined(dropped, " ")) };
        let faces = format!("{}{without}", joined(kept, " "));
        let stands_alone = matches!(thrown, Sum::Dice(_));
        if !stands_alone && (!dropped.is_empty() || (is_factor && kept.len() > 1)) {
            format!("({faces})")
        } else {
            faces
        }
    });
    reply.say(format!("{sum} · 🎲 {faces}{}", if *entered { " (entered)" } else { "" }));
    reply.say(format!("**Total {}**", thrown.total()));
}

/// For someone with no sheet.
pub fn how_good(audience: Audience, subject: Subject, may_make_a_sheet: bool) -> Reply {
    let mut reply = Reply::to(audience).line(match subject {
        Subject::Skill(skill) => format!("**How many dice do you have in {skill}?**"),
        Subject::Ability(ability) => format!("**What is your {ability}?**"),
    });
    if may_make_a_sheet {
        reply.say("After `/character create` I will know without asking.");
    }
    reply
}

/// `Rolls #4 to #6`.
pub fn numbers(rolls: &[Roll]) -> Option<String> {
    Some(match rolls {
        [] => return None,
        [only] => format!("Roll #{}", only.number),
        [first, .., last] => format!("Rolls #{} to #{}", first.number, last.number),
    })
}
