//! What a level means to a game: ground, hazards and the things placed on it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::Art;
use crate::geometry::{Point, Rect};

/// Level units in one tile. Positions are whole units, y points down, and the level's top left
/// corner is the origin.
pub const UNITS_PER_TILE: i32 = 256;

/// A level, whichever editor made it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Level {
    /// The name to show players.
    pub name: String,
    /// Width in tiles.
    pub width: u32,
    /// Height in tiles.
    pub height: u32,
    /// What fills each whole tile, row by row.
    pub cells: Vec<Option<Material>>,
    /// Geometry that is not a whole tile.
    pub shapes: Vec<CollisionShape>,
    /// Things placed in the level, in file order. At least one is a spawn.
    pub entities: Vec<Entity>,
    /// The map's own properties, under normalised names.
    pub properties: BTreeMap<String, String>,
    /// How the level looks.
    pub art: Art,
}

/// What a cell or shape does to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Material {
    /// Blocks from every side.
    Solid,
    /// Blocks only from above.
    OneWay,
    /// Hurts on touch.
    Hazard,
    /// Can be climbed.
    Ladder,
}

/// A polygon, which may be concave, or a polyline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CollisionShape {
    /// What it is made of.
    pub material: Material,
    /// Its corners, in level units.
    pub points: Vec<[i32; 2]>,
    /// Whether the last point joins the first.
    pub closed: bool,
}

/// What a placed thing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EntityKind {
    /// Where a player appears, with their feet at its bottom centre.
    Spawn,
    /// Something to collect.
    Coin,
    /// A finish line or exit.
    Goal,
    /// Where a fallen player comes back.
    Checkpoint,
    /// Throws a player upward.
    Spring,
    /// A box to push and stand on.
    Crate,
    /// A platform that travels along its path and back.
    MovingPlatform,
    /// A creature to stomp.
    Enemy,
    /// A pressure plate.
    Plate,
    /// A door that plates open.
    Door,
    /// A hint, held in its `text` property.
    Sign,
    /// Anything else; see its class.
    Other,
}

/// A thing placed in a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entity {
    /// What it was understood to be.
    pub kind: EntityKind,
    /// Its id in the editor, which is what a property that refers to it holds. Tiles have none.
    pub id: String,
    /// Its name in the editor.
    pub name: String,
    /// Its class in the editor.
    pub class: String,
    /// Top left corner, in level units.
    pub position: [i32; 2],
    /// Width and height, in level units; zero for a point.
    pub size: [i32; 2],
    /// Waypoints as offsets from `position`, starting with `[0, 0]`; empty if it has no path.
    pub path: Vec<[i32; 2]>,
    /// Its properties as text, under normalised names: lower case, letters and digits only.
    pub properties: BTreeMap<String, String>,
    /// The map's own picture for it. The art's layers leave it out, since it moves or vanishes.
    pub tile: Option<crate::TileRef>,
}

impl Level {
    /// The doors that share their `link` with no plate, and so could never open.
    pub fn unlinked_doors(&self) -> impl Iterator<Item = &Entity> {
        unlinked_doors(&self.entities)
    }
}

pub(crate) fn in_tiles(units: [i32; 2]) -> Point {
    units.map(|units| f64::from(units) / f64::from(UNITS_PER_TILE))
}

pub(crate) fn unlinked_doors(entities: &[Entity]) -> impl Iterator<Item = &Entity> {
    let link = |entity: &Entity| {
        entity.properties.get("link").map_or(String::new(), |it| it.to_lowercase())
    };
    let plates = entities.iter().filter(|entity| entity.kind == EntityKind::Plate);
    let links = BTreeSet::from_iter(plates.map(link));
    entities.iter().filter(move |it| it.kind == EntityKind::Door && !links.contains(&link(it)))
}

impl Entity {
    pub(crate) fn is_spawn(&self) -> bool {
        self.kind == EntityKind::Spawn
    }

    /// The middle of its bottom edge.
    pub(crate) fn feet(&self) -> [i32; 2] {
        [self.position[0] + self.size[0] / 2, self.position[1] + self.size[1]]
    }

    /// The entity's box. An entity that is only a point gets a box of `tiles` that stands there.
    pub(crate) fn rect_or(&self, tiles: [i32; 2]) -> Rect {
        let least = tiles.map(|side| side * UNITS_PER_TILE);
        Rect::standing(self.feet(), if self.size.contains(&0) { least } else { self.size })
    }
}
