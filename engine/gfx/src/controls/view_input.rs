//! The input that is left for a view.

use std::collections::BTreeSet;

use super::control::Control;
use super::events::WindowEvent;

/// Input that the menus, the chat and the game's own controls have not used, for
/// [`View::input`](crate::View::input).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// A control went down. A tap on a touch screen is [`Control::MouseLeft`].
    Pressed(Control),
    /// A control came up, or a menu or the chat took over.
    Released(Control),
    /// The mouse wheel turned. Positive is up.
    Wheel(f32),
}

#[derive(Default)]
pub(crate) struct ViewInput {
    down: BTreeSet<Control>,
    events: Vec<InputEvent>,
}

impl ViewInput {
    pub(crate) fn offer(&mut self, event: WindowEvent, is_bound: impl Fn(Control) -> bool) {
        match (event, event.control()) {
            (_, Some((control, true))) if !is_bound(control) && self.down.insert(control) => {
                self.events.push(InputEvent::Pressed(control));
            }
            (_, Some((control, false))) if self.down.remove(&control) => {
                self.events.push(InputEvent::Released(control));
            }
            (WindowEvent::Wheel(turn), _) => self.events.push(InputEvent::Wheel(turn)),
            (WindowEvent::FocusLost, _) => self.release(),
            _ => {}
        }
    }

    pub(crate) fn release(&mut self) {
        self.events.extend(std::mem::take(&mut self.down).into_iter().map(InputEvent::Released));
    }

    pub(crate) fn take(&mut self) -> Vec<InputEvent> {
        std::mem::take(&mut self.events)
    }
}

#[cfg(test)]
mod tests {
    use macroquad::input::KeyCode;

    use super::*;

    #[test]
    fn a_view_gets_each_unbound_press_once_and_always_its_release() {
        let mut unused = ViewInput::default();
        for key in [KeyCode::A, KeyCode::M, KeyCode::M] {
            unused.offer(WindowEvent::KeyDown(key, false), |control| control == Control::A);
        }
        unused.release();
        unused.offer(WindowEvent::KeyUp(KeyCode::M), |_| false);
        assert_eq!(
            unused.take(),
            [InputEvent::Pressed(Control::M), InputEvent::Released(Control::M)]
        );
    }
}
