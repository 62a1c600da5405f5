//! How the screen is shared between the game and the thumbs, and how large text is on it. Lengths are
//! in screen units, which in a browser are CSS pixels.

use serde::{Deserialize, Serialize};

/// A left, a top, a width and a height.
type Area = [f32; 4];

/// The least width and height of anything that a finger presses.
pub(crate) const FINGER: f32 = 44.0;
/// A responsive HUD is never smaller than this either way, in its own pixels.
const LEAST_SIDE: f32 = 200.0;
/// Any other is at least this large, or on a phone this wide.
const USUAL_SIZE: [f32; 2] = [480.0, 270.0];
const PHONE_WIDTH: f32 = 360.0;
/// A screen whose shorter side is under this is a phone's.
const PHONE_SIDE: f32 = 500.0;
const GAP: f32 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum TextSize {
    Small,
    #[default]
    Normal,
    Large,
}

/// What a touch screen has beside the game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum TouchLayout {
    #[default]
    Nothing,
    /// The buttons for the menu, the chat and the scores.
    Shortcuts,
    /// Those, and an area for each thumb.
    Playing,
    /// Thumbs have most of the screen, since the game is on another.
    Controller,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ScreenLayout {
    pub(crate) screen: [f32; 2],
    /// Where the game and its HUD are drawn.
    pub(crate) viewport: Area,
    /// For the left thumb and for the right one.
    pub(crate) thumbs: Option<[Area; 2]>,
    pub(crate) shortcuts: Option<[Area; 3]>,
    touch: TouchLayout,
}

impl ScreenLayout {
    pub(crate) fn new(screen @ [width, height]: [f32; 2], touch: TouchLayout) -> Self {
        let halves =
            |top: f32| Some([0.0, width / 2.0].map(|left| [left, top, width / 2.0, height - top]));
        let row = |top: f32| {
            Some([0.0, 1.0, 2.0].map(|at| [at * width / 3.0, top + GAP, width / 3.0, FINGER]))
        };
        let pitch = FINGER + GAP;
        let side = (width * 0.19).clamp(116.0, 190.0).min(width / 4.0).round();
        let button = |left: f32, place: f32| [left, place * pitch, side, FINGER];
        let (viewport, thumbs, shortcuts) = match (touch, height > width) {
            (TouchLayout::Nothing, _) => ([0.0, 0.0, width, height], None, None),
            (TouchLayout::Shortcuts, true) => {
                ([0.0, 0.0, width, height - pitch], None, row(height - pitch))
            }
            (TouchLayout::Shortcuts, false) => (
                [side, 0.0, width - side, height],
                None,
                Some([0.0, 1.0, 2.0].map(|at| button(0.0, at))),
            ),
            (TouchLayout::Playing, true) => {
                let top = (height - (height * 0.36).clamp(230.0, 340.0).min(height / 2.0)).round();
                ([0.0, 0.0, width, top], halves(top + pitch + GAP), row(top))
            }
            (TouchLayout::Playing, false) => {
                let right = width - side;
                let thumbs =
                    [0.0, right].map(|left| [left, 2.0 * pitch, side, height - 2.0 * pitch]);
                let shortcuts = [button(0.0, 0.0), button(right, 0.0), button(right, 1.0)];
                ([side, 0.0, right - side, height], Some(thumbs), Some(shortcuts))
            }
            (TouchLayout::Controller, is_upright) => {
                let top = if is_upright { (height * 0.45).round() } else { 1.5 * FINGER };
                ([0.0, 0.0, width, top], halves(top), None)
            }
        };
        Self { screen, viewport, thumbs, shortcuts, touch }
    }

