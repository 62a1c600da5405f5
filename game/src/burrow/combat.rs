//! One tick of the enemies and of the queen, and what they leave in the cave.

use ledgehop_core::physics::{Mover, TILE, Vec2};

use super::cave::{Cave, Prop};
use super::digger::{self, Digger};
use super::enemy::{EnemyKind, EnemyMovement, SIGHT};
use super::loot::LootKind;
use super::queen::{Queen, QueenAction};
use super::signal::Signal;
use super::tick::{MOST_THINGS, TickContext};

const MOST_BROOD: usize = 3;

pub(super) fn step_enemies(
    movement: &EnemyMovement,
    cave: &mut Cave,
    diggers: &mut [Digger],
    movers: &[Mover],
    cx: &mut TickContext,
) {
    let boulders = Vec::from_iter(
        movers.iter().filter(|it| it.moved != Vec2::ZERO && cave.is_crushing(it.id, it.moved)),
    );
    for mut enemy in std::mem::take(&mut cave.enemies).into_iter().take(MOST_THINGS) {
        let centre = enemy.rect().centre();
        if let Some(prey) = digger::nearest(diggers, centre) {
            if enemy.watch(prey, &cave.terrain) && enemy.kind == EnemyKind::Bat {
                cx.signals.cue(prey.id, Signal::Squeak(centre));
            }
            // Whatever is well off every screen waits.
            if (prey.body.position - centre).length() < 3 * SIGHT {
                enemy.chase(movement, prey, (&mut cave.terrain, &mut cave.routes), movers, cx);
                enemy.fight(&cave.terrain, &boulders, diggers, cx);
            }
        }
        if enemy.health > 0 {
            cave.enemies.push(enemy);
            continue;
        }
        let kind = if cave.rng.chance(0.12) { LootKind::Heart } else { LootKind::Gem };
        cave.drop_loot(kind, centre);
        digger::cue_near(diggers, centre, Signal::Squash(centre), cx);
    }
}

/// What happens in the lair as the queen goes on to her `next` action.
fn shake_lair(
    queen: &Queen,
    next: QueenAction,
    prey: &Digger,
    cave: &mut Cave,
    cx: &mut TickContext,
) {
    let centre = queen.body.rect().centre();
    if queen.action == QueenAction::Leap && cave.enemies.len() < MOST_BROOD {
        cave.add_enemy(EnemyKind::Beetle, queen.body.position);
        cave.add_enemy(if queen.is_angry() { EnemyKind::Bat } else { EnemyKind::Beetle }, centre);
    }
    if queen.action == QueenAction::Leap || next == QueenAction::Dazed {
        cx.signals.cue(prey.id, Signal::Thud(centre));
    }
    if next == QueenAction::Roar {
        cx.signals.cue(prey.id, Signal::Roar);
    } else if next == QueenAction::Dazed {
        let x = cave.rng.range(7 * TILE..cave.terrain.bounds().max.x - 7 * TILE);
        cave.rigid.add(Prop::boulder(Vec2::new(x, 3 * TILE))).ok();
    }
}

pub(super) fn step_queen(cave: &mut Cave, diggers: &mut [Digger], cx: &mut TickContext) {
    let Some(mut queen) = cave.queen.take() else { return };
    let rect = queen.body.rect();
    if queen.health == 0 {
        cave.enemies.clear();
    } else if let Some(prey) = digger::nearest(diggers, rect.centre()) {
        if let Some(next) = queen.act(prey.body.position, &cave.terrain) {
            shake_lair(&queen, next, prey, cave, cx);
            queen.begin(next, prey.body.position);
        }
        // She smashes the boulders that she meets, and supplies fall out.
        let smashed = cave.rigid.bodies().iter().find(|body| body.rect().overlaps(rect));
        if let Some((id, centre)) = smashed.map(|body| (body.id(), body.position())) {
            cave.rigid.remove(id);
            let kind = if cave.rng.chance(0.4) { LootKind::Heart } else { LootKind::Bombs };
            cave.drop_loot(kind, centre);
            cx.signals.cue(prey.id, Signal::Squash(centre));
        }
        queen.fight(diggers, cx);
    }
    cave.queen = Some(queen);
}
