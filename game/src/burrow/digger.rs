//! The players: moving, lunging, being hurt, and coming back as a ghost.

use ledgehop_core::physics::navigation::Navigator;
use ledgehop_core::physics::{
    Character, Controller, Controls, Mover, Rect, Surface, TILE, Tuning, Vec2,
};
use ledgehop_core::{Button, Input, PlayerId, Tick, layout};
use serde::{Deserialize, Serialize};

use super::blasts;
use super::cave::Cave;
use super::shop::Belongings;
use super::signal::Signal;
use super::tick::TickContext;

layout! {
    pub(super) fn layout: arrows;
    /// Jumps. Up only climbs, buys and opens the exit.
    pub const JUMP: Button = "jump";
    /// Lunges with the pick.
    pub const DASH: Button = "dash";
    /// Throws a bomb, or with down drops it.
    pub const BOMB: Button = "bomb";
    /// Throws the grappling rope, or takes it in.
    pub const ROPE: Button = "rope";
}

const SIZE: Vec2 = Vec2::new(TILE * 3 / 4, TILE * 15 / 16);
const DASH_REST_TICKS: Tick = 26;
/// How long a digger cannot be hurt for, after a hit or on arriving.
const SAFE_TICKS: Tick = 90;
const GHOST_TICKS: Tick = 180;
const GHOST_SPEED: i32 = TILE / 6;
/// A hit throws a digger high enough to get out of any pit of spikes.
const KNOCK_SPEED: i32 = TILE * 7 / 16;
const LEAST_BOMBS: u8 = 3;

pub(super) struct DiggerMovement {
    plain: Controller,
    with_boots: Controller,
    /// Finds the ways that need no lunge, rope or boots.
    pub(super) navigator: Navigator,
}

impl DiggerMovement {
    pub(super) fn new() -> Self {
        let mut tuning = Tuning::default();
        tuning.run_speed = 9.0;
        tuning.wall_reach = 0.0;
        tuning.wall_slide_speed = tuning.fall_speed;
        tuning.ledge_grabs = true;
        tuning.push_force = 3.0;
        let navigator = Navigator::jumper(&tuning).with_search_limit(8192).with_refresh_ticks(120);
        tuning.rope_length = 7.0;
        tuning.dash_ticks = 7;
        tuning.dash_speed = 18.0;
        tuning.dash_end_speed = 9.0;
        tuning.dash_jump_speed = 15.0;
        let plain = Controller::new(&tuning);
        tuning.air_jumps = 1;
        Self { plain, with_boots: Controller::new(&tuning), navigator }
    }
}

/// A player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Digger {
    /// Who plays them.
    pub id: PlayerId,
    /// It picks their animal.
    pub slot: u8,
    /// Where they are.
    pub body: Character,
    /// With none they are a ghost.
    pub hearts: u8,
    /// How many bombs they carry.
    pub bombs: u8,
    /// What they keep from run to run.
    pub belongings: Belongings,
    /// Until this tick they cannot be hurt, or as a ghost be revived.
    pub safe_until: Tick,
    /// The tick of their last lunge.
    pub dashed_at: Tick,
    pub(super) is_computer: bool,
    /// Whether they were falling when this tick began, and so can stomp.
    was_falling: bool,
}

impl Digger {
    pub(super) fn new(id: PlayerId, slot: u8, belongings: Belongings) -> Self {
        let body = Character::default();
        Self {
            id,
            slot,
            body,
            hearts: 0,
            bombs: 0,
            belongings,
            safe_until: 0,
            dashed_at: 0,
            is_computer: false,
            was_falling: false,
        }
    }

    /// Whether they are not a ghost.
    pub fn is_alive(&self) -> bool {
        self.hearts > 0
    }

    /// The box that they fill.
    pub fn rect(&self) -> Rect {
        Rect::standing(self.body.position, SIZE)
    }

    /// Whether a press of the dash button on `tick` would lunge.
    pub fn can_dash(&self, tick: Tick) -> bool {
        let has_footing = !self.body.has_dashed() || self.body.grounded() || self.body.swimming();
        has_footing && tick.abs_diff(self.dashed_at) >= DASH_REST_TICKS
    }

    /// Puts them at the start of a stage. A ghost comes back whole, and anyone else gains a heart.
    pub(super) fn arrive(&mut self, feet: Vec2, cx: &TickContext) {
        self.body = Character::at(feet);
        self.heal(if self.is_alive() { 1 } else { u8::MAX });
        self.bombs = self.bombs.max(LEAST_BOMBS);
        self.safe_until = cx.after(SAFE_TICKS);
    }

    pub(super) fn heal(&mut self, hearts: u8) {
        self.hearts = self.hearts.saturating_add(hearts).min(self.belongings.most_hearts());
    }

    /// Takes a heart, unless they are safe, and knocks them away from `source`.
    pub(super) fn hurt(&mut self, source: Vec2, cx: &mut TickContext) {
        if !self.is_alive() || cx.tick < self.safe_until {
            return;
        }
        self.hearts -= 1;
        self.safe_until = cx.after(if self.is_alive() { SAFE_TICKS } else { GHOST_TICKS });
        self.body.launch(KNOCK_SPEED);
        self.body.velocity.x = (self.body.position - source).x.signum() * TILE / 6;
        cx.signals.cue(self.id, Signal::Hurt);
        if !self.is_alive() {
            cx.signals.emit(Signal::Died { player: self.id });
        }
    }

