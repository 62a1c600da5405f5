//! One stage of a run, with everything in it but the diggers.

use ledgehop_core::physics::navigation::RouteBudget;
use ledgehop_core::physics::{
    Anchor, Chain, Joint, Mover, MoverKind, Rect, RigidBody, RigidError, RigidId, RigidWorld, TILE,
    Terrain, Vec2,
};
use ledgehop_core::{Rng, Shared};
use serde::{Deserialize, Serialize};

use super::belongings::Ware;
use super::bomb::Bomb;
use super::digger::{self, Digger};
use super::enemy::{Enemy, EnemyKind};
use super::layout::{CaveLayout, Purpose};
use super::loot::{Loot, LootKind};
use super::queen::Queen;
use super::rooms::{Marker, Rooms};
use super::run::Run;
use super::signal::Signal;
use super::tick::TickContext;

/// What a rigid body is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Prop {
    /// It is heavy, and hurts whatever it rolls into.
    Boulder,
    /// It floats, and holds loot.
    Crate,
    /// The beam of a seesaw.
    Seesaw,
    /// A link of a bridge.
    Plank,
    /// A link of a hanging rope.
    Rope,
}

impl Prop {
    /// What `body` is.
    pub fn of(body: &RigidBody) -> Self {
        let all = [Self::Boulder, Self::Crate, Self::Seesaw, Self::Plank, Self::Rope];
        all[body.tag() as usize % all.len()]
    }

    pub(super) fn boulder(centre: Vec2) -> RigidBody {
        let boulder = RigidBody::circle(centre, TILE * 3 / 4).with_mass(6.0).with_bounce(0.15);
        boulder.with_drag(0.5).with_tag(Self::Boulder as u32)
    }
}

/// The places in a cave that never change. Each is a point on the floor.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Landmarks {
    /// Where the diggers arrive.
    pub entrance: Vec2,
    /// The way on.
    pub exit: Option<Vec2>,
    /// Where the shopkeeper stands.
    pub keeper: Option<Vec2>,
    /// What is for sale, and where.
    pub wares: Vec<(Ware, Vec2)>,
    /// The ends of bridges.
    pub posts: Vec<Vec2>,
    pub(super) perches: Vec<Vec2>,
}

/// A cave, a shop or the lair.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cave {
    /// Its tiles, as they are now.
    pub terrain: Terrain,
    /// Its doors and stalls.
    pub landmarks: Shared<Landmarks>,
    /// Its boulders, crates, seesaws, bridges and ropes.
    pub rigid: RigidWorld,
    /// Its enemies.
    pub enemies: Vec<Enemy>,
    /// The boss, in her lair.
    pub queen: Option<Queen>,
    /// The bombs that are lit.
    pub bombs: Vec<Bomb>,
    /// What can be picked up.
    pub loot: Vec<Loot>,
    /// The cells that give gems when they are dug.
    pub ore: Vec<Vec2>,
    pub(super) routes: RouteBudget,
    pub(super) rng: Rng,
    things_made: u32,
}

impl Cave {
    pub(super) fn new(rooms: &Rooms, run: &Run) -> Self {
        let mut rng = run.rng();
        let CaveLayout { terrain, rooms } = CaveLayout::new(rooms, run, &mut rng);
        let mut cave = Self { terrain, rng, ..Self::default() };
        for (purpose, objects) in rooms {
            for object in objects {
                // A body that a player's own map makes too small, too large or too many is left out.
                cave.furnish(object.data, object.rect, purpose, run).ok();
            }
        }
        cave
    }

