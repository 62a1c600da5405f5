//! The short sequences of key presses from which all play is made.

use ledgehop_core::physics::{Character, Footing, Rect, Surface, TILE, Terrain, Vec2};
use ledgehop_core::{Button, Input};

use crate::platformer::buttons::{DASH, JUMP, arrows};
use crate::platformer::controllers::RUN_SPEED;

const ALWAYS: u32 = u32::MAX;
/// Once falling faster than this, holding jump does nothing, so it is let go for the next one.
const FLOAT_SPEED: i32 = 22;

/// How long it takes to run between the columns of two points.
pub(super) fn running_ticks(from: Vec2, to: Vec2) -> u32 {
    let speed = RUN_SPEED as u32;
    ((to - from).x.unsigned_abs() + speed / 2) / speed
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Vertical {
    None,
    Up,
    Down,
    /// Takes hold of the first ladder in reach.
    Grab,
}

/// A move lasts for its least ticks, and then until there is something to stand on or kick off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    side: i32,
    /// The ticks from and until which it steers to `side`.
    steer: (u32, u32),
    /// Whether it steers the other way after that.
    returns: bool,
    jump: (u32, u32),
    vertical: Vertical,
    /// The way of a dash that it starts with.
    dash: Option<Vec2>,
    pub(super) least_ticks: u32,
}

impl Move {
    pub(super) const WAIT: Self = Self::run(0, 12);
    /// Does nothing, for no longer than it takes to land.
    pub(super) const SETTLE: Self = Self::run(0, 1);

    pub(super) const fn run(side: i32, least_ticks: u32) -> Self {
        let vertical = Vertical::None;
        let steer = (0, ALWAYS);
        Self { side, steer, returns: false, jump: (0, 0), vertical, dash: None, least_ticks }
    }

    /// `way` has each part from -1 to 1.
    pub(super) fn dash(way: Vec2) -> Self {
        Self { dash: Some(way), ..Self::run(way.x, 14) }
    }

    /// This move, followed by steering back the other way.
    pub(super) fn lunge(way: Vec2) -> Self {
        Self::dash(way).returning(9)
    }

    pub(super) fn stride(side: i32) -> Self {
        Self::run(side, 6)
    }

    pub(super) fn leap(side: i32) -> Self {
        Self::hop(side, ALWAYS)
    }

    fn hop(side: i32, held_ticks: u32) -> Self {
        Self { jump: (0, held_ticks), ..Self::run(side, 4) }
    }

    fn steering(self, from: u32, until: u32) -> Self {
        Self { steer: (from, until), ..self }
    }

    fn returning(self, after: u32) -> Self {
        Self { returns: true, ..self.steering(0, after) }
    }

    fn holding(self, vertical: Vertical) -> Self {
        Self { vertical, ..self }
    }

    /// This move with its jump put off by at least `ticks`.
    pub(super) fn after_run_up(self, ticks: u32) -> Self {
        if !self.jumps() || self.jump.0 >= ticks {
            return self;
        }
        let jump = (ticks, self.jump.1.saturating_add(ticks));
        Self { jump, least_ticks: self.least_ticks + ticks, ..self }
    }

    pub(super) fn is_idle(self) -> bool {
        self == Self::run(0, self.least_ticks)
    }

    pub(super) fn is_dash(self) -> bool {
        self.dash.is_some()
    }

    pub(super) fn jumps(self) -> bool {
        self.jump.1 > 0
    }

    /// The keys to hold when the move is `age` ticks old.
    pub(super) fn input(self, age: u32, body: &Character, terrain: &Terrain) -> Input {
        if let Some(way) = self.dash.filter(|_| age == 0) {
            return arrows(way).with(DASH, true);
        }
        let grabs = self.vertical == Vertical::Grab
            && age > 6
            && terrain.touches(Rect::standing(body.position, Vec2::new(2, TILE)), Surface::Ladder);
        let run = match age {
            _ if grabs || age < self.steer.0 => 0,
            _ if age < self.steer.1 => self.side,
            _ => -self.side * i32::from(self.returns),
        };
        let rising = age == self.jump.0 || body.velocity.y <= FLOAT_SPEED;
        Input::default()
            .with(Button::LEFT, run < 0)
            .with(Button::RIGHT, run > 0)
            .with(Button::UP, grabs || self.vertical == Vertical::Up)
            .with(Button::DOWN, self.vertical == Vertical::Down && age < self.least_ticks)
            .with(JUMP, rising && (self.jump.0..self.jump.1).contains(&age))
    }
}

