//! Controls on a touch screen, made from a game's layout. Places are in screen units.

use std::collections::BTreeMap;

use ledgehop_core::{Axis, Button, Layout};
use macroquad::miniquad::TouchPhase;

use super::events::Finger;
use super::scheme::{ARROWS, Scheme, directions};
use crate::devices::Pad;

const MARGIN: f32 = 22.0;
const STICK_RADIUS: f32 = 54.0;
const BUTTON_RADIUS: f32 = 38.0;
/// Two rows of these fit under the shortcuts, in the smallest area that is kept for thumbs.
const MEDIUM_BUTTON_RADIUS: f32 = 29.0;
const SMALL_BUTTON_RADIUS: f32 = 24.0;
/// A thumb that lands this many radii from a control has hit it.
const REACH: f32 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    /// A stick that stands for a gamepad's left or right stick.
    Stick(usize),
    Button(Button),
    /// One of the two directions of an axis that is on no stick.
    Way(Axis, usize),
}

impl Part {
    /// The name of what it works, unless it is a stick.
    pub(crate) fn action(self, layout: &Layout) -> Option<String> {
        match self {
            Self::Stick(_) => None,
            Self::Button(button) => layout.buttons.get(usize::from(button.0)).cloned(),
            Self::Way(axis, way) => {
                layout.axes.get(usize::from(axis.0)).map(|name| directions(name)[way].clone())
            }
        }
    }

