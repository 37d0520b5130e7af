//! `/odds`.

use super::{
    macros, preview,
    roll_plan::{self, RollPlan},
};
use crate::{
    campaign::secrets::Secret,
    commands::{
        parse::{
            roll::{Term, Typed},
            subject::Subject,
        },
        prelude::*,
        rolling::{self, Handful, RollOptions},
        story::versus,
    },
    rules::{
        detective::{
            attack::{self, Fighter, Means},
            check::Difficulty,
            skill::Skill,
        },
        odds::{self, Spread},
    },
};

/// Rows in the table by dice rolled.
const MOST_ROWS: u32 = 8;

fn percent(chance: f64) -> String {
    match chance * 100.0 {
        percent if percent > 0.0 && percent < 0.05 => "under 0.1%".to_owned(),
        percent if (99.95..100.0 - 1e-9).contains(&percent) => "over 99.9%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}

command! {
    /// See the exact chances of a roll or a contest
    ///
    /// It takes whatever `/roll` takes, and contests such as `strike vs Vera` or `seduction vs Vera`. Odds against an NPC are for GMs.
    Odds("odds", Kind::ANYONE.reads().anywhere()) => show {
        /// Such as locate L3 N2, or strike vs Vera
        check: Line => preview::complete,
        r#as: Option<Actor>,
        modifier: Option<Modifier>,
    }
}

fn show(table: &mut Table, Odds { check, r#as, modifier }: Odds) -> Result {
    let (viewer, grip, mut reply) = (table.viewer(), RollOptions::new(&modifier, &None), table.private());
    let me = viewer.actor(&r#as)?;
    let words: Vec<&str> = check.as_str().split(' ').collect();
    let is_versus = |word: &&str| versus::VERSUS_WORDS.contains(&word.to_lowercase().as_str());
    let against = words
        .iter()
        .rposition(is_versus)
        .map(|at| (words[..at].join(" "), Name::clipped(&words[at + 1..].join(" "))));
    let opponent =
        against.as_ref().map(|(_, name)| viewer.need_seat().and_then(|()| viewer.find(name))).transpose()?;
    for character in me.into_iter().chain(opponent) {
        if !reply.audience.may_see(Secret::Sheet(character)) {
            refuse!(
                "Those odds would give away what only a GM knows of {}. Ask for your own, such as `/odds strike`.",
                character.name
            );
        }
    }
    if let Some(((what, _), opponent)) = against.zip(opponent) {
        contest(table, &what, me.ok_or_else(|| viewer.no_character())?, opponent, &grip, &mut reply)?;
        return Ok(reply);
    }
    let typed = macros::parse(viewer, check.as_str())?;
    match roll_plan::read(viewer, &typed, me, &grip)? {
        RollPlan::Dice(handful, Some(difficulty), _) => self::check(&mut reply, &handful, difficulty),
        RollPlan::Dice(handful, None, _) => rating(&mut reply, &handful),
        RollPlan::Plain(terms) => plain(&mut reply, &terms),
        RollPlan::Test(test, _) => {
            let chance = odds::of_straight_test(test.value());
            reply.say(format!(
                "**{} Test** · {} or under · **{}** to pass",
                test.ability,
                test.value(),
                percent(chance)
            ));
            reply.say(format!(
                "With Force the Issue to fall back on: {}",
                percent(1.0 - (1.0 - chance).powi(2))
            ));
        }
        RollPlan::Unrated(subject) => {
            reply.say(format!("**{subject}** · you have no sheet, so by how good you are:"));
            for level in 1..=6 {
                reply.lines.extend(
                    match roll_plan::read(viewer, &Typed { dice: Some(level), ..typed.clone() }, None, &grip)?
                    {
                        RollPlan::Dice(Handful { throw, dice }, Some(it), _) => Some(format!(
                            "{level}: {}",
                            percent(odds::of_passing(dice, throw.face_needed(it), it.number()))
                        )),
                        RollPlan::Dice(Handful { throw, dice }, None, _) => Some(format!(
                            "{level}: {:.1} on average",
                            mean(&odds::of_rating(dice, throw.shift(), false))
                        )),
                        RollPlan::Test(test, _) => {
                            Some(format!("{level}: {}", percent(odds::of_straight_test(test.value()))))
                        }
                        _ => None,
                    },
                );
            }
        }
    }
    Ok(reply)
}

fn heading(Handful { throw, dice }: &Handful, what: impl std::fmt::Display) -> String {
    let skill = throw.skill.map(|skill| format!("{skill} ")).unwrap_or_default();
    let modifier =
        Some(throw.modifiers.total()).filter(|&total| total != 0).map(|total| format!("at {total:+}"));
    dotted([format!("**{skill}{what}**"), counted(*dice, "die", "dice")].into_iter().chain(modifier))
}

fn check(reply: &mut Reply, handful: &Handful, difficulty: Difficulty) {
    let chances = |dice, helped| {
        odds::of_outcomes(dice, handful.throw.face_needed(difficulty), difficulty.number(), helped)
    };
    let [alone, helped] = [false, true].map(|helped| chances(handful.dice, helped));
    reply.say(format!(
        "{} · **{}** to pass, or {} with a Detective Die",
        heading(handful, difficulty),
        percent(odds::passing(&alone)),
        percent(odds::passing(&helped))
    ));
    let outcomes: std::collections::BTreeSet<_> = alone.keys().chain(helped.keys()).collect();
    let row = |outcome| {
        let [alone, helped] =
            [&alone, &helped].map(|chances| percent(chances.get(outcome).copied().unwrap_or(0.0)));
        format!("{}: {alone} ({helped})", views::roll::outcome(*outcome))
    };
    reply.field("Each outcome (with a Detective Die)", joined(outcomes.into_iter().rev().map(row), "\n"));
    let row = |dice| {
        let (chances, best) = (chances(dice, false), crate::rules::detective::check::Outcome::TotalSuccess);
        format!(
            "{}: {} to pass, {} with every die",
            counted(dice, "die", "dice"),
            percent(odds::passing(&chances)),
            percent(chances.get(&best).copied().unwrap_or(0.0))
        )
    };
    reply.field(
        "By dice rolled",
        joined((handful.dice.saturating_sub(MOST_ROWS) + 1..=handful.dice).map(row), "\n"),
    );
}

fn mean(spread: &Spread) -> f64 {
    spread.iter().map(|(&total, chance)| total as f64 * chance).sum()
}

fn rating(reply: &mut Reply, handful: &Handful) {
    let [alone, helped] =
        [false, true].map(|helped| odds::of_rating(handful.dice, handful.throw.shift(), helped));
    reply.say(format!(
        "{} · **{:.1}** on average, or {:.1} with a Detective Die",
        heading(handful, "Rating"),
        mean(&alone),
        mean(&helped)
    ));
    let at_least = |total: &i64| {
        format!("{total} or more: {}", percent(alone.range(total..).map(|(_, chance)| chance).sum()))
    };
    reply
        .lines
        .extend(alone.keys().skip(1).step_by(alone.len().div_ceil(MOST_ROWS as usize).max(1)).map(at_least));
}

fn plain(reply: &mut Reply, terms: &[Term]) {
    let ends = |term: &Term| {
        let (low, high) = (i64::from(term.count), i64::from(term.count) * i64::from(term.sides.unwrap_or(1)));
        if term.subtracted { (-high, -low) } else { (low, high) }
    };
    let (low, high) = terms.iter().map(ends).fold((0, 0), |sum, term| (sum.0 + term.0, sum.1 + term.1));
    reply.say(format!(
        "**{}** · {low} to {high}, and {:.1} on average",
        roll_plan::terms(terms),
        (low + high) as f64 / 2.0
    ));
}

fn contest(
    table: &Table,
    what: &str,
    me: &Character,
    them: &Character,
    grip: &RollOptions,
    reply: &mut Reply,
) -> Result<()> {
    let (viewer, campaign) = (table.viewer(), &*table.campaign);
    let typed = macros::parse(viewer, what).unwrap_or_default();
    let grip = RollOptions { modifier: grip.modifier + typed.modifier, fewer: typed.dice, entered: None };
    let results = |[win, tie, loss]: [f64; 3]| {
        format!("**{}** to win, {} to tie, {} to lose", percent(win), percent(tie), percent(loss))
    };
    let skill = match Subject::find(&typed.words, campaign.settings.rules) {
        Ok(Subject::Skill(skill)) if campaign.settings.rules.plays(Game::Detective) => skill,
        _ => {
            viewer.need_game(Game::Story, "A Versus Test")?;
            let (mine, theirs) = versus::abilities(if typed.words.is_empty() { what } else { &typed.words })?;
            let (actor, other) =
                (rolling::test_of(me, mine, &grip), rolling::test_of(them, theirs, &RollOptions::default()));
            let chances = if other.is_forfeit() {
                [1.0, 0.0, 0.0]
            } else {
                odds::of_contest(&odds::of_versus_total(actor.value()), &odds::of_versus_total(other.value()))
            };
            reply.say(format!(
                "**{}**'s {mine} at {} against **{}**'s {theirs} at {}",
                me.name,
                actor.value(),
                them.name,
                other.value()
            ));
            reply.say(results(chances));
            return Ok(());
        }
    };
    let taker = table.place().standoff.as_ref().and_then(|it| it.taker());
    let fighter = |character| Fighter { character, has_hostage: taker == Some(character.id) };
    let full = |it: &Character, skill| (skill, it.detective.dice(skill));
    let (mine, theirs) = match skill {
        Skill::Strike | Skill::Shoot | Skill::CoverAndShoot => {
            let plan = attack::plan(
                if skill == Skill::Strike { Means::Strike } else { Means::Shoot },
                fighter(me),
                fighter(them),
                false,
            );
            match plan.defender {
                Some(defence) => {
                    ((plan.attacker.skill, plan.attacker.level(me)), (defence.skill, defence.level(them)))
                }
                None if skill == Skill::CoverAndShoot => (full(me, skill), full(them, skill)),
                None => refuse!(
                    "{} would not roll against that as things stand. Ask `/odds {}` for the check.",
                    them.name,
                    skill.name().to_lowercase()
                ),
            }
        }
        Skill::Block => (full(me, skill), full(them, Skill::Strike)),
        Skill::Chase => (full(me, skill), full(them, Skill::Flee)),
        Skill::Flee => (full(me, skill), full(them, Skill::Chase)),
        _ => (full(me, skill), full(them, skill)),
    };
    let mine = Handful::at_level(campaign, me, mine.0, mine.1, &grip, reply.audience)?;
    let theirs =
        Handful::at_level(campaign, them, theirs.0, theirs.1, &RollOptions::default(), reply.audience)?;
    let chances = |helped| {
        odds::of_contest(
            &odds::of_rating(mine.dice, mine.throw.shift(), helped),
            &odds::of_rating(theirs.dice, theirs.throw.shift(), false),
        )
    };
    reply.say(format!("{}: {}", me.name, heading(&mine, "Rating")));
    reply.say(format!("{}: {}", them.name, heading(&theirs, "Rating")));
    reply.say(results(chances(false)));
    reply.say(format!("With a Detective Die: {} to win", percent(chances(true)[0])));
    Ok(())
}
