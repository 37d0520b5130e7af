//! This module shows a roll: the faces, what was needed, the modifiers and the outcome.

pub mod dice_proof;
pub mod macros;
pub mod odds;
pub mod pending;
mod plain;
pub mod secret;

use super::name;
use crate::{
    campaign::archive::NumberedRoll,
    card::{BlockKind, Die, dice},
    rules::{
        detective::{
            check::{Difficulty, Outcome},
            skill::Skill,
            throw::{Help, PenaltyMode, Throw},
        },
        dice::Face,
        modifiers::{Cause, Modifiers},
        roll::{Contest, Roll},
        story::test::Test,
        subject::Subject,
    },
    text::{bracketed, capitalized},
    views::prelude::*,
};

/// A roll of more dice than this is shown as digits, because each die's emoji uses about 30
/// characters of a message's limit.
const MOST_DRAWN: usize = 20;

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

/// Adds a roll to the reply. `user` is named as the roller if no character made the roll.
pub fn show(reply: &mut Reply, campaign: &Campaign, roll: &Roll, user: Option<UserId>) {
    let view = RollView {
        campaign,
        audience: reply.audience,
        user,
    };
    reply.facts.shows_a_roll = true;
    match roll {
        Roll::Check(throw, difficulty) | Roll::Tally(throw, difficulty) => {
            view.check(reply, throw, *difficulty)
        }
        Roll::Rating(throw) => {
            add_caption(
                reply,
                dotted(
                    view.roller(throw.who)
                        .into_iter()
                        .chain(throw.skill.map(|it| it.to_line())),
                ),
            );
            reply.headline(format!("Rating {}", throw.rating()));
            add_dice(reply, faces(throw, 1));
            view.modifiers(throw.who, &throw.modifiers, throw.penalties)
                .into_iter()
                .for_each(|it| reply.small(it));
        }
        Roll::Contest(contest, throws) => view.contest(reply, roll, *contest, throws),
        Roll::Straight(test) => view.straight(reply, test),
        Roll::Versus { tests, .. } => view.versus(reply, roll, tests),
    }
    for skill in roll
        .throws()
        .iter()
        .filter(|throw| throw.is_forfeit())
        .filter_map(|throw| throw.skill)
    {
        reply.say(format!("The dying lose any contest of {skill}."));
    }
    for throw in roll
        .throws()
        .iter()
        .filter(|throw| view.sees_sheet(throw.who))
    {
        let roller = throw.who.and_then(|who| campaign.get(who).ok());
        let outcome = roll
            .difficulty()
            .map(|difficulty| throw.outcome(difficulty));
        roller
            .and_then(|it| super::detective::knack::reminder(&it.detective, throw, outcome))
            .into_iter()
            .for_each(|it| reply.small(it));
    }
}

/// Adds a check to the reply's last line of small print.
fn briefly(reply: &mut Reply, campaign: &Campaign, throw: &Throw, difficulty: Difficulty) {
    let view = RollView {
        campaign,
        audience: reply.audience,
        user: None,
    };
    let faces = throw.faces.iter().take(MOST_DRAWN);
    let result = match throw.outcome(difficulty) {
        Outcome::SuccessAtACost => "success at a cost (slow)",
        other => outcome(other),
    };
    let result = format!(
        "{} {difficulty} 🎲 {}: {result}",
        joined(throw.skill, ""),
        joined(faces, " ")
    );
    reply.journal(small(&result));
    reply.card.footer.push(result);
    reply
        .card
        .footer
        .extend(view.modifiers(throw.who, &throw.modifiers, throw.penalties));
    reply.facts.shows_a_roll = true;
    reply.facts.roll_is_small_print = true;
}

/// Adds the line that says who rolled what. The line is small print on screen, and ordinary text in
/// the journal.
fn add_caption(reply: &mut Reply, line: impl ToLine) {
    reply.show_small(line.to_line());
    reply.journal(line);
}

/// Adds the line that shows the dice. The line is ordinary text on screen, and small print in the
/// journal.
fn add_dice(reply: &mut Reply, line: impl ToLine) {
    reply.journal(small(line.to_line()));
    reply.show(line);
}

