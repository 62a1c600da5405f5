//! Finds the goal of a map that marks none, among doors, checkpoints and names like "end".

use crate::geometry::Rect;
use crate::level::unlinked_doors;
use crate::{Entity, EntityKind, UNITS_PER_TILE as TILE};

/// Anything that is made of more tiles and objects than this is not an exit.
const MAX_PIECES: usize = 64;
/// Anything that is found in more separate places than this is not an exit.
const MAX_PLACES: usize = 3;
/// A door within this distance of the spawn is the entrance.
const ENTRANCE_DISTANCE: u32 = 3 * TILE as u32;

/// Something that could be the goal.
pub(super) struct Exit {
    pub(super) name: String,
    pub(super) rect: Rect,
}

/// Tries the exits that are `named` so, then doors with no plate, and then checkpoints.
pub(super) fn guess(named: Vec<Exit>, entities: &[Entity], is_world: bool) -> Option<Exit> {
    let spawn = entities.iter().find(|entity| entity.is_spawn())?.feet();
    let exit =
        |name: &str, entity: &Entity| Exit { name: name.into(), rect: entity.rect_or([1, 2]) };
    let doors = unlinked_doors(entities).map(|door| exit("a door", door));
    // A world's checkpoints are only where its rooms begin.
    let checkpoints = entities.iter().filter(|it| it.kind == EntityKind::Checkpoint && !is_world);
    let checkpoints = checkpoints.map(|checkpoint| exit("the last checkpoint", checkpoint));
    [named, doors.collect(), checkpoints.collect()].into_iter().find_map(|it| farthest(it, spawn))
}

fn farthest(pieces: Vec<Exit>, spawn: [i32; 2]) -> Option<Exit> {
    let mut exits = (pieces.len() <= MAX_PIECES).then(|| join_touching(pieces))?;
    let distance = |Exit { rect, .. }: &Exit| {
        let gap =
            |axis: usize| spawn[axis].abs_diff(spawn[axis].clamp(rect.min[axis], rect.max[axis]));
        gap(0) + gap(1)
    };
    exits.retain(|exit| distance(exit) > ENTRANCE_DISTANCE);
    let is_few = exits.len() <= MAX_PLACES;
    exits.into_iter().max_by_key(distance).filter(|_| is_few)
}

fn join_touching(pieces: Vec<Exit>) -> Vec<Exit> {
    let touches = |a: Rect, b: Rect| {
        (0..2).all(|axis| {
            a.min[axis] <= b.max[axis] + TILE / 4 && b.min[axis] <= a.max[axis] + TILE / 4
        })
    };
    let mut exits: Vec<Exit> = Vec::new();
    for mut piece in pieces {
        while let Some(at) = exits.iter().position(|other| touches(piece.rect, other.rect)) {
            piece.rect = piece.rect.union(exits.remove(at).rect);
        }
        exits.push(piece);
    }
    exits
}
