//! Gamepads, through gilrs. On Linux they need the `gamepad` feature.

use crate::devices::input::Pad;

#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod backend {
    use gilrs::Button::{self, *};
    use gilrs::{Axis, EventType, Gilrs};

    use super::Pad;

    /// In the order of [`Pad::buttons`].
    #[rustfmt::skip]
    const BUTTONS: [Button; 16] = [
        South, East, West, North, LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2,
        Select, Start, LeftThumb, RightThumb, DPadUp, DPadDown, DPadLeft, DPadRight,
    ];
    const AXES: [(Axis, f32); 4] = [
        (Axis::LeftStickX, 1.0),
        (Axis::LeftStickY, -1.0),
        (Axis::RightStickX, 1.0),
        (Axis::RightStickY, -1.0),
    ];

    pub(crate) struct Gamepads(Option<Gilrs>);

    impl Gamepads {
        pub(crate) fn new() -> Self {
            Self(Gilrs::new().ok())
        }

        pub(crate) fn poll(&mut self) -> Vec<Pad> {
            let Some(gilrs) = &mut self.0 else { return Default::default() };
            let pressed =
                std::iter::from_fn(|| gilrs.next_event()).filter_map(|event| match event.event {
                    EventType::ButtonPressed(button, _) => Some((event.id, button)),
                    _ => None,
                });
            let pressed = Vec::from_iter(pressed);
            let read = |(id, pad): (_, gilrs::Gamepad)| {
                // A tap that began and ended within one frame still counts.
                let is_down = |button| pad.is_pressed(button) || pressed.contains(&(id, button));
                let pull = |trigger| pad.button_data(trigger).map_or(0.0, |data| data.value());
                Pad {
                    buttons: BUTTONS
                        .iter()
                        .rev()
                        .fold(0, |bits, &it| bits << 1 | u32::from(is_down(it))),
                    axes: AXES.map(|(axis, sign)| pad.value(axis) * sign),
                    triggers: [LeftTrigger2, RightTrigger2].map(pull),
                }
            };
            gilrs.gamepads().map(read).collect()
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

        pub(crate) fn poll(&mut self) -> Vec<super::Pad> {
            Default::default()
        }
    }
}

pub(crate) use backend::Gamepads;
