//! The page itself: its address, its clock, its console and its files.

use super::offered;

#[link(wasm_import_module = "ledgehop")]
unsafe extern "C" {
    safe fn page_arguments() -> i32;
    safe fn page_link() -> i32;
    safe fn page_host() -> i32;
    safe fn page_take_file() -> i32;
    fn page_download(name: *const u8, name_length: usize, file: *const u8, length: usize);
    fn page_set_title(text: *const u8, length: usize);
    fn page_set_icon(image: *const u8, length: usize);
    fn page_draw_text(text: *const u8, length: usize, height: u16, width: u16) -> i32;
    fn page_show_room(link: *const u8, length: usize);
    fn page_log(text: *const u8, length: usize);
    fn page_fail(text: *const u8, length: usize);
    /// Seconds on a clock that never runs backward.
    #[link_name = "page_now"]
    pub safe fn now() -> f64;
    /// Whether the page is inside another site's.
    #[link_name = "page_is_framed"]
    pub safe fn is_framed() -> bool;
    /// Whether the tab is out of sight.
    #[link_name = "page_is_hidden"]
    pub safe fn is_hidden() -> bool;

    /// Seconds since 1970.
    #[link_name = "page_unix_time"]
    pub safe fn unix_time() -> f64;
    /// Sets whether the browser asks before it closes or reloads the page.
    #[link_name = "page_ask_before_leaving"]
    pub safe fn ask_before_leaving(asks: bool);
    /// Asks the player for a file, which [`take_file`] then gives.
    #[link_name = "page_pick_file"]
    pub safe fn pick_file();
}

/// The command line that the page's address stands for, without the program's name.
pub fn arguments() -> Vec<String> {
    let joined = offered::text(page_arguments()).unwrap_or_default();
    joined.split_terminator('\0').map(String::from).collect()
}

/// The page's address as a friend would open it: without this player's own choices.
pub fn link() -> String {
    offered::text(page_link()).unwrap_or_default()
}

/// The name or the address of the machine that has served the page.
pub fn host() -> Option<String> {
    offered::text(page_host())
}

/// A file that has been picked, dropped on the page or named in its address.
pub fn take_file() -> Option<Vec<u8>> {
    offered::bytes(page_take_file())
}

/// Has the address bar lead to the room at this link, or with `None` to no room in particular.
pub fn show_room(link: Option<&str>) {
    let link = link.unwrap_or_default();
    // SAFETY: the page only reads the link, during the call.
    unsafe { page_show_room(link.as_ptr(), link.len()) }
}

/// Names the tab.
pub fn set_title(text: &str) {
    // SAFETY: the page only reads the text, during the call.
    unsafe { page_set_title(text.as_ptr(), text.len()) }
}

/// Hands the player a file, as a download.
pub fn download(name: &str, file: &[u8]) {
    // SAFETY: the page copies both during the call.
    unsafe { page_download(name.as_ptr(), name.len(), file.as_ptr(), file.len()) }
}

/// Gives the tab an image file as its icon.
pub fn set_icon(image: &[u8]) {
    // SAFETY: the page copies the file during the call.
    unsafe { page_set_icon(image.as_ptr(), image.len()) }
}

/// A line of white text in the browser's own fonts, squeezed to fit, as RGBA pixels.
pub fn draw_text(text: &str, [width, height]: [u16; 2]) -> Option<Vec<u8>> {
    // SAFETY: the page only reads the text, during the call.
    offered::bytes(unsafe { page_draw_text(text.as_ptr(), text.len(), height, width) })
}

/// Writes a line to the console.
pub fn log(text: &str) {
    // SAFETY: the page only reads the text, during the call.
    unsafe { page_log(text.as_ptr(), text.len()) }
}

/// Shows why the game has stopped, in its place.
pub fn fail(text: &str) {
    // SAFETY: the page only reads the text, during the call.
    unsafe { page_fail(text.as_ptr(), text.len()) }
}
