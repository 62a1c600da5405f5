//! What diggers pick up.

use ledgehop_core::Thing;
use ledgehop_core::physics::{KinematicBox, Mover, Rect, TILE, Terrain, Vec2};
use serde::{Deserialize, Serialize};

use super::digger::Digger;
use super::signal::Signal;
use super::tick::{MOST_THINGS, TickContext};

/// A kind of loot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LootKind {
    /// One gem for every digger, so that nobody need compete.
    Gem,
    /// Five gems for every digger.
    BigGem,
    /// A heart, for a digger who has lost one.
    Heart,
    /// Two bombs.
    Bombs,
    /// It opens the cave's exit.
    Crystal,
}

/// Something to pick up.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loot {
    /// Names its body.
    pub id: u32,
    /// What it is.
    pub kind: LootKind,
    /// Where it is.
    pub body: KinematicBox,
    /// What the cave was made with hangs in the air. What is dropped later falls.
    is_falling: bool,
}

impl Thing for Loot {
    fn id(&self) -> u32 {
        self.id
    }
}

impl Loot {
    pub(super) fn new(id: u32, kind: LootKind, feet: Vec2) -> Self {
        let body = KinematicBox::new(Rect::standing(feet, Vec2::new(TILE / 2, TILE / 2)));
        Self { id, kind, body, is_falling: false }
    }

    pub(super) fn thrown(mut self, velocity: Vec2) -> Self {
        self.body.velocity = velocity;
        Self { is_falling: true, ..self }
    }

    fn is_taken_by(&self, digger: &Digger) -> bool {
        let is_wanted =
            self.kind != LootKind::Heart || digger.hearts < digger.belongings.most_hearts();
        digger.is_alive() && is_wanted && digger.rect().overlaps(self.body.rect().grown(TILE / 4))
    }
}

fn give(kind: LootKind, taker: usize, diggers: &mut [Digger], cx: &mut TickContext) {
    let digger = &mut diggers[taker];
    let player = digger.id;
    match kind {
        LootKind::Heart => digger.heal(1),
        LootKind::Bombs => digger.bombs = digger.bombs.saturating_add(2),
        LootKind::Crystal => return cx.signals.emit(Signal::Unlocked { player }),
        LootKind::Gem | LootKind::BigGem => {
            let gems = if kind == LootKind::Gem { 1 } else { 5 };
            for digger in diggers {
                digger.belongings.gems = digger.belongings.gems.saturating_add(gems);
                cx.signals.save_player(digger.id, &digger.belongings);
            }
            return cx.signals.cue(player, Signal::Gem);
        }
    }
    cx.signals.cue(player, Signal::Take);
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

pub(super) fn step(
    all: &mut Vec<Loot>,
    terrain: &Terrain,
    movers: &[Mover],
    diggers: &mut [Digger],
    cx: &mut TickContext,
) {
    all.truncate(MOST_THINGS);
    all.retain_mut(|loot| {
        if loot.is_falling {
            tumble(&mut loot.body, terrain, movers);
        }
        let taker = diggers.iter().position(|digger| loot.is_taken_by(digger));
        taker.inspect(|&taker| give(loot.kind, taker, diggers, cx)).is_none()
    });
}
