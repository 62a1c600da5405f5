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
    /// See [`Body::fired_by`].
    pub fired_by: Option<PlayerId>,
}

impl Body {
    /// A body one tile across, centred on `position`.
    pub fn new(id: impl Into<BodyId>, position: [f32; 2]) -> Self {
        let id = id.into();
        Self {
            id,
            position,
            size: [1.0; 2],
            angle: 0.0,
            warps: 0,
            touchable: false,
            riding: None,
            fired_by: None,
        }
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

    /// Says who has shot or thrown it. Their own client predicts it, so it appears at once, and
    /// everyone sees it set out from their body.
    #[must_use]
    pub fn fired_by(self, player: PlayerId) -> Self {
        Self { fired_by: Some(player), ..self }
    }
}

/// Whether a client with these players draws `body` from its predicted world.
pub fn is_predicted_for(body: &Body, local: &[PlayerId]) -> bool {
    let own_player = match body.id {
        BodyId::Player(player) => Some(player),
        BodyId::Object(_) => body.fired_by,
    };
    body.touchable || own_player.is_some_and(|player| local.contains(&player))
}

/// One of `bodies`, which are in order of id.
pub fn find_body(bodies: &[Body], id: BodyId) -> Option<&Body> {
    bodies.get(bodies.binary_search_by_key(&id, |body| body.id).ok()?)
}

/// `body`, that share of the way `back` to where it was, unless it has warped from there.
pub(crate) fn blend(earlier: &Body, body: &Body, back: f32) -> Body {
    if earlier.warps != body.warps {
        return *body;
    }
    let position = [0, 1]
        .map(|axis| body.position[axis] + (earlier.position[axis] - body.position[axis]) * back);
    Body { position, angle: body.angle + shorter_turn(earlier.angle - body.angle) * back, ..*body }
}

fn shorter_turn(angle: f32) -> f32 {
    use std::f32::consts::{PI, TAU};
    (angle + PI).rem_euclid(TAU) - PI
}
