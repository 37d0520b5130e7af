//! `/roll`.

use super::{
    hidden, macros, preview,
    roll_plan::{self, RollPlan},
};
use crate::{
    campaign::{decision::Stake, hidden::Secrecy},
    commands::{
        deciding::{self, Rolled},
        parse::{
            roll::{Term, Typed},
            subject::Subject,
        },
        prelude::*,
        rolling::{self, RollOptions},
        story::wound,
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
    Roll("roll", Kind::ANYONE.anywhere()) => roll {
        /// Such as locate L3 N2, nose -1 or 2d6+1
        check: Line => preview::complete,
        r#as: Option<Actor>,
        /// Who sees it: only me, me and the GMs, or (blind) only the GMs
        secret: Option<Secrecy>,
        modifier: Option<Modifier>,
        dice: Option<Fewer>,
    }
}

fn roll(table: &mut Table, options: Roll) -> Result {
    let (typed, grip) = (
        macros::parse(table.viewer(), options.check.as_str())?,
        RollOptions::new(&options.modifier, &options.dice),
    );
    let who = roller(table, &typed, &options.r#as)?;
    if who.is_none()
        && let RollPlan::Unrated(subject) = roll_plan::read(table.viewer(), &typed, None, &grip)?
    {
        return Ok(ask_how_good(table, subject, &options));
    }
    let mut reply = make(table, who, &typed, &grip, options.secret.map_or(Occasion::Free, Occasion::Secret))?;
    if typed.entered.is_none() {
        macros::remember(table, &options.check);
        let again = Roll { r#as: who.map(Actor::from), ..options };
        reply.buttons.push(Button::new("Roll again", again).only_for(table.caller.user));
    }
    Ok(reply)
}

/// The character whose sheet the roll is read against, if there is one.
pub fn roller(table: &mut Table, typed: &Typed, named: &Option<Actor>) -> Result<Option<CharacterId>> {
    if table.viewer().actor(named)?.is_none() || typed.words.is_empty() {
        return Ok(None);
    }
    let who = table.identify(named)?;
    deciding::settle_own(table, who)?;
    table.need_awake(who)?;
    Ok(Some(who))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Occasion {
    Free,
    Called { reads_person: bool },
    Secret(Secrecy),
}

/// Rolls for a character who is able to, or with no sheet.
pub fn make(
    table: &mut Table,
    who: Option<CharacterId>,
    typed: &Typed,
    grip: &RollOptions,
    occasion: Occasion,
) -> Result {
    let character = who.map(|who| table.get(who)).transpose()?;
    let reads_cold = occasion == Occasion::Called { reads_person: true }
        && character.is_some_and(|it| it.detective.knacks.has(Knack::ColdRead));
    let mut reading = roll_plan::read(table.viewer(), typed, character, grip)?;
    let mut reply = Reply { quote: typed.comment.as_ref().map(ToString::to_string), ..Reply::public() };
    match (who, &mut reading) {
        (Some(who), RollPlan::Dice(handful, ..))
            if handful.throw.skill.is_some_and(|skill| skill.is_physical()) =>
        {
            table.need_free(who)?
        }
        (Some(who), RollPlan::Test(test, _)) => {
            test.forced = wound::pay_if_dying(table, who, test.ability, &mut reply)?
        }
        _ => {}
    }
    let title =
        format!("a secret roll by {}", who.map_or_else(|| "a player".to_owned(), |who| table.name(who)));
    let mut secret = if let Occasion::Secret(secrecy) = occasion {
        Some(hidden::begin(table, secrecy, title))
    } else {
        None
    };
    let trial = match reading {
        RollPlan::Unrated(_) => return Err(table.viewer().no_character()),
        RollPlan::Plain(terms) => {
            plain(table, &terms, typed, &mut reply);
            None
        }
        RollPlan::Dice(handful, Some(difficulty), grip) => {
            Some(Trial::Check(handful.roll(table, &grip), difficulty))
        }
        RollPlan::Dice(handful, None, grip) => Some(Trial::Rating(handful.roll(table, &grip))),
        RollPlan::Test(test, grip) => Some(Trial::Straight(rolling::roll_test(table, test, &grip))),
    };
    if let Some(mut trial) = trial {
        who.filter(|_| reads_cold).into_iter().for_each(|who| trial.use_knack(who, Knack::ColdRead));
        let can_earn = !table.campaign.settings.strict || matches!(occasion, Occasion::Called { .. });
        let blind = occasion == Occasion::Secret(Secrecy::Blind);
        let hidden = secret.as_mut().map(|(id, roll)| {
            (roll.trial, roll.can_earn) = (Some(trial.clone()), can_earn);
            *id
        });
        Rolled {
            can_earn: can_earn && !blind,
            foregone: blind,
            hidden,
            ..Rolled::new(trial, Stake::Nothing)
        }
        .resolve(table, &mut reply)?;
    }
    let Some(secret) = secret else { return Ok(reply) };
    let (secrecy, name) = (
        secret.1.secrecy,
        who.map_or_else(|| mention(table.caller.user), |who| format!("**{}**", table.name(who))),
    );
    let notice = Reply::public()
        .line(format!("{name} rolls in secret, for the GM."))
        .button(hidden::keep(table, secret, &reply));
    // The reply is private even when it shows nothing, because Discord shows a public command's options.
    table.later.extend((secrecy != Secrecy::Me).then_some(notice));
    let own = Reply::to(Audience::User(table.caller.user));
    Ok(if secrecy == Secrecy::Blind {
        own.line("Rolled blind. Only a GM can see the result.")
    } else {
        Reply { audience: own.audience, ..reply }
    })
}

fn ask_how_good(table: &Table, subject: Subject, options: &Roll) -> Reply {
    let (question, most) = match subject {
        Subject::Skill(skill) => (format!("How many dice do you have in {skill}?"), 6),
        Subject::Ability(ability) => (format!("What is your {ability}?"), *SCORES.end() as i32),
    };
    let mut reply = table.private().line(format!("**{question}**"));
    if table.viewer().is_admitted() {
        reply.say("After `/character create` I will know without asking.");
    }
    for level in 1..=most {
        let invocation = Roll { dice: Some(Fewer(Count(level))), ..options.clone() };
        reply.buttons.push(Button::new(level.to_string(), invocation).one_of(0));
    }
    reply
}

fn plain(table: &mut Table, terms: &[Term], typed: &Typed, reply: &mut Reply) {
    table.rolled = true;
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
    reply.say(format!(
        "{} · 🎲 {}{entered}",
        roll_plan::terms(terms),
        shown.join(" ").trim_start_matches("+ ")
    ));
    reply.say(format!("**Total {total}**"));
}
