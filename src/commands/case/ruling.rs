//! This module handles the buttons with which a player asks a GM for a ruling, and those with which
//! a GM makes it.

use std::collections::BTreeMap;

use super::{edit, find, reveal};
use crate::{
    campaign::ruling::{Request, Ruling, Sought},
    commands::{run, table::form},
    handler::{Effect, prelude::*},
    ids::{CaseId, ClueId, RulingId},
    parse::case_file::fields::CasePart,
    referee::case::{CaseError, WrongEvidence, ruling::Decision},
    rules::case::topics::is_a_guess_at,
    text::names,
    views::Slot,
};

vocabulary! {
    pub enum Verdict {
        Allow = "allow",
        Tell = "tell",
        Decline = "decline",
        Reveal = "reveal",
    }
}

/// Returns the buttons for the public card of a move that waits.
pub fn buttons(ruling: RulingId) -> [Button; 2] {
    [
        Button::new(
            "Rule",
            Show {
                ruling,
                ..Show::default()
            },
        )
        .primary()
        .shared(),
        Button::new("Withdraw", Withdraw { ruling }),
    ]
    .map(|it| it.during(ValidWhile::Ruling(ruling)))
}

pub fn oldest(campaign: &Campaign) -> Option<Button> {
    let &ruling = campaign.rulings.keys().next()?;
    Some(
        Button::new(
            "Rule",
            Show {
                ruling,
                ..Show::default()
            },
        )
        .primary(),
    )
}

/// Offers a GM the oldest move that waits, and a menu of them all if there are several. A player is
/// offered the withdrawal of their own moves.
pub fn offer_waiting(viewer: Viewer, reply: &mut Reply) {
    let campaign = viewer.campaign;
    let label = |it: &Ruling| {
        format!(
            "{}: {}",
            views::name(campaign, it.who),
            views::case::ruling::request(campaign, it).plain()
        )
    };
    if viewer.is_gm() {
        let show = |label: &str, &ruling: &RulingId| {
            Button::new(
                label,
                Show {
                    ruling,
                    ..Show::default()
                },
            )
        };
        reply.offer_all(oldest(campaign));
        reply.menu(
            "Rule on…",
            campaign
                .rulings
                .iter()
                .filter(|_| campaign.rulings.len() > 1)
                .map(|(id, it)| show(&label(it), id)),
        );
    } else {
        let own = campaign
            .rulings
            .iter()
            .filter(|(_, it)| campaign.get(it.who).is_ok_and(|it| viewer.plays(it)));
        reply.menu(
            "Withdraw a move…",
            own.map(|(&ruling, it)| {
                Button::new(format!("Withdraw {}", label(it)), Withdraw { ruling })
            }),
        );
    }
}

/// Adds `Ask the GM` to the refusal of an unknown name, if a GM runs the case. `person` is whom a
/// topic was for. Nothing here depends on whether the case has something hidden of that name.
pub fn offer_to_ask(viewer: Viewer, mut refusal: Refusal, ask: AskTheGm) -> Refusal {
    let can_act = viewer.actor(&ask.r#as).is_ok_and(|it| it.is_some());
    if can_act && off_script(viewer, &ask).is_ok_and(|(case, _)| viewer.campaign.gm_runs(case)) {
        refusal
            .buttons
            .push(Button::new("Ask the GM", ask).primary());
    }
    refusal
}

command! {
    /// Ask the GM about a place, a person or a topic that is not on the board
    AskTheGm("ask-gm", CommandKind::PLAYER.detective().unlisted()) => ask_the_gm {
        place: Option<Name>,
        who: Option<Name>,
        topic: Option<Name>,
        words: Option<Words>,
        r#as: Option<Actor>,
    }
}

fn off_script<'a>(viewer: Viewer<'a>, ask: &AskTheGm) -> Result<(&'a Case, Request)> {
    if let (Some(who), Some(topic)) = (&ask.who, &ask.topic) {
        let (board, person) = find::person(viewer, who)?;
        return Ok((
            board.case,
            Request::OffScript(Sought::Topic(person), topic.clone()),
        ));
    }
    let sought = if ask.place.is_some() {
        Sought::Place
    } else {
        Sought::Person
    };
    let name = ask.place.clone().or(ask.who.clone()).unwrap_or_default();
    Ok((find::case(viewer, &None)?, Request::OffScript(sought, name)))
}

