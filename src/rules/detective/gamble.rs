//! This module splits a gambling pot between its winners.

use super::money::Money;
use crate::ids::CharacterId;

/// Returns each player's net gain or loss. If the pot does not divide evenly, the first winners in
/// the list get one cent more.
pub fn split_pot(
    stake: Money,
    players: &[CharacterId],
    winners: &[CharacterId],
) -> Vec<(CharacterId, Money)> {
    let pot = stake.0 * players.len() as i64;
    let shares = winners.len().max(1) as i64;
    let share = |who| {
        winners
            .iter()
            .position(|winner| winner == who)
            .map_or(0, |at| pot / shares + i64::from((at as i64) < pot % shares))
    };
    players
        .iter()
        .map(|who| (*who, Money(share(who) - stake.0)))
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn no_cent_is_made_or_lost_and_winners_share_evenly(stake in 1..100_000_i64, winners in 1..5_usize, losers in 0..5_usize) {
            let players: Vec<CharacterId> = (0..(winners + losers) as u64).map(CharacterId).collect();
            let gains: Vec<i64> = split_pot(Money(stake), &players, &players[..winners]).iter().map(|(_, gain)| gain.0).collect();
            prop_assert_eq!(gains.iter().sum::<i64>(), 0);
            prop_assert!(gains[0] - gains[winners - 1] <= 1);
            prop_assert!(gains[winners..].iter().all(|&gain| gain == -stake));
        }
    }
}
