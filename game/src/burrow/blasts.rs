//! Bombs going off, and the holes that they make.

use ledgehop_core::physics::{Mover, Rect, TILE, TileId, Vec2};

use super::bomb::is_diggable;
use super::cave::{Cave, Prop};
use super::digger::Digger;
use super::loot::{LootKind, tumble};
use super::signal::Signal;
use super::tick::{MOST_THINGS, TickContext};

const RADIUS: i32 = TILE * 5 / 2;
/// Diggers are hurt only this near, so that running from a bomb in time is enough.
const HURTING_RADIUS: i32 = TILE * 7 / 4;
const DAMAGE: u8 = 2;

fn explode(centre: Vec2, cave: &mut Cave, diggers: &mut [Digger], cx: &mut TickContext) {
    let area = Rect::new(centre, Vec2::ZERO).grown(RADIUS);
    let is_within = |rect: Rect, radius: i32| (rect.centre() - centre).length() <= radius;
    for cell in cave.terrain.cells_under(area) {
        if is_within(Rect::of_cell(cell), RADIUS) && is_diggable(&cave.terrain, cell) {
            cave.terrain.set(cell, TileId::EMPTY);
        }
    }
    cave.smash(&[Prop::Crate], area, diggers, cx);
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
