//! A screen that splits between players who have parted.

use macroquad::prelude::{
    Camera2D, draw_rectangle_lines, screen_dpi_scale, screen_height, set_camera,
    set_default_camera, vec2,
};

use super::{Camera, Canvas};

impl Canvas<'_> {
    /// As [`Canvas::follow`], and then calls `draw`. When two to eight `targets` are far apart, it splits
    /// the screen and calls `draw` once for each. Time passes only in the first.
    pub fn split(&mut self, targets: &[[f32; 2]], size: [f32; 2], mut draw: impl FnMut(&mut Self)) {
        self.camera.follow_apart(targets, size, &self.camera_limits, self.passed);
        let mut panes = std::mem::take(&mut self.camera.panes);
        if panes.is_empty() {
            draw(self);
            return;
        }
        let passed = self.passed;
        self.is_pane = true;
        for pane in &mut panes {
            clip_to(pane);
            std::mem::swap(self.camera, pane);
            draw(self);
            std::mem::swap(self.camera, pane);
            let Camera { corner: [left, top], screen: [width, height], .. } = *pane;
            let ink = self.hud.theme.ink.native();
            draw_rectangle_lines(left, top, width, height, 2.0 * self.hud.scale, ink);
            self.tags.borrow_mut().clear();
            self.passed = 0.0;
        }
        set_default_camera();
        self.is_pane = false;
        self.passed = passed;
        self.camera.panes = panes;
    }
}

/// Screen units stay as they are, and what is outside `pane` is cut off.
fn clip_to(pane: &Camera) {
    let Camera { corner: [left, top], screen: [width, height], .. } = *pane;
    let from_bottom = screen_height() - top - height;
    let pixels =
        [left, from_bottom, width, height].map(|it| (it * screen_dpi_scale()).round() as i32);
    set_camera(&Camera2D {
        target: vec2(left + width / 2.0, top + height / 2.0),
        zoom: vec2(2.0 / width, 2.0 / height),
        viewport: Some(pixels.into()),
        ..Camera2D::default()
    });
}
