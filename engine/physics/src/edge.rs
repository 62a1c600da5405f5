//! The sides of shapes, and how far a box can slide before it meets one.

use serde::{Deserialize, Serialize};

use super::geometry::{Axis, MAX_COORDINATE, Rect, Vec2};

/// One side of a polygon or polyline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Edge {
    pub(super) from: Vec2,
    pub(super) to: Vec2,
}

/// Where a sliding box meets an edge.
pub(super) struct EdgeContact {
    pub(super) gap: i32,
    /// Whether the box's corner meets the edge's face, as opposed to its side meeting an end.
    pub(super) on_face: bool,
}

impl Edge {
    pub(super) fn moved(self, offset: Vec2) -> Self {
        let [from, to] = [self.from, self.to].map(|end| (end + offset).clamped(MAX_COORDINATE));
        Self { from, to }
    }

    pub(super) fn bounds(self) -> Rect {
        Rect { min: self.from, max: self.from }.including(self.to)
    }

    /// Every outline runs clockwise, so an edge that runs rightward has the outside above it.
    pub(super) fn faces_up(self) -> bool {
        self.to.x > self.from.x
    }

    /// The way down it, -1 or 1, if it is too steep to stand on.
    pub(super) fn slide_direction(self) -> Option<i32> {
        let run = self.to - self.from;
        let steep = i64::from(run.y).abs() * 4 > i64::from(run.x).abs() * 5;
        (steep && run.x != 0).then(|| run.x.signum() * run.y.signum())
    }

    /// The least and greatest `axis` coordinates of the part that lies beside `rect`, rounded
    /// outward, each with whether it is on the face.
    pub(super) fn span_beside(self, rect: Rect, axis: Axis) -> Option<[(i32, bool); 2]> {
        let across = axis.other();
        if !rect.overlaps_on(self.bounds(), across) {
            return None;
        }
        let run = i64::from((self.to - self.from).on(across));
        let ends = [self.from, self.to].map(|end| {
            let clipped = end.on(across).clamp(rect.min.on(across), rect.max.on(across));
            if clipped == end.on(across) {
                return (end.on(axis), end.on(axis), false);
            }
            let rise = i64::from((self.to - self.from).on(axis));
            let scaled = rise * i64::from(clipped - self.from.on(across)) * run.signum();
            let low = self.from.on(axis) + scaled.div_euclid(run.abs()) as i32;
            (low, low + i32::from(scaled % run != 0), true)
        });
        let [first, second] = ends;
        Some([
            (first.0, first.2).min((second.0, second.2)),
            (first.1, first.2).max((second.1, second.2)),
        ])
    }

    pub(super) fn contact(self, rect: Rect, axis: Axis, sign: i32) -> Option<EdgeContact> {
        let [near, far] = self.span_beside(rect, axis)?;
        let (gap, on_face) = if sign > 0 {
            (near.0 - rect.max.on(axis), near.1)
        } else {
            (rect.min.on(axis) - far.0, far.1)
        };
        (gap >= 0).then_some(EdgeContact { gap, on_face })
    }

    pub(super) fn crosses(self, rect: Rect) -> bool {
        self.span_beside(rect, Axis::X)
            .is_some_and(|[(left, _), (right, _)]| left < rect.max.x && right > rect.min.x)
    }

    /// Whether a ray going left from `point` passes through it.
    pub(super) fn is_left_of(self, point: Vec2) -> bool {
        let run = self.to - self.from;
        let reach = point - self.from;
        let side = i64::from(run.x) * i64::from(reach.y) - i64::from(run.y) * i64::from(reach.x);
        (self.from.y > point.y) != (self.to.y > point.y) && (side < 0) == (run.y > 0)
    }
}
