//! The five creatures of the caves, each of which chases in its own way.

use ledgehop_core::physics::navigation::{FlightNavigator, Follower, Navigator, RouteBudget};
use ledgehop_core::physics::{
    Character, Controls, Mover, Rect, Surface, TILE, Terrain, TileId, Tuning, Vec2,
};
use ledgehop_core::{Thing, Tick};
use serde::{Deserialize, Serialize};

use super::bomb::is_diggable;
use super::digger::Digger;
use super::signal::Signal;
use super::tick::TickContext;

const SIZE: Vec2 = Vec2::new(TILE * 3 / 4, TILE * 5 / 8);
/// An enemy wakes when a digger is this near, and gives up when none is within twice that.
pub(super) const SIGHT: i32 = 7 * TILE;
const STUN_TICKS: Tick = 36;
const GRUB_SPEED: i32 = TILE / 32;
const SEARCH_LIMIT: u32 = 200;

/// A kind of enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EnemyKind {
    /// It runs, drops off ledges and climbs ladders, but cannot jump.
    Beetle,
    /// It jumps after a digger, and rests between its rushes.
    Frog,
    /// It flies round whatever is in the way.
    Bat,
    /// It never leaves the water.
    Fish,
    /// It heads straight for a digger, eating its way through the ground.
    Grub,
}

pub(super) struct EnemyMovement {
    beetle: Navigator,
    frog: Navigator,
    bat: FlightNavigator,
    fish: FlightNavigator,
}

impl EnemyMovement {
    pub(super) fn new(beetle: Tuning, frog: Tuning) -> Self {
        let [width, height] = SIZE.in_tiles();
        let [beetle, frog] = [beetle, frog].map(|it| Tuning {
            width,
            height,
            wall_reach: 0.0,
            wall_slide_speed: it.fall_speed,
            ..it
        });
        Self {
            beetle: Navigator::walker(&beetle).with_search_limit(SEARCH_LIMIT),
            frog: Navigator::jumper(&frog).with_search_limit(SEARCH_LIMIT / 4),
            bat: FlightNavigator::flyer(SIZE, TILE / 15).with_search_limit(SEARCH_LIMIT),
            fish: FlightNavigator::swimmer(SIZE, TILE / 16).with_search_limit(SEARCH_LIMIT),
        }
    }
}

/// An enemy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Enemy {
    /// Names its body.
    pub id: u32,
    /// What it is.
    pub kind: EnemyKind,
    /// Where it is. One that flies or tunnels uses only the position and the way that it faces.
    pub body: Character,
    /// Until this tick it neither chases, nor hurts, nor can be struck. A bomb still hurts it.
    pub stunned_until: Tick,
    /// It has one only while it is awake.
    follower: Option<Box<Follower>>,
    pub(super) health: u8,
}

impl Thing for Enemy {
    fn id(&self) -> u32 {
        self.id
    }
}

impl Enemy {
    pub(super) fn new(id: u32, kind: EnemyKind, feet: Vec2) -> Self {
        let health = if matches!(kind, EnemyKind::Frog | EnemyKind::Grub) { 2 } else { 1 };
        Self { id, kind, body: Character::at(feet), stunned_until: 0, follower: None, health }
    }

    /// The box that it fills.
    pub fn rect(&self) -> Rect {
        Rect::standing(self.body.position, SIZE)
    }

    /// Whether it is after someone.
    pub fn is_awake(&self) -> bool {
        self.follower.is_some()
    }

    pub(super) fn wound(&mut self, damage: u8, cx: &TickContext) {
        self.health = self.health.saturating_sub(damage);
        self.stunned_until = cx.after(STUN_TICKS);
    }

    /// Wakes it if it has noticed `prey`, or lets it rest if they have got away. True if it has just woken.
    pub(super) fn watch(&mut self, prey: &Digger, terrain: &Terrain) -> bool {
        let centre = self.rect().centre();
        let line = prey.rect().centre() - centre;
        if line.length() > 2 * SIGHT {
            self.follower = None;
        }
        // A grub hears through the ground.
        let notices = || self.kind == EnemyKind::Grub || terrain.cast_ray(centre, line).is_none();
        let wakes = !self.is_awake() && line.length() < SIGHT && notices();
        if wakes {
            self.follower = Some(Box::default());
        }
        wakes
    }

