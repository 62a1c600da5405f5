//! Turns a raw map into a level.
//!
//! `plan` reads the labels, `search` chooses what they leave open, and `builder` makes the level.
//! For a game that chooses its words, `literal_plan` reads the labels and nothing is left open.

mod art;
mod backdrops;
mod builder;
mod choices;
mod colliders;
mod collision;
mod dead_zones;
mod describe;
mod enemy_markers;
mod entities;
mod goal;
mod greybox;
mod ground;
mod ground_probe;
mod heuristics;
mod literal_plan;
mod objects;
mod paths;
mod placement;
mod plan;
mod planner;
mod scaled_map;
mod search;
mod slope_tiles;
mod slopes;
mod spawners;
mod spawns;
mod things;
mod tile_behaviour;
mod tile_kinds;
mod tile_layers;
mod tile_map;
mod tile_owners;
mod tile_pictures;
mod visibility;

use std::collections::HashMap;

use self::choices::Choices;
use self::scaled_map::ScaledMap;
use self::slope_tiles::SlopeTiles;
use crate::error::Result;
use crate::loader::Loader;
use crate::meaning::{Meaning, SideFile};
use crate::raw::RawMap;
use crate::{Level, Words};

/// For each layer, the meanings of its objects or tiles, by their indexes.
pub(crate) type Meanings = Vec<HashMap<usize, Meaning>>;

/// The level, the ids of the images that it uses, and what each layer was taken to hold.
pub(crate) fn build(
    raw: &RawMap,
    side_file: &SideFile,
    loader: &mut Loader,
) -> Result<(Level, Vec<usize>, Meanings)> {
    let tile_px = side_file.tile_px().unwrap_or(raw.cell_px[0].min(raw.cell_px[1]));
    let slopes = &match loader.words == Words::ALL && !raw.is_exact() {
        true => slope_tiles::find(raw, side_file, &loader.images),
        false => SlopeTiles::new(),
    };
    let map = ScaledMap { raw, side_file, slopes, words: loader.words, tile_px };
    let (mut plans, choices) = if map.guesses() {
        let plans = planner::plan(map, &mut loader.report);
        let choices = search::best_choices(map, &plans, loader);
        (plans, choices)
    } else {
        (literal_plan::plan(map)?, Choices::default())
    };
    let built = builder::build(map, &choices, &mut plans, false, loader)?;
    describe::layers(&plans, &mut loader.report);
    describe::level(&built.level, &mut loader.report);
    side_file.report_unused(&mut loader.report);
    let meanings = plans.iter().map(|plan| {
        plan.items.iter().filter_map(|item| Some((item.index, item.meaning?))).collect()
    });
    Ok((built.level, built.image_ids, meanings.collect()))
}
