//! A player's digger: their hearts, their blows, and being a ghost.

use ledgehop_core::physics::{Character, Rect, TILE, Vec2};
use ledgehop_core::{Button, Input, PlayerId, Tick, layout};
use serde::{Deserialize, Serialize};

use super::belongings::Belongings;
use super::signal::Signal;
use super::tick::TickContext;
use crate::arrow_keys::pointing;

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
pub(super) const SAFE_TICKS: Tick = 90;
const GHOST_TICKS: Tick = 180;
const GHOST_SPEED: i32 = TILE / 6;
/// A hit throws a digger high enough to get out of any pit of spikes.
const KNOCK_SPEED: i32 = TILE * 7 / 16;
const LEAST_BOMBS: u8 = 3;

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
    /// The tick of their last lunge, or 0 before their first.
    pub dashed_at: Tick,
    pub(super) is_computer: bool,
    /// Whether they were falling when this tick began, and so can stomp.
    pub(super) was_falling: bool,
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
        has_footing && (self.dashed_at == 0 || tick.abs_diff(self.dashed_at) >= DASH_REST_TICKS)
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
    pub(super) fn reach(&self) -> Option<Rect> {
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

    /// A ghost drifts through everything, within `bounds`.
    pub(super) fn drift(&mut self, input: Input, bounds: Rect) {
        let way = pointing(input);
        let Vec2 { x, y } = self.body.position + way.with_length(GHOST_SPEED);
        let faces_left = if way.x == 0 { self.body.faces_left } else { way.x < 0 };
        self.body =
            Character::at(Vec2::new(x.min(bounds.max.x).max(0), y.min(bounds.max.y).max(TILE)));
        self.body.faces_left = faces_left;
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
