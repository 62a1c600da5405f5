//! The views of the program's games.

use std::collections::BTreeMap;

use super::program::AppConfig;
use crate::view::AnyView;

/// A view is made when its game is first shown. It is then kept while other games are shown, since
/// it may hold work that is not saved yet.
#[derive(Default)]
pub(super) struct Views {
    made: BTreeMap<&'static str, Box<dyn AnyView>>,
    game: Option<&'static str>,
}

impl Views {
    /// Makes `game` the current one, and says whether that is a change.
    pub(super) fn switch_to(&mut self, game: &'static str) -> bool {
        self.game.replace(game) != Some(game)
    }

    /// The game that was last shown, or else the program's first.
    pub(super) fn game(&self, program: &AppConfig) -> &'static str {
        self.game.unwrap_or(program.games[0].name())
    }

    pub(super) fn is_on_first_game(&self, program: &AppConfig) -> bool {
        self.game(program) == program.games[0].name()
    }

    pub(super) fn current(&mut self, program: &AppConfig) -> (&'static str, &mut dyn AnyView) {
        let game = self.game(program);
        (game, &mut **self.made.entry(game).or_insert_with(program.view_setup(game).make_view))
    }
}
