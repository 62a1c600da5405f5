//! Random caves to find routes through.

use ledgehop_physics::{TILE, Terrain, TileId, Vec2};
use ledgehop_sim::Rng;

const SIZE: Vec2 = Vec2::new(50, 40);

/// The feet of someone who stands at the bottom of `cell`.
pub(crate) fn feet_in(cell: Vec2) -> Vec2 {
    cell * TILE + Vec2::new(TILE / 2, TILE)
}

/// Smoothed noise, with ledges, ladders, slopes, spikes and pools.
pub(crate) fn cave(seed: u64) -> Terrain {
    let mut rng = Rng::new(seed);
    let is_border = |cell: Vec2| cell.x % (SIZE.x - 1) == 0 || cell.y % (SIZE.y - 1) == 0;
    let rock = |is_rock| if is_rock { TileId::SOLID } else { TileId::EMPTY };
    let mut terrain = Terrain::default().generate(SIZE, |_| rock(rng.chance(0.45))).unwrap();
    for _ in 0..3 {
        let smoothed = terrain.generate(SIZE, |cell| {
            let around = (0..9).map(|at| cell + Vec2::new(at % 3 - 1, at / 3 - 1));
            let rocks = around.filter(|&it| terrain.tile(it) == TileId::SOLID).count();
            rock(is_border(cell) || rocks >= 5)
        });
        terrain = smoothed.unwrap();
    }
    for _ in 0..40 {
        let cell = Vec2::new(rng.range(1..SIZE.x - 1), rng.range(1..SIZE.y - 1));
        match rng.range(0..4) {
            0 => fill(&mut terrain, cell, Vec2::new(0, 1), 12, TileId::LADDER),
            _ => fill(&mut terrain, cell, Vec2::new(1, 0), 3, TileId::ONE_WAY),
        }
    }
    for cell in floors(&terrain) {
        let is_rock = |x, y| terrain.tile(cell + Vec2::new(x, y)) == TileId::SOLID;
        let tile = match (is_rock(-1, 0), is_rock(1, 0)) {
            (false, true) if !is_rock(1, -1) && rng.chance(0.3) => TileId::SLOPE_UP,
            (true, false) if !is_rock(-1, -1) && rng.chance(0.3) => TileId::SLOPE_DOWN,
            _ if rng.chance(0.05) => TileId::HAZARD,
            _ => continue,
        };
        terrain.set(cell, tile);
    }
    for row in SIZE.y - 5..SIZE.y {
        for column in 0..SIZE.x / 2 {
            fill(&mut terrain, Vec2::new(column, row), Vec2::ZERO, 1, TileId::WATER);
        }
    }
    terrain
}

/// Puts up to `count` tiles in a line, as far as the cells are empty.
fn fill(terrain: &mut Terrain, from: Vec2, step: Vec2, count: i32, tile: TileId) {
    for cell in (0..count).map(|at| from + step * at) {
        if terrain.tile(cell) != TileId::EMPTY {
            break;
        }
        terrain.set(cell, tile);
    }
}

/// The empty cells that have rock under them.
pub(crate) fn floors(terrain: &Terrain) -> Vec<Vec2> {
    let is_floor = |&cell: &Vec2| {
        terrain.tile(cell) == TileId::EMPTY && terrain.tile(cell + Vec2::new(0, 1)) == TileId::SOLID
    };
    terrain.cells_under(terrain.bounds()).filter(is_floor).collect()
}

pub(crate) fn any_floor(terrain: &Terrain, rng: &mut Rng) -> Vec2 {
    let floors = floors(terrain);
    feet_in(floors[rng.range(0..floors.len() as i32) as usize])
}

/// Empties the cells around `centre`, except the cave's border.
pub(crate) fn blast(terrain: &mut Terrain, centre: Vec2) {
    for cell in (0..9).map(|at| centre + Vec2::new(at % 3 - 1, at / 3 - 1)) {
        if (1..SIZE.x - 1).contains(&cell.x) && (1..SIZE.y - 1).contains(&cell.y) {
            terrain.set(cell, TileId::EMPTY);
        }
    }
}
