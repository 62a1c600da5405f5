//! One way to take a map that leaves something in doubt.

use std::rc::Rc;

use super::plan::Plan;
use crate::geometry::Point;
use crate::meaning::Meaning;

/// Gives some parts a meaning that their labels do not.
pub(super) struct Amendment {
    /// Each as the index of its layer, and its place in that layer's plan.
    pub(super) parts: Vec<(usize, usize)>,
    pub(super) meaning: Meaning,
    /// What the report says of it.
    pub(super) note: String,
}

#[derive(Clone, Default)]
pub(super) struct Reading {
    pub(super) amendments: Vec<Rc<Amendment>>,
    /// In place of the map's own.
    pub(super) tile_px: Option<f64>,
    /// Where feet go, in a map that marks no spawn.
    pub(super) start_px: Option<Point>,
}

impl Reading {
    pub(super) fn with(&self, amendment: &Rc<Amendment>) -> Self {
        let mut reading = self.clone();
        reading.amendments.push(amendment.clone());
        reading
    }

    pub(super) fn has(&self, amendment: &Rc<Amendment>) -> bool {
        self.amendments.iter().any(|own| Rc::ptr_eq(own, amendment))
    }

    pub(super) fn amend(&self, plans: &mut [Plan]) {
        for amendment in &self.amendments {
            for &(layer, place) in &amendment.parts {
                plans[layer].parts[place].guess(amendment.meaning);
            }
        }
    }
}
