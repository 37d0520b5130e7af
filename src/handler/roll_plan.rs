//! This module combines a typed roll with the character's sheet and the campaign's settings, to
//! work out what to roll. It rolls no dice, so previews and odds can use it too.

use super::viewer::{self, Viewer};
use crate::{
    campaign::Campaign,
    card::refusal::{Refusal, Result, refuse},
    ids::CharacterId,
    parse::{
        self,
        contest::{self, Opposed},
        roll::TypedRoll,
    },
    referee::{
        Mover,
        dice_pool::{DicePool, RollOptions, unrolled_test},
        free_roll::RollPlan,
    },
    rules::{
        Game,
        character::Character,
        detective::skill::Skill,
        dice::{Face, MOST_DICE},
        plain::{DiceExpr, Goal, Operator, PlainDice},
        story::ability::SCORES,
        subject::Subject,
    },
    text::{Name, counted},
    views,
};

/// Plans a roll. `extra` holds the command's `modifier` and `dice` options.
pub fn read(
    campaign: &Campaign,
    mover: Mover,
    typed: &TypedRoll,
    character: Option<&Character>,
    extra: &RollOptions,
) -> Result<RollPlan> {
    let settings = &campaign.settings;
    if typed.entered.is_some() && settings.strict {
        refuse!(
            "This table is strict, so the bot rolls every die. Leave out the faces in brackets."
        );
    } else if let Some(sum) = &typed.plain {
        return plain(sum, typed.entered.clone(), extra);
    } else if let Some(other) = &typed.against {
        return contest(campaign, mover, [typed, other], extra);
    }
    let options = merged_options(typed, extra)?;
    let played = character.map(|it| campaign.as_played(it));
    let character = played.as_deref();
    let subject = Some(&typed.words)
        .filter(|words| !words.is_empty())
        .map(|words| Subject::find(words, settings.rules))
        .transpose()?;
    viewer::need_game(
        campaign,
        subject.map_or(Game::Detective, Subject::game),
        subject.map_or("A check".to_owned(), |it| it.to_string()),
    )?;
    let skill = match subject {
        Some(Subject::Ability(ability)) => {
            let stated = typed
                .level
                .filter(|it| typed.is_bare && options.fewer.is_none() && SCORES.contains(it));
            // A player who states the score is not rolling from their sheet.
            let character = character.filter(|_| stated.is_none());
            if (stated.is_none() && typed.level.or(typed.number).is_some()) || typed.rating {
                refuse!(
                    "{} is one die against a score of {} to {}, with no Level or Number. Type `{}`, `{} 4` to give the score, or `{} -1` for a hard one.",
                    ability,
                    SCORES.start(),
                    SCORES.end(),
                    ability,
                    ability,
                    ability
                );
            } else if options
                .entered
                .as_ref()
                .is_some_and(|faces| faces.len() > 1)
                || (character.is_some() && options.fewer > Some(1))
                || typed.more_dice != 0
            {
                refuse!(
                    "{} is tested with one die. Type just `{}`.",
                    ability,
                    ability
                );
            }
            let score = character
                .map(|it| it.story.abilities.score(ability))
                .or(stated)
                .or(options.fewer.filter(|it| SCORES.contains(it)));
            let test = |score| {
                RollPlan::Test(
                    unrolled_test(character, ability, score, &options),
                    options.clone(),
                )
            };
            return Ok(score.map_or(RollPlan::NoSheet(Subject::Ability(ability)), test));
        }
        Some(Subject::Skill(skill)) => Some(skill),
        None => None,
    };

    let named = typed.difficulty(settings.difficulty)?;
    let is_rating =
        typed.rating || (named.is_none() && skill.is_some_and(|skill| skill.is_rating()));
    let difficulty = (!is_rating).then(|| named.unwrap_or(settings.difficulty));
    let pool_for = |character, skill, options: &RollOptions| {
        DicePool::of(campaign, character, skill, options)
            .map_err(|error| Refusal::new(views::refusal(campaign, mover, &error)))
    };
    let full = RollOptions {
        modifier: options.modifier,
        ..RollOptions::default()
    };
    let sheet = character.zip(skill).filter(|_| typed.more_dice != 0);
    let all = sheet
        .map(|(character, skill)| pool_for(character, skill, &full))
        .transpose()?;
    let options = with_more_dice(options, typed.more_dice, all.map(|it| it.dice))?;
    let pool = match (character, skill, options.count()) {
        (Some(character), Some(skill), _) => pool_for(character, skill, &options)?,
        (_, _, Some(count)) => DicePool::without_sheet(campaign, skill, count, &options),
        (None, Some(skill), None) => return Ok(RollPlan::NoSheet(Subject::Skill(skill))),
        (_, None, None) => {
            refuse!("Name a skill or a number of dice, such as `locate L3 N2` or `3d L3 N2`.")
        }
    };
    Ok(RollPlan::Dice(pool, difficulty, options))
}

