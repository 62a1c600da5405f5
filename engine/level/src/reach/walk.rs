//! Everywhere that running, jumping, climbing and swimming lead, by the real controller. The dash
//! is left out.
//!
//! Trying every move from every foothold is slow, and a few plain moves find most of a level. So
//! those come first, and the rest are tried only near something that has not been reached.

use ledgehop_core::physics::navigation::{
    Fate, Foothold, Graph, Landing, Move, MoveSet, NodeId, Sandbox, Trial,
};
use ledgehop_core::physics::{
    Character, Controller, Controls, Rect, Surface, TILE, Terrain, Tuning, Vec2,
};

use super::ground::{Ground, cell_over};
use crate::error::Result;
use crate::limits::Quota;

/// How far a move can lead from where it starts, in the player's heights: across, up and down.
const MOVE_RANGE: [i32; 3] = [12, 8, 14];
const LADDER_RANGE: i32 = 6 * TILE;
const HALF_TILE: i32 = TILE / 2;

/// How well the player jumps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Jump {
    /// Half a tile lower than is possible, so that no step needs a perfect jump.
    Careless,
    Full,
    /// A tile higher than is possible, as from a crate that has been pushed under a step.
    FromCrate,
}

/// A player of `scale` times the usual size.
pub(super) fn tuning(scale: f32, jump: Jump) -> Tuning {
    let mut it = Tuning::default();
    it.jump_sustain_ticks = match jump {
        Jump::Careless => it.jump_sustain_ticks - 2,
        Jump::Full => it.jump_sustain_ticks,
        Jump::FromCrate => it.jump_sustain_ticks + 5,
    };
    for length in [
        &mut it.width,
        &mut it.height,
        &mut it.run_speed,
        &mut it.run_acceleration,
        &mut it.gravity,
        &mut it.apex_speed,
        &mut it.fall_speed,
        &mut it.jump_speed,
        &mut it.wall_jump_speed,
    ] {
        *length *= scale;
    }
    it
}

/// The half tiles of a level that the player's feet have passed through.
struct Trail {
    size: Vec2,
    is_passed: Vec<bool>,
}

impl Trail {
    fn new(terrain: &Terrain) -> Self {
        // Feet can be on the level's bottom edge, or a little below it.
        let size = terrain.size() * 2 + Vec2::new(0, 4);
        Self { size, is_passed: vec![false; size.x as usize * size.y as usize] }
    }

    fn index(&self, Vec2 { x, y }: Vec2) -> Option<usize> {
        let is_inside = (0..self.size.x).contains(&x) && y < self.size.y;
        is_inside.then(|| y.max(0) as usize * self.size.x as usize + x as usize)
    }

    fn mark(&mut self, feet: Vec2) {
        if let Some(at) = self.index((feet * 2).cell()) {
            self.is_passed[at] = true;
        }
    }

    /// Whether the feet have been in `area`. Only the bottom middle of a huge area counts.
    fn enters(&self, area: Rect) -> bool {
        const MAX_HALF_TILES: i32 = 32;
        let [min, max] = [area.min, area.max].map(|corner| (corner * 2).cell());
        let middle = min.x.midpoint(max.x);
        let columns = min.x.max(middle - MAX_HALF_TILES)..=max.x.min(middle + MAX_HALF_TILES);
        let is_passed = |cell| self.index(cell).is_some_and(|at| self.is_passed[at]);
        let mut rows = (min.y.max(max.y - MAX_HALF_TILES)..=max.y).rev();
        rows.any(|y| columns.clone().any(|x| is_passed(Vec2::new(x, y))))
    }
}

struct LevelSandbox<'a> {
    ground: &'a Ground,
    controller: &'a Controller,
}

impl Sandbox for LevelSandbox<'_> {
    fn terrain(&self) -> &Terrain {
        &self.ground.terrain
    }

    fn step(&mut self, body: &mut Character, controls: Controls) -> Fate {
        let Ground { terrain, springs, .. } = self.ground;
        self.controller.step(body, controls, terrain, &[]);
        let rect = self.controller.rect(body);
        let cell = cell_over(body.position);
        if rect.min.y > terrain.bounds().max.y
            || terrain.touches(rect.grown(-TILE / 8), Surface::Hazard)
        {
            Fate::Dies
        } else if body.velocity.y >= 0 && springs.contains_key(&cell) {
            Fate::Caught(Foothold::Custom([cell.x.cast_unsigned(), cell.y.cast_unsigned(), 0]))
        } else {
            Fate::Continues
        }
    }

    fn landing(&mut self, body: &Character) -> Option<Landing> {
        Foothold::of(body, self.controller, &self.ground.terrain).map(Landing::On)
    }
}

pub(super) struct Walk<'a> {
    ground: &'a Ground,
    controller: Controller,
    moves: MoveSet,
    /// Only its nodes are used, since no route is needed.
    graph: Graph<()>,
    trail: Trail,
}

