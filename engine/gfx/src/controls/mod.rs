//! From keys, the mouse, gamepads and fingers to each local player's input.

mod bindings;
mod control;
mod drawing;
mod events;
mod gestures;
mod held;
mod input_devices;
mod pads;
mod scheme;
mod touch;
mod view_input;

pub(crate) use bindings::{Bindings, Mapping};
pub use control::Control;
pub(crate) use drawing::DrawingFingers;
pub(crate) use events::{WindowEvent, WindowEvents, edit};
pub(crate) use held::HeldControls;
pub(crate) use input_devices::InputDevices;
pub(crate) use pads::usual_pad;
pub use scheme::Scheme;
pub(crate) use scheme::{ARROWS, PRESS, actions};
pub(crate) use touch::TouchControls;
pub use view_input::InputEvent;
pub(crate) use view_input::ViewInput;