    /// What their pick reaches while they lunge.
    fn reach(&self) -> Option<Rect> {
        let ahead = self.body.velocity.with_length(TILE / 2);
        (self.is_alive() && self.body.dashing()).then(|| self.rect().grown(TILE / 4).moved(ahead))
    }

    /// The damage that they do to a target that fills `rect`, by a lunge or by landing on it.
    /// Landing on it bounces them.
    pub(super) fn strike(&mut self, rect: Rect, cx: &TickContext) -> Option<u8> {
        if self.reach().is_some_and(|reach| reach.overlaps(rect)) {
            return Some(self.belongings.damage());
        }
        let is_on_top =
            self.was_falling && self.body.position.y <= rect.min.y.saturating_add(TILE * 9 / 16);
        if !(self.is_alive() && is_on_top && self.rect().overlaps(rect)) {
            return None;
        }
        let is_high = cx.frame.input(self.id).held(JUMP);
        self.body.launch(if is_high { TILE * 2 / 5 } else { TILE * 2 / 7 });
        Some(1)
    }

    fn walk(
        &mut self,
        movement: &DiggerMovement,
        cave: &mut Cave,
        movers: &[Mover],
        cx: &mut TickContext,
    ) {
        let input = cx.frame.input(self.id);
        let mut controls = Controls::from_arrows(input);
        controls.jump = input.held(JUMP);
        controls.dash = cx.frame.pressed(self.id, DASH) && self.can_dash(cx.tick);
        controls.grapple = input.held(ROPE);
        self.was_falling = self.body.velocity.y > 0 && !self.body.swimming();
        let controller =
            if self.belongings.has_boots { &movement.with_boots } else { &movement.plain };
        let moves = controller.step(&mut self.body, controls, &cave.terrain, movers);
        cave.rigid.react_to(&moves);
        if moves.dashed {
            self.dashed_at = cx.tick;
        }
        let cues = [
            (moves.jumped || moves.air_jumped, Signal::Jump),
            (moves.grabbed || moves.landed > Some(TILE / 4), Signal::Land),
            (moves.dashed, Signal::Dash),
            (moves.splashed, Signal::Splash),
            (moves.hooked == Some(true), Signal::Hook),
            (moves.hooked == Some(false), Signal::Throw),
        ];
        cues.into_iter()
            .filter(|(happened, _)| *happened)
            .for_each(|(_, cue)| cx.signals.cue(self.id, cue));

        if let Some((_, velocity)) = moves.struck.filter(|&(id, it)| cave.is_crushing(id, it)) {
            self.hurt(self.body.position - velocity, cx);
        }
        // The points of spikes fill only the lower half of their cell, and a graze is forgiven.
        let soles =
            Rect::standing(self.body.position - Vec2::new(0, TILE / 2), Vec2::new(TILE / 4, 1));
        if cave.terrain.touches(soles, Surface::Hazard) {
            self.hurt(self.body.position, cx);
        }
        if cx.frame.pressed(self.id, BOMB) && self.bombs > 0 {
            self.bombs -= 1;
            blasts::throw(self, input, cave);
            cx.signals.cue(self.id, Signal::Throw);
        }
    }

    /// A ghost drifts through everything, within `bounds`.
    fn drift(&mut self, input: Input, bounds: Rect) {
        let across = input.direction(Button::LEFT, Button::RIGHT);
        let way = Vec2::new(across, input.direction(Button::UP, Button::DOWN));
        let Vec2 { x, y } = self.body.position + way.with_length(GHOST_SPEED);
        let faces_left = if across == 0 { self.body.faces_left } else { across < 0 };
        self.body =
            Character::at(Vec2::new(x.min(bounds.max.x).max(0), y.min(bounds.max.y).max(TILE)));
        self.body.faces_left = faces_left;
    }
}

pub(super) fn step_all(
    movement: &DiggerMovement,
    diggers: &mut [Digger],
    cave: &mut Cave,
    movers: &[Mover],
    cx: &mut TickContext,
) {
    for at in 0..diggers.len() {
        let friend = nearest(diggers, diggers[at].body.position).map(|friend| friend.body.position);
        let digger = &mut diggers[at];
        digger.is_computer = cx.frame.is_computer(digger.id);
        // A digger whose connection has dropped cannot dodge.
        if cx.frame.is_away(digger.id) {
            digger.safe_until = cx.after(SAFE_TICKS);
        }
        if digger.is_alive() {
            digger.walk(movement, cave, movers, cx);
        } else {
            digger.drift(cx.frame.input(digger.id), cave.terrain.bounds());
            let is_beside = |feet: &Vec2| (*feet - digger.body.position).length() < TILE * 3 / 2;
            if let Some(feet) = friend.filter(is_beside).filter(|_| cx.tick >= digger.safe_until) {
                digger.body = Character::at(feet);
                digger.hearts = 2;
                digger.safe_until = cx.after(SAFE_TICKS);
                cx.signals.emit(Signal::Revived { player: digger.id });
            }
        }
        if let Some(reach) = digger.reach() {
            cave.smash_crates(reach, diggers, cx);
        }
    }
}

/// The living digger who is nearest to `point`.
pub(super) fn nearest(diggers: &[Digger], point: Vec2) -> Option<&Digger> {
    let living = diggers.iter().filter(|digger| digger.is_alive());
    living.min_by_key(|digger| (digger.body.position - point).length())
}

/// Cues `signal` for whoever is nearest to `point`, so that they hear it as soon as they see it.
pub(super) fn cue_near(diggers: &[Digger], point: Vec2, signal: Signal, cx: &mut TickContext) {
    if let Some(digger) = nearest(diggers, point) {
        cx.signals.cue(digger.id, signal);
    }
}
