//! The kinds of tile that a terrain's cells can hold.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::shape::{Shape, Surface};
use crate::geometry::{TILE, Vec2, units_per_tick};

/// A kind of tile, by its place in a [`Tileset`]. Every tileset starts with the constants here.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct TileId(pub u16);

impl TileId {
    /// Nothing.
    pub const EMPTY: Self = Self(0);
    /// A plain [`Surface::Solid`].
    pub const SOLID: Self = Self(1);
    /// A plain [`Surface::OneWay`].
    pub const ONE_WAY: Self = Self(2);
    /// A plain [`Surface::Hazard`].
    pub const HAZARD: Self = Self(3);
    /// A plain [`Surface::Ladder`].
    pub const LADDER: Self = Self(4);
    /// A plain [`Surface::Water`].
    pub const WATER: Self = Self(5);
    /// A solid slope that rises to the right.
    pub const SLOPE_UP: Self = Self(6);
    /// A solid slope that falls to the right.
    pub const SLOPE_DOWN: Self = Self(7);

    /// The plain tile that is filled with `surface`.
    pub fn plain(surface: Option<Surface>) -> Self {
        match surface {
            None => Self::EMPTY,
            Some(Surface::Solid) => Self::SOLID,
            Some(Surface::OneWay) => Self::ONE_WAY,
            Some(Surface::Hazard) => Self::HAZARD,
            Some(Surface::Ladder) => Self::LADDER,
            Some(Surface::Water) => Self::WATER,
        }
    }

    /// The plain tile that a letter of [`Terrain::from_text`](crate::Terrain::from_text) stands for.
    pub fn from_letter(letter: char) -> Self {
        match letter {
            '#' => Self::SOLID,
            '-' => Self::ONE_WAY,
            '^' => Self::HAZARD,
            'H' => Self::LADDER,
            '~' => Self::WATER,
            '/' => Self::SLOPE_UP,
            '\\' => Self::SLOPE_DOWN,
            _ => Self::EMPTY,
        }
    }
}

/// What a tile is: its name, its collision, and the game's own properties.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TileKind {
    name: String,
    surface: Option<Surface>,
    pub(super) shapes: Vec<Shape>,
    grip_percent: u8,
    conveyor_speed: i16,
    properties: BTreeMap<String, String>,
}

/// What a cell holds if it is outside the terrain.
static NOTHING: TileKind = TileKind {
    name: String::new(),
    surface: None,
    shapes: Vec::new(),
    grip_percent: 100,
    conveyor_speed: 0,
    properties: BTreeMap::new(),
};

impl TileKind {
    /// A tile whose whole cell is `surface`. With `None`, nothing collides with it but its shapes.
    pub fn new(name: &str, surface: impl Into<Option<Surface>>) -> Self {
        Self { name: name.into(), surface: surface.into(), ..NOTHING.clone() }
    }

    /// Adds a polygon, such as a slope, or a polyline if it is not `closed`. Its points count from
    /// the cell's top left corner, and are kept within the cell.
    #[must_use]
    pub fn with_shape(mut self, surface: Surface, points: &[Vec2], closed: bool) -> Self {
        let within = |point: &Vec2| Vec2::new(point.x.clamp(0, TILE), point.y.clamp(0, TILE));
        self.shapes.extend(Shape::new(surface, &Vec::from_iter(points.iter().map(within)), closed));
        self
    }

    /// Sets how well feet and bodies hold on it, from 0 to 2.5. The usual is 1, and ice has about 0.1.
    #[must_use]
    pub fn with_grip(self, grip: f32) -> Self {
        Self { grip_percent: (grip * 100.0).round() as u8, ..self }
    }

    /// Makes it a conveyor, which carries what stands on it at so many tiles a second to the right.
    #[must_use]
    pub fn with_conveyor(self, tiles_per_second: f32) -> Self {
        let speed = units_per_tick(tiles_per_second).clamp(i16::MIN.into(), i16::MAX.into());
        Self { conveyor_speed: speed as i16, ..self }
    }

    /// Sets one of the game's own properties.
    #[must_use]
    pub fn with_property(mut self, name: &str, value: impl ToString) -> Self {
        self.properties.insert(name.into(), value.to_string());
        self
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What fills its whole cell.
    pub fn surface(&self) -> Option<Surface> {
        self.surface
    }

    /// Its [grip](Self::with_grip), in percent.
    pub fn grip_percent(&self) -> i32 {
        self.grip_percent.into()
    }

    /// Its speed as a [conveyor](Self::with_conveyor), in units a tick.
    pub fn conveyor_speed(&self) -> i32 {
        i32::from(self.conveyor_speed).clamp(-TILE, TILE)
    }

    /// A property as a number, a `bool` or a `String`. It is `None` if it is missing or is not a `T`.
    pub fn property<T: FromStr>(&self, name: &str) -> Option<T> {
        self.properties.get(name)?.parse().ok()
    }

    /// All its properties, as text.
    pub fn properties(&self) -> &BTreeMap<String, String> {
        &self.properties
    }
}

/// The kinds of tile in a terrain. The default has the plain ones that [`TileId`] names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tileset {
    kinds: Vec<TileKind>,
}

impl Default for Tileset {
    fn default() -> Self {
        let slope = |name, peak: i32| {
            let corners = [Vec2::new(peak, 0), Vec2::new(TILE, TILE), Vec2::new(0, TILE)];
            TileKind::new(name, None).with_shape(Surface::Solid, &corners, true)
        };
        let kinds = vec![
            TileKind::new("empty", None),
            TileKind::new("solid", Surface::Solid),
            TileKind::new("one_way", Surface::OneWay),
            TileKind::new("hazard", Surface::Hazard),
            TileKind::new("ladder", Surface::Ladder),
            TileKind::new("water", Surface::Water),
            slope("slope_up", TILE),
            slope("slope_down", 0),
        ];
        Self { kinds }
    }
}

impl Tileset {
    /// The most kinds in a tileset.
    pub const MAX_KINDS: usize = 1 << 16;

    /// Adds a kind. A tileset that is full stays as it is, and gives the plain tile of that surface.
    pub fn add(&mut self, kind: TileKind) -> TileId {
        let Ok(id) = u16::try_from(self.kinds.len()) else { return TileId::plain(kind.surface) };
        self.kinds.push(kind);
        TileId(id)
    }

    /// The kind called `name`. One that was added wins over a plain one, and the first over later ones.
    pub fn find(&self, name: &str) -> Option<TileId> {
        let named = self.iter().filter(|(_, kind)| kind.name == name).map(|(tile, _)| tile);
        named.min_by_key(|&tile| tile <= TileId::SLOPE_DOWN)
    }

    /// The kind that `tile` names. An unknown id is an empty tile with no name.
    pub fn get(&self, tile: TileId) -> &TileKind {
        self.kinds.get(usize::from(tile.0)).unwrap_or(&NOTHING)
    }

    /// Every kind, in order.
    pub fn iter(&self) -> impl Iterator<Item = (TileId, &TileKind)> {
        (0..=u16::MAX).map(TileId).zip(&self.kinds)
    }

    pub(super) fn has(&self, tile: TileId) -> bool {
        usize::from(tile.0) < self.kinds.len()
    }
}
