//! What a level means to a game: ground, hazards and the things placed on it.

use std::collections::{BTreeMap, BTreeSet};

use ledgehop_core::physics::{TileId, Vec2};
use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Rect};
use crate::tile_map::TileMap;
use crate::value::Fields;
use crate::{Art, CollisionShape, Material, Object};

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
    /// What the importer's [words](crate::Words) found, in file order. With all the words, at least
    /// one is a spawn. [`objects`](Self::objects) gives the map's objects as they were written.
    pub entities: Vec<Entity>,
    /// The map's own properties, under normalised names.
    pub properties: BTreeMap<String, String>,
    /// How the level looks.
    pub art: Art,
    /// The name of the map's file without its folder, which errors about its objects give.
    pub file: String,
    /// Whether it was imported with a choice of words that does not guess, and so needs no spawn.
    pub(crate) is_literal: bool,
    /// The map's own properties, as they were written.
    pub(crate) values: Fields,
    pub(crate) objects: Vec<Object<Fields>>,
    pub(crate) tiles: TileMap,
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

    /// Where a cell is in `cells`, if it is in the level.
    pub(crate) fn cell_index(&self, cell: Vec2) -> Option<usize> {
        let [x, y] = [cell.x, cell.y].map(i32::cast_unsigned);
        (x < self.width && y < self.height).then(|| y as usize * self.width as usize + x as usize)
    }

    /// The tile that the author put in a cell.
    pub(crate) fn tile(&self, cell: Vec2) -> TileId {
        self.cell_index(cell).map_or(TileId::EMPTY, |index| self.tile_at_index(index))
    }

    /// A cell whose material a game has changed in `cells` holds a plain tile.
    pub(crate) fn tile_at_index(&self, index: usize) -> TileId {
        let material = self.cells.get(index).copied().flatten();
        let own = TileId(self.tiles.cells.get(index).copied().unwrap_or(0));
        match self.tiles.kind(own) {
            Some(kind) if kind.behaviour.material == material => own,
            _ => TileId::plain(material.map(Material::surface)),
        }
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
