//! Bombs, and the holes that they make.

use ledgehop_core::physics::{KinematicBox, Mover, Rect, TILE, Terrain, TileId, Vec2};
use ledgehop_core::{Button, Input, Thing};
use serde::{Deserialize, Serialize};

use super::cave::{Cave, MOST_THINGS};
use super::digger::Digger;
use super::loot::LootKind;
use super::signal::Signal;
use super::tick::TickContext;

const RADIUS: i32 = TILE * 5 / 2;
/// Diggers are hurt only this near, so that running from a bomb in time is enough.
const HURTING_RADIUS: i32 = TILE * 7 / 4;
const FUSE_TICKS: u8 = 100;
const DAMAGE: u8 = 2;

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

/// Throws a bomb ahead of `digger`. Up lobs it, and down puts it at their feet.
pub(super) fn throw(digger: &Digger, input: Input, cave: &mut Cave) {
    let ahead = if digger.body.faces_left { -1 } else { 1 };
    let mut body =
        KinematicBox::new(Rect::around(digger.rect().centre(), Vec2::new(TILE / 2, TILE / 2)));
    body.velocity = match input.direction(Button::UP, Button::DOWN) {
        0 => Vec2::new(ahead * 45, -45),
        1 => Vec2::ZERO,
        _ => Vec2::new(ahead * 18, -105),
    };
    let id = cave.next_id();
    cave.bombs.push(Bomb { id, body, fuse: FUSE_TICKS });
}

/// Moves something that has been thrown, which bounces and then slides to a stop.
pub(super) fn tumble(body: &mut KinematicBox, terrain: &Terrain, movers: &[Mover]) {
    body.fall(5, TILE / 3);
    let collisions = body.move_and_slide(terrain, movers);
    body.bounce(collisions, if collisions.hit_wall() { 15 } else { 35 });
    if body.grounded() {
        body.velocity.x = body.velocity.x * 7 / 8;
    }
}

fn explode(centre: Vec2, cave: &mut Cave, diggers: &mut [Digger], cx: &mut TickContext) {
    let area = Rect::new(centre, Vec2::ZERO).grown(RADIUS);
    let is_within = |rect: Rect, radius: i32| (rect.centre() - centre).length() <= radius;
    for cell in cave.terrain.cells_under(area) {
        if is_within(Rect::of_cell(cell), RADIUS) && is_diggable(&cave.terrain, cell) {
            cave.terrain.set(cell, TileId::EMPTY);
        }
    }
    cave.smash_crates(area, diggers, cx);
    cave.rigid.blast(centre, RADIUS * 3 / 2, TILE * 3 / 5);
    for enemy in cave.enemies.iter_mut().filter(|enemy| is_within(enemy.rect(), RADIUS)) {
        enemy.wound(DAMAGE, cx);
    }
    if let Some(queen) =
        cave.queen.as_mut().filter(|it| is_within(it.body.rect(), RADIUS + TILE / 2))
    {
        queen.wound(DAMAGE, cx);
    }
    for digger in diggers.iter_mut().filter(|digger| is_within(digger.rect(), HURTING_RADIUS)) {
        digger.hurt(centre, cx);
    }
    let [x, y] = centre.in_tiles();
    cx.signals.emit(Signal::Blast { x, y });
}

pub(super) fn step(
    cave: &mut Cave,
    diggers: &mut [Digger],
    movers: &[Mover],
    cx: &mut TickContext,
) {
    for mut bomb in std::mem::take(&mut cave.bombs).into_iter().take(MOST_THINGS) {
        tumble(&mut bomb.body, &cave.terrain, movers);
        bomb.fuse = bomb.fuse.saturating_sub(1);
        if bomb.fuse == 0 {
            explode(bomb.body.rect().centre(), cave, diggers, cx);
        } else {
            cave.bombs.push(bomb);
        }
    }
    // Ore is freed by grubs too.
    let freed =
        Vec::from_iter(cave.ore.extract_if(.., |cell| cave.terrain.tile(*cell) == TileId::EMPTY));
    for cell in freed {
        cave.drop_loot(LootKind::BigGem, Rect::of_cell(cell).centre());
    }
}
