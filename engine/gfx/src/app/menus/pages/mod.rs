//! The window's own pages.

mod couch;
mod gallery;
mod invite;
mod keys;
mod maps;
mod matches;
mod online;
mod qr;
mod room;
mod rows;
mod settings;
mod start;
mod vote;

use ledgehop_platform::IS_BROWSER;

use super::context::{Context, Page};
use super::navigation::PageId;
use crate::{Color, Ui};

/// A page as it is when it has just been opened.
pub(super) fn create(id: &PageId) -> Box<dyn Page> {
    match id.clone() {
        PageId::Title => from_fn(start::title),
        PageId::Setup(place) => from_fn(move |ui, cx| start::setup(&place, ui, cx)),
        PageId::Join => Box::<start::JoinPage>::default(),
        PageId::Refused(reason) => from_fn(move |ui, cx| start::refused(&reason, ui, cx)),
        PageId::Online => Box::<online::OnlinePage>::default(),
        PageId::NewRoom => from_fn(online::new_room),
        PageId::Pause => from_fn(room::pause),
        PageId::Room => from_fn(room::room),
        PageId::Players => from_fn(room::players),
        PageId::Player(id) => from_fn(move |ui, cx| room::player(id, ui, cx)),
        PageId::Vote => Box::<vote::VotePage>::default(),
        PageId::Invite => Box::<invite::InvitePage>::default(),
        PageId::Settings => Box::<settings::SettingsPage>::default(),
        PageId::Keys => Box::<keys::KeysPage>::default(),
        PageId::Modes(purpose) => from_fn(move |ui, cx| gallery::modes(purpose, ui, cx)),
        PageId::Levels(purpose, mode) => {
            from_fn(move |ui, cx| gallery::levels(purpose, mode, ui, cx))
        }
        PageId::Matches => Box::<matches::MatchesPage>::default(),
        PageId::Couch => from_fn(couch::couch),
        PageId::Guest(place) => Box::new(couch::GuestPage::new(place)),
        // A page has no disk, and saying so leaves this code out of its download.
        PageId::Maps if IS_BROWSER => from_fn(|_, _| ""),
        PageId::Maps => Box::new(maps::MapsPage::open()),
        PageId::Unsaved => from_fn(unsaved),
        PageId::Own(title) => from_fn(move |_, _| title),
    }
}

fn from_fn(show: impl FnMut(Ui, &mut Context) -> &'static str + 'static) -> Box<dyn Page> {
    Box::new(show)
}

fn unsaved(ui: Ui, _: &mut Context) -> &'static str {
    ui.phrase("Something that you have made could not be saved.", Color::WHITE);
    "Quit?"
}
