//! The short sequences of key presses from which every route is made.

use serde::{Deserialize, Serialize};

use crate::{Character, Controls, Footing, Rect, Surface, TILE, Terrain, Vec2};

/// A time that never comes.
pub(super) const NEVER: u32 = u32::MAX;
/// Once a character falls faster than this, jump is let go, so that it can be pressed again.
const FLOAT_SPEED: i32 = 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Vertical {
    None,
    Up,
    Down,
    /// Takes hold of the first ladder in reach.
    Grab,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Gait {
    /// Steers for the move's own time, and then lets go.
    Timed,
    /// Steers for the move's own time, and then steers the other way.
    Returning,
    /// Steers until the character is at another foothold, however slow they are.
    Step,
    /// Goes to another foothold in single taps, so as to drop straight off a ledge.
    Creep,
}

/// A short sequence of key presses, such as a jump to the right that is steered for 20 ticks.
///
/// A move lasts for its least ticks, and then until there is something to stand on or kick off.
/// A `side` is -1 for left, 1 for right, or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    side: i32,
    gait: Gait,
    /// The ticks from and until which it steers to `side`.
    steer: (u32, u32),
    /// The ticks from and until which it holds jump.
    jump: (u32, u32),
    air_jumps: u8,
    vertical: Vertical,
    /// The tick on which it dashes, and the way.
    dash: Option<(u32, Vec2)>,
    least_ticks: u32,
}

impl Move {
    /// Does nothing, for no longer than it takes to land.
    pub const SETTLE: Self = Self::run(0, 1);

    /// Runs to `side`, or waits if that is 0.
    pub const fn run(side: i32, least_ticks: u32) -> Self {
        Self {
            side,
            gait: Gait::Timed,
            steer: (0, NEVER),
            jump: (0, 0),
            air_jumps: 0,
            vertical: Vertical::None,
            dash: None,
            least_ticks,
        }
    }

    /// Runs for about a tile.
    pub fn stride(side: i32) -> Self {
        Self::run(side, 6)
    }

    /// Jumps as high and as far as it can.
    pub fn leap(side: i32) -> Self {
        Self::hop(side, NEVER)
    }

    /// Jumps, and lets go of jump after `held_ticks`.
    pub fn hop(side: i32, held_ticks: u32) -> Self {
        Self { jump: (0, held_ticks), ..Self::run(side, 4) }
    }

    /// Dashes at once. Each part of `way` is from -1 to 1.
    pub fn dash(way: Vec2) -> Self {
        Self::run(way.x, 14).dashing(0, way)
    }

    /// Runs until it is at another foothold, however slow the ground.
    pub fn step(side: i32) -> Self {
        Self { gait: Gait::Step, ..Self::run(side, 1) }
    }

    pub(super) fn creep(side: i32) -> Self {
        Self { gait: Gait::Creep, ..Self::run(side, 1) }
    }

    /// This move, steered only `from` one of its ticks `until` another.
    #[must_use]
    pub fn steering(self, from: u32, until: u32) -> Self {
        Self { steer: (from, until), ..self }
    }

    /// This move, steered the other way `after` so many ticks.
    #[must_use]
    pub fn returning(self, after: u32) -> Self {
        Self { gait: Gait::Returning, ..self.steering(0, after) }
    }

    /// This move with its jump put off by at least `ticks`.
    #[must_use]
    pub fn after_run_up(self, ticks: u32) -> Self {
        if !self.jumps() || self.jump.0 >= ticks {
            return self;
        }
        let jump = (ticks, self.jump.1.saturating_add(ticks));
        Self { jump, least_ticks: self.least_ticks.saturating_add(ticks), ..self }
    }

    pub(super) fn holding(self, vertical: Vertical) -> Self {
        Self { vertical, ..self }
    }

    pub(super) fn dashing(self, at_tick: u32, way: Vec2) -> Self {
        Self { dash: Some((at_tick, way)), ..self }
    }

    pub(super) fn jumping_from(self, tick: u32) -> Self {
        Self { jump: (tick, NEVER), ..self }
    }

    pub(super) fn with_air_jumps(self, air_jumps: u8) -> Self {
        Self { air_jumps, ..self }
    }

    /// This move for a character who stays in the air for `percent` of the usual time.
    pub(super) fn stretched(self, percent: u32) -> Self {
        let scale = |ticks: u32| ticks.checked_mul(percent).map_or(NEVER, |it| it.div_ceil(100));
        self.steering(scale(self.steer.0), scale(self.steer.1))
    }

    /// The side that it steers to first.
    pub fn side(self) -> i32 {
        self.side.signum()
    }

    /// Whether it presses nothing.
    pub fn is_idle(self) -> bool {
        self == Self::run(0, self.least_ticks)
    }

    /// Whether it presses dash.
    pub fn is_dash(self) -> bool {
        self.dash.is_some()
    }

    /// Whether it presses jump.
    pub fn jumps(self) -> bool {
        self.jump.1 > 0
    }

    pub(super) fn least_ticks(self) -> u32 {
        self.least_ticks
    }

    pub(super) fn ends_at_next_foothold(self) -> bool {
        matches!(self.gait, Gait::Step | Gait::Creep)
    }

    /// What to press when the move is `age` ticks old.
    ///
    /// Except in a dash, jump is held whenever up is, so a game whose up key jumps can press it too.
    pub fn controls(self, age: u32, body: &Character, terrain: &Terrain) -> Controls {
        if let Some((_, way)) = self.dash.filter(|&(at_tick, _)| age == at_tick) {
            let (up, down) = (way.y < 0, way.y > 0);
            return Controls { run: way.x.signum(), up, down, dash: true, ..Controls::default() };
        }
        let grabs = self.vertical == Vertical::Grab
            && age > 6
            && terrain.touches(Rect::standing(body.position, Vec2::new(2, TILE)), Surface::Ladder);
        let up = grabs || self.vertical == Vertical::Up;
        // A move that goes on after catching a ledge has no use for that ledge.
        let is_left_hanging = body.footing == Footing::Ledge && age > self.least_ticks;
        let is_lasting = age < self.least_ticks || self.ends_at_next_foothold();
        Controls {
            run: if grabs { 0 } else { self.run_at(age, body) },
            jump: up || self.holds_jump(age, body),
            up,
            down: (self.vertical == Vertical::Down && is_lasting) || is_left_hanging,
            ..Controls::default()
        }
    }

    fn run_at(self, age: u32, body: &Character) -> i32 {
        let side = self.side.signum();
        match self.gait {
            Gait::Creep if !body.grounded() || body.velocity.x != 0 => 0,
            _ if age < self.steer.0 => 0,
            _ if age < self.steer.1 => side,
            Gait::Returning => -side,
            _ => 0,
        }
    }

    fn holds_jump(self, age: u32, body: &Character) -> bool {
        let is_rising = age == self.jump.0 || body.velocity.y <= FLOAT_SPEED;
        let air_jumps_used = body.stunts.map_or(0, |stunts| stunts.air_jumps_used);
        let jumps_again =
            body.footing == Footing::Air && !body.jump_held && air_jumps_used < self.air_jumps;
        (is_rising || jumps_again) && (self.jump.0..self.jump.1).contains(&age)
    }
}
