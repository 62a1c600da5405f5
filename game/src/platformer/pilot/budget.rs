//! Shares out the thinking among a crowd of computer players. It counts and reads no clock, so that a
//! match repeats.

use ledgehop_core::Tick;

const THINKERS: usize = 24;

#[derive(Default)]
pub(super) struct Budget {
    tick: Option<Tick>,
    /// How many asked on the last tick, and how many have on this one.
    crowd: usize,
    asked: usize,
    thinkers: usize,
    /// The place in the order of asking at which this tick's turns start, and the next tick's.
    first: usize,
    next_first: Option<usize>,
}

impl Budget {
    /// Each asks once on each tick, always in the same order. In a crowd only those who `need` to think,
    /// and they take turns.
    pub(super) fn may_think(&mut self, tick: Tick, needs: bool) -> bool {
        if self.tick != Some(tick) {
            let first = self.next_first.unwrap_or(0);
            *self = Self { tick: Some(tick), crowd: self.asked, first, ..Self::default() };
        }
        let place = self.asked;
        self.asked += 1;
        if self.crowd > THINKERS && (!needs || place < self.first) {
            return false;
        }
        if self.thinkers == THINKERS {
            self.next_first.get_or_insert(place);
            return false;
        }
        self.thinkers += 1;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_all_think_and_a_crowd_takes_turns() {
        let thoughts = |players: usize, needs| {
            let mut budget = Budget::default();
            let mut thoughts = vec![0; players];
            for tick in 0..110 {
                let before: usize = thoughts.iter().sum();
                for count in &mut thoughts {
                    *count += usize::from(budget.may_think(tick, needs));
                }
                assert!(thoughts.iter().sum::<usize>() - before <= THINKERS);
            }
            thoughts
        };
        assert_eq!(thoughts(THINKERS, false), [110; THINKERS]);
        assert_eq!(thoughts(255, true), [10; 255]);
    }
}
