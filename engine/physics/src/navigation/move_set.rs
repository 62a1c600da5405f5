//! Which moves are worth trying from each kind of foothold.

use super::moves::{Move, NEVER, Vertical};
use crate::{Character, Controller, Footing, Rect, Surface, TILE, Terrain, Tuning, Vec2};

/// How far away a ladder may be for a jump to be aimed at it.
pub(super) const LADDER_REACH: i32 = 7 * TILE;
const SIDES: [i32; 2] = [-1, 1];

/// Where a move can start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Start {
    Ground,
    Ladder,
    Wall { on_left: bool },
    Ledge { on_left: bool },
    Air,
    Water,
    BesideLadder,
    InReachOfLadder,
}

/// The moves that a character knows. More moves find more routes, and take longer to try.
#[derive(Clone, Debug)]
pub struct MoveSet {
    moves: Vec<(Start, Move)>,
}

/// Runs and jumps of many lengths, wall jumps, climbing and swimming, timed for the default [`Tuning`].
impl Default for MoveSet {
    fn default() -> Self {
        let mut set = Self { moves: Vec::new() };
        let upright = [Move::leap(0), Move::hop(0, 4), let_go()];
        set.add(Start::Ground, SIDES.into_iter().flat_map(on_foot).chain(upright));
        set.add(Start::Ladder, SIDES.into_iter().flat_map(off_ladder));
        set.add(Start::Wall { on_left: true }, off_wall(1));
        set.add(Start::Wall { on_left: false }, off_wall(-1));
        set.add(Start::Air, SIDES.into_iter().flat_map(in_air).chain([Move::SETTLE]));
        set.add(Start::Water, strokes().into_iter().chain(SIDES.into_iter().flat_map(off_water)));
        for side in SIDES {
            set.add(
                Start::Ledge { on_left: side < 0 },
                off_ledge(side).into_iter().chain([let_go()]),
            );
        }
        let climbs = [Vertical::Up, Vertical::Down].map(|way| Move::run(0, 9).holding(way));
        set.add(Start::BesideLadder, climbs);
        let grabs = [-1, 0, 1].map(|side| Move::leap(side).holding(Vertical::Grab));
        set.add(Start::InReachOfLadder, grabs);
        set
    }
}

impl MoveSet {
    /// Walking, dropping, climbing and swimming, at any speed.
    pub fn walking() -> Self {
        let mut set = Self { moves: Vec::new() };
        set.add(Start::Ground, SIDES.map(Move::step).into_iter().chain(SIDES.map(Move::creep)));
        set.add(Start::Ground, [let_go()]);
        set.add(Start::Ladder, SIDES.map(Move::step));
        set.add(Start::Ladder, SIDES.map(|side| Move::run(side, 4).steering(0, 10)));
        set.add(Start::Air, [Move::SETTLE].into_iter().chain(SIDES.into_iter().flat_map(drifts)));
        set.add(Start::Water, strokes());
        for on_left in [true, false] {
            set.add(Start::Ledge { on_left }, [let_go()]);
        }
        let climbs = [Vertical::Up, Vertical::Down].map(|way| Move::step(0).holding(way));
        set.add(Start::BesideLadder, climbs);
        set
    }

    /// The moves of [`MoveSet::walking`], with every kind of jump and dash that `tuning` allows.
    pub fn jumping(tuning: &Tuning) -> Self {
        let mut set = Self::walking();
        let percent = 100 * leap_ticks(tuning) / leap_ticks(&Tuning::default());
        for (start, action) in Self::default().moves {
            if action.jumps() || matches!(start, Start::Wall { .. }) {
                set.add(start, [action.stretched(percent)]);
            }
        }
        for side in SIDES {
            if tuning.air_jumps > 0 {
                let leap = Move::leap(side).with_air_jumps(tuning.air_jumps);
                let steered = [(0, NEVER), (0, 42), (0, 54), (24, NEVER), (36, NEVER)];
                let leaps = steered.map(|(from, to)| leap.steering(from, to).stretched(percent));
                set.add(Start::Ground, leaps);
                set.add(Start::Air, [leap]);
            }
            if tuning.dash_ticks > 0 {
                let at_apex = leap_ticks(tuning) / 2;
                let ways = [[side, 0], [side, -1], [0, -1]].map(Vec2::from);
                set.add(Start::Ground, ways.map(|way| Move::leap(side).dashing(at_apex, way)));
            }
        }
        set
    }

