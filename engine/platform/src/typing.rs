//! Text that a page has been given by something other than plain keys.

/// What a touch screen's keyboard has done.
#[derive(Debug)]
pub enum Typing {
    /// The field now holds this text.
    Replaced(String),
    /// The player has finished.
    Entered,
}
