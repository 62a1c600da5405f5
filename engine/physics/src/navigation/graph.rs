//! The footholds that have been found, and the moves that join them.

use std::collections::{HashMap, VecDeque};

use super::foothold::Foothold;
use super::survey::Survey;
use crate::{Rect, Vec2};

/// A node's place in [`Graph::nodes`]. It depends on the order in which the graph was explored.
pub type NodeId = usize;

/// A way between two nodes, as one of them lists it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GraphEdge<L> {
    other: u32,
    /// Its cost.
    pub ticks: u16,
    /// How it is taken.
    pub label: L,
}

impl<L> GraphEdge<L> {
    /// The node at the other end.
    pub fn other(&self) -> NodeId {
        self.other as NodeId
    }
}

/// A foothold in a [`Graph`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphNode<L> {
    /// Which foothold it is.
    pub foothold: Foothold,
    /// The exact spot from which its moves are tried.
    pub feet: Vec2,
    /// Whether its exits are known and up to date.
    pub is_surveyed: bool,
    /// The ways out of it, in the order of its survey.
    pub exits: Vec<GraphEdge<L>>,
    /// The ways into it from the nodes that have been surveyed.
    pub entries: Vec<GraphEdge<L>>,
    /// The part of the terrain that its exits depend on.
    area: Rect,
}

/// Where a character can go. It grows as [`Survey`]s are recorded, and `L` labels its edges.
#[derive(Clone, Debug)]
pub struct Graph<L> {
    nodes: Vec<GraphNode<L>>,
    ids: HashMap<Foothold, NodeId>,
    frontier: VecDeque<NodeId>,
    version: u32,
}

impl<L> Default for Graph<L> {
    fn default() -> Self {
        Self { nodes: Vec::new(), ids: HashMap::new(), frontier: VecDeque::new(), version: 0 }
    }
}

impl<L: Copy> Graph<L> {
    /// Every node, by its id.
    pub fn nodes(&self) -> &[GraphNode<L>] {
        &self.nodes
    }

    /// The node for `foothold`, if it has one.
    pub fn find(&self, foothold: Foothold) -> Option<NodeId> {
        self.ids.get(&foothold).copied()
    }

    /// The node for `foothold`. If it is new, it is put at `feet` and waits to be surveyed.
    pub fn insert(&mut self, foothold: Foothold, feet: Vec2) -> NodeId {
        *self.ids.entry(foothold).or_insert_with(|| {
            let id = self.nodes.len();
            let (exits, entries, area) = Default::default();
            self.nodes.push(GraphNode { foothold, feet, is_surveyed: false, exits, entries, area });
            self.frontier.push_back(id);
            id
        })
    }

    /// Replaces the exits of the foothold that `survey` is of, and adds the nodes that they lead to.
    pub fn record(&mut self, survey: &Survey<L>) {
        let id = self.insert(survey.from, survey.from.rough_position());
        let mut exits = std::mem::take(&mut self.nodes[id].exits);
        for old in exits.drain(..) {
            self.nodes[old.other()].entries.retain(|entry| entry.other() != id);
        }
        exits.reserve_exact(survey.exits.len());
        for exit in &survey.exits {
            let other = self.insert(exit.to, exit.feet);
            let ticks = exit.ticks.clamp(1, u16::MAX.into()) as u16;
            let edge = GraphEdge { other: other as u32, ticks, label: exit.label };
            self.nodes[other].entries.push(GraphEdge { other: id as u32, ..edge });
            exits.push(edge);
        }
        let node = &mut self.nodes[id];
        node.exits = exits;
        node.area = survey.area;
        node.is_surveyed = true;
        self.version = self.version.wrapping_add(1);
    }

    /// Has the nodes whose exits depend on any of these `cells` surveyed again, before any others.
    /// They keep their old exits until then. [`Terrain::changes_since`](crate::Terrain::changes_since)
    /// gives the cells.
    pub fn invalidate(&mut self, cells: &[Vec2]) {
        let changed = || cells.iter().map(|&cell| Rect::of_cell(cell));
        let Some(all) = changed().reduce(Rect::union) else { return };
        let mut stale = Vec::new();
        for (id, node) in self.nodes.iter_mut().enumerate() {
            if node.is_surveyed
                && node.area.overlaps(all)
                && changed().any(|it| it.overlaps(node.area))
            {
                node.is_surveyed = false;
                stale.push(((node.feet - all.centre()).length(), id));
            }
        }
        stale.sort_unstable();
        stale.iter().rev().for_each(|&(_, id)| self.frontier.push_front(id));
    }

    /// Takes the node that has waited longest for a survey.
    pub fn next_unsurveyed(&mut self) -> Option<NodeId> {
        std::iter::from_fn(|| self.frontier.pop_front()).find(|&id| !self.nodes[id].is_surveyed)
    }

    /// Whether no node waits for a survey.
    pub fn is_complete(&self) -> bool {
        self.frontier.iter().all(|&id| self.nodes[id].is_surveyed)
    }

    /// Counts the surveys, so that whatever was worked out from the graph can tell that it is old.
    pub fn version(&self) -> u32 {
        self.version
    }
}
