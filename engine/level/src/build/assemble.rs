//! Builds the level that one reading gives.

use super::builder::{Builder, Built};
use super::gallery::Gallery;
use super::plan::Plan;
use super::reading::Reading;
use super::scale::Scale;
use super::terrain::Terrain;
use super::{describe, grids, guess, lookup, showing};
use crate::Report;
use crate::draft::{Draft, DraftContent};
use crate::error::Result;
use crate::limits::{Budget, MAX_LAYER_CELLS};
use crate::loader::Loader;
use crate::meaning::SideFile;

/// What every reading starts from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) draft: &'a Draft,
    pub(super) side_file: &'a SideFile,
    /// What the labels say.
    pub(super) plans: &'a [Plan],
}

impl Source<'_> {
    pub(super) fn usual_tile_px(&self) -> f64 {
        self.side_file.tile_px.unwrap_or(self.draft.cell_px[0].min(self.draft.cell_px[1]))
    }

    /// Settles all that the labels leave open.
    pub(super) fn decide(&self, reading: &Reading, report: &mut Report) -> Vec<Plan> {
        let Self { draft, side_file, .. } = *self;
        let mut plans = self.plans.to_vec();
        reading.amend(&mut plans);
        for amendment in &reading.amendments {
            report.guess(&amendment.note);
        }
        if !draft.is_exact() {
            guess::find_ground(draft, &mut plans, side_file, report);
        }
        guess::settle_platforms(draft, &mut plans, side_file, report);
        if let Some(tile_px) = reading.tile_px {
            let file = side_file.file_name();
            report.guess(format!(
                "a player needs to be {tile_px} pixels tall to get around; set tile_px in {file}"
            ));
        }
        plans
    }

    /// Builds only what is played on, and leaves no mark on the import.
    pub(super) fn try_out(&self, reading: &Reading, loader: &mut Loader) -> Result<Built> {
        let report = std::mem::take(&mut loader.report);
        let memory = loader.memory.clone();
        let plans = self.decide(reading, &mut loader.report);
        let built = self.lay_out(reading, &plans, true, loader);
        loader.report = report;
        loader.memory = memory;
        built
    }

    pub(super) fn assemble(
        &self,
        reading: &Reading,
        plans: &mut [Plan],
        loader: &mut Loader,
    ) -> Result<Built> {
        showing::settle(self.draft, plans, &mut loader.report);
        describe::layers(self.draft, plans, &mut loader.report);
        self.lay_out(reading, plans, false, loader)
    }

    fn lay_out(
        &self,
        reading: &Reading,
        plans: &[Plan],
        is_trial: bool,
        loader: &mut Loader,
    ) -> Result<Built> {
        let Self { draft, side_file, .. } = *self;
        let scale = Scale { tile_px: reading.tile_px.unwrap_or(self.usual_tile_px()) };
        let mut builder = Builder {
            draft,
            side_file,
            plans,
            reading,
            is_trial,
            loader,
            scale,
            terrain: Terrain::new(grids::extent(draft, scale)?)?,
            entities: Vec::new(),
            gallery: Gallery::new(draft, scale),
            unseen_shapes: Vec::new(),
            scenery: None,
            exits: Vec::new(),
            home_room: None,
            surveyed: 0,
            placed_pieces: Budget::new(4 * MAX_LAYER_CELLS, "uses of tiles' collision shapes"),
        };
        let by_id = lookup::index_by_id(draft);
        for (layer, plan) in draft.layers.iter().zip(plans) {
            match &layer.content {
                DraftContent::Grid(grid) => builder.add_grid(&layer.style, grid, plan)?,
                DraftContent::Objects { objects, sort_by_y } => {
                    builder.add_objects(&layer.style, objects, *sort_by_y, plan, &by_id)?;
                }
                DraftContent::Image { .. } if is_trial => {}
                &DraftContent::Image { tile, repeat } => {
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
