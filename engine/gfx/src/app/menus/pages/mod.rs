//! The window's own pages.

mod consent;
mod couch;
mod gallery;
mod invite;
mod join_field;
mod keys;
mod maps;
mod matches;
mod online;
mod phones;
mod refused;
mod room;
mod rows;
mod settings;
mod start;
mod vote;

use ledgehop_platform::IS_BROWSER;

use super::context::{Context, Page};
use super::navigation::PageId;
use crate::app::destination::Place;
use crate::{Color, Screen, Ui};

/// A page as it is when it has just been opened.
pub(super) fn create(id: PageId) -> Box<dyn Page> {
    use PageId::{Consent, Guest, Levels, Modes, Plain, Player, Refused};
    match id {
        Plain(Screen::Title) => from_fn(start::title),
        Plain(Screen::Offline) => from_fn(|ui, cx| start::setup(&Place::Offline, ui, cx)),
        Plain(Screen::Host) if IS_BROWSER => {
            from_fn(|ui, cx| start::setup(&Place::ThisMachine, ui, cx))
        }
        Plain(Screen::Host) => from_fn(|ui, cx| start::setup(&Place::HostOnLan, ui, cx)),
        Plain(Screen::Join) => Box::<start::JoinPage>::default(),
        Plain(Screen::Online) => Box::<online::OnlinePage>::default(),
        Plain(Screen::NewRoom) => from_fn(online::new_room),
        Plain(Screen::Pause) => from_fn(room::pause),
        Plain(Screen::Room) => from_fn(room::room),
        Plain(Screen::Players) => from_fn(room::players),
        Plain(Screen::Vote) => Box::<vote::VotePage>::default(),
        Plain(Screen::Invite) => Box::<invite::InvitePage>::default(),
        Plain(Screen::Phones) => from_fn(phones::phones),
        Plain(Screen::Settings) => Box::<settings::SettingsPage>::default(),
        Plain(Screen::Keys) => Box::<keys::KeysPage>::default(),
        Plain(Screen::Matches) => Box::<matches::MatchesPage>::default(),
        Plain(Screen::Couch) => from_fn(couch::couch),
        // A browser has no disk, and saying so leaves this code out of its download.
        Plain(Screen::Maps) if !IS_BROWSER => Box::new(maps::MapsPage::open()),
        Plain(Screen::Unsaved) => from_fn(unsaved),
        Plain(Screen::Own(title)) => from_fn(move |_, _| title),
        Plain(_) => from_fn(|_, _| ""),
        Refused(reason) => Box::new(refused::RefusedPage::new(reason)),
        Consent(place) => Box::new(consent::ConsentPage { place, has_agreed: false }),
        Player(id) => from_fn(move |ui, cx| room::player(id, ui, cx)),
        Modes(purpose) => from_fn(move |ui, cx| gallery::modes(purpose, ui, cx)),
        Levels(purpose, mode) => from_fn(move |ui, cx| gallery::levels(purpose, mode, ui, cx)),
        Guest(place) => Box::new(couch::GuestPage::new(place)),
    }
}

fn from_fn(show: impl FnMut(Ui, &mut Context) -> &'static str + 'static) -> Box<dyn Page> {
    Box::new(show)
}

fn unsaved(ui: Ui, _: &mut Context) -> &'static str {
    ui.phrase("Something that you have made could not be saved.", Color::WHITE);
    "Quit?"
}
