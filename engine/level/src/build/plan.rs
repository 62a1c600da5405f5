//! What each layer, tile and object is taken to mean.

use crate::meaning::{Mark, Meaning, ONE_WAY, SOLID};
use crate::raw::{Labels, LayerStyle, Object, RawContent};

/// A layer, and what it is taken to hold.
#[derive(Clone)]
pub(super) struct LayerPlan<'a> {
    /// The layer's index in the map.
    pub(super) index: usize,
    pub(super) style: &'a LayerStyle,
    pub(super) content: &'a RawContent,
    pub(super) mark: Option<Mark>,
    /// One for each object in order, or one for each different tile of a grid.
    pub(super) items: Vec<ItemPlan<'a>>,
}

impl LayerPlan<'_> {
    /// Whether one of its items is a tile that is drawn, and not a shape or an IntGrid value.
    pub(super) fn is_picture(&self, item: &ItemPlan) -> bool {
        match item.object {
            Some(object) => object.tile.is_some(),
            None => self.content.grid().is_some_and(|grid| !grid.holds_values),
        }
    }
}

/// An object, or every use of one tile in a grid.
#[derive(Clone)]
pub(super) struct ItemPlan<'a> {
    /// The index of the object in its layer, or of the tile in the map.
    pub(super) index: usize,
    pub(super) count: usize,
    pub(super) labels: &'a Labels,
    pub(super) object: Option<&'a Object>,
    pub(super) meaning: Option<Meaning>,
    pub(super) certainty: Certainty,
    /// Whether the item is a line or point that another object follows.
    pub(super) is_path_marker: bool,
    /// Whether the item could be the goal of a map that marks none.
    pub(super) is_exit: bool,
    /// Whether the item only says where enemies turn or walk.
    pub(super) is_enemy_marker: bool,
    /// Whether the side file speaks of the item or its layer.
    pub(super) is_forced: bool,
}

/// Where an item's meaning comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Certainty {
    Stated,
    Implied,
    Guessed,
}

impl ItemPlan<'_> {
    pub(super) fn guess(&mut self, meaning: Meaning) {
        self.meaning = Some(meaning);
        self.certainty = Certainty::Guessed;
    }

    pub(super) fn is_guessed(&self) -> bool {
        self.certainty == Certainty::Guessed
    }

    pub(super) fn is_unknown(&self) -> bool {
        self.meaning.is_none() && !self.is_path_marker && !self.is_enemy_marker
    }

    /// Whether the item is a marker whose picture would pass for an enemy or for ground.
    pub(super) fn is_misleading(&self) -> bool {
        self.is_enemy_marker && self.meaning.is_some()
    }

    pub(super) fn is_material(&self) -> bool {
        matches!(self.meaning, Some(Meaning::Material(_) | Meaning::Platform))
    }

    pub(super) fn is_floor(&self) -> bool {
        matches!(self.meaning, Some(SOLID | ONE_WAY | Meaning::Platform))
    }

    pub(super) fn is_explicitly_solid(&self) -> bool {
        self.certainty == Certainty::Stated && self.meaning == Some(SOLID)
    }
}

/// The items of every layer.
pub(super) fn items<'a>(plans: &'a [LayerPlan]) -> impl Iterator<Item = &'a ItemPlan<'a>> {
    plans.iter().flat_map(|plan| &plan.items)
}
