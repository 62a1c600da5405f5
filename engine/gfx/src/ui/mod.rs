//! The widgets of the menus, the overlays and games.

mod dialogue;
mod focus;
mod input;
mod meters;
mod panel;
mod row;
mod state;
mod widgets;

pub use dialogue::{Dialogue, DialogueResponse};
pub(crate) use row::WIDTH as ROW_WIDTH;
pub(crate) use state::UiState;
pub use widgets::{Response, Ui};
