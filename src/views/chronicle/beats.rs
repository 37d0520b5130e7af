//! This module decides which beats an event adds to the story. The beats are stored in the journal,
//! and the chronicle and a newcomer's recap are written from them.

use crate::{
    campaign::history::Beat,
    referee::{
        Event,
        case::{CaseEvent, Pressure, VisitResult, arrest::ArrestEvent},
        detective::{
            career::CareerEvent, chase::ChaseEvent, clock::ClockEvent, harm::HarmEvent,
            hostage::HostageEvent,
        },
        pending_roll::RollEvent,
        story::{StoryEvent, scene::SceneEvent, violence::ViolenceEvent},
    },
    rules::{
        case::{Ending, Lead},
        detective::injury::InjuryResult,
        roll::Roll,
        story::{
            ability::Ability,
            violence::{Confession, ViolentAct},
            wound::Severity,
        },
    },
    views::{case::arrest, name, prelude::*, story::scene},
};

pub fn of(out: &EventWriter, event: &Event) -> Vec<Beat> {
    let voice = |who| Beat::Voice(Markdown::of(out.name(who)));
    let mut beats = match event {
        Event::Scene(SceneEvent::Begun(it)) if it.channel.is_some() => {
            vec![Beat::SideScene(Markdown::of(scene::title(
                out.campaign,
                out.reply.audience,
                it,
            )))]
        }
        Event::Scene(SceneEvent::Begun(it)) => {
            vec![Beat::Scene(Markdown::of(scene::title(
                out.campaign,
                out.reply.audience,
                it,
            )))]
        }
        Event::Scene(SceneEvent::SessionBegun(it)) => {
            vec![Beat::Chapter(Markdown::of(scene::session(
                out.campaign,
                it,
            )))]
        }
        Event::Story(StoryEvent::Narrated { .. }) => vec![Beat::Narration],
        Event::Story(StoryEvent::FlashbackBegun { who, .. }) => {
            vec![Beat::Voice(Markdown::of(format!(
                "{} remembers",
                out.name(who)
            )))]
        }
        Event::Violence(ViolenceEvent::LastGasp { who, .. }) => vec![voice(who)],
        Event::Case(event) => of_a_case(out, event).unwrap_or_default(),
        _ => Vec::new(),
    };
    beats.extend(turning_point(out, event).map(Markdown::of).map(Beat::Turn));
    beats
}

/// Returns a one-sentence summary of an event that matters to the story, or `None` for any other.
fn turning_point(out: &EventWriter, event: &Event) -> Option<Line> {
    let who = |who: &_| text!("**{}**", name(out.campaign, *who));
    let dies = |it: &_| text!("{} dies.", who(it));
    Some(match event {
        Event::Story(StoryEvent::FlashbackEnded) => {
            text!("The Flashback ends, and the story returns to the present.")
        }
        Event::Story(StoryEvent::Gave { from, to, .. }) => {
            text!("{} lets {} a little closer.", who(from), who(to))
        }
        Event::Story(StoryEvent::Took {
            by, from, taken, ..
        }) if taken.betrayal => {
            text!("{} betrays {}, and makes an Enemy.", who(by), who(from))
        }
        Event::Story(StoryEvent::Took { by, from, .. }) => {
            text!("{} draws back from {}.", who(by), who(from))
        }
        // A contest of Fists is left out, because the wounds that it causes have their own beats.
        Event::Roll(RollEvent::Shown(roll @ Roll::Versus { tests, .. }))
            if tests[0].ability != Ability::Fists =>
        {
            let loser = roll.failed_test()?.who?;
            text!(
                "{} gets the better of {}.",
                who(&tests.iter().flat_map(|it| it.who).find(|&it| it != loser)?),
                who(&loser)
            )
        }
        Event::Roll(RollEvent::Forced { who: it, .. }) => {
            text!("{} spends someone's trust to force the issue.", who(it))
        }
        Event::Violence(event) => match event {
            ViolenceEvent::Intends {
                who: by,
                deed,
                target,
            } => {
                let verb = match deed {
                    ViolentAct::Fire(_) => "draws on",
                    ViolentAct::Fight { .. } => "goes for",
                    ViolentAct::Torture { .. } => "means to torture",
                };
                text!("{} {} {}.", who(by), verb, who(target))
            }
            ViolenceEvent::NervesFailed { who: it, .. } => {
                text!("{} cannot go through with it.", who(it))
            }
            ViolenceEvent::Confessed {
                victim,
                confession: Confession::Silence,
            } => {
                text!("{} gives up nothing.", who(victim))
            }
            ViolenceEvent::Confessed { victim, .. } => text!("{} is made to talk.", who(victim)),
            ViolenceEvent::Wounded {
                who: it, result, ..
            } => match result {
                Severity::Minor => text!("{} is roughed up.", who(it)),
                Severity::Major => text!("{} is badly hurt.", who(it)),
                Severity::Mortal => text!("{} is dying.", who(it)),
            },
            ViolenceEvent::LastGasp { who, .. } => dies(who),
            _ => return None,
        },
        Event::Harm(HarmEvent::Hurt {
            who,
            fate: InjuryResult::Killed,
            ..
        }) => dies(who),
        Event::Harm(HarmEvent::Hurt {
            who: it,
            fate: InjuryResult::KnockedOut,
            ..
        }) => {
            text!("{} goes down.", who(it))
        }
        Event::Adjust(it) if it.after.dead && !it.before.dead => dies(&it.after.id),
        Event::Clock(ClockEvent::TimePassed(all)) => {
            let dead = all
                .iter()
                .filter(|it| it.after.dead && !it.before.dead)
                .map(|it| dies(&it.after.id));
            Some(crate::text::joined(dead, " ")).filter(|it| !it.is_empty())?
        }
        Event::Chase(ChaseEvent::Caught { quarry, by }) => {
            text!(
                "**{}** is caught by {}.",
                out.runner(quarry),
                series(by.iter().map(|it| out.runner(it)), "and")
            )
        }
        Event::Chase(ChaseEvent::Escaped(quarry)) => {
            text!("**{}** gets away.", out.runner(quarry))
        }
        Event::Hostage(HostageEvent::TalkedDown { taker, hostage }) => {
            text!("{} lets {} go.", who(taker), out.runner(hostage))
        }
        Event::Career(CareerEvent::Promoted { who: it, rank }) => {
            text!("{} is promoted to {}.", who(it), rank)
        }
        Event::Career(CareerEvent::Demoted { who: it, rank }) => {
            text!("{} is sent back to {}.", who(it), rank)
        }
        Event::Arrest(ArrestEvent::Accused { who: by, name, .. }) => {
            text!("{} accuses **{}**.", who(by), name)
        }
        Event::Arrest(ArrestEvent::Innocent(name)) => text!("**{}** did not do it.", name),
        Event::Arrest(ArrestEvent::Ended { culprit, how }) => {
            text!("{} {}", who(culprit), arrest::end(*how))
        }
        _ => return None,
    })
}