    fn furnish(
        &mut self,
        marker: Marker,
        rect: Rect,
        purpose: Purpose,
        run: &Run,
    ) -> Result<(), RigidError> {
        let (feet, centre) = (rect.feet(), rect.centre());
        let landmarks = Shared::make_mut(&mut self.landmarks);
        let danger =
            if purpose == Purpose::Entrance { 0.0 } else { 0.4 + 0.06 * f64::from(run.depth) };
        let is_occupied = self.rng.chance(danger);
        let is_frog = self.rng.chance(0.1 * f64::from(run.depth).min(5.0));
        match (marker, purpose) {
            (Marker::Spot, Purpose::Entrance) => landmarks.entrance = feet,
            (Marker::Spot, Purpose::Exit) | (Marker::Exit, _) => landmarks.exit = Some(feet),
            (Marker::Spot, Purpose::Crystal) => self.put_loot(LootKind::Crystal, feet),
            (Marker::Spot, Purpose::DeadEnd) => {
                let kind = if self.rng.chance(0.5) { LootKind::Heart } else { LootKind::Bombs };
                self.put_loot(kind, feet);
            }
            (Marker::Spot, Purpose::Passage) | (Marker::Gem, _) => {
                self.put_loot(LootKind::Gem, feet)
            }
            (Marker::BigGem, _) => self.put_loot(LootKind::BigGem, feet),
            (Marker::Ore, _) => self.ore.push(centre.cell()),
            (Marker::Perch, _) => landmarks.perches.push(feet),
            (Marker::Keeper, _) => landmarks.keeper = Some(feet),
            (Marker::Ware { ware }, _) => landmarks.wares.push((ware, feet)),
            (Marker::Queen, _) => self.queen = Some(Queen::new(feet)),
            (Marker::Walker | Marker::Bat | Marker::Fish | Marker::Grub, _) if !is_occupied => {}
            (Marker::Walker, _) if is_frog => self.add_enemy(EnemyKind::Frog, feet),
            (Marker::Walker, _) => self.add_enemy(EnemyKind::Beetle, feet),
            (Marker::Bat, _) => {
                let ceiling = self.terrain.cast_box(rect, Vec2::new(0, -4 * TILE));
                let roost = feet + ceiling.map_or(Vec2::ZERO, |hit| hit.offset);
                self.add_enemy(EnemyKind::Bat, roost - Vec2::new(0, TILE / 4));
            }
            (Marker::Fish, _) => self.add_enemy(EnemyKind::Fish, feet - Vec2::new(0, TILE / 4)),
            (Marker::Grub, _) if run.depth == 0 => {}
            (Marker::Grub, _) => self.add_enemy(EnemyKind::Grub, feet - Vec2::new(0, TILE / 8)),
            (Marker::Boulder, _) => {
                _ = self.rigid.add(Prop::boulder(feet - Vec2::new(0, TILE * 3 / 4)))?
            }
            (Marker::Crate, _) => {
                let size = Vec2::new(TILE, TILE) * 15 / 16;
                self.rigid.add(
                    RigidBody::rectangle(Rect::standing(feet, size)).with_tag(Prop::Crate as u32),
                )?;
            }
            (Marker::Seesaw, _) => {
                let pivot = feet + Vec2::new(0, TILE / 8);
                let beam =
                    RigidBody::rectangle(Rect::around(pivot, Vec2::new(rect.size().x, TILE / 4)));
                let beam = beam.with_tag(Prop::Seesaw as u32).for_characters(MoverKind::OneWay);
                let beam = self.rigid.add(beam.with_mass(2.0).with_drag(1.0))?;
                self.rigid.join(Joint::hinge(beam, Anchor::Level, pivot).with_limits(-0.3, 0.3))?;
            }
            (Marker::Bridge, _) => {
                let ends = [rect.min, Vec2::new(rect.max.x, rect.min.y)];
                landmarks.posts.extend(ends);
                let bridge =
                    Chain::bridge(ends[0], ends[1]).between(Anchor::Terrain, Anchor::Terrain);
                bridge.with_sag(TILE / 2).with_tag(Prop::Plank as u32).add_to(&mut self.rigid)?;
            }
            (Marker::Rope, _) => {
                let rope = Chain::rope(Vec2::new(centre.x, rect.min.y), feet)
                    .between(Anchor::Terrain, None);
                rope.with_tag(Prop::Rope as u32).add_to(&mut self.rigid)?;
            }
        }
        Ok(())
    }

