//! A draft into a level.
//!
//! Everything is placed in the map's own coordinates, and shifted to the origin at the end.

mod backdrops;
mod builder;
mod describe;
mod gallery;
mod greybox;
mod grids;
mod guess;
mod lookup;
mod objects;
mod paths;
mod plan;
mod scale;
mod spawns;
mod survey;
mod terrain;

use self::builder::Builder;
use self::gallery::Gallery;
use self::scale::Scale;
use self::terrain::Terrain;
use crate::Level;
use crate::draft::{Draft, DraftContent};
use crate::error::Result;
use crate::limits::{Budget, MAX_LAYER_CELLS};
use crate::loader::Loader;
use crate::meaning::Sidecar;

/// The level, and the images that it uses.
pub(crate) fn build(
    draft: Draft,
    sidecar: &Sidecar,
    loader: &mut Loader,
) -> Result<(Level, Vec<Vec<u8>>)> {
    let scale =
        Scale { tile_px: sidecar.tile_px.unwrap_or(draft.cell_px[0].min(draft.cell_px[1])) };
    let mut plans = plan::plan(&draft, sidecar, &mut loader.report);
    guess::find_ground(&draft, &mut plans, sidecar, &mut loader.report);
    guess::settle_platforms(&draft, &mut plans, sidecar, &mut loader.report);
    describe::layers(&draft, &plans, &mut loader.report);
    let mut builder = Builder {
        draft: &draft,
        sidecar,
        loader,
        scale,
        terrain: Terrain::new(grids::extent(&draft, scale)?)?,
        entities: Vec::new(),
        gallery: Gallery::new(&draft, scale),
        unseen_shapes: Vec::new(),
        scenery: None,
        placed_pieces: Budget::new(4 * MAX_LAYER_CELLS, "uses of tiles' collision shapes"),
    };
    let by_id = lookup::index_by_id(&draft);
    for (layer, plan) in draft.layers.iter().zip(&plans) {
        match &layer.content {
            DraftContent::Grid(grid) => builder.add_grid(&layer.style, grid, plan)?,
            DraftContent::Objects { objects, sort_by_y } => {
                builder.add_objects(&layer.style, objects, *sort_by_y, plan, &by_id)?;
            }
            &DraftContent::Image { tile, repeat } => {
                builder.add_backdrop(&layer.style, tile, repeat)?
            }
        }
    }
    builder.place_spawns()?;
    builder.draw_unseen()?;
    sidecar.report_unused(&mut builder.loader.report);
    builder.finish()
}
