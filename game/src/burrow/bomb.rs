//! A lit bomb, and what it can dig.

use ledgehop_core::physics::{KinematicBox, Rect, TILE, Terrain, Vec2};
use ledgehop_core::{Button, Input, Thing};
use serde::{Deserialize, Serialize};

use super::digger::Digger;

const FUSE_TICKS: u8 = 100;

/// A bomb that is lit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bomb {
    /// Names its body.
    pub id: u32,
    /// Where it is.
    pub body: KinematicBox,
    /// The ticks until it goes off.
    pub fuse: u8,
}

impl Thing for Bomb {
    fn id(&self) -> u32 {
        self.id
    }
}

pub(super) fn is_diggable(terrain: &Terrain, cell: Vec2) -> bool {
    terrain.kind(cell).property("diggable") == Some(true)
}

impl Bomb {
    /// A bomb that is thrown ahead of `digger`. Up lobs it, and down puts it at their feet.
    pub(super) fn thrown(id: u32, digger: &Digger, input: Input) -> Self {
        let ahead = digger.body.facing();
        let mut body =
            KinematicBox::new(Rect::around(digger.rect().centre(), Vec2::new(TILE / 2, TILE / 2)));
        body.velocity = match input.direction(Button::UP, Button::DOWN) {
            0 => Vec2::new(ahead * 45, -45),
            1 => Vec2::ZERO,
            _ => Vec2::new(ahead * 18, -105),
        };
        Self { id, body, fuse: FUSE_TICKS }
    }
}
