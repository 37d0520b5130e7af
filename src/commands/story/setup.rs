//! This module handles `/story setup`, with which the table chooses a story's setting and plot, and
//! `/story show`, which shows the story with buttons for its next steps.

use super::{cast, map, oracle, pacing};
use crate::{
    commands::{
        post::Say,
        table::{chronicle, form, safety},
    },
    handler::{
        prelude::*,
        random::{UnloggedDice, pick_unused},
    },
    referee::cast::is_free,
    rules::{
        Rules,
        detective::extras::Threat,
        story::prompts::{IDEAS, Ideas},
    },
    text::names::are_same,
};

command! {
    /// Make a story together: its setting, and a MacGuffin or a body
    ///
    /// Everyone can add to it until the story begins. With no options it shows how far you are, with a button for each next step. Type `none` to empty a field.
    Setup("story setup", CommandKind::PLAYER.story()) => setup {
        /// Where it happens
        r#where: Option<Phrase>,
        /// When it happens
        when: Option<Phrase>,
        /// The thing that everyone is after
        macguffin: Option<Phrase>,
        /// The dead body: one of the cast, or a new name
        victim: Option<Name> => complete::npcs,
        /// Why the victim died
        reason: Option<Phrase>,
        /// Have me fill in whatever is blank, or try again
        suggest: Option<bool>,
    }
}

/// Requires a GM once the story has begun. Until then, any player may help to set it up.
pub fn need_gm_once_begun(ctx: &Context, what: &str) -> Result {
    if ctx.campaign.story.act.is_some() {
        ctx.viewer()
            .need_gm(format!("Once the story has begun, {what}"))
    } else {
        Ok(())
    }
}

pub fn ideas(campaign: &Campaign) -> Result<&'static Ideas> {
    IDEAS
        .without(campaign.limits.avoided())
        .ok_or_else(|| Refusal::new("I have nothing to suggest. Type your own."))
}

/// Fills the options that were not typed with suggestions. It keeps any text that the table wrote,
/// but replaces an earlier suggestion, which it recognises from the lists of ideas.
fn suggest(campaign: &Campaign, options: &mut Setup) -> Result {
    let story = &campaign.story;
    let ideas = ideas(campaign)?;
    let parts: [(_, _, &[&[String]]); 4] = [
        (
            &mut options.r#where,
            &story.place,
            &[&ideas.places, &ideas.troubles],
        ),
        (&mut options.when, &story.time, &[&ideas.times]),
        (
            &mut options.macguffin,
            &story.macguffin,
            &[&ideas.macguffins, &ideas.catches],
        ),
        (&mut options.reason, &story.reason, &[&ideas.reasons]),
    ];
    let used = || {
        campaign
            .stories()
            .flat_map(|it| [&it.place, &it.time, &it.macguffin, &it.reason])
            .flatten()
            .map(Phrase::as_str)
    };
    for (typed, kept, lists) in parts {
        let is_suggested = |text: &str| {
            lists
                .iter()
                .all(|list| list.iter().any(|idea| text.contains(idea)))
                && (lists.len() > 1 || lists.concat().iter().any(|idea| idea == text))
        };
        if typed.is_none() && kept.as_ref().is_none_or(|it| is_suggested(it.as_str())) {
            *typed = Some(Phrase::clipped(&joined(
                lists.iter().map(|list| pick_unused(list, used())),
                ", ",
            )));
        }
    }
    if story.victim.is_none() && options.victim.is_none() {
        let mut names =
            (0..100).map(|_| Name::clipped(&Threat::Bystander.stranger(&mut UnloggedDice).name));
        options.victim = names.find(|name| is_free(campaign, name));
    }
    Ok(())
}

