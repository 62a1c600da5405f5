//! Where levels are kept: in a folder on a desktop, and in the site's storage on a page.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

#[cfg(target_family = "wasm")]
pub(crate) use browser::{Shelf, download};
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::{Shelf, download};
