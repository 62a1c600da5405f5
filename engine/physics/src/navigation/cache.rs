//! Remembers surveys, so that moves are tried again only where the tiles have changed.
//!
//! A survey is a pure function of a foothold and the terrain in its area. Each is kept with that
//! part of the terrain, and is used only for a terrain that has exactly the same tiles there. So worlds
//! at different ticks can share a cache, and what it happens to hold never changes a route.

use super::foothold::Foothold;
use super::graph::{Graph, NodeId};
use super::route::Travel;
use super::survey::Survey;
use crate::Terrain;
use crate::terrain::TilePatch;

/// A cache with more surveys or nodes than this is emptied before the next search.
const MAX_SURVEYS: usize = 1 << 15;
/// How many terrains one foothold is remembered for, such as before and after an explosion.
const MAX_VARIANTS: usize = 16;
const MAX_LEVELS: usize = 32;

struct Variant {
    /// Its place in the list of levels.
    level: usize,
    tiles: TilePatch,
    survey: Survey<Travel>,
}

#[derive(Default)]
pub(super) struct SurveyCache {
    pub(super) graph: Graph<Travel>,
    /// Each node's surveys, the last used first. The graph has the exits of that one.
    variants: Vec<Vec<Variant>>,
    surveys: usize,
    /// One terrain for each size, tileset and set of shapes that has been searched.
    levels: Vec<Terrain>,
    /// The place in `levels` of the terrain that is being searched.
    level: usize,
}

impl SurveyCache {
    /// Gets ready for a search of `terrain`. Node ids from before may mean nothing afterwards.
    pub(super) fn begin(&mut self, terrain: &Terrain) {
        if self.surveys.max(self.graph.nodes().len()) > MAX_SURVEYS
            || self.levels.len() > MAX_LEVELS
        {
            *self = Self::default();
        }
        let known = self.levels.iter().position(|level| level.differs_only_in_tiles(terrain));
        self.level = known.unwrap_or(self.levels.len());
        // The newest copy is kept, since comparing a terrain with its own clone is free.
        match self.levels.get_mut(self.level) {
            Some(level) => level.clone_from(terrain),
            None => self.levels.push(terrain.clone()),
        }
    }

    /// Gives the node the exits that it has in `terrain`. `survey` finds them if they are not known.
    pub(super) fn refresh(
        &mut self,
        id: NodeId,
        terrain: &Terrain,
        survey: impl FnOnce(Foothold) -> Survey<Travel>,
    ) {
        self.variants.resize_with(self.graph.nodes().len(), Vec::new);
        let level = self.level;
        let variants = &mut self.variants[id];
        match variants
            .iter_mut()
            .position(|it| it.level == level && terrain.has_patch(&mut it.tiles))
        {
            Some(0) => return,
            Some(at) => variants[..=at].rotate_right(1),
            None => {
                let survey = survey(self.graph.nodes()[id].foothold);
                let tiles = terrain.patch(survey.area);
                self.surveys += usize::from(variants.len() < MAX_VARIANTS);
                variants.truncate(MAX_VARIANTS - 1);
                variants.insert(0, Variant { level, tiles, survey });
            }
        }
        self.graph.record(&variants[0].survey);
    }

    /// The survey that the node was last refreshed with.
    pub(super) fn survey(&self, id: NodeId) -> Option<&Survey<Travel>> {
        Some(&self.variants.get(id)?.first()?.survey)
    }
}
