//! What a key, the mouse, a gamepad or a finger means to a widget.

use macroquad::input::{KeyCode, MouseButton};

use crate::controls::{Control, WindowEvent};
use crate::draw::Hud;

/// Points and distances are in the HUD's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum UiInput {
    Up,
    Down,
    Left,
    Right,
    /// Presses a button, and ends the typing in a field.
    Enter,
    /// Presses a button, and is a letter in a field.
    Space,
    Hover([f32; 2]),
    Click([f32; 2]),
    /// A mouse button other than the left one went down. It presses nothing.
    OtherClick([f32; 2]),
    /// A finger has moved this far down.
    Drag(f32),
    /// Anything else that a text field keeps for itself.
    Typing(WindowEvent),
}

impl UiInput {
    pub(super) fn of(event: WindowEvent, hud: &Hud) -> Option<Self> {
        use WindowEvent::{Cleared, Dragged, KeyDown, Mouse, MouseMoved, Pad, Paste, Typed, Wheel};
        Some(match event {
            KeyDown(KeyCode::Up, _) | Pad(Control::PadUp | Control::LeftStickUp, true) => Self::Up,
            KeyDown(KeyCode::Down | KeyCode::Tab, _)
            | Pad(Control::PadDown | Control::LeftStickDown, true) => Self::Down,
            KeyDown(KeyCode::Left, _) | Pad(Control::PadLeft | Control::LeftStickLeft, true) => {
                Self::Left
            }
            KeyDown(KeyCode::Right, _) | Pad(Control::PadRight | Control::LeftStickRight, true) => {
                Self::Right
            }
            KeyDown(KeyCode::Enter, false) | Pad(Control::PadSouth, true) => Self::Enter,
            KeyDown(KeyCode::Space, false) => Self::Space,
            Wheel(turn) if turn < 0.0 => Self::Down,
            Wheel(_) => Self::Up,
            MouseMoved if !hud.is_touch => Self::Hover(hud.pointed()),
            Mouse(MouseButton::Left, true) => Self::Click(hud.pointed()),
            Mouse(_, true) => Self::OtherClick(hud.pointed()),
            Dragged(distance) => Self::Drag(distance / hud.scale),
            KeyDown(KeyCode::Escape, _) => return None,
            KeyDown(..) | Typed(_) | Paste | Cleared => Self::Typing(event),
            _ => return None,
        })
    }

    pub(super) fn is_press(&self) -> bool {
        matches!(self, Self::Enter | Self::Space | Self::Click(_))
    }
}
