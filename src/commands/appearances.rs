//! An NPC has been met once a public reply has named them.

use crate::{
    campaign::Campaign,
    rules::character::Presence,
    views::{self, Reply},
};

fn is_named(name: &str, text: &str) -> bool {
    let is_whole = |(at, _): (usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + name.len()..].starts_with(char::is_alphanumeric)
    };
    text.match_indices(name).any(is_whole)
}

/// Only the bot's own words count, and a hidden NPC comes out only `by_a_gm` who used them.
pub fn note(campaign: &mut Campaign, replies: &[Reply], by_a_gm: bool) {
    let rows =
        replies.iter().filter(|it| !it.is_private()).flat_map(Reply::shown).flat_map(|row| row.text.lines());
    let text = views::plain(&crate::text::joined(
        rows.filter(|line| !line.starts_with('>') && line.contains(char::is_alphabetic)),
        "\n",
    ));
    let unmet = campaign
        .everyone()
        .filter(|it| it.presence == Presence::Unmet || (by_a_gm && it.presence == Presence::Hidden));
    for who in Vec::from_iter(
        unmet
            .filter(|it| text.contains(it.name.as_str()) && is_named(it.name.as_str(), &text))
            .map(|it| it.id),
    ) {
        campaign.introduce(who);
    }
}
