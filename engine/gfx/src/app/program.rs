//! What a game maker has put into the program.

use ledgehop_core::Rules;

use crate::view::AnyView;

pub(super) struct Program {
    pub(super) title: &'static str,
    pub(super) games: Vec<Rules>,
    /// What makes the view for each of `games`.
    pub(super) views: Vec<fn() -> Box<dyn AnyView>>,
    /// Where "Play online" goes until the player names another.
    pub(super) server: &'static str,
    pub(super) logo: Option<&'static [u8]>,
    pub(super) sounds: Vec<(&'static str, &'static [u8])>,
}