    pub(super) fn chase(
        &mut self,
        movement: &EnemyMovement,
        prey: &Digger,
        (terrain, routes): (&mut Terrain, &mut RouteBudget),
        movers: &[Mover],
        cx: &TickContext,
    ) {
        let tick = cx.tick;
        let centre = self.rect().centre();
        let is_resting = self.kind == EnemyKind::Frog
            && self.body.grounded()
            && cx.stage_ticks.wrapping_add(Tick::from(self.id) * 37) % 120 < 45;
        let follower =
            self.follower.as_deref_mut().filter(|_| tick >= self.stunned_until && !is_resting);
        let target = prey.rect().centre();
        let velocity = match (self.kind, follower) {
            (EnemyKind::Beetle | EnemyKind::Frog, follower) => {
                let navigator =
                    if self.kind == EnemyKind::Frog { &movement.frog } else { &movement.beetle };
                let steer =
                    |it| navigator.steer(it, &self.body, prey.body.position, terrain, routes, tick);
                let controls = follower.map_or_else(Controls::default, steer);
                navigator.controller().step(&mut self.body, controls, terrain, movers);
                return;
            }
            (_, None) => return,
            (EnemyKind::Bat, Some(it)) => {
                movement.bat.steer(it, centre, target, terrain, routes, tick)
            }
            (EnemyKind::Fish, Some(it)) => {
                movement.fish.steer(it, centre, target, terrain, routes, tick)
            }
            (EnemyKind::Grub, Some(_)) => tunnel(centre, target, terrain),
        };
        self.body.position += velocity;
        if velocity.x != 0 {
            self.body.faces_left = velocity.x < 0;
        }
    }

    /// Trades blows with the diggers, and suffers from spikes and from `boulders` that are rolling fast.
    pub(super) fn fight(
        &mut self,
        terrain: &Terrain,
        boulders: &[&Mover],
        diggers: &mut [Digger],
        cx: &mut TickContext,
    ) {
        let rect = self.rect();
        for digger in diggers {
            if cx.tick < self.stunned_until {
                return;
            }
            if let Some(damage) = digger.strike(rect, cx) {
                self.wound(damage, cx);
                if self.health > 0 {
                    cx.signals.cue(digger.id, Signal::Bonk(rect.centre()));
                }
            } else if digger.rect().overlaps(rect.grown(-TILE / 8)) {
                digger.hurt(rect.centre(), cx);
            }
        }
        let is_impaled =
            self.body.grounded() && terrain.touches(rect.grown(-TILE / 4), Surface::Hazard);
        if is_impaled || boulders.iter().any(|boulder| boulder.overlaps(rect.grown(TILE / 8))) {
            self.health = 0;
        }
    }
}

/// The velocity of a grub, which eats the cell that it leaves. In open air it only falls and crawls.
fn tunnel(centre: Vec2, target: Vec2, terrain: &mut Terrain) -> Vec2 {
    let is_solid = |point: Vec2| terrain.kind(point.cell()).surface() == Some(Surface::Solid);
    let mut velocity = (target - centre).with_length(GRUB_SPEED);
    if !is_solid(centre) && !is_solid(centre + Vec2::new(0, SIZE.y / 2 + GRUB_SPEED)) {
        return Vec2::new(0, 2 * GRUB_SPEED);
    } else if !is_solid(centre) {
        velocity = Vec2::new((target - centre).x.signum() * GRUB_SPEED, 0);
    }
    let next = (centre + velocity).cell();
    if is_solid(centre + velocity) && !is_diggable(terrain, next) {
        return Vec2::ZERO;
    }
    if next != centre.cell() && is_diggable(terrain, centre.cell()) {
        terrain.set(centre.cell(), TileId::EMPTY);
    }
    velocity
}
