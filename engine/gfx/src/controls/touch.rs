//! Controls on a touch screen, made from a game's layout. Places are in screen units.

use std::collections::BTreeMap;

use ledgehop_core::{Axis, Button, Layout};
use macroquad::miniquad::TouchPhase;

use super::events::Finger;
use super::scheme::{ARROWS, Scheme, directions};
use crate::devices::Pad;

/// A left, a top, a width and a height.
type Area = [f32; 4];

/// A stick is at most this many times as high as it is wide, so that up and down are in reach.
const TALLEST_STICK: f32 = 1.4;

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
    pub(crate) area: Area,
}

impl TouchControl {
    /// How far `point` is from its middle, where its edges are 1 away.
    fn lean(&self, point: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| (point[axis] - self.area[axis]) / self.area[axis + 2] * 2.0 - 1.0)
    }

    fn distance(&self, point: [f32; 2]) -> f32 {
        let [across, down] = self.lean(point);
        across.abs().max(down.abs())
    }
}

/// The game's buttons, and the directions of its axes, that no stick works.
fn buttons(layout: &Layout, scheme: &Scheme) -> Vec<Part> {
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
    if buttons.is_empty() && scheme.is_usual {
        buttons.extend(layout.find_button("up").map(Part::Button));
    }
    buttons
}

/// Fills one thumb's area with a stick at the bottom, and with buttons that are as square as they can be.
/// The first button is at the bottom right.
fn fill(
    [left, top, width, mut height]: Area,
    stick: Option<usize>,
    buttons: &[Part],
) -> Vec<TouchControl> {
    let mut controls = Vec::new();
    if let Some(number) = stick {
        let room = if buttons.is_empty() { height } else { 0.55 * height };
        let tall = room.min(TALLEST_STICK * width);
        height -= room;
        let area = [left, top + height + (room - tall) / 2.0, width, tall];
        controls.push(TouchControl { part: Part::Stick(number), area });
    }
    let size =
        |columns: usize| [width / columns as f32, height / buttons.len().div_ceil(columns) as f32];
    let shorter_side = |&columns: &usize| size(columns)[0].min(size(columns)[1]) as u32;
    let columns = (1..=buttons.len()).rev().max_by_key(shorter_side).unwrap_or(1);
    let [wide, tall] = size(columns);
    for (at, &part) in buttons.iter().enumerate() {
        let [column, row] = [at % columns + 1, at / columns + 1].map(|place| place as f32);
        controls.push(TouchControl {
            part,
            area: [left + width - column * wide, top + height - row * tall, wide, tall],
        });
    }
    controls
}

/// The left stick under the left thumb, and the rest under the right. With no left stick, the thumbs
/// share the buttons.
fn arrange(layout: &Layout, scheme: &Scheme, [left, right]: [Area; 2]) -> Vec<TouchControl> {
    let [left_stick, right_stick] =
        [0, 1].map(|number| scheme.uses_stick(number).then_some(number));
    let buttons = buttons(layout, scheme);
    let on_the_right = if left_stick.is_some() { buttons.len() } else { buttons.len().div_ceil(2) };
    let (right_buttons, left_buttons) = buttons.split_at(on_the_right);
    [fill(left, left_stick, left_buttons), fill(right, right_stick, right_buttons)].concat()
}

#[derive(Default)]
pub(crate) struct TouchControls {
    controls: Vec<TouchControl>,
    thumbs: [Area; 2],
    /// The control that each finger holds, and where it is.
    fingers: BTreeMap<u64, (Part, [f32; 2])>,
}

impl TouchControls {
    /// With no areas for the thumbs, there are no controls.
    pub(crate) fn arrange(&mut self, layout: &Layout, scheme: &Scheme, thumbs: Option<[Area; 2]>) {
        let Some(thumbs) = thumbs else { return *self = Self::default() };
        self.controls = arrange(layout, scheme, thumbs);
        self.thumbs = thumbs;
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

    /// A thumb that lands anywhere in its area has hit the nearest control there.
    fn nearest(&self, point: [f32; 2]) -> Option<Part> {
        let holds = |area: &Area, point: [f32; 2]| {
            (0..2).all(|axis| (0.0..area[axis + 2]).contains(&(point[axis] - area[axis])))
        };
        let thumb = self.thumbs.iter().find(|area| holds(area, point))?;
        let own = self
            .controls
            .iter()
            .filter(|it| holds(thumb, [0, 1].map(|axis| it.area[axis] + it.area[axis + 2] / 2.0)));
        own.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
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
    use crate::draw::{ScreenLayout, TouchLayout};

    const SCREENS: [[f32; 2]; 2] = [[360.0, 640.0], [640.0, 360.0]];

    #[test]
    fn each_direction_that_is_on_no_stick_gets_a_button() {
        use crate::Control::*;
        let layout = Layout::default().axis("steer").axis("gas");
        let scheme = Scheme::new().axis("steer", [LeftStickLeft], [LeftStickRight]);
        let controls = arrange(
            &layout,
            &scheme.axis("gas", [], [LeftTrigger]),
            ScreenLayout::new(SCREENS[0], TouchLayout::Playing).thumbs.unwrap(),
        );
        let parts = Vec::from_iter(controls.iter().map(|control| control.part));
        assert_eq!(parts, [Part::Stick(0), Part::Way(Axis(1), 1)]);
    }

    #[test]
    fn every_control_fits_a_finger_and_is_clear_of_the_arena_the_shortcuts_and_the_others() {
        let overlap = |a: Area, b: Area| {
            (0..2).all(|at| (a[at] + a[at + 2]).min(b[at] + b[at + 2]) - a[at].max(b[at]) > 0.01)
        };
        for (buttons, screen) in
            [1, 2, 4, 9].into_iter().flat_map(|count| SCREENS.map(|it| (count, it)))
        {
            let layout =
                (0..buttons).fold(Layout::arrows(), |layout, at| layout.button(&at.to_string()));
            let ScreenLayout { viewport, thumbs, shortcuts, .. } =
                ScreenLayout::new(screen, TouchLayout::Playing);
            let controls = arrange(&layout, &Scheme::usual(&layout), thumbs.unwrap());
            assert_eq!(controls.len(), 1 + buttons);
            let mut taken = Vec::from_iter(shortcuts.unwrap().into_iter().chain([viewport]));
            for TouchControl { area, .. } in controls {
                let is_on_screen =
                    |at: usize| area[at] >= -0.01 && area[at] + area[at + 2] <= screen[at] + 0.01;
                assert!(
                    (0..2).all(|at| is_on_screen(at) && area[at + 2] >= 44.0),
                    "{area:?} on {screen:?}"
                );
                assert!(!taken.iter().any(|&other| overlap(area, other)), "{area:?} on {screen:?}");
                taken.push(area);
            }
        }
    }
}
