//! This module writes the sections of the chronicle that come before and after a story: the
//! premise, the cast, the epilogues, the map, the Intimacy Points and the secrets.

use std::collections::BTreeSet;

use base64::Engine;
use maud::{Markup, html};

use super::prose::inline;
use crate::{
    campaign::{archive::JournalEntry, history::Beat},
    card::brief,
    picture::Picture,
    rules::{Game, case::Case, character::Detail, story::plot::Story},
    text::{Notes, capitalized},
    views::{
        name,
        prelude::*,
        story::{
            setup, {self},
        },
    },
};

/// This iterator yields HTML one block at a time, so that a long chronicle can be split between any
/// two blocks.
pub type HtmlBlocks<'a> = Box<dyn Iterator<Item = Markup> + 'a>;

/// Puts a heading before the blocks, unless there are no blocks.
fn headed<'a>(title: &str, blocks: impl Iterator<Item = Markup> + 'a) -> HtmlBlocks<'a> {
    let mut blocks = blocks.peekable();
    Box::new(
        blocks
            .peek()
            .map(|_| html! { h2 { (title) } })
            .into_iter()
            .chain(blocks),
    )
}

pub fn premise(campaign: &Campaign) -> Markup {
    let Story {
        place,
        time,
        macguffin,
        victim,
        reason,
        ..
    } = &*campaign.story;
    let setting = joined(
        place.iter().chain(time).map(|it| capitalized(it.as_str())),
        ". ",
    );
    html! {
        @if !setting.is_empty() { p.narration dir="auto" { (setting) "." } }
        @if let Some(it) = macguffin { p dir="auto" { span.label { "Everyone is after" } br; (capitalized(it.as_str())) } }
        @if let Some(who) = victim {
            p dir="auto" {
                span.label { "The body" } br; (inline(name(campaign, *who)))
                @if let Some(reason) = reason { " · " (inline(reason)) }
            }
        }
    }
}

/// Lists the players' characters, except those who retired with an earlier story. Then lists the
/// NPCs who have spoken, have a public tie, or are alive and have gained or lost Intimacy Points.
pub fn cast<'a>(
    campaign: &'a Campaign,
    audience: Audience,
    steps: &[&JournalEntry],
) -> HtmlBlocks<'a> {
    let beats = steps.iter().flat_map(|it| &it.beats);
    let voices = BTreeSet::from_iter(beats.filter_map(|it| {
        if let Beat::Voice(name) = it {
            Some(name.clone())
        } else {
            None
        }
    }));
    let is_of_an_earlier = |it: &Character| {
        campaign
            .past_stories
            .iter()
            .any(|story| story.fates.contains_key(&it.id))
    };
    let played = campaign
        .characters
        .values()
        .filter(move |it| !(it.is_npc() || (it.retired && is_of_an_earlier(it))));
    let others = campaign.cast().filter(move |it| {
        let has_a_bond =
            campaign.story.has_open_tie(it.id) || (it.story.intimacy.moved && !it.dead);
        it.is_npc() && (has_a_bond || voices.contains(&Markdown::of(&it.name)))
    });
    let entry = move |it: &Character| {
        let detail = |detail| {
            it.details
                .get(&detail)
                .filter(|_| audience.may_see(Secret::Sheet(it)))
        };
        let archetype = it
            .story
            .archetype
            .filter(|_| audience.may_see(Secret::Sheet(it)))
            .map(|it| it.to_string());
        let rank = (!it.is_npc() && !campaign.cases.is_empty())
            .then(|| it.detective.career.rank.to_string());
        let work = detail(Detail::Occupation).map(|it| it.as_str().to_owned());
        let caption = dotted(
            [archetype, work, rank, it.dead.then(|| "dead".to_owned())]
                .into_iter()
                .flatten(),
        );
        let ties = campaign
            .story
            .ties
            .iter()
            .filter(|tie| !tie.secret && tie.involves(it.id));
        let is_first_in_one = ties.clone().any(|tie| tie.from == it.id);
        let called = |who| {
            campaign.get(who).map_or("someone", |other| {
                if who == it.id && is_first_in_one {
                    ""
                } else {
                    other.name.as_str()
                }
            })
        };
        let clauses = ties
            .filter(|tie| tie.from == it.id || !is_first_in_one)
            .map(|tie| {
                capitalized(
                    tie.as_a_clause(called(tie.from), called(tie.to))
                        .trim_start(),
                )
            });
        html! {
            dl {
                dt dir="auto" { (inline(&it.name)) " " span.soft { (caption) } }
                @for text in [Detail::Look, Detail::Past].into_iter().filter_map(detail) { dd dir="auto" { (inline(text)) } }
                @for belief in [Detail::Needs, Detail::Wants, Detail::Fears, Detail::Weakness] {
                    @if let Some(text) = detail(belief) { dd.soft dir="auto" { (belief) ": " (inline(text)) } }
                }
                @for clause in clauses { dd.soft dir="auto" { (clause) "." } }
            }
        }
    };
    headed("The cast", played.chain(others).map(entry))
}