    pub(super) fn next_id(&mut self) -> u32 {
        self.things_made = self.things_made.wrapping_add(1);
        self.things_made
    }

    /// Puts an enemy in it, asleep.
    pub fn add_enemy(&mut self, kind: EnemyKind, feet: Vec2) {
        let id = self.next_id();
        self.enemies.push(Enemy::new(id, kind, feet));
    }

    /// Leaves loot hanging in the air, just over `feet`.
    fn put_loot(&mut self, kind: LootKind, feet: Vec2) {
        let id = self.next_id();
        self.loot.push(Loot::new(id, kind, feet - Vec2::new(0, TILE / 8)));
    }

    /// Throws loot out from `centre`.
    pub(super) fn drop_loot(&mut self, kind: LootKind, centre: Vec2) {
        let velocity = Vec2::new(self.rng.range(-20..21), self.rng.range(-60..-35));
        let id = self.next_id();
        self.loot.push(Loot::new(id, kind, centre + Vec2::new(0, TILE / 4)).thrown(velocity));
    }

    /// Where the crystal is, until it has been found.
    pub fn crystal(&self) -> Option<Vec2> {
        self.loot.iter().find(|loot| loot.kind == LootKind::Crystal).map(|loot| loot.body.position)
    }

    /// The box that the exit fills, if there is one.
    pub fn doorway(&self) -> Option<Rect> {
        self.landmarks.exit.map(|feet| Rect::standing(feet, Vec2::new(TILE, 2 * TILE)))
    }

    /// Whether a digger who fills `rect` is in front of the exit.
    pub fn is_at_exit(&self, rect: Rect) -> bool {
        self.doorway().is_some_and(|doorway| doorway.overlaps(rect))
    }

    /// Steps the rigid bodies, and returns them for everything else to move among.
    pub(super) fn move_bodies(&mut self, diggers: &[Digger], cx: &mut TickContext) -> Vec<Mover> {
        let step = self.rigid.step(&self.terrain, &[]);
        for (id, jolt) in step.impacts {
            let heavy = self.rigid.body(id).filter(|body| body.mass() > 3.0 && jolt > TILE / 8);
            if let Some(at) = heavy.map(RigidBody::position) {
                digger::cue_near(diggers, at, Signal::Thud(at), cx);
            }
        }
        for (_, at) in step.broken {
            digger::cue_near(diggers, at, Signal::Snap(at), cx);
        }
        step.movers
    }

    /// Whether the rigid body with this mover's `id` hurts whatever it meets at `velocity`.
    pub(super) fn is_crushing(&self, id: u32, velocity: Vec2) -> bool {
        let is_boulder =
            self.rigid.body(RigidId(id)).is_some_and(|body| Prop::of(body) == Prop::Boulder);
        is_boulder && velocity.length() > TILE / 7
    }

    /// Breaks the bodies of these `kinds` that overlap `area`.
    pub(super) fn smash(
        &mut self,
        kinds: &[Prop],
        area: Rect,
        diggers: &[Digger],
        cx: &mut TickContext,
    ) {
        let is_hit =
            |body: &&RigidBody| kinds.contains(&Prop::of(body)) && body.rect().overlaps(area);
        let hit = self.rigid.bodies().iter().filter(is_hit);
        for (id, prop, centre) in
            Vec::from_iter(hit.map(|it| (it.id(), Prop::of(it), it.position())))
        {
            self.rigid.remove(id);
            let in_crate = [LootKind::Heart, LootKind::Bombs, LootKind::BigGem];
            let loot = match prop {
                Prop::Crate => in_crate[self.rng.range(0..3) as usize],
                _ => LootKind::Gem,
            };
            self.drop_loot(loot, centre);
            digger::cue_near(diggers, centre, Signal::Squash(centre), cx);
        }
    }
}
