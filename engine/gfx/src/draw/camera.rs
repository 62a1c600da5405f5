//! What part of the world is on the screen.

/// A level up to this size is shown whole.
const ONE_SCREEN: [f32; 2] = [42.0, 24.0];
/// A scrolling view shows about this much.
const USUAL_VIEW: [f32; 2] = [32.0, 18.0];
/// However tall the screen is, this many tiles are seen across it.
const LEAST_ACROSS: f32 = 22.0;
/// Space kept around the players, in tiles.
const MARGIN: f32 = 4.0;
/// The gap to where it should be shrinks to a third in this time, across and up.
const LAG_S: [f32; 2] = [0.14, 0.2];
const SHAKE_FADE_S: f32 = 0.12;

#[derive(Clone, Debug)]
pub(crate) struct Camera {
    pub(super) screen: [f32; 2],
    pub(super) centre: [f32; 2],
    /// Screen units in one tile.
    pub(super) zoom: f32,
    pub(super) shake: f32,
    offset: [f32; 2],
    /// The size of the level that it last followed in. In another it starts afresh.
    level: Option<[f32; 2]>,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            screen: [1.0; 2],
            centre: [0.0; 2],
            zoom: 1.0,
            shake: 0.0,
            offset: [0.0; 2],
            level: None,
        }
    }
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

    pub(super) fn show(&mut self, size: [f32; 2]) {
        self.centre = size.map(|length| length / 2.0);
        self.zoom = self.fitting(size);
        self.level = None;
    }

    pub(super) fn follow(&mut self, targets: &[[f32; 2]], level: [f32; 2], passed: f32) {
        if level[0] <= ONE_SCREEN[0] && level[1] <= ONE_SCREEN[1] {
            self.show(level);
            return;
        }
        let ends = |axis: usize| {
            let values = targets.iter().map(|target| target[axis]);
            values.fold(None, |ends: Option<[f32; 2]>, at| {
                Some(ends.map_or([at; 2], |[low, high]| [low.min(at), high.max(at)]))
            })
        };
        let ends = [0, 1].map(|axis| ends(axis).unwrap_or([self.centre[axis]; 2]));
        // Steps of eight keep 16-pixel art at whole or half pixels.
        let usual = ((self.screen[0] / USUAL_VIEW[0]).max(self.screen[1] / USUAL_VIEW[1]) / 8.0)
            .round()
            .max(1.0)
            * 8.0;
        let [roomy, tight] = [MARGIN, 1.0]
            .map(|margin| self.fitting(ends.map(|[low, high]| high - low + 2.0 * margin)));
        let zoom = usual.min(roomy).min((self.screen[0] / LEAST_ACROSS).floor().max(1.0));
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
            point[axis] * self.zoom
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
    fn it_stops_at_the_edges_of_the_level() {
        let mut camera = Camera::default();
        camera.begin_frame([1280.0, 720.0], 0.0, 0.0);
        camera.follow(&[[1.0, 59.0]], [400.0, 60.0], 0.0);
        assert_eq!(camera.to_world([0.0, 720.0]), [0.0, 60.0]);
    }
}
