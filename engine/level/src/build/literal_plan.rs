//! Decides what each tile and object means without guessing: by what its author states, and by the
//! words that the game has chosen.

use super::plan::{Certainty, ItemPlan, LayerPlan};
use super::scaled_map::ScaledMap;
use crate::error::Result;
use crate::meaning::{self, Mark, Meaning, ONE_WAY, SOLID, Strength, within};
use crate::raw::{Labels, LayerStyle, Object, RawLayer, RawTile};
use crate::text::quoted;

/// One plan for each layer.
pub(super) fn plan(map: ScaledMap<'_>) -> Result<Vec<LayerPlan<'_>>> {
    let tile_marks = map.raw.tiles.iter().map(|tile| tile_mark(map, tile));
    let tile_marks = tile_marks.collect::<Result<Vec<_>>>()?;
    let mut plans = Vec::new();
    for (index, RawLayer { style, content }) in map.raw.layers.iter().enumerate() {
        let mark = layer_mark(map, style)?;
        let mut items = Vec::new();
        if let Some(grid) = content.grid() {
            for (index, count) in grid.tile_counts(map.raw.tiles.len()) {
                let tile = &map.raw.tiles[index];
                let meaning = decide(tile_marks[index], mark, Some(tile));
                items.push(ItemPlan { count, ..item(index, &tile.labels, meaning) });
            }
        }
        for (index, object) in content.objects().iter().enumerate() {
            let of_tile = object.tile.and_then(|tile| tile_marks[tile.index()]);
            let meaning = object_meaning(map, object, of_tile, mark)?;
            items.push(ItemPlan { object: Some(object), ..item(index, &object.labels, meaning) });
        }
        plans.push(LayerPlan { index, style, content, mark, items });
    }
    Ok(plans)
}

/// What a tile means in a layer that says nothing.
pub(super) fn tile_meaning(map: ScaledMap, tile: &RawTile) -> Result<Option<Meaning>> {
    Ok(decide(tile_mark(map, tile)?, None, Some(tile)))
}

fn item(index: usize, labels: &Labels, meaning: Option<Meaning>) -> ItemPlan<'_> {
    ItemPlan {
        index,
        count: 1,
        labels,
        object: None,
        meaning,
        certainty: Certainty::Stated,
        is_path_marker: false,
        is_exit: false,
        is_enemy_marker: false,
        is_forced: false,
    }
}

fn tile_mark(map: ScaledMap, tile: &RawTile) -> Result<Option<Mark>> {
    let subject = || format!("tile {}", quoted(&tile.address));
    map.mark(&tile.labels, &subject, meaning::of_tile(tile, map.side_file))
}

fn layer_mark(map: ScaledMap, style: &LayerStyle) -> Result<Option<Mark>> {
    // A layer that moves with the camera cannot be stood on.
    if style.has_parallax() {
        return Ok(Some(Mark::new(Meaning::Art, Strength::Forced)));
    }
    let mut stated = None;
    for labels in &style.labels {
        stated = map.stated(labels, &|| format!("layer {}", quoted(&labels.name)))?.or(stated);
    }
    Ok(map.choose(stated, meaning::of_layer(style, map.side_file)))
}

/// An object with a class is the game's to move, so the collision of its tile does not apply to it.
fn object_meaning(
    map: ScaledMap,
    object: &Object,
    of_tile: Option<Mark>,
    layer: Option<Mark>,
) -> Result<Option<Meaning>> {
    let subject = || format!("object {}", object.description());
    let named = map.side_file.objects.apply(&object.id);
    let named = named.or_else(|| meaning::of_labels(&object.labels, map.side_file));
    let own = map.mark(&object.labels, &subject, named)?;
    let tile = object.tile.map(|tile| map.tile(tile)).filter(|_| !map.has_class(object));
    let of_tile = of_tile.filter(|mark| tile.is_some() || mark.is_entity());
    let meaning = decide(own.or(of_tile), layer, tile);
    Ok(meaning.filter(|it| !(object.is_point() && matches!(it, Meaning::Material(_)))))
}

/// A tile with collision shapes is solid unless something says otherwise.
fn decide(own: Option<Mark>, layer: Option<Mark>, tile: Option<&RawTile>) -> Option<Meaning> {
    let is_no_collision =
        |mark: &Mark| (mark.meaning, mark.strength) == (Meaning::Art, Strength::Forced);
    if layer.as_ref().is_some_and(is_no_collision) {
        return Some(Meaning::Art);
    }
    let shaped = tile.is_some_and(|tile| !tile.colliders.is_empty());
    match within(own, layer).map(|mark| mark.meaning) {
        // A tile that states that it has no collision is still one of the terrain's.
        _ if own.as_ref().is_some_and(is_no_collision) => None,
        Some(Meaning::Platform) => Some(ONE_WAY),
        meaning => meaning.or(shaped.then_some(SOLID)),
    }
}
