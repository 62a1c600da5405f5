//! Which levels of a world touch, and where they lie.

use crate::error::Result;
use crate::geometry::{Point, add, sub};
use crate::limits::{MAX_ROOMS, at_most};
use crate::tree::Node;

struct Room<'a> {
    level: &'a Node,
    corner_px: Point,
    far_px: Point,
    depth: f64,
}

impl Room<'_> {
    /// Whether two rooms share an edge. Rooms that meet only at a corner do not.
    fn adjoins(&self, other: &Self) -> bool {
        let overlap = |axis: usize| {
            self.far_px[axis].min(other.far_px[axis])
                - self.corner_px[axis].max(other.corner_px[axis])
        };
        self.depth == other.depth
            && overlap(0).min(overlap(1)) >= 0.0
            && overlap(0).max(overlap(1)) > 0.0
    }
}

/// `first` and every level that can be reached from it, each with its place from `first`'s corner.
pub(super) fn joined_to<'a>(first: &'a Node, world: &'a Node) -> Result<Vec<(Point, &'a Node)>> {
    let mut remaining = lay_out(world)?;
    let mut joined =
        Vec::from_iter(remaining.extract_if(.., |room| std::ptr::eq(room.level, first)));
    let mut next = 0;
    while let Some(room) = joined.get(next) {
        let neighbours = Vec::from_iter(remaining.extract_if(.., |other| other.adjoins(room)));
        joined.extend(neighbours);
        at_most(joined.len(), MAX_ROOMS, "rooms in a world")?;
        next += 1;
    }
    Ok(joined.iter().map(|room| (sub(room.corner_px, joined[0].corner_px), room.level)).collect())
}

/// Where each level lies. In a linear layout the file gives only the levels' order.
fn lay_out(world: &Node) -> Result<Vec<Room<'_>>> {
    let line = ["LinearHorizontal", "LinearVertical"]
        .iter()
        .position(|&it| world.text("worldLayout") == Some(it));
    let mut end_px = [0.0; 2];
    let mut rooms = Vec::new();
    for level in world.list("levels") {
        let corner_px =
            if line.is_some() { end_px } else { level.point(["worldX", "worldY"], 0.0)? };
        let far_px = add(corner_px, level.point(["pxWid", "pxHei"], 0.0)?);
        if let Some(axis) = line {
            end_px[axis] = far_px[axis];
        }
        let depth = level.number("worldDepth")?.unwrap_or(0.0);
        rooms.push(Room { level, corner_px, far_px, depth });
    }
    Ok(rooms)
}
