//! What the computer players know of a level: its navigation graph, and what the party game adds.

use ledgehop_core::Tick;
use ledgehop_core::physics::navigation::{Graph, MoveSet, NodeId};
use ledgehop_core::physics::{Mover, RigidId, RigidWorld, TILE, Terrain};

use super::fixture::PlatformCycle;
use crate::platformer::course::Course;
use crate::platformer::pieces::Piece;
use crate::platformer::survey::{EdgeLabel, Findings, MOST_NODES, Pickup};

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
    /// Counts the changes to the ground and the structures, each of which may spoil a plan.
    pub(super) revision: u64,
    /// The planks of the structures that are intact, where they are now.
    pub(super) planks: Vec<Mover>,
    /// Whether each of the course's structures is intact. Nobody plans to stand on one that is not.
    intact: Vec<bool>,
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
            revision: 0,
            planks: Vec::new(),
            intact: vec![false; course.structures.list.len()],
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
            Some(cells) => {
                self.revision += u64::from(!cells.is_empty());
                self.graph.invalidate(&cells);
            }
            None => self.start_afresh(),
        }
        self.terrain.clone_from(terrain);
    }

    /// Notes where the planks are, and has the surroundings of a structure explored again when it
    /// falls or comes back.
    pub(super) fn follow_structures(&mut self, course: &Course, world: Option<&RigidWorld>) {
        let structures = &course.structures;
        for (structure, was_intact) in structures.list.iter().zip(&mut self.intact) {
            let is_intact = world.is_some_and(|world| structure.is_intact(world));
            if std::mem::replace(was_intact, is_intact) != is_intact {
                let cells = self.terrain.cells_under(structure.rect.grown(TILE));
                self.graph.invalidate(&Vec::from_iter(cells));
                self.revision += 1;
            }
        }
        let is_usable = |plank: &Mover| {
            structures.index_of(RigidId(plank.id)).is_some_and(|index| self.intact[index])
        };
        self.planks = world.iter().flat_map(|it| it.resting_movers()).filter(is_usable).collect();
    }

    /// The planks of the structures that are intact, as they are built. The graph is made on these.
    pub(super) fn built_planks<'a>(
        &'a self,
        course: &'a Course,
    ) -> impl Iterator<Item = &'a Mover> {
        let structures = course.structures.list.iter().zip(&self.intact);
        structures.filter(|&(_, &is_intact)| is_intact).flat_map(|(it, _)| &it.planks)
    }

    /// Whether the ground and the structures are as the level has them, and nothing has been built.
    pub(super) fn is_as_built(&self, course: &Course) -> bool {
        self.pieces.is_empty()
            && self.intact.iter().all(|&is_intact| is_intact)
            && self.terrain.changes_since(&course.terrain).is_some_and(|cells| cells.is_empty())
    }

    pub(super) fn record(&mut self, id: NodeId, Findings { survey, pickups, .. }: Findings) {
        self.graph.record(&survey);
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