    /// Dashes from where a character is, which no set holds since they add few places to reach.
    pub fn dashes() -> impl Iterator<Item = Move> {
        SIDES.into_iter().flat_map(|side| {
            let level = Move::dash(Vec2::new(side, 0));
            let rising = Move::dash(Vec2::new(side, -1));
            let upright = Move::run(side, 14).dashing(0, Vec2::new(0, -1));
            let long_jump = level.jumping_from(4);
            [level, level.steering(0, 9), long_jump, rising, rising.steering(0, 14), upright]
        })
    }

    fn add(&mut self, start: Start, moves: impl IntoIterator<Item = Move>) {
        self.moves.extend(moves.into_iter().map(|action| (start, action)));
    }

    /// The moves worth trying from where `body` is.
    pub fn available(
        &self,
        body: &Character,
        terrain: &Terrain,
    ) -> impl Iterator<Item = Move> + use<'_> {
        self.numbered(body, terrain).map(|(_, action)| action)
    }

    /// The available moves, each with the number by which [`MoveSet::get`] finds it.
    pub fn numbered(
        &self,
        body: &Character,
        terrain: &Terrain,
    ) -> impl Iterator<Item = (u8, Move)> + use<'_> {
        let stance = match body.footing {
            Footing::Ladder => Start::Ladder,
            Footing::Water => Start::Water,
            Footing::Ledge => Start::Ledge { on_left: body.faces_left },
            _ if body.grounded() => Start::Ground,
            _ if body.wall_sliding() => Start::Wall { on_left: body.faces_left },
            _ => Start::Air,
        };
        let feet = Rect::new(body.position, Vec2::ZERO);
        let is_within = |reach| terrain.touches(feet.grown(reach), Surface::Ladder);
        let can_grab = self.moves.iter().any(|&(start, _)| start == Start::InReachOfLadder);
        let starts = [
            Some(stance),
            is_within(TILE).then_some(Start::BesideLadder),
            (can_grab && is_within(LADDER_REACH)).then_some(Start::InReachOfLadder),
        ];
        let moves = (0..=u8::MAX).zip(&self.moves);
        moves.filter(move |(_, it)| starts.contains(&Some(it.0))).map(|(at, it)| (at, it.1))
    }

    /// The move that [`MoveSet::numbered`] gave this number.
    pub fn get(&self, number: u8) -> Option<Move> {
        self.moves.get(usize::from(number)).map(|&(_, action)| action)
    }
}

/// How long a full jump on level ground lasts.
fn leap_ticks(tuning: &Tuning) -> u32 {
    const LONGEST_TICKS: u32 = 160;
    let controller = Controller::new(tuning);
    let floor = Terrain::from_text("#");
    let mut body = Character::at(Vec2::new(TILE / 2, 0));
    controller.step(
        &mut body,
        Move::SETTLE.controls(0, &Character::default(), &floor),
        &floor,
        &[],
    );
    let has_landed = |&age: &u32| {
        let controls = Move::leap(0).controls(age, &body, &floor);
        controller.step(&mut body, controls, &floor, &[]);
        body.grounded()
    };
    (0..LONGEST_TICKS).find(has_landed).unwrap_or(LONGEST_TICKS) + 1
}

/// Drops through a one-way ledge, or from a ledge that is held.
fn let_go() -> Move {
    Move::run(0, 3).holding(Vertical::Down)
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
        leap.steering(10, NEVER),
        leap.steering(14, 25),
        leap.returning(11),
    ]
}

fn off_wall(away: i32) -> [Move; 9] {
    let kick = Move::leap(away);
    [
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

fn off_ledge(side: i32) -> [Move; 5] {
    let climb = Move::leap(side);
    let away = Move::leap(-side);
    [climb.steering(0, 10), climb.steering(0, 18), climb, away.steering(0, 20), away]
}

fn strokes() -> [Move; 6] {
    let [left, right] = SIDES.map(Move::step);
    let rising = |action: Move| action.holding(Vertical::Up);
    let sinking = Move::step(0).holding(Vertical::Down);
    [left, right, rising(Move::step(0)), sinking, rising(left), rising(right)]
}

fn off_water(side: i32) -> [Move; 3] {
    let leap = Move::leap(side);
    [leap, leap.steering(0, 16), leap.steering(10, NEVER)]
}

fn drifts(side: i32) -> [Move; 8] {
    let drift = Move::run(side, 1);
    [(0, NEVER), (0, 6), (0, 13), (0, 22), (0, 32), (10, NEVER), (18, NEVER), (12, 26)]
        .map(|(from, until)| drift.steering(from, until))
}

fn in_air(side: i32) -> impl Iterator<Item = Move> {
    let [drift, steered @ ..] = drifts(side);
    [drift, drift.jumping_from(0)].into_iter().chain(steered)
}
