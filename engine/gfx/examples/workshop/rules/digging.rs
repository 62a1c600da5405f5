//! The two ways to change the ground: by hand, and with bombs.

use ledgehop_core::Thing;
use ledgehop_core::physics::{KinematicBox, Mover, Rect, RigidWorld, TILE, Terrain, TileId, Vec2};
use serde::{Deserialize, Serialize};

const BOMB_SIZE: Vec2 = Vec2::new(TILE / 2, TILE / 2);
const FUSE_TICKS: u8 = 90;
const BLAST_RADIUS: i32 = 2 * TILE;

/// Says whether there was anything to dig.
pub(crate) fn dig(terrain: &mut Terrain, cell: Vec2) -> bool {
    let is_diggable = terrain.kind(cell).property("diggable") == Some(true);
    is_diggable && terrain.set(cell, TileId::EMPTY)
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Bomb {
    id: u32,
    pub(crate) body: KinematicBox,
    fuse_ticks: u8,
}

impl Thing for Bomb {
    fn id(&self) -> u32 {
        self.id
    }
}

impl Bomb {
    /// `side` is -1 to throw it left, and 1 to throw it right.
    pub(crate) fn thrown(id: u32, from: Vec2, side: i32) -> Self {
        let mut body = KinematicBox::new(Rect::around(from, BOMB_SIZE));
        body.velocity = Vec2::new(side * TILE / 6, -TILE / 6);
        Self { id, body, fuse_ticks: FUSE_TICKS }
    }

    /// Says whether its fuse has run out.
    pub(crate) fn fly(&mut self, terrain: &Terrain, movers: &[Mover]) -> bool {
        self.body.fall(TILE / 64, TILE / 3);
        let collisions = self.body.move_and_slide(terrain, movers);
        self.body.bounce(collisions, 50);
        if self.body.grounded() {
            self.body.velocity.x = self.body.velocity.x * 9 / 10;
        }
        self.fuse_ticks = self.fuse_ticks.saturating_sub(1);
        self.fuse_ticks == 0
    }

    pub(crate) fn explode(&self, terrain: &mut Terrain, rigid: &mut RigidWorld) {
        let centre = self.body.rect().centre();
        for cell in terrain.cells_under(self.body.rect().grown(BLAST_RADIUS)) {
            if (Rect::of_cell(cell).centre() - centre).length() <= BLAST_RADIUS {
                dig(terrain, cell);
            }
        }
        rigid.blast(centre, 2 * BLAST_RADIUS, TILE / 2);
    }
}
