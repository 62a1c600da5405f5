//! Terrain that is not a whole tile, and an index to find it by place.

use serde::{Deserialize, Serialize};

use super::limit::TooLarge;
use crate::edge::Edge;
use crate::geometry::{MAX_COORDINATE, Rect, TILE, Vec2};

/// What a piece of terrain does to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Surface {
    /// Blocks from every side.
    Solid,
    /// Blocks only from above.
    OneWay,
    /// Hurts on touch.
    Hazard,
    /// Can be climbed. Its top can be stood on.
    Ladder,
    /// Blocks nothing. Characters swim in it, and light bodies float.
    Water,
}

/// A polygon or a polyline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredShape")]
pub(crate) struct Shape {
    pub(crate) surface: Surface,
    pub(super) edges: Vec<Edge>,
    closed: bool,
    #[serde(skip)]
    bounds: Rect,
}

/// A shape without what can be worked out from it.
#[derive(Deserialize)]
struct StoredShape {
    surface: Surface,
    edges: Vec<Edge>,
    closed: bool,
}

impl From<StoredShape> for Shape {
    fn from(StoredShape { surface, mut edges, closed }: StoredShape) -> Self {
        for Edge { from, to } in &mut edges {
            *from = from.clamped(MAX_COORDINATE);
            *to = to.clamped(MAX_COORDINATE);
        }
        let bounds = edges.iter().map(|edge| edge.bounds()).reduce(Rect::union);
        Self { surface, edges, closed, bounds: bounds.unwrap_or_default() }
    }
}

impl Shape {
    /// It is `None` with fewer than two points.
    pub(super) fn new(surface: Surface, points: &[Vec2], closed: bool) -> Option<Self> {
        let points: Vec<Vec2> = points.iter().map(|point| point.clamped(MAX_COORDINATE)).collect();
        let [first, _, ..] = points[..] else { return None };
        let ends = points[1..].iter().chain(closed.then_some(&first));
        let mut edges: Vec<Edge> =
            points.iter().zip(ends).map(|(&from, &to)| Edge { from, to }).collect();
        // With one winding for all, an edge that runs rightward faces up.
        let area = |edge: &Edge| {
            i128::from(edge.from.x) * i128::from(edge.to.y)
                - i128::from(edge.to.x) * i128::from(edge.from.y)
        };
        let counter_clockwise = edges.iter().map(area).sum::<i128>() < 0;
        for edge in &mut edges {
            let is_backward = if closed { counter_clockwise } else { edge.to.x < edge.from.x };
            if is_backward {
                std::mem::swap(&mut edge.from, &mut edge.to);
            }
        }
        Some(StoredShape { surface, edges, closed }.into())
    }
}

/// A shape where it is in the level.
#[derive(Clone, Copy)]
pub(crate) struct PlacedShape<'a> {
    shape: &'a Shape,
    /// The cell whose tile it belongs to, if any.
    pub(crate) cell: Option<Vec2>,
    /// Its number among that tile's shapes, or else among the level's.
    #[cfg_attr(not(feature = "crates"), expect(dead_code, reason = "only rapier needs an order"))]
    pub(crate) number: u32,
}

impl<'a> PlacedShape<'a> {
    pub(super) fn new(shape: &'a Shape, cell: Option<Vec2>, number: u32) -> Self {
        Self { shape, cell, number }
    }

    fn offset(self) -> Vec2 {
        self.cell.unwrap_or_default() * TILE
    }

    pub(crate) fn surface(self) -> Surface {
        self.shape.surface
    }

    pub(crate) fn edges(self) -> impl Iterator<Item = Edge> + use<'a> {
        let offset = self.offset();
        self.shape.edges.iter().map(move |edge| edge.moved(offset))
    }

    pub(super) fn is_near(self, rect: Rect) -> bool {
        self.shape.bounds.moved(self.offset()).grown(1).overlaps(rect)
    }

    pub(super) fn touches(self, rect: Rect) -> bool {
        let sides = || self.edges().filter(|edge| edge.is_left_of(rect.centre())).count();
        self.edges().any(|edge| edge.crosses(rect)) || (self.shape.closed && sides() % 2 == 1)
    }
}

const BUCKET: i32 = 4 * TILE;
/// A shape over more buckets than this is listed once, so that memory stays linear.
const MAX_BUCKETS: usize = 64;

/// The shapes that belong to no tile.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "ShapeList")]
pub(super) struct ShapeIndex {
    /// The terrain's columns and rows.
    size: Vec2,
    shapes: Vec<Shape>,
    /// The shapes that touch each square of the level.
    #[serde(skip)]
    buckets: Vec<Vec<u32>>,
    #[serde(skip)]
    large_shapes: Vec<u32>,
}

#[derive(Deserialize)]
struct ShapeList {
    size: Vec2,
    shapes: Vec<Shape>,
}

impl TryFrom<ShapeList> for ShapeIndex {
    type Error = TooLarge;

    fn try_from(ShapeList { size, shapes }: ShapeList) -> Result<Self, Self::Error> {
        TooLarge::check(size)?;
        let mut index = Self::new(size);
        shapes.into_iter().for_each(|shape| index.add(shape));
        Ok(index)
    }
}

impl ShapeIndex {
    pub(super) fn new(size: Vec2) -> Self {
        Self { size, ..Self::default() }
    }

    pub(super) fn add(&mut self, shape: Shape) {
        let number = self.shapes.len() as u32;
        let buckets: Vec<usize> = self.buckets_under(shape.bounds).take(MAX_BUCKETS + 1).collect();
        self.shapes.push(shape);
        if buckets.len() > MAX_BUCKETS {
            self.large_shapes.push(number);
            return;
        }
        let count = self.bucket_counts();
        self.buckets.resize_with(count.x as usize * count.y as usize, Vec::new);
        for bucket in buckets {
            self.buckets[bucket].push(number);
        }
    }

    /// Calls `visit` with each shape that may be near `rect`. One may come more than once.
    #[inline]
    pub(super) fn for_each_candidate(&self, rect: Rect, mut visit: impl FnMut(PlacedShape)) {
        let mut visit_all = |numbers: &[u32]| {
            for &number in numbers {
                visit(PlacedShape::new(&self.shapes[number as usize], None, number));
            }
        };
        if !self.buckets.is_empty() {
            self.buckets_under(rect).for_each(|at| visit_all(&self.buckets[at]));
        }
        visit_all(&self.large_shapes);
    }

    /// The most edges that a search of one place has to test.
    pub(super) fn most_crowded_edges(&self) -> usize {
        let edges = |numbers: &Vec<u32>| -> usize {
            numbers.iter().map(|&number| self.shapes[number as usize].edges.len()).sum()
        };
        self.buckets.iter().map(edges).max().unwrap_or(0) + edges(&self.large_shapes)
    }

    fn bucket_counts(&self) -> Vec2 {
        self.size * TILE / BUCKET + Vec2::new(1, 1)
    }

    fn buckets_under(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let count = self.bucket_counts();
        let span = |min: i32, max: i32, count: i32| {
            let bucket = |at: i32| (at / BUCKET).clamp(0, count - 1) as usize;
            bucket(min)..bucket(max) + 1
        };
        span(rect.min.y, rect.max.y, count.y).flat_map(move |row| {
            span(rect.min.x, rect.max.x, count.x).map(move |column| row * count.x as usize + column)
        })
    }
}
