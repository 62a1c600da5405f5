//! Which of the map's own tiles is in each cell of a level.

use std::collections::BTreeMap;

use ledgehop_core::physics::TileId;
use serde::{Deserialize, Serialize};

use crate::autotile::Pictures;
use crate::{CollisionShape, Material};

/// The id of the map's first kind of tile. The plain kinds of every tileset come before it.
pub(crate) const FIRST_ID: u16 = TileId::SLOPE_DOWN.0 + 1;

/// A level that was stored in format 1 has an empty one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TileMap {
    /// In the order of their ids, from [`FIRST_ID`].
    pub(crate) kinds: Vec<MapTile>,
    /// The id in each cell, row by row. It is 0 where no tile of the map gives the cell its material.
    pub(crate) cells: Vec<u16>,
    /// The layers of the art that show the terrain, in order.
    pub(crate) layers: Vec<TerrainLayer>,
    /// The layer that plain tiles are drawn in. The number of layers stands for one after them all.
    pub(crate) main_layer: u32,
    /// For each plain tile, the id of the map's tile that it is drawn as, or 0.
    pub(crate) plain_stand_ins: [u16; FIRST_ID as usize],
}

/// One kind of tile. All the edges and variants of an auto-tiled terrain are one kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MapTile {
    pub(crate) behaviour: Behaviour,
    pub(crate) pictures: Pictures,
    /// The sorted ids of the kinds that it draws no edge against.
    pub(crate) joins: Vec<u16>,
    /// The id of the kind that takes its place in a mirrored chunk.
    pub(crate) mirrored: u16,
    /// The layer of the art that it is drawn in.
    pub(crate) layer: u32,
}

/// All that the rules know of a kind of tile.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Behaviour {
    pub(crate) name: String,
    /// What fills its whole cell.
    pub(crate) material: Option<Material>,
    /// In level units from the cell's top left corner.
    pub(crate) shapes: Vec<CollisionShape>,
    pub(crate) properties: BTreeMap<String, String>,
}

/// A layer of the art whose tiles go when their cells change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TerrainLayer {
    pub(crate) index: u32,
    /// The sorted indexes of the cells whose tile stays, since another layer holds their terrain.
    pub(crate) kept: Vec<u32>,
}

impl TileMap {
    /// It is `None` for a plain tile.
    pub(crate) fn kind(&self, tile: TileId) -> Option<&MapTile> {
        self.kinds.get(usize::from(tile.0.checked_sub(FIRST_ID)?))
    }

    /// The material of each cell's kind of tile.
    pub(crate) fn materials(&self) -> impl Iterator<Item = Option<Material>> {
        self.cells.iter().map(|&id| self.kind(TileId(id))?.behaviour.material)
    }
}

impl Behaviour {
    /// The properties that the engine itself reads as numbers.
    pub(crate) const GRIP: &str = "grip";
    pub(crate) const CONVEYOR: &str = "conveyor";

    pub(crate) fn number(&self, property: &str) -> Option<f32> {
        self.properties.get(property)?.trim().parse().ok().filter(|it: &f32| it.is_finite())
    }

    pub(crate) fn reverse_conveyor(&mut self) {
        if let Some(speed) = self.number(Self::CONVEYOR).filter(|&speed| speed != 0.0) {
            self.properties.insert(Self::CONVEYOR.into(), (-speed).to_string());
        }
    }

    /// A form that is equal for kinds whose shapes differ only in the order of their corners.
    pub(crate) fn canonical(&self) -> Self {
        let mut canonical = self.clone();
        canonical.shapes.iter_mut().for_each(|shape| shape.points.sort_unstable());
        canonical.shapes.sort_by(|a, b| a.points.cmp(&b.points));
        canonical
    }
}
