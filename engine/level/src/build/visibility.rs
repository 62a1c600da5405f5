//! Which tile layers are drawn otherwise than the editor has them.

use super::plan::{ItemPlan, LayerPlan};
use super::tile_layers::{TileLayer, fraction_of, tile_layers};
use crate::Report;
use crate::meaning::{SOLID, Strength};
use crate::raw::RawMap;
use crate::text::quoted;

/// A layer with more different tiles than this is art, whatever it is called.
const MAX_MARKER_TILES: usize = 6;

pub(super) fn decide(map: &RawMap, plans: &mut [LayerPlan], report: &mut Report) {
    let tile_layers = tile_layers(map, plans);
    let has_guessed_shapes = map.layers.iter().zip(&*plans).any(|(layer, plan)| {
        layer.content.grid().is_none()
            && plan.items.iter().any(|it| it.is_guessed && it.meaning == Some(SOLID))
    });
    let mut revealed = Vec::new();
    let mut covered = Vec::new();
    for tile_layer in &tile_layers {
        let name = quoted(tile_layer.style.name());
        if is_unseen_ground(tile_layer, &tile_layers, has_guessed_shapes) {
            report.guess(format!(
                "hidden layer {name} is drawn, since nothing else shows the ground"
            ));
            revealed.push(tile_layer.layer);
        } else if let Some(art) = art_under_markers(tile_layer, &tile_layers) {
            report.guess(format!(
                "layer {name} only marks collision, so it is not drawn over the art"
            ));
            covered.push((tile_layer.layer, art));
        }
    }
    for layer in revealed {
        plans[layer].is_drawn_though_hidden = true;
    }
    for (layer, art) in covered {
        plans[layer].art_layer = Some(art);
    }
}

/// Hidden tiles that are guessed to be the ground, or that shapes may have been traced over.
fn is_unseen_ground(
    tile_layer: &TileLayer,
    tile_layers: &[TileLayer],
    has_guessed_shapes: bool,
) -> bool {
    let is_ground = tile_layer.plan.items.iter().any(|item| item.is_guessed && item.is_material());
    let may_be_traced = has_guessed_shapes && tile_layer.plan.mark.is_none();
    if tile_layer.style.visible || tile_layer.grid.holds_values || !(is_ground || may_be_traced) {
        return false;
    }
    let is_shown =
        |&point: &_| tile_layers.iter().any(|it| it.style.visible && it.item_at(point).is_some());
    fraction_of(&tile_layer.sample(), is_shown) < 0.5
}

/// The layer behind a collision layer that has the same outline.
fn art_under_markers(tile_layer: &TileLayer, tile_layers: &[TileLayer]) -> Option<usize> {
    let mark = tile_layer.plan.mark?;
    let is_markers = (mark.meaning, mark.strength) == (SOLID, Strength::Explicit)
        && tile_layer.style.visible
        && tile_layer.plan.items.len() <= MAX_MARKER_TILES;
    let marked = is_markers.then(|| tile_layer.sample())?;
    let over_tops = marked.iter().map(|&point| tile_layer.above(point));
    let over_tops = Vec::from_iter(over_tops.filter(|&point| tile_layer.item_at(point).is_none()));
    let is_its_art = |art: &&TileLayer| {
        let is_drawn = |&point: &_| art.item_at(point).is_some();
        art.style.visible
            && !art.plan.items.iter().all(ItemPlan::is_material)
            && fraction_of(&marked, is_drawn) >= 0.8
            && fraction_of(&over_tops, is_drawn) < 0.5
    };
    tile_layers
        .iter()
        .filter(|art| art.layer < tile_layer.layer)
        .rfind(is_its_art)
        .map(|art| art.layer)
}
