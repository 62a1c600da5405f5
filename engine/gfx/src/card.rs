//! What the menus show of a mode or a level.

/// A picture and a line about a mode or a level, or about a game that has only one mode.
#[derive(Clone, Copy, Debug)]
pub struct Card {
    pub(crate) name: &'static str,
    pub(crate) line: &'static str,
    pub(crate) picture: &'static [u8],
}

impl Card {
    /// `name` is the mode's, the level's or the game's, as flags spell it. `line` has room for about
    /// 36 characters, and `picture` is an image file in the proportion 16 to 9.
    pub const fn new(name: &'static str, line: &'static str, picture: &'static [u8]) -> Self {
        Self { name, line, picture }
    }
}
