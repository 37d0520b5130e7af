//! This module shows the oracle's answers, and fills in story prompts with details from the table's
//! own story.

use rand::seq::IteratorRandom;

use crate::{
    card::{Die, dice},
    rules::{
        character::{Detail, Presence},
        slots::Slots,
        story::oracle::{OracleRoll, Qualifier},
    },
    text::clip,
    views::prelude::*,
};

/// A Belief or a MacGuffin is cut to this many characters when it is put into a prompt.
const LONGEST_SLOT: usize = 120;
/// A name that starts with one of these words is never shortened to its first word.
const TITLES: &str =
    "the old big little fat mr mrs miss dr father sister judge officer sergeant captain detective";

pub fn oracle_answer(reply: &mut Reply, roll: OracleRoll) {
    let (headline, meaning, tone) = match (roll.is_yes(), roll.qualifier()) {
        (true, Some(Qualifier::And)) => (
            "Yes, and…",
            Some("It goes further than you asked."),
            Tone::Best,
        ),
        (true, None) => ("Yes", None, Tone::Good),
        (true, Some(Qualifier::But)) => ("Yes, but…", Some("There is a catch."), Tone::Mixed),
        (false, Some(Qualifier::But)) => (
            "No, but…",
            Some("Something takes the edge off."),
            Tone::Mixed,
        ),
        (false, None) => ("No", None, Tone::Bad),
        (false, Some(Qualifier::And)) => (
            "No, and…",
            Some("It is further from that than you thought."),
            Tone::Worst,
        ),
    };
    reply.card.tone = tone;
    reply.headline(headline);
    meaning.into_iter().for_each(|it| reply.show(it));
    let [answer, rider] = roll.faces.map(|it| it.pips());
    let answer = if roll.is_yes() {
        Die::Hit(answer)
    } else {
        Die::Miss(answer)
    };
    reply.small(text!(
        "{} · {} odds need {}+",
        dice([answer, Die::Hit(rider)]),
        roll.odds,
        roll.odds.face_needed()
    ));
}

/// Returns the values for a prompt's slots, using only what the whole table knows. Where several
/// characters or ties fit a slot, the choice is random.
pub fn slots(campaign: &Campaign, you: &Character) -> Slots {
    let campaign = &*campaign.as_known_to(campaign.listener(Audience::Everyone));
    let you = campaign.get(you.id).unwrap_or(you);
    let rng = &mut rand::rng();
    let others = || campaign.cast().filter(|it| it.id != you.id && !it.dead);
    let known = || others().filter(|it| it.presence == Presence::Met);
    let named = |who: Option<&Character>| who.map(|it| it.name.as_str().to_owned());
    let name = |who: CharacterId| named(campaign.get(who).ok());
    let short = |text: &str| clip(text.replace('\n', " ").trim_end_matches('.'), LONGEST_SLOT);
    let belief = |detail| {
        you.details
            .get(&detail)
            .filter(|_| !you.is_npc())
            .map(|it| short(it.as_str()))
    };

    let open_ties = campaign
        .story
        .ties
        .iter()
        .filter(|tie| !tie.secret && tie.involves(you.id));
    let tie = open_ties
        .filter_map(|tie| Some((tie, others().find(|it| tie.involves(it.id))?)))
        .choose(rng);
    let mine = &you.story.intimacy;
    let is_an_enemy = |it: &&Character| {
        mine.enemies.contains(&it.id) || it.story.intimacy.enemies.contains(&you.id)
    };
    let values = [
        ("you", named(Some(you))),
        ("other", named(tie.map(|it| it.1))),
        (
            "tie",
            tie.and_then(|(tie, _)| Some(tie.as_a_clause(&name(tie.from)?, &name(tie.to)?))),
        ),
        ("need", belief(Detail::Needs)),
        ("want", belief(Detail::Wants)),
        ("fear", belief(Detail::Fears)),
        ("weakness", belief(Detail::Weakness)),
        ("enemy", named(others().filter(is_an_enemy).choose(rng))),
        (
            "giver",
            named(others().filter(|it| mine.held_from(it.id) > 0).choose(rng)),
        ),
        (
            "holder",
            named(
                others()
                    .filter(|it| it.story.intimacy.held_from(you.id) > 0)
                    .choose(rng),
            ),
        ),
        ("someone", named(known().choose(rng))),
        // A suggested MacGuffin has a complication after a comma, which the prompt leaves out.
        (
            "macguffin",
            campaign
                .story
                .macguffin
                .as_ref()
                .and_then(|it| it.as_str().split(", ").next())
                .map(short),
        ),
        ("victim", campaign.story.victim.and_then(name)),
    ];
    values
        .into_iter()
        .fold(Slots::default(), |slots, (slot, value)| match value {
            Some(value) => slots.with(slot, value),
            None => slots,
        })
}

/// Shortens a character's name to the first name after its first use in the prompt, unless another
/// character has the same first name.
pub fn shorten_names(campaign: &Campaign, prompt: String) -> String {
    let names = || campaign.cast().map(|it| it.name.as_str());
    names().fold(prompt, |prompt, full| {
        let Some(((first, last), (before, after))) =
            full.split_once(' ').zip(prompt.split_once(full))
        else {
            return prompt;
        };
        let is_a_title = TITLES.split(' ').any(|it| it.eq_ignore_ascii_case(first));
        let is_plain = [first, last]
            .iter()
            .all(|it| it.chars().all(char::is_alphabetic))
            && !is_a_title;
        let is_alone = names()
            .filter(|other| other.split(' ').next() == Some(first))
            .count()
            == 1;
        if is_plain && is_alone {
            format!("{before}{full}{}", after.replace(full, first))
        } else {
            prompt
        }
    })
}

pub fn show(audience: Audience, title: &str, text: &str) -> Reply {
    let mut reply = Reply::to(audience).toned(Tone::Mixed);
    // A prompt is only a suggestion, so `show` is used to keep it out of the journal and recaps.
    reply.show(headline(title));
    reply.show(text);
    reply
}
