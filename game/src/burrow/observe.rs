//! Burrow as the plain protocol shows it, in tiles and seconds.

use ledgehop_core::physics::{Rect, Vec2};
use ledgehop_core::{PlayerId, TICKS_PER_SECOND, Tick};
use serde::Serialize;

use super::belongings::Ware;
use super::cave::{Cave, Prop};
use super::digger::Digger;
use super::enemy::EnemyKind;
use super::loot::LootKind;
use super::queen::QueenAction;
use super::run::{Ending, Stage};
use super::state::State;
use crate::plain::{self, Area, SeenBody, area};

#[derive(Serialize)]
struct SeenDigger {
    id: PlayerId,
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
    grounded: bool,
    alive: bool,
    can_dash: bool,
    hearts: u8,
    bombs: u8,
    score: u32,
    hook: Option<[f32; 2]>,
}

#[derive(Serialize)]
struct SeenThing<K> {
    kind: K,
    #[serde(flatten)]
    area: Area,
}

fn thing<K>(kind: K, rect: Rect) -> SeenThing<K> {
    SeenThing { kind, area: area(rect) }
}

#[derive(Serialize)]
struct SeenQueen {
    #[serde(flatten)]
    area: Area,
    action: QueenAction,
    health: u8,
}

#[derive(Serialize)]
struct SeenRun {
    stage: u8,
    kind: Stage,
    ticks: u32,
    ending: Option<Ending>,
}

#[derive(Serialize)]
pub(super) struct SeenWorld {
    players: Vec<SeenDigger>,
    enemies: Vec<SeenThing<EnemyKind>>,
    loot: Vec<SeenThing<LootKind>>,
    bombs: Vec<Area>,
    bodies: Vec<SeenBody<Prop>>,
    queen: Option<SeenQueen>,
    run: SeenRun,
}

pub(super) fn world(state: &State, tick: Tick) -> SeenWorld {
    let State { cave, run, .. } = state;
    let digger = |digger: &Digger| {
        let [x, y] = digger.rect().centre().in_tiles();
        let [vx, vy] = digger.body.velocity.in_tiles().map(|speed| speed * TICKS_PER_SECOND as f32);
        SeenDigger {
            id: digger.id,
            x,
            y,
            vx,
            vy,
            grounded: digger.body.grounded(),
            alive: digger.is_alive(),
            can_dash: digger.can_dash(tick.saturating_add(1)),
            hearts: digger.hearts,
            bombs: digger.bombs,
            score: digger.belongings.gems,
            hook: digger.body.hook().map(Vec2::in_tiles),
        }
    };
    SeenWorld {
        players: state.diggers.iter().map(digger).collect(),
        enemies: cave.enemies.iter().map(|enemy| thing(enemy.kind, enemy.rect())).collect(),
        loot: cave.loot.iter().map(|loot| thing(loot.kind, loot.body.rect())).collect(),
        bombs: cave.bombs.iter().map(|bomb| area(bomb.body.rect())).collect(),
        bodies: cave.rigid.bodies().iter().map(|it| plain::seen_body(it, Prop::of(it))).collect(),
        queen: cave.queen.as_ref().map(|it| SeenQueen {
            area: area(it.body.rect()),
            action: it.action,
            health: it.health,
        }),
        run: SeenRun {
            stage: run.depth.saturating_add(1),
            kind: run.stage(),
            ticks: run.ticks,
            ending: state.ending.map(|(ending, _)| ending),
        },
    }
}

#[derive(Serialize)]
pub(super) struct SeenLevel {
    width: i32,
    height: i32,
    rows: Vec<String>,
    spawns: [[f32; 2]; 1],
    exit: Option<[f32; 2]>,
    wares: Vec<(Ware, [f32; 2])>,
}

pub(super) fn level(cave: &Cave) -> SeenLevel {
    let landmarks = &cave.landmarks;
    SeenLevel {
        width: cave.terrain.size().x,
        height: cave.terrain.size().y,
        rows: plain::rows(&cave.terrain),
        spawns: [landmarks.entrance.in_tiles()],
        exit: landmarks.exit.map(Vec2::in_tiles),
        wares: landmarks.wares.iter().map(|&(ware, feet)| (ware, feet.in_tiles())).collect(),
    }
}
