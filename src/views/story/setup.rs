//! This module words the replies for setting up a story, such as claiming parts and adding ties,
//! and for ending a story.

use std::collections::BTreeSet;

use crate::{
    campaign::history::Beat,
    rules::story::plot::Tie,
    views::{character::sheet, name, prelude::*},
};

pub fn claimed(user: UserId, character: &Character) -> Reply {
    let plays = text!(
        "{} plays **{}**. Now the sheet: any of it can change, the name and gender too.",
        mention(user),
        character.name
    );
    Reply::public()
        .line(plays)
        .line(sheet::abilities(character))
}

/// Says who plays the parts that no player claimed.
pub fn left_over(campaign: &Campaign, parts: &BTreeSet<CharacterId>) -> String {
    format!(
        "{} plays {}.",
        if campaign.rights.is_open_table() {
            "The table"
        } else {
            "The GM"
        },
        series(parts.iter().map(|&who| name(campaign, who)), "and")
    )
}

pub fn tie_line(campaign: &Campaign, tie: &Tie) -> Line {
    text!(
        "**{}** → **{}**: {}",
        name(campaign, tie.from),
        name(campaign, tie.to),
        tie.how
    )
}

/// Confirms that a tie was added or removed. The reply is public, except that a secret tie is shown
/// only to `private`.
pub fn tie(campaign: &Campaign, tie: &Tie, is_removed: bool, private: Audience) -> Reply {
    let opening = match (is_removed, tie.secret) {
        (true, _) => "No longer: ",
        (false, true) if tie.known => "A secret, but for the GM and the players of these two: ",
        (false, true) => "On the GM's map only: ",
        (false, false) => "",
    };
    let line = text!("{}{}", opening, tie_line(campaign, tie));
    let mut reply = Reply::to(if tie.secret {
        private
    } else {
        Audience::Everyone
    });
    reply.facts.cast = vec![tie.from, tie.to];
    reply.line(line)
}

pub fn new_ties(reply: &mut Reply, campaign: &Campaign, ties: &[Tie]) {
    let each = ties.iter().map(|tie| {
        format!(
            "{} {} {}.",
            name(campaign, tie.from),
            tie.how,
            name(campaign, tie.to)
        )
    });
    reply.section(
        "New ties",
        [if ties.is_empty() {
            "Everyone has one already.".to_owned()
        } else {
            joined(each, "\n")
        }],
    );
}

pub fn map_heading(audience: Audience) -> Reply {
    Reply::to(audience).headed("The Relationship Map")
}

pub fn archived(same_cast: bool) -> Reply {
    let cast = if same_cast {
        text!(
            "The living characters play on. They keep their ties, and their Intimacy Points start afresh."
        )
    } else {
        text!("Its cast is retired. To play on with them, `/undo`, and add `same-cast:true`.")
    };
    Reply::public()
        .beats([Beat::NewStory])
        .line(text!("The last story is kept in the chronicle. {}", cast))
}

/// Shows a character's epilogue. If `who` is `None`, the text is the narration that ties up the
/// loose ends.
pub fn epilogue(
    campaign: &Campaign,
    who: Option<CharacterId>,
    text: &Prose,
    [favourite, worked]: [&Option<Phrase>; 2],
) -> Reply {
    let epilogues = &campaign.story.epilogues;
    let mut reply = Reply::public();
    reply.card.quote = Some(text.to_line());
    reply.facts.beats.extend([
        Beat::Epilogue,
        who.map_or(Beat::Narration, |who| {
            Beat::Voice(Markdown::of(name(campaign, who)))
        }),
    ]);
    reply.say(who.map_or(text!("So the loose ends are tied."), |who| {
        text!("So ends the story of **{}**.", name(campaign, who))
    }));
    reply.section("Favourite scene", favourite);
    reply.section("What worked", worked);
    let owing = campaign
        .cast()
        .filter(|it| !it.is_npc() && !epilogues.contains_key(&it.id));
    let owing: Vec<&Name> = owing.map(|it| &it.name).collect();
    reply.line(if owing.is_empty() {
        text!("That is every epilogue. **The End.**")
    } else {
        text!("Still to come: {}.", series(owing, "and"))
    })
}
