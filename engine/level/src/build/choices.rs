//! One set of answers to what a map leaves open.

use std::rc::Rc;

use super::ground;
use super::plan::LayerPlan;
use super::scaled_map::ScaledMap;
use crate::Report;
use crate::geometry::Point;
use crate::meaning::Meaning;

/// Gives some items a meaning that their labels do not.
pub(super) struct Guess {
    /// Each item as the index of its layer, and its place in that layer's plan.
    pub(super) items: Vec<(usize, usize)>,
    pub(super) meaning: Meaning,
    /// How the report describes the guess.
    pub(super) note: String,
    /// The table of the side file that overrules the guess.
    pub(super) table: &'static str,
}

#[derive(Clone, Default)]
pub(super) struct Choices {
    pub(super) guesses: Vec<Rc<Guess>>,
    /// The size of a tile, if it is not the map's own.
    pub(super) tile_px: Option<f64>,
    /// Where a player's feet start, in a map that marks no spawn.
    pub(super) start_px: Option<Point>,
}

impl Choices {
    pub(super) fn with(&self, guess: &Rc<Guess>) -> Self {
        let mut choices = self.clone();
        choices.guesses.push(guess.clone());
        choices
    }

    pub(super) fn has(&self, guess: &Rc<Guess>) -> bool {
        self.guesses.iter().any(|own| Rc::ptr_eq(own, guess))
    }

    /// Gives every item its final meaning, and reports each choice.
    pub(super) fn apply(&self, map: ScaledMap, plans: &mut [LayerPlan], report: &mut Report) {
        for guess in &self.guesses {
            for &(layer, place) in &guess.items {
                plans[layer].items[place].guess(guess.meaning);
            }
            report
                .guess_with_remedy(&guess.note, &format!("say otherwise under [{}]", guess.table));
        }
        if !map.raw.is_exact() {
            ground::find_ground(plans, report);
            ground::add_slopes(plans, map.slopes);
        }
        ground::resolve_platforms(plans, report);
        if let Some(tile_px) = self.tile_px {
            let guess = format!("a player needs to be {tile_px} pixels tall to get around");
            report.guess_with_remedy(&guess, "set tile_px");
        }
    }
}
