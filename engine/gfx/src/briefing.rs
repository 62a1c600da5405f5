//! What a view says of a mode before its first round.

use crate::draw::Sprite;

/// The card that teaches a mode; see [`View::briefing`](crate::View::briefing). Its text is in English,
/// and is [translated](crate::Hud::translate).
///
/// ```
/// let briefing = ledgehop_gfx::Briefing::new("Race", "Reach the flag before the others.")
///     .control(&["left", "right"], "Run")
///     .control(&["jump"], "Jump");
/// ```
#[derive(Clone, Debug)]
pub struct Briefing<'a> {
    pub(crate) title: String,
    pub(crate) goal: String,
    pub(crate) picture: Vec<Sprite<'a>>,
    pub(crate) controls: Vec<(&'a [&'a str], &'a str)>,
}

impl<'a> Briefing<'a> {
    /// `goal` says how the mode is won, in a sentence or two. Each title is shown once in a room.
    pub fn new(title: impl Into<String>, goal: impl Into<String>) -> Self {
        Self { title: title.into(), goal: goal.into(), picture: Vec::new(), controls: Vec::new() }
    }

    /// Shows the goal as sprites that stand in a row. They have room to be 32 pixels high.
    #[must_use]
    pub fn picture(mut self, sprites: impl IntoIterator<Item = Sprite<'a>>) -> Self {
        self.picture.extend(sprites);
        self
    }

    /// Shows the keys or the touch buttons for some of the game's `buttons`, beside what they do.
    #[must_use]
    pub fn control(mut self, buttons: &'a [&'a str], action: &'a str) -> Self {
        self.controls.push((buttons, action));
        self
    }
}
