//! What part of the world is on the screen.

use super::camera_limits::{CameraLimits, CameraZone};
use super::spring::Spring;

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
/// Hints may cover this share of a touch screen's view from the bottom, so it can look that far below a level.
const TOUCH_HINTS_SHARE: f32 = 0.25;
const MOST_PANES: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Camera {
    /// The top left corner and the size of its part of the screen.
    pub(super) corner: [f32; 2],
    pub(super) screen: [f32; 2],
    pub(super) centre: [f32; 2],
    /// Screen units in one tile.
    pub(super) zoom: f32,
    /// It follows its targets sooner than show a level with fewer screen units in a tile than this.
    least_zoom: f32,
    pub(super) shake: f32,
    offset: [f32; 2],
    /// The size of the level that it last followed in. In another it starts afresh.
    level: Option<[f32; 2]>,
    /// The zone or the bounds that it last followed in.
    zone: Option<CameraZone>,
    /// What is left of a change of zone: tiles across, tiles down, and the logarithm of the zoom.
    transition: [Spring; 3],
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
            least_zoom: 0.0,
            shake: 0.0,
            offset: [0.0; 2],
            level: None,
            zone: None,
            transition: Default::default(),
            panes: Vec::new(),
        }
    }
}

impl Camera {
    fn is_one_screen(&self, level: [f32; 2]) -> bool {
        level[0] <= ONE_SCREEN[0]
            && level[1] <= ONE_SCREEN[1]
            && self.fitting(level) >= self.least_zoom
    }

    /// Gives it a left, top, width and height on the screen, and the least zoom that can be played at.
    pub(crate) fn place(&mut self, [left, top, width, height]: [f32; 4], least_zoom: f32) {
        self.corner = [left, top];
        self.screen = [width.max(1.0), height.max(1.0)];
        self.least_zoom = least_zoom;
    }

