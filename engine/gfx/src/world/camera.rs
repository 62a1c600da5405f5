//! What part of the world is on the screen.

/// A level up to this size is shown whole.
const ONE_SCREEN: [f32; 2] = [42.0, 24.0];
/// A scrolling view shows at least this much, whatever its shape.
const LEAST_VIEW: [f32; 2] = [32.0, 18.0];
/// The screen splits when it would zoom out to the first share, and joins again at the second.
const SPLIT_SHARES: [f32; 2] = [0.7, 0.85];
/// Space kept around the players, in tiles.
const MARGIN: f32 = 4.0;
/// The gap to where it should be shrinks to a third in this time, across and up.
const LAG_S: [f32; 2] = [0.14, 0.2];
const SHAKE_FADE_S: f32 = 0.12;

#[derive(Clone, Debug)]
pub(crate) struct Camera {
    /// The top left corner and the size of its part of the screen.
    pub(super) corner: [f32; 2],
    pub(super) screen: [f32; 2],
    pub(super) centre: [f32; 2],
    /// Screen units in one tile.
    pub(super) zoom: f32,
    pub(super) shake: f32,
    offset: [f32; 2],
    /// The size of the level that it last followed in. In another it starts afresh.
    level: Option<[f32; 2]>,
    /// One for each player, while the screen is split.
    pub(super) panes: Vec<Camera>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            corner: [0.0; 2],
            screen: [1.0; 2],
            centre: [0.0; 2],
            zoom: 1.0,
            shake: 0.0,
            offset: [0.0; 2],
            level: None,
            panes: Vec::new(),
        }
    }
}

fn is_one_screen(level: [f32; 2]) -> bool {
    level[0] <= ONE_SCREEN[0] && level[1] <= ONE_SCREEN[1]
}

impl Camera {
    pub(crate) fn begin_frame(&mut self, screen: [f32; 2], time: f64, passed: f32) {
        self.screen = screen.map(|length| length.max(1.0));
        self.shake *= (-passed / SHAKE_FADE_S).exp();
        self.offset = [83.0, 107.0].map(|pace| (time * pace).sin() as f32 * self.shake);
        if self.level.is_none() {
            self.show([40.0, 22.5]);
        }
    }

    fn fitting(&self, size: [f32; 2]) -> f32 {
        (self.screen[0] / size[0].max(1.0)).min(self.screen[1] / size[1].max(1.0))
    }

    fn usual_zoom(&self) -> f32 {
        let most = self.fitting(LEAST_VIEW);
        // Steps of eight keep 16-pixel art at whole or half pixels.
        let step = if most >= 32.0 { 8.0 } else { 1.0 };
        if most < 1.0 { most } else { (most / step).floor() * step }
    }

    /// The least and the greatest of `targets`, across and down.
    fn ends(&self, targets: &[[f32; 2]]) -> [[f32; 2]; 2] {
        [0, 1].map(|axis| {
            let values = targets.iter().map(|target| target[axis]);
            [f32::min, f32::max]
                .map(|pick| values.clone().reduce(pick).unwrap_or(self.centre[axis]))
        })
    }

    fn fitting_around(&self, ends: [[f32; 2]; 2], margin: f32) -> f32 {
        self.fitting(ends.map(|[low, high]| high - low + 2.0 * margin))
    }

    /// As `follow`, but gives each target a pane when they are too far apart for one picture.
    pub(super) fn follow_apart(&mut self, targets: &[[f32; 2]], level: [f32; 2], passed: f32) {
        let share = SPLIT_SHARES[usize::from(!self.panes.is_empty())];
        let are_apart = self.fitting_around(self.ends(targets), MARGIN) < share * self.usual_zoom();
        self.follow(targets, level, passed);
        if !are_apart || is_one_screen(level) || targets.len() > 4 {
            self.panes.clear();
            return;
        }
        let [width, height] = self.screen;
        let [columns, rows] = match targets.len() {
            count if height > width => [1, count],
            2 if width > 2.5 * height => [2, 1],
            count => [count.div_ceil(2), 2],
        };
        let size = [(width / columns as f32).floor(), (height / rows as f32).floor()];
        self.panes.resize_with(targets.len(), Self::default);
        for (at, (pane, &target)) in self.panes.iter_mut().zip(targets).enumerate() {
            pane.corner = [(at % columns) as f32 * size[0], (at / columns) as f32 * size[1]];
            pane.screen = size.map(|length| length.max(1.0));
            pane.offset = self.offset;
            pane.follow(&[target], level, passed);
        }
    }

    pub(super) fn show(&mut self, size: [f32; 2]) {
        self.centre = size.map(|length| length / 2.0);
        self.zoom = self.fitting(size);
        self.level = None;
    }