/// Draws a throw's dice, with notes on anything that changed them. A die that shows `needed` or
/// more is drawn as a hit.
pub fn faces(throw: &Throw, needed: u32) -> Line {
    let help = throw.help.map(|help| match help {
        Help::DetectiveDie(was) => format!("a Detective Die turned a {was} into a 6"),
        Help::Forced => "Forced".to_owned(),
    });
    let notes = bracketed(
        [
            throw.entered.then(|| "entered".to_owned()),
            throw.knack.map(|it| format!("with {it}")),
            help,
        ]
        .into_iter()
        .flatten(),
        "; ",
    );
    let is_helped = matches!(throw.help, Some(Help::DetectiveDie(_)));
    let turned = throw
        .faces
        .iter()
        .rposition(|face| is_helped && face.pips() == 6);
    let die = |(at, face): (usize, &Face)| match face.pips() {
        _ if Some(at) == turned => Die::Detective,
        pips if pips >= needed => Die::Hit(pips),
        pips => Die::Miss(pips),
    };
    if throw.faces.len() > MOST_DRAWN {
        return text!("{}{}{}", dice([]), joined(throw.faces.iter(), " "), notes);
    }
    text!("{}{}", dice(throw.faces.iter().enumerate().map(die)), notes)
}

/// Returns what an outcome means in play, for the few skills whose rules define that.
fn skill_effect(skill: Skill, outcome: Outcome) -> Option<String> {
    Some(match (skill, outcome) {
        (Skill::Hide, _) => outcome
            .to_find()
            .map_or("A seeker needs no roll to find them.".to_owned(), |it| {
                format!("A seeker needs {it} to find them.")
            }),
        (Skill::Lie, _) if outcome < Outcome::MinorSuccess => {
            "The listener may not look at them the same way again.".to_owned()
        }
        (Skill::Shoot, Outcome::MinorSuccess) => "It grazes.".to_owned(),
        (Skill::Shoot, Outcome::TotalSuccess) => {
            "It can take a leg, the gun hand or the head.".to_owned()
        }
        _ => return None,
    })
}

struct RollView<'a> {
    campaign: &'a Campaign,
    audience: Audience,
    user: Option<UserId>,
}