impl<'a> Walk<'a> {
    /// Walks from `starts`. `targets` are the boxes that it should touch if it can.
    pub(super) fn new(
        ground: &'a Ground,
        tuning: &Tuning,
        starts: &[Vec2],
        targets: &[Rect],
        work: &mut Quota,
    ) -> Result<Self> {
        let trail = Trail::new(&ground.terrain);
        work.spend(trail.is_passed.len() / 16)?;
        let (controller, moves) = (Controller::new(tuning), MoveSet::jumping(tuning));
        let mut walk = Self { ground, controller, moves, graph: Graph::default(), trail };
        for &start in starts {
            walk.try_all_moves(Character::at(walk.free_place_near(start)), work)?;
        }
        let mut targets = targets.to_vec();
        for id in 0.. {
            while let Some(new) = walk.graph.next_unsurveyed() {
                walk.try_plain_moves(new, work)?;
            }
            let Some(feet) = walk.graph.nodes().get(id).map(|node| node.feet) else { break };
            work.spend(2 * ground.tick_work + targets.len() / 4)?;
            if walk.has_missed_anything_near(feet, &mut targets) {
                walk.try_all_moves(walk.pose(id), work)?;
            }
        }
        Ok(walk)
    }

    fn size(&self) -> Vec2 {
        self.controller.rect(&Character::default()).size()
    }

    /// A spawn's marker may be a little way into the ground or a wall.
    fn free_place_near(&self, feet: Vec2) -> Vec2 {
        let step = self.size().y / 2;
        let nudges = [0, -1, 1, -2].into_iter().flat_map(|y| [0, -1, 1].map(|x| Vec2::new(x, y)));
        let is_free = |&feet: &Vec2| {
            !self.ground.terrain.touches(Rect::standing(feet, self.size()), Surface::Solid)
        };
        nudges.map(|nudge| feet + nudge * step).find(is_free).unwrap_or(feet)
    }

    /// It drops from `targets` those nearby that have been touched.
    fn has_missed_anything_near(&self, feet: Vec2, targets: &mut Vec<Rect>) -> bool {
        let [across, up, down] = MOVE_RANGE.map(|heights| heights * self.size().y);
        let range = Rect { min: feet - Vec2::new(across, up), max: feet + Vec2::new(across, down) };
        targets.retain(|&target| !target.overlaps(range) || !self.has_touched(target));
        targets.iter().any(|target| target.overlaps(range))
            || self.ground.places_in(range).any(|&(place, _)| !self.has_reached(place))
    }

    fn pose(&self, id: NodeId) -> Character {
        let node = &self.graph.nodes()[id];
        let mut body = node.foothold.pose(node.feet, &self.controller, &self.ground.terrain);
        if let Foothold::Custom([x, y, _]) = node.foothold {
            body.launch(self.ground.springs[&Vec2::new(x.cast_signed(), y.cast_signed())]);
        }
        body
    }

    fn try_plain_moves(&mut self, id: NodeId, work: &mut Quota) -> Result<()> {
        let body = self.pose(id);
        // A ladder can lead far beyond the range in which missed places are looked for.
        let around = Rect::new(body.position, Vec2::ZERO).grown(LADDER_RANGE);
        match self.graph.nodes()[id].foothold {
            Foothold::Ground(_) if !self.ground.terrain.touches(around, Surface::Ladder) => {
                let moves = [Move::step(-1), Move::step(1), Move::leap(-1), Move::leap(1)];
                self.try_moves(body, &moves, work)
            }
            Foothold::Wall { on_left, .. } => {
                self.try_moves(body, &[Move::leap(if on_left { 1 } else { -1 })], work)
            }
            _ => self.try_all_moves(body, work),
        }
    }

    fn try_all_moves(&mut self, body: Character, work: &mut Quota) -> Result<()> {
        let moves = Vec::from_iter(self.moves.available(&body, &self.ground.terrain));
        self.try_moves(body, &moves, work)
    }

    fn try_moves(&mut self, body: Character, moves: &[Move], work: &mut Quota) -> Result<()> {
        let Self { ground, controller, graph, trail, .. } = self;
        for &action in moves {
            let trial = Trial::run(&mut LevelSandbox { ground, controller }, body, action, 0);
            work.spend(ground.tick_work * trial.path.len())?;
            trial.path.iter().for_each(|&feet| trail.mark(feet));
            if let Some(to) = trial.foothold().filter(|&to| graph.find(to).is_none()) {
                let feet = to.feet(controller, &ground.terrain);
                graph.insert(to, feet.unwrap_or(trial.body.position));
            }
        }
        Ok(())
    }

    pub(super) fn has_reached(&self, foothold: Foothold) -> bool {
        self.graph.find(foothold).is_some()
    }

    pub(super) fn has_touched(&self, Rect { min, max }: Rect) -> bool {
        let Vec2 { x: width, y: height } = self.size();
        let min = min - Vec2::new(width / 2, 0);
        self.trail.enters(Rect { min, max: max + Vec2::new(width / 2, height - HALF_TILE / 2) })
    }
}
