//! This module derives dice from a secret seed so that neither the host nor a player can choose
//! them, and verifies exported rolls against revealed seeds. `docs/reference/provable-dice.md` describes the method.

use hmac::{Hmac, KeyInit, Mac};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    campaign::archive::{ProvenRoll, RevealedSeed},
    ids::InteractionId,
};

pub fn new_seed() -> Vec<u8> {
    rand::random::<[u8; 32]>().to_vec()
}

/// Returns the seed's SHA-256 hash, which is published before the first roll.
pub fn commitment(seed: &[u8]) -> String {
    hex::encode(Sha256::digest(seed))
}

/// Returns the face, from 1 to `sides`, of the die at `index` in the campaign's roll `number`.
pub fn face(seed: &[u8], number: u64, interaction: InteractionId, index: u32, sides: u32) -> u32 {
    let sides = u64::from(sides.max(1));
    // Draws at or above this bound are rejected, because they would favour the low faces.
    let fair_below = (1 << 32) / sides * sides;
    let draws = (0..)
        .map_while(|attempt: u32| draw(seed, &format!("{number}:{interaction}:{index}:{attempt}")));
    draws
        .map(u64::from)
        .find(|&draw| draw < fair_below)
        .map_or(1, |draw| (draw % sides) as u32 + 1)
}

/// Returns the first four bytes of the text's HMAC, keyed with the seed, as a big-endian number.
pub fn draw(seed: &[u8], text: &str) -> Option<u32> {
    let digest = Hmac::<Sha256>::new_from_slice(seed)
        .ok()?
        .chain_update(text)
        .finalize()
        .into_bytes();
    Some(u32::from_be_bytes(*digest.first_chunk()?))
}

/// This holds the rolls and the revealed seeds of an exported campaign. It never holds the seed
/// that is still in use.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DiceProof {
    pub sha256: String,
    /// This is 1, unless the oldest rolls did not fit in the file.
    pub first_roll: u64,
    pub last_roll: u64,
    pub revealed_seeds: Vec<RevealedSeed>,
    pub rolls: Vec<ProvenRoll>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verified {
    pub proven: u64,
    /// These rolls cannot be checked yet, because their seed is still secret.
    pub sealed: u64,
    pub set_at_terminal: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProofError {
    #[error("roll {0} is missing, or out of its place")]
    Missing(u64),
    #[error("roll {0} has been changed: its seed does not give those faces")]
    Changed(u64),
    #[error(
        "the seed for the rolls from {0} does not match its SHA-256, or does not follow the seed before"
    )]
    Seed(u64),
}

impl DiceProof {
    pub fn verify(&self) -> Result<Verified, ProofError> {
        let mut next = 1;
        for it in &self.revealed_seeds {
            if it.first_roll != next
                || it.last_roll > self.last_roll
                || !commitment(&it.seed).eq_ignore_ascii_case(&it.sha256)
            {
                return Err(ProofError::Seed(it.first_roll));
            }
            next = it.last_roll.saturating_add(1);
        }
        let mut verified = Verified::default();
        let mut expected = self.first_roll;
        for ProvenRoll {
            roll, interaction, ..
        } in &self.rolls
        {
            if roll.number != expected || expected > self.last_roll {
                return Err(ProofError::Missing(expected));
            }
            expected = expected.saturating_add(1);
            let Some(it) = self
                .revealed_seeds
                .iter()
                .find(|it| (it.first_roll..=it.last_roll).contains(&roll.number))
            else {
                verified.sealed += 1;
                continue;
            };
            let mut faces = (0..).zip(&roll.faces).skip(roll.set as usize);
            if roll.faces.is_empty()
                || faces.any(|(index, &shown)| {
                    shown != face(&it.seed, roll.number, *interaction, index, roll.sides)
                })
            {
                return Err(ProofError::Changed(roll.number));
            }
            *if roll.set > 0 {
                &mut verified.set_at_terminal
            } else {
                &mut verified.proven
            } += 1;
        }
        if expected <= self.last_roll {
            Err(ProofError::Missing(expected))
        } else {
            Ok(verified)
        }
    }
}
