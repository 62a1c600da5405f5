//! The widgets of the menus, the overlays and games.

mod focus;
mod input;
mod panel;
mod row;
mod state;
mod widgets;

pub(crate) use row::WIDTH as ROW_WIDTH;
pub(crate) use state::UiState;
pub use widgets::{Response, Ui};
