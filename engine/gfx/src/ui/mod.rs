//! The widgets of the menus, the overlays and games.

mod dialogue;
mod focus;
mod input;
mod meters;
mod panel;
mod results_areas;
mod row;
mod state;
mod widgets;

pub use dialogue::{Dialogue, DialogueResponse};
pub(crate) use results_areas::{MOST_TABLE_ROWS, TABLE_ROW, results_areas};
pub(crate) use row::width as row_width;
pub(crate) use state::UiState;
pub use widgets::{Response, Ui};
