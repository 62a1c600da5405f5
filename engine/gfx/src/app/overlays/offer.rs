//! The card that a start with no flags shows: the featured mode, and an invite.

use ledgehop_core::{Command, Session};

use super::shortcut::Shortcut;
use crate::app::program::AppConfig;
use crate::app::titles::titled;
use crate::{Align, Color, Ui};

const BUTTON_WIDTH: f32 = 66.0;
const MARGIN: f32 = 6.0;

#[derive(Clone, Copy)]
pub(in crate::app) struct Offer {
    pub(in crate::app) mode: &'static str,
    pub(in crate::app) can_invite: bool,
}

impl Offer {
    pub(in crate::app) fn show(self, ui: Ui) -> Option<Shortcut> {
        let hud = ui.hud;
        let pitch = BUTTON_WIDTH + 4.0;
        let width = pitch + BUTTON_WIDTH + 2.0 * MARGIN;
        let left = hud.size()[0] - MARGIN - width;
        hud.panel([left, MARGIN, width, 24.0 + ui.button_height()]);
        let heading = hud.reword("Better together");
        hud.text(&heading, [left + width / 2.0, 9.0], Align::Centre, Color::WHITE);

        let area = |offset, width| [left + MARGIN + offset, 24.0, width, ui.button_height()];
        let mode_width = if self.can_invite { BUTTON_WIDTH } else { pitch + BUTTON_WIDTH };
        let label = format!("P  {}", titled(self.mode));
        let plays = ui.colored_button_at(area(0.0, mode_width), &label, Color::GOLD);
        let invites = self.can_invite && ui.button_at(area(pitch, BUTTON_WIDTH), "I  Invite");
        plays.then_some(Shortcut::FeaturedMode).or(invites.then_some(Shortcut::Invite))
    }

    /// Moves the room to the featured mode, with computer players for someone who is alone.
    pub(in crate::app) fn accept(self, session: &mut Session, program: &AppConfig) {
        let status = session.room().status();
        let is_alone = session.room().players().count() == 1;
        let computers = if is_alone { status.max_players.min(4) - 1 } else { status.computers };
        session.command(Command::Mode(self.mode.into()));
        if session.rules().is_some_and(|rules| program.has_computers(&rules)) {
            session.command(Command::Computers(computers));
        }
    }
}
