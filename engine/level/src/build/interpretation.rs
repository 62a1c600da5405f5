//! One way to take a map that leaves something in doubt.

use std::rc::Rc;

use super::plan::LayerPlan;
use crate::geometry::Point;
use crate::meaning::Meaning;

/// Gives some parts a meaning that their labels do not.
pub(super) struct Guess {
    /// Each as the index of its layer, and its place in that layer's plan.
    pub(super) items: Vec<(usize, usize)>,
    pub(super) meaning: Meaning,
    /// What the report says of it.
    pub(super) note: String,
}

#[derive(Clone, Default)]
pub(super) struct Interpretation {
    pub(super) guesses: Vec<Rc<Guess>>,
    /// In place of the map's own.
    pub(super) tile_px: Option<f64>,
    /// Where feet go, in a map that marks no spawn.
    pub(super) start_px: Option<Point>,
}

impl Interpretation {
    pub(super) fn with(&self, guess: &Rc<Guess>) -> Self {
        let mut interpretation = self.clone();
        interpretation.guesses.push(guess.clone());
        interpretation
    }

    pub(super) fn has(&self, guess: &Rc<Guess>) -> bool {
        self.guesses.iter().any(|own| Rc::ptr_eq(own, guess))
    }

    pub(super) fn apply(&self, plans: &mut [LayerPlan]) {
        for guess in &self.guesses {
            for &(layer, place) in &guess.items {
                plans[layer].items[place].guess(guess.meaning);
            }
        }
    }
}
