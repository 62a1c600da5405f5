//! Plain colours for collision that would otherwise be invisible.

use super::art::ArtBuilder;
use super::colliders::Colliders;
use crate::error::Result;
use crate::geometry::{edges, mul};
use crate::loader::Loader;
use crate::raw::{LayerStyle, RawTile};
use crate::{CollisionShape, LayerContent, Material, Sprite, TileRef, UNITS_PER_TILE};

/// In tiles.
const LINE_WIDTH: f32 = 0.125;

/// Draws the collision that has no picture, which is all of it if the map shows no tiles.
pub(super) fn draw(colliders: &Colliders, art: &mut ArtBuilder, loader: &mut Loader) -> Result<()> {
    let Colliders { collision, undrawn, .. } = colliders;
    let has_art = art.has_tile_layers();
    let shapes = if has_art { undrawn } else { &collision.shapes };
    let cells = if has_art { &[][..] } else { &collision.cells };
    let map_guesses = art.map.guesses();
    let tile_px = [art.map.tile_px; 2];
    let mut swatches = Vec::new();
    for material in Material::ALL {
        if cells.contains(&Some(material)) || shapes.iter().any(|it| it.material == material) {
            let tile = RawTile::swatch(material.plain_colour(), tile_px, &mut loader.images)?;
            swatches.push((material, art.add_tile(&tile)));
        }
    }
    let swatch = |of| swatches.iter().find(|(material, _)| *material == of).map(|found| found.1);
    let style = LayerStyle::default();
    if !has_art && (map_guesses || !swatches.is_empty()) {
        loader.report.guess("the map shows no tiles, so its collision is drawn in colours");
    }
    if cells.iter().any(Option::is_some) {
        let content = LayerContent::Grid {
            columns: collision.grid.size()[0] as u32,
            cell_size: [1.0; 2],
            cells: cells.iter().map(|cell| cell.and_then(swatch)).collect(),
        };
        art.add_layer(&style, mul(collision.grid.min.map(f64::from), tile_px), content);
    }
    if !shapes.is_empty() {
        let drawn = shapes.iter().filter_map(|shape| Some(sprites(shape, swatch(shape.material)?)));
        art.add_layer(&style, [0.0; 2], LayerContent::Sprites(drawn.flatten().collect()));
    }
    Ok(())
}

/// A box is filled; anything else is outlined.
fn sprites(shape: &CollisionShape, tile: TileRef) -> Vec<Sprite> {
    let tiles = |units: [i32; 2]| units.map(|units| units as f32 / UNITS_PER_TILE as f32);
    let between = |a: [i32; 2], b: [i32; 2], size, rotation| {
        let centre = tiles([a[0] + b[0], a[1] + b[1]]).map(|sum| sum / 2.0);
        Sprite { tile, centre, size, rotation, opacity: 1.0 }
    };
    if let Some(rect) = shape.as_rect() {
        return vec![between(rect.min, rect.max, tiles(rect.size()), 0.0)];
    }
    let lines = edges(&shape.points, shape.closed).map(|(a, b)| {
        let [dx, dy] = tiles([b[0] - a[0], b[1] - a[1]]);
        between(a, b, [libm::hypotf(dx, dy), LINE_WIDTH], libm::atan2f(dy, dx))
    });
    lines.collect()
}