fn setup(ctx: &mut Context, mut options: Setup) -> Result {
    need_gm_once_begun(ctx, "changing its setup")?;
    if options.suggest == Some(true) {
        suggest(&ctx.campaign, &mut options)?;
    }
    if let Some(name) = options.victim {
        choose_victim(ctx, name)?;
    }
    ctx.record(|it| {
        let story = it.story();
        for (kept, typed) in [
            (&mut story.place, options.r#where),
            (&mut story.time, options.when),
            (&mut story.macguffin, options.macguffin),
            (&mut story.reason, options.reason),
        ] {
            if let Some(typed) = typed {
                *kept = Some(typed).filter(|it| !is_cleared(it.as_str()));
            }
        }
    });
    show(ctx, Show {})
}

fn choose_victim(ctx: &mut Context, name: Name) -> Result<()> {
    if ctx.campaign.story.act.is_some() {
        refuse!(
            "The story has begun, so its victim is settled. `/wound` and `/adjust` make another body."
        );
    }
    // The previous victim comes back to life and rejoins the unclaimed cast.
    if let Some(last) = ctx.record(|it| it.story().victim.take()) {
        let mut spared = ctx.get(last)?.clone();
        spared.dead = false;
        spared.story.intimacy = Default::default();
        spared.story.set_abilities(spared.story.abilities.clone());
        ctx.record(|it| it.save_character(spared));
        ctx.record(|it| it.story().unclaimed.insert(last));
    }
    if is_cleared(name.as_str()) {
        return Ok(());
    }
    let known = ctx
        .campaign
        .cast()
        .find(|it| are_same(it.name.as_str(), name.as_str()))
        .cloned();
    let mut victim =
        known.map_or_else(|| ctx.play(|referee| referee.new_character(name, None)), Ok)?;
    if !victim.is_npc() {
        refuse!(
            "{} has a player. The victim is one of the rest of the cast, or someone new.",
            victim.name
        );
    }
    victim.die();
    ctx.record(|it| it.story().victim = Some(victim.id));
    ctx.record(|it| it.story().unclaimed.remove(&victim.id));
    ctx.record(|it| it.save_character(victim));
    Ok(())
}

command! {
    /// Show the story so far, and what comes next
    Show("story show", CommandKind::PLAYER.story().reads()) => show {}
}

fn show(ctx: &mut Context, _: Show) -> Result {
    ctx.answer(overview(&ctx.campaign))
}

command! {
    /// Turn a new campaign to the story game, and show how to make a story
    MakeAStory("story-make", CommandKind::PLAYER.story().unlisted()) => make_a_story {}
}

fn make_a_story(ctx: &mut Context, _: MakeAStory) -> Result {
    // A campaign that has cases or trained detectives is using the other game too.
    let is_detective = !ctx.campaign.cases.is_empty()
        || ctx
            .campaign
            .cast()
            .any(|it| it.detective.skills != Default::default());
    let switches =
        ctx.campaign.settings.rules == Rules::Both && ctx.viewer().may_gm() && !is_detective;
    if switches {
        ctx.record(|it| it.settings().rules = Rules::Story);
    }
    let mut reply = overview(&ctx.campaign);
    if switches {
        reply.small(text!(
            "This campaign now plays the story game. `/campaign show` can change that."
        ));
    }
    ctx.answer(reply)
}

/// Returns the button for the form in which a player writes their epilogue.
pub fn epilogue_button() -> Button {
    form::button(
        "Write my epilogue",
        pacing::Epilogue::default(),
        &["text", "favourite", "worked"],
    )
    .primary()
}

pub fn overview(campaign: &Campaign) -> Reply {
    let mut reply = views::story::overview(campaign);
    let story = &campaign.story;
    match (story.act, story.next_act()) {
        (None, _) => {
            reply.offer_all([
                form::button_in_place(
                    "Setting and plot",
                    Setup::default(),
                    &["where", "when", "macguffin", "victim", "reason"],
                ),
                Button::new(
                    "Suggest a plot",
                    Setup {
                        suggest: Some(true),
                        ..Setup::default()
                    },
                )
                .in_place(),
                form::button_in_place("Add to the cast", cast::Cast::default(), &["names"]),
                Button::new(
                    "Suggest a cast",
                    cast::Cast {
                        suggest: Some(true),
                        names: None,
                    },
                )
                .in_place(),
                form::button("Add a tie", map::Relate::default(), &["who", "how", "to"]),
                Button::new("Suggest ties", map::SuggestTies {}).in_place(),
                safety::button(),
            ]);
            let is_open = campaign.settings.consent == Consent::Off;
            reply.offer_all(
                is_open.then(|| Button::new("Ask first", safety::AskFirst {}).in_place()),
            );
            reply.offer(
                Button::new(
                    "Begin the story",
                    pacing::NextAct {
                        act: story.next_act(),
                    },
                )
                .primary(),
            );
            cast::offer_claims(campaign, &mut reply);
        }
        (Some(_), Some(next)) => {
            reply.offer(
                Button::new("Frame a scene", oracle::Frame::default())
                    .like_typing()
                    .primary(),
            );
            reply.offer(Button::new(
                format!("On to {next}"),
                pacing::NextAct { act: Some(next) },
            ));
        }
        (Some(_), None) => {
            let loose_ends = pacing::Epilogue {
                r#as: Say::by_the_narrator().r#as,
                ..Default::default()
            };
            let fields = &["text", "favourite", "worked"];
            reply.offer_all([
                epilogue_button(),
                form::button("Tie the loose ends", loose_ends, fields),
                chronicle::button(),
                Button::new("A new story", pacing::NewStory::default()),
            ]);
        }
    }
    reply.button(Button::new("Map", map::Map::default()))
}
