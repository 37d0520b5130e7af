//! This module limits the total size of a campaign's records, and warns the table when the campaign
//! is nearly full.

use crate::{
    card::{
        Reply, Wording,
        refusal::{Refusal, refuse},
        text,
    },
    store::records::Change,
};

/// A campaign's records may take this many bytes. An export is about the same size, and has to fit
/// in a Discord upload.
pub const MOST_BYTES: usize = 9 << 20;
const WARNING: usize = MOST_BYTES / 5 * 4;
/// A full campaign can still be played: a step that adds at most this many bytes is allowed until
/// `MARGIN` is used up too.
const SMALL_STEP: usize = 512;
const MARGIN: usize = 512 << 10;

const REMEDY: Wording = Wording(
    "Shorten long notes, remove NPCs with `/npc remove`, or `/campaign export` it and start another.",
);

pub fn size_after(bytes: usize, changes: &[Change]) -> usize {
    let size = |change: &Change, body: &Option<String>| {
        body.as_ref()
            .map_or(0, |body| change.name.len() + body.len())
    };
    changes.iter().fold(bytes, |bytes, it| {
        (bytes + size(it, &it.after)).saturating_sub(size(it, &it.before))
    })
}

/// Refuses a step that grows the campaign past the limit, or adds a warning to `reply` near the
/// limit. A step that does not grow the campaign is always allowed. Sizes are in bytes.
pub fn check(before: usize, after: usize, reply: Option<&mut Reply>) -> Result<(), Refusal> {
    let is_small = after <= before + SMALL_STEP;
    if after > before && after > MOST_BYTES + if is_small { MARGIN } else { 0 } {
        refuse!(
            "That would take this campaign past its limit of {} MiB. {}",
            MOST_BYTES >> 20,
            REMEDY
        );
    } else if let Some(reply) =
        reply.filter(|_| after > WARNING && (!is_small || before <= WARNING))
    {
        reply.show(text!(
            "This campaign is {}% full. {}",
            after * 100 / MOST_BYTES,
            REMEDY
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_campaign_can_be_played_and_can_shrink() {
        let allows = |before, after| check(before, after, None).is_ok();
        assert!(allows(0, MOST_BYTES) && !allows(0, MOST_BYTES + 1));
        assert!(
            allows(MOST_BYTES, MOST_BYTES + SMALL_STEP)
                && !allows(MOST_BYTES, MOST_BYTES + SMALL_STEP + 1)
        );
        assert!(
            allows(MOST_BYTES + MARGIN - 1, MOST_BYTES + MARGIN)
                && !allows(MOST_BYTES + MARGIN, MOST_BYTES + MARGIN + 1)
        );
        assert!(allows(3 * MOST_BYTES, 3 * MOST_BYTES) && allows(3 * MOST_BYTES, 2 * MOST_BYTES));
    }
}
