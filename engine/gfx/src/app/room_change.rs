//! Asking another room for a seat, while the player keeps the one that they have.

use ledgehop_core::Status;
use ledgehop_net::{Client, Error};

use super::destination::Destination;
use super::launch::Launch;
use super::menus::Menus;
use super::window::Window;
use crate::Color;

pub(super) struct RoomChange {
    /// The present room, for the launch to describe again if the player stays.
    pub(super) present: Destination,
    /// `None` once the other room has refused.
    applicant: Option<Client>,
    /// Whether the applicant only looks in, as a spectator, to see that the room would let it.
    is_probe: bool,
    /// How many pages were open. Going back from the last of them calls the change off.
    menu_depth: usize,
}

pub(super) enum ChangeStatus {
    Undecided,
    CalledOff,
    Admitted(Box<Client>),
    /// The room has let the probe in, so it is safe to leave and then to join.
    Reachable,
}

impl RoomChange {
    /// Starts to join the room that `launch` describes.
    ///
    /// A room loads a player's saves as it seats them, and the present room stores them only as they
    /// leave. So with `holds_saves`, the player must never be seated in both.
    pub(super) fn start(
        launch: &mut Launch,
        present: Destination,
        holds_saves: bool,
        menus: &Menus,
        window: &Window,
    ) -> Result<Self, Error> {
        let players = launch.destination.players;
        launch.destination.players = if holds_saves { 0 } else { players };
        let applicant = launch.start(&window.program, &window.preferences.value);
        launch.destination.players = players;
        let menu_depth = menus.depth();
        Ok(Self { present, applicant: Some(applicant?), is_probe: holds_saves, menu_depth })
    }

    /// Call it on every frame. It shows how the change is going, and any refusal, in the menus.
    pub(super) fn update(&mut self, menus: &mut Menus) -> ChangeStatus {
        if menus.depth() < self.menu_depth {
            return ChangeStatus::CalledOff;
        }
        let Some(mut applicant) = self.applicant.take() else { return ChangeStatus::Undecided };
        applicant.update();
        match applicant.status() {
            Status::Closed(reason) => menus.show_refusal_on_top(&reason),
            _ if applicant.session().id().is_none() => {
                menus.show_message(&applicant.explanation().unwrap_or_default(), Color::MUTED);
                self.applicant = Some(applicant);
            }
            _ if self.is_probe => return ChangeStatus::Reachable,
            _ => return ChangeStatus::Admitted(Box::new(applicant)),
        }
        ChangeStatus::Undecided
    }
}
