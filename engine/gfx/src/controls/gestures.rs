//! A finger that is on no control, as a mouse: a tap clicks, and a drag scrolls.

use macroquad::input::MouseButton;
use macroquad::miniquad::TouchPhase;

use super::events::{Finger, WindowEvent};

/// A finger that strays further than this, in screen units, is dragging.
pub(super) const TAP_SLACK: f32 = 10.0;

struct Stroke {
    finger: u64,
    start: [f32; 2],
    last: [f32; 2],
    is_drag: bool,
}

/// Follows the finger that came down last.
#[derive(Default)]
pub(crate) struct Gestures(Option<Stroke>);

impl Gestures {
    /// What a mouse at the finger's place would have done.
    pub(crate) fn read(&mut self, Finger { id, phase, at }: Finger) -> Vec<WindowEvent> {
        if phase == TouchPhase::Started {
            self.0 = Some(Stroke { finger: id, start: at, last: at, is_drag: false });
            return vec![WindowEvent::MouseMoved];
        }
        let Some(mut stroke) = self.0.take_if(|stroke| stroke.finger == id) else { return vec![] };
        stroke.is_drag |= (at[0] - stroke.start[0]).hypot(at[1] - stroke.start[1]) > TAP_SLACK;
        let mut events = Vec::new();
        if phase == TouchPhase::Moved {
            events.push(WindowEvent::MouseMoved);
            if stroke.is_drag {
                events.push(WindowEvent::Dragged(at[1] - stroke.last[1]));
                stroke.last = at;
            }
            self.0 = Some(stroke);
            return events;
        }
        // Browsers open a keyboard or a file only for a finger that has lifted.
        if phase == TouchPhase::Ended && !stroke.is_drag {
            events.extend([true, false].map(|down| WindowEvent::Mouse(MouseButton::Left, down)));
        }
        events.push(WindowEvent::PointerGone);
        events
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stroke(points: &[(TouchPhase, f32)]) -> Vec<WindowEvent> {
        let mut gestures = Gestures::default();
        let events = points
            .iter()
            .flat_map(|&(phase, y)| gestures.read(Finger { id: 1, phase, at: [0.0, y] }));
        events
            .filter(|event| matches!(event, WindowEvent::Mouse(_, true) | WindowEvent::Dragged(_)))
            .collect()
    }

    #[test]
    fn a_wobbly_tap_clicks_and_a_drag_never_does() {
        use TouchPhase::{Cancelled, Ended, Moved, Started};
        let click = WindowEvent::Mouse(MouseButton::Left, true);
        assert_eq!(stroke(&[(Started, 0.0), (Moved, 6.0), (Ended, 6.0)]), [click]);
        assert_eq!(stroke(&[(Started, 0.0), (Cancelled, 0.0)]), []);
        assert_eq!(
            stroke(&[(Started, 0.0), (Moved, 30.0), (Moved, 0.0), (Ended, 0.0)]),
            [30.0, -30.0].map(WindowEvent::Dragged)
        );
    }
}
