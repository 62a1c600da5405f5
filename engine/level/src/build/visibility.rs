//! Decides which layers are drawn, which is not always as the editor shows them.

use super::plan::{ItemPlan, LayerPlan, items};
use super::tile_layers::{TileLayer, fraction_of, tile_layers};
use crate::Report;
use crate::meaning::{SOLID, Strength};
use crate::text::quoted;

/// A layer with more different tiles than this is art, whatever it is called.
const MAX_MARKER_TILES: usize = 6;

#[derive(Clone, Copy)]
pub(super) enum Visibility<'a> {
    Hidden,
    Shown,
    /// Shown only where this other layer has no tile.
    ShownOutside(TileLayer<'a>),
}

pub(super) fn as_in_editor<'a>(plan: &LayerPlan) -> Visibility<'a> {
    if plan.style.visible { Visibility::Shown } else { Visibility::Hidden }
}

/// One for each layer.
pub(super) fn decide<'a>(
    plans: &'a [LayerPlan],
    rooms: usize,
    report: &mut Report,
) -> Vec<Visibility<'a>> {
    let mut visibility = Vec::from_iter(plans.iter().map(as_in_editor));
    let layers = tile_layers(plans, rooms);
    let has_guessed_shapes =
        items(plans).any(|it| it.object.is_some() && it.is_guessed() && it.meaning == Some(SOLID));
    for &layer in &layers {
        let name = quoted(layer.plan.style.name());
        if is_unseen_ground(layer, &layers, has_guessed_shapes) {
            report.guess(format!(
                "hidden layer {name} is drawn, since nothing else shows the ground"
            ));
            visibility[layer.plan.index] = Visibility::Shown;
        } else if let Some(art) = art_under_markers(layer, &layers) {
            report.guess(format!(
                "layer {name} only marks collision, so it is not drawn over the art"
            ));
            visibility[layer.plan.index] = Visibility::ShownOutside(art);
        }
    }
    visibility
}

/// Whether `layer` is hidden, and is guessed to be the ground or may have had shapes traced over it.
fn is_unseen_ground(layer: TileLayer, all: &[TileLayer], has_guessed_shapes: bool) -> bool {
    let is_ground = layer.plan.items.iter().any(|item| item.is_guessed() && item.is_material());
    let may_be_traced = has_guessed_shapes && layer.plan.mark.is_none();
    if layer.plan.style.visible || layer.grid.holds_values || !(is_ground || may_be_traced) {
        return false;
    }
    let is_shown = |point| all.iter().any(|it| it.plan.style.visible && it.is_filled(point));
    fraction_of(&layer.sample(), is_shown) < 0.5
}

/// If `layer` only marks collision, the art layer behind it that has the same outline.
fn art_under_markers<'a>(layer: TileLayer, all: &[TileLayer<'a>]) -> Option<TileLayer<'a>> {
    let mark = layer.plan.mark?;
    let is_markers = (mark.meaning, mark.strength) == (SOLID, Strength::Explicit)
        && layer.plan.style.visible
        && layer.plan.items.len() <= MAX_MARKER_TILES;
    let marked = is_markers.then(|| layer.sample())?;
    let over_tops = marked.iter().map(|&point| layer.above(point));
    let over_tops = Vec::from_iter(over_tops.filter(|&point| !layer.is_filled(point)));
    let is_its_art = |art: &TileLayer| {
        art.plan.style.visible
            && !art.plan.items.iter().all(ItemPlan::is_material)
            && fraction_of(&marked, |point| art.is_filled(point)) >= 0.8
            && fraction_of(&over_tops, |point| art.is_filled(point)) < 0.5
    };
    all.iter().copied().filter(|art| art.plan.index < layer.plan.index).rfind(is_its_art)
}
