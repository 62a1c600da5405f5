//! The platformer as the plain protocol shows it, in tiles and seconds.

use ledgehop_core::physics::{RigidBody, Terrain, Vec2};
use ledgehop_core::{PlayerId, TICKS_PER_SECOND, Tick};
use ledgehop_level::Material;
use serde::Serialize;

use super::player_step::can_dash;
use super::{
    Cursor, Item, ItemKind, Minigame, ObjectId, Piece, PieceKind, Platformer, Player, Prop, Stage,
    State, StructureKind, doors,
};
use crate::plain::{self, Area, SeenBody, area};

fn areas<'a>(props: impl IntoIterator<Item = &'a Prop>) -> Vec<Area> {
    props.into_iter().map(|prop| area(prop.rect)).collect()
}

#[derive(Serialize)]
struct SeenPlayer {
    id: PlayerId,
    x: f32,
    y: f32,
    vx: f32,
    vy: f32,
    grounded: bool,
    alive: bool,
    score: u32,
    lives: u8,
    finished: bool,
    can_dash: bool,
    stunned: bool,
    held: Option<ItemKind>,
    crowns: u8,
    hand: Option<SeenCursor>,
}

#[derive(Serialize)]
struct SeenCursor {
    choice: u8,
    piece: Option<SeenPiece>,
    fits: bool,
    done: bool,
}

#[derive(Serialize)]
struct SeenPiece {
    kind: PieceKind,
    #[serde(flatten)]
    area: Area,
    turned: bool,
    owner: PlayerId,
    danger: Option<Area>,
}

fn piece(piece: &Piece, time: Tick) -> SeenPiece {
    let Piece { kind, is_turned: turned, owner, .. } = *piece;
    SeenPiece {
        kind,
        area: area(piece.rect(time)),
        turned,
        owner,
        danger: piece.danger(time).map(area),
    }
}

#[derive(Serialize)]
struct SeenItem {
    kind: ItemKind,
    #[serde(flatten)]
    area: Area,
    thrown_by: Option<PlayerId>,
}

#[derive(Serialize)]
struct SeenParty<'a> {
    game: u8,
    games: u8,
    offers: Vec<Minigame<'a>>,
}

#[derive(Serialize)]
struct SeenRound {
    number: u8,
    stage: Stage,
    ticks: u32,
    it: Option<PlayerId>,
    total: u32,
    mode: &'static str,
    lava: Option<f32>,
    toolbox: Vec<Option<PieceKind>>,
}

#[derive(Serialize)]
pub(super) struct SeenWorld<'a> {
    players: Vec<SeenPlayer>,
    crates: Vec<Area>,
    platforms: Vec<Area>,
    doors: Vec<Area>,
    enemies: Vec<Area>,
    taken_coins: Vec<usize>,
    round: Option<SeenRound>,
    items: Vec<SeenItem>,
    pieces: Vec<SeenPiece>,
    party: Option<SeenParty<'a>>,
    bodies: Vec<SeenBody<StructureKind>>,
}

