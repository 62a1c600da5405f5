//! A cave that is put together from chunks.

use ledgehop_core::physics::{Terrain, Vec2};
use ledgehop_core::{LoadError, Rng};
use ledgehop_level::{Chunk, Facing, Object};

use super::objects::Class;

const CHUNK_SIZE: Vec2 = Vec2::new(12, 8);
const COLUMNS: i32 = 4;
const ROWS: i32 = 3;

/// The map's first chunk is the entrance and its last is the exit. The others are picked at random.
pub(crate) fn generate(
    imported: &Terrain,
    chunks: &[Chunk<Class>],
    seed: u64,
) -> Result<(Terrain, Vec<Object<Class>>), LoadError> {
    let [entrance, others @ .., exit] = chunks else { return Err("too few chunks".into()) };
    let mut rng = Rng::new(seed);
    let rock = imported.tileset().find("rock").ok_or("the map has no rock")?;
    let size = Vec2::new(COLUMNS * CHUNK_SIZE.x + 2, ROWS * CHUNK_SIZE.y + 2);
    let mut terrain = imported.generate(size, |_| rock)?;
    let mut objects = Vec::new();
    for index in 0..COLUMNS * ROWS {
        let chunk = match index {
            0 => entrance,
            last if last == COLUMNS * ROWS - 1 => exit,
            _ => others.get(rng.range(0..others.len() as i32) as usize).ok_or("too few chunks")?,
        };
        let (column, row) = (index % COLUMNS, index / COLUMNS);
        let cell = Vec2::new(column * CHUNK_SIZE.x + 1, row * CHUNK_SIZE.y + 1);
        let facing = if rng.chance(0.5) { Facing::Mirrored } else { Facing::AsDrawn };
        chunk.place(&mut terrain, &mut objects, cell, facing)?;
    }
    Ok((terrain, objects))
}
