//! What the computer players know of a level: its navigation graph, and what the party game adds.

use ledgehop_core::Tick;
use ledgehop_core::physics::Terrain;
use ledgehop_core::physics::navigation::{Graph, MoveSet, NodeId, Survey};

use super::fixture::PlatformCycle;
use crate::platformer::course::Course;
use crate::platformer::pieces::Piece;

/// Bounds memory. A larger level is explored a part at a time.
const MOST_NODES: usize = 24_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Way {
    Walk,
    Jump,
    Ride,
    /// Needs a platform to be in the right place.
    Timed,
    /// Needs a crate or a head to jump from.
    Boost,
}

/// How an edge of the graph is taken.
#[derive(Clone, Copy, Debug)]
pub(super) struct EdgeLabel {
    pub(super) way: Way,
    /// The first door that it passes through.
    pub(super) door: Option<u16>,
}

/// Something that is won by touching it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pickup {
    Goal,
    Coin(usize),
}

pub(super) struct LevelMap {
    pub(super) graph: Graph<EdgeLabel>,
    pub(super) moves: MoveSet,
    /// One for each of the course's platforms.
    pub(super) cycles: Vec<PlatformCycle>,
    /// The pieces that had been built when the graph was begun.
    pub(super) pieces: Vec<Piece>,
    /// Counts the fresh starts, since a [`NodeId`] from before one means nothing after it.
    pub(super) generation: u64,
    pub(super) explored_at: Option<Tick>,
    terrain: Terrain,
    /// For each node, what one move from there can touch, and after how many ticks.
    pickups: Vec<Vec<(Pickup, u32)>>,
}

impl LevelMap {
    pub(super) fn new(course: &Course) -> Self {
        Self {
            graph: Graph::default(),
            moves: MoveSet::default(),
            cycles: course.platforms.iter().map(PlatformCycle::new).collect(),
            pieces: Vec::new(),
            generation: 0,
            explored_at: None,
            terrain: Terrain::default(),
            pickups: Vec::new(),
        }
    }

    /// The ground as it is now. Computer players read no other.
    pub(super) fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Takes `terrain` as the ground, and has whatever is near its changes explored again.
    pub(super) fn follow(&mut self, terrain: &Terrain) {
        match terrain.changes_since(&self.terrain) {
            Some(cells) => self.graph.invalidate(&cells),
            None => self.start_afresh(),
        }
        self.terrain.clone_from(terrain);
    }

    pub(super) fn record(
        &mut self,
        id: NodeId,
        survey: &Survey<EdgeLabel>,
        pickups: Vec<(Pickup, u32)>,
    ) {
        self.graph.record(survey);
        self.pickups.resize_with(self.graph.nodes().len(), Vec::new);
        self.pickups[id] = pickups;
    }

    /// Each pickup that one move can touch, with the node that the move is from and its ticks.
    pub(super) fn pickups(&self) -> impl Iterator<Item = (NodeId, Pickup, u32)> {
        let nodes = self.pickups.iter().enumerate();
        nodes.flat_map(|(id, all)| all.iter().map(move |&(pickup, ticks)| (id, pickup, ticks)))
    }

    /// Whether the graph is so large that less work should be done on it in each tick.
    pub(super) fn is_large(&self) -> bool {
        self.graph.nodes().len() >= MOST_NODES / 6
    }

    pub(super) fn is_full(&self) -> bool {
        self.graph.nodes().len() >= MOST_NODES
    }

    pub(super) fn start_afresh(&mut self) {
        self.graph = Graph::default();
        self.pickups.clear();
        self.generation += 1;
    }
}
