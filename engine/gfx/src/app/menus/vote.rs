//! Calling a vote, and answering one.

use ledgehop_core::{Command, Phase, Room};

use super::context::Context;
use super::page::Purpose;
use crate::Color;
use crate::app::titles::labelled;
use crate::draw::one_line;

impl Context<'_, '_> {
    /// A button that calls a vote and returns to the game.
    pub(super) fn propose(&mut self, label: &str, motion: Command) {
        self.order(label, Command::Propose(Box::new(motion)));
    }

    pub(super) fn answer_vote(&mut self, room: &Room) {
        let Some(motion) = &room.status().vote else { return };
        self.list.note(&format!("A vote to {}", one_line(motion)), Color::GOLD);
        self.order("Yes", Command::Vote(true));
        self.order("No", Command::Vote(false));
    }

    fn offer_options(&mut self, room: &Room) {
        let mut wanted = room.status().options.clone();
        if let Some((name, value)) = self.drafts.proposed.clone() {
            wanted.insert(name, value);
        }
        for option in self.open_options(room) {
            let current = option.value_in(&wanted);
            if let Some(value) = self.list.setting(&labelled(option.name()), option, current) {
                self.drafts.proposed = Some((option.name().into(), value));
            }
            if current != room.status().option(option) {
                self.propose(
                    "To set that",
                    Command::Set(option.name().into(), option.word(current)),
                );
            }
        }
    }

    pub(super) fn call_vote(&mut self) -> &'static str {
        let (room, _) = self.whereabouts();
        let status = room.status();
        match status.phase {
            Phase::Free => {}
            Phase::Playing => self.propose("To end the match", Command::End),
            _ => self.propose("To start the match", Command::Start),
        }
        if status.paused {
            self.propose("To resume", Command::Resume);
        }
        self.offer_options(&room);
        self.offer_mode_and_level(Purpose::Vote);
        "Call a vote"
    }
}
