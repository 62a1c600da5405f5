//! Ropes and bridges that are made of hinged links.

use super::body::{RigidBody, RigidId};
use super::error::{MAX_RIGID_BODIES, RigidError};
use super::joint::{Anchor, Joint};
use super::world::RigidWorld;
use crate::geometry::{Rect, TILE, Vec2};
use crate::mover::MoverKind;

/// A light link under a heavy load would whip about its hinges faster than the solver can follow, so
/// links resist turning more than their shape says.
const LINK_INERTIA_SCALE: u8 = 12;

/// A row of hinged links: a bridge to walk over, or a rope to swing on. Each link is a rectangle whose
/// width lies along the chain.
#[derive(Clone, Debug)]
pub struct Chain {
    ends: [(Option<Anchor>, Vec2); 2],
    links: usize,
    thickness: i32,
    link_mass: f32,
    drag: f32,
    sag: i32,
    kind: Option<MoverKind>,
    tag: u32,
    breaking_force: Option<f32>,
}

impl Chain {
    /// A bridge of one-way planks, whose walkway starts at `from` and ends at `to`.
    pub fn bridge(from: Vec2, to: Vec2) -> Self {
        let thickness = TILE * 3 / 16;
        let length = (to - from).length();
        Self {
            ends: [from, to].map(|end| (Some(Anchor::Level), end + Vec2::new(0, thickness / 2))),
            links: (length / (TILE * 3 / 4)).max(2) as usize,
            thickness,
            link_mass: 0.4,
            drag: 3.0,
            sag: length / 14,
            kind: Some(MoverKind::OneWay),
            tag: 0,
            breaking_force: None,
        }
    }

    /// A rope that hangs from `top` and reaches to `bottom`. Its links are
    /// [handholds](MoverKind::Handhold).
    pub fn rope(top: Vec2, bottom: Vec2) -> Self {
        Self {
            ends: [(Some(Anchor::Level), top), (None, bottom)],
            thickness: TILE / 8,
            link_mass: 0.12,
            drag: 0.5,
            sag: 0,
            kind: Some(MoverKind::Handhold),
            ..Self::bridge(top, bottom)
        }
    }

    /// Fixes its first and last end to these, such as to the terrain or to a wrecking ball. `None`
    /// leaves an end loose.
    #[must_use]
    pub fn between(
        mut self,
        first: impl Into<Option<Anchor>>,
        last: impl Into<Option<Anchor>>,
    ) -> Self {
        self.ends[0].0 = first.into();
        self.ends[1].0 = last.into();
        self
    }

    /// Sets how many links it has. By default each is about three quarters of a tile long.
    #[must_use]
    pub fn with_links(self, links: usize) -> Self {
        Self { links, ..self }
    }

    /// Sets the mass of each link. A chain stretches if it carries over about 50 times that.
    #[must_use]
    pub fn with_link_mass(self, link_mass: f32) -> Self {
        Self { link_mass, ..self }
    }

    /// Sets how far its middle hangs below the line between its ends. A bridge's default is 1/14 of its span.
    #[must_use]
    pub fn with_sag(self, sag: i32) -> Self {
        Self { sag, ..self }
    }

    /// Sets how its links [treat characters](RigidBody::for_characters).
    #[must_use]
    pub fn for_characters(self, kind: impl Into<Option<MoverKind>>) -> Self {
        Self { kind: kind.into(), ..self }
    }

    /// Gives every link this [tag](RigidBody::with_tag).
    #[must_use]
    pub fn with_tag(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    /// Has each hinge [break](Joint::breaking_at) under more than `force`.
    #[must_use]
    pub fn breaking_at(self, force: f32) -> Self {
        Self { breaking_force: Some(force), ..self }
    }

    /// Where hinge number `at` is, on a parabola.
    fn hinge_point(&self, at: usize) -> Vec2 {
        let [(_, from), (_, to)] = self.ends;
        let (at, count) = (at as i64, self.links as i64);
        let share = |length: i32| (i64::from(length) * at / count) as i32;
        let drop = i64::from(self.sag) * 4 * at * (count - at) / (count * count);
        from + Vec2::new(share((to - from).x), share((to - from).y)) + Vec2::new(0, drop as i32)
    }

    fn link(&self, at: usize) -> RigidBody {
        let [from, to] = [at, at + 1].map(|hinge| self.hinge_point(hinge));
        // The gap lets the first link turn without digging into the wall that it hangs from.
        let size = Vec2::new((to - from).length() - self.thickness, self.thickness);
        let mut link = RigidBody::rectangle(Rect::around(from + (to - from) / 2, size))
            .with_angle((to - from).angle())
            .with_mass(self.link_mass)
            .with_drag(self.drag)
            .with_tag(self.tag)
            .for_characters(self.kind);
        link.material.inertia_scale = LINK_INERTIA_SCALE;
        link
    }

    /// Adds its links and hinges to `world`, and returns the links in order.
    ///
    /// # Errors
    /// If it has no links, if they would be too small or too large, if an end is fixed to a body that
    /// `world` lacks, or if `world` would be too full. Nothing is added then.
    pub fn add_to(&self, world: &mut RigidWorld) -> Result<Vec<RigidId>, RigidError> {
        match self.links {
            0 => return Err(RigidError::NothingToJoin),
            1..=MAX_RIGID_BODIES => {}
            _ => return Err(RigidError::TooManyBodies),
        }
        let mut grown = world.clone();
        let links =
            (0..self.links).map(|at| grown.add(self.link(at))).collect::<Result<Vec<_>, _>>()?;
        for at in 0..=self.links {
            let (link, other) = match at.checked_sub(1) {
                None => (links[0], self.ends[0].0),
                Some(last) => {
                    (links[last], links.get(at).map_or(self.ends[1].0, |&next| Some(next.into())))
                }
            };
            let Some(other) = other else { continue };
            let hinge = Joint::hinge(link, other, self.hinge_point(at));
            grown.join(self.breaking_force.into_iter().fold(hinge, Joint::breaking_at))?;
        }
        *world = grown;
        Ok(links)
    }
}
