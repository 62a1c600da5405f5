//! What the window itself does in a room, at a key or at an overlay's button.

use macroquad::input::KeyCode;

use crate::controls::WindowEvent;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::app) enum Shortcut {
    /// Skips or closes the results if they are shown, and otherwise opens the menu.
    Back,
    Chat,
    Scores,
    NetworkGraph,
    Vote(bool),
    Ready,
    NextLevel,
    SaveGif,
    FeaturedMode,
    Invite,
}

impl Shortcut {
    pub(in crate::app) fn of(event: WindowEvent) -> Option<Self> {
        let WindowEvent::KeyDown(key, false) = event else {
            return (event == WindowEvent::Ready).then_some(Self::Ready);
        };
        Some(match key {
            KeyCode::Escape => Self::Back,
            KeyCode::Enter => Self::Chat,
            KeyCode::Tab => Self::Scores,
            KeyCode::F1 | KeyCode::F2 => Self::Vote(key == KeyCode::F1),
            KeyCode::F3 => Self::NetworkGraph,
            KeyCode::R => Self::Ready,
            KeyCode::N => Self::NextLevel,
            KeyCode::M => Self::SaveGif,
            KeyCode::P => Self::FeaturedMode,
            KeyCode::I => Self::Invite,
            _ => return None,
        })
    }
}
