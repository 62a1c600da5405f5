//! Gamepads, through gilrs. On Linux they need the `gamepad` feature.

use crate::platform::devices::Pad;

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod backend {
    use gilrs::Button::*;
    use gilrs::{Axis, EventType, Gilrs};
    use macroquad::input::KeyCode;

    use super::Pad;

    pub(crate) struct Gamepads(Option<Gilrs>);

    impl Gamepads {
        pub(crate) fn new() -> Self {
            Self(Gilrs::new().ok())
        }

        /// The pads, and the keys that their new presses stand for in a menu.
        pub(crate) fn poll(&mut self) -> (Vec<Pad>, Vec<KeyCode>) {
            let Some(gilrs) = &mut self.0 else { return Default::default() };
            let pressed =
                std::iter::from_fn(|| gilrs.next_event()).filter_map(|event| match event.event {
                    EventType::ButtonPressed(button, _) => Some((event.id, button)),
                    _ => None,
                });
            let pressed = Vec::from_iter(pressed);
            let pads = gilrs.gamepads().map(|(id, pad)| Pad {
                // A tap that began and ended within one frame still counts.
                buttons: [
                    DPadLeft,
                    DPadRight,
                    DPadUp,
                    DPadDown,
                    South,
                    West,
                    East,
                    North,
                    LeftTrigger,
                    RightTrigger,
                ]
                .map(|button| pad.is_pressed(button) || pressed.contains(&(id, button))),
                axes: [
                    (Axis::LeftStickX, 1.0),
                    (Axis::LeftStickY, -1.0),
                    (Axis::RightStickX, 1.0),
                    (Axis::RightStickY, -1.0),
                ]
                .map(|(axis, sign)| pad.value(axis) * sign),
            });
            let keys = pressed.iter().filter_map(|(_, button)| match button {
                DPadLeft => Some(KeyCode::Left),
                DPadRight => Some(KeyCode::Right),
                DPadUp => Some(KeyCode::Up),
                DPadDown => Some(KeyCode::Down),
                South => Some(KeyCode::Enter),
                Start => Some(KeyCode::Escape),
                Select => Some(KeyCode::R),
                _ => None,
            });
            (pads.collect(), keys.collect())
        }
    }
}

#[cfg(not(any(feature = "gamepad", not(target_os = "linux"))))]
mod backend {
    pub(crate) struct Gamepads;

    impl Gamepads {
        pub(crate) fn new() -> Self {
            Self
        }

        pub(crate) fn poll(&mut self) -> (Vec<super::Pad>, Vec<macroquad::input::KeyCode>) {
            Default::default()
        }
    }
}

pub(crate) use backend::Gamepads;
