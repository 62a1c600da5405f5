//! The part of a map's picture that is on the screen.

use crate::{Color, Hud, Image};

/// HUD units in a tile.
const ZOOMS: [f32; 2] = [0.02, 64.0];

#[derive(Clone, Copy)]
pub(super) struct MapViewport {
    /// The point of the level that is in the middle of the screen, in tiles.
    centre: [f32; 2],
    zoom: f32,
    /// The size of the HUD that it was fitted to, until it is dragged or magnified.
    fitted_to: Option<[f32; 2]>,
}

impl MapViewport {
    /// Shows a whole level, between the text above and the buttons below.
    pub(super) fn fitting(size: [f32; 2], hud: &Hud) -> Self {
        let [width, height] = hud.size();
        let zoom = ((width - 8.0) / size[0]).min((height - 110.0).max(40.0) / size[1]);
        let centre = [size[0] / 2.0, size[1] / 2.0 - 14.0 / zoom];
        Self { centre, zoom, fitted_to: Some(hud.size()) }
    }

    pub(super) fn needs_fitting(&self, hud: &Hud) -> bool {
        self.fitted_to.is_some_and(|size| size != hud.size())
    }

    pub(super) fn to_level(self, point: [f32; 2], hud: &Hud) -> [f32; 2] {
        [0, 1].map(|axis| self.centre[axis] + (point[axis] - hud.size()[axis] / 2.0) / self.zoom)
    }

    /// Moves the picture by so many HUD units.
    pub(super) fn drag(&mut self, by: [f32; 2], size: [f32; 2]) {
        self.fitted_to = None;
        self.centre =
            [0, 1].map(|axis| (self.centre[axis] - by[axis] / self.zoom).clamp(0.0, size[axis]));
    }

    /// Zooms in or out around the pointer.
    pub(super) fn magnify(&mut self, times: f32, hud: &Hud) {
        self.fitted_to = None;
        let before = self.to_level(hud.pointed(), hud);
        self.zoom = (self.zoom * times).clamp(ZOOMS[0], ZOOMS[1]);
        let after = self.to_level(hud.pointed(), hud);
        self.centre = [0, 1].map(|axis| self.centre[axis] + before[axis] - after[axis]);
    }

    fn to_hud(self, point: [f32; 2], hud: &Hud) -> [f32; 2] {
        [0, 1].map(|axis| hud.size()[axis] / 2.0 + (point[axis] - self.centre[axis]) * self.zoom)
    }

    pub(super) fn draw(self, picture: &Image, size: [f32; 2], hud: &Hud) {
        let [left, top] = self.to_hud([0.0; 2], hud);
        hud.picture(picture.whole(), [left, top, size[0] * self.zoom, size[1] * self.zoom]);
    }

    pub(super) fn mark(self, point: [f32; 2], hud: &Hud) {
        let [x, y] = self.to_hud(point, hud);
        hud.rect([x - 6.0, y - 1.0, 12.0, 2.0], Color::GOLD);
        hud.rect([x - 1.0, y - 6.0, 2.0, 12.0], Color::GOLD);
    }
}