    pub(super) fn follow(&mut self, targets: &[[f32; 2]], level: [f32; 2], passed: f32) {
        if is_one_screen(level) {
            self.show(level);
            // Less than a tile to spare goes to the sky, and leaves no strip under the ground.
            let spare = self.screen[1] / self.zoom - level[1];
            if spare < 1.0 {
                self.centre[1] -= spare / 2.0;
            }
            return;
        }
        let ends = self.ends(targets);
        let [roomy, tight] = [MARGIN, 1.0].map(|margin| self.fitting_around(ends, margin));
        let zoom = self.usual_zoom().min(roomy);
        let fresh = self.level != Some(level);
        self.level = Some(level);
        let ease = |from: f32, to: f32, lag_s: f32| {
            if fresh { to } else { to + (from - to) * (-passed / lag_s).exp() }
        };
        self.zoom = if (self.zoom - zoom).abs() < 0.05 {
            zoom
        } else {
            ease(self.zoom, zoom, 0.25).min(tight)
        };
        for axis in [0, 1] {
            let [low, high] = ends[axis];
            let half = self.screen[axis] / self.zoom / 2.0;
            let eased = ease(self.centre[axis], (low + high) / 2.0, LAG_S[axis]);
            // However it lags, nobody leaves the screen.
            let in_view = eased.max(high + 1.0 - half).min(low - 1.0 + half);
            self.centre[axis] = match level[axis] - half {
                far if far >= half => in_view.clamp(half, far),
                // A low level sits on the bottom of the screen, with its sky above.
                far if axis == 1 => far,
                _ => level[axis] / 2.0,
            };
        }
    }

    /// The world's origin sits on a whole pixel, so that still things do not shimmer.
    pub(super) fn to_screen(&self, point: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| {
            self.corner[axis]
                + point[axis] * self.zoom
                + (self.screen[axis] / 2.0 - (self.centre[axis] + self.offset[axis]) * self.zoom)
                    .round()
        })
    }

    pub(crate) fn to_world(&self, on_screen: [f32; 2]) -> [f32; 2] {
        let origin = self.to_screen([0.0; 2]);
        [0, 1].map(|axis| (on_screen[axis] - origin[axis]) / self.zoom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_who_part_all_stay_in_view() {
        let mut camera = Camera::default();
        for frame in 0..600 {
            let apart = frame as f32 * 0.3;
            let targets = [[200.0 - apart, 50.0], [200.0 + apart / 2.0, 50.0 - apart / 4.0]];
            camera.begin_frame([1280.0, 720.0], 0.0, 1.0 / 60.0);
            camera.follow(&targets, [400.0, 60.0], 1.0 / 60.0);
            for [x, y] in targets.map(|target| camera.to_screen(target)) {
                assert!(
                    (0.0..1280.0).contains(&x) && (0.0..720.0).contains(&y),
                    "frame {frame}: {x}, {y}"
                );
            }
        }
    }

    #[test]
    fn a_screen_of_any_shape_shows_at_least_the_same_area() {
        for screen in
            [[1280.0, 720.0], [540.0, 960.0], [2560.0, 720.0], [1366.0, 768.0], [360.0, 400.0]]
        {
            let mut camera = Camera::default();
            camera.begin_frame(screen, 0.0, 0.0);
            camera.follow(&[[200.0, 50.0]], [400.0, 100.0], 0.0);
            let [across, down] = screen.map(|length| length / camera.zoom);
            assert!(across >= 32.0 && down >= 18.0 && (across < 40.0 || down < 22.5), "{screen:?}");
        }
    }

    #[test]
    fn the_screen_splits_when_players_part_and_joins_when_they_meet() {
        let mut camera = Camera::default();
        let panes = [10.0, 34.0, 100.0, 34.0, 10.0].map(|apart| {
            let targets = [[200.0, 50.0], [200.0 + apart, 50.0]];
            camera.begin_frame([1280.0, 720.0], 0.0, 1.0);
            camera.follow_apart(&targets, [400.0, 100.0], 1.0);
            for (pane, target) in camera.panes.iter().zip(targets) {
                assert!(
                    (pane.corner[1]..pane.corner[1] + 360.0).contains(&pane.to_screen(target)[1])
                );
                assert_eq!(pane.zoom, 20.0);
            }
            camera.panes.len()
        });
        assert_eq!(panes, [0, 0, 2, 2, 0]);
    }

    #[test]
    fn a_very_wide_screen_splits_side_by_side() {
        let mut camera = Camera::default();
        camera.begin_frame([2560.0, 720.0], 0.0, 1.0);
        camera.follow_apart(&[[100.0, 50.0], [300.0, 50.0]], [400.0, 100.0], 1.0);
        assert_eq!(Vec::from_iter(camera.panes.iter().map(|it| it.screen)), [[1280.0, 720.0]; 2]);
    }

    #[test]
    fn it_stops_at_the_edges_of_the_level() {
        let mut camera = Camera::default();
        camera.begin_frame([1280.0, 720.0], 0.0, 0.0);
        camera.follow(&[[1.0, 59.0]], [400.0, 60.0], 0.0);
        assert_eq!(camera.to_world([0.0, 720.0]), [0.0, 60.0]);
    }
}