/// Returns the sections that follow a story. The map is left out unless `with_map` is set.
pub fn ending(campaign: &Campaign, audience: Audience, with_map: bool) -> HtmlBlocks<'_> {
    let story = &*campaign.story;
    let voiced = |who: &str, text: Markup| html! { blockquote { cite dir="auto" { (inline(who)) } p dir="auto" { (text) } } };
    let loose_ends = story
        .closing
        .values()
        .flat_map(|it| &it.loose_ends)
        .map(|it| html! { p.narration dir="auto" { (inline(it)) } });
    let epilogues = story
        .epilogues
        .iter()
        .map(move |(&who, text)| voiced(&name(campaign, who), inline(text)));
    let from = |what: &str, user: &UserId| {
        let own = campaign
            .active_character(*user)
            .map(|it| format!("{}'s player", it.name));
        dotted([what.to_owned()].into_iter().chain(own))
    };
    let favourites = story
        .favourites
        .iter()
        .map(|(user, it)| (from("A favourite scene", user), it));
    let worked = story
        .closing
        .iter()
        .filter_map(|(user, it)| Some((from("What worked", user), it.worked.as_ref()?)));
    let looking_back = Vec::from_iter(
        favourites
            .chain(worked)
            .map(|(who, text)| voiced(&who, inline(text))),
    );

    let has_moved = campaign.settings.rules.plays(Game::Story)
        && campaign
            .cast()
            .any(|it| !it.dead && it.story.intimacy.moved)
        || campaign
            .cast()
            .any(|it| !it.story.intimacy.enemies.is_empty())
        || story.act.is_some();
    let givers = campaign.cast().filter(move |it| has_moved && !it.is_npc());
    let intimacy =
        givers.map(|it| html! { p dir="auto" { (inline(story::intimacy_of(campaign, it))) } });

    let has_a_map = has_moved
        || story
            .ties
            .iter()
            .any(|tie| audience.may_see(Secret::Tie(campaign, tie)));
    let map = (has_a_map && with_map)
        .then(|| story::map::of(campaign, audience))
        .filter(|it| !it.people.is_empty())
        .map(Picture::Map);
    let map = map.into_iter().filter_map(|picture| {
        let png = base64::engine::general_purpose::STANDARD.encode(picture.png().ok()?);
        Some(html! { img src={ "data:image/png;base64," (png) } alt=(picture.alt_text()); })
    });
    Box::new(
        headed("Loose ends", loose_ends)
            .chain(headed("Epilogues", epilogues))
            .chain(headed("How things stood", map))
            .chain(headed("Where the intimacy went", intimacy))
            .chain(headed("Looking back", looking_back.into_iter())),
    )
}

fn secret(title: &str, text: Markup) -> Markup {
    html! { div.secret { span.label { (title) } p dir="auto" { (text) } } }
}

/// Returns the section of secrets, which is empty unless the audience is the GMs. A sealed case's
/// secrets are left out even for them.
pub fn secrets(campaign: &Campaign, audience: Audience) -> HtmlBlocks<'_> {
    if audience != Audience::Gms {
        return Box::new(std::iter::empty());
    }
    let ties = campaign.story.ties.iter().filter(|tie| tie.secret);
    let ties = ties.map(|tie| secret("A secret tie", inline(setup::tie_line(campaign, tie))));
    let notes = campaign.cast_with_hidden().filter(|it| it.is_npc());
    let notes = notes.filter_map(|it| {
        Some(secret(
            it.name.as_str(),
            inline(it.details.get(&Detail::Notes)?),
        ))
    });
    let tortures = campaign
        .hidden_rolls
        .values()
        .filter(|it| it.veils.is_some());
    let tortures = tortures.map(|it| {
        secret(
            &it.title.to_line().plain(),
            html! { (brief::gist(&it.lines.iter().map(Markdown::read).collect()).plain()) },
        )
    });
    let cases = campaign
        .cases
        .values()
        .filter(move |it| !it.draft && audience.may_see(Secret::Case(campaign, it)));
    headed(
        "What the table never knew",
        ties.chain(notes)
            .chain(tortures)
            .chain(cases.flat_map(secrets_of)),
    )
}

fn secrets_of(case: &Case) -> impl Iterator<Item = Markup> {
    let script = &case.script;
    let solution = script
        .solution
        .as_ref()
        .filter(|_| !case.told)
        .map(Prose::to_line);
    let notes = |notes: &Option<Notes>| notes.as_ref().map(Notes::to_line);
    let own = [
        notes(&script.secret),
        solution,
        notes(&script.solution_secret),
    ]
    .map(|it| (&script.title, it));
    // A generated case's places, people and clues are left out. Their only secrets are the
    // suspects' tells and the answers to questions that nobody asked.
    let is_written = case.size().is_none();
    let places = script
        .places
        .values()
        .map(move |it| (&it.name, notes(&it.secret)));
    let people = script
        .people
        .values()
        .map(move |it| (&it.name, notes(&it.secret)));
    let clues = script.clues.iter().flat_map(move |(&id, it)| {
        let unfound = it
            .text
            .as_ref()
            .filter(|_| !case.progress.has(id))
            .map(Prose::to_line);
        [unfound, notes(&it.secret)].map(|text| (&it.name, text))
    });
    let parts = places
        .chain(people)
        .chain(clues)
        .filter(move |_| is_written);
    own.into_iter()
        .chain(parts)
        .filter_map(|(name, text)| Some(secret(name.as_str(), inline(text?))))
}
