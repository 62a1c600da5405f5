//! Shares out the thinking among a crowd of computer players. It counts and reads no clock, so that a
//! match repeats.

use ledgehop_core::Tick;

/// Up to this many computer players all think on every tick, which mostly means following a plan.
const FEW: usize = 24;
/// In a crowd each thought makes a new plan, which costs ten times as much.
const THINKERS_IN_A_CROWD: usize = 8;

#[derive(Default)]
pub(super) struct ThinkingBudget {
    tick: Option<Tick>,
    /// How many players asked to think on the last tick.
    crowd: usize,
    asked: usize,
    thinkers: usize,
    /// The place in the order of asking at which this tick's turns start, and the next tick's.
    first: usize,
    next_first: Option<usize>,
}

impl ThinkingBudget {
    /// Each player asks once on each tick, always in the same order. In a crowd, only a player who
    /// `needs` to think may, and such players take turns.
    pub(super) fn may_think(&mut self, tick: Tick, needs: bool) -> bool {
        if self.tick != Some(tick) {
            let first = self.next_first.unwrap_or(0);
            *self = Self { tick: Some(tick), crowd: self.asked, first, ..Self::default() };
        }
        let place = self.asked;
        self.asked += 1;
        let is_crowded = self.crowd > FEW;
        if is_crowded && (!needs || place < self.first) {
            return false;
        }
        if self.thinkers == if is_crowded { THINKERS_IN_A_CROWD } else { FEW } {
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
            let mut budget = ThinkingBudget::default();
            let mut thoughts = vec![0; players];
            // The first tick shows how many there are.
            for tick in 0..=320 {
                for count in &mut thoughts {
                    *count += usize::from(budget.may_think(tick, needs) && tick > 0);
                }
            }
            thoughts
        };
        assert_eq!(thoughts(FEW, false), [320; FEW]);
        assert_eq!(thoughts(255, true), [10; 255]);
        assert_eq!(thoughts(255, false), [0; 255]);
    }
}