pub(super) fn world<'a>(game: &Platformer, state: &'a State, tick: Tick) -> SeenWorld<'a> {
    let course = &game.course;
    let mode = game.played();
    let time = state.course_time(tick);
    let terrain = course.terrain_now(&state.terrain);
    let cursor = |cursor: Cursor| SeenCursor {
        choice: cursor.choice,
        piece: cursor.piece.map(|held| piece(&held, 0)),
        fits: cursor.piece.is_some_and(|held| held.fits(course, terrain, &state.pieces)),
        done: cursor.is_done,
    };
    let player = |player: &Player| {
        let [x, y] = player.rect().centre().in_tiles();
        let [vx, vy] = player.body.velocity.in_tiles().map(|speed| speed * TICKS_PER_SECOND as f32);
        SeenPlayer {
            id: player.id,
            x,
            y,
            vx,
            vy,
            grounded: player.body.grounded(),
            alive: player.hurt_at.is_none(),
            score: player.tally.score,
            lives: player.tally.lives,
            finished: player.progress.finished.is_some(),
            can_dash: can_dash(mode, course, state, player, tick.saturating_add(1)),
            stunned: player.combat.is_stunned(tick),
            held: player.combat.held,
            crowns: player.tally.crowns,
            hand: player.cursor.map(cursor),
        }
    };
    let enemies = course.enemies.iter().enumerate();
    let enemies = enemies.filter(|&(index, _)| state.gone_since(ObjectId::Enemy(index)).is_none());
    let coin = |&(id, _): &(u32, Tick)| match ObjectId::from_id(id) {
        Some(ObjectId::Coin(index)) => Some(index),
        _ => None,
    };
    let item = |item: &Item| SeenItem {
        kind: item.kind,
        area: area(item.rect()),
        thrown_by: item.thrown.map(|(by, _)| by),
    };
    let plank = |body: &RigidBody| {
        Some(plain::seen_body(body, course.structures.containing(body.id())?.kind))
    };
    SeenWorld {
        players: state.players.iter().map(player).collect(),
        crates: state.crates.iter().map(|(item, _)| area(item.rect())).collect(),
        platforms: course.platforms.iter().map(|platform| area(platform.rect(time))).collect(),
        doors: doors::movers(course, state).map(|door| area(door.rect)).collect(),
        enemies: enemies.map(|(_, enemy)| area(enemy.rect(time))).collect(),
        taken_coins: state.gone.iter().filter_map(coin).collect(),
        round: state.round.as_ref().map(|round| SeenRound {
            number: round.number,
            stage: round.stage,
            ticks: round.elapsed(tick),
            it: state.it(),
            total: round.total,
            mode: mode.spec().listing.name,
            lava: mode.lava(course, state, tick).map(|surface| Vec2::new(0, surface).in_tiles()[1]),
            toolbox: round.toolbox.clone(),
        }),
        items: state.items.iter().filter(|it| it.burst_at.is_none()).map(item).collect(),
        pieces: state.pieces.iter().map(|built| piece(built, time)).collect(),
        party: state.party.as_ref().map(|party| SeenParty {
            game: party.game,
            games: party.games,
            offers: game.offers(state),
        }),
        bodies: state.rigid.iter().flat_map(|world| world.bodies()).filter_map(plank).collect(),
    }
}

#[derive(Serialize)]
struct SeenShape {
    kind: &'static str,
    closed: bool,
    points: Vec<[f32; 2]>,
}

#[derive(Serialize)]
pub(super) struct SeenLevel {
    width: u32,
    height: u32,
    rows: Vec<String>,
    shapes: Vec<SeenShape>,
    spawns: Vec<[f32; 2]>,
    coins: Vec<Area>,
    checkpoints: Vec<Area>,
    goals: Vec<Area>,
    springs: Vec<Area>,
    plates: Vec<Area>,
}

pub(super) fn level(game: &Platformer, terrain: &Terrain) -> SeenLevel {
    let level = &game.level;
    let course = &game.course;
    let shape = |shape: &ledgehop_level::CollisionShape| SeenShape {
        kind: match shape.material {
            Material::OneWay => "one_way",
            Material::Hazard => "hazard",
            Material::Ladder => "ladder",
            _ => "solid",
        },
        closed: shape.closed,
        points: shape.points.iter().map(|&point| Vec2::from(point).in_tiles()).collect(),
    };
    SeenLevel {
        width: level.width,
        height: level.height,
        rows: plain::rows(terrain),
        shapes: level.shapes.iter().map(shape).collect(),
        spawns: course.spawns.iter().map(|feet| feet.in_tiles()).collect(),
        coins: areas(&course.coins),
        checkpoints: areas(&course.checkpoints),
        goals: areas(&course.goals),
        springs: areas(course.springs.iter().map(|(spring, _)| spring)),
        plates: course.plates.iter().map(|plate| area(plate.rect)).collect(),
    }
}
