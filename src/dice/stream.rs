//! Seeded streams of chance that run alike on every machine.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A stream of rolls (ChaCha8), fixed by a seed and a purpose.
/// Rolling on one stream never moves another.
#[derive(Debug, Clone)]
pub struct Stream(ChaCha8Rng);

impl Stream {
    /// The stream that `seed` gives for `purpose`. Both are any text.
    pub fn new(seed: &str, purpose: &str) -> Self {
        let mut key = [0; 32];
        for part in [seed, purpose] {
            let length = (part.len() as u64).to_le_bytes();
            for block in [&length[..]].into_iter().chain(part.as_bytes().chunks(32)) {
                key.iter_mut().zip(block).for_each(|(byte, more)| *byte ^= more);
                ChaCha8Rng::from_seed(key).fill_bytes(&mut key);
            }
        }
        Self(ChaCha8Rng::from_seed(key))
    }

    /// From 1 to `sides`, each exactly as likely.
    pub(crate) fn die(&mut self, sides: u32) -> u32 {
        let sides = sides.max(1);
        loop {
            let scaled = u64::from(self.0.next_u32()) * u64::from(sides);
            if scaled as u32 >= sides.wrapping_neg() % sides {
                return (scaled >> 32) as u32 + 1;
            }
        }
    }

    /// From `low` to `high`, both included; `low` if there is nothing between.
    pub(crate) fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.die((high - low + 1).max(1) as u32) as i32 - 1
    }

    pub(crate) fn index(&mut self, length: usize) -> usize {
        self.die(length as u32) as usize - 1
    }

    pub(crate) fn percent(&mut self, chance: u32) -> bool {
        self.die(100) <= chance
    }

    pub(crate) fn real(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / 4_294_967_296.0
    }

    /// One of `items`, which must not be empty.
    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())]
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    pub(crate) fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        self.shuffle(&mut items);
        items
    }
}