    /// The screen units in one of the HUD's pixels. `density` is the real pixels in a screen unit.
    pub(crate) fn scale(
        &self,
        size: TextSize,
        is_responsive: bool,
        is_touch: bool,
        density: f32,
    ) -> f32 {
        // A controller's HUD is only a strip, which says nothing of how large text can be.
        let [width, height] = match self.touch {
            TouchLayout::Controller => self.screen,
            _ => [self.viewport[2], self.viewport[3]],
        };
        let [short, long] =
            [self.screen[0].min(self.screen[1]), self.screen[0].max(self.screen[1])];
        let whole = |scale: f32| (scale * density).floor().max(1.0);
        // A phone's pixels are too small to see that these are uneven, and whole steps too coarse.
        let quarters = |scale: f32| ((scale * density * 4.0).floor() / 4.0).max(1.0);
        let usual = whole((long / USUAL_SIZE[0]).min(short / USUAL_SIZE[1]));
        let wanted = match (size, short < PHONE_SIDE) {
            (TextSize::Small, true) => quarters(short / PHONE_WIDTH).min(usual),
            (TextSize::Normal, true) if is_touch => quarters(short / 240.0),
            (TextSize::Large, true) => quarters(short / LEAST_SIDE),
            (TextSize::Small, _) => whole(0.75 * usual / density),
            (TextSize::Normal, _) => usual,
            (TextSize::Large, _) => whole(short / LEAST_SIDE),
        };
        let largest = if is_responsive || size == TextSize::Large {
            quarters(width.min(height) / LEAST_SIDE)
        } else {
            let least_width = if width < USUAL_SIZE[0] { PHONE_WIDTH } else { USUAL_SIZE[0] };
            whole((width / least_width).min(height / USUAL_SIZE[1]))
        };
        wanted.min(largest) / density
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PHONES: [[f32; 2]; 6] = [
        [360.0, 640.0],
        [640.0, 360.0],
        [390.0, 844.0],
        [844.0, 390.0],
        [320.0, 568.0],
        [568.0, 320.0],
    ];

    fn overlap(a: Area, b: Area) -> bool {
        (0..2).all(|axis| {
            a[axis] < b[axis] + b[axis + 2] - 0.01 && b[axis] < a[axis] + a[axis + 2] - 0.01
        })
    }

    #[test]
    fn controls_never_cover_the_game_or_each_other_and_each_fits_a_finger() {
        for screen in PHONES {
            for touch in [TouchLayout::Shortcuts, TouchLayout::Playing, TouchLayout::Controller] {
                let ScreenLayout { viewport, thumbs, shortcuts, .. } =
                    ScreenLayout::new(screen, touch);
                let controls = thumbs.into_iter().flatten().chain(shortcuts.into_iter().flatten());
                let areas = Vec::from_iter(controls.chain([viewport]));
                for (at, &area) in areas.iter().enumerate() {
                    assert!(area[2].min(area[3]) >= FINGER, "{screen:?} {area:?}");
                    assert!(
                        areas[..at].iter().all(|&other| !overlap(area, other)),
                        "{screen:?} {area:?}"
                    );
                }
            }
        }
    }

    #[test]
    fn capitals_are_over_9_pixels_tall_on_a_phone_and_each_size_is_larger_than_the_last() {
        for (screen, is_touch, density) in
            [(PHONES[0], true, 2.0), (PHONES[1], true, 3.0), ([1920.0, 1080.0], false, 1.0)]
        {
            let layout = ScreenLayout::new(
                screen,
                if is_touch { TouchLayout::Playing } else { TouchLayout::Nothing },
            );
            let [small, normal, large] = [TextSize::Small, TextSize::Normal, TextSize::Large]
                .map(|size| layout.scale(size, true, is_touch, density));
            assert!(
                small < normal && normal < large && 7.0 * normal > 9.0,
                "{small} {normal} {large}"
            );
            assert!(layout.viewport[2].min(layout.viewport[3]) / large >= LEAST_SIDE);
        }
    }

    #[test]
    fn a_hud_that_is_not_responsive_keeps_its_usual_size() {
        for screen in [[360.0, 640.0], [844.0, 390.0]] {
            let layout = ScreenLayout::new(screen, TouchLayout::Playing);
            assert!(
                layout.viewport[2] / layout.scale(TextSize::Normal, false, true, 3.0)
                    >= PHONE_WIDTH
            );
        }
    }
}
