//! Keeps a cost field up to date, with a slice of a search on each tick.

use ledgehop_core::Tick;
use ledgehop_core::physics::navigation::{EdgePrice, Flow, GraphSearch, NodeId};

use super::barrier::{Barrier, BarrierField, Penalties};
use super::level_map::LevelMap;

const EDGES_PER_CALL: usize = 16_000;
/// How often a field catches up with a graph that is still growing.
const REDRAW_TICKS: Tick = 40;

type BarrierSearch = GraphSearch<Option<Barrier>>;

/// Does one call's share of `search`. True once it is done.
fn advance(search: &mut BarrierSearch, map: &LevelMap, penalties: &Penalties) -> bool {
    let budget = if map.is_large() { EDGES_PER_CALL / 2 } else { EDGES_PER_CALL };
    let is_forward = search.flow() == Flow::FromSources;
    let mut spent = 0;
    while let Some(id) = search.pop() {
        let node_penalty = penalties.on_node(id);
        spent += 4 + search.expand(&map.graph, id, |edge, known| {
            let (from, to) = if is_forward { (id, edge.other()) } else { (edge.other(), id) };
            let (penalty, barrier) = penalties.on_edge(edge.label, from, to);
            let mark = if is_forward { known.or(barrier) } else { barrier.or(known) };
            EdgePrice { extra_ticks: node_penalty + penalty, estimate: 0, mark }
        });
        if spent > budget {
            return false;
        }
    }
    true
}

/// A field about a subject `K`. The last finished one is served while the next is worked out.
#[derive(Default)]
pub(super) struct FieldTracker<K> {
    pub(super) field: BarrierField,
    /// What `field` is about.
    subject: Option<K>,
    search: Option<(K, BarrierSearch)>,
    /// What the latest search was started with.
    penalties: Penalties,
    graph_version: u32,
    started: Tick,
}

impl<K: Copy + PartialEq> FieldTracker<K> {
    pub(super) fn subject(&self) -> Option<K> {
        self.subject
    }

    pub(super) fn is_settled(&self) -> bool {
        self.search.is_none()
    }

    /// Does one call's share of bringing the field up to date.
    pub(super) fn update(
        &mut self,
        map: &LevelMap,
        tick: Tick,
        (flow, subject): (Flow, K),
        penalties: &Penalties,
        sources: impl FnOnce() -> Vec<(NodeId, u32)>,
    ) {
        let redraw_ticks = if map.is_large() { 4 * REDRAW_TICKS } else { REDRAW_TICKS };
        let version = map.graph.version();
        let grown = version != self.graph_version && tick.abs_diff(self.started) >= redraw_ticks;
        if self.search.is_none()
            && (grown || self.subject != Some(subject) || self.penalties != *penalties)
        {
            self.search = Some((subject, GraphSearch::new(flow, &sources())));
            self.penalties = penalties.clone();
            self.graph_version = version;
            self.started = tick;
        }
        let finished = self.search.take_if(|(_, search)| advance(search, map, &self.penalties));
        if let Some((subject, search)) = finished {
            self.subject = Some(subject);
            self.field = search.into_field();
            for &(node, ticks) in &self.penalties.node_penalties {
                self.field.surcharge(node, ticks);
            }
        }
    }
}