/// The moves worth trying from where `body` is.
pub(super) fn available(body: &Character, terrain: &Terrain) -> Vec<Move> {
    let mut moves = match body.footing {
        Footing::Air if body.wall_sliding() => off_wall(if body.faces_left { 1 } else { -1 }),
        Footing::Air => [-1, 1].into_iter().flat_map(in_air).chain([Move::SETTLE]).collect(),
        Footing::Ladder => [-1, 1].into_iter().flat_map(off_ladder).collect(),
        _ => {
            let upright = [Move::leap(0), Move::hop(0, 4), Move::run(0, 3).holding(Vertical::Down)];
            [-1, 1].into_iter().flat_map(on_foot).chain(upright).collect()
        }
    };
    let around = Rect::new(body.position, Vec2::ZERO);
    if terrain.touches(around.grown(TILE), Surface::Ladder) {
        moves.extend([Vertical::Up, Vertical::Down].map(|way| Move::run(0, 9).holding(way)));
    }
    if terrain.touches(around.grown(7 * TILE), Surface::Ladder) {
        moves.extend([-1, 0, 1].map(|side| Move::leap(side).holding(Vertical::Grab)));
    }
    moves
}

/// The dashes worth trying. The graph has none, so no route needs one.
pub(super) fn dashes() -> impl Iterator<Item = Move> {
    let toward = |side| {
        let level = Move::dash(Vec2::new(side, 0));
        let rising = Move::dash(Vec2::new(side, -1));
        let upright = Move { side, ..Move::dash(Vec2::new(0, -1)) };
        [
            level,
            level.steering(0, 9),
            Move { jump: (4, ALWAYS), ..level },
            rising,
            rising.steering(0, 14),
            upright,
        ]
    };
    [-1, 1].into_iter().flat_map(toward)
}

/// The jumps that gain most height from a crate or a head.
pub(super) fn climbs() -> [Move; 3] {
    [Move::leap(-1), Move::leap(0), Move::leap(1)]
}

fn on_foot(side: i32) -> [Move; 16] {
    let leap = Move::leap(side);
    [
        Move::run(side, 3),
        Move::stride(side),
        Move::run(side, 14),
        Move::run(side, 10).steering(0, 9),
        Move::run(side, 12).returning(12),
        Move::hop(side, 1),
        Move::hop(side, 4).steering(0, 10),
        Move::hop(side, 7),
        leap,
        leap.after_run_up(7),
        leap.steering(0, 12),
        leap.steering(0, 20),
        leap.steering(0, 28),
        leap.steering(10, ALWAYS),
        leap.steering(14, 25),
        leap.returning(11),
    ]
}

fn off_wall(away: i32) -> Vec<Move> {
    let kick = Move::leap(away);
    vec![
        kick,
        kick.steering(0, 10),
        kick.steering(0, 22),
        kick.returning(10),
        Move::hop(away, 5),
        Move::run(-away, 12),
        Move::run(away, 2),
        Move::run(away, 2).steering(0, 12),
        Move::SETTLE,
    ]
}

fn off_ladder(side: i32) -> [Move; 4] {
    let step = Move::run(side, 4);
    [step, step.steering(0, 10), Move::leap(side), Move::leap(side).steering(0, 16)]
}

fn in_air(side: i32) -> [Move; 9] {
    let drift = Move::run(side, 1);
    [
        drift,
        Move { least_ticks: 1, ..Move::leap(side) },
        drift.steering(0, 6),
        drift.steering(0, 13),
        drift.steering(0, 22),
        drift.steering(0, 32),
        drift.steering(10, ALWAYS),
        drift.steering(18, ALWAYS),
        drift.steering(12, 26),
    ]
}
