//! The page of recent matches.

use crate::app::menus::context::{Context, Page};
use crate::app::menus::navigation::{Action, Next};
use crate::app::recent::Recording;
use crate::{Color, Ui};

#[derive(Default)]
pub(super) struct MatchesPage {
    recordings: Option<Vec<Recording>>,
}

impl Page for MatchesPage {
    fn show(&mut self, ui: Ui, cx: &mut Context) -> &'static str {
        let recordings = self.recordings.get_or_insert_with(|| cx.recent.list());
        if recordings.is_empty() {
            ui.phrase("Each match that you finish will be here.", Color::MUTED);
        }
        for recording in recordings {
            if !ui.entry(&ui.hud.translate(&recording.title), &ui.hud.translate(&recording.age)) {
                continue;
            }
            match cx.recent.read(recording) {
                Ok(file) => cx.nav.go(Next::Act(Action::Watch(file))),
                Err(error) => cx.nav.set_error(format!("It cannot be read: {error}")),
            }
        }
        "Recent matches"
    }
}
