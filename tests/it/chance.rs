//! This module makes seeded random choices, so that a randomised test can be repeated.

use proptest::{
    prelude::RngExt,
    test_runner::{RngAlgorithm, TestRng},
};

pub struct Chance(TestRng);

impl Chance {
    pub fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    pub fn below(&mut self, end: usize) -> usize {
        self.0.random_range(0..end)
    }

    pub fn pick<T: Clone>(&mut self, from: &[T]) -> T {
        from[self.below(from.len())].clone()
    }
}
