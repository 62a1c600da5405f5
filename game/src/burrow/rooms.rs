//! The hand-made rooms that caves are built from, as the map gives them.

use ledgehop_core::LoadError;
use ledgehop_core::physics::{Surface, Terrain, TileId, Vec2};
use ledgehop_level::{Chunk, Facing, Level};
use serde::Deserialize;

use super::belongings::Ware;

/// The columns and rows of each room of a cave.
pub(super) const ROOM_SIZE: Vec2 = Vec2::new(16, 14);
/// The ring of rock around a cave is this thick.
pub(super) const BORDER: Vec2 = Vec2::new(1, 1);
const ZONES: u8 = 3;

/// An object in the map.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Marker {
    /// A place on the floor for the entrance, the exit, the crystal or a treasure.
    Spot,
    Exit,
    /// A place that is out of the queen's way.
    Perch,
    Keeper,
    Ware {
        ware: Ware,
    },
    Queen,
    Gem,
    BigGem,
    Ore,
    /// A beetle or a frog.
    Walker,
    Bat,
    Fish,
    Grub,
    Boulder,
    Crate,
    Seesaw,
    Bridge,
    Rope,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Role {
    Room,
    Shop,
    Lair,
}

/// The properties of a chunk.
#[derive(Deserialize)]
pub(super) struct Usage {
    pub(super) role: Role,
    /// Whether a shaft can be cut down through the middle of its floor.
    #[serde(default)]
    pub(super) has_shaft: bool,
    /// The only zone that it is used in.
    pub(super) zone: Option<u8>,
}

/// The tiles that the generator sets itself.
pub(super) struct Tiles {
    /// The diggable ground of each zone. Rooms are drawn in the first.
    pub(super) ground: [TileId; ZONES as usize],
    pub(super) rock: TileId,
    pub(super) ledge: TileId,
    pub(super) cracked: TileId,
}

pub(super) struct Rooms {
    /// The map's own terrain, whose tileset every cave shares.
    pub(super) terrain: Terrain,
    pub(super) tiles: Tiles,
    chunks: Vec<(Chunk<Marker>, Usage)>,
}

/// Checks that a chunk has a way in and a way on, and room for the rock around it.
fn check_markers(chunk: &Chunk<Marker>, role: Role, terrain: &Terrain) -> Result<(), LoadError> {
    let mut objects = Vec::new();
    let mut scratch = terrain.generate(chunk.size() + BORDER * 2, |_| TileId::EMPTY)?;
    chunk.place(&mut scratch, &mut objects, BORDER, Facing::AsDrawn)?;
    let needs = [
        (Marker::Spot, "spot", true),
        (Marker::Exit, "exit", role == Role::Shop),
        (Marker::Queen, "queen", role == Role::Lair),
    ];
    for (marker, class, is_needed) in needs {
        let found = objects.iter().filter(|object| object.data == marker).count();
        let wanted = usize::from(is_needed);
        if found != wanted {
            return Err(format!(
                "the chunk {:?} needs {wanted} {class}, and has {found}",
                chunk.name()
            )
            .into());
        }
    }
    Ok(())
}

impl Rooms {
    pub(super) fn new(level: &Level) -> Result<Self, LoadError> {
        let terrain = level.terrain();
        let tile =
            |name| terrain.tileset().find(name).ok_or(format!("the map has no tile called {name}"));
        let tiles = Tiles {
            ground: [tile("dirt")?, tile("clay")?, tile("ember")?],
            rock: tile("rock")?,
            ledge: tile("ledge")?,
            cracked: tile("cracked")?,
        };
        let mut chunks = Vec::new();
        for chunk in level.chunks()? {
            let usage: Usage = chunk.properties()?;
            if usage.role == Role::Room && chunk.size() != ROOM_SIZE {
                return Err(format!("the room {:?} is not 16 by 14 cells", chunk.name()).into());
            }
            check_markers(&chunk, usage.role, &terrain)?;
            chunks.push((chunk, usage));
        }
        let rooms = Self { terrain, tiles, chunks };
        let is_served = |zone| {
            let needs = [(Role::Room, true), (Role::Shop, false), (Role::Lair, false)];
            needs.into_iter().all(|(role, shaft)| !rooms.suitable(role, zone, shaft).is_empty())
        };
        if !(0..ZONES).all(is_served) {
            return Err("each zone needs a shop, a lair, and a room with has_shaft".into());
        }
        Ok(rooms)
    }

    pub(super) fn has_spikes(&self, chunk: &Chunk<Marker>) -> bool {
        let mut cells =
            (0..ROOM_SIZE.y).flat_map(|y| (0..ROOM_SIZE.x).map(move |x| Vec2::new(x, y)));
        cells.any(|cell| {
            self.terrain.tileset().get(chunk.tile(cell)).surface() == Some(Surface::Hazard)
        })
    }

    pub(super) fn suitable(&self, role: Role, zone: u8, needs_shaft: bool) -> Vec<&Chunk<Marker>> {
        let suits = |usage: &Usage| {
            usage.role == role
                && usage.zone.is_none_or(|only| only == zone)
                && usage.has_shaft >= needs_shaft
        };
        self.chunks.iter().filter(|(_, usage)| suits(usage)).map(|(chunk, _)| chunk).collect()
    }
}
