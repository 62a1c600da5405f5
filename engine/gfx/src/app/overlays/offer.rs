//! The card that a start with no flags shows: the featured mode, and an invite.

use ledgehop_core::{Command, Session};

use super::shortcut::Shortcut;
use crate::app::program::AppConfig;
use crate::titles::titled;
use crate::{Color, Ui};

const MARGIN: f32 = 6.0;

#[derive(Clone, Copy)]
pub(in crate::app) struct Offer {
    pub(in crate::app) mode: &'static str,
    pub(in crate::app) can_invite: bool,
}

impl Offer {
    pub(super) fn label(self) -> String {
        format!("Play: {}", titled(self.mode))
    }

    pub(in crate::app) fn show(self, ui: Ui) -> Option<Shortcut> {
        let hud = ui.hud;
        let label = format!("P  {}", self.label());
        let mut buttons = vec![(Shortcut::FeaturedMode, label.as_str(), Color::GOLD)];
        buttons.extend(self.can_invite.then_some((Shortcut::Invite, "I  Invite", Color::WHITE)));
        if hud.is_narrow() {
            return ui.button_bar(&buttons);
        }
        let width = buttons.iter().map(|(_, label, _)| ui.button_width(label)).fold(0.0, f32::max);
        let pitch = ui.button_height() + 2.0;
        let left = hud.size()[0] - 2.0 * MARGIN - width;
        hud.panel([
            left - MARGIN,
            MARGIN,
            width + 2.0 * MARGIN,
            pitch * buttons.len() as f32 + 10.0,
        ]);
        let area = |at: u8| [left, 2.0 * MARGIN + pitch * f32::from(at), width, ui.button_height()];
        let pressed = (0..)
            .zip(buttons)
            .filter(|&(at, (_, label, color))| ui.colored_button_at(area(at), label, color));
        pressed.last().map(|(_, (shortcut, ..))| shortcut)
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
