//! The ground that never moves: a grid of whole tiles, and shapes of any outline.

use super::edge::Edge;
use super::geometry::{MAX_COORDINATE, Rect, TILE, Vec2};

/// What a piece of terrain does to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

#[derive(Clone, Debug)]
pub(super) struct Shape {
    pub(super) surface: Surface,
    pub(super) edges: Vec<Edge>,
    bounds: Rect,
    closed: bool,
}

const BUCKET: i32 = 4 * TILE;
/// A shape over more buckets than this is listed once, so that memory stays linear.
const MAX_BUCKETS: usize = 64;

/// A level's fixed geometry. Its left and right edges are walls; its top and bottom are open.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    columns: i32,
    rows: i32,
    cells: Vec<Option<Surface>>,
    shapes: Vec<Shape>,
    /// The shapes that touch each square of the level.
    buckets: Vec<Vec<u32>>,
    large_shapes: Vec<u32>,
}

impl Terrain {
    /// A grid `columns` wide, filled row by row from `cells`.
    pub fn new(columns: u32, cells: impl IntoIterator<Item = Option<Surface>>) -> Self {
        let most_tiles = (MAX_COORDINATE / TILE) as usize;
        let columns = (columns as usize).clamp(1, most_tiles);
        let mut cells = Vec::from_iter(cells);
        let rows = cells.len().div_ceil(columns).clamp(1, most_tiles);
        cells.resize(columns * rows, None);
        Self { columns: columns as i32, rows: rows as i32, cells, ..Self::default() }
    }

    /// A grid drawn as text, a line to a row: `#` solid, `-` one-way, `^` hazard, `H` ladder, and
    /// `/` and `\` slopes.
    pub fn from_text(text: &str) -> Self {
        let rows: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let cell = |symbol: Option<&char>| match symbol? {
            '#' => Some(Surface::Solid),
            '-' => Some(Surface::OneWay),
            '^' => Some(Surface::Hazard),
            'H' => Some(Surface::Ladder),
            _ => None,
        };
        let cells = rows.iter().flat_map(|row| (0..columns).map(move |x| cell(row.get(x))));
        let mut terrain = Self::new(columns as u32, cells);
        for (y, row) in (0..).zip(&rows) {
            for (x, symbol) in (0..).zip(row).filter(|(_, symbol)| "/\\".contains(**symbol)) {
                let peak = (x + i32::from(*symbol == '/'), y);
                let corners = [peak, (x + 1, y + 1), (x, y + 1)];
                let corners = corners.map(|(x, y)| Vec2::new(x * TILE, y * TILE));
                terrain.add_shape(Surface::Solid, &corners, true);
            }
        }
        terrain
    }

    /// Adds a polygon, or a polyline if it is not `closed`.
    pub fn add_shape(&mut self, surface: Surface, points: &[Vec2], closed: bool) {
        let points: Vec<Vec2> = points.iter().map(|point| point.clamped(MAX_COORDINATE)).collect();
        let [first, _, ..] = points[..] else { return };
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
        let bounds = points.iter().fold(Rect::new(first, Vec2::ZERO), |all, &at| all.including(at));
        let index = self.shapes.len() as u32;
        self.shapes.push(Shape { surface, edges, bounds, closed });

        let buckets: Vec<usize> = self.buckets_under(bounds).take(MAX_BUCKETS + 1).collect();
        if buckets.len() > MAX_BUCKETS {
            self.large_shapes.push(index);
            return;
        }
        let count = self.bucket_counts();
        self.buckets.resize_with(count.x as usize * count.y as usize, Vec::new);
        for bucket in buckets {
            self.buckets[bucket].push(index);
        }
    }

    /// The level's extent.
    pub fn bounds(&self) -> Rect {
        Rect::new(Vec2::ZERO, Vec2::new(self.columns * TILE, self.rows * TILE))
    }

    /// What fills the tile at `column` and `row`.
    pub fn cell(&self, column: i32, row: i32) -> Option<Surface> {
        let inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        inside.then(|| self.cells[row as usize * self.columns as usize + column as usize])?
    }

    /// Whether any of `rect` is in `surface`.
    pub fn touches(&self, rect: Rect, surface: Surface) -> bool {
        let rect =
            Rect { min: rect.min.clamped(MAX_COORDINATE), max: rect.max.clamped(MAX_COORDINATE) };
        let holds = |shape: &Shape| {
            let sides = shape.edges.iter().filter(|edge| edge.is_left_of(rect.centre()));
            shape.edges.iter().any(|edge| edge.crosses(rect))
                || (shape.closed && sides.count() % 2 == 1)
        };
        self.cells_in(rect).any(|(_, found)| found == surface)
            || self.shapes_near(rect).any(|(_, shape)| shape.surface == surface && holds(shape))
    }

    /// The filled tiles that overlap `rect`, by column and row.
    pub(super) fn cells_in(&self, rect: Rect) -> impl Iterator<Item = (Vec2, Surface)> {
        let span = |min: i32, max: i32, count: i32| {
            min.div_euclid(TILE).max(0)..=(max - 1).div_euclid(TILE).min(count - 1)
        };
        span(rect.min.y, rect.max.y, self.rows).flat_map(move |row| {
            span(rect.min.x, rect.max.x, self.columns)
                .filter_map(move |column| Some((Vec2::new(column, row), self.cell(column, row)?)))
        })
    }

    /// The shapes whose bounds touch `rect`, with their numbers. One may come more than once.
    pub(super) fn shapes_near(&self, rect: Rect) -> impl Iterator<Item = (u32, &Shape)> {
        let listed = self.buckets_under(rect).filter_map(|at| self.buckets.get(at)).flatten();
        listed
            .chain(&self.large_shapes)
            .map(|&index| (index, &self.shapes[index as usize]))
            .filter(move |(_, shape)| shape.bounds.grown(1).overlaps(rect))
    }

    fn bucket_counts(&self) -> Vec2 {
        let size = self.bounds().size();
        Vec2::new(size.x / BUCKET + 1, size.y / BUCKET + 1)
    }

    fn buckets_under(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let count = self.bucket_counts();
        let span = |min: i32, max: i32, count: i32| {
            let bucket = |at: i32| (at / BUCKET).clamp(0, count - 1) as usize;
            bucket(min)..=bucket(max)
        };
        span(rect.min.y, rect.max.y, count.y).flat_map(move |row| {
            span(rect.min.x, rect.max.x, count.x).map(move |column| row * count.x as usize + column)
        })
    }
}