    pub(crate) fn begin_frame(&mut self, time: f64, passed: f32) {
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
        let most = self.fitting(LEAST_VIEW).max(self.least_zoom);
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

    /// As `follow`, but gives each target a pane when they are too far apart for one picture.
    pub(super) fn follow_apart(
        &mut self,
        targets: &[[f32; 2]],
        level: [f32; 2],
        limits: &CameraLimits,
        passed: f32,
    ) {
        self.follow(targets, level, limits, passed);
        let share = SPLIT_SHARES[usize::from(!self.panes.is_empty())];
        let closest = self.usual_zoom().min(self.wanted_zoom());
        let are_apart = self.zoom_around(self.ends(targets), MARGIN) < share * closest;
        if !are_apart || self.is_one_screen(level) || targets.len() > MOST_PANES {
            self.panes.clear();
            return;
        }
        let [width, height] = self.screen;
        let [columns, rows] = match targets.len() {
            count @ ..=4 if height > width => [1, count],
            2 if width > 2.5 * height => [2, 1],
            count => [count.div_ceil(2), 2],
        };
        let size = [(width / columns as f32).floor(), (height / rows as f32).floor()];
        self.panes.resize_with(targets.len(), Self::default);
        for (at, (pane, &target)) in self.panes.iter_mut().zip(targets).enumerate() {
            let place = [at % columns, at / columns];
            pane.corner = [0, 1].map(|axis| self.corner[axis] + place[axis] as f32 * size[axis]);
            pane.screen = size.map(|length| length.max(1.0));
            pane.offset = self.offset;
            pane.follow(&[target], level, limits, passed);
        }
    }

    pub(super) fn show(&mut self, size: [f32; 2]) {
        self.centre = size.map(|length| length / 2.0);
        self.zoom = self.fitting(size);
        self.level = None;
    }

    /// Keeps `targets` in view, within `limits` or else a level of this size.
    pub(super) fn follow(
        &mut self,
        targets: &[[f32; 2]],
        level: [f32; 2],
        limits: &CameraLimits,
        passed: f32,
    ) {
        let ends = self.ends(targets);
        let zone = limits.zone_for(targets);
        let has_zone_changed = std::mem::replace(&mut self.zone, zone) != zone;
        // Targets that are far off the screen have been teleported, so the camera cuts to them.
        let is_cut = self.level != Some(level) || has_zone_changed && !self.is_near(ends);
        let (shown_centre, shown_zoom) = (self.centre, self.zoom);
        // The camera follows as if no change of zone were under way, and the change is added after.
        let [across, down, zoom] = self.transition.map(|spring| spring.offset);
        self.centre = [shown_centre[0] - across, shown_centre[1] - down];
        self.zoom /= zoom.exp();
        match zone {
            None if self.is_one_screen(level) => self.show_one_screen(level),
            _ => self.track(ends, level, (!is_cut && !has_zone_changed).then_some(passed)),
        }
        self.level = Some(level);
        if is_cut {
            self.transition = Default::default();
        } else if has_zone_changed {
            self.transition[0].offset = shown_centre[0] - self.centre[0];
            self.transition[1].offset = shown_centre[1] - self.centre[1];
            self.transition[2].offset = (shown_zoom / self.zoom).ln();
        }
        self.add_transition(ends, passed);
    }

    /// Whether everything between `ends` is on the screen, or within the margin around it.
    fn is_near(&self, ends: [[f32; 2]; 2]) -> bool {
        (0..2).all(|axis| {
            let reach = self.screen[axis] / self.zoom / 2.0 + MARGIN;
            ends[axis].iter().all(|end| (end - self.centre[axis]).abs() < reach)
        })
    }

    fn show_one_screen(&mut self, level: [f32; 2]) {
        self.show(level);
        // Less than a tile to spare goes to the sky, and leaves no strip under the ground.
        let spare = self.screen[1] / self.zoom - level[1];
        if spare < 1.0 {
            self.centre[1] -= spare / 2.0;
        }
    }

    /// The zoom for targets that are close together.
    fn wanted_zoom(&self) -> f32 {
        self.zone.and_then(|zone| zone.view).map_or(self.usual_zoom(), |view| self.fitting(view))
    }

    /// The zoom that shows everything between `ends` with `margin` around it, or else the whole zone.
    fn zoom_around(&self, ends: [[f32; 2]; 2], margin: f32) -> f32 {
        let around = self.fitting(ends.map(|[low, high]| high - low + 2.0 * margin));
        self.zone.map_or(around, |zone| around.max(self.fitting(zone.size())))
    }

    /// Moves toward the targets between `ends` for the time that has `passed`, or with `None` at once.
    fn track(&mut self, ends: [[f32; 2]; 2], level: [f32; 2], passed: Option<f32>) {
        let [roomy, tight] = [MARGIN, 1.0].map(|margin| self.zoom_around(ends, margin));
        let zoom = self.wanted_zoom().min(roomy);
        let ease = |from: f32, to: f32, lag_s: f32| {
            passed.map_or(to, |passed| to + (from - to) * (-passed / lag_s).exp())
        };
        self.zoom = if (self.zoom - zoom).abs() < 0.05 {
            zoom
        } else {
            ease(self.zoom, zoom, 0.25).min(tight)
        };
        let below = if self.least_zoom > 0.0 {
            TOUCH_HINTS_SHARE * self.screen[1] / self.zoom
        } else {
            0.0
        };
        let bounds = self.zone.map_or([0.0, 0.0, level[0], level[1] + below], |zone| zone.area);
        for axis in [0, 1] {
            let [low, high] = ends[axis];
            let [start, length] = [bounds[axis], bounds[axis + 2]];
            let half = self.screen[axis] / self.zoom / 2.0;
            let eased = ease(self.centre[axis], (low + high) / 2.0, LAG_S[axis]);
            // However it lags, nobody leaves the screen.
            let in_view = eased.max(high + 1.0 - half).min(low - 1.0 + half);
            self.centre[axis] = match length - half {
                far if far >= half => in_view.clamp(start + half, start + far),
                // A low level sits on the bottom of the screen, with its sky above.
                far if axis == 1 && self.zone.is_none() => far,
                _ => start + length / 2.0,
            };
        }
    }

    /// Moves the camera back toward where it was in the last zone, by what is left of the change.
    fn add_transition(&mut self, ends: [[f32; 2]; 2], passed: f32) {
        self.transition.iter_mut().for_each(|spring| spring.advance(passed));
        self.zoom *= self.transition[2].offset.exp();
        for axis in [0, 1] {
            let [low, high] = ends[axis].map(|end| end - self.centre[axis]);
            let half = self.screen[axis] / self.zoom / 2.0;
            // The change is hurried along by a target that would otherwise leave the screen.
            let offset = &mut self.transition[axis].offset;
            *offset = offset.max((high - half).min(0.0)).min((low + half).max(0.0));
            self.centre[axis] += *offset;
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
            camera.place([0.0, 0.0, 1280.0, 720.0], 0.0);
            camera.begin_frame(0.0, 1.0 / 60.0);
            camera.follow(&targets, [400.0, 60.0], &CameraLimits::default(), 1.0 / 60.0);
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
            camera.place([0.0, 0.0, screen[0], screen[1]], 0.0);
            camera.begin_frame(0.0, 0.0);
            camera.follow(&[[200.0, 50.0]], [400.0, 100.0], &CameraLimits::default(), 0.0);
            let [across, down] = screen.map(|length| length / camera.zoom);
            assert!(across >= 32.0 && down >= 18.0 && (across < 40.0 || down < 22.5), "{screen:?}");
        }
    }

    #[test]
    fn the_screen_splits_when_players_part_and_joins_when_they_meet() {
        let mut camera = Camera::default();
        let panes = [10.0, 34.0, 100.0, 34.0, 10.0].map(|apart| {
            let targets = [[200.0, 50.0], [200.0 + apart, 50.0]];
            camera.place([0.0, 0.0, 1280.0, 720.0], 0.0);
            camera.begin_frame(0.0, 1.0);
            camera.follow_apart(&targets, [400.0, 100.0], &CameraLimits::default(), 1.0);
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
    fn a_phone_follows_its_player_in_an_arena_that_a_window_shows_whole() {
        let zooms = [[1280.0, 720.0], [360.0, 410.0]].map(|[width, height]| {
            let mut camera = Camera::default();
            camera.place([0.0, 0.0, width, height], 20.0);
            camera.begin_frame(0.0, 0.0);
            camera.follow(&[[38.0, 20.0]], [40.0, 22.5], &CameraLimits::default(), 0.0);
            assert!((0.0..width).contains(&camera.to_screen([38.0, 20.0])[0]));
            camera.zoom
        });
        assert_eq!(zooms, [32.0, 20.0]);
    }

    #[test]
    fn a_very_wide_screen_splits_side_by_side() {
        let mut camera = Camera::default();
        camera.place([0.0, 0.0, 2560.0, 720.0], 0.0);
        camera.begin_frame(0.0, 1.0);
        camera.follow_apart(
            &[[100.0, 50.0], [300.0, 50.0]],
            [400.0, 100.0],
            &CameraLimits::default(),
            1.0,
        );
        assert_eq!(Vec::from_iter(camera.panes.iter().map(|it| it.screen)), [[1280.0, 720.0]; 2]);
    }

    #[test]
    fn it_stops_at_the_edges_of_the_level() {
        let mut camera = Camera::default();
        camera.place([0.0, 0.0, 1280.0, 720.0], 0.0);
        camera.begin_frame(0.0, 0.0);
        camera.follow(&[[1.0, 59.0]], [400.0, 60.0], &CameraLimits::default(), 0.0);
        assert_eq!(camera.to_world([0.0, 720.0]), [0.0, 60.0]);
    }

    const LEVEL: [f32; 2] = [400.0, 100.0];
    const ROOMS: [CameraZone; 3] = [
        CameraZone::new([100.0, 40.0, 60.0, 30.0]),
        CameraZone::new([160.0, 40.0, 64.0, 36.0]).shown_whole(),
        CameraZone::new([104.0, 44.0, 16.0, 9.0]).shown_whole(),
    ];

    fn rooms() -> CameraLimits {
        CameraLimits { bounds: None, zones: ROOMS.into() }
    }

    /// Runs frames at 60 a second, and gives the left, top, right and bottom of what is then shown.
    fn run(
        camera: &mut Camera,
        frames: u32,
        targets: &[[f32; 2]],
        limits: &CameraLimits,
    ) -> [f32; 4] {
        for _ in 0..frames {
            camera.place([0.0, 0.0, 1280.0, 720.0], 0.0);
            camera.begin_frame(0.0, 1.0 / 60.0);
            camera.follow_apart(targets, LEVEL, limits, 1.0 / 60.0);
        }
        let [[left, top], [right, bottom]] =
            [[0.0; 2], [1280.0, 720.0]].map(|it| camera.to_world(it));
        [left, top, right, bottom]
    }

    #[test]
    fn it_stays_within_bounds_even_when_its_target_does_not() {
        let limits = CameraLimits { bounds: Some([-50.0, 20.0, 100.0, 40.0]), zones: Vec::new() };
        let mut camera = Camera::default();
        assert_eq!(run(&mut camera, 1, &[[-49.0, 21.0]], &limits), [-50.0, 20.0, -18.0, 38.0]);
        assert_eq!(run(&mut camera, 60, &[[90.0, 90.0]], &limits), [18.0, 42.0, 50.0, 60.0]);
    }

    #[test]
    fn walking_into_a_zone_changes_the_bounds_and_the_zoom_smoothly() {
        let mut camera = Camera::default();
        let mut before = run(&mut camera, 1, &[[159.0, 69.0]], &rooms());
        assert_eq!(before, [128.0, 52.0, 160.0, 70.0]);
        for frame in 0..120 {
            let x = 159.0 + frame as f32 * 0.2;
            let shown = run(&mut camera, 1, &[[x, 69.0]], &rooms());
            assert!((0..4).all(|side| (shown[side] - before[side]).abs() < 4.5), "frame {frame}");
            assert!(shown[0] <= x && x <= shown[2] + 0.05, "frame {frame}");
            before = shown;
        }
        assert_eq!(before, [160.0, 40.0, 224.0, 76.0]);
    }

    #[test]
    fn the_smallest_zone_wins_and_a_spectator_who_changes_player_cuts_to_theirs() {
        let mut camera = Camera::default();
        assert_eq!(run(&mut camera, 1, &[[110.0, 50.0]], &rooms()), [104.0, 44.0, 120.0, 53.0]);
        assert_eq!(run(&mut camera, 1, &[[200.0, 50.0]], &rooms()), [160.0, 40.0, 224.0, 76.0]);
    }

    #[test]
    fn each_pane_has_its_players_zone_and_a_zone_that_is_shown_whole_never_splits() {
        let mut camera = Camera::default();
        run(&mut camera, 1, &[[110.0, 50.0], [200.0, 50.0]], &rooms());
        let panes = Vec::from_iter(camera.panes.iter().map(|pane| (pane.centre, pane.zoom)));
        assert_eq!(panes, [([112.0, 48.5], 40.0), ([192.0, 58.0], 10.0)]);
        let shown = run(&mut camera, 120, &[[161.0, 41.0], [223.0, 75.0]], &rooms());
        assert_eq!((shown, camera.panes.len()), ([160.0, 40.0, 224.0, 76.0], 0));
    }

    #[test]
    fn bounds_that_move_on_every_frame_carry_the_camera_along() {
        let mut camera = Camera::default();
        for frame in 0..=200 {
            let bounds = Some([frame as f32 * 0.1, 0.0, 32.0, 18.0]);
            run(&mut camera, 1, &[[25.0, 9.0]], &CameraLimits { bounds, zones: Vec::new() });
        }
        assert!((34.0..=36.0).contains(&camera.centre[0]), "{:?}", camera.centre);
    }

    #[test]
    fn bounds_and_zones_that_make_no_sense_are_ignored() {
        let shown = |limits| run(&mut Camera::default(), 2, &[[110.0, 50.0]], &limits);
        for bad in [0.0, -5.0, f32::NAN, f32::INFINITY] {
            let area = [100.0, 40.0, bad, 30.0];
            let zones = vec![CameraZone::new(area), ROOMS[0].showing([bad, 9.0])];
            assert_eq!(
                shown(CameraLimits { bounds: Some(area), zones }),
                shown(CameraLimits::default())
            );
        }
    }
}
