//! Seesaws, rope bridges and swings, as a map declares them.

use ledgehop_core::physics::{
    Anchor, Chain, Character, Joint, JointId, Mover, MoverKind, Moves, Rect, RigidBody, RigidError,
    RigidId, RigidWorld, Surface, TILE, Terrain, Vec2,
};
use ledgehop_level::{Level, Object, ObjectShape};
use serde::{Deserialize, Deserializer, Serialize};

/// The most planks in a level. A seesaw or a swing has one, and a bridge one for each tile of its span.
const MOST_PLANKS: usize = 96;
/// The least and greatest width of a structure.
const WIDTHS: [i32; 2] = [2 * TILE, 32 * TILE];
/// The shortest and longest ropes of a swing.
const ROPE_LENGTHS: [i32; 2] = [TILE, 32 * TILE];
const BOARD_THICKNESS: i32 = TILE * 3 / 8;

/// A kind of structure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum StructureKind {
    /// A board along the top of its box, which turns about its middle.
    Seesaw,
    /// Planks that hang between the top corners of its box.
    Bridge,
    /// A board along the bottom of its box, which hangs from the top corners.
    Swing,
}

impl StructureKind {
    /// Each kind, with the class of the objects that declare it.
    const CLASSES: [(Self, &str); 3] =
        [(Self::Seesaw, "seesaw"), (Self::Bridge, "hanging_bridge"), (Self::Swing, "swing")];
}

/// An object's properties.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    /// How far a seesaw turns each way, in degrees.
    #[serde(deserialize_with = "number_or_none")]
    tilt: Option<f32>,
    /// How far the middle of a bridge hangs below its ends, in tiles.
    #[serde(deserialize_with = "number_or_none")]
    sag: Option<f32>,
}

/// A map that was made for another game may use these names for anything, and must still load.
fn number_or_none<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f32>, D::Error> {
    Ok(f32::deserialize(from).ok().filter(|number| number.is_finite()))
}

/// One seesaw, bridge or swing.
#[derive(Clone, Debug)]
pub struct Structure {
    /// What it is.
    pub kind: StructureKind,
    /// The box that the map gives it.
    pub rect: Rect,
    /// Its planks as they are built, from left to right. Each has the id of its rigid body.
    pub planks: Vec<Mover>,
    /// Its first and last joint. A bridge hangs from its banks by these.
    supports: [JointId; 2],
}

impl Structure {
    /// Whether its left end and its right end are still held.
    pub fn held_ends(&self, world: &RigidWorld) -> [bool; 2] {
        self.supports.map(|id| world.joints().iter().any(|joint| joint.id() == id))
    }

    pub(super) fn is_intact(&self, world: &RigidWorld) -> bool {
        self.held_ends(world) == [true; 2]
    }

    /// The plank that is nearest to `x`, as it is built.
    pub(super) fn plank_at(&self, x: i32) -> Option<&Mover> {
        self.planks.iter().min_by_key(|plank| plank.rect.centre().x.abs_diff(x))
    }
}

/// The structures of a level.
#[derive(Debug, Default)]
pub struct Structures {
    /// Each of them, in the order of the map's objects.
    pub list: Vec<Structure>,
    /// Their bodies and joints as each round starts.
    built: RigidWorld,
}

impl Structures {
    /// Builds those that `level` declares. One that is outside the limits or the level is left out.
    pub(super) fn new(level: &Level, terrain: &Terrain) -> Self {
        let mut declared = Vec::new();
        for (kind, class) in StructureKind::CLASSES {
            let objects = level.objects_of_class::<Settings>(class).unwrap_or_default();
            let usable = objects.into_iter().filter(|object| is_usable(kind, object, terrain));
            declared.extend(usable.take(MOST_PLANKS).map(|object| (kind, object)));
        }
        declared.sort_by_key(|(_, object)| object.id);
        let mut structures = Self::default();
        for (kind, object) in declared {
            structures.add(kind, &object, terrain);
        }
        structures
    }

    fn add(&mut self, kind: StructureKind, object: &Object<Settings>, terrain: &Terrain) {
        let rect = object.rect;
        let mut world = self.built.clone();
        let outcome = match kind {
            StructureKind::Seesaw => add_seesaw(&mut world, rect, object.data.tilt),
            StructureKind::Bridge => add_bridge(&mut world, rect, object.data.sag, terrain),
            StructureKind::Swing => add_swing(&mut world, rect),
        };
        if outcome.is_ok()
            && world.bodies().len() <= MOST_PLANKS
            && let [first, .., last] = &world.joints()[self.built.joints().len()..]
        {
            let planks = world.resting_movers().skip(self.built.bodies().len()).collect();
            self.list.push(Structure { kind, rect, planks, supports: [first.id(), last.id()] });
            self.built = world;
        }
    }

