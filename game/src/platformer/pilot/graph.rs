//! The places where a player can be between moves, and the moves that join them.

use std::collections::{HashMap, VecDeque};

use ledgehop_core::Tick;
use ledgehop_core::physics::{Rect, TILE, Vec2};

use crate::platformer::course::{Course, Platform};
use crate::platformer::pieces::Piece;

/// Bounds memory. A larger level is explored a part at a time.
const MOST_NODES: usize = 24_000;
const MOST_STATIONS: Tick = 64;
const STATION_TICKS: Tick = 12;
pub(super) const WALL_STEP: i32 = TILE / 2;

pub(super) type NodeId = usize;

/// A place, rounded so that nearby ones are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Foothold {
    Ground { column: i32, row: i32 },
    Ladder { column: i32, row: i32 },
    Wall { column: i32, step: i32, on_left: bool },
    Spring(usize),
    Deck { platform: usize, station: usize, column: i32 },
}

/// Heights are rounded downhill, so that rounding never promises a climb.
fn steps_down(y: i32, step: i32) -> i32 {
    y.saturating_add(step - 1).div_euclid(step)
}

impl Foothold {
    pub(super) fn ground(feet: Vec2) -> Self {
        Self::Ground { column: feet.x.div_euclid(TILE), row: steps_down(feet.y, TILE) }
    }

    pub(super) fn ladder(feet: Vec2) -> Self {
        Self::Ladder { column: feet.x.div_euclid(TILE), row: steps_down(feet.y, TILE) }
    }

    pub(super) fn wall(feet: Vec2, on_left: bool) -> Self {
        Self::Wall { column: feet.x.div_euclid(TILE), step: steps_down(feet.y, WALL_STEP), on_left }
    }

    pub(super) fn deck(platform: usize, station: usize, deck: Rect, feet: Vec2) -> Self {
        let along = (feet - deck.min).x.min(deck.size().x - 1).max(0);
        Self::Deck { platform, station, column: along / TILE }
    }
}

/// A platform's round trip, cut into stations.
pub(super) struct PlatformCycle {
    pub(super) period: Tick,
    pub(super) station_ticks: Tick,
    pub(super) stations: Vec<Rect>,
    pub(super) bounds: Rect,
}

impl PlatformCycle {
    fn new(platform: &Platform) -> Self {
        let period = platform.patrol.track.period();
        let station_ticks = period.div_ceil(MOST_STATIONS).max(STATION_TICKS);
        let times = (0..period.div_ceil(station_ticks)).map(|station| station * station_ticks);
        let stations = Vec::from_iter(times.map(|time| platform.rect(time)));
        let bounds = stations.iter().fold(platform.rect(0), |all, rect| Rect {
            min: Vec2::new(all.min.x.min(rect.min.x), all.min.y.min(rect.min.y)),
            max: Vec2::new(all.max.x.max(rect.max.x), all.max.y.max(rect.max.y)),
        });
        Self { period, station_ticks, stations, bounds }
    }

    pub(super) fn station(&self, time: Tick) -> usize {
        (time % self.period / self.station_ticks) as usize
    }
}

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

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    /// The node at the other end.
    pub(super) other: u32,
    pub(super) ticks: u16,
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

pub(super) struct Node {
    pub(super) foothold: Foothold,
    /// The exact spot from which its moves were tried.
    pub(super) feet: Vec2,
    pub(super) surveyed: bool,
    pub(super) exits: Vec<Edge>,
    pub(super) entries: Vec<Edge>,
    /// What one move from here can touch, and after how many ticks.
    pub(super) pickups: Vec<(Pickup, u32)>,
}

impl Node {
    pub(super) fn is_ground(&self) -> bool {
        matches!(self.foothold, Foothold::Ground { .. })
    }
}

#[derive(Default)]
pub(super) struct Graph {
    pub(super) nodes: Vec<Node>,
    /// One for each of the course's platforms.
    pub(super) cycles: Vec<PlatformCycle>,
    /// The pieces that had been built when the graph was begun.
    pub(super) pieces: Vec<Piece>,
    /// Counts the fresh starts, since a [`NodeId`] from before one means nothing after it.
    pub(super) generation: u64,
    /// Counts the surveyed nodes, so that a cost field can tell when the graph has grown.
    pub(super) version: u32,
    pub(super) explored_at: Option<Tick>,
    ids: HashMap<Foothold, NodeId>,
    frontier: VecDeque<NodeId>,
}

impl Graph {
    pub(super) fn new(course: &Course) -> Self {
        Self {
            cycles: course.platforms.iter().map(PlatformCycle::new).collect(),
            ..Self::default()
        }
    }

    pub(super) fn find(&self, foothold: Foothold) -> Option<NodeId> {
        self.ids.get(&foothold).copied()
    }

    /// Adds a node for a `foothold` that has none.
    pub(super) fn insert(&mut self, foothold: Foothold, feet: Vec2) -> NodeId {
        let id = self.nodes.len();
        self.nodes.push(Node {
            foothold,
            feet,
            surveyed: false,
            exits: Vec::new(),
            entries: Vec::new(),
            pickups: Vec::new(),
        });
        self.ids.insert(foothold, id);
        self.frontier.push_back(id);
        id
    }

    pub(super) fn record(&mut self, id: NodeId, exits: Vec<Edge>, pickups: Vec<(Pickup, u32)>) {
        for exit in &exits {
            self.nodes[exit.other as usize].entries.push(Edge { other: id as u32, ..*exit });
        }
        let node = &mut self.nodes[id];
        node.exits = exits;
        node.pickups = pickups;
        node.surveyed = true;
        self.version = self.version.wrapping_add(1);
    }

    /// Whether the graph is so large that less work should be done on it in each tick.
    pub(super) fn is_large(&self) -> bool {
        self.nodes.len() >= MOST_NODES / 6
    }

    pub(super) fn is_complete(&self) -> bool {
        self.frontier.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.nodes.len() >= MOST_NODES
    }

    pub(super) fn next_unsurveyed(&mut self) -> Option<NodeId> {
        if self.is_full() {
            return None;
        }
        std::iter::from_fn(|| self.frontier.pop_front()).find(|&id| !self.nodes[id].surveyed)
    }

    pub(super) fn start_afresh(&mut self) {
        self.nodes.clear();
        self.ids.clear();
        self.frontier.clear();
        self.generation += 1;
    }
}