fn of_a_case(out: &EventWriter, event: &CaseEvent) -> Option<Vec<Beat>> {
    let script = |case: &_| out.campaign.cases.get(case).map(|it| &it.script);
    let telling = |text: &Option<Prose>| text.as_ref().map(|it| Beat::Telling(Markdown::of(it)));
    Some(match event {
        CaseEvent::Opened(case) => {
            let script = script(case)?;
            [Beat::Chapter(Markdown::of(&script.title))]
                .into_iter()
                .chain(telling(&script.briefing))
                .collect()
        }
        CaseEvent::Follows { who, case, ask } => {
            let verb = if matches!(ask.lead, Lead::Search(_)) {
                "searches"
            } else {
                "questions"
            };
            vec![Beat::Telling(Markdown::of(format!(
                "{} {verb} {}.",
                out.name(who),
                out.campaign.public_view(*case)?.name(ask.lead)
            )))]
        }
        CaseEvent::CulpritAnswers(case) => Vec::from_iter(telling(&script(case)?.last_words)),
        CaseEvent::Met(case, Lead::Question(who))
        | CaseEvent::Visited(VisitResult {
            case,
            lead: Lead::Question(who),
            is_first: true,
            ..
        }) => Vec::from_iter(telling(&script(case)?.people.get(who)?.says)),
        CaseEvent::Confronted {
            who,
            liar,
            pressure: Pressure::Broken,
            ..
        } => {
            vec![Beat::Turn(Markdown::of(text!(
                "**{}** breaks **{}**'s story.",
                out.name(who),
                liar
            )))]
        }
        CaseEvent::Overruled { case, liar, .. } => vec![Beat::Turn(Markdown::of(text!(
            "**{}**'s story breaks.",
            out.campaign.public_view(*case)?.name(Lead::Question(*liar))
        )))],
        CaseEvent::Confessed(case, who) => {
            Vec::from_iter(telling(&script(case)?.people.get(who)?.confesses))
        }
        CaseEvent::SolutionTold(case) => Vec::from_iter(telling(&script(case)?.solution)),
        CaseEvent::Closed { case, ending, .. } => {
            let end = match ending {
                Ending::Solved => "is solved",
                Ending::Failed => "is closed, and not solved",
                Ending::Cold => "goes on the shelf",
            };
            vec![Beat::Turn(Markdown::of(text!(
                "**{}** {}.",
                script(case)?.title,
                end
            )))]
        }
        _ => return None,
    })
}