    /// The rigid bodies that a round starts with, if the level has any.
    pub(super) fn start(&self) -> Option<RigidWorld> {
        (!self.built.is_empty()).then(|| self.built.clone())
    }

    /// The index of the structure that `plank` is part of.
    pub(super) fn index_of(&self, plank: RigidId) -> Option<usize> {
        self.list.iter().position(|it| it.planks.iter().any(|mover| mover.id == plank.0))
    }

    /// The structure that `plank` is part of.
    pub(super) fn containing(&self, plank: RigidId) -> Option<&Structure> {
        self.list.get(self.index_of(plank)?)
    }

    /// Lets the planks feel a character who has just made `moves`. Whoever lands on a swing also
    /// brings it some of their speed across, since their weight alone would never set it going.
    pub(super) fn react_to(&self, world: &mut RigidWorld, character: &Character, moves: &Moves) {
        world.react_to(moves);
        if moves.landed.is_some()
            && let Some(id) = character.riding().map(RigidId)
            && self.containing(id).is_some_and(|it| it.kind == StructureKind::Swing)
            && let Some(board) = world.body_mut(id)
        {
            board.apply_impulse(Vec2::new(character.velocity.x * 2 / 3, 0), board.position());
        }
    }
}

/// A tile object is left out because it is a picture of a structure, and is drawn as scenery.
fn is_usable(kind: StructureKind, object: &Object<Settings>, terrain: &Terrain) -> bool {
    let is_within = |[least, most]: [i32; 2], length| (least..=most).contains(&length);
    let size = object.rect.size();
    object.shape == ObjectShape::Rectangle
        && object.tile.is_none()
        && object.rotation == 0.0
        && object.rect.grown(1).overlaps(terrain.bounds())
        && is_within(WIDTHS, size.x)
        && (kind != StructureKind::Swing || is_within(ROPE_LENGTHS, size.y))
}

fn board(left: Vec2, width: i32) -> RigidBody {
    RigidBody::rectangle(Rect::new(left, Vec2::new(width, BOARD_THICKNESS)))
        .for_characters(MoverKind::OneWay)
}

fn add_seesaw(world: &mut RigidWorld, rect: Rect, tilt: Option<f32>) -> Result<(), RigidError> {
    let tilt = tilt.unwrap_or(18.0).clamp(1.0, 40.0).to_radians();
    // The margin lets it turn in a gap that is just as wide as its box.
    let margin = TILE / 8;
    let board = board(rect.min + Vec2::new(margin, 0), rect.size().x - 2 * margin);
    let board = board.with_mass(2.0).with_drag(1.5);
    let pivot = board.position();
    let id = world.add(board)?;
    world.join(Joint::hinge(id, Anchor::Level, pivot).with_limits(-tilt, tilt))?;
    // A weak spring levels it again once nobody is on it.
    let end = Vec2::new(rect.max.x, pivot.y);
    world.join(Joint::spring(id, end, Anchor::Level, end - Vec2::new(0, 32 * TILE), 0.12))?;
    Ok(())
}

fn add_bridge(
    world: &mut RigidWorld,
    rect: Rect,
    sag: Option<f32>,
    terrain: &Terrain,
) -> Result<(), RigidError> {
    let [left, right] = [rect.min, Vec2::new(rect.max.x, rect.min.y)];
    // An end that is tied to the ground comes loose when that is blown away.
    let anchor = |end: Vec2| {
        let is_on_ground =
            terrain.touches(Rect::new(end, Vec2::ZERO).grown(TILE / 8), Surface::Solid);
        if is_on_ground { Anchor::Terrain } else { Anchor::Level }
    };
    let span = rect.size().x;
    let sag = sag.map_or(span / 14, |tiles| Vec2::from_tiles(0.0, tiles).y);
    let bridge = Chain::bridge(left, right).between(anchor(left), anchor(right));
    bridge
        .with_links((span / TILE) as usize)
        .with_sag(sag.clamp(span / 32, span / 6))
        .add_to(world)?;
    Ok(())
}

fn add_swing(world: &mut RigidWorld, rect: Rect) -> Result<(), RigidError> {
    let board = board(Vec2::new(rect.min.x, rect.max.y), rect.size().x);
    let board = board.with_mass(2.0).with_drag(0.6).without_rotation();
    let height = board.position().y;
    let id = world.add(board)?;
    for x in [rect.min.x, rect.max.x] {
        world.join(Joint::rope(
            id,
            Vec2::new(x, height),
            Anchor::Level,
            Vec2::new(x, rect.min.y),
        ))?;
    }
    Ok(())
}
