//! Distances over the graph, worked out a slice at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ledgehop_core::Tick;

use super::graph::{Edge, Graph, NodeId, Way};

/// Any way round is better than a shut door, and any door is better than needing a boost.
pub(super) const SHUT_DOOR: u32 = 20_000;
const BOOST: u32 = 1_000_000;
/// The cost of an unexplored node, which is worth going to only if no known route will do.
pub(super) const UNEXPLORED: u32 = 100_000_000;
const UNREACHED: u32 = u32::MAX;
const EDGES_PER_CALL: usize = 16_000;
/// How often a field catches up with a graph that is still growing.
const REDRAW_TICKS: Tick = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Passage {
    Shut,
    /// Open while someone stands on a plate, or for a moment after.
    Ajar,
    Open,
}

/// Something on a route that takes more than running and jumping.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Barrier {
    Door(u16),
    Boost { from: u32, to: u32 },
}

/// What a search charges on top of time.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Penalties {
    pub(super) doors: Vec<Passage>,
    /// Nodes at which the player has been stuck, each with an extra cost in ticks.
    pub(super) node_penalties: Vec<(NodeId, u32)>,
}

impl Penalties {
    fn on(&self, edge: &Edge, from: u32, to: u32) -> (u32, Option<Barrier>) {
        let door = edge.door.and_then(|at| Some((at, *self.doors.get(usize::from(at))?)));
        match door {
            _ if edge.way == Way::Boost => (BOOST, Some(Barrier::Boost { from, to })),
            Some((at, Passage::Shut)) => (SHUT_DOOR, Some(Barrier::Door(at))),
            Some((at, Passage::Ajar)) => (0, Some(Barrier::Door(at))),
            _ => (0, None),
        }
    }
}

/// For each node, the cost of the best route and the first barrier on it.
#[derive(Default)]
pub(super) struct CostField {
    costs: Vec<u32>,
    barriers: Vec<Option<Barrier>>,
}

impl CostField {
    pub(super) fn cost(&self, node: NodeId) -> Option<u32> {
        self.costs.get(node).copied().filter(|&cost| cost != UNREACHED)
    }

    pub(super) fn barrier(&self, node: NodeId) -> Option<Barrier> {
        *self.barriers.get(node)?
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    FromSources,
    ToSources,
}

/// Dijkstra's algorithm, able to stop and go on.
struct Search {
    flow: Flow,
    field: CostField,
    queue: BinaryHeap<Reverse<(u32, u32)>>,
}

impl Search {
    fn new(graph: &Graph, flow: Flow, sources: Vec<(NodeId, u32)>) -> Self {
        let count = graph.nodes.len();
        let mut field = CostField { costs: vec![UNREACHED; count], barriers: vec![None; count] };
        for &(node, cost) in &sources {
            field.costs[node] = field.costs[node].min(cost);
        }
        let queue = sources.into_iter().map(|(node, cost)| Reverse((cost, node as u32))).collect();
        Self { flow, field, queue }
    }

    /// True once it is done.
    fn advance(&mut self, graph: &Graph, penalties: &Penalties) -> bool {
        let CostField { costs, barriers } = &mut self.field;
        let budget = if graph.is_large() { EDGES_PER_CALL / 2 } else { EDGES_PER_CALL };
        let mut spent = 0;
        while let Some(Reverse((cost, id))) = self.queue.pop() {
            let at = id as usize;
            if cost > costs[at] {
                continue;
            }
            let node_penalty = penalties.node_penalties.iter().find(|(node, _)| *node == at);
            let cost = cost.saturating_add(node_penalty.map_or(0, |&(_, ticks)| ticks));
            let forward = self.flow == Flow::FromSources;
            let edges = if forward { &graph.nodes[at].exits } else { &graph.nodes[at].entries };
            for edge in edges {
                let (from, to) = if forward { (id, edge.other) } else { (edge.other, id) };
                let (penalty, barrier) = penalties.on(edge, from, to);
                let other = edge.other as usize;
                let total = cost.saturating_add(penalty + u32::from(edge.ticks));
                if costs.get(other).is_some_and(|&known| total < known) {
                    costs[other] = total;
                    barriers[other] =
                        if forward { barriers[at].or(barrier) } else { barrier.or(barriers[at]) };
                    self.queue.push(Reverse((total, edge.other)));
                }
            }
            spent += edges.len() + 4;
            if spent > budget {
                return false;
            }
        }
        for &(node, ticks) in &penalties.node_penalties {
            if let Some(cost) = costs.get_mut(node) {
                *cost = cost.saturating_add(ticks);
            }
        }
        true
    }
}

/// A field about a subject `K`. The last finished one is served while the next is worked out.
#[derive(Default)]
pub(super) struct FieldTracker<K> {
    pub(super) field: CostField,
    /// What `field` is about.
    subject: Option<K>,
    search: Option<(K, Search)>,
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
        graph: &Graph,
        tick: Tick,
        (flow, subject): (Flow, K),
        penalties: &Penalties,
        sources: impl FnOnce() -> Vec<(NodeId, u32)>,
    ) {
        let redraw_ticks = if graph.is_large() { 8 * REDRAW_TICKS } else { REDRAW_TICKS };
        let grown =
            graph.version != self.graph_version && tick.abs_diff(self.started) >= redraw_ticks;
        if self.search.is_none()
            && (grown || self.subject != Some(subject) || self.penalties != *penalties)
        {
            self.search = Some((subject, Search::new(graph, flow, sources())));
            self.penalties = penalties.clone();
            self.graph_version = graph.version;
            self.started = tick;
        }
        let finished = self.search.take_if(|(_, search)| search.advance(graph, &self.penalties));
        if let Some((subject, search)) = finished {
            self.subject = Some(subject);
            self.field = search.field;
        }
    }
}
