//! Finds the goal of a map that marks none, among doors, checkpoints and names like "end".

use super::builder::Builder;
use crate::error::Result;
use crate::geometry::{Rect, add, mul};
use crate::text::quoted;
use crate::{Entity, EntityKind, UNITS_PER_TILE as TILE};

/// With more pieces or places than these, they are something else.
const MAX_PIECES: usize = 64;
const MAX_CANDIDATES: usize = 3;
/// Whatever is this near the spawn is the way in.
const ENTRANCE: u32 = 3 * TILE as u32;

impl Builder<'_, '_> {
    pub(super) fn place_goal(&mut self) -> Result<()> {
        let unlinked_doors = self.unlinked_doors();
        if !unlinked_doors.is_empty() {
            self.loader.report.guess("a door that no plate opens is no wall");
        }
        if let Some(cell) = self.side_file.goal {
            let feet = self.scale.units(mul(add(cell, [0.5, 1.0]), self.map.cell_px))?;
            self.entities.retain(|entity| entity.kind != EntityKind::Goal);
            let rect = Rect {
                min: [feet[0] - TILE / 2, feet[1] - 2 * TILE],
                max: [feet[0] + TILE / 2, feet[1]],
            };
            return self.add_entity(Entity::filling(EntityKind::Goal, rect));
        }
        if self.map.is_exact() || self.entities.iter().any(|it| it.kind == EntityKind::Goal) {
            return Ok(());
        }
        let named = std::mem::take(&mut self.exits);
        let candidates = [named, unlinked_doors, self.checkpoints()];
        let Some((name, rect)) = candidates.into_iter().find_map(|it| self.farthest(it)) else {
            return Ok(());
        };
        let file = self.side_file.file_name();
        let name = quoted(&name);
        self.loader.report.guess(format!("no goal is marked, so {name} is it; set goal in {file}"));
        self.add_entity(Entity::filling(EntityKind::Goal, rect))
    }

    fn unlinked_doors(&self) -> Vec<(String, Rect)> {
        let doors = crate::level::unlinked_doors(&self.entities);
        doors.map(|door| ("a door".to_owned(), door.rect_or([1, 2]))).collect()
    }

    fn checkpoints(&self) -> Vec<(String, Rect)> {
        // A world's checkpoints are where its rooms begin.
        let is_flag = |it: &&Entity| it.kind == EntityKind::Checkpoint && self.map.rooms <= 1;
        let checkpoints = self.entities.iter().filter(is_flag);
        checkpoints.map(|it| ("the last checkpoint".to_owned(), it.rect_or([1, 2]))).collect()
    }

    fn farthest(&self, pieces: Vec<(String, Rect)>) -> Option<(String, Rect)> {
        let spawn = self.entities.iter().find(|entity| entity.kind == EntityKind::Spawn)?.feet();
        let mut places = (pieces.len() <= MAX_PIECES).then(|| joined(pieces))?;
        let distance = |rect: &Rect| {
            let gap = |axis: usize| {
                spawn[axis].abs_diff(spawn[axis].clamp(rect.min[axis], rect.max[axis]))
            };
            gap(0) + gap(1)
        };
        places.retain(|(_, rect)| distance(rect) > ENTRANCE);
        let is_few = places.len() <= MAX_CANDIDATES;
        places.into_iter().max_by_key(|(_, rect)| distance(rect)).filter(|_| is_few)
    }
}

/// Makes one of pieces that touch.
fn joined(pieces: Vec<(String, Rect)>) -> Vec<(String, Rect)> {
    let mut places: Vec<(String, Rect)> = Vec::new();
    for (name, mut rect) in pieces {
        let touches = |a: Rect, b: Rect| {
            (0..2).all(|axis| {
                a.min[axis] <= b.max[axis] + TILE / 4 && b.min[axis] <= a.max[axis] + TILE / 4
            })
        };
        while let Some(at) = places.iter().position(|&(_, other)| touches(rect, other)) {
            rect = rect.union(places.remove(at).1);
        }
        places.push((name, rect));
    }
    places
}
