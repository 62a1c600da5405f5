//! The part of the state that is made afresh for each level.

use std::collections::BTreeSet;

use ledgehop_core::physics::{Character, Rect, RigidBody, RigidWorld, Terrain, Triggers, Vec2};
use ledgehop_core::{LoadError, PlayerId, Shared};
use ledgehop_level::{Object, ObjectId};
use serde::{Deserialize, Serialize};

use super::digging::Bomb;
use super::enemies::{Enemies, Species};
use super::machines::{Cart, add_ball, add_bridge, add_rope, add_seesaw};
use super::objects::{Class, ends};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct LevelState {
    pub(crate) terrain: Terrain,
    pub(crate) objects: Shared<Vec<Object<Class>>>,
    pub(crate) rigid: RigidWorld,
    pub(crate) triggers: Triggers<ObjectId, PlayerId>,
    pub(crate) enemies: Enemies,
    pub(crate) carts: Vec<Cart>,
    pub(crate) bombs: Vec<Bomb>,
    pub(crate) taken_gems: BTreeSet<ObjectId>,
    pub(crate) spawn: Vec2,
}

impl LevelState {
    pub(crate) fn new(terrain: Terrain, objects: Vec<Object<Class>>) -> Result<Self, LoadError> {
        let spawn = objects.iter().find(|object| matches!(object.data, Class::Spawn));
        let spawn = spawn.ok_or("the level has no spawn")?.rect.feet();
        let mut level = Self { terrain, spawn, ..Self::default() };
        for object in &objects {
            level.add(object)?;
        }
        Ok(Self { objects: Shared::new(objects), ..level })
    }

    fn add(&mut self, object: &Object<Class>) -> Result<(), LoadError> {
        let feet = object.rect.feet();
        match object.data {
            Class::Frog => self.enemies.add(object.id, feet, Species::Frog(Character::at(feet))),
            Class::Bat => self.enemies.add(object.id, feet, Species::Bat(feet)),
            Class::Block => _ = self.rigid.add(RigidBody::rectangle(object.rect))?,
            Class::Seesaw => add_seesaw(&mut self.rigid, object.rect)?,
            Class::Bridge => add_bridge(&mut self.rigid, ends(object)?)?,
            Class::Rope => add_rope(&mut self.rigid, ends(object)?)?,
            Class::WreckingBall => add_ball(&mut self.rigid, ends(object)?)?,
            Class::Cart => self.carts.push(Cart::add(&mut self.rigid, object.rect)?),
            _ => {}
        }
        Ok(())
    }

    /// The objects that do something when a player touches them.
    pub(crate) fn trigger_areas(&self) -> Vec<(ObjectId, Rect)> {
        let areas = self.objects.iter().filter(|object| match object.data {
            Class::Gem => !self.taken_gems.contains(&object.id),
            Class::Sign { .. } | Class::Lever { .. } | Class::Exit { .. } => true,
            _ => false,
        });
        areas.map(|object| (object.id, object.rect)).collect()
    }
}