impl RollView<'_> {
    fn roller(&self, who: Option<CharacterId>) -> Option<Line> {
        who.map(|who| text!("**{}**", name(self.campaign, who)))
            .or(self.user.map(mention))
    }

    fn is_npc(&self, who: Option<CharacterId>) -> bool {
        who.is_some_and(|who| self.campaign.get(who).is_ok_and(Character::is_npc))
    }

    /// Converts the roller's tone to the players' point of view, which the card's colour follows. A
    /// good result for an NPC is a bad result for the players.
    fn players_tone(&self, who: Option<CharacterId>, theirs: Tone) -> Tone {
        match theirs {
            Tone::Best if self.is_npc(who) => Tone::Worst,
            Tone::Good if self.is_npc(who) => Tone::Bad,
            Tone::Bad if self.is_npc(who) => Tone::Good,
            Tone::Worst if self.is_npc(who) => Tone::Best,
            tone => tone,
        }
    }

    /// Returns the tone of a contest, which is mixed if both sides are NPCs or neither is.
    fn contest_tone(&self, winner: Option<CharacterId>, loser: Option<CharacterId>) -> Tone {
        if self.is_npc(winner) == self.is_npc(loser) {
            Tone::Mixed
        } else {
            self.players_tone(winner, Tone::Good)
        }
    }

    fn sees_sheet(&self, who: Option<CharacterId>) -> bool {
        who.and_then(|who| self.campaign.get(who).ok())
            .is_none_or(|it| self.audience.may_see(Secret::Sheet(it)))
    }

    fn test_modifiers(&self, test: &Test) -> Option<String> {
        self.modifiers(test.who, &test.modifiers, PenaltyMode::Faces)
    }

    fn versus(&self, reply: &mut Reply, roll: &Roll, tests: &[Test; 2]) {
        for test in tests {
            let score = if self.sees_sheet(test.who) {
                format!("{} {}", test.ability, test.score)
            } else {
                test.ability.to_string()
            };
            let die = text!(
                "{}{}",
                dice([Die::Hit(test.face.pips())]),
                if test.forced { " (Forced)" } else { "" }
            );
            add_dice(
                reply,
                dotted(
                    [
                        self.roller(test.who),
                        Some(score.to_line()),
                        Some(die),
                        self.test_modifiers(test).map(|it| it.to_line()),
                    ]
                    .into_iter()
                    .flatten(),
                ),
            );
        }
        let totals = format!("{} vs {}", tests[0].total(), tests[1].total());
        let Some(loser) = roll.failed_test() else {
            reply.card.tone = Tone::Mixed;
            reply.headline(format!("{totals} · Inconclusive"));
            return reply.show(if self.campaign.rights.is_open_table() {
                "Neither gets their way, and something else happens."
            } else {
                "The GM narrates, and may bring in a twist."
            });
        };
        let (result, first, winner) = if roll.verdict().passes() {
            ("Success", true, &tests[0])
        } else {
            ("Failure", false, &tests[1])
        };
        let name = self.side(
            winner.who,
            Some(winner.ability).filter(|&it| it != loser.ability),
            first,
        );
        let winner = winner.who;
        reply.card.tone = self.contest_tone(winner, loser.who);
        reply.headline(format!("{totals} · {result}: {name} wins"));
        if loser.is_forfeit() {
            reply.say(format!("The dying lose any contest of {}.", loser.ability));
        }
        if winner.is_some() {
            reply.show(format!("{} narrates.", capitalized(&self.narrator(winner))));
        }
    }

    /// Names one side of a contest: by its character, by what only it rolled, or by its place.
    fn side(
        &self,
        who: Option<CharacterId>,
        rolled: Option<impl ToString>,
        is_first: bool,
    ) -> String {
        let name = who
            .map(|who| name(self.campaign, who))
            .or(rolled.map(|it| it.to_string()));
        name.unwrap_or(if is_first { "the first" } else { "the second" }.to_owned())
    }

    /// Describes a roll's modifiers, or returns `None` if there are none. An audience that may not
    /// see the roller's sheet is shown the total without the causes.
    fn modifiers(
        &self,
        who: Option<CharacterId>,
        modifiers: &Modifiers,
        penalties: PenaltyMode,
    ) -> Option<String> {
        let total = modifiers.total();
        let word = if total > 0 { "Bonus +" } else { "Penalty " };
        let unit = if penalties == PenaltyMode::Dice {
            " to the dice"
        } else {
            ""
        };
        let causes = match modifiers.parts() {
            [] => return None,
            _ if !self.sees_sheet(who) => String::new(),
            [(only, _)] => format!(" from {}", cause(*only)),
            parts => format!(
                " ({})",
                joined(
                    parts
                        .iter()
                        .map(|(why, amount)| format!("{amount:+} from {}", cause(*why))),
                    ", "
                )
            ),
        };
        Some(format!("{word}{total}{unit}{causes}"))
    }

    fn check(&self, reply: &mut Reply, throw: &Throw, difficulty: Difficulty) {
        let what = throw.skill.map_or_else(
            || format!("Check {difficulty}"),
            |skill| format!("{skill} {difficulty}"),
        );
        add_caption(
            reply,
            dotted(self.roller(throw.who).into_iter().chain([what.to_line()])),
        );
        let result = throw.outcome(difficulty);
        let (size, tone) = match result {
            Outcome::TotalFailure => (BlockKind::LargeHeadline, Tone::Worst),
            Outcome::MinorFailure => (BlockKind::Headline, Tone::Bad),
            Outcome::SuccessAtACost => (BlockKind::Headline, Tone::Mixed),
            Outcome::MinorSuccess => (BlockKind::Headline, Tone::Good),
            Outcome::TotalSuccess => (BlockKind::LargeHeadline, Tone::Best),
        };
        reply.card.tone = self.players_tone(throw.who, tone);
        reply.say(size.of(outcome(result)));
        let face = throw.face_needed(difficulty);
        let number = difficulty.number();
        let or_more = if face == 6 { "" } else { "+" };
        add_dice(
            reply,
            text!(
                "{} · needed {} at {}{}, got {}",
                faces(throw, face),
                number,
                face,
                or_more,
                throw.successes(difficulty)
            ),
        );
        if throw.dice() < number {
            reply.show(format!(
                "With {} it could not pass N{number}.",
                counted(throw.dice(), "die", "dice")
            ));
        }
        throw
            .skill
            .and_then(|skill| skill_effect(skill, result))
            .into_iter()
            .for_each(|it| reply.show(it));
        self.modifiers(throw.who, &throw.modifiers, throw.penalties)
            .into_iter()
            .for_each(|it| reply.small(it));
    }

    fn contest(&self, reply: &mut Reply, roll: &Roll, contest: Contest, throws: &[Throw]) {
        let [actor, others @ ..] = throws else { return };
        let who = |throw: &Throw| {
            capitalized(
                &self.side(
                    throw.who,
                    throw
                        .skill
                        .filter(|_| others.iter().all(|it| it.skill != actor.skill)),
                    std::ptr::eq(throw, actor),
                ),
            )
        };
        if matches!(contest, Contest::Bluff | Contest::Opposed) {
            reply.journal(joined(
                throws.iter().map(|it| text!("**{}**", who(it))),
                " against ",
            ));
        }
        for throw in throws {
            let skill = joined(throw.skill, "");
            let modifiers = self.modifiers(throw.who, &throw.modifiers, throw.penalties);
            let unnamed =
                Some(skill.to_line()).filter(|_| !skill.is_empty() && skill != who(throw));
            reply.show(dotted(
                [who(throw).to_line()]
                    .into_iter()
                    .chain(unnamed)
                    .chain([faces(throw, 1)]),
            ));
            reply.journal(small(text!("{} {}", skill, faces(throw, 1))));
            modifiers.into_iter().for_each(|it| reply.small(it));
        }
        if others.len() > 1 && contest != Contest::Pot {
            return reply.headline(dotted(
                others
                    .iter()
                    .map(|it| format!("{} vs {} ({})", actor.rating(), it.rating(), who(it))),
            ));
        }
        let totals = joined(throws.iter().map(Throw::rating), " vs ");
        let best = throws.iter().map(Throw::rating).max();
        let (best, rest): (Vec<&Throw>, Vec<&Throw>) =
            throws.iter().partition(|it| Some(it.rating()) == best);
        let (winner, loser) = match (contest, roll.verdict().passes(), best.as_slice()) {
            // A tie is a win for whoever does not have to beat the other.
            (Contest::Blow | Contest::Bluff, true, _) => (Some(actor), others.first()),
            (Contest::Blow | Contest::Bluff, false, _) => (others.first(), Some(actor)),
            (.., [only]) => (Some(*only), rest.first().copied()),
            _ => (None, None),
        };
        reply.card.tone = winner.zip(loser).map_or(Tone::Mixed, |(winner, loser)| {
            self.contest_tone(winner.who, loser.who)
        });
        reply.show(headline(text!(
            "{} · {}",
            totals,
            winner.map_or("A tie".to_owned(), |it| format!("{} wins", who(it)))
        )));
        reply.journal(headline(totals));
        if contest == Contest::Bluff {
            reply.say(if winner.is_some_and(|it| it.skill == Some(Skill::Lie)) {
                text!("**The story holds**: nothing gives a lie away.")
            } else {
                text!("**Seen through**: if it is a lie, it shows.")
            });
        }
    }

    fn straight(&self, reply: &mut Reply, test: &Test) {
        add_caption(
            reply,
            dotted(
                self.roller(test.who)
                    .into_iter()
                    .chain([text!("{} Test", test.ability)]),
            ),
        );
        let (result, die, tone, then) = if test.succeeds() {
            let narrates = format!("{} narrates.", capitalized(&self.narrator(test.who)));
            ("Success", Die::Hit(test.face.pips()), Tone::Good, narrates)
        } else {
            (
                "Failure",
                Die::Miss(test.face.pips()),
                Tone::Bad,
                if self.campaign.rights.is_open_table() {
                    "Things get complicated."
                } else {
                    "The GM narrates, and complicates things."
                }
                .to_owned(),
            )
        };
        reply.card.tone = self.players_tone(test.who, tone);
        reply.headline(result);
        let how = [(test.entered, " (entered)"), (test.forced, " (Forced)")];
        let how = how
            .iter()
            .find(|(holds, _)| *holds)
            .map_or("", |(_, how)| how);
        let needed = match test.value() {
            _ if !self.sees_sheet(test.who) => String::new(),
            value @ ..=0 => format!(" · at {value} it could not succeed"),
            value => format!(" · needed {value} or under"),
        };
        add_dice(reply, text!("{}{}{}", dice([die]), how, needed));
        reply.show(then);
        self.test_modifiers(test)
            .into_iter()
            .for_each(|it| reply.small(it));
    }

    fn narrator(&self, who: Option<CharacterId>) -> String {
        match who.and_then(|who| self.campaign.get(who).ok()) {
            Some(character) if character.is_npc() && self.campaign.rights.is_open_table() => {
                "the table".to_owned()
            }
            Some(character) if character.is_npc() => "the GM".to_owned(),
            Some(character) => format!("{}'s player", character.name),
            None => "the player".to_owned(),
        }
    }
}

/// Asks a player who has no sheet for their level in the skill or ability that they are rolling.
pub fn ask_level(audience: Audience, subject: Subject, may_make_a_sheet: bool) -> Reply {
    let mut reply = Reply::to(audience).headed(match subject {
        Subject::Skill(skill) => format!("How many dice do you have in {skill}?"),
        Subject::Ability(ability) => format!("What is your {ability}?"),
    });
    if may_make_a_sheet {
        reply.small(text!(
            "I will remember. `/character create` makes a whole sheet."
        ));
    }
    reply
}

/// Returns a label such as `Rolls #4 to #6`, or `None` if there are no rolls.
pub fn numbers(rolls: &[NumberedRoll]) -> Option<String> {
    Some(match rolls {
        [] => return None,
        [only] => format!("Roll #{}", only.number),
        [first, .., last] => format!("Rolls #{} to #{}", first.number, last.number),
    })
}
