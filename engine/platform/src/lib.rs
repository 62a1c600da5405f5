//! Time, files, storage, logging and the page: the one place that tells a desktop from a browser.
//!
//! This is one of the engine's inner crates. It is outside the compatibility promise, and may change
//! in any release. Games use it through `ledgehop-net` and `ledgehop-gfx`.

#[cfg(target_family = "wasm")]
pub mod browser;
pub mod development;
mod file_watch;
pub mod files;
mod folder;
pub mod logging;
pub mod page;
mod page_task;
pub mod process;
mod restart_note;
pub mod system;
pub mod time;
mod typing;
mod unsaved;

pub use file_watch::FileWatch;
pub use folder::Folder;
pub use page_task::PageTask;
pub use restart_note::RestartNote;
pub use typing::Typing;
pub use unsaved::UnsavedWork;

/// Whether this program runs in a browser's page.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");
