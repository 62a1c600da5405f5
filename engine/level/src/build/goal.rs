//! Places the goal. A map that marks none gets a door, a checkpoint or something named like "end".

use super::entities::labelled;
use super::placement::{Exit, Placement};
use crate::error::Result;
use crate::geometry::Rect;
use crate::level::unlinked_doors;
use crate::raw::Labels;
use crate::text::quoted;
use crate::{Entity, EntityKind, Report, UNITS_PER_TILE as TILE};

/// Anything that is made of more tiles and objects than this is not an exit.
const MAX_PIECES: usize = 64;
/// Anything that is found in more separate places than this is not an exit.
const MAX_PLACES: usize = 3;
/// A door within this distance of the spawn is the entrance.
const ENTRANCE_DISTANCE: u32 = 3 * TILE as u32;

/// Gives the level the goal that its side file sets, or else guesses one if none is marked.
pub(super) fn place(placed: &mut Placement, report: &mut Report) -> Result<()> {
    let map = placed.map;
    let entities = &mut placed.entities.list;
    let exits = std::mem::take(&mut placed.exits);
    let goal_at = |rect| labelled(EntityKind::Goal, rect, &Labels::default());
    if let Some(cell) = map.side_file.goal() {
        let rect = Rect::standing(map.feet_in(cell)?, [TILE, 2 * TILE]);
        entities.retain(|entity| entity.kind != EntityKind::Goal);
        entities.push(goal_at(rect));
    } else if !map.raw.is_exact()
        && entities.iter().all(|entity| entity.kind != EntityKind::Goal)
        && let Some(exit) = guess(exits, entities, map.raw.rooms > 1)
    {
        let guess = format!("no goal is marked, so {} is it", quoted(&exit.name));
        report.guess_with_remedy(&guess, "set goal");
        entities.push(goal_at(exit.rect));
    }
    Ok(())
}

/// Tries the exits that are `named` so, then doors with no plate, and then checkpoints.
fn guess(named: Vec<Exit>, entities: &[Entity], is_world: bool) -> Option<Exit> {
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