    fn is_pressed_like_a_button(&self) -> bool {
        !matches!(self, Self::Stick(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TouchControl {
    pub(crate) part: Part,
    pub(crate) centre: [f32; 2],
    pub(crate) radius: f32,
}

impl TouchControl {
    /// How far `point` is from its centre, in radii.
    fn lean(&self, point: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (point[axis] - self.centre[axis]) / self.radius)
    }

    fn distance(&self, point: [f32; 2]) -> f32 {
        let [across, down] = self.lean(point);
        across.hypot(down)
    }
}

/// The stick under the left thumb, and the rest from the bottom right corner.
fn arrange(layout: &Layout, scheme: &Scheme, [width, height]: [f32; 2]) -> Vec<TouchControl> {
    let is_upright = height > width;
    let floor = height - MARGIN * if is_upright { 2.5 } else { 1.0 };
    let stick = |number, x| TouchControl {
        part: Part::Stick(number),
        centre: [x, floor - STICK_RADIUS],
        radius: STICK_RADIUS,
    };
    let mut controls = Vec::new();
    if scheme.uses_stick(0) {
        controls.push(stick(0, MARGIN + STICK_RADIUS));
    }
    let mut buttons_floor = floor - (STICK_RADIUS - BUTTON_RADIUS);
    if scheme.uses_stick(1) {
        controls.push(stick(1, width - MARGIN - STICK_RADIUS));
        buttons_floor = floor - 2.0 * STICK_RADIUS - 8.0;
    }
    let is_on_stick = |name: &str| {
        (scheme.is_usual && ARROWS.contains(&name))
            || scheme.defaults(0, name).any(|it| it.stick().is_some())
    };
    let named = (0..).zip(&layout.buttons).filter(|(_, name)| !is_on_stick(name));
    let mut buttons = Vec::from_iter(named.map(|(at, _)| Part::Button(Button(at))));
    for (axis, name) in (0..).map(Axis).zip(&layout.axes) {
        for (way, action) in directions(name).iter().enumerate() {
            if scheme.defaults(0, action).next().is_some() && !is_on_stick(action) {
                buttons.push(Part::Way(axis, way));
            }
        }
    }
    if buttons.is_empty()
        && scheme.is_usual
        && let Some(up) = layout.find_button("up")
    {
        buttons.push(Part::Button(up));
    }
    let radius = match buttons.len() {
        ..=2 => BUTTON_RADIUS,
        3..=4 => MEDIUM_BUTTON_RADIUS,
        _ => SMALL_BUTTON_RADIUS,
    };
    if buttons.len() > 2 && !scheme.uses_stick(1) {
        buttons_floor = floor;
    }
    let pitch = 2.0 * radius + 8.0;
    let beside_stick = width - 2.0 * (MARGIN + STICK_RADIUS);
    let columns =
        (beside_stick / pitch).clamp(1.0, (buttons.len() as f32).sqrt().ceil().max(1.0)) as usize;
    for (at, part) in buttons.into_iter().enumerate() {
        let x = width - MARGIN - radius - (at % columns) as f32 * pitch;
        let y = buttons_floor - radius - (at / columns) as f32 * pitch;
        controls.push(TouchControl { part, centre: [x, y], radius });
    }
    controls
}

#[derive(Default)]
pub(crate) struct TouchControls {
    controls: Vec<TouchControl>,
    /// The control that each finger holds, and where it is.
    fingers: BTreeMap<u64, (Part, [f32; 2])>,
}

impl TouchControls {
    pub(crate) fn arrange(&mut self, layout: &Layout, scheme: &Scheme, screen: [f32; 2]) {
        self.controls = arrange(layout, scheme, screen);
    }

    /// False if the finger is on no control.
    pub(crate) fn take(&mut self, Finger { id, phase, at }: Finger) -> bool {
        let held = self.fingers.remove(&id).map(|(part, _)| part);
        let part = match (phase, held) {
            (TouchPhase::Started, _) => self.nearest(at),
            // A thumb may roll from one button to the next, and keeps a stick wherever it goes.
            (TouchPhase::Moved, Some(part)) if part.is_pressed_like_a_button() => {
                self.nearest(at).filter(Part::is_pressed_like_a_button).or(held)
            }
            (TouchPhase::Moved, _) => held,
            _ => return held.is_some(),
        };
        if let Some(part) = part {
            self.fingers.insert(id, (part, at));
        }
        part.is_some()
    }

    fn nearest(&self, point: [f32; 2]) -> Option<Part> {
        let near = self.controls.iter().filter(|control| control.distance(point) < REACH);
        near.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
            .map(|control| control.part)
    }

    /// Each control, and how far it is pushed across and down if it is held.
    pub(crate) fn states(&self) -> impl Iterator<Item = (TouchControl, Option<[f32; 2]>)> {
        self.controls.iter().map(|&control| {
            let finger = self.fingers.values().find(|(part, _)| *part == control.part);
            (control, finger.map(|&(_, at)| control.lean(at).map(|lean| lean.clamp(-1.0, 1.0))))
        })
    }

    pub(super) fn is_held(&self, part: Part) -> bool {
        self.fingers.values().any(|(held, _)| *held == part)
    }

    /// A gamepad whose sticks lean as these do.
    pub(super) fn sticks(&self) -> Pad {
        let mut pad = Pad::default();
        for (control, lean) in self.states() {
            if let (Part::Stick(number), Some(lean)) = (control.part, lean) {
                pad.axes[2 * number..][..2].copy_from_slice(&lean);
            }
        }
        pad
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCREENS: [[f32; 2]; 2] = [[360.0, 640.0], [640.0, 360.0]];

    #[test]
    fn each_direction_that_is_on_no_stick_gets_a_button() {
        use crate::Control::*;
        let layout = Layout::default().axis("steer").axis("gas");
        let scheme = Scheme::new().axis("steer", [LeftStickLeft], [LeftStickRight]);
        let controls = arrange(&layout, &scheme.axis("gas", [], [LeftTrigger]), SCREENS[0]);
        let parts = Vec::from_iter(controls.iter().map(|control| control.part));
        assert_eq!(parts, [Part::Stick(0), Part::Way(Axis(1), 1)]);
    }

    #[test]
    fn two_buttons_stay_as_low_as_the_stick_and_so_clear_of_the_shortcuts() {
        let layout = Layout::arrows().button("jump").button("dash");
        for screen in SCREENS {
            let controls = arrange(&layout, &Scheme::usual(&layout), screen);
            let heights = Vec::from_iter(controls.iter().map(|control| control.centre[1]));
            assert_eq!(heights, [heights[0]; 3]);
        }
    }

    #[test]
    fn four_buttons_stay_under_the_shortcuts_of_an_upright_phone() {
        let layout =
            ["jump", "dash", "bomb", "rope"].into_iter().fold(Layout::arrows(), Layout::button);
        let controls = arrange(&layout, &Scheme::usual(&layout), SCREENS[0]);
        // The area for thumbs is at least 220 high, and the shortcuts take its first 38.
        let is_clear = |it: &&TouchControl| it.centre[1] - it.radius >= 640.0 - 220.0 + 38.0;
        assert_eq!(controls.iter().filter(is_clear).count(), 5);
    }

    #[test]
    fn every_control_of_a_large_layout_is_on_the_screen_and_clear_of_the_others() {
        let sticks = ["x", "y", "aim x", "aim y"].into_iter().fold(Layout::arrows(), Layout::axis);
        for (buttons, screen) in
            [1, 4, 9].into_iter().flat_map(|count| SCREENS.map(|screen| (count, screen)))
        {
            let layout =
                (0..buttons).fold(sticks.clone(), |layout, at| layout.button(&at.to_string()));
            let controls = arrange(&layout, &Scheme::usual(&layout), screen);
            assert_eq!(controls.len(), 2 + buttons);
            for (at, TouchControl { centre, radius, .. }) in controls.iter().enumerate() {
                assert!(
                    (0..2).all(|axis| (*radius..=screen[axis] - radius).contains(&centre[axis]))
                );
                let is_clear = |other: &TouchControl| {
                    other.distance(*centre) * other.radius >= other.radius + radius
                };
                assert!(controls[..at].iter().all(is_clear), "{buttons} on {screen:?}");
            }
        }
    }
}
