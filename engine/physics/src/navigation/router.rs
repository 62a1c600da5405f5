//! Finds one route by A*, and surveys the footholds as it comes to them.

use std::fmt;
use std::sync::Mutex;

use ledgehop_sim::{TICKS_PER_SECOND, Tick};

use super::cache::{MoveOutcome, SurveyCache};
use super::foothold::Foothold;
use super::graph::NodeId;
use super::route::{NavRoute, NoRoute, Travel, Waypoint};
use super::search::{CostField, EdgePrice, Flow, GraphSearch};
use super::survey::Survey;
use crate::{Terrain, Vec2};

const MAX_SEARCH_LIMIT: u32 = 1 << 14;
/// What an edge costs on top of its time, once a follower has failed to take it.
const FAILED_EDGE_TICKS: u32 = 600;

/// A way of getting about.
pub(super) trait Locomotion {
    /// The exits of `foothold`. They must depend on nothing but the terrain in the survey's area.
    /// `outcomes` has those of its moves that need not be tried again, and is left with them all.
    fn survey(
        &self,
        foothold: Foothold,
        terrain: &Terrain,
        outcomes: &mut Vec<MoveOutcome>,
    ) -> Survey<Travel>;

    /// No route that covers `offset` costs less than this.
    fn least_ticks(&self, offset: Vec2) -> u32;
}

pub(super) struct Query<'a> {
    pub(super) start: Waypoint,
    /// The [rough position](Foothold::rough_position) of the foothold to get to.
    pub(super) goal: Vec2,
    /// The edges to avoid, each by its two ends.
    pub(super) failed: &'a [[Foothold; 2]],
}

pub(super) struct Found {
    /// If there is a `failure`, this leads as near to the goal as the search came.
    pub(super) route: NavRoute,
    pub(super) failure: Option<NoRoute>,
    /// How many footholds were looked at.
    pub(super) footholds: u32,
}

impl Found {
    pub(super) fn into_result(self) -> Result<NavRoute, NoRoute> {
        self.failure.map_or(Ok(self.route), Err)
    }
}

pub(super) struct Router {
    search_limit: u32,
    /// A follower asks for a new route once its last is this old.
    pub(super) refresh_ticks: Tick,
    cache: Mutex<SurveyCache>,
}

impl Default for Router {
    fn default() -> Self {
        Self { search_limit: 2048, refresh_ticks: TICKS_PER_SECOND / 3, cache: Mutex::default() }
    }
}

impl fmt::Debug for Router {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Router").field("search_limit", &self.search_limit).finish_non_exhaustive()
    }
}

impl Router {
    pub(super) fn set_search_limit(&mut self, footholds: u32) {
        self.search_limit = footholds.clamp(1, MAX_SEARCH_LIMIT);
    }

    pub(super) fn find(&self, by: &dyn Locomotion, terrain: &Terrain, query: &Query) -> Found {
        let mut cache = self.cache.lock().unwrap_or_else(|poisoned| {
            // A thread that panicked may have left a survey half recorded.
            self.cache.clear_poison();
            let mut cache = poisoned.into_inner();
            *cache = SurveyCache::default();
            cache
        });
        cache.begin(terrain);
        let start = cache.graph.insert(query.start.foothold, query.start.position);
        let mut search = GraphSearch::new(Flow::FromSources, &[(start, 0)]);
        let mut nearest = (i64::MAX, start);
        let mut footholds = 0;
        let failure = loop {
            let Some(id) = search.pop() else { break Some(NoRoute::Unreachable) };
            if footholds == self.search_limit {
                break Some(NoRoute::OverLimit(footholds));
            }
            footholds += 1;
            let from = cache.graph.nodes()[id].foothold;
            let offset = query.goal - from.rough_position();
            if !from.is_wall() && offset.dot(offset) < nearest.0 {
                nearest = (offset.dot(offset), id);
                if offset == Vec2::ZERO {
                    break None;
                }
            }
            cache.refresh(id, terrain, |foothold, known| by.survey(foothold, terrain, known));
            search.expand(&cache.graph, id, |edge, _| {
                let to = cache.graph.nodes()[edge.other()].foothold;
                EdgePrice {
                    extra_ticks: FAILED_EDGE_TICKS * u32::from(query.failed.contains(&[from, to])),
                    estimate: by.least_ticks(query.goal - to.rough_position()),
                    mark: Some(id as u32),
                }
            });
        };
        let route = trace(&cache, &search.into_field(), query.start, nearest.1);
        Found { route, failure, footholds }
    }
}

/// The route to `end`, where `parents` marks each node with the one before it.
fn trace(
    cache: &SurveyCache,
    parents: &CostField<Option<u32>>,
    start: Waypoint,
    end: NodeId,
) -> NavRoute {
    let mut route = NavRoute::default();
    let mut id = end;
    while let Some(parent) = parents.mark(id) {
        let foothold = cache.graph.nodes()[id].foothold;
        id = parent as NodeId;
        // The graph's own positions may be those of another terrain, and a survey's never are.
        let exits = cache.survey(id).map_or(&[][..], Survey::exits);
        if let Some(exit) = exits.iter().find(|exit| exit.to == foothold) {
            route.waypoints.push(Waypoint { foothold, position: exit.feet, travel: exit.label });
            route.ticks = route.ticks.saturating_add(exit.ticks);
        }
    }
    route.waypoints.push(start);
    route.waypoints.reverse();
    route
}
