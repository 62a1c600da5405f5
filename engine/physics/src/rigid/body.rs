//! One rigid body, as the state keeps it.

use ledgehop_sim::debug::{self, Layer};
use ledgehop_sim::{Body, BodyId};
use serde::{Deserialize, Serialize};

use super::fixed::{Fine, TICK_RATE, from_fixed, tiles, to_fixed, to_radians, to_steps, wrapped};
use super::shape::RigidShape;
use crate::debug_shapes;
use crate::geometry::{Rect, SPEED_LIMIT, TILE, Vec2};
use crate::mover::{MAX_CORNERS, Mover, MoverKind, Outline};

/// A body sleeps when it has been still for this long. A pendulum is still for less at each end.
pub(super) const SLEEP_TICKS: u8 = 30;
const MASSES: [f32; 2] = [0.01, 10_000.0];

/// Names a rigid body. As a number it is from 2³⁰ to 2³¹, apart from the ids that a game counts up
/// and from those of [`Thing`](ledgehop_sim::Thing)s. It is also the id of the body's [`Mover`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct RigidId(pub u32);

impl From<RigidId> for BodyId {
    fn from(id: RigidId) -> Self {
        Self::Object(id.0)
    }
}

/// A box, circle or polygon that falls, turns and collides. Add it to a [`RigidWorld`](crate::RigidWorld).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RigidBody {
    pub(super) id: RigidId,
    tag: u32,
    pub(super) shape: RigidShape,
    pub(super) material: Material,
    /// `None` lets characters through.
    for_characters: Option<MoverKind>,
    pub(super) motion: Motion,
    /// For how many ticks it has hardly moved.
    pub(super) still_ticks: u8,
    /// A checksum of the tiles and movers around it, so that it wakes when they change.
    pub(super) surroundings: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Material {
    mass: i32,
    friction_percent: u8,
    bounce_percent: u8,
    /// In tenths of its speed each second.
    drag: u8,
    /// How many times its shape's resistance to turning it has. Zero keeps it from turning.
    pub(super) inertia_scale: u8,
}

impl Material {
    pub(super) fn mass(self) -> f32 {
        from_fixed(self.mass).clamp(MASSES[0], MASSES[1])
    }

    pub(super) fn friction(self) -> f32 {
        f32::from(self.friction_percent) / 100.0
    }

    pub(super) fn bounce(self) -> f32 {
        f32::from(self.bounce_percent.min(100)) / 100.0
    }

