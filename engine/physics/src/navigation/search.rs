//! Shortest paths over a graph, by A* or Dijkstra's algorithm, a node at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Graph, GraphEdge, NodeId};

/// Which way a [`GraphSearch`] follows edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// It finds the cost of getting from the sources to each node.
    FromSources,
    /// It finds the cost of getting from each node to the sources.
    ToSources,
}

/// For each node that a search has reached, the cost of its best route and a mark of type `M`.
#[derive(Clone, Debug, Default)]
pub struct CostField<M> {
    best: Vec<(u32, M)>,
}

const UNREACHED: u32 = u32::MAX;

impl<M: Copy + Default> CostField<M> {
    /// The cost of the best route, if there is one.
    pub fn cost(&self, node: NodeId) -> Option<u32> {
        self.best.get(node).map(|&(cost, _)| cost).filter(|&cost| cost != UNREACHED)
    }

    /// The mark that the best route left. A source and an unreached node have the default.
    pub fn mark(&self, node: NodeId) -> M {
        self.best.get(node).map(|&(_, mark)| mark).unwrap_or_default()
    }

    /// Adds to the cost of a node, and leaves those of the routes through it as they are.
    pub fn surcharge(&mut self, node: NodeId, ticks: u32) {
        if let Some((cost, _)) = self.best.get_mut(node) {
            *cost = cost.saturating_add(ticks);
        }
    }
}

/// What a search makes of one edge.
#[derive(Clone, Copy, Debug)]
pub struct EdgePrice<M> {
    /// What is charged on top of the edge's ticks.
    pub extra_ticks: u32,
    /// The least that can remain after the edge. With 0 the search is Dijkstra's.
    pub estimate: u32,
    /// What the node at the other end is marked with, if this is the best way there.
    pub mark: M,
}

/// A search that can stop and go on: call [`GraphSearch::pop`] and [`GraphSearch::expand`] in turn.
///
/// Ties go to the node that was offered first, so the result does not depend on the nodes' ids.
#[derive(Clone, Debug)]
pub struct GraphSearch<M> {
    flow: Flow,
    field: CostField<M>,
    /// The priority and the order of offering in one number, then the node and its cost at the time.
    queue: BinaryHeap<Reverse<(u64, u32, u32)>>,
    offers: u32,
}

impl<M: Copy + Default> GraphSearch<M> {
    /// A search from or to `sources`, each of which has a cost to start with.
    pub fn new(flow: Flow, sources: &[(NodeId, u32)]) -> Self {
        let field = CostField { best: Vec::new() };
        let mut search = Self { flow, field, queue: BinaryHeap::new(), offers: 0 };
        for &(node, cost) in sources {
            search.offer(node, cost, 0, M::default());
        }
        search
    }

    fn offer(&mut self, node: NodeId, cost: u32, estimate: u32, mark: M) {
        let best = &mut self.field.best;
        if node >= best.len() {
            best.resize((node + 1).next_power_of_two(), (UNREACHED, M::default()));
        }
        if cost < best[node].0 {
            best[node] = (cost, mark);
            let priority = u64::from(cost.saturating_add(estimate)) << 32 | u64::from(self.offers);
            self.queue.push(Reverse((priority, node as u32, cost)));
            self.offers = self.offers.wrapping_add(1);
        }
    }

    /// Takes the most promising node. It is `None` once every node in reach has been expanded.
    pub fn pop(&mut self) -> Option<NodeId> {
        let mut queued = std::iter::from_fn(|| self.queue.pop());
        let is_best = |&Reverse((_, node, cost)): &_| self.field.cost(node as NodeId) == Some(cost);
        queued.find(is_best).map(|Reverse((_, node, _))| node as NodeId)
    }

    /// Follows the edges of a `node` that was popped, and returns how many there were. `price` is
    /// given each edge and the mark of `node`.
    pub fn expand<L: Copy>(
        &mut self,
        graph: &Graph<L>,
        node: NodeId,
        mut price: impl FnMut(&GraphEdge<L>, M) -> EdgePrice<M>,
    ) -> usize {
        let (Some(cost), Some(from)) = (self.field.cost(node), graph.nodes().get(node)) else {
            return 0;
        };
        let edges = if self.flow == Flow::FromSources { &from.exits } else { &from.entries };
        let before = self.field.mark(node);
        for edge in edges {
            let cost = cost.saturating_add(edge.ticks.into());
            if self.field.cost(edge.other()).is_none_or(|known| cost < known) {
                let EdgePrice { extra_ticks, estimate, mark } = price(edge, before);
                self.offer(edge.other(), cost.saturating_add(extra_ticks), estimate, mark);
            }
        }
        edges.len()
    }

    /// Which way it follows edges.
    pub fn flow(&self) -> Flow {
        self.flow
    }

    /// What it has found.
    pub fn into_field(self) -> CostField<M> {
        self.field
    }
}