/// Plans a contest in which each side has given its own score or count of dice.
fn contest(
    campaign: &Campaign,
    mover: Mover,
    [mine, theirs]: [&TypedRoll; 2],
    extra: &RollOptions,
) -> Result<RollPlan> {
    let side = |typed: &TypedRoll, extra| {
        let rating = !matches!(
            Subject::find(&typed.words, campaign.settings.rules),
            Ok(Subject::Ability(_))
        ) || typed.words.is_empty();
        read(
            campaign,
            mover,
            &TypedRoll {
                against: None,
                rating,
                ..typed.clone()
            },
            None,
            extra,
        )
    };
    let usual = RollOptions::default();
    match [side(mine, extra)?, side(theirs, &usual)?] {
        _ if mine.entered.is_some() => {
            refuse!("I roll both sides of a contest. Leave out the faces in brackets.")
        }
        sides @ ([RollPlan::Test(..), RollPlan::Test(..)]
        | [RollPlan::Dice(..), RollPlan::Dice(..)]) => Ok(RollPlan::Contest(sides.into())),
        _ => refuse!(
            "A contest is two abilities with scores of {} to {}, as in `face 4 vs spine 3`, or two skills, as in `chase 3 vs flee 2`.",
            SCORES.start(),
            SCORES.end()
        ),
    }
}

fn plain(dice: &PlainDice, entered: Option<Vec<u32>>, extra: &RollOptions) -> Result<RollPlan> {
    let sides: Vec<u32> = dice
        .terms()
        .flat_map(|pool| vec![pool.sides; pool.count as usize])
        .collect();
    let fits = |faces: &Vec<u32>| {
        faces.len() == sides.len()
            && faces
                .iter()
                .zip(&sides)
                .all(|(face, &sides)| (1..=sides).contains(face))
    };
    if entered.is_some()
        && dice
            .terms()
            .any(|it| it.is_fate || it.explodes.is_some() || it.reroll.is_some())
    {
        refuse!(
            "I roll exploding, rerolled and Fate dice myself. Leave out the faces in brackets."
        );
    } else if extra.modifier != 0 && matches!(dice.goal, Some(Goal::Each(_))) {
        refuse!("Counted dice take no `modifier`. Change the target instead, as in `3d10>=8`.");
    } else if !entered.as_ref().is_none_or(fits) {
        refuse!(
            "Enter one face for each die, and none that the die does not have, such as `2d6 [3 5]`."
        );
    } else if extra.fewer.is_some() {
        refuse!("Plain dice carry their own count. Leave `dice` out, and type `3d6`.");
    }
    let PlainDice { sum, goal } = dice.clone();
    let amount = DiceExpr::Number(extra.modifier.unsigned_abs());
    let sum = match extra.modifier {
        0 => sum,
        ..0 => sum.combine(Operator::Minus, amount),
        1.. => sum.combine(Operator::Plus, amount),
    };
    Ok(RollPlan::Plain(
        parse::plain::within_limits(PlainDice { sum, goal })?,
        entered,
    ))
}

