//! Draws a view in flat colours.

use ledgehop_physics::{Rect, TILE, Vec2};

use crate::kind::Kind;
use crate::view::View;

const SKY: [u8; 3] = [16, 18, 32];
const OWN_BODY: [u8; 3] = [255, 255, 255];

/// The size and scale of a picture.
#[derive(Clone, Copy)]
pub(crate) struct Camera {
    /// How many columns and rows of tiles it shows.
    pub(crate) tiles: Vec2,
    pub(crate) tile_pixels: i32,
}

impl Camera {
    /// Its width and height in pixels.
    pub(crate) fn size(self) -> Vec2 {
        self.tiles * self.tile_pixels
    }

    /// What it shows around `centre`. That moves by whole pixels, so that tiles keep their size.
    pub(crate) fn area(self, centre: Vec2) -> Rect {
        let pixel = TILE / self.tile_pixels;
        let snapped = Vec2::new(centre.x.div_euclid(pixel), centre.y.div_euclid(pixel)) * pixel;
        Rect::around(snapped, self.tiles * TILE)
    }

    /// Draws a view of an [area](Self::area) into rows of RGB pixels.
    pub(crate) fn draw(self, view: &View, pixels: &mut [u8]) {
        let mut canvas =
            Canvas { camera: self, origin: view.area.min, pixels: pixels.as_chunks_mut().0 };
        canvas.clear();
        view.tiles.for_each(view.area.min.cell(), self.tiles + Vec2::new(1, 1), |cell, kind| {
            match view.tiles.parts_of(cell) {
                Some(parts) => parts.for_each(|part| canvas.fill(part, kind.colour())),
                None if kind == Kind::OneWay => {
                    canvas.fill(Rect::new(cell * TILE, Vec2::new(TILE, TILE / 2)), kind.colour());
                }
                None => canvas.fill(Rect::of_cell(cell), kind.colour()),
            }
        });
        view.objects.iter().for_each(|&(kind, rect)| canvas.fill(rect, kind.colour()));
        canvas.fill(view.body, OWN_BODY);
    }
}

struct Canvas<'a> {
    camera: Camera,
    origin: Vec2,
    pixels: &'a mut [[u8; 3]],
}

impl Canvas<'_> {
    fn clear(&mut self) {
        let (first, rest) = self.pixels.split_at_mut(self.camera.size().x as usize);
        first.fill(SKY);
        rest.chunks_exact_mut(first.len()).for_each(|row| row.copy_from_slice(first));
    }

    /// Even the thinnest box covers a pixel.
    fn fill(&mut self, rect: Rect, colour: [u8; 3]) {
        let size = self.camera.size();
        let span = |min: i32, max: i32, pixels: i32| {
            let [first, end] =
                [min, max].map(|at| at.saturating_mul(self.camera.tile_pixels).div_euclid(TILE));
            first.clamp(0, pixels) as usize..end.max(first + 1).clamp(0, pixels) as usize
        };
        let Rect { min, max } = rect.moved(-self.origin);
        let columns = span(min.x, max.x, size.x);
        let width = size.x as usize;
        for row in span(min.y, max.y, size.y) {
            match &mut self.pixels[row * width..][columns.clone()] {
                // A tile of an observation is this wide, and a fixed length needs no loop.
                pixels @ [_, _, _, _] => pixels.copy_from_slice(&[colour; 4]),
                pixels => pixels.fill(colour),
            }
        }
    }
}
