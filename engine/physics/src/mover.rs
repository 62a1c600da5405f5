//! Obstacles that move: platforms, doors, crates and rigid bodies.

use crate::edge::Edge;
use crate::geometry::{Axis, Rect, SPEED_LIMIT, TILE, Vec2};

/// How a moving obstacle treats a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum MoverKind {
    /// Blocks and pushes from every side, and crushes against terrain.
    Solid,
    /// Blocks and carries only from above.
    OneWay,
    /// Blocks from every side and can be pushed, but gives way and never crushes.
    Loose,
    /// Blocks nothing. A character who holds up takes hold of it, and then swings or climbs.
    Handhold,
}

/// A platform, door, crate, head or rigid body, as it is at the end of this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mover {
    /// Names it from one tick to the next.
    pub id: u32,
    /// How it treats a character.
    pub kind: MoverKind,
    /// Where it is now. For a rigid body, this is the upright box around it.
    pub rect: Rect,
    /// How far it moved in this tick.
    pub moved: Vec2,
    pub(crate) outline: Option<Outline>,
}

/// The most corners in an outline.
pub(crate) const MAX_CORNERS: usize = 12;
/// Angles that are kept as whole numbers have this many steps in a radian.
pub(crate) const RADIAN: f32 = (1 << 20) as f32;

/// A rigid body's convex outline, as it is turned now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outline {
    pub(crate) centre: Vec2,
    pub(crate) angle: i32,
    /// How far it turned in this tick.
    pub(crate) turned: i32,
    /// Clockwise, and from the centre.
    pub(crate) corners: [[i16; 2]; MAX_CORNERS],
    pub(crate) corner_count: u8,
}

impl Outline {
    pub(crate) fn corner(&self, at: usize) -> Vec2 {
        self.centre + Vec2::from(self.corners[at].map(i32::from))
    }
}

impl Mover {
    /// An obstacle that has just `moved` to `rect`.
    pub fn new(id: u32, kind: MoverKind, rect: Rect, moved: Vec2) -> Self {
        Self { id, kind, rect, moved: moved.clamped(SPEED_LIMIT), outline: None }
    }

    /// Whether any of `rect` is within its outline.
    pub fn overlaps(&self, rect: Rect) -> bool {
        let is_within = |[top, bottom]: [i32; 2]| top < rect.max.y && bottom > rect.min.y;
        self.rect.overlaps(rect) && self.span_beside(rect, Axis::Y).is_some_and(is_within)
    }

    /// Upright boxes that together cover it. A turned rigid body is cut every half tile across.
    pub fn upright_boxes(&self) -> impl Iterator<Item = Rect> {
        const WIDTH: i32 = TILE / 2;
        let Rect { min, max } = self.rect;
        let is_turned = self.outline.is_some_and(|outline| outline.angle != 0);
        let columns =
            if is_turned { min.x.div_euclid(WIDTH)..max.x.div_euclid(WIDTH) + 1 } else { 0..0 };
        let slices = columns.filter_map(move |column| {
            let [left, right] = [column, column + 1].map(|at| (at * WIDTH).clamp(min.x, max.x));
            let between =
                |top, bottom| Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) };
            let [top, bottom] = self.span_beside(between(min.y, max.y), Axis::Y)?;
            (left < right).then(|| between(top, bottom))
        });
        slices.chain((!is_turned).then_some(self.rect))
    }

    pub(crate) fn is_rigid(&self) -> bool {
        self.outline.is_some()
    }

    pub(crate) fn rect_before(&self) -> Rect {
        self.rect.moved(-self.moved)
    }

    /// Its sides, clockwise.
    pub(crate) fn edges(&self) -> impl Iterator<Item = Edge> {
        let Rect { min, max } = self.rect.clamped();
        let upright = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)];
        let count = self.outline.as_ref().map_or(4, |outline| outline.corner_count.into());
        let corner = move |at: usize| match &self.outline {
            Some(outline) => outline.corner(at % count),
            None => upright[at % count],
        };
        (0..count).map(move |at| Edge { from: corner(at), to: corner(at + 1) })
    }

    /// The least and greatest `axis` coordinates of the part that lies beside `rect`.
    pub(crate) fn span_beside(&self, rect: Rect, axis: Axis) -> Option<[i32; 2]> {
        let spans = self.edges().filter_map(|edge| edge.span_beside(rect, axis));
        spans.map(|[low, high]| [low.0, high.0]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// How far the part of it that is now at `point` moved in this tick.
    pub(crate) fn motion_at(&self, point: Vec2) -> Vec2 {
        let Some(outline) = &self.outline else { return self.moved };
        let arm = point - outline.centre;
        (self.moved + arm - arm.rotated(-outline.turned as f32 / RADIAN)).clamped(SPEED_LIMIT)
    }

    fn pose(&self) -> (Vec2, f32) {
        match &self.outline {
            Some(outline) => (outline.centre, outline.angle as f32 / RADIAN),
            None => (self.rect.centre(), 0.0),
        }
    }

    /// `point` from its centre, as it would be if the mover were not turned.
    pub(crate) fn local_point(&self, point: Vec2) -> Vec2 {
        let (centre, angle) = self.pose();
        (point - centre).rotated(-angle)
    }

    /// The reverse of [`Mover::local_point`].
    pub(crate) fn level_point(&self, local: Vec2) -> Vec2 {
        let (centre, angle) = self.pose();
        centre + local.rotated(angle)
    }

    /// The local point nearest to `point` on the line along the middle of its length.
    pub(crate) fn nearest_on_spine(&self, point: Vec2) -> Vec2 {
        let corners = self.edges().map(|edge| self.local_point(edge.from));
        let bounds = corners.fold(Rect::default(), Rect::including);
        let local = self.local_point(point);
        if bounds.size().x >= bounds.size().y {
            Vec2::new(local.x.clamp(bounds.min.x, bounds.max.x), 0)
        } else {
            Vec2::new(0, local.y.clamp(bounds.min.y, bounds.max.y))
        }
    }
}

/// The mover with this id.
pub(crate) fn find(movers: &[Mover], id: u32) -> Option<&Mover> {
    movers.iter().find(|mover| mover.id == id)
}
