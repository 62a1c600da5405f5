//! The seeds of a room's worlds and computer players.

use crate::{Digest, Rng};

/// A sequence of seeds.
#[derive(Clone)]
pub struct Seeds {
    rng: Rng,
    /// An `Rng`'s next number can be worked out from its last, which a hash prevents.
    are_secret: bool,
}

impl Seeds {
    /// The sequence that follows from `first`. If seeds `are_secret`, none gives away the next.
    pub fn new(first: u64, are_secret: bool) -> Self {
        Self { rng: Rng::new(first), are_secret }
    }

    pub(super) fn restart(&mut self, first: u64) {
        self.rng = Rng::new(first);
    }

    /// The next seed.
    pub fn draw(&mut self) -> u64 {
        let bits = self.rng.bits();
        if self.are_secret { hashed(bits) } else { bits }
    }
}

fn hashed(bits: u64) -> u64 {
    let digest = Digest::of(&bits.to_le_bytes());
    u64::from_be_bytes(std::array::from_fn(|at| digest.as_bytes()[at]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_game_with_secrets_leaves_the_generators_sequence() {
        assert_eq!(Seeds::new(7, false).draw(), Rng::new(7).bits());
        assert_ne!(Seeds::new(7, true).draw(), Rng::new(7).bits());
        assert_eq!(Seeds::new(7, true).draw(), Seeds::new(7, true).draw());
    }
}
