//! `/roll`.

use super::reading::{self, Reading};
use crate::{
    campaign::decision::Stake,
    commands::{
        deciding::{self, Rolled},
        prelude::*,
        read::roll::{self, Subject, Term, Typed},
        rolling::{self, Grip},
    },
    rules::{detective::knack::Knack, story::ability::SCORES, trial::Trial},
};

command! {
    /// Roll a check, a Rating, a Straight Test or plain dice
    ///
    /// `locate L3 N2` is a check: it needs 2 dice at 3 or more. `locate 3/2` and `l3n2 loc` are the same.
    ///
    /// `locate` alone takes the campaign's difficulty, and `observe rating` adds the dice up.
    ///
    /// Add `2d` to roll fewer dice, `-1` for a penalty, `[3 5 1]` for dice rolled on a real table, or `# a remark`.
    ///
    /// `4d L3 N2` needs no sheet. `nose -1` and `search for clues` are Straight Tests. `2d6+1` and `d20` are plain dice.
    Roll("roll", Kind::ANYONE) => roll {
        /// Such as locate L3 N2, nose -1 or 2d6+1
        check: Line => reading::complete,
        r#as: Option<Actor>,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
    }
}

fn roll(table: &mut Table, options: Roll) -> Result {
    let typed = roll::parse(options.check.as_str())?;
    let mut who = None;
    if table.asker().actor(&options.r#as)?.is_some() && !typed.words.is_empty() {
        let roller = table.identify(&options.r#as)?;
        deciding::settle_own(table, roller)?;
        table.need_awake(roller)?;
        who = Some(roller);
    }
    let grip = Grip::new(&options.modifier, &options.dice);
    if who.is_none()
        && let Reading::Unrated(subject) = reading::read(table.asker(), &typed, None, &grip)?
    {
        return Ok(ask_how_good(table, subject, &options));
    }
    make(table, who, &typed, &grip, Occasion::Free)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Free,
    Called { reads_person: bool },
}

/// Rolls for a character who is able to, or with no sheet.
pub fn make(
    table: &mut Table,
    who: Option<CharacterId>,
    typed: &Typed,
    grip: &Grip,
    occasion: Occasion,
) -> Result {
    let character = who.map(|who| table.get(who)).transpose()?;
    let reads_cold = occasion == Occasion::Called { reads_person: true }
        && character.is_some_and(|it| it.detective.knacks.has(Knack::ColdRead));
    let reading = reading::read(table.asker(), typed, character, grip)?;
    if let (Some(who), Reading::Dice(handful, ..)) = (who, &reading)
        && handful.throw.skill.is_some_and(|skill| skill.is_physical())
    {
        table.need_free(who)?;
    }
    let mut reply = Reply { quote: typed.comment.as_ref().map(ToString::to_string), ..Reply::public() };
    let mut trial = match reading {
        Reading::Unrated(_) => return Err(table.asker().no_character()),
        Reading::Plain(terms) => return Ok(plain(table, &terms, typed, reply)),
        Reading::Dice(handful, Some(difficulty), grip) => {
            Trial::Check(handful.roll(table, &grip), difficulty)
        }
        Reading::Dice(handful, None, grip) => Trial::Rating(handful.roll(table, &grip)),
        Reading::Test(test, grip) => Trial::Straight(rolling::roll_test(table, test, &grip)),
    };
    if let Some(who) = who.filter(|_| reads_cold) {
        trial.use_knack(who, Knack::ColdRead);
    }
    let can_earn = !table.campaign.settings.strict || occasion != Occasion::Free;
    Rolled { can_earn, ..Rolled::new(trial, Stake::Nothing) }.resolve(table, &mut reply)?;
    Ok(reply)
}

fn ask_how_good(table: &Table, subject: Subject, options: &Roll) -> Reply {
    let (question, most) = match subject {
        Subject::Skill(skill) => (format!("How many dice do you have in {skill}?"), 6),
        Subject::Ability(ability) => (format!("What is your {ability}?"), *SCORES.end() as i32),
    };
    let mut reply = table.private().line(format!("**{question}**"));
    if table.asker().is_admitted() {
        reply.say("After `/character create` I will know without asking.");
    }
    for level in 1..=most {
        let call = Roll { dice: Some(Fewer(Count(level))), ..options.clone() };
        reply.buttons.push(Button::new(level.to_string(), call).one_of(0));
    }
    reply
}

fn plain(table: &mut Table, terms: &[Term], typed: &Typed, reply: Reply) -> Reply {
    let mut entered = typed.entered.clone().map(Vec::into_iter);
    let (mut total, mut shown) = (0, Vec::new());
    for term in terms {
        let faces = match (term.sides, &mut entered) {
            (None, _) => vec![term.count],
            (Some(_), Some(entered)) => entered.take(term.count as usize).collect(),
            (Some(sides), None) => table.dice.roll(term.count, sides),
        };
        let sum: i64 = faces.iter().copied().map(i64::from).sum();
        total += if term.subtracted { -sum } else { sum };
        shown.push(format!("{} {}", if term.subtracted { '-' } else { '+' }, joined(faces, " ")));
    }
    let entered = if entered.is_some() { " (entered)" } else { "" };
    let faces = shown.join(" ");
    reply
        .line(format!("{} · 🎲 {}{entered}", reading::terms(terms), faces.trim_start_matches("+ ")))
        .line(format!("**Total {total}**"))
}