/// Applies a change such as `-1d` to the number of dice in the options. `all` is how many dice the
/// sheet gives.
fn with_more_dice(options: RollOptions, more: i32, all: Option<u32>) -> Result<RollOptions> {
    if more != 0 && options.entered.is_some() {
        refuse!(
            "The faces in brackets say how many dice you rolled. Leave out `{}d`.",
            format!("{more:+}")
        );
    }
    let Some(usual) = options.fewer.or(all).filter(|_| more != 0) else {
        return Ok(options);
    };
    match usual
        .checked_add_signed(more)
        .filter(|count| (1..=MOST_DICE).contains(count))
    {
        None => refuse!(
            "`{}d` is more than the dice allow: a roll takes 1 to {}. Give the count itself, as in `1d`.",
            format!("{more:+}"),
            MOST_DICE
        ),

        fewer => Ok(RollOptions { fewer, ..options }),
    }
}

/// Merges the typed line with the command's options. Refuses counts of dice that disagree.
fn merged_options(typed: &TypedRoll, extra: &RollOptions) -> Result<RollOptions> {
    let faces = |faces: &Vec<u32>| {
        faces
            .iter()
            .map(|&pips| Face::new(pips))
            .collect::<Option<Vec<Face>>>()
    };
    let entered = match typed.entered.as_ref().map(faces) {
        Some(None) => refuse!("A face is 1 to 6. Put spaces between them, such as `[3 5 1]`."),
        Some(Some(faces)) if faces.len() > MOST_DICE as usize => {
            refuse!("A roll takes 1 to {} dice. Enter fewer faces.", MOST_DICE)
        }
        entered => entered.flatten(),
    };
    let is_test =
        Subject::find(&typed.words, Default::default()).is_ok_and(|it| it.game() == Game::Story);
    let mut counts = [
        typed.dice,
        extra.fewer,
        entered
            .as_ref()
            .filter(|_| !is_test)
            .map(|faces| faces.len() as u32),
    ]
    .into_iter()
    .flatten();
    let fewer = counts.next();
    if let Some((one, other)) = fewer.zip(counts.find(|&other| Some(other) != fewer)) {
        refuse!(
            "That is {} in one place and {} in another. Give the count once.",
            counted(one, "die", "dice"),
            other
        );
    }
    Ok(RollOptions {
        modifier: typed.modifier + extra.modifier,
        fewer,
        entered,
        paid: false,
    })
}

impl Viewer<'_> {
    /// Returns who resists a roll, and with which skill.
    pub fn opponent(
        self,
        Opposed {
            typed,
            skill,
            opponent,
        }: &Opposed,
    ) -> Result<(CharacterId, Skill)> {
        self.need_admitted()?;
        if typed.level.or(typed.number).is_some() || typed.entered.is_some() {
            refuse!(
                "A roll against someone is two Ratings, and I roll both. Type it as in `{} -1 vs Vera`, or give both sides their dice, as in `chase 3 vs flee 2`.",
                skill
            );
        }
        let named = |(name, answer): (Name, Skill)| Some((self.find(&name).ok()?.id, answer));
        self.find(opponent)
            .map(|it| (it.id, skill.opposite()))
            .or_else(|refusal| {
                contest::with_a_skill(opponent)
                    .into_iter()
                    .find_map(named)
                    .ok_or(refusal)
            })
    }

    /// Plans a roll. For a caller with no sheet, it uses any number of dice that they gave earlier.
    pub fn plan(
        self,
        typed: &TypedRoll,
        character: Option<&Character>,
        extra: &RollOptions,
    ) -> Result<RollPlan> {
        let plan =
            |extra: &RollOptions| read(self.campaign, self.mover(false), typed, character, extra);
        match plan(extra)? {
            RollPlan::NoSheet(subject) if let Some(dice) = self.remembered_dice(subject) => {
                plan(&RollOptions {
                    fewer: Some(dice),
                    ..extra.clone()
                })
            }
            other => Ok(other),
        }
    }

    /// Returns the number that a caller with no sheet gave for this skill or ability when the bot
    /// asked.
    pub fn remembered_dice(self, subject: Subject) -> Option<u32> {
        self.campaign
            .prefs
            .get(&self.caller.user)?
            .dice
            .get(&Name::clipped(&subject.to_string()))
            .copied()
    }
}
