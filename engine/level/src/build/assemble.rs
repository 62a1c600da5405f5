//! Builds the level that one reading gives.

use super::art::ArtBuilder;
use super::builder::{Builder, BuiltLevel};
use super::collision::CollisionMap;
use super::interpretation::Interpretation;
use super::plan::LayerPlan;
use super::scale::Scale;
use super::{describe, grids, ground, lookup, visibility};
use crate::Report;
use crate::error::Result;
use crate::limits::{MAX_LAYER_CELLS, Quota};
use crate::loader::Loader;
use crate::meaning::SideFile;
use crate::raw::{RawContent, RawMap};

/// What every reading starts from.
#[derive(Clone, Copy)]
pub(super) struct LabelledMap<'a> {
    pub(super) map: &'a RawMap,
    pub(super) side_file: &'a SideFile,
    /// What the labels say.
    pub(super) plans: &'a [LayerPlan],
}

impl LabelledMap<'_> {
    pub(super) fn usual_tile_px(&self) -> f64 {
        self.side_file.tile_px.unwrap_or(self.map.cell_px[0].min(self.map.cell_px[1]))
    }

    /// Settles all that the labels leave open.
    pub(super) fn decide(
        &self,
        interpretation: &Interpretation,
        report: &mut Report,
    ) -> Vec<LayerPlan> {
        let Self { map, side_file, .. } = *self;
        let mut plans = self.plans.to_vec();
        interpretation.apply(&mut plans);
        for guess in &interpretation.guesses {
            report.guess(&guess.note);
        }
        if !map.is_exact() {
            ground::find_ground(map, &mut plans, side_file, report);
        }
        ground::resolve_platforms(map, &mut plans, side_file, report);
        if let Some(tile_px) = interpretation.tile_px {
            let file = side_file.file_name();
            report.guess(format!(
                "a player needs to be {tile_px} pixels tall to get around; set tile_px in {file}"
            ));
        }
        plans
    }

    /// Builds only what is played on, and leaves no mark on the import.
    pub(super) fn build_trial(
        &self,
        interpretation: &Interpretation,
        loader: &mut Loader,
    ) -> Result<BuiltLevel> {
        let report = std::mem::take(&mut loader.report);
        let memory = loader.memory.clone();
        let plans = self.decide(interpretation, &mut loader.report);
        let built = self.lay_out(interpretation, &plans, true, loader);
        loader.report = report;
        loader.memory = memory;
        built
    }

    pub(super) fn assemble(
        &self,
        interpretation: &Interpretation,
        plans: &mut [LayerPlan],
        loader: &mut Loader,
    ) -> Result<BuiltLevel> {
        visibility::decide(self.map, plans, &mut loader.report);
        describe::layers(self.map, plans, &mut loader.report);
        self.lay_out(interpretation, plans, false, loader)
    }

    fn lay_out(
        &self,
        interpretation: &Interpretation,
        plans: &[LayerPlan],
        is_trial: bool,
        loader: &mut Loader,
    ) -> Result<BuiltLevel> {
        let Self { map, side_file, .. } = *self;
        let scale = Scale { tile_px: interpretation.tile_px.unwrap_or(self.usual_tile_px()) };
        let mut builder = Builder {
            map,
            side_file,
            plans,
            interpretation,
            is_trial,
            loader,
            scale,
            terrain: CollisionMap::new(grids::extent(map, scale)?)?,
            entities: Vec::new(),
            gallery: ArtBuilder::new(map, scale),
            unseen_shapes: Vec::new(),
            scenery: None,
            exits: Vec::new(),
            home_room: None,
            surveyed: 0,
            placed_pieces: Quota::new(4 * MAX_LAYER_CELLS, "uses of tiles' collision shapes"),
        };
        let by_id = lookup::index_by_id(map);
        for (layer, plan) in map.layers.iter().zip(plans) {
            match &layer.content {
                RawContent::Grid(grid) => builder.add_grid(&layer.style, grid, plan)?,
                RawContent::Objects { objects, sort_by_y } => {
                    builder.add_objects(&layer.style, objects, *sort_by_y, plan, &by_id)?;
                }
                RawContent::Image { .. } if is_trial => {}
                &RawContent::Image { tile, repeat } => {
                    builder.add_backdrop(&layer.style, tile, repeat)?
                }
            }
        }
        let start = builder.place_spawns()?;
        builder.place_goal()?;
        if !is_trial {
            builder.draw_unseen()?;
            side_file.report_unused(&mut builder.loader.report);
        }
        builder.finish(start)
    }
}
