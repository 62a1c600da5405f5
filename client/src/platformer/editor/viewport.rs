//! The part of the level that a builder is looking at.

use ledgehop_game::sketch::Cell;
use ledgehop_gfx::Canvas;

/// HUD units in a cell.
const ZOOMS: [f32; 2] = [3.0, 40.0];
/// A level is first shown whole, unless its cells would then be too small for a mouse or a finger.
const LEAST_FIRST_ZOOMS: [f32; 2] = [7.0, 14.0];

pub(super) struct Viewport {
    /// In tiles, from the level's top left corner.
    centre: [f32; 2],
    zoom: f32,
    size: [f32; 2],
    /// The size of the HUD that it was fitted to, until the builder pans or zooms.
    fitted_to: Option<[f32; 2]>,
}

impl Viewport {
    /// `margins` are the HUD units that are covered at the top and the bottom.
    pub(super) fn new(size: [usize; 2], margins: [f32; 2], canvas: &Canvas) -> Self {
        let size = size.map(|cells| cells as f32);
        let [width, height] = canvas.hud().size();
        let fitting = (width / size[0]).min((height - margins[0] - margins[1]) / size[1]);
        let zoom = fitting.max(LEAST_FIRST_ZOOMS[usize::from(canvas.hud().is_touch())]);
        let centre =
            [(width / zoom).min(size[0]) / 2.0, size[1] - (height / 2.0 - margins[1]) / zoom];
        Self { centre, zoom, size, fitted_to: Some([width, height]) }
    }

    pub(super) fn needs_fitting(&self, canvas: &Canvas) -> bool {
        self.fitted_to.is_some_and(|size| size != canvas.hud().size())
    }

    pub(super) fn show(&mut self, size: [usize; 2], canvas: &mut Canvas) {
        let size = size.map(|cells| cells as f32);
        // A level grows at its top.
        self.centre[1] += size[1] - self.size[1];
        self.size = size;
        canvas.look_at(self.centre, canvas.hud().size().map(|units| units / self.zoom));
    }

    pub(super) fn pan(&mut self, tiles: [f32; 2]) {
        if tiles != [0.0; 2] {
            self.fitted_to = None;
        }
        self.centre =
            [0, 1].map(|axis| (self.centre[axis] + tiles[axis]).clamp(-2.0, self.size[axis] + 2.0));
    }

    /// `fixed` keeps its place on the screen.
    pub(super) fn magnify(&mut self, steps: f32, fixed: [f32; 2]) {
        let before = self.zoom;
        self.fitted_to = None;
        self.zoom = (before * 1.25_f32.powf(steps)).clamp(ZOOMS[0], ZOOMS[1]);
        self.pan([0, 1].map(|axis| (fixed[axis] - self.centre[axis]) * (1.0 - before / self.zoom)));
    }

    /// Scrolls until a cell is well in view.
    pub(super) fn reveal(&mut self, cell: Cell, margins: [f32; 2], canvas: &Canvas) {
        let [near, far] = canvas.visible();
        let point = self.centre_of(cell);
        let low = [near[0] + 1.5, near[1] + margins[0] / self.zoom + 0.5];
        let high = [far[0] - 1.5, far[1] - margins[1] / self.zoom - 0.5];
        self.pan([0, 1].map(|axis| point[axis] - point[axis].max(low[axis]).min(high[axis])));
    }

    pub(super) fn centre_of(&self, [column, row]: Cell) -> [f32; 2] {
        [f32::from(column) + 0.5, self.size[1] - f32::from(row) - 0.5]
    }

    pub(super) fn contains(&self, point: [f32; 2]) -> bool {
        (0..2).all(|axis| (0.0..self.size[axis]).contains(&point[axis]))
    }

    /// The cell at a point, or the nearest.
    pub(super) fn cell_at(&self, [x, y]: [f32; 2]) -> Cell {
        let within = |at: f32, axis: usize| at.min(self.size[axis] - 1.0) as u8;
        [within(x, 0), within(self.size[1] - y, 1)]
    }
}
