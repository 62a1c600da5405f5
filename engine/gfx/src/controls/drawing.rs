//! Fingers for a view that takes every control, as an editor does: one is the mouse with its button
//! held, and two pinch to turn its wheel.

use macroquad::input::MouseButton;
use macroquad::miniquad::TouchPhase;

use super::events::{Finger, WindowEvent};
use super::gestures::TAP_SLACK;

/// Fingers that spread by this factor are one notch of the wheel.
const PINCH_STEP: f32 = 1.25;

#[derive(Clone, Copy, Default)]
enum Stroke {
    /// No button is down yet, since a second finger may be about to land.
    #[default]
    Undecided,
    Drawing,
    /// With how far apart the fingers were at the last notch.
    Pinching(f32),
}

#[derive(Default)]
pub(crate) struct DrawingFingers {
    /// The first two that are down. While the stroke is undecided, the first is where it landed.
    fingers: Vec<(u64, [f32; 2])>,
    stroke: Stroke,
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

impl DrawingFingers {
    pub(crate) fn is_down(&self) -> bool {
        !self.fingers.is_empty()
    }

    /// What a mouse would have done. It also moves `pointer`.
    pub(crate) fn read(
        &mut self,
        Finger { id, phase, at }: Finger,
        pointer: &mut [f32; 2],
    ) -> Vec<WindowEvent> {
        let button = |is_down| WindowEvent::Mouse(MouseButton::Left, is_down);
        let known = self.fingers.iter().position(|&(own, _)| own == id);
        match (phase, known, self.stroke, &self.fingers[..]) {
            (TouchPhase::Started, _, _, []) => {
                *self = Self { fingers: vec![(id, at)], stroke: Stroke::Undecided }
            }
            (TouchPhase::Started, None, Stroke::Undecided | Stroke::Pinching(_), &[(_, other)]) => {
                self.fingers.push((id, at));
                self.stroke = Stroke::Pinching(distance(at, other).max(1.0));
            }
            (TouchPhase::Started, ..) | (_, None, ..) => {}
            (TouchPhase::Moved, _, Stroke::Undecided, &[(_, start), ..])
                if distance(at, start) > TAP_SLACK =>
            {
                self.stroke = Stroke::Drawing;
                *pointer = start;
                return vec![button(true)];
            }
            (TouchPhase::Moved, _, Stroke::Undecided, _) => {}
            (TouchPhase::Moved, _, Stroke::Drawing, _) => *pointer = at,
            (TouchPhase::Moved, Some(place), Stroke::Pinching(spread), _) => {
                self.fingers[place].1 = at;
                let &[(_, a), (_, b)] = &self.fingers[..] else { return Vec::new() };
                let notches = (distance(a, b).max(1.0) / spread).log(PINCH_STEP).trunc();
                self.stroke = Stroke::Pinching(spread * PINCH_STEP.powf(notches));
                *pointer = [0, 1].map(|axis| (a[axis] + b[axis]) / 2.0);
                return vec![WindowEvent::Wheel(notches.signum()); notches.abs() as usize];
            }
            (_, Some(place), stroke, _) => {
                self.fingers.remove(place);
                *pointer = at;
                return match stroke {
                    Stroke::Undecided if phase == TouchPhase::Ended => {
                        vec![button(true), button(false)]
                    }
                    Stroke::Drawing => vec![button(false)],
                    _ => Vec::new(),
                };
            }
        }
        Vec::new()
    }
}

#[cfg(test)]
mod tests {
    use TouchPhase::{Ended, Moved, Started};

    use super::*;

    fn events(strokes: &[(u64, TouchPhase, f32)]) -> Vec<WindowEvent> {
        let mut fingers = DrawingFingers::default();
        let read =
            |&(id, phase, x)| fingers.read(Finger { id, phase, at: [x, 0.0] }, &mut [0.0; 2]);
        strokes.iter().flat_map(read).collect()
    }

    #[test]
    fn a_tap_and_a_drag_each_press_and_release_the_button() {
        let click = [true, false].map(|is_down| WindowEvent::Mouse(MouseButton::Left, is_down));
        assert_eq!(events(&[(1, Started, 5.0), (1, Ended, 6.0)]), click);
        assert_eq!(
            events(&[(1, Started, 5.0), (1, Moved, 50.0), (2, Started, 9.0), (1, Ended, 60.0)]),
            click
        );
    }

    #[test]
    fn a_pinch_zooms_and_paints_nothing() {
        let pinch = [
            (1, Started, 0.0),
            (1, Moved, 2.0),
            (2, Started, 100.0),
            (2, Moved, 160.0),
            (2, Moved, 120.0),
        ];
        let lift = [(2, Ended, 120.0), (1, Moved, 90.0), (1, Ended, 90.0)];
        assert_eq!(events(&[&pinch[..], &lift].concat()), [1.0, 1.0, -1.0].map(WindowEvent::Wheel));
    }
}
