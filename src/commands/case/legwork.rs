//! This module handles a detective's routine moves in a case: `/search`, `/question`, asking for a
//! hint and waiting for the day shift.

use super::{
    find::{self, complete_case},
    ruling::{self, AskTheGm},
};
use crate::{
    campaign::ruling::{Legwork, Request},
    handler::prelude::*,
    rules::{
        case::{
            Approach, Ask, Inducement, effort::LEAST_BRIBE, night::Fact, topics::is_a_guess_at,
        },
        detective::money::Money,
    },
    text::{capitalized, dotted, names::surname},
};

const NUMBERS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

command! {
    /// Search a place in a case
    ///
    /// Even a miss finds what the case needs. The more dice succeed, the more you find and the sooner.
    Search("search", CommandKind::PLAYER.detective()) => search {
        /// Where
        place: Name => find::complete_place,
        words: Option<Words>,
        modifier: Option<Modifier>,
        dice: Option<DiceCount>,
        r#as: Option<Actor>,
    }
}

fn search(
    ctx: &mut Context,
    Search {
        place,
        words,
        modifier,
        dice,
        r#as,
    }: Search,
) -> Result {
    let ask_the_gm = AskTheGm {
        place: Some(place.clone()),
        words: words.clone(),
        r#as: r#as.clone(),
        ..AskTheGm::default()
    };
    let (case, place) = find::place(ctx.viewer(), &place)
        .map_err(|it| ruling::offer_to_ask(ctx.viewer(), it, ask_the_gm))?;
    let RollOptions {
        modifier, fewer, ..
    } = RollOptions::new(&modifier, &dice);
    let legwork = Legwork {
        ask: place.into(),
        approach: None,
        inducement: None,
        modifier,
        fewer,
    };
    ruling::attempt(ctx, case, Request::Legwork(legwork), &r#as, words)
}

fn topics(board: CaseView<'_>, who: PersonId) -> Vec<&Name> {
    board.case.progress.topics(&board.case.script, who)
}

fn complete_topic(typing: &Typing) -> Vec<Suggestion> {
    let who = typing
        .invocation
        .args
        .get("who")
        .and_then(|name| find::person(typing.viewer, &Name::clipped(name)).ok());
    typing.among(
        who.into_iter()
            .flat_map(|(board, who)| topics(board, who))
            .map(Name::as_str),
    )
}

command! {
    /// Question someone in a case
    ///
    /// A person's look may hint at an approach that is a Level easier. Fear is quickest, and watching offends nobody. Even a miss gets their story.
    Question("question", CommandKind::PLAYER.detective()) => question {
        /// Whom
        who: Name => find::complete_person,
        /// What about, such as an hour (default: the first that is left)
        topic: Option<Name> => complete_topic,
        /// How (default: your best skill)
        with: Option<Approach>,
        words: Option<Words>,
        /// Money to offer, $5 or more. It makes the check a Level easier
        bribe: Option<Money>,
        /// What you threaten. If the GM allows it, the check is a Level easier
        threat: Option<Phrase>,
        /// What you promise to do. If the GM allows it, the check is a Level easier
        favour: Option<Phrase>,
        modifier: Option<Modifier>,
        dice: Option<DiceCount>,
        r#as: Option<Actor>,
    }
}

/// Converts an hour to the word that topics use: `9`, `9pm` and `21:00` all become `nine`. Any
/// other text is returned unchanged.
pub(super) fn in_words(topic: &str) -> &str {
    let digits = topic
        .split(|c: char| !c.is_ascii_digit())
        .next()
        .and_then(|it| it.parse::<usize>().ok());
    digits
        .filter(|hour| (1..24).contains(hour))
        .map_or(topic, |hour| NUMBERS[(hour - 1) % 12])
}

/// Resolves the topic to ask a person about. A player may guess a topic that the table has not
/// heard of, but a refusal never lists such topics, and reads the same whether or not any exist.
fn ask_about(board: CaseView, who: PersonId, typed: Option<Name>) -> Result<Ask> {
    let lead = Lead::Question(who);
    let heard = topics(board, who);
    let Some(typed) = typed else {
        return Ok(Ask {
            lead,
            topic: heard.first().copied().cloned(),
        });
    };
    let heard = Vec::from_iter(heard.into_iter().map(|it| (it.clone(), it)));
    let Case {
        script, progress, ..
    } = board.case;
    let theirs = progress
        .findable(script)
        .filter(|(_, clue)| clue.lead() == Some(lead));
    let guessed = theirs
        .filter_map(|(_, clue)| clue.topic.as_ref())
        .find(|it| is_a_guess_at(&typed, it));
    // If the move would wait, accepting a guess would show that the topic exists before the GM rules.
    let guessed = guessed.filter(|_| !board.campaign.gm_rules_on(board.case, lead));
    // The topic for a suspect is their surname, while the board shows their full name.
    let by_full_name = heard.iter().map(|it| it.1).find(|it| {
        script.night.is_some() && surname(typed.as_str()).eq_ignore_ascii_case(it.as_str())
    });
    let found = find::among(typed.as_str(), &heard, "topic left").or_else(|refusal| {
        find::among(in_words(typed.as_str()), &heard, "")
            .or_else(|it| by_full_name.ok_or(it))
            .or(guessed.ok_or(refusal))
    });
    match found {
        Ok(topic) => Ok(Ask {
            lead,
            topic: Some(topic.clone()),
        }),
        Err(_) if heard.is_empty() => {
            refuse!(
                "{} has nothing to say about that for now. Leave `topic` out.",
                board.name(lead)
            )
        }
        Err(refusal) => Err(refusal),
    }
}

fn question(ctx: &mut Context, options: Question) -> Result {
    let Question {
        who,
        topic,
        with,
        words,
        bribe,
        threat,
        favour,
        modifier,
        dice,
        r#as,
    } = options;
    let viewer = ctx.viewer();
    let off_script = |topic| {
        let ask = AskTheGm {
            place: None,
            who: Some(who.clone()),
            topic,
            words: words.clone(),
            r#as: r#as.clone(),
        };
        move |refusal| ruling::offer_to_ask(viewer, refusal, ask)
    };
    let (board, person) = find::person(viewer, &who).map_err(off_script(None))?;
    let ask = ask_about(board, person, topic.clone()).map_err(off_script(topic))?;
    let mut offered = [
        bribe.map(Inducement::Bribe),
        threat.map(Inducement::Threat),
        favour.map(Inducement::Favour),
    ]
    .into_iter()
    .flatten();
    let inducement = offered.next();
    if offered.next().is_some() {
        refuse!("Offer one thing at a time: a `bribe`, a `threat` or a `favour`.");
    }
    if bribe.is_some_and(|it| it < LEAST_BRIBE) {
        refuse!(
            "Nobody talks for less than {}. Offer more, or leave `bribe` out.",
            LEAST_BRIBE
        );
    }
    let RollOptions {
        modifier, fewer, ..
    } = RollOptions::new(&modifier, &dice);
    let legwork = Legwork {
        ask,
        approach: with,
        inducement,
        modifier,
        fewer,
    };
    ruling::attempt(ctx, board.case.id, Request::Legwork(legwork), &r#as, words)
}

/// Returns a button that questions a person. If there are several topics, it asks for one first.
pub fn question_button(board: CaseView, who: PersonId) -> Button {
    let name = board.name(Lead::Question(who));
    let label = format!("Question {}", name.as_str());
    const HOUR: &str = "takes about an hour";
    let ask = |label, topic| {
        Button::new(
            label,
            Question {
                who: name.clone(),
                topic,
                ..Question::default()
            },
        )
        .like_typing()
    };
    let (button, cost) = match topics(board, who)[..] {
        [] => (ask(label, None), HOUR.to_owned()),
        [topic] => (
            ask(
                format!("{label} about {}", topic.as_str()),
                Some(topic.clone()),
            ),
            HOUR.to_owned(),
        ),
        ref topics => (
            Button::new(label, PickTopic { who: name.clone() }),
            format!(
                "about {}",
                series(
                    topics
                        .iter()
                        .map(|it| it.as_str().trim_end_matches(" o'clock")),
                    "or"
                )
            ),
        ),
    };
    let work = board
        .case
        .script
        .people
        .get(&who)
        .and_then(|it| it.occupation.as_ref());
    button.hint(capitalized(&dotted(
        work.map(Phrase::as_str).into_iter().chain([cost.as_str()]),
    )))
}

command! {
    /// Choose what to ask someone about
    PickTopic("pick-topic", CommandKind::PLAYER.detective().reads().unlisted()) => pick_topic {
        who: Name,
    }
}

fn pick_topic(ctx: &mut Context, PickTopic { who }: PickTopic) -> Result {
    let (board, person) = find::person(ctx.viewer(), &who)?;
    let script = &board.case.script;
    let mut reply = views::case::board::what_to_ask(ctx.audience(), &who);
    if let Some(night) = script
        .night
        .as_ref()
        .filter(|_| board.case.progress.has_fact(script, Fact::Statements))
    {
        views::case::board::claims_for(&mut reply, board, night, person);
    }
    let ask = |topic: &Name| {
        Button::new(
            format!("About {}", topic.as_str()),
            Question {
                who: who.clone(),
                topic: Some(topic.clone()),
                ..Question::default()
            },
        )
        .one_of(0)
    };
    reply.offer_all(topics(board, person).into_iter().map(ask));
    if reply.card.buttons.is_empty() {
        refuse!(
            "There is nothing more to ask {} for now. `/case board` shows the open leads.",
            who
        );
    }
    ctx.answer(reply)
}

command! {
    /// Ask an old hand what to do next. A new hint takes half an hour
    Hint("case hint", CommandKind::PLAYER.detective()) => hint {
        /// Which case, if not the newest open one
        case: Option<Name> => complete_case,
        r#as: Option<Actor>,
    }
}

fn hint(ctx: &mut Context, Hint { case, r#as }: Hint) -> Result {
    let case = find::case(ctx.viewer(), &case)?;
    if !ctx.campaign.is_sealed(case) {
        refuse!("Hints are for a case that I run. In this one, ask the GM.");
    }
    let case = case.id;
    let Some(me) = find::settle_detective(ctx, case, &r#as)? else {
        return Ok(());
    };
    ctx.play(|referee| referee.hint(me, case))
}

command! {
    /// Leave the case until the day shift starts
    WaitForDay("knock-off", CommandKind::PLAYER.detective().unlisted()) => wait_for_day {
        case: Option<Name>,
    }
}

fn wait_for_day(ctx: &mut Context, WaitForDay { case }: WaitForDay) -> Result {
    let case = find::case(ctx.viewer(), &case)?.id;
    let me = ctx.settle_actor(&None)?;
    ctx.play(|referee| referee.wait_for_day_shift(me, case))
}
