//! A draft into a level.
//!
//! `plan` reads the labels, `judge` settles what they leave in doubt, and `assemble` places everything:
//! in the map's own coordinates, and shifted to the origin at the end.

mod art;
mod assemble;
mod builder;
mod colliders;
mod collision;
mod describe;
mod entities;
mod goal;
mod greybox;
mod ground;
mod ground_probe;
mod heuristics;
mod interpretation;
mod paths;
mod placement;
mod plan;
mod scale;
mod search;
mod spawns;
mod tile_layers;
mod visibility;

use self::assemble::LabelledMap;
pub(crate) use self::plan::LayerPlan;
use crate::Level;
use crate::error::Result;
use crate::loader::Loader;
use crate::meaning::SideFile;
use crate::raw::RawMap;

/// The level, the images that it uses, and what each layer was taken to hold.
pub(crate) fn build(
    map: &RawMap,
    side_file: &SideFile,
    loader: &mut Loader,
) -> Result<(Level, Vec<Vec<u8>>, Vec<LayerPlan>)> {
    let labelled = plan::plan(map, side_file, &mut loader.report);
    let source = LabelledMap { map, side_file, plans: &labelled };
    let interpretation = search::best_interpretation(source, loader);
    let mut plans = source.decide(&interpretation, &mut loader.report);
    let built = source.assemble(&interpretation, &mut plans, loader)?;
    Ok((built.level, built.images, plans))
}