    pub(super) fn drag(self) -> f32 {
        f32::from(self.drag) / 10.0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Motion {
    pub(super) position: Fine,
    pub(super) velocity: Fine,
    pub(super) angle: i32,
    /// How far it turns in a tick.
    pub(super) spin: i32,
}

impl RigidBody {
    fn new(centre: Vec2, shape: RigidShape) -> Self {
        let area = shape.check().ok().and_then(|()| shape.to_rapier());
        let area = area.map_or(1.0, |shape| shape.mass_properties(1.0).mass());
        let material = Material {
            mass: to_fixed(area),
            friction_percent: 60,
            bounce_percent: 0,
            drag: 1,
            inertia_scale: 1,
        };
        Self {
            id: RigidId::default(),
            tag: 0,
            shape,
            material,
            for_characters: Some(MoverKind::Loose),
            motion: Motion { position: centre.into(), ..Motion::default() },
            still_ticks: 0,
            surroundings: 0,
        }
    }

    /// A rectangle that fills `rect`.
    pub fn rectangle(rect: Rect) -> Self {
        Self::new(rect.centre(), RigidShape::Rectangle(rect.size()))
    }

    /// A circle.
    pub fn circle(centre: Vec2, radius: i32) -> Self {
        Self::new(centre, RigidShape::Circle(radius))
    }

    /// A convex polygon with 3 to 12 `corners`, which are points in the level.
    pub fn convex(corners: &[Vec2]) -> Self {
        let sum =
            |part: fn(&Vec2) -> i32| corners.iter().map(|at| i64::from(part(at))).sum::<i64>();
        let sums = [sum(|at| at.x), sum(|at| at.y)];
        let centre = Vec2::from(sums.map(|sum| (sum / corners.len().max(1) as i64) as i32));
        Self::new(centre, RigidShape::convex(corners.iter().map(|&at| at - centre).collect()))
    }

    /// Sets its mass, from 0.01 to 10,000. By default it is its area in tiles, and a character's is 1.
    /// It floats if its mass is under twice its area.
    #[must_use]
    pub fn with_mass(mut self, mass: f32) -> Self {
        self.material.mass = to_fixed(mass);
        self
    }

    /// Sets its friction, from 0 to 2.5. The default is 0.6.
    #[must_use]
    pub fn with_friction(mut self, friction: f32) -> Self {
        self.material.friction_percent = (friction * 100.0).round() as u8;
        self
    }

    /// Sets the share of its speed that it keeps in a bounce, from 0 to 1. The default is 0.
    #[must_use]
    pub fn with_bounce(mut self, bounce: f32) -> Self {
        self.material.bounce_percent = (bounce * 100.0).round() as u8;
        self
    }

    /// Sets how quickly the air slows it, from 0 to 25. With 1 it loses about two thirds of its speed
    /// in a second. The default is 0.1.
    #[must_use]
    pub fn with_drag(mut self, drag: f32) -> Self {
        self.material.drag = (drag * 10.0).round() as u8;
        self
    }

    /// Keeps it from turning.
    #[must_use]
    pub fn without_rotation(mut self) -> Self {
        self.material.inertia_scale = 0;
        self
    }

    /// Turns it clockwise by `radians` about its centre.
    #[must_use]
    pub fn with_angle(mut self, radians: f32) -> Self {
        self.motion.angle = to_steps(wrapped(radians));
        self
    }

    /// Sets how it treats characters and [boxes](crate::KinematicBox). The default is
    /// [`MoverKind::Loose`], and `None` lets them through.
    #[must_use]
    pub fn for_characters(self, kind: impl Into<Option<MoverKind>>) -> Self {
        Self { for_characters: kind.into(), ..self }
    }

    /// Gives it a number of the game's own, such as what to draw it as.
    #[must_use]
    pub fn with_tag(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    /// Its id, once it has been added to a world.
    pub fn id(&self) -> RigidId {
        self.id
    }

    /// The [game's own number](Self::with_tag) for it.
    pub fn tag(&self) -> u32 {
        self.tag
    }

    /// Its outline.
    pub fn shape(&self) -> &RigidShape {
        &self.shape
    }

    /// Its mass.
    pub fn mass(&self) -> f32 {
        self.material.mass()
    }

    /// Its centre.
    pub fn position(&self) -> Vec2 {
        self.motion.position.rounded()
    }

    /// How far it is turned clockwise, in radians from -π to π.
    pub fn angle(&self) -> f32 {
        to_radians(self.motion.angle)
    }

    /// Its speed, in units a tick.
    pub fn velocity(&self) -> Vec2 {
        self.motion.velocity.rounded()
    }

    /// How fast it turns clockwise, in radians a second.
    pub fn angular_velocity(&self) -> f32 {
        to_radians(self.motion.spin) * TICK_RATE
    }

    /// Whether it has been still for long enough to cost nothing until it is disturbed.
    pub fn is_asleep(&self) -> bool {
        self.still_ticks >= SLEEP_TICKS
    }

    /// The upright box around it.
    pub fn rect(&self) -> Rect {
        let corners = self.shape.corners(self.angle());
        corners.into_iter().fold(Rect::default(), Rect::including).moved(self.position())
    }

    /// The point in the level of one that is `local` from its centre before it is turned.
    pub fn level_point(&self, local: Vec2) -> Vec2 {
        self.position() + local.rotated(self.angle())
    }

    /// Sets its speed, in units a tick.
    pub fn set_velocity(&mut self, velocity: Vec2) {
        self.motion.velocity = velocity.clamped(SPEED_LIMIT).into();
        self.wake();
    }

    /// Sets how fast it turns clockwise, in radians a second.
    pub fn set_angular_velocity(&mut self, radians_per_second: f32) {
        self.motion.spin = to_steps(radians_per_second / TICK_RATE);
        self.wake();
    }

    /// Puts it somewhere else, at rest.
    pub fn teleport(&mut self, centre: Vec2, radians: f32) {
        let angle = to_steps(wrapped(radians));
        self.motion = Motion { position: centre.into(), angle, ..Motion::default() };
        self.wake();
    }

    /// Strikes it at `point` in the level. At its centre, a mass of 1 gains `impulse` as its speed.
    pub fn apply_impulse(&mut self, impulse: Vec2, point: Vec2) {
        let Some(shape) = self.shape.to_rapier() else { return };
        let impulse = tiles(impulse) * TICK_RATE;
        let gained = impulse / self.mass();
        self.motion.velocity =
            Fine::from_tiles_per_second(self.motion.velocity.tiles_per_second() + gained);
        if self.material.inertia_scale > 0 {
            let unit = shape.mass_properties(1.0);
            let scale = f32::from(self.material.inertia_scale) * self.mass() / unit.mass();
            let torque = tiles(point - self.position()).perp_dot(impulse);
            let spin = to_steps(torque / (unit.principal_inertia() * scale) / TICK_RATE);
            self.motion.spin = self.motion.spin.saturating_add(spin);
        }
        self.wake();
    }

    pub(super) fn wake(&mut self) {
        self.still_ticks = 0;
    }

    /// All that it can touch on this tick.
    pub(super) fn reach(&self) -> Rect {
        let rect = self.rect();
        let radius = rect.size().length() / 2;
        let swept = match self.shape {
            RigidShape::Circle(_) => 0,
            _ => (to_radians(self.motion.spin).abs().min(1.0) * radius as f32) as i32,
        };
        rect.grown(self.velocity().length().min(SPEED_LIMIT) + swept + TILE / 8)
    }

    /// Draws its outline for the debugger. A circle has a spoke, which shows it turning.
    pub(super) fn draw(&self, drawing: &mut debug::Drawing) {
        let centre = self.position();
        let points = match *self.shape() {
            RigidShape::Circle(radius) => {
                let spoke = Vec2::new(radius, 0);
                drawing.add(
                    Layer::Bodies,
                    debug::Shape::Circle(centre.in_tiles(), spoke.in_tiles()[0]),
                );
                vec![Vec2::ZERO, spoke.rotated(self.angle())]
            }
            ref polygon => {
                let mut corners = polygon.corners(self.angle());
                corners.extend(corners.first().copied());
                corners.into_vec()
            }
        };
        drawing.add(Layer::Bodies, debug_shapes::path(points.into_iter().map(|it| centre + it)));
    }

    /// It as the engine interpolates it.
    pub(super) fn to_drawn(&self) -> Body {
        let body = Body::new(self.id, self.motion.position.tiles_from(Vec2::ZERO).into());
        body.size(self.shape.bounds().size().in_tiles()).angle(self.angle()).touchable(true)
    }

    /// It as characters meet it, after it has moved from `before`.
    pub(super) fn to_mover(&self, before: Motion) -> Option<Mover> {
        let kind = self.for_characters?;
        let all = self.shape.corners(self.angle());
        let mut corners = [[0; 2]; MAX_CORNERS];
        for (kept, corner) in corners.iter_mut().zip(&all) {
            *kept = [corner.x as i16, corner.y as i16];
        }
        let turned = match self.shape {
            RigidShape::Circle(_) => 0,
            _ => to_steps(wrapped(self.angle() - to_radians(before.angle))),
        };
        let centre = self.position();
        let angle = self.motion.angle;
        let outline = Outline { centre, angle, turned, corners, corner_count: all.len() as u8 };
        let rect = all.into_iter().fold(Rect::default(), Rect::including).moved(centre);
        let mover = Mover::new(self.id.0, kind, rect, centre - before.position.rounded());
        Some(Mover { outline: Some(outline), ..mover })
    }
}
