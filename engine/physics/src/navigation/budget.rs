//! Shares out the searching among everyone who follows a route.

use ledgehop_sim::Tick;
use serde::{Deserialize, Serialize};

/// How much searching all followers together may do in a tick, and whose turn it is. Keep one in the state.
///
/// It counts the footholds that searches look at, whether or not they were in a navigator's cache, so
/// every machine gives the same followers a turn. A search is never cut short by the budget: what it
/// overspends is taken from the following ticks. Followers take turns in the order in which they steer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RouteBudget {
    footholds_per_tick: u32,
    tick: Tick,
    spent: u32,
    /// How many followers have steered on this tick.
    asked: u32,
    /// The place in the order of steering at which this tick's turns start.
    first: u32,
    /// The place of the first follower who was refused on this tick for lack of budget.
    refused: Option<u32>,
}

/// A budget of 2,048 footholds a tick.
impl Default for RouteBudget {
    fn default() -> Self {
        Self::new(2048)
    }
}

impl RouteBudget {
    /// A budget of so many footholds a tick, and at least one.
    pub fn new(footholds_per_tick: u32) -> Self {
        Self { footholds_per_tick, tick: 0, spent: 0, asked: 0, first: 0, refused: None }
    }

    /// Whether a follower may search now. Each asks once on every tick, even if it `wants` no search.
    pub(super) fn grants(&mut self, tick: Tick, wants: bool) -> bool {
        let allowance = self.footholds_per_tick.max(1);
        if self.tick != tick {
            let spent = self.spent.saturating_sub(allowance);
            let first = self.refused.unwrap_or(0);
            *self = Self { tick, spent, first, ..Self::new(self.footholds_per_tick) };
        }
        let place = self.asked;
        self.asked = place.saturating_add(1);
        if !wants || place < self.first {
            return false;
        }
        if self.spent >= allowance {
            self.refused.get_or_insert(place);
        }
        self.spent < allowance
    }

    pub(super) fn spend(&mut self, footholds: u32) {
        self.spent = self.spent.saturating_add(footholds);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_takes_equal_turns_and_pays_back_what_it_overspends() {
        for cost in [30, 250] {
            let mut budget = RouteBudget::new(100);
            let mut turns = [0; 50];
            for tick in 1..=1000 {
                for count in &mut turns {
                    if budget.grants(tick, true) {
                        budget.spend(cost);
                        *count += 1;
                    }
                }
            }
            let spent = turns.iter().sum::<u32>() * cost;
            assert!((90_000..=100_000 + cost).contains(&spent), "{spent}");
            assert!(turns[0] - turns[49] <= 1, "{turns:?}");
        }
    }
}
