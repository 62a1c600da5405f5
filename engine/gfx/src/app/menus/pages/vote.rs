//! The page that calls a vote.

use ledgehop_core::{Command, Phase, Room};

use super::gallery::mode_and_level;
use super::rows::{open_options, setting, vote_button};
use crate::Ui;
use crate::app::menus::context::{Context, Page};
use crate::app::menus::navigation::Purpose;

#[derive(Default)]
pub(super) struct VotePage {
    /// The option that the vote would be on, and its new value.
    proposed: Option<(String, String)>,
}

impl VotePage {
    fn options(&mut self, room: &Room, ui: Ui, cx: &mut Context) {
        let mut wanted = room.status().options.clone();
        wanted.extend(self.proposed.clone());
        for option in open_options(room, cx.room.rules()) {
            let current = option.value_in(&wanted);
            if let Some(value) = setting(ui, option, "", current) {
                self.proposed = Some((option.name().into(), value));
            }
            if current != room.status().option(option) {
                let motion = Command::Set(option.name().into(), option.word(current));
                vote_button(ui, cx, "To set that", motion);
            }
        }
    }
}

impl Page for VotePage {
    fn show(&mut self, ui: Ui, cx: &mut Context) -> &'static str {
        let room = cx.room.snapshot();
        match room.status().phase {
            Phase::Free => {}
            Phase::Playing => vote_button(ui, cx, "To end the match", Command::End),
            _ => vote_button(ui, cx, "To start the match", Command::Start),
        }
        if room.status().paused {
            vote_button(ui, cx, "To resume", Command::Resume);
        }
        self.options(&room, ui, cx);
        mode_and_level(Purpose::Vote, ui, cx);
        "Call a vote"
    }
}
