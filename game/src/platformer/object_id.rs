//! How the state and the bodies refer to the things in a level.

use ledgehop_core::physics::RigidId;
use ledgehop_core::{BodyId, PlayerId};

/// The numbers that a [`RigidId`] can have.
const RIGID_IDS: std::ops::Range<u32> = 1 << 30..1 << 31;

/// Identifies one object in the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObjectId {
    /// One of the course's moving platforms.
    Platform(usize),
    /// One of the course's crates.
    Crate(usize),
    /// One of the course's doors.
    Door(usize),
    /// One of the course's enemies.
    Enemy(usize),
    /// One of the course's coins.
    Coin(usize),
    /// A player, as something to stand on.
    Head(PlayerId),
    /// One of the pieces that have been built.
    Piece(usize),
    /// The board of a seesaw or a swing, or one plank of a bridge.
    Plank(RigidId),
}

impl ObjectId {
    pub(crate) fn id(self) -> u32 {
        let (index, kind) = match self {
            Self::Platform(index) => (index as u32, 0),
            Self::Crate(index) => (index as u32, 1),
            Self::Door(index) => (index as u32, 2),
            Self::Enemy(index) => (index as u32, 3),
            Self::Coin(index) => (index as u32, 4),
            Self::Head(player) => (player.0, 5),
            Self::Piece(index) => (index as u32, 6),
            Self::Plank(body) => return body.0,
        };
        index << 3 | kind
    }

    pub(crate) fn from_id(id: u32) -> Option<Self> {
        if RIGID_IDS.contains(&id) {
            return Some(Self::Plank(RigidId(id)));
        }
        let index = (id >> 3) as usize;
        Some(match id & 7 {
            0 => Self::Platform(index),
            1 => Self::Crate(index),
            2 => Self::Door(index),
            3 => Self::Enemy(index),
            4 => Self::Coin(index),
            5 => Self::Head(PlayerId(id >> 3)),
            6 => Self::Piece(index),
            _ => return None,
        })
    }
}

impl From<ObjectId> for BodyId {
    fn from(object_id: ObjectId) -> Self {
        match object_id {
            ObjectId::Head(player) => player.into(),
            other => other.id().into(),
        }
    }
}
