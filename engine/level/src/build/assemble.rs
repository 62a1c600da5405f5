//! Builds the level that one reading gives.

use super::builder::{BuiltLevel, LevelBuilder};
use super::interpretation::Interpretation;
use super::plan::LayerPlan;
use super::scale::Scale;
use super::{describe, ground, visibility};
use crate::Report;
use crate::error::Result;
use crate::loader::Loader;
use crate::meaning::SideFile;
use crate::raw::RawMap;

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
        let tile_px = interpretation.tile_px.unwrap_or(self.usual_tile_px());
        let scale = Scale { tile_px, cell_px: map.cell_px };
        LevelBuilder { map, side_file, interpretation, scale, is_trial }.build(plans, loader)
    }
}
