//! Controls on a touch screen, made from a game's layout. Places are in screen units.

use std::collections::BTreeMap;

use ledgehop_core::{Axis, Button, Input, Layout};

use super::events::{Finger, FingerPhase};

const ARROWS: [&str; 4] = ["left", "right", "up", "down"];
const MARGIN: f32 = 22.0;
const STICK_RADIUS: f32 = 54.0;
const BUTTON_RADIUS: f32 = 38.0;
const SMALL_BUTTON_RADIUS: f32 = 24.0;
/// A thumb that lands this many radii from a control has hit it.
const REACH: f32 = 1.6;
/// A stick counts as an arrow beyond this, across and down. Up may be jump, and needs a firm push.
const ARROW_LEAN: [f32; 2] = [0.22, 0.6];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Part {
    /// The first is the arrows and the first two axes, and the second the other two.
    Stick(u8),
    Button(Button),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Control {
    pub(crate) part: Part,
    pub(crate) centre: [f32; 2],
    pub(crate) radius: f32,
}

impl Control {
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
fn arrange(layout: &Layout, [width, height]: [f32; 2]) -> Vec<Control> {
    let is_upright = height > width;
    let floor = height - MARGIN * if is_upright { 2.5 } else { 1.0 };
    let stick = |number, x| Control {
        part: Part::Stick(number),
        centre: [x, floor - STICK_RADIUS],
        radius: STICK_RADIUS,
    };
    let mut controls = Vec::new();
    if !layout.axes.is_empty() || ARROWS.iter().any(|name| layout.find_button(name).is_some()) {
        controls.push(stick(0, MARGIN + STICK_RADIUS));
    }
    let mut buttons_floor = floor - (STICK_RADIUS - BUTTON_RADIUS);
    if layout.axes.len() > 2 {
        controls.push(stick(1, width - MARGIN - STICK_RADIUS));
        buttons_floor = floor - 2.0 * STICK_RADIUS - 8.0;
    }
    let named = (0..).zip(&layout.buttons).filter(|(_, name)| !ARROWS.contains(&name.as_str()));
    let mut buttons = Vec::from_iter(named.map(|(at, _)| Button(at)));
    if buttons.is_empty() {
        buttons.extend(layout.find_button("up"));
    }
    let radius = if buttons.len() > 4 { SMALL_BUTTON_RADIUS } else { BUTTON_RADIUS };
    let pitch = 2.0 * radius + 8.0;
    let columns = ((width / 2.0 - MARGIN + 8.0) / pitch)
        .clamp(1.0, (buttons.len() as f32).sqrt().ceil().max(1.0)) as usize;
    for (at, button) in buttons.into_iter().enumerate() {
        let x = width - MARGIN - radius - (at % columns) as f32 * pitch;
        let y = buttons_floor - radius - (at / columns) as f32 * pitch;
        controls.push(Control { part: Part::Button(button), centre: [x, y], radius });
    }
    controls
}

#[derive(Default)]
pub(crate) struct TouchControls {
    controls: Vec<Control>,
    /// The control that each finger holds, and where it is.
    fingers: BTreeMap<u64, (Part, [f32; 2])>,
}

impl TouchControls {
    pub(crate) fn arrange(&mut self, layout: &Layout, screen: [f32; 2]) {
        self.controls = arrange(layout, screen);
    }

    /// False if the finger is on no control.
    pub(crate) fn take(&mut self, Finger { id, phase, at }: Finger) -> bool {
        let held = self.fingers.remove(&id).map(|(part, _)| part);
        let part = match (phase, held) {
            (FingerPhase::Down, _) => self.nearest(at),
            // A thumb may roll from one button to the next, and keeps a stick wherever it goes.
            (FingerPhase::Moved, Some(Part::Button(_))) => {
                self.nearest(at).filter(|part| matches!(part, Part::Button(_))).or(held)
            }
            (FingerPhase::Moved, _) => held,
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
    pub(crate) fn states(&self) -> impl Iterator<Item = (Control, Option<[f32; 2]>)> {
        self.controls.iter().map(|&control| {
            let finger = self.fingers.values().find(|(part, _)| *part == control.part);
            (control, finger.map(|&(_, at)| control.lean(at).map(|lean| lean.clamp(-1.0, 1.0))))
        })
    }

    /// Adds what is held to `input`.
    pub(crate) fn add_to(&self, mut input: Input, layout: &Layout) -> Input {
        for (control, lean) in self.states() {
            let Some([across, down]) = lean else { continue };
            match control.part {
                Part::Button(button) => input = input.with(button, true),
                Part::Stick(number) => {
                    input = input.with_axis(Axis(2 * number), across);
                    input = input.with_axis(Axis(2 * number + 1), down);
                }
            }
            if control.part != Part::Stick(0) {
                continue;
            }
            // A direction that an axis has taken presses no arrow, as on a gamepad.
            let leans = [-across, across, -down, down];
            for at in (layout.axes.len().min(2) * 2..ARROWS.len())
                .filter(|&at| leans[at] > ARROW_LEAN[at / 2])
            {
                if let Some(button) = layout.find_button(ARROWS[at]) {
                    input = input.with(button, true);
                }
            }
        }
        input
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCREENS: [[f32; 2]; 2] = [[360.0, 640.0], [640.0, 360.0]];

    #[test]
    fn one_thumb_runs_while_the_other_jumps() {
        let layout = Layout::arrows().button("jump");
        for screen in SCREENS {
            let mut touch = TouchControls::default();
            touch.arrange(&layout, screen);
            let [stick, jump] = [0, 1].map(|at| touch.controls[at].centre);
            let mut held_after = |id, phase, at| {
                assert!(touch.take(Finger { id, phase, at }));
                let input = touch.add_to(Input::default(), &layout);
                Vec::from_iter((0..5).filter(|&button| input.held(Button(button))))
            };
            assert_eq!(held_after(1, FingerPhase::Down, [stick[0] + 30.0, stick[1] - 20.0]), [1]);
            assert_eq!(held_after(2, FingerPhase::Down, jump), [1, 4]);
            assert_eq!(held_after(1, FingerPhase::Moved, [0.0, 0.0]), [0, 2, 4]);
            assert_eq!(held_after(1, FingerPhase::Up, stick), [4]);
            assert!(!touch.take(Finger { id: 3, phase: FingerPhase::Down, at: [180.0, 40.0] }));
        }
    }

    #[test]
    fn every_control_of_a_large_layout_is_on_the_screen_and_clear_of_the_others() {
        let sticks = ["x", "y", "aim x", "aim y"].into_iter().fold(Layout::arrows(), Layout::axis);
        for (buttons, screen) in
            [1, 4, 9].into_iter().flat_map(|count| SCREENS.map(|screen| (count, screen)))
        {
            let layout =
                (0..buttons).fold(sticks.clone(), |layout, at| layout.button(&at.to_string()));
            let controls = arrange(&layout, screen);
            assert_eq!(controls.len(), 2 + buttons);
            for (at, Control { centre, radius, .. }) in controls.iter().enumerate() {
                assert!(
                    (0..2).all(|axis| (*radius..=screen[axis] - radius).contains(&centre[axis]))
                );
                let is_clear = |other: &Control| {
                    other.distance(*centre) * other.radius >= other.radius + radius
                };
                assert!(controls[..at].iter().all(is_clear), "{buttons} on {screen:?}");
            }
        }
    }
}
