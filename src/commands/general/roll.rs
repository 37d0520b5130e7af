//! `/roll`.

use super::macros::remember;
use crate::{
    campaign::hidden::Secrecy,
    referee::free_roll::{FreeRoll, RollOccasion, RollPlan},
    rules::{story::ability::SCORES, subject::Subject},
    table::{
        parse::{macros, roll::Typed},
        prelude::*,
        preview,
    },
};

command! {
    /// Roll a check, a Rating, a Straight Test or plain dice
    ///
    /// `locate L3 N2` is a check: it needs 2 dice at 3 or more. `locate 3/2` and `l3n2 loc` are the same.
    ///
    /// `locate` alone takes the campaign's difficulty, and `observe rating` adds the dice up.
    ///
    /// Add `2d` or `-1d` to roll fewer dice, `-1` for a penalty, `[3 5 1]` for dice rolled on a real table, or `# a remark`.
    ///
    /// `4d L3 N2` needs no sheet. `nose -1` and `search for clues` are Straight Tests. `2d6+1`, `(d20+2)*3` and `4d6kh3` are plain dice.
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
    let (typed, user) = (macros::parse(table.viewer(), options.check.as_str())?, table.caller.user);
    let occasion = options.secret.map_or(RollOccasion::Free, RollOccasion::Secret);
    let extra = RollOptions::new(&options.modifier, &options.dice);
    let roll = settle_and_plan(table, &typed, &options.r#as, &extra, occasion)?;
    if let RollPlan::Unrated(subject) = roll.plan {
        return ask_how_good(table, subject, &options);
    }
    let r#as = roll.who.map(Actor::from);
    table.play(|referee| referee.roll(roll))?;
    if typed.entered.is_some() {
        return Ok(());
    }
    remember(table, &options.check);
    let audience = if options.secret.is_some() { Audience::User(user) } else { Audience::Everyone };
    table.offer(audience, [Button::new("Roll again", Roll { r#as, ..options }).only_for(user)])
}

pub fn settle_and_plan(
    table: &mut Table,
    typed: &Typed,
    named: &Option<Actor>,
    extra: &RollOptions,
    occasion: RollOccasion,
) -> Result<FreeRoll> {
    let who = table.settle_roller(typed, named)?;
    let plan = table.viewer().plan(typed, who.map(|who| table.get(who)).transpose()?, extra)?;
    Ok(FreeRoll { who, plan, remark: typed.comment.clone(), occasion })
}

fn ask_how_good(table: &mut Table, subject: Subject, options: &Roll) -> Result {
    let most = if subject.game() == Game::Detective { 6 } else { *SCORES.end() as i32 };
    let at = |level: i32| {
        Button::new(level.to_string(), Roll { dice: Some(Fewer(Count(level))), ..options.clone() })
    };
    let buttons = (1..=most).map(|level| at(level).one_of(0)).collect();
    table.answer(Reply {
        buttons,
        ..views::roll::how_good(table.audience(), subject, table.viewer().is_admitted())
    })
}
