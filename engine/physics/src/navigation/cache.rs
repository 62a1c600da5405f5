//! Remembers surveys, so that moves are tried again only where the tiles have changed.
//!
//! A survey is a pure function of a foothold and the terrain in its area. Each is kept with that
//! part of the terrain, and is used only for a terrain that has exactly the same tiles there. So worlds
//! at different ticks can share a cache, and what it happens to hold never changes a route.

use super::foothold::Foothold;
use super::graph::{Graph, NodeId};
use super::route::Travel;
use super::survey::{Survey, SurveyExit};
use crate::terrain::TilePatch;
use crate::{Rect, Terrain};

/// A cache with more surveys or nodes than this is emptied before the next search.
const MAX_SURVEYS: usize = 1 << 14;
/// How many terrains one foothold is remembered for, such as before and after an explosion.
const MAX_VARIANTS: usize = 16;
const MAX_LEVELS: usize = 32;

/// What one move from a foothold comes to.
#[derive(Clone, Copy)]
pub(super) struct MoveOutcome {
    /// The move's number in the navigator's set.
    pub(super) number: u8,
    /// The part of the terrain that it depends on.
    pub(super) area: Rect,
    pub(super) exit: Option<SurveyExit<Travel>>,
}

struct Variant {
    /// Its place in the list of levels.
    level: usize,
    tiles: TilePatch,
    survey: Survey<Travel>,
    outcomes: Vec<MoveOutcome>,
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

    /// Gives the node the exits that it has in `terrain`. If they are not known, `survey` finds
    /// them. It is given the outcomes that still hold, and leaves there those of all its moves.
    pub(super) fn refresh(
        &mut self,
        id: NodeId,
        terrain: &Terrain,
        survey: impl FnOnce(Foothold, &mut Vec<MoveOutcome>) -> Survey<Travel>,
    ) {
        self.variants.resize_with(self.graph.nodes().len(), Vec::new);
        let level = self.level;
        let variants = &mut self.variants[id];
        let mut outcomes = Vec::new();
        let is_current = |variant: &mut Variant| {
            if variant.level != level {
                return false;
            }
            let changed = terrain.changes_in(&mut variant.tiles);
            if !changed.is_empty() && outcomes.is_empty() {
                let holds = |it: &&MoveOutcome| {
                    !changed.iter().any(|&cell| Rect::of_cell(cell).overlaps(it.area))
                };
                outcomes.extend(variant.outcomes.iter().filter(holds));
            }
            changed.is_empty()
        };
        match variants.iter_mut().position(is_current) {
            Some(0) => return,
            Some(at) => variants[..=at].rotate_right(1),
            None => {
                let survey = survey(self.graph.nodes()[id].foothold, &mut outcomes);
                let tiles = terrain.patch(survey.area);
                self.surveys += usize::from(variants.len() < MAX_VARIANTS);
                variants.truncate(MAX_VARIANTS - 1);
                variants.insert(0, Variant { level, tiles, survey, outcomes });
            }
        }
        self.graph.record(&variants[0].survey);
    }

    /// The survey that the node was last refreshed with.
    pub(super) fn survey(&self, id: NodeId) -> Option<&Survey<Travel>> {
        Some(&self.variants.get(id)?.first()?.survey)
    }
}
