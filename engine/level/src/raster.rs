//! Just enough software drawing for a preview. Lengths are in pixels.

use std::ops::Range;

use crate::geometry::{Point, add, div, edges, rotate, sub};
use crate::picture::RgbaImage;

/// Pixels to paint before further drawing is skipped, so that no level can stall a preview.
const MAX_PAINT: usize = 1 << 30;

pub(crate) struct Raster {
    pub(crate) picture: RgbaImage,
    painted: usize,
}

impl Raster {
    pub(crate) fn new(size: [u32; 2], colour: [u8; 4]) -> Self {
        Self { picture: RgbaImage::filled(size, colour), painted: 0 }
    }

    pub(crate) fn is_over_limit(&self) -> bool {
        self.painted > MAX_PAINT
    }

    fn size(&self) -> Point {
        [self.picture.width, self.picture.height].map(f64::from)
    }

    pub(crate) fn blend(&mut self, x: u32, y: u32, colour: [u8; 4]) {
        let index = (y as usize * self.picture.width as usize + x as usize) * 4;
        let alpha = u32::from(colour[3]);
        for (below, above) in self.picture.rgba[index..index + 3].iter_mut().zip(colour) {
            *below = ((u32::from(above) * alpha + u32::from(*below) * (255 - alpha)) / 255) as u8;
        }
        self.painted += 1;
    }

    /// The pixels along an axis whose centres lie from `from` up to `to`.
    fn pixels(&self, axis: usize, from: f64, to: f64) -> Range<u32> {
        let first_after = |edge: f64| (edge - 0.5).ceil().clamp(0.0, self.size()[axis]) as u32;
        if self.is_over_limit() { 0..0 } else { first_after(from)..first_after(to) }
    }

    /// Paints a rotated box, asking `shade` for the colour at fractions of its size.
    pub(crate) fn paint_box(
        &mut self,
        centre: Point,
        size: Point,
        rotation: f64,
        shade: impl Fn(Point) -> [u8; 4],
    ) {
        let [cos, sin] = rotate([1.0, 0.0], rotation);
        let reach = [0, 1].map(|a| (size[a] * cos.abs() + size[1 - a] * sin.abs()) / 2.0);
        let [columns, rows] =
            [0, 1].map(|a| self.pixels(a, centre[a] - reach[a], centre[a] + reach[a]));
        self.painted += 1 + columns.len() * rows.len();
        for y in rows {
            for x in columns.clone() {
                let [dx, dy] = sub([f64::from(x) + 0.5, f64::from(y) + 0.5], centre);
                let at = add(div([dx * cos + dy * sin, dy * cos - dx * sin], size), [0.5; 2]);
                if at.iter().all(|fraction| (-1e-6..=1.0 + 1e-6).contains(fraction)) {
                    self.blend(x, y, shade(at));
                }
            }
        }
    }

    pub(crate) fn fill_polygon(&mut self, points: &[Point], colour: [u8; 4]) {
        let heights = || points.iter().map(|point| point[1]);
        let top = heights().fold(f64::MAX, f64::min);
        let bottom = heights().fold(f64::MIN, f64::max);
        let rows = self.pixels(1, top, bottom);
        self.painted += rows.len() * points.len();
        if self.is_over_limit() {
            return;
        }
        for y in rows {
            let level = f64::from(y) + 0.5;
            let crossing = edges(points, true).filter(|(a, b)| (a[1] <= level) != (b[1] <= level));
            let mut crossings: Vec<_> = crossing
                .map(|(a, b)| a[0] + (b[0] - a[0]) * (level - a[1]) / (b[1] - a[1]))
                .collect();
            crossings.sort_by(f64::total_cmp);
            for &[from, to] in crossings.as_chunks().0 {
                for x in self.pixels(0, from, to) {
                    self.blend(x, y, colour);
                }
            }
        }
    }

    pub(crate) fn stroke(&mut self, points: &[Point], closed: bool, colour: [u8; 4]) {
        let last = self.size().map(|side| side - 1.0);
        for (from, to) in edges(points, closed) {
            if self.is_over_limit() {
                return;
            }
            let travel = sub(to, from);
            let steps = travel[0].abs().max(travel[1].abs()).ceil().clamp(1.0, 16_384.0);
            for step in 0..=steps as u32 {
                let along = |axis: usize| from[axis] + travel[axis] * f64::from(step) / steps;
                let [x, y] = [0, 1].map(|axis| along(axis).clamp(0.0, last[axis]) as u32);
                self.blend(x, y, colour);
                // Two pixels wide, to show over busy art.
                self.blend(x.saturating_sub(1), y.saturating_sub(1), colour);
            }
        }
    }
}
