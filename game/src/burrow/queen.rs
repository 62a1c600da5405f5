//! The Beetle Queen. Her shell turns a pick, except while she is dazed from charging into a wall.

use ledgehop_core::Tick;
use ledgehop_core::physics::{KinematicBox, Rect, TILE, Terrain, Vec2};
use serde::{Deserialize, Serialize};

use super::digger::Digger;
use super::signal::Signal;
use super::tick::TickContext;

const SIZE: Vec2 = Vec2::new(TILE * 9 / 4, TILE * 9 / 4);
const GRAVITY: i32 = 4;
const LEAP_SPEED: i32 = 110;
/// After a hit no pick or stomp hurts her for this long, however many diggers there are.
const FLINCH_TICKS: Tick = 45;
const DAZED_TICKS: u16 = 200;
/// She stands still for this long after a daze and before a leap, so that diggers can get clear.
const WARNING_TICKS: u16 = 40;

/// What the queen is doing. She does them in this order, and leaps before every other charge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum QueenAction {
    /// She plods toward the nearest digger.
    Walk,
    /// She jumps at that digger, and her brood hatches where she lands.
    Leap,
    /// She warns of a charge.
    Roar,
    /// She runs until she hits a wall, which shakes a boulder from the roof.
    Charge,
    /// She can be hurt by a pick or a stomp.
    Dazed,
}

/// The boss.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Queen {
    /// Where she is.
    pub body: KinematicBox,
    /// With none she is beaten.
    pub health: u8,
    /// What she is doing.
    pub action: QueenAction,
    /// Whether she faces left.
    pub faces_left: bool,
    /// Until this tick only a bomb hurts her.
    pub flinches_until: Tick,
    /// Where her latest leap was aimed.
    pub landing: Vec2,
    action_ticks: u16,
    charges: u8,
}

impl Queen {
    /// The id of her body.
    pub const ID: u32 = 0;
    /// Her health at first.
    pub const HEALTH: u8 = 20;

    pub(super) fn new(feet: Vec2) -> Self {
        let mut body = KinematicBox::new(Rect::standing(feet, SIZE));
        body.ignores_one_way = true;
        let action = QueenAction::Walk;
        Self {
            body,
            health: Self::HEALTH,
            action,
            faces_left: true,
            flinches_until: 0,
            landing: feet,
            action_ticks: 0,
            charges: 0,
        }
    }

    pub(super) fn wound(&mut self, damage: u8, cx: &TickContext) {
        self.health = self.health.saturating_sub(damage);
        self.flinches_until = cx.after(FLINCH_TICKS);
    }

    /// Moves her, and returns what she does next if it is time for that.
    pub(super) fn act(&mut self, prey: Vec2, terrain: &Terrain) -> Option<QueenAction> {
        let is_angry = self.is_angry();
        let walk_ticks = if is_angry { 110 } else { 160 };
        let is_striding = (WARNING_TICKS..walk_ticks - WARNING_TICKS).contains(&self.action_ticks);
        let distance = (prey - self.body.position).x;
        if self.action == QueenAction::Walk && distance.unsigned_abs() > TILE as u32 {
            self.faces_left = distance < 0;
        }
        let ahead = if self.faces_left { -1 } else { 1 };
        self.body.velocity.x = match self.action {
            QueenAction::Walk if !is_striding => 0,
            QueenAction::Walk => ahead * TILE / 20,
            QueenAction::Charge => ahead * TILE / if is_angry { 4 } else { 5 },
            QueenAction::Leap => self.body.velocity.x,
            QueenAction::Roar | QueenAction::Dazed => 0,
        };
        self.body.fall(GRAVITY, TILE / 2);
        let hit_wall = self.body.move_and_slide(terrain, &[]).hit_wall();
        self.action_ticks = self.action_ticks.saturating_add(1);
        match self.action {
            QueenAction::Walk if self.action_ticks < walk_ticks => None,
            QueenAction::Walk if self.charges % 2 == 1 => {
                // She is in the air for as long as gravity takes to reverse her speed.
                let across = distance / (2 * LEAP_SPEED / GRAVITY);
                self.body.velocity = Vec2::new(across.clamp(-TILE / 5, TILE / 5), -LEAP_SPEED);
                self.landing = prey;
                Some(QueenAction::Leap)
            }
            QueenAction::Walk => Some(QueenAction::Roar),
            QueenAction::Leap => self.body.grounded().then_some(QueenAction::Roar),
            QueenAction::Roar => (self.action_ticks >= 50).then_some(QueenAction::Charge),
            QueenAction::Charge => hit_wall.then_some(QueenAction::Dazed),
            QueenAction::Dazed => (self.action_ticks >= DAZED_TICKS).then_some(QueenAction::Walk),
        }
    }

    pub(super) fn begin(&mut self, next: QueenAction, prey: Vec2) {
        if next == QueenAction::Roar {
            self.faces_left = prey.x < self.body.position.x;
        } else if next == QueenAction::Dazed {
            self.charges = self.charges.wrapping_add(1);
        }
        self.action = next;
        self.action_ticks = 0;
    }

    pub(super) fn is_angry(&self) -> bool {
        self.health <= Self::HEALTH / 2
    }

    pub(super) fn fight(&mut self, diggers: &mut [Digger], cx: &mut TickContext) {
        let rect = self.body.rect();
        let is_dazed = self.action == QueenAction::Dazed;
        let is_harmless =
            is_dazed || (self.action == QueenAction::Walk && self.action_ticks < WARNING_TICKS);
        for digger in diggers {
            // Her back can always be bounced off, so a charge can be jumped.
            let blow =
                (is_dazed || !digger.body.dashing()).then(|| digger.strike(rect, cx)).flatten();
            match blow {
                Some(damage) if is_dazed && cx.tick >= self.flinches_until => {
                    self.wound(damage, cx);
                    cx.signals.cue(digger.id, Signal::Bonk(digger.body.position));
                }
                None if !is_harmless && digger.rect().overlaps(rect.grown(-TILE / 4)) => {
                    digger.hurt(rect.centre(), cx)
                }
                _ => {}
            }
        }
    }
}
