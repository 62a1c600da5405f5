//! The moving things that the engine places for drawing.

use crate::PlayerId;

/// Names a [`Body`] from one tick to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum BodyId {
    /// A player. Their own client predicts them.
    Player(PlayerId),
    /// Anything else, numbered as the game likes.
    Object(u32),
}

impl From<PlayerId> for BodyId {
    fn from(player: PlayerId) -> Self {
        Self::Player(player)
    }
}

impl From<u32> for BodyId {
    fn from(object: u32) -> Self {
        Self::Object(object)
    }
}

/// Where something is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// What it is.
    pub id: BodyId,
    /// Its centre, in tiles.
    pub position: [f32; 2],
    /// Its width and height, in tiles.
    pub size: [f32; 2],
    /// Its clockwise rotation, in radians.
    pub angle: f32,
    /// See [`Body::warps`].
    pub warps: u8,
    /// See [`Body::touchable`].
    pub touchable: bool,
    /// See [`Body::riding`].
    pub riding: Option<BodyId>,
}

impl Body {
    /// A body one tile across, centred on `position`.
    pub fn new(id: impl Into<BodyId>, position: [f32; 2]) -> Self {
        let id = id.into();
        Self { id, position, size: [1.0; 2], angle: 0.0, warps: 0, touchable: false, riding: None }
    }

    /// Sets the size.
    #[must_use]
    pub fn size(self, size: [f32; 2]) -> Self {
        Self { size, ..self }
    }

    /// Sets the rotation.
    #[must_use]
    pub fn angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }

    /// Sets a counter that changes whenever it jumps to another place, as in a respawn. It is
    /// never drawn in between.
    #[must_use]
    pub fn warps(self, warps: u8) -> Self {
        Self { warps, ..self }
    }

    /// Says that players can touch it. It is then drawn from the predicted world, beside them,
    /// and not from the slightly stale confirmed one.
    #[must_use]
    pub fn touchable(self, touchable: bool) -> Self {
        Self { touchable, ..self }
    }

    /// Says what it stands on, so that it is drawn on it whichever world each comes from.
    #[must_use]
    pub fn riding(self, riding: Option<BodyId>) -> Self {
        Self { riding, ..self }
    }
}
