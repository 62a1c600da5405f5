//! The page around the game. On a desktop there is none, and each of these does nothing.

#[cfg(target_family = "wasm")]
pub use crate::browser::{
    devices::{
        can_fill_screen, can_share, close_keyboard, open_keyboard, poll_keyboard, prefer_touch,
        share, toggle_full_screen, vibrate,
    },
    page::{
        ask_before_leaving, download, host, is_hidden, pick_file, set_icon, set_title, show_room,
        take_file,
    },
};

/// The page's address as a friend would open it. In a frame there is none, since a site such as itch.io
/// redirects whoever opens the frame's own address.
#[cfg(target_family = "wasm")]
pub fn link() -> Option<String> {
    (!crate::browser::page::is_framed()).then(crate::browser::page::link)
}

/// The address of the page itself, which leads to no room in particular.
pub fn site() -> Option<String> {
    Some(link()?.split(['?', '#']).next()?.into())
}

#[cfg(not(target_family = "wasm"))]
mod desktop {
    /// The name or the address of the machine that has served the page.
    pub fn host() -> Option<String> {
        None
    }

    /// Whether the tab is out of sight.
    pub fn is_hidden() -> bool {
        false
    }

    /// The page's address as a friend would open it.
    pub fn link() -> Option<String> {
        None
    }

    /// Has the address bar lead to the room at this link, or with `None` to no room in particular.
    pub fn show_room(_link: Option<&str>) {}

    /// Names the tab.
    pub fn set_title(_text: &str) {}

    /// Gives the tab an image file as its icon.
    pub fn set_icon(_image: &[u8]) {}

    /// Whether the browser has a sheet for [`share`].
    pub fn can_share() -> bool {
        false
    }

    /// Opens the system's sheet for sending a link.
    pub fn share(_link: &str) {}

    /// Whether the page may take the whole screen.
    pub fn can_fill_screen() -> bool {
        false
    }

    /// Takes the whole screen, or gives it back.
    pub fn toggle_full_screen() {}

    /// Makes a phone vibrate.
    pub fn vibrate(_milliseconds: u32) {}

    /// Sets whether the browser asks before it closes or reloads the page.
    pub fn ask_before_leaving(_asks: bool) {}

    /// Asks the player for a file, which [`take_file`] then gives.
    pub fn pick_file() {}

    /// A file that has been picked, dropped on the page or named in its address.
    pub fn take_file() -> Option<Vec<u8>> {
        None
    }

    /// Hands the player a file, as a download.
    pub fn download(_name: &str, _file: &[u8]) {}

    /// Whether a finger is this device's main way of pointing.
    pub fn prefer_touch() -> bool {
        false
    }

    /// Shows a box that holds `text`, to type up to `most` characters in.
    pub fn open_keyboard(_text: &str, _most: usize, _is_secret: bool) {}

    /// Hides the box that [`open_keyboard`] shows.
    pub fn close_keyboard() {}

    /// The next thing that has been typed in the box that [`open_keyboard`] shows, or by an input method.
    pub fn poll_keyboard() -> Option<crate::Typing> {
        None
    }
}

#[cfg(not(target_family = "wasm"))]
pub use desktop::*;
