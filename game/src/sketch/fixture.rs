//! The things that are placed in a level.

use ledgehop_level::EntityKind;
use serde::{Deserialize, Serialize};

/// A column, and a row that is counted from the bottom, so that a level grows into its sky.
pub type Cell = [u8; 2];

/// What a fixture is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FixtureKind {
    /// Where a player starts.
    Spawn,
    /// The finish.
    Goal,
    /// A flag to come back to.
    Checkpoint,
    /// A coin.
    Coin,
    /// A spring.
    Spring,
    /// A crate.
    Crate,
    /// A moving platform.
    Lift,
    /// An enemy.
    Enemy,
    /// A pressure plate.
    Plate,
    /// A door that plates open.
    Door,
    /// A sign.
    Sign,
}

/// Each kind of fixture, its class in a map, and the entity that the importer makes of that class.
pub(super) const KINDS: [(FixtureKind, &str, EntityKind); 11] = [
    (FixtureKind::Spawn, "spawn", EntityKind::Spawn),
    (FixtureKind::Goal, "goal", EntityKind::Goal),
    (FixtureKind::Checkpoint, "checkpoint", EntityKind::Checkpoint),
    (FixtureKind::Coin, "coin", EntityKind::Coin),
    (FixtureKind::Spring, "spring", EntityKind::Spring),
    (FixtureKind::Crate, "crate", EntityKind::Crate),
    (FixtureKind::Lift, "moving_platform", EntityKind::MovingPlatform),
    (FixtureKind::Enemy, "enemy", EntityKind::Enemy),
    (FixtureKind::Plate, "plate", EntityKind::Plate),
    (FixtureKind::Door, "door", EntityKind::Door),
    (FixtureKind::Sign, "sign", EntityKind::Sign),
];

impl FixtureKind {
    /// Every kind of fixture.
    pub fn all() -> impl Iterator<Item = Self> {
        KINDS.into_iter().map(|(kind, ..)| kind)
    }

    pub(super) fn class(self) -> &'static str {
        KINDS[self as usize].1
    }

    /// Whether it can be made longer.
    pub fn stretches(self) -> bool {
        matches!(self, Self::Goal | Self::Checkpoint | Self::Lift | Self::Door)
    }

    /// Whether it can have a path.
    pub fn travels(self) -> bool {
        matches!(self, Self::Lift | Self::Enemy)
    }

    /// Whether it can be linked.
    pub fn links(self) -> bool {
        matches!(self, Self::Plate | Self::Door)
    }
}

/// A thing in a level. It is known by its cell, which no other has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    /// What it is.
    pub kind: FixtureKind,
    /// Its lowest and leftmost cell.
    pub cell: Cell,
    /// A lift's width, or anything else's height.
    pub length: u8,
    /// Where it goes, in cells to the right of its own and above it.
    pub path: Vec<[i16; 2]>,
    /// A plate opens the doors that have the same link.
    pub link: u8,
    /// A sign's words.
    pub text: String,
}

impl Fixture {
    /// The most characters on a sign.
    pub const MOST_CHARS: usize = 80;
    pub(super) const MOST_LENGTH: u8 = 16;
    pub(super) const MOST_STOPS: usize = 8;

    /// A fixture of the usual size.
    pub fn new(kind: FixtureKind, cell: Cell) -> Self {
        let length = if kind.stretches() { 3 } else { 1 };
        Self { kind, cell, length, path: Vec::new(), link: 0, text: String::new() }
    }

    /// Its width and height in cells.
    pub fn size(&self) -> [u8; 2] {
        if self.kind == FixtureKind::Lift { [self.length, 1] } else { [1, self.length] }
    }

    /// Whether any of it is in `cell`.
    pub(super) fn covers(&self, cell: Cell) -> bool {
        (0..2).all(|axis| {
            cell[axis].checked_sub(self.cell[axis]).is_some_and(|along| along < self.size()[axis])
        })
    }

    /// Its own cell, and then each that its path leads to.
    pub fn stops(&self) -> impl Iterator<Item = [i32; 2]> {
        let offsets = [&[0, 0]].into_iter().chain(&self.path);
        offsets
            .map(|offset| [0, 1].map(|axis| i32::from(self.cell[axis]) + i32::from(offset[axis])))
    }
}
