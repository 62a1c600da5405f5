//! What every page is written against.

use std::path::PathBuf;

use ledgehop_core::Rules;
use ledgehop_net::cli::RoomList;
use ledgehop_net::{Browser, Client, NewRoom, Stored};
use ledgehop_platform::IS_BROWSER;

use super::list::List;
use super::listing::Listing;
use super::page::Next;
use super::qr::Qr;
use crate::Image;
use crate::app::launch::Launch;
use crate::app::program::AppConfig;
use crate::app::recent::{RecentMatches, Recording};
use crate::draw::KnownPlayers;
use crate::preferences::Preferences;

/// What pages keep between frames.
#[derive(Default)]
pub(super) struct Drafts {
    /// Why the last thing that was tried did not work.
    pub(super) error: Option<String>,
    pub(super) browser: Option<Result<Browser, String>>,
    /// Text that is being typed, and is saved when its page closes.
    pub(super) name: Option<String>,
    pub(super) address: Option<String>,
    /// The rooms of the server that is named, and the code that is being typed.
    pub(super) room_list: Option<Result<RoomList, String>>,
    pub(super) server: Option<String>,
    pub(super) code: String,
    pub(super) new_room: NewRoom,
    pub(super) recordings: Option<Vec<Recording>>,
    /// The place on the couch whose name is being typed, and the name.
    pub(super) guest_name: Option<(usize, String)>,
    /// Whose keys are shown, and for which game.
    pub(super) keys_player: usize,
    pub(super) keys_game: usize,
    /// The action that is waiting for a control.
    pub(super) binding: Option<String>,
    /// The option that a vote would be on, and its value.
    pub(super) proposed: Option<(String, String)>,
    pub(super) qr: Option<Qr>,
    pub(super) has_copied: bool,
    pub(super) listing: Option<Listing>,
}

/// What a page can look at and ask for.
pub(super) struct Context<'a, 'b> {
    pub(super) list: List<'a>,
    pub(super) drafts: &'b mut Drafts,
    pub(super) preferences: &'b mut Stored<Preferences>,
    pub(super) known_players: &'b mut KnownPlayers,
    pub(super) program: &'b AppConfig,
    pub(super) pictures: &'b [Image],
    pub(super) recent: &'b RecentMatches,
    pub(super) to_watch: &'b mut Option<Vec<u8>>,
    pub(super) to_mend: &'b mut Option<PathBuf>,
    pub(super) games: &'b [Rules],
    pub(super) launch: &'b mut Launch,
    pub(super) client: Option<&'b mut Client>,
    pub(super) next: Option<Next>,
    /// Whether the draft's QR code goes beside the rows.
    pub(super) shows_qr: bool,
}

impl Context<'_, '_> {
    /// A button that leads somewhere.
    pub(super) fn signpost(&mut self, label: &str, next: Next) {
        if self.list.button(label) {
            self.next = Some(next);
        }
    }

    /// In a browser, the way to quit is to close the tab.
    pub(super) fn offer_to_quit(&mut self) {
        if !IS_BROWSER {
            self.signpost("Quit", Next::Quit);
        }
    }

    pub(super) fn save(&mut self, change: impl FnOnce(&mut Preferences)) {
        self.drafts.error =
            self.preferences.update(change).err().map(|error| format!("Not saved: {error}"));
    }
}
