//! Darkness over the world, with circles of light in it.

use macroquad::models::{Mesh, Vertex, draw_mesh};

use super::Camera;
use crate::draw::Color;

/// The most cells in the grid, across and down. The graphics card blends between their corners.
const MOST_CELLS: f32 = 128.0;
const SMALLEST_CELL_TILES: f32 = 0.25;
/// A light is at full strength out to this share of its radius.
const CORE_SHARE: f32 = 0.45;

/// A circle of light, for [`Canvas::darkness`](crate::Canvas::darkness).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    centre: [f32; 2],
    radius: f32,
    strength: f32,
}

impl Light {
    /// A light that clears the darkness around `centre`, and fades to nothing at `radius` tiles.
    pub const fn new(centre: [f32; 2], radius: f32) -> Self {
        Self { centre, radius, strength: 1.0 }
    }

    /// The same light, clearing only this share of the darkness, from 0 to 1.
    #[must_use]
    pub const fn strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// The share of the darkness that it leaves at `point`.
    fn shade_at(&self, point: [f32; 2]) -> f32 {
        let [across, down] = [point[0] - self.centre[0], point[1] - self.centre[1]];
        let distance = (across * across + down * down).sqrt() / self.radius;
        let lit = ((1.0 - distance) / (1.0 - CORE_SHARE)).clamp(0.0, 1.0);
        let cleared = lit * lit * (3.0 - 2.0 * lit) * self.strength.clamp(0.0, 1.0);
        if cleared.is_nan() { 1.0 } else { 1.0 - cleared }
    }
}

/// How dark it is at each corner of a grid. The grid is fixed to the world, so that a light does not
/// shimmer as the camera moves.
struct ShadeGrid {
    origin: [f32; 2],
    cell: f32,
    /// How many corners there are, across and down.
    corners: [usize; 2],
    shades: Vec<f32>,
}

impl ShadeGrid {
    fn covering([near, far]: [[f32; 2]; 2]) -> Self {
        let longest = (far[0] - near[0]).max(far[1] - near[1]);
        let cell = (longest / MOST_CELLS).max(SMALLEST_CELL_TILES).log2().ceil().exp2();
        let origin = near.map(|at| (at / cell).floor() * cell);
        let cells = |axis: usize| ((far[axis] - origin[axis]) / cell).ceil().min(MOST_CELLS + 1.0);
        let corners = [0, 1].map(|axis| cells(axis) as usize + 1);
        Self { origin, cell, corners, shades: vec![1.0; corners[0] * corners[1]] }
    }

    fn point(&self, [column, row]: [usize; 2]) -> [f32; 2] {
        [self.origin[0] + column as f32 * self.cell, self.origin[1] + row as f32 * self.cell]
    }

    fn add(&mut self, light: &Light) {
        let [columns, rows] = [0, 1].map(|axis| {
            let [first, end] = [-light.radius, light.radius].map(|reach| {
                let corner = (light.centre[axis] + reach - self.origin[axis]) / self.cell;
                (corner.ceil() as usize).min(self.corners[axis])
            });
            first..end
        });
        for row in rows {
            for column in columns.clone() {
                let shade = light.shade_at(self.point([column, row]));
                self.shades[row * self.corners[0] + column] *= shade;
            }
        }
    }

    /// Draws a row of cells at a time, which always fits in one draw call.
    fn draw(&self, camera: &Camera, color: Color) {
        let [columns, rows] = self.corners;
        let quad = |column: u16| [0, 1, 2, 1, 3, 2].map(|corner| 2 * column + corner);
        let indices = (0..columns as u16 - 1).flat_map(quad).collect();
        let mut strip = Mesh { vertices: Vec::new(), indices, texture: None };
        // The profile `play` leaves this crate unoptimised, so the loop over every corner calls little.
        let [left, top] = camera.to_screen(self.origin);
        let cell_pixels = camera.to_screen(self.point([1, 0]))[0] - left;
        let darkest = Vertex::new(0.0, 0.0, 0.0, 0.0, 0.0, color.native());
        strip.vertices.resize(2 * columns, darkest);
        for row in 1..rows {
            for (at, vertex) in strip.vertices.iter_mut().enumerate() {
                let (column, row) = (at / 2, row - 1 + at % 2);
                vertex.position.x = left + column as f32 * cell_pixels;
                vertex.position.y = top + row as f32 * cell_pixels;
                vertex.color[3] =
                    (f32::from(darkest.color[3]) * self.shades[row * columns + column]) as u8;
            }
            draw_mesh(&strip);
        }
    }
}

/// Covers the part of the world between the corners `visible` with `color`, except near `lights`.
pub(super) fn darken(camera: &Camera, visible: [[f32; 2]; 2], color: Color, lights: &[Light]) {
    let mut grid = ShadeGrid::covering(visible);
    lights.iter().for_each(|light| grid.add(light));
    grid.draw(camera, color);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shades_along_a_row(lights: &[Light]) -> [f32; 3] {
        let mut grid = ShadeGrid::covering([[0.0, 0.0], [40.0, 22.5]]);
        lights.iter().for_each(|light| grid.add(light));
        [10.0, 13.0, 14.0].map(|x| {
            let [column, row] = [x, 10.0].map(|tiles: f32| (tiles / grid.cell) as usize);
            grid.shades[row * grid.corners[0] + column]
        })
    }

    #[test]
    fn a_light_fades_to_its_radius_and_two_lights_add_up() {
        let lamp = Light::new([10.0, 10.0], 4.0);
        let [centre, between, edge] = shades_along_a_row(&[lamp]);
        assert!(centre == 0.0 && 0.2 < between && between < 0.8 && edge == 1.0);
        assert_eq!(shades_along_a_row(&[lamp.strength(0.5); 2])[0], 0.25);
    }

    #[test]
    fn lights_that_are_far_away_or_make_no_sense_light_nothing() {
        let radii = [0.0, -3.0, f32::NAN].map(|radius| Light::new([10.0, 10.0], radius));
        let places = [-1e30, 1e30, f32::NAN].map(|x| Light::new([x, 10.0], 4.0));
        assert_eq!(shades_along_a_row(&[radii, places].concat()), [1.0; 3]);
    }

    #[test]
    fn the_grid_covers_a_view_of_any_size_with_a_limited_number_of_cells() {
        for far in [[0.5, 0.1], [40.0, 22.5], [60_000.0, 300.0]] {
            let grid = ShadeGrid::covering([[-3.3, -0.7], far]);
            let last = grid.point(grid.corners.map(|count| count - 1));
            assert!(last[0] >= far[0] && last[1] >= far[1] && grid.shades.len() <= 130 * 130);
        }
    }
}