fn ask_the_gm(ctx: &mut Context, ask: AskTheGm) -> Result {
    let (case, request) = off_script(ctx.viewer(), &ask)?;
    attempt(ctx, case.id, request, &ask.r#as, ask.words)
}

/// Makes a detective's move, or leaves it for the GM to rule on.
pub fn attempt(
    ctx: &mut Context,
    case: CaseId,
    request: Request,
    actor: &Option<Actor>,
    words: Option<Words>,
) -> Result {
    let Some(me) = find::settle_detective(ctx, case, actor)? else {
        return Ok(());
    };
    ctx.speak(me, &words)?;
    ctx.play(|referee| referee.attempt(me, case, request, words.map(|it| it.0)))
}

/// Returns a move that waits. One that came in an export from another server is answered here,
/// because the bot must not post to a channel that the campaign has never used.
fn waiting(ctx: &Context, id: RulingId) -> Result<Ruling> {
    let ruling = ctx
        .campaign
        .rulings
        .get(&id)
        .cloned()
        .ok_or_else(|| ctx.refusal(CaseError::RulingOver))?;
    let channel = Some(ruling.channel).filter(|&it| ctx.campaign.can_post_in(it));
    Ok(Ruling {
        channel: channel.unwrap_or(ctx.caller.channel),
        ..ruling
    })
}

command! {
    /// Take back a move that waits for the GM
    Withdraw("withdraw", CommandKind::PLAYER.detective().unlisted()) => withdraw {
        ruling: RulingId,
    }
}

fn withdraw(ctx: &mut Context, Withdraw { ruling: id }: Withdraw) -> Result {
    let ruling = waiting(ctx, id)?;
    if !ctx.viewer().plays(ctx.get(ruling.who)?) {
        ctx.viewer().need_gm("Withdrawing someone else's move")?;
    }
    let audience = if ruling.channel == ctx.caller.channel {
        Audience::Everyone
    } else {
        ctx.audience()
    };
    ctx.play_to(audience, |referee| referee.withdraw(id))
}

command! {
    /// Read a move that waits for a GM, with the case's secrets
    Show("ruling", CommandKind::TRUSTED_GM.detective().reads().unlisted()) => show {
        ruling: RulingId,
        /// Whether to ask for a Level and a Number
        difficulties: Option<bool>,
    }
}

fn show(
    ctx: &mut Context,
    Show {
        ruling,
        difficulties,
    }: Show,
) -> Result {
    let reply = gm_card(ctx, ruling, difficulties.is_some())?;
    ctx.answer(reply)
}

/// Returns what is still hidden of the kind that was sought, each with what revealing it gives.
fn hidden(case: &Case, sought: Sought) -> Vec<(Name, Decision)> {
    let Case {
        script, progress, ..
    } = case;
    if let Sought::Topic(who) = sought {
        let mut topics = BTreeMap::<Name, Vec<ClueId>>::new();
        for (&id, clue) in script
            .clues
            .iter()
            .filter(|(id, it)| !progress.has(**id) && it.lead() == Some(Lead::Question(who)))
        {
            topics
                .entry(clue.topic.clone().unwrap_or(clue.name.clone()))
                .or_default()
                .push(id);
        }
        return topics
            .into_iter()
            .map(|(topic, clues)| (topic, Decision::Reveal(clues, Vec::new())))
            .collect();
    }
    let leads = script.leads().filter(|&it| {
        !progress.knows(script, it) && matches!(it, Lead::Search(_)) == (sought == Sought::Place)
    });
    leads
        .filter_map(|it| {
            Some((
                script.name(it)?.clone(),
                Decision::Reveal(Vec::new(), vec![it]),
            ))
        })
        .collect()
}

fn resembles(typed: &Name, name: &Name) -> bool {
    is_a_guess_at(typed, name)
        || is_a_guess_at(name, typed)
        || !matches!(
            names::find(typed.as_str(), [(name.as_str(), ())]),
            Err(names::Miss::Unknown)
        )
}

/// Builds a GM's private card for a move, from what is known in the channel where it was made.
fn gm_card(ctx: &mut Context, id: RulingId, with_difficulties: bool) -> Result<Reply> {
    let ruling = waiting(ctx, id)?;
    ctx.in_channel(ruling.channel, |there| {
        let view = find::gm_view(
            there.viewer(),
            find::case(there.viewer(), &Some(case_by_id(ruling.case)))?,
        );
        let decide = |verdict| Decide {
            ruling: id,
            verdict,
            ..Decide::default()
        };
        let button = |label: &str, decide: Decide| Button::new(label, decide).in_place().shared();
        let (near, others): (Vec<_>, Vec<_>) = match &ruling.request {
            Request::OffScript(sought, typed) => hidden(view.case, *sought)
                .into_iter()
                .map(|it| it.0)
                .partition(|it| resembles(typed, it)),
            _ => Default::default(),
        };
        let mut reply = views::case::ruling::for_the_gm(view, &ruling, &near);
        if with_difficulties {
            let all = (2..=6).flat_map(|level| {
                (1..=5).filter_map(move |number| Difficulty::new(level, number).ok())
            });
            reply.menu(
                "Roll it at…",
                all.map(|it| {
                    button(
                        &it.to_string(),
                        Decide {
                            difficulty: Some(it),
                            ..decide(Verdict::Allow)
                        },
                    )
                }),
            );
            return Ok(reply.button(
                Button::new(
                    "Back",
                    Show {
                        ruling: id,
                        difficulties: None,
                    },
                )
                .in_place(),
            ));
        }
        if let Request::OffScript(_, name) = &ruling.request {
            let reveal = |label: &str, name: &Name| {
                button(
                    label,
                    Decide {
                        hidden: Some(name.clone()),
                        ..decide(Verdict::Reveal)
                    },
                )
            };
            reply.offer_all(near.first().map(|it| reveal("Reveal it", it).primary()));
            reply.menu(
                "Reveal something else…",
                near.iter()
                    .skip(1)
                    .chain(&others)
                    .map(|it| reveal(it.as_str(), it)),
            );
            reply.offer(form::button_in_place(
                "Add it",
                AddIt {
                    ruling: id,
                    name: name.clone(),
                    detail: None,
                },
                &["name", "detail"],
            ));
            reply.offer(button("Nothing there", decide(Verdict::Decline)));
        } else {
            reply.offer(button("Allow", decide(Verdict::Allow)).primary());
            if matches!(ruling.request, Request::Legwork(_)) {
                reply.offer(
                    Button::new(
                        "Change difficulty",
                        Show {
                            ruling: id,
                            difficulties: Some(true),
                        },
                    )
                    .in_place(),
                );
            }
            if !matches!(ruling.request, Request::Accusation(..)) {
                reply.offer(button("Just tell them", decide(Verdict::Tell)));
            }
            reply.offer(button("Not yet", decide(Verdict::Decline)));
        }
        Ok(reply.button(form::button_in_place(
            "Answer in my words",
            decide(Verdict::Decline),
            &["line"],
        )))
    })
}

command! {
    /// Rule on a move that waits
    Decide("ruling-decide", CommandKind::TRUSTED_GM.detective().unlisted()) => decide {
        ruling: RulingId,
        verdict: Verdict,
        difficulty: Option<Difficulty>,
        /// What happens instead. They find nothing, and lose no time
        line: Option<Prose>,
        /// The hidden place, person or topic to reveal
        hidden: Option<Name>,
    }
}

fn decide(ctx: &mut Context, options: Decide) -> Result {
    rule(ctx, options.ruling, |there, ruling| {
        Ok(match (options.verdict, &ruling.request) {
            (Verdict::Allow, _) => Decision::Allow(options.difficulty),
            (Verdict::Tell, _) => Decision::Tell,
            (Verdict::Reveal, &Request::OffScript(sought, _)) => {
                let mut all = there
                    .campaign
                    .cases
                    .get(&ruling.case)
                    .into_iter()
                    .flat_map(|it| hidden(it, sought));
                let Some((_, reveal)) = all.find(|it| Some(&it.0) == options.hidden.as_ref())
                else {
                    refuse!("That is no longer hidden. Press `Rule` again to see what is.")
                };
                reveal
            }
            _ => Decision::Decline(options.line),
        })
    })
}

command! {
    /// Make up the place, the person or the answer that a detective asked for
    AddIt("ruling-add", CommandKind::TRUSTED_GM.detective().unlisted()) => add_it {
        ruling: RulingId,
        /// What the board will call it
        name: Name,
        /// What the detectives see or hear
        detail: Option<Prose>,
    }
}

fn add_it(
    ctx: &mut Context,
    AddIt {
        ruling,
        name,
        detail,
    }: AddIt,
) -> Result {
    rule(ctx, ruling, |there, ruling| {
        let kind = match ruling.request {
            Request::OffScript(Sought::Place, _) => CasePart::Place(Default::default()),
            Request::OffScript(Sought::Person, _) => CasePart::Person(Default::default()),
            _ => CasePart::Clue(Default::default()),
        };
        Ok(match edit::add(there, ruling.case, kind, name, detail)? {
            CasePart::Place(id) => Decision::Reveal(Vec::new(), vec![Lead::Search(id)]),
            CasePart::Person(id) => Decision::Reveal(Vec::new(), vec![Lead::Question(id)]),
            CasePart::Clue(id) => Decision::Reveal(vec![id], Vec::new()),
            CasePart::Title | CasePart::Solution => Decision::Decline(None),
        })
    })
}

/// Carries out a decision in the channel where the move was made, and shows the result there. The
/// GM's own card moves on to the next move that waits.
fn rule(
    ctx: &mut Context,
    id: RulingId,
    decide: impl FnOnce(&mut Context, &Ruling) -> Result<Decision>,
) -> Result {
    let ruling = waiting(ctx, id)?;
    let is_here = ruling.channel == ctx.caller.channel;
    let output = ctx.in_channel(ruling.channel, |there| {
        let known = there.campaign.finds_here();
        let decision = decide(there, &ruling)?;
        there.play(|referee| referee.rule(id, decision))?;
        let mut output = run::finish(there, Effect::Changes)?;
        // In the caller's own channel, the `Share` button is added as it is for any command.
        if !is_here {
            reveal::offer_to_share(&there.campaign, &known, &mut output);
        }
        Ok::<_, Refusal>(output)
    })?;
    ctx.undo_flags.add(output.undo_flags);
    ctx.replies.elsewhere.extend(output.elsewhere);
    for reply in output.replies {
        if is_here || reply.is_private() {
            ctx.replies.add(Slot::Separate, reply);
        } else {
            ctx.replies.elsewhere.push((ruling.channel, reply));
        }
    }
    let next = match ctx.campaign.rulings.keys().next() {
        Some(&next) => gm_card(ctx, next, false)?,
        None => views::case::ruling::done(ctx.audience(), &ruling, ctx.caller.channel),
    };
    ctx.answer(next)
}

command! {
    /// Accept evidence that the case's file did not
    Overrule("overrule", CommandKind::TRUSTED_GM.detective().unlisted()) => overrule {
        evidence: WrongEvidence,
    }
}

fn overrule(ctx: &mut Context, Overrule { evidence }: Overrule) -> Result {
    if !ctx
        .campaign
        .cases
        .get(&evidence.case)
        .is_some_and(|it| ctx.campaign.gm_runs(it))
    {
        refuse!("No GM runs that case now, so its file has the last word.");
    }
    ctx.play(|referee| referee.overrule(evidence))
}
